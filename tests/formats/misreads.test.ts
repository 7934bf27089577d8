import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readRoutes } from '../../src/formats/registry.js';
import { Source } from '../../src/util/source.js';
import { sandbox } from '../support/cli.js';
import { expectBadInput } from '../support/library.js';
import { levelOf } from '../support/samples.js';

async function routesIn(name, content, lenient = true) {
  const assumed = [];
  const assume = lenient ? (text) => assumed.push(text) : undefined;
  const { entries } = await readRoutes(sandbox({ [name]: content }).path(name), assume);
  return { count: entries.length, assumed };
}

const open = (content) => Source.open(sandbox({ file: content }).path('file'));

const HEADER = 'name,start_x,start_y,goal_x,goal_y,notes\n';
const STRAY = `${HEADER}a,1,8,3,3,"see\nb,1,8,10,2,x\nc,1,8,13,4,the 5" one\nd,0,2,13,2,"ok"\n`;

test.each([
  [STRAY, 2, 'r.csv:2: a quote opens here and runs on to line 4'],
  [
    STRAY.replaceAll(',', '\t').replaceAll('\n', '\r\n'),
    2,
    'r.csv:2: a quote opens here and runs on to line 4',
  ],
  [`${HEADER}"a,1,8,3,3\nb",1,8,3,3\n`, 1, 'r.csv:2: a quote opens here and runs on to line 3'],
  [`${HEADER}a,1,8,3,3,"x\r\ny"\r\nb,1,8,3,3,"x\r\nc,1,8,3,3,y"\r\n`, 2, 'r.csv:4: a quote opens here'],
  ['name, start, goal\n"one, a, b\ntwo", c, d\n', 1, 'r.csv:2: a quote opens here'],
  ['start,goal,"notes\na,b,x"\nc,d,y\n', 1, 'r.csv:1: a quote opens here'],
  [`${HEADER}"a,1,8,3,3,x\nb,1,8,3,3,y",1,8,3,3\n`, 1, 'r.csv:2: a quote opens here'],
  [`a,1,8,3,3\n${HEADER}b,1,8,3,3,x\n`, 1, 'r.csv:1: this line stands above the header'],
  ['Mine\nmill,ford\nstart,goal\nford,keep\n', 1, 'r.csv:2: this line stands above the header'],
])('a table that would lose a row is refused, or loads under --lenient (%#)', async (text, count, cause) => {
  await expect(routesIn('r.csv', text, false)).rejects.toThrow(cause);
  expect(await routesIn('r.csv', text)).toEqual({ count, assumed: [expect.stringContaining(cause)] });
});

test.each([
  [`${HEADER}a,1,8,3,3\n"b,1,8,3,3\nc,1,8,3,3\n`, 'r.csv:3: a quote opens in this row and is never closed'],
  [`${HEADER}"a,1,8,3,3\nb,1,8,3,3"\n`, 'r.csv:2: a quote opens here and runs on to line 3'],
])('a quote that takes whole rows is shown where it opens (%#)', async (text, cause) => {
  await expect(routesIn('r.csv', text, false)).rejects.toThrow(cause);
});

test.each(['Exported,2024-05-01', ',From,,To,,', '# a,1,8,3,3,x'])('%j is a title', async (title) => {
  expect(await routesIn('r.csv', `${title}\n${HEADER}b,1,8,3,3,x\n`)).toEqual({ count: 1, assumed: [] });
});

test.each([
  'a,1,8,3,3,"two\nlines"',
  '"two\nlines",1,8,3,3,x',
  'a,1,8,3,3,"By the mill,\nthen left, right, left, and on to [3,3]"',
])('the note in %j is no stray quote', async (row) => {
  expect(await routesIn('r.csv', HEADER + row)).toEqual({ count: 1, assumed: [] });
});

test.each([
  ['{"type":"grid","rows":[".."],\n"movement":{"diagonal":null},"movement":{}}', '2:30: the key "movement"'],
  ['// a: b\r{"type":"grid","rows":[".~"],"legend":{"~":2,"\\u007e":3,},}', '2:46: the key "~"'],
  ['{"type":"graph","edges":[],"nodes":{"a":[0,0],"a":[1,1]}}', '1:47: the key "a"'],
  [
    `{"type":"maze","type":"grid","rows":[".."],"guards":[${Array(12_000).fill('[1,0]')}]}`,
    '1:16: the key "type"',
  ],
])('a repeated key refuses a map, and is listed once under --lenient (%#)', async (text, place) => {
  const cause = `m.json:${place} is repeated`;
  await expect(levelOf({ 'm.json': text })).rejects.toThrow(cause);
  expect((await levelOf({ 'm.json': text }, { lenient: true })).assumed).toEqual([
    expect.stringContaining(cause),
  ]);
});

test('a key that is repeated with the same value loses nothing', async () => {
  const text = '{"type":"grid","rows":[".#"],"type":"grid","rows":[ ".#" ]}';
  expect((await levelOf({ 'm.json': text })).rows).toEqual(['.#']);
});

test('a key that stands in two objects, or in a text, is not repeated', async () => {
  const text =
    '[{"name": "\\"name\\": ", "start": {"x": 0, "y": 0}, "goal": {"x": 1, "y": 1},\n"goal": [2, 2]}]';
  expect((await routesIn('r.json', text)).assumed).toEqual([
    expect.stringContaining('r.json:2:1: the key "goal"'),
  ]);
});

test('only the first few repeated keys are listed', async () => {
  const { count, assumed } = await routesIn('r.json', `[${Array(50).fill('{"goal": 1, "goal": 2}')}]`);
  expect([count, assumed.length]).toEqual([50, 5]);
  expect(assumed[4]).toContain('any more like it are not listed');
});

test('a fault in a repeated key is shown where its value came from', async () => {
  await expect(
    levelOf({ 'm.json': '{"type":"grid","rows":[".."],\n"rows":7}' }, { lenient: true }),
  ).rejects.toThrow('m.json:2:8: rows');
});

test.each([
  ['utf8', 65_532],
  ['utf16le', 32_766],
])('in %s, a character may lie across two chunks', async (encoding, length) => {
  const source = await open(Buffer.from(`\ufeff${'.'.repeat(length)}🌲\ufffd`, encoding));
  expect((await source.text()).slice(length)).toBe('🌲\ufffd');
});

test.each([
  ['Windows-1251', Buffer.from('..\n.\xcf\xf3\n', 'latin1'), '2:2'],
  ['a late byte', Buffer.from(`${'.'.repeat(65_535)}\r\n.\r\n..é.`, 'latin1'), '3:3'],
  ['half a character', Buffer.from('..é').subarray(0, -1), '1:3'],
  ['half a UTF-16 character', Buffer.from('\ufeff..', 'utf16le').subarray(0, -1), '1:2'],
  ['UTF-16 with no mark', Buffer.from('..\n..', 'utf16le'), '1:1'],
])('%s is refused at its place, even under --lenient', (_, bytes, place) =>
  expectBadInput(
    levelOf({ 'm.txt': gzipSync(bytes) }, { legend: 'rest=wall', lenient: true }),
    new RegExp(`m.txt:${place}: this is not UTF-8 text; save the file as UTF-8`),
  ),
);

test('a binary file is recognised by its head, and its bytes come expanded', async () => {
  const image = Buffer.from('\x89PNG\r\n\x1a\n\0\xff', 'latin1');
  const source = await open(gzipSync(image));
  expect([source.head.slice(1, 4), await source.bytes()]).toEqual(['PNG', image]);
});

test('bytes past the limit are refused', async () => {
  const file = sandbox({ large: Buffer.of(0x89) }).path('large');
  truncateSync(file, 500_000_001);
  await expect((await Source.open(file)).bytes()).rejects.toThrow('over the limit of 500 MB');
});
