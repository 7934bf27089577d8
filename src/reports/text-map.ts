import type { GridDefinition, HexGridDefinition } from '../maps/definition.js';
import type { Trip } from '../maps/route.js';
import type { Stagger } from '../maps/stagger.js';
import { shiftOf } from '../maps/stagger.js';
import type { Place } from '../maps/types.js';
import type { Wall } from '../maps/walls.js';
import { amount } from './units.js';

export interface TitledPath {
  readonly title: string;
  readonly path: readonly Place[];
}

const WIDTH = 100;
export const MAX_DRAWN_LINES = 60;

/**
 * Draws a map in characters, once bare and once for each path, side by side where they fit. Returns
 * `undefined` if the map is too large.
 */
export function drawGrid(
  map: GridDefinition,
  { start, goal }: Trip,
  given: readonly TitledPath[],
): string[] | undefined {
  if (map.rows.length > MAX_DRAWN_LINES || 2 * map.rows[0].length > WIDTH) return undefined;
  const panel = (title: string, marks: Map<string, string>): string[] => {
    const rows = map.rows.map((row, y) => [...row].map((symbol, x) => marks.get(`${x},${y}`) ?? symbol));
    const lines = [title, ...cellLines(rows, staggerOf(map), map.walls)];
    const width = Math.max(...lines.map(({ length }) => length));
    return lines.map((line) => line.padEnd(width + 4));
  };
  const marksOf = (places: readonly Place[], mark: string): [string, string][] =>
    places.map((place) => [`${place}`, mark]);
  const ends = [...marksOf([goal], 'G'), ...marksOf([start], 'S')];
  const paths = given.length > 0 ? given : [{ title: 'the route', path: [] }];
  const panels = [
    panel('the map', new Map(marksOf(map.guards ?? [], 'g'))),
    ...paths.map(({ title, path }) => panel(title, new Map([...marksOf(path, '*'), ...ends]))),
  ];
  if (panels.reduce((sum, [title]) => sum + title.length, 0) > WIDTH)
    return [...panels.flatMap((lines) => [...lines.map((line) => line.trimEnd()), '']), describeRules(map)];
  const lines = panels[0].map((_, line) =>
    panels
      .map((column) => column[line])
      .join('')
      .trimEnd(),
  );
  return [...lines, '', describeRules(map)];
}

function staggerOf(map: GridDefinition | HexGridDefinition): Stagger | undefined {
  return 'stagger' in map ? map.stagger : undefined;
}

function describeRules(map: GridDefinition): string {
  const { movement, legend, guards } = map;
  const diagonals = movement?.diagonal
    ? `diagonals ${amount(movement.diagonal)}, corners ${movement.corners}`
    : 'no diagonals';
  const symbols = Object.entries(legend ?? {}).map(([symbol, entry]) =>
    typeof entry === 'number' ? `${symbol} costs ${entry}` : `${symbol} exits ${entry?.exits?.join(' ')}`,
  );
  const key = [
    'S start',
    'G goal',
    '* path',
    '# blocked',
    ...(map.walls?.length ? [WALL_KEY] : []),
    ...symbols,
    ...(guards?.length ? ['g guard'] : []),
  ];
  const others = staggerOf(map)?.shape === 'hexagon' ? 'between hexagons' : diagonals;
  return `${key.join(', ')}. Moves cost ${movement?.orthogonal}, ${others}.`;
}

export const WALL_KEY = '| and - walls between cells';

/** Writes rows of marks as lines of text, two characters a cell. Shifted rows are indented, and shifted columns get lines of their own. */
export function cellLines(
  rows: readonly (readonly string[])[],
  stagger: Stagger | undefined,
  walls: readonly Wall[] = [],
): string[] {
  if (walls.length > 0) return linesWithWalls(rows, walls);
  return rows.flatMap((marks, y) => {
    if (stagger === undefined) return marks.join(' ');
    if (stagger.axis === 'y') return ' '.repeat(shiftOf(stagger, y)) + marks.join(' ');
    return [0, 1].map((shift) =>
      marks
        .map((mark, x) => (shiftOf(stagger, x) === shift ? mark : ' '))
        .join(' ')
        .trimEnd(),
    );
  });
}

/** A wall stands in the gap between its cells, so two rows get a line between them only where a wall parts them. */
function linesWithWalls(rows: readonly (readonly string[])[], walls: readonly Wall[]): string[] {
  const lines = rows.flatMap((marks) => [
    marks.flatMap((mark) => [mark, ' ']),
    marks.flatMap(() => [' ', ' ']),
  ]);
  for (const [[x, y], [otherX, otherY]] of walls) lines[y + otherY][x + otherX] = y === otherY ? '|' : '-';
  return lines.map((line) => line.join('').trimEnd()).filter((line) => line !== '');
}
