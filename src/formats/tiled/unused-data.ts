// This file finds the data that had no effect on a Tiled map, and judges whether it looks like walls or
// costs.

import { getOrCreate } from '../../util/collections.js';
import { quote } from '../../util/errors.js';
import { formatCount, formatList } from '../../util/messages.js';
import { asNumber } from '../../util/values.js';
import { soundsLikeCost, soundsLikeWalls } from '../wall-names.js';
import { hasOutline, type MapObject, type UnreadableFile } from './assets.js';
import type { TiledGridBuilder } from './grid-builder.js';
import { type FlatLayer, isSpawn, layerName } from './layers.js';
import {
  collidesByProperty,
  costValueOf,
  DEFAULT_COLLISION_PROPERTY,
  GRID_ENGINE_COLLISION,
  GRID_ENGINE_COST,
  isBlank,
  isCost,
  isFalse,
  isSideProperty,
  isTrue,
  type Properties,
  type PropertyNames,
  valuesOf,
} from './properties.js';
import type { ResolvedMap } from './resolved-map.js';
import type { Tile } from './tilesets.js';

/** An indicator is a reason to think that something was meant as a wall or a cost. */
export interface Indicator {
  readonly phrase: string;
  /** A file that cannot be read may hold either walls or costs. */
  readonly topic: 'walls' | 'costs' | 'file';
  /** `--collision-property` or `--cost-property` could name this property. */
  readonly property?: string;
  /** The user's flags ask for this data, and yet it cannot be applied. */
  readonly isRequested?: boolean;
  /** The property only describes something, as `type = wall` or `collisionGroup = 2` does. */
  readonly isDescription?: boolean;
  /** This edit in Tiled makes the data count, where no flag can. */
  readonly edit?: string;
}

/** A property named for a side blocks that side alone, so no hint may advise blocking the whole cell. */
const ONE_SIDED = /(up|down|left|right|top|bottom|north|south|east|west|one.?way)$/i;
/** A property such as Tuxemon's `enter_from` lists the sides that are open. */
const LISTS_SIDES = /(enter|exit).?from$/i;
const SIDES_EDIT = 'replace such properties by collides, or for one side by ge_collide_up and the like';
const FLOOR_NAME = /walk|passable|travers/i;
/**
 * With a value that is neither true nor false, `wallColour` says nothing of collisions, but `collision` does.
 */
const ENDS_IN_COLLISION = /(colli[ds][a-z_]*|solid|block(ed|s|ing))$/i;
const MEANS_WALL = /^(wall|solid|blocked|obstacle|collision|impassable)$/i;

function phraseOf(name: string, value: unknown): string {
  if (isBlank(value)) return `the marker ${quote(name)}`;
  return `${quote(name)} = ${isTrue(value) || isFalse(value) ? value : quote(value)}`;
}

function wallIndicatorsIn(properties: Properties, names: PropertyNames): Indicator[] {
  return [...properties].flatMap(([name, value]): Indicator[] => {
    const indicator: Indicator = { phrase: phraseOf(name, value), topic: 'walls' };
    if (isFalse(value)) return FLOOR_NAME.test(name) && !soundsLikeWalls(name) ? [indicator] : [];
    const isCollisionProperty = names.collision.some(
      (wanted) => valuesOf(new Map([[name, value]]), wanted).length > 0,
    );
    if (!isCollisionProperty && LISTS_SIDES.test(name))
      return [{ ...indicator, phrase: `the property ${quote(name)}`, edit: SIDES_EDIT }];
    if (!isTrue(value) && !isBlank(value)) {
      if (isCollisionProperty)
        return [
          { ...indicator, isRequested: names.isCollisionNamed, edit: `set ${quote(name)} to true or false` },
        ];
      const isAboutWalls = soundsLikeWalls(name) && ENDS_IN_COLLISION.test(name);
      const meansWall = MEANS_WALL.test(String(value));
      return isAboutWalls || meansWall ? [{ ...indicator, isDescription: !(isAboutWalls && meansWall) }] : [];
    }
    if (!isCollisionProperty && !soundsLikeWalls(name)) return [];
    if (isSideProperty(GRID_ENGINE_COLLISION, name)) return [];
    return [
      ONE_SIDED.test(name) && !isCollisionProperty
        ? { ...indicator, edit: SIDES_EDIT }
        : { ...indicator, property: name },
    ];
  });
}

function costIndicatorsIn(properties: Properties, names: PropertyNames): Indicator[] {
  return [...properties].flatMap(([name, value]): Indicator[] => {
    const cost = asNumber(value);
    if (!isCost(cost) || name.toLowerCase() === names.cost.toLowerCase()) return [];
    const indicator: Indicator = { phrase: `a number in ${quote(name)}`, topic: 'costs' };
    if (isSideProperty(GRID_ENGINE_COST, name)) {
      if (cost === (asNumber(properties.get(GRID_ENGINE_COST)) || 1)) return [];
      const edit = `replace ${quote(name)} by ${GRID_ENGINE_COST}, since a cell here costs the same from every side`;
      return [{ ...indicator, isRequested: names.cost === GRID_ENGINE_COST, edit }];
    }
    if (cost === 1 || !soundsLikeCost(name)) return [];
    return [{ ...indicator, property: ONE_SIDED.test(name) ? undefined : name }];
  });
}

/** An unused item is something in the file that had no effect on the map. */
export interface UnusedItem {
  readonly what: string;
  /** The indicator is absent if the item looks like neither walls nor costs. */
  readonly indicator?: Indicator;
  /** `--collision-layer` could name this layer. */
  readonly layer?: FlatLayer;
  readonly isTileProperty?: boolean;
  /** The unused data looks like collision or cost data, and no flag has settled it. */
  readonly isDoubtful: boolean;
}

/** Finds the unused items of a map whose grid has been built. */
export class UnusedData {
  readonly found: UnusedItem[] = [];
  /** Each count is the number of a layer's tiles or objects that lie on open cells. */
  readonly openCounts = new Map<FlatLayer, number>();
  /** A marker is a property with no value. These markers are on tiles on open cells. */
  readonly markers = new Set<string>();
  private readonly counters = new Map<string, { indicator: Indicator; noun: string; count: number }>();
  private readonly unknownClasses = new Set<string>();
  /** On these layers a property or a shape tells the walls from the rest, so a layer's name means nothing. */
  private readonly layersWithMarkedWalls = new Set<FlatLayer>();

  constructor(
    private readonly resolved: ResolvedMap,
    private readonly builder: TiledGridBuilder,
  ) {
    const { layers, wallLayers, assets, usesOnlyNamedLayers } = resolved;
    for (const layer of layers) {
      const fault = builder.damaged.get(layer);
      const isWallLayer = wallLayers.includes(layer);
      for (const file of layer.unreadable)
        this.addCount(fileIndicator(file, isWallLayer || this.areFilesRequested), 'object', 1);
      if (fault !== undefined) this.add(fault, fileIndicator(fault, false));
      else if (isWallLayer) this.scanTiles(layer);
      else {
        this.openCounts.set(layer, layer.hasTiles ? this.scanTiles(layer) : this.scanObjects(layer));
        this.scanLayer(layer);
      }
    }
    for (const { indicator, noun, count } of this.counters.values())
      this.add(`${formatCount(count, noun)} with ${indicator.phrase}`, indicator, {
        isTileProperty: noun === 'tile' && indicator !== UNUSED_SHAPES,
      });
    const { unreadableProject } = assets;
    if (unreadableProject !== undefined)
      this.add(unreadableProject, fileIndicator(unreadableProject, this.areFilesRequested));
    if (this.unknownClasses.size > 0 && !usesOnlyNamedLayers)
      this.add(
        `tile classes that no project file defines: ${formatList([...this.unknownClasses].map(quote))}`,
      );
  }

  /** A flag that names a property requires every file that could define the property. */
  private get areFilesRequested(): boolean {
    const { collisionProperty, costProperty } = this.resolved.options;
    return collisionProperty !== undefined || costProperty !== undefined;
  }

  private add(
    what: string,
    indicator?: Indicator,
    owner: Pick<UnusedItem, 'layer' | 'isTileProperty'> = {},
  ): void {
    const { collisionLayer, collisionProperty, costProperty } = this.resolved.options;
    const flag = indicator?.topic === 'costs' ? costProperty : (collisionLayer ?? collisionProperty);
    // Objects with no collision property block nothing, whatever their layer is called.
    const isOnlyAName = indicator === LAYER_NAME && owner.layer?.hasTiles === false;
    const isDoubtful =
      indicator !== undefined && !isOnlyAName && (indicator.isRequested === true || flag === undefined);
    this.found.push({ what, indicator, ...owner, isDoubtful });
  }

  private scanTiles(layer: FlatLayer): number {
    const { locator, tiles, assets, wallLayers } = this.resolved;
    const isWallLayer = wallLayers.includes(layer);
    const counts = new Map<Tile | undefined, number>();
    locator.forEachTile(layer, (gid, cell) => {
      const tile = tiles.get(gid);
      // A missing tileset may say that a tile on a collision layer is no wall.
      const mayBeOpen = this.builder.cells[cell] > 0 || (isWallLayer && Boolean(tile?.unreadable.length));
      counts.set(tile, (counts.get(tile) ?? 0) + Number(mayBeOpen));
    });
    let total = 0;
    for (const [tile, count] of counts) {
      total += count;
      if (tile === undefined) continue;
      const indicators = this.indicatorsOfTile(tile);
      const isMarked = indicators.some(({ topic, property }) => topic === 'walls' && property !== undefined);
      if (isMarked || tile.shapes.length > 0) this.layersWithMarkedWalls.add(layer);
      if (count === 0) continue;
      for (const indicator of indicators) this.addCount(indicator, 'tile', count);
      for (const [name, value] of tile.properties) if (isBlank(value)) this.markers.add(name);
      if (tile.className !== undefined && tile.collides === undefined && !assets.classes.has(tile.className))
        this.unknownClasses.add(tile.className);
    }
    return total;
  }

  private indicatorsOfTile({
    properties,
    collides,
    className,
    shapes,
    closedSides,
    unreadable,
  }: Tile): Indicator[] {
    const { assets, usesTileCollision, usesOnlyNamedLayers } = this.resolved;
    const indicators = [
      ...wallIndicatorsIn(properties, assets.names),
      ...costIndicatorsIn(properties, assets.names),
      ...unreadable.map((file) => fileIndicator(file, this.areFilesRequested)),
    ];
    if (closedSides !== 0 && usesOnlyNamedLayers)
      indicators.push({ phrase: 'ge_collide_… sides', topic: 'walls' });
    if (collides !== undefined) return indicators;
    if (shapes.length > 0 && !usesTileCollision) indicators.push(UNUSED_SHAPES);
    if (shapes.length === 0 && className !== undefined && soundsLikeWalls(className))
      indicators.push({ phrase: `the class ${quote(className)}`, topic: 'walls' });
    return indicators;
  }

  private scanObjects(layer: FlatLayer): number {
    const { assets, usesOnlyNamedLayers } = this.resolved;
    if (layer.objects.some(({ collides }) => collides)) this.layersWithMarkedWalls.add(layer);
    const open = layer.objects.filter(
      (object) => (usesOnlyNamedLayers || !object.collides) && this.coversOpenCell(layer, object),
    );
    for (const { properties } of open) {
      const indicators = wallIndicatorsIn(properties, assets.names).filter(
        ({ isDescription }) => !isDescription,
      );
      if (indicators.some(({ property }) => property !== undefined)) this.layersWithMarkedWalls.add(layer);
      for (const indicator of indicators) this.addCount(indicator, 'object', 1);
    }
    const withCost = open.filter(({ properties }) =>
      [properties, layer.properties].some((own) => costValueOf(own, assets.names.cost) !== undefined),
    );
    // An object's cost is usually its price, so it raises no doubt.
    if (withCost.length > 0)
      this.add(
        `the ${assets.names.cost} of ${formatCount(withCost.length, 'object')}, since only tiles have one`,
      );
    return open.length;
  }

  private coversOpenCell(layer: FlatLayer, object: MapObject): boolean {
    const { locator } = this.resolved;
    const { cells } = this.builder;
    if (!hasOutline(object)) return false;
    if (!locator.map.tilewidth) return true;
    let isOpen = false;
    locator.traceObject(layer, object, {
      cell: (cell) => {
        isOpen ||= cells[cell] !== 0;
      },
      move: (from, to) => {
        isOpen ||= cells[from] !== 0 && cells[to] !== 0;
      },
    });
    return isOpen;
  }

  private scanLayer(flatLayer: FlatLayer): void {
    const { assets, usesOnlyNamedLayers } = this.resolved;
    const { layer, path, properties, hasTiles, objects } = flatLayer;
    const name = `layer ${quote(layerName(flatLayer))}`;
    const count = this.openCounts.get(flatLayer) ?? 0;
    if (count === 0) {
      const unusedCount = objects.filter(({ collides }) => usesOnlyNamedLayers || !collides).length;
      if (unusedCount > 0) this.add(`${name} (${formatCount(unusedCount, 'object')})`);
      return;
    }
    if (hasTiles)
      for (const indicator of costIndicatorsIn(properties, assets.names))
        this.addCount(indicator, 'tile', count);
    const hasName = [...path, layer.class ?? ''].some(soundsLikeWalls);
    const doesNameCount =
      !this.layersWithMarkedWalls.has(flatLayer) && collidesByProperty(properties, assets.names) !== false;
    const [own] = wallIndicatorsIn(properties, assets.names);
    const indicator = own
      ? { ...own, property: undefined }
      : hasName && doesNameCount
        ? LAYER_NAME
        : undefined;
    if (hasTiles && !hasName && indicator === undefined) return;
    const what = `${name} (${formatCount(count, hasTiles ? 'tile' : 'object')} on open cells)`;
    // A layer that holds a spawn point holds more than walls.
    this.add(what, indicator === LAYER_NAME && objects.some(isSpawn) ? undefined : indicator, {
      layer: flatLayer,
    });
  }

  private addCount(indicator: Indicator, noun: string, count: number): void {
    getOrCreate(this.counters, `${noun} ${indicator.phrase}`, () => ({ indicator, noun, count: 0 })).count +=
      count;
  }
}

/** Naming any collision property makes shapes count. */
const UNUSED_SHAPES: Indicator = {
  phrase: 'collision shapes',
  topic: 'walls',
  property: DEFAULT_COLLISION_PROPERTY,
};
const LAYER_NAME: Indicator = { phrase: 'its name', topic: 'walls' };

function fileIndicator(file: UnreadableFile, isRequested: boolean): Indicator {
  return { phrase: file, topic: 'file', isRequested };
}
