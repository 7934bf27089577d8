import type { GridDefinition, HexGridDefinition } from '../maps/definition.js';
import type { Stagger } from '../maps/stagger.js';
import { shiftOf } from '../maps/stagger.js';
import { formatPlace, type Place, samePlace } from '../maps/types.js';
import type { Wall } from '../maps/walls.js';
import { amount, plural } from './units.js';

export interface DrawnRoute {
  readonly starts: readonly Place[];
  readonly goals: readonly Place[];
  readonly avoid: readonly Place[];
  /** An answer to the route is a movement range, and not a path. */
  readonly isRange: boolean;
}

export interface DrawnAnswer {
  readonly title: string;
  readonly places: readonly Place[];
}

export const WIDTH = 100;
export const MAX_DRAWN_LINES = 60;
const MAX_LISTED_PORTALS = 8;
const MAX_LISTED_STEPS = 12;

/**
 * Draws a map in characters, once bare and once for each answer, side by side where they fit. Returns
 * `undefined` if the map is too large.
 */
export function drawGrid(
  map: GridDefinition,
  route: DrawnRoute,
  given: readonly DrawnAnswer[],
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
  const portals = marksOf(map.portals?.flatMap(({ from, to }) => [from, to]) ?? [], 'P');
  const avoided = marksOf(route.avoid, 'X');
  const ends = [...marksOf(route.goals, 'G'), ...marksOf(route.starts, 'S')];
  const answers = given.length > 0 ? given : [{ title: 'the route', places: [] }];
  // Where marks meet, the later one shows. So the bare map has those that an answer may hide.
  const panels = [
    panel('the map', new Map([...marksOf(map.guards ?? [], 'g'), ...portals, ...avoided])),
    ...answers.map(({ title, places }) =>
      panel(title, new Map([...portals, ...avoided, ...marksOf(places, route.isRange ? 'R' : '*'), ...ends])),
    ),
  ];
  const key = [describeRules(map, route), ...describePortals(map), ...listPaths(map, route, given)];
  if (panels.reduce((sum, [title]) => sum + title.length, 0) > WIDTH)
    return [...panels.flatMap((lines) => [...lines.map((line) => line.trimEnd()), '']), ...key];
  const lines = panels[0].map((_, line) =>
    panels
      .map((column) => column[line])
      .join('')
      .trimEnd(),
  );
  return [...lines, '', ...key];
}

function staggerOf(map: GridDefinition | HexGridDefinition): Stagger | undefined {
  return 'stagger' in map ? map.stagger : undefined;
}

function describeRules(map: GridDefinition, { avoid, isRange }: DrawnRoute): string {
  const { movement, legend, guards, portals } = map;
  const diagonals = movement?.diagonal
    ? `diagonals ${amount(movement.diagonal)}, corners ${movement.corners}`
    : 'no diagonals';
  const symbols = Object.entries(legend ?? {}).map(([symbol, entry]) =>
    typeof entry === 'number' ? `${symbol} costs ${entry}` : `${symbol} exits ${entry?.exits?.join(' ')}`,
  );
  const key = [
    'S start',
    ...(isRange ? ['R in the movement range'] : ['G goal', '* path']),
    '# blocked',
    ...(avoid.length > 0 ? ['X avoided'] : []),
    ...(portals?.length ? ['P end of a portal'] : []),
    ...(map.walls?.length ? [WALL_KEY] : []),
    ...symbols,
    ...(guards?.length ? ['g guard'] : []),
  ];
  const others = staggerOf(map)?.shape === 'hexagon' ? 'between hexagons' : diagonals;
  return `${key.join(', ')}. Moves cost ${movement?.orthogonal}, ${others}.`;
}

function describePortals({ portals = [] }: GridDefinition): string[] {
  const lines = portals
    .slice(0, MAX_LISTED_PORTALS)
    .map(
      ({ from, to, cost = 1, twoWay }) =>
        `Portal ${formatPlace(from)} ${twoWay ? '↔' : '→'} ${formatPlace(to)} costs ${amount(cost)}.`,
    );
  const others = portals.length - lines.length;
  return others > 0 ? [...lines, `The map has ${plural(others, 'more portal')}.`] : lines;
}

/** The marks do not show which portals a path takes, or where it ends, so the places are listed where either is in doubt. */
function listPaths(
  { portals = [] }: GridDefinition,
  { starts, goals, isRange }: DrawnRoute,
  answers: readonly DrawnAnswer[],
): string[] {
  if (isRange || starts.length > 1) return [];
  const endsElsewhere = answers.some(({ places }) => !samePlace(places[places.length - 1], goals[0]));
  if (portals.length === 0 && goals.length === 1 && !endsElsewhere) return [];
  return answers.map(listPlaces);
}

export function listPlaces({ title, places }: DrawnAnswer): string {
  const cut = places.length > MAX_LISTED_STEPS ? ['…'] : [];
  return `${title}: ${[...cut, ...places.slice(-MAX_LISTED_STEPS).map(formatPlace)].join(' ')}`;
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
