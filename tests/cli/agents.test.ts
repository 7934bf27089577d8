import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { Job } from '../../src/commands/run/job.js';
import { RowMaker } from '../../src/commands/run/rows.js';
import { loadSuite } from '../../src/commands/suite/suite.js';
import { createMap } from '../../src/core.js';
import { choosePrimers } from '../../src/measure/primers.js';
import { agentsProblem } from '../../src/problems/agents/kind.js';
import { storeMap } from '../../src/results/stored-map.js';
import { expectRefusal, ROOT, sandbox } from '../support/cli.js';

const ROWS = ['....', '#.##'];
const MAP = `type octile\nheight 2\nwidth 4\nmap\n${ROWS.join('\n').replaceAll('#', '@')}\n`;
const scenario = (...lines) => `version 1\n${lines.map((line) => `0 m.map 4 2 ${line} 1\n`).join('')}`;
/** The two can pass only by the bay at [1,1]. */
const PASSING = [
  { start: [0, 0], goal: [3, 0] },
  { start: [3, 0], goal: [0, 0] },
];
const FILES = {
  'm.map': MAP,
  'm-random-1.scen': scenario('0 0 3 0', '3 0 0 0', '0 1 0 0'),
  'r.json': { map: 'm.map', routes: [{ name: 'rush', agents: PASSING }] },
};

test("a scenario's first lines are agents, under once and the default solvers, through every output", async () => {
  const { cli, json, read } = sandbox(FILES);
  const { code, stdout } = await cli(
    ...'run --routes m-random-1.scen --agents 1,2 --runs 2 --no-prime --out r'.split(' '),
  );
  const { protocol, rows, plan } = json('r/results.json');
  expect([code, protocol.name, protocol.warmup, plan.algorithms]).toEqual([
    0,
    'once',
    0,
    ['prioritized', 'lacam', 'lacam-lns'],
  ]);
  expect(rows.at(-1)).toMatchObject({
    route: 'random-1, 2 agents',
    agents: 2,
    cost: 8,
    makespan: 5,
    lowerBound: 6,
    runs: 2,
  });
  expect(stdout).toMatch(
    /sum of costs +excess +makespan .*2 agents +\(lower bound 6\).* lacam-lns +8 +\+33.3% +5 /s,
  );
  expect(stdout).toMatch(/Cheapest plans: .*lacam-lns, at \+16.7% against the lower bound/);
  expect(stdout).not.toContain('All costs agree');
  expect(parse(read('r/results.csv'), { columns: true }).at(-1)).toMatchObject({
    lower_bound: '6',
    sweep: 'agents=2',
  });
  expect(parse(read('r/summary.csv'), { columns: true }).at(-1)).toMatchObject({ cost: '8', makespan: '5' });

  const dearer = read('r/results.json').replaceAll('"cost":8,', '"cost":9,');
  const other = sandbox({ 'dearer.json': dearer, 'r.csv': read('r/results.csv') });
  expect(await other.cli('compare', 'r.csv', 'dearer.json')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('cost 8 → 9'),
  });
  await cli('report', 'r', '--charts', 'c');
  expect(read('c/excess-by-agents.svg') + read('c/time-by-agents.svg')).toMatch(
    /over the lower bound.*Time against agents/s,
  );
});

test('giving up is no failure, a proof is no-path, and other maps and algorithms are unsupported', async () => {
  const swap = [
    {
      agents: [
        { start: [0, 0], goal: [1, 0] },
        { start: [1, 0], goal: [0, 0] },
      ],
    },
  ];
  const { run } = sandbox({
    'tight.json': { type: 'grid', rows: ['..'] },
    'mud.json': { type: 'grid', rows: ['.~'], legend: { '~': { cost: 2 } } },
    'a.json': { map: 'tight.json', routes: swap },
    'b.json': { map: 'mud.json', routes: swap },
  });
  const { code, rows } = await run(
    '--routes',
    'a.json',
    'b.json',
    '--algorithms',
    'prioritized:budget=9999,lacam,astar',
  );
  expect([code, ...rows.map(({ status, agents, runs }) => `${status} ${agents} ${runs}`)]).toEqual([
    0,
    'gave-up 2 1',
    'no-path 2 2',
    ...Array(4).fill('unsupported 2 null'),
  ]);
});

describe('a solver that gives up', () => {
  const ALONE = [{ start: [0, 0], goal: [3, 0] }];
  const SHORT = [{ start: [0, 0], goal: [1, 0] }];
  /** It takes an agent straight to its goal, if there is only one and the goal is far. */
  const PICKY = `export default { name: 'picky', guarantee: 'valid', solves: 'agents', prepare: () => ({
    solve: (agents) => agents.length === 1 && agents[0].goal[0] === 3 ? [[[0,0],[1,0],[2,0],[3,0]]] : null }) };`;
  const boxOf = (...routes) => sandbox({ ...FILES, 'p.mjs': PICKY, 'r.json': { map: 'm.map', routes } });
  const RUN = 'run --routes r.json --plugin p.mjs --runs 2 --no-prime --out r --algorithms'.split(' ');

  test("wins nothing, and takes no crowd from the others' verdict or charts", async () => {
    const { cli, read } = boxOf({ agents: ALONE }, { agents: SHORT }, { agents: PASSING });
    const { stdout } = await cli(...RUN, 'cbs,lacam-lns');
    expect(stdout).toContain('Solved, of 3 routes: cbs 3, lacam-lns 3, picky 1.');
    expect(stdout).toContain('Cheapest plans: cbs, lacam-lns, at +11.1% against the lower bound.');
    expect(stdout).toContain('7 plans verified');
    await cli('report', 'r', '--charts', 'c');
    expect(read('c/time-by-agents.svg')).toContain('lacam-lns');
    expect(read('c/time-by-agents.svg')).not.toContain('picky');
  });

  test('on every route leaves a strict comparison undecided', async () => {
    const { cli } = boxOf({ agents: PASSING });
    expect((await cli(...RUN, 'picky')).stdout).toContain('No solver found a plan');
    expect(await cli('compare', 'r', 'r', '--strict')).toMatchObject({
      code: 3,
      stdout: expect.stringContaining('picky gave up on every route'),
    });
  });
});

test('beside plain routes, plans have a verdict of their own, which counts no claim that there is none', async () => {
  const swap = [
    { start: [0, 0], goal: [1, 0] },
    { start: [1, 0], goal: [0, 0] },
  ];
  const { stdout } = await sandbox({
    'tight.json': { type: 'grid', rows: ['..'] },
    'r.json': { map: 'tight.json', routes: [swap[0], { agents: swap }, { agents: [swap[0]] }] },
  }).cli(...'run --routes r.json --algorithms bfs,astar,lacam --runs 1 --no-prime'.split(' '));
  expect(stdout).toContain('All costs agree: 2 answers verified, the optimum included.\n1 plan verified');
});

test('--agents alone takes the built-in crowds', async () => {
  const { rows } = await sandbox().run('--agents', '1,3', '--algorithms', 'lacam');
  expect([rows[0].route, rows.at(-1).agents]).toEqual(['crowd-1, 1 agent', 3]);
});

test.each([
  ['full', 'ok', 'not optimal: its sum of costs is 9, and there is a plan of 8'],
  ['legal', 'no-path', 'says "no plan", but there is one with a sum of costs of 8'],
])("under --verify %s, another solver's plan disproves a false %s", (verify, status, note) => {
  const map = createMap({ type: 'grid', rows: ROWS });
  const entrants = ['cbs', 'lacam'].map((id, index) => ({
    id,
    source: 'solvers',
    guarantee: ['optimal', 'valid'][index],
    kind: 'agents',
  }));
  const maker = new RowMaker(map, storeMap(map), { entrants, machineId: 'h', baseline: 'cbs', verify });
  const job = new Job(0, { name: 'r', problem: agentsProblem(PASSING) }, ['cbs', 'lacam'], 1);
  const best = [
    [0, 2, 3, 2, 4, 6],
    [6, 4, 2, 0],
  ];
  const own = status === 'ok' ? [[0, 2, 3, 3, 2, 4, 6], best[1]] : null;
  for (const [id, answer] of [
    ['cbs', { status, paths: own }],
    ['lacam', { status: 'ok', paths: best }],
  ])
    maker.record(job, id, { samplesMs: [1], answer, otherAnswers: [] });
  maker.compareRows(job);
  expect(job.rows).toMatchObject([{ status: 'wrong', note }, { status: 'ok' }]);
});

describe('bad input names its place', () => {
  const load = (content, agents) => {
    const name = typeof content === 'string' ? 'f.scen' : 'f.json';
    const { path } = sandbox({
      ...FILES,
      [name]: typeof content === 'string' ? content : { map: 'm.map', routes: [content] },
    });
    return loadSuite({ routes: [path(name)], agents, diagonal: true }, () => {});
  };

  test.each([
    [scenario('0 0 3 0', '1 0 2 0', '0 0 1 1'), [3], /f.scen:4: agents 1 and 3 have the same start, \[0,0\]/],
    [scenario('0 0 3 0', '1 0 3 0'), [1, 2], /f.scen:3: agents 1 and 2 have the same goal, \[3,0\]/],
    [scenario('0 0 3 0'), [1, 2], /f.scen: --agents asks for 2 agents, but it has only 1 route$/],
    [scenario('0 1 3 0', '1 0 2 0'), [1], /f.scen:2: .*start \[0,1\] is blocked/],
    [
      { agents: [PASSING[0], PASSING[0]] },
      undefined,
      /f.json:\d+:\d+: routes\[0\].agents\[1\].start: agents 1 and 2/,
    ],
    [{ agents: PASSING }, [3], /asks for 3 agents, but route "route-1" has only 2/],
    [{ agents: PASSING, start: [0, 0] }, undefined, /start: does not go with agents/],
    [{ agents: [] }, undefined, /agents: must not be empty/],
    [{ goal: [0, 0] }, undefined, /start: is missing/],
    [
      { start: [0, 0], quests: [{ pickup: [1, 0], deliver: [2, 0] }] },
      [1],
      /is more than a start and a goal/,
    ],
  ])('%j with --agents %j', async (content, agents, message) => {
    await expect(load(content, agents)).rejects.toThrow(message);
  });

  test('and a multi-agent scenario without --agents gets a warning', async () => {
    const { stderr } = await sandbox(FILES).run('--routes', 'm-random-1.scen', '--algorithms', 'bfs');
    expect(stderr).toContain('--agents N moves N at once');
  });
});

test('generate agents repeats the shipped file, and refuses more agents than there is room for', async () => {
  const { cli, run } = sandbox();
  const shipped = readFileSync(join(ROOT, 'routes/petwars-agents.json'), 'utf8');
  expect((await cli(...JSON.parse(shipped).description.split(' '))).stdout).toBe(shipped);
  expectRefusal(
    await cli('generate', 'agents', '--agents', '99'),
    /has room for \d+ agents that can reach each other, not 99/,
  );
  const { rows } = await run(
    '--map',
    'city',
    '--random-routes',
    '2',
    '--agents',
    '3,9',
    '--algorithms',
    'lacam',
  );
  expect(rows.map(({ agents, status }) => `${agents} ${status}`)).toEqual(['3 ok', '3 ok', '9 ok', '9 ok']);
});

test('no measured crowd is used for priming', () => {
  const map = createMap({ type: 'grid', rows: ['......', '......'] });
  const trips = [0, 1, 2, 3, 4].map((x) => ({ start: [x, 0], goal: [5 - x, 1] }));
  const measured = [1, 2, 5].map((size) => agentsProblem(trips.slice(0, size)));
  const { short, long } = choosePrimers(map, measured);
  expect(long.map(({ agents }) => agents.length).sort()).toEqual([1, 2]);
  for (const primer of [...short, ...long]) expect(measured).not.toContainEqual(primer);
});

describe("a user's solver", () => {
  const GOOD = '[[[0,0],[1,0],[1,1],[1,0],[2,0],[3,0]], [[3,0],[2,0],[1,0],[0,0]]]';
  const SWAP = '[[[0,0],[1,0],[2,0],[3,0]], [[3,0],[2,0],[1,0],[0,0]]]';
  const outcomes = ({ rows }) => rows.map(({ status, cost, note }) => [status, cost ?? note]);

  test('enters as a plug-in, on a map of four directions and steps of 1', async () => {
    const plugin = `export default { name: 'mine', guarantee: 'valid', solves: 'agents',
      prepare: (map, { plan }) => ({ solve(agents) {
        if (JSON.stringify([agents, map.neighbors([1, 1])]) !== '${JSON.stringify([PASSING, [[[1, 0], 1]]])}') throw new Error('misled');
        agents[0].start[0] = 9;
        return { good: { paths: ${GOOD}, expanded: 7 }, swap: ${SWAP}, none: null, off: [[[9, 9]]], half: [null] }[plan];
      } }) };`;
    const level = { type: 'grid', rows: ROWS, movement: { orthogonal: 2, diagonal: 3, corners: 'cut' } };
    const ids = ['good', 'swap', 'none', 'off', 'half'].map((plan) => `mine:plan=${plan}`).join();
    const { run, cli } = sandbox({ ...FILES, 'p.mjs': plugin, 'level.json': level });
    expect(
      outcomes(
        await run('--routes', 'r.json', '--map', 'level.json', '--plugin', 'p.mjs', '--algorithms', ids),
      ),
    ).toEqual([
      ['ok', 8],
      ['wrong', 'agents 1 and 2 swap [1,0] and [2,0] at time 2'],
      ['gave-up', expect.any(String)],
      ['wrong', 'agent 1 is at [9,9] at time 0, which is not on the map'],
      ['wrong', expect.stringContaining('to give up, return null alone')],
    ]);
    expectRefusal(
      await cli('trace', '--route', 'long', '--plugin', 'p.mjs'),
      /mine cannot take this route: it plans only routes with agents/,
    );
  });

  test('is unsupported unless it says that it solves agents', async () => {
    const plugin =
      "export default { name: 'mine', guarantee: 'valid', prepare: () => ({ find: () => null }) };";
    const box = sandbox({ ...FILES, 'p.mjs': plugin });
    const results = await box.run('--routes', 'r.json', '--plugin', 'p.mjs', '--algorithms', 'mine');
    expect(outcomes(results)).toEqual([['unsupported', 'it does not declare "solves": "agents"']]);
  });

  test('enters as a program', async () => {
    const program = `let plan; require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { op, params, agents } = JSON.parse(line);
      plan ??= params?.plan;
      const paths = JSON.stringify(agents) === '[[[0,0],[3,0]],[[3,0],[0,0]]]' ? { good: ${GOOD}, swap: ${SWAP}, none: null }[plan] : [];
      console.log(JSON.stringify(op === 'hello' ? { name: 'p', guarantee: 'valid', solves: 'agents' } : { ns: 1000, paths }));
    });`;
    const ids = ['good', 'swap', 'none', 'mute'].map((plan) => `p:plan=${plan}`).join();
    const results = await sandbox({ ...FILES, 'p.cjs': program }).run(
      '--routes',
      'r.json',
      '--program',
      'node p.cjs',
      '--algorithms',
      ids,
    );
    expect(outcomes(results)).toEqual([
      ['ok', 8],
      ['wrong', expect.stringContaining('swap')],
      ['gave-up', expect.any(String)],
      ['crashed', expect.stringContaining('needs "paths"')],
    ]);
  });
});
