import { expect, test } from 'vitest';
import { mapFromDefinition } from '../../src/formats/json-map.js';
import { paintedRegion } from '../../src/formats/painted-region.js';
import { mapHash } from '../../src/maps/hash.js';
import { meshFromGrid } from '../../src/maps/mesh/from-grid.js';
import { Mesh } from '../../src/maps/mesh/mesh.js';
import { rectanglesOf } from '../../src/maps/mesh/rectangles.js';
import { createPathfinder } from '../../src/mesh.js';
import { Random } from '../../src/util/random.js';
import { expectBadInput } from '../support/library.js';
import { brokenRule, measure } from '../support/mesh-rules.js';
import { csvLayer, levelOf } from '../support/samples.js';
import { points } from '../support/square-meshes.js';
import { layer, tileset, tilesWith, tmx, walls } from './tiled-samples.js';

const gridOf = (rows: string, more = {}) => ({ type: 'grid', rows: rows.split(' '), ...more });
const asMesh = (content, flags = {}) =>
  levelOf({ [typeof content === 'string' ? 'm.tmx' : 'm.json']: content }, { asMesh: true, ...flags });
const costOn = (mesh, ends: string) => createPathfinder('polyanya', mesh).cost(...points(ends));

test('triangles and rectangles both keep the cells and the walls of seeded grids', () => {
  const random = new Random(1);
  for (let count = 0; count < 30; count++) {
    const cells = Array.from({ length: 35 }, (_, at) => [at % 7, Math.floor(at / 7)]);
    const open = cells.filter(() => random.below(10) >= count % 5);
    const isOpen = (cell) => open.some((other) => `${other}` === `${cell}`);
    const pairs = open.flatMap(([x, y]) =>
      [
        [x + 1, y],
        [x, y + 1],
      ]
        .filter(isOpen)
        .map((next) => [[x, y], next]),
    );
    const fences = pairs.filter(() => random.below(4) < count % 4);
    const rows = cells
      .map((cell) => (isOpen(cell) ? '.' : '#'))
      .join('')
      .match(/.{7}/g);
    const grid = mapFromDefinition({ type: 'grid', rows, walls: fences });
    for (const mesh of [meshFromGrid(grid).data, rectanglesOf(grid.data)].map(
      (data) => new Mesh({ ...data, grid: undefined }),
    )) {
      expect(brokenRule(mesh)).toBeUndefined();
      expect(cells.filter(([x, y]) => mesh.find([x + 0.5, y + 0.5]) >= 0)).toEqual(open);
      expect(measure(mesh).walls).toBe(4 * open.length - 2 * (pairs.length - fences.length));
      for (const [[x, y], [otherX, otherY]] of fences)
        expect(mesh.sidesAt([(x + otherX + 1) / 2, (y + otherY + 1) / 2])).toHaveLength(2);
    }
  }
});

test('a grid with too many corners to triangulate is converted too', () => {
  const board = Array.from({ length: 320 }, (_, y) => (y % 2 ? '#.' : '.#').repeat(160));
  const rows = ['...'.padEnd(320, '#'), '#'.repeat(320), ...board];
  const mesh = meshFromGrid(mapFromDefinition({ type: 'grid', rows, walls: [points('1,0 2,0')] }));
  expect([mesh.nodeCount, mesh.data.grid]).toEqual([320 * 160 + 2, { width: 320, height: 322 }]);
  expect([costOn(mesh, '0,0 1,0'), costOn(mesh, '0,0 2,0')]).toEqual([1, null]);
});

test('whatever the corner rule, no path squeezes between blocked cells, and a corner belongs to its own cell', async () => {
  const { map, ignored } = await asMesh(gridOf('.# #.', { movement: { corners: 'cut' } }));
  expect([costOn(map, '0,0 1,1'), costOn(map, '1,1 2,2')]).toEqual([null, Math.SQRT2]);
  expect(ignored).toEqual(["the grid's rules for moves (corners cut)"]);
  const { warnings } = await asMesh(gridOf('..'), { diagonal: false });
  expect(warnings).toEqual(['--corners and --no-diagonal do not apply to mesh "m"']);
});

test.each([
  ['cells of differing cost', gridOf('.~', { legend: { '~': 2 } })],
  ['one-way cells', gridOf('.>')],
  ['portals', gridOf('..', { portals: [{ from: [0, 0], to: [1, 0] }] })],
])('%s are dropped only under --lenient', async (feature, grid) => {
  const cause = new RegExp(`m\\.json: a mesh cannot have this grid's ${feature}`);
  await expectBadInput(asMesh(grid), cause);
  const { map, assumed, warnings } = await asMesh(grid, { lenient: true });
  expect(measure(map).area).toBe(2);
  expect([assumed, warnings]).toEqual([[expect.stringMatching(cause)], assumed]);
});

const THIN = walls('<object x="10" y="0" width="1" height="20"/>');

test.each([
  [{ type: 'graph', edges: [['a', 'b', 1]] }, {}, /m\.json: --as-mesh needs a grid.* is a graph/],
  [gridOf('.. ..', { stagger: { shape: 'hexagon', axis: 'y', index: 'odd' } }), {}, /has hexagons/],
  [tmx(THIN, 'orientation="staggered" tilewidth="10" tileheight="10"'), {}, /m\.tmx: .* is staggered/],
  [gridOf('.# ..'), { unitSize: 2 }, /m\.json: nothing is walkable/],
  [tmx(THIN), { unitSize: 2 }, /--unit-size counts whole cells/],
  [
    tmx(walls('<object x="5" y="5" width="1e12" height="1"/>')),
    {},
    /layer "walls" has a shape that reaches past/,
  ],
])('what cannot be a mesh gets one error: %#', async (content, flags, message) => {
  await expectBadInput(asMesh(content, flags), message);
});

test("a large unit's mesh has the places where it fits, and a mesh stays as it is", async () => {
  expect(measure((await asMesh(gridOf('...# .... ....'), { unitSize: 2 })).map).area).toBe(5);
  const { map, rulesChanged } = await levelOf({ 'm.json': {} }, { map: 'harbour', asMesh: true });
  expect([map.nodeCount > 10, rulesChanged]).toEqual([true, false]);
});

const shapedTile = (shape: string) => tileset(`<tile id="0"><objectgroup>${shape}</objectgroup></tile>`);
const WEDGE = shapedTile('<object x="0" y="0"><polygon points="0,0 10,0 0,5"/></object>');
const oneTile = (gid: number) => csvLayer('ground', `0,0,0,0,0,${gid},0,0,0,0,0,0`);
const ISOMETRIC = 'orientation="isometric" tilewidth="20" tileheight="10"';
const OUTER = ['0,0', '0,3', '4,0', '4,3'];

test.each([
  [
    'a rectangle',
    tmx(walls('<object x="5" y="2.5" width="1" height="20"/>')),
    '0.5,0.25 0.5,2.25 0.6,0.25 0.6,2.25',
  ],
  [
    'a turned rectangle',
    tmx(walls('<object x="20" y="5" width="10" height="5" rotation="90"/>')),
    '1.5,0.5 1.5,1.5 2,0.5 2,1.5',
  ],
  [
    'a polygon that crosses itself',
    tmx(walls('<object x="10" y="10"><polygon points="0,0 10,10 10,0 0,10"/></object>')),
    '1,1 1,2 1.5,1.5 2,1 2,2',
  ],
  ["a tile's shape", tmx(WEDGE + oneTile(1)), '1,1 1,1.5 2,1'],
  ['a flipped tile', tmx(WEDGE + oneTile(0x8000_0001)), '1,1 2,1 2,1.5'],
  ['a turned tile', tmx(WEDGE + oneTile(0xa000_0001)), '1.5,1 2,1 2,2'],
  [
    'an isometric object',
    tmx(walls('<object x="5" y="10" width="10" height="5"/>'), ISOMETRIC),
    '0.5,1 0.5,1.5 1.5,1 1.5,1.5',
  ],
  [
    'a shifted wall tile',
    tmx(tileset('') + layer('walls', '0000 0100').replace('name=', 'offsetx="2.5" name=')),
    '1.25,1 1.25,2 2.25,1 2.25,2',
  ],
])('Tiled: %s keeps its corners, in units of cells', async (_, level, corners) => {
  const { map } = await asMesh(level);
  const rounded = map.vertices.map((point) => point.map((value) => Number(value.toFixed(12))).join());
  expect(rounded.filter((point) => !OUTER.includes(point)).sort()).toEqual(corners.split(' ').sort());
});

test('Tiled: an ellipse lies just inside its polygon, and ellipses that touch leave no gap', async () => {
  const circle = (y: number) => `<object x="10" y="${y}" width="15" height="15"><ellipse/></object>`;
  const { map } = await asMesh(tmx(walls(circle(0) + circle(15))));
  const excess = (12 - measure(map).area) / (2 * Math.PI * 0.75 ** 2) - 1;
  expect([excess > 0, excess < 0.001, costOn(map, '0,1.5 4,1.5')]).toEqual([true, true, null]);
});

test.each([
  '<object x="15" y="0"><polyline points="0,0 0,20"/></object>',
  '<object x="15" y="0" width="0" height="20"/>',
])('Tiled: %s is a wall with no thickness', async (object) => {
  const { map } = await asMesh(tmx(walls(object)));
  expect(measure(map)).toEqual({ area: 12, walls: 18 });
  expect(costOn(map, '0.5,1 2.5,1')).toBeCloseTo(2 * Math.SQRT2, 12);
});

test("Tiled: shapes go together with wall tiles and Grid Engine's walls", async () => {
  const tiles = tilesWith({ collides: true }, { ge_collide_right: true }, { ge_collide_left: true });
  const { map } = await asMesh(tmx(tiles + layer('things', '0000 0023 0001') + THIN));
  expect(measure(map).area).toBeCloseTo(10.8, 12);
  expect([map.sidesAt([3, 1.5]).length, map.find([3.5, 2.5])]).toEqual([2, -1]);
});

test('Tiled: shapes of whole cells give the same mesh as the grid', async () => {
  const whole = shapedTile('<object x="0" y="0" width="10" height="10"/>') + oneTile(1);
  const turned = walls('<object x="40" y="0" width="20" height="10" rotation="90"/>');
  const { map } = await asMesh(tmx(whole + turned));
  expect(mapHash(map)).toBe(mapHash((await asMesh(gridOf('...# .#.# ....'))).map));
});

test('Tiled: a shape too small to block a cell is doubtful only for a grid', async () => {
  const level = tmx(
    shapedTile('<object x="2" y="4" width="1" height="0.5"/>') + oneTile(1).replace('ground', 'rocks'),
  );
  await expectBadInput(levelOf({ 'm.tmx': level }), /no cell is blocked/);
  expect(measure((await asMesh(level)).map).area).toBeCloseTo(11.995, 12);
});

test('random routes keep to the polygons of the painted floor', async () => {
  const level = await asMesh(
    tmx(tileset('') + layer('ground', '1000 1000 1000') + layer('walls', '0100 0100 0100')),
  );
  expect([...paintedRegion(level)].map((polygon) => level.map.placeOf(polygon))).toEqual([[0.5, 1.5]]);
});
