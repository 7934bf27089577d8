import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildCornerIndex, subgoalCh } from '../src/algorithms/pathfinders/subgoal-ch.js';
import { Trace } from '../src/algorithms/trace.js';
import { createMap } from '../src/core.js';
import { plainProblem } from '../src/problems/kinds.js';
import { grids, SEEDED } from './support/arbitrary-maps.js';
import { costOfPath, distancesFrom, edgesOf, isClose, placesOf } from './support/oracle.js';

// The conformance suite's maps are scattered obstacles, on which `subgoal-ch` seldom takes this graph.
test('on the jump point graph, subgoal-ch finds a shortest path from a cell to every other', () => {
  let taken = 0;
  const maps = grids(['...................#', '.........#', '...#', '..#'], 14);
  const property = fc.property(maps, fc.nat(), ({ rows, movement }, pick) => {
    const definition = { type: 'grid', rows, movement: { ...movement, corners: 'no-cut' } };
    const map = createMap(definition);
    if (subgoalCh.unsupported(map)) return;
    const index = buildCornerIndex(map, () => {}, Number.MAX_SAFE_INTEGER);
    taken += Number('walks' in index);
    const search = subgoalCh.open(map, index, {});
    const [edges, places] = [edgesOf(definition), placesOf(definition)];
    const start = places[pick % places.length];
    const least = distancesFrom(edges, start);
    const wrong = places.filter((goal) => {
      const { path, cost } = search.find(map.find(start), map.find(goal));
      if (path === null) return least.has(`${goal}`);
      const hasEnds = `${path[0]} ${path.at(-1)}` === `${start} ${goal}`;
      return !(hasEnds && isClose(cost, least.get(`${goal}`)) && isClose(cost, costOfPath(edges, path)));
    });
    expect(wrong).toEqual([]);
  });
  fc.assert(property, SEEDED);
  expect(taken).toBeGreaterThan(SEEDED.numRuns / 4);
});

const gridOf = (isWall) => {
  const cells = [...Array(40).keys()];
  return createMap({
    type: 'grid',
    rows: cells.map((y) => cells.map((x) => (isWall(x, y) ? '#' : '.')).join('')),
  });
};

const isPillar = (x, y) => (7 * x + 3 * y * y) % 23 === 0;
const isInDiamond = (x, y) => Math.abs((x % 20) - 10) + Math.abs((y % 20) - 10) < 7;

test.each([
  ['slanting walls', true, isInDiamond],
  ['pillars', false, isPillar],
  ['rooms', false, (x, y) => (x % 8 === 0 && y % 8 !== 3) || (y % 8 === 0 && x % 8 !== 5)],
])('among %s, whether subgoal-ch takes the jump point graph is %s', (_, isTaken, isWall) => {
  expect('walks' in buildCornerIndex(gridOf(isWall), () => {})).toBe(isTaken);
});

test('a trace between two jump points settles each endpoint once, and has no other root', () => {
  const map = gridOf(isInDiamond);
  const [start, goal] = [
    [6, 6],
    [34, 34],
  ];
  const { nodes, parents, isSettling, answer } = new Trace(map, 'subgoal-ch', plainProblem({ start, goal }));
  const roots = nodes.filter((node, event) => isSettling[event] && parents[event] === node);
  expect(roots.map((node) => map.placeOf(node))).toEqual([start, goal]);
  expect(isSettling.filter(Boolean)).toHaveLength(answer.expanded);
});

test('subgoal-ch gives up a jump point graph whose shortcuts multiply, and its progress never falls', () => {
  const shares = [];
  const index = buildCornerIndex(gridOf(isPillar), (share) => shares.push(share), Number.MAX_SAFE_INTEGER);
  expect(Object.keys(index)).toEqual(['clearances', 'hierarchy']);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
});
