import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMap, createPathfinder } from '../src/core.js';
import { withUnitSize } from '../src/maps/footprint.js';
import { Grid } from '../src/maps/grid.js';
import { PathVerifier } from '../src/problems/verify/path.js';
import { grids, SEEDED } from './support/arbitrary-maps.js';
import { benchmarkAmong } from './support/library.js';
import { distancesFrom, edgesOf, isClose, narrowed, placesOf } from './support/oracle.js';

test('a large unit is given the optimum among the places where it fits, and the verifier agrees', () => {
  const maps = grids(['.........#', '......~~,,#', '..........><#'], 9);
  const property = fc.property(maps, fc.integer({ min: 2, max: 3 }), (grid, size) => {
    const definition = { ...grid, guards: [] };
    const expected = narrowed(definition, size);
    const [start, ...goals] = placesOf(expected);
    fc.pre(goals.length > 0);
    const map = new Grid(withUnitSize(createMap(definition).data, size));
    const distances = distancesFrom(edgesOf(expected), start);
    const finder = createPathfinder('astar', map);
    const verifier = new PathVerifier(map);
    for (const goal of goals) {
      const answer = finder.find(start, goal);
      const least = distances.get(`${goal}`);
      expect(least === undefined ? answer.cost === null : isClose(answer.cost, least)).toBe(true);
      const trip = { start, goal };
      expect(verifier.verify(trip, answer, 'optimal', verifier.optimum(trip)).status).toBe(answer.status);
    }
  });
  fc.assert(property, SEEDED);
});

const HALL = { type: 'grid', rows: ['......', '......', '......', '......'], movement: { diagonal: null } };
const STRAIGHT = `export default { name: 'straight', guarantee: 'valid', prepare: () => ({
  find: ([x, y], [last]) => Array.from({ length: last - x + 1 }, (_, step) => [x + step, y]) }) };`;

test.each([
  ['is there from the start', { rows: HALL.rows.with(1, '...#..') }, undefined],
  ['a change brings', {}, [{ after: 1, block: [[3, 1]] }]],
])('a wall that %s stops the foot of a large unit', async (_, walls, changes) => {
  const { rows } = await benchmarkAmong(
    { 'hall.json': { ...HALL, ...walls }, 'straight.mjs': STRAIGHT },
    {
      map: 'hall.json',
      routes: [{ start: [0, 0], goal: [4, 0], changes }],
      unitSize: 2,
      algorithms: ['astar', 'dstar-lite'],
      plugin: 'straight.mjs',
    },
  );
  expect(rows.map(({ status, cost }) => (status === 'ok' ? cost : status))).toEqual([8, 8, 'wrong']);
});
