import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMap } from '../../src/core.js';
import { agentsProblem } from '../../src/problems/agents/kind.js';
import { agentsVerifier } from '../../src/problems/agents/verifier.js';
import { SEEDED } from '../support/arbitrary-maps.js';

const GRID = createMap({ type: 'grid', rows: ['....', '.#>.', '....'], legend: { '>': { exits: ['E'] } } });
const cells = (text) => text.split(' ').map((pair) => [...pair].map(Number));

/**
 * A walk lists cells, as in `10 20`. An agent's endpoints are those of its walk, unless `ends` gives others.
 */
function verified(walks, ends = walks, map = GRID, read = cells) {
  const agents = ends.map(read).map((path) => ({ start: path[0], goal: path.at(-1) }));
  const paths = walks.map((walk) => (walk === '' ? [] : read(walk).map((place) => map.find(place))));
  return agentsVerifier(map).verify(agentsProblem(agents), { status: 'ok', paths, expanded: null });
}

test.each([
  ['following', ['10 20 30', '00 10 20'], 4, 2, 4],
  ['a turn round a ring', ['20 30', '30 31', '31 32', '32 22'], 4, 1, 4],
  ['waiting at the goal, which is free', ['00 10 10 10', '32'], 1, 1, 1],
  ['leaving the goal and coming back, which is not', ['20 21 31 30 20', '00 10 20 21 21 31 32'], 10, 6, 5],
])('%s is legal', (_, walks, cost, makespan, lowerBound) => {
  expect(verified(walks)).toMatchObject({ status: 'ok', cost, fields: { makespan, lowerBound } });
});

test.each([
  [['32', '00 10 20', '20 10 00'], 'agents 2 and 3 are both at [1,0] at time 1'],
  [['00 10 20', '30 20 10'], 'agents 1 and 2 swap [1,0] and [2,0] at time 2'],
  [['00 00 10 20 30', '10 20'], 'agent 1 walks into agent 2, which is parked at its goal [2,0] at time 3'],
  [['10', '00 10 20'], 'agent 2 walks into agent 1, which is parked at its goal [1,0] at time 1'],
  [['00 10 20 30', '20 20 20 21'], 'agents 1 and 2 are both at [2,0] at time 2'],
  [['00 10 30'], 'agent 1 goes from [1,0] to [3,0] at time 2, which jumps between cells that do not touch'],
  [['20 31'], 'agent 1 goes from [2,0] to [3,1] at time 1, which is diagonal on a four-direction map'],
  [['10 11 12'], 'agent 1 goes from [1,0] to [1,1] at time 1, which enters a blocked cell'],
  [['20 21 22'], 'agent 1 goes from [2,1] to [2,2] at time 2, which leaves a one-way cell heading S'],
])('%j is wrong', (walks, note) => {
  expect(verified(walks)).toMatchObject({ status: 'wrong', note, cost: null });
});

test.each([
  [['10 20'], 'agent 1 is at [1,0] at time 0, not at its start [0,0]'],
  [['00 10'], 'agent 1 ends at [1,0] at time 1, not at its goal [2,0]'],
  [[''], 'agent 1 has an empty path'],
  [[], 'it must have a path for each agent: 1, not 0'],
])('%j is wrong for an agent from [0,0] to [2,0]', (walks, note) => {
  expect(verified(walks, ['00 20']).note).toBe(note);
});

test('on a graph, a move needs an edge, and costs one step whatever the edge does', () => {
  const map = createMap({
    type: 'graph',
    directed: true,
    edges: [
      ['a', 'b', 5],
      ['b', 'c', 5],
    ],
  });
  const walk = (text) => verified([text], [text], map, (names) => [...names]);
  expect(walk('abbc')).toMatchObject({ cost: 3, fields: { lowerBound: 2 } });
  expect(walk('ba')).toMatchObject({
    note: expect.stringContaining('follows no edge'),
    fields: { lowerBound: null },
  });
});

test('it finds a collision in random walks exactly when comparing every pair at every time does', () => {
  const map = createMap({ type: 'grid', rows: ['...', '...', '...'] });
  const STEPS = [
    [0, 0],
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ];
  const walkFrom = (start, steps) => {
    const path = [start];
    for (const step of steps)
      path.push(path.at(-1).map((at, axis) => Math.max(0, Math.min(2, at + STEPS[step][axis]))));
    return path;
  };
  const seen = new Set();
  const steps = fc.array(fc.noBias(fc.nat(4)), { maxLength: 4 });
  fc.assert(
    fc.property(fc.tuple(steps, steps, steps), (all) => {
      const paths = cells('00 10 11').map((start, agent) =>
        walkFrom(start, all[agent]).map((cell) => cell.join('')),
      );
      const at = (path, time) => path[time] ?? path.at(-1);
      const meet = (a, b, time) =>
        at(a, time) === at(b, time) || (at(a, time) === at(b, time - 1) && at(b, time) === at(a, time - 1));
      const collides = paths.some((a, index) =>
        paths.slice(0, index).some((b) => [1, 2, 3, 4].some((time) => meet(a, b, time))),
      );
      const walks = paths.map((path) => path.join(' '));
      seen.add(collides);
      expect(verified(walks, walks, map).status).toBe(collides ? 'wrong' : 'ok');
    }),
    { ...SEEDED, numRuns: 10 * SEEDED.numRuns },
  );
  expect(seen.size).toBe(2);
});
