// This part of the conformance suite asks what games ask: queries, limits, movement ranges and fields.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { abilitiesOf } from '../src/algorithms/pathfinders/algorithm.js';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { createMap, createPathfinder } from '../src/core.js';
import { whileAvoiding } from '../src/maps/avoid.js';
import { FEW_SEEDED, MAP_KINDS, mapsOf, withQueries } from './support/arbitrary-queries.js';
import {
  costOfLines,
  costOfPath,
  distancesFrom,
  edgesOf,
  isClose,
  placesOf,
  solve,
} from './support/oracle.js';

const ALGORITHMS = [
  ...PATHFINDERS,
  { ...PATHFINDERS.find(({ id }) => id === 'astar'), id: 'astar:weight=1.5', guarantee: 'valid', bound: 1.5 },
];

/** Each algorithm that takes the map has one instance, which answers all the queries in turn. */
function entrantsOn(map, ability = 'goals') {
  return ALGORITHMS.filter(
    (algorithm) => algorithm.unsupported(map) === undefined && abilitiesOf(algorithm).includes(ability),
  ).map((algorithm) => ({
    ...algorithm,
    guarantee: algorithm.guaranteeOn?.(map) ?? algorithm.guarantee,
    abilities: abilitiesOf(algorithm),
    finder: createPathfinder(algorithm.id, map),
  }));
}

const stateOf = (map) => structuredClone([map.data, map.moves]);
const agree = (found, wanted, what) => assert(isClose(found, wanted), `${what}: ${found}, not ${wanted}`);

/** `expect` would take most of the time, so these checks use `assert`. */
function checkAnswer({ guarantee, bound }, start, { closest }, truth, answer) {
  const { open, edges, costs, steps, ends, arrives, shortBy } = truth;
  if (costs === null || ends.length === 0) {
    assert.deepEqual(
      [answer.status, answer.path, answer.cost],
      [costs ? 'no-path' : 'negative-cycle', null, null],
    );
    return;
  }
  const { status, path, cost } = answer;
  assert.deepEqual([status, path?.[0]], ['ok', start]);
  const end = `${path.at(-1)}`;
  assert(ends.map(String).includes(end), `it ends at ${end}, not at one of ${ends.join(' ')}`);
  agree(cost, guarantee === 'any-angle' ? costOfLines(open, path) : costOfPath(edges, path), 'its cost');
  if (closest) agree(1 + answer.shortBy, 1 + shortBy, '1 + shortBy');
  const least = (table) => Math.min(...ends.map((place) => table.get(`${place}`)));
  if (guarantee === 'optimal') agree(cost, least(costs), 'the optimum');
  if (guarantee === 'fewest-steps') assert.equal(path.length - 1, least(steps));
  if (bound) assert(cost <= bound * (arrives ? least(costs) : costs.get(end)) * (1 + 1e-9), 'over its bound');
}

function checkLimits({ finder }, { start, query, share }, { edges }, unlimited) {
  const find = (limit) => finder.find(start, query.goals[0], { ...query, limit });
  assert.deepEqual(find(unlimited.expanded), unlimited);
  if (unlimited.expanded === 1) return;
  const limit = 1 + Math.floor(share * (unlimited.expanded - 2));
  const { status, cost, path, expanded } = find(limit);
  assert.deepEqual([status, cost, expanded], ['gave-up', null, limit]);
  if (path)
    assert(`${path[0]}` === `${start}` && costOfPath(edges, path) < Infinity, 'an illegal part of a path');
}

function naming(id, asked, check) {
  try {
    check();
  } catch (error) {
    throw new Error(`${id}, asked ${JSON.stringify(asked)}: ${error.message}`, { cause: error });
  }
}

describe.each(Object.entries(MAP_KINDS))('on %s', (_, maps) => {
  test('every algorithm answers the queries that it supports, keeps to a limit, and leaves the map as it was', () => {
    const property = fc.property(withQueries(maps), ({ drawn, queries }) => {
      const { map, definition } = mapsOf(drawn);
      const entrants = entrantsOn(map);
      const before = stateOf(map);
      for (const asked of queries) {
        const { start, query } = asked;
        const truth = solve(definition, start, query);
        const avoids = query.avoid.some((place) => `${place}` !== `${start}`);
        const needs = [query.range > 0 && 'range', query.closest && 'closest', avoids && 'avoid'];
        for (const entrant of entrants)
          naming(entrant.id, asked, () => {
            const find = () => entrant.finder.find(start, query.goals[0], query);
            const lacking = needs.find((ability) => ability && !entrant.abilities.includes(ability));
            if (lacking) return assert.throws(find, new RegExp(`does not support ${lacking}`));
            const answer = find();
            checkAnswer(entrant, start, query, truth, answer);
            if (entrant.parameters?.limit) checkLimits(entrant, asked, truth, answer);
          });
      }
      assert.deepEqual(stateOf(map), before);
    });
    fc.assert(property, FEW_SEEDED);
  });

  test('a movement range has the places within its cost, and a field leads each place along a shortest path', () => {
    const property = fc.property(withQueries(maps, 2), ({ drawn, queries }) => {
      const { map, definition } = mapsOf(drawn);
      const [edges, places] = [edgesOf(definition), placesOf(definition)];
      const [ranges, fields] = [entrantsOn(map, 'reach'), entrantsOn(map, 'field')];
      expect([ranges.length, fields.length]).toEqual(map.features.negative ? [0, 0] : [2, 1]);
      if (map.features.negative) return;
      for (const { start, share } of queries) {
        const costs = [...distancesFrom(edges, start)];
        // A budget that some place costs exactly is the hard case.
        const budget = costs[Math.floor(share * (costs.length - 1))][1];
        const within = costs
          .filter(([, cost]) => cost <= budget || isClose(cost, budget))
          .map(([place]) => place);
        for (const { id, finder } of ranges) {
          const range = finder.reach(start, budget);
          expect([range.status, range.places.map(String).sort()], id).toEqual(['ok', within.sort()]);
          const limited = (limit) => createPathfinder(`${id}:limit=${limit}`, map).reach(start, budget);
          expect(limited(range.expanded), id).toEqual(range);
          if (range.expanded === 1) continue;
          const part = limited(range.expanded - 1);
          expect(part, id).toMatchObject({ status: 'gave-up', expanded: range.expanded - 1 });
          expect(within).toEqual(expect.arrayContaining(part.places.map(String)));
        }
      }
      const backward = edges.map(([from, to, cost]) => [to, from, cost]);
      // All the fields are made before any is read, since a later search must not change one.
      for (const [goal, field] of queries.map(({ start }) => [start, fields[0].finder.field(start)])) {
        const costs = distancesFrom(backward, goal);
        for (const place of places) {
          const path = field.path(place);
          assert.deepEqual(field.next(place), path?.[1] ?? null);
          assert.deepEqual(path && [path[0], path.at(-1)], costs.has(`${place}`) ? [place, goal] : null);
          if (path) agree(costOfPath(edges, path), costs.get(`${place}`), `from ${place} to ${goal}`);
        }
      }
    });
    fc.assert(property, FEW_SEEDED);
  });
});

test.each(['dijkstra', 'astar', 'dijkstra-fast', 'astar-fast', 'bfs'])(
  '%s takes every query and a limit',
  (id) => {
    const algorithm = PATHFINDERS.find((other) => other.id === id);
    expect(abilitiesOf(algorithm)).toEqual(expect.arrayContaining(['goals', 'range', 'closest', 'avoid']));
    expect(algorithm.parameters).toHaveProperty('limit');
  },
);

test('a query that throws leaves the map as it was', () => {
  const property = fc.property(
    withQueries(fc.oneof(...Object.values(MAP_KINDS)), 1),
    ({ drawn, queries }) => {
      const { map } = mapsOf(drawn);
      const before = stateOf(map);
      const fail = () => assert.fail('on purpose');
      expect(() => whileAvoiding(map, queries[0].query.avoid, fail)).toThrow('on purpose');
      assert.deepEqual(stateOf(map), before);
    },
  );
  fc.assert(property, { ...FEW_SEEDED, numRuns: 4 * FEW_SEEDED.numRuns });
});

describe('the library', () => {
  const grid = createMap({ type: 'grid', name: 'g', rows: ['...', '.#.', '...'] });
  const graph = createMap({ type: 'graph', name: 'n', edges: [['a', 'b', 1]] });
  const find = (options, goal = [2, 2]) => createPathfinder('astar', grid).find([0, 0], goal, options);

  test.each([
    [() => find({ range: -1 }), /^options\.range: .*-1/],
    [() => find({ range: Number.NaN }), /^options\.range: /],
    [() => find({ closest: 'maybe' }), /^options\.closest: /],
    [() => find({ distance: 'octile' }), /^options\.distance: .*chebyshev/],
    [() => find({ avoids: [] }), /avoids.*avoid/],
    [() => find({ limit: 0 }), /^options\.limit/],
    [() => find({ limit: 1.5 }), /^options\.limit/],
    [() => find(3), /^options: /],
    [
      () =>
        find({
          goals: [
            [0, 2],
            [1, 1],
          ],
        }),
      /^options\.goals\[1\]: goal \[1,1\] is blocked/,
    ],
    [() => find({ goals: [null] }), /^options\.goals\[0\]: goal null is not a cell/],
    [() => find({ goals: [null], closest: true }), /^options\.goals\[0\]: goal null is not a cell/],
    [() => find({ goals: [0, 2] }), /^options\.goals\[0\]: goal 0 is not a cell/],
    [() => find({ avoid: [undefined] }), /^options\.avoid\[0\]: .* is not a cell/],
    [() => find({ avoid: [{ x: 0, y: 1 }] }), /^options\.avoid\[0\]: .* is not a cell/],
    [() => find({ avoid: [[0, 3]] }), /^options\.avoid\[0\]: place \[0,3\] is off map/],
    [() => find({}, [1, 1]), /^goal \[1,1\] is blocked/],
    [() => find({ range: 1 }, [3, 0]), /^goal \[3,0\] is off map/],
    [() => find({ goals: [[0, 2]] }, null), /^goal null is not a cell/],
    [
      () => createPathfinder('astar', graph).find('a', 'b', { range: 1 }),
      /^options\.range: .*no coordinates/,
    ],
    [
      () => createPathfinder('astar', graph).find('a', 'b', { closest: true }),
      /^options\.closest: .*no coordinates/,
    ],
    [() => createPathfinder('jps', grid).find([0, 0], [2, 2], { limit: 5 }), /^jps does not support limit/],
    [() => createPathfinder('astar', grid).reach([0, 0], 2), /^astar does not support reach/],
    [() => createPathfinder('astar', grid).field([0, 0]), /^astar does not support field/],
    [() => createPathfinder('dijkstra', grid).reach([0, 0], -2), /^cost: /],
    [() => createPathfinder('dijkstra', grid).reach([1, 1], 2), /^start \[1,1\] is blocked/],
    [() => createPathfinder('flow-field', grid).field([1, 1]), /^goal \[1,1\] is blocked/],
  ])('refuses bad options, case %#', (attempt, message) => {
    expect(attempt).toThrow(message);
  });

  test('never blocks the start, even where a number names it', () => {
    const edges = [
      [1, 2, 1],
      [2, 1, -2],
    ];
    const finder = createPathfinder(
      'bellman-ford',
      createMap({ type: 'graph', edges, nodes: { 1: [0, 0], 2: [1, 0] } }),
    );
    expect(finder.find(1, 2, { avoid: [1] }).status).toBe('negative-cycle');
  });

  test('gives the cost and the cells of the path that find gives', () => {
    const finder = createPathfinder('astar-fast', grid);
    const [options, buffer] = [{ range: 1, avoid: [[1, 0]] }, new Int32Array(8)];
    expect(finder.cost([0, 0], [2, 2], options)).toBe(3);
    expect([finder.findInto([0, 0], [2, 2], buffer, options), ...buffer]).toEqual([
      4, 0, 0, 0, 1, 0, 2, 1, 2,
    ]);
  });
});
