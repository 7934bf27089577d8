import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createMap, createPathfinder } from '../../src/core.js';
import { readMap } from '../../src/formats/registry.js';
import { roadNetwork } from '../../src/maps/generate/roads.js';
import { randomRoutes } from '../../src/maps/generate/routes.js';
import { Random } from '../../src/util/random.js';
import { SEEDED } from '../support/arbitrary-maps.js';
import { sandbox } from '../support/cli.js';
import { expectBadInput } from '../support/library.js';
import { distancesFrom } from '../support/oracle.js';
import { IDS, osmXml, street } from '../support/osm.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { levelOf, load } from '../support/samples.js';

const GR = 'c comment\np sp 3 5\na 1 1 0\na 1 2 9\na 1 2 4\na 2 3 0\na 3 1 1\n';

test('DIMACS takes loops, repeated arcs and zero weights, and the .co beside it', async () => {
  const map = await load({ 'g.gr.gz': gzipSync(GR), 'g.co': 'p aux sp co 3\nv 1 0 0\nv 2 4 0\nv 3 4 -1\n' });
  expect([...map.data.coordinates]).toEqual([0, 0, 4, 0, 4, -1]);
  expect(createPathfinder('astar', map).find('1', '3')).toMatchObject({ cost: 4, path: ['1', '2', '3'] });
});

test.each([
  [{ 'g.gr': GR.replace('a 3 1', 'a 4 1') }, 'g.gr:7: expected a node from 1 to 3, found "4"'],
  [{ 'g.gr': GR.replace('3 5', '3 6') }, 'promises 6 arcs, but only 5 follow'],
  [{ 'g.gr': 'p sp 9999999999 1\n' }, 'over the limit'],
  [{ 'g.gr': GR, 'g.co': 'v 1 0 0\n' }, 'g.co: node 2 has no coordinates'],
])('a bad graph is refused (%#)', async (files, message) => {
  await expect(load(files)).rejects.toThrow(message);
});

describe('an edge to a node that "nodes" lacks', () => {
  const edges = [
    ['mill', 'keep', 9],
    ['mill', 'Ford', 4],
    ['ford', 'keep', 3],
  ];
  const graph = { type: 'graph', edges, nodes: { mill: [0, 0], ford: [3, 1], keep: [4, 4] } };
  const CAUSE = /the edge from "mill" to "Ford" names "Ford", which "nodes" lacks \(did you mean "ford"\?\)/;

  test.each([
    ['g.json', JSON.stringify(graph)],
    ['g.js', `export default ${JSON.stringify(graph)}`],
  ])('refuses %s, which under --lenient has no coordinates', async (name, text) => {
    await expectBadInput(levelOf({ [name]: text }), CAUSE);
    const { map, assumed } = await levelOf({ [name]: text }, { lenient: true });
    expect([map.nodeCount, map.data.coordinates, assumed]).toEqual([4, null, [expect.stringMatching(CAUSE)]]);
  });

  test('is refused by createMap, unless no node has coordinates', () => {
    expect(() => createMap(graph)).toThrow(CAUSE);
    expect(createMap({ ...graph, nodes: {} }).nodeCount).toBe(4);
  });
});

test('a position snaps to the nearest road, and a swapped one says so', async () => {
  const { run, cli } = sandbox({
    'm.osm': osmXml(street()),
    'good.json': [{ start: [1.5002, 42.0004], goal: IDS[2] }],
    'swapped.csv': 'start_lon,start_lat,goal_lon,goal_lat\n42.001,1.5,1.5,42\n',
  });
  expect((await run('--map', 'm.osm', '--routes', 'good.json')).rows[0]).toMatchObject({
    start: `${IDS[0]}`,
    steps: 2,
  });
  expect((await cli('run', '--map', 'm.osm', '--routes', 'swapped.csv')).stderr).toMatch(
    /swapped.csv:2: .*are lon and lat swapped/,
  );
});

test('generated roads have exactly their nodes, and each reaches every other', () => {
  fc.assert(
    fc.property(fc.integer({ min: 4, max: 500 }), fc.nat(), (nodes, seed) => {
      const { arcs } = roadNetwork(nodes, new Random(seed));
      const edges = Array.from({ length: arcs.length / 3 }, (_, arc) => [
        `${arcs[3 * arc]}`,
        `${arcs[3 * arc + 1]}`,
        0,
      ]);
      const reached = [edges, edges.map(([from, to]) => [to, from, 0])].map(
        (way) => distancesFrom(way, '0').size,
      );
      expect(reached).toEqual([nodes, nodes]);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test('generate roads writes a .gr and a .co that guide A*', async () => {
  const { cli, run } = sandbox();
  await cli('generate', 'roads', '--nodes', '3000', '--out', 'r.gr');
  const { code, rows, maps } = await run(
    '--map',
    'r.gr',
    '--random-routes',
    '1',
    '--algorithms',
    'dijkstra,astar',
  );
  expect([code, maps[0].nodes, rows[1].expanded < rows[0].expanded]).toEqual([0, 3000, true]);
});

describe.skipIf(!hasPublicFiles)('real graphs', () => {
  test.each([
    ['DE.gr', 69204],
    ['rome99.gr', 30305],
  ])('%s has its published distance', async (file, cost) => {
    const map = await readMap(publicFile('data/dimacs', file));
    for (const id of ['dijkstra', 'astar-fast', 'bellman-ford'])
      expect(createPathfinder(id, map).find('1', `${map.nodeCount}`).cost).toBe(cost);
  });

  test.each(['andorra.osm.gz', 'andorra.osm.pbf', 'bautzen.osm', 'monaco.osm.gz'])(
    "on %s, A*'s estimate is admissible and helps",
    async (file) => {
      const map = await readMap(publicFile('data/osm', file));
      const answers = (id) =>
        randomRoutes(map, 30, 1).map(({ start, goal }) => createPathfinder(id, map).find(start, goal));
      const [blind, guided] = [answers('dijkstra'), answers('astar')];
      const expanded = (all) => all.reduce((sum, answer) => sum + answer.expanded, 0);
      expect(guided.map(({ cost }) => cost)).toEqual(blind.map(({ cost }) => expect.closeTo(cost, 6)));
      expect(expanded(guided)).toBeLessThan(0.9 * expanded(blind));
    },
  );
});
