import { quote } from '../model/errors.js';
import { DEFAULT_MOVEMENT, FLOOR, WALL } from '../model/grid.js';
import type { GridData, Terrain } from '../model/grid-data.js';
import { checkGridSize } from '../model/limits.js';
import type { Legend } from './legend.js';
import type { Ignored } from './level.js';
import { listed } from './wording.js';

export type Layout = Pick<GridData, 'width' | 'height' | 'terrains' | 'cells'>;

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
): Layout {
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
    : [`the symbol${walls.length > 1 ? 's' : ''} ${listed(walls.toSorted().map(quote))}`];
}

/** Lists the entries of `--legend` that name none of these symbols. */
export function unusedEntries(symbols: readonly string[], { given }: Legend): Ignored[] {
  const unused = [...given.keys()].filter((symbol) => symbol !== 'rest' && !symbols.includes(symbol));
  return unused.map((symbol) => ({
    what: `--legend for ${quote(symbol)}, which no cell has`,
  }));
}

/** Gives the default movement to a grid whose format says nothing of movement. */
export function usualGrid(name: string, layout: Layout): GridData {
  return { type: 'grid', name, ...layout, movement: DEFAULT_MOVEMENT, guards: [] };
}
