import { chmodSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EXAMPLE_PLUGIN, expectRefusal, sandbox } from '../support/cli.js';
import { gitIn } from '../support/git.js';
import { gppcEntry, program } from '../support/own-code.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';

const HEADER = 'version 2\nheight 3\nwidth 5\ncost 1 octile\npatch doors.patch\ncommands\n';
const PATCHES =
  'type patch\npatches 3\npatch 0\nheight 3\nwidth 1\nmap\n@\n.\nT\npatch 1\nheight 1\nwidth 1\nmap\n@\npatch 2\nheight 1\nwidth 1\nmap\n.\n';
/** A wall has a door, which closes. A hole then opens above it, and at last the goal is built over. */
const COMMANDS = `P 0 0 2 0
Q 0 0 1 4 1 4
Q 0 0 0 4 0 4.82842712
P 1 1 2 1
Q 1 0 1 4 1 -1
P 2 2 2 0
P 2 1 2 1
Q 2 0 1 4 1 4.82842712
Q 2 0 0 4 0 4
P 3 1 4 1
Q 3 0 1 4 1 -1
`;
const COSTS = [4, 4.83, null, 4.83, 4, null];
const FILES = { 'doors.scen': HEADER + COMMANDS, 'doors.patch': PATCHES };

const rowsOf = ({ rows }, id) => rows.filter(({ algorithm }) => algorithm === id);
const costsOf = (run, id) => rowsOf(run, id).map(({ cost }) => cost && Number(cost.toFixed(2)));

/** The plug-in keeps its own list of blocked cells, so it is right only if it is told of every change. */
const plugin = (name, { update = 'apply(change)', prepare = '', find = '' } = {}) => `
import { appendFileSync } from 'node:fs';
import { octileMoves, shortestPath } from '${new URL('../support/dijkstra.js', import.meta.url)}';
const spin = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
const log = (entry) => appendFileSync('${name}.log', JSON.stringify(entry) + '\\n');
export default { name: '${name}', guarantee: 'optimal', prepare(map) {
  const open = new Set();
  for (let x = 0; x < map.width; x++) for (let y = 0; y < map.height; y++) if (map.cost(x, y) < Infinity) open.add(x + ',' + y);
  const apply = (change) => {
    for (const cell of change.block) open.delete(String(cell));
    for (const cell of change.open) open.add(String(cell));
  };
  ${prepare};
  return {
    find(start, goal) { ${find}; return shortestPath(octileMoves((x, y) => open.has(x + ',' + y), 0), start, goal); },
    ${update === null ? '' : `update(change) { ${update} },`}
  };
} };`;

const UPDATING_PROGRAM = program({
  quick: `reply = { hello: { ...reply, supports: ['update'] }, update: { ns: 500 } }[request.op] ?? reply;
    for (const [x, y, cost, mask] of request.cells ?? []) [map.costs[y * map.width + x], map.moves[y * map.width + x]] = [cost, mask];
    if (map?.edges && request.block) map.edges = [...map.edges.filter(([a, b]) => !request.block.some((edge) => String(edge) === String([a, b]))), ...request.edges];`,
  plain: `if (request.op === 'update') process.exit(1);`,
});
const PROGRAMS = ['--program', 'node program.mjs quick', '--program', 'node program.mjs plain'];

test.each(['once', 'paper', 'steady'])(
  'every kind of entrant answers on the map as it stood, under %s',
  async (protocol) => {
    const { cli } = sandbox({
      ...FILES,
      'with.js': plugin('with'),
      'without.js': plugin('without', { update: null }),
      'program.mjs': UPDATING_PROGRAM,
    });
    const ours = ['astar', 'jps', 'jps-plus', 'subgoal-ch', 'dstar-lite'];
    const flags = ['--algorithms', `${ours}`, '--plugin', 'with.js', 'without.js', ...PROGRAMS];
    const { code, stdout, stderr } = await cli(
      'run',
      '--routes',
      'doors.scen',
      ...flags,
      '--protocol',
      protocol,
      '--runs',
      '2',
      '--format',
      'json',
    );
    expect(code, stderr).toBe(0);
    const run = JSON.parse(stdout);
    for (const id of [...ours, 'with', 'without', 'quick', 'plain']) {
      expect(costsOf(run, id), id).toEqual(COSTS);
      expect(rowsOf(run, id).map(({ epoch, updateMs, note }) => [epoch, updateMs !== null, note])).toEqual(
        [0, 0, 1, 2, 2, 3].map((epoch, index) => [epoch, [2, 3, 5].includes(index), null]),
      );
    }
    expect(rowsOf(run, 'quick')[2].updateMs).toBe(0.0005);
    expect(new Set(rowsOf(run, 'astar').map(({ routeHash }) => routeHash)).size).toBe(6);
  },
);

test('a competition entry and a peer are prepared again', async () => {
  const { run, installPeers, path } = sandbox({
    ...FILES,
    'entry/run': gppcEntry(),
    'entry/greeting': 'hello',
    'package.json': { type: 'module' },
  });
  chmodSync(path('entry/run'), 0o755);
  installPeers();
  const entry = process.platform === 'win32' ? [] : ['--gppc', 'entry/run'];
  const results = await run('--routes', 'doors.scen', '--algorithms', 'ngraph/astar', ...entry);
  for (const id of ['ngraph/astar', ...(entry.length > 0 ? ['entry'] : [])])
    expect(costsOf(results, id)).toEqual(COSTS);
});

test('a plug-in is sent just the cells that changed, once each, and a stale one is wrong', async () => {
  const { cli, read } = sandbox({
    ...FILES,
    'told.js': plugin('told', { update: 'log(change); apply(change)' }),
    'stale.js': plugin('stale', { update: 'apply({ ...change, open: [] })' }),
  });
  const { code, stdout } = await cli(
    'run',
    '--routes',
    'doors.scen',
    '--plugin',
    'told.js',
    'stale.js',
    '--no-prime',
    '--runs',
    '1',
    '--format',
    'json',
  );
  expect(
    read('told.log')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { block: [[2, 1]], open: [] },
    { block: [], open: [[2, 0]] },
    { block: [[4, 1]], open: [] },
  ]);
  const statuses = rowsOf(JSON.parse(stdout), 'stale').map(({ status }) => status);
  expect([code, statuses]).toEqual([1, ['ok', 'ok', 'no-path', 'wrong', 'wrong', 'no-path']]);
});

test('an update that throws or puts off its work costs one row', async () => {
  const { run } = sandbox({
    ...FILES,
    'throws.js': plugin('throws', {
      update: "if (String(change.block) === '4,1') throw new Error('no room'); apply(change)",
    }),
    'later.js': plugin('later', { update: 'return Promise.resolve().then(() => apply(change))' }),
  });
  const results = await run('--routes', 'doors.scen', '--plugin', 'throws.js', 'later.js');
  expect(rowsOf(results, 'throws').map(({ status }) => status)).toEqual([
    'ok',
    'ok',
    'no-path',
    'ok',
    'ok',
    'crashed',
  ]);
  expect(rowsOf(results, 'later')[2]).toMatchObject({
    status: 'wrong',
    note: expect.stringMatching(/update must be synchronous/),
  });
});

/** A door opens and shuts after every ten routes. */
const DOOR = {
  map: 'level.json',
  routes: Array.from({ length: 60 }, (_, index) => ({
    start: [index % 2, index % 3],
    goal: [4 - (index % 5 > 2 ? 1 : 0), (index >> 2) % 3],
    ...(index % 10 === 9 && { update: { [index % 20 === 9 ? 'block' : 'open']: [[2, 1]] } }),
  })),
};
const LEVEL = {
  'level.json': { type: 'grid', rows: ['..#..', '.....', '..#..', '.....'] },
  'door.json': DOOR,
};

test('an update that puts off its work during priming does not end the run', async () => {
  const { run } = sandbox({ ...LEVEL, 'later.js': plugin('later', { update: 'return Promise.resolve()' }) });
  const results = await run('--routes', 'door.json', '--plugin', 'later.js', '--runs', '1');
  expect(rowsOf(results, 'later')[0].status).toBe('ok');
  expect(rowsOf(results, 'later')[9]).toMatchObject({
    status: 'wrong',
    note: expect.stringMatching(/update must be synchronous/),
  });
});

test('the verdict counts repairs and queries together, though few routes pay for a repair', async () => {
  const { cli } = sandbox({
    ...LEVEL,
    'slow-repair.js': plugin('slow-repair', { update: 'spin(60); apply(change)' }),
    'slow-query.js': plugin('slow-query', { find: 'spin(1.5)' }),
  });
  const { stdout } = await cli(
    'run',
    '--routes',
    'door.json',
    '--algorithms',
    'slow-repair,slow-query',
    '--plugin',
    'slow-repair.js',
    'slow-query.js',
    '--runs',
    '3',
    '--out',
    'out',
  );
  expect(stdout).toMatch(/algorithm +updates +slowest repair +repairs +queries +together +speed-up/);
  expect(stdout).toMatch(/slow-repair +6 /);
  expect(stdout).toMatch(
    /Fastest: slow-query, at [\d.]+× slow-repair \(repairs and queries together, 60 routes\)/,
  );
  expect((await cli('report', 'out')).code).toBe(0);
});

test('with --limit and in shards, a route has the same answer, and the updates before it are timed', async () => {
  const { run } = sandbox(FILES);
  const limited = await run('--routes', 'doors.scen', '--algorithms', 'jps-plus', '--limit', '2');
  const numbers = limited.rows.map(({ route }) => Number(route.split('-')[1]) - 1);
  expect(costsOf(limited, 'jps-plus')).toEqual(numbers.map((number) => COSTS[number]));
  expect(limited.rows.at(-1).updateMs).toBeGreaterThan(0);
  const shard = await run('--routes', 'doors.scen', '--algorithms', 'jps-plus', '--shard', '2/2');
  expect(costsOf(shard, 'jps-plus')).toEqual(shard.rows.map(({ route }) => COSTS[route.split('-')[1] - 1]));
});

test('an update that undoes itself begins no epoch', async () => {
  const ends = { start: [0, 1], goal: [4, 1] };
  const routes = [ends, { ...ends, update: { block: [[2, 1]], open: [[2, 1]] } }];
  const { run } = sandbox({ ...LEVEL, 'same.json': { map: 'level.json', routes } });
  const { rows } = await run('--routes', 'same.json', '--algorithms', 'astar');
  expect(rows.map(({ epoch, updateMs }) => [epoch, updateMs])).toEqual([
    [0, null],
    [0, null],
  ]);
});

test('a plug-in can hand the updates of a large unit on to one of our pathfinders', async () => {
  const ends = { start: [0, 0], goal: [4, 0] };
  const { run } = sandbox({
    'wide.json': { type: 'grid', rows: ['......', '......', '......', '......'] },
    'pillar.json': {
      map: 'wide.json',
      routes: [ends, { ...ends, update: { block: [[3, 1]] } }, { ...ends, update: { open: [[3, 1]] } }],
    },
    'wrapper.js': `import { jpsPlus } from '${new URL('../../dist/core.js', import.meta.url)}';
      export default { name: 'wrapper', guarantee: 'optimal', prepare(map) {
        const finder = jpsPlus(map);
        return { find: (start, goal) => finder.find(start, goal).path, update: (change) => finder.update(change) };
      } };`,
  });
  const results = await run(
    '--routes',
    'pillar.json',
    '--unit-size',
    '2',
    '--algorithms',
    'astar',
    '--plugin',
    'wrapper.js',
  );
  expect([results.code, costsOf(results, 'wrapper')]).toEqual([0, [4, 7.41, 4]]);
});

test('a graph is updated by its edges, and each direction is listed', async () => {
  const { run } = sandbox({
    'roads.json': {
      type: 'graph',
      directed: false,
      edges: [
        ['a', 'b', 1],
        ['b', 'c', 1],
        ['a', 'c', 5],
      ],
    },
    'works.json': {
      map: 'roads.json',
      routes: [{}, { block: [['c', 'b']] }, { open: [['b', 'c']] }].map((update) => ({
        start: 'a',
        goal: 'c',
        update,
      })),
    },
    'program.mjs': UPDATING_PROGRAM,
  });
  const results = await run(
    '--routes',
    'works.json',
    '--algorithms',
    'dijkstra,ch',
    '--plugin',
    EXAMPLE_PLUGIN,
    ...PROGRAMS,
  );
  for (const id of ['dijkstra', 'ch', 'my-dijkstra', 'quick', 'plain'])
    expect(costsOf(results, id), id).toEqual([2, 5, 2]);
});

test('on a route with changes, update takes the place of a new prepare, and is never told of the cell under the unit', async () => {
  const { run, read } = sandbox({
    ...LEVEL,
    'walk.json': {
      map: 'level.json',
      routes: [
        {
          start: [0, 1],
          goal: [4, 1],
          changes: [
            {
              after: 1,
              block: [
                [1, 1],
                [2, 1],
                [2, 0],
              ],
            },
          ],
        },
      ],
    },
    'told.js': plugin('told', { prepare: "log('prepare')", update: 'log(change); apply(change)' }),
    'program.mjs': UPDATING_PROGRAM,
  });
  const { code } = await run(
    '--routes',
    'walk.json',
    '--plugin',
    'told.js',
    ...PROGRAMS,
    '--warmup',
    '0',
    '--runs',
    '1',
  );
  expect([code, read('told.log')]).toEqual([0, '"prepare"\n{"block":[[2,1]],"open":[]}\n']);
});

test('gate times updates, and verifies the answers after them', async () => {
  const { cli, write, folder } = sandbox({ ...LEVEL, 'mine.js': plugin('mine', { find: 'spin(0.05)' }) });
  const git = gitIn(folder);
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '--message=first');
  const verdictOn = async (update) => {
    write('mine.js', plugin('mine', { find: 'spin(0.05)', update }));
    return JSON.parse(
      (
        await cli(
          'gate',
          '--plugin',
          'mine.js',
          '--base',
          'main',
          '--routes',
          'door.json',
          '--format',
          'json',
        )
      ).stdout,
    ).verdict;
  };
  expect(await verdictOn('spin(2); apply(change)')).toBe('slower');
  expect(await verdictOn('apply({ ...change, open: [] })')).toBe('wrong');
});

test('gate leaves out the queries that no version is asked', async () => {
  const { cli } = sandbox({
    ...FILES,
    'doors.scen': HEADER + COMMANDS + 'Q 3 0 1 4 1 -1\n'.repeat(6),
    'old.js': plugin('mine', { find: 'spin(12)' }),
    'new.js': plugin('mine', { find: 'spin(24)' }),
  });
  const flags = ['--plugin', 'new.js', '--base', 'old.js', '--routes', 'doors.scen'];
  const { stdout } = await cli('gate', ...flags);
  expect(stdout).toMatch(/Slower/);
  expect(stdout).not.toMatch(/NaN/);
});

test('trace says why a query with a blocked end has no search', async () => {
  const { stdout } = await sandbox(FILES).cli('trace', '--routes', 'doors.scen', '--route', 'route-6');
  expect(stdout).toContain('An end of this route is blocked');
});

test('a published cost that the map does not bear out fails the run', async () => {
  const { run } = sandbox({
    ...FILES,
    'doors.scen': HEADER + COMMANDS.replace('Q 2 0 0 4 0 4\n', 'Q 2 0 0 4 0 -1\n'),
  });
  const { code, rows } = await run('--routes', 'doors.scen', '--algorithms', 'astar');
  expect([code, rows.map(({ disputedCost }) => disputedCost)]).toEqual([
    1,
    [null, null, null, null, -1, null],
  ]);
});

test.each([
  [
    'a missing patch file',
    { 'doors.scen': FILES['doors.scen'].replace('doors.patch', 'gone.patch') },
    /doors\.scen:5: its patch file "gone\.patch" is not at/,
  ],
  [
    'a missing patch',
    { 'doors.scen': `${HEADER}P 0 3 0 0\n` },
    /doors\.scen:7: there is no patch 3: doors\.patch has 3/,
  ],
  [
    'a patch off the map',
    { 'doors.scen': `${HEADER}P 0 0 2 1\n` },
    /doors\.scen:7: patch 0, of 1×3 cells at \[2,1\], reaches off the map/,
  ],
  [
    'a patch before the map',
    { 'doors.scen': `${HEADER}P 0 0 -1 0\n` },
    /doors\.scen:7: the x must be a whole number, at least 0/,
  ],
  [
    'a query off the map',
    { 'doors.scen': `${HEADER}Q 0 0 0 5 0 5\n` },
    /doors\.scen:7: an end of this query is off the map/,
  ],
  ['a line cut short', { 'doors.scen': `${HEADER}Q 0 0 0 4 0` }, /doors\.scen:7: expected 6 numbers after Q/],
  ['no query', { 'doors.scen': `${HEADER}P 0 0 2 0\n` }, /doors\.scen: holds no queries/],
  [
    'a patch that lacks a row',
    { 'doors.patch': PATCHES.replace('T\n', '') },
    /doors\.patch:9: patch 0 has height 3, but ends after 2 rows/,
  ],
  [
    'a row too long',
    { 'doors.patch': PATCHES.replace('T\n', 'T.\n') },
    /doors\.patch:9: patch 0 has width 1, but this row has 2 cells/,
  ],
  [
    'an unknown letter',
    { 'doors.patch': PATCHES.replace('T\n', 'x\n') },
    /doors\.patch:9:1: "x" is not a cell of a patch/,
  ],
  [
    'a patch file cut short',
    { 'doors.patch': PATCHES.replace('patches 3', 'patches 4') },
    /doors\.patch:\d+: expected "patch", found the end of the file/,
  ],
])('%s gets one clear error', async (_, files, message) => {
  expectRefusal(await sandbox({ ...FILES, ...files }).cli('run', '--routes', 'doors.scen'), message);
});

test.each([
  [[{ start: [0, 0], goal: [2, 1], update: { block: [[2, 1]] } }], /routes\[0\]\.goal.*\[2,1\] is blocked/],
  [
    [{ start: [0, 0], goal: [1, 1], update: { open: [[9, 1]] } }],
    /routes\[0\]\.update\.open\[0\].*is not a cell/,
  ],
  [
    [{ start: [0, 0], goal: [1, 1], update: {}, changes: [{ after: 1 }] }],
    /cannot also have quests, changes or agents/,
  ],
  [[{ start: [0, 0], goal: [1, 1], updates: {} }], /did you mean "update"/],
])('a bad route of a JSON scenario gets one clear error: %j', async (routes, message) => {
  expectRefusal(
    await sandbox({ ...LEVEL, 'bad.json': { map: 'level.json', routes } }).cli('run', '--routes', 'bad.json'),
    message,
  );
});

test('a scenario goes with no other map, and its routes cannot become agents', async () => {
  const { cli } = sandbox(FILES);
  expectRefusal(await cli('run', '--routes', 'doors.scen', '--map', 'rooms'), /holds its own map/);
  expectRefusal(await cli('run', '--routes', 'doors.scen', '--agents', '2'), /changes between routes/);
});

describe.skipIf(!hasPublicFiles)("the competition's scenario", () => {
  test('jps and jps-plus match all 2,000 published costs', async () => {
    const file = publicFile('data/dynamic', 'dao_arena2.scen');
    const { code, rows } = await sandbox().run(
      '--routes',
      file,
      '--algorithms',
      'jps,jps-plus',
      '--runs',
      '1',
      '--verify',
      'legal',
    );
    const published = readFileSync(file, 'utf8')
      .match(/^Q.*/gm)
      .map((line) => Number(line.split(' ').at(-1)));
    expect([code, rows.length]).toEqual([0, 4000]);
    expect(rows.filter(({ cost }, index) => !(Math.abs(cost - published[index >> 1]) < 1e-6))).toEqual([]);
  });
});
