import { expect, test } from 'vitest';
import { PEERS } from '../../src/algorithms/peers/registry.js';
import { createMap } from '../../src/core.js';
import { expectRefusal, sandbox } from '../support/cli.js';

const ALL = PEERS.map(({ id }) => id).join();

test('an absent package gets its npm i line', async () => {
  expectRefusal(
    await sandbox().cli('run', '--algorithms', 'ngraph/nba,easystar'),
    /npm i ngraph\.path ngraph\.graph easystarjs$/m,
  );
});

test('with four directions every peer is right, call after call', async () => {
  const { run, installPeers } = sandbox();
  installPeers();
  const { rows } = await run('--map', 'rooms', '--no-diagonal', '--algorithms', ALL);
  expect(rows.map(({ status }) => status)).toEqual(Array(5 * PEERS.length).fill('ok'));
});

test('rules that a peer cannot express are unsupported', async () => {
  const { run, installPeers } = sandbox();
  installPeers();
  const { rows } = await run(
    '--routes',
    'petwars',
    'city',
    'example-graph',
    '--limit',
    '1',
    '--algorithms',
    ALL,
  );
  const onEachMap = PEERS.map(({ id }) => (id.startsWith('ngraph/') ? 'ok' : 'unsupported'));
  const withLanes = onEachMap.with(ALL.split(',').indexOf('easystar'), 'ok');
  expect(rows.map(({ status }) => status)).toEqual([...onEachMap, ...withLanes, ...onEachMap]);
});

test('the adapters pass check under every rule that they take', async () => {
  const { cli, installPeers } = sandbox();
  installPeers();
  const { code, stdout } = await cli(
    'check',
    '--algorithms',
    'pathfinding/astar,pathfinding/jps,ngraph/astar,l1,rot/astar,rot/dijkstra',
    '--count',
    '48',
  );
  expect(code, stdout).toBe(0);
});

test("rot.js's Dijkstra answers a field with one search, even where a unit stands in another's way", async () => {
  const starts = [
    [1, 0],
    [4, 0],
    [1, 0],
    [0, 0],
    [2, 2],
  ];
  const { run, installPeers } = sandbox({
    'map.json': { type: 'grid', rows: ['.....#.', '#.###.#', '#....#.'], movement: { diagonal: null } },
    // The second field has a unit that is cut off, and the third must not wait for it.
    'routes.json': [starts, [[6, 0], ...starts], [[4, 2]]].map((own) => ({ starts: own, goal: [0, 0] })),
  });
  installPeers();
  const algorithms = 'rot/dijkstra,rot/astar';
  const { rows } = await run('--map', 'map.json', '--routes', 'routes.json', '--algorithms', algorithms);
  expect(rows.map(({ status, cost, reached, searches }) => [status, cost, reached, searches])).toEqual([
    ['ok', 10, 5, 1],
    ['ok', 10, 5, 5],
    ['ok', 10, 5, 1],
    ['ok', 10, 5, 6],
    ['ok', 6, 1, 1],
    ['ok', 6, 1, 1],
  ]);
});

test.each([
  [{ movement: { diagonal: null } }, 'optimal'],
  [{ movement: { diagonal: 1, corners: 'cut' } }, 'optimal'],
  [{ movement: { corners: 'cut' } }, 'fewest-steps'],
  [{ movement: { diagonal: null }, legend: { '~': 9 } }, 'fewest-steps'],
  [{ movement: { corners: 'no-squeeze' } }, /--corners cut/],
  [{ movement: { corners: 'cut' }, guards: [[1, 0]] }, /guards/],
])('on a grid with %j, rot.js is %s', (rules, wanted) => {
  const map = createMap({ type: 'grid', rows: ['.~.', '...'], legend: { '~': 1 }, ...rules });
  for (const peer of PEERS.filter(({ id }) => id.startsWith('rot/')))
    expect(peer.unsupported(map) ?? peer.guaranteeOn(map)).toMatch(wanted);
});
