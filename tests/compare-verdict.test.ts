import { describe, expect, test } from 'vitest';
import { EXIT_CODES } from '../src/commands/cli/print-run.js';
import { compareRuns } from '../src/results/compare/compare.js';
import { judgeRatio } from '../src/results/compare/time-gate.js';
import { comparedRun, processes } from './support/rows.js';

const near = (value) => expect.closeTo(value, 5);
/** A run is its cells, or a pair of its cells and its header's fields. */
const compared = (runs, limits) =>
  compareRuns(
    runs.map((run) => (Array.isArray(run) ? comparedRun(...run) : comparedRun(run))),
    limits,
  );
const inBrief = ({ findings }) =>
  [...findings].map(({ kind, change }) => `${kind} ${change.metric ?? change.what}`).join(', ');
const exitCode = ({ verdict }) => EXIT_CODES[verdict];

test.each([
  [1, 50, {}, '', 0],
  [1, { cost: 10 + 1e-10 }, {}, '', 0],
  [1, { cost: 10.001 }, {}, 'regression cost', 1],
  [1, { cost: 9 }, {}, 'improvement cost', 0],
  [1, { expanded: 101 }, {}, 'regression expanded', 1],
  [1, { expanded: 99 }, {}, 'improvement expanded', 0],
  [1, { cost: 9, expanded: 101 }, {}, 'improvement cost, regression expanded', 1],
  [1, { expanded: 129 }, { maxExpanded: 0.29 }, 'tolerated expanded', 0],
  [1, { expanded: 130 }, { maxExpanded: 0.29 }, 'regression expanded', 1],
  [1, { cost: 10.1 }, { maxExpanded: 0.29 }, 'regression cost', 1],
  [1, { expanded: null }, {}, 'missing expanded', 3],
  [1, { cost: 11, expanded: null }, {}, 'regression cost, missing expanded', 1],
  [{ expanded: null }, 1, {}, '', 0],
  [1, 'wrong', {}, 'regression failure', 1],
  ['crashed', 'crashed', {}, 'regression failure', 1],
  [null, 'timeout', {}, 'regression failure', 1],
  [1, 'no-path', {}, 'regression status', 1],
  ['no-path', 1, {}, 'regression status', 1],
  [1, 'unsupported', {}, 'regression status', 1],
  [1, 'gave-up', {}, 'regression status', 1],
  ['wrong', 'unsupported', {}, 'regression status', 1],
  ['gave-up', 'unsupported', {}, 'regression status', 1],
  ['wrong', 1, {}, 'improvement status', 0],
  ['wrong', 'gave-up', {}, 'improvement status', 0],
  ['gave-up', 1, {}, 'improvement status', 0],
  ['unsupported', 1, {}, 'improvement status', 0],
  [{ shortBy: 1, end: [0, 1] }, { shortBy: 1, end: [1, 0], cost: 12 }, {}, '', 0],
  [{ shortBy: 1, end: [0, 1] }, { shortBy: 1, end: [0, 1], cost: 12 }, {}, 'regression cost', 1],
  [{ status: 'gave-up', shortBy: 1 }, { status: 'gave-up', shortBy: 2 }, {}, 'regression shortBy', 1],
  [{ status: 'gave-up', reached: 3 }, { status: 'gave-up', reached: 2 }, {}, 'regression reached', 1],
  [{ status: 'gave-up', reached: 3 }, { status: 'gave-up', reached: 4 }, {}, 'improvement reached', 0],
  [{ searches: 1 }, { searches: 9 }, {}, 'regression searches', 1],
  [1, null, {}, 'missing row', 3],
  [null, 1, {}, 'extra row', 0],
  [null, 1, { strict: true }, 'extra row', 3],
])('from %j to %j, with %j, finds "%s" and exits with %i', (before, after, limits, findings, code) => {
  const comparison = compared([{ a: [1, before] }, { a: [1, after] }], limits);
  expect([inBrief(comparison), exitCode(comparison)]).toEqual([findings, code]);
});

test.each([
  [1.51, 1.514, [true, false], ''],
  [1.514, 1.51, [false, true], ''],
  [1.51, 1.514, [false, true], 'regression cost'],
  [1.514, 1.51, [true, false], 'improvement cost'],
  [1.51, 1.516, [true, false], 'regression cost'],
  [1.512, 1.5124, [true, false], ''],
  [1.512, 1.5126, [true, false], 'regression cost'],
  [1, 1.004, [true, false], ''],
  [16, 16.04, [true, false], 'regression cost'],
  [0.99, 0.994, [true, false], 'regression cost'],
  [-1.51, -1.506, [true, false], ''],
])('a cost of %d and then %d, where rounding may be %j, finds "%s"', (old, now, rounded, findings) => {
  const runs = [old, now].map((cost, run) => [{ a: [{ cost }] }, { mayBeRounded: rounded[run] }]);
  expect(inBrief(compared(runs))).toBe(findings);
});

test('every run is held to the first, and a finding says where it is', () => {
  const comparison = compared([
    { a: [1, 1] },
    { a: [1, { cost: 8 }] },
    { a: [{ cost: 11 }, { cost: 12, route: 'renamed' }] },
  ]);
  expect([...comparison.findings]).toMatchObject([
    { run: 1, kind: 'improvement', algorithm: 'a', map: 'm', route: 'r1', change: { before: 10, after: 8 } },
    { run: 2, kind: 'regression', route: 'r0' },
    { run: 2, kind: 'regression', route: 'renamed', change: { before: 10, after: 12 } },
  ]);
  expect(comparison.regressions).toBe(2);
});

test('algorithms that take several kinds of route are ranked on each', () => {
  const cells = { a: [1, 1, 2], b: [2, 'unsupported', 1] };
  const run = [cells, { shared: [{}, { reach: 5 }, { units: 9 }] }];
  expect(compared([run, run]).rankedKinds.map(({ topic, rankings }) => `${topic}: ${rankings[0]}`)).toEqual([
    'single paths: a,b',
    'movement ranges: a',
    'many units: b,a',
  ]);
});

test('the first run has no findings, even on a failure', () => {
  const comparison = compared([{ a: ['wrong'] }, { a: [1] }]);
  expect(comparison.findingsOnRow([...comparison.matches][0], 0)).toEqual([]);
});

const U = 'unsupported';
const uncounted = { expanded: null };
test.each([
  [[{ a: [1] }, { partial: true }], { a: [1] }, {}, [{ reason: 'first-partial' }]],
  [{ a: [1] }, [{ a: [1] }, { partial: true }], {}, [{ reason: 'partial' }]],
  [{ a: [1] }, [{ a: [1] }, { isOutdated: true }], {}, [{ reason: 'outdated' }]],
  [[{ a: [1] }, { isOutdated: true }], { a: [1] }, {}, []],
  [
    { a: [1], b: [1] },
    { a: [1], c: [1] },
    {},
    [{ reason: 'missing-algorithm', algorithm: 'b', added: ['c'] }],
  ],
  [{ a: [1] }, { a: [1], c: [1] }, {}, []],
  [{ a: [1] }, { a: [1], c: [1] }, { strict: true }, [{ reason: 'extra-algorithm', algorithm: 'c' }]],
  [
    { a: [1, 1, 1, null], b: [1, 1, 1, 1] },
    { a: [1], b: [1, 1, 1, 1] },
    {},
    [{ reason: 'missing-rows', algorithm: 'a', rows: 2 }],
  ],
  [
    { a: [1], b: [1, 1, 1] },
    { a: [1, 1], b: [1, 1, 1] },
    { strict: true },
    [{ reason: 'extra-rows', algorithm: 'a', rows: 1 }],
  ],
  [
    { a: [1, 1], b: [1] },
    { a: [1, 1], b: [null, 1] },
    {},
    [{ reason: 'missing-rows', algorithm: 'b', rows: 1 }],
  ],
  [{ a: [1], b: [U] }, { a: [1], b: [U] }, {}, [{ reason: 'never-ran', algorithm: 'b' }]],
  [{ a: [1], b: [U] }, { a: [1], b: [U, 1] }, {}, [{ reason: 'never-ran', algorithm: 'b' }]],
  [{ b: [U, 'gave-up'] }, { b: [U, 'gave-up'] }, {}, [{ reason: 'always-gave-up', algorithm: 'b' }]],
  [{ b: [1, 'gave-up'] }, { b: [1, 'gave-up'] }, {}, []],
  [{ b: ['wrong'] }, { b: ['gave-up'] }, {}, []],
  [
    { b: ['gave-up', 1] },
    { b: ['gave-up'] },
    {},
    [
      { reason: 'missing-rows', algorithm: 'b', rows: 1 },
      { reason: 'always-gave-up', algorithm: 'b' },
    ],
  ],
  [
    { a: [1, 1, 1] },
    { a: [uncounted, uncounted, 1] },
    { maxExpanded: 0 },
    [{ reason: 'unreported', algorithm: 'a', rows: 2 }],
  ],
  [{ a: [uncounted] }, { a: [uncounted] }, {}, []],
  [{ a: [uncounted] }, { a: [uncounted] }, { maxExpanded: 0 }, [{ reason: 'no-expanded', algorithm: 'a' }]],
  [{ a: [1, 'no-path'] }, { a: [1, 'no-path'] }, { maxExpanded: 0, strict: true }, []],
  [{ 'bellman-ford': [uncounted] }, { 'bellman-ford': [uncounted] }, { maxExpanded: 0 }, []],
])('from %j to %j, with %j, the gaps are %j', (before, after, limits, gaps) => {
  const comparison = compared([before, after], limits);
  expect(comparison.unchecked).toEqual(gaps.map((gap) => ({ run: 1, ...gap })));
  expect(exitCode(comparison)).toBe(gaps.length > 0 ? 3 : 0);
});

test('a row that only a third run has is no finding on the second', () => {
  const { findings, unchecked } = compared([{ a: [1] }, { a: [1] }, { a: [1], b: [1] }], { strict: true });
  expect([...findings, ...unchecked].map(({ run }) => run)).toEqual([2, 2]);
});

test.each([
  [{ a: [1] }, { a: [{ mapHash: 'other' }] }, /share no map/],
  [{ a: [1] }, { a: [{ routeHash: 'other' }, { mapHash: 'other' }] }, /share no route/],
  [{ a: [1] }, { b: [1] }, /share no supported algorithm/],
  [{ a: [U] }, { a: [U] }, /share no supported algorithm/],
  [{}, { a: [1] }, /has no rows$/],
  [{ a: [1] }, [{}, { partial: true }], /has no rows; finish it/],
])('%j and %j cannot be compared', (before, after, message) => {
  expect(() => compared([before, after])).toThrow(message);
});

test.each([
  [U, 1, 0],
  [1, U, 1],
])('a lone row that goes from %j to %j is compared', (before, after, code) => {
  expect(exitCode(compared([{ a: [before] }, { a: [after] }]))).toBe(code);
});

test('a route that is held several times matches in order', () => {
  const repeated = (...counts) => [
    { a: counts.map((expanded) => ({ expanded })), b: [1] },
    { shared: { routeHash: 'same' } },
  ];
  const { matches } = compared([repeated(1, 2), repeated(3, 4, 5), repeated(6)]);
  expect([...matches].map(({ rows }) => rows.map((row) => row?.expanded ?? null))).toEqual([
    [1, 3, 6],
    [100, 100, 100],
    [2, 4, null],
    [null, 5, null],
  ]);
  expect(matches.length).toBe(4);
});

test('means are over the routes that the algorithm answered in every run', () => {
  const comparison = compared([
    { a: [4, 16, 8], b: [1, 1, 16], c: [1, 1, 1], d: [U, U, U], e: [1, U, U] },
    { a: [2, 8, 4], b: [1, 1, U], c: [9, 9, 'wrong'], d: [1, 1, 1], e: [0, U, U] },
  ]);
  expect(comparison.means).toMatchObject([
    { algorithm: 'a', routes: 3, medianMs: [near(8), near(4)], speedupPaired: [1, 1], timesFaster: [1, 2] },
    {
      algorithm: 'b',
      routes: 2,
      speedupMedian: [near(8), near(4)],
      speedupPaired: [8, 4],
      timesFaster: [1, 1],
    },
    { algorithm: 'c', routes: 2 },
    { algorithm: 'e', routes: 1, timesFaster: [1, null] },
  ]);
  expect(comparison.timesFaster).toEqual([1, near(2 ** (3 / 5))]);
  const [first] = comparison.matches;
  expect(comparison.timesFasterOn(first, 1)).toBe(2);
  expect(compared([{ a: [1, 'wrong'] }, { a: [1, 1] }]).timesFaster).toEqual([null, null]);
});

test.each([
  [{ a: [2], b: [1] }, { a: [4], b: [3] }, ['b a', 'b a'], [[], []], true],
  [{ a: [2], b: [1] }, { a: [1], b: [2] }, ['b a', 'a b'], [[], []], false],
  [{ a: [2], b: [1] }, { a: [1], b: [1.04] }, ['b a', 'a b'], [[], ['b']], true],
  [{ a: [1], b: [2] }, { a: [1.04], b: [1] }, ['a b', 'b a'], [[], ['a']], true],
  [{ a: [1], b: [2], c: [2.08] }, { a: [1], b: [3], c: [2] }, ['a b c', 'a c b'], [['c'], []], true],
  [{ a: [1], b: [2], c: [3] }, { a: [1], b: [3], c: [2] }, ['a b c', 'a c b'], [[], []], false],
  [
    { a: [3, 3], b: [2, 2], c: [1, 1] },
    { a: [3, 3], b: [2, 2], c: [1, 'wrong'] },
    ['b a', 'b a'],
    [[], []],
    true,
  ],
  [{ a: [1, 8], b: [2, 1], c: [1, U] }, { a: [1, 8], b: [2, 1], c: [1, U] }, ['b a', 'b a'], [[], []], true],
])('%j and %j rank as %j', (before, after, orders, ties, rankingsAgree) => {
  const rankings = orders.map((order) => order.split(' '));
  expect(compared([before, after])).toMatchObject({ rankings, ties, rankingsAgree });
});

test.each([
  [{}, 1, []],
  [{ measuredBy: 'others' }, 1, [{ kind: 'other-benchmark', measuredBy: 'others' }]],
  [{ partial: true }, 1, [{ kind: 'partial' }]],
  [{}, { timedBy: 'itself' }, [{ kind: 'self-timed', algorithm: 'a' }]],
  [{}, { doubt: 'cache' }, [{ kind: 'doubt', algorithm: 'a', doubt: 'cache' }]],
  [{}, { busy: 0.5 }, [{ kind: 'busy-machine' }]],
  [
    { protocol: { warmup: 7 } },
    1,
    [{ kind: 'protocol', differences: [{ key: 'warmup', before: 1, after: 7 }] }],
  ],
  [
    { protocol: { name: 'once', warmup: 0, runs: 5 } },
    1,
    [{ kind: 'protocol', against: 0, differences: [{ key: 'name' }], changesTimes: true }],
  ],
  [{ protocol: { runs: 5 } }, 1, [{ kind: 'protocol', differences: [{ key: 'runs' }], changesTimes: false }]],
  [{ protocol: { warmup: undefined, verify: 'legal' } }, 1, []],
])('a run with %j and the row %j gets the notes %j', (header, cell, notes) => {
  const comparison = compared([
    [{ a: [1, 1] }, { protocol: { verify: null } }],
    [{ a: [1, cell] }, header],
  ]);
  expect(comparison.notes).toMatchObject(notes.map((note) => ({ run: 1, ...note })));
});

test.each([
  [1.11, 1.01, 1.2, 0.1, 'regression'],
  [1.11, 1, 1.2, 0.1, 'noise'],
  [1.1, 1.05, 1.15, 0.1, 'same'],
  [1, 0.9, 1.1, 0.02, 'same'],
  [1, 0.9, 1.105, 0.02, 'noise'],
  [1, 0.8, 1.19, 0.2, 'same'],
  [1, 0.8, 1.21, 0.2, 'noise'],
  [0.95, 0.85, 1.06, 0.1, 'noise'],
  [0.905, 0.7, 0.999, 0.1, 'improvement'],
  [0.8, 0.7, 0.85, 0.25, 'same'],
  [0.8, 0.6, 1, 0.1, 'noise'],
])('a time of %d, between %d and %d, at a limit of %d is %s', (value, low, high, limit, expected) => {
  expect(judgeRatio({ value, low, high }, limit)).toBe(expected);
});

describe('the time gate', () => {
  /** Between two such rows, the difference has a standard error of `noise`, with 8 degrees of freedom. */
  const timed = (ms, noise = 0.01, drift = 1) =>
    processes(
      [-2, -1, 0, 1, 2].map((step) => drift * ms * Math.exp(step * noise)),
      drift,
    );
  const once = (cells, { protocol, ...header } = {}) => [
    cells,
    { protocol: { name: 'once', ...protocol }, ...header },
  ];
  const LIMIT = { maxSlowdown: 0.1 };

  // These are Student's quantiles for 8 degrees of freedom, at 95%, 97.5% and 98.75%.
  test.each([
    [['a'], 2, 2.306004],
    [['a', 'b'], 2, 2.751524],
    [['a'], 3, 2.751524],
    [['a', 'b'], 3, 3.205955],
  ])('widens its intervals for the algorithms %j in %i runs', (ids, count, quantile) => {
    const run = (ms) => once(Object.fromEntries(ids.map((id) => [id, [timed(ms), timed(ms)]])));
    const { timeChanges } = compared([run(1), ...Array(count - 1).fill(run(2))]);
    const margin = Math.exp(0.01 * quantile);
    expect(timeChanges).toHaveLength(ids.length * (count - 1));
    expect(timeChanges[0]).toEqual({
      run: 1,
      algorithm: 'a',
      routes: 2,
      value: near(2),
      low: near(2 / margin),
      high: near(2 * margin),
    });
  });

  test.each([
    [[1, 1], '', 0],
    [[1.09, 1.09], '', 0],
    [[1.11, 1.11], 'regression a', 1],
    [[2, 2], 'regression a', 1],
    [[0.5, 0.5], 'improvement a', 0],
    // There are four rows, so one route fails from 1.1 × exp(0.03205955), which is 1.1358.
    [[1.135, 1], '', 0],
    [[1.137, 1], 'regression r0', 1],
    [[0.1, 2], 'regression r1, improvement a', 1],
  ])('on times of %j finds "%s"', (factors, findings, code) => {
    const runs = [[1, 1], factors].map((own) =>
      once({ a: own.map((ms) => timed(ms)), b: [timed(1), timed(1)] }),
    );
    const comparison = compared(runs, LIMIT);
    const found = [...comparison.findings];
    expect([
      found.map(({ kind, route, algorithm }) => `${kind} ${route ?? algorithm}`).join(', '),
      exitCode(comparison),
    ]).toEqual([findings, code]);
    expect(['a', 'b'].map((id) => comparison.findingsOnAlgorithm(id, 1))).toEqual([
      found.filter(({ route }) => route === null),
      [],
    ]);
    expect([[...compared(runs).findings], compared(runs).verdict]).toEqual([[], 'passed']);
  });

  test('takes a slower machine for no change, and uses the processes that all routes had', () => {
    const longer = processes([...timed(1, 0.01, 1.2).samplesMs, 99], 1.2);
    const comparison = compared(
      [once({ a: [timed(1), timed(1)] }), once({ a: [longer, timed(1, 0.01, 1.2)] })],
      LIMIT,
    );
    expect(comparison).toMatchObject({ verdict: 'passed', timeChanges: [{ value: expect.closeTo(1, 2) }] });
  });

  test('is undecided in noise', () => {
    const comparison = compared([once({ a: [timed(1, 0.2)] }), once({ a: [timed(1.3, 0.2)] })], LIMIT);
    expect(comparison).toMatchObject({
      verdict: 'undecided',
      unchecked: [{ reason: 'noise', algorithm: 'a', ratio: { value: near(1.3) } }],
    });
  });

  const PAPER = { protocol: { name: 'paper' } };
  const STEADY = { protocol: { name: 'steady' } };
  const FOUR = processes([1, 1, 1, 1]);
  test.each([
    [[{}, STEADY], [{}, STEADY], undefined],
    [[{}, { measuredBy: 'others' }], [{}], { cause: 'other-benchmark' }],
    [[{}], [{}, { measuredBy: 'others' }], { cause: 'other-benchmark' }],
    [[{}, PAPER], [{}, PAPER], { cause: 'protocol' }],
    [[{}, STEADY], [{}], { cause: 'protocol' }],
    [[{ doubt: 'unprimed' }], [{}], { cause: 'doubt', algorithm: 'a', doubt: 'unprimed' }],
    [[{}], [{ doubt: 'wall-time' }], { cause: 'doubt', algorithm: 'a', doubt: 'wall-time' }],
    [[{}], [{ machineId: 'other' }], { cause: 'machine' }],
    [[{}, { protocol: { primed: false } }], [{}, { protocol: { primed: true } }], { cause: 'priming' }],
    [[FOUR], [{}], { cause: 'samples', samples: 4 }],
    [[{}], [FOUR], { cause: 'samples', samples: 4 }],
  ])('meets an obstacle only where times are not comparable (%#)', (before, after, obstacle) => {
    const runs = [before, after].map(([fields, header], run) => {
      const cell = { ...timed(1 + run), ...fields };
      return once({ a: [cell, cell, U] }, header);
    });
    expect(compared(runs, LIMIT)).toMatchObject(
      obstacle
        ? {
            verdict: 'undecided',
            timeChanges: [],
            unchecked: [{ reason: 'ungated', obstacle, rows: 2, total: 2 }],
          }
        : { verdict: 'failed', unchecked: [] },
    );
    expect(compared(runs).verdict).toBe('passed');
  });
});

test('each kind of problem is ranked apart, however many routes the others have', () => {
  const NONE = 'unsupported';
  const cells = {
    a: [4, 4, NONE],
    b: [1, 1, NONE],
    few: [1, NONE, NONE],
    c: [NONE, NONE, 9],
    d: [NONE, NONE, 3],
  };
  const run = [cells, { shared: [{}, {}, { agents: 2 }] }];
  expect(compared([run, run])).toMatchObject({
    rankings: Array(2).fill(['b', 'a', 'd', 'c']),
    rankedKinds: [{ unranked: ['few'] }, { unranked: [] }],
  });
});
