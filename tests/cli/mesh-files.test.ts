import { getNavMeshPositionsAndIndices, init } from 'recast-navigation';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';
import { expect, test } from 'vitest';
import { Regions } from '../../src/maps/regions.js';
import { expectRefusal, sandbox } from '../support/cli.js';
import { brokenRule } from '../support/mesh-rules.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { BLENDER_OBJ, load, MESH_V2 } from '../support/samples.js';

test.skipIf(!hasPublicFiles)(
  'the published scenarios find their meshes, and no cost is disputed',
  async () => {
    const scenarios = ['degenerate', 'iron-harvest'].flatMap((folder) => [
      '--routes',
      publicFile('data/mesh', folder),
    ]);
    const { code, rows } = await sandbox().run(...scenarios, '--limit', '10', '--algorithms', 'polyanya');
    expect({ code, count: rows.length }).toEqual({ code: 0, count: 19 });
    expect(rows.filter(({ status, disputedCost }) => status !== 'ok' || disputedCost !== null)).toEqual([]);
  },
);

test("a scenario's cost is disputed if its digits are wrong, and results.csv keeps the points", async () => {
  const lines = ['4', '4.0', '5'].map((cost) => `0 m.mesh 8 5 0.25 -1.25 4 -1.25 ${cost}\n`);
  const { run, read, cli } = sandbox({ 'm.mesh': MESH_V2, 'm.mesh.scen': `version 1\n${lines.join('')}` });
  const { code, rows } = await run('--routes', 'm.mesh.scen', '--algorithms', 'polyanya', '--out', 'out');
  expect([code, ...rows.map(({ disputedCost }) => disputedCost)]).toEqual([1, null, 4, 5]);
  expect(read('out/results.csv')).toContain('"[0.25,-1.25]","[4,-1.25]"');
  const comparison = await cli('compare', 'out', 'out/results.csv');
  expect(comparison).toMatchObject({ stdout: expect.stringContaining('Passed: no status'), stderr: '' });
});

test('an OBJ file takes its flags from the command line', async () => {
  const { cli } = sandbox({ 'm.obj': `${BLENDER_OBJ}v 0 1 3\nv 4 1 3\nv 0 1 9\nf -3 -2 -1\n` });
  expectRefusal(await cli('inspect', '--map', 'm.obj'), /m\.obj:21: .*0\.75 apart.*--max-step/);
  const { stdout } = await cli('inspect', '--map', 'm.obj', '--max-step', '0.25', '--up-axis', 'y');
  expect(stdout).toContain('y is up, so a place is [x, z]; a wall at 1 ledge over 0.25 high');
});

/** Rolling ground of 40 by 40 has square holes, and is all in one piece. */
function ground() {
  const positions = [];
  const indices = [];
  for (let x = -20; x < 20; x++) {
    for (let z = -20; z < 20; z++) {
      if ((x + 20) % 9 > 6 && (z + 20) % 11 > 7) continue;
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => corner + positions.length / 3));
      for (const [a, b] of [
        [x, z],
        [x, z + 1],
        [x + 1, z + 1],
        [x + 1, z],
      ])
        positions.push(a, Math.sin(a / 4) + Math.cos(b / 3), b);
    }
  }
  return [positions, indices];
}

test.each([
  ['solo', generateSoloNavMesh, {}],
  ['tiled', generateTiledNavMesh, { tileSize: 32 }],
])("Recast's %s mesh loads in one piece, with no crack", async (_, generate, config) => {
  await init();
  const { navMesh } = generate(...ground(), { cs: 0.3, ch: 0.2, walkableClimb: 4, ...config });
  const [positions, indices] = getNavMeshPositionsAndIndices(navMesh);
  const lines = (keyword, values) =>
    Array.from(
      { length: values.length / 3 },
      (_, at) => `${keyword} ${values.slice(3 * at, 3 * at + 3).join(' ')}\n`,
    ).join('');
  const mesh = await load({
    'm.obj':
      lines(
        'v',
        positions.map((value) => value.toFixed(6)),
      ) +
      lines(
        'f',
        indices.map((index) => index + 1),
      ),
  });
  expect([brokenRule(mesh), new Regions(mesh).sizes.length]).toEqual([undefined, 1]);
  // By Euler's formula, a crack would count as another hole.
  const edges = mesh.adjacent.flat().reduce((sum, other) => sum + (other < 0 ? 1 : 0.5), 0);
  expect(1 - mesh.vertices.length + edges - mesh.nodeCount).toBe(12);
});
