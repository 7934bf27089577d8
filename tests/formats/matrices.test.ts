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
    ['My map\n.#....\n', {}, ['.#....']],
    ['LEVEL 1\n.#.....\n', {}, ['.#.....']],
    ['Cave\n.#..\n', {}, ['.#..']],
    ['迷宮\n.#.\n', {}, ['.#.']],
    ['### Level 1 ###\n.#.\n', {}, ['.#.']],
    ['Level 1\n#######\n#  .  #\n', { legend: ' =1' }, ['#######', '#.....#']],
    ['Level 1\n   \n# #\n', { legend: ' =1' }, ['...', '#.#']],
    ['My level 1\n0,1,0\n', { walkable: 0 }, ['.#.']],
    ['#floor,plan\n0,1\n', { walkable: 0 }, ['.#']],
    ['left,middle,right\n,,\n0,1,0\n,,\n', { walkable: 0 }, ['.#.']],
    [',0.0,0.5,1.0\n0.0,-1,7,-1\n0.5,-1,-1,0\n', { walkable: -1 }, ['.#.', '..#']],
    ['  .#.\n  ..#\n', {}, ['.#.', '..#']],
    ['-1  7\n 7 -1\n', { walkable: -1 }, ['.#', '#.']],
    ['.#\r\r\n..\r\r\n#.\r\r\n', {}, ['.#', '..', '#.']],
  ])('%j loads quietly', async (text, flags, rows) => {
    expect(await levelOf({ 'm.txt': text }, flags)).toMatchObject({ rows, warnings: [] });
  });

  test('the numbers of a matrix may be its costs', async () => {
    const { map } = await levelOf({ 'm.csv': '1;2,5\n0;9\n' }, { legend: ['0=wall', 'rest=own'] });
    expect([map.cost(0, 0), map.cost(1, 0), map.cost(0, 1), map.cost(1, 1)]).toEqual([1, 2.5, Infinity, 9]);
  });

  const TITLE = /m\.txt:1: this line could be a title or the first row/;

  test.each([
    ['XXXX\n.#..\n', {}, TITLE, ['.#..']],
    ['WW W\n.#..\n', {}, TITLE, ['.#..']],
    ['WWWWW\n.#..\n', {}, TITLE, ['.#..']],
    ['wdsw\n.#..\n', {}, TITLE, ['.#..']],
    ['#S#\n.#..\n', {}, TITLE, ['.#..']],
    ['# Exit #\n#......#\n', {}, TITLE, ['#......#']],
    ['Cave\n.#..\n', { legend: 'rest=wall' }, TITLE, ['.#..']],
    ['#key#\n#    #\n', { legend: ' =1' }, TITLE, ['#....#']],
    ['S,0,1\n0,1,0,0\n', { walkable: 0 }, TITLE, ['.#..']],
    ['tree,rock\ngrass,grass\n', { legend: ['grass=1', 'rest=wall'] }, TITLE, ['..']],
    ['.#\n..\n\n#.\n', {}, /m\.txt:3: this row is empty/, ['.#', '..', '#.']],
    ['0,1\n,\n0,0\n,\n1,0\n', { walkable: 0 }, /m\.txt:2: this row is empty/, ['.#', '..', '#.']],
    [',#\n\n,,\n', { legend: ',=1' }, /m\.txt:2: this row is empty/, ['.#', '..']],
    ['# \n\n #\n\n##\n', { legend: ' =1' }, /m\.txt:2: every other line/, ['#.', '.#', '##']],
    ['   \n.#.\n', {}, /m\.txt:1: this line of spaces/, ['.#.']],
    ['.#.\n ..#\n', {}, /m\.txt:2: this row is not indented as the first/, ['.#.', '..#']],
    ['[".#. ", " ..#"]', {}, /m\.txt: \[1\]: this row is not indented/, ['.#.', '..#']],
    [',1,0\n0,0,1\n1,0,0\n', { walkable: 0 }, /m\.txt:1: .*header of labels or a row/, ['.#', '..']],
    [',#,.\n#,.,#\n.,.,.\n', {}, /m\.txt:1: .*header of labels or a row/, ['.#', '..']],
    ['0,1,2\n-1,-1,5\n', { walkable: -1 }, /m\.txt:1: .*labels or cells/, ['###', '..#']],
  ])('%j is refused, and loads under --lenient', async (text, flags, cause, rows) => {
    await expectBadInput(levelOf({ 'm.txt': text }, flags), cause);
    expect(await levelOf({ 'm.txt': text }, { ...flags, lenient: true })).toMatchObject({
      rows,
      assumed: [expect.stringMatching(cause)],
    });
  });

  test.each([
    ['WWW\n.#.\n', {}, ['###', '.#.']],
    ['Cave\n.#..\n', { legend: ['rest=wall'] }, ['####', '.#..']],
    ['W,W\n0,1\n', { walkable: 0 }, ['##', '.#']],
    [' .#\n.#.\n', {}, ['..#', '.#.']],
    ['.#\n\n#.\n', {}, ['.#', '..', '#.']],
    ['["#  #", "####"]', {}, ['#..#', '####']],
    ['0,1,2\n-1,-1,5\n', { walkable: -1 }, ['###', '..#']],
  ])('the hint for %j gives its map', async (text, flags, rows) => {
    const { message } = await levelOf({ 'm.txt': text }, flags).catch((error) => error);
    // Where the hint offers a choice, the first is taken.
    const hinted = [...message.split(' or --legend')[0].matchAll(/--legend (?:"(.+?)"|([^\s.]+))/g)];
    const legend = [...(flags.legend ?? []), ...hinted.map(([, quoted, bare]) => quoted ?? bare)];
    expect(await levelOf({ 'm.txt': text }, { ...flags, legend })).toMatchObject({ rows, warnings: [] });
  });

  test.each([
    ['-1,7\n-1,0\n', {}, /Tiled's CSV export.*--walkable=-1/],
    ['1,2\n0,9\n', {}, /^(?!.*--walkable).*a matrix of costs/],
    ['XXXX\nX  X\nXXXX\n', { legend: 'X=wall' }, /m\.txt:2: .*spaces are cells.*" =1"/],
    ['%%%%\n% P%\n', { legend: '%=wall' }, /spaces are cells.*" =1".*say what "P" is/],
    ['### ###\n#.# #.#\n', { legend: 'rest=wall' }, /spaces are cells/],
    ['#@#\n.+.\n', {}, /say what each of "@", "\+" is/],
    ['-1,7\n#REF!,0\n', { walkable: -1 }, /m\.txt:2: unknown cell "#REF!".*a cell is a number/],
    ['#DIV/0!,0\n0,1\n', { walkable: 0 }, /m\.txt:1: unknown cell "#DIV\/0!".*error value$/],
    ['#NAME?,#REF!\n0,1\n', { walkable: 0 }, /m\.txt:1: unknown cell "#NAME\?"/],
    ['NaN,inf\n0,1\n', { walkable: 0 }, /m\.txt:1: unknown cell "NaN"/],
    ['0,0,0\n,0,1\n1,0,0\n', { walkable: 0 }, /m\.txt:2: unknown cell ""/],
    ['0\t0\t\n\t0\t0\n', { walkable: 0 }, /m\.txt:2: this row has an empty first cell/],
    ['WWW\n.@.\n.#.\n', {}, /m\.txt:1: .*say what each of "W", "@" is/],
    ['0,1\n1,0\n', { walkable: 7 }, /no cell has that value/],
  ])('%j is refused with what it seems to be', (text, flags, message) =>
    expectBadInput(levelOf({ 'm.txt': text }, flags), message),
  );

  test("Moving AI's terrain may be in lower case", async () => {
    const text = 'type octile\nheight 1\nwidth 5\nmap\ngtsow\n';
    expect((await levelOf({ 'm.map': text })).rows).toEqual(['.#.##']);
  });
});
