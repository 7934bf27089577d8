import { describe, expect, test } from 'vitest';
import { suspectsAmong } from '../src/commands/gate/sampling.js';
import {
  blameFor,
  confirmPass,
  decideByAnswers,
  decideByTimes,
  expandedChange,
  medianPreparation,
  routeFaultOf,
  VERDICT_OF,
} from '../src/commands/gate/verdict.js';
import { pooledScores, repeatScores } from '../src/measure/paired-timing.js';
import { failed } from '../src/problems/solver.js';

const LIMITS = { maxSlowdown: 0.02, maxPrepare: 0.5, maxExpanded: undefined };
const ok = (cost = 10, expanded = null) => ({ status: 'ok', note: null, cost, expanded });
const ended = (status, note = 'no') => ({ status, note, cost: null, expanded: null });
const NO_PATH = ended('no-path', null);
const WRONG = ended('wrong', 'step 3 jumps');
const short = (cost, end) => ({ ...ok(cost), shortBy: 1, end });
const givenUp = (fields) => ({ ...ended('gave-up'), shortBy: null, reached: null, ...fields });
const UNPREPARED = ended('crashed', 'while preparing: threw: no');

test.each([
  ['the same cost', ok(10), ok(10), undefined],
  ['a cost within rounding', ok(10), ok(10 + 1e-12), undefined],
  ['a lower cost', ok(10), ok(9), undefined],
  ['a higher cost', ok(10), ok(10.01), 'costlier'],
  ['no path in both', NO_PATH, NO_PATH, undefined],
  ['a path where the base has none', NO_PATH, ok(), undefined],
  ['a route that is now unsupported', ok(), ended('unsupported'), 'unanswered'],
  ['a route that is now given up', ok(), ended('gave-up'), 'unanswered'],
  ['a denial that is now unsupported', NO_PATH, ended('unsupported'), 'unanswered'],
  ['a route that neither takes', ended('unsupported'), ended('unsupported'), undefined],
  ['another end that is as near', short(10, [1, 0]), short(12, [0, 1]), undefined],
  ['a higher cost to the same end', short(10, [1, 0]), short(12, [1, 0]), 'costlier'],
  ['giving up in both', givenUp({ shortBy: 3 }), givenUp({ shortBy: 3 }), undefined],
  ['giving up nearer', givenUp({ shortBy: 3 }), givenUp({ shortBy: 2 }), undefined],
  ['giving up farther', givenUp({ shortBy: 3 }), givenUp({ shortBy: 4 }), 'farther'],
  ['giving up with no path any more', givenUp({ shortBy: 3 }), givenUp(), 'farther'],
  ['giving up on more units', givenUp({ reached: 3 }), givenUp({ reached: 2 }), 'fewer-units'],
  ['an answer where the base gives up', givenUp({ shortBy: 3 }), ok(), undefined],
  ['a query that was given up, and is now unsupported', givenUp(), ended('unsupported'), 'declined'],
  ['a field that is no longer supported', { ...ok(), searches: 1 }, { ...ok(), searches: 9 }, 'no-field'],
  ['a field that is now supported', { ...ok(), searches: 9 }, { ...ok(), searches: 1 }, undefined],
  ['a mended route', WRONG, ok(), undefined],
  ['a wrong route that is now unsupported', WRONG, ended('unsupported'), undefined],
  ['a new plug-in', undefined, ok(), undefined],
  ['a new plug-in that is wrong', undefined, WRONG, 'failed'],
  ['a wrong answer', ok(), WRONG, 'failed'],
  ['a crash', ok(), ended('crashed'), 'failed'],
  ['a timeout', ok(), ended('timeout'), 'failed'],
  ['the same fault at another step', ended('wrong', 'step 5 jumps'), WRONG, 'shared'],
  ['another fault', ended('wrong', 'it ends in a wall'), WRONG, 'failed'],
  ['the same note with another status', ended('crashed', WRONG.note), WRONG, 'failed'],
  ['two versions that cannot be prepared', UNPREPARED, UNPREPARED, 'failed'],
])('on one route, %s', (_, old, now, fault) => {
  expect(routeFaultOf({ old, now })).toBe(fault);
});

test.each([
  [undefined, undefined, undefined],
  [undefined, 'threw: a', 'new'],
  ['threw: a', undefined, 'base'],
  ['threw: a', 'threw: a', 'both'],
  ['threw: a', 'threw: b', 'new'],
])('during the timing, where the base %s and the new version %s, the blame is: %s', (old, now, blame) => {
  expect(blameFor(old && failed('crashed', old), now && failed('crashed', now))).toBe(blame);
});

test('expanded vertices are summed over the routes that both versions got right and counted', () => {
  const pairs = [
    [ok(1, 10), ok(1, 15)],
    [ok(1, 30), ok(1, 35)],
    [ok(1, 500), ok(1, null)],
    [ok(1, null), ok(1, 500)],
    [{ ...WRONG, expanded: 500 }, ok(1, 7)],
    [ok(1, 7), { ...WRONG, expanded: 500 }],
    [undefined, ok(1, 500)],
  ].map(([old, now]) => ({ old, now }));
  expect(expandedChange(pairs)).toEqual({ before: 40, after: 50, change: 0.25 });
  expect(expandedChange(pairs.slice(2))).toBeNull();
});

describe('from the answers', () => {
  const RIGHT = [ok(), ok()];
  const tenPercent = { maxExpanded: 0.1 };

  test.each([
    ['right answers need timing', [RIGHT], {}, undefined],
    ['a shared fault beside a right answer needs timing', [RIGHT, [WRONG, WRONG]], {}, undefined],
    ['a mended route beside a right answer needs timing', [[WRONG, ok()], RIGHT], {}, undefined],
    ['one wrong answer fails', [RIGHT, [ok(), WRONG]], {}, 'wrong new-faults'],
    [
      'a new fault beside a shared one fails',
      [
        [WRONG, WRONG],
        [ok(), WRONG],
      ],
      {},
      'wrong new-faults',
    ],
    [
      'a route that is no longer answered fails',
      [RIGHT, [ok(), ended('unsupported')]],
      {},
      'wrong new-faults',
    ],
    ['a higher cost fails', [RIGHT, [ok(10), ok(11)]], {}, 'wrong new-faults'],
    ['--max-expanded excuses no higher cost', [[ok(10, 100), ok(11, 50)]], tenPercent, 'wrong new-faults'],
    ['a fault fails though the budget is spent', [[ok(), WRONG]], { isComplete: false }, 'wrong new-faults'],
    ['a fault fails with no base', [[undefined, WRONG]], { base: 'absent' }, 'wrong new-faults'],
    ['a spent budget decides nothing', [RIGHT], { isComplete: false }, 'undecided not-all-verified'],
    ['shared faults alone decide nothing', [[WRONG, WRONG]], {}, 'undecided only-shared-faults'],
    [
      'no answer checks nothing',
      [[ended('unsupported'), ended('unsupported')]],
      {},
      'undecided nothing-checked',
    ],
    ['giving up alone decides nothing', [[givenUp(), givenUp()]], {}, 'undecided always-gave-up'],
    ['a right plug-in with no base is new', [[undefined, ok()]], { base: 'absent' }, 'new no-base'],
    [
      'a broken base decides nothing',
      [[undefined, ok()]],
      { base: { error: 'e' } },
      'undecided base-not-loaded',
    ],
    ['a base that is never right decides nothing', [[WRONG, ok()]], {}, 'undecided base-never-right'],
    ['more vertices pass with no limit', [[ok(1, 100), ok(1, 900)]], {}, undefined],
    ['vertices at the limit pass', [[ok(1, 100), ok(1, 110)]], tenPercent, undefined],
    ['vertices past the limit fail', [[ok(1, 100), ok(1, 111)]], tenPercent, 'slower more-expanded'],
    [
      'one more vertex fails a limit of 0',
      [[ok(1, 1e6), ok(1, 1e6 + 1)]],
      { maxExpanded: 0 },
      'slower more-expanded',
    ],
    ['uncounted vertices need timing', [RIGHT], tenPercent, undefined],
  ])('%s', (_, rows, more, expected) => {
    const pairs = rows.map(([old, now]) => ({ old, now }));
    const decision = decideByAnswers(
      { pairs, isComplete: true, base: 'loaded', ...more },
      { ...LIMITS, ...more },
    );
    expect(decision && `${VERDICT_OF[decision.cause]} ${decision.cause}`).toBe(expected);
  });
});

describe('from the times', () => {
  const samplesOf = (count, change, spread = 0.001) =>
    Array.from({ length: count }, (_, sample) => {
      const score = Math.log(1 + change) + (sample % 2 ? spread : -spread);
      return { first: score, typical: score, total: score, repeatSpeedup: 1 };
    });
  /** Only the first sample of a gate has the memory. */
  const prepared = (oldMs, newMs, megabytes = [1, 1]) => ({
    map: 'm',
    samples: oldMs.map((_, sample) =>
      [oldMs, newMs].map((times, version) => ({
        prepareMs: times[sample],
        memoryBytes: sample === 0 ? 1e6 * megabytes[version] : null,
      })),
    ),
  });
  const each = (count, ms) => Array(count).fill(ms);
  const decide = (samples, ...preparations) => {
    const decision = decideByTimes(samples, preparations, LIMITS);
    return decision && `${VERDICT_OF[decision.cause]} ${decision.cause}`;
  };

  test.each([
    [6, 0, 0.001, 'passed within-limit'],
    [6, -0.3, 0.001, 'passed within-limit'],
    [6, 0.015, 0.001, 'passed within-limit'],
    [6, 0.025, 0.001, 'slower over-limit'],
    [4, 0, 0.001, undefined],
    [4, 1, 0.001, undefined],
    [7, 0, 0.001, undefined],
    [6, 0, 0.1, undefined],
  ])('%i samples of a change of %d ± %d give: %s', (count, change, spread, expected) => {
    expect(decide(samplesOf(count, change, spread))).toBe(expected);
  });

  const [PASSED, TIME, MEMORY] = [
    'passed within-limit',
    'slower preparation-time',
    'slower preparation-memory',
  ];
  test.each([
    ['51% more time', each(6, 100), each(6, 151), undefined, TIME],
    ['50% more time', each(6, 100), each(6, 150), undefined, PASSED],
    ['21 ms more', each(6, 1), each(6, 22), undefined, TIME],
    ['20 ms more', each(6, 1), each(6, 21), undefined, PASSED],
    ['less time', each(6, 500), each(6, 1), undefined, PASSED],
    ['a slow median and an equal best', each(6, 100), [100, ...each(5, 300)], undefined, PASSED],
    ['a slow best and an equal median', [10, ...each(5, 100)], each(6, 100), undefined, PASSED],
    ['more time in two samples', each(2, 100), each(2, 900), undefined, undefined],
    ['more time in four samples', each(4, 100), each(4, 900), undefined, TIME],
    ['one slow base in four samples', [900, ...each(3, 100)], each(4, 900), undefined, undefined],
    ['one slow base in six samples', [900, ...each(5, 100)], each(6, 900), undefined, TIME],
    ['51% more memory', each(2, 1), each(2, 1), [100, 151], MEMORY],
    ['50% more memory', each(6, 1), each(6, 1), [100, 150], PASSED],
    ['6 MB more', each(6, 1), each(6, 1), [1, 7], MEMORY],
    ['4 MB more', each(6, 1), each(6, 1), [1, 5], PASSED],
  ])('a preparation with %s', (_, oldMs, newMs, megabytes, expected) => {
    const unchanged = prepared(oldMs, oldMs);
    expect(decide(samplesOf(oldMs.length, 0), unchanged, prepared(oldMs, newMs, megabytes))).toBe(expected);
  });

  test('slower queries are named before a slower preparation', () => {
    expect(decide(samplesOf(6, 0.5), prepared(each(6, 1), each(6, 99)))).toBe('slower over-limit');
  });

  test('a preparation is reported by its medians', () => {
    expect(medianPreparation(prepared([1, 2, 9], [4, 50, 5], [2, 3]))).toEqual({
      map: 'm',
      ms: { before: 2, after: 5 },
      bytes: { before: 2e6, after: 3e6 },
    });
  });
});

const COUNTED = { before: 1, after: 1, change: 0 };
test.each([
  ['within-limit', [], null, undefined, 'passed within-limit'],
  ['within-limit', [], COUNTED, 0, 'passed within-limit'],
  ['within-limit', [], null, 0, 'undecided no-expanded-counts'],
  ['within-limit', ['heap'], COUNTED, undefined, 'undecided change-not-measured'],
  ['over-limit', ['heap'], null, 0, 'slower over-limit'],
  ['fails-when-timed', ['heap'], null, 0, 'wrong fails-when-timed'],
  ['version-lost', [], null, 0, 'wrong version-lost'],
  ['base-lost', [], null, 0, 'undecided base-lost'],
  ['base-fails-when-timed', [], null, 0, 'undecided base-fails-when-timed'],
  ['too-noisy', [], null, 0, 'undecided too-noisy'],
])(
  '%s, with %j unmeasured, counts %j and --max-expanded %s, ends as %s',
  (given, unmeasured, expanded, maxExpanded, expected) => {
    const { cause } = confirmPass({ cause: given }, { unmeasured, expanded }, { ...LIMITS, maxExpanded });
    expect(`${VERDICT_OF[cause]} ${cause}`).toBe(expected);
  },
);

describe('the scores', () => {
  const block = (...turns) => turns.map((timesMs) => ({ indexes: [0], timesMs }));

  test('a typical repeat ignores a disturbed turn and an odd block, and the total counts both', () => {
    const blocks = [...Array(8).fill(block([1, 2], [1, 2])), block([9, 2], [1, 6]), block([1, 50], [1, 50])];
    const { typical, total } = repeatScores(blocks);
    expect([Math.exp(typical), Math.exp(total)]).toEqual([expect.closeTo(2), expect.closeTo(140 / 28)]);
  });

  test("maps are pooled by the base's time, and the greatest speed-up of repeats stands for all", () => {
    const onMap = (ratio, first, repeat, repeatSpeedup) => ({
      scores: { first: Math.log(ratio), typical: Math.log(ratio), total: Math.log(2 * ratio), repeatSpeedup },
      baseMs: { first, repeat },
    });
    const { first, typical, total, repeatSpeedup } = pooledScores([onMap(2, 3, 1, 1), onMap(1, 1, 4, 7)]);
    expect([...[first, typical, total].map(Math.exp), repeatSpeedup]).toEqual(
      [7 / 4, 6 / 5, 12 / 5, 7].map((value) => expect.closeTo(value)),
    );
  });

  test.each([
    [[10, 20, 19, 1], []],
    [[10, 21, 19, 1], [1]],
    [[30, 50, 40, 10, 10, 10], [1]],
    [
      [30, 50, 40, 10, 10, 10, 10],
      [1, 2],
    ],
  ])('where routes of 10 ms now take %j, the suspects are %j', (timesMs, suspects) => {
    const pairs = timesMs.map((meanMs, route) => [route, { old: { meanMs: 10 }, now: { meanMs } }]);
    expect([...suspectsAmong(new Map(pairs))]).toEqual(suspects);
  });
});
