import type { MapOptions } from '../../maps/definition.js';
import { Grid } from '../../maps/grid.js';
import { checkGridSize } from '../../maps/limits.js';
import { InputError, quote } from '../../util/errors.js';
import { formatList, repeatFlag } from '../../util/messages.js';
import { asNumber } from '../../util/values.js';
import { defaultGridData, type RowFault, symbolRules, unusedEntries } from '../grid-rows.js';
import { Legend, symbolOf } from '../legend.js';
import type { Level } from '../level.js';

/** Rows are split into cells only on demand, since a large matrix has many millions of cells. */
export interface MatrixRows {
  readonly count: number;
  at(y: number): readonly unknown[];
  readonly fault: RowFault;
}

const MAX_SYMBOLS_NAMED = 40;

const isBinary = (symbol: string): boolean => symbol === '0' || symbol === '1';

export function legendOf({ walkable, legend }: MapOptions): Legend {
  if (walkable === undefined) return new Legend(legend, ['.=1', '#=wall']);
  const floor = symbolOf(walkable);
  if (floor === 'light' || floor === 'dark')
    throw new InputError(`--walkable ${floor} is for an image; for a matrix, give the value of its floor`);
  if (isBinary(floor)) return new Legend(legend, ['.=1', '#=wall', '0=wall', '1=wall', `${floor}=1`]);
  // Among numbers, a title or a spreadsheet's error must not pass for a wall.
  return typeof asNumber(floor) === 'number'
    ? new Legend(legend, [`${floor}=1`], true)
    : new Legend(legend, ['rest=wall', `${floor}=1`]);
}

export function layOutMatrix(name: string, rows: MatrixRows, legend: Legend, options: MapOptions): Level {
  const height = rows.count;
  if (height === 0) throw new InputError('the matrix has no rows');
  const width = rows.at(0).length;
  if (width === 0) throw rows.fault('is empty', 0);
  checkGridSize(width, height);

  const cells = new Uint16Array(width * height);
  const terrainOfCell = new Map<unknown, number>();
  for (let y = 0; y < height; y++) {
    const row = rows.at(y);
    for (let x = 0; x < Math.min(width, row.length); x++) {
      let terrain = terrainOfCell.get(row[x]);
      if (terrain === undefined) {
        const isValue = row[x] !== '' && typeof row[x] !== 'object';
        terrain = isValue ? legend.terrainOf(symbolOf(row[x])) : undefined;
        if (terrain === undefined) throw unknownCellError(rows, legend, options, x, y);
        if (terrainOfCell.size < 1e6) terrainOfCell.set(row[x], terrain);
      }
      cells[x * height + y] = terrain;
    }
    if (row.length !== width) throw rows.fault(`has ${row.length} cells, but the first row has ${width}`, y);
  }

  const symbols = [...new Set([...terrainOfCell.keys()].map(symbolOf))];
  requireOneAlphabet(symbols, legend, options);
  const walls = symbols.filter((symbol) => legend.terrainOf(symbol) === 0);
  const { terrains } = legend;
  return {
    map: new Grid(defaultGridData(name, { width, height, terrains, cells })),
    rules: symbolRules(walls),
    ignored: unusedEntries(symbols, legend),
    usedOptions: ['walkable', 'legend'],
  };
}

function requireOneAlphabet(symbols: readonly string[], legend: Legend, { walkable }: MapOptions): void {
  const has = (...wanted: string[]): boolean =>
    wanted.some((symbol) => symbols.includes(symbol) && !legend.given.has(symbol));
  if (walkable === undefined) return;
  if (!isBinary(symbolOf(walkable)) && !legend.given.has('rest') && !symbols.includes(symbolOf(walkable)))
    throw new InputError(
      `--walkable ${walkable}: no cell has that value. Its values are ${formatList(symbols.map(quote))}`,
    );
  if (!legend.hasRest && has('0', '1') && has('.', '#'))
    throw new InputError('it mixes 0 and 1 with . and #; say what each means with --legend');
}

/** The advice considers all the file's symbols, since advice for the first unknown one alone could give a wrong map. */
function unknownCellError(
  rows: MatrixRows,
  legend: Legend,
  { walkable }: MapOptions,
  x: number,
  y: number,
): Error {
  const cell = rows.at(y)[x];
  const lead = `unknown cell ${quote(cell)} at x = ${x}`;
  if (cell === '' || typeof cell === 'object')
    return rows.fault(`${lead}; a cell is a number or a symbol`, y);
  if (/^#(N\/A|\S{3,}[!?])$/.test(String(cell)))
    return rows.fault(`${lead}; a cell is a number or a symbol, and this is a spreadsheet's error value`, y);
  const all = new Set<string>();
  for (let row = 0; row < rows.count && all.size < MAX_SYMBOLS_NAMED; row++)
    for (const value of new Set(rows.at(row))) all.add(symbolOf(value));
  const unknown = [...all].filter((symbol) => legend.terrainOf(symbol) === undefined);
  const areNumbers = [...all].every((symbol) => typeof asNumber(symbol) === 'number');
  const hasNoFlags = walkable === undefined && legend.given.size === 0;

  if (typeof walkable === 'number' && !isBinary(symbolOf(walkable)))
    return rows.fault(`${lead}; with --walkable ${walkable}, a cell is a number`, y);
  if (hasNoFlags && [...all].every(isBinary))
    return new InputError(
      'a bare matrix does not say whether 0 or 1 is the wall; give --walkable 0 or --walkable 1',
    );
  if (
    hasNoFlags &&
    areNumbers &&
    all.has('-1') &&
    [...all].every((symbol) => Number.isInteger(Number(symbol)))
  )
    return rows.fault(
      `${lead}; this looks like Tiled's CSV export, where -1 is no tile: if it is the layer of the walls, give --walkable=-1. If instead -1 is the wall and the others are costs, give --legend=-1=wall --legend rest=own`,
      y,
    );
  const kind = areNumbers ? 'a matrix of costs or of kinds of cell' : 'a map in text';
  const own = areNumbers && !legend.hasRest ? '; --legend rest=own takes the other numbers as costs' : '';
  return rows.fault(`${lead}; this looks like ${kind}: ${askForMeanings(unknown)}${own}`, y);
}

export function askForMeanings(symbols: readonly string[]): string {
  const example = (meaning: string): string => repeatFlag('--legend', [`${symbols[0]}=${meaning}`]);
  const named = `${symbols.length > 1 ? 'each of ' : ''}${formatList(symbols.map(quote), MAX_SYMBOLS_NAMED)}`;
  return `say what ${named} is, as in ${example('wall')} or ${example('COST')}`;
}
