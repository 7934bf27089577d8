// With no option given, a command loses nothing, leaks nothing and passes nothing unchecked.
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { describe, expect, test, vi } from 'vitest';
import { runBenchmark } from '../../src/index.js';
import { EXAMPLE_PLUGIN, expectRefusal, FORMAT_1, QUICK, QUICK_OPTIONS, sandbox } from '../support/cli.js';
import { isRunning, program } from '../support/own-code.js';

const MAP = { type: 'grid', rows: ['...', '.#.', '...'] };
const EXAMPLE = `import example from '${pathToFileURL(EXAMPLE_PLUGIN)}';\n`;
const pluginWith = (fields: string, lead = '') =>
  `${EXAMPLE}${lead}\nexport default { ...example, ${fields} };\n`;
const words = (line: string) => line.split(' ');

function withRuns(files = {}) {
  const box = sandbox(files);
  for (const name of ['A', 'B', 'C']) cpSync(FORMAT_1, box.path(name), { recursive: true });
  return box;
}

describe('what a command writes', () => {
  const FILES = {
    'm.json': MAP,
    'd/map.json': MAP,
    'r.json': { map: 'm.json', routes: [{ start: [0, 0], goal: [2, 2] }] },
    'o/results.csv': 'start_x,start_y,goal_x,goal_y\n0,0,2,2\n',
    'p.mjs': pluginWith('', "import './helper.mjs';"),
    'helper.mjs': '',
    'level.mjs': "import level from './m.json'; export default level;",
    'copy.json': readFileSync(`${FORMAT_1}/results.json`),
    'copy.csv': readFileSync(`${FORMAT_1}/results.csv`),
    'kept/results.json': readFileSync(`${FORMAT_1}/results.json`),
    'report.html': '<title>Mine</title>',
    'figures/samples.svg': '<svg><title>Mine</title></svg>',
  };

  test.each([
    ['export A --format csv --out A/results.json', 'A/results.json', /only run and merge/],
    ['export A --out C/../C/samples.csv', 'C/samples.csv', /only run and merge/],
    ['compare A B --out B/results.csv', 'B/results.csv', /only run and merge/],
    ['generate maze --force --out C/machine.json', 'C/machine.json', /only run and merge/],
    ['export A --out kept/results.json', 'kept/results.json', /only run and merge/],
    ['export copy.json --out ./copy.json', 'copy.json', /reads that file/],
    ['compare A copy.csv --out copy.csv', 'copy.csv', /reads that file/],
    ['inspect --map m.json --no-diagonal --force --out m.json', 'm.json', /reads that file/],
    ['inspect --map level.mjs --force --out m.json', 'm.json', /reads that file/],
    ['generate routes --map m.json --force --out m.json', 'm.json', /reads that file/],
    ['gate --plugin p.mjs --base p.mjs --out p.mjs', 'p.mjs', /reads that file/],
    [
      'gate --plugin p.mjs --base p.mjs --routes r.json --budget 1 --out helper.mjs',
      'helper.mjs',
      /reads that/,
    ],
    ['check --plugin p.mjs --map d/map.json --force --out d', 'd/map.json', /reads that file/],
    ['run --map m.json --routes o/results.csv --force --out o', 'o/results.csv', /reads that file/],
    ['report A', 'report.html', /report did not write it/],
    ['report A --out new.html --charts figures', 'figures/samples.svg', /report did not write it/],
  ])('%s is refused', async (line, file, message) => {
    const { cli, read } = withRuns(FILES);
    const before = read(file);
    expectRefusal(await cli(...words(line)), message);
    expect(read(file)).toBe(before);
  });

  test('an input is known through a link, and no journal is planted in a run', async () => {
    const { cli, path } = withRuns(FILES);
    symlinkSync(path('.'), path('here'), 'junction');
    expectRefusal(await cli(...words('export copy.json --out here/copy.json')), /reads that file/);
    expectRefusal(await cli(...words('export A --out B/journal.jsonl')), /only run and merge/);
  });

  test('report replaces its own files, and one that the user names', async () => {
    const { cli, read } = withRuns({ 'mine.html': 'mine' });
    for (const line of ['report A --charts f', 'report ryzen-5-3400g --charts f', 'report A --out mine.html'])
      expect((await cli(...words(line))).code).toBe(0);
    expect([read('report.html').includes('ryzen'), read('mine.html').length > 4]).toEqual([true, true]);
  });

  test('the extension gives the format, again and again in one folder', async () => {
    const { cli, read } = withRuns();
    for (const [line, start] of [
      ['export A --out results.json', '{'],
      ['export A --out results.csv', 'map,'],
      ['export B --out results.csv', 'map,'],
      ['export A --out A/table.TEX', '% '],
      ['export A --out x.txt', 'petwars'],
      ['export A --out s.csv --format summary', 'map,algorithm,'],
      ['compare A B --out x.csv', 'map,'],
      ['compare A B --out x.md', '### '],
    ]) {
      expect((await cli(...words(line))).code, line).toBe(0);
      expect(read(/--out (\S+)/.exec(line)[1]).slice(0, start.length)).toBe(start);
    }
    expectRefusal(await cli(...words('export A --out x.html')), /cannot write a \.html file/);
  });

  test('the library may replace a run that it has made', async () => {
    const options = { ...QUICK_OPTIONS, limit: 1, out: sandbox().path('r'), force: true };
    await runBenchmark(options);
    expect((await runBenchmark({ ...options, label: 'again' })).label).toBe('again');
  });
});

describe("a program's command line", () => {
  const FILES = {
    'p.mjs': program({ lost: 'for (const answer of answers ?? []) answer.path = null;' }),
    'usage.cjs': "console.error('unknown:', ...process.argv.slice(2));",
  };
  const commands = (...names: string[]) =>
    names.flatMap((name, index) => ['--program', `node p.mjs ${name} --token=hunter${index}`]);

  test('is in no file of a run, whole or not, even where two programs share a name', async () => {
    const { cli, read, path, json, folder } = sandbox(FILES);
    await cli('run', ...QUICK, '--algorithms', 'bfs', ...commands('same', 'same'), '--out', 'r');
    const program = ['node p.mjs same --token=hunter'];
    await runBenchmark({ program, programFolder: folder, out: path('cut'), signal: AbortSignal.abort() });
    expect(existsSync(path('cut/journal.jsonl'))).toBe(true);
    for (const run of ['r', 'cut'])
      for (const file of readdirSync(path(run))) expect(read(`${run}/${file}`)).not.toMatch(/hunter|node p/);
    const { plan, options } = json('r/results.json');
    expect(plan.algorithms).toEqual(['bfs', 'same-1', 'same-2']);
    expect(new Set(options.program.map(({ hash }) => hash)).size).toBe(2);
  });

  test("is not in check's grades, and the replay on the terminal has it", async () => {
    const flags = [
      ...commands('lost', 'astar'),
      ...['node absent.mjs hunter', 'TOKEN=hunter node p.mjs', 'node usage.cjs --token hunter'].flatMap(
        (command) => ['--program', command],
      ),
      '--plain',
      '--count',
      '5',
    ];
    const { stdout, stderr } = await sandbox(FILES).cli('check', ...flags, '--format', 'json');
    expect(JSON.parse(stdout)).toMatchObject([
      { source: 'p.mjs', status: 'wrong', replay: expect.stringContaining('lost=COMMAND') },
      { status: 'passed' },
      ...Array(2).fill({ status: 'not-loaded' }),
      { note: expect.stringContaining('unknown: --token …') },
    ]);
    expect([stdout.includes('hunter'), stderr.includes('--token=hunter0')]).toEqual([false, true]);
  });
});

describe('code that differs', () => {
  const LEAD = "import './table.cjs';";
  const LATER = "async prepare(map) { await import('./later.mjs'); return example.prepare(map); }";
  const FILES = {
    'p.mjs': pluginWith(LATER, `import './helper.mjs';\n${LEAD}`),
    'q.ts': pluginWith("name: 'q'", "import './typed';"),
    'helper.mjs': '// A helper.\n',
    'later.mjs': '// Loaded in prepare.\n',
    'typed.ts': '// A helper.\n',
    'table.cjs': "require('./table.json');",
    'table.json': '{}\n',
    'prog.mjs': program(),
  };

  test('is refused by merge, unless only its line endings do', async () => {
    const { cli, read, write } = sandbox(FILES);
    const shard = (index: number, command = 'node prog.mjs prog') =>
      cli(
        ...words(`run --algorithms bfs --plugin p.mjs q.ts --shard ${index}/2 --force --out ${index}`),
        ...[...QUICK, '--program', command],
      );
    const merge = () => cli(...words('merge 1 2 --force --out whole'));
    await shard(1);
    for (const file of Object.keys(FILES)) write(file, read(file).replaceAll('\n', '\r\n'));
    await shard(2);
    expect(await merge()).toMatchObject({ code: 0, stderr: expect.not.stringContaining('code') });
    for (const [file, id] of [
      ['helper.mjs', 'my-dijkstra'],
      ['later.mjs', 'my-dijkstra'],
      ['table.json', 'my-dijkstra'],
      ['typed.ts', 'q'],
      ['prog.mjs', 'prog'],
    ]) {
      write(file, `${FILES[file]} `);
      await shard(2);
      expectRefusal(await merge(), new RegExp(`2: does not match 1: the code of ${id} `));
      write(file, FILES[file]);
    }
    await shard(2, 'node prog.mjs prog --depth 9');
    expectRefusal(await merge(), /the commands of --program/);
  });

  test('unseen, through a computed import, has its routes timed anew', async () => {
    const prepare =
      "async prepare(map) { return (await import(new URL('impl.mjs', import.meta.url))).prepare(map); }";
    const impl = (
      expanded: number,
    ) => `${EXAMPLE} export const prepare = (map) => { const { find } = example.prepare(map);
      return { find: (start, goal) => ({ ...find(start, goal), expanded: ${expanded} }) }; };`;
    const { cli, json, read, write, path } = sandbox({ 'p.mjs': pluginWith(prepare), 'impl.mjs': impl(1) });
    const stop = new AbortController();
    const journal = path('r/journal.jsonl');
    const watch = setInterval(
      () => existsSync(journal) && read('r/journal.jsonl').includes('"isDone":true') && stop.abort(),
      5,
    );
    const options = {
      ...QUICK_OPTIONS,
      routes: ['petwars', 'maze', 'city'],
      algorithms: 'my-dijkstra',
      plugin: path('p.mjs'),
    };
    const begun = await runBenchmark({ ...options, out: path('r'), signal: stop.signal }).finally(() =>
      clearInterval(watch),
    );
    expect([begun.partial, begun.rows[0].expanded]).toEqual([true, 1]);
    write('impl.mjs', impl(2));
    await cli('run', '--resume', 'r');
    expect(new Set(json('r/results.json').rows.map(({ expanded }) => expanded))).toEqual(new Set([2]));
  });

  test('stops --resume where it is a peer of another version', async () => {
    const manifest = (version: string) => ({ name: 'easystarjs', version, main: 'lib/index.js' });
    const { cli, read, write, remove } = sandbox({
      'node_modules/easystarjs/package.json': manifest('1.0.0'),
      'node_modules/easystarjs/lib/index.js': `exports.js = function () {
        if (require('fs').existsSync('kill')) process.kill(process.ppid, 'SIGKILL');
        return new Proxy({}, { get: () => () => {} });
      };`,
      kill: '',
    });
    await cli('run', ...QUICK, ...words('--no-diagonal --algorithms easystar --out r'));
    remove('kill');
    const journal = read('r/journal.jsonl');
    write('node_modules/easystarjs/package.json', manifest('1.0.1'));
    expectRefusal(await cli('run', '--resume', 'r'), /has changed.*the code of easystar/);
    expect(read('r/journal.jsonl')).toBe(journal);
    write('node_modules/easystarjs/package.json', manifest('1.0.0'));
    expect((await cli('run', '--resume', 'r')).stderr).toMatch(/^Every row and sample is in r/m);
  });
});

test.each(['table', 'csv'])(
  'a run that times nothing exits with 3, and says why beside its %s',
  async (format) => {
    const { code, stderr } = await sandbox().cli(
      ...words(`run --map example-graph --algorithms jps --format ${format}`),
    );
    expect([code, stderr]).toEqual([3, expect.stringMatching(/Nothing was timed: jps .*graph/)]);
  },
);

test('lists add up, and a second map is refused', async () => {
  const { run, cli } = sandbox();
  const { rows } = await run(
    ...words('--algorithms rdmo --algorithms exact,genetic --quests 1 --quests 2 --random-routes 1'),
  );
  expect(rows.map(({ algorithm, quests }) => algorithm + quests).join()).toBe(
    'rdmo1,exact1,genetic1,rdmo2,exact2,genetic2',
  );
  expectRefusal(await cli(...words('run --map maze --map city')), /--map takes one value.*"maze" and "city"/);
});

describe("a route file's rules", () => {
  test.each([
    'routes --no-diagonal',
    'routes --corners cut --unit-size 2',
    'agents --agents 2 --no-diagonal',
  ])('are those of generate %s', async (line) => {
    const { cli, run } = sandbox({ 'm.txt': '00000\n00000\n00100\n00000\n00000\n' });
    const [kind, ...flags] = words(`${line} --walkable 0`);
    await cli('generate', kind, ...flags, ...words('--map m.txt --count 2 --out r.json'));
    const plain = await run('--routes', 'r.json');
    const flagged = await run('--map', 'm.txt', '--random-routes', '1', ...flags);
    expect([plain.code, plain.stderr.includes('warning'), plain.maps[0].hash]).toEqual([
      0,
      false,
      flagged.maps[0].hash,
    ]);
  });

  test('give way to a flag, and hold its costs to themselves', async () => {
    const routes = [{ start: [0, 1], goal: [1, 0], cost: 9 }];
    const { cli, run, write } = sandbox({
      'm.json': MAP,
      'r.json': { map: 'm.json', rules: { corners: 'cut' }, routes },
    });
    const [own, other] = [
      await run('--routes', 'r.json'),
      await run('--routes', 'r.json', '--corners', 'no-cut'),
    ];
    expect([own.rows[0].cost, other.rows[0].cost]).toEqual([expect.closeTo(Math.SQRT2), 2]);
    expect([own, other].map(({ stderr }) => stderr.includes('the file says 9'))).toEqual([true, false]);
    write('r.json', { map: 'm.json', rules: { corner: 'cut' }, routes });
    expectRefusal(await cli('run', '--routes', 'r.json'), /r\.json:4:.*did you mean "corners"/);
  });
});

test('--unreachable never rounds down to none', async () => {
  const { run } = sandbox({ 'm.json': { type: 'grid', rows: ['...#.', '...#.'] } });
  const { rows } = await run(...words('--map m.json --random-routes 3 --unreachable 10% --algorithms bfs'));
  expect(rows.filter(({ status }) => status === 'no-path')).toHaveLength(1);
});

test.each([
  ["solves: 'quest'", /solves must be "agents", or "trips".*found "quest"/],
  ...['astar', 'ch', 'lacam'].map((id) => [`name: '${id}'`, /is taken by another algorithm.*mine=p\.mjs/]),
])('a plug-in with %s is refused', async (fields, message) => {
  expectRefusal(await sandbox({ 'p.mjs': pluginWith(fields) }).cli('run', '--plugin', 'p.mjs'), message);
});

test('an algorithm that could not be primed wins nothing', async () => {
  const prepare = `prepare(map) { const { find } = example.prepare(map);
    return { find(start, goal) { if (String(start) !== '1,8') throw new Error('not home'); return find(start, goal); } }; }`;
  const { cli } = sandbox({
    'p.mjs': pluginWith(prepare),
    'r.json': { map: 'petwars', routes: [{ start: [1, 8], goal: [3, 3] }] },
  });
  const { code, stdout } = await cli(...words('run --plugin p.mjs --routes r.json --runs 2'));
  expect([code, stdout]).toEqual([
    0,
    expect.stringContaining('my-dijkstra wins nothing, since it failed on a priming query'),
  ]);
});

test("no name becomes a command in a CI's log, and data keeps it", async () => {
  const names = ['::error::x', ' ::warning::y', `${'w'.repeat(99)} ::error::z`, 'a ##[error]b'];
  const { cli, write } = sandbox({ 'm.json': { ...MAP, name: '::notice::m' } });
  write('r.json', {
    map: 'm.json',
    routes: names.map((name, x) => ({ name, start: [0, 0], goal: [2, x % 3] })),
  });
  const outputs = [await cli('run', ...QUICK, ...words('--routes r.json --label ::debug::l --out ::r'))];
  for (const line of [
    ...['csv', 'json', 'markdown', 'latex', 'summary'].map((format) => `export ::r --format ${format}`),
    ...['table', 'csv', 'latex'].map((format) => `compare ::r ::r --format ${format}`),
    'inspect --map m.json',
  ])
    outputs.push(await cli(...words(line)));
  for (const { code, stdout, stderr } of outputs) {
    expect([code, stdout]).toEqual([0, expect.stringMatching(/:(notice|error):|\{:\}/)]);
    expect(stdout + stderr).not.toMatch(/^\s*::|##\[/m);
  }
  expect(parse(outputs[1].stdout, { columns: true })[0]).toMatchObject({
    map: '::notice::m',
    route: names[0],
  });
  expect([...new Set(JSON.parse(outputs[2].stdout).rows.map(({ route }) => route))]).toEqual(names);
});

describe.runIf(process.platform === 'linux')('a process that a program detaches', () => {
  const start = (options: string) =>
    `if (request.op === 'hello') fs.appendFileSync('pids', spawn('sleep', ['60'], { detached: true, stdio: 'ignore', ${options} }).pid + ' ');`;
  const FILES = {
    'p.mjs': program({
      plain: start(''),
      bare: start('env: { PATH: process.env.PATH }'),
      crashing: `${start('')} if (isLong) process.exit(1);`,
      hanging: `${start('')} if (isLong) { console.error('hanging'); sleep(60_000); }`,
    }),
  };

  test.each(['plain', 'bare', 'crashing', 'hanging'])('ends with a run of the %s one', async (name) => {
    const { start: begin, read } = sandbox(FILES);
    const { child, output, done } = begin(
      'run',
      ...QUICK,
      '--algorithms',
      'bfs',
      '--program',
      `node p.mjs ${name}`,
    );
    if (name === 'hanging') {
      await vi.waitFor(() => expect(output.stderr).toContain('hanging'), { timeout: 30_000 });
      child.kill('SIGKILL');
    }
    await done;
    const pids = read('pids').trim().split(' ');
    expect(pids.length).toBeGreaterThan(1);
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), { timeout: 5000 });
  });
});

describe('check', () => {
  const LEVEL = { type: 'grid', rows: ['............', '.####.####..', ...Array(10).fill('............')] };
  const OWN_LEVEL = `import { createMap } from 'petwars-bench/core'; const own = createMap(${JSON.stringify(LEVEL)});`;

  test.each([[[]], [['--map', 'example-graph']]])(
    'says where a plug-in has a level of its own (%j)',
    async (flags) => {
      const fixed =
        flags.length > 0
          ? 'prepare: () => ({ find: (start, goal) => [start, goal] })'
          : 'prepare: () => example.prepare(own)';
      const { code, stdout } = await sandbox({ 'p.ts': pluginWith(fixed, OWN_LEVEL) }).cli(
        'check',
        '--plugin',
        'p.ts',
        ...flags,
      );
      expect([code, stdout.includes('shrunk'), stdout.includes('seems not to read the map')]).toEqual([
        1,
        false,
        true,
      ]);
    },
  );

  test('shrinks to the same kind of fault', async () => {
    const prepare = `prepare(map) { const { find } = example.prepare(map); return { find(start, goal) {
      if (map.width < 5) return [goal, goal, [-1, -1]];
      return map.cost(4, 1) === Infinity ? null : find(start, goal); } }; }`;
    const { cli } = sandbox({ 'p.mjs': pluginWith(prepare), 'm.json': LEVEL });
    const { stdout } = await cli(...words('check --plugin p.mjs --map m.json'));
    expect(stdout).toMatch(/shrunk to a 5×1 grid\n.*\nFrom .*says "no path"/);
  });
});
