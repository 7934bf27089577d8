import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { EXAMPLE_PLUGIN, HAS_SIGNALS, sandbox } from '../support/cli.js';
import { isRunning } from '../support/own-code.js';

/** This is the example plug-in, which runs `fault` first whenever it is asked the long route. */
const plugin = (fault, setUp = '') => `
import fs from 'node:fs'; import { createPathfinder } from '${new URL('../../dist/core.js', import.meta.url)}';
import { spawn } from 'node:child_process';
import example from '${pathToFileURL(EXAMPLE_PLUGIN)}';
export default { ...example, name: 'mine', async prepare(map) {
  ${setUp};
  const finder = example.prepare(map);
  return { find(start, goal) {
    if (\`\${start} \${goal}\` === '1,8 13,4') { ${fault}; }
    return finder.find(start, goal);
  } };
} };`;

const FLAGS = ['--plugin', 'p.mjs', '--algorithms', 'mine,astar', '--limit', '3'];

test('under paper a plug-in gets 31 calls on a route, and its printing stays out of stdout', async () => {
  const { cli, read } = sandbox({ 'p.mjs': plugin("fs.appendFileSync('calls', '.'); console.log('hello')") });
  const { code, stdout, stderr } = await cli(
    'run',
    '--plugin',
    'p.mjs',
    '--protocol',
    'paper',
    '--format',
    'json',
  );
  const row = JSON.parse(stdout).rows[11];
  expect([code, read('calls').length]).toEqual([0, 31 + row.retaken]);
  expect(row).toMatchObject({
    algorithm: 'mine',
    status: 'ok',
    cost: 38,
    expanded: 56,
  });
  expect(stderr).toContain('a plug-in printed: hello');
});

const FAULTS = [
  ['return [start, goal]', 'wrong', 'step 1, from [1,8] to [13,4], jumps'],
  ['if (!globalThis.asked) { globalThis.asked = true; return [start, goal]; }', 'wrong', 'jumps'],
  ['throw { code: 5 }', 'crashed', 'threw: { code: 5 }'],
  ['return null', 'wrong', 'says "no path"'],
  ['return', 'wrong', 'find returned undefined'],
  ['return [start, null]', 'wrong', 'step 1 of the path, null, is not [x, y]'],
  ['return Promise.resolve([])', 'wrong', 'must be synchronous'],
  ["throw new Error('boom')", 'crashed', 'threw: boom (p'],
  ["Promise.reject(new Error('later'))", 'crashed', 'threw: later'],
  ['process.exit(3)', 'crashed', 'exited with code 3'],
  HAS_SIGNALS
    ? ["process.kill(process.pid, 'SIGSEGV')", 'crashed', 'SIGSEGV']
    : ['process.kill(process.pid)', 'crashed', 'exited the process'],
  ['for (;;);', 'timeout', 'took over 1 s'],
  ['return (function* () {})()', 'wrong', 'a generator'],
];

test.each([
  ['paper', FAULTS],
  ['once', [FAULTS[7], FAULTS[8], FAULTS[10]]],
  ['steady', [FAULTS[0], FAULTS[7], FAULTS[10]]],
])('under %s, each fault costs its own row', async (protocol, faults) => {
  const files = faults.map(([fault], index) => [
    `p${index}.mjs`,
    plugin(fault).replace("'mine'", `'p${index}'`),
  ]);
  const { code, rows } = await sandbox(Object.fromEntries(files)).run(
    ...['--plugin', 'p*.mjs', '--algorithms', 'astar', '--limit', '3'],
    ...['--timeout', '1', '--protocol', protocol],
  );
  const failed = Object.fromEntries(
    rows.filter(({ status }) => status !== 'ok').map((row) => [`${row.algorithm} ${row.route}`, row]),
  );
  expect([code, rows.length, Object.keys(failed).length]).toEqual([
    1,
    3 * (faults.length + 1),
    faults.length,
  ]);
  for (const [index, [fault, status, note]] of faults.entries())
    expect(failed[`p${index} long`], fault).toMatchObject({
      status,
      note: expect.stringContaining(note),
      speedup: null,
    });
});

test('in rounds, a fault at any call costs only its row, and the others get their 31 calls', async () => {
  const late = (name, fault) =>
    plugin(`if ((globalThis.${name} = (globalThis.${name} ?? 0) + 1) === 9) ${fault}`).replace(
      "'mine'",
      `'${name}'`,
    );
  const { cli, read } = sandbox({
    'a.mjs': late('throws', "throw new Error('boom')"),
    'b.mjs': late('rejects', "Promise.reject(new Error('later'))"),
    'c.mjs': plugin("fs.appendFileSync('calls', '.')"),
    'dies.mjs': plugin('process.kill(process.pid)').replace("'mine'", "'dies'"),
    'dies-late.mjs': late('ends', 'process.kill(process.pid)'),
  });
  const rowsOf = async (...files) => {
    const flags = ['--algorithms', 'astar', '--limit', '3', '--protocol', 'paper', '--format', 'json'];
    return JSON.parse((await cli('run', '--plugin', ...files, ...flags)).stdout).rows;
  };
  const failuresIn = (rows) =>
    rows.flatMap(({ algorithm, route, runs }) => (runs === 30 ? [] : `${algorithm} ${route}`));
  const rows = await rowsOf('?.mjs');
  expect(failuresIn(rows)).toEqual(['throws long', 'rejects long']);
  const { retaken } = rows.find(({ algorithm, route }) => algorithm === 'mine' && route === 'long');
  expect(read('calls')).toHaveLength(31 + retaken);
  expect(failuresIn(await rowsOf('dies.mjs', 'dies-late.mjs'))).toEqual(['dies long', 'ends long']);
});

test('by default, each plug-in has globals of its own, and a process asks it a route once', async () => {
  const owning = (name) =>
    `Object.defineProperty(globalThis, 'owner', { value: '${name}' });
    ${plugin("fs.appendFileSync(owner, process.pid + ' ')").replace("'mine'", `'${name}'`)}`;
  const { cli, read } = sandbox({ 'a.mjs': owning('a'), 'b.mjs': owning('b') });
  const { code } = await cli('run', '--plugin', '?.mjs', '--algorithms', 'a,b', '--runs', '2');
  const askers = (read('a') + read('b')).trim().split(' ');
  expect([code, askers.length, new Set(askers).size]).toEqual([0, 4, 4]);
});

test('memory that the first find keeps is shown as preparation', async () => {
  const lazy = plugin('').replace(
    'find(start, goal) {',
    '$& globalThis.table ??= new Float64Array(5e6).fill(1);',
  );
  const { cli, json } = sandbox({ 'p.mjs': lazy });
  const { stdout } = await cli('run', ...FLAGS, '--runs', '2', '--out', 'saved');
  const { memoryBytes, firstCallBytes } = json('saved/results.json').maps[0].preparations[0];
  expect([Math.round(memoryBytes / 1e6), Math.round(firstCallBytes / 1e6)]).toEqual([40, 40]);
  expect(stdout).toMatch(/mine spends .* and\s+40\.\d\s+MB/s);
});

test('running out of memory costs its own row', async () => {
  vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=200');
  const hoarder = sandbox({ 'p.mjs': plugin('for (const all = []; ; ) all.push(new Array(1e5).fill(0.5))') });
  const { rows } = await hoarder.run(...FLAGS).finally(() => vi.unstubAllEnvs());
  expect(rows.map((row) => row.note)).toEqual([null, null, 'ran out of memory', null, null, null]);
});

test('a preparation weighs what it keeps, whatever garbage came before it or from it', async () => {
  const litter = 'Array.from({ length: 200 }, () => new Uint8Array(5e5).fill(1))';
  const keeper = `${plugin(`''`, `globalThis.kept = new Uint8Array(2e7); ${litter}`)}\n${litter};`;
  const { maps } = await sandbox({ 'p.mjs': keeper }).run(...FLAGS);
  expect(maps[0].preparations[0].memoryBytes / 1e7).toBeCloseTo(2, 1);
});

test('a failure in prepare or in priming is reported, and spares the others', async () => {
  const { run, cli } = sandbox({
    'p.mjs': plugin('', "throw new Error('no')"),
    'q.mjs': plugin("return finder.find(start, goal); } else { throw new Error('unknown')"),
    'r.json': { map: 'petwars', routes: [{ start: [1, 8], goal: [13, 4] }] },
  });
  expect((await run(...FLAGS)).rows.slice(4)).toMatchObject([
    { note: 'while preparing: threw: no (p.mjs:6)' },
    { status: 'ok' },
  ]);
  const { stdout } = await cli('run', '--plugin', 'q.mjs', '--routes', 'r.json', '--format', 'json');
  expect(JSON.parse(stdout).rows[3]).toMatchObject({
    status: 'ok',
    note: expect.stringContaining('not primed'),
  });
});

test('it cannot alter the map or the route that others see', async () => {
  const vandalism = `for (const act of [() => { map.movement.diagonal = 1; }, () => { map.width = 1; }, () => { map.data.cells.fill(0); },
    () => { map.neighbors([1, 8])[0][1] = 0; }, () => { map.cost = () => 1; },
    () => { createPathfinder('astar', map).map.data.cells.fill(0); }]) try { act(); } catch {}`;
  const { rows } = await sandbox({
    'p.mjs': plugin(
      'const path = finder.find([...start], [...goal]); start[0] = goal[0] = 0; return path',
      vandalism,
    ),
  }).run(...FLAGS);
  expect(rows.map((row) => row.cost)).toEqual([16, 16, 38, 38, 29, 29]);
});

test.each(HAS_SIGNALS ? ['SIGINT', 'SIGKILL'] : ['SIGKILL'])(
  'no process outlives a run stopped by %s in a hang',
  async (signal) => {
    const fault =
      "const { pid } = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)']); fs.writeFileSync('pids', [process.pid, pid].join(' ')); for (;;);";
    const { start, read } = sandbox({ 'p.mjs': plugin(fault) });
    const { child } = start('run', '--no-prime', ...FLAGS);
    await vi.waitFor(() => expect(read('pids')).toMatch(/\d \d/), { timeout: 30_000 });
    expect(read('pids').split(' ').filter(isRunning)).toHaveLength(2);
    child.kill(signal);
    await vi.waitFor(() => expect([...read('pids').split(' '), child.pid].filter(isRunning)).toEqual([]), {
      timeout: 10_000,
    });
  },
);

test("an error from a plug-in's timer is never put down to another plug-in", async () => {
  const late = plugin('', "setTimeout(() => { throw new Error('late'); }, 30)").replace("'mine'", "'late'");
  const slow = plugin('for (const until = Date.now() + 40; Date.now() < until; );');
  const { rows } = await sandbox({ 'late.mjs': late, 'p.mjs': slow }).run(
    '--plugin',
    'late.mjs',
    '--plugin',
    'p.mjs',
    '--algorithms',
    'late,mine',
  );
  expect([
    ...new Set(rows.filter(({ status }) => status !== 'ok').map(({ algorithm }) => algorithm)),
  ]).toEqual(['late']);
});

test('under once, it learns what a query allocates, through collections and after quick queries', async () => {
  // The arrays are small, since V8 counts the unused end of a heap page as allocated, and large arrays leave much of
  // it.
  const litter = 'for (let n = 0; n < 10_000; n++) globalThis.last = new Array(500).fill(1)';
  const files = {
    'p.mjs': plugin(litter),
    'q.mjs': plugin('globalThis.last = new Float64Array(1e5)').replace("'mine'", "'q'"),
  };
  const flags = '--plugin ?.mjs --algorithms astar --limit 3 --protocol once --runs 1'.split(' ');
  const { rows } = await sandbox(files).run(...flags);
  const [arrays, typed] = rows.slice(4, 6).map(({ allocatedBytes }) => allocatedBytes);
  expect([arrays / 1e7, typed / 1e5]).toEqual([expect.closeTo(4, 0), expect.closeTo(9, -0.5)]);
});

test('objects that once outlived a collection are still made in the young generation', async () => {
  const source = `
    import { getHeapSpaceStatistics } from 'node:v8';
    const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
    const point = (_, n) => [n, n];
    function youngBytesPerPoint(length) {
      const before = youngBytes();
      const points = Array.from({ length }, point);
      const bytes = youngBytes() - before;
      gc({ type: 'minor' });
      return bytes / points.length;
    }
    function probe() {
      for (let n = 0; n < 60; n++) if (youngBytesPerPoint(n < 5 ? 200 : 10_000) < 30) throw new Error('pretenured');
    }
    ${plugin('probe()')}`;
  const flags = '--plugin p.mjs --algorithms mine --protocol paper --no-prime --runs 3'.split(' ');
  const { rows } = await sandbox({ 'p.mjs': source }).run(...flags);
  expect(rows.map(({ status, note }) => note ?? status)).toEqual(Array(5).fill('ok'));
});

test('prepared memory does not depend on the order of the algorithms', async () => {
  const memoryOf = async (algorithms) => {
    const { maps } = await sandbox().run('--algorithms', algorithms, '--map', 'rooms', '--limit', '1');
    return maps[0].preparations.find(({ algorithm }) => algorithm === 'astar').memoryBytes;
  };
  expect((await memoryOf('astar,dijkstra')) / (await memoryOf('dijkstra,astar'))).toBeCloseTo(1, 0.7);
});

test.each(['paper', 'once'])(
  'under %s, an error from a timer costs the row that started it',
  async (protocol) => {
    const late = plugin("setTimeout(() => { throw new Error('late'); })");
    const { code, rows } = await sandbox({ 'p.mjs': late }).run(
      ...FLAGS,
      '--protocol',
      protocol,
      '--runs',
      '1',
    );
    const failed = rows.filter(({ status }) => status !== 'ok');
    expect([code, failed]).toMatchObject([
      1,
      [{ algorithm: 'mine', route: 'long', note: expect.stringContaining('threw: late') }],
    ]);
  },
);

const END_SOON = 'setTimeout(() => process.kill(process.pid), 3)';

test.skipIf(!HAS_SIGNALS).each([
  ['its preparation', plugin('', END_SOON.replace('3)', '30)'))],
  ['its first call', plugin('').replace('return finder', `globalThis.timer ??= ${END_SOON}; return finder`)],
])('a timer from %s that ends every process costs no built-in row, and the run ends', async (_, code) => {
  const flags = ['--plugin', 'p.mjs', '--algorithms', 'astar', '--limit', '1', '--runs', '1'];
  const { rows } = await sandbox({ 'p.mjs': code }).run(...flags);
  // The plug-in's own row may be done before its timer fires.
  expect(rows).toMatchObject([{ algorithm: 'astar', status: 'ok' }, { algorithm: 'mine' }]);
});
