import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MESH_PATHFINDERS } from '../src/algorithms/mesh/registry.js';
import { CORNER_NEEDS, DESCRIPTIONS } from '../src/algorithms/pathfinders/descriptions.js';
import { ch, wholeGraphOf } from '../src/algorithms/pathfinders/hierarchy/ch.js';
import { buildHierarchy } from '../src/algorithms/pathfinders/hierarchy/contraction.js';
import { PlacePathfinder } from '../src/algorithms/pathfinders/pathfinder.js';
import { QuerySearch } from '../src/algorithms/pathfinders/query-search.js';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { readMap } from '../src/formats/registry.js';
import { drawEnd, drawMeshRequest, END_POSITIONS, generateMesh } from '../src/maps/generate/meshes.js';
import { catalogue, findByBase } from '../src/measure/entrants/catalogue.js';
import { withParams } from '../src/measure/entrants/parameters.js';
import { createMap, createPathfinder } from '../src/mesh.js';
import { Random } from '../src/util/random.js';
import { graphs, grids, SEEDED, withPortals, withRoutes, withWalls } from './support/arbitrary-maps.js';
import { meshOracle } from './support/mesh-oracle.js';
import {
  costOfLines,
  costOfPath,
  distancesFrom,
  edgesOf,
  isClose,
  placesOf,
  stepsFrom,
} from './support/oracle.js';
import { hasCases, hasPublicFiles, publicFile } from './support/public-files.js';
import { points } from './support/square-meshes.js';

const wallsAndFloor = (side) =>
  grids(['.........#', '...#', '..#'], side).map(({ rows, movement }) => ({
    type: 'grid',
    rows,
    movement: { ...movement, corners: 'no-cut' },
  }));

const KINDS = {
  'walls and floor, with no corner cut': wallsAndFloor(7),
  'uniform grids': grids(['.', '......#', '..#', '~~~#']),
  'weighted grids': grids(['..~w#', '...~,#']),
  'grids with lanes': grids(['.......#><^v+', '...~><^v+']),
  'grids with walls between cells': withWalls(grids(['.', '......#', '..~w#', '.......#><^v+'])),
  'grids with portals': withPortals(grids()),
  graphs: graphs(),
  'graphs with small whole costs': graphs(fc.nat(5)),
  'graphs with negative edges': graphs(fc.integer({ min: -2, max: 20 })),
};

/** A real-time search may pass each cell many times. */
const BUFFER = new Int32Array(40_000);

/** Holds one instance to its guarantee on each route in turn. Returns whether the algorithm took the map. */
function checkAgainstOracle(algorithm, definition, routes, prepare = createPathfinder) {
  const map = createMap(definition);
  const reason = algorithm.unsupported(map);
  if (reason !== undefined) {
    expect(() => createPathfinder(algorithm.id, map)).toThrow(reason);
    return false;
  }
  const finder = prepare(algorithm.id, map);
  const guarantee = algorithm.guaranteeOn?.(map) ?? algorithm.guarantee;
  const edges = edgesOf(definition);
  for (const [start, goal] of routes) {
    const answer = finder.find(start, goal);
    expect(finder.cost(start, goal)).toBe(answer.cost);
    if (definition.type === 'grid') {
      const cells = finder.findInto(start, goal, BUFFER);
      expect(BUFFER.subarray(0, 2 * cells).join()).toBe((answer.path ?? []).join());
    }
    const distances = distancesFrom(edges, start);
    const optimum = distances?.get(`${goal}`);
    if (optimum === undefined) {
      expect(answer).toMatchObject({
        status: distances ? 'no-path' : 'negative-cycle',
        path: null,
        cost: null,
      });
      continue;
    }
    expect([answer.status, answer.path[0], answer.path.at(-1)]).toEqual(['ok', start, goal]);
    expect(answer.cost).toSatisfy(
      (cost) =>
        isClose(
          cost,
          guarantee === 'any-angle' ? costOfLines(definition, answer.path) : costOfPath(edges, answer.path),
        ),
      'the true cost of a legal path',
    );
    if (algorithm.bound) expect(answer.cost).toBeLessThanOrEqual(algorithm.bound * optimum * (1 + 1e-9));
    if (guarantee === 'fewest-steps')
      expect(answer.path.length - 1).toBe(stepsFrom(edges, start).get(`${goal}`));
    if (guarantee === 'optimal')
      expect(answer.cost).toSatisfy((cost) => isClose(cost, optimum), `${optimum}`);
  }
  return true;
}

/** The variants set each parameter to something other than its default. */
const VARIANTS = [
  'astar:weight=1.3',
  'jps-landmarks:landmarks=1',
  'jps-landmarks:landmarks=40:active=9',
  'navgraph:spacing=5',
  'alt:landmarks=1',
  'rtaa:lookahead=3',
].map((id) => {
  const { guarantee, bound } = withParams(findByBase(id, catalogue()), id);
  return { ...findByBase(id, PATHFINDERS), id, guarantee, bound };
});

describe.each([...PATHFINDERS, ...VARIANTS])('$id', (algorithm) => {
  test('keeps its promise on random maps of every kind that it takes', () => {
    let taken = 0;
    for (const maps of Object.values(KINDS)) {
      const property = fc.property(withRoutes(maps), ({ definition, routes }) => {
        taken += Number(checkAgainstOracle(algorithm, definition, routes));
      });
      fc.assert(property, SEEDED);
    }
    expect(taken).toBeGreaterThan(SEEDED.numRuns / 4);
  });

  test.skipIf(!hasCases)('gives the expected answer on the faults known from other libraries', () => {
    for (const { name, map: definition, start, goal, expect: wanted } of JSON.parse(
      readFileSync(publicFile('cases/known-faults.json'), 'utf8'),
    )) {
      const map = createMap(definition);
      if (algorithm.unsupported(map) !== undefined) continue;
      const finder = createPathfinder(algorithm.id, map);
      if (wanted.error) {
        expect(() => finder.find(start, goal), name).toThrow(new RegExp(`^${wanted.error} `));
        continue;
      }
      checkAgainstOracle(algorithm, definition, [
        [goal, start],
        [start, goal],
      ]);
      const answer = finder.find(start, goal);
      expect(answer.status, name).toBe(wanted.status ?? 'ok');
      if (answer.path && (algorithm.guaranteeOn?.(map) ?? algorithm.guarantee) === 'optimal')
        expect(answer.cost, name).toBeCloseTo(wanted.cost, 9);
    }
  });
});

const ON_CORNERS = PATHFINDERS.filter(({ id }) => DESCRIPTIONS[id].needs === CORNER_NEEDS);

test.each(ON_CORNERS)('$id keeps its promise on larger grids, with many corners', (algorithm) => {
  const maps = wallsAndFloor(20);
  let taken = 0;
  const property = fc.property(withRoutes(maps), ({ definition, routes }) => {
    taken += Number(checkAgainstOracle(algorithm, definition, routes));
  });
  fc.assert(property, SEEDED);
  expect(taken).toBeGreaterThan(SEEDED.numRuns / 2);
});

// Two paths that nearly tie need room, and a field that prefers the wrong one is wrong at only a few cells.
test('flow-field has the right cost from every cell of larger uniform grids', () => {
  const property = fc.property(grids(['....#', '..#'], 20), (definition) => {
    const finder = createPathfinder('flow-field', createMap(definition));
    const places = placesOf(definition);
    const goal = places[places.length >> 1];
    const distances = distancesFrom(
      edgesOf(definition).map(([from, to, cost]) => [to, from, cost]),
      goal,
    );
    const wrong = places.filter(
      (start) => !isClose(finder.cost(start, goal) ?? -1, distances.get(`${start}`) ?? -1),
    );
    expect(wrong).toEqual([]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 3 * SEEDED.numRuns });
});

// A fault in an index may spoil only a few routes in thousands.
test('the engines that rest on corners have the right cost between every two cells', () => {
  const property = fc.property(wallsAndFloor(16), (definition) => {
    const map = createMap(definition);
    fc.pre(placesOf(definition).length > 80 && ON_CORNERS[0].unsupported(map) === undefined);
    const finders = ON_CORNERS.map(({ id }) => [id, createPathfinder(id, map)]);
    const [edges, places] = [edgesOf(definition), placesOf(definition)];
    for (const start of places) {
      const distances = distancesFrom(edges, start);
      for (const [id, finder] of finders) {
        const wrong = places.filter(
          (goal) => !isClose(finder.cost(start, goal) ?? -1, distances.get(`${goal}`) ?? -1),
        );
        expect(wrong, `${id} from ${start}`).toEqual([]);
      }
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 5, endOnFailure: true });
});

// On maps as small as these, every node would otherwise have a label.
test.each([0, 12])('ch keeps its promise with room for %d entries in its labels', (entries) => {
  const prepare = (_, map) =>
    new PlacePathfinder(
      new QuerySearch(
        map,
        ch,
        ch.open(
          map,
          buildHierarchy(wholeGraphOf(map), map.nodeCount, () => {}, entries),
        ),
      ),
    );
  const property = fc.property(withRoutes(fc.oneof(grids(), graphs(), graphs(fc.nat(1)))), (drawn) => {
    expect(checkAgainstOracle(ch, drawn.definition, drawn.routes, prepare)).toBe(true);
  });
  fc.assert(property, SEEDED);
});

test.each([[[0, 0, 1]], [[1e-9, 1e-9, 1, 1e9]], [[1e-9, 3e-8, 1e-5, 0.3, 7e8]]])(
  'ch visits no node twice with the weights %j',
  (weights) => {
    const property = fc.property(
      withRoutes(graphs(fc.constantFrom(...weights))),
      ({ definition, routes }) => {
        const finder = createPathfinder('ch', createMap(definition));
        for (const path of routes.map(([start, goal]) => finder.find(start, goal).path ?? []))
          expect([...new Set(path)]).toEqual(path);
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 4 * SEEDED.numRuns });
  },
);

test.each(['dijkstra', 'astar', 'dijkstra-fast', 'astar-fast', 'bellman-ford', 'ch'])(
  '%s takes every map without negative edges',
  (id) => {
    fc.assert(
      fc.property(fc.oneof(grids(), withPortals(grids()), graphs()), (definition) => {
        expect(() => createPathfinder(id, createMap(definition))).not.toThrow();
      }),
      SEEDED,
    );
  },
);

test.each(['dijkstra', 'dijkstra-fast'])(
  '%s settles what is nearer than the goal, and nothing farther',
  (id) => {
    fc.assert(
      fc.property(withRoutes(fc.oneof(grids(), graphs()), 1), ({ definition, routes: [[start, goal]] }) => {
        fc.pre(definition.movement?.orthogonal !== 1e12);
        const distances = distancesFrom(edgesOf(definition), start);
        const optimum = distances.get(`${goal}`) ?? Infinity;
        const { expanded } = createPathfinder(id, createMap(definition)).find(start, goal);
        const count = (within) => [...distances.values()].filter(within).length;
        expect(expanded).toBeGreaterThanOrEqual(count((distance) => distance < optimum * (1 - 1e-8)));
        expect(expanded).toBeLessThanOrEqual(count((distance) => distance <= optimum * (1 + 1e-8)));
      }),
      SEEDED,
    );
  },
);

test.each(['dijkstra-fast', 'astar-fast'])(
  '%s gives the same answer after its labels have started again from zero',
  (id) => {
    const finder = createPathfinder(id, createMap({ type: 'grid', rows: ['..#..', '..#..', '.....'] }));
    const first = finder.find([0, 0], [4, 0]);
    let differing = 0;
    for (let query = 0; query < 150_000; query++) {
      const { cost, expanded } = finder.find([0, 0], [4, 0]);
      differing += Number(cost !== first.cost || expanded !== first.expanded);
    }
    expect(differing).toBe(0);
  },
);

test('rounding does not make a cycle of zero cost a negative one', () => {
  const edges = [
    ['s', 'a', 0.7],
    ['a', 'b', 0.3],
    ['b', 'c', -0.1],
    ['c', 'a', -0.2],
    ['c', 'g', 1],
  ];
  const answer = createPathfinder('bellman-ford', createMap({ type: 'graph', edges })).find('s', 'g');
  expect(answer.path).toEqual(['s', 'a', 'b', 'c', 'g']);
});

test.each(PATHFINDERS.filter(({ id }) => id !== 'bellman-ford'))(
  '$id does not recurse: it follows a corridor of 45,000 cells',
  ({ id }) => {
    const row = (y) =>
      y % 2 === 0 ? '.'.repeat(300) : y % 4 === 1 ? `${'#'.repeat(299)}.` : `.${'#'.repeat(299)}`;
    const map = createMap({
      type: 'grid',
      rows: Array.from({ length: 299 }, (_, y) => row(y)),
      movement: { diagonal: null },
    });
    // A real-time search walks to and fro, so each cell counts once.
    const { path, cost } = createPathfinder(id, map).find([0, 0], [0, 298]);
    expect(id === 'rtaa' ? new Set(path.map(String)).size - 1 : cost).toBeCloseTo(150 * 299 + 298, 6);
  },
);

test('theta goes straight across open ground', () => {
  const map = createMap({ type: 'grid', rows: Array(4).fill('.....') });
  expect(createPathfinder('theta', map).find([0, 0], [4, 3])).toMatchObject({
    cost: 5,
    path: [
      [0, 0],
      [4, 3],
    ],
  });
});

test.each([
  ['octile', 2.5],
  ['euclidean', 1.4],
  ['manhattan', Math.SQRT2],
  ['chebyshev', 0.5],
])('astar:%s promises no optimum with diagonals of %d', (name, diagonal) => {
  const { guaranteeOn } = PATHFINDERS.find(({ id }) => id === `astar:${name}`);
  const promise = (cost) =>
    guaranteeOn(createMap({ type: 'grid', rows: ['.'], movement: { diagonal: cost } }));
  expect([promise(diagonal), promise(2), promise(null)]).toEqual(['valid', 'optimal', 'optimal']);
});

/** Holds an algorithm to its guarantee between seeded ends: in the interior, on edges and on vertices. */
function checkOnMesh({ id, guarantee }, mesh, random, routes, label) {
  const finder = createPathfinder(id, mesh);
  const oracle = meshOracle(mesh);
  for (let route = 0; route < routes; route++) {
    const [start, goal] = [0, 1].map(() => drawEnd(mesh.data, random.pick(END_POSITIONS), random));
    const about = `${label}: ${start} to ${goal}`;
    const optimum = oracle.shortest(start, goal);
    const { status, path, cost } = finder.find(start, goal);
    expect(status, about).toBe(optimum === Infinity ? 'no-path' : 'ok');
    if (path === null) continue;
    expect([path[0], path.at(-1)].join(), about).toBe([start, goal].join());
    expect(oracle.lengthOf(path), about).toBeCloseTo(cost, 7);
    if (guarantee === 'optimal') expect(cost, about).toBeCloseTo(optimum, 7);
  }
}

describe.each(MESH_PATHFINDERS)('$id', (algorithm) => {
  test('keeps its promise on seeded meshes, and on them turned so that no vertices are quite in line', () => {
    for (let seed = 0; seed < 90; seed++) {
      const random = new Random(seed);
      const definition = generateMesh(drawMeshRequest(5, random), random);
      const angle = seed % 3 === 0 ? seed : 0;
      const vertices = definition.vertices.map(([x, y]) => [
        x * Math.cos(angle) - y * Math.sin(angle),
        x * Math.sin(angle) + y * Math.cos(angle),
      ]);
      checkOnMesh(algorithm, createMap({ ...definition, vertices }), random, 8, `seed ${seed}`);
    }
  });

  test.skipIf(!hasPublicFiles)('keeps its promise on the degenerate meshes', async () => {
    const folder = publicFile('data/mesh/degenerate');
    const files = readdirSync(folder).filter((file) => file.endsWith('.mesh'));
    expect(files).toHaveLength(7);
    for (const file of files)
      checkOnMesh(algorithm, await readMap(join(folder, file)), new Random(1), 40, file);
  });

  test('keeps its promise on seeded grids with walls between cells, where an end keeps to its own cell', () => {
    for (let seed = 0; seed < 40; seed++) {
      const random = new Random(seed);
      const cells = [0, 1, 2].flatMap((y) => [0, 1, 2, 3].map((x) => [x, y]));
      const walls = cells
        .flatMap(([x, y]) => [
          [
            [x, y],
            [x + 1, y],
          ],
          [
            [x, y],
            [x, y + 1],
          ],
        ])
        .filter(([, [x, y]]) => x < 4 && y < 3 && random.next() < 0.25);
      const mesh = createMap({ type: 'grid', rows: ['....', '....', '....'], walls }, { asMesh: true });
      const finder = createPathfinder(algorithm.id, mesh);
      const oracle = meshOracle(mesh);
      for (let route = 0; route < 10; route++) {
        const ends = [random.pick(cells), random.pick(cells)];
        const optimum = oracle.shortest(...ends.map(([x, y]) => [x + 1e-6, y + 2e-6]));
        const cost = finder.cost(...ends) ?? Infinity;
        const about = `seed ${seed}: ${ends.join(' to ')}`;
        if (algorithm.guarantee === 'optimal' || optimum === Infinity)
          expect(cost, about).toBeCloseTo(optimum, 4);
        else expect(cost, about).toBeGreaterThan(optimum - 1e-4);
      }
    }
  });

  test.each([
    ['goes round a wall along which it starts', '.# .. .. #.', ['0,1 1,1'], '1,1 1,0', 3],
    [
      'turns either way at the end of a wall',
      '..#.. #.... ..#..',
      ['0,0 1,0', '3,1 4,1', '3,1 3,2'],
      '3.5,2 1.5,1',
      4,
    ],
    ['runs along several edges in a line', '... ... ..# #..', ['1,0 2,0'], '2,0 2,3.4', 3.4],
    ['turns at the nearer of two corners in a line', '#.# ...', [], '3,1 1,0', 1 + Math.SQRT2],
    [
      'starts a rounding error before a wall',
      '.... .... ....',
      ['2,0 3,0', '2,1 3,1'],
      '2.9999999999999996,0.5 0.5,0.5',
      2.5,
    ],
  ])('%s', (_, rows, walls, ends, cost) => {
    const grid = { type: 'grid', rows: rows.split(' '), walls: walls.map(points) };
    const finder = createPathfinder(algorithm.id, createMap(grid, { asMesh: true }));
    expect(finder.cost(...points(ends))).toBeCloseTo(cost, 9);
  });

  test('reaches a goal that rounding puts behind a slanted wall', () => {
    const polygons = [points('100.3,0 101.3,0 101.3,1 100.3,1')];
    const obstacles = [points('100.89999999999999,0.5 100.89999999999999,0.6000000000000001 101,0.2')];
    const finder = createPathfinder(algorithm.id, createMap({ type: 'mesh', polygons, obstacles }));
    expect(finder.cost([100.8, 1], [100.94999999999999, 0.4])).toBeCloseTo(Math.hypot(0.15, 0.6), 9);
  });

  test('gives an end between two cells to its own cell, and squeezes between none', () => {
    const finder = createPathfinder(
      algorithm.id,
      createMap({ type: 'grid', rows: ['.#', '#.'] }, { asMesh: true }),
    );
    expect([finder.cost([1, 1], [2, 1]), finder.cost([1, 1], [0, 0]), finder.cost([0, 0], [1, 1])]).toEqual([
      1,
      null,
      null,
    ]);
  });
});

test.skipIf(!hasPublicFiles)(
  "on Iron Harvest, polyanya finds the 2,000 published costs, and funnel's are near them",
  async () => {
    const file = publicFile('data/mesh/iron-harvest/scene_mp_2p_01.mesh');
    const mesh = await readMap(file);
    const routes = readFileSync(`${file}.scen`, 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.trim().split(/\s+/).slice(4).map(Number));
    const [exact, pulled] = ['polyanya', 'funnel'].map((id) => {
      const finder = createPathfinder(id, mesh);
      return routes.map(([x, y, goalX, goalY, cost]) => finder.cost([x, y], [goalX, goalY]) / cost - 1);
    });
    expect(routes).toHaveLength(2000);
    expect(Math.max(...exact.map(Math.abs))).toBeLessThan(1e-12);
    expect(pulled.reduce((sum, excess) => sum + excess) / routes.length).toBeLessThan(0.02);
  },
);
