// Finds a pathfinder that searches a level of its own, whatever map it is given.
import { isDeepStrictEqual } from 'node:util';
import type { Grid } from '../../maps/grid.js';
import type { Trip } from '../../maps/route.js';
import { type Cell, samePlace } from '../../maps/types.js';
import type { Checker, Failure } from './checker.js';
import type { TestCase } from './test-cases.js';

const MIN_SIDE = 12;
/** No two of these touch. They lie off the edge, where a level often has walls. */
const ENDS: Cell[] = [1, 4, 7, 10].flatMap((x) => [1, 4, 7, 10].map((y): Cell => [x, y]));

/** Whether it gives the same paths on a map that has them as on a map that has none. */
export async function seemsToIgnoreMap(
  { map, definition, routes }: Failure,
  examiner: Checker,
): Promise<boolean> {
  const puzzles = map.type === 'grid' ? gridPair(map) : graphPair(definition, routes);
  if (puzzles === undefined) return false;
  const [open, closed] = puzzles;
  const paths = await examiner.pathsOn(open);
  return paths.some((path) => path?.length) && isDeepStrictEqual(paths, await examiner.pathsOn(closed));
}

function gridPair({ width, height, movement }: Grid): [open: TestCase, closed: TestCase] {
  const routes = ENDS.map((start, index): Trip => ({ start, goal: ENDS[(index + 5) % ENDS.length] }));
  const withRest = (symbol: string): TestCase => {
    const rows = Array.from({ length: Math.max(height, MIN_SIDE) }, () =>
      symbol.repeat(Math.max(width, MIN_SIDE)),
    );
    for (const [x, y] of ENDS) rows[y] = `${rows[y].slice(0, x)}.${rows[y].slice(x + 1)}`;
    return { map: { type: 'grid', rows, movement }, routes };
  };
  return [withRest('.'), withRest('#')];
}

function graphPair(
  map: Failure['definition'],
  asked: readonly Trip[],
): [open: TestCase, closed: TestCase] | undefined {
  if (map?.type !== 'graph') return undefined;
  const routes = asked.filter(({ start, goal }) => !samePlace(start, goal)).slice(-ENDS.length);
  const loops = map.edges.flatMap(([from, to, cost]): typeof map.edges => [
    [from, from, Math.abs(cost)],
    [to, to, Math.abs(cost)],
  ]);
  return [
    { map, routes },
    { map: { ...map, edges: loops }, routes },
  ];
}
