import { describe, expect, test } from 'vitest';
import { createMap, createPathfinder } from '../src/core.js';
import { loadMap, runBenchmark } from '../src/index.js';
import { catalogue, findByBase } from '../src/measure/entrants/catalogue.js';
import { withParams } from '../src/measure/entrants/parameters.js';
import { verifyWalk } from '../src/problems/verify/walk.js';
import { expectRefusal, QUICK_OPTIONS, sandbox } from './support/cli.js';

const entrantCalled = (id) => withParams(findByBase(id, catalogue()), id);

test.each([
  ['astar:wieght=2', /astar has no parameter "wieght"; did you mean "weight"/],
  ['astr:weight=2', /unknown algorithm "astr"; did you mean "astar"/],
  ['astar:euclidian', /did you mean "astar:euclidean"/],
  ['astar:weight', /a parameter is written astar:NAME=VALUE/],
  ['astar:weight:2', /a parameter is written astar:NAME=VALUE/],
  ['astar:weight=', /is written :NAME=VALUE/],
  ['astar:weight=0.5', /weight must be a number from 1 to 1000/],
  ['astar:weight=2:weight=3', /weight is given twice/],
  ['astar:constructor=2', /has no parameter "constructor"/],
  ['genetic:population=2.5', /must be a whole number from 2 to/],
  ['annealing:population=9', /expected one of: seed, budget, hot, cold/],
  ['jps:depth=1', /jps has no parameter "depth"$/],
  ['easystar:depth=1', /easystar has no parameter/],
  ['2', /each value of a parameter needs the id/],
])('%s is refused', (id, message) => {
  expect(() => entrantCalled(id)).toThrow(message);
});

test('a weight over 1 trades the optimum for a bound', () => {
  expect(['astar:weight=1', 'astar:weight=1.5', 'astar:euclidean'].map(entrantCalled)).toMatchObject([
    { guarantee: 'optimal' },
    { guarantee: 'valid', bound: 1.5 },
    { guarantee: 'optimal' },
  ]);
});

test.each([
  ['astar', 'weight=3'],
  ['jps-landmarks', 'landmarks=1'],
  ['jps-landmarks', 'active=1'],
  ['navgraph', 'spacing=9'],
])('%s searches differently with %s', async (id, params) => {
  const map = await loadMap('random');
  const open = [...Array(map.nodeCount).keys()]
    .filter((node) => map.isOpen(node))
    .map((node) => map.placeOf(node));
  const effort = (finder) => [100, 300, 500].map((at) => finder.find(open[at], open.at(-at)).expanded);
  expect(effort(createPathfinder(`${id}:${params}`, map))).not.toEqual(effort(createPathfinder(id, map)));
});

test("each of a planner's parameters changes its tours, and its defaults do not", async () => {
  const changed = ['genetic:budget=9:seed=2', 'genetic:budget=9:population=9', 'annealing:budget=9:seed=2'];
  const algorithms = ['genetic:budget=9', 'annealing:budget=9', ...changed, 'annealing', 'annealing:seed=1'];
  const suites = [{ map: 'rooms', randomRoutes: 1, quests: 9 }];
  const { rows } = await runBenchmark({ suites, algorithms, ...QUICK_OPTIONS, verify: 'legal' });
  const orders = rows.map(({ order }) => order.join());
  expect([rows.map(({ algorithm }) => algorithm), new Set(orders).size, orders.at(-1)]).toEqual([
    algorithms,
    6,
    orders.at(-2),
  ]);
});

describe("a user's own code", () => {
  /** The plug-in goes `detour` cells down and back, and gives its parameters as its count of expanded vertices. */
  const plugin = (declared) => `export default {
    name: 'mine', guarantee: 'optimal', ${declared}
    prepare(map, params) {
      const down = Array.from({ length: params.detour + 1 }, (_, y) => y);
      const path = [...down.map((y) => [0, y]), ...down.reverse().map((y) => [1, y])];
      return { find: () => ({ path, expanded: JSON.stringify(params).length }) };
    },
  };`;
  const DECLARED = `parameters: {
    detour: { default: 0, min: 0, max: 2, integer: true, help: 'How far down' },
    slack: { default: 1, min: 1, bound: true },
  },`;
  const box = (declared) =>
    sandbox({
      'p.mjs': plugin(declared),
      'm.json': { type: 'grid', rows: ['..', '..', '..'] },
      'r.json': { map: 'm.json', routes: [{ start: [0, 0], goal: [1, 0] }] },
    });
  const flags = (ids) => ['--routes', 'r.json', '--plugin', 'p.mjs', '--algorithms', ids];

  test('is handed whatever follows its name, and does not also run bare', async () => {
    const { rows } = await box('').run(...flags('mine:detour=0:fast=true:queue=heap'));
    const given = JSON.stringify({ detour: 0, fast: true, queue: 'heap' });
    expect(rows).toMatchObject([{ algorithm: 'mine:detour=0:fast=true:queue=heap', expanded: given.length }]);
  });

  test.each(['full', 'legal'])(
    'gets its defaults, and is held to its bound under --verify %s',
    async (verify) => {
      const ids = 'mine,mine:detour=1:slack=3,mine:detour=1:slack=2.9';
      const { rows, code } = await box(DECLARED).run(...flags(ids), '--verify', verify);
      expect([code, ...rows.map(({ status, bound }) => `${status} ${bound}`)]).toEqual([
        1,
        'ok null',
        'ok 3',
        'wrong 2.9',
      ]);
      expect(rows[2].note).toBe(
        'over its bound of 2.9 × the optimum: its path costs 3, and there is one of 1',
      );
    },
  );

  test('has its declared parameters listed and checked', async () => {
    const { cli } = box(DECLARED);
    expect((await cli('list', '--plugin', 'p.mjs')).stdout).toMatch(
      /astar +weight +1 to 1000 +1 .*mine +detour +0 to 2, whole +0 +How far down/s,
    );
    expectRefusal(await cli('run', ...flags('mine:detor=1')), /did you mean "detour"/);
    expectRefusal(
      await box('parameters: { a: { default: 1, mim: 1 } },').cli('run', ...flags('mine')),
      /"a": unknown key "mim"; did you mean "min"/,
    );
  });

  test.each(["{ heap: 'binary' }", "['depth']", '4'])('is refused with the parameters %s', async (table) => {
    const { cli, write } = box('');
    write(
      'p.mjs',
      `export default { name: 'mine', guarantee: 'valid', parameters: ${table}, prepare() {} };`,
    );
    expectRefusal(await cli('run', ...flags('mine')), /its parameters must be an object for each name/);
  });

  test('as a program, declares them in its hello and reads them in prepare', async () => {
    const program = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { op, params } = JSON.parse(line);
      const parameters = { depth: { default: 4 }, queue: { default: 'heap' } };
      console.log(JSON.stringify(op === 'hello' ? { name: 'p', guarantee: 'valid', parameters } : { unsupported: JSON.stringify(params) }));
    });`;
    const { rows } = await sandbox({ 'p.cjs': program }).run(
      '--limit',
      '1',
      '--program',
      'node p.cjs',
      '--algorithms',
      'p:queue=7',
    );
    expect(rows).toMatchObject([{ algorithm: 'p:queue=7', note: '{"depth":4,"queue":"7"}' }]);
  });
});

test('on a changing map, each plan is held to the bound', () => {
  const map = createMap({ type: 'grid', rows: ['..', '..'] });
  const route = { start: [0, 0], goal: [1, 0], quests: [], changes: [] };
  const path = [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
  ];
  const statusWith = (bound) =>
    verifyWalk(map, route, [{ status: 'ok', path, cost: 3 }], { guarantee: 'valid', bound }, true).status;
  expect([3, 2].map(statusWith)).toEqual(['ok', 'wrong']);
});
