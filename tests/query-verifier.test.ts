// The verifier is held to the oracle: it must accept every right answer to a query, and refuse every wrong one.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createMap } from '../src/core.js';
import { mapHash } from '../src/maps/hash.js';
import { readPath } from '../src/problems/foreign-answers.js';
import { kindOf } from '../src/problems/kinds.js';
import { readRoute } from '../src/problems/read-route.js';
import { routeHash } from '../src/results/routes.js';
import { FEW_SEEDED, MAP_KINDS, mapsOf, withQueries } from './support/arbitrary-queries.js';
import { turnsOf } from './support/dijkstra.js';
import { costOfPath, distancesFrom, edgesOf, isClose, pathsFrom, placesOf, solve } from './support/oracle.js';

const GUARANTEES = [
  { guarantee: 'optimal' },
  { guarantee: 'fewest-steps' },
  { guarantee: 'valid' },
  { guarantee: 'valid', bound: 1.25 },
];
const OPTIMAL = GUARANTEES[0];

const claim = (path, status = path ? 'ok' : 'no-path') => ({
  status,
  path,
  cost: null,
  expanded: null,
  relaxations: null,
});
const inSteps = (edges) => edges.map(([from, to]) => [from, to, 1]);
const isAtMost = (value, most) => value <= most || isClose(value, most);
/** Returns up to `count` items, spread over the list. */
const some = (items, count) => items.filter((_, index) => index % Math.ceil(items.length / count) === 0);

/** Each kind has one verifier for all the routes of a map, as it has in a run. `isFull` is false under `--verify legal`. */
function judgeOn(map, isFull) {
  const verifiers = new Map();
  return (route) => {
    const { problem } = readRoute(route, 1, map);
    if (!verifiers.has(problem.kind)) verifiers.set(problem.kind, kindOf(problem).verifier(map, isFull));
    const verifier = verifiers.get(problem.kind);
    const optimum = isFull ? verifier.optimum(problem) : undefined;
    const judge = (answer, guarantee = OPTIMAL) => verifier.verify(problem, answer, guarantee, optimum);
    return Object.assign(judge, { optimum });
  };
}

function isRightPath({ edges, costs, steps, ends, arrives }, path, { guarantee, bound }, isFull) {
  const [end, cost] = [`${path.at(-1)}`, costOfPath(edges, path)];
  if (cost === Infinity || !ends.map(String).includes(end)) return false;
  if (!isFull) return true;
  // A path that falls short may choose any nearest place.
  const least = (table) => Math.min(...(arrives ? ends : [end]).map((place) => table.get(`${place}`)));
  if (guarantee === 'fewest-steps') return path.length - 1 === least(steps);
  if (guarantee === 'optimal') return costs !== null && isAtMost(cost, least(costs));
  return bound === undefined || isAtMost(cost, bound * least(costs));
}

describe.each(Object.entries(MAP_KINDS))('on %s', (_, maps) => {
  test('the verifier and the oracle agree on each answer to a query', () => {
    const property = fc.property(withQueries(maps, 4), ({ drawn, queries }) => {
      const { map, definition } = mapsOf(drawn);
      const [places, allEdges] = [placesOf(definition), edgesOf(definition)];
      const judges = [true, false].map((isFull) => [isFull, judgeOn(map, isFull)]);
      const guarantees = GUARANTEES.filter(({ bound }) => !(bound && map.features.negative));
      for (const { start, query } of queries) {
        const truth = solve(definition, start, query);
        const { edges, costs, ends } = truth;
        // The paths are the cheapest, those of the fewest steps, and those that take no notice of `avoid`.
        const paths = [...(costs ? [edges] : []), inSteps(edges), inSteps(allEdges)]
          .map((own) => pathsFrom(own, start, places))
          .flatMap((table) => [...some(ends, 4), ...some(places, 4)].map((end) => table.get(`${end}`)))
          .filter(Boolean);
        for (const [isFull, judgeOf] of judges) {
          const judge = judgeOf({ start, ...query });
          const expectStatus = (answer, guarantee, wanted) => {
            const check = judge(answer, guarantee);
            if (check.status !== wanted)
              assert.fail(
                `${JSON.stringify({ wanted, note: check.note, isFull, guarantee, start, query, answer })}`,
              );
            return check;
          };
          if (isFull && costs) {
            const least = Math.min(...ends.map((end) => costs.get(`${end}`)));
            assert(
              judge.optimum === least || isClose(judge.optimum, least),
              `an optimum of ${judge.optimum}`,
            );
          }
          for (const guarantee of guarantees) {
            const mustSeeCycle = !costs && guarantee === OPTIMAL;
            expectStatus(claim(null), guarantee, ends.length > 0 || mustSeeCycle ? 'wrong' : 'no-path');
            expectStatus(claim(null, 'negative-cycle'), guarantee, costs ? 'wrong' : 'negative-cycle');
            expectStatus(claim(null, 'gave-up'), guarantee, 'gave-up');
            for (const path of paths) {
              const isRight = isRightPath(truth, path, guarantee, isFull);
              const { fields } = expectStatus(claim(path), guarantee, isRight ? 'ok' : 'wrong');
              if (isRight && query.closest) assert(isClose(1 + fields.shortBy, 1 + truth.shortBy), 'shortBy');
            }
          }
          for (const path of paths) {
            expectStatus(
              claim(path, 'gave-up'),
              OPTIMAL,
              costOfPath(edges, path) < Infinity ? 'gave-up' : 'wrong',
            );
            if (path.length > 1) expectStatus(claim(path.slice(1), 'gave-up'), OPTIMAL, 'wrong');
          }
        }
      }
    });
    fc.assert(property, FEW_SEEDED);
  });

  test('the verifier and the oracle agree on movement ranges and fields', () => {
    const property = fc.property(withQueries(maps, 3), fc.boolean(), ({ drawn, queries }, isFull) => {
      const { map, definition } = mapsOf(drawn);
      const [places, edges, judgeOf] = [placesOf(definition), edgesOf(definition), judgeOn(map, isFull)];
      const [{ start: goal, share }] = queries;
      const starts = [...queries.slice(1).map(({ start }) => start), goal];
      const costsFrom = starts.map((start) => distancesFrom(edges, start));
      if (costsFrom.includes(null)) return;
      const optima = costsFrom.map((costs) => costs.get(`${goal}`));
      const along = (own) => starts.map((start) => pathsFrom(own, start, places).get(`${goal}`) ?? null);
      const [best, fewest] = [along(edges), along(inSteps(edges))];
      const field = (paths, guarantee) =>
        judgeOf({ starts, goal })({ parts: paths.map((path) => claim(path)) }, guarantee);
      expect(field(best)).toMatchObject({ status: 'ok', fields: { reached: best.filter(Boolean).length } });
      expect(
        isClose(
          field(best).cost,
          optima.reduce((sum, cost) => sum + (cost ?? 0), 0),
        ),
      ).toBe(true);
      const isCheapest = fewest.every(
        (path, unit) => !path || isAtMost(costOfPath(edges, path), optima[unit]),
      );
      const isShortest = best.every((path, unit) => path?.length === fewest[unit]?.length);
      expect(field(fewest).status).toBe(isCheapest || !isFull ? 'ok' : 'wrong');
      expect(field(best, GUARANTEES[1]).status).toBe(isShortest || !isFull ? 'ok' : 'wrong');
      expect(field(best.slice(0, -1)).status).toBe('wrong');
      for (const [unit, path] of best.entries()) {
        expect(field(best.with(unit, path ? null : [starts[unit]])).note).toMatch(`unit ${unit + 1}, at `);
        if (path?.length > 1) expect(field(best.with(unit, path.slice(0, -1))).status).toBe('wrong');
      }

      if (map.features.negative) return;
      const costs = costsFrom.at(-1);
      const reach = [...costs.values()][Math.floor(share * (costs.size - 1))];
      const within = places.filter((place) => isAtMost(costs.get(`${place}`), reach));
      const range = (listed, status = 'ok') => judgeOf({ start: goal, reach })({ status, places: listed });
      expect(range(within.toReversed())).toMatchObject({ status: 'ok', fields: { cells: within.length } });
      expect(range([...within, goal]).note).toMatch('twice');
      for (const left of some(within, 3)) {
        const rest = within.filter((place) => place !== left);
        expect([range(rest).status, range(rest, 'gave-up').status]).toEqual(['wrong', 'gave-up']);
      }
      for (const extra of [
        ...some(
          places.filter((place) => !within.includes(place)),
          3,
        ),
        [99, 0],
        [0.5, 0],
        'x',
      ])
        for (const status of ['ok', 'gave-up'])
          expect(range([...within, extra], status).status).toBe('wrong');
    });
    fc.assert(property, FEW_SEEDED);
  });
});

describe('waypoints', () => {
  test('the turns of a right path are a right answer, with or without portals', () => {
    const maps = fc.oneof(MAP_KINDS['uniform grids'], MAP_KINDS['grids with portals']);
    const property = fc.property(withQueries(maps, 6), ({ drawn, queries }) => {
      const { map, definition } = mapsOf(drawn);
      for (const { start, query } of queries) {
        const { edges, ends } = solve(definition, start, query);
        const { problem } = readRoute({ start, ...query }, 1, map);
        for (const [guarantee, own] of [
          [OPTIMAL, edges],
          [GUARANTEES[1], inSteps(edges)],
        ]) {
          const paths = pathsFrom(own, start, placesOf(definition));
          const [path] = ends
            .map((end) => paths.get(`${end}`))
            .sort((a, b) => costOfPath(own, a) - costOfPath(own, b));
          if (!path) continue;
          const dialect = { paths: 'waypoints', ...guarantee };
          const answer = readPath(turnsOf(path), map, 'find', dialect, problem.query?.avoid);
          const { status, note } = judgeOn(map, true)({ start, ...query })(answer, guarantee);
          expect(status, note).toBe('ok');
        }
      }
    });
    fc.assert(property, { ...FEW_SEEDED, numRuns: 4 * FEW_SEEDED.numRuns });
  });

  const map = createMap({ type: 'grid', rows: ['....', '.#..', '....'] });

  test.each([
    [
      [
        [0, 0],
        [3, 2],
      ],
      /neither straight nor diagonal/,
    ],
    [
      [
        [0, 0],
        [2, 2],
        [3, 2],
      ],
      /\[1,1\], ends at a place that is blocked/,
    ],
    [
      [
        [0, 0],
        [0, 2],
        [3, 2],
      ],
      /not optimal/,
    ],
    [
      [
        [0, 0],
        [2, 0],
        [2, 2],
        [3, 2],
      ],
      /is to be avoided/,
    ],
    [
      [
        [0, 0],
        [1e9, 0],
        [3, 2],
      ],
      /off the map/,
    ],
    [
      [
        [0, 0],
        [0.5, 0],
        [3, 2],
      ],
      /not a cell/,
    ],
    [
      [
        [0, 0],
        [3, 0],
      ],
      /no goal/,
    ],
  ])('%j is wrong', (waypoints, note) => {
    const avoid = /optimal/.test(note.source) ? [[3, 0]] : [[2, 1]];
    const answer = readPath(waypoints, map, 'find', { paths: 'waypoints' }, avoid);
    const check =
      answer.kind === 'failed' ? answer : judgeOn(map, true)({ start: [0, 0], goal: [3, 2], avoid })(answer);
    expect(check).toMatchObject({ status: 'wrong', note: expect.stringMatching(note) });
  });
});

describe('hashes', () => {
  const grid = (portals?) => createMap({ type: 'grid', rows: ['....', '.#..'], portals });
  const [A, B, C] = [
    [0, 0],
    [3, 1],
    [2, 0],
  ];
  const hashOf = (route) => routeHash(readRoute(route, 1, grid()).problem);

  test('a plain route, and a map without portals, have the hashes of release 0.1.0', () => {
    for (const idle of [{}, { range: 0, closest: false, distance: 'manhattan' }, { avoid: [A] }])
      expect(hashOf({ start: A, goal: B, ...idle })).toBe('r32df5b80f7959de');
    expect(hashOf({ start: A, goals: [B, B] })).toBe('r32df5b80f7959de');
    expect([grid(), grid([])].map(mapHash)).toEqual(['m1ae1411344d0fa2', 'm1ae1411344d0fa2']);
    expect(hashOf({ start: A, goals: [B, C], distance: 'manhattan' })).toBe(
      hashOf({ start: A, goals: [B, C] }),
    );
  });

  test('each query, and each set of portals, has a hash of its own', () => {
    const queries = [
      {},
      { range: 1 },
      { range: 2 },
      { range: 1, distance: 'manhattan' },
      { closest: true },
      { avoid: [C] },
      { avoid: [B] },
    ];
    const portal = { from: A, to: B };
    const portals = [
      portal,
      { from: B, to: A },
      { ...portal, to: C },
      { ...portal, cost: 2 },
      { ...portal, twoWay: true },
    ];
    const hashes = [
      ...queries.flatMap((query) =>
        [{ goal: B }, { goals: [B, C] }].map((ends) => hashOf({ start: A, ...ends, ...query })),
      ),
      ...[1, 2].map((reach) => hashOf({ start: A, reach })),
      ...[[A], [A, A], [A, C]].map((starts) => hashOf({ starts, goal: B })),
      ...[[], ...portals.map((one) => [one])].map((list) => mapHash(grid(list))),
    ];
    expect(new Set(hashes).size).toBe(hashes.length);
  });
});
