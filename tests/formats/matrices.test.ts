import { describe, expect, test } from 'vitest';
import { expectBadInput } from '../support/library.js';
import { levelOf } from '../support/samples.js';

describe('matrices and text', () => {
  test.each([
    ['-1,7,-1\n-1,-1,0\n', { walkable: -1 }, ['.#.', '..#']],
    ['Exported by,me\n-1,7,-1\n-1,-1,0\n', { walkable: -1 }, ['.#.', '..#']],
    [',0,1,2\n0,0,1,0\n1,0,0,1\n', { walkable: 0 }, ['.#.', '..#']],
    ['"","V1","V2"\n"1",0,1\n"2",0,0\n', { walkable: 0 }, ['.#', '..']],
    ['0,1,2\n0,1,0\n0,0,1\n', { walkable: 0 }, ['.#.', '..#']],
    ['"V1" "V2" "V3"\n"1" 0 1 0\n"2" 0 0 1\n', { walkable: 0 }, ['.#.', '..#']],
    ['y,0,1,2\n0,-1,7,-1\n1,-1,-1,7\n', { walkable: -1 }, ['.#.', '..#']],
    ['# my map\n0 1 0\n0 0 1\n', { walkable: 0 }, ['.#.', '..#']],
    ['# level 1\n####\n# .#\n \n', { legend: [' =1', 'rest=wall'] }, ['####', '#..#']],
    ['; 1\n\n####\n# .#\n', { legend: ' =1' }, ['####', '#..#']],
    ['My map\n..#...\n', {}, ['..#...']],
    ['My level\n# by the river\n.#.\n..#\n', {}, ['.#.', '..#']],
    ['0.0e+00 1.0e+00\n0.0e+00 0.0e+00\n', { walkable: 0 }, ['.#', '..']],
    [' -@\n|.\n', { legend: [' =wall', '@=1', 'rest=wall'] }, ['##.', '#.#']],
  ])('%j loads quietly', async (text, flags, rows) => {
    expect(await levelOf({ 'm.txt': text }, flags)).toMatchObject({ rows, warnings: [] });
  });

  test('the numbers of a matrix may be its costs', async () => {
    const { map } = await levelOf({ 'm.csv': '1;2,5\n0;9\n' }, { legend: ['0=wall', 'rest=own'] });
    expect([map.cost(0, 0), map.cost(1, 0), map.cost(0, 1), map.cost(1, 1)]).toEqual([1, 2.5, Infinity, 9]);
  });

  test.each([
    ['WW W\n.#..\n....\n', /m\.txt:1: .*dropped as a title/],
    ['XXXX\n.#..\n....\n', /m\.txt:1: .*dropped as a title/],
    ['.#.\n...\n\n..#\n', /m\.txt:3: .*empty row/],
    [',1,0\n0,0,1\n1,0,0\n', /m\.txt:1: .*dropped as labels/],
  ])('%j loads with a warning', async (text, warning) => {
    expect((await levelOf({ 'm.txt': text }, { walkable: 0 })).warnings).toEqual([
      expect.stringMatching(warning),
    ]);
  });

  test.each([
    ['-1,7\n-1,0\n', {}, /Tiled's CSV export.*--walkable=-1/],
    ['1,2\n0,9\n', {}, /^(?!.*--walkable).*a matrix of costs/],
    ['XXXX\nX  X\nXXXX\n', { legend: 'X=wall' }, /m\.txt:2: .*spaces are cells.*" =1"/],
    ['### ###\n#.# #.#\n', { legend: 'rest=wall' }, /spaces are cells/],
    ['#@#\n.+.\n', {}, /say what each of "@", "\+" is/],
    ['-1,7\n#REF!,0\n', { walkable: -1 }, /m\.txt:2: unknown cell "#REF!".*a cell is a number/],
    ['0,1\n1,0\n', { walkable: 7 }, /no cell has that value/],
  ])('%j is refused with what it seems to be', (text, flags, message) =>
    expectBadInput(levelOf({ 'm.txt': text }, flags), message),
  );

  test("Moving AI's terrain may be in lower case", async () => {
    const text = 'type octile\nheight 1\nwidth 5\nmap\ngtsow\n';
    expect((await levelOf({ 'm.map': text })).rows).toEqual(['.#.##']);
  });
});
