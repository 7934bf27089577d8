// What had no effect on the map, and whether that leaves the map in doubt.
import { valueFor } from '../../model/collections.js';
import { quote } from '../../model/errors.js';
import { soundsLikeWalls } from '../wall-names.js';
import { counted, listed } from '../wording.js';
import { hasOutline, type MapObject, type Unread } from './assets.js';
import type { Blueprint } from './blueprint.js';
import { costValueOf } from './costs.js';
import { isSpawn, nameOf, type PlacedLayer } from './layers.js';
import type { Painter } from './painter.js';
import { DEFAULT_COLLISION_PROPERTY, isBlank, verdictOf } from './properties.js';
import { costSignsIn, type Sign, wallSignsIn } from './signs.js';
import type { Tile } from './tilesets.js';

export interface Leftover {
  readonly what: string;
  /** Absent where it looks like neither walls nor costs. */
  readonly sign?: Sign;
  /** What `--collision-layer` could name. */
  readonly layer?: PlacedLayer;
  readonly isTileProperty?: boolean;
  /** The unused data looks like collision or cost data, and no flag has settled it. */
  readonly isDoubtful: boolean;
}

export class Leftovers {
  readonly found: Leftover[] = [];
  /** How many of each layer's tiles or objects lie on open cells. */
  readonly openCounts = new Map<PlacedLayer, number>();
  /** The properties with no value that tiles on open cells have. */
  readonly markers = new Set<string>();
  private readonly tallies = new Map<string, { sign: Sign; noun: string; count: number }>();
  private readonly unknownClasses = new Set<string>();
  /** On these, a property or a shape tells walls from the rest, so their names say nothing. */
  private readonly sortedLayers = new Set<PlacedLayer>();

  constructor(
    private readonly blueprint: Blueprint,
    private readonly painter: Painter,
  ) {
    const { layers, wallLayers, assets, doLayersDecideAlone } = blueprint;
    for (const layer of layers) {
      const fault = painter.damaged.get(layer);
      const isWallLayer = wallLayers.includes(layer);
      for (const file of layer.unread)
        this.tally(fileSign(file, isWallLayer || this.isFileAskedFor), 'object', 1);
      if (fault !== undefined) this.add(fault, fileSign(fault, false));
      else if (isWallLayer) this.lookAtTiles(layer);
      else {
        this.openCounts.set(layer, layer.hasTiles ? this.lookAtTiles(layer) : this.lookAtObjects(layer));
        this.lookAtLayer(layer);
      }
    }
    for (const { sign, noun, count } of this.tallies.values())
      this.add(`${counted(count, noun)} with ${sign.phrase}`, sign, {
        isTileProperty: noun === 'tile' && sign !== IDLE_SHAPES,
      });
    const { unreadProject } = assets;
    if (unreadProject !== undefined) this.add(unreadProject, fileSign(unreadProject, this.isFileAskedFor));
    if (this.unknownClasses.size > 0 && !doLayersDecideAlone)
      this.add(`tile classes that no project file defines: ${listed([...this.unknownClasses].map(quote))}`);
  }

  /** A flag that names a property asks for the files in which it may stand. */
  private get isFileAskedFor(): boolean {
    const { collisionProperty, costProperty } = this.blueprint.options;
    return collisionProperty !== undefined || costProperty !== undefined;
  }

  private add(what: string, sign?: Sign, owner: Pick<Leftover, 'layer' | 'isTileProperty'> = {}): void {
    const { collisionLayer, collisionProperty, costProperty } = this.blueprint.options;
    const flag = sign?.topic === 'costs' ? costProperty : (collisionLayer ?? collisionProperty);
    // Objects with no collision property block nothing, whatever their layer is called.
    const isOnlyAName = sign === BY_NAME && owner.layer?.hasTiles === false;
    const isDoubtful = sign !== undefined && !isOnlyAName && (sign.isAskedFor === true || flag === undefined);
    this.found.push({ what, sign, ...owner, isDoubtful });
  }

  private lookAtTiles(layer: PlacedLayer): number {
    const { canvas, tiles, assets, wallLayers } = this.blueprint;
    const isWallLayer = wallLayers.includes(layer);
    const counts = new Map<Tile | undefined, number>();
    canvas.forEachTile(layer, (gid, cell) => {
      const tile = tiles.get(gid);
      // A missing tileset may say that a tile on a collision layer is no wall.
      const mayBeOpen = this.painter.cells[cell] > 0 || (isWallLayer && Boolean(tile?.unread.length));
      counts.set(tile, (counts.get(tile) ?? 0) + Number(mayBeOpen));
    });
    let total = 0;
    for (const [tile, count] of counts) {
      total += count;
      if (tile === undefined) continue;
      const signs = this.signsOfTile(tile);
      const isMarked = signs.some(({ topic, property }) => topic === 'walls' && property !== undefined);
      if (isMarked || tile.shapes.length > 0) this.sortedLayers.add(layer);
      if (count === 0) continue;
      for (const sign of signs) this.tally(sign, 'tile', count);
      for (const [name, value] of tile.properties) if (isBlank(value)) this.markers.add(name);
      if (tile.className !== undefined && tile.collides === undefined && !assets.classes.has(tile.className))
        this.unknownClasses.add(tile.className);
    }
    return total;
  }

  private signsOfTile({ properties, collides, className, shapes, closedSides, unread }: Tile): Sign[] {
    const { assets, doTilesDecide, doLayersDecideAlone } = this.blueprint;
    const signs = [
      ...wallSignsIn(properties, assets.names),
      ...costSignsIn(properties, assets.names),
      ...unread.map((file) => fileSign(file, this.isFileAskedFor)),
    ];
    if (closedSides !== 0 && doLayersDecideAlone)
      signs.push({ phrase: 'ge_collide_… sides', topic: 'walls' });
    if (collides !== undefined) return signs;
    if (shapes.length > 0 && !doTilesDecide) signs.push(IDLE_SHAPES);
    if (shapes.length === 0 && className !== undefined && soundsLikeWalls(className))
      signs.push({ phrase: `the class ${quote(className)}`, topic: 'walls' });
    return signs;
  }

  private lookAtObjects(layer: PlacedLayer): number {
    const { assets, doLayersDecideAlone } = this.blueprint;
    if (layer.objects.some(({ collides }) => collides)) this.sortedLayers.add(layer);
    const open = layer.objects.filter(
      (object) => (doLayersDecideAlone || !object.collides) && this.liesOpen(layer, object),
    );
    for (const { properties } of open) {
      const signs = wallSignsIn(properties, assets.names).filter(({ isDescription }) => !isDescription);
      if (signs.some(({ property }) => property !== undefined)) this.sortedLayers.add(layer);
      for (const sign of signs) this.tally(sign, 'object', 1);
    }
    const costly = open.filter(({ properties }) =>
      [properties, layer.properties].some((own) => costValueOf(own, assets.names.cost) !== undefined),
    );
    // An object's cost is mostly its price, so it raises no doubt.
    if (costly.length > 0)
      this.add(`the ${assets.names.cost} of ${counted(costly.length, 'object')}, since only tiles have one`);
    return open.length;
  }

  private liesOpen(layer: PlacedLayer, object: MapObject): boolean {
    const { canvas } = this.blueprint;
    const { cells } = this.painter;
    if (!hasOutline(object)) return false;
    if (!canvas.map.tilewidth) return true;
    let isOpen = false;
    canvas.traceObject(layer, object, {
      cell: (cell) => {
        isOpen ||= cells[cell] !== 0;
      },
      move: (from, to) => {
        isOpen ||= cells[from] !== 0 && cells[to] !== 0;
      },
    });
    return isOpen;
  }

  private lookAtLayer(placed: PlacedLayer): void {
    const { assets, doLayersDecideAlone } = this.blueprint;
    const { layer, path, properties, hasTiles, objects } = placed;
    const name = `layer ${quote(nameOf(placed))}`;
    const count = this.openCounts.get(placed) ?? 0;
    if (count === 0) {
      const idle = objects.filter(({ collides }) => doLayersDecideAlone || !collides).length;
      if (idle > 0) this.add(`${name} (${counted(idle, 'object')})`);
      return;
    }
    if (hasTiles) for (const sign of costSignsIn(properties, assets.names)) this.tally(sign, 'tile', count);
    const hasName = [...path, layer.class ?? ''].some(soundsLikeWalls);
    const doesNameCount = !this.sortedLayers.has(placed) && verdictOf(properties, assets.names) !== false;
    const [own] = wallSignsIn(properties, assets.names);
    const sign = own ? { ...own, property: undefined } : hasName && doesNameCount ? BY_NAME : undefined;
    if (hasTiles && !hasName && sign === undefined) return;
    const what = `${name} (${counted(count, hasTiles ? 'tile' : 'object')} on open cells)`;
    // A layer that holds a spawn point holds more than walls.
    this.add(what, sign === BY_NAME && objects.some(isSpawn) ? undefined : sign, { layer: placed });
  }

  private tally(sign: Sign, noun: string, count: number): void {
    valueFor(this.tallies, `${noun} ${sign.phrase}`, () => ({ sign, noun, count: 0 })).count += count;
  }
}

/** Naming any collision property makes shapes count. */
const IDLE_SHAPES: Sign = {
  phrase: 'collision shapes',
  topic: 'walls',
  property: DEFAULT_COLLISION_PROPERTY,
};
const BY_NAME: Sign = { phrase: 'its name', topic: 'walls' };

function fileSign(file: Unread, isAskedFor: boolean): Sign {
  return { phrase: file, topic: 'file', isAskedFor };
}
