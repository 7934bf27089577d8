import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMap } from '../src/core.js';
import { mapToDefinition } from '../src/formats/json-map.js';
import { randomRoutes } from '../src/maps/generate/routes.js';
import { mapHash } from '../src/maps/hash.js';
import { choosePrimers } from '../src/measure/primers.js';
import { plainProblem } from '../src/problems/kinds.js';
import { graphs, grids, SEEDED } from './support/arbitrary-maps.js';
import { distancesFrom, edgesOf, placesOf } from './support/oracle.js';

const anyMap = fc.oneof(grids(), graphs());
const withMoves = anyMap.filter((definition) => edgesOf(definition).some(([from, to]) => from !== to));
const sorted = (edges) => [...new Set(edges.map((edge) => edge.join(' ')))].sort();

test('neighbors lists exactly the legal moves, and storing a map keeps them', () => {
  fc.assert(
    fc.property(anyMap, (definition) => {
      const map = createMap(definition);
      for (const version of [map, createMap(mapToDefinition(map))]) {
        const edges = placesOf(definition).flatMap((from) =>
          version.neighbors(from).map(([to, cost]) => [from, to, cost]),
        );
        expect(sorted(edges)).toEqual(sorted(edgesOf(definition)));
      }
    }),
    SEEDED,
  );
});

test('a cell is a code point, and cost is Infinity on walls and off the map', () => {
  const map = createMap({ type: 'grid', rows: ['🌊🌲.'], legend: { '🌊': 0.5, '🌲': null } });
  expect([-1, 0, 1, 2, 3, 0.5].map((x) => map.cost(x, 0))).toEqual([
    Infinity,
    0.5,
    Infinity,
    1,
    Infinity,
    Infinity,
  ]);
});

test("a map's hash follows its content and rules, not its name or symbols", () => {
  const base = { type: 'grid', rows: ['.~#', '...'], legend: { '~': 3 } };
  const hash = (change) => mapHash(createMap({ ...base, ...change }));
  expect(hash({ name: 'other', rows: ['.w#', '.g.'], legend: { x: 9, w: 3, g: 1 } })).toBe(hash({}));
  const changes = [
    {},
    { legend: { '~': 4 } },
    { rows: ['.~.', '..#'] },
    { movement: { corners: 'cut' } },
    { movement: { diagonal: null } },
    { guards: [[0, 1]] },
  ];
  expect(new Set(changes.map(hash)).size).toBe(changes.length);
});

test('random routes have a path, and repeat with their seed', () => {
  fc.assert(
    fc.property(withMoves, (definition) => {
      const routes = randomRoutes(createMap(definition), 8, 3);
      expect(randomRoutes(createMap(definition), 8, 3)).toEqual(routes);
      for (const { start, goal } of routes) {
        expect(start).not.toEqual(goal);
        expect(distancesFrom(edgesOf(definition), start).has(`${goal}`)).toBe(true);
      }
    }),
    SEEDED,
  );
});

test('priming never asks a measured route', () => {
  fc.assert(
    fc.property(withMoves, (definition) => {
      const map = createMap(definition);
      const measured = randomRoutes(map, 10, 1).map(plainProblem);
      const { short, long } = choosePrimers(map, measured);
      const ends = ({ start, goal }) => `${start} ${goal}`;
      expect([...short, ...long].map(ends).filter((pair) => measured.map(ends).includes(pair))).toEqual([]);
    }),
    SEEDED,
  );
});

test('a seed gives the same routes under every corner rule, where the same cells connect', () => {
  const routes = (movement) =>
    randomRoutes(createMap({ type: 'grid', rows: ['.....', '.#.#.', '.....'], movement }), 20, 1);
  for (const movement of [{ corners: 'cut' }, { diagonal: null }])
    expect(routes(movement)).toEqual(routes({}));
});
