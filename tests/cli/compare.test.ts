import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { expectRefusal, FORMAT_1, QUICK, sandbox } from '../support/cli.js';
import { processes, routesOf } from '../support/rows.js';

const fixture = (name) => readFileSync(join(FORMAT_1, name), 'utf8');
const stored = JSON.parse(fixture('results.json'));

test("a version 1 folder opens whole, and its rows match today's", async () => {
  const { cli } = sandbox();
  expect(JSON.parse((await cli('export', FORMAT_1, '--format', 'json')).stdout)).toMatchObject(stored);
  await cli('run', ...QUICK, '--routes', 'petwars', 'petwars-extra', '--out', 'now');
  for (const run of [FORMAT_1, join(FORMAT_1, 'results.csv')]) {
    const { code, stdout } = await cli('compare', run, 'now/results.csv', '--format', 'json');
    const { findings, rows } = JSON.parse(stdout);
    expect([code, rows.filter(({ runs }) => !runs.includes(null)).length]).toEqual([0, 15]);
    expect(findings.filter(({ kind }) => kind !== 'extra')).toEqual([]);
  }
});

test('a default run with far-base and crossing is undecided against a new one, which lacks them', async () => {
  const { cli } = sandbox();
  await cli('run', ...QUICK, '--out', 'now');
  const { code, stdout } = await cli('compare', FORMAT_1, 'now', '--format', 'json');
  expect([code, ...JSON.parse(stdout).means.map(({ routes }) => routes)]).toEqual([3, 3, 3, 3]);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'undecided', passed: false });
  expect((await cli('compare', 'now', 'now/results.csv', '--strict')).code).toBe(0);
});

test.each([
  ['table', /Regression in worse: astar on short \(petwars\): expanded 9 → 10/],
  ['markdown', /Failed: 1 regression.*\| astar \|/s],
  ['csv', /,regression: expanded 9 → 10,.*\(geometric mean\)/s],
  ['json', /"passed": false/],
])('a regression exits with 1 as %s', async (format, pattern) => {
  const worse = { ...stored, label: 'worse', rows: stored.rows.with(1, { ...stored.rows[1], expanded: 10 }) };
  const { code, stdout } = await sandbox({ 'worse/results.json': worse }).cli(
    'compare',
    FORMAT_1,
    'worse',
    '--format',
    format,
  );
  expect([code, stdout]).toEqual([1, expect.stringMatching(pattern)]);
});

test.each([
  [['new'], /format 2, from a newer petwars-bench/],
  [[], /at least two runs/],
  [['other'], /nothing to compare with .*: they share no map/],
  [['empty'], /empty: has no rows/],
  [['bad.csv'], /bad\.csv:3: expanded: expected a number, found "nine"/],
  [[FORMAT_1, '--max-slowdown', '0.1'], /a percentage such as 10%/],
])('compare with %j is refused', async (args, message) => {
  const { cli } = sandbox({
    'new/results.json': { formatVersion: 2 },
    'other/results.json': { ...stored, rows: stored.rows.map((row) => ({ ...row, mapHash: 'another' })) },
    'empty/results.json': { ...stored, rows: [] },
    'bad.csv': fixture('results.csv').replace(',9,25,', ',nine,25,'),
  });
  expectRefusal(await cli('compare', FORMAT_1, ...args), message);
});

test('steady gives intervals around its estimates, and they survive CSV', async () => {
  const { cli, json, read, write } = sandbox();
  const { stdout } = await cli(
    'run',
    '--protocol',
    'steady',
    '--runs',
    '5',
    '--limit',
    '2',
    '--no-prime',
    '--out',
    'r',
  );
  expect(stdout).toMatch(/5 fresh processes.*95% interval/s);
  for (const row of json('r/results.json').rows) {
    expect([row.status, row.samplesMs.length, row.relativeTimes.length]).toEqual(['ok', 5, 5]);
    expect(row.meanLowMs < row.meanMs && row.meanMs < row.meanHighMs).toBe(true);
    expect(row.speedupLow <= row.speedup && row.speedup <= row.speedupHigh).toBe(true);
  }
  expect(parse(read('r/results.csv'), { columns: true })[0].protocol).toBe('steady');
  const twice = (row) => ({ ...row, relativeTimes: row.relativeTimes.map((time) => 2 * time) });
  write('slower.json', { ...json('r/results.json'), rows: json('r/results.json').rows.map(twice) });
  const compared = await cli('compare', 'r/results.csv', 'slower.json', '--format', 'json');
  expect(JSON.parse(compared.stdout).timeChanges.map(({ value }) => value)).toEqual(
    Array(3).fill(expect.closeTo(2, 6)),
  );
});

test('a speed-up whose interval includes 1 is shown as a tie, with its figure', async () => {
  const rows = routesOf({ dijkstra: [processes([1, 2, 3])], astar: [processes([2, 1.5, 2])] }).flat();
  const { stdout } = await sandbox({
    'r.json': { ...stored, protocol: { ...stored.protocol, name: 'steady' }, rows },
  }).cli('export', 'r.json');
  expect(stdout).toMatch(/astar .* ~1\.33× +0\.30–5\.97×.*Fastest: a tie/s);
});

test('the exports for trackers are in nanoseconds, with distinct names and no wrong row', async () => {
  const [first] = stored.rows;
  const { cli } = sandbox({
    'r.json': { ...stored, rows: [first, first, { ...stored.rows[1], status: 'wrong' }] },
  });
  const exported = async (format) => JSON.parse((await cli('export', 'r.json', '--format', format)).stdout);
  const names = ['petwars / short / dijkstra', 'petwars / short / dijkstra (2)'];
  const [value, lower, upper] = [first.medianMs, first.minMs, first.maxMs].map((ms) =>
    expect.closeTo(ms * 1e6, 3),
  );
  expect(await exported('github-benchmark')).toEqual(
    names.map((name) => ({ name, unit: 'ns', value, range: expect.any(String), extra: expect.any(String) })),
  );
  const measures = { latency: { value, lower_value: lower, upper_value: upper }, expanded: { value: 14 } };
  expect(await exported('bencher')).toEqual({ [names[0]]: [{ measures }], [names[1]]: [{ measures }] });
  expect(await exported('bencher-v0')).toEqual({ [names[0]]: measures, [names[1]]: measures });
});

test("users' text stays text in LaTeX", async () => {
  const rows = [{ ...stored.rows[0], route: '\\input{x}&_%', algorithm: '[a]' }];
  const { stdout } = await sandbox({ 'r.json': { ...stored, label: 'a\n\\bad', rows } }).cli(
    'export',
    'r.json',
    '--format',
    'latex',
  );
  expect(stdout).toContain('\\textbackslash{}input\\{x\\}\\&\\_\\%');
  expect(stdout).toMatch(/^\{\[}a] & 16 & 14/m);
  expect(stdout).not.toMatch(/^\\bad|^[^%\n].*[µ×]/m);
});

test('it says when calls last under 20 ticks of the clock', async () => {
  const timed = (timerResolutionNs) => ({
    ...stored,
    machine: { ...stored.machine, timerResolutionNs },
    rows: stored.rows.map((row, index) => ({ ...row, medianMs: index < 2 ? 0.0019 : 0.0021 })),
  });
  const { cli } = sandbox({ 'coarse.json': timed(100), 'fine.json': timed(10) });
  const note = /ticks every 100 ns, and calls last under 20 ticks in 2 of 15/;
  expect((await cli('export', 'coarse.json')).stdout).toMatch(note);
  const { notes } = JSON.parse((await cli('compare', 'fine.json', 'coarse.json', '--format', 'json')).stdout);
  expect(notes).toEqual([{ run: 1, text: expect.stringMatching(note) }]);
});
