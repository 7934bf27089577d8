import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphFromDefinition } from '../../src/formats/json-graph.js';
import { readGraph } from '../../src/formats/json-map-reader.js';
import { SlicedLists, slicesOf, withoutSlices } from '../../src/measure/map-slices.js';
import { toArray } from '../../src/util/collections.js';
import { formatJson, JsonDocument, streamJson } from '../../src/util/json.js';
import { BatchedJson } from '../../src/util/json-batches.js';
import { SEEDED } from '../support/arbitrary-maps.js';
import { FORMAT_1, sandbox } from '../support/cli.js';
import { load } from '../support/samples.js';
import { readResults } from '../support/stored.js';

/** Text that arrives in pieces of that length. */
function sourceOf(text, length, doubts = []) {
  return {
    pieces: () => text.match(new RegExp(`[^]{1,${length}}`, 'g')),
    text: () => text,
    checkLength() {},
    fault: (cause, line, column) => new Error(`${line}:${column}: ${cause}`),
    doubt: ({ cause }, line, column) => doubts.push(`${line}:${column}: ${cause}`),
  };
}

/** Cuts the rows wherever they can be cut, and joins them again. */
async function read(text, length) {
  const file = await BatchedJson.read(sourceOf(text, length), { key: 'rows', batchLength: 1 });
  const batches = await toArray(file.batches('rows'));
  return { ...file.rest.value, rows: [...file.rest.value.rows, ...batches.flatMap(({ value }) => value)] };
}

async function graphInBatches(text, batchLength, doubts) {
  return readGraph(await BatchedJson.read(sourceOf(text, 7, doubts), { batchLength }), 'g');
}

async function graphHeldWhole(text) {
  return (await JsonDocument.read(sourceOf(text))).interpret((value) =>
    graphFromDefinition(value, 'g', () => {}),
  );
}

const awkward = fc.string({ unit: fc.constantFrom(...'"\\[]{},/*\n', '"rows":[') });
const values = fc.oneof(
  awkward,
  fc.record({ rows: fc.array(awkward), n: fc.integer() }),
  fc.array(fc.array(awkward)),
);
const files = fc.record({ before: values, rows: fc.array(values), after: values });

test('the items and the rest are what JSON.parse gives, wherever the pieces end', async () => {
  const property = fc.asyncProperty(
    files,
    fc.integer({ min: 1, max: 40 }),
    fc.nat(2),
    async (value, length, indent) => {
      const expected = JSON.parse(JSON.stringify(value));
      expect(await read(JSON.stringify(value, null, indent), length)).toEqual(expected);
    },
  );
  await fc.assert(property, SEEDED);
});

test('what is written in pieces is what formatJson gives', async () => {
  const property = fc.asyncProperty(files, async (value) => {
    const pieces = await toArray(streamJson({ ...value, rows: value.rows.values() }));
    expect(pieces.join('')).toBe(formatJson(value, 2));
  });
  await fc.assert(property, SEEDED);
});

test('comments and trailing commas are allowed, and a missing or doubled comma is not', async () => {
  const text = '{ // "rows": [\n"rows": [ /* ] , **/ {"a": 1,}, 2, // it\'s "last\n ], }';
  expect(await read(text, 3)).toEqual({ rows: [{ a: 1 }, 2] });
  for (const bad of ['[[1] [2]]}', '[[1],,[2]]}', '[[1],[2],,]}', '[[1], [2]', '[[1],[2]}}'])
    await expect(read(`{"rows": ${bad}`, 3), bad).rejects.toThrow('not valid JSON');
});

test.each([
  [
    (results) => Object.assign(results.rows[14], { cost: 'x' }),
    '"cost":"x"',
    7,
    'rows[14].cost: expected a number',
  ],
  [
    (results) => Object.assign(results.paths[1], { path: 7 }),
    '"path":7',
    7,
    'paths[1].path: expected a list',
  ],
])('a fault in or after the rows is given its line and column (%#)', async (spoil, mark, offset, cause) => {
  const results = await readResults(FORMAT_1);
  spoil(results);
  const text = formatJson(results, 2);
  const lines = text.slice(0, text.indexOf(mark) + offset).split('\n');
  await expect(readResults(sandbox({ 'r.json': text }).path('r.json'))).rejects.toThrow(
    `r.json:${lines.length}:${lines.at(-1).length + 1}: ${cause}`,
  );
});

const GRAPH = `{ "nodes": { "z": [0, 0], "10": [1, 0], "b": [2, 0],
  "9": { "x": 3, "y": 0 }, "07": [4, 0], /* "a": [ */ "a": [5, "0"], "2": [6, 0], },\r
  "edges": [["b", "a", 1], ["a", 2, "2.5"], [2, 2, 3], // ],
  ["a", "b", 4]],\r  "directed": false, "type": "graph" }`;

test.each([1, 30, 1000])('a graph in batches of %i numbers its nodes as an object does', async (length) => {
  expect((await graphInBatches(GRAPH, length)).data).toMatchObject({
    names: ['b', 'a', '2', '9', '10', 'z', '07'],
    coordinates: Float64Array.of(2, 0, 5, 0, 6, 0, 3, 0, 1, 0, 0, 0, 4, 0),
    targets: Int32Array.of(1, 1, 0, 2, 0, 1, 2),
    weights: Float64Array.of(1, 4, 1, 2.5, 4, 2.5, 3),
  });
});

test('whichever character a graph loses, batches give the graph or the fault that the whole does', async () => {
  // A parser that starts at a batch may expect something else at the same place.
  const outcome = (reading) =>
    reading.then(
      ({ data }) => data,
      ({ message }) => message.replace(/(?<=not valid JSON).*/, ''),
    );
  for (let at = 0; at < GRAPH.length; at++) {
    for (const text of [GRAPH.slice(0, at) + GRAPH.slice(at + 1), GRAPH.slice(0, at + 1)])
      expect(await outcome(graphInBatches(text, 1)), text).toEqual(await outcome(graphHeldWhole(text)));
  }
});

test.each([
  ['4]]', '"x"]]', '4:14: edges[3][2]: expected a number, found "x"'],
  ['4]]', '-1e51]]', '4:14: edges[3][2]: must be at least -1e+50, found -1e+51'],
  ['[2, 2,', '[2, null,', '3:49: edges[2][1]: expected text, found null'],
  ['[2, 2,', '[2,', '3:45: edges[2]: expected [from, to, cost], found [2,3]'],
  ['[4, 0]', '[4]', '2:34: nodes["07"]: expected [x, y], found [4]'],
  ['4]],', '4]], "name": [],', '4:27: name: expected text, found []'],
  ['false', '7', '5:15: directed: expected true or false, found 7'],
])('%s turned to %s is found in a later batch, or after it', async (right, wrong, message) => {
  await expect(graphInBatches(GRAPH.replace(right, wrong), 1)).rejects.toMatchObject({ message });
});

test('a key that is repeated in another batch is a doubt, unless its value is the same', async () => {
  const doubts = [];
  const text = `{"type": "graph", "edges": [["x", "y", 1], ["y", "z", 1]],
"edges": [["a", "b", 1]], "nodes": {"a": [0, 0], "b": [1, 1], "c": [2, 2],
"a": [3, 3],
"c": [4, 4], "b": [1, 1]}}`;
  expect((await graphInBatches(text, 1, doubts)).data).toMatchObject({
    names: ['a', 'b', 'c'],
    coordinates: Float64Array.of(3, 3, 1, 1, 4, 4),
  });
  expect(doubts.map((doubt) => doubt.split(' is ')[0])).toEqual([
    '2:1: the key "edges"',
    '3:1: the key "a"',
    '4:1: the key "c"',
  ]);
});

test('two lists that begin alike are a repeated key', async () => {
  const doubts = [];
  const text = '{"type": "graph", "edges": [["a", "b", 1], ["b", "c", 1]], "edges": [["a", "b", 1]]}';
  await graphInBatches(text, 1, doubts);
  expect(doubts).toEqual(['1:60: the key "edges" is repeated in its object']);
});

test('a long file that is no graph is read whole', async () => {
  const guards = Array(12_000).fill([1, 0]);
  const file = { type: 'grid', rows: ['...'], guards: [...guards, [2, 0]] };
  expect((await load({ 'm.json': file })).data.guards).toHaveLength(2);
});

test('a large graph is the same once it has crossed to a timing process in slices', () => {
  const edges = Array.from({ length: 70_000 }, (_, node) => [`n${node}`, `n${node + 1}`, node]);
  const { data } = graphFromDefinition({ type: 'graph', edges }, 'g');
  const lists = new SlicedLists();
  for (const slice of slicesOf(data)) lists.add(slice);
  expect(withoutSlices(data)).toMatchObject({ names: null, weights: null });
  expect(isDeepStrictEqual(lists.complete(withoutSlices(data)), data)).toBe(true);
});
