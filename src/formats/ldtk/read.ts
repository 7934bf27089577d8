import { InputError, quote } from '../../model/errors.js';
import { Grid } from '../../model/grid.js';
import { usualGrid } from '../grid-rows.js';
import type { Level } from '../level.js';
import type { JsonContent, ReadOptions } from '../reader.js';
import type { Source } from '../source.js';
import { called, soundsLikeCost } from '../wall-names.js';
import { counted, listed } from '../wording.js';
import { requireNoDoubt } from './doubts.js';
import { contentOf, describeLayer, isIntGrid, nameOf, namesValueOf, spokenValue, tagsIn } from './layers.js';
import { chooseLevel } from './levels.js';
import { suggestsWalls } from './names.js';
import { type Flags, Painting, USUAL_TAG } from './paint.js';
import type { Layer, Project } from './schema.js';

const NO_PROJECT = "the level's project is not beside its folder";

export async function readLdtk(content: JsonContent, source: Source, options: ReadOptions): Promise<Level> {
  const { level, name, project } = await chooseLevel(content, source, options.level);
  const layers = level.layerInstances
    .filter(({ __type }) => __type !== 'Entities')
    .map((layer) => describeLayer(layer, project));
  if (layers.length === 0)
    throw new InputError(
      'an LDtk level with no IntGrid or tile layer, so nothing says which cells are blocked',
    );
  const paint = (flags: Flags): Painting => new Painting(level, layers, flags);
  const painting = paint({
    collisionLayer: [options.collisionLayer ?? []].flat(),
    collisionProperty: [options.collisionProperty ?? []].flat(),
    legend: [options.legend ?? []].flat(),
    empty: options.empty,
  });
  requireTags(painting.flags.collisionProperty, project);
  requireNoDoubt(painting, paint, source);
  requireValues(painting, project, source);
  requireNoCostTags(painting, source);

  const { frame, legend, cells, rules, unpainted } = painting;
  const facts = [
    ...level.layerInstances.flatMap(entitiesOn),
    ...(project === undefined ? [`the names of values and the tags of tiles, as ${NO_PROJECT}`] : []),
  ];
  return {
    map: new Grid(
      usualGrid(name, { width: frame.width, height: frame.height, terrains: legend.terrains, cells }),
    ),
    rules,
    ignored: [...leftoversOf(painting), ...facts].map((what) => ({ what })),
    heeds: ['level', 'collisionLayer', 'collisionProperty', 'legend', 'empty'],
    unpainted,
  };
}

/** A tag need only be in the project, so that the same flags serve for all its levels. */
function requireTags(wanted: readonly string[], project: Project | undefined): void {
  const tagsOfTiles = project?.defs.tilesets.flatMap((tileset) => [...tagsIn(tileset).values()]) ?? [];
  const tags = [...new Set(tagsOfTiles.flatMap((own) => [...own]))];
  const unknown = wanted.find(
    (name) => name !== USUAL_TAG && called(tags, name, (tag) => [tag]).length === 0,
  );
  if (unknown === undefined) return;
  const known = project ? `. The tags are: ${listed(tags.map(quote), 50) || 'none'}` : `, as ${NO_PROJECT}`;
  throw new InputError(`--collision-property: no tile is tagged ${quote(unknown)}${known}`);
}

function requireValues(
  { symbols, layers, wallLayers }: Painting,
  project: Project | undefined,
  source: Source,
): void {
  const unknown = symbols.filter((symbol) => {
    // Only its project could tell whether a number that a level does not use is a value.
    if (/^\d+$/.test(symbol))
      return symbol !== '0' && project !== undefined && !namesValueOf(wallLayers, symbol);
    return symbol !== 'rest' && !namesValueOf(layers, symbol);
  });
  if (unknown.length === 0) return;
  const values = listed(
    wallLayers.flatMap((layer) => layer.values.map(spokenValue)),
    50,
  );
  source.doubt({
    cause: `--legend: no value is called ${listed(unknown.map(quote))}${project ? '' : `, as ${NO_PROJECT}`}`,
    remedy: `the values are: ${values || 'none'}`,
    assumed: 'such an entry is ignored',
  });
}

function leftoversOf(painting: Painting): string[] {
  const layers = painting.layers.flatMap((layer) => {
    const content = contentOf(layer);
    const name = quote(nameOf(layer));
    if (painting.wallLayers.includes(layer)) {
      const outside = content.filter((pixel) => painting.frame.cellsAt(layer, pixel).length === 0).length;
      return outside > 0
        ? [`${counted(outside, 'cell')} of layer ${name} that its offset puts outside the level`]
        : [];
    }
    if (isIntGrid(layer)) return content.length > 0 ? [`IntGrid layer ${name}`] : [];
    return layer.gridTiles.length > 0 && suggestsWalls(nameOf(layer)) ? [`tile layer ${name}`] : [];
  });
  const tags = [...painting.openTags().keys()];
  return [...layers, ...(tags.length > 0 ? [`tiles tagged ${listed(tags.map(quote))}`] : [])];
}

function requireNoCostTags(painting: Painting, source: Source): void {
  const tags = [...painting.openTags().keys()].filter((tag) => soundsLikeCost(tag.split(/\s*[:=]/)[0]));
  if (tags.length === 0 || painting.flags.collisionProperty.length > 0) return;
  source.doubt({
    cause: `tiles tagged ${listed(tags.map(quote))} look like cost data, and a tag gives no cost`,
    remedy: `move the costs to an IntGrid layer, and name them with --legend; to leave them out, give --collision-property ${USUAL_TAG}`,
    assumed: 'the tags are ignored',
  });
}

function entitiesOn(layer: Layer): string[] {
  const kinds = layer.entityInstances.map(({ __identifier }) => __identifier);
  if (kinds.length === 0) return [];
  const names = listed([...new Set(kinds)], 5);
  return [`${counted(kinds.length, 'instance')} of entities on layer ${quote(nameOf(layer))} (${names})`];
}
