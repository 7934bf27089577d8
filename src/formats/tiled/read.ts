// This file reads a Tiled map in four steps: resolve its files and layers, build its grid, find the data that
// had no effect, and refuse the map if that leaves a doubt.

import { Grid } from '../../maps/grid.js';
import type { GridData } from '../../maps/grid-data.js';
import { graphOfHexGrid } from '../../maps/hex-grid.js';
import type { AnyMap } from '../../maps/map.js';
import { shiftOf } from '../../maps/stagger.js';
import { InputError, quote } from '../../util/errors.js';
import { formatCount } from '../../util/messages.js';
import { parse } from '../../util/schema.js';
import type { Source } from '../../util/source.js';
import { readXml } from '../../util/xml.js';
import { blockEmptyCells, boundingBoxTest, defaultGridData } from '../grid-rows.js';
import type { Level } from '../level.js';
import type { JsonContent, ReadOptions } from '../reader.js';
import { Advice } from './advice.js';
import type { CellLocator } from './cell-locator.js';
import { DoubtChecker } from './doubts.js';
import { ExactShapes } from './exact-shapes.js';
import { TiledGridBuilder } from './grid-builder.js';
import { layerName } from './layers.js';
import { type ResolvedMap, resolveMap } from './resolved-map.js';
import { type TiledMap, tiledMapSchema } from './schema.js';
import { mapToJson } from './tmx.js';
import { UnusedData } from './unused-data.js';

export async function readTmx(source: Source, options: ReadOptions): Promise<Level> {
  return toLevel(parse(tiledMapSchema, mapToJson(await readXml(source, 'map'))), source, options);
}

export function readTiledJson(content: JsonContent, source: Source, options: ReadOptions): Promise<Level> {
  return toLevel(
    content.interpret((value) => parse(tiledMapSchema, value)),
    source,
    options,
  );
}

async function toLevel(map: TiledMap, source: Source, options: ReadOptions): Promise<Level> {
  const resolved = await resolveMap(map, source, options);
  const { locator, upperLayers } = resolved;
  const { left, top, width, height } = locator.extent;
  if (options.asMesh && locator.stagger)
    throw new InputError(`--as-mesh needs a grid of square cells, and this map is ${map.orientation}`);
  const exact = options.asMesh ? new ExactShapes(locator) : undefined;
  const { builder, rules } = buildCells(resolved, exact);
  const { cells, terrains, unpainted, closedMoves } = builder;
  const shapes = exact?.isEmpty ? undefined : exact;
  // Data under a shape has no effect in any case, so the doubts are those of the grid in which shapes block cells.
  const doubted = shapes ? buildCells(resolved).builder : builder;
  const unused = new UnusedData(resolved, doubted);
  const advice = new Advice(resolved, doubted, unused);
  new DoubtChecker(resolved, doubted, unused, advice, source).check(shapes !== undefined);

  const grid = defaultGridData(source.stem, { width, height, terrains, cells });
  const notes = [
    ...(left < 0 || top < 0 ? [`the editor's origin: its tile ${left},${top} is this map's [0,0]`] : []),
    ...upperLayers.map((layer) => `layer ${quote(layerName(layer))}, above the lowest ge_charLayer`),
    ...builder.ignored,
  ];
  return {
    map: mapOf(locator.stagger ? grid : closedMoves.applyTo(grid), locator),
    rules,
    ignored: [
      ...notes.map((what) => ({ what })),
      ...unused.found.map((item) => ({
        what: item.what,
        advice: advice.flagsToAddLayer(item),
      })),
    ],
    usedOptions: ['collisionLayer', 'collisionProperty', 'costProperty', 'empty'],
    unpainted,
    shapes: shapes && { obstacles: shapes.obstacles, fences: shapes.fences },
  };
}

function buildCells(
  resolved: ResolvedMap,
  exact?: ExactShapes,
): { builder: TiledGridBuilder; rules: string[] } {
  const { locator, options } = resolved;
  const builder = new TiledGridBuilder(resolved, exact);
  const { cells, unpainted } = builder;
  const rules = [
    ...rulesOf(resolved, builder),
    ...(locator.map.infinite ? blockOutsidePainted(cells, unpainted, locator.extent.height) : []),
    ...blockEmptyCells(cells, unpainted, options),
  ];
  return { builder, rules };
}

function mapOf(grid: GridData, { stagger, extent }: CellLocator): AnyMap {
  if (stagger === undefined) return new Grid(grid);
  // The map's first row or column need not be the editor's.
  const isFirstShifted = shiftOf(stagger, stagger.axis === 'x' ? extent.left : extent.top) === 1;
  return graphOfHexGrid({ stagger: { ...stagger, index: isFirstShifted ? 'even' : 'odd' }, grid });
}

function rulesOf({ wallLayers, assets }: ResolvedMap, { counts }: TiledGridBuilder): string[] {
  const property = assets.names.collision.map(quote).join(' or ');
  const phrases: [count: number, phrase: string][] = [
    [counts.tiles, `${formatCount(counts.tiles, 'tile')} with the property ${property}`],
    [counts.shapes, `the collision shapes of ${formatCount(counts.shapes, 'tile')}`],
    [counts.objects, `${formatCount(counts.objects, 'object')} with the property ${property}`],
    [counts.oneSided, `the ge_collide_… sides of ${formatCount(counts.oneSided, 'tile')}`],
  ];
  const layers = wallLayers.map(
    (layer) => `${layer.hasTiles ? 'tile' : 'object'} layer ${quote(layerName(layer))}`,
  );
  const exception = counts.exempt > 0 ? `, except ${counts.exempt} with ${property} = false` : '';
  return [
    ...layers.map((phrase, index) => (index === layers.length - 1 ? phrase + exception : phrase)),
    ...phrases.filter(([count]) => count > 0).map(([, phrase]) => phrase),
  ];
}

/**
 * An infinite map is padded to whole chunks, whose size is only a setting, so the padding is blocked. Returns
 * the rule's phrase, if any cell was blocked.
 */
function blockOutsidePainted(cells: Uint16Array, unpainted: Uint8Array, height: number): string[] {
  const isInside = boundingBoxTest(cells.length, height, (cell) => unpainted[cell] === 0);
  let count = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    if (isInside(cell)) continue;
    cells[cell] = 0;
    count++;
  }
  return count > 0 ? [`${formatCount(count, 'cell')} outside the painted rectangle`] : [];
}
