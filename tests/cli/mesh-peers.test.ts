import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { loadMeshPeer } from '../../src/algorithms/peers/mesh/load.js';
import { installedVersion, moduleLoaderFor } from '../../src/algorithms/peers/peer.js';
import { MESH_PEERS, PEERS } from '../../src/algorithms/peers/registry.js';
import { Mesh } from '../../src/maps/mesh/mesh.js';
import { fromLists } from '../../src/maps/mesh/mesh-data.js';
import { expectRefusal, ROOT, sandbox } from '../support/cli.js';
import { points } from '../support/square-meshes.js';

const ALL = MESH_PEERS.map(({ id }) => id).join();

const routes = (...texts: string[]) => texts.map(points).map(([start, goal]) => ({ start, goal }));
const outlines = (...rings: string[]) => ({ type: 'mesh', polygons: rings.map(points) });

/** There is one way past the notch, and its corners are neither whole hundredths nor on the cells of Detour. */
const ROOM = outlines('0,0 10,0 10,6 6,6 6.00208,1.00308 4.00308,1.00408 4,6 0,6');
const DART = '0,0 4,0 1,1 0,4';

/** Runs every peer on the routes, and gives each route's rows. */
async function runAll(map, trips, ...more: string[]) {
  const { run, installPeers } = sandbox({ 'map.json': map, 'routes.json': trips });
  installPeers();
  const files = ['--map', 'map.json', '--routes', 'routes.json'];
  const { rows, stderr } = await run(...files, '--algorithms', ALL, ...more);
  const byRoute = trips.map((_, at) => rows.slice(at * MESH_PEERS.length, (at + 1) * MESH_PEERS.length));
  return { rows, stderr, statuses: byRoute.map((own) => own.map(({ status }) => status).join(' ')) };
}

test('an absent package gets its npm i line', async () => {
  expectRefusal(
    await sandbox().cli('run', '--algorithms', ALL),
    /npm i recast-navigation navcat three-pathfinding three yuka$/m,
  );
});

test('a package that is exported only for import has a version', () => {
  const { folder } = sandbox({
    'node_modules/navcat/package.json': { version: '7.8.9', exports: { '.': { import: './dist/a.js' } } },
    'node_modules/navcat/dist/a.js': '',
  });
  expect(installedVersion('navcat', folder)).toBe('7.8.9');
});

test("recast's start counts neither as preparation nor as a query", async () => {
  const real = JSON.stringify(pathToFileURL(join(ROOT, 'node_modules/recast-navigation/index.mjs')));
  const { run } = sandbox({
    'map.json': ROOM,
    'node_modules/recast-navigation/package.json': { version: '1.0.0', exports: { import: './slow.mjs' } },
    'node_modules/recast-navigation/slow.mjs': `import { init as start } from ${real};
      export * from ${real};
      export const init = () => new Promise((resolve) => setTimeout(resolve, 2000)).then(() => start());`,
  });
  const { rows, maps } = await run(
    ...'--map map.json --random-routes 1 --algorithms recast --protocol paper'.split(' '),
  );
  expect(rows[0].status).toBe('ok');
  expect(rows[0].firstCallMs + maps[0].preparations[0].prepareMs).toBeLessThan(2000);
});

test('peers for meshes take nothing else, and the other peers take no mesh', async () => {
  const { run, installPeers } = sandbox({ 'map.json': ROOM });
  installPeers();
  const notesOf = async (...args: string[]) =>
    (await run(...args, '--limit', '1')).rows.map(({ status, note }) => `${status}: ${note}`);
  expect(await notesOf('--routes', 'rooms', 'example-graph', '--algorithms', ALL)).toEqual(
    ['grid', 'graph'].flatMap((type) =>
      Array(4).fill(`unsupported: the map is a ${type}, not a mesh${type === 'grid' ? ' (--as-mesh)' : ''}`),
    ),
  );
  const others = PEERS.map(({ id }) => id).join();
  expect(await notesOf('--map', 'map.json', '--random-routes', '1', '--algorithms', others)).toEqual(
    Array(PEERS.length).fill('unsupported: the map is a mesh'),
  );
});

test.each([
  ['in metres', (value: number) => value],
  ['far from the origin', (value: number) => value - 50_000_000.3],
  ['in degrees', (value: number) => 52.5 + value / 100_000],
  ['in micrometres', (value: number) => value * 1_000_000],
])('every peer turns at the true corners of a mesh %s', async (_, convert) => {
  const converted = (value) =>
    JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'number' ? convert(part) : part));
  const { rows, stderr } = await runAll(converted(ROOM), converted(routes('3.5,5.5 6.5,5.5')));
  expect(rows.map(({ status, guarantee }) => [status, guarantee])).toEqual(Array(4).fill(['ok', 'valid']));
  for (const { cost, optimalCost } of rows) expect(cost / optimalCost).toBeCloseTo(1, 6);
  expect(stderr).not.toMatch(/deprecat/i);
});

test('a partial path is read as no path, however near to the goal it ends', async () => {
  const map = outlines(DART, '4.001,0 8,0 8,4 7,1');
  const { statuses } = await runAll(map, routes('0.5,0.5 7.5,0.5', '3,0.2 4.002,0.0001'));
  expect(statuses).toEqual(Array(2).fill('no-path no-path no-path no-path'));
});

test('a wall with no thickness stays closed, or the peer is unsupported', async () => {
  const map = {
    type: 'mesh',
    vertices: points('0,0 2,0 4,0 0,2 2,2 4,2'),
    polygons: points('0,1,4,3 1,2,5,4'),
    adjacent: points('-1,-1,-1,-1 -1,-1,-1,-1'),
  };
  const { statuses } = await runAll(map, routes('1,1 3,1', '2,1 3,1', '1,1 2,1'));
  expect(statuses).toEqual(
    ['no-path no-path', 'ok ok', 'ok ok'].map((own) => `${own} unsupported unsupported`),
  );
});

test("on a grid's mesh, an end where two walls touch belongs to its own cell", async () => {
  const map = { type: 'grid', rows: ['..#', '..#', '##.', '#..', '...'] };
  const { statuses } = await runAll(map, routes('2,2 2,3', '0,0 2,2'), '--as-mesh');
  expect(statuses[0]).toBe('ok ok ok ok');
  expect(statuses[1]).toMatch(/^no-path no-path no-path /);
});

test('yuka does not hang where two polygons share two edges', async () => {
  const map = { type: 'mesh', vertices: points('0,0 1,0 2,0 1,1 1,-1'), polygons: points('0,1,2,3 2,1,0,4') };
  const { statuses } = await runAll(map, routes('1,0.5 1.1,-0.5'), '--prepare-timeout', '20');
  expect(statuses).toEqual(['ok ok ok ok']);
});

test('the faults that the manual lists are still there', async () => {
  const { statuses } = await runAll(
    outlines(DART, '5,0 6,0 5,1'),
    routes('3,0.2 0.2,3', '3,0.2 4,0', '3,0.2 5.2,0.2'),
  );
  expect(statuses).toEqual(['ok ok wrong ok', 'ok ok wrong ok', 'no-path no-path no-path crashed']);
});

test('recast and navcat pass check', async () => {
  const { cli, installPeers } = sandbox();
  installPeers();
  const { code, stdout } = await cli(...'check --as-mesh --algorithms recast,navcat --count 60'.split(' '));
  expect(code, stdout).toBe(0);
});

describe('on a corridor that turns at every polygon', () => {
  const corridor = (length: number) => {
    const indices = Array.from({ length }, (_, at) => at);
    const vertices = [...indices, length].flatMap((x) => [0, 1].map((y) => [x, y + 2 * (x % 2)]));
    const polygons = indices.map((at) => [0, 2, 3, 1].map((corner) => 2 * at + corner));
    const adjacent = indices.map((at) => [-1, at + 1 < length ? at + 1 : -1, -1, at - 1]);
    return new Mesh(fromLists('corridor', { vertices, polygons, adjacent }));
  };
  const load = (id: string, mesh: Mesh) =>
    loadMeshPeer(
      MESH_PEERS.find((peer) => peer.id === id),
      mesh,
      moduleLoaderFor(ROOT),
    );

  test.each([
    ['recast', 32_766],
    ['navcat', 32_767],
  ])('%s finds the whole path through %i of them', async (id, length) => {
    const mesh = corridor(length);
    const peer = await load(id, mesh);
    const finder = peer.prepare();
    const goal = mesh.placeOf(length - 1);
    const query = peer.toQuery({ start: mesh.placeOf(0), goal });
    const path = peer.toPath(finder, finder.find(query.from, query.to), query);
    expect([path.length, path.at(-1)]).toEqual([length + 1, goal]);
  });

  test.each([
    ['recast', 32_767, /at most 65,534 vertices/],
    ['recast', 32_768, /at most 32,767 polygons in a tile, and the mesh needs 32,768/],
    ['navcat', 32_768, /at most 32,767 polygons/],
    ['yuka', 25_001, /at most 100,000 edges/],
  ])('%s says why it cannot take %i', async (id, length, reason) => {
    expect(await load(id, corridor(length))).toMatch(reason);
  });
});
