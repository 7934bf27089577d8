// This file works out the flags and edits that settle a doubt about a Tiled map.
import { quote } from '../../util/errors.js';
import { formatList, repeatFlag } from '../../util/messages.js';
import type { TiledGridBuilder } from './grid-builder.js';
import { type FlatLayer, isSpawn, layerName } from './layers.js';
import { DEFAULT_COLLISION_PROPERTY, DEFAULT_COST_PROPERTY, GRID_ENGINE_COLLISION } from './properties.js';
import { isOnlyCalledWalls, type ResolvedMap } from './resolved-map.js';
import type { Indicator, UnusedData, UnusedItem } from './unused-data.js';

const GROUND_NAME = /ground|floor|grass|terrain|base|below|road|path/i;
const BACKGROUND_NAME = /^bg|background|parallax|sky|shadow|^over|above/i;

const EDITS: Record<Indicator['topic'], string> = {
  walls: `give the walls a property ${DEFAULT_COLLISION_PROPERTY} = true`,
  costs: `give the tiles a property ${DEFAULT_COST_PROPERTY}`,
  file: 'restore what is missing or damaged',
};

const unique = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];
const withTopic = (items: readonly UnusedItem[], topic: Indicator['topic']): UnusedItem[] =>
  items.filter(({ indicator }) => indicator?.topic === topic);
const propertiesOf = (items: readonly UnusedItem[]): string[] =>
  unique(items.flatMap(({ indicator }) => indicator?.property ?? []));

export const describeItems = (items: readonly UnusedItem[]): string =>
  formatList(
    items.map(({ what }) => what),
    4,
  );

/** Words the remedies of the reader's refusals. */
export class Advice {
  constructor(
    private readonly resolved: ResolvedMap,
    private readonly builder: TiledGridBuilder,
    private readonly unused: UnusedData,
  ) {}

  /** Returns one remedy for all the items, since an item left out would then count as settled. */
  howToApply(items: readonly UnusedItem[]): string {
    const walls = withTopic(items, 'walls');
    const layers = walls.flatMap(({ layer }) => layer ?? []);
    const properties = propertiesOf(walls);
    const costs = propertiesOf(withTopic(items, 'costs'));
    const edits = items.flatMap(({ indicator, layer }) =>
      indicator === undefined || (!indicator.edit && (layer ?? indicator.property))
        ? []
        : (indicator.edit ?? EDITS[indicator.topic]),
    );
    const flags = [
      layers.length + properties.length > 0 ? this.wallFlags(layers, properties) : '',
      costs.map((name) => repeatFlag('--cost-property', [name])).join(' or '),
    ].filter(Boolean);
    const steps = [
      ...(edits.length > 0 ? [`in Tiled, ${unique(edits).join(' and ')}`] : []),
      ...(flags.length > 0 ? [`give ${flags.join(' ')}`] : []),
    ];
    const hasEmptyCells = this.resolved.options.empty === undefined && this.builder.unpainted.includes(1);
    const empty = properties.includes(GRID_ENGINE_COLLISION) && hasEmptyCells;
    return `${steps.join(', then ')}${empty ? '. Grid Engine also blocks the cells with no tile, so add --empty blocked' : ''}`;
  }

  /** Where the only collision layers are called `walls`, the game may go by the tiles' properties alone. */
  flagsForPropertiesAlone(items: readonly UnusedItem[]): string | undefined {
    const { wallLayers, assets } = this.resolved;
    const properties = propertiesOf(withTopic(items, 'walls').filter(({ isTileProperty }) => isTileProperty));
    const mayBeDecoration =
      wallLayers.length > 0 &&
      wallLayers.every((layer) => layer.hasTiles && isOnlyCalledWalls(layer, assets));
    return mayBeDecoration && properties.length > 0 ? this.wallFlags([], properties, wallLayers) : undefined;
  }

  /** Returns the flags that add an ignored layer whose name suggests walls. */
  flagsToAddLayer({ indicator, layer }: UnusedItem): string | undefined {
    return indicator && layer && this.wallFlags([layer], []);
  }

  /** Returns the flags that ask for the map as it has been read, or `undefined` if no flags do. */
  flagsToIgnore(items: readonly UnusedItem[]): string | undefined {
    if (items.some(({ indicator }) => indicator?.isRequested)) return undefined;
    const hasCosts = withTopic(items, 'costs').length > 0;
    const hasWalls = withTopic(items, 'costs').length < items.length;
    const needsProperty = hasWalls && (this.doesPropertyBlock || this.resolved.wallLayers.length === 0);
    // Naming a property would make these items count, or would require the unreadable file.
    if (needsProperty && propertiesOf(items).some((name) => /(^|\.)collides$/i.test(name))) return undefined;
    if ((needsProperty || hasCosts) && withTopic(items, 'file').length > 0) return undefined;
    return [
      hasWalls ? this.wallFlags([], needsProperty ? [DEFAULT_COLLISION_PROPERTY] : []) : '',
      hasCosts ? repeatFlag('--cost-property', [DEFAULT_COST_PROPERTY]) : '',
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** The flags replace the default rules, so they also name the layers and properties that block already. */
  wallFlags(
    layers: readonly FlatLayer[],
    properties: readonly string[],
    without: readonly FlatLayer[] = [],
  ): string {
    const { wallLayers, assets } = this.resolved;
    const { tiles, objects, exempt } = this.builder.counts;
    // Shapes and sides count under any property's name.
    const isInUse =
      properties.length > 0
        ? tiles + objects + exempt > 0
        : this.doesPropertyBlock || assets.names.isCollisionNamed;
    return [
      repeatFlag(
        '--collision-layer',
        unique([...wallLayers, ...layers].filter((layer) => !without.includes(layer)).map(layerName)),
      ),
      repeatFlag('--collision-property', unique([...(isInUse ? assets.names.collision : []), ...properties])),
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** Returns the layers that are neither ground nor background, for a map with no indicator of walls. */
  get likelyWallLayers(): FlatLayer[] {
    const { unpainted } = this.builder;
    const painted = unpainted.length - unpainted.reduce((sum, isUnpainted) => sum + isUnpainted, 0);
    return this.resolved.layers.filter((candidate) => {
      const { layer, hasTiles, objects } = candidate;
      const count = this.unused.openCounts.get(candidate) ?? 0;
      // A layer that fills the level is its ground, and naming it would block every cell.
      const isGround = GROUND_NAME.test(layer.name) || count > 0.9 * Math.max(painted, unpainted.length / 2);
      const isBackground = BACKGROUND_NAME.test(layer.name);
      return count > 0 && !isBackground && !(hasTiles && isGround) && !objects.some(isSpawn);
    });
  }

  get layerSuggestions(): string[] {
    return this.likelyWallLayers
      .slice(0, 3)
      .map((layer) => `if ${quote(layerName(layer))} holds the walls, give ${this.wallFlags([layer], [])}`);
  }

  /** Returns the advice for a map in which nothing is blocked. */
  howToFindWalls(): string {
    const costs = withTopic(this.unused.found, 'costs').filter(({ isDoubtful }) => isDoubtful);
    if (costs.length === 0) return this.wallSuggestions();
    return `${this.wallSuggestions()}. As well, for ${describeItems(costs)} to count, ${this.howToApply(costs)}; to leave that out, give ${this.flagsToIgnore(costs)}`;
  }

  private wallSuggestions(): string {
    const { found, markers } = this.unused;
    const walls = withTopic(found, 'walls');
    if (walls.length > 0) return `for ${describeItems(walls)} to count, ${this.howToApply(walls)}`;
    const { unpainted } = this.builder;
    const suggestions = [
      ...[...markers]
        .slice(0, 3)
        .map((name) => `if ${quote(name)} marks the walls, give ${this.wallFlags([], [name])}`),
      ...this.layerSuggestions,
      ...(unpainted.includes(0) && unpainted.includes(1)
        ? ['if every tile is floor, give --empty blocked']
        : []),
      `or in Tiled, ${EDITS.walls}`,
    ];
    return suggestions.join('; ').replace(/^or /, '');
  }

  private get doesPropertyBlock(): boolean {
    const { tiles, shapes, oneSided, objects } = this.builder.counts;
    return tiles + shapes + oneSided + objects > 0;
  }
}
