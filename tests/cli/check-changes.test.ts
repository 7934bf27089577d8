import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { EXAMPLE_PLUGIN, replayWords, sandbox } from '../support/cli.js';
import { updatingPlugin } from '../support/updating-plugin.js';

const ONLY_IF_BLOCKED = 'if (block.length > 0) cache.clear()';
const changesIn = (routes) =>
  routes.flatMap(({ update = {} }) =>
    Object.entries(update).flatMap(([list, targets]) => targets.map(() => list)),
  );

/** Checks the entrant, expects its replay to fail on the last route alone, and returns what was saved. */
async function caught(files, ...flags) {
  const { cli, json } = sandbox(files);
  const { code, stdout } = await cli('check', '--out', 'found', ...flags);
  expect(code, stdout).toBe(1);
  const { rows } = JSON.parse((await cli(...replayWords(stdout), '--format', 'json')).stdout);
  expect(rows.map(({ status }) => status === 'wrong')).toEqual(
    rows.map((_, index) => index === rows.length - 1),
  );
  const { routes } = json('found/routes.json');
  return { stdout, routes, changes: changesIn(routes), map: () => json('found/map.json') };
}

test.each([
  ['a cache that update does not clear', { clear: '' }, /block|open/],
  ['a cache that is cleared only for blocked cells', { clear: ONLY_IF_BLOCKED }, /open/],
  ['a cache that is cleared only for opened cells', { clear: 'if (open.length > 0) cache.clear()' }, /block/],
  ['a cache in the module, with no update', { cache: 'shared', hasUpdate: false }, /block|open/],
  [
    'a cache for each map, with no update',
    { cache: 'byMap.get(map) ?? byMap.set(map, new Map()).get(map)', hasUpdate: false },
    /block|open/,
  ],
])('it shrinks %s to one change', async (_, fault, change) => {
  const { stdout, routes, changes, map } = await caught(
    { 'p.mjs': updatingPlugin(fault) },
    ...'--plugin p.mjs --count 64'.split(' '),
  );
  expect(stdout).toMatch(
    /is stale.*1\. ask from.*2\. update: .*3\. ask from.*Before the last update:.*After:/s,
  );
  expect([routes.length, changes]).toEqual([2, [expect.stringMatching(change)]]);
  expect(map().rows.join('').length).toBeLessThanOrEqual(6);
});

test('it catches a repair that misses the rest of a batch, and one that misses the far end of a portal', async () => {
  const repair = (code) => ({ 'p.mjs': updatingPlugin({ repair: code }) });
  const batch = await caught(
    repair('[block[0], open[0]].filter(Boolean).forEach(forgetAround)'),
    ...'--plugin p.mjs --plain --count 120'.split(' '),
  );
  expect(batch.changes).toHaveLength(2);
  const portal = await caught(repair('[...block, ...open].forEach(forgetAround)'), '--plugin', 'p.mjs');
  expect(portal.stdout).toContain('The fault needs portals');
});

test('it opens cells that were always walls', async () => {
  const repair = `moves.clear(); if (open.some((cell) => !shared.has(String(cell)))) throw new Error('never blocked');
    for (const cell of block) shared.set(String(cell), true)`;
  const { cli } = sandbox({ 'p.mjs': updatingPlugin({ repair }) });
  expect((await cli(...'check --plugin p.mjs --count 40'.split(' '))).stdout).toMatch(
    /crashed on changing map.*never blocked.*1\. update: open/s,
  );
});

test('the grade tells of a pathfinder that gives up only once the map has changed', async () => {
  const { cli } = sandbox({
    'p.mjs': `import example from ${JSON.stringify(pathToFileURL(EXAMPLE_PLUGIN))};
      export default { ...example, prepare(map) {
        let { find } = example.prepare(map);
        return { find: (start, goal) => find(start, goal), update() { find = () => ({ gaveUp: true }); } };
      } };`,
  });
  const { stdout } = await cli(...'check --plugin p.mjs --count 24 --format json'.split(' '));
  expect(JSON.parse(stdout)[0].note).toMatch(/^across changes, it gave up on \d+ of \d+ routes/);
});

const TOWNS = ['Aston', 'Bury', 'Crewe', 'Derby', 'Ely'];
const LEVELS = {
  'towns.json': { type: 'graph', edges: TOWNS.map((town, at) => [town, TOWNS.at(at - 1), 1]) },
  'hex.json': {
    type: 'grid',
    stagger: { shape: 'hexagon', axis: 'y', index: 'odd' },
    rows: ['.....', '.#...', '.....'],
  },
};

test.each([
  [[], "map.type === 'grid' && 'graphs only'"],
  [['--map', 'towns.json'], 'false'],
  [['--map', 'hex.json'], 'false'],
])('with %j it closes and reopens an edge', async (flags, unsupported) => {
  const files = { ...LEVELS, 'p.mjs': updatingPlugin({ clear: ONLY_IF_BLOCKED, unsupported }) };
  const { stdout, changes } = await caught(files, '--plugin', 'p.mjs', '--count', '64', ...flags);
  expect([stdout, changes]).toEqual([
    expect.stringMatching(/is stale.*update: open \S+ → /s),
    ['block', 'open'],
  ]);
});

test('on a level, a program is sent updates, and the level is shrunk', async () => {
  const program = `import { createInterface } from 'node:readline';
    const [STEPS, cache] = [[[1, 0], [-1, 0], [0, 1], [0, -1]], new Map()];
    let open;
    function search(start, goal) {
      const paths = new Map([[String(start), [start]]]);
      for (const path of paths.values()) for (const [dx, dy] of STEPS) {
        const next = [path.at(-1)[0] + dx, path.at(-1)[1] + dy];
        if (open[next[1]]?.[next[0]] && !paths.has(String(next))) paths.set(String(next), [...path, next]);
      }
      return paths.get(String(goal)) ?? null;
    }
    for await (const line of createInterface({ input: process.stdin })) {
      const { op, map, cells, queries } = JSON.parse(line);
      let reply = { ns: 1 };
      if (op === 'hello') reply = { name: 'mine', guarantee: 'optimal', supports: ['update'] };
      if (op === 'prepare') open = Array.from({ length: map.height }, (_, y) => map.costs.slice(y * map.width, (y + 1) * map.width));
      if (op === 'update') for (const [x, y, cost] of cells) open[y][x] = cost;
      if (op === 'update' && process.argv[2]) cache.clear();
      if (op === 'find' && !cache.has(line)) cache.set(line, queries.map((ends) => ({ ns: 1, path: search(...ends) })));
      console.log(JSON.stringify(op === 'find' ? { answers: cache.get(line) } : reply));
    }`;
  const files = { 'p.mjs': program, 'm.json': { type: 'grid', rows: ['.....', '.#.#.', '.....'] } };
  const flags = '--map m.json --no-diagonal --count 50 --program'.split(' ');
  const { stdout, changes } = await caught(files, ...flags, 'node p.mjs');
  expect([stdout, changes.length]).toEqual([expect.stringMatching(/wrong on m as it changed.*is stale/s), 1]);
  expect((await sandbox(files).cli('check', ...flags, 'node p.mjs right')).stdout).toMatch(
    /passed .* across \d updates/,
  );
});

test.each([[[]], [['--map', 'petwars']], [['--map', 'hex.json']]])(
  'right pathfinders pass, with %j',
  async (flags) => {
    const { cli } = sandbox({
      ...LEVELS,
      'a.mjs': updatingPlugin({ name: 'a' }),
      'b.mjs': updatingPlugin({ name: 'b', hasUpdate: false }),
    });
    const words = 'check --plugin a.mjs b.mjs --algorithms astar,dstar-lite --count 40 --format json'.split(
      ' ',
    );
    const { code, stdout } = await cli(...words, ...flags);
    expect([code, JSON.parse(stdout).map(({ status, updates }) => [status, updates > 0])]).toEqual([
      0,
      Array(4).fill(['passed', true]),
    ]);
  },
);

test('a pathfinder that is slow to prepare again gets few changes, each within its own limit', async () => {
  const cache = '(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100), new Map())';
  const { cli } = sandbox({ ...LEVELS, 'p.mjs': updatingPlugin({ cache, hasUpdate: false }) });
  const { code, stdout } = await cli(
    ...'check --plugin p.mjs --map towns.json --count 20 --prepare-timeout 9'.split(' '),
  );
  expect([code, stdout]).toEqual([0, expect.stringMatching(/across [23] updates, which were too slow/)]);
});
