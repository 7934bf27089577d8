import { describe, expect, test } from 'vitest';
import {
  commonRoutes,
  comparableTotals,
  contest,
  fastestFirst,
  isFaster,
  isTie,
  speedup,
  speedupOverBaseline,
  totalsOf,
} from '../src/results/analysis.js';
import { isSameFault } from '../src/results/faults.js';
import { cautionsOn } from '../src/results/reliability.js';
import { belongsTo, excessCosts, optimumAmong, rowsByRoute } from '../src/results/routes.js';
import { isSpeedupPulled, setSpeedups } from '../src/results/speedups.js';
import { Column, RowTable } from '../src/results/table.js';
import { mapOf, processes, routesOf, summarised, tableOf } from './support/rows.js';

const near = (value) => (value === null ? null : expect.closeTo(value, 5));
const exp = (logarithms) => logarithms.map(Math.exp);
const times = (count, cell) => Array(count).fill(cell);
const namesOf = (all) => all.map(({ algorithm }) => algorithm).join(' ');

test.each([
  [{ a: [1, 1, 1], b: [1, 1, 1] }, [0, 1, 2]],
  [{ a: [1, 'no-path', 'negative-cycle'], b: [1, 1, 1] }, [0, 1, 2]],
  [{ a: ['wrong', 1, 1], b: [1, 1, 'timeout'] }, [1]],
  [{ a: ['crashed', 'gave-up', 'unsupported', null, 1], b: times(5, 1) }, [4]],
])('the common routes of %j are %j', (cells, routes) => {
  const table = tableOf(cells);
  expect(commonRoutes([...table.algorithms.values()], table.routes)).toEqual(routes);
});

describe('the speed-up of b over a', () => {
  const lead = (cells) => {
    const table = tableOf(cells);
    return speedup(table.of('b'), table.of('a'), table.routes);
  };

  test.each([
    ['is a geometric mean', { a: [2, 8], b: [1, 1] }, 4],
    ['is of medians, not means', { a: [{ meanMs: 90, medianMs: 3 }], b: [1] }, 3],
    ['leaves out what a failed', { a: [2, { ms: 9, status: 'wrong' }], b: [1, 1] }, 2],
    ['leaves out what b failed', { a: [2, 9], b: [1, { ms: 1, status: 'wrong' }] }, 2],
    ['keeps what a third failed', { a: [2, 8], b: [1, 1], c: [1, 'wrong'] }, 4],
    ['is the same through a third baseline', { base: [7, 5], a: [2, 8], b: [1, 1] }, 4],
    ['outlasts a failed baseline', { base: [7, 'wrong'], a: [2, 8], b: [1, 1] }, 4],
    ['leaves out a time of zero', { a: [2, 0, 5], b: [1, 1, 0] }, 2],
    [
      'is of pairs, trimmed',
      { a: [{ samplesMs: [2, 4, 8, 1, 90] }], b: [{ samplesMs: [1, 1, 1, 1, 1] }] },
      4,
    ],
    ['leaves out a pair with a zero', { a: [{ samplesMs: [0, 6, 5] }], b: [{ samplesMs: [1, 2, 0] }] }, 3],
    ['is unknown with no common route', { a: [1, 'wrong'], b: ['wrong', 1] }, undefined],
  ])('%s', (_, cells, value) => {
    expect(lead(cells)?.value).toEqual(value && near(value));
  });

  // Student's 95% quantile is 12.706205 for one degree of freedom, and 4.302653 for two.
  const flat = (count) => processes(times(count, 1));
  const rising = processes(exp([0.1, 0.2, 0.3]));
  const calls = { samplesMs: exp([0, 0.1, 0.2, 0.3, 9]) };
  // Winsorised, those logarithms are 0.1, 0.1, 0.2, 0.3 and 0.3, so their trimmed mean has this variance.
  const VARIANCE = (0.01 * 5) / 3 ** 2;
  const steady = { samplesMs: times(5, 1) };
  test.each([
    ['three processes', { a: [rising], b: [flat(3)] }, (4.302653 * 0.1) / Math.sqrt(3)],
    [
      'processes whose noise both share',
      { a: [rising], b: [processes(exp([0.05, 0.1, 0.15]))] },
      (4.302653 * 0.05) / Math.sqrt(3),
    ],
    [
      'noise that repeats on each route',
      { a: [rising, rising], b: [flat(3), flat(3)] },
      (4.302653 * 0.1) / Math.sqrt(3),
    ],
    ['two processes', { a: [processes(exp([0.1, 0.3]))], b: [flat(2)] }, 12.706205 * 0.1],
    [
      'processes over two routes',
      { a: [rising, flat(3)], b: [flat(3), flat(3)] },
      (4.302653 * 0.05) / Math.sqrt(3),
    ],
    [
      'only the processes that all routes had',
      { a: [rising, flat(2)], b: [flat(3), flat(2)] },
      12.706205 * 0.025,
    ],
    [
      'only routes whose processes pair',
      { a: [rising, flat(3)], b: [flat(3), flat(2)] },
      (4.302653 * 0.1) / Math.sqrt(3),
    ],
    [
      'no process that timed a zero',
      { a: [rising, flat(3)], b: [flat(3), processes([0, 1, 1])] },
      (4.302653 * 0.1) / Math.sqrt(3),
    ],
    ['steady calls in one process', { a: [steady], b: [steady] }, 0.05],
    [
      'two calls in one process',
      { a: [{ samplesMs: exp([0, 0.2]) }], b: [{ samplesMs: [1, 1] }] },
      Math.hypot(0.05, 0.196),
    ],
    ['noisy calls', { a: [calls], b: [steady] }, Math.hypot(0.05, 1.96 * Math.sqrt(VARIANCE))],
    [
      'noisy calls on two routes',
      { a: [calls, calls], b: [steady, steady] },
      Math.hypot(0.05, 0.98 * Math.sqrt(2 * VARIANCE)),
    ],
    [
      'the noise of both',
      { base: [steady], a: [calls], b: [calls] },
      Math.hypot(0.05, 1.96 * Math.sqrt(2 * VARIANCE)),
    ],
  ])('has an interval from %s', (_, cells, logarithm) => {
    expect(lead(cells)).toMatchObject({ margin: near(Math.exp(logarithm)), hasInterval: true });
  });

  test.each([[1], [flat(1)]])('has no interval to show from one sample (%#)', (cell) => {
    expect(lead({ a: [cell], b: [cell] })).toEqual({
      value: 1,
      margin: near(Math.exp(0.05)),
      hasInterval: false,
    });
  });

  test('is of median times across runs, whatever the baselines did', () => {
    const [before, after] = [tableOf({ base: [6], a: [6] }), tableOf({ base: [2], a: [2] })];
    expect(speedup(after.of('a'), before.of('a'), [0]).value).toBe(3);
  });
});

test.each([
  [0.049, 0.05, true],
  [0.051, 0.05, false],
  [-0.049, 0.05, true],
  [-0.051, 0.05, false],
  [0.05, 0.05, true],
  [0.0199, 0, true],
  [0.0201, 0, false],
  [0.53, 0.6, true],
])('a logarithmic lead of %d ± %d is a tie: %s', (lead, margin, expected) => {
  expect(isTie({ value: Math.exp(lead), margin: Math.exp(margin) })).toBe(expected);
});

test.each([
  [1.06, true],
  [1.04, false],
  [0.5, false],
  [0, false],
])('1 ms is faster than %d ms: %s', (ms, expected) => {
  const table = tableOf({ a: [1], b: [ms] });
  expect(isFaster(table.of('a'), table.of('b'), [0])).toBe(expected);
});

test.each([
  ['its named baseline', { twin: [{ meanMs: 4, medianMs: 8 }], base: [4], a: [2] }, { baseline: 'base' }, 2],
  ['a baseline that failed the first route', { base: ['wrong', 6], a: [1, 2] }, {}, 3],
  ['no baseline that has an answer', { base: ['wrong'], a: [1] }, {}, undefined],
])('a speed-up is over %s', (_, cells, shared, value) => {
  const table = tableOf(cells, shared);
  expect(speedupOverBaseline(table.of('a'), table.routes)?.value).toBe(value);
});

test('a CSV file that names a baseline with no answer still gives the speed-ups that it stores', () => {
  const table = new RowTable();
  for (const row of routesOf({ a: [2], base: [6], named: ['unsupported'] }, { baseline: 'base' }).flat())
    table.push({ ...row, baseline: 'named' });
  expect(speedupOverBaseline(table.of('a'), table.routes).value).toBe(3);
});

describe('an algorithm is disqualified', () => {
  const doubted = (doubt, count, of) => [...times(count, { doubt }), ...times(of - count, 1)];
  test.each([
    [
      { a: [1, 'wrong'], b: [1, 'crashed'], c: [1, 'timeout'], d: [1, 1] },
      { a: 'failed', b: 'failed', c: 'failed' },
    ],
    [{ a: [1, 'unsupported'], b: [1, 'no-path'], c: [1, 1] }, {}],
    [{ a: doubted('wall-time', 1, 10) }, {}],
    [{ a: doubted('wall-time', 2, 19) }, { a: 'doubted' }],
    [{ a: [...doubted('wall-time', 1, 9), 'unsupported', 'gave-up'] }, { a: 'doubted' }],
    [
      { a: doubted('unprimed', 1, 2), b: doubted('cache', 1, 2) },
      { a: 'unprimed', b: 'cache' },
    ],
    [{ a: [{ doubt: 'unprimed' }, 'wrong'] }, { a: 'failed' }],
    [{ a: [{ status: 'unsupported', doubt: 'unprimed' }, 1] }, {}],
    [{ a: [1, 'gave-up'], b: [1, 1] }, { a: 'gave-up' }],
    [
      { a: [1, 'gave-up'], b: ['gave-up', 1] },
      { a: 'gave-up', b: 'gave-up' },
    ],
    [{ a: [1, 'gave-up', 'gave-up'], b: [1, 1, 'wrong'] }, { b: 'failed' }],
    [{ a: [1, 'gave-up'], b: doubted('unprimed', 2, 2) }, { b: 'unprimed' }],
  ])('in %j as %j', (cells, expected) => {
    expect(Object.fromEntries(tableOf(cells).disqualified)).toEqual(expected);
  });

  test('for giving up on agents only by a rival that solved more', () => {
    const cells = { a: [1, 'gave-up'], b: ['gave-up', 1] };
    expect(tableOf(cells, [{ agents: 2 }, { agents: 2 }]).disqualified.size).toBe(0);
  });

  test('for giving up only by a rival in its own kind', () => {
    const cells = { solver: ['gave-up', 'unsupported'], finder: ['unsupported', 1] };
    expect(tableOf(cells, [{ agents: 2 }, {}]).disqualified.size).toBe(0);
  });

  test('by a row that comes after the question was first asked', () => {
    const table = tableOf({ a: [1] });
    expect(table.disqualified.size).toBe(0);
    table.addRoute(routesOf({ a: ['wrong'] })[0]);
    expect(table.disqualified.get('a')).toBe('failed');
  });
});

test.each([
  [[{ a: [1, 1], b: [1, 1] }], ['a', 'b'], [0, 1]],
  [[{ a: [1, 1], b: [1, 'wrong'] }], ['a'], [0, 1]],
  [[{ a: [1, 1], b: [1, 'unsupported'] }], ['a'], [0, 1]],
  [[{ a: [1, 1], b: [1, { doubt: 'cache' }] }], ['a'], [0, 1]],
  [[{ a: [1, 'unsupported', 'unsupported'], b: [1, 1, 'wrong'] }], ['a'], [0]],
  [[{ a: [1, 1, 'unsupported'], b: ['unsupported', 1, 1] }], ['a', 'b'], [1]],
  [[{ a: [1, 'gave-up'], b: ['gave-up', 1] }], [], []],
  [[{ a: [1, 'wrong'] }], [], []],
  [
    [
      { a: [1, 1], b: [1, 1] },
      { a: [1, 1], b: [1, { doubt: 'cache' }] },
    ],
    ['a'],
    [0, 1],
  ],
  [
    [
      { a: [1, 1], b: [1, 1] },
      { a: [1, 1], b: [1, null] },
    ],
    ['a'],
    [0, 1],
  ],
])('in the runs %j, the contenders are %j on routes %j', (runs, contenders, routes) => {
  const tables = runs.map((cells) => tableOf(cells));
  const entries = Object.keys(runs[0]).map((id) => tables.map((table) => table.of(id)));
  expect(contest(entries, tables[0].routes)).toEqual({ contenders, routes });
});

test.each([
  [{ a: [3], b: [1], c: [2] }, 'b c a'],
  [{ a: [1, 100], b: [2, 60] }, 'a b'],
  [{ a: [2], b: [0], c: [1.9], d: [2.1] }, 'c a b d'],
])('fastest first, %j are %s', (cells, order) => {
  const table = tableOf(cells);
  expect(namesOf(fastestFirst([...table.algorithms.values()], table.routes))).toBe(order);
});

describe('totals', () => {
  const totals = () => {
    const slow = (medianMs) => ({ medianMs, meanMs: 2 * medianMs, cost: 12 });
    const summary = summarised(
      {
        a: [1, 1, 1, 1, 1],
        b: ['unsupported', slow(4), slow(1), slow(10), 'wrong'],
        c: [null, 'gave-up'],
        d: [0],
      },
      {
        shared: ['x', 'y', 'y', 'z', 'x'].map((map) => ({ map, mapHash: map })),
        maps: [mapOf('x', { a: 1, b: 100 }), mapOf('y', { a: 2, b: 3 }), mapOf('z', { a: 6, b: 5 })],
      },
    );
    return [totalsOf(summary, summary.table.routes), totalsOf(summary, [2, 3])];
  };

  test('are over the routes that the algorithm answered, and their maps', () => {
    const [[a, b]] = totals();
    expect([b.rowCount, b.answered, b.hasFailed, a.hasFailed]).toEqual([5, [1, 2, 3], true, false]);
    expect([b.mean('meanMs'), b.mean('excess'), b.queriesIn(1000)]).toEqual([10, near(0.2), 100]);
    expect([b.percentileMs(50), b.percentileMs(95)]).toEqual([4, near(9.4)]);
    expect([b.worstBy('medianMs').route, a.worstBy('medianMs').route, b.firstRow.route]).toEqual([
      'r3',
      'r0',
      'r1',
    ]);
    expect([b.preparation('prepareMs'), a.preparation('prepareMs')]).toEqual([4, 3]);
    expect(b.speedup.value).toEqual(near(40 ** (-1 / 3)));
  });

  test('take percentiles over the routes that have a time', () => {
    expect(totalsOf(summarised({ a: [{ medianMs: null }, 2, 4] }), [0, 1, 2])[0].percentileMs(50)).toBe(3);
  });

  test('have no figure without an answer, and no line without a row', () => {
    const [[, , d, c], later] = totals();
    expect([c.rowCount, c.firstRow.note, c.hasFailed]).toEqual([1, 'it is gave-up', false]);
    expect([c.mean('meanMs'), c.percentileMs(50), c.queriesIn(1), d.queriesIn(1)]).toEqual(times(4, null));
    expect([d.percentileMs(50), namesOf(later)]).toEqual([0, 'a b']);
  });

  test.each([
    [{ a: [1, 1], b: [1, 'unsupported'], c: [1, 'wrong'] }, 'a'],
    [{ a: [1, 1], b: [1, { doubt: 'cache' }] }, 'a b'],
    [{ a: [1, 'unsupported', 'unsupported'], b: [1, 1, 'wrong'] }, 'a b'],
    [{ a: [1, 'wrong', 'wrong'], b: [1, 1, 'wrong'] }, 'b'],
    [{ a: [1, 'wrong'] }, 'a'],
    [{ a: ['wrong'] }, ''],
    [{ a: [1, 1, 'unsupported'], b: ['unsupported', 'unsupported', 1] }, 'a b', [{}, {}, { quests: 2 }]],
  ])('of %j can stand side by side for "%s"', (cells, names, shared = {}) => {
    const summary = summarised(cells, { shared });
    expect(namesOf(comparableTotals(summary, summary.table.routes))).toBe(names);
  });
});

describe('a caution', () => {
  const cautions = (cells, protocol = 'paper') =>
    cautionsOn(
      tableOf({ a: cells }),
      [
        { id: 'other', timerResolutionNs: 1e9 },
        { id: 'one', timerResolutionNs: 50 },
      ],
      protocol,
    );
  const busy = (...shares) => shares.map((share) => ({ busy: share }));

  test.each([
    [[0.00099, 0.001, 5], 'paper', [{ kind: 'coarse-clock', rows: 1, total: 3, tickNs: 50 }]],
    [[0.00099], 'steady', []],
    [[{ ms: 0.00099, status: 'wrong' }, { ms: 1e-9, machineId: 'unknown' }, { medianMs: null }], 'once', []],
    [
      [...busy(0.21, 0.61, 0.2, 0, 0, 0, 0, 0, 0), 1],
      'paper',
      [{ kind: 'busy-machine', rows: 2, total: 9, lostShare: near(0.41) }],
    ],
    [busy(0.9, 0, 0, 0, 0), 'paper', []],
  ])('on %j under %s is %j', (cells, protocol, expected) => {
    expect(cautions(cells, protocol)).toEqual(expected);
  });
});

describe("a row's stored speed-ups", () => {
  const a = { meanMs: 6, medianMs: 4, samplesMs: [2, 4, 12], runs: 3, meanLowMs: 1 };
  const b = { meanMs: 2, medianMs: 1, samplesMs: [1, 1, 4], runs: 3, meanLowMs: 1 };
  // Each pair's samples over their means differ by -1/6, 1/6 and 0.
  const margin = Math.exp(4.302653 / 6 / Math.sqrt(3));
  const NONE = {
    speedup: null,
    speedupMedian: null,
    speedupPaired: null,
    speedupLow: null,
    speedupHigh: null,
  };
  const RATIOS = { ...NONE, speedup: 3, speedupMedian: 4 };
  const INTERVAL = { speedupLow: near(3 / margin), speedupHigh: near(3 * margin) };

  test.each([
    [a, b, true, { ...RATIOS, ...INTERVAL, speedupPaired: 3 }],
    [a, b, undefined, { ...RATIOS, ...INTERVAL }],
    [a, { ...b, meanLowMs: null }, false, RATIOS],
    [a, { ...b, runs: 2 }, false, RATIOS],
    [a, { ...b, meanMs: 0 }, false, { ...RATIOS, speedup: null }],
    [a, { meanMs: 2, medianMs: 1 }, true, RATIOS],
    [a, { meanMs: 2, medianMs: 1, samplesMs: [1] }, true, { ...RATIOS, speedupPaired: 2 }],
    [a, { ...b, status: 'wrong' }, true, NONE],
    [{ ...a, status: 'wrong' }, b, true, NONE],
  ])('follow from its samples (%#)', (base, own, areCallsPaired, expected) => {
    const [rows] = routesOf({ own: [own], base: [base] }, { baseline: 'base' });
    rows[0].speedup = 99;
    setSpeedups(rows, areCallsPaired);
    expect(rows[0]).toMatchObject(expected);
  });

  test.each([
    [{ meanMs: 1.26 }, { meanMs: 1.24 }, true],
    [{ meanMs: 1.24 }, { meanMs: 1.26 }, true],
    [{ meanMs: 1.25 }, { meanMs: 1.25 }, false],
    [{ meanMs: 1.11 }, {}, true],
    [{}, { meanMs: 1.11 }, true],
    [{ meanMs: 1.1 }, {}, false],
    [{ meanMs: 2 }, { meanMs: 0 }, false],
    [{ meanMs: 2 }, { medianMs: 0 }, false],
  ])('of %j over %j are pulled by a slow call: %s', (base, own, expected) => {
    const [[baseline, row]] = routesOf({ base: [base], own: [own] });
    expect([row, baseline].map((each) => isSpeedupPulled(each, baseline))).toEqual([expected, false]);
    expect(isSpeedupPulled(row, undefined)).toBe(false);
  });
});

test.each([
  [{ a: [{ cost: 15 }], b: ['no-path'] }, {}, [0.5, null]],
  [
    { a: [{ cost: 15, guarantee: 'valid' }], b: [{ cost: 9, status: 'wrong' }], c: [{ cost: 12 }] },
    { optimalCost: null },
    [0.25, -0.25, 0],
  ],
  [{ a: [{ guarantee: 'valid' }] }, { optimalCost: null }, [null]],
  [{ a: [{ cost: 1 }] }, { optimalCost: 0.5 }, [1]],
  [{ a: [{ cost: -2 }] }, { optimalCost: -2 }, [null]],
  [{ a: [{ cost: 15, replans: 1 }], b: [1] }, {}, [null, null]],
  [{ a: ['gave-up'], b: [{ cost: 9, lowerBound: 6 }] }, { agents: 2 }, [null, 0.5]],
])('the excess of %j, given %j, is %j', (cells, shared, expected) => {
  expect(excessCosts(routesOf(cells, shared)[0])).toEqual(expected);
});

test.each([
  [{ a: [{ cost: 15, guarantee: 'valid' }], b: [{ cost: 9, status: 'wrong' }], c: [{ cost: 12 }] }, 12],
  [{ a: ['no-path'] }, Infinity],
  [{ a: [{ guarantee: 'valid' }] }, undefined],
])('the rows %j show the optimum to be %d', (cells, expected) => {
  expect(optimumAmong(routesOf(cells)[0])).toBe(expected);
});

test.each([
  [{}, true],
  [{ algorithm: 'a' }, false],
  [{ route: 'other' }, false],
  [{ routeHash: 'other' }, false],
  [{ mapHash: 'other' }, false],
])('a next row with %j is on the same route: %s', (fields, expected) => {
  const [[a, b]] = routesOf({ a: [1], b: [fields] });
  const table = new RowTable();
  for (const row of [a, b]) table.push(row);
  expect([belongsTo([a], b), table.routeCount === 1]).toEqual([expected, expected]);
});

test('rows split into routes where the route changes, or an algorithm comes again', () => {
  const [first, second] = routesOf({ a: [1, 1], b: [1, 1] });
  expect(rowsByRoute([...first, ...first, ...second])).toEqual([first, first, second]);
});

test.each([
  ['step 3 jumps, from [1,2] to [3,4]', 'wrong', 'step 12 jumps, from [0,0] to [5,5]', true],
  ['it ends at A, not at B', 'wrong', 'it ends at C, not at D', true],
  ['it ends at A, not at B', 'wrong', 'it begins at A, not at B', false],
  ['it leaves out Ely, which costs 1', 'wrong', 'it leaves out Bury, which costs 2', true],
  ['unit 2, at Ely: it jumps', 'wrong', 'unit 1, at Bury: it jumps', true],
  ['2 from a goal, but Ely can be reached', 'wrong', '3 from a goal, but Bury can be reached', true],
  ['the path ends at Ely, which is no goal', 'wrong', 'the path ends at Bury, which is no goal', true],
  ['it lists Ely, which cannot be reached', 'wrong', 'it lists Ely twice', false],
  ['it jumps', 'crashed', 'it jumps', false],
])('"%s" is the same fault as %s "%s": %s', (note, status, other, expected) => {
  expect(isSameFault({ status: 'wrong', note }, { status, note: other })).toBe(expected);
});

describe('the table', () => {
  test('keeps numbers across pages, and tells zero from null', () => {
    const column = new Column();
    for (const index of [0, 4095, 4096, 20_000]) column.set(index, index);
    column.set(1, null);
    expect([0, 1, 4095, 4096, 9000, 20_000].map((index) => column.get(index))).toEqual([
      0,
      null,
      4095,
      4096,
      null,
      20_000,
    ]);
  });

  test('gives back what it was given', () => {
    const table = tableOf({
      a: [processes([2, 6], 2), 'wrong'],
      b: [{ ...processes([3, 9], 3), samplesMs: null, timedBy: 'itself' }],
    });
    expect([...table]).toMatchObject([
      { algorithm: 'a', route: 'r0', routeHash: 'r0', start: [0, 0], status: 'ok', medianMs: 6, note: null },
      { algorithm: 'b', route: 'r0', baseline: 'a', medianMs: 9 },
      { algorithm: 'a', route: 'r1', status: 'wrong', medianMs: null, note: 'it is wrong' },
    ]);
    expect(table.of('b').samples(0)).toEqual([
      { ms: 3, referenceMs: 3, relativeTime: 1 },
      { ms: 9, referenceMs: 3, relativeTime: 3 },
    ]);
    expect([table.of('a').samples(1), table.of('b').samples(1), [...table.selfTimed]]).toEqual([
      [],
      [],
      ['b'],
    ]);
    expect([table.of('b').value('cost', 1), table.of('b').row(1), table.of('b').labels(1)]).toEqual([
      null,
      null,
      null,
    ]);
  });

  test.each([
    [{ runs: 2 }, 2],
    [{ relativeTimes: [1] }, 1],
    [{ referenceMs: [1] }, 1],
    [{ relativeTimes: null }, 0],
    [{ referenceMs: null }, 0],
    [{ runs: null }, 0],
  ])('keeps only whole samples of a row with %j', (fields, count) => {
    expect(tableOf({ a: [{ ...processes([1, 1, 1]), ...fields }] }).samplesAt(0)).toHaveLength(count);
  });

  test('keeps the ends of as many routes as a comparison shows', () => {
    const table = tableOf({ a: times(101, 1) });
    expect([table.rowAt(99).start, table.rowAt(100).start]).toEqual([[0, 0], undefined]);
  });

  test("has a kind's size and headline", () => {
    const table = tableOf({ a: ['unsupported'], b: [{ agents: 7, makespan: 5 }] });
    expect([table.valueOn(0, 'size'), table.of('b').value('headline', 0)]).toEqual([7, 5]);
  });
});

describe('a baseline that fails', () => {
  const [A, B] = [
    [1, 1, 1, 1, 1, 1, 2, 2, 2, 2],
    [1.2, 1.2, 1.2, 1.2, 1.2, 1.2, 1.3, 1.3, 1.3, 1.3],
  ];
  const leadOf = (cells) => {
    const table = tableOf(cells);
    return speedup(table.of('a'), table.of('b'), table.routes);
  };

  test('moves no lead of the others across processes, however noisy it was', () => {
    const others = { a: [processes(A)], b: [processes(B)] };
    const lead = leadOf({ base: [processes([9, 1, 30, 2, 7, 50, 3, 8, 1, 20])], ...others });
    expect([leadOf({ base: ['crashed'], ...others }), isTie(lead)]).toEqual([
      { ...lead, value: expect.closeTo(lead.value, 10) },
      true,
    ]);
  });

  test('leaves the others paired under paper, with an interval', () => {
    const rounds = (samplesMs) => [{ ms: samplesMs[4], runs: 10, samplesMs }];
    const others = { a: rounds(A), b: rounds(B) };
    const { value } = leadOf({ base: rounds(Array(10).fill(10)), ...others });
    expect(leadOf({ base: ['crashed'], ...others })).toMatchObject({
      value: expect.closeTo(value, 6),
      hasInterval: true,
    });
  });
});
