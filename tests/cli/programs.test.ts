import { expect, test, vi } from 'vitest';
import { EXAMPLE_PROGRAM, HAS_SIGNALS, sandbox } from '../support/cli.js';
import { benchmarkAmong, expectBadInput } from '../support/library.js';
import { isRunning, program } from '../support/own-code.js';
import { PYTHON } from '../support/public-files.js';
import { compareStored, exported } from '../support/stored.js';

const entering = (...names) => names.flatMap((name) => ['--program', `node p.mjs ${name}`]);

test.skipIf(!PYTHON)(
  'the Python example is right under both protocols, as the map changes, and in check',
  async () => {
    const { run, cli, path } = sandbox();
    const example = ['--program', `${PYTHON} "${EXAMPLE_PROGRAM}"`, '--algorithms', 'py-dijkstra'];
    const paper = await run(
      ...example,
      '--routes',
      'petwars',
      'petwars-changes',
      '--limit',
      '2',
      '--out',
      'out',
    );
    const steady = await run(...example, '--protocol', 'steady', '--limit', '1');
    const rows = [...paper.rows, ...steady.rows].filter(({ note }) => note !== 'it plans no quests');
    expect(rows).toMatchObject(rows.map(() => ({ status: 'ok', runs: 2, timedBy: 'itself', doubt: null })));
    expect([rows.some(({ replans }) => replans > 0), rows[0].expanded]).toEqual([true, 14]);
    expect(paper.maps[0].preparations[0].memoryBytes).toBeNull();

    for (const format of ['table', 'markdown', 'latex', 'github-benchmark', 'bencher'])
      expect(await exported(path('out'), format), format).toMatch(/py-dijkstra \(?timed itself/);
    const { notes } = await compareStored([path('out'), path('out/results.csv')]);
    expect(
      notes.filter(({ kind, algorithm }) => kind === 'self-timed' && algorithm === 'py-dijkstra'),
    ).toHaveLength(2);
    expect((await cli('check', ...example, '--count', '12')).stdout).toContain('passed 144 routes');
  },
);

const FAULTS = {
  exits: ["console.error('out of luck'); process.exit(3)", 'crashed', 'exited with code 3: out of luck'],
  hangs: ['for (;;);', 'timeout', 'took over 1 s'],
  chats: ["fs.writeSync(1, 'thinking\\n')", 'crashed', 'stray output, "thinking"'],
  garbles: ['reply = \'{"answers": [NaN]}\'', 'crashed', 'malformed JSON'],
  skips: ['answers.pop()', 'crashed', 'has 0 "answers" for 1 "queries"'],
  untimed: ["answers[0].ns = '5'", 'crashed', 'needs "ns"'],
  // This program jumps only on the row's last call.
  jumps: [
    'if ((globalThis.calls = (globalThis.calls ?? 0) + answers.length) === 3) answers.at(-1).path.splice(1, 2)',
    'wrong',
    'jumps',
  ],
};

test.each([
  ['paper', Object.keys(FAULTS)],
  ['steady', ['chats', 'jumps']],
])(
  "under %s, each of a program's faults costs its own row, and no process is left",
  async (protocol, names) => {
    const helper = "spawn('node', ['-e', 'setTimeout(() => {}, 60000)']).pid";
    const mischief = names.map((name) => [
      name,
      `if (isLong) { fs.appendFileSync('pids', ' ' + process.pid + ' ' + ${name === 'chats' && HAS_SIGNALS ? helper : 'process.pid'}); ${FAULTS[name][0]} }`,
    ]);
    const { run, read } = sandbox({ 'p.mjs': program(Object.fromEntries(mischief)) });
    const flags = ['--algorithms', 'astar', '--limit', '3', '--timeout', '1', '--protocol', protocol];
    const { code, rows } = await run(...entering(...names), ...flags);
    expect([code, rows.length]).toEqual([1, 3 * (names.length + 1)]);
    expect(rows.filter(({ status }) => status !== 'ok')).toMatchObject(
      names.map((algorithm) => {
        const [, status, note] = FAULTS[algorithm];
        return { algorithm, route: 'long', status, note: expect.stringContaining(note) };
      }),
    );
    await vi.waitFor(() => expect(read('pids').trim().split(' ').filter(isRunning)).toEqual([]), 5000);
  },
);

test('a claim that the wall time rules out, either way, is flagged and wins nothing', async () => {
  const { cli, json, read } = sandbox({
    'p.mjs': program({
      honest: "if (isLong) fs.appendFileSync('calls', '.'.repeat(answers.length))",
      boasts: 'for (const answer of answers ?? []) { sleep(2); answer.ns = 2; }',
      inflates: 'for (const answer of answers ?? []) answer.ns = 1e11',
    }),
    'r.json': { map: 'petwars', routes: [{ start: [1, 8], goal: [13, 4] }] },
  });
  const flags = ['--routes', 'r.json', '--algorithms', 'astar', '--no-prime', '--out', 'out'];
  const { code, stdout } = await cli('run', ...entering('honest', 'boasts', 'inflates'), ...flags);
  expect(json('out/results.json').rows.map(({ doubt }) => doubt)).toEqual([
    null,
    null,
    'wall-time',
    'wall-time',
  ]);
  expect([code, read('calls').length]).toEqual([0, 31]);
  expect(stdout).toMatch(
    /Fastest: astar, at [\d.]+× honest \(.*boasts, ok on route-1: it claims.*boasts wins nothing/s,
  );
});

test('a program is told of a graph by names, and may refuse a map', async () => {
  const files = {
    'p.mjs': program({
      tells: 'if (request.map) reply = { unsupported: JSON.stringify(request) }',
    }),
    'm.json': {
      type: 'graph',
      edges: [['Köln', '東', 2]],
      directed: false,
      nodes: { Köln: [0, 0], 東: [1, 0] },
    },
  };
  const options = { map: 'm.json', routes: [{ start: 'Köln', goal: '東' }], algorithms: 'mine' };
  const { rows } = await benchmarkAmong(files, {
    ...options,
    program: ['mine=node p.mjs a=b', 'node p.mjs tells'],
  });
  expect(rows).toMatchObject([{ algorithm: 'mine', cost: 2, expanded: 7 }, { status: 'unsupported' }]);
  expect(JSON.parse(rows[1].note)).toEqual({
    op: 'prepare',
    params: {},
    map: {
      type: 'graph',
      features: { costs: false, lanes: false, walls: false, guards: false, portals: false, negative: false },
      nodes: ['Köln', '東'],
      edges: [
        ['Köln', '東', 2],
        ['東', 'Köln', 2],
      ],
      coordinates: [
        [0, 0],
        [1, 0],
      ],
    },
  });
});

test.each([
  [
    'no-such-command',
    /cannot enter the program: the program could not be started: no-such-command: no such file/,
  ],
  ['DEBUG=1 node p.mjs', /DEBUG= was read as a label/],
  ['node p.mjs | tee log', /no shell runs it, so \| has no meaning/],
  ['node -e "console.log(1)"', /stray output, "1"/],
])('the program %j is refused', async (command, message) => {
  await expectBadInput(benchmarkAmong({}, { program: command }), message);
});
