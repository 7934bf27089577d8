import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as library from 'petwars-bench';
import * as core from 'petwars-bench/core';
import { expect, test } from 'vitest';
import { bundleCore } from './support/bundle.js';
import { ROOT, sandbox } from './support/cli.js';

const { createMap, createPathfinder, loadMap, runBenchmark } = library;

test('the exports are the promised ones', () => {
  expect(Object.keys(library).sort()).toEqual(['createMap', 'createPathfinder', 'loadMap', 'runBenchmark']);
  expect(Object.keys(core).sort()).toEqual(['createMap', 'createPathfinder']);
});

test('a pathfinder answers in places, and refuses what it cannot do', async () => {
  const finder = createPathfinder('astar-fast', await loadMap('petwars'));
  expect(finder.find([1, 8], [2, 9])).toMatchObject({
    status: 'ok',
    cost: 3,
    path: [
      [1, 8],
      [2, 9],
    ],
  });
  expect(() => finder.find([0, 0], [1, 8])).toThrow('start [0,0] is blocked');
  expect(() => finder.find([1, 8], 'H')).toThrow('goal "H" is not a cell');
  const negative = createMap({ type: 'graph', edges: [[1, 2, -1]] });
  expect(() => createPathfinder('dijkstra', negative)).toThrow('negative edges');
  expect(createPathfinder('bellman-ford', negative).find('1', '2').cost).toBe(-1);
  expect(() => createPathfinder('astar', { type: 'grid', rows: ['.'] })).toThrow('made by createMap');
});

test.each([
  [{ type: 'grid', rows: ['~#~'], legend: { '~': 3 } }, []],
  [{ type: 'grid', rows: ['.~'], legend: { '~': 3 } }, ['costs']],
  [{ type: 'grid', rows: ['.>'], guards: [[0, 0]] }, ['lanes', 'guards']],
  [
    {
      type: 'graph',
      edges: [
        [1, 2, -1],
        [2, 3, 1],
      ],
    },
    ['costs', 'lanes', 'negative'],
  ],
])('the map %j has the features %j', (definition, names) => {
  const { features } = createMap(definition);
  expect(Object.keys(features).filter((name) => features[name])).toEqual(names);
});

test('runBenchmark returns what results.json holds, and writes only with out', async () => {
  const { path, json } = sandbox();
  const options = {
    map: createMap({ type: 'grid', rows: ['..', '..'] }),
    routes: [{ start: [0, 0], goal: [1, 1] }],
    runs: 2,
  };
  const results = await runBenchmark({
    ...options,
    prime: false,
    diagonal: false,
    algorithms: ['astar'],
    out: path('out'),
  });
  expect(results.rows).toMatchObject([{ algorithm: 'astar', cost: 2, runs: 2, speedup: 1 }]);
  expect(json('out/results.json')).toEqual(results);

  const home = process.cwd();
  process.chdir(path('.'));
  await runBenchmark({ ...options, prime: false }).finally(() => process.chdir(home));
  expect(existsSync(path('results'))).toBe(false);
  await expect(runBenchmark({ algoritms: ['astar'] })).rejects.toThrow('did you mean "algorithms"?');
});

test('cost and findInto answer without pairs, and say what is wrong with a call', () => {
  const buffer = new Int32Array(6);
  for (const id of ['astar', 'astar-fast', 'jps-bounds', 'ch']) {
    const finder = createPathfinder(id, createMap({ type: 'grid', rows: ['....#.'] }));
    expect([finder.cost([0, 0], [2, 0]), finder.cost([0, 0], [5, 0])]).toEqual([2, null]);
    expect([finder.findInto([2, 0], [0, 0], buffer), ...buffer]).toEqual([3, 2, 0, 1, 0, 0, 0]);
    expect(finder.findInto([0, 0], [5, 0], buffer)).toBe(0);
    expect(() => finder.findInto([0, 0], [3, 0], buffer)).toThrow('4 cells needs 8 numbers, and it holds 6');
    expect(() => finder.findInto([0, 0], [1, 0], [])).toThrow('needs an Int32Array');
    expect(() => finder.cost([4, 0], [0, 0])).toThrow('start [4,0] is blocked');
  }
  const onRoads = createPathfinder('ch', createMap({ type: 'graph', edges: [['a', 'b', 2]] }));
  expect(onRoads.cost('a', 'b')).toBe(2);
  expect(() => onRoads.findInto('a', 'b', buffer)).toThrow('findInto needs a grid');
});

test('on the fast engines, findInto allocates nothing', () => {
  const ids = 'dijkstra-fast astar-fast jps jps-plus jps-landmarks jps-bounds ch subgoal-ch'.split(' ');
  // V8 gets one thread, so that the compiler has finished when the count begins.
  const printed = execFileSync(process.execPath, [
    '--single-threaded',
    join(ROOT, 'tests/support/allocations.js'),
    ...ids,
  ]);
  for (const [id, { find, findInto, cost }] of Object.entries(JSON.parse(printed))) {
    expect(find, id).toBeGreaterThan(1000);
    expect(findInto, id).toBeLessThan(8);
    // V8 may box the one fraction that is returned.
    expect(cost, id).toBeLessThan(40);
  }
});

test('the core bundles to under 45 kB gzipped', async () => {
  expect(gzipSync(await bundleCore()).length).toBeLessThan(45_000);
});
