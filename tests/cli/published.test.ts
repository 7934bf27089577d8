import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { EXPORTERS } from '../../src/reports/run-formats.js';
import { expectRefusal, QUICK, ROOT, sandbox } from '../support/cli.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { readResults } from '../support/stored.js';

const MACHINES = ['ryzen-5-3400g', 'ryzen-9-5900x'];
const MEASURED_BY = "measured by the PetWars study's authors, in Python";
const SUMMARY =
  'scenario,start_goal,algorithm,mean_ms,std_ms,median_ms,min_ms,visited,path_steps,path_cost\r\n';
const SHORT = 'Short distance,"(1, 8)->(3, 3)"';

test.skipIf(!hasPublicFiles).each([
  [MACHINES[0], '3400G_results.csv'],
  [MACHINES[1], '5900X_results.csv'],
])('%s holds the figures of %s, and nothing that it lacks', async (name, file) => {
  const { rows, machine } = await readResults(name);
  const lines = parse(readFileSync(publicFile('data/study', file)), { columns: true, cast: true });
  expect(rows).toMatchObject(
    lines.map((line) => ({
      meanMs: line.mean_ms,
      stddevMs: line.std_ms,
      medianMs: line.median_ms,
      minMs: line.min_ms,
      cost: line.path_cost,
      steps: line.path_steps - 1,
      expanded: line.algorithm === 'Bellman-Ford' ? null : line.visited,
      maxMs: null,
      samplesMs: null,
    })),
  );
  expect(machine).toMatchObject({ runtime: 'Python', cores: null, memoryBytes: null, os: null });
});

test("a default run stands beside both machines, with the paper's speed-ups, and is never gated on time", async () => {
  const { cli } = sandbox();
  await cli('run', ...QUICK, '--out', 'my-desktop-run/1', '--label', 'amd-ryzen-7-5800x');
  const { code, stdout } = await cli(
    'compare',
    ...MACHINES,
    'my-desktop-run/1',
    '--detail',
    '--max-slowdown',
    '1%',
  );
  expect(code).toBe(3);
  expect(stdout).toMatch(/3400g, measured by.*astar 1\.29–2\.47×.*5900x, measured by.*astar 1\.14–3\.31×/s);
  expect(stdout).toMatch(
    /^ryzen-9-5900x is 3\.21× as fast as.*rows are not gated.*Times faster than ryzen-5-3400g.*\nastar +3\.31×\n/s,
  );
  expect(stdout).toMatch(/ amd-ryzen-7-5…\n.*\namd-ryzen-7-5800x\n/s);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(100);

  const { findings, rows } = JSON.parse(
    (await cli('compare', 'my-desktop-run/1', ...MACHINES, '--format', 'json')).stdout,
  );
  expect([findings, rows.length]).toEqual([[], 15]);
  expect(rows[0].runs.map(({ timesFaster }) => timesFaster)).toEqual([
    1,
    null,
    expect.closeTo(0.1174 / 0.0335, 9),
  ]);
});

test.each(Object.keys(EXPORTERS))('export as %s says who measured them', async (format) => {
  const { stdout } = await sandbox().cli('export', MACHINES[0], '--format', format);
  expect(stdout.replace(/^%.*/gm, '')).toContain("the PetWars study's authors, in Python");
  expect(stdout).not.toMatch(/upper_value|verified|NaN|undefined/);
});

test('so do compare as LaTeX and CSV, a results.csv of theirs, and each of the three charts', async () => {
  const { cli, path, read } = sandbox();
  const compare = async (...args) => (await cli('compare', ...args)).stdout;
  const tables = (await compare(...MACHINES, '--format', 'latex')).match(/\\begin.*?\\end/gs);
  expect(tables.map((table) => table.includes(MEASURED_BY))).toEqual([true, true, true, true]);
  const theirs = join(ROOT, 'results', MACHINES[1], 'results.csv');
  const lines = parse(await compare(MACHINES[0], theirs, '--format', 'csv'), { columns: true });
  expect(new Set(lines.map((line) => `measured by ${line.measured_by}`))).toEqual(new Set([MEASURED_BY]));

  await cli('report', ...MACHINES, '--charts', 'charts');
  const charts = readdirSync(path('charts')).sort();
  expect(charts).toEqual(
    ['expanded', 'speed-up', 'time'].flatMap((chart) =>
      MACHINES.map((name, run) => `${chart}-by-route-${run + 1}-${name}.svg`),
    ),
  );
  for (const chart of charts) expect(read(`charts/${chart}`)).toContain('authors, in Python');
  expect(read(`charts/${charts[2]}`)).toMatch(/of means.*>1\.29×<.*>2\.47×</s);
});

test("both of the game's own files are read, and its counts and costs are checked", async () => {
  const calls = [0.3, 0.1, 0.2].map((ms, call) => `${SHORT},A*,${call + 1},${ms},9,8,16\r\n`);
  const { cli, path } = sandbox({
    'runs.csv': `scenario,start_goal,algorithm,run,time_ms,visited,path_steps,path_cost\r\n${calls.reverse().join('')}`,
    'results.csv': `${SUMMARY}${SHORT},A*,0.2,0.1,0.2,0.1,10,8,16\r\nOwn,"(8, 7)->(9, 1)",A*,1,1,1,1,9,9,20\r\n`,
  });
  expect((await readResults(path('runs.csv'))).rows).toMatchObject([
    { algorithm: 'astar', steps: 7, runs: 3, maxMs: 0.3, medianMs: 0.2, samplesMs: [0.3, 0.1, 0.2] },
  ]);
  const { code, stdout } = await cli('compare', 'runs.csv', 'results.csv', '--format', 'json');
  expect([code, ...JSON.parse(stdout).findings.map(({ detail }) => detail)]).toEqual([
    1,
    'expanded 9 → 10',
    'wrong: it gives a cost of 20, but the verifier finds a cost of 18',
  ]);
});

test.each([
  [`${SHORT},BFS,1,1,1,1,9,8,16`, /game\.csv:2: algorithm: found "BFS"/],
  ['Own,"(0, 0)->(3, 3)",A*,1,1,1,1,9,8,16', /game\.csv:2: start_goal: start \[0,0] is blocked/],
  ['Own,1 to 3,A*,1,1,1,1,9,8,16', /start_goal: expected \(x, y\)->\(x, y\)/],
  [`${SHORT},A*,,1,1,1,9,8,16`, /game\.csv:2: mean_ms: is empty/],
])("the game's line %s is refused", async (line, message) => {
  await expect(readResults(sandbox({ 'game.csv': SUMMARY + line }).path('game.csv'))).rejects.toThrow(
    message,
  );
});

test('a misspelt machine gets a suggestion', async () => {
  expectRefusal(await sandbox().cli('export', 'ryzen-5-3400'), /did you mean "ryzen-5-3400g"/);
});
