import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readMap } from '../../src/formats/registry.js';
import { mapHash } from '../../src/maps/hash.js';
import { countOpenNodes } from '../../src/maps/map.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { csvLayer, load, rowsOf, TILES, tmx } from '../support/samples.js';

const TILESET = `<tileset firstgid="5">${TILES}</tileset>`;

test('collides, a layer called walls and the flag each decide', async () => {
  const ground = TILESET + csvLayer('ground', '5,0,0,0,0,0');
  const files = {
    'm.tmx': tmx(
      `${TILESET}<group name="g">${csvLayer('WALLS', '0,9,0,0,0,0')}</group>${csvLayer('mine', '0,0,9,0,0,0')}`,
    ),
  };
  expect(await rowsOf({ 'm.tmx': tmx(ground) })).toEqual(['#..', '...']);
  expect(await rowsOf(files)).toEqual(['.#.', '...']);
  expect(await rowsOf(files, { collisionLayer: 'mine' })).toEqual(['..#', '...']);
});

test('flip bits are ignored, a cost is set, and a wall stays a wall, with the tileset in another file', async () => {
  const layers = csvLayer('a', `${0xf0000005},${0x80000006},0,0,0,0`) + csvLayer('b', '6,0,0,0,0,0');
  const map = await load({
    'maps/m.tmx': tmx(`<tileset firstgid="5" source="../t.tsx"/>${layers}`),
    't.tsx': `<tileset>${TILES}</tileset>`,
  });
  expect([0, 1, 2].map((x) => map.cost(x, 0))).toEqual([Infinity, 2.5, 1]);
});

test('an infinite map in JSON is laid out from its leftmost chunk', async () => {
  const chunks = [
    { x: -2, y: 0, width: 2, height: 1, data: [1, 0] },
    { x: 0, y: 1, width: 2, height: 1, data: [0, 1] },
  ];
  const map = {
    width: 9,
    height: 9,
    infinite: true,
    layers: [{ type: 'tilelayer', name: 'Collision', chunks }],
  };
  expect(await rowsOf({ 'm.tmj': map })).toEqual(['#...', '...#']);
});

const packed = (bytes, compression) =>
  `<layer name="walls"><data encoding="base64" compression="${compression}">${bytes.toString('base64')}</data></layer>`;

test.each([
  [
    tmx(`${csvLayer('ground', '0,0,0,0,0,0')}<objectgroup name="things"/>`),
    /nothing says which cells are blocked.*The layers are: "ground", "things" \(objects\)/,
  ],
  [tmx(csvLayer('walls', '0,0')), /layer "walls": it holds 2 tiles, but 3×2 needs 6/],
  [tmx('<tileset firstgid="1" source="gone.tsx"/>'), /its tileset "gone.tsx" is not there/],
  [tmx('<layer>'), /m\.tmx:3:\d+: not valid XML/],
  [tmx('', 'width="1000000" height="1000000"'), /over the limit/],
  [tmx(packed(deflateSync(Buffer.alloc(1e7)), 'zlib')), /expands to more tiles than the layer has/],
  [tmx(packed(Buffer.from('28b52ffd00a0', 'hex'), 'zstd')), /expands to more tiles/],
  [tmx('<group>'.repeat(1e5)), /nested over the limit/],
])('a bad map is refused (%#)', async (text, message) => {
  await expect(load({ 'm.tmx': text })).rejects.toThrow(message);
});

describe.skipIf(!hasPublicFiles)('real maps', () => {
  const open = (file, collisionLayer) =>
    readMap(publicFile('data/tiled', file), { collisionLayer, warn() {} });

  test('tuxemon-town is the same map as JSON and as TMX', async () => {
    const [json, xml] = await Promise.all([open('tuxemon-town.json'), open('tuxemon-town.tmx')]);
    expect([mapHash(json), json.width, countOpenNodes(json)]).toEqual([mapHash(xml), 40, 909]);
  });

  test('every encoding of one level gives the same map', async () => {
    const maps = await Promise.all(
      ['csv', 'base64_gzip', 'base64_zlib', 'base64_zstandard'].map((name) =>
        open(`rs-tiled/tiled_${name}.tmx`, 'Tile Layer 1'),
      ),
    );
    expect([new Set(maps.map(mapHash)).size, countOpenNodes(maps[0])]).toEqual([1, 9839]);
  });

  test.each([
    ['tmw/maps/009-1.tmx', undefined, [117, 75, 1398]],
    ['rs-tiled/tiled_base64_zlib_infinite.tmx', 'Ground', [64, 64, 2031]],
    ['rs-tiled/tiled_flipped.tmx', 'Tile Layer 1', [2, 2, 0]],
    ['pytiled/b64_zlib/map.json', 'Tile Layer 1', [8, 6, 0]],
  ])('%s has its size and its open cells', async (file, layer, figures) => {
    const map = await open(file, layer);
    expect([map.width, map.height, countOpenNodes(map)]).toEqual(figures);
  });
});
