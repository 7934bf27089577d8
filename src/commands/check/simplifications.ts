import type { GraphDefinition, GridDefinition } from '../../maps/definition.js';
import { type Cell, type Place, samePlace } from '../../maps/types.js';
import type { Wall } from '../../maps/walls.js';
import type { Random } from '../../util/random.js';
import { CROSSING_ROUTE_COUNT, crossingRoutes, openCells } from './grid-cases.js';
import { queriesAmong, type TestCase } from './test-cases.js';

/** A way to make a puzzle simpler: it has a row of parts, and any run of them can go. The last route is the one that fails. */
export interface Simplification<Definition = GridDefinition | GraphDefinition> {
  parts(puzzle: TestCase<Definition>): number;
  /** `undefined` if what is left is no puzzle. */
  without(puzzle: TestCase<Definition>, first: number, count: number): TestCase<Definition> | undefined;
}

/** The boldest first. */
export function simplificationsOf(type: TestCase['map']['type'], random: Random): Simplification[] {
  if (type === 'graph') return [earlierRoutes, edges];
  const cuts = [COLUMNS, ROWS, crosses('down'), crosses('up')];
  return [
    earlierRoutes,
    ...cuts,
    listed('guards'),
    listed('walls'),
    obstacles,
    ...cuts.map((cut) => onOtherRoutes(cut, random)),
  ];
}

export const earlierRoutes: Simplification = {
  parts: ({ routes }) => routes.length - 1,
  without: ({ map, routes }, first, count) => ({ map, routes: routes.toSpliced(first, count) }),
};

const edges: Simplification<GraphDefinition> = {
  parts: ({ map }) => map.edges.length,
  without({ map, routes }, first, count) {
    const left = map.edges.toSpliced(first, count);
    const names = new Set<unknown>(left.flatMap((edge) => [edge[0], edge[1]]));
    if (!routes.every(({ start, goal }) => names.has(start) && names.has(goal))) return undefined;
    const nodes =
      map.nodes && Object.fromEntries(Object.entries(map.nodes).filter(([name]) => names.has(name)));
    return { map: { ...map, edges: left, nodes }, routes };
  },
};

function listed(key: 'guards' | 'walls'): Simplification<GridDefinition> {
  return {
    parts: ({ map }) => map[key]?.length ?? 0,
    without: ({ map, routes }, first, count) => ({
      map: { ...map, [key]: map[key]?.toSpliced(first, count) },
      routes,
    }),
  };
}

const OBSTACLE = /[^.]/gu;

/** Blocked and special cells, which become floor. */
const obstacles: Simplification<GridDefinition> = {
  parts: ({ map }) => map.rows.join('').match(OBSTACLE)?.length ?? 0,
  without({ map, routes }, first, count) {
    let seen = 0;
    const cleared = (symbol: string): string => (++seen > first && seen <= first + count ? '.' : symbol);
    return { map: { ...map, rows: map.rows.map((row) => row.replace(OBSTACLE, cleared)) }, routes };
  },
};

/** Columns or rows. Places beyond them move up, and places on them go to a neighbour; a route that ends in a wall is dropped. */
function lines(axis: 0 | 1): Simplification<GridDefinition> {
  const parts = ({ map }: TestCase<GridDefinition>): number =>
    (axis === 0 ? [...map.rows[0]] : map.rows).length;
  return {
    parts,
    without(puzzle, first, count) {
      const { map, routes } = puzzle;
      const left = parts(puzzle) - count;
      if (left === 0) return undefined;
      const all = map.rows.map((row) => [...row]);
      const symbols =
        axis === 0 ? all.map((row) => row.toSpliced(first, count)) : all.toSpliced(first, count);
      const moved = (place: Place): Cell => {
        const at = place[axis] as number;
        const to = Math.min(left - 1, at > first ? Math.max(first, at - count) : at);
        return (place as Cell).with(axis, to) as unknown as Cell;
      };
      const isOpen = ([x, y]: Cell): boolean => symbols[y][x] !== '#';
      return {
        map: {
          ...map,
          rows: symbols.map((row) => row.join('')),
          guards: map.guards?.map(moved).filter(isOpen),
          walls: map.walls
            ?.map(([one, other]): Wall => [moved(one), moved(other)])
            .filter((wall) => !samePlace(...wall)),
        },
        routes: routes
          .map(({ start, goal }) => ({ start: moved(start), goal: moved(goal) }))
          .filter(({ start, goal }) => isOpen(start) && isOpen(goal)),
      };
    },
  };
}

const COLUMNS = lines(0);
const ROWS = lines(1);

/** Columns and rows together, where they meet on a diagonal. That shortens a diagonal path and keeps its shape. */
function crosses(slope: 'down' | 'up'): Simplification<GridDefinition> {
  return {
    parts: (puzzle) => Math.min(COLUMNS.parts(puzzle), ROWS.parts(puzzle)),
    without(puzzle, first, count) {
      const narrower = COLUMNS.without(puzzle, first, count);
      return (
        narrower &&
        ROWS.without(narrower, slope === 'down' ? first : ROWS.parts(puzzle) - first - count, count)
      );
    },
  };
}

/** A fault that a cut hides from these routes may still show on others. */
function onOtherRoutes(cut: Simplification<GridDefinition>, random: Random): Simplification<GridDefinition> {
  return {
    parts: cut.parts,
    without(puzzle, first, count) {
      const map = cut.without(puzzle, first, count)?.map;
      const cells = map ? openCells(map.rows) : [];
      if (map === undefined || cells.length === 0) return undefined;
      return {
        map,
        routes: [0, 0, CROSSING_ROUTE_COUNT].flatMap((count) =>
          queriesAmong(cells, random, crossingRoutes(cells, count, random)),
        ),
      };
    },
  };
}
