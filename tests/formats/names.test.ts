import { expect, test } from 'vitest';
import { tagsIn } from '../../src/formats/ldtk/layers.js';
import { soundsLikeSpawn, soundsLikeWalls } from '../../src/formats/wall-names.js';
import { levelOf } from '../support/samples.js';
import { layer, property, tmx, walls } from './tiled-samples.js';

test.each([
  ...['Player 1', 'playerStart', 'enemy_spawn_zone', 'NPCs', 'start point'].map((name) => [name, true]),
  ...['player_house', 'MobileHome', 'Hero statue', 'spawn_wall', 'point'].map((name) => [name, false]),
])('%s is a spawn point: %s', (name, isSpawn) => {
  expect(soundsLikeSpawn(name)).toBe(isSpawn);
});

test.each([
  ...['Decoration Collision', 'LighthouseWalls', 'blocksMovementAndSight', 'not passable'].map((name) => [
    name,
    true,
  ]),
  ...['blocksLight', 'wall shadows', 'WallDecorations', 'noCollision'].map((name) => [name, false]),
])('%s sounds like walls: %s', (name, isWalls) => {
  expect(soundsLikeWalls(name)).toBe(isWalls);
});

test('custom data that denies walking is a tag', () => {
  const tags = tagsIn({ customData: [{ tileId: 1, data: '{"walkable": false, "solid": false}' }] });
  expect([...tags.get(1)]).toEqual(['not walkable']);
});

test("an object's cost is listed, and a layer's cost of 0 is none", async () => {
  const zone = `<objectgroup name="zones"><object x="10" y="10" width="20" height="20">${property('cost', 5)}</object></objectgroup>`;
  const body = layer('ground', '1111', { cost: 0 }) + walls('<object width="10" height="10"/>') + zone;
  const { rows, ignored } = await levelOf({ 'm.tmx': tmx(body) });
  expect([rows.join(' '), ignored]).toEqual([
    '#... .... ....',
    expect.arrayContaining([expect.stringContaining('the cost of 1 object')]),
  ]);
});

test.each([
  ['m.txt', '// cave\n#.#\n...', {}],
  ['m.txt', '; 1\n#.#\n...', {}],
  ['m.csv', '// cave [2]\n1,0,1\n0,0,0', { walkable: 0 }],
])('%s loads under the comment of %j', async (name, text, flags) => {
  expect((await levelOf({ [name]: text }, flags)).rows).toEqual(['#.#', '...']);
});
