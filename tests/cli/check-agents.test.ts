import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { agentSolver } from '../support/agent-solvers.js';
import { EXAMPLE_PLUGIN, expectRefusal, replayWords, sandbox } from '../support/cli.js';

test.each([
  ['a swap', { swaps: 'false' }, /agents 1 and 2 swap .*opposite directions/s, 2, 4],
  ['a walk through a parked agent', { at: 'path[time]' }, /parked at its goal.*forgotten/s, 2, 6],
  [
    'a false claim of the least cost',
    { method: 'prioritized', guarantee: 'optimal' },
    /not optimal.*fixed order.*a best plan/s,
    2,
    6,
  ],
  [
    'a hang where a goal cannot be reached',
    { before: 'while (!cbs(agents));' },
    /timeout.*even alone/s,
    1,
    3,
  ],
])(
  'it catches %s, shrinks it, and prints a command that replays it',
  async (_, fault, words, agents, cells) => {
    const { cli, json } = sandbox({ 'p.mjs': agentSolver(fault) });
    const { code, stdout } = await cli(
      ...'check --plugin p.mjs --out found --count 30 --timeout 1'.split(' '),
    );
    expect([code, stdout]).toEqual([1, expect.stringMatching(words)]);
    expect(stdout).toMatch(/starts +goals/);
    expect(json('found/routes.json').routes.map((route) => route.agents.length)).toEqual([agents]);
    expect(json('found/map.json').rows.join('').length).toBeLessThanOrEqual(cells);

    const replay = await cli(...replayWords(stdout), '--format', 'json');
    const { status } = JSON.parse(replay.stdout).rows.find(({ algorithm }) => algorithm === 'mine');
    expect([replay.code, status]).toEqual([1, /^mine: (\w+)/.exec(stdout)[1]]);
  },
);

test('it does not draw the path of one agent as that of another, whose path is empty', async () => {
  const before = 'if (agents.length > 1) return cbs(agents)?.with(0, []) ?? null';
  const { cli } = sandbox({ 'p.mjs': agentSolver({ before }) });
  const { stdout } = await cli(...'check --plugin p.mjs --count 10'.split(' '));
  expect(stdout).toMatch(/agent 1 has an empty path.*a best plan/s);
  expect(stdout).not.toContain('its plan');
});

test.each([[[]], [['--map', 'petwars']]])('right solvers pass, with %j', async (flags) => {
  const { cli } = sandbox({
    'a.mjs': agentSolver({ name: 'a' }),
    'b.mjs': agentSolver({ name: 'b', method: 'prioritized' }),
  });
  const words =
    'check --plugin a.mjs b.mjs --algorithms cbs,lacam,lacam-lns,prioritized --count 30 --format json';
  const { code, stdout } = await cli(...words.split(' '), ...flags);
  const grades = JSON.parse(stdout);
  expect([code, grades.map(({ status }) => status)]).toEqual([0, Array(6).fill('passed')]);
  // A null where a goal cannot be reached is the right answer, and not giving up.
  expect(grades.find(({ algorithm }) => algorithm === 'a').gaveUp).toBe(0);
});

test('a level and a graph are shrunk too, and a level that agents cannot use is no pass', async () => {
  const { cli, json } = sandbox({
    'p.mjs': agentSolver({ swaps: 'false' }),
    'g.mjs': agentSolver({ swaps: 'false', unsupported: "map.type === 'grid' && 'graphs only'" }),
    'mud.json': { type: 'grid', rows: ['..~'], legend: { '~': 2 } },
    'pair.json': { type: 'grid', rows: ['..'] },
  });
  expect((await cli(...'check --plugin p.mjs --map rooms --out o'.split(' '))).stdout).toMatch(
    /On rooms.* swap /,
  );
  expect(json('o/map.json').rows.join('').length).toBeLessThanOrEqual(6);
  expect((await cli(...'check --plugin g.mjs --out g'.split(' '))).stdout).toMatch(
    /shrunk to a graph\n.* swap /,
  );
  expectRefusal(await cli(...'check --algorithms cbs --map mud.json'.split(' ')), /differing cost/);
  expectRefusal(
    await cli(...'check --algorithms cbs --map pair.json'.split(' ')),
    /nothing of cbs was checked/,
  );
});

test('a class may mix solvers, programs and pathfinders, and one that plans only for one agent has not passed', async () => {
  const { cli } = sandbox({
    'class/ann.mjs': agentSolver({}),
    'class/bo.mjs': agentSolver({ before: 'if (agents.length > 1) return null' }),
    'class/cy.mjs': agentSolver({
      method: 'prioritized',
      before: "if (agents.length > 32) throw new Error('mask')",
    }),
    'jumps.mjs': `import { createInterface } from 'node:readline';
      for await (const line of createInterface({ input: process.stdin })) {
        const { op, agents } = JSON.parse(line);
        const hello = { name: 'jumps', guarantee: 'valid', solves: 'agents' };
        console.log(JSON.stringify(op === 'hello' ? hello : { ns: 1, paths: agents }));
      }`,
  });
  const flags = [
    '--plugin',
    'class',
    EXAMPLE_PLUGIN,
    '--program',
    'node jumps.mjs',
    '--plain',
    '--count',
    '16',
  ];
  const { code, stdout } = await cli('check', ...flags, '--format', 'csv');
  expect([code, parse(stdout, { columns: true })]).toMatchObject([
    1,
    [
      { status: 'passed' },
      { status: 'gave-up', note: expect.stringContaining('had no two agents to move') },
      { status: 'crashed', note: expect.stringContaining('as 33 agents: threw: mask') },
      { status: 'passed' },
      { algorithm: 'jumps', status: 'wrong' },
    ],
  ]);
});
