import { expect, test, vi } from 'vitest';
import { parseRunOptions } from '../src/commands/run/options.js';
import { setUpRun } from '../src/commands/run/setup.js';
import { createMap } from '../src/index.js';
import { EXAMPLE_PLUGIN, QUICK, ROOT, sandbox } from './support/cli.js';

const setupOf = (options) => setUpRun(parseRunOptions(options), () => {}, ROOT);
const grid = (side) => ({ type: 'grid', rows: Array(side).fill('.'.repeat(side)) });
const chain = (lastCost) => ({
  type: 'graph',
  directed: true,
  edges: Array.from({ length: 30_000 }, (_, node) => [`n${node}`, `n${node + 1}`, node === 5 ? lastCost : 1]),
});
const CORNER = [{ start: [0, 0], goal: [1, 1] }];
const LINK = [{ start: 'n0', goal: 'n1' }];

test.each([
  [{}, 'paper', 1, 30],
  [{ algorithms: 'jps,astar', map: 'rooms' }, 'paper', 1, 30],
  [{ routes: 'petwars-agents' }, 'once', 0, 5],
  [{ routes: 'petwars-agents', prime: false }, 'once', 0, 5],
  [{ plugin: EXAMPLE_PLUGIN }, 'once', 0, 8],
  [{ plugin: EXAMPLE_PLUGIN, shard: '1/2' }, 'once', 0, 8],
  [{ algorithms: 'astar,easystar', randomRoutes: 50 }, 'once', 0, 5],
])('%j is timed under %s', async (options, ...wanted) => {
  const { protocol, warmup, runs } = (await setupOf(options)).settings;
  expect([protocol, warmup, runs]).toEqual(wanted);
});

test.each([
  ['a small grid', grid(100), { routes: CORNER }, true],
  ['a large grid', grid(200), { routes: CORNER }, false],
  ['a large grid, as the baseline', grid(200), { routes: CORNER, baseline: 'bellman-ford' }, true],
  ['a large grid, where it is named', grid(200), { routes: CORNER, algorithms: 'bellman-ford' }, true],
  ['a large graph', chain(1), { routes: LINK }, false],
  ['a large graph with a negative edge', chain(-1), { routes: LINK }, true],
])('bellman-ford on %s', async (_, map, options, isKept) => {
  const { entrants, leftOut } = await setupOf({ map: createMap(map), ...options });
  expect([entrants.some(({ id }) => id === 'bellman-ford'), leftOut]).toEqual([
    isKept,
    isKept ? [] : ['bellman-ford'],
  ]);
});

test('the heading says that bellman-ford is left out, in the run and in its export', async () => {
  const { cli } = sandbox({ 'm.json': grid(200) });
  const { stdout } = await cli('run', '--map', 'm.json', '--random-routes', '1', '--out', 'r', ...QUICK);
  expect(stdout).toMatch(/bellman-ford is left out.*\n\nalgorithm/s);
  expect((await cli('export', 'r')).stdout).toBe(stdout);
});

test('a run that began with bellman-ford by default is resumed with it', async () => {
  const { cli, read, write, json, start } = sandbox({ 'm.json': grid(150) });
  const flags = ['--map', 'm.json', '--random-routes', '2', '--algorithms', 'dijkstra,astar,bellman-ford'];
  const { child, done } = start('run', ...flags, '--out', 'r', '--protocol', 'once', '--runs', '2');
  await vi.waitFor(() => expect(read('r/journal.jsonl')).toContain('"options"'), {
    timeout: 30_000,
    interval: 20,
  });
  child.kill('SIGKILL');
  await done;
  // The journal now looks as if a release that had bellman-ford among its defaults had written it.
  write('r/journal.jsonl', read('r/journal.jsonl').replace(/("options":.*?)"algorithms":\[.*?\],/g, '$1'));
  expect((await cli('run', '--resume', 'r')).code).toBe(0);
  expect([json('r/results.json').options.algorithms, json('r/results.json').rows.length]).toEqual([
    undefined,
    6,
  ]);
});
