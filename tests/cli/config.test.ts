import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { withConfig } from '../../src/commands/run/config.js';
import { parseRunOptions } from '../../src/commands/run/options.js';
import { setUpRun } from '../../src/commands/run/setup.js';
import { runBenchmark } from '../../src/index.js';
import { EXPORTERS } from '../../src/reports/run-formats.js';
import { formatJson } from '../../src/util/json.js';
import { builtInFile, builtInNames } from '../../src/util/paths.js';
import { EXAMPLE_PLUGIN, expectRefusal, QUICK, QUICK_OPTIONS, ROOT, sandbox } from '../support/cli.js';
import { configSchema } from '../support/config-schema.js';

const MAP = { type: 'grid', rows: ['....', '.#..', '....'] };
const ROUTES = { map: 'level.json', routes: [0, 1, 2].map((y) => ({ start: [0, y], goal: [3, 2 - y] })) };
const EXPERIMENT = {
  algorithms: ['jps', { id: 'astar', weight: [1.2, 2] }],
  suites: [
    { group: 'mine', routes: 'data/*-routes.json', limit: 2 },
    { group: 'noise', generate: 'random', size: [8, 12], density: [0.1, 0.3], randomRoutes: 1 },
  ],
};
const FILES = {
  'paper/data/level.json': MAP,
  'paper/data/level-routes.json': ROUTES,
  'paper/all.json': EXPERIMENT,
};
const exact = ({ rows }) =>
  rows.map(({ group, sweep, mapHash, routeHash, algorithm, cost }) => [
    group,
    sweep,
    mapHash,
    routeHash,
    algorithm,
    cost,
  ]);

async function setupOf(options) {
  const settings = parseRunOptions(await withConfig(options, () => {}, Object.keys(EXPORTERS)));
  return setUpRun(settings, () => {});
}

test('a config sweeps algorithms and maps, and its shards merge into the same run', async () => {
  const { run, cli, read } = sandbox(FILES);
  const whole = await run('--config', 'paper/all.json', '--out', 'whole');
  expect(whole.plan.algorithms).toEqual(['jps', 'astar:weight=1.2', 'astar:weight=2']);
  expect(
    whole.rows
      .filter(({ algorithm }) => algorithm === 'jps')
      .map(({ group, map, sweep }) => [group, map, sweep]),
  ).toEqual([
    ['mine', 'level', null],
    ['mine', 'level', null],
    ['noise', 'random-8x8-d0.1', 'size=8:density=0.1'],
    ['noise', 'random-8x8-d0.3', 'size=8:density=0.3'],
    ['noise', 'random-12x12-d0.1', 'size=12:density=0.1'],
    ['noise', 'random-12x12-d0.3', 'size=12:density=0.3'],
  ]);
  expect(whole.options.suites[0].routes).toEqual(['paper/data/level-routes.json']);

  await Promise.all(
    [1, 2].map((shard) => run('--config', 'paper/all.json', '--shard', `${shard}/2`, '--out', `s${shard}`)),
  );
  const merged = JSON.parse((await cli('merge', 's1', 's2', '--out', 'merged', '--format', 'json')).stdout);
  expect(exact(merged)).toEqual(exact(whole));
  const lines = (folder) =>
    parse(read(`${folder}/summary.csv`)).map((cells, _, [head]) => cells.slice(0, head.indexOf('mean_ms')));
  expect([lines('merged'), lines('whole').length]).toEqual([lines('whole'), 1 + 5 * 3]);
});

test("it resumes from another folder, with the config gone and a program started in the config's", async () => {
  const program = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { op, queries } = JSON.parse(line);
    const answers = queries?.map(() => ({ ns: 1, path: null }));
    console.log(JSON.stringify(op === 'hello' ? { name: 'idle', guarantee: 'valid' } : { ns: 1, answers }));
  });`;
  const config = {
    ...EXPERIMENT,
    ...QUICK_OPTIONS,
    algorithms: ['bfs'],
    program: 'node idle.cjs',
    out: '../r',
  };
  const { path, remove, cli, json } = sandbox({
    ...FILES,
    'paper/all.json': config,
    'paper/idle.cjs': program,
  });
  const begun = await runBenchmark({ config: path('paper/all.json'), signal: AbortSignal.abort() });
  expect([begun.partial, begun.options.programFolder]).toEqual([true, 'paper']);
  remove('paper/all.json');
  await cli('run', '--resume', 'r', '--program', config.program);
  const { partial, rows } = json('r/results.json');
  expect([partial, rows.length, rows.at(-1).group, rows.at(-1).status]).toEqual([
    false,
    12,
    'noise',
    'wrong',
  ]);
});

describe('a flag wins', () => {
  const setupWith = (flags, config = EXPERIMENT) => {
    const { path } = sandbox({ ...FILES, 'paper/all.json': config });
    return setupOf({ config: path('paper/all.json'), ...flags });
  };
  const shape = ({ parts }) => parts.map(({ map, routes }) => `${map.name} ${routes.length}`);

  test("over the config's key and each suite's, which wins over the config's", async () => {
    const config = { ...EXPERIMENT, runs: 7, limit: 1, baseline: 'jps' };
    expect(shape(await setupWith({}, config))[0]).toBe('level 2');
    const setup = await setupWith({ limit: 3, randomRoutes: 4, runs: 2, algorithms: 'bfs' }, config);
    expect([...shape(setup).slice(0, 2), setup.settings.runs, setup.baseline]).toEqual([
      'level 3',
      'random-8x8-d0.1 3',
      2,
      'bfs',
    ]);
  });

  test('--routes over all the suites, and --map over a generated one', async () => {
    expect(shape(await setupWith({ routes: 'petwars' }))).toEqual(['petwars 5']);
    const setup = await setupOf({ config: 'quests', map: 'petwars', randomRoutes: 2 });
    expect(shape(setup)).toEqual(['petwars 8']);
    expect(setup.parts[0].routes.map(({ problem }) => problem.quests.length)).toEqual([
      5, 5, 10, 10, 15, 15, 20, 20,
    ]);
  });

  test('--random-routes over route files, where their map is given', async () => {
    expect(
      shape(await setupWith({ randomRoutes: 2 }, { map: 'rooms', suites: [{ routes: 'rooms' }] })),
    ).toEqual(['rooms-48x32 2']);
    await expect(setupWith({ randomRoutes: 2 }, { routes: 'rooms' })).rejects.toThrow(
      /all.json:2:\d+: routes: .*add --map/,
    );
  });

  test('over its format; and a plug-in is found beside it', async () => {
    const config = { format: 'summary', plugin: 'mine=code.mjs', algorithms: 'astar', limit: 1 };
    const { cli } = sandbox({ 'a/c.json': config, 'a/code.mjs': readFileSync(EXAMPLE_PLUGIN) });
    expect((await cli('run', '--config', 'a/c.json', ...QUICK)).stdout).toMatch(
      /^map,.*\npetwars,astar,.*\npetwars,mine,1,1/,
    );
    expect((await cli('run', '--config', 'a/c.json', ...QUICK, '--format', 'latex')).stdout).toContain(
      'tabular',
    );
  });
});

test.each([
  [
    'random',
    ['--size', '9x7', '--density', '0.3'],
    { size: '9x7', density: 0.3 },
    'random-9x7-d0.3-s4',
    'm.json',
  ],
  ['roads', ['--nodes', '50'], { nodes: 50 }, 'roads-50-s4', 'roads-50-s4.gr'],
])('a suite of generated %s is what generate writes', async (kind, flags, keys, name, file) => {
  const { cli, path } = sandbox();
  await cli('generate', kind, ...flags, '--seed', '4', '--out', file);
  const partOf = async (suite) => (await setupOf({ randomRoutes: 3, seed: 4, suites: [suite] })).parts[0];
  const [made, read] = [await partOf({ generate: kind, ...keys }), await partOf({ map: path(file) })];
  expect([made.map.name, read.map.name, made.map.hash, made.routes]).toEqual([
    name,
    name,
    read.map.hash,
    read.routes,
  ]);
});

const suite = (keys) => ({ suites: [{ generate: 'maze', randomRoutes: 1, ...keys }] });
const isValid = new Ajv().compile(configSchema());

test.each([
  [{ protocl: 'once' }, /c\.json:2:\d+: unknown key "protocl"; did you mean "protocol"/],
  [{ runs: [1, 2] }, /:2:\d+: runs: expected a number/],
  [{ format: 'tex' }, /format: found "tex"; did you mean "latex"/],
  [{ algorithms: [{ id: 'astar', wieght: 2 }] }, /:3:\d+: algorithms\[0\]: .*did you mean "weight"/],
  [{ algorithms: [{ id: 'astar', weight: [2, 0.5] }] }, /weight=0.5: weight must be a number from 1 to/],
  [{ algorithms: [{ id: 'astar', weight: [] }] }, /algorithms\[0\].weight: must not be empty/],
  [{ algorithms: [{ weight: 2 }] }, /expected an id, or an object with an "id"/],
  [suite({ sise: 9 }), /:6:\d+: suites\[0\]: unknown key "sise"; did you mean "size"/],
  [suite({ generate: 'mase' }), /did you mean "maze"/],
  [suite({ size: [9, 0] }), /suites\[0\].size: expected W or WxH/],
])('the config %j is refused, by the schema too', async (config, message) => {
  await expect(setupOf({ config: sandbox({ 'c.json': config }).path('c.json') })).rejects.toThrow(message);
  expect(isValid(config)).toBe(false);
});

test.each([
  [MAP, /this looks like a map/],
  [ROUTES, /this looks like a route file/],
  [{ algorithms: ['astr'] }, /:3:\d+: algorithms\[0\]: unknown algorithm "astr"; did you mean "astar"/],
  [suite({ density: 0.1 }), /density: does not apply to maze/],
  [suite({ map: 'city' }), /suites\[0\]: generate and map exclude each other/],
  [suite({ randomRoutes: undefined }), /its maps need randomRoutes/],
  [suite({ size: [9, 9] }), /size\[1\]: this value is repeated/],
  [suite({ size: 99_999 }), /size: .*over the limit/],
  [suite({ agents: 2, changes: 1 }), /agents and changes exclude each other/],
  [{ suites: [{ routes: 'city', quests: 2 }] }, /quests is for randomRoutes/],
  [{ suites: [{ routes: 'city', seed: [1, 2] }] }, /seed: is for randomRoutes or generate/],
  [{ algorithms: ['astar'], baseline: 'astr' }, /:\d+: baseline: found "astr"; did you mean "astar"/],
  [{ suites: [{ group: 'a' }] }, /a suite needs routes, map or generate/],
])('the config %j is refused', async (config, message) => {
  await expect(setupOf({ config: sandbox({ 'c.json': config }).path('c.json') })).rejects.toThrow(message);
});

test('a misspelt study gets one line', async () => {
  expectRefusal(await sandbox().cli('run', '--config', 'heuristic'), /did you mean "heuristics"/);
});

test('the schema in the package is that of the options, and takes the example', async () => {
  await expect(formatJson(configSchema(), 2)).toMatchFileSnapshot(join(ROOT, 'config.schema.json'));
  expect(isValid(EXPERIMENT)).toBe(true);
});

test.each(builtInNames('studies'))('the study %s fits the schema, and loads', async (name) => {
  expect(isValid(JSON.parse(readFileSync(builtInFile('studies', name), 'utf8')))).toBe(true);
  expect((await setupOf({ config: name })).routeCount).toBeGreaterThan(2);
});

test('the corner rules are tried on the same routes', async () => {
  const [first, ...others] = (await setupOf({ config: 'corners' })).parts.map(({ routes }) =>
    routes.map(({ problem }) => problem),
  );
  expect(others).toEqual([first, first, first]);
});
