import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Job } from '../src/commands/run/job.js';
import { RowMaker } from '../src/commands/run/rows.js';
import { createMap } from '../src/core.js';
import { PathVerifier } from '../src/problems/verify/path.js';
import { storeMap } from '../src/results/stored-map.js';
import { graphs, grids, SEEDED, withRoutes, withWalls } from './support/arbitrary-maps.js';
import { costOfLines, distancesFrom, edgesOf, isClose } from './support/oracle.js';

const cells = (text) => text.split(' ').map((cell) => cell.split(',').map(Number));

test('its optimum agrees with the oracle', () => {
  const maps = fc.oneof(grids(), withWalls(grids()), graphs(), graphs(fc.integer({ min: -2, max: 20 })));
  fc.assert(
    fc.property(withRoutes(maps), ({ definition, routes }) => {
      const verifier = new PathVerifier(createMap(definition));
      for (const [start, goal] of routes) {
        const distances = distancesFrom(edgesOf(definition), start);
        const wanted = distances === null ? -Infinity : (distances.get(`${goal}`) ?? Infinity);
        expect(verifier.optimum({ start, goal })).toSatisfy(
          (found) => found === wanted || isClose(found, wanted),
        );
      }
    }),
    SEEDED,
  );
});

test.each([
  [{}, '0,0 2,0 2,2', 'step 1, from [0,0] to [2,0], jumps between cells that do not touch'],
  [{}, '0,0 1,1 2,2', 'step 1, from [0,0] to [1,1], ends at a place that is blocked'],
  [{}, '0,0 -1,0 2,2', 'is off the map'],
  [{}, '0,0 0.5,0 2,2', 'is not a cell'],
  [{}, '0,0 0,0 2,2', 'stands still'],
  [{}, '0,0 1,0 2,1 2,2', 'step 2, from [1,0] to [2,1], cuts a corner'],
  [{}, '1,0 2,0 2,1 2,2', 'begins at [1,0], not at [0,0]'],
  [{}, '0,0 1,0', 'ends at [1,0], not at [2,2]'],
  [{}, '0,0 1,0 0,0 1,0 2,0 2,1 2,2', 'not optimal: its path costs 6, and there is one of 4'],
  [
    { rows: ['.#.', '#..', '...'], movement: { corners: 'no-squeeze' } },
    '0,0 1,1 2,2',
    'squeezes between two walls',
  ],
  [
    { rows: ['...', '...', '...'], movement: { diagonal: null } },
    '0,0 1,1 2,2',
    'is diagonal on a four-direction map',
  ],
  [{ rows: ['...', '...', '...'], guards: [[1, 0]] }, '0,0 1,1 2,2', 'slips past a guard'],
  [{ rows: ['v..', '...', '...'] }, '0,0 1,0 2,1 2,2', 'leaves a one-way cell heading E'],
])('on %j it refuses %s', (overrides, path, note) => {
  const verifier = new PathVerifier(createMap({ type: 'grid', rows: ['...', '.#.', '...'], ...overrides }));
  const route = { start: [0, 0], goal: [2, 2] };
  const verdict = verifier.verify(
    route,
    { status: 'ok', path: cells(path), cost: null },
    'optimal',
    verifier.optimum(route),
  );
  expect(verdict).toMatchObject({ status: 'wrong', note: expect.stringContaining(note) });
});

test('it refuses a false cost, a false denial and a move along no edge', () => {
  const verifier = new PathVerifier(
    createMap({
      type: 'graph',
      edges: [
        ['a', 'b', 5],
        ['a', 'b', 2],
        ['b', 'c', 1],
      ],
    }),
  );
  const note = (claim) =>
    verifier.verify({ start: 'a', goal: 'c' }, { status: 'ok', path: null, cost: null, ...claim }, 'valid')
      .note;
  expect(note({ path: [...'abc'], cost: 3 })).toBeNull();
  expect(note({ path: [...'abc'], cost: 2 })).toBe('reports a cost of 2, but its path costs 3');
  expect(note({ path: [...'abc'], cost: Infinity })).toBe('reports a cost of Infinity, but its path costs 3');
  expect(note({ path: [...'ac'] })).toBe('step 1, from a to c, follows no edge');
  expect(note({ status: 'no-path' })).toBe('says "no path", but there is one of cost 3');
  expect(note({ status: 'negative-cycle' })).toMatch(/reaches none/);
});

test.each(['full', 'legal'])('with --verify %s, a broken promise is wrong and gets no speed-up', (verify) => {
  const map = createMap({ type: 'grid', rows: ['...', '...'] });
  const attempts = [
    ['liar', 'optimal', '0,0 1,1 2,0', [1]],
    ['base', 'optimal', '0,0 1,0 2,0', [2, 4, 12]],
    ['honest', 'valid', '0,0 1,1 2,0', [2]],
  ];
  const entrants = attempts.map(([id, guarantee]) => ({
    id,
    source: 'plugins',
    guarantee,
    kind: 'trip',
  }));
  const maker = new RowMaker(map, storeMap(map), { entrants, machineId: 'h', baseline: 'base', verify });
  const problem = { kind: 'trip', start: [0, 0], goal: [2, 0] };
  const job = new Job(0, { name: 'r', problem }, ['base', 'liar', 'honest'], 1);
  // Each entrant has its own batch, as when calls are slow, so the liar is exposed only after its row was
  // made.
  for (const [id, , path, samplesMs] of attempts) {
    const answer = { status: 'ok', path: cells(path), cost: null, expanded: 1, relaxations: 1 };
    maker.record(job, id, { samplesMs, answer, otherAnswers: [] });
    maker.compareRows(job);
  }
  expect(job.rows).toMatchObject([
    {
      status: 'ok',
      minMs: 2,
      meanMs: 6,
      maxMs: 12,
      medianMs: 4,
      stddevMs: expect.closeTo(Math.sqrt(28), 9),
      speedup: 1,
    },
    { status: 'wrong', speedup: null, speedupMedian: null },
    { status: 'ok', speedup: 3, speedupMedian: 2, stddevMs: null, optimalCost: verify === 'full' ? 2 : null },
  ]);
});

test('its test of a straight line agrees with the oracle', () => {
  fc.assert(
    fc.property(withRoutes(grids(['.........#', '...#'], 7), 12), ({ definition, routes }) => {
      const verifier = new PathVerifier(createMap(definition));
      for (const path of routes) {
        const { status } = verifier.verify(
          { start: path[0], goal: path[1] },
          { status: 'ok', path, cost: null },
          'any-angle',
        );
        expect(status).toBe(costOfLines(definition, path) < Infinity ? 'ok' : 'wrong');
      }
    }),
    SEEDED,
  );
});

test.each([
  ['far from the route', 'a b 1, b c 1, x y -1e12'],
  ['on a way that leads nowhere', 'a b 1, b c 1, a y -1e12'],
  ['on the best path', 'a b 1e12, b c -999999999998'],
])('a large negative edge %s does not let 900 pass for 2', (_, others) => {
  const edges = ['a c 900', ...others.split(', ')].map((edge) => edge.split(' '));
  const verifier = new PathVerifier(createMap({ type: 'graph', edges }));
  const trip = { start: 'a', goal: 'c' };
  const note = (path, cost) =>
    verifier.verify(trip, { status: 'ok', path: [...path], cost }, 'optimal', verifier.optimum(trip)).note;
  expect([note('ac', null), note('abc', 3), note('abc', 2)]).toEqual([
    'not optimal: its path costs 900, and there is one of 2',
    'reports a cost of 3, but its path costs 2',
    null,
  ]);
});

test('rounding where large edges cancel is not held against an algorithm', () => {
  const edges = 'a b 0.1, b c 1e12, c d -1e12, a d 0.1'.split(', ').map((edge) => edge.split(' '));
  const verifier = new PathVerifier(createMap({ type: 'graph', edges }));
  const trip = { start: 'a', goal: 'd' };
  for (const [path, cost] of [
    ['abcd', 0.1 + 1e12 - 1e12],
    ['ad', 0.1],
  ])
    expect(
      verifier.verify(trip, { status: 'ok', path: [...path], cost }, 'optimal', verifier.optimum(trip)).note,
    ).toBeNull();
});
