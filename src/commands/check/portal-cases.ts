// This file adds portals to a generated grid, and sometimes parts the grid into two floors.
import type { GridDefinition } from '../../maps/definition.js';
import type { Trip } from '../../maps/route.js';
import { type Cell, type Place, samePlace } from '../../maps/types.js';
import type { Random } from '../../util/random.js';
import { openCells } from './test-cases.js';

/** The cheap portals beat any walk, and the dear ones may lose to one. */
const PORTAL_COSTS = [0, 0.5, 1, 1, 2, 5, 20];
/** A grid has at most one of these numbers of portals. Code may treat many portals otherwise than a few. */
const MAX_PORTALS = [1, 2, 2, 4, 4, 8, 40];

/** A line is a column or a row. */
type Line = readonly [axis: 0 | 1, at: number];

/** The routes still fit the grid. Returns `undefined` if the grid has no room for a portal. */
export function withPortals(
  map: GridDefinition,
  routes: readonly Trip[],
  random: Random,
): GridDefinition | undefined {
  const line: Line | undefined = random.below(2) === 0 ? random.pick(spareLines(map, routes)) : undefined;
  const rows = line ? withLineBlocked(map.rows, line) : map.rows;
  const cells = openCells(rows);
  const portals = Array.from({ length: 1 + random.below(random.pick(MAX_PORTALS)) }).flatMap((_, index) => {
    const from = random.pick(cells);
    // The first portal joins the floors.
    const ends = cells.filter((to) =>
      line && index === 0 ? isBetween(line, from, to) : !samePlace(from, to),
    );
    if (ends.length === 0) return [];
    return { from, to: random.pick(ends), cost: random.pick(PORTAL_COSTS), twoWay: random.below(2) === 0 };
  });
  return portals.length > 0 ? { ...map, portals, rows } : undefined;
}

/** Lists the inner lines that can be blocked with no loss of a route's end, a guard or a special cell. */
function spareLines({ rows, guards = [] }: GridDefinition, routes: readonly Trip[]): Line[] {
  const kept: Place[] = [
    ...routes.flatMap(({ start, goal }) => [start, goal]),
    ...guards,
    ...openCells(rows).filter(([x, y]) => rows[y][x] !== '.'),
  ];
  const inner = (axis: 0 | 1, count: number): Line[] =>
    Array.from({ length: count - 2 }, (_, index) => [axis, index + 1]);
  return [...inner(0, rows[0].length), ...inner(1, rows.length)].filter(([axis, at]) =>
    kept.every((cell) => cell[axis] !== at),
  );
}

function withLineBlocked(rows: readonly string[], [axis, at]: Line): string[] {
  return axis === 0
    ? rows.map((row) => [...row].with(at, '#').join(''))
    : rows.with(at, '#'.repeat(rows[at].length));
}

function isBetween([axis, at]: Line, one: Cell, other: Cell): boolean {
  return one[axis] < at !== other[axis] < at;
}
