import { expect, test } from 'vitest';
import { createMap } from '../src/index.js';
import { randomRoutes, withUnreachableGoals } from '../src/maps/generate/routes.js';
import { meshFromGrid } from '../src/maps/mesh/from-grid.js';
import { Mesh } from '../src/maps/mesh/mesh.js';
import { choosePrimers } from '../src/measure/primers.js';
import { plainProblem } from '../src/problems/kinds.js';
import { MeshTripVerifier } from '../src/problems/trip/mesh-verifier.js';
import { points, squares } from './support/square-meshes.js';

const outlined = (ring: string) =>
  createMap({ type: 'mesh', vertices: points(ring), polygons: [[...points(ring).keys()]] });
const endsOf = (routes) => routes.flatMap(({ start, goal }) => [start, goal]);
const havePaths = (mesh, routes) =>
  routes.map((route) => new MeshTripVerifier(mesh.data).optimum(route) < Infinity);

/** The square on the left is a region of its own, and the last square is six times as wide as the others. */
const TWO_REGIONS = new Mesh(squares(['.#..'], { place: ([x, y]) => [x === 4 ? 9 : x, y] }));

test('random ends are spread by area, have short decimals, and depend only on the seed', () => {
  const routes = randomRoutes(TWO_REGIONS, 2000, 1);
  const shareOf = (low, high) =>
    routes.filter(({ start: [x] }) => x > low && x < high).length / routes.length;
  for (const [low, high] of points('0,1 2,3 3,6 6,9'))
    expect(Math.abs(shareOf(low, high) - (high - low) / 8)).toBeLessThan(0.03);
  const short = endsOf(routes).filter((end) => /^\d(\.\d{1,3})?,\d(\.\d{1,3})?$/.test(String(end)));
  expect(short.length).toBeGreaterThan(3950);
  expect(havePaths(TWO_REGIONS, routes.slice(0, 40))).not.toContain(false);
  expect(randomRoutes(TWO_REGIONS, 5, 1)).toEqual(routes.slice(0, 5));
  expect(randomRoutes(TWO_REGIONS, 5, 2)).not.toEqual(routes.slice(0, 5));
});

test.each([
  ['a triangle', '0,0 4,0 0,3'],
  ['a sliver', '0,0 1000,1 1000,1.000001'],
  ['a speck', '0,0 1e-9,0 1e-9,1e-9 0,1e-9'],
  [
    'a square with a vertex on a side, far away',
    '-5e6,7e6 -4999999,7e6 -4999998,7e6 -4999998,7000002 -5e6,7000002',
  ],
])('%s has routes between different points of it, and primers that share no end with them', (_, ring) => {
  const mesh = outlined(ring);
  const routes = randomRoutes(mesh, 30, 1);
  const { short, long } = choosePrimers(mesh, routes.map(plainProblem));
  expect([short.length, long.length]).toEqual([64, 9]);
  const all = [...routes, ...short, ...long];
  expect(endsOf(all).filter((end) => mesh.find(end) < 0)).toEqual([]);
  expect(all.filter(({ start, goal }) => String(start) === String(goal))).toEqual([]);
  const measured = new Set(endsOf(routes).map(String));
  expect(endsOf([...short, ...long]).filter((end) => measured.has(String(end)))).toEqual([]);
});

test('primers have whole numbers where the routes do, but never a measured end', () => {
  const routes = [{ start: [0, 0], goal: [1, 1] }].map(plainProblem);
  const whole = endsOf(choosePrimers(new Mesh(squares(['.'])), routes).short).filter((end) =>
    end.every(Number.isInteger),
  );
  expect(new Set(whole.map(String))).toEqual(new Set(['0,1', '1,0']));
});

test('routes keep to a region, and a share of them can lack a path', () => {
  expect(endsOf(randomRoutes(TWO_REGIONS, 20, 1, Int32Array.of(0))).filter(([x]) => x > 1)).toEqual([]);
  const routes = withUnreachableGoals(TWO_REGIONS, randomRoutes(TWO_REGIONS, 40, 1), 20, 1, true);
  expect(havePaths(TWO_REGIONS, routes)).toEqual(routes.map((_, index) => index % 2 === 0));
  const whole = new Mesh(squares(['..']));
  expect(() => withUnreachableGoals(whole, randomRoutes(whole, 2, 1), 1, 1, true)).toThrow(
    /no route lacks a path/,
  );
});

test('a converted grid has the routes of the grid', () => {
  const grid = createMap({
    type: 'grid',
    rows: ['.#.....', '#..#...', '..#...#', '####.#.', '...#...'],
    legend: { '.': 1, '#': null },
    movement: { corners: 'no-cut' },
    walls: [points('4,3 4,4')],
  });
  expect(randomRoutes(meshFromGrid(grid), 200, 3)).toEqual(randomRoutes(grid, 200, 3));
});
