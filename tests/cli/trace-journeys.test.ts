import { spawn } from 'node:child_process';
import sax from 'sax';
import { expect, test } from 'vitest';
import { BIN, EXAMPLE_PLUGIN, expectRefusal, sandbox } from '../support/cli.js';
import { hasScript } from '../support/public-files.js';

const CHANGES = '--routes petwars-changes --route random-1';
const QUESTS = '--routes petwars-quests --route errands-1';
const AGENTS = '--routes petwars-agents --route crowd-1';

const trace = (flags, box = sandbox()) => box.cli('trace', ...flags.split(' '));
const rowOf = async (routes, name, ...args) =>
  (await sandbox().run('--routes', routes, ...args)).rows.find(({ route }) => route === name);

/** This pathfinder is never told of a change, and keeps to the first path that it found. */
const STALE = `let first;
export default { name: 'stale', guarantee: 'valid', prepare: () => ({ update() {}, find(start) {
  first ??= [[0, 0], [1, 0], [2, 0], [3, 0]];
  return first.slice(start[0]);
} }) };`;
const CORRIDOR = { 'm.txt': '....\n....\n' };

test.each(['astar', 'dstar-lite'])('the walk of %s is the one that a run makes', async (id) => {
  const row = await rowOf('petwars-changes', 'random-1', '--algorithms', id);
  const { stdout, code } = await trace(`${CHANGES} --algorithm ${id}`);
  expect(code).toBe(0);
  expect(stdout).toContain(
    `cost ${row.cost}, expanded ${row.expanded}, relaxations ${row.relaxations}; ${row.replans} replans, expanded in them ${row.replanExpanded}\n`,
  );
  expect(stdout).toMatch(/Plan 2 of 6, after 2 moves: \[3,4] closed\n(.*\n){4}. . \* X # /);
});

test('a tour has the order and the cost of a run', async () => {
  const { order, cost } = await rowOf('petwars-quests', 'errands-1', '--algorithms', 'exact');
  const { stdout } = await trace(`${QUESTS} --algorithm exact`);
  expect(stdout).toContain(`\ncost ${cost}, expanded`);
  expect(stdout).toContain(`Stops: ${order.map((stop, index) => `${index + 1} ${stop}`).join(', ')}\n`);
  expect(stdout.match(/^Search \d+ of 21/gm)).toHaveLength(21);
});

test('a plan has the figures of a run, and its table a row for each time step', async () => {
  const { cost, makespan, lowerBound } = await rowOf('petwars-agents', 'crowd-1', '--algorithms', 'lacam');
  const { stdout } = await trace(`${AGENTS} --table`);
  expect(stdout).toContain(`sum of costs ${cost} (lower bound ${lowerBound}), makespan ${makespan}`);
  expect(stdout.match(/^\d+ +\[/gm)).toHaveLength(makespan + 1);
});

test('a solver that gives up says so, and that is no failure', async () => {
  expect(await trace(`${AGENTS} --algorithm cbs:budget=10`)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\ngave up \(it stopped with no plan/),
  });
});

test('a wrong plan is shown up to its collision, from a plug-in or a program', async () => {
  const paths = '[[[0,0],[1,0],[2,0]],[[2,0],[1,0],[0,0]]]';
  const box = sandbox({
    ...CORRIDOR,
    'r.json': [
      { start: [0, 0], goal: [2, 0] },
      { start: [2, 0], goal: [0, 0] },
    ],
    'p.mjs': `export default { name: 'mine', guarantee: 'valid', solves: 'agents', prepare: () => ({ solve: () => ${paths} }) };`,
    'q.mjs': `import { createInterface } from 'node:readline';
      for await (const line of createInterface({ input: process.stdin }))
        console.log(JSON.stringify({ protocol: 1, name: 'mine', guarantee: 'valid', solves: 'agents', ns: 1, paths: JSON.parse(line).op === 'solve' ? ${paths} : undefined }));`,
  });
  for (const own of [
    ['--plugin', 'p.mjs'],
    ['--program', 'node q.mjs'],
  ]) {
    const { code, stdout, stderr } = await box.cli(
      ...'trace --map m.txt --routes r.json --agents 2'.split(' '),
      ...own,
    );
    expect(stdout, stderr).toMatch(
      /Time 1 of 1\nG ! G \.\n.*mine, wrong: agents 1 and 2 are both at \[1,0] at time 1\n$/s,
    );
    expect(code).toBe(1);
  }
});

test("a plug-in's replans are drawn, and the first wrong one ends the trace", async () => {
  const { stdout } = await sandbox().cli('trace', ...CHANGES.split(' '), '--plugin', EXAMPLE_PLUGIN);
  // The unit is cut off in the third plan, so that search visits all that it can reach, and nothing east of the wall.
  expect(stdout).toMatch(/Plan 3 of 6.*\n(.*\n){2}o o o o # # # # # # \. \. \. \.\n# # # o X \. G/);

  const changes = [
    { after: 1, block: [[2, 0]] },
    { after: 2, block: [[0, 1]] },
  ];
  const box = sandbox({ ...CORRIDOR, 'p.mjs': STALE, 'r.json': [{ start: [0, 0], goal: [3, 0], changes }] });
  const stale = await trace('--map m.txt --routes r.json --plugin p.mjs --table', box);
  expect(stale.stdout).toMatch(
    /Plan 2 of 2, after 1 move: \[2,0] closed +wrong.*\nThe whole walk +wrong.*\nstale, wrong: plan 2: /,
  );
  expect(stale.code).toBe(1);
});

test('a route of a scenario is searched and drawn on the map as it then stood', async () => {
  const ends = { start: [0, 0], goal: [3, 0] };
  const box = sandbox({
    ...CORRIDOR,
    'r.json': [
      { name: 'before', ...ends },
      {
        name: 'after',
        ...ends,
        update: {
          block: [
            [1, 0],
            [1, 1],
          ],
        },
      },
    ],
  });
  expect((await trace('--map m.txt --routes r.json --route before', box)).stdout).toContain('S * * G');
  for (const own of [[], ['--plugin', EXAMPLE_PLUGIN]]) {
    const { code, stdout } = await box.cli(
      ...'trace --map m.txt --routes r.json --route after'.split(' '),
      ...own,
    );
    expect(stdout).toMatch(/ after 1 update, .*\nS # \. G\no # \. \.\n.*\nno-path, expanded 2/);
    expect(code).toBe(0);
  }
});

test("files are well formed whatever a quest's name, and Posthoc has every search", async () => {
  const quests = [{ name: '</text></script>&\x07', pickup: [3, 1], deliver: [0, 1] }];
  const box = sandbox({
    ...CORRIDOR,
    'r.json': [{ start: [0, 0], quests, changes: [{ after: 1, block: [[2, 0]] }] }],
  });
  const write = (file) => trace(`--map m.txt --routes r.json --out ${file}`, box);
  const [{ stdout }] = await Promise.all(['t.svg', 't.html', 't.trace.json'].map(write));
  expect(() => sax.parser(true).write(box.read('t.svg')).close()).not.toThrow();
  expect(box.read('t.svg')).toContain('data-mark="justClosed"');
  expect(box.read('t.html').match(/<\/script>/g)).toHaveLength(2);
  expect(stdout).not.toContain('\x07');
  const ofType = (type) => box.json('t.trace.json').events.filter((event) => event.type === type);
  expect(ofType('expanding')).toHaveLength(Number(/expanded (\d+)/.exec(stdout)[1]));
  expect(ofType('closed')[0]).toMatchObject({ x: 2, y: 0 });
});

test.each([
  [`${AGENTS} --out a.trace.json`, /Posthoc shows searches/],
  [`${AGENTS} --algorithm astar`, /one agent only; use prioritized/],
  [`${QUESTS} --algorithm astar`, /plans no quests; use rdmo/],
  [`${CHANGES} --movement-points 9`, /does not ask for one path/],
  [`${CHANGES} --algorithm jps-plus --distances 0,0,2,2`, /takes only a start/],
  [`${CHANGES} --algorithm theta`, /theta is unsupported/],
  ['--route long --algorithm lacam', /only routes with agents; use dijkstra/],
  ['--routes petwars-quests', /needs --route to choose one of 3 routes: errands-1/],
])('trace %s is refused', async (flags, message) => {
  expectRefusal(await trace(flags), message);
});

test.skipIf(!hasScript).each([
  [CHANGES, 'The unit makes 2 moves', 'Plan 6 of 6, after 6 moves: [5,3] opened: cost 6'],
  [AGENTS, 'Time 15 of 16', 'sum of costs 74'],
])('on a terminal, trace %s is animated', async (flags, during, after) => {
  const command = `"${process.execPath}" "${BIN}" trace ${flags} --delay 0`;
  const child = spawn('script', ['-qec', command, '/dev/null'], {
    env: { ...process.env, TERM: 'xterm-256color' },
  });
  let screen = '';
  child.stdout.on('data', (text) => {
    screen += text;
  });
  expect(await new Promise((resolve) => child.on('close', resolve))).toBe(0);
  expect(screen.split('\x1b[?1049l')).toEqual([
    expect.stringContaining(during),
    expect.stringContaining(after),
  ]);
});
