// This file shrinks and probes a failure on a map that is written as rows of cells.
import type { GridDefinition } from '../../maps/definition.js';
import type { Grid } from '../../maps/grid.js';
import { isOpenPlace } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import { type Cell, type Place, samePlace } from '../../maps/types.js';
import type { Wall } from '../../maps/walls.js';
import { drawGrid } from '../../reports/text-map.js';
import type { Random } from '../../util/random.js';
import { withEnds, withPlacesMoved } from './case-routes.js';
import { changesMadeAhead } from './changes/failures.js';
import { CROSSING_ROUTE_COUNT, crossingRoutes } from './grid-cases.js';
import { drawGridPanels } from './grid-panels.js';
import {
  type DiscreteCaseType,
  openCells,
  type PlainCase,
  type Probe,
  type Simplification,
  type TestCase,
  tripsAmong,
} from './test-cases.js';

export const gridCaseType: DiscreteCaseType<GridDefinition> = {
  simplifications(random) {
    const cuts = [COLUMNS, ROWS, crosses('down'), crosses('up')];
    return [
      changesMadeAhead,
      listed('portals'),
      ...cuts,
      twoWayPortals,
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
    return {
      ...map,
      legend: Object.fromEntries(used),
      portals: map.portals?.length ? map.portals : undefined,
    };
  },
  asChanged: (map, changed) => ({
    ...map,
    rows: map.rows.map((row, y) =>
      [...row].map((symbol, x) => (isOpenPlace(changed, [x, y]) ? symbol.replace('#', '.') : '#')).join(''),
    ),
  }),
  draw: drawGrid,
  drawPanels: drawGridPanels,
};

function listed(key: 'guards' | 'walls' | 'portals'): Simplification<GridDefinition> {
  return {
    parts: ({ map }) => map[key]?.length ?? 0,
    without: ({ map, routes }, first, count) => ({
      map: { ...map, [key]: map[key]?.toSpliced(first, count) },
      routes,
    }),
  };
}

/** This simplification writes each two-way portal as two portals, so that either can then be removed. */
const twoWayPortals: Simplification<GridDefinition> = {
  parts: ({ map }) => Number(map.portals?.some(({ twoWay }) => twoWay) ?? false),
  without: ({ map, routes }) => ({
    map: {
      ...map,
      portals: map.portals?.flatMap(({ from, to, cost, twoWay }) => [
        { from, to, cost },
        ...(twoWay ? [{ from: to, to: from, cost }] : []),
      ]),
    },
    routes,
  }),
};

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

/** Removes columns or rows. Places beyond them move up, and places on them go to a neighbour. */
function lines(axis: 0 | 1): Simplification<GridDefinition> {
  const parts = ({ map }: TestCase<GridDefinition>): number =>
    (axis === 0 ? [...map.rows[0]] : map.rows).length;
  return {
    parts,
    without(testCase, first, count) {
      const { map, routes } = testCase;
      const left = parts(testCase) - count;
      const all = map.rows.map((row) => [...row]);
      const symbols =
        axis === 0 ? all.map((row) => row.toSpliced(first, count)) : all.toSpliced(first, count);
      if (symbols.every((row) => row.every((symbol) => symbol === '#'))) return undefined;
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
          portals: map.portals
            ?.map((portal) => ({ ...portal, from: moved(portal.from), to: moved(portal.to) }))
            .filter(({ from, to }) => isOpen(from) && isOpen(to) && !samePlace(from, to)),
        },
        routes: routes.map((route) => withPlacesMoved(route, moved)),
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

/** A fault that a cut hides from the case's routes may still show when the last is asked between other ends. */
function onOtherRoutes(cut: Simplification<GridDefinition>, random: Random): Simplification<GridDefinition> {
  return {
    parts: cut.parts,
    without(testCase, first, count) {
      const smaller = cut.without(testCase, first, count);
      if (smaller === undefined) return undefined;
      const { map, routes } = smaller;
      const cells = openCells(map.rows);
      return {
        map,
        routes: [0, 0, CROSSING_ROUTE_COUNT]
          .flatMap((count) => tripsAmong(cells, random, crossingRoutes(cells, count, random)))
          .map((_, index, trips) => withEnds(routes[routes.length - 1], trips.slice(index))),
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
  const withRest = (symbol: string): PlainCase => {
    const rows = Array.from({ length: Math.max(height, MIN_PROBE_SIDE) }, () =>
      symbol.repeat(Math.max(width, MIN_PROBE_SIDE)),
    );
    for (const [x, y] of PROBE_ENDS) rows[y] = `${rows[y].slice(0, x)}.${rows[y].slice(x + 1)}`;
    return { map: { type: 'grid', rows, movement }, routes };
  };
  return [withRest('.'), withRest('#')];
}
