// The flags and edits that settle what a Tiled map leaves in doubt.
import { quote } from '../../model/errors.js';
import { spelt } from '../shell-words.js';
import { listed } from '../wording.js';
import { type Blueprint, isOnlyCalledWalls } from './blueprint.js';
import { GRID_ENGINE_COLLISION } from './grid-engine.js';
import { isSpawn, nameOf, type PlacedLayer } from './layers.js';
import type { Leftover, Leftovers } from './leftovers.js';
import type { Painter } from './painter.js';
import { DEFAULT_COLLISION_PROPERTY, DEFAULT_COST_PROPERTY } from './properties.js';
import type { Sign } from './signs.js';

const SOUNDS_LIKE_GROUND = /ground|floor|grass|terrain|base|below|road|path/i;
const SOUNDS_LIKE_BACKDROP = /^bg|background|parallax|sky|shadow|^over|above/i;

const EDITS: Record<Sign['topic'], string> = {
  walls: `give the walls a property ${DEFAULT_COLLISION_PROPERTY} = true`,
  costs: `give the tiles a property ${DEFAULT_COST_PROPERTY}`,
  file: 'restore what is missing or damaged',
};

const unique = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];
const about = (leftovers: readonly Leftover[], topic: Sign['topic']): Leftover[] =>
  leftovers.filter(({ sign }) => sign?.topic === topic);
const propertiesOf = (leftovers: readonly Leftover[]): string[] =>
  unique(leftovers.flatMap(({ sign }) => sign?.property ?? []));

export const whatsOf = (leftovers: readonly Leftover[]): string =>
  listed(
    leftovers.map(({ what }) => what),
    4,
  );

export class Advice {
  constructor(
    private readonly blueprint: Blueprint,
    private readonly painter: Painter,
    private readonly leftovers: Leftovers,
  ) {}

  /** One set of flags for all of them, since any that it left out would then pass for settled. */
  toCount(leftovers: readonly Leftover[]): string {
    const walls = about(leftovers, 'walls');
    const layers = walls.flatMap(({ layer }) => layer ?? []);
    const properties = propertiesOf(walls);
    const costs = propertiesOf(about(leftovers, 'costs'));
    const edits = leftovers.flatMap(({ sign, layer }) =>
      sign === undefined || (!sign.edit && (layer ?? sign.property)) ? [] : (sign.edit ?? EDITS[sign.topic]),
    );
    const flags = [
      layers.length + properties.length > 0 ? this.wallFlags(layers, properties) : '',
      costs.map((name) => spelt('--cost-property', [name])).join(' or '),
    ].filter(Boolean);
    const steps = [
      ...(edits.length > 0 ? [`in Tiled, ${unique(edits).join(' and ')}`] : []),
      ...(flags.length > 0 ? [`give ${flags.join(' ')}`] : []),
    ];
    const hasEmptyCells = this.blueprint.options.empty === undefined && this.painter.unpainted.includes(1);
    const empty = properties.includes(GRID_ENGINE_COLLISION) && hasEmptyCells;
    return `${steps.join(', then ')}${empty ? '. Grid Engine also blocks the cells with no tile, so add --empty blocked' : ''}`;
  }

  /** Where the only collision layers are called `walls`, the properties alone may be the game's rule. */
  toCountAlone(leftovers: readonly Leftover[]): string | undefined {
    const { wallLayers, assets } = this.blueprint;
    const properties = propertiesOf(about(leftovers, 'walls').filter(({ isTileProperty }) => isTileProperty));
    const mayBeScenery =
      wallLayers.length > 0 &&
      wallLayers.every((layer) => layer.hasTiles && isOnlyCalledWalls(layer, assets));
    return mayBeScenery && properties.length > 0 ? this.wallFlags([], properties, wallLayers) : undefined;
  }

  /** For a layer that is listed as ignored, though it sounds like walls. */
  toAdd({ sign, layer }: Leftover): string | undefined {
    return sign && layer && this.wallFlags([layer], []);
  }

  /** The flags that ask for the map as it has been read, if there are any. */
  toLeaveOut(leftovers: readonly Leftover[]): string | undefined {
    if (leftovers.some(({ sign }) => sign?.isAskedFor)) return undefined;
    const hasCosts = about(leftovers, 'costs').length > 0;
    const hasWalls = about(leftovers, 'costs').length < leftovers.length;
    const needsProperty = hasWalls && (this.isPropertyAtWork || this.blueprint.wallLayers.length === 0);
    // Naming a property would make these count, or ask for that file.
    if (needsProperty && propertiesOf(leftovers).some((name) => /(^|\.)collides$/i.test(name)))
      return undefined;
    if ((needsProperty || hasCosts) && about(leftovers, 'file').length > 0) return undefined;
    return [
      hasWalls ? this.wallFlags([], needsProperty ? [DEFAULT_COLLISION_PROPERTY] : []) : '',
      hasCosts ? spelt('--cost-property', [DEFAULT_COST_PROPERTY]) : '',
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** The flags take the place of the rules that are at work, so those are named too. */
  wallFlags(
    layers: readonly PlacedLayer[],
    properties: readonly string[],
    without: readonly PlacedLayer[] = [],
  ): string {
    const { wallLayers, assets } = this.blueprint;
    const { tiles, objects, spared } = this.painter.counts;
    // Shapes and sides count under any property's name.
    const isAtWork =
      properties.length > 0
        ? tiles + objects + spared > 0
        : this.isPropertyAtWork || assets.names.isCollisionNamed;
    return [
      spelt(
        '--collision-layer',
        unique([...wallLayers, ...layers].filter((layer) => !without.includes(layer)).map(nameOf)),
      ),
      spelt('--collision-property', unique([...(isAtWork ? assets.names.collision : []), ...properties])),
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** For a map with no sign of walls: the layers that are neither ground nor backdrop. */
  get likelyLayers(): PlacedLayer[] {
    const { unpainted } = this.painter;
    const painted = unpainted.length - unpainted.reduce((sum, isBare) => sum + isBare, 0);
    return this.blueprint.layers.filter((placed) => {
      const { layer, hasTiles, objects } = placed;
      const count = this.leftovers.openCounts.get(placed) ?? 0;
      // A layer that fills the level is its ground, and naming it would block every cell.
      const isGround =
        SOUNDS_LIKE_GROUND.test(layer.name) || count > 0.9 * Math.max(painted, unpainted.length / 2);
      const isBackdrop = SOUNDS_LIKE_BACKDROP.test(layer.name);
      return count > 0 && !isBackdrop && !(hasTiles && isGround) && !objects.some(isSpawn);
    });
  }

  get waysByLayer(): string[] {
    return this.likelyLayers
      .slice(0, 3)
      .map((layer) => `if ${quote(nameOf(layer))} holds the walls, give ${this.wallFlags([layer], [])}`);
  }

  /** For a map in which nothing is blocked. */
  toFindWalls(): string {
    const costs = about(this.leftovers.found, 'costs').filter(({ isDoubtful }) => isDoubtful);
    if (costs.length === 0) return this.waysToWalls();
    return `${this.waysToWalls()}. As well, for ${whatsOf(costs)} to count, ${this.toCount(costs)}; to leave that out, give ${this.toLeaveOut(costs)}`;
  }

  private waysToWalls(): string {
    const { found, markers } = this.leftovers;
    const walls = about(found, 'walls');
    if (walls.length > 0) return `for ${whatsOf(walls)} to count, ${this.toCount(walls)}`;
    const { unpainted } = this.painter;
    const ways = [
      ...[...markers]
        .slice(0, 3)
        .map((name) => `if ${quote(name)} marks the walls, give ${this.wallFlags([], [name])}`),
      ...this.waysByLayer,
      ...(unpainted.includes(0) && unpainted.includes(1)
        ? ['if every tile is floor, give --empty blocked']
        : []),
      `or in Tiled, ${EDITS.walls}`,
    ];
    return ways.join('; ').replace(/^or /, '');
  }

  private get isPropertyAtWork(): boolean {
    const { tiles, shapes, oneSided, objects } = this.painter.counts;
    return tiles + shapes + oneSided + objects > 0;
  }
}
