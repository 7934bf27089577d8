import { expect, test } from 'vitest';
import { expectRefusal, QUICK, sandbox } from '../support/cli.js';

const costsOf = (rows, algorithm: string) =>
  rows.filter((row) => row.algorithm === algorithm).map(({ cost }) => cost);

test('on the built-in mesh, funnel is longer than polyanya on some routes', async () => {
  const { code, rows } = await sandbox().run('--map', 'harbour');
  const shortest = costsOf(rows, 'polyanya');
  const ratios = costsOf(rows, 'funnel').map((cost, route) => cost / shortest[route]);
  expect([code, ratios.length, Math.max(...ratios) > 1.1]).toEqual([0, 5, true]);
});

test.each([['petwars'], ['maze'], ['random'], ['rooms'], ['city', '--lenient'], ['tower', '--lenient']])(
  'the built-in %s runs as a mesh with its own routes',
  async (map, ...flags) => {
    const { code, rows, plan } = await sandbox().run('--map', map, '--as-mesh', ...flags);
    expect([code, costsOf(rows, 'polyanya').length, plan.assumed?.length ?? 0]).toEqual([0, 5, flags.length]);
  },
);

test("a grid's stated costs are not held against its mesh, and a mesh's are", async () => {
  const routes = [{ start: [0, 0], goal: [2, 1], cost: 1 + Math.SQRT2 }];
  const { run } = sandbox({
    'm.json': { type: 'grid', rows: ['...', '...'] },
    'plain.json': { map: 'm.json', routes },
    'rules.json': { map: 'm.json', rules: { corners: 'cut' }, routes },
    'mesh.json': { map: 'm.json', rules: { asMesh: true }, routes },
  });
  const disputes = async (...args: string[]) =>
    (await run('--routes', ...args)).rows[0].disputedCost !== null;
  expect(await disputes('plain.json', '--as-mesh')).toBe(false);
  expect(await disputes('rules.json', '--as-mesh')).toBe(false);
  expect(await disputes('mesh.json')).toBe(true);
});

test('generated routes and configs carry the flag', async () => {
  const { cli, run, json } = sandbox({
    'c.json': {
      suites: [{ map: 'rooms', asMesh: true }, { map: 'rooms' }],
      algorithms: ['polyanya', 'astar'],
      limit: 1,
    },
  });
  await cli('generate', 'routes', '--map', 'rooms', '--as-mesh', '--count', '3', '--out', 'r.json');
  expect(json('r.json').rules).toEqual({ asMesh: true });
  expect(costsOf((await run('--routes', 'r.json')).rows, 'polyanya')).toHaveLength(3);
  const { rows } = await run('--config', 'c.json');
  expect(rows.filter(({ status }) => status === 'ok').map(({ algorithm }) => algorithm)).toEqual([
    'polyanya',
    'astar',
  ]);
  expectRefusal(await cli('generate', 'rooms', '--as-mesh'), /--as-mesh does not apply to generate rooms/);
  expectRefusal(
    await cli('run', ...QUICK, '--map', 'tower', '--as-mesh'),
    /tower: .*portals.*With --lenient/,
  );
});

test("a route that starts on the shore runs on its own cell's map", async () => {
  const line = (ends: string) => `0 m.map 4 2 ${ends} 1\n`.replaceAll(' ', '\t');
  const { run } = sandbox({
    'm.map': 'type octile\nheight 2\nwidth 4\nmap\nWW..\nWW..\n',
    'm.map.scen': `version 1\n${line('2 0 3 1')}${line('0 0 1 1')}`,
  });
  const { rows } = await run('--routes', 'm.map.scen', '--as-mesh', '--algorithms', 'polyanya');
  expect(rows.map(({ map, cost }) => [map, cost])).toEqual([
    ['m', expect.closeTo(Math.SQRT2, 9)],
    ['m (water)', expect.closeTo(Math.SQRT2, 9)],
  ]);
});
