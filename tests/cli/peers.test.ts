import { expect, test } from 'vitest';
import { PEERS } from '../../src/algorithms/peers/registry.js';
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
  expect(rows.map(({ status }) => status)).toEqual(Array(30).fill('ok'));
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
  const onEachMap = ['unsupported', 'unsupported', 'ok', 'ok', 'unsupported', 'unsupported'];
  const withLanes = onEachMap.with(ALL.split(',').indexOf('easystar'), 'ok');
  expect(rows.map(({ status }) => status)).toEqual([...onEachMap, ...withLanes, ...onEachMap]);
});

test('the adapters pass check under every rule that they take', async () => {
  const { cli, installPeers } = sandbox();
  installPeers();
  const { code, stdout } = await cli(
    'check',
    '--algorithms',
    'pathfinding/astar,pathfinding/jps,ngraph/astar,l1',
    '--count',
    '48',
  );
  expect(code, stdout).toBe(0);
});
