import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { easystar } from '../src/algorithms/peers/easystar.js';
import { loaderFor } from '../src/algorithms/peers/peer.js';
import { PEERS } from '../src/algorithms/peers/registry.js';
import { createMap, createPathfinder } from '../src/core.js';
import { mapToDefinition } from '../src/formats/json-map.js';
import { withUnitSize } from '../src/maps/footprint.js';
import { Grid } from '../src/maps/grid.js';
import { mapHash } from '../src/maps/hash.js';
import { readOnlyView } from '../src/maps/map.js';
import { traitsOf } from '../src/maps/traits/lookup.js';
import { GridRules } from '../src/problems/verify/grid-rules.js';
import { PathVerifier } from '../src/problems/verify/path.js';
import { inspect, inspectionSvg } from '../src/reports/inspection/inspection.js';
import { grids, SEEDED, withRoutes, withWalls } from './support/arbitrary-maps.js';
import { ROOT, sandbox } from './support/cli.js';
import { benchmarkAmong } from './support/library.js';
import { costOfPath, distancesFrom, edgesOf } from './support/oracle.js';

/** Each wall is written as the four digits of its two cells. */
const wallsOf = (text: string) =>
  text.split(' ').map((digits) => [digits.slice(0, 2), digits.slice(2)].map((cell) => [...cell].map(Number)));
const gridWith = (walls: string, more = {}) => ({
  type: 'grid',
  rows: ['...', '...'],
  walls: wallsOf(walls),
  ...more,
});

test.each([
  ['no-cut', '0010', [1, 0], 3],
  ['no-cut', '0010', [1, 1], 2],
  ['no-squeeze', '0010', [1, 1], Math.SQRT2],
  ['cut', '1011', [1, 1], Math.SQRT2],
  ['cut', '0010 0111', [1, 1], null],
  ['cut', '1011 0111', [1, 1], 1 + Math.SQRT2 + 1],
])('under %s, with the walls %s, the way to %j costs %d', (corners, walls, goal, cost) => {
  const finder = createPathfinder('astar-fast', createMap(gridWith(walls, { movement: { corners } })));
  for (const found of [finder.cost([0, 0], goal), finder.cost(goal, [0, 0])])
    expect(found).toEqual(cost && expect.closeTo(cost));
});

test.each([
  [{ walls: wallsOf('0011') }, 'walls[0]: [0,0] and [1,1] share no side'],
  [{ walls: wallsOf('0010 2030') }, 'walls[1]: [3,0] is off the map'],
  [{ walls: [[[0, 0]]] }, 'walls[0]: expected two cells'],
  [{ stagger: { shape: 'hexagon', axis: 'y', index: 'odd' } }, 'for square cells only'],
])('the map with %j is refused', (fields, message) => {
  expect(() => createMap(gridWith('0010', fields))).toThrow(message);
});

test('the hash goes by the walls, however they are listed, and a stored map keeps them', () => {
  const hashOf = (definition) => mapHash(createMap(definition));
  const bare = { type: 'grid', rows: ['...', '...'] };
  expect(hashOf({ ...bare, walls: [] })).toBe(hashOf(bare));
  expect(hashOf(gridWith('1110 1000 0010'))).toBe(hashOf(mapToDefinition(createMap(gridWith('0010 1011')))));
  expect(new Set([bare, gridWith('0010'), gridWith('0001')].map(hashOf)).size).toBe(3);
});

test.each([...PATHFINDERS, ...PEERS])(
  '$id takes walls if it takes lanes, and else says why not',
  ({ unsupported }) => {
    const movement = { diagonal: null };
    const takesLanes = unsupported(createMap({ type: 'grid', rows: ['.>.'], movement })) === undefined;
    expect(unsupported(createMap(gridWith('0010', { movement })))).toBe(
      takesLanes ? undefined : 'the grid has walls between cells',
    );
  },
);

test('easystar finds a legal path wherever there is one', () => {
  const maps = withWalls(grids(['.', '.....#'], 6)).map((grid) => ({
    ...grid,
    guards: [],
    movement: {
      diagonal: grid.movement.diagonal && 1.4,
      corners: grid.movement.corners === 'cut' ? 'cut' : 'no-cut',
    },
  }));
  const property = fc.property(withRoutes(maps), ({ definition, routes }) => {
    const finder = easystar.prepare(createMap(definition), loaderFor(ROOT));
    const edges = edgesOf(definition);
    for (const [start, goal] of routes.filter(([start, goal]) => `${start}` !== `${goal}`)) {
      const path = finder.toPath(finder.find(start, goal));
      expect(path.length > 0 && costOfPath(edges, path) < Infinity).toBe(
        distancesFrom(edges, start).has(`${goal}`),
      );
    }
  });
  fc.assert(property, SEEDED);
});

test.each([
  ['no-cut', [1, 0], 'crosses a wall'],
  ['no-cut', [1, 1], 'cuts round the end of a wall'],
])('under %s, the verifier says of a step to %j that it %s', (corners, goal, cause) => {
  const verifier = new PathVerifier(createMap(gridWith('0010', { movement: { corners } })));
  const claim = { status: 'ok', cost: null, path: [[0, 0], goal] };
  expect(verifier.verify({ start: [0, 0], goal }, claim, 'valid').note).toContain(cause);
});

test('a large unit stands only where it straddles no wall', () => {
  const property = fc.property(
    withWalls(grids(['.', '.........#'], 9)),
    fc.constantFrom(2, 3),
    (grid, size) => {
      const definition = { ...grid, guards: [], walls: grid.walls.slice(0, 4) };
      const map = new Grid(withUnitSize(createMap(definition).data, size));
      const rules = new GridRules(map.data);
      for (let node = 0; node < map.nodeCount; node++) {
        const place = map.placeOf(node);
        const [x, y] = place;
        const covers = ([u, v]) => u >= x && u < x + size && v >= y && v < y + size;
        const under = grid.rows
          .slice(y, y + size)
          .map((row) => row.slice(x, x + size))
          .join('');
        const fits =
          under === '.'.repeat(size * size) && !definition.walls.some((wall) => wall.every(covers));
        expect([map.isOpen(node), rules.locate(place) === node]).toEqual([fits, fits]);
      }
    },
  );
  fc.assert(property, SEEDED);
});

test.each([
  [1, 5],
  [2, 5],
])('walls hold for a unit of size %d when a change opens a cell beside them', async (unitSize, cost) => {
  const map = {
    type: 'grid',
    rows: ['.#..', '....', '....', '....'],
    walls: wallsOf('1020 1121'),
    movement: { diagonal: null },
  };
  const routes = [{ start: [0, 1], goal: [2, 0], changes: [{ after: 0, open: [[1, 0]] }] }];
  const { rows } = await benchmarkAmong(
    { 'm.json': map },
    { map: 'm.json', routes, unitSize, algorithms: 'astar,dstar-lite' },
  );
  expect(rows.map((row) => [row.status, row.cost])).toEqual(Array(2).fill(['ok', cost]));
});

test('plug-ins and programs are told of walls', () => {
  const map = createMap(gridWith('0010'));
  const view = readOnlyView(map);
  expect([view.features.walls, view.neighbors([0, 0])]).toEqual([true, [[[0, 1], 1]]]);
  const { features, moves } = traitsOf(map).toMessage();
  expect([features.walls, moves[0]]).toEqual([true, 0b1_0000]);
});

test('inspect draws them', () => {
  const inspection = inspect({ map: createMap(gridWith('0010 2021')), rules: [] });
  expect(inspection.view.drawText(80).slice(1, 4)).toEqual(['.|. .', '    -', '. . .']);
  expect(inspectionSvg(inspection)).toContain('d="M1 0v1M2 1h1"');
});

test('trace draws them in characters', async () => {
  const { cli } = sandbox({ 'm.json': gridWith('0010 2021') });
  const { stdout } = await cli('trace', '--map', 'm.json', '--from', '0,0', '--to', '2,0');
  expect(stdout).toMatch(/^S\|. G_$/m);
});

test('a closed diagonal is no lane where there are no diagonals', () => {
  const definition = { type: 'grid', rows: ['+.', '..'], legend: { '+': { exits: ['N', 'E', 'S', 'W'] } } };
  const lanes = [Math.SQRT2, null].map(
    (diagonal) => createMap({ ...definition, movement: { diagonal } }).features.lanes,
  );
  expect(lanes).toEqual([true, false]);
});
