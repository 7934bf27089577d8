import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { Rdmo } from '../src/algorithms/planners/rdmo.js';
import { PLANNERS } from '../src/algorithms/planners/registry.js';
import { createMap } from '../src/core.js';
import { withUnitSize } from '../src/maps/footprint.js';
import { readyForChanges } from '../src/maps/live-map.js';
import { mapFromData } from '../src/maps/map.js';
import { ChangingMap } from '../src/measure/child/changing-map.js';
import { ChangingTrial } from '../src/measure/child/changing-trial.js';
import { EntrantSlot } from '../src/measure/child/slot.js';
import { Stopwatch } from '../src/measure/child/stopwatch.js';
import { catalogue, findByBase, onMap, sourceCalled } from '../src/measure/entrants/catalogue.js';
import { withParams } from '../src/measure/entrants/parameters.js';
import { countTurns } from '../src/problems/tour/kind.js';
import { PathVerifier } from '../src/problems/verify/path.js';
import { leastTourCost } from '../src/problems/verify/tour.js';
import { verifyWalk } from '../src/problems/verify/walk.js';
import { graphs, grids, SEEDED, withPortals, withWalls } from './support/arbitrary-maps.js';
import { costOfPath, distancesFrom, edgesOf, isClose, placesOf } from './support/oracle.js';

const pick = fc.noBias(fc.nat(9999));
const NO_CHANGE = { block: [], open: [], quests: [], cancel: [] };

/**
 * Makes two calls on one instance, as a run does, and returns the verdict on the second, or `undefined` if
 * the map is unsupported.
 */
async function walkRoute({ id }, definition, route, map = createMap(definition)) {
  const own = mapFromData(structuredClone(readyForChanges(map, route.changes)));
  const entrant = withParams(findByBase(id, catalogue()), id);
  const engine = await sourceCalled(entrant.source).load(entrant, own);
  if (typeof engine === 'string') return undefined;
  const trial = new ChangingTrial(
    route,
    new EntrantSlot(new ChangingMap(own), new Stopwatch(Infinity, () => {}), engine, false),
  );
  await trial.timeCalls(1, 1, () => false);
  const { answer: plans, otherAnswers } = trial.answers();
  expect(otherAnswers).toEqual([]);
  const verdict = verifyWalk(map, route, plans, onMap(entrant, map), true);
  expect(verdict.status, verdict.note).not.toBe('wrong');
  return { ...verdict, plans };
}

/** The picks are few, so that places are often shared, and the goal is often blocked and reopened. */
const scenarios = (maps, maxQuests, maxChanges) =>
  fc
    .record({
      definition: maps,
      ends: fc.tuple(pick, pick, fc.boolean()),
      quests: fc.array(fc.tuple(pick, pick), { minLength: Math.min(1, maxQuests), maxLength: maxQuests }),
      changes: fc.array(
        fc.tuple(
          fc.nat(3),
          fc.array(fc.nat(12), { maxLength: 4 }),
          fc.array(fc.nat(12), { maxLength: 3 }),
          pick,
        ),
        { maxLength: maxChanges, size: 'max' },
      ),
    })
    .map(({ definition, ends, quests, changes }) => {
      const places = placesOf(definition);
      const place = (index) => places[index % places.length];
      const cells = definition.rows?.flatMap((row, y) => [...row].map((_, x) => [x, y]));
      const passages = cells ?? definition.edges.map(([from, to]) => [`${from}`, `${to}`]);
      const passage = (index) =>
        cells && index === 0 ? place(ends[1]) : passages[(index * 7919 + ends[0]) % passages.length];
      const quest = ([pickup, deliver], name) => ({
        name: `q${name}`,
        pickup: place(pickup),
        deliver: place(deliver),
      });
      let after = 0;
      const events = changes.map(([wait, block, open, extra], index) => {
        after += wait;
        const questChanges = maxQuests > 0 && {
          quests: extra % 2 ? [quest([extra, extra >> 3], `n${index}`)] : [],
          cancel: extra % 3 ? [] : ['q0'],
        };
        return { ...NO_CHANGE, after, block: block.map(passage), open: open.map(passage), ...questChanges };
      });
      const goal = maxQuests > 0 && ends[2] ? null : place(ends[1]);
      return {
        definition,
        route: { name: 'r', start: place(ends[0]), goal, quests: quests.map(quest), changes: events },
      };
    });

function bruteForce(edges, { start, goal, quests }) {
  const leg = (from, to) => distancesFrom(edges, from).get(`${to}`) ?? Infinity;
  const best = (here, left) =>
    left.length === 0
      ? leg(here, goal ?? here)
      : Math.min(
          ...left.map(
            ([next, ...rest], index) =>
              leg(here, next) +
              best(next, rest.length > 0 ? left.with(index, rest) : left.toSpliced(index, 1)),
          ),
        );
  return best(
    start,
    quests.map(({ pickup, deliver }) => [pickup, deliver]),
  );
}

describe('quests', () => {
  const maps = fc.oneof(
    grids(undefined, 5),
    withWalls(grids(undefined, 5)),
    withPortals(grids(undefined, 5)),
    graphs(),
  );

  test('every planner finds a tour whenever there is one; exact and the verifier match brute force', async () => {
    const property = fc.asyncProperty(scenarios(maps, 3, 0), async ({ definition, route }) => {
      const edges = edgesOf(definition);
      const optimum = bruteForce(edges, route);
      const isOptimum = (cost) => cost === optimum || isClose(cost, optimum);
      expect(leastTourCost(new PathVerifier(createMap(definition)), route)).toSatisfy(isOptimum);
      const costs = {};
      for (const planner of PLANNERS) {
        const { status, cost, walked } = await walkRoute(planner, definition, route);
        expect(status).toBe(optimum < Infinity ? 'ok' : 'no-path');
        if (status === 'ok') expect(isClose(cost, costOfPath(edges, walked))).toBe(true);
        costs[planner.id] = cost ?? Infinity;
      }
      expect(costs.exact).toSatisfy(isOptimum);
      expect(costs['rdmo-polish']).toBeLessThanOrEqual(costs.rdmo * (1 + 1e-9));
    });
    await fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 2 });
  });

  test.each(PLANNERS)('$id follows changes, and quests added and cancelled', async (planner) => {
    const property = fc.asyncProperty(scenarios(maps, 2, 3), async ({ definition, route }) => {
      expect(await walkRoute(planner, definition, route)).toBeDefined();
    });
    await fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 4 });
  });

  test.each(PLANNERS)(
    '$id leaves a near dead end until last, and serves shared places at once',
    async (planner) => {
      const definition = {
        type: 'graph',
        edges: [
          ['s', 'pit', 1],
          ['s', 'far', 9],
          ['far', 's', 9],
        ],
      };
      const quests = [
        ['pit', 'pit'],
        ['s', 'far'],
        ['far', 'far'],
      ].map(([pickup, deliver], name) => ({ name: `${name}`, pickup, deliver }));
      const { walked, order } = await walkRoute(planner, definition, {
        start: 's',
        goal: null,
        quests,
        changes: [],
      });
      expect([walked, order.join()]).toEqual([
        ['s', 'far', 's', 'pit'],
        'pickup 1,deliver 1,pickup 2,deliver 2,pickup 0,deliver 0',
      ]);
    },
  );

  test('the turn weight gives fewer turns on an open grid', () => {
    const map = createMap({ type: 'grid', rows: Array(40).fill('.'.repeat(40)) });
    const tour = {
      start: 0,
      goal: -1,
      quests: [
        [1213, 377],
        [95, 1590],
        [810, 1422],
      ].map(([pickup, deliver]) => ({ pickup, deliver })),
    };
    const [without, weighted] = [0, 1].map((weight) =>
      countTurns(map, new Rdmo(map, weight).plan(tour).path),
    );
    expect(weighted).toBeLessThan(without);
  });
});

describe('changes', () => {
  const maps = fc.oneof(
    grids(undefined, 8),
    withWalls(grids(['.', '.....#'], 8)),
    grids(['.', '.....#'], 8),
    withPortals(grids(undefined, 6)),
    withPortals(grids(['.', '..#'], 6), [0.25, 1, 3]),
    graphs(fc.integer({ min: 1, max: 9 })),
    graphs(),
  );

  // The verifier runs a fresh Dijkstra for each plan, on a map that it rebuilds by itself.
  test.each(PATHFINDERS)('$id keeps its promise in every plan', async (algorithm) => {
    let taken = 0;
    const property = fc.asyncProperty(scenarios(maps, 0, 6), async ({ definition, route }) => {
      if (await walkRoute(algorithm, definition, route)) taken++;
    });
    const numRuns = algorithm.id === 'dstar-lite' ? 5 * SEEDED.numRuns : SEEDED.numRuns / 2;
    await fc.assert(property, { ...SEEDED, numRuns });
    expect(taken).toBeGreaterThanOrEqual(numRuns / 20);
  });

  const corridor = { type: 'grid', rows: ['......'] };
  const cutOff = (...more) => ({
    start: [0, 0],
    goal: [5, 0],
    quests: [],
    changes: [
      {
        ...NO_CHANGE,
        after: 1,
        block: [
          [1, 0],
          [3, 0],
        ],
      },
      ...more,
    ],
  });

  test.each(['dstar-lite', 'jps'])('%s waits when cut off, and goes on when the way reopens', async (id) => {
    const algorithm = PATHFINDERS.find((known) => known.id === id);
    const { plans, cost } = await walkRoute(
      algorithm,
      corridor,
      cutOff({ ...NO_CHANGE, after: 99, open: [[3, 0]] }),
    );
    expect([plans.map((plan) => plan.cost), cost]).toEqual([[5, null, 4], 5]);
    expect((await walkRoute(algorithm, corridor, cutOff())).status).toBe('no-path');
  });

  test('the verifier refuses a plan for the map as it was, and a delivery before its pickup', () => {
    const plan = (...xs) => ({ status: 'ok', cost: null, path: xs.map((x) => [x, 0]) });
    const note = (route, ...plans) =>
      verifyWalk(createMap(corridor), route, plans, { guarantee: 'valid' }, true).note;
    expect(note(cutOff(), plan(0, 1, 2, 3, 4, 5), plan(1, 2, 3, 4, 5))).toMatch(
      /^plan 2: step 2, .* blocked/,
    );
    const tour = {
      start: [0, 0],
      goal: null,
      quests: [{ name: 'q', pickup: [2, 0], deliver: [1, 0] }],
      changes: [],
    };
    expect([note(tour, plan(0, 1, 2)), note(tour, plan(0, 1, 2, 1))]).toEqual([
      'quest "q" is not picked up and then delivered',
      null,
    ]);
  });
});

test('a large unit makes legal walks through changes, by the rules of its footprint', async () => {
  const algorithms = PATHFINDERS.filter(({ id }) => ['astar', 'dstar-lite', 'jps'].includes(id));
  const property = fc.asyncProperty(
    scenarios(grids(['.', '............#'], 8), 0, 4),
    async ({ definition, route }) => {
      const map = mapFromData(withUnitSize(createMap(definition).data, 2));
      fc.pre([route.start, route.goal].every((place) => map.cost(...place) < Infinity));
      for (const algorithm of algorithms) await walkRoute(algorithm, definition, route, map);
    },
  );
  await fc.assert(property, SEEDED);
});
