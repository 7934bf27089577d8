import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { EXAMPLE_PLUGIN, expectRefusal, replayWords, sandbox } from '../support/cli.js';
import { withOwnCorners } from '../support/own-code.js';
import { hasCases, publicFile } from '../support/public-files.js';

/** A correct A*, unless one of its parts is replaced. */
const astar = ({
  moves = 'map.neighbors(place)',
  estimate = '0',
  settled = 'new Set()',
  giveUp = 'return null',
  unsupported = 'false',
}) => `
export default { name: 'mine', guarantee: 'optimal', unsupported: (map) => ${unsupported}, prepare(map) {
  const kept = new Set();
  return { find(start, goal) {
    const [open, settled] = [[{ place: start, cost: 0, key: 0 }], ${settled}];
    while (open.length > 0) {
      const least = open.reduce((best, { key }, at) => (key <= open[best].key ? at : best), 0);
      const [visit] = open.splice(least, 1);
      const { place, cost } = visit;
      const pathTo = ({ place, from }) => (from ? [...pathTo(from), place] : [place]);
      if (String(place) === String(goal)) return pathTo(visit);
      if (settled.has(String(place))) continue;
      settled.add(String(place));
      for (const [next, step] of ${moves}) if (!settled.has(String(next))) open.push({ place: next, from: visit, cost: cost + step, key: cost + step + ${estimate} });
    }
    ${giveUp};
  } };
} };`;

const CUT_CORNERS = `[...map.neighbors(place), ...[[1, 1], [-1, -1]].map(([dx, dy]) => [place[0] + dx, place[1] + dy])
  .filter(([x, y]) => map.movement.diagonal && map.cost(x, y) < Infinity).map((next) => [next, map.movement.diagonal * map.cost(...next)])]`;

test.each([
  [
    'swapped axes',
    { moves: 'map.neighbors([place[1], place[0]]).map(([[x, y], step]) => [[y, x], step])' },
    'wrong',
    6,
  ],
  ['corner cutting', { moves: CUT_CORNERS }, 'wrong', 4],
  [
    'an overestimating heuristic',
    { estimate: '3 * Math.hypot(next[0] - goal[0], next[1] - goal[1])' },
    'wrong',
    20,
  ],
  ['leftover state', { settled: 'kept' }, 'wrong', 3],
  ['a hang', { giveUp: 'for (;;);' }, 'timeout', 16],
])('it catches %s, shrinks it, and prints a command that replays it', async (_, fault, status, mostCells) => {
  const { cli, json } = sandbox({ 'my plug-in.mjs': astar(fault) });
  const patience = status === 'timeout' ? ['--timeout', '0.5'] : [];
  const { code, stdout } = await cli(
    'check',
    '--plugin',
    'my plug-in.mjs',
    '--out',
    'found',
    '--count',
    '30',
    ...patience,
  );
  expect([code, stdout]).toEqual([1, expect.stringMatching(new RegExp(`^mine: ${status} .*the map`, 's'))]);
  expect(json('found/map.json').rows.join('').length).toBeLessThanOrEqual(mostCells);

  const replay = await cli(...replayWords(stdout), '--format', 'json');
  expect([replay.code, JSON.parse(replay.stdout).rows.at(-1).status]).toEqual([1, status]);
});

test('correct pathfinders pass', async () => {
  const { cli } = sandbox({ 'p.mjs': astar({}) });
  const { code, stdout } = await cli(
    'check',
    '--plugin',
    'p.mjs',
    '--plugin',
    EXAMPLE_PLUGIN,
    '--algorithms',
    'theta,bfs,astar:manhattan',
    '--count',
    '24',
  );
  expect([code, stdout.match(/passed \d+ routes on 24 grids/g).length]).toEqual([0, 5]);
  // The two plug-ins support no queries.
  expect(stdout.match(/passed 288 routes on 24 grids; then/g)).toHaveLength(2);
});

test('one that takes only graphs gets graphs, and one that takes nothing is no pass', async () => {
  const only = (unsupported) => astar({ moves: 'map.neighbors(place).slice(0, 2)', unsupported });
  const { cli } = sandbox({
    'graphs.mjs': only("map.type === 'grid' && 'graphs only'"),
    'none.mjs': only("'never'"),
  });
  expect((await cli('check', '--plugin', 'graphs.mjs', '--count', '24')).stdout).toContain(
    'shrunk to a graph',
  );
  expectRefusal(
    await cli('check', '--plugin', 'none.mjs', '--count', '3'),
    /supports none of the random maps/,
  );
  expectRefusal(await cli('check'), /needs --plugin/);
});

test("it shrinks easystar's too-long paths to 40 cells or fewer", async () => {
  const { cli, json, installPeers } = sandbox();
  installPeers();
  const { code, stdout } = await cli('check', '--algorithms', 'easystar', '--out', 'found');
  expect([code, stdout]).toEqual([1, expect.stringContaining('not optimal')]);
  expect(json('found/map.json').rows.join('').length).toBeLessThanOrEqual(40);
});

const NARROW = `Object.values(map.features).includes(true) || map.movement.diagonal !== Math.SQRT2 || map.movement.corners !== 'no-cut'`;
const octile = (rest) =>
  `((dx, dy) => Math.max(dx, dy) + ${rest} * Math.min(dx, dy))(Math.abs(next[0] - goal[0]), Math.abs(next[1] - goal[1]))`;

test('by default it catches a heuristic that uses 0.5 for √2 − 1, and shrinks it', async () => {
  const { cli, json } = sandbox({ 'p.mjs': astar({ estimate: octile(0.5), unsupported: NARROW }) });
  const { code, stdout } = await cli('check', '--plugin', 'p.mjs', '--out', 'found');
  expect([code, stdout]).toEqual([1, expect.stringContaining('not optimal')]);
  expect(json('found/map.json').rows.join('').length).toBeLessThanOrEqual(200);
});

test.skipIf(!hasCases)('by default it catches a table of 32 by 32, and shrinks it', async () => {
  const { cli, json } = sandbox();
  const finder = publicFile('cases/check-size-limit/finder.mjs');
  const { code } = await cli('check', '--plugin', finder, '--out', 'found');
  expect([code, json('found/map.json').rows.join('').length]).toEqual([1, 33]);
});

test('it learns what a narrow pathfinder takes, and is refused little', async () => {
  const unsupported = `(${NARROW} || map.width !== map.height || map.width > 9) && !console.log('refused')`;
  const counting = `import fs from 'node:fs'; console.log = () => fs.appendFileSync('refusals', '.');`;
  const { cli, read } = sandbox({ 'p.mjs': counting + astar({ unsupported }) });
  expect((await cli('check', '--plugin', 'p.mjs', '--count', '120')).stdout).toContain('on 120 grids');
  // At random, it would take one map in a hundred.
  expect(read('refusals').length).toBeLessThan(1500);
});

test("it names the flags of a pathfinder's own rules, with which it passes", async () => {
  const { cli } = sandbox({ 'p.mjs': withOwnCorners('mine', 1) });
  const flags = ['check', '--plugin', 'p.mjs', '--count', '20'];
  const [{ passesWith }] = JSON.parse((await cli(...flags, '--format', 'json')).stdout);
  expect(passesWith).toBe('--plain --corners no-squeeze');
  expect((await cli(...flags, ...passesWith.split(' '))).code).toBe(0);
});

test("on the user's level it asks thousands of routes, and shrinks the level", async () => {
  const { cli, json } = sandbox({ 'p.mjs': withOwnCorners('mine', 2) });
  const right = await cli(
    'check',
    '--algorithms',
    'jps',
    '--map',
    'rooms',
    '--no-diagonal',
    '--corners',
    'cut',
  );
  expect(right.stdout).toMatch(
    /^jps: passed 5,000 routes on rooms-48x32; [\d,]+ of the routes tried goals.*\n$/,
  );
  const { code, stdout } = await cli(
    'check',
    '--plugin',
    'p.mjs',
    '--map',
    'rooms',
    '--count',
    '30',
    '--out',
    'found',
  );
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/On rooms-48x32, from .*cuts a corner.*With --corners/s),
  ]);
  expect(json('found/map.json').rows.join('')).toHaveLength(4);
});

test('in a class, each gets a line, whatever became of the others', async () => {
  const { cli } = sandbox({
    'class/ann.mjs': 'export default {',
    'class/bo.mjs': astar({ unsupported: "'not yet'" }),
    'class/cy.mjs': astar({ giveUp: "throw new Error('=lost')" }),
    'class/di.mjs': astar({}),
  });
  const flags = ['--plugin', 'class', '--plain', '--no-diagonal', '--count', '12'];
  const { code, stdout } = await cli('check', ...flags, '--format', 'csv');
  expect([code, parse(stdout, { columns: true })]).toMatchObject([
    1,
    [
      { algorithm: 'ann', status: 'not-loaded', note: expect.stringContaining('ann.mjs:1: cannot load') },
      { algorithm: 'bo', status: 'unsupported', maps: '0', note: expect.stringContaining('not yet') },
      { algorithm: 'cy', status: 'crashed', replay: expect.stringContaining('--algorithms cy') },
      { algorithm: 'di', status: 'passed', maps: '12', routes: '144' },
    ],
  ]);
});

test('a pathfinder that walks through walls is caught, and the wall is drawn and saved', async () => {
  const unsupported =
    'unsupported: ({ features: { costs, lanes, guards }, movement }) => costs || lanes || guards || movement.diagonal !== Math.SQRT2 || movement.orthogonal !== 1, prepare';
  const { cli, json } = sandbox({ 'p.mjs': withOwnCorners('blind', 0).replace('prepare', unsupported) });
  const { code, stdout } = await cli('check', '--plugin', 'p.mjs', '--corners', 'no-cut', '--out', 'o');
  expect([code, json('o/map.json').walls.length]).toEqual([1, 1]);
  expect(stdout).toMatch(/a wall.*With --plain.*\| and - walls between cells/s);
});

test('a failure on a map of hexagons is shrunk to a smaller map of hexagons', async () => {
  const stagger = { shape: 'hexagon', axis: 'y', index: 'odd' };
  const { cli, json } = sandbox({
    'p.mjs': astar({ moves: 'map.neighbors(place).filter(([[x]]) => x >= place[0])' }),
    'hex.json': JSON.stringify({ type: 'grid', stagger, rows: ['.....', '.#...', '.....'] }),
  });
  const { code, stdout } = await cli('check', '--plugin', 'p.mjs', '--map', 'hex.json', '--out', 'o');
  expect([code, stdout]).toEqual([1, expect.stringContaining('between hexagons')]);
  expect(json('o/map.json')).toMatchObject({ stagger, rows: ['..'] });
});
