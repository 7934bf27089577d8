import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as library from 'petwars-bench';
import * as core from 'petwars-bench/core';
import * as meshEntry from 'petwars-bench/mesh';
import { expect, test } from 'vitest';
import { MESH_PATHFINDERS } from '../src/algorithms/mesh/registry.js';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { bundleOf, SIZE_LIMITS } from './support/bundle.js';
import { ROOT, sandbox } from './support/cli.js';

const { createMap, createPathfinder, loadMap, runBenchmark } = library;

const exportName = (id) => id.replace(/[-:](.)/g, (_, letter) => letter.toUpperCase());

test('the exports are the promised ones', () => {
  const inCore = [
    'createMap',
    'createPathfinder',
    ...[...PATHFINDERS, ...MESH_PATHFINDERS].map(({ id }) => exportName(id)),
  ];
  expect(Object.keys(core).sort()).toEqual(inCore.sort());
  expect(Object.keys(meshEntry).sort()).toEqual(inCore.sort());
  expect(Object.keys(library).sort()).toEqual([...inCore, 'loadMap', 'runBenchmark'].sort());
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

test.each(PATHFINDERS.map(({ id }) => id))('the export for %s is createPathfinder with that id', (id) => {
  const rows = ['.......', '..#.#..', '..#....', '..###.#', '.......'];
  const outcomes = (create) =>
    [{ rows }, { rows, movement: { diagonal: null } }, { rows: rows.with(0, '.>>>>>.') }].map((grid) => {
      try {
        return create(createMap({ type: 'grid', ...grid })).find([0, 2], [6, 1]);
      } catch (error) {
        return error.message;
      }
    });
  const own = outcomes(Reflect.get(core, exportName(id)));
  expect(own).toEqual(outcomes((map) => createPathfinder(id, map)));
  expect(own).toContainEqual(expect.objectContaining({ status: 'ok' }));
});

test("an export's parameters are read and checked as an id's are", () => {
  const map = createMap({ type: 'grid', rows: ['......'] });
  const status = (params) => core.astar(map, params).find([0, 0], [5, 0]).status;
  expect([{ weight: 1.5, limit: 2 }, { limit: undefined }].map(status)).toEqual(['gave-up', 'ok']);
  expect(() => core.astar(map, { weight: 0.5 })).toThrow('astar:weight=0.5: weight must be a number from 1');
  expect(() => core.astar(map, { weight: null })).toThrow('weight must be a number');
  expect(() => core.astar(map, { wieght: 2 })).toThrow('did you mean "weight"?');
  expect(() => core.astarOctile(map, { weight: 2 })).toThrow('astar:octile has no parameter "weight"');
  expect(() => core.astar(map, 1.5)).toThrow('parameters: expected an object');
  expect(() => core.astar({ type: 'grid', rows: ['.'] })).toThrow('made by createMap');
});

test.each(SIZE_LIMITS)(
  'a bundle of %s from %s is at most %i bytes gzipped',
  async (imports, entry, limit) => {
    expect(gzipSync(await bundleOf(imports, entry)).length).toBeLessThanOrEqual(limit);
  },
);

test('a bundle holds only the pathfinder that it imports', async () => {
  const ids = PATHFINDERS.map(({ id }) => id);
  for (const id of ids) {
    const bundle = await bundleOf(`{ createMap, ${exportName(id)} }`);
    expect(ids.filter((other) => bundle.includes(`"${other}"`))).toEqual([id]);
  }
});

test('the bundle of createMap and astarFast answers a query', async () => {
  const bundle = await bundleOf('{ createMap, astarFast }');
  const game = `import { createMap, astarFast } from './bundle.mjs';
    const finder = astarFast(createMap({ type: 'grid', rows: ['...#.'] }));
    console.log(JSON.stringify(finder.find([0, 0], [4, 0], { closest: true })));`;
  const { path } = sandbox({ 'bundle.mjs': bundle, 'game.mjs': game });
  const answer = JSON.parse(execFileSync(process.execPath, [path('game.mjs')]));
  expect(answer).toMatchObject({ status: 'ok', cost: 2, shortBy: 2 });
});

const PILLAR = {
  type: 'mesh',
  polygons: [JSON.parse('[[0, 0], [10, 0], [10, 6], [0, 6]]')],
  obstacles: [JSON.parse('[[4, 1], [6, 1], [6, 5.5], [4, 5.5]]')],
};

test('the bundle of createMap and polyanya answers a query on a mesh', async () => {
  const game = `import { createMap, polyanya } from './bundle.mjs';
    console.log(JSON.stringify(polyanya(createMap(${JSON.stringify(PILLAR)})).find([2.5, 3], [7.5, 3])));`;
  const { path } = sandbox({
    'bundle.mjs': await bundleOf('{ createMap, polyanya }', 'mesh'),
    'game.mjs': game,
  });
  const answer = JSON.parse(execFileSync(process.execPath, [path('game.mjs')]));
  expect([answer.cost, answer.path.join(' ')]).toEqual([7, '2.5,3 4,1 6,1 7.5,3']);
});

test('a pathfinder on a mesh refuses what it cannot do, and says what to do instead', async () => {
  const [mesh] = [PILLAR].map(createMap);
  const grid = { type: 'grid', rows: ['..', '#.'] };
  const finder = core.createPathfinder('polyanya', mesh);
  expect(finder.cost([0, 0], [3, 4], { range: undefined })).toBe(5);
  expect(core.funnel(createMap(grid, { asMesh: true })).cost([0, 1], [1, 2])).toBe(2);
  expect((await loadMap('rooms', { asMesh: true })).type).toBe('mesh');
  for (const [attempt, message] of [
    [
      () => finder.find([5, 3], [0, 0]),
      /^start \[5,3\] is off mesh "map": the nearest polygon, \d, is 1 away/,
    ],
    [() => finder.find([0, 0], 'a'), 'goal "a" is not a point'],
    [() => finder.find([1, 0, 1], [1, 0, 5]), 'start [1,0,1] is not a point'],
    [() => core.polyanya(PILLAR), 'expected a map made by createMap'],
    [() => createMap({ type: 'graph', edges: [['a', 'b', 1]] }, { asMesh: true }), 'asMesh needs a grid'],
    [() => finder.find([0, 0], [1, 1], { range: 1 }), 'options.range does not apply to mesh'],
    [() => finder.update({}), 'update does not apply to mesh'],
    [() => core.createMap(PILLAR), 'petwars-bench/mesh'],
    [() => core.astar(mesh), 'use polyanya or funnel'],
    [() => createPathfinder('astar', mesh), 'the map is a mesh'],
    [() => core.polyanya(createMap(grid)), 'the map is a grid, not a mesh'],
    [() => createPathfinder('polyanya:limit=1', mesh), 'no parameter'],
    [
      () => createMap({ ...grid, rows: ['.2'], legend: { 2: 2 } }, { asMesh: true }),
      'cells of differing cost',
    ],
  ])
    expect(attempt).toThrow(message);
});
