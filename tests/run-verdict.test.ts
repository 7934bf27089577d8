import { describe, expect, test } from 'vitest';
import { EXIT_CODES } from '../src/commands/cli/print-run.js';
import { breakEvensAmong } from '../src/results/break-even.js';
import { verdictOnRun } from '../src/results/verdict.js';
import { mapOf, summarised } from './support/rows.js';

const judged = (cells, header) => verdictOnRun(summarised(cells, header));
const verdictOn = (cells, header) => judged(cells, header).kinds[0];
const near = (value) => expect.closeTo(value, 6);
const CROWD = { shared: { agents: 2, lowerBound: 10, optimalCost: null } };
const loose = (ms, cost) => ({ ms, cost, guarantee: 'valid' });

test.each([
  [{ a: [1], b: ['no-path'], c: ['unsupported'], d: ['gave-up'] }, {}, 0],
  [{ a: [1], b: ['wrong'] }, {}, 1],
  [{ a: [1], b: ['crashed'] }, {}, 1],
  [{ a: [1], b: ['timeout'] }, { options: { lenient: true }, partial: true }, 1],
  [{ a: [{ disputedCost: 9 }] }, {}, 1],
  [{ a: [{ disputedCost: 9 }] }, { options: { lenient: true } }, 0],
  [{ a: [{ doubt: 'wall-time' }] }, {}, 0],
  [{ a: ['gave-up'] }, {}, 0],
  [{ a: ['unsupported'] }, {}, 3],
  [{ a: ['unsupported', 1] }, { shared: [{ quests: 1 }, {}] }, 0],
  [{ a: ['unsupported'] }, { partial: true }, 0],
  [{}, {}, 0],
])('%j with %j exits with %i', (cells, header, code) => {
  expect(EXIT_CODES[judged(cells, header).outcome]).toBe(code);
});

describe('the ranking', () => {
  const inBrief = (ranking) =>
    ranking &&
    [ranking.fastest, ...ranking.rivals.map(({ algorithm, isTie }) => (isTie ? '=' : '>') + algorithm)].join(
      ' ',
    );

  test.each([
    [{ a: [4], b: [1], c: [2] }, 'b >c >a'],
    [{ a: [1.04], b: [1], c: [1.06] }, 'b =a >c'],
    [{ a: [0], b: [1] }, 'a =b'],
    [{ a: [1] }, undefined],
    [{ a: [4, 4], b: [2, 2], quick: [1, 'wrong'] }, 'b >a'],
    [{ a: [4, 4], b: [2, 2], quick: [1, 'crashed'] }, 'b >a'],
    [{ a: [4, 4], b: [2, 2], quick: [1, 'timeout'] }, 'b >a'],
    [{ a: [4, 4], b: [2, 2], quick: [1, 'gave-up'] }, 'b >a'],
    [{ a: [4, 4], b: [2, 2], quick: [1, 'unsupported'] }, 'b >a'],
    [{ a: [4, 4], b: [2, 2], quick: [1, null] }, 'b >a'],
    [{ a: [4], b: [2], quick: [{ doubt: 'wall-time' }] }, 'b >a'],
    [{ a: [4], b: [2], quick: [{ doubt: 'unprimed' }] }, 'b >a'],
    [{ a: [4, 'unsupported'], b: [2, 'unsupported'], quick: [1, 'wrong'] }, 'b >a'],
    [{ a: [4, 4], quick: [1, 'wrong'] }, undefined],
    [{ a: [4, 'wrong'], b: [1, 'wrong'] }, undefined],
    [{ a: [9, 2, 'gave-up'], b: ['gave-up', 1, 9] }, undefined],
    [{ a: [4, 4, 'unsupported'], quick: [1, 'gave-up', 1] }, undefined],
    [{ a: [4, 4, 'gave-up'], b: [2, 2, 'gave-up'], quick: [1, 'gave-up', 'gave-up'] }, 'b >a'],
    [{ a: [4, 'gave-up'], b: [2, 'gave-up'], failing: ['wrong', 1] }, 'b >a'],
  ])('of %j is %s', (cells, expected) => {
    expect(inBrief(verdictOn(cells).ranking)).toBe(expected);
  });

  test.each([
    [{ a: [2, 8], b: [1, 1], c: [1, 'wrong'] }, {}, 4, 2, false],
    [{ a: [9, 2, 'gave-up'], b: ['gave-up', 1, 9] }, CROWD, 2, 1, true],
    [{ a: [2, 'gave-up'], b: [1, 'gave-up'] }, {}, 2, 1, true],
    [{ a: [2, 8], b: [1, null] }, { partial: true }, 2, 1, true],
    [{ a: [2, 8], b: [1, 1], c: ['wrong', null] }, { partial: true }, 4, 2, false],
  ])('of %j with %j has a lead of %d over %i routes', (cells, header, value, routeCount, omitsRoutes) => {
    expect(verdictOn(cells, header).ranking).toMatchObject({
      fastest: 'b',
      rivals: [{ lead: { value } }],
      routeCount,
      omitsRoutes,
    });
  });

  test('is for each kind apart', () => {
    const U = 'unsupported';
    const { kinds } = judged(
      { a: [1, 1, U], b: [2, 2, U], p: [U, U, 2], q: [U, U, 1] },
      { shared: [{}, {}, { quests: 3 }] },
    );
    expect(
      kinds.map(({ kind, routeCount, ranking, unranked }) => [
        kind.terms.entrant,
        routeCount,
        inBrief(ranking),
        unranked,
      ]),
    ).toEqual([
      ['algorithm', 2, 'a >b', []],
      ['planner', 1, 'q >p', []],
    ]);
  });

  test.each([
    [
      { a: [8, 1], b: [4, 1], few: [1, 'unsupported'] },
      [{ algorithm: 'few', routes: 1, over: 'b', speedup: { value: 4 }, isTie: false }],
    ],
    [{ a: [1, 1], few: [1, 'unsupported'] }, [{ algorithm: 'few', over: 'a', isTie: true }]],
    [{ a: [1, 1], b: [1, 'wrong'], c: ['unsupported', 'unsupported'] }, []],
    [{ a: [1, 'unsupported'], b: ['unsupported', 1] }, []],
  ])('of %j leaves %j unranked', (cells, unranked) => {
    expect(verdictOn(cells).unranked).toMatchObject(unranked);
  });

  test.each([
    ['paper', ['b'], true],
    ['steady', ['a'], true],
    ['once', ['b'], false],
    ['paper', ['failing'], false],
    ['paper', undefined, false],
  ])('under %s with foreign code %j may flatter a cache: %s', (name, foreign, expected) => {
    const cells = { a: [1], b: [2], failing: ['wrong'] };
    expect(verdictOn(cells, { protocol: { name }, foreign }).ranking.mayBeCached).toBe(expected);
  });

  test.each([
    [{ a: [1], b: [loose(2, 11)] }, undefined],
    [
      { a: [4], b: [loose(1, 12)], c: [loose(2, 11)], d: [3] },
      { excess: near(0.2), fastestOptimal: 'd' },
    ],
    [
      { a: [loose(1, 10)], b: [loose(2, 11)], c: ['wrong'] },
      { excess: 0, fastestOptimal: undefined },
    ],
  ])('of %j says what the fastest gives up: %j', (cells, expected) => {
    expect(verdictOn(cells).ranking.suboptimal).toEqual(expected);
  });

  test.each([
    [
      { a: [loose(3, 11)], b: [loose(1, 15)], c: [loose(2, 11)] },
      CROWD,
      { algorithms: ['a', 'c'], excess: near(0.1) },
    ],
    [
      { a: [loose(1, 12), 1], b: [loose(2, 14), 1], c: [1, 'gave-up'] },
      CROWD,
      { algorithms: ['a'], excess: near(0.1) },
    ],
    [{ a: ['no-path'], b: ['no-path'] }, CROWD, undefined],
    [{ a: [loose(3, 11)], b: [loose(1, 15)] }, {}, undefined],
  ])('of %j names the cheapest answers where no optimum is known', (cells, header, expected) => {
    expect(verdictOn(cells, header).ranking.cheapest).toEqual(expected);
  });
});

test.each([
  [
    { a: [1, 'gave-up'], b: [1, 1], c: ['gave-up', 'gave-up'], d: [1, 'wrong'], e: ['unsupported'] },
    ['b 2', 'a 1', 'c 0'],
  ],
  [{ a: ['gave-up'], b: [1] }, ['b 1', 'a 0']],
  [{ a: [1, 1], b: [1, 'unsupported'] }, []],
  [{ a: [1, 1], b: ['gave-up', 'wrong'] }, []],
  [{ a: ['gave-up'] }, []],
])('of %j, the solved routes are %j', (cells, expected) => {
  expect(verdictOn(cells, CROWD).solved.map(({ algorithm, routes }) => `${algorithm} ${routes}`)).toEqual(
    expected,
  );
});

describe('a field', () => {
  const field = (ms) => ({ ms, searches: 1 });
  const each = (ms, searches = 100) => ({ ms, searches });

  test.each([
    [{ slow: [each(1000)], quick: [each(8)], f: [field(2)] }, [100], 'f: quick 26, slow 1'],
    [{ a: [each(1)], f: [field(2.005)] }, [100], 'f: a 201'],
    [{ a: [each(10, 10), each(1000, 1000)], f: [field(4.5), field(4.5)] }, [10, 1000], 'f: a 5'],
    [{ a: [each(8)], f: [field(4)], g: [field(2)] }, [100], 'g: a 26'],
    [{ a: [each(8), each(1, 1)], f: [field(2), field(50)] }, [100, 1], 'f: a 26'],
    [{ a: [each(8), 'gave-up'], f: [field(2), field(2)] }, [100, 100], undefined],
    [{ a: [each(8), each(8)], f: [field(2), 'wrong'] }, [100, 100], undefined],
    [{ a: [each(8)], b: [each(2)] }, [100], undefined],
    [{ a: [each(8, 1)], f: [field(2)] }, [1], undefined],
  ])('in %j, with %j units, wins as %s', (cells, sizes, expected) => {
    const { fieldLead } = verdictOn(cells, { shared: sizes.map((units) => ({ units })) });
    const rivals = fieldLead?.rivals.map(({ algorithm, units }) => `${algorithm} ${units}`).join(', ');
    expect(fieldLead && `${fieldLead.algorithm}: ${rivals}`).toBe(expected);
  });
});

test('a kind counts its rows', () => {
  const cells = { a: [1, 'no-path', 'gave-up', 'unsupported', 'wrong'], b: [1] };
  expect(verdictOn(cells)).toMatchObject({ routeCount: 5, tried: 5, answers: 3, paths: 2 });
});

describe('a preparation', () => {
  const inBrief = (breakEvens) =>
    breakEvens.map(({ quicker, slower, queries }) => `${quicker.id} ${slower.id} ${queries}`);

  test.each([
    [{ a: [100, 10], b: [1000, 2] }, ['b a 113']],
    [{ b: [1000, 2], a: [100, 10] }, ['b a 113']],
    [{ a: [100, 10], b: [151, 9] }, ['b a 51']],
    [{ a: [100, 10], b: [150, 9] }, []],
    [{ a: [0, 10], b: [0.101, 9] }, ['b a 1']],
    [{ a: [0, 10], b: [0.1, 9] }, []],
    [{ a: [100, 10], b: [1000, 10] }, []],
    [{ a: [100, 10], b: [1000, 20] }, []],
    [{ a: [1, 10], 'a:x': [4.9, 9] }, []],
    [{ a: [1, 10], 'a:x': [5, 9] }, ['a:x a 4']],
    [{ a: [0, 10], never: [500, 5], b: [100, 2], c: [1100, 1] }, ['b a 13', 'c b 1000']],
    [{ a: [100, 10], alike: [110, 5], b: [1110, 1] }, ['b alike 250']],
  ])('among %j breaks even at %j', (costs, expected) => {
    const all = Object.entries(costs).map(([id, [prepareMs, queryMs]]) => ({ id, prepareMs, queryMs }));
    expect(inBrief(breakEvensAmong(all, () => true))).toEqual(expected);
  });

  const maps = [mapOf('m', { a: 100, b: 1000, c: 0 })];
  const COLD = { foreign: ['b'], protocol: { primed: false, warmup: 1 } };
  test.each([
    ['by mean times', { a: [{ medianMs: 5, meanMs: 11 }], b: [2] }, {}, ['b a 100']],
    ['never on a tie', { a: [10], b: [9.7] }, {}, []],
    ['never where the medians say otherwise', { a: [{ medianMs: 1, meanMs: 11 }], b: [2] }, {}, []],
    ['never against a failure', { a: [11, 11], b: [2, 2], c: [3, 'wrong'] }, {}, ['b a 100']],
    ['only where it is known', { a: [11], unprepared: [20], b: [2] }, {}, ['b a 100']],
    ['with the work that a warm-up shows', { a: [11], b: [{ ms: 2, firstCallMs: 92 }] }, COLD, ['b a 110']],
    ['never for a scored kind', { a: [11], b: [2] }, CROWD, []],
  ])('breaks even %s', (_, cells, header, expected) => {
    expect(inBrief(verdictOn(cells, { maps, ...header }).ranking.breakEvens)).toEqual(expected);
  });

  test.each([
    [{ firstCallMs: 20, firstCallBytes: 5e6 }, {}, 0, undefined],
    [{ firstCallMs: 20.1 }, {}, 0, { ms: 20.1, bytes: null }],
    [{ firstCallMs: 1, firstCallBytes: 5.1e6 }, {}, 0, { ms: 1, bytes: 5.1e6 }],
    [{}, COLD, 22, { ms: 21, bytes: null }],
    [{ firstCallBytes: 6e6 }, COLD, 21, { ms: 0, bytes: 6e6 }],
    [{}, { ...COLD, foreign: [] }, 99, undefined],
    [{}, { ...COLD, protocol: { primed: true, warmup: 1 } }, 99, undefined],
    [{}, { ...COLD, protocol: { primed: false, warmup: 0 } }, 99, undefined],
  ])('of %j under %j, with a first call of %d ms, has put off %j', (own, header, firstCallMs, expected) => {
    const cells = { b: [{ firstCallMs: 2 }, { firstCallMs }, { firstCallMs: 3 }] };
    const { deferredWork } = judged(cells, { maps: [mapOf('m', { b: own })], ...header });
    expect(deferredWork).toEqual(expected ? [{ algorithm: 'b', ...expected }] : []);
  });
});

test("a run's cautions come from its own machine and protocol", () => {
  const machine = { id: 'one', timerResolutionNs: 1e6 };
  const kinds = (name) =>
    judged({ a: [1] }, { machine, protocol: { name } }).cautions.map(({ kind }) => kind);
  expect([kinds('paper'), kinds('steady')]).toEqual([['coarse-clock'], []]);
});

describe('a summary', () => {
  const PLAIN = {
    costsAgree: true,
    hasEveryOptimum: true,
    hasUnpromisedCosts: false,
    hasOutliers: false,
    isPaired: false,
    samplesEach: 1,
    disputes: undefined,
    scoring: undefined,
  };
  const wrong = (rightUnder) => ({ status: 'wrong', rightUnder });

  test.each([
    [{ a: [1], b: [2], c: ['no-path'] }, {}, {}],
    [{ a: [1, 1], b: [{ cost: 11 }, 1] }, {}, { costsAgree: false }],
    [{ a: [{ optimalCost: null }, 1], b: [1, 1] }, {}, { hasEveryOptimum: false }],
    [{ a: [{ optimalCost: null, status: 'no-path' }] }, {}, {}],
    [{ a: [loose(1, 10), 1] }, {}, { hasUnpromisedCosts: true }],
    [{ a: [loose(1, null)] }, {}, {}],
    [{ a: [{ meanMs: 2 }, 1] }, {}, { hasOutliers: true }],
    [{ a: [1], b: [{ meanMs: 1.2 }] }, {}, { hasOutliers: true }],
    [{ a: [{ meanMs: 2, status: 'wrong' }] }, {}, {}],
    [{ a: [{ samplesMs: [1] }, 1] }, {}, { isPaired: true }],
    [{ a: [{ runs: 5 }, { runs: 1, status: 'gave-up' }, 'unsupported'] }, {}, { samplesEach: 5 }],
    [{ a: [1], b: [{ cost: 11 }] }, CROWD, { scoring: { headline: 'makespan' } }],
    [{ a: [1, 1] }, { shared: [CROWD.shared, {}] }, {}],
    [
      { a: [1, { disputedCost: 9 }, { disputedCost: 8 }] },
      {},
      { disputes: { count: 2, route: 'r1', disputedCost: 9, optimum: 10 } },
    ],
    [
      { a: [{ disputedCost: 9, optimalCost: null, cost: 7 }] },
      {},
      { hasEveryOptimum: false, disputes: { optimum: 7 } },
    ],
  ])('of %j with %j differs from a plain one in %j', (cells, header, expected) => {
    const summary = summarised(cells, header);
    const facts = Object.fromEntries(Object.keys(PLAIN).map((key) => [key, summary[key]]));
    expect(facts).toMatchObject({ ...PLAIN, ...expected });
  });

  test.each([
    [[wrong(['cut', 'no-cut']), 1, wrong(['cut'])], ['cut']],
    [[wrong(['cut']), 'crashed'], []],
    [['crashed', wrong(['cut'])], []],
    [[1], undefined],
  ])('of %j finds that the rules %j would fit', (a, rules) => {
    expect(summarised({ a }).fittingRules.get('a')).toEqual(rules);
  });

  test('counts failures and groups notes', () => {
    const { failures, notes } = summarised({
      a: ['wrong', { status: 'wrong', note: 'other' }, 'wrong', 'crashed', 1],
      b: ['gave-up', 'gave-up'],
    });
    expect(Object.fromEntries(failures)).toEqual({ wrong: 3, crashed: 1 });
    expect(
      [...notes.values()].map(({ first, count, areAlike }) => [first.route, first.status, count, areAlike]),
    ).toEqual([
      ['r0', 'wrong', 3, false],
      ['r0', 'gave-up', 2, true],
      ['r3', 'crashed', 1, true],
    ]);
  });

  test('keeps twelve routes whole, and the baselines of the answered ones', () => {
    const shared = Array.from({ length: 13 }, (_, route) => (route === 0 ? { baseline: 'idle' } : {}));
    const { firstRoutes, baselines } = summarised(
      { a: ['unsupported', ...Array(12).fill(1)], b: Array(13).fill('unsupported') },
      { shared },
    );
    expect([firstRoutes.length, [...baselines.values()].flatMap((ids) => [...ids])]).toEqual([12, ['a']]);
  });
});
