import { describe, expect, test } from 'vitest';
import { readRoutes } from '../../src/formats/registry.js';
import { sandbox } from '../support/cli.js';
import { expectBadInput } from '../support/library.js';
import { levelOf } from '../support/samples.js';

describe('a .map', () => {
  const read = (row, ...legend) =>
    levelOf(
      { 'm.map': `type octile\nheight 1\nwidth ${row.length}\nmap\n${row}\n` },
      legend.length > 0 ? { legend } : {},
    );
  const costsOf = ({ map }) => Array.from({ length: map.width }, (_, x) => map.cost(x, 0));

  test.each([
    ['.ESe@T', [], [1, 1, 1, 1, Infinity, Infinity]],
    ['.SsT', ['S=3', 'T=5'], [1, 3, 3, 5]],
    ['Tt', ['t=2'], [Infinity, 2]],
    ['.E@x', ['E=wall', 'x=2'], [1, Infinity, Infinity, 2]],
    ['.@xy', ['rest=4'], [1, Infinity, 4, 4]],
    ['.27', ['rest=own'], [1, 2, 7]],
    [' . ', [' =2'], [2, 1, 2]],
  ])('%j under the legend %j has its costs', async (row, legend, costs) => {
    const level = await read(row, ...legend);
    expect(costsOf(level)).toEqual(costs);
    expect(level.warnings).toEqual([]);
  });

  test('its account follows the legend', async () => {
    expect(await read('.@TE', 'T=2', 'E=wall', 'Q=1')).toMatchObject({
      rules: ['out of bounds (@, O)', 'the symbol "E"'],
      ignored: ['--legend for "Q", which no cell has'],
    });
  });

  test('water is a map of its own, unless the legend names it', async () => {
    expect(costsOf((await read('.Wwx', 'x=1')).water)).toEqual([Infinity, 1, 1, Infinity]);
    const level = await read('.W', 'W=4');
    expect([costsOf(level), level.water]).toEqual([[1, 4], undefined]);
  });

  test('unknown symbols are refused together', () =>
    expectBadInput(
      read('.xy'),
      /m\.map:5:2: unknown cell "x".*each of "x", "y" is, as in --legend "?x=wall/,
    ));
});

describe('a scenario', () => {
  const read = (text, name = 'r.scen') => readRoutes(sandbox({ [name]: text }).path(name));

  test.each([
    ['3 m.map 0 1 4 2 6.5\n', 'r.scen', 'm.map', undefined],
    ['3\tm.map\t0\t1\t4\t2\t6.5\r\n', 'r.txt', 'm.map', undefined],
    ['version 0\n3 m.map 0 1 4 2 6.5\n', 'r.scen', 'm.map', undefined],
    ['3 my level 2 b.map 0 1 4 2 6.5\n', 'r.scen', 'my level 2 b.map', undefined],
    ['3 m.map 5 3 0 1 4 2 6.5\n', 'r.txt', 'm.map', [5, 3]],
  ])('%j in %s is read', async (text, name, map, mapSize) => {
    expect((await read(text, name)).entries).toEqual([
      { bucket: 3, map, mapSize, costRounding: 0.05, definition: { start: [0, 1], goal: [4, 2], cost: 6.5 } },
    ]);
  });

  test.each([
    ['version 1\n0 m.map 0 1 4 2 6\n', /:2: expected 9 fields/],
    ['0 m.map 5 3 0 1 4 2\n', /:1: expected 9 fields/],
    ['0 m.map 5 3 0 1 4 2 6\n0 m.map 5 3 0 1 4\n', /:2: expected 9 fields/],
    ['0 m.map 0 1 4 2 6\n0 m.map 0 1 4 2 6 7\n', /:2: expected 7 fields/],
    ['version 3\n', /:1: expected "version 1"/],
  ])('%j is refused', (text, message) => expectBadInput(read(text), message));

  test('given as a map, one with no version line is sent to --routes', () =>
    expectBadInput(levelOf({ 'r.scen': '0 m.map 0 1 4 2 6\n' }), /scenario, which goes to --routes/));
});
