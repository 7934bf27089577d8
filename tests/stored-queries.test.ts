import { expect, test } from 'vitest';
import { createMap } from '../src/core.js';
import { readRoute } from '../src/problems/read-route.js';
import { routeHash } from '../src/results/routes.js';
import { problemOf, QuerySelector } from '../src/results/stored-queries.js';

const map = createMap({ type: 'grid', rows: Array(400).fill('.'.repeat(400)) });
const [start, goal] = [
  [0, 0],
  [1, 0],
];

function rowAndProblem(route) {
  const { problem } = readRoute(route, 1, map);
  const { kind, start, goal } = problem;
  return [{ mapHash: 'm', routeHash: routeHash(problem), kind, start, goal }, problem];
}

test.each([
  { start, goal, range: 2, closest: true, distance: 'manhattan', avoid: [[5, 5]] },
  { start, goals: [goal, [3, 3]] },
  { start, reach: 0 },
  { starts: [start, [3, 3]], goal },
])('the query of %j is stored once, and without it the row has no problem', (route) => {
  const [row, problem] = rowAndProblem(route);
  const selector = new QuerySelector();
  const stored = JSON.parse(JSON.stringify(selector.select(row, problem)));
  expect(problemOf(row, stored[0])).toEqual(problem);
  expect(problemOf(row, undefined)).toBeUndefined();
  expect([selector.select(row, problem), new QuerySelector(stored).select(row, problem)]).toEqual([[], []]);
});

test('a plain route stores nothing, and needs nothing', () => {
  const [row, problem] = rowAndProblem({ start, goal });
  expect([new QuerySelector().select(row, problem), problemOf(row, undefined)]).toEqual([[], problem]);
});

test('the limit on stored places holds across a resume', () => {
  const avoid = Array.from({ length: 120_000 }, (_, index) => [index % 400, 1 + Math.floor(index / 400)]);
  const [first, second] = [0, 1].map((range) => rowAndProblem({ start, goal, range, avoid }));
  const selector = new QuerySelector();
  const stored = selector.select(...first);
  expect(stored).toHaveLength(1);
  expect([selector.select(...second), new QuerySelector(stored).select(...second)]).toEqual([[], []]);
});
