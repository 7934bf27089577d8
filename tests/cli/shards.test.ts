import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { runBenchmark } from '../../src/index.js';
import { mergeShards } from '../../src/results/merge.js';
import { readRun } from '../../src/results/read.js';
import { toResults } from '../../src/results/run.js';
import { BIN, expectRefusal, QUICK, QUICK_OPTIONS, sandbox } from '../support/cli.js';
import { available } from '../support/public-files.js';

const hasParallel = available(
  `${spawnSync('parallel', ['--version']).stdout}`.includes('GNU parallel'),
  'GNU parallel',
);
const SUITE = ['--routes', 'petwars', 'example-graph', 'petwars'];
const exact = ({ rows }) =>
  rows.map(({ map, route, algorithm, cost, expanded }) => [map, route, algorithm, cost, expanded]);

test.skipIf(!hasParallel)('shards run under GNU parallel merge into the whole run', async () => {
  const { folder, cli, run, json } = sandbox();
  const command = [process.execPath, BIN, 'run', ...QUICK, ...SUITE, '--shard', '{}/3', '--out', 's{}'];
  execFileSync('parallel', ['--quote', ...command, ':::', '1', '2', '3'], { cwd: folder, stdio: 'pipe' });
  expect([...new Set(json('s2/results.json').rows.map((row) => row.route))]).toEqual(['medium', 'random-2']);
  expect((await cli('merge', 's3', 's1', 's2', '--out', 'whole')).code).toBe(0);
  expect(exact(json('whole/results.json'))).toEqual(exact(await run(...SUITE)));
});

test('each row remembers its machine, and merge refuses all but a whole set', async () => {
  const { cli, json, write, read, path } = sandbox();
  const shards = {
    a: { shard: '1/2' },
    b: {},
    third: { shard: '2/3' },
    rules: { corners: 'no-cut' },
    fewer: { algorithms: ['dijkstra'] },
    calls: { warmup: 3 },
  };
  for (const [name, options] of Object.entries(shards))
    await runBenchmark({ ...QUICK_OPTIONS, shard: '2/2', out: path(name), ...options });
  write('far/results.json', read('b/results.json').replaceAll(json('b/machine.json').id, 'hfar'));
  write('cut/results.json', { ...json('b/results.json'), partial: true });
  const edited = (out, rows) => write(`${out}/results.json`, { ...json('a/results.json'), rows });
  edited('holed', json('a/results.json').rows.toSpliced(4, 1));
  edited('short', json('a/results.json').rows.slice(0, -3));

  await cli('merge', 'a', 'far', '--out', 'whole');
  const { rows, machine, otherMachines } = json('whole/results.json');
  expect([rows[0].machineId, rows[3].machineId, otherMachines[0].id]).toEqual([machine.id, 'hfar', 'hfar']);

  const refusals = {
    a: /missing: 2\/2/,
    'a a b': /shard 1\/2 is repeated/,
    'a third': /shard count 3, against 2/,
    'a rules': /maps and routes/,
    'a fewer': /algorithms dijkstra,/,
    'a calls': /protocol warmup 3, against 1/,
    'a cut': /interrupted/,
    'holed b': /holed: this shard lacks the row of astar on long/,
    'short b': /short: this shard has rows for 2 routes, but should have 3/,
  };
  for (const [names, message] of Object.entries(refusals)) {
    const runs = await Promise.all(names.split(' ').map((name) => readRun(path(name))));
    await expect(mergeShards(runs, () => {}).then(toResults)).rejects.toThrow(message);
  }
  expectRefusal(await cli('merge', 'whole', '--out', 'no'), /not a shard/);
  expectRefusal(await cli('run', '--shard', '0/2'), /--shard: expected I\/N/);
});

test('more shards than routes is fine', async () => {
  const { cli, json } = sandbox();
  for (const index of '12')
    await cli('run', ...QUICK, '--map', 'example-graph', '--shard', `${index}/2`, '--out', index);
  await cli('merge', '1', '2', '--out', 'whole');
  expect(json('whole/results.json').rows).toHaveLength(3);
});
