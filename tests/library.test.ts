import { existsSync } from 'node:fs';
import * as library from 'petwars-bench';
import * as core from 'petwars-bench/core';
import { expect, test } from 'vitest';
import { sandbox } from './support/cli.js';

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
    noPrime: true,
    noDiagonal: true,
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
