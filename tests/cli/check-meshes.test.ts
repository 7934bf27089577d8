import { expect, test } from 'vitest';
import { expectRefusal, replayWords, sandbox } from '../support/cli.js';
import { gitIn } from '../support/git.js';
import { AS_FLOAT32, FAULTY_MESH_PLUGINS, funnelPlugin, visibilityPlugin } from '../support/mesh-plugin.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';

const FIND = ['--plugin', 'p.mjs', '--out', 'found'];
const PILLAR = {
  type: 'mesh',
  polygons: [
    [
      [0, 0],
      [10, 0],
      [10, 6],
      [0, 6],
    ],
  ],
  obstacles: [
    [
      [4, 1],
      [6, 1],
      [6, 5],
      [4, 5],
    ],
  ],
};

test.each([
  ['claims-optimal', 'wrong', /not optimal.*declare it valid.*its path: .*a shortest path: /s],
  ['flipped-sign', 'wrong', /leaves the mesh.*a flipped sign in string pulling/s],
  ['straight-line', 'wrong', /leaves the mesh.*It goes straight to the goal/s],
  ['strictly-inside', 'wrong', /The fault needs the (start|goal) on an edge.*leaves out the border/s],
  ['squeezes', 'wrong', /It squeezes through \[\d+,\d+\], where walls touch/],
  ['thin-walls', 'wrong', /It crosses a wall that has no thickness/],
  ['same-ends', 'crashed', /no direction.*The start is its own goal/s],
  ['hang', 'timeout', /The goal cannot be reached/],
] as const)(
  'it finds the fault %s, shrinks and explains it, and replays it',
  async (fault, status, cause) => {
    const { cli, json } = sandbox({ 'p.mjs': FAULTY_MESH_PLUGINS[fault] });
    const { code, stdout } = await cli('check', '--as-mesh', ...FIND);
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(`^mine: ${status} on map \\d+, shrunk to a mesh of`),
    ]);
    expect(stdout).toMatch(cause);
    expect(stdout.includes('The fault needs')).toBe(fault === 'strictly-inside');
    // A hang may use up the time for shrinking.
    if (status !== 'timeout') {
      const { polygons, vertices } = json('found/map.json');
      expect(polygons.length).toBeLessThanOrEqual(3);
      expect(vertices.length).toBeLessThanOrEqual(5);
      expect(`${vertices}`).toMatch(/^(\d\d?,)+\d\d?$/);
      expect(json('found/routes.json').routes).toHaveLength(1);
    }
    const replay = await cli(...replayWords(stdout), '--format', 'json');
    expect([replay.code, JSON.parse(replay.stdout).rows.at(-1).status]).toEqual([1, status]);
  },
);

test('a fault that shows on any route is not blamed on the ends', async () => {
  const { cli } = sandbox({ 'p.mjs': funnelPlugin({ first: "throw new Error('not written yet')" }) });
  const { stdout } = await cli('check', '--as-mesh', '--seed', '2', ...FIND);
  expect(stdout).toMatch(
    /^mine: crashed on map 1, shrunk to a mesh of 1 polygon\nFrom .*not written yet.*\n\n/,
  );
});

test('right pathfinders pass, even with 32-bit floats, and those for other maps are graded unsupported', async () => {
  const { cli } = sandbox({
    'class/a.mjs': funnelPlugin({ result: AS_FLOAT32 }),
    'class/b.mjs': visibilityPlugin({ result: AS_FLOAT32 }),
  });
  const entrants = ['--plugin', 'class', '--algorithms', 'polyanya,funnel,astar,cbs'];
  const { stdout } = await cli('check', '--as-mesh', ...entrants, '--count', '30', '--format', 'json');
  const grades = JSON.parse(stdout).map(
    ({ algorithm, status, routes }) => `${algorithm} ${status} ${routes}`,
  );
  expect(grades.sort()).toEqual([
    'a passed 360',
    'astar unsupported 0',
    'b passed 360',
    'cbs unsupported 0',
    'funnel passed 360',
    'polyanya passed 360',
  ]);
});

test.each([
  [['--algorithms', 'polyanya'], /polyanya takes only meshes, so nothing was checked: add --as-mesh/],
  [['--plugin', 'p.mjs'], /mine takes only meshes.*add --as-mesh/],
  [['--plugin', 'p.mjs', '--map', 'petwars'], /mine takes only meshes.*add --as-mesh/],
  [['--plugin', 'p.mjs', '--as-mesh', '--corners', 'cut'], /--corners does not apply to meshes/],
  [['--plugin', 'p.mjs', '--map', 'pillar.json', '--plain'], /--plain does not apply to meshes/],
  [['--algorithms', 'cbs', '--map', 'pillar.json'], /cbs plans agents, and a mesh takes only plain routes/],
])('it refuses %j', async (flags, message) => {
  const { cli } = sandbox({ 'p.mjs': funnelPlugin(), 'pillar.json': PILLAR });
  expectRefusal(await cli('check', ...flags), message);
});

test("a level's routes have ends on edges, and on a converted grid an end keeps to its own cell", async () => {
  const { cli } = sandbox({
    'strict.mjs': FAULTY_MESH_PLUGINS['strictly-inside'],
    'p.mjs': visibilityPlugin(),
    'pillar.json': PILLAR,
    'touching.json': { type: 'grid', rows: ['..#.', '.#..', '....'] },
  });
  const strict = await cli('check', '--plugin', 'strict.mjs', '--map', 'pillar.json');
  expect(strict.stdout).toMatch(/^mine: wrong on route \d+ of pillar, shrunk to a mesh of 1 polygon/);
  const { stdout } = await cli('check', ...FIND, '--map', 'touching.json', '--as-mesh');
  expect(stdout).toContain('belongs to its own cell');
});

test.runIf(hasPublicFiles)("a failure on a game's mesh shrinks to a few polygons", async () => {
  const { cli, json } = sandbox({ 'p.mjs': FAULTY_MESH_PLUGINS['flipped-sign'] });
  const level = publicFile('data/mesh/iron-harvest/scene_mp_2p_01.mesh');
  expect((await cli('check', ...FIND, '--map', level)).code).toBe(1);
  expect(json('found/map.json').polygons.length).toBeLessThanOrEqual(6);
});

test('gate passes rounded paths on a mesh, and fails wrong, longer and slower ones', async () => {
  const { cli, write, folder } = sandbox({ 'p.mjs': funnelPlugin(), 'pillar.json': PILLAR });
  const git = gitIn(folder);
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '--message=first');
  const gate = async (plugin: string, level = ['--map', 'pillar.json']) => {
    write('p.mjs', plugin);
    const flags = [
      '--random-routes',
      '20',
      '--max-slowdown',
      '200%',
      '--max-prepare',
      '1000%',
      '--format',
      'json',
    ];
    const { stdout } = await cli('gate', '--plugin', 'p.mjs', '--base', 'main', ...level, ...flags);
    const { verdict, faults } = JSON.parse(stdout);
    return [verdict, ...faults.map(({ fault }) => fault)].join('; ');
  };
  const byMiddles =
    '[start, ...portals.slice(0, -1).map(([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]), goal]';
  const busy = 'for (let again = 0; again < 300; again++) globalThis.found = locate(start)';
  expect(await gate(funnelPlugin({ result: AS_FLOAT32 }))).toBe('passed');
  expect(await gate(FAULTY_MESH_PLUGINS['straight-line'])).toMatch(/^wrong; .*leaves the mesh/);
  expect(await gate(funnelPlugin({ result: byMiddles }), ['--as-mesh'])).toMatch(
    /^wrong; its path costs .*, and the base's/,
  );
  expect(await gate(funnelPlugin({ first: busy }))).toBe('slower');
});
