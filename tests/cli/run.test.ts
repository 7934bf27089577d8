import { readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { QUICK, sandbox } from '../support/cli.js';

const openGrid = (side) => ({ type: 'grid', rows: Array(side).fill('.'.repeat(side)) });

test('with no flags it runs the study, prints a table and writes the folder', async () => {
  const { cli, path, read, json } = sandbox();
  const { code, stdout } = await cli('run');
  expect(code).toBe(0);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(100);
  expect(stdout).toMatch(/cost +expanded +relaxations +min +mean +max +std-dev +median +speed-up/);
  expect(stdout).toContain('All costs agree: 15 answers verified');
  for (const mark of ['\x1b', '…']) expect(stdout).not.toContain(mark);

  const folder = `results/${readdirSync(path('results'))[0]}`;
  expect(readdirSync(path(folder)).sort()).toEqual([
    'machine.json',
    'results.csv',
    'results.json',
    'samples.csv',
    'summary.csv',
  ]);
  const { rows, protocol, machine, label } = json(`${folder}/results.json`);
  expect(protocol).toMatchObject({ name: 'paper', warmup: 1, runs: 30, primed: true, baseline: 'dijkstra' });
  expect(rows.map((row) => row.cost)).toEqual([16, 30, 38, 25, 29].flatMap((cost) => [cost, cost, cost]));
  expect(rows[1].speedup).toBeCloseTo(rows[0].meanMs / rows[1].meanMs, 9);
  const product = (id) =>
    rows.filter((row) => row.algorithm === id).reduce((all, row) => all * row.medianMs, 1);
  const [fastest] = ['dijkstra', 'astar', 'bellman-ford'].sort((a, b) => product(a) - product(b));
  expect(stdout).toMatch(new RegExp(`^Fastest: (a tie between )?${fastest}\\b`, 'm'));
  expect(json(`${folder}/machine.json`)).toEqual(machine);
  expect(Object.values(machine)).not.toContain(hostname());

  const lines = parse(read(`${folder}/results.csv`), { columns: true });
  expect(lines[2]).toMatchObject({
    label,
    protocol: 'paper',
    start: '[1,8]',
    expanded: '',
  });
  expect(Math.abs(lines[2].mean_ms / rows[2].meanMs - 1)).toBeLessThan(0.001);
  const samples = parse(read(`${folder}/samples.csv`), { columns: true });
  const samplesMs = rows.flatMap((row) => row.samplesMs);
  expect(samples.filter(({ ms }, call) => !(Math.abs(ms - samplesMs[call]) <= ms / 1000))).toEqual([]);
  expect(samples).toHaveLength(15 * 30);
});

test.each(['table', 'csv', 'json', 'markdown'])(
  'run --format %s and export print the same',
  async (format) => {
    const { cli, read } = sandbox();
    const { stdout } = await cli('run', ...QUICK, '--out', 'r', '--format', format);
    expect(stdout).toContain('bellman-ford');
    const run = format === 'markdown' ? 'r/results.json' : 'r';
    expect((await cli('export', run, '--format', format)).stdout).toBe(stdout);
    if (format === 'csv' || format === 'json') expect(read(`r/results.${format}`)).toBe(stdout);
  },
);

test('several route files make one run, each on its own map', async () => {
  const { run } = sandbox({
    'maps/m.json': openGrid(3),
    'routes/r.json': { map: '../maps/m.json', routes: [{ start: [0, 0], goal: [2, 0] }] },
  });
  const { rows, maps } = await run('--routes', 'routes/r.json', 'example-graph', '--algorithms', 'astar');
  expect(rows.map(({ map, cost }) => [map, cost])).toEqual([
    ['m', 2],
    ['example-graph', 11],
  ]);
  expect(maps[0]).toMatchObject({
    definition: { rows: ['...', '...', '...'] },
    preparations: [{ algorithm: 'astar' }],
  });
});

test('--limit, --baseline, --warmup, --verify and --label take effect', async () => {
  const { rows, label, protocol } = await sandbox().run(
    ...'--limit 3 --baseline astar --warmup 0 --verify legal --label a/b'.split(' '),
  );
  expect([...new Set(rows.map((row) => row.route))]).toEqual(['short', 'long', 'random-2']);
  expect(rows[1]).toMatchObject({ algorithm: 'astar', speedup: 1, optimalCost: null });
  expect([label, protocol.warmup, protocol.primed]).toEqual(['a/b', 0, false]);
});

test("--corners and --no-diagonal override the map, and set the file's costs aside", async () => {
  const { run } = sandbox({
    'm.json': { type: 'grid', rows: ['.#.', '...'] },
    'r.json': [{ start: [0, 0], goal: [2, 0], cost: 4 }],
  });
  const runs = await Promise.all(
    [[], ['--corners', 'cut'], ['--corners', 'cut', '--no-diagonal']].map((flags) =>
      run('--map', 'm.json', '--routes', 'r.json', ...flags),
    ),
  );
  expect(runs.map(({ rows }) => rows[0].cost)).toEqual([4, expect.closeTo(2 * Math.SQRT2), 4]);
  expect(new Set(runs.map(({ rows }) => rows[0].mapHash)).size).toBe(3);
  expect(runs.map(({ stderr }) => stderr).join()).not.toContain('warning');
});

test('many routes get a summary, and the rows go to the files', async () => {
  const { cli, json } = sandbox();
  const { stdout } = await cli('run', ...QUICK, '--random-routes', '120', '--seed', '5', '--out', 'r');
  expect(stdout).toMatch(/astar +120\/120/);
  expect(stdout.split('\n').length).toBeLessThan(20);
  expect([json('r/results.json').rows.length, json('r/results.json').paths.length]).toEqual([360, 120]);
});

test("users' text stays text in the terminal, CSV and Markdown", async () => {
  const name = '=1+1|<b>*x*\x1b[2J\n"q",';
  const { cli } = sandbox({
    'm.json': { type: 'graph', edges: [['a', 'b', -2]] },
    'r.json': { map: 'm.json', routes: [{ name, start: 'a', goal: 'b' }] },
  });
  const { code, stdout } = await cli('run', ...QUICK, '--routes', 'r.json', '--out', 'r');
  expect([code, stdout.includes('\x1b')]).toEqual([0, false]);
  expect(stdout).toMatch(/dijkstra +unsupported: the graph has negative edges/);
  expect(parse((await cli('export', 'r', '--format', 'csv')).stdout, { columns: true })[2]).toMatchObject({
    route: `'${name}`,
    cost: '-2',
  });
  expect((await cli('export', 'r', '--format', 'markdown')).stdout).toContain(
    '| =1+1\\|&lt;b&gt;\\*x\\*\\\\u001b\\[2J\\\\n"q",',
  );
});

test('a call over --timeout costs its own row', async () => {
  const { run } = sandbox({
    'm.json': openGrid(1500),
    'r.json': { map: 'm.json', routes: [{ start: [1499, 1499], goal: [1490, 1499] }] },
  });
  const { code, rows } = await run(
    '--routes',
    'r.json',
    '--algorithms',
    'bellman-ford,astar',
    '--timeout',
    '1',
  );
  expect([code, ...rows.map((row) => row.status)]).toEqual([1, 'timeout', 'ok']);
});

test('run --help leads with the common options, and has every flag under a heading', async () => {
  const { stdout } = await sandbox().cli('run', '--help');
  const groups = stdout.split('\n\n').filter((group) => /^ {2}-/m.test(group));
  const flagsIn = (group) => group.match(/(?<=^ {2}(-h, )?)--[a-z-]+/gm).join(' ');
  expect([groups[0], groups.at(-1)].map(flagsIn)).toEqual([
    '--map --routes --random-routes --algorithms --plugin --label --out --format',
    '--help',
  ]);
});

test('list, --help and --version', async () => {
  const { cli } = sandbox();
  expect((await cli('list')).stdout).toMatch(/astar-fast +optimal.*example-graph.*\.scen.*markdown/s);
  expect((await cli('--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  const { stdout: help } = await cli('--help');
  for (const [, command] of help.matchAll(/^ {2}([a-z]+) \[options]/gm)) {
    expect((await cli(command, '--help')).stdout).toContain(`Examples:\n  petwars-bench ${command}`);
  }
});
