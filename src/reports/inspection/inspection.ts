import type { Level } from '../../formats/level.js';
import { ALL_MOVES } from '../../model/directions.js';
import { footprintOf } from '../../model/footprint.js';
import type { GridData } from '../../model/grid-data.js';
import { cellsOf, countEdges, countOpenNodes } from '../../model/map.js';
import { Regions } from '../../model/regions.js';
import { countWalls } from '../../model/walls.js';
import { mapHash } from '../../results/hashes.js';

/** A level, with what is worked out from it to show it. */
export interface Inspection extends Omit<Level, 'water'> {
  /** `undefined` for a graph whose nodes are no cells. */
  readonly grid: GridData | undefined;
  readonly open: number;
  readonly regions: Regions;
  /** Those of the regions, largest first. */
  readonly sizes: readonly number[];
}

export function inspect(level: Omit<Level, 'water'>): Inspection {
  const { map } = level;
  const regions = new Regions(map);
  const sizes = regions.sizes.toSorted((a, b) => b - a);
  return { ...level, grid: cellsOf(map), open: countOpenNodes(map), regions, sizes };
}

export function inspectionJson({
  map,
  grid,
  open,
  sizes,
  rules,
  ignored = [],
  unpainted,
  assumed = [],
}: Inspection): object {
  return {
    name: map.name,
    hash: mapHash(map),
    type: map.type,
    width: grid?.width ?? null,
    height: grid?.height ?? null,
    blocked: grid ? grid.cells.length - open : 0,
    unpainted: unpainted?.reduce((sum, isBare) => sum + isBare, 0) ?? null,
    walls: grid ? countWalls(footprintOf(grid)) : 0,
    nodes: open,
    edges: countEdges(map),
    regions: sizes,
    rules,
    ignored: ignored.map(({ what }) => what),
    assumed,
  };
}

/** How a cell is drawn. Where one mark stands for several cells, ties go to the earlier. */
export const LOOKS = ['wall', 'too tight', 'unpainted', 'cut off', 'one-way', 'dearer', 'floor'] as const;
export type Look = (typeof LOOKS)[number];

/** For each cell, column by column, an index into `LOOKS`. */
export function looksOf({ map, regions, unpainted }: Inspection, grid: GridData): Uint8Array {
  const { cells, terrains, height } = grid;
  const { ground } = footprintOf(grid);
  const { lanes } = map.features;
  const cheapest = cells.reduce((least, terrain) => Math.min(least, terrains[terrain].cost), Infinity);
  const nodeOf = (cell: number): number =>
    map.type === 'grid' ? cell : map.find([Math.floor(cell / height), cell % height]);
  // The level is what is painted, however much empty canvas lies round it.
  const paintedSizes = new Int32Array(regions.sizes.length);
  cells.forEach((terrain, cell) => {
    if (terrain !== 0 && !unpainted?.[cell]) paintedSizes[regions.regionOf[nodeOf(cell)]]++;
  });
  const hasPaintedFloor = paintedSizes.some((size) => size > 0);
  const main = hasPaintedFloor
    ? paintedSizes.reduce((best, size, region) => (size > paintedSizes[best] ? region : best), 0)
    : regions.largest;
  const lookOf = (cell: number): Look => {
    if (cells[cell] === 0) return ground[cell] === 0 ? 'wall' : 'too tight';
    if (hasPaintedFloor && unpainted?.[cell]) return 'unpainted';
    if (regions.regionOf[nodeOf(cell)] !== main) return 'cut off';
    const { cost, exits } = terrains[cells[cell]];
    return lanes && exits !== ALL_MOVES ? 'one-way' : cost > cheapest ? 'dearer' : 'floor';
  };
  return new Uint8Array(cells.length).map((_, cell) => LOOKS.indexOf(lookOf(cell)));
}

/** For a key to a drawing. */
export const MEANINGS: Record<Look, string> = {
  wall: 'blocked',
  'too tight': 'no room for the unit',
  unpainted: 'walkable, with no tile',
  'cut off': 'cut off from the main region',
  'one-way': 'some ways out are closed',
  dearer: 'costs more',
  floor: 'walkable',
};
