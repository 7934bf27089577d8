import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { Trace } from '../src/algorithms/trace.js';
import { createMap, createPathfinder } from '../src/core.js';
import { plainProblem } from '../src/problems/kinds.js';
import { readRoute } from '../src/problems/read-route.js';
import { smooth } from '../src/reports/scenes/cells.js';
import { sceneOf } from '../src/reports/scenes/lookup.js';
import { answerLayers } from '../src/reports/scenes/problem.js';
import { relaxationTable } from '../src/reports/trace/text.js';
import { graphs, grids, SEEDED, withRoutes } from './support/arbitrary-maps.js';
import { distancesFrom, edgesOf, isClose } from './support/oracle.js';

test.each(PATHFINDERS)(
  'a trace of $id is the search itself: the same answer, and an event for each settling',
  (algorithm) => {
    fc.assert(
      fc.property(withRoutes(fc.oneof(grids(), graphs()), 1), ({ definition, routes: [[start, goal]] }) => {
        const map = createMap(definition);
        if (algorithm.unsupported(map)) return;
        const trace = new Trace(map, algorithm.id, plainProblem({ start, goal }));
        expect(trace.answer).toEqual(createPathfinder(algorithm.id, map).find(start, goal));
        expect(trace.isSettling.filter(Boolean)).toHaveLength(trace.answer.expanded ?? 0);
        // These two search from the goal.
        const last = map.nodeAt(['dstar-lite', 'flow-field'].includes(algorithm.id) ? start : goal, '');
        // A hierarchy is searched from both endpoints, so neither endpoint's distance is the path's cost.
        if (trace.answer.path && !['ch', 'subgoal-ch'].includes(algorithm.id))
          expect(trace.distances[trace.nodes.lastIndexOf(last)]).toSatisfy((distance) =>
            isClose(distance, trace.answer.cost),
          );
      }),
      { ...SEEDED, numRuns: SEEDED.numRuns / 2 },
    );
  },
);

const traceOf = (definition, id, route) => {
  const map = createMap(definition);
  return new Trace(map, id, readRoute(route, 1, map).problem);
};
const FLOORS = {
  type: 'grid',
  rows: ['...#...', '...#...', '...#...'],
  portals: [{ from: [2, 0], to: [4, 2], cost: 5 }],
};

test.each([
  ['a one-way portal', FLOORS, [0, 0], [6, 2], 9],
  [
    'a free portal to the goal',
    { ...FLOORS, portals: [{ from: [2, 0], to: [4, 2], cost: 0 }] },
    [0, 0],
    [4, 2],
    2,
  ],
  [
    'a free edge to the goal',
    {
      type: 'graph',
      directed: true,
      edges: [
        ['a', 'b', 3],
        ['b', 'c', 0],
      ],
    },
    'a',
    'c',
    3,
  ],
])('a trace of a field has distances to the goal, through %s', (_, definition, start, goal, cost) => {
  const { map, nodes, distances, answer } = traceOf(definition, 'flow-field', { starts: [start], goal });
  expect([distances[nodes.lastIndexOf(map.find(start))], answer.cost]).toEqual([cost, cost]);
  expect(distances.every(Number.isFinite)).toBe(true);
});

test('the table of a search for each goal says so, and does not call it backward', () => {
  const route = {
    start: [0, 0],
    goals: [
      [2, 2],
      [6, 2],
    ],
  };
  const table = JSON.stringify(relaxationTable(traceOf(FLOORS, 'best-first', route)));
  expect(table).toContain('It makes 2 searches');
  expect(table).not.toContain('backward');
});

test('a path is broken at a portal and not smoothed, unless it walks between the same cells for less', () => {
  const linesOf = (definition, goal) => {
    const { map, answer } = traceOf(definition, 'astar', { start: [0, 1], goal });
    const svg = sceneOf(map).path(answer.path, true);
    return [...[...svg.matchAll(/points="([^"]*)"/g)].map(([, points]) => points), svg.includes('"jump"')];
  };
  const bent = { ...FLOORS, rows: ['...#...', '.###...', '...#...'] };
  expect(linesOf(bent, [5, 2])).toEqual(['0.5,1.5 0.5,0.5 1.5,0.5 2.5,0.5', '4.5,2.5 5.5,2.5', true]);
  const beside = (cost) => ({ ...FLOORS, portals: [{ from: [0, 1], to: [1, 1], cost }] });
  expect(linesOf(beside(5), [1, 1])).toEqual(['0.5,1.5 1.5,1.5', false]);
  expect(linesOf(beside(0.5), [1, 1])).toEqual(['0.5,1.5', '1.5,1.5', true]);
});

test('the picture of a field stays small, however large the map and however many the units', () => {
  const starts = Array.from({ length: 2000 }, (_, unit) => [(7 * unit) % 300, Math.floor(unit / 7)]);
  const definition = { type: 'grid', rows: Array(300).fill('.'.repeat(300)) };
  const { map, problem, answer } = traceOf(definition, 'flow-field', { starts, goal: [150, 150] });
  const { lines } = answerLayers(sceneOf(map), problem, answer);
  // An arrow has a shaft and a head.
  expect(/"arrow".*/.exec(lines)[0].match(/M/g)).toHaveLength(2 * 30 * 30);
  expect(lines.length).toBeLessThan(70_000);
});

test.each(['ch', 'subgoal-ch'])(
  'a trace of %s climbs from the start, then from the goal, with true distances',
  (id) => {
    const definition = { type: 'grid', rows: ['......', '..##..', '...#..', '......'] };
    const [map, start, goal] = [createMap(definition), [0, 2], [5, 1]];
    const trace = new Trace(map, id, plainProblem({ start, goal }));
    const { nodes, parents, distances, steps, answer } = trace;
    const turn = nodes.findIndex((node, event) => node === map.find(goal) && parents[event] === node);
    const climbs = [
      [start, 0, turn],
      [goal, turn, nodes.length],
    ].map(([end, first, last]) => {
      const least = distancesFrom(edgesOf(definition), end);
      for (let event = first; event < last; event++) {
        expect(distances[event]).toBeGreaterThan(least.get(`${map.placeOf(nodes[event])}`) - 1e-6);
        expect(parents[event] === nodes[event]).toBe(distances[event] === 0);
      }
      return new Map(nodes.slice(first, last).map((node, at) => [node, distances[first + at]]));
    });
    const meetings = [...climbs[0]].map(([node, distance]) => distance + (climbs[1].get(node) ?? Infinity));
    expect(Math.min(...meetings)).toBeCloseTo(answer.cost, 6);
    expect(JSON.stringify(relaxationTable(trace))).toContain(
      `From step ${steps.indexOf(turn + 1) + 1}, it searches backward`,
    );
  },
);

test('a smoothed path keeps its ends and never enters a wall', () => {
  fc.assert(
    fc.property(
      withRoutes(grids(['...#', '..#']), 3),
      fc.constantFrom('astar', 'dfs'),
      ({ definition, routes }, id) => {
        const map = createMap(definition);
        for (const [start, goal] of routes) {
          const curve = smooth(map, createPathfinder(id, map).find(start, goal).path ?? [start]);
          const samples = curve
            .slice(1)
            .flatMap(([x, y], index) =>
              [0.1, 0.3, 0.5, 0.7, 0.9].map((t) => [
                x + t * (curve[index][0] - x),
                y + t * (curve[index][1] - y),
              ]),
            );
          const isInWall = (point) =>
            map.cost(...point.map((value) => Math.round(value) + 0)) === Infinity &&
            point.every((value) => Math.abs(value - Math.round(value)) < 0.5 - 1e-9);
          expect([curve[0], samples.filter(isInWall)]).toEqual([start, []]);
        }
      },
    ),
    SEEDED,
  );
});

test('a free corner is cut three times', () => {
  expect(
    smooth(createMap({ type: 'grid', rows: ['..', '..'] }), [
      [0, 0],
      [1, 0],
      [1, 1],
    ]),
  ).toHaveLength(2 + 8);
});
