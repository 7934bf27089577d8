import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandGlobs } from '../../src/util/globs.js';
import { LineSplitter } from '../../src/util/text.js';
import { writeAtomically } from '../../src/util/write.js';
import { SEEDED } from '../support/arbitrary-maps.js';
import { sandbox } from '../support/cli.js';
import { load } from '../support/samples.js';

test('lines end at LF, CRLF and CR and nowhere else, wherever the pieces end', () => {
  const piece = fc.string({ unit: fc.constantFrom('a', '\r', '\n', '\u2028'), maxLength: 4 });
  const property = fc.property(fc.array(piece), (pieces) => {
    const splitter = new LineSplitter();
    const lines = pieces.flatMap((text) => splitter.push(text));
    const expected = pieces.join('').replaceAll('\r\n', '\n').replaceAll('\r', '\n').split('\n');
    expect([...lines, splitter.rest]).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});

test('a line past the limit is refused with its number', async () => {
  await expect(load({ 'g.gr': `p sp 2 1\nc ${'x'.repeat(1_200_000)}\n` })).rejects.toThrow(
    'g.gr:2: the line is over the limit',
  );
});

test.each([
  ['set[1]/*', ['set[1]/a']],
  ['r/**/*.scen', ['r/z.scen', 'r/a/x.scen', 'r/a/b/x.scen', 'r/a-b/x.scen']],
  ['r/**', ['r', 'r/a', 'r/a-b', 'r/a/b']],
])('the glob %s gives %j', async (pattern, names) => {
  const files = ['set[1]/a', 'set1/b', 'r/z.scen', 'r/a/x.scen', 'r/a/b/x.scen', 'r/a-b/x.scen'];
  const { folder, path } = sandbox(Object.fromEntries(files.map((file) => [file, ''])));
  expect(await expandGlobs([`${folder}/${pattern}`])).toEqual(names.map(path));
});

function* fillingTheDisk() {
  yield 'x'.repeat(1 << 20);
  throw Object.assign(new Error('planted'), { code: 'ENOSPC' });
}

test.each([
  ['b', fillingTheDisk(), 'b: cannot write: no space is left'],
  ['folder', 'new', 'folder: cannot write: is a folder'],
])('where %s cannot be written, no file is replaced and none is left over', async (name, text, message) => {
  const { folder, path, read } = sandbox({ a: 'old', b: 'old', 'folder/c': 'old' });
  await expect(writeAtomically({ [path('a')]: 'new', [path(name)]: text })).rejects.toThrow(message);
  expect(['a', 'b', 'folder/c'].map(read)).toEqual(['old', 'old', 'old']);
  expect(readdirSync(folder).sort()).toEqual(['a', 'b', 'folder']);
});
