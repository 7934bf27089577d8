// This file shrinks and probes a failure on a map that is written as rows of cells.
import type { GridDefinition } from '../../maps/definition.js';
import type { Grid } from '../../maps/grid.js';
import type { Trip } from '../../maps/route.js';
import { type Cell, type Place, samePlace } from '../../maps/types.js';
import type { Wall } from '../../maps/walls.js';
import { drawGrid } from '../../reports/text-map.js';
import type { Random } from '../../util/random.js';
import { CROSSING_ROUTE_COUNT, crossingRoutes, openCells } from './grid-cases.js';
import { type CaseType, type Probe, queriesAmong, type Simplification, type TestCase } from './test-cases.js';

export const gridCaseType: CaseType<GridDefinition> = {
  simplifications(random) {
    const cuts = [COLUMNS, ROWS, crosses('down'), crosses('up')];
    return [
      ...cuts,
      listed('guards'),
      listed('walls'),
      obstacles,
      ...cuts.map((cut) => onOtherRoutes(cut, random)),
    ];
  },
  tidy(map) {
    const used = Object.entries(map.legend ?? {}).filter(([symbol]) =>
      map.rows.some((row) => row.includes(symbol)),
    );
    return { ...map, legend: Object.fromEntries(used) };
  },
  draw: drawGrid,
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

/** This simplification turns blocked and special cells into floor. */
const obstacles: Simplification<GridDefinition> = {
  parts: ({ map }) => map.rows.join('').match(OBSTACLE)?.length ?? 0,
  without({ map, routes }, first, count) {
    let seen = 0;
    const cleared = (symbol: string): string => (++seen > first && seen <= first + count ? '.' : symbol);
    return { map: { ...map, rows: map.rows.map((row) => row.replace(OBSTACLE, cleared)) }, routes };
  },
};

/**
 * Removes columns or rows. Places beyond them move up, and places on them go to a neighbour. A route that
 * then ends in a wall is dropped.
 */
function lines(axis: 0 | 1): Simplification<GridDefinition> {
  const parts = ({ map }: TestCase<GridDefinition>): number =>
    (axis === 0 ? [...map.rows[0]] : map.rows).length;
  return {
    parts,
    without(testCase, first, count) {
      const { map, routes } = testCase;
      const left = parts(testCase) - count;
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

/** Removes columns and rows that meet on a diagonal, which shortens a diagonal path and keeps its shape. */
function crosses(slope: 'down' | 'up'): Simplification<GridDefinition> {
  return {
    parts: (testCase) => Math.min(COLUMNS.parts(testCase), ROWS.parts(testCase)),
    without(testCase, first, count) {
      const narrower = COLUMNS.without(testCase, first, count);
      return (
        narrower &&
        ROWS.without(narrower, slope === 'down' ? first : ROWS.parts(testCase) - first - count, count)
      );
    },
  };
}

/** A fault that a cut hides from the case's routes may still show on others. */
function onOtherRoutes(cut: Simplification<GridDefinition>, random: Random): Simplification<GridDefinition> {
  return {
    parts: cut.parts,
    without(testCase, first, count) {
      const map = cut.without(testCase, first, count)?.map;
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

const MIN_PROBE_SIDE = 12;
/** No two of these cells touch. They lie off the edge, where a level often has walls. */
const PROBE_ENDS: Cell[] = [1, 4, 7, 10].flatMap((x) => [1, 4, 7, 10].map((y): Cell => [x, y]));

export function gridProbe({ width, height, movement }: Grid): Probe {
  const routes = PROBE_ENDS.map(
    (start, index): Trip => ({ start, goal: PROBE_ENDS[(index + 5) % PROBE_ENDS.length] }),
  );
  const withRest = (symbol: string): TestCase => {
    const rows = Array.from({ length: Math.max(height, MIN_PROBE_SIDE) }, () =>
      symbol.repeat(Math.max(width, MIN_PROBE_SIDE)),
    );
    for (const [x, y] of PROBE_ENDS) rows[y] = `${rows[y].slice(0, x)}.${rows[y].slice(x + 1)}`;
    return { map: { type: 'grid', rows, movement }, routes };
  };
  return [withRest('.'), withRest('#')];
}
