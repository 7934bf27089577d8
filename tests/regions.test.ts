import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadSuite } from '../src/commands/suite/suite.js';
import { createMap, createPathfinder } from '../src/core.js';
import { Regions } from '../src/maps/regions.js';
import { graphs, grids, SEEDED, withWalls } from './support/arbitrary-maps.js';
import { expectBadInput } from './support/library.js';
import { distancesFrom, edgesOf, placesOf } from './support/oracle.js';

test('two places share a region exactly when each can reach the other', () => {
  const property = fc.property(
    fc.oneof(grids(undefined, 6), withWalls(grids(undefined, 6)), graphs()),
    (definition) => {
      const map = createMap(definition);
      const { regionOf } = new Regions(map);
      const places = placesOf(definition);
      const edges = edgesOf(definition);
      const reached = places.map((place) => distancesFrom(edges, place));
      const regions = places.map((place) => regionOf[map.find(place)]);
      expect(regions.map((one) => regions.map((other) => one === other))).toEqual(
        places.map((one, a) =>
          places.map((other, b) => reached[a].has(`${other}`) && reached[b].has(`${one}`)),
        ),
      );
    },
  );
  fc.assert(property, SEEDED);
});

const TWO_ROOMS = createMap({ type: 'grid', rows: ['....#..', '....#..'] });

async function tripsUnder(flags, map = TWO_ROOMS) {
  const [{ routes }] = await loadSuite(
    { map, randomRoutes: 20, seed: 1, diagonal: true, ...flags },
    () => {},
  );
  return routes.map(({ problem }) => problem);
}

test('--within keeps both ends in the region', async () => {
  const ends = (await tripsUnder({ within: '6,0' })).flatMap(({ start, goal }) => [start[0], goal[0]]);
  expect(new Set(ends)).toEqual(new Set([5, 6]));
});

test('--unreachable takes that share of the routes, and leaves the rest as they were', async () => {
  const usual = await tripsUnder({});
  const trips = await tripsUnder({ unreachable: '25%' });
  const finder = createPathfinder('dijkstra', TWO_ROOMS);
  const hasPath = ({ start, goal }) => finder.find(start, goal).status === 'ok';
  expect(trips.filter(hasPath)).toHaveLength(15);
  expect(trips.filter(hasPath)).toEqual(usual.filter((_, index) => hasPath(trips[index])));
});

test('flags that cannot be met are refused', async () => {
  await expectBadInput(tripsUnder({ within: '4,0' }), /--within: \[4,0] is blocked/);
  await expectBadInput(
    tripsUnder({ unreachable: '10%' }, createMap({ type: 'grid', rows: ['..'] })),
    /every walkable place can be reached/,
  );
});

test.each([
  ['hexagon', 'y', 'odd', '0,1 1,0 1,2 2,0 2,1 2,2'],
  ['hexagon', 'y', 'even', '0,0 0,1 0,2 1,0 1,2 2,1'],
  ['hexagon', 'x', 'odd', '0,1 0,2 1,0 1,2 2,1 2,2'],
  ['diamond', 'y', 'odd', '0,1 1,0 1,2 2,0 2,1 2,2'],
])('a %s on axis %s, %s, has its neighbours', (shape, axis, index, expected) => {
  const map = createMap({ type: 'grid', rows: ['...', '...', '...'], stagger: { shape, axis, index } });
  const neighbours = map.neighbors([1, 1]).map(([place]) => `${place}`);
  expect(neighbours.sort().join(' ')).toBe(expected);
});

test('a move between hexagons costs the cell entered', () => {
  const stagger = { shape: 'hexagon', axis: 'y', index: 'odd' };
  const finder = createPathfinder(
    'astar',
    createMap({ type: 'grid', rows: ['.~'], legend: { '~': 4 }, stagger }),
  );
  expect([finder.find([0, 0], [1, 0]).cost, finder.find([1, 0], [0, 0]).cost]).toEqual([4, 1]);
});
