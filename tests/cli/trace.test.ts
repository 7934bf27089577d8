import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import sax from 'sax';
import { expect, test, vi } from 'vitest';
import { BIN, EXAMPLE_PLUGIN, expectRefusal, FORMAT_1, sandbox } from '../support/cli.js';
import { hasScript } from '../support/public-files.js';

const trace = (flags) => sandbox().cli('trace', ...flags.split(' '));
const expectWellFormed = (xml) => expect(() => sax.parser(true).write(xml).close()).not.toThrow();

test('piped, it prints the last frame in plain characters, with the turns', async () => {
  const { stdout } = await trace('--route long --algorithm dijkstra --movement-points 10');
  expect(stdout).toMatch(
    /# S # \* # .*o visited {2}\+ frontier {2}\* path.*\ncost 38, expanded 56, relaxations 160\n/s,
  );
  expect(
    stdout
      .match(/with \d+ points/g)
      .map((text) => Number(text.split(' ')[1]))
      .reduce((a, b) => a + b),
  ).toBe(38);
  expect(stdout).toMatch(/Turn \d ends at \[13,4]/);
  expect(stdout).not.toContain('\x1b');
});

test('a move that costs more than is left waits for the next turn', async () => {
  const { stdout } = await trace('--map example-graph --from A --to H --movement-points 3');
  expect(stdout.match(/ends at \w/g).map((text) => text.at(-1))).toEqual([...'CEFH']);
});

test('a straight line is split where the points run out', async () => {
  const { stdout } = await sandbox({ 'm.txt': `${'.'.repeat(26)}\n` }).cli(
    ...'trace --map m.txt --from 0,0 --to 25,0 --algorithm theta --movement-points 10'.split(' '),
  );
  expect(stdout.match(/ends at \S+ with \d+/g)).toEqual([
    'ends at [10,0], with 10',
    'ends at [20,0], with 10',
    'ends at [25,0], with 5',
  ]);
});

test('--table shows the order of the worked example', async () => {
  const { stdout } = await trace('--map example-graph --from A --to H --algorithm dijkstra --table');
  const settled = [...stdout.matchAll(/^\d +(\w) +(\d+) +(\S)/gm)].map((match) => match.slice(1).join(' '));
  expect(settled).toEqual(['A 0 –', 'C 2 A', 'D 4 C', 'E 5 D', 'B 6 D', 'G 6 E', 'F 8 G', 'H 11 F']);
});

test('--distances gives path lengths, and -1 on walls', async () => {
  expect((await trace('--from 1,8 --distances 0,8,3,2')).stdout).toBe('-1  0 -1\n 3  2  3\n');
});

test("--distances of an algorithm that is not optimal are its own paths' costs", async () => {
  const total = async (algorithm) => {
    const { stdout } = await trace(`--from 1,8 --distances 0,0,14,10 --algorithm ${algorithm}`);
    return stdout.match(/-?\d+/g).reduce((sum, cost) => sum + Number(cost), 0);
  };
  expect(await total('dfs')).toBeGreaterThan(await total('astar'));
});

test('it writes SVG and Posthoc files', async () => {
  const { cli, read, json } = sandbox({
    'g.json': { type: 'graph', name: '<&"\x07', edges: [['</text>', 'b', 1]] },
  });
  await cli('trace', '--map', 'g.json', '--from', '</text>', '--to', 'b', '--out', 't.svg');
  expectWellFormed(read('t.svg'));
  await cli('trace', '--route', 'short', '--out', 't.trace.json');
  const { version, events, views } = json('t.trace.json');
  expect([version, views.main[0].$, events[0]]).toEqual([
    '1.4.0',
    'rect',
    { type: 'source', id: 19, pId: null, x: 1, y: 8 },
  ]);
  expect(events.filter(({ type }) => type === 'expanding')).toHaveLength(9);
});

test.each([
  ['--from 0,0 --to 1,8', /--from: \[0,0] is blocked/],
  ['--from 1,8', /needs --to/],
  ['--route lnog', /did you mean "long"/],
  ['--route long --algorithm theta', /theta is unsupported .* guards/],
  ['--route long --movement-points 2', /more than a whole turn/],
  ['--route long --out map.json', /must end in/],
  ['--route long --out x.png', /must end in/],
  ['--from 1,8 --distances 0,0,99,1', /reaches off map/],
])('trace %s is refused', async (flags, message) => {
  expectRefusal(await trace(flags), message);
});

test.skipIf(!hasScript)('on a terminal it steps by key, and Ctrl-C restores the screen', async () => {
  const env = { ...process.env, TERM: 'xterm-256color', NO_COLOR: '' };
  const child = spawn(
    'script',
    ['-qec', `"${process.execPath}" "${BIN}" trace --route long --step`, '/dev/null'],
    { env },
  );
  let screen = '';
  child.stdout.on('data', (text) => {
    screen += text;
  });
  for (const [step, key] of [
    [1, ' '],
    [2, '\x03'],
  ]) {
    await vi.waitFor(() => expect(screen).toContain(`step ${step} of 28`), { timeout: 30_000 });
    child.stdin.write(key);
  }
  expect(await new Promise((resolve) => child.on('close', resolve))).toBe(130);
  expect(screen).toContain('\x1b[48;5;196m');
  expect(screen.endsWith('\x1b[?25h\x1b[?1049l')).toBe(true);
});

test('report works from a folder alone, writes its charts, and says when a map is too large', async () => {
  const { cli, read, path, write } = sandbox();
  await cli('report', FORMAT_1, '--out', 'r.html', '--charts', 'charts');
  expect(readdirSync(path('charts')).sort()).toEqual([
    'expanded-by-route.svg',
    'samples.svg',
    'speed-up-by-route.svg',
    'time-by-memory.svg',
    'time-by-preparation.svg',
    'time-by-route.svg',
  ]);
  for (const name of readdirSync(path('charts'))) expectWellFormed(read(`charts/${name}`));
  expect(read('charts/time-by-route.svg')).toMatch(/bellman-ford.*Time \(µs\)/s);

  const results = JSON.parse((await cli('export', FORMAT_1, '--format', 'json')).stdout);
  write('large.json', { ...results, maps: [{ ...results.maps[0], definition: null }] });
  await cli('report', 'large.json', '--out', 'r.html');
  expect(read('r.html')).toContain('Map petwars is left out: it is too large to embed.');
});

test("a plug-in's search is drawn where it calls map.neighbors, and so is a wrong path", async () => {
  const { cli, read } = sandbox({
    'p.mjs':
      "export default { name: 'p', guarantee: 'valid', prepare: () => ({ find: (s, g) => [s, [0, 0], [-1, 99], g] }) };",
  });
  const picture = ({ stdout }) => stdout.split('\n').slice(1, 11).join('\n');
  const own = await cli('trace', '--route', 'long', '--plugin', EXAMPLE_PLUGIN);
  const builtIn = await cli('trace', '--route', 'long', '--algorithm', 'dijkstra');
  expect([own.code, own.stdout]).toEqual([0, expect.stringContaining('cost 38, expanded 56')]);
  expect(picture(own).replaceAll('*', 'o')).toBe(picture(builtIn).replaceAll('*', 'o'));

  const wrong = await cli('trace', '--route', 'long', '--plugin', 'p.mjs', '--out', 'p.svg');
  expect([wrong.code, wrong.stdout]).toEqual([
    1,
    expect.stringContaining('p, wrong: step 1, from [1,8] to [0,0]'),
  ]);
  expect(read('p.svg')).toContain('points="1.5,8.5 0.5,0.5');
});
