import { graphOfBoard } from '../../model/board.js';
import { quote } from '../../model/errors.js';
import { Grid } from '../../model/grid.js';
import type { GridData } from '../../model/grid-data.js';
import type { AnyMap } from '../../model/map.js';
import { shiftOf } from '../../model/stagger.js';
import { usualGrid } from '../grid-rows.js';
import type { Level } from '../level.js';
import type { JsonContent, ReadOptions } from '../reader.js';
import { parse } from '../schema.js';
import type { Source } from '../source.js';
import { blockEmptyCells, rectangleRound } from '../unpainted.js';
import { counted } from '../wording.js';
import { readXml } from '../xml.js';
import { Advice } from './advice.js';
import { type Blueprint, blueprintOf } from './blueprint.js';
import type { Canvas } from './canvas.js';
import { nameOf } from './layers.js';
import { Leftovers } from './leftovers.js';
import { Painter } from './painter.js';
import { Refusals } from './refusals.js';
import { type TiledMap, tiledMapSchema } from './schema.js';
import { mapToJson } from './tmx.js';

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
  const blueprint = await blueprintOf(map, source, options);
  const { canvas, upperLayers } = blueprint;
  const { left, top, width, height } = canvas.extent;
  const painter = new Painter(blueprint);
  const { cells, terrains, unpainted, closedMoves } = painter;
  const rules = [
    ...rulesOf(blueprint, painter),
    ...(map.infinite ? blockOutsidePainted(cells, unpainted, height) : []),
    ...blockEmptyCells(cells, unpainted, options),
  ];
  const leftovers = new Leftovers(blueprint, painter);
  const advice = new Advice(blueprint, painter, leftovers);
  new Refusals(blueprint, painter, leftovers, advice, source).check();

  const grid = usualGrid(source.stem, { width, height, terrains, cells });
  const notes = [
    ...(left < 0 || top < 0 ? [`the editor's origin: its tile ${left},${top} is this map's [0,0]`] : []),
    ...upperLayers.map((layer) => `layer ${quote(nameOf(layer))}, above the lowest ge_charLayer`),
    ...painter.ignored,
  ];
  return {
    map: mapOf(canvas.stagger ? grid : closedMoves.applyTo(grid), canvas),
    rules,
    ignored: [
      ...notes.map((what) => ({ what })),
      ...leftovers.found.map((leftover) => ({
        what: leftover.what,
        advice: advice.toAdd(leftover),
      })),
    ],
    heeds: ['collisionLayer', 'collisionProperty', 'costProperty', 'empty'],
    unpainted,
  };
}

function mapOf(grid: GridData, { stagger, extent }: Canvas): AnyMap {
  if (stagger === undefined) return new Grid(grid);
  // Our first row or column need not be the editor's.
  const isFirstShifted = shiftOf(stagger, stagger.axis === 'x' ? extent.left : extent.top) === 1;
  return graphOfBoard({ stagger: { ...stagger, index: isFirstShifted ? 'even' : 'odd' }, grid });
}

function rulesOf({ wallLayers, assets }: Blueprint, { counts }: Painter): string[] {
  const property = assets.names.collision.map(quote).join(' or ');
  const phrases: [count: number, phrase: string][] = [
    [counts.tiles, `${counted(counts.tiles, 'tile')} with the property ${property}`],
    [counts.shapes, `the collision shapes of ${counted(counts.shapes, 'tile')}`],
    [counts.objects, `${counted(counts.objects, 'object')} with the property ${property}`],
    [counts.oneSided, `the ge_collide_… sides of ${counted(counts.oneSided, 'tile')}`],
  ];
  const layers = wallLayers.map(
    (layer) => `${layer.hasTiles ? 'tile' : 'object'} layer ${quote(nameOf(layer))}`,
  );
  const exception = counts.spared > 0 ? `, except ${counts.spared} with ${property} = false` : '';
  return [
    ...layers.map((phrase, index) => (index === layers.length - 1 ? phrase + exception : phrase)),
    ...phrases.filter(([count]) => count > 0).map(([, phrase]) => phrase),
  ];
}

/** An infinite map is padded to whole chunks, and their size is only a setting. Returns the rule, if it blocks anything. */
function blockOutsidePainted(cells: Uint16Array, unpainted: Uint8Array, height: number): string[] {
  const isInside = rectangleRound(cells.length, height, (cell) => unpainted[cell] === 0);
  let count = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    if (isInside(cell)) continue;
    cells[cell] = 0;
    count++;
  }
  return count > 0 ? [`${counted(count, 'cell')} outside the painted rectangle`] : [];
}
