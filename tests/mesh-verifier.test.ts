import { describe, expect, test } from 'vitest';
import { createMap, createPathfinder } from '../src/index.js';
import { drawEnd, drawMeshRequest, END_POSITIONS, generateMesh } from '../src/maps/generate/meshes.js';
import { fromLists } from '../src/maps/mesh/mesh-data.js';
import { MeshTripVerifier } from '../src/problems/trip/mesh-verifier.js';
import { Random } from '../src/util/random.js';
import { meshOracle } from './support/mesh-oracle.js';
import { points, squares } from './support/square-meshes.js';

const answerOf = (path, more = {}) => ({ status: path ? 'ok' : 'no-path', path, cost: null, ...more });
const rounded = (path) => path.map((point) => point.map(Math.fround));

/** Verifies a path between its own ends, unless `trip` gives others. */
function check(data, path, { guarantee = 'valid', bound, trip, findsOptimum = true, ...claim } = {}) {
  const verifier = new MeshTripVerifier(data);
  const ends = trip ?? { start: path[0], goal: path.at(-1) };
  const optimum = findsOptimum ? verifier.optimum(ends) : undefined;
  return { ...verifier.verify(ends, answerOf(path, claim), { guarantee, bound }, optimum), optimum };
}
const tripOf = (text: string) => ({ start: points(text)[0], goal: points(text)[1] });

const RING = ['...', '.#.', '...'];
const MESHES = {
  ring: squares(RING),
  // Two blocked squares touch at [2,2].
  pinch: squares(['....', '.#..', '..#.', '....']),
  // A wall with no thickness runs from [1,0] to [1,2].
  fence: squares(['..', '..', '..'], { fences: ['0,0 1,0', '0,1 1,1'] }),
  apart: squares(['.#', '#.']),
};
const GRID_PINCH = { ...MESHES.pinch, grid: { width: 4, height: 4 } };
const THROUGH = 'passes through a wall, or between two that touch,';

describe('a legal path', () => {
  test.each([
    ['runs along a wall', 'ring', '0,1 3,1', 3],
    ['touches a corner', 'ring', '0,2 2,0', Math.sqrt(8)],
    ['repeats its points', 'ring', '0,0 0,0 1,1 1,1 2,1', Math.SQRT2 + 1],
    ['has one point', 'ring', '1,1', 0],
    ['touches a pinch and turns back', 'pinch', '3,1 2,2 3,2', Math.SQRT2 + 1],
    ['leaves a pinch by one side', 'pinch', '2,2 3,1', Math.SQRT2],
    ['leaves a pinch by the other', 'pinch', '2,2 1,3', Math.SQRT2],
    ['rounds the end of a fence, along both its sides', 'fence', '0,1 1,1 1,2 1,1 2,1', 4],
    ['starts on a fence, to the left', 'fence', '1,1 0,1', 1],
    ['starts on a fence, to the right', 'fence', '1,1 2,1', 1],
  ])('%s', (_, mesh, path, cost) => {
    for (const guarantee of ['valid', 'any-angle'])
      expect(check(MESHES[mesh], points(path), { guarantee })).toMatchObject({
        status: 'ok',
        cost: expect.closeTo(cost, 12),
      });
  });
});

describe('an illegal path', () => {
  test.each([
    [
      'crosses an obstacle',
      'ring',
      '0,0 0,1.5 3,1.5',
      'step 2, from [0,1.5] to [3,1.5], leaves the mesh at [1,1.5]',
    ],
    ['turns outside', 'ring', '1,0.5 1,-1 2,0', 'step 1, from [1,0.5] to [1,-1], leaves the mesh at [1,0]'],
    ['goes vastly far', 'ring', '0,0 1e300,1e300 3,0', 'step 1'],
    ['cuts a corner by a hair', 'ring', '0,2.00001 2.00001,0', 'leaves the mesh at [1,1.00001]'],
    ['squeezes through a pinch', 'pinch', '3,1 1,3', `step 1, from [3,1] to [1,3], ${THROUGH} at [2,2]`],
    ['runs along walls through a pinch', 'pinch', '2,1 2,3', `${THROUGH} at [2,2]`],
    ['turns in a pinch', 'pinch', '3,1 2,2 1,2.5', `step 2, from [2,2] to [1,2.5], ${THROUGH} at [2,2]`],
    ['waits in a pinch', 'pinch', '3,1 2,2 2,2 2,2 1,3', 'step 4'],
    ['creeps through a pinch', 'pinch', '3,1 2.00000001,1.99999999 1.99999999,2.00000001 1,3', THROUGH],
    ['crosses a fence', 'fence', '0,1 2,1', `${THROUGH} at [1,1]`],
    ['runs along a fence and leaves by its other side', 'fence', '0,0.5 1,0.5 1,1.9 2,1', `step 3`],
    ['ends just behind a fence', 'fence', '0,1 1.00000001,1', THROUGH],
  ])('%s', (_, mesh, path, note) => {
    expect(check(MESHES[mesh], points(path))).toMatchObject({
      status: 'wrong',
      note: expect.stringContaining(note),
      cost: null,
    });
  });

  test('gains nothing by steps that are each within the tolerance', () => {
    const steps = Array.from({ length: 200 }, (_, step) => [1 + (step - 100) * 1e-7, 1]);
    expect(check(MESHES.fence, [[0, 1], ...steps, [2, 1]]).note).toContain(THROUGH);
  });

  test.each([
    ['0.001,0 3,0', 'the path begins at [0.001,0], not at [0,0]'],
    ['0,0 2.999,0', 'the path ends at [2.999,0], not at [3,0]'],
    ['0,0', 'the path ends at [0,0], not at [3,0]'],
  ])('%s is not from the start to the goal', (path, note) => {
    expect(check(MESHES.ring, points(path), { trip: tripOf('0,0 3,0') }).note).toContain(note);
  });
});

test('on a converted grid, an end where walls touch belongs to its own cell if that is open', () => {
  const mirrored = { ...squares(['....', '..#.', '.#..', '....']), grid: GRID_PINCH.grid };
  const outcomes = (data, paths) => paths.map((path) => check(data, points(path)).status);
  expect(outcomes(mirrored, ['2,2 3,3', '3,3 2,2', '2,2 1,1', '1,1 2,2'])).toEqual([
    'ok',
    'ok',
    'wrong',
    'wrong',
  ]);
  expect(new MeshTripVerifier(mirrored).optimum(tripOf('1,1 2,2'))).toBeCloseTo(4, 12);
  expect(outcomes(GRID_PINCH, ['2,2 3,1', '2,2 1,3'])).toEqual(['ok', 'ok']);
});

test.each([
  ['ring', '0,1.5 3,1.5', 1 + 2 * Math.hypot(1, 0.5)],
  ['pinch', '3,1 1,3', 4],
  ['fence', '0,0 2,0', 2 * Math.hypot(1, 2)],
  ['apart', '0,0 2,2', Infinity],
  ['apart', '0,0 1,1', Math.SQRT2],
])('the optimum on the %s between %s', (mesh, ends, cost) => {
  expect(new MeshTripVerifier(MESHES[mesh]).optimum(tripOf(ends))).toBeCloseTo(cost, 12);
});

test('promises, claims of a cost, "no path" and giving up are checked as on a grid', () => {
  const { ring, apart } = MESHES;
  const long = points('0,0 0,3 3,3');
  const notes = [
    check(ring, long, { guarantee: 'optimal' }),
    check(ring, long, { bound: 1.3 }),
    check(ring, long, { bound: 1.4 }),
    check(ring, long, { cost: 5.999 }),
    check(ring, null, { trip: tripOf('0,0 3,0'), findsOptimum: false }),
    check(apart, null, { trip: tripOf('0,0 2,2') }),
    check(ring, points('0,0 1.5,1.5'), { status: 'gave-up', trip: tripOf('0,0 3,3') }),
  ].map(({ note }) => note);
  expect(notes).toEqual([
    'not optimal: its path costs 6, and there is one of 4.472135955',
    'over its bound of 1.3 × the optimum: its path costs 6, and there is one of 4.472135955',
    null,
    'reports a cost of 5.999, but its path costs 6',
    'says "no path", but there is one of cost 3',
    null,
    'it gave up, and step 1, from [0,0] to [1.5,1.5], leaves the mesh at [1,1]',
  ]);
  expect(check(ring, points('0,0 0,3'), { status: 'gave-up', trip: tripOf('0,0 3,3') })).toMatchObject({
    status: 'gave-up',
    fields: { shortBy: 3, steps: 1 },
  });
});

describe.each([0.1, 1000.1, -30_000.1])('with the mesh moved by %d', (offset) => {
  const place = (point) => point.map((value) => 10 * value + offset);
  const ring = squares(RING, { place });
  const trip = { start: place([0.03, 1.41]), goal: place([2.97, 1.47]) };
  const via = (turns: string) => [trip.start, ...points(turns).map(place), trip.goal];
  const shortest = via('1,1 2,1');

  test.each([
    ['rounded', rounded(shortest)],
    ['rounded and printed', rounded(shortest).map((point) => point.map((value) => +value.toPrecision(9)))],
    ['rounded, with a point in the middle of a wall', rounded(via('1,1 1.37,1 2,1'))],
  ])('the shortest path, %s, costs exactly the optimum', (_, path) => {
    for (const guarantee of ['optimal', 'valid']) {
      const { status, cost, optimum } = check(ring, path, { guarantee, trip });
      expect([status, cost]).toEqual(['ok', optimum]);
    }
  });

  test('rounding changes no cost, even where the optimum is not searched for', () => {
    for (const path of [shortest, via('1,2 2,2')])
      expect(check(ring, rounded(path), { trip, findsOptimum: false }).cost).toBe(
        check(ring, path, { trip, findsOptimum: false }).cost,
      );
  });

  test('a detour or a shortcut that rounding cannot explain is found, however many points hide it', () => {
    const padded = via(`${'1,1 '.repeat(100)}1.5,0.9 2,1`);
    for (const path of [via('1,2 2,2'), via('1,1 1.5,0.9 2,1'), padded])
      expect(check(ring, rounded(path), { guarantee: 'optimal', trip }).note).toMatch(/^not optimal/);
    expect(check(ring, rounded(via('1,1.02 2,1')), { trip }).note).toMatch(/leaves the mesh/);
  });

  test('a path of doubles is not excused as 32-bit floats are', () => {
    expect(check(ring, via('1,1.0001234567 2,1'), { trip }).note).toMatch(/leaves the mesh/);
  });
});

test('a step cannot double back through a passage that is narrower than the tolerance', () => {
  const fences = ['0,0 1,0', '0,1 1,1', '1,1 2,1', '1,2 2,2'];
  const folded = squares(['...', '...', '...', '##.'], { fences, place: ([x, y]) => [1e-8 * x, y] });
  expect(check(folded, points('0.5e-8,0.5 2.5e-8,3.5'))).toMatchObject({
    status: 'wrong',
    optimum: expect.closeTo(5),
  });
});

test('many tiny bends earn a path no more allowance than one', () => {
  const bends = Array.from({ length: 200 }, (_, index) => [1.5, 0.997 + 1e-12 * (index % 2)]);
  const path = [[0, 1], ...bends, [3, 1]];
  expect(check(MESHES.ring, path, { guarantee: 'optimal' }).note).toMatch(/^not optimal/);
});

test('an optimal search may take the longer way only if 32-bit floats cannot tell the two apart', () => {
  const byTop = (y: string) => check(MESHES.ring, points(`0,${y} 1,1 2,1 3,1.5`), { guarantee: 'optimal' });
  expect(byTop('1.5000001')).toMatchObject({ status: 'ok', cost: byTop('1.5000001').optimum });
  expect(byTop('1.500001').status).toBe('wrong');
});

test('a path that strays within the tolerance never costs less than the optimum', () => {
  const place = (point) => point.map((value) => value + 2 ** 12);
  const ring = squares(RING, { place });
  const [start, goal] = [
    [0, 2 + 2 ** -11],
    [2 + 2 ** -11, 0],
  ].map(place);
  const trip = { start: [start[0] + 1e-4, start[1]], goal };
  const { optimum } = check(ring, [start, goal], { trip });
  expect(check(ring, [start, goal], { trip, findsOptimum: false })).toMatchObject({
    status: 'ok',
    cost: optimum,
  });
});

test('neither a far origin nor a stray vertex lets a path through an obstacle', () => {
  const place = ([x, y]) => [500_000 + x, 5_000_000 + y];
  const through = points('0,1.5 1.5,1.5 3,1.5');
  const withStray = { ...MESHES.ring, coordinates: Float64Array.of(...MESHES.ring.coordinates, 1e7, 0) };
  expect(check(squares(RING, { place }), through.map(place)).note).toMatch(/leaves the mesh/);
  expect(check(withStray, through).note).toMatch(/leaves the mesh/);
});

test('a cost may be summed in 32-bit floats', () => {
  const path = Array.from({ length: 301 }, (_, step) => [step / 100, 0]);
  const cost = path.slice(1).reduce((sum) => Math.fround(sum + Math.fround(0.01)), 0);
  expect(Math.abs(cost - 3)).toBeGreaterThan(2e-6);
  expect([cost, 3.001].map((claim) => check(MESHES.ring, path, { cost: claim }).status)).toEqual([
    'ok',
    'wrong',
  ]);
});

test("a rival's shorter path refutes a claim to be optimal, unless rounding explains it", () => {
  const verifier = new MeshTripVerifier(MESHES.ring);
  expect(verifier.whyNotOptimal(tripOf('0,0 3,0'), 3.000001, 3)).toBeUndefined();
  expect(verifier.whyNotOptimal(tripOf('0,0 3,0'), 3.0001, 3)).toMatch(/^not optimal/);
});

test('an end that rounding puts behind a slanted wall still sees along it', () => {
  // Among seeded meshes, this one has three walls in a line, with the start on the first.
  const random = new Random(2204);
  const lists = generateMesh(drawMeshRequest(8, random), random);
  const trip = tripOf('4.95,10.95 14.4,21.8');
  const truth = meshOracle(lists).shortest(trip.start, trip.goal);
  expect(new MeshTripVerifier(fromLists('m', lists)).optimum(trip)).toBeCloseTo(truth, 9);
});

test('on seeded meshes, it agrees with the oracle on optima, on random paths and on dropped corners', () => {
  const seen = { legal: 0, illegal: 0, shortcuts: 0 };
  for (let seed = 0; seed < 60; seed++) {
    const random = new Random(seed);
    const lists = generateMesh(drawMeshRequest(4, random), random);
    const data = fromLists('m', lists);
    const verifier = new MeshTripVerifier(data);
    const oracle = meshOracle(lists);
    const polyanya = createPathfinder('polyanya', createMap(lists));
    const draw = () => drawEnd(data, random.pick(END_POSITIONS), random);
    for (let route = 0; route < 4; route++) {
      const trip = { start: draw(), goal: draw() };
      const context = JSON.stringify({ seed, trip });
      const optimum = verifier.optimum(trip);
      const verify = (path, guarantee) => verifier.verify(trip, answerOf(path), { guarantee }, optimum);
      expect(optimum, context).toBeCloseTo(oracle.shortest(trip.start, [...trip.goal]), 7);

      const wandering = [trip.start, draw(), trip.goal];
      const isLegal = oracle.lengthOf(wandering) !== undefined;
      expect(verify(wandering, 'valid').status, context).toBe(isLegal ? 'ok' : 'wrong');
      seen[isLegal ? 'legal' : 'illegal']++;

      const { path } = polyanya.find(trip.start, trip.goal);
      if (path === null) continue;
      expect(verify(rounded(path), 'optimal'), context).toMatchObject({ status: 'ok', cost: optimum });
      if (path.length < 3 || oracle.lengthOf(path.toSpliced(1, 1)) !== undefined) continue;
      expect(verify(path.toSpliced(1, 1), 'valid').status, context).toBe('wrong');
      seen.shortcuts++;
    }
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});
