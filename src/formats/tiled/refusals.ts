import { InputError, quote } from '../../model/errors.js';
import type { Source } from '../source.js';
import { asNumber } from '../values.js';
import { COLLISION_NAMES } from '../wall-names.js';
import { counted, listed } from '../wording.js';
import { type Advice, whatsOf } from './advice.js';
import { type Blueprint, isOnlyCalledWalls, usesProperty } from './blueprint.js';
import { costValueOf } from './costs.js';
import { GRID_ENGINE_COLLISION, GRID_ENGINE_COST, isSideOf } from './grid-engine.js';
import { listLayers, nameOf } from './layers.js';
import type { Leftovers } from './leftovers.js';
import { Painter } from './painter.js';
import {
  DEFAULT_COLLISION_PROPERTY,
  DEFAULT_COST_PROPERTY,
  isBlank,
  isTrue,
  type Properties,
  valuesOf,
} from './properties.js';

/** Refuses a painted Tiled map that can be read in more than one way. */
export class Refusals {
  constructor(
    private readonly blueprint: Blueprint,
    private readonly painter: Painter,
    private readonly leftovers: Leftovers,
    private readonly advice: Advice,
    private readonly source: Source,
  ) {}

  check(): void {
    const { options, assets, wallLayers, layers } = this.blueprint;
    const [missing] = assets.missingTilesets;
    if (missing !== undefined && wallLayers.length === 0 && options.collisionProperty === undefined) {
      this.source.doubt({
        cause: `its tileset ${quote(missing)} is not there, and with no collision layer it is needed to say which tiles block`,
        remedy: `${['restore it', ...this.advice.waysByLayer].join('; or ')}. ${listLayers(layers)}`,
        assumed: 'its tiles block nothing',
      });
    }
    const isChosen = options.collisionLayer !== undefined || options.collisionProperty !== undefined;
    // What is not found may stand in a file that cannot be read.
    if (!this.leftovers.found.some(({ sign, isDoubtful }) => isDoubtful && sign?.topic === 'file')) {
      this.checkPropertyNames();
      if (!isChosen && options.empty !== 'blocked') this.checkSomethingBlocks();
    }
    // The advice for leftovers names every collision layer, so a doubt about one of those comes first.
    if (!isChosen) this.checkLayersCalledWalls();
    this.checkLeftovers();
    this.checkOrientation();
  }

  /** The default names need not occur, since advice gives them to settle a doubt. */
  private checkPropertyNames(): void {
    const { assets, tiles, layers } = this.blueprint;
    const { collision, cost } = assets.names;
    const ofTiles = [...tiles.kinds, ...layers.filter(({ hasTiles }) => hasTiles)].map(
      ({ properties }) => properties,
    );
    const all = [
      ...ofTiles,
      ...layers.flatMap((layer) => [layer, ...layer.objects]).map(({ properties }) => properties),
    ];
    const namesIn = (owners: readonly Properties[], isWanted: (value: unknown) => boolean): string[] => [
      ...new Set(
        owners.flatMap((properties) =>
          [...properties].filter(([, value]) => isWanted(value)).map(([name]) => name),
        ),
      ),
    ];
    const isKnown = (name: string): boolean =>
      name === DEFAULT_COLLISION_PROPERTY ||
      (name === GRID_ENGINE_COLLISION && this.painter.counts.oneSided > 0) ||
      all.some((properties) => valuesOf(properties, name).length > 0);
    const unknown = collision.find((name) => !isKnown(name));
    if (unknown !== undefined) {
      const marks = namesIn(all, (value) => isTrue(value) || isBlank(value));
      throw new InputError(
        `--collision-property: no tile, object or layer has a property ${quote(unknown)}. Those that are true or empty somewhere are: ${listed(marks.map(quote)) || 'none'}`,
      );
    }
    if (
      cost === DEFAULT_COST_PROPERTY ||
      ofTiles.some((properties) => costValueOf(properties, cost) !== undefined)
    )
      return;
    const numbers = namesIn(ofTiles, (value) => typeof asNumber(value) === 'number');
    if (cost === GRID_ENGINE_COST && numbers.some((name) => isSideOf(cost, name))) return;
    throw new InputError(
      `--cost-property: no tile or tile layer has a property ${quote(cost)}. Those that hold a number are: ${listed(numbers.map(quote)) || 'none'}`,
    );
  }

  /** A map that does not say where its walls are is never taken for an open field. */
  private checkSomethingBlocks(): void {
    const { tiles, layers, wallLayers } = this.blueprint;
    const { counts, cells, terrains, closedMoves } = this.painter;
    const isSaid =
      wallLayers.length + counts.shapes + counts.smallShapes + counts.oneSided > 0 ||
      [...tiles.kinds, ...layers.flatMap(({ objects }) => objects)].some(({ collides }) => collides);
    const assumed = 'it is an open field';
    if (!isSaid) {
      this.source.doubt({
        cause: `a Tiled map in which nothing says which cells are blocked: no layer has one of the names ${COLLISION_NAMES.join(', ')}, and nothing has ${DEFAULT_COLLISION_PROPERTY} = true or a collision shape`,
        remedy: `${this.advice.toFindWalls()}. ${listLayers(layers)}`,
        assumed,
      });
      return;
    }
    const isOpenField =
      !cells.includes(0) && terrains.length === 2 && counts.oneSided === 0 && closedMoves.firstCrossed < 0;
    if (!isOpenField || !this.advice.likelyLayers.some(({ hasTiles }) => hasTiles)) return;
    const asRead = this.advice.wallFlags([], wallLayers.length > 0 ? [] : [DEFAULT_COLLISION_PROPERTY]);
    this.source.doubt({
      cause: 'no cell is blocked',
      remedy: `if that is so, give ${asRead}; ${this.advice.toFindWalls()}`,
      assumed,
    });
  }

  private checkLeftovers(): void {
    const doubtful = this.leftovers.found.filter(({ isDoubtful }) => isDoubtful);
    if (doubtful.length === 0) return;
    const asRead = this.advice.toLeaveOut(doubtful);
    const alone = this.advice.toCountAlone(doubtful);
    const ways = [
      `for that to count, ${this.advice.toCount(doubtful)}`,
      alone && `if the layer called walls only shows them, give ${alone}`,
      asRead && `to leave it out, give ${asRead}`,
    ];
    this.source.doubt({
      cause: `this may be collision or cost data, but has no effect: ${whatsOf(doubtful)}`,
      remedy: ways.filter(Boolean).join('; '),
      assumed: 'it is ignored',
    });
  }

  /** A layer called `walls` may only show them, if a property or another layer blocks just a part of it. */
  private checkLayersCalledWalls(): void {
    const { blueprint, advice } = this;
    const { canvas, tiles, assets, wallLayers } = blueprint;
    const called = wallLayers.filter((layer) => layer.hasTiles && isOnlyCalledWalls(layer, assets));
    const others = wallLayers.filter((layer) => !isOnlyCalledWalls(layer, assets));
    const doubtful = this.leftovers.found.filter(
      ({ sign, isDoubtful }) => isDoubtful && sign?.topic === 'walls',
    );
    const properties = doubtful.flatMap(({ sign }) => sign?.property ?? []);
    const hasProperty = called.some((layer) => usesProperty(layer, blueprint));
    if (called.length === 0 || (others.length === 0 && !hasProperty)) return;
    const { cells } = new Painter({ ...blueprint, layers: others, wallLayers: others });
    let covered = 0;
    let bare = 0;
    for (const layer of called) {
      canvas.forEachTile(layer, (gid, cell) => {
        if (cell >= 0 && cells[cell] === 0) covered++;
        else if (cell >= 0 && tiles.get(gid)?.collides === undefined) bare++;
      });
    }
    // Layers that hardly overlap hold different walls.
    if (bare === 0 || (!hasProperty && covered < bare)) return;
    const rival = hasProperty
      ? `the property ${DEFAULT_COLLISION_PROPERTY}`
      : `layer ${quote(nameOf(others[0]))}`;
    const without = advice.wallFlags(
      [],
      [...(hasProperty ? [DEFAULT_COLLISION_PROPERTY] : []), ...properties],
      called,
    );
    const more = doubtful.flatMap(({ layer }) => (layer ? nameOf(layer) : []));
    const also =
      more.length > 0
        ? `; if ${listed(more.map(quote))} blocks too, name each layer with --collision-layer`
        : '';
    this.source.doubt({
      cause: `${rival} blocks a part of ${listed(called.map((layer) => `layer ${quote(nameOf(layer))}`))}, and only the name speaks for the other ${counted(bare, 'tile')}`,
      remedy: `to leave those open, give ${without}; to block them, give ${advice.wallFlags([], properties)}${also}`,
      assumed: 'they block',
    });
  }

  private checkOrientation(): void {
    const { map, stagger, extent } = this.blueprint.canvas;
    const { counts, closedMoves } = this.painter;
    if (counts.oneSided > 0 && (stagger || map.orientation === 'isometric')) {
      const why = stagger
        ? 'has no such cells'
        : 'takes for those of the screen in a move, but of the grid in a search';
      this.source.doubt({
        cause: `this ${map.orientation} map has ${counted(counts.oneSided, 'tile')} with ge_collide_… sides, ${stagger ? 'but' : 'which'} Grid Engine ${why}`,
        remedy: 'in Tiled, remove those properties, or block the whole tile',
        assumed: stagger ? 'they are ignored' : 'they are those of the grid',
      });
    }
    const cell = stagger ? closedMoves.firstCrossed : -1;
    if (cell < 0) return;
    this.source.doubt({
      cause: `a shape beside cell [${Math.floor(cell / extent.height)},${cell % extent.height}] is too thin to cover a centre, and a ${map.orientation} map has no walls between cells`,
      remedy: `in Tiled, widen it, draw it as a polyline, or give it a property ${this.blueprint.assets.names.collision[0]} = false`,
      assumed: 'such shapes block nothing',
    });
  }
}
