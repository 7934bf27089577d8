// This file reads the maps and scenarios of the Moving AI benchmarks.

import { dirname, join, resolve, sep, win32 } from 'node:path';
import { FLOOR, Grid, WALL } from '../maps/grid.js';
import type { Terrain } from '../maps/grid-data.js';
import { checkGridSize } from '../maps/limits.js';
import type { AnyMap } from '../maps/map.js';
import type { Mesh } from '../maps/mesh/mesh.js';
import type { MeshData } from '../maps/mesh/mesh-data.js';
import type { Cell } from '../maps/types.js';
import { quote } from '../util/errors.js';
import { formatList, repeatFlag } from '../util/messages.js';
import type { Source } from '../util/source.js';
import { asNumber } from '../util/values.js';
import { defaultGridData, layOutRows, type RowFault, symbolRules, unusedEntries } from './grid-rows.js';
import { Legend } from './legend.js';
import type { Level } from './level.js';
import type { MapReader, ReadOptions, RouteEntry, RouteFile, RouteReader } from './reader.js';

/** The floors are ground, swamp, and the stations of the League of Robot Runners (E and S). */
const FLOORS = '.GSE';
/** Water can be crossed, but not entered from land, so it is a map of its own. */
const WALLS: readonly [letters: string, rule: string][] = [
  ['@O', 'out of bounds (@, O)'],
  ['T', 'trees (T)'],
  ['W', 'water (W), which is a map of its own'],
];
const LETTERS = FLOORS + WALLS.map(([letters]) => letters).join('');
const DEFAULT_LEGEND = [...LETTERS].map((letter) => `${letter}=${FLOORS.includes(letter) ? 1 : 'wall'}`);
const OTHER_SYMBOL = new RegExp(`[^${LETTERS}]`, 'gu');

export const movingAiMapReader: MapReader = {
  name: 'Moving AI map',
  extensions: ['.map'],
  recognises: (head: string): boolean => /^\s*(type\s+\w+|(height|width)\s+\d+)\s/i.test(head),

  async read(source: Source, options: ReadOptions): Promise<Level> {
    const legend = new Legend(options.legend, DEFAULT_LEGEND);
    const lines = (await source.lines()).map((line) => (legend.names(' ') ? line : line.trim()));
    const { width, height, firstRow } = readMapHeader(lines, source);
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
      new Grid(defaultGridData(name, layOutRows(rows, meanings, fault)));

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
      usedOptions: ['legend'],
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
  const example = (meaning: string): string => repeatFlag('--legend', [`${unknown[0]}=${meaning}`]);
  return `say what each of ${formatList(unknown.map(quote))} is, as in ${example('wall')} or ${example('COST')}`;
}

function readMapHeader(lines: string[], source: Source): { width: number; height: number; firstRow: number } {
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

const SIZE_FIELDS = ['map width', 'map height'];
const ROUTE_FIELDS = ['start x', 'start y', 'goal x', 'goal y', 'length'];
/** These numbers end a line. The index is the file's version. */
const NUMBER_FIELDS = [ROUTE_FIELDS, [...SIZE_FIELDS, ...ROUTE_FIELDS]];
const MAX_PARENT_FOLDERS = 3;

/** A scenario with no version line begins with a line of this form. */
export const SCENARIO_LINE = /^\s*\d+[ \t].*\.(map([ \t]+\d+){4,6}[ \t]+\d|mesh([ \t]+-?\d\S*){5})/i;

/** `version 1` separates fields with tabs and `version 1.0` with spaces. Version 0 has no map size or version line. */
export const movingAiScenarioReader: RouteReader = {
  name: 'Moving AI scenario',
  extensions: ['.scen'],
  recognises: (head: string): boolean => /^\s*version\s+\d/i.test(head) || SCENARIO_LINE.test(head),

  async read(source: Source): Promise<RouteFile> {
    const entries: RouteEntry[] = [];
    const lineNumbers: number[] = [];
    let version: number | undefined;
    for (const [index, line] of (await source.lines()).entries()) {
      const fields = line.trim().split(/\s+/);
      if (fields[0].toLowerCase() === 'version') {
        version = Number(fields[1]);
        if (version !== 0 && version !== 1)
          throw source.fault(`expected "version 1" or "version 0", found ${quote(line)}`, index + 1);
      } else if (fields[0] !== '') {
        // A file of version 1 that has lost its first line has more numbers after the map's name.
        version ??= endsInNumber(fields.slice(1, -ROUTE_FIELDS.length)) ? 1 : 0;
        entries.push(
          readScenarioLine(fields, NUMBER_FIELDS[version], (cause) => source.fault(cause, index + 1)),
        );
        lineNumbers.push(index + 1);
      }
    }
    if (entries.length === 0) throw source.fault('holds no routes');
    const folder = dirname(source.file);
    return {
      entries,
      isScenario: true,
      locate: (index, { reason }) => source.fault(reason, lineNumbers[index]),
      mapCandidates: (reference: string): string[] =>
        mapPaths(folder, reference).flatMap((file) => [file, `${file}.gz`]),
    };
  },
};

/**
 * Lists the paths to try for a scenario's map. Published files name folders on their author's machine, and two
 * families may share a map's name, so the base name comes first: beside the scenario, then where the published layout
 * has it.
 */
function mapPaths(folder: string, reference: string): string[] {
  const name = win32.basename(reference);
  const parts = resolve(folder).split(sep);
  const counterparts: string[] = [];
  const above: string[] = [];
  for (let up = 1; up <= Math.min(MAX_PARENT_FOLDERS, parts.length - 1); up++) {
    const parent = join(folder, '../'.repeat(up));
    const [own, ...below] = parts.slice(-up);
    // scenarios/dao has maps/dao, dao-scen has dao-map, and scenarios/mapf/scen-random has maps/mapf.
    const counterpart = own.replace(/scenarios?/i, 'maps').replace(/scen/i, 'map');
    for (let kept = below.length; kept >= 0 && counterpart !== own; kept--)
      counterparts.push(join(parent, counterpart, ...below.slice(0, kept), name));
    above.push(join(parent, reference));
  }
  const nearby = ['maps', 'mapf-map'].map((sibling) => join(folder, '..', sibling, name));
  return [join(folder, name), join(folder, reference), ...counterparts, ...above, ...nearby];
}

/** Tells whether the words that would be a map's name end in a number after the first. */
function endsInNumber(words: readonly string[]): boolean {
  return words.length > 1 && typeof asNumber(words.at(-1)) === 'number';
}

function readScenarioLine(
  fields: string[],
  names: readonly string[],
  fault: (cause: string) => Error,
): RouteEntry {
  // The numbers are counted from the end, since a map's name may hold spaces.
  const map = fields.slice(1, -names.length);
  if (map.length === 0 || (names === ROUTE_FIELDS && endsInNumber(map)))
    throw fault(
      `expected ${names.length + 2} fields (bucket, map, ${names.join(', ')}), found ${fields.length}`,
    );
  const numbers = fields.slice(-names.length).map((field, index) => {
    const value = asNumber(field) as number;
    if (Number.isFinite(value)) return value;
    throw fault(`the ${names[index]} must be a number, found ${quote(field)}`);
  });
  const [startX, startY, goalX, goalY, cost] = numbers.slice(-ROUTE_FIELDS.length);
  const bucket = asNumber(fields[0]);
  return {
    bucket: typeof bucket === 'number' && Number.isFinite(bucket) ? bucket : undefined,
    map: map.join(' '),
    mapSize: names === ROUTE_FIELDS ? undefined : [numbers[0], numbers[1]],
    costRounding: roundingOf(fields[fields.length - 1]),
    definition: { start: [startX, startY], goal: [goalX, goalY], cost },
  };
}

/** Returns half a unit of the number's last digit. */
function roundingOf(number: string): number {
  const [, decimals = '', exponent = '0'] = /(?:\.(\d*))?(?:e(.+))?$/i.exec(number) ?? [];
  return 0.5 * 10 ** (Number(exponent) - decimals.length);
}

/** Says whether a scenario's route was made for a mesh, and not for a grid that the mesh stands for. */
export function isForMesh({ map: name = '' }: RouteEntry, { data }: Mesh): boolean {
  return data.grid ? /\.mesh(\.gz)?$/i.test(name) : !/\.map(\.gz)?$/i.test(name);
}

/** Returns the reason, if a scenario's route cannot have been made for the map. */
export function whyNotOfScenario(map: AnyMap, entry: RouteEntry): string | undefined {
  if (map.type === 'mesh') {
    const { grid } = map.data;
    return grid && !isForMesh(entry, map) ? whyNotOfSize(map, grid, entry) : undefined;
  }
  const { start, goal } = entry.definition as Record<string, Cell>;
  const ends = [...start, ...goal];
  const fractional = ends.findIndex((value) => !Number.isInteger(value));
  return fractional >= 0
    ? `the ${ROUTE_FIELDS[fractional]} must be a whole number on a ${map.type}, found ${ends[fractional]}`
    : whyNotOfSize(map, map.type === 'grid' ? map : undefined, entry);
}

function whyNotOfSize(map: AnyMap, size: MeshData['grid'], { mapSize }: RouteEntry): string | undefined {
  if (mapSize === undefined) return undefined;
  const stated = mapSize.join('×');
  const actual = size ? `${size.width}×${size.height}` : `a ${map.type}`;
  return actual === stated
    ? undefined
    : `this route is for a map of ${stated}, but ${quote(map.name)} is ${actual}`;
}
