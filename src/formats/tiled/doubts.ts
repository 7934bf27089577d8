import { InputError, quote } from '../../util/errors.js';
import { formatCount, formatList } from '../../util/messages.js';
import type { Source } from '../../util/source.js';
import { asNumber } from '../../util/values.js';
import { COLLISION_NAMES } from '../wall-names.js';
import { type Advice, describeItems } from './advice.js';
import { TiledGridBuilder } from './grid-builder.js';
import { layerName, listLayers } from './layers.js';
import {
  costValueOf,
  DEFAULT_COLLISION_PROPERTY,
  DEFAULT_COST_PROPERTY,
  GRID_ENGINE_COLLISION,
  GRID_ENGINE_COST,
  isBlank,
  isSideProperty,
  isTrue,
  type Properties,
  valuesOf,
} from './properties.js';
import { isOnlyCalledWalls, type ResolvedMap, usesProperty } from './resolved-map.js';
import type { UnusedData } from './unused-data.js';

/** Refuses a Tiled map that can be read in more than one way. */
export class DoubtChecker {
  constructor(
    private readonly resolved: ResolvedMap,
    private readonly builder: TiledGridBuilder,
    private readonly unused: UnusedData,
    private readonly advice: Advice,
    private readonly source: Source,
  ) {}

  /** A map that keeps exact shapes has walls, even if they block no cell. */
  check(keepsShapes: boolean): void {
    const { options, assets, wallLayers, layers } = this.resolved;
    const [missing] = assets.missingTilesets;
    if (missing !== undefined && wallLayers.length === 0 && options.collisionProperty === undefined) {
      this.source.doubt({
        cause: `its tileset ${quote(missing)} is not there, and with no collision layer it is needed to say which tiles block`,
        remedy: `${['restore it', ...this.advice.layerSuggestions].join('; or ')}. ${listLayers(layers)}`,
        assumed: 'its tiles block nothing',
      });
    }
    const isChosen = options.collisionLayer !== undefined || options.collisionProperty !== undefined;
    // A property that is not found may be in a file that cannot be read.
    if (!this.unused.found.some(({ indicator, isDoubtful }) => isDoubtful && indicator?.topic === 'file')) {
      this.checkPropertyNames();
      if (!isChosen && !keepsShapes && options.empty !== 'blocked') this.checkSomethingBlocks();
    }
    // The advice for unused data names every collision layer, so a doubt about such a layer comes first.
    if (!isChosen) this.checkLayersCalledWalls();
    this.checkUnusedData();
    this.checkOrientation();
  }

  /** The default names need not occur, since advice gives them to settle a doubt. */
  private checkPropertyNames(): void {
    const { assets, tiles, layers } = this.resolved;
    const { collision, cost } = assets.names;
    const ofTiles = [...tiles.all, ...layers.filter(({ hasTiles }) => hasTiles)].map(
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
      (name === GRID_ENGINE_COLLISION && this.builder.counts.oneSided > 0) ||
      all.some((properties) => valuesOf(properties, name).length > 0);
    const unknown = collision.find((name) => !isKnown(name));
    if (unknown !== undefined) {
      const marks = namesIn(all, (value) => isTrue(value) || isBlank(value));
      throw new InputError(
        `--collision-property: no tile, object or layer has a property ${quote(unknown)}. Those that are true or empty somewhere are: ${formatList(marks.map(quote)) || 'none'}`,
      );
    }
    if (
      cost === DEFAULT_COST_PROPERTY ||
      ofTiles.some((properties) => costValueOf(properties, cost) !== undefined)
    )
      return;
    const numbers = namesIn(ofTiles, (value) => typeof asNumber(value) === 'number');
    if (cost === GRID_ENGINE_COST && numbers.some((name) => isSideProperty(cost, name))) return;
    throw new InputError(
      `--cost-property: no tile or tile layer has a property ${quote(cost)}. Those that hold a number are: ${formatList(numbers.map(quote)) || 'none'}`,
    );
  }

  /** A map that does not say where its walls are is never taken for an open field. */
  private checkSomethingBlocks(): void {
    const { tiles, layers, wallLayers } = this.resolved;
    const { counts, cells, terrains, closedMoves } = this.builder;
    const isSpecified =
      wallLayers.length + counts.shapes + counts.smallShapes + counts.oneSided > 0 ||
      [...tiles.all, ...layers.flatMap(({ objects }) => objects)].some(({ collides }) => collides);
    const assumed = 'it is an open field';
    if (!isSpecified) {
      this.source.doubt({
        cause: `a Tiled map in which nothing says which cells are blocked: no layer has one of the names ${COLLISION_NAMES.join(', ')}, and nothing has ${DEFAULT_COLLISION_PROPERTY} = true or a collision shape`,
        remedy: `${this.advice.howToFindWalls()}. ${listLayers(layers)}`,
        assumed,
      });
      return;
    }
    const isOpenField =
      !cells.includes(0) &&
      terrains.length === 2 &&
      counts.oneSided === 0 &&
      closedMoves.firstCrossedCell < 0;
    if (!isOpenField || !this.advice.likelyWallLayers.some(({ hasTiles }) => hasTiles)) return;
    const flagsAsRead = this.advice.wallFlags([], wallLayers.length > 0 ? [] : [DEFAULT_COLLISION_PROPERTY]);
    this.source.doubt({
      cause: 'no cell is blocked',
      remedy: `if that is so, give ${flagsAsRead}; ${this.advice.howToFindWalls()}`,
      assumed,
    });
  }

  private checkUnusedData(): void {
    const doubtful = this.unused.found.filter(({ isDoubtful }) => isDoubtful);
    if (doubtful.length === 0) return;
    const flagsAsRead = this.advice.flagsToIgnore(doubtful);
    const alone = this.advice.flagsForPropertiesAlone(doubtful);
    const suggestions = [
      `for that to count, ${this.advice.howToApply(doubtful)}`,
      alone && `if the layer called walls only shows them, give ${alone}`,
      flagsAsRead && `to leave it out, give ${flagsAsRead}`,
    ];
    this.source.doubt({
      cause: `this may be collision or cost data, but has no effect: ${describeItems(doubtful)}`,
      remedy: suggestions.filter(Boolean).join('; '),
      assumed: 'it is ignored',
    });
  }

  /** A layer called `walls` may be only for show, if a property or another layer blocks just a part of it. */
  private checkLayersCalledWalls(): void {
    const { resolved, advice } = this;
    const { locator, tiles, assets, wallLayers } = resolved;
    const called = wallLayers.filter((layer) => layer.hasTiles && isOnlyCalledWalls(layer, assets));
    const others = wallLayers.filter((layer) => !isOnlyCalledWalls(layer, assets));
    const doubtful = this.unused.found.filter(
      ({ indicator, isDoubtful }) => isDoubtful && indicator?.topic === 'walls',
    );
    const properties = doubtful.flatMap(({ indicator }) => indicator?.property ?? []);
    const hasProperty = called.some((layer) => usesProperty(layer, resolved));
    if (called.length === 0 || (others.length === 0 && !hasProperty)) return;
    const { cells } = new TiledGridBuilder({ ...resolved, layers: others, wallLayers: others });
    let covered = 0;
    let uncovered = 0;
    for (const layer of called) {
      locator.forEachTile(layer, (gid, cell) => {
        if (cell >= 0 && cells[cell] === 0) covered++;
        else if (cell >= 0 && tiles.get(gid)?.collides === undefined) uncovered++;
      });
    }
    // Layers that hardly overlap hold different walls.
    if (uncovered === 0 || (!hasProperty && covered < uncovered)) return;
    const otherRule = hasProperty
      ? `the property ${DEFAULT_COLLISION_PROPERTY}`
      : `layer ${quote(layerName(others[0]))}`;
    const without = advice.wallFlags(
      [],
      [...(hasProperty ? [DEFAULT_COLLISION_PROPERTY] : []), ...properties],
      called,
    );
    const more = doubtful.flatMap(({ layer }) => (layer ? layerName(layer) : []));
    const also =
      more.length > 0
        ? `; if ${formatList(more.map(quote))} blocks too, name each layer with --collision-layer`
        : '';
    this.source.doubt({
      cause: `${otherRule} blocks a part of ${formatList(called.map((layer) => `layer ${quote(layerName(layer))}`))}, and only the name speaks for the other ${formatCount(uncovered, 'tile')}`,
      remedy: `to leave those open, give ${without}; to block them, give ${advice.wallFlags([], properties)}${also}`,
      assumed: 'they block',
    });
  }

  private checkOrientation(): void {
    const { map, stagger, extent } = this.resolved.locator;
    const { counts, closedMoves } = this.builder;
    if (counts.oneSided > 0 && (stagger || map.orientation === 'isometric')) {
      const why = stagger
        ? 'has no such cells'
        : 'takes for those of the screen in a move, but of the grid in a search';
      this.source.doubt({
        cause: `this ${map.orientation} map has ${formatCount(counts.oneSided, 'tile')} with ge_collide_… sides, ${stagger ? 'but' : 'which'} Grid Engine ${why}`,
        remedy: 'in Tiled, remove those properties, or block the whole tile',
        assumed: stagger ? 'they are ignored' : 'they are those of the grid',
      });
    }
    const cell = stagger ? closedMoves.firstCrossedCell : -1;
    if (cell < 0) return;
    this.source.doubt({
      cause: `a shape beside cell [${Math.floor(cell / extent.height)},${cell % extent.height}] is too thin to cover a centre, and a ${map.orientation} map has no walls between cells`,
      remedy: `in Tiled, widen it, draw it as a polyline, or give it a property ${this.resolved.assets.names.collision[0]} = false`,
      assumed: 'such shapes block nothing',
    });
  }
}
