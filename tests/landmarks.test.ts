// The conformance suite's graphs have few chains, and are always prepared with nothing closed. These tests add both.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alt } from '../src/algorithms/pathfinders/landmarks/alt.js';
import { LiveTable } from '../src/algorithms/pathfinders/landmarks/live-table.js';
import { QuerySearch } from '../src/algorithms/pathfinders/query-search.js';
import { PLANNERS } from '../src/algorithms/planners/registry.js';
import { createMap, createPathfinder } from '../src/core.js';
import { roadGraph, roadNetwork } from '../src/maps/generate/roads.js';
import { copyForChanges, LiveMap } from '../src/maps/live-map.js';
import { plainQuery } from '../src/maps/query.js';
import { Random } from '../src/util/random.js';
import { graphs, grids, SEEDED, withPortals, withWalls } from './support/arbitrary-maps.js';
import { costOfPath, distancesFrom, edgesOf, isClose, placesOf } from './support/oracle.js';

const [RDMO, GUIDED] = ['rdmo', 'rdmo-landmarks'].map((id) => PLANNERS.find((planner) => planner.id === id));
const prepared = (algorithm, map, landmarks = 3) =>
  algorithm.open(
    map,
    algorithm.build?.(map, () => {}, { landmarks }),
    {},
  );

/** Each edge becomes a road with bends, which on a directed graph may go both ways. A loop becomes a ring. */
const roads = (cost) =>
  fc.tuple(graphs(cost), fc.nat()).map(([{ directed, edges }, seed]) => {
    const random = new Random(seed);
    const bent = edges.slice(0, 16).flatMap(([from, to, weight], road) => {
      const line = [from, ...Array.from({ length: random.below(4) }, (_, bend) => `${road}.${bend}`), to];
      const forth = line.slice(1).map((next, step) => [`${line[step]}`, `${next}`, weight]);
      return directed && random.below(2) ? [...forth, ...forth.map(([a, b]) => [b, a, weight / 2])] : forth;
    });
    const names = new Set(bent.flatMap((edge) => edge.slice(0, 2)));
    const nodes = Object.fromEntries([...names].map((name) => [name, [random.next(), random.next()]]));
    return { type: 'graph', directed, edges: bent, nodes };
  });

const MAPS = fc.oneof(
  { arbitrary: roads(), weight: 3 },
  { arbitrary: grids(undefined, 7), weight: 2 },
  { arbitrary: withWalls(grids(undefined, 6)), weight: 1 },
  { arbitrary: withPortals(grids(undefined, 6)), weight: 1 },
);

/** Closes a few parts of a copy of the map. `change` then closes and opens more, and returns the touched nodes. */
function changing(definition, random) {
  const live = new LiveMap(copyForChanges(createMap(definition)));
  const { map } = live;
  const targets =
    definition.edges?.map(([from, to]) => [from, to]) ??
    definition.rows.flatMap((row, y) => [...row].map((_, x) => [x, y]));
  const some = () => Array.from({ length: random.below(4) }, () => random.pick(targets));
  const closed = some();
  live.apply({ block: closed, open: [] });
  return {
    map,
    change: () =>
      live.apply({ block: some(), open: [...some(), ...closed.filter(() => random.below(3) === 0)] }),
    openNodes: () => [...Array(map.nodeCount).keys()].filter((node) => map.isOpen(node)),
  };
}

const edgesNow = (map, nodes) =>
  nodes.flatMap((node) =>
    map.neighbors(map.placeOf(node)).map(([next, cost]) => [`${map.placeOf(node)}`, `${next}`, cost]),
  );

test('alt finds the nearest of any goals as parts close and open, even those closed when it was prepared', () => {
  const property = fc.property(MAPS, fc.nat(), (definition, seed) => {
    const random = new Random(seed);
    const { map, change, openNodes } = changing(definition, random);
    const queries = new QuerySearch(map, alt, prepared(alt, map, 1 + random.below(5)), undefined);
    for (let step = 0; step < 6; step++) {
      queries.update(change());
      const nodes = openNodes();
      if (nodes.length === 0) continue;
      const edges = edgesNow(map, nodes);
      const place = () => map.placeOf(random.pick(nodes));
      for (const count of [1, 1, 3, 12]) {
        const start = place();
        const goals = Array.from({ length: count }, place).filter(
          (goal) => count < 12 || `${goal}` !== `${start}`,
        );
        if (goals.length === 0) continue;
        const distances = distancesFrom(edges, start);
        const optimum = Math.min(...goals.map((goal) => distances.get(`${goal}`) ?? Infinity));
        const { path, cost } = queries.find(start, goals[0], { ...plainQuery(map, goals[0]), goals });
        expect(path === null).toBe(optimum === Infinity);
        if (path)
          expect([cost, costOfPath(edges, path)].every((found) => isClose(found, optimum))).toBe(true);
      }
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 2 * SEEDED.numRuns });
});

test('alt keeps out of an avoided place within a chain', () => {
  const edges = ['s a 1', 'a b 1', 'b g 1', 's c 2', 'c g 2', 'x s 1', 'g y 1'].map((edge) =>
    edge.split(' '),
  );
  const map = createMap({ type: 'graph', edges: edges.map(([from, to, cost]) => [from, to, Number(cost)]) });
  const finder = createPathfinder('alt', map);
  expect(finder.find('x', 'y', { avoid: ['b'] }).path.join('')).toBe('xscgy');
  expect(finder.find('x', 'y').path.join('')).toBe('xsabgy');
});

test.each([
  [[1, 1, 2, 3, 2 ** 25 + 3]],
  [[1e-9, 3e-8, 0.3, 7e8]],
  [[2e-50, 3e-45, 1e-44]],
  [[1, 3e38, 4e38, 1e49]],
])('alt is optimal with the weights %j, which 32 bits cannot add up', (weights) => {
  const costs = fc.constantFrom(...weights);
  const property = fc.property(fc.oneof(graphs(costs), roads(costs)), (definition) => {
    const finder = createPathfinder('alt:landmarks=4', createMap(definition));
    const [edges, places] = [edgesOf(definition), placesOf(definition)];
    for (const start of places) {
      const distances = distancesFrom(edges, start);
      const wrong = places.filter((goal) => {
        const [cost, optimum] = [finder.cost(start, goal) ?? -1, distances.get(goal) ?? -1];
        return Math.abs(cost - optimum) > 1e-12 * Math.abs(optimum);
      });
      expect(wrong).toEqual([]);
    }
  });
  fc.assert(property, SEEDED);
});

test('each large region gets landmarks, and a goal in another region needs no search', () => {
  const edges = ['a', 'b'].flatMap((island) =>
    Array.from({ length: 380 }, (_, node) => [
      [`${island}${node}`, `${island}${node + 20}`, 10 + (node % 7)],
      ...(node % 20 < 19 ? [[`${island}${node}`, `${island}${node + 1}`, 10 + (node % 3)]] : []),
    ]).flat(),
  );
  const map = createMap({ type: 'graph', directed: false, edges });
  const [guided, plain] = ['alt', 'dijkstra'].map((id) => createPathfinder(id, map));
  for (const island of ['a', 'b']) {
    const expandedBy = (finder) => finder.find(`${island}203`, `${island}216`).expanded;
    expect(expandedBy(guided)).toBeLessThan(expandedBy(plain) / 4);
  }
  expect(guided.find('a203', 'b216')).toMatchObject({ status: 'no-path', expanded: 1 });
});

test('only an opening copies the table, and undoing it gives back the first, unchanged', () => {
  const live = new LiveMap(copyForChanges(createMap({ type: 'grid', rows: ['..#..', '..#..', '.....'] })));
  const built = alt.build(live.map, () => {}, { landmarks: 2 });
  const before = structuredClone(built);
  const table = new LiveTable(live.map, built);
  const isFirstAfter = (touched) => {
    table.update(touched);
    return table.current === built;
  };
  expect(isFirstAfter(live.apply({ block: [[2, 2]], open: [] }))).toBe(true);
  expect(isFirstAfter(live.apply({ block: [], open: [[2, 2]] }))).toBe(true);
  expect(isFirstAfter(live.apply({ block: [], open: [[2, 0]] }))).toBe(false);
  expect(isFirstAfter(live.restore())).toBe(true);
  expect(built).toEqual(before);
});

const randomTour = (random, nodes, size) => ({
  start: random.pick(nodes),
  goal: random.below(2) ? -1 : random.pick(nodes),
  quests: Array.from({ length: size }, () => ({ pickup: random.pick(nodes), deliver: random.pick(nodes) })),
});

test('after any changes, rdmo-landmarks plans tours that cost what those of a newly prepared one do', () => {
  // A free move makes ties that no rule can settle without knowing the order of the search.
  const maps = fc.oneof(
    roads(fc.nat(999).map((n) => 1 + n / 7)),
    grids(undefined, 7),
    withWalls(grids(undefined, 6)),
  );
  let planned = 0;
  const property = fc.property(maps, fc.nat(), (definition, seed) => {
    const random = new Random(seed);
    const { map, change, openNodes } = changing(definition, random);
    const planner = prepared(GUIDED, map);
    for (let step = 0; step < 5; step++) {
      planner.update(change());
      if (openNodes().length === 0) continue;
      const tour = randomTour(random, openNodes(), 2);
      const [own, fresh] = [planner, prepared(GUIDED, map, 1)].map((search) => search.plan(tour).cost ?? -1);
      expect(own).toSatisfy((cost) => isClose(cost, fresh), `${fresh}`);
      planned += Number(own > 0);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 2 * SEEDED.numRuns });
  expect(planned).toBeGreaterThan(2 * SEEDED.numRuns);
});

test("on roads, rdmo-landmarks walks rdmo's very path with far less search, also after closures within chains", () => {
  const random = new Random(5);
  const live = new LiveMap(copyForChanges(roadGraph('roads', roadNetwork(3000, random))));
  const nodes = [...Array(live.map.nodeCount).keys()];
  const [plain, guided] = [RDMO, GUIDED].map((planner) => prepared(planner, live.map, 16));
  let planned = 0;
  for (let round = 0; round < 12; round++) {
    const tour = randomTour(random, nodes, 12);
    const [wanted, found] = [plain, guided].map((planner) => planner.plan(tour));
    expect(found.path).toEqual(wanted.path);
    if (wanted.path === null) continue;
    planned++;
    expect(found.expanded).toBeLessThan(wanted.expanded / 6);
    const block = [5, 50, 150].map((step) => wanted.path.slice(step, step + 2));
    guided.update(live.apply({ block, open: [] }));
  }
  expect(planned).toBeGreaterThan(6);
});

/** On a map this large, one landmark guides a search badly, so it has many ways and goals in view at once. */
function scatteredWalls(random, movement) {
  const rows = Array.from({ length: 24 }, () =>
    Array.from({ length: 24 }, () => (random.next() < 0.15 ? '#' : '.')).join(''),
  );
  // One cheap cell weakens the estimate that does not come from landmarks.
  rows[0] = `,${rows[0].slice(1)}`;
  const map = createMap({ type: 'grid', rows, legend: { ',': 0.25 }, movement });
  return { map, nodes: [...Array(map.nodeCount).keys()].filter((node) => map.isOpen(node)) };
}

test('alt finds the nearest of forty far goals', () => {
  const random = new Random(3);
  const { map, nodes } = scatteredWalls(random, {});
  const [guided, plain] = ['alt:landmarks=1', 'dijkstra'].map((id) => createPathfinder(id, map));
  for (let route = 0; route < 40; route++) {
    const start = map.placeOf(random.pick(nodes.slice(0, 100)));
    const goals = Array.from({ length: 40 }, () => map.placeOf(random.pick(nodes.slice(-100))));
    const [found, wanted] = [guided, plain].map((finder) => finder.cost(start, goals[0], { goals }) ?? -1);
    expect(found).toBeCloseTo(wanted, 6);
  }
});

test("where many ways tie, rdmo-landmarks' tours still do not depend on its landmarks", () => {
  const random = new Random(4);
  const { map, nodes } = scatteredWalls(random, { diagonal: null });
  const [few, many] = [1, 16].map((landmarks) => prepared(GUIDED, map, landmarks));
  for (let round = 0; round < 30; round++) {
    const tour = randomTour(random, nodes, 4);
    expect(few.plan(tour).path).toEqual(many.plan(tour).path);
  }
});
