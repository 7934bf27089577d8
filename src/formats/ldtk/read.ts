// This file reads an LDtk level: it builds the grid, checks the flags against the project, and lists the data
// that had no effect.

import { Grid } from '../../maps/grid.js';
import { InputError, quote } from '../../util/errors.js';
import { formatCount, formatList } from '../../util/messages.js';
import type { Source } from '../../util/source.js';
import { defaultGridData } from '../grid-rows.js';
import type { Level } from '../level.js';
import type { JsonContent, ReadOptions } from '../reader.js';
import { findByName, soundsLikeCost } from '../wall-names.js';
import { checkDoubts, suggestsWalls } from './doubts.js';
import { type CollisionFlags, DEFAULT_COLLISION_TAG, LdtkGridBuilder } from './grid-builder.js';
import {
  describeValue,
  isIntGrid,
  isValueName,
  layerName,
  occupiedPixels,
  resolveLayer,
  tagsIn,
} from './layers.js';
import { chooseLevel } from './levels.js';
import type { LayerInstance, LdtkProject } from './schema.js';

const NO_PROJECT = "the level's project is not beside its folder";

export async function readLdtk(content: JsonContent, source: Source, options: ReadOptions): Promise<Level> {
  const { level, name, project } = await chooseLevel(content, source, options.level);
  const layers = level.layerInstances
    .filter(({ __type }) => __type !== 'Entities')
    .map((layer) => resolveLayer(layer, project));
  if (layers.length === 0)
    throw new InputError(
      'an LDtk level with no IntGrid or tile layer, so nothing says which cells are blocked',
    );
  const build = (flags: CollisionFlags): LdtkGridBuilder => new LdtkGridBuilder(level, layers, flags);
  const builder = build({
    collisionLayer: [options.collisionLayer ?? []].flat(),
    collisionProperty: [options.collisionProperty ?? []].flat(),
    legend: [options.legend ?? []].flat(),
    empty: options.empty,
  });
  checkTagNames(builder.flags.collisionProperty, project);
  checkDoubts(builder, build, source);
  checkLegendSymbols(builder, project, source);
  checkCostTags(builder, source);

  const { baseGrid, legend, cells, rules, unpainted } = builder;
  const otherIgnored = [
    ...level.layerInstances.flatMap(entitiesOn),
    ...(project === undefined ? [`the names of values and the tags of tiles, as ${NO_PROJECT}`] : []),
  ];
  return {
    map: new Grid(
      defaultGridData(name, {
        width: baseGrid.width,
        height: baseGrid.height,
        terrains: legend.terrains,
        cells,
      }),
    ),
    rules,
    ignored: [...unusedDataOf(builder), ...otherIgnored].map((what) => ({ what })),
    usedOptions: ['level', 'collisionLayer', 'collisionProperty', 'legend', 'empty'],
    unpainted,
  };
}

/** A tag need only be in the project, so that the same flags serve for all its levels. */
function checkTagNames(wanted: readonly string[], project: LdtkProject | undefined): void {
  const tagsOfTiles = project?.defs.tilesets.flatMap((tileset) => [...tagsIn(tileset).values()]) ?? [];
  const tags = [...new Set(tagsOfTiles.flatMap((own) => [...own]))];
  const unknown = wanted.find(
    (name) => name !== DEFAULT_COLLISION_TAG && findByName(tags, name, (tag) => [tag]).length === 0,
  );
  if (unknown === undefined) return;
  const known = project
    ? `. The tags are: ${formatList(tags.map(quote), 50) || 'none'}`
    : `, as ${NO_PROJECT}`;
  throw new InputError(`--collision-property: no tile is tagged ${quote(unknown)}${known}`);
}

function checkLegendSymbols(
  { symbols, layers, wallLayers }: LdtkGridBuilder,
  project: LdtkProject | undefined,
  source: Source,
): void {
  const unknown = symbols.filter((symbol) => {
    // Only its project could tell whether a number that a level does not use is a value.
    if (/^\d+$/.test(symbol))
      return symbol !== '0' && project !== undefined && !isValueName(wallLayers, symbol);
    return symbol !== 'rest' && !isValueName(layers, symbol);
  });
  if (unknown.length === 0) return;
  const values = formatList(
    wallLayers.flatMap((layer) => layer.values.map(describeValue)),
    50,
  );
  source.doubt({
    cause: `--legend: no value is called ${formatList(unknown.map(quote))}${project ? '' : `, as ${NO_PROJECT}`}`,
    remedy: `the values are: ${values || 'none'}`,
    assumed: 'such an entry is ignored',
  });
}

function unusedDataOf(builder: LdtkGridBuilder): string[] {
  const layers = builder.layers.flatMap((layer) => {
    const content = occupiedPixels(layer);
    const name = quote(layerName(layer));
    if (builder.wallLayers.includes(layer)) {
      const outside = content.filter((pixel) => builder.baseGrid.cellsAt(layer, pixel).length === 0).length;
      return outside > 0
        ? [`${formatCount(outside, 'cell')} of layer ${name} that its offset puts outside the level`]
        : [];
    }
    if (isIntGrid(layer)) return content.length > 0 ? [`IntGrid layer ${name}`] : [];
    return layer.gridTiles.length > 0 && suggestsWalls(layerName(layer)) ? [`tile layer ${name}`] : [];
  });
  const tags = [...builder.tagsOnOpenCells().keys()];
  return [...layers, ...(tags.length > 0 ? [`tiles tagged ${formatList(tags.map(quote))}`] : [])];
}

function checkCostTags(builder: LdtkGridBuilder, source: Source): void {
  const tags = [...builder.tagsOnOpenCells().keys()].filter((tag) => soundsLikeCost(tag.split(/\s*[:=]/)[0]));
  if (tags.length === 0 || builder.flags.collisionProperty.length > 0) return;
  source.doubt({
    cause: `tiles tagged ${formatList(tags.map(quote))} look like cost data, and a tag gives no cost`,
    remedy: `move the costs to an IntGrid layer, and name them with --legend; to leave them out, give --collision-property ${DEFAULT_COLLISION_TAG}`,
    assumed: 'the tags are ignored',
  });
}

function entitiesOn(layer: LayerInstance): string[] {
  const identifiers = layer.entityInstances.map(({ __identifier }) => __identifier);
  if (identifiers.length === 0) return [];
  const names = formatList([...new Set(identifiers)], 5);
  return [
    `${formatCount(identifiers.length, 'instance')} of entities on layer ${quote(layerName(layer))} (${names})`,
  ];
}
