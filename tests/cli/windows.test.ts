import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { expandGlobs } from '../../src/util/globs.js';
import { EXAMPLE_PLUGIN, expectRefusal, QUICK, ROOT, sandbox } from '../support/cli.js';

// The binary is started without a shell here, so it gets its arguments as cmd and PowerShell pass them.

test('every argument that takes several files expands globs', async () => {
  const route = (goal) => ({ map: 'petwars', routes: [{ start: [1, 8], goal }] });
  const { cli, json, read } = sandbox({
    'routes/b.json': route([13, 4]),
    'routes/a.json': route([3, 3]),
    'mine/p.mjs': readFileSync(EXAMPLE_PLUGIN),
  });
  const flags = [...QUICK, '--routes', 'routes/*.json', '--plugin', 'mine/*', '--algorithms', 'astar'];
  for (const index of '12') await cli('run', ...flags, '--shard', `${index}/2`, '--out', `shards/${index}`);
  await cli('merge', 'shards/*', '--out', 'shards/3');
  expect(json('shards/3/results.json').rows.map(({ algorithm, cost }) => `${algorithm} ${cost}`)).toEqual([
    'astar 16',
    'my-dijkstra 16',
    'astar 38',
    'my-dijkstra 38',
  ]);
  const { runs } = JSON.parse((await cli('compare', 'shards/[13]', '--format', 'json')).stdout);
  expect(runs.map(({ source }) => source)).toEqual([join('shards/1'), join('shards/3')]);
  await cli('report', 'shards/?');
  expect(read('report.html')).toMatch(/shard 1\/2.*shard 2\/2/s);
  expectRefusal(await cli('merge', 'shrads/*', '--out', 'no'), /shrads\/\*: nothing matches/);
});

test.each([
  ['a[1].json', 'a[1].json'],
  ['c++ (x86)/{b}+*', 'c++ (x86)/{b}+.json'],
  ['runs/*', 'runs/a runs/b runs/link runs/notes'],
  ['runs/*/', 'runs/a runs/b runs/link'],
  ['runs/[!a]', 'runs/b'],
  ['runs/a/../*/x', 'runs/a/x runs/b/x runs/link/x'],
  ['**/x', 'runs/a/x runs/b/x'],
])('the glob %s gives %s', async (pattern, names) => {
  const files = [
    'a[1].json',
    'a1.json',
    'c++ (x86)/{b}+.json',
    'runs/a/x',
    'runs/b/x',
    'runs/notes',
    'runs/.hidden',
  ];
  const { folder, path } = sandbox(Object.fromEntries(files.map((file) => [file, ''])));
  symlinkSync(path('runs/a'), path('runs/link'), 'junction');
  expect(await expandGlobs([`${folder}/${pattern}`])).toEqual(
    names.split(/ (?=runs)/).map((name) => path(name)),
  );
});

test.each([
  ['--from', '1,8', '--to', '13,4'],
  ['--from', '1,8', '--distances', '0,5,7,5'],
])('trace %s %s %s %s means the same when its commas have become spaces', async (...args) => {
  const { cli } = sandbox();
  const typed = await cli('trace', ...args);
  expect(typed.code).toBe(0);
  expect(await cli('trace', ...args.map((arg) => arg.replaceAll(',', ' ')))).toEqual(typed);
  expect(await cli('trace', ...args.flatMap((arg) => arg.split(',')))).toEqual(typed);
});

/** Makes every Node process take itself for Windows, where only some signals can be sent, and no group. */
const AS_WINDOWS = `
Object.defineProperty(process, 'platform', { value: 'win32' });
const kill = process.kill;
process.kill = (pid, signal = 'SIGTERM') => {
  if (pid < 0 || ![0, 'SIGINT', 'SIGTERM', 'SIGKILL'].includes(signal)) throw new Error('kill ENOSYS');
  return kill(pid, signal && 'SIGKILL');
};`;

test('without signals, a hang still costs only its row, and a fault of ours still ends the timing process', async () => {
  const { run, path } = sandbox({
    'windows.mjs': AS_WINDOWS,
    'p.mjs': "export default { name: 'p', guarantee: 'valid', prepare: () => ({ find() { for (;;); } }) };",
  });
  vi.stubEnv('NODE_OPTIONS', `--import=${pathToFileURL(path('windows.mjs'))}`);
  const hung = run('--plugin', 'p.mjs', '--algorithms', 'p,astar', '--limit', '1', '--timeout', '1');
  const child = fork(join(ROOT, 'dist/measure/child/main.js'), [String(process.pid)], {
    execArgv: [],
    serialization: 'advanced',
    silent: true,
  });
  vi.unstubAllEnvs();
  child.send({ kind: 'load', map: null });
  expect(await once(child, 'exit')).toEqual([70, null]);
  expect((await hung).rows.map(({ status }) => status)).toEqual(['timeout', 'ok']);
});
