// This file reads the scenarios of the Grid-based Path Planning Competition's dynamic track, by the rules of
// gppc-dev/startkit-dynamic. The map starts open, and `P` lines paste patches onto it between the `Q` lines.

import { dirname } from 'node:path';
import { FLOOR, Grid, WALL } from '../maps/grid.js';
import { checkGridSize } from '../maps/limits.js';
import type { Cell, Update } from '../maps/types.js';
import { quote } from '../util/errors.js';
import { formatCount } from '../util/messages.js';
import { isFile, linkedFile } from '../util/paths.js';
import type { Source } from '../util/source.js';
import { asNumber } from '../util/values.js';
import { defaultGridData } from './grid-rows.js';
import type { Level } from './level.js';
import type { MapReader, RouteEntry, RouteFile, RouteReader } from './reader.js';

const FLOORS = '.GS';
const UNKNOWN_SYMBOL = /[^.GS@OTW]/u;
const NO_PATH_COST = -1;
/** Each changed cell takes about 60 bytes in each process. The competition's own example has half a million. */
const MAX_CHANGED_CELLS = 5_000_000;
const MAX_PATCHED_CELLS = 200_000_000;

const format = {
  name: 'Changing-map scenario',
  extensions: [],
  recognises: (head: string): boolean => /^\s*version\s+2(\.0)?\s/i.test(head),
};

/** The scenario's map is the one that its first query is asked on. */
export const changingScenarioMapReader: MapReader = {
  ...format,
  async read(source: Source): Promise<Level> {
    const { width, height, commands } = await readScenario(source);
    const canvas = new Canvas(width, height);
    for (const command of commands) {
      if (!('rows' in command)) break;
      canvas.paste(command);
    }
    const layout = { width, height, terrains: [WALL, FLOOR], cells: canvas.cells };
    const rules = canvas.cells.includes(0) ? ['the patches before the first query'] : [];
    return { map: new Grid(defaultGridData(source.stem, layout)), rules };
  },
};

export const changingScenarioReader: RouteReader = {
  ...format,
  async read(source: Source): Promise<RouteFile> {
    const { width, height, commands } = await readScenario(source);
    const canvas = new Canvas(width, height);
    const entries: RouteEntry[] = [];
    const lines: number[] = [];
    let changedCells = 0;
    for (const command of commands) {
      if ('rows' in command) {
        canvas.paste(command);
        continue;
      }
      const { line, bucket, start, goal, cost } = command;
      const changed = canvas.takeChanged();
      changedCells += entries.length > 0 ? changed.length : 0;
      if (changedCells > MAX_CHANGED_CELLS)
        throw source.fault(
          `the patches change over ${formatCount(MAX_CHANGED_CELLS, 'cell')} in all, which is the limit`,
          line,
        );
      const update = entries.length > 0 && changed.length > 0 ? canvas.updateOf(changed) : undefined;
      entries.push({
        bucket,
        map: source.file,
        update,
        hasNoPath: cost === NO_PATH_COST,
        definition: { start, goal, cost },
      });
      lines.push(line);
    }
    if (entries.length === 0) throw source.fault('holds no queries');
    return {
      entries,
      holdsMap: true,
      isScenario: true,
      locate: (index, { reason }) => source.fault(reason, lines[index]),
      mapCandidates: () => [source.file],
    };
  },
};

interface Paste {
  readonly rows: readonly string[];
  readonly left: number;
  readonly top: number;
}

interface Question {
  readonly line: number;
  readonly bucket: number;
  readonly start: Cell;
  readonly goal: Cell;
  readonly cost: number;
}

/** The canvas is the map as the patches so far have left it. A cell is 1 if it is open. */
class Canvas {
  readonly cells: Uint16Array;
  private readonly changed = new Set<number>();

  constructor(
    width: number,
    private readonly height: number,
  ) {
    this.cells = new Uint16Array(width * height).fill(1);
  }

  paste({ rows, left, top }: Paste): void {
    const { cells, changed, height } = this;
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < row.length; x++) {
        const cell = (left + x) * height + top + y;
        if (cells[cell] === Number(FLOORS.includes(row[x]))) continue;
        cells[cell] ^= 1;
        if (!changed.delete(cell)) changed.add(cell);
      }
    }
  }

  /** Returns the cells that are not as they were at the last call. */
  takeChanged(): Int32Array {
    const cells = Int32Array.from(this.changed).sort();
    this.changed.clear();
    return cells;
  }

  updateOf(changed: Int32Array): Update {
    const { cells, height } = this;
    const update = { block: [] as Cell[], open: [] as Cell[] };
    for (const cell of changed)
      update[cells[cell] ? 'open' : 'block'].push([Math.floor(cell / height), cell % height]);
    return update;
  }
}

/** Goes through the lines of a file that are not blank, and makes errors that name the last one. */
class Lines {
  number = 0;

  constructor(
    private readonly source: Source,
    private readonly lines: readonly string[],
  ) {}

  static async of(source: Source): Promise<Lines> {
    return new Lines(source, await source.lines());
  }

  next(): string | undefined {
    while (this.number < this.lines.length) {
      const line = this.lines[this.number++].trim();
      if (line !== '') return line;
    }
    return undefined;
  }

  /** Requires a line that begins with the key, and returns the rest of it. */
  after(key: string): string {
    const line = this.next();
    const [first] = line?.split(/\s/, 1) ?? [];
    if (first?.toLowerCase() === key) return (line as string).slice(key.length).trim();
    throw this.fault(`expected "${key}", found ${line === undefined ? 'the end of the file' : quote(line)}`);
  }

  whole(text: string | undefined, name: string, min = 0): number {
    const value = asNumber(text);
    if (Number.isSafeInteger(value) && (value as number) >= min) return value as number;
    throw this.fault(`the ${name} must be a whole number, at least ${min}; found ${quote(text ?? '')}`);
  }

  size(): { width: number; height: number } {
    const height = this.whole(this.after('height'), 'height', 1);
    return { height, width: this.whole(this.after('width'), 'width', 1) };
  }

  fault(cause: string, column?: number): Error {
    return this.source.fault(cause, this.number, column);
  }
}

async function readScenario(
  source: Source,
): Promise<{ width: number; height: number; commands: (Paste | Question)[] }> {
  const lines = await Lines.of(source);
  lines.after('version');
  const { width, height } = lines.size();
  checkGridSize(width, height);
  const [count, ...costs] = lines.after('cost').split(/\s+/);
  if (Number(count) !== costs.length || !costs.includes('octile'))
    throw lines.fault(
      'expected a count and that many kinds of cost, with octile among them, as in "cost 1 octile"',
    );
  const named = lines.after('patch');
  const file = linkedFile(dirname(source.file), named);
  const found = [file, `${file}.gz`].find(isFile);
  if (found === undefined) throw lines.fault(`its patch file ${quote(named)} is not at ${file}`);
  const patches = await readPatches(await source.openLinked(found));
  lines.after('commands');

  const commands: (Paste | Question)[] = [];
  let patchedCells = 0;
  const requireOnMap = (what: string, right: number, bottom: number): void => {
    if (right > width || bottom > height)
      throw lines.fault(`${what} off the map, which is ${width} wide and ${height} high`);
  };
  for (let line = lines.next(); line !== undefined; line = lines.next()) {
    const [letter, ...fields] = line.split(/\s+/);
    const names = letter === 'P' ? PASTE_FIELDS : QUESTION_FIELDS;
    const expected = letter === 'P' ? names : [...names, ...costs.map((cost) => `${cost} cost`)];
    if (letter !== 'P' && letter !== 'Q')
      throw lines.fault(`expected a line that begins with P or Q, found ${quote(line)}`);
    if (fields.length !== expected.length)
      throw lines.fault(
        `expected ${expected.length} numbers after ${letter} (${expected.join(', ')}), found ${fields.length}`,
      );
    const [bucket, ...numbers] = names.map((name, index) => lines.whole(fields[index], name));
    if (letter === 'P') {
      const [id, left, top] = numbers;
      const rows = patches[id];
      if (rows === undefined)
        throw lines.fault(`there is no patch ${id}: ${named} has ${patches.length}, counted from 0`);
      requireOnMap(
        `patch ${id}, of ${rows[0].length}×${rows.length} cells at [${left},${top}], reaches`,
        left + rows[0].length,
        top + rows.length,
      );
      patchedCells += rows.length * rows[0].length;
      if (patchedCells > MAX_PATCHED_CELLS)
        throw lines.fault(
          `the patches cover over ${formatCount(MAX_PATCHED_CELLS, 'cell')} in all, which is the limit`,
        );
      commands.push({ rows, left, top });
      continue;
    }
    const [startX, startY, goalX, goalY] = numbers;
    requireOnMap('an end of this query is', Math.max(startX, goalX) + 1, Math.max(startY, goalY) + 1);
    const text = fields[names.length + costs.indexOf('octile')];
    const cost = asNumber(text) as number;
    if (!(Number.isFinite(cost) && (cost >= 0 || cost === NO_PATH_COST)))
      throw lines.fault(`the cost must be a number, at least 0, or -1 for no path; found ${quote(text)}`);
    commands.push({ line: lines.number, bucket, start: [startX, startY], goal: [goalX, goalY], cost });
  }
  return { width, height, commands };
}

const PASTE_FIELDS = ['bucket', 'patch', 'x', 'y'];
const QUESTION_FIELDS = ['bucket', 'start x', 'start y', 'goal x', 'goal y'];

/** Returns the rows of each patch. */
async function readPatches(source: Source): Promise<string[][]> {
  const lines = await Lines.of(source);
  if (lines.after('type').toLowerCase() !== 'patch') throw lines.fault('expected "type patch"');
  const count = lines.whole(lines.after('patches'), 'number of patches');
  const patches: string[][] = [];
  for (let id = 0; id < count; id++) {
    if (Number(lines.after('patch')) !== id)
      throw lines.fault(`expected "patch ${id}", since patches are numbered in order`);
    const { width, height } = lines.size();
    lines.after('map');
    const rows: string[] = [];
    while (rows.length < height) {
      const row = lines.next();
      if (row === undefined || /^patch\s/i.test(row))
        throw lines.fault(
          `patch ${id} has height ${height}, but ends after ${formatCount(rows.length, 'row')}`,
        );
      const unknown = UNKNOWN_SYMBOL.exec(row);
      if (unknown)
        throw lines.fault(
          `${quote(unknown[0])} is not a cell of a patch: . G S are open, and @ O T W are blocked`,
          unknown.index + 1,
        );
      if (row.length !== width)
        throw lines.fault(
          `patch ${id} has width ${width}, but this row has ${formatCount(row.length, 'cell')}`,
        );
      rows.push(row);
    }
    patches.push(rows);
  }
  const rest = lines.next();
  if (rest !== undefined)
    throw lines.fault(`expected the file to end, since it says "patches ${count}"; found ${quote(rest)}`);
  return patches;
}
