import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXAMPLE_PLUGIN, expectRefusal, QUICK, ROOT, sandbox } from '../support/cli.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { csvLayer, tmx } from '../support/samples.js';

const LEVEL = tmx(
  csvLayer('ground', '1,1,1,1,1,1') + csvLayer('walls', '0,2,0,0,2,2') + csvLayer('Obstacles', '3,0,0,0,0,0'),
);
const FLAGS = ['--map', 'm.tmx', '--collision-layer', 'walls'];
const HEXAGONS = {
  type: 'grid',
  rows: ['.#..', '....', '..#.'],
  stagger: { shape: 'hexagon', axis: 'y', index: 'odd' },
};

test('inspect says what was loaded, draws it, and converts it', async () => {
  const { cli } = sandbox({ 'm.tmx': LEVEL });
  const { stdout } = await cli('inspect', ...FLAGS);
  expect(stdout).toMatch(
    /Blocked: 3 of 6 cells, by tile layer "walls".*Ignored: layer "Obstacles".*\. # o\n\. # #\n/s,
  );
  const facts = async (...args) => JSON.parse((await cli('inspect', '--format', 'json', ...args)).stdout);
  const original = await facts(...FLAGS, '--out', 'm.json');
  expect(original).toMatchObject({
    type: 'grid',
    width: 3,
    height: 2,
    blocked: 3,
    regions: [2, 1],
    rules: ['tile layer "walls"'],
    ignored: [expect.stringContaining('Obstacles')],
  });
  expect((await facts('--map', 'm.json')).hash).toBe(original.hash);
  expectRefusal(await cli('inspect', '--out', 'm.json'), /m\.json.*--force/);
});

test("run's heading says the same, and a setting given twice is warned of", async () => {
  const { cli } = sandbox({ 'm.tmx': LEVEL });
  const { stdout, stderr } = await cli('run', ...QUICK, '--runs', '1', ...FLAGS, '--random-routes', '1');
  expect(stdout).toContain(
    'Map: 3 blocked by tile layer "walls"; 2 regions (largest 2); ignored layer "Obstacles"',
  );
  expect(stderr).toMatch(/--runs takes one value, and is given "2" and "1"; the last one counts/);
});

test('hexagons are drawn with six corners, and a plug-in for graphs finds its way among them', async () => {
  const { cli, run, read } = sandbox({ 'h.json': HEXAGONS });
  await cli('inspect', '--map', 'h.json', '--out', 'h.svg');
  expect(read('h.svg')).toMatch(/d="M[\d. ]+(L[\d. ]+){5}z/);
  const { rows } = await run(
    '--map',
    'h.json',
    '--random-routes',
    '3',
    '--algorithms',
    'astar',
    '--plugin',
    EXAMPLE_PLUGIN,
    '--timeout',
    '5',
  );
  expect(rows.map(({ status }) => status)).toEqual(Array(6).fill('ok'));
});

test("only --map runs a module: a route file's map does not", async () => {
  const { cli, run } = sandbox({
    'm.ts': "export default async () => ({ type: 'grid', rows: ['.'.repeat(4 as number)] });",
    'r.json': { map: 'm.ts', routes: [{ start: [0, 0], goal: [3, 0] }] },
  });
  expectRefusal(await cli('run', '--routes', 'r.json'), /never runs code/);
  expect((await run('--map', 'm.ts', '--routes', 'r.json')).rows[0].cost).toBe(3);
});

test('A* on a graph without coordinates is said to be Dijkstra', async () => {
  const { stderr } = await sandbox({ 'g.gr': 'p sp 2 1\na 1 2 4\n' }).run(
    '--map',
    'g.gr',
    '--random-routes',
    '1',
  );
  expect(stderr).toMatch(/no coordinates, so A\* \(astar\).* is Dijkstra; g\.co/);
});

test.skipIf(!hasPublicFiles)("the manual's module loads a Screeps room", async () => {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/levels.md'), 'utf8'));
  const { cli } = sandbox({
    'room.js': code,
    'rooms.json': readFileSync(publicFile('data/levels/screeps/rooms.json')),
  });
  const { stdout } = await cli('inspect', '--map', 'room.js', '--format', 'json');
  expect(JSON.parse(stdout)).toMatchObject({ width: 50, height: 50, blocked: 1224 });
});
