import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRoutes } from '../../src/formats/registry.js';
import { loadMap } from '../../src/index.js';
import { MeshTripVerifier } from '../../src/problems/trip/mesh-verifier.js';
import { EXAMPLE_PLUGIN, expectRefusal, QUICK, ROOT, sandbox } from '../support/cli.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { points } from '../support/square-meshes.js';

const WALKER = join(ROOT, 'docs/examples/my-mesh-walker.js');
const ROOM = {
  type: 'mesh',
  polygons: [points('-5.1,0 5.1,0 5.1,6.1 -5.1,6.1')],
  obstacles: [points('-1.1,1.1 1.1,1.1 1.1,5.1 -1.1,5.1')],
};
const FILES = {
  'room.json': ROOM,
  'routes.csv': 'start,goal\n"[-3.3,2.1]","[4.25,3.1]"\n"[-4.9, 0.3]","[1e-7,0.7]"\n',
};
const ON_ROOM = ['--map', 'room.json', '--routes', 'routes.csv', '--protocol', 'paper'];

/** The plug-in gives polyanya's path to `read`. */
const wrapper = (name: string, read: string, more = "guarantee: 'optimal'") => `
import { createPathfinder } from '${new URL('../../dist/core.js', import.meta.url)}';
export default { name: '${name}', ${more}, prepare(map) {
  const finder = createPathfinder('polyanya', map);
  return { find: (start, goal) => finder.find(start, goal).path, read: ${read} };
} };`;
const ROUNDING = '(path) => path.map(([x, y]) => ({ x: Math.fround(x), y: Math.fround(y) }))';
const firstRows = (rows) => Object.fromEntries(rows.toReversed().map((row) => [row.algorithm, row]));

test('plug-ins are verified on a mesh, and one for grids is told why it cannot run', async () => {
  const forGrids = (name: string, prepare: string) =>
    `export default { name: '${name}', guarantee: 'valid', prepare(map) { ${prepare}; return { find: () => null }; } };`;
  const { run } = sandbox({
    ...FILES,
    'p/a.mjs': forGrids('edits', 'map.vertices[0][0] = 99'),
    'p/b.mjs': wrapper('rounds', ROUNDING, "guarantee: 'optimal', paths: 'waypoints'"),
    'p/c.mjs': wrapper('cuts', '(_, start, goal) => [start, goal]', "guarantee: 'any-angle'"),
    'p/d.mjs': forGrids('loops', 'for (let x = 0; x < map.width; x++) map.cost(x, 0)'),
    'p/e.mjs': forGrids('throws', 'map.movement.corners'),
    'p/f.mjs': wrapper('both', '(path) => (map.width ? null : path)'),
  });
  const { code, rows } = await run(
    ...ON_ROOM,
    '--plugin',
    'p',
    EXAMPLE_PLUGIN,
    WALKER,
    '--gppc',
    process.execPath,
  );
  const { cost } = rows[0];
  const lacks = (key: string) => ({
    status: 'unsupported',
    note: `the map is a mesh, which has no map.${key}`,
  });
  expect(code).toBe(1);
  expect(firstRows(rows)).toMatchObject({
    polyanya: { status: 'ok', start: [-3.3, 2.1], optimalCost: cost },
    edits: { status: 'crashed', note: expect.stringContaining('read only') },
    rounds: { status: 'ok', cost },
    cuts: { status: 'wrong', note: expect.stringMatching(/^step 1, .* leaves the mesh at \[-1\.1,2\.39/) },
    loops: lacks('width'),
    throws: lacks('movement'),
    both: { status: 'ok', cost },
    'my-dijkstra': lacks('neighbors'),
    'my-walker': { status: 'ok' },
    node: { status: 'unsupported', note: 'the map is a mesh, not a grid' },
  });
});

test('a program is sent the mesh, and the table and the summary say how much longer its paths are', async () => {
  const { cli, read } = sandbox({
    ...FILES,
    'walker.mjs': `import { createInterface } from 'node:readline';
      import walker from '${new URL('../../docs/examples/my-mesh-walker.js', import.meta.url)}';
      let finder;
      for await (const line of createInterface({ input: process.stdin })) {
        const { op, map, queries } = JSON.parse(line);
        if (op === 'prepare') finder = walker.prepare(map);
        const answers = queries?.map((ends) => ({ ns: 5000, path: finder.find(...ends) }));
        console.log(JSON.stringify({ name: 'walker', guarantee: 'valid', ns: 5000, answers }));
      }`,
  });
  const flags = ['--map', 'room.json', '--random-routes', '20', '--protocol', 'paper', '--out', 'out'];
  const { code, stdout } = await cli('run', ...QUICK, ...flags, '--program', 'node walker.mjs');
  expect(code).toBe(0);
  const excesses = JSON.parse(read('out/results.json'))
    .rows.filter(({ algorithm }) => algorithm === 'walker')
    .map(({ cost, optimalCost }) => cost / optimalCost - 1);
  const worst = Math.max(...excesses);
  expect(Math.min(...excesses)).toBe(0);
  expect(stdout).toMatch(/longer +at worst/);
  expect(stdout).toMatch(new RegExp(`At worst: .*walker on random-${excesses.indexOf(worst) + 1}\\.`));
  expect(stdout).toMatch(
    new RegExp(`walker +20/20 .* \\+[\\d.]+% +\\+${(100 * worst).toFixed(worst < 1 ? 1 : 0)}%`),
  );
  const [head, ...lines] = read('out/summary.csv')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect(Number(lines.at(-1)[head.indexOf('worst_excess')])).toBeCloseTo(worst, 3);
});

test('rounding to 32 bits is no change between runs, whether they are whole, merged, legal or read from CSV', async () => {
  const { cli, json } = sandbox({
    ...FILES,
    'exact.mjs': wrapper('mine', '(path) => path'),
    'rounds.mjs': wrapper('mine', ROUNDING),
  });
  const run = (out: string, ...flags: string[]) =>
    cli('run', ...QUICK, ...ON_ROOM, '--algorithms', 'polyanya', '--out', out, '--plugin', ...flags);
  await run('exact', 'exact.mjs');
  const legal = await run('legal', 'rounds.mjs', '--verify', 'legal');
  expect([legal.code, legal.stdout]).toEqual([0, expect.stringContaining('All costs agree')]);
  for (const shard of [1, 2]) await run(`s${shard}`, 'rounds.mjs', '--shard', `${shard}/2`);
  await cli('merge', 's1', 's2', '--out', 'merged');
  const stored = json('merged/results.json').paths.find(({ algorithm }) => algorithm === 'mine');
  expect(stored.path[0]).toEqual([-3.3, 2.1].map(Math.fround));
  for (const pair of [
    ['exact', 'merged'],
    ['legal/results.csv', 'exact'],
  ]) {
    const { code, stdout } = await cli('compare', ...pair);
    expect([code, stdout]).toEqual([0, expect.stringContaining('[-4.9,0.3] → [1e-7,0.7]')]);
  }
});

test('without the optimum, an any-angle path on a mesh can still show that a rival is not optimal', async () => {
  const { run } = sandbox({
    ...FILES,
    'p/a.mjs': wrapper('short', ROUNDING, "guarantee: 'any-angle'"),
    'p/b.mjs': wrapper('long', '([start, ...rest]) => [start, [-5, 1], ...rest]'),
  });
  const { rows } = await run(...ON_ROOM, '--plugin', 'p', '--algorithms', 'short,long', '--verify', 'legal');
  expect(firstRows(rows)).toMatchObject({
    short: { status: 'ok' },
    long: { note: expect.stringMatching(/^not optimal/) },
  });
});

test('generate writes the routes that --random-routes runs, even within one polygon', async () => {
  const islands = { type: 'mesh', polygons: [points('-4,0 -1,0 -4,3'), points('0,0 9,0 9,9 0,9')] };
  const { cli, run, json } = sandbox({ 'islands.json': islands });
  const flags = ['--map', 'islands.json', '--within', '-3.5,0.5', '--unreachable', '25%'];
  await cli('generate', 'routes', ...flags, '--count', '4', '--out', 'routes.json');
  const { code, rows } = await run(...flags, '--random-routes', '4', '--algorithms', 'polyanya');
  expect(rows).toMatchObject(json('routes.json').routes.map(({ start, goal }) => ({ start, goal })));
  expect([
    code,
    ...rows.map(({ status, start, goal }) => `${status} ${start[0] < 0} ${goal[0] < 0}`),
  ]).toEqual([0, ...Array(3).fill('ok true true'), 'no-path true false']);
});

test.each([
  ['query', 'run --random-routes 2 --query goals=2'],
  ['quests', 'run --random-routes 2 --quests 2 --changes 2'],
  ['changes', 'run --random-routes 2 --changes 2'],
  ['agents', 'run --routes routes.csv --agents 2'],
  ['agents', 'generate agents'],
])('--%s is refused on a mesh: %s', async (flag, command) => {
  expectRefusal(
    await sandbox(FILES).cli(...command.split(' '), '--map', 'room.json'),
    new RegExp(`--${flag} needs a grid or a graph; a route on mesh "room" has only a start and a goal`),
  );
});

test.runIf(hasPublicFiles)(
  "the verifier's optimum is the published cost of all 2,000 routes of Iron Harvest",
  async () => {
    const file = publicFile('data/mesh/iron-harvest/scene_mp_2p_01.mesh');
    const verifier = new MeshTripVerifier((await loadMap(file)).data);
    const routes = (await readRoutes(`${file}.scen`)).entries.map(({ definition }) => definition);
    expect(routes).toHaveLength(2000);
    expect(routes.filter((route) => !(Math.abs(verifier.optimum(route) / route.cost - 1) < 1e-9))).toEqual(
      [],
    );
  },
);
