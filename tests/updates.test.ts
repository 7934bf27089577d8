import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { abilitiesOf } from '../src/algorithms/pathfinders/algorithm.js';
import { JumpRules } from '../src/algorithms/pathfinders/jps/jump-rules.js';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { createMap, createPathfinder, dstarLite, jpsPlus } from '../src/core.js';
import { traitsOf } from '../src/maps/traits/lookup.js';
import { Random } from '../src/util/random.js';
import { graphs, grids, SEEDED, staggered, withPortals, withWalls } from './support/arbitrary-maps.js';
import { costOfPath, distancesFrom, edgesOf, isClose, placesOf } from './support/oracle.js';

/** Edits a map's definition as a user would edit its file, with no code of the live map. */
class EditedDefinition {
  private readonly isOpen = new Map();

  constructor(private readonly original) {}

  /** A wall among hexagons cannot be opened. */
  get targets() {
    const { type, edges, rows, stagger } = this.original;
    if (type === 'graph') return edges.map(([from, to]) => [`${from}`, `${to}`]);
    return stagger ? placesOf(this.original) : rows.flatMap((row, y) => [...row].map((_, x) => [x, y]));
  }

  apply({ block, open }) {
    for (const [targets, isOpen] of [
      [block, false],
      [open, true],
    ])
      for (const target of targets) {
        this.isOpen.set(`${target}`, isOpen);
        if (this.original.directed === false) this.isOpen.set(`${target.toReversed()}`, isOpen);
      }
  }

  get now() {
    const { original, isOpen } = this;
    if (original.type === 'graph') {
      // A loop keeps the node of a closed edge on the map.
      const edges = original.edges.flatMap(([from, to, cost]) =>
        isOpen.get(`${from},${to}`) === false
          ? [
              [from, from, 1],
              [to, to, 1],
            ]
          : [[from, to, cost]],
      );
      return { ...original, edges };
    }
    const symbolAt = (symbol, x, y) => {
      const state = isOpen.get(`${x},${y}`);
      return state === false ? '#' : state && symbol === '#' ? '.' : symbol;
    };
    const rows = original.rows.map((row, y) => [...row].map((symbol, x) => symbolAt(symbol, x, y)).join(''));
    const isFloor = ([x, y]) => rows[y][x] !== '#';
    return {
      ...original,
      rows,
      portals: original.portals?.filter(({ from, to }) => isFloor(from) && isFloor(to)),
    };
  }
}

function randomUpdate(random, targets, maxSize = 4) {
  const some = () => Array.from({ length: random.below(maxSize + 1) }, () => random.pick(targets));
  return { block: some(), open: some() };
}

const unguarded = (maps) => maps.map((definition) => ({ ...definition, guards: [] }));
const KINDS = [
  grids(['.....#', '..#'], 7).map(({ rows }) => ({ type: 'grid', rows })),
  grids(undefined, 7),
  withWalls(unguarded(grids(undefined, 6))),
  withPortals(unguarded(grids(undefined, 6))),
  staggered('hexagon'),
  staggered('diamond'),
  graphs(),
  graphs(fc.integer({ min: -1, max: 20 })),
];

test.each(PATHFINDERS)('$id keeps its promise after any sequence of updates', (algorithm) => {
  let checked = 0;
  const property = fc.property(fc.oneof(...KINDS), fc.nat(), (definition, seed) => {
    const map = createMap(definition);
    if (algorithm.unsupported(map)) return;
    const before = structuredClone(map.data);
    const finder = createPathfinder(algorithm.id, map);
    const edited = new EditedDefinition(definition);
    const random = new Random(seed);
    let goal = random.pick(placesOf(definition));
    for (let step = 0; step < 5; step++) {
      const update = randomUpdate(random, edited.targets);
      try {
        finder.update(update);
        edited.apply(update);
      } catch (error) {
        expect(error.message).toMatch(/is unsupported on map/);
      }
      const { now } = edited;
      const places = placesOf(now);
      if (places.length === 0) continue;
      // A goal that stays lets dstar-lite repair its search.
      if (step === 2 || !places.some((place) => `${place}` === `${goal}`)) goal = random.pick(places);
      const start = random.pick(places);
      const edges = edgesOf(now);
      const distances = distancesFrom(edges, start);
      const optimum = distances?.get(`${goal}`);
      const { status, path, cost } = finder.find(start, goal);
      expect(status).toBe(optimum !== undefined ? 'ok' : distances ? 'no-path' : 'negative-cycle');
      const guarantee = algorithm.guaranteeOn ? 'valid' : algorithm.guarantee;
      if (path && guarantee !== 'any-angle') expect(isClose(cost, costOfPath(edges, path))).toBe(true);
      if (path && guarantee === 'optimal') expect(isClose(cost, optimum)).toBe(true);
      if (
        step % 2 === 0 &&
        definition.type === 'grid' &&
        !definition.stagger &&
        abilitiesOf(algorithm).includes('closest')
      ) {
        const fresh = createPathfinder(
          algorithm.id,
          createMap({ ...now, guards: now.guards?.filter(([x, y]) => now.rows[y][x] !== '#') }),
        );
        const far = [now.rows[0].length - 1, now.rows.length - 1];
        const gapOf = (own) => {
          const [x, y] = own.find(start, far, { closest: true, distance: 'manhattan' }).path.at(-1);
          return far[0] - x + far[1] - y;
        };
        if (!now.guards?.length) expect(gapOf(finder)).toBe(gapOf(fresh));
      }
      checked++;
    }
    expect(map.data).toEqual(before);
  });
  fc.assert(property, SEEDED);
  expect(checked).toBeGreaterThan(10);
});

describe.each(['jps', 'jps-plus'])('%s', (id) => {
  const MOVEMENTS = [
    { corners: 'no-cut' },
    { corners: 'no-squeeze' },
    { corners: 'cut' },
    { diagonal: null },
  ];

  test.each(MOVEMENTS)(
    'searches exactly as a newly prepared one, whether it repairs or rebuilds: %o',
    (movement) => {
      const random = new Random(7);
      const rebuilds = vi.spyOn(JumpRules.prototype, 'markAgain');
      for (const density of [0, 0.02, 0.25]) {
        const rows = Array.from({ length: 31 }, () =>
          Array.from({ length: 47 }, () => (random.next() < density ? '#' : '.')).join(''),
        );
        const edited = new EditedDefinition({ type: 'grid', rows, movement });
        const finder = createPathfinder(id, createMap(edited.now));
        const { targets } = edited;
        for (let step = 0; step < 25; step++) {
          const update = randomUpdate(random, targets, step === 20 ? 400 : 3);
          finder.update(update);
          edited.apply(update);
          const { now } = edited;
          const [fresh, places] = [createPathfinder(id, createMap(now)), placesOf(now)];
          for (let route = 0; route < 6; route++) {
            const [start, goal] = [random.pick(places), random.pick(places)];
            expect(finder.find(start, goal)).toEqual(fresh.find(start, goal));
          }
        }
      }
      expect(rebuilds.mock.calls.length).toSatisfy((count) => count >= 1 && count <= 3);
      rebuilds.mockRestore();
    },
  );
});

const ROOMS = { type: 'grid', rows: ['..#..', '.....', '..#..'] };

test('an update changes neither the map nor another pathfinder on it', () => {
  const map = createMap(ROOMS);
  const [finder, other] = [jpsPlus(map), jpsPlus(map)];
  finder.update({ block: [[2, 1]] });
  expect([finder.cost([0, 1], [4, 1]), other.cost([0, 1], [4, 1]), map.cost(2, 1)]).toEqual([null, 4, 1]);
  expect(() => finder.find([0, 1], [2, 1])).toThrow(/goal \[2,1\] is blocked/);
  finder.update({ open: [[2, 0]] });
  expect(finder.cost([0, 0], [4, 0])).toBe(4);
});

test.each([
  [
    {
      block: [
        [2, 1],
        [5, 0],
      ],
    },
    /\[5,0\] is not a cell of map/,
  ],
  [
    {
      block: [
        [2, 1],
        [0.5, 0],
      ],
    },
    /is not a cell of map/,
  ],
  [
    {
      block: [
        [2, 1],
        [null, 0],
      ],
    },
    /block\[1\].*expected \[x, y\] or \[from, to\]/,
  ],
  [{ block: [2, 1] }, /block\[0\].*expected \[x, y\] or \[from, to\]/],
  [{ blocks: [[2, 1]] }, /unknown key "blocks"/],
  [undefined, /is missing/],
])('a bad update is refused whole: %j', (update, message) => {
  const finder = jpsPlus(createMap(ROOMS));
  expect(() => finder.update(update)).toThrow(message);
  expect(finder.cost([0, 1], [4, 1])).toBe(4);
});

test.each(['jps-plus', 'subgoal-ch'])('%s refuses floor among dearer cells, and goes on as it was', (id) => {
  const finder = createPathfinder(id, createMap({ ...ROOMS, legend: { '.': 2 }, rows: ROOMS.rows }));
  finder.update({ block: [[0, 0]] });
  expect(() => finder.update({ block: [[2, 1]], open: [[2, 0]] })).toThrow(/differing cost/);
  finder.update({ block: [[4, 0]] });
  expect(finder.cost([0, 1], [4, 1])).toBe(8);
  expect(() => finder.find([0, 0], [4, 1])).toThrow(/is blocked/);
});

test('among hexagons, blocking a wall changes nothing, and opening one is refused', () => {
  const stagger = { shape: 'hexagon', axis: 'y', index: 'odd' };
  const finder = createPathfinder('astar', createMap({ type: 'grid', rows: ['..#.', '....'], stagger }));
  const before = finder.cost([0, 0], [3, 0]);
  finder.update({ block: [[2, 0]] });
  expect(finder.cost([0, 0], [3, 0])).toBe(before);
  expect(() => finder.update({ open: [[2, 0]] })).toThrow(/is blocked/);
  expect(() => finder.update({ block: [[9, 0]] })).toThrow(/\[9,0\]/);
});

test('a large unit loses and gains the places that cover a changed cell', () => {
  const map = traitsOf(createMap({ type: 'grid', rows: ['......', '......', '..#...'] })).withUnitSize(2);
  const finder = createPathfinder('astar-fast', map);
  finder.update({ block: [[2, 0]] });
  expect(finder.cost([0, 1], [4, 1])).toBe(null);
  finder.update({ open: [[2, 2]] });
  expect(finder.cost([0, 1], [4, 1])).toBe(4);
});

test('dstar-lite repairs its last search after an update, if the goal is the same', () => {
  const rows = Array.from({ length: 30 }, (_, y) => '.'.repeat(15) + (y > 0 ? '#' : '.') + '.'.repeat(15));
  const finder = dstarLite(createMap({ type: 'grid', rows }));
  finder.update({ block: [[3, 3]] });
  const first = finder.find([0, 29], [30, 29]);
  finder.update({ block: [first.path[2]] });
  expect(finder.find([0, 29], [30, 29]).expanded).toBeLessThan(first.expanded / 4);
});
