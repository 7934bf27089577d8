import { expect, test } from 'vitest';
import { listWalls } from '../../src/maps/walls.js';
import { expectBadInput } from '../support/library.js';
import { csvLayer, levelOf } from '../support/samples.js';
import { drawn, layer, property, tileset, tmx, walls } from './tiled-samples.js';

const HEXAGONS =
  'orientation="hexagonal" tilewidth="14" tileheight="12" hexsidelength="6" staggeraxis="y" staggerindex="odd"';
const wallsOf = ({ map }) =>
  listWalls(map.data)
    .map((wall) => wall.join('|'))
    .join(' ');
const reached = (map, cell) => map.neighbors(cell).map(([next]) => next.join());

test.each([
  ['a rectangle', '<object x="8" y="0" width="20" height="16"/>', '.##. .##. ....'],
  ['edges through centres', '<object x="5" y="5" width="10" height="10"/>', '#... .... ....'],
  ['an ellipse', '<object x="0" y="0" width="40" height="30"><ellipse/></object>', '.##. #### .##.'],
  ['a polygon', '<object x="0" y="0"><polygon points="0,0 32,0 0,32"/></object>', '###. ##.. #...'],
  [
    'a polyline through centres',
    '<object x="5" y="5"><polyline points="0,0 20,0 20,20"/></object>',
    '###. ..#. ..#.',
  ],
  ['a turned rectangle', '<object x="20" y="0" width="30" height="10" rotation="90"/>', '.#.. .#.. .#..'],
  ['a tile object, by its foot', '<object gid="1" x="10" y="20" width="20" height="10"/>', '.... .##. ....'],
  ['a point', '<object x="5" y="5"><point/></object>', '.... .... ....'],
])('%s blocks its cells', async (_, object, rows) => {
  expect(await drawn({ 'm.tmx': tmx(tileset('') + walls(object)) })).toBe(rows);
});

test("on an isometric map, an object's unit is a cell's height", async () => {
  const body = walls('<object x="16" y="0" width="32" height="16"/>');
  expect(await drawn({ 'm.tmx': tmx(body, 'orientation="isometric" tilewidth="32" tileheight="16"') })).toBe(
    '.##. .... ....',
  );
});

test('on a hexagonal map, a shape covers the centres of shifted rows', async () => {
  const body = walls('<object x="10" y="0" width="6" height="30"/>');
  expect(await drawn({ 'm.tmx': tmx(body, HEXAGONS) })).toBe('.... #... ....');
});

test('a template gives its shape and its properties', async () => {
  const files = {
    'm.tmx': tmx('<objectgroup name="things"><object template="t/rock.tx" x="10" y="10"/></objectgroup>'),
    't/rock.tx': `<template><object width="20" height="10">${property('collides')}</object></template>`,
  };
  expect(await drawn(files)).toBe('.... .##. ....');
});

test('the offsets of groups and layers add up', async () => {
  const inner =
    layer('walls', '1000 0000 0000').replace('<layer', '<layer offsetx="7"') +
    walls('<object width="10" height="10"/>', 'offsety="10"');
  expect(await drawn({ 'm.tmx': tmx(`<group offsetx="10" offsety="10">${inner}</group>`) })).toBe(
    '.... ..#. .#..',
  );
});

test.each([
  [1, '.... .... #...'],
  [0x8000_0001, '.... .... .#..'],
  [0x4000_0001, '.... #... ....'],
])("a large tile's collision shape follows the flips of %i", async (gid, rows) => {
  const trunk = tileset(
    '<tile id="0"><objectgroup><object y="10" width="10" height="10"/></objectgroup></tile>',
    20,
  );
  expect(await drawn({ 'm.tmx': tmx(trunk + csvLayer('trees', `0,0,0,0,0,0,0,0,${gid},0,0,0`)) })).toBe(rows);
});

test("a class's defaults come from the project, and a tile may overrule them", async () => {
  const tiles = tileset(
    `<tile id="0" type="Rock"/><tile id="1" type="Rock">${property('collides', false)}</tile>`,
  );
  const files = {
    'maps/m.tmx': tmx(tiles + layer('ground', '1200 0000 0000')),
    'game.tiled-project': {
      folders: ['maps'],
      propertyTypes: [{ name: 'Rock', type: 'class', members: [{ name: 'collides', value: true }] }],
    },
  };
  expect(await drawn(files)).toBe('#... .... ....');
});

test('an infinite map has the same walkable cells in chunks of any size', async () => {
  const inChunksOf = async (side) => {
    const data = Array(side * side)
      .fill(0)
      .with(0, 1)
      .with(side + 2, 1);
    const layers = [
      { type: 'tilelayer', name: 'walls', chunks: [{ x: 0, y: 0, width: side, height: side, data }] },
    ];
    const { rows } = await levelOf({ 'm.tmj': { width: 1, height: 1, infinite: true, layers } });
    return rows.map((row) => row.replace(/#+$/, '')).filter(Boolean);
  };
  for (const side of [4, 16]) expect(await inChunksOf(side)).toEqual(['#..', '..']);
});

test.each([
  ['a thin rectangle', '<object x="19" width="2" height="20"/>', '1,0|2,0 1,1|2,1'],
  ['one of no width', '<object x="20" height="20"/>', '1,0|2,0 1,1|2,1'],
  ['a turned one', '<object x="20" y="9" width="2" height="20" rotation="90"/>', '0,0|0,1 1,0|1,1'],
  ['a polyline on borders', '<object x="10"><polyline points="0,0 0,10 10,10"/></object>', '0,0|1,0 1,0|1,1'],
  [
    'the thin arm of a polygon',
    '<object><polygon points="0,0 11,0 11,30 9,30 9,9 0,9"/></object>',
    '0,0|1,0 0,1|1,1 0,2|1,2',
  ],
])('%s blocks the moves that it crosses', async (_, object, expected) => {
  const level = await levelOf({ 'm.tmx': tmx(walls(object)) });
  expect([wallsOf(level), level.map.hasLanes]).toEqual([expected, false]);
});

test('a map has no walls unless one stands between two open cells', async () => {
  const objects =
    '<object width="10" height="30"/><object x="9" width="2" height="30"/><object x="39" width="2" height="30"/>';
  const { map } = await levelOf({ 'm.tmx': tmx(walls(objects)) });
  expect([map.hasWalls, map.hasLanes]).toEqual([false, false]);
});

test('a post on a corner blocks the diagonals alone', async () => {
  const { map } = await levelOf({ 'm.tmx': tmx(walls('<object x="9" y="9" width="2" height="2"/>')) });
  expect([map.hasWalls, reached(map, [0, 0]), reached(map, [1, 0])]).toEqual([
    false,
    ['1,0', '0,1'],
    ['2,0', '2,1', '1,1', '0,0'],
  ]);
});

test('no diagonal slips through a fence that goes on beside a blocked cell', async () => {
  const body = walls('<object x="9" width="2" height="30"/><object x="12" y="12" width="6" height="6"/>');
  const { map } = await levelOf({ 'm.tmx': tmx(body) }, { corners: 'cut' });
  expect(reached(map, [0, 1])).toEqual(['0,0', '0,2']);
});

test.each([
  [1, '1,1|1,2'],
  [0x4000_0001, '1,0|1,1'],
  [0x2000_0001, '1,1|2,1'],
  [0xa000_0001, '0,1|1,1'],
])("a tile's kerb follows the flips of %i", async (gid, expected) => {
  const kerb = tileset(
    '<tile id="0"><objectgroup><object y="8" width="10" height="2"/></objectgroup></tile>',
  );
  const level = await levelOf({ 'm.tmx': tmx(kerb + csvLayer('a', `0,0,0,0,0,${gid},0,0,0,0,0,0`)) });
  expect([wallsOf(level), level.map.hasLanes]).toEqual([expected, false]);
});

test('on a hexagonal map, a thin shape across a move is refused, and a polyline blocks its cells', async () => {
  const files = (object) => ({ 'm.tmx': tmx(walls(object), HEXAGONS) });
  await expectBadInput(
    levelOf(files('<object x="27" y="4" width="2" height="4"/>')),
    /beside cell \[1,0\] is too thin.*polyline/,
  );
  expect(await drawn(files('<object x="20" y="5"><polyline points="0,0 14,0"/></object>'))).toBe(
    '.##. .... ....',
  );
  expect(await drawn(files('<object x="20" y="1" width="2" height="1"/>'))).toBe('.... .... ....');
});

test("an object's own shape replaces its template's", async () => {
  const files = {
    'm.tmx': tmx(walls('<object template="f.tx"><polygon points="0,0 20,0 20,10 0,10"/></object>')),
    'f.tx': '<template><object><polyline points="0,0 1,1"/></object></template>',
  };
  expect(await drawn(files)).toBe('##.. .... ....');
});

test("a shape in the collision editor has its template's size and its class's defaults", async () => {
  const tile = (id, more) =>
    `<tile id="${id}"><objectgroup><object template="box.tx" ${more}/></objectgroup></tile>`;
  const files = {
    'm.tmx': tmx(`<tileset firstgid="1" source="sets/t.tsx"/>${layer('a', '1200 0000 0000')}`),
    'sets/t.tsx': `<tileset tilewidth="10" tileheight="10">${tile(0, '')}${tile(1, 'type="Trigger"')}</tileset>`,
    'sets/box.tx':
      '<template><tileset firstgid="1" source="t.tsx"/><object width="10" height="10"/></template>',
    'g.tiled-project': {
      propertyTypes: [{ name: 'Trigger', members: [{ name: 'collides', value: false }] }],
    },
  };
  expect(await drawn(files)).toBe('#... .... ....');
});
