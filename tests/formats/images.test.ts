import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { expectBadInput } from '../support/library.js';
import { levelOf, PGM, png, ROS_YAML } from '../support/samples.js';

/** Rows of bytes, from the bottom up unless the height is negative. `table` is the palette, or the colours' masks. */
function bmp({ width, height, bits, packing = 0, table = [] }, ...rows) {
  const padded = (row) => (packing === 1 ? row : [...row, ...Array(-row.length & 3).fill(0)]);
  const pixels = Buffer.from(rows.flatMap(padded));
  const start = 54 + 4 * table.length;
  const header = Buffer.alloc(start, 'BM');
  const colours = bits <= 8 ? table.length : 0;
  const sizes = [start + pixels.length, 0, start, 40, width, height];
  for (const [index, field] of [
    ...sizes,
    1 + (bits << 16),
    packing,
    pixels.length,
    0,
    0,
    colours,
    0,
    ...table,
  ].entries())
    header.writeUInt32LE(field >>> 0, 2 + 4 * index);
  return Buffer.concat([header, pixels]);
}

describe('images', () => {
  const WHITE = [255, 255, 255, 255];
  const BLACK = [0, 0, 0, 255];
  const CLEAR = [0, 0, 0, 0];
  const bytes = (header, ...pixels) => Buffer.concat([Buffer.from(header), Buffer.from(pixels)]);

  test.each([
    [png(3, 2, [WHITE, BLACK, WHITE, WHITE, WHITE, BLACK]), 'light', ['.#.', '..#']],
    [png(3, 1, [WHITE, BLACK, WHITE]), 'dark', ['#.#']],
    [png(2, 1, [CLEAR, BLACK]), 'light', ['.#']],
    [png(2, 1, [CLEAR, WHITE]), 'light', ['#.']],
    [bytes('P5 3 1 255\n', 10, 255, 32), 'light', ['#.#']],
    [bytes('P5 2 1 65535\n', 0, 255, 255, 0), 'light', ['#.']],
    ['P2\r\n2 1\r\n1\r\n1 0\r\n', 'light', ['.#']],
  ])('a mask gives a cell for each pixel (%#)', async (image, walkable, rows) => {
    expect(await levelOf({ mask: image }, { walkable })).toMatchObject({ rows, warnings: [] });
  });

  const TWO_COLOURS = [0, 0xff_ffff];
  const RUNS = bmp(
    { width: 3, height: 2, bits: 8, packing: 1, table: TWO_COLOURS },
    [2, 1, 1, 0, 0, 0],
    [1, 1, 1, 0, 1, 1, 0, 1],
  );
  const SIZE = { width: 3, height: 2 };
  const pixelsOf = (size, ...greys) => greys.flatMap((grey) => [grey, grey, grey, 0].slice(0, size));
  test.each([
    ['1 bit', bmp({ ...SIZE, bits: 1, table: TWO_COLOURS }, [0b1100_0000], [0b1010_0000])],
    ['4 bits', bmp({ ...SIZE, bits: 4, table: TWO_COLOURS }, [0x11, 0], [0x10, 0x10])],
    ['8 bits, white first', bmp({ ...SIZE, bits: 8, table: [0xff_ffff, 0] }, [0, 0, 1], [0, 1, 0])],
    ['runs', RUNS],
    ['24 bits', bmp({ ...SIZE, bits: 24 }, pixelsOf(3, 255, 255, 0), pixelsOf(3, 255, 0, 255))],
    ['top down', bmp({ width: 3, height: -2, bits: 24 }, pixelsOf(3, 255, 0, 255), pixelsOf(3, 255, 255, 0))],
    [
      '32 bits, one byte unused',
      bmp({ ...SIZE, bits: 32 }, pixelsOf(4, 255, 255, 0), pixelsOf(4, 255, 0, 255)),
    ],
  ])('a BMP is a mask or the image of a ROS map: %s', async (_, image) => {
    const rows = ['.#.', '..#'];
    expect((await levelOf({ mask: image }, { walkable: 'light' })).rows).toEqual(rows);
    const yaml = ROS_YAML.replace('m.pgm', 'm.bmp');
    expect((await levelOf({ 'map.yaml': yaml, 'm.bmp': image })).rows).toEqual(rows);
  });

  const deep = PNG.sync.write(
    { width: 3, height: 1, data: Buffer.from(new Uint16Array([0, 1, 0]).buffer) },
    { bitDepth: 16, colorType: 0, inputColorType: 0, inputHasAlpha: false },
  );
  test.each([
    ['0 and 1', 'P2 3 1 255 0 1 0'],
    ['two high values', 'P2 3 1 255 200 255 200'],
    ['0 and 1 in 16 bits', deep],
    [
      'blue and red',
      png(3, 1, [
        [0, 0, 255, 255],
        [255, 0, 0, 255],
        [0, 0, 255, 255],
      ]),
    ],
  ])('of two shades, the higher is the light one: %s', async (_, mask) => {
    expect(await levelOf({ mask }, { walkable: 'dark' })).toMatchObject({
      rows: ['.#.'],
      rules: ['the lighter of two shades'],
      ignored: [],
    });
    expect((await levelOf({ mask }, { walkable: 'light' })).rows).toEqual(['#.#']);
  });

  test('a mask of one shade is an empty room', async () => {
    expect((await levelOf({ mask: 'P2 2 1 255 255 255' }, { walkable: 'light' })).rows).toEqual(['..']);
  });

  test.each([
    ['P2 3 1 255 0 1 2', /every pixel is dark, in more than two shades.*black and white/],
    [png(3, 1, [CLEAR, [255, 255, 255, 0], CLEAR]), /every pixel is clear.*without transparency/],
  ])('a mask that shows no walls is doubtful (%#)', async (mask, message) => {
    await expectBadInput(levelOf({ mask }, { walkable: 'dark' }), message);
    expect(await levelOf({ mask }, { walkable: 'dark', lenient: true })).toMatchObject({
      rows: ['...'],
      assumed: [expect.stringContaining('all are taken for dark')],
    });
  });

  test('--walkable settles greys near the middle, and a ROS description beside the image', async () => {
    expect(await levelOf({ 'm.pgm': PGM, 'm.yaml': ROS_YAML }, { walkable: 'light' })).toMatchObject({
      rows: ['..#', '#..'],
      ignored: [expect.stringContaining('the shades of 1 pixel'), expect.stringContaining('m.yaml')],
      warnings: [],
    });
  });

  test.each([
    [ROS_YAML, /give --map .*m\.yaml/],
    ['author: me\n', /give --walkable light or/],
  ])('the hint names the file beside an image only if that is a ROS description (%#)', (yaml, message) =>
    expectBadInput(levelOf({ 'm.pgm': PGM, 'm.yaml': yaml }), message),
  );

  const huge = png(1, 1, [WHITE]);
  huge.fill(0x7f, 16, 24);
  test.each([
    [png(1, 1, [WHITE]), undefined, /--walkable light or --walkable dark/],
    [huge, 'light', /over the limit/],
    ['P5 100000 100000 255\n', 'light', /over the limit/],
    [bytes('P5 3 1 255\n', 0), 'light', /promises 3 pixels, but only 1 follow/],
    [png(1, 1, [WHITE]).subarray(0, 40), 'light', /cut short/],
    [RUNS.subarray(0, -4), 'light', /BMP is damaged: it is cut short/],
    [RUNS.subarray(0, 20), 'light', /BMP is damaged: it is cut short/],
    [bmp({ ...SIZE, bits: 24 }, [0]), 'light', /BMP is damaged/],
    [bmp({ width: 1e5, height: -1e5, bits: 24 }), 'light', /over the limit/],
    [bmp({ width: 1, height: 1, bits: 16 }, [0, 0]), 'light', /save it as a PNG/],
    [bmp({ width: 1, height: 1, bits: 32, packing: 3, table: [0, 0, 0] }, [0]), 'light', /save it as a PNG/],
    [Buffer.from('\xff\xd8\xff\xe1\x9c\x80Exif\0\0', 'latin1'), 'light', /no PNG, PGM or BMP/],
  ])('a bad image is refused (%#)', (image, walkable, message) =>
    expectBadInput(levelOf({ mask: image }, { walkable }), message),
  );

  test.each([
    [ROS_YAML, ['.##', '#..']],
    [ROS_YAML.replace('0.196', '0.25'), ['..#', '#..']],
    [ROS_YAML.replace('negate: 0', 'negate: 1'), ['##.', '###']],
    ...['yes', 'On', 'true', '2', '"1"'].map((word) => [
      ROS_YAML.replace('negate: 0', `negate: ${word}`),
      ['##.', '###'],
    ]),
    ...['n', 'OFF', 'False'].map((word) => [
      ROS_YAML.replace('negate: 0', `negate: ${word}`),
      ['.##', '#..'],
    ]),
    [ROS_YAML.replace('0.196', '0'), ['###', '#.#']],
    // Where the thresholds overlap, free comes first.
    [ROS_YAML.replace('0.196', '0.7').replace('0.65', '0.1'), ['..#', '...']],
    // Grey 205 is just past the threshold, and its occupancy rounds to 0.
    [`${ROS_YAML}mode: scale`, ['..#', '#..']],
    [`${ROS_YAML}mode: raw`, ['##.', '###']],
  ])('on a ROS map only free cells are walkable (%#)', async (yaml, rows) => {
    expect((await levelOf({ 'map.yaml': yaml, 'm.pgm': PGM })).rows).toEqual(rows);
  });

  test('a grey at a threshold is free, or occupied', async () => {
    const yaml = ROS_YAML.replace('0.196', '0.2').replace('0.65', '0.6');
    expect(await levelOf({ 'map.yaml': yaml, 'm.pgm': 'P2 4 1 255 204 203 103 102' })).toMatchObject({
      rows: ['.###'],
      rules: ['1 occupied cell', '2 cells neither free nor occupied'],
    });
  });

  test('colours count by luminance, and a pixel that is not opaque is unknown', async () => {
    const image = png(3, 1, [
      [255, 255, 0, 255],
      [255, 128, 255, 255],
      [255, 255, 255, 254],
    ]);
    expect((await levelOf({ 'map.yaml': ROS_YAML, 'm.pgm': image })).rows).toEqual(['.##']);
  });

  test.each([
    ['0.25', [expect.stringMatching(/grey 205 stands for unknown in 1 cell.*0\.196 would block it/)]],
    ['0.196', []],
  ])('unknown cells are counted where free_thresh makes them free: %s', async (threshold, said) => {
    const { ignored } = await levelOf({ 'map.yaml': ROS_YAML.replace('0.196', threshold), 'm.pgm': PGM });
    expect(ignored.slice(1)).toEqual(said);
  });

  test.each(['/gone/maps/m.pgm', 'maps/m.pgm', '~/m.pgm', 'C:\\maps\\m.pgm'])(
    'the image %s is found beside the description',
    async (path) => {
      const { rows, ignored } = await levelOf({ 'map.yaml': ROS_YAML.replace('m.pgm', path), 'm.pgm': PGM });
      expect(rows).toEqual(['.##', '#..']);
      expect(ignored[1]).toContain('beside the description');
    },
  );

  test("the image's own path comes first", async () => {
    const files = { 'map.yaml': ROS_YAML.replace('m.pgm', 'a/m.pgm'), 'a/m.pgm': 'P2 1 1 1 1', 'm.pgm': PGM };
    expect((await levelOf(files)).rows).toEqual(['.']);
  });

  test('a missing image is refused', () =>
    expectBadInput(levelOf({ 'map.yaml': ROS_YAML }), /map\.yaml:1: .*"m\.pgm" is not there/));

  test("a fault in a ROS map's description has its line", () =>
    expectBadInput(
      levelOf({ 'map.yaml': ROS_YAML.replace('0.65', '65') }),
      /map\.yaml:4: .*occupied_thresh/,
    ));
});
