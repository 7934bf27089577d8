import { describe, expect, test } from 'vitest';
import { expectBadInput } from '../support/library.js';
import { levelOf, PGM, png, ROS_YAML } from '../support/samples.js';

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

  test('a mask that is all of one shade gets a warning', async () => {
    const { warnings } = await levelOf({ 'm.pgm': 'P2 2 1 255 0 1' }, { walkable: 'dark' });
    expect(warnings).toEqual([expect.stringContaining('every pixel is dark')]);
  });

  test('greys near the middle get a warning', async () => {
    const { warnings } = await levelOf({ 'm.pgm': PGM }, { walkable: 'light' });
    expect(warnings).toEqual([expect.stringContaining('the shades of 1 pixel')]);
  });

  const huge = png(1, 1, [WHITE]);
  huge.fill(0x7f, 16, 24);
  test.each([
    [png(1, 1, [WHITE]), undefined, /--walkable light or --walkable dark/],
    [huge, 'light', /over the limit/],
    ['P5 100000 100000 255\n', 'light', /over the limit/],
    [bytes('P5 3 1 255\n', 0), 'light', /promises 3 pixels, but only 1 follow/],
    [png(1, 1, [WHITE]).subarray(0, 40), 'light', /cut short/],
  ])('a bad image is refused (%#)', (image, walkable, message) =>
    expectBadInput(levelOf({ mask: image }, { walkable }), message),
  );

  test.each([
    [ROS_YAML, ['.##', '#..']],
    [ROS_YAML.replace('0.196', '0.25'), ['..#', '#..']],
    [ROS_YAML.replace('negate: 0', 'negate: 1'), ['##.', '###']],
    [`${ROS_YAML}mode: raw`, ['##.', '###']],
  ])('on a ROS map only free cells are walkable (%#)', async (yaml, rows) => {
    expect((await levelOf({ 'map.yaml': yaml, 'm.pgm': PGM })).rows).toEqual(rows);
  });

  test("a fault in a ROS map's description has its line", () =>
    expectBadInput(
      levelOf({ 'map.yaml': ROS_YAML.replace('0.65', '65') }),
      /map\.yaml:4: .*occupied_thresh/,
    ));
});
