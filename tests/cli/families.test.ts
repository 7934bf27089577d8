import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { loadSuite } from '../../src/commands/suite/suite.js';
import { mapsToStoreWhole } from '../../src/results/stored-map.js';
import { expectRefusal, sandbox } from '../support/cli.js';

const mapFile = (row) => `type octile\nheight 2\nwidth 4\nmap\n${row}\n....\n`;
const scenario = (map) => `version 1\n0\t${map}\t4\t2\t0\t0\t0\t1\t1\n7\t${map}\t4\t2\t0\t1\t3\t1\t3\n`;
/** Two families share a map's name, and one's scenario names the other's folder, as bg512's do. */
const PUBLISHED = {
  'maps/dao/a.map': mapFile('....'),
  'maps/dao/b.map': mapFile('.T..'),
  'maps/big/a.map': mapFile('..T.'),
  'scenarios/dao/a.map.scen': scenario('maps/dao/a.map'),
  'scenarios/dao/b.map.scen': scenario('b.map'),
  'scenarios/big/a.map.scen': scenario('maps/dao/a.map'),
};

const load = (routes, warn = () => {}) => loadSuite({ routes: [routes], diagonal: true, seed: 1 }, warn);

test('the published layout runs as it is, with its groups and buckets', async () => {
  const { run, read } = sandbox(PUBLISHED);
  const { rows, maps, stderr } = await run('--routes', 'scenarios', '--algorithms', 'astar', '--out', 'r');
  expect(stderr).not.toContain('warning');
  expect(rows.map(({ group, map, bucket }) => `${group} ${map} ${bucket}`)).toEqual(
    ['big a', 'dao a', 'dao b'].flatMap((where) => [`${where} 0`, `${where} 7`]),
  );
  expect(maps.map(({ definition }) => definition.rows[0])).toEqual(['..#.', '....', '.#..']);
  expect(parse(read('r/results.csv'), { columns: true })[1]).toMatchObject({ group: 'big', bucket: '7' });
});

test.each([
  ['dao-scen/a.scen', 'dao-map/a.map'],
  ['scenarios/mapf/scen-random/a.scen', 'maps/mapf/a.map'],
  ['scen-even/a.scen', 'mapf-map/a.map'],
  ['runs/one/a.scen', 'levels/a.map'],
])('%s finds %s', async (routes, map) => {
  const { path } = sandbox({ [routes]: scenario('levels/a.map'), [map]: mapFile('....') });
  expect((await load(path(routes)))[0].routes).toHaveLength(2);
});

test('of a folder, it takes the route files, leaves maps and results, and names what it is unsure of', async () => {
  const routes = { map: 'level.json', routes: [{ start: [0, 0], goal: [1, 0] }] };
  const { path } = sandbox({
    'f/level.json': { type: 'grid', rows: ['..'] },
    'f/one.json': routes,
    'f/deeper/two.csv': 'start_x,start_y,goal_x,goal_y\n1,8,3,3\n',
    'f/notes.csv': 'a,b\n',
    'f/._one.json': 'junk',
    'f/run/results.csv': 'start,goal\n',
  });
  const warnings = [];
  const parts = await loadSuite({ routes: [path('f')], diagonal: true, lenient: true }, (text) =>
    warnings.push(text),
  );
  expect(parts.map(({ origin }) => origin)).toEqual([path(join('f/deeper/two.csv')), path('f/one.json')]);
  expect(warnings[0]).toMatch(/left out 1 file with no sign of routes: notes.csv$/);
});

test('a folder with no routes is refused, a built-in name wins over one, and no summary.csv is lost', async () => {
  const { cli, run, read } = sandbox({
    'maps/a.map': mapFile('....'),
    'petwars/x.scen': '',
    'o/summary.csv': 'mine',
  });
  expectRefusal(await cli('run', '--routes', 'maps'), /maps: this folder holds no route file/);
  expect((await run('--routes', 'petwars', '--limit', '1')).rows[0].group).toBe(null);
  for (const more of [[], ['--force']])
    expectRefusal(await cli('run', '--out', 'o', ...more), /summary.csv: belongs to no run/);
  expect(read('o/summary.csv')).toBe('mine');
});

test('folders of one name get their parents, and a linked one is followed once', async () => {
  const files = { 'a.scen': scenario('a.map'), 'a.map': mapFile('....') };
  const inFolder = (folder) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);
  const { path } = sandbox(Object.fromEntries(['f/dao/scen', 'f/da2/scen', 'far'].flatMap(inFolder)));
  symlinkSync(path('far'), path('f/near'), 'junction');
  symlinkSync(path('f'), path('far/back'), 'junction');
  expect((await load(path('f'))).map(({ routes }) => routes[0].group)).toEqual([
    'da2/scen',
    'dao/scen',
    'near',
  ]);
});

test('only one map is held, and one that changes before its turn is refused', async () => {
  setFlagsFromString('--expose-gc');
  const { path, write } = sandbox(PUBLISHED);
  const parts = await load(path('scenarios'));
  const held = [];
  for (const { map } of parts) held.push(new WeakRef(await map.load()));
  await new Promise(setImmediate);
  runInNewContext('gc')();
  expect(held.map((map) => map.deref() !== undefined)).toEqual([false, false, true]);

  write('maps/big/a.map', mapFile('...T'));
  await expect(parts[0].map.load()).rejects.toThrow(/a.map: this map has changed since the run began/);
});

test('a large family stores some of its maps, and a small one all', () => {
  const family = (count) => Array.from({ length: count }, (_, hash) => ({ hash, nodeCount: 512 * 512 }));
  expect([32, 100].map((count) => mapsToStoreWhole(family(count)).size)).toEqual([32, 32]);
  expect([...mapsToStoreWhole(family(100))].at(-1)).toBe(99);
});
