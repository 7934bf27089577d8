import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { loadMap } from 'petwars-bench';
import { expect, test } from 'vitest';
import { readRoutes } from '../../src/formats/registry.js';
import { readRoute } from '../../src/problems/read-route.js';
import { compareRuns } from '../../src/results/compare/compare.js';
import { loadComparedRun } from '../../src/results/compare/load.js';
import { FORMAT_1, sandbox } from '../support/cli.js';
import { BLENDER_OBJ, INDEXED_MESH, load, MESH_V2, MESH_V3, rowsOf } from '../support/samples.js';

const SAVED = {
  clean: (text) => text,
  BOM: (text) => `\ufeff${text}`,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16, big-endian': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  gzip: (text) => gzipSync(text),
  'UTF-16 and gzip': (text) => gzipSync(Buffer.from(`\ufeff${text}`, 'utf16le')),
};

/** A map on which every place is what it is written as. */
const ANYWHERE = { nodeAt: (place) => place, placeOf: (place) => place, position: (place) => place };

async function routesIn(name, content) {
  const { entries } = await readRoutes(sandbox({ [name]: content }).path(name));
  return entries
    .map(({ definition }, index) => readRoute(definition, index + 1, ANYWHERE))
    .map(({ name, problem: { start, goal }, publishedCost }) => ({ name, start, goal, cost: publishedCost }));
}

const ROUTE = [{ name: 'café €', start: [0, 1], goal: [2, 0], cost: 2.5 }];

test.each(Object.keys(SAVED))('maps and routes saved with %s read the same', async (kind) => {
  const save = SAVED[kind];
  const maps = {
    'M.JSON': '// mine\n{ "type": "grid", "rows": ["..#", "...",], }',
    'M.MAP': 'type octile\nheight 2\nwidth 3\nmap\n..@\n...\n',
    level: '..#\n...\n',
  };
  for (const [name, text] of Object.entries(maps))
    expect(await rowsOf({ [name]: save(text) })).toEqual(['..#', '...']);
  for (const [name, text] of Object.entries({ 'M.MESH': MESH_V2, v3: MESH_V3, navmesh: BLENDER_OBJ }))
    expect((await load({ [name]: save(text) })).adjacent).toEqual(INDEXED_MESH.adjacent);
  expect((await load({ 'G.GR': save('p sp 2 1\na 1 2 7\n') })).neighbors('1')).toEqual([['2', 7]]);
  expect(
    await routesIn('R.CSV', save('name,start_x,start_y,goal_x,goal_y,cost\ncafé €,0,1,2,0,2.5\n')),
  ).toEqual(ROUTE);
  expect(
    await routesIn(
      'r',
      save('[{ "name": "café €", "start": { "x": 0, "y": "1" }, "goal": ["2", 0], "cost": "2.5" }]'),
    ),
  ).toEqual(ROUTE);
});

test.each([
  'My routes;;\n\nGoal Y;Start X;startY;GOAL-X;Cost;Name;notes\n;;;\n0;0,0;1;2;2,5;café €;any\n',
  'sep=\t\nname\tstart_x\tstart_y\tgoal_x\tgoal_y\tcost\n"café €"\t 0\t1\t2\t0\t2.50\t\n',
])('the table %j reads the same', async (text) => {
  expect(await routesIn('r.csv', text)).toEqual(ROUTE);
});

test("a graph's routes need only start and goal", async () => {
  expect(await routesIn('r.tsv', 'start\tgoal\n1\tb\n')).toEqual([
    { name: 'route-1', start: '1', goal: 'b' },
  ]);
});

test.each([
  ['start_x;start_y;goal_x;goal_y\n1,234;0;0;0\n', 'r.csv:2: start_x: "1,234" is ambiguous'],
  ['strat_x,start_y,goal_x,goal_y\n1,1,1,1\n', 'is "strat_x" meant to be it?'],
  ['start,goal\na,\n', 'r.csv:2: goal: is empty'],
  ['start_x,start_y,goal_x,goal_y\n1,5,1,1,1\n', 'has 5 cells, but the header has 4'],
  ['name,start,goal\na,1,2\nTotal,1,2\n', 'row of totals'],
  ['nmae,start,goal\na,1,2\n', 'is "nmae" meant to be it?'],
  ['1,1,2,2\n', 'no header line'],
])('the table %j is refused', async (text, message) => {
  await expect(routesIn('r.csv', text)).rejects.toThrow(message);
});

test.each([
  ['m.json', '[[0, 0, 1], [0, "0", false]]'],
  ['m.csv', '\n0,0,1\n0,0,0,\n,,\n'],
  ['m.csv', '0,0;0,0;1,0\n0;0;0\n'],
  ['m.txt', '0.0 0.0 1.000e+00\n0 0 0\n'],
  ['m.csv', 'My level,,\n0,0,1\n0,0,0\n'],
  ['m.csv', 'Level 1\n# mine\nA,B,C\n0,0,1\n0,0,0\n'],
  ['m.txt', '001\n000\n'],
])('the matrix %s %j needs --walkable, and obeys it', async (name, text) => {
  const file = sandbox({ [name]: text }).path(name);
  await expect(loadMap(file)).rejects.toThrow('give --walkable 0 or --walkable 1');
  expect((await loadMap(file, { walkable: 1 })).cost(2, 0)).toBe(1);
  expect(await rowsOf({ [name]: text }, { walkable: 0 })).toEqual(['..#', '...']);
});

test('positions are read in the ways that people write them', async () => {
  const ends = [{ start: [7.424, 43.738], goal: [7.419, 43.731] }];
  expect(
    await routesIn(
      'r.csv',
      'Start Longitude;Start Latitude;Goal Longitude;Goal Latitude\n7,424;43,738;7,419;43,731\n',
    ),
  ).toMatchObject(ends);
  expect(
    await routesIn('r.json', [{ start: { lat: 43.738, lon: 7.424 }, goal: [7.419, 43.731] }]),
  ).toMatchObject(ends);
  expect(await routesIn('r.csv', 'start,goal\n"[0, 1]","[3,1]"\n')).toMatchObject([
    { start: [0, 1], goal: [3, 1] },
  ]);
});

test('a matrix with other values is refused', async () => {
  await expect(load({ 'm.csv': 'NaN,1\n0,1\n' }, { walkable: 0 })).rejects.toThrow(
    'm.csv:1: unknown cell "NaN"',
  );
  await expect(load({ 'm.txt': '.TT.\n....\n' })).rejects.toThrow('m.txt:1: unknown cell "T"');
  await expect(load({ 'm.csv': '0,1\n0,2\n' }, { walkable: 0 })).rejects.toThrow(
    'm.csv:2: unknown cell "2" at x = 1',
  );
});

test('a results.csv that went through a spreadsheet compares clean', async () => {
  const [head, ...lines] = parse(readFileSync(join(FORMAT_1, 'results.csv')));
  const localised = (cell) =>
    /^\d+\.\d+$/.test(cell)
      ? Number(cell).toExponential(5).toUpperCase().replace('.', ',')
      : cell.replace(/^(true|false)$/, (word) => word.toUpperCase());
  const table = [
    ['Results'],
    [],
    head.map((title) => title.replaceAll('_', ' ').toUpperCase()),
    ...lines.reverse().map((cells) => cells.map(localised)),
  ];
  const { path } = sandbox({
    'r.csv': SAVED['UTF-16'](table.map((cells) => cells.reverse().join(';')).join('\r\n')),
  });
  const { findings, notes, means } = compareRuns([
    await loadComparedRun(FORMAT_1),
    await loadComparedRun(path('r.csv')),
  ]);
  expect([[...findings], notes, means[0].medianMs[1] / means[0].medianMs[0]]).toEqual([
    [],
    [],
    expect.closeTo(1, 4),
  ]);
});

test('in a results.csv without kinds, a tour is a tour even where its first row has no answer', async () => {
  const { rows } = await loadComparedRun(`${FORMAT_1}-mixed/results.csv`);
  const kinds = rows.routes.map((route) => [rows.routeNames[route], rows.kindOf(route).name]);
  expect(kinds).toEqual([
    ['plain', 'trip'],
    ['errand', 'tour'],
    ['new-errand', 'tour'],
  ]);
});

test.each([
  ['m.json', '['.repeat(1e6), 'nested over the limit'],
  ['m.map.gz', Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(2e7, '.')))), 'compression bombs'],
  ['m.map.gz', gzipSync('...\n'.repeat(99)).subarray(0, -9), 'cut short'],
])('a bomb or a stump is refused (%#)', async (name, content, message) => {
  await expect(load({ [name]: content })).rejects.toThrow(message);
});
