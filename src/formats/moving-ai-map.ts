import { quote } from '../model/errors.js';
import { FLOOR, Grid, WALL } from '../model/grid.js';
import type { Terrain } from '../model/grid-data.js';
import { checkGridSize } from '../model/limits.js';
import { layOutRows, type RowFault, symbolRules, unusedEntries, usualGrid } from './grid-rows.js';
import { Legend } from './legend.js';
import type { Level } from './level.js';
import type { MapReader, ReadOptions } from './reader.js';
import { spelt } from './shell-words.js';
import type { Source } from './source.js';
import { listed } from './wording.js';

/** Ground, swamp, and the stations of the League of Robot Runners (E and S). */
const FLOORS = '.GSE';
/** Water can be crossed, but not entered from land, so it is a map of its own. */
const WALLS: readonly [letters: string, rule: string][] = [
  ['@O', 'out of bounds (@, O)'],
  ['T', 'trees (T)'],
  ['W', 'water (W), which is a map of its own'],
];
const LETTERS = FLOORS + WALLS.map(([letters]) => letters).join('');
const USUAL = [...LETTERS].map((letter) => `${letter}=${FLOORS.includes(letter) ? 1 : 'wall'}`);
const OTHER_SYMBOL = new RegExp(`[^${LETTERS}]`, 'gu');

export const movingAiMapReader: MapReader = {
  name: 'Moving AI map',
  extensions: ['.map'],
  recognises: (head: string): boolean => /^\s*(type\s+\w+|(height|width)\s+\d+)\s/i.test(head),

  async read(source: Source, options: ReadOptions): Promise<Level> {
    const legend = new Legend(options.legend, USUAL);
    const lines = (await source.lines()).map((line) => (legend.names(' ') ? line : line.trim()));
    const { width, height, firstRow } = readHeader(lines, source);
    checkGridSize(width, height);
    const rows = lines.slice(firstRow, lines.findLastIndex((line) => line !== '') + 1);
    if (rows.length !== height) {
      throw source.fault(`the header says height ${height}, but ${rows.length} rows follow`, firstRow);
    }
    const { length } = [...rows[0]];
    if (length !== width)
      throw source.fault(`the header says width ${width}, but this row has ${length} cells`, firstRow + 1);

    const symbols = symbolsIn(rows);
    // Lower case means the same as upper case, unless it has an entry of its own.
    const entryOf = (symbol: string): string =>
      !legend.names(symbol) && LETTERS.toLowerCase().includes(symbol) ? symbol.toUpperCase() : symbol;
    const terrains = new Map<string, Terrain>();
    for (const symbol of [...LETTERS, ...symbols]) {
      const index = legend.terrainOf(entryOf(symbol));
      if (index !== undefined) terrains.set(symbol, legend.terrains[index]);
    }
    const unknown = symbols.filter((symbol) => !terrains.has(symbol));
    const fault: RowFault = (cause, y, x) =>
      x === undefined
        ? source.fault(`this row ${cause}`, firstRow + y + 1)
        : source.fault(`${cause}; ${askForLegend(unknown)}`, firstRow + y + 1, x + 1);
    const gridOf = (name: string, meanings: Map<string, Terrain>): Grid =>
      new Grid(usualGrid(name, layOutRows(rows, meanings, fault)));

    const entries = [...new Set(symbols.map(entryOf))];
    const usual = entries.filter((entry) => LETTERS.includes(entry) && !legend.given.has(entry));
    const water = new Map(symbols.map((symbol) => [symbol, entryOf(symbol) === 'W' ? FLOOR : WALL]));
    return {
      map: gridOf(source.stem, terrains),
      rules: [
        ...WALLS.filter(([letters]) => usual.some((entry) => letters.includes(entry))).map(
          ([, rule]) => rule,
        ),
        ...symbolRules(entries.filter((entry) => !usual.includes(entry) && legend.terrainOf(entry) === 0)),
      ],
      ignored: unusedEntries(entries, legend),
      heeds: ['legend'],
      water: usual.includes('W') ? (): Grid => gridOf(`${source.stem} (water)`, water) : undefined,
    };
  },
};

/** Searching for each usual letter is far quicker than visiting every cell. */
function symbolsIn(rows: readonly string[]): string[] {
  const symbols = new Set([...LETTERS].filter((letter) => rows.some((row) => row.includes(letter))));
  for (const row of rows) for (const symbol of row.match(OTHER_SYMBOL) ?? []) symbols.add(symbol);
  return [...symbols];
}

function askForLegend(unknown: readonly string[]): string {
  const example = (meaning: string): string => spelt('--legend', [`${unknown[0]}=${meaning}`]);
  return `say what each of ${listed(unknown.map(quote))} is, as in ${example('wall')} or ${example('COST')}`;
}

function readHeader(lines: string[], source: Source): { width: number; height: number; firstRow: number } {
  const size = { width: 0, height: 0 };
  for (const [index, line] of lines.entries()) {
    const [key, value] = line.trim().toLowerCase().split(/\s+/, 2);
    if (key === 'map') {
      if (size.width === 0 || size.height === 0)
        throw source.fault('the header needs a height and a width', index + 1);
      return { ...size, firstRow: index + 1 };
    }
    if (key === 'width' || key === 'height') {
      if (!/^0*[1-9]\d*$/.test(value ?? ''))
        throw source.fault(`the ${key} must be a whole number above 0`, index + 1);
      size[key] = Number(value);
    } else if (key === 'type') {
      if (value !== 'octile') throw source.fault(`expected "type octile", found ${quote(line)}`, index + 1);
    } else if (key !== '') {
      throw source.fault(`expected "type", "height", "width" or "map", found ${quote(line)}`, index + 1);
    }
  }
  throw source.fault('the header never ends: a line that says "map" is missing', lines.length);
}
