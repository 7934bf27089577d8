import { expect, test } from 'vitest';
import { comparisonDocument } from '../src/reports/comparison-document.js';
import { describeDifference } from '../src/reports/comparison-findings.js';
import { renderTerminal } from '../src/reports/terminal.js';
import { compareRuns } from '../src/results/compare/compare.js';
import { RowTable } from '../src/results/table.js';
import { FORMAT_1 } from './support/cli.js';
import { readResults } from './support/stored.js';

const stored = await readResults(FORMAT_1);
const NOISE = [1, 1.02, 0.98, 1.01, 0.99, 1.03, 0.97, 1, 1.01, 0.99];

function edited(edit) {
  const results = structuredClone(stored);
  edit(results);
  const rows = new RowTable();
  for (const row of results.rows) rows.push(row);
  return {
    ...results,
    source: 'edited',
    machines: [results.machine],
    rows,
  };
}

/** A steady run on a machine `drift` times slower, in which `slowdown(row)` is the code's own change. */
function steady(drift, slowdown = () => 1, fields = {}, noise = NOISE) {
  return edited((results) => {
    results.protocol.name = 'steady';
    for (const row of results.rows) {
      const relativeTimes = noise.map((factor) => factor * slowdown(row));
      Object.assign(row, {
        relativeTimes,
        referenceMs: noise.map(() => drift),
        medianMs: row.medianMs * drift,
        ...fields,
      });
    }
  });
}

const original = edited(() => {});
const astarBy = (factor) => (row) => (row.algorithm === 'astar' ? factor : 1);
const printed = (comparison) => renderTerminal(comparisonDocument(comparison), false).replaceAll('\n', ' ');

test.each([
  [{ cost: 17 }, 'regression', 'cost 16 → 17'],
  [{ expanded: 10 }, 'regression', 'expanded 9 → 10'],
  [{ status: 'no-path' }, 'regression', 'status ok → no-path'],
  [{ status: 'unsupported' }, 'regression', 'status ok → unsupported'],
  [{ status: 'wrong', note: 'why' }, 'regression', 'wrong: why'],
  [{ expanded: 8 }, 'improvement', 'expanded 9 → 8'],
])('%j is a %s', (fields, kind, detail) => {
  const comparison = compareRuns([original, edited(({ rows }) => Object.assign(rows[1], fields))]);
  expect([...comparison.findings]).toMatchObject([{ kind, algorithm: 'astar', route: 'short' }]);
  expect([...comparison.findings].map(describeDifference)).toEqual([detail]);
  expect(comparison.verdict).toBe(kind === 'improvement' ? 'passed' : 'failed');
});

test('a mended row passes, and one that stays wrong does not', () => {
  const broken = edited(({ rows }) => Object.assign(rows[1], { status: 'wrong' }));
  expect([compareRuns([broken, original]).verdict, compareRuns([broken, broken]).verdict]).toEqual([
    'passed',
    'failed',
  ]);
});

test('rows match by content; missing ones are listed; nothing in common is an error', () => {
  const renamed = edited((results) => {
    results.rows = results.rows
      .slice(1)
      .reverse()
      .map((row) => ({ ...row, map: 'x', route: 'y' }));
  });
  const { verdict, findings } = compareRuns([original, renamed]);
  expect([verdict, ...findings]).toMatchObject(['undecided', { kind: 'missing', algorithm: 'dijkstra' }]);
  const elsewhere = edited(({ rows }) => rows.map((row) => Object.assign(row, { mapHash: 'other' })));
  expect(() => compareRuns([original, original, elsewhere])).toThrow('they share no map');
});

test('it says what differs between machines, protocols and rankings', () => {
  const other = edited(({ machine, protocol, rows }) => {
    machine.cpuModel = 'Other';
    protocol.primed = false;
    for (const row of rows) row.speedupMedian /= astarBy(2)(row);
  });
  const comparison = compareRuns([original, other]);
  expect(printed(comparison)).toMatch(
    /The ranking does not hold.*it started cold, while A warmed the code up.*CPU \(differs\)/,
  );
  expect(comparison.verdict).toBe('passed');
});

test.each([
  ['a slower machine', steady(1.2), true],
  ['code 8% slower', steady(1, astarBy(1.08)), true],
  ['code 25% slower on a faster machine', steady(0.9, astarBy(1.25)), false],
  ['one route twice as slow', steady(1, (row) => (row.route === 'long' ? 2 : 0.85)), false],
  ['faster code', steady(1, astarBy(0.5)), true],
])('the time gate on %s', (_, after, passed) => {
  expect(compareRuns([steady(1), after], { maxSlowdown: 0.1 }).verdict).toBe(passed ? 'passed' : 'failed');
  expect(compareRuns([steady(1), after]).verdict).toBe('passed');
});

test.each([
  [steady(1, astarBy(2), { machineId: 'other' }), 'different machines'],
  [steady(1, astarBy(2), {}, [1, 1.01]), 'too few samples to judge'],
  [steady(1, astarBy(1.3), {}, [0.5, 2, 0.7, 1.4, 1]), 'too few samples to judge at this level of noise'],
  [steady(1, astarBy(1), { doubt: 'unprimed' }), 'timed cold'],
  [steady(1.7), 'too few samples to judge at this level of noise'],
  [original, 'only runs made with --protocol steady'],
])('times that cannot be judged are undecided, and it says why (%#)', (after, reason) => {
  const comparison = compareRuns([steady(1), after], { maxSlowdown: 0.1 });
  expect(printed(comparison)).toContain(reason);
  expect(comparison.verdict).toBe('undecided');
});

const astarRows = (edit) =>
  edited(({ rows }) => rows.filter(({ algorithm }) => algorithm === 'astar').forEach(edit));
const uncounted = astarRows((row) => Object.assign(row, { expanded: null }));
const idle = astarRows((row) => Object.assign(row, { status: 'unsupported', cost: null, expanded: null }));

test.each([
  [
    original,
    astarRows((row) => Object.assign(row, { algorithm: 'a-star' })),
    {},
    'astar is missing (renamed to a-star?)',
  ],
  [original, edited(({ rows }) => rows.splice(1, 1)), {}, 'astar lacks 1 row of the first run'],
  [original, { ...original, partial: true }, {}, 'it was cut short'],
  [original, { ...original, isOutdated: true }, {}, 'the newer run in its folder is unfinished'],
  [uncounted, uncounted, { maxExpanded: 0.05 }, 'astar reports no expanded vertices'],
  [idle, idle, {}, 'astar ran on no route'],
  [
    original,
    astarRows((row) => Object.assign(row, { expanded: null })),
    {},
    'astar no longer reports a figure in 5 rows',
  ],
  [original, original, { maxSlowdown: 0.1 }, 'the times of 15 of 15 rows are not gated'],
])('the verdict names what was not checked (%#)', (before, after, limits, gap) => {
  const comparison = compareRuns([before, after], limits);
  expect(comparison.verdict).toBe('undecided');
  expect(printed(comparison)).toMatch(/To +decide, +\w+/);
  expect(printed(comparison).split('Undecided: ')[1]).toContain(gap);
});

test.each([
  [0.05, 'failed'],
  [0.12, 'passed'],
])('9 → 10 expanded with --max-expanded %d has %s', (maxExpanded, verdict) => {
  const more = edited(({ rows }) => Object.assign(rows[1], { expanded: 10 }));
  expect(compareRuns([original, more], { maxExpanded })).toMatchObject({ verdict, unchecked: [] });
});

test.each([
  [0.01, 0.014, false],
  [1.41, Math.SQRT2, true],
  [16, 16.004, true],
])('against %d in a CSV, a cost of %d passes: %s', (old, now, passed) => {
  const costing = (cost) => edited(({ rows }) => Object.assign(rows[1], { cost }));
  expect(compareRuns([{ ...costing(old), mayBeRounded: true }, costing(now)]).verdict).toBe(
    passed ? 'passed' : 'failed',
  );
});

test.each([
  ['a row', edited(({ rows }) => rows.splice(1, 1))],
  [
    'an algorithm',
    edited((results) =>
      Object.assign(results, { rows: results.rows.filter((row) => row.algorithm !== 'astar') }),
    ),
  ],
])('%s that only the later run has passes, unless it is strict', (_, fewer) => {
  const verdicts = [{}, { strict: true }].map((limits) => compareRuns([fewer, original], limits).verdict);
  expect(verdicts).toEqual(['passed', 'undecided']);
});
