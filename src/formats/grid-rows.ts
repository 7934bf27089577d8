import type { Ignored, MapOptions } from '../maps/definition.js';
import { DEFAULT_MOVEMENT, FLOOR, WALL } from '../maps/grid.js';
import type { GridData, Terrain } from '../maps/grid-data.js';
import { checkGridSize } from '../maps/limits.js';
import { quote } from '../util/errors.js';
import { formatCount, formatList } from '../util/messages.js';
import type { Legend } from './legend.js';

export type GridCells = Pick<GridData, 'width' | 'height' | 'terrains' | 'cells'>;

/** A `RowFault` makes the error for row `y`, and for cell `x` if the fault lies in one cell. */
export type RowFault = (cause: string, y: number, x?: number) => Error;

export const BASIC_LEGEND: ReadonlyMap<string, Terrain> = new Map([
  ['.', FLOOR],
  ['#', WALL],
]);

/** Lays out rows of text, one character (a code point, so an emoji counts once) a cell. */
export function layOutRows(
  rows: readonly string[],
  legend: ReadonlyMap<string, Terrain>,
  fault: RowFault,
): GridCells {
  const width = countCharacters(rows[0]);
  const height = rows.length;
  if (width === 0) throw fault('is empty', 0);
  checkGridSize(width, height);

  const terrains = [...new Set([WALL, ...legend.values()])];
  const numbers = new Map(terrains.map((terrain, index) => [terrain, index]));
  const codes = [...legend.keys()].map((symbol) => symbol.codePointAt(0) as number);
  const terrainOfCode = new Int32Array(codes.reduce((a, b) => Math.max(a, b)) + 1).fill(-1);
  [...legend.values()].forEach((terrain, index) => {
    terrainOfCode[codes[index]] = numbers.get(terrain) as number;
  });

  const cells = new Uint16Array(width * height);
  rows.forEach((row, y) => {
    const length = countCharacters(row);
    if (length !== width) throw fault(`has ${length} cells, but the first row has ${width}`, y);
    for (let x = 0, index = 0; x < width; x++) {
      const code = row.codePointAt(index) as number;
      index += code > 0xffff ? 2 : 1;
      const terrain = terrainOfCode[code] ?? -1;
      if (terrain < 0) {
        const known = [...legend.keys()].slice(0, 20).join(' ');
        throw fault(
          `unknown cell ${JSON.stringify(String.fromCodePoint(code))} at x = ${x} (known: ${known})`,
          y,
          x,
        );
      }
      cells[x * height + y] = terrain;
    }
  });
  return { width, height, terrains, cells };
}

function countCharacters(row: string): number {
  return row.length - (row.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

/** Describes which symbols are blocked, as an item of `Level.rules`. */
export function symbolRules(walls: readonly string[]): string[] {
  return walls.length === 0
    ? []
    : [`the symbol${walls.length > 1 ? 's' : ''} ${formatList(walls.toSorted().map(quote))}`];
}

/** Lists the entries of `--legend` that name none of these symbols. */
export function unusedEntries(symbols: readonly string[], { given }: Legend): Ignored[] {
  const unused = [...given.keys()].filter((symbol) => symbol !== 'rest' && !symbols.includes(symbol));
  return unused.map((symbol) => ({
    what: `--legend for ${quote(symbol)}, which no cell has`,
  }));
}

/** Gives the default movement to a grid whose format says nothing of movement. */
export function defaultGridData(name: string, layout: GridCells): GridData {
  return { type: 'grid', name, ...layout, movement: DEFAULT_MOVEMENT, guards: [] };
}

/** Applies `--empty blocked`, and returns its item for `Level.rules`. */
export function blockEmptyCells(cells: Uint16Array, unpainted: Uint8Array, { empty }: MapOptions): string[] {
  if (empty !== 'blocked') return [];
  let count = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    if (unpainted[cell] === 0 || cells[cell] === 0) continue;
    cells[cell] = 0;
    count++;
  }
  return [`${formatCount(count, 'cell')} with no tile (--empty blocked)`];
}

/**
 * Returns a test for the bounding box of the cells that `isIncluded` accepts, widened by `margin`. Cells count column
 * by column.
 */
export function boundingBoxTest(
  cellCount: number,
  height: number,
  isIncluded: (cell: number) => boolean,
  margin = 0,
): (cell: number) => boolean {
  let left = Infinity;
  let right = -Infinity;
  let top = Infinity;
  let bottom = -Infinity;
  for (let cell = 0; cell < cellCount; cell++) {
    if (!isIncluded(cell)) continue;
    right = Math.floor(cell / height);
    left = Math.min(left, right);
    top = Math.min(top, cell % height);
    bottom = Math.max(bottom, cell % height);
  }
  return (cell) => {
    const x = Math.floor(cell / height);
    const y = cell % height;
    return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
  };
}
