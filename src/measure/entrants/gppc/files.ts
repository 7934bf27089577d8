// This file writes the files that an entry reads, and reads the files that it writes.
import { createReadStream, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { parse } from 'csv-parse/sync';
import type { Grid } from '../../../maps/grid.js';
import type { Trip } from '../../../maps/route.js';
import { type Cell, formatPlace, samePlace } from '../../../maps/types.js';
import { EntrantError, type Failed, failed, type PathAnswer } from '../../../problems/solver.js';
import { messageOf, quote } from '../../../util/errors.js';

const [FLOOR, WALL] = Buffer.from('.@');

/** Writing the map is timed with the entry's preparation, so it must be quick. */
export function mapText(grid: Grid): string {
  const { width, height } = grid;
  const rows = Buffer.alloc((width + 1) * height, '\n');
  for (let x = 0; x < width; x++)
    for (let y = 0; y < height; y++) rows[y * (width + 1) + x] = grid.isOpen(x * height + y) ? FLOOR : WALL;
  return `type octile\nheight ${height}\nwidth ${width}\nmap\n${rows}`;
}

/** The entry is not told the optimum. */
export function scenarioText(mapFile: string, { width, height }: Grid, trips: readonly Trip[]): string {
  const lines = trips.map(({ start, goal }) => [0, mapFile, width, height, ...start, ...goal, 0].join('\t'));
  return `version 1\n${lines.join('\n')}\n`;
}

export function readTimesMs(file: string, count: number): number[] {
  let lines: Record<string, string>[];
  try {
    lines = parse(readFileSync(file), { columns: true, skip_empty_lines: true, trim: true });
  } catch (error) {
    const isAbsent = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new EntrantError(isAbsent ? 'run -check wrote no result.csv' : `result.csv: ${messageOf(error)}`);
  }
  if (lines.length !== count)
    throw new EntrantError(`result.csv has times for ${lines.length} of ${count} queries`);
  return lines.map(({ time_cost: nanoseconds }) => {
    if (/^\d+(\.\d*)?$/.test(nanoseconds)) return Number(nanoseconds) / 1e6;
    throw new EntrantError(`result.csv: time_cost must be in nanoseconds; found ${quote(nanoseconds)}`);
  });
}

/** An answer's line has the query's ends, the kit's verdict, the number of points, the points and their length. Entries print other lines too. */
const ANSWER = /\d+ \d+ (?:valid|invalid-\d+) (\d+) ([-\d .]+)$/;

export async function readAnswers(file: string, trips: readonly Trip[]): Promise<(PathAnswer | Failed)[]> {
  const answers: (PathAnswer | Failed)[] = [];
  let previous = '';
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const [, size, numbers] = ANSWER.exec(line) ?? [];
    if (size === undefined) continue;
    const trip = trips[answers.length % trips.length];
    // A row's calls mostly give one answer, and share it.
    answers.push(line === previous ? answers[answers.length - 1] : toAnswer(Number(size), numbers, trip));
    previous = line;
  }
  if (answers.length === trips.length) return answers;
  throw new EntrantError(`run -check printed paths for ${answers.length} of ${trips.length} queries`);
}

function toAnswer(size: number, numbers: string, { start, goal }: Trip): PathAnswer | Failed {
  const coordinates = numbers.trim().split(/ +/).slice(0, -1).map(Number);
  if (
    coordinates.length !== 2 * size ||
    !coordinates.every((value) => Math.abs(value) < 2 ** 16 && value % 1 === 0)
  )
    throw new EntrantError(`run -check printed ${quote(numbers)} for a path of ${size} cells`);
  const corners = Array.from(
    { length: size },
    (_, at): Cell => [coordinates[2 * at], coordinates[2 * at + 1]],
  );
  // By the competition's rule, a start that is its goal has an empty path.
  const path = size === 0 && samePlace(start, goal) ? [start] : cellsAlong(corners);
  if (typeof path === 'string') return failed('wrong', path);
  const counts = { cost: null, expanded: null, relaxations: null };
  return path.length === 0 ? { status: 'no-path', path: null, ...counts } : { status: 'ok', path, ...counts };
}

/** Returns every cell of a path that is given as the ends of straight segments, or why a segment is illegal. */
function cellsAlong(corners: readonly Cell[]): Cell[] | string {
  const cells = corners.slice(0, 1);
  for (let segment = 1; segment < corners.length; segment++) {
    const [x, y] = corners[segment - 1];
    const dx = corners[segment][0] - x;
    const dy = corners[segment][1] - y;
    if (dx !== 0 && dy !== 0 && Math.abs(dx) !== Math.abs(dy))
      return `segment ${segment}, from ${formatPlace([x, y])} to ${formatPlace(corners[segment])}, runs in none of the eight directions`;
    for (let step = 1; step <= Math.max(Math.abs(dx), Math.abs(dy)); step++)
      cells.push([x + step * Math.sign(dx), y + step * Math.sign(dy)]);
  }
  return cells;
}
