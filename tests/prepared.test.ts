import { statSync, truncateSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { TooLargeError } from '../src/algorithms/pathfinders/algorithm.js';
import { wholeGraphOf } from '../src/algorithms/pathfinders/hierarchy/ch.js';
import { Contraction } from '../src/algorithms/pathfinders/hierarchy/contraction.js';
import { Overlay } from '../src/algorithms/pathfinders/hierarchy/overlay.js';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { createMap, createPathfinder, loadMap } from '../src/index.js';
import { packIndex, unpackIndex } from '../src/measure/child/index-file.js';
import { SCRATCH_VARIABLE } from '../src/measure/entrants/scratch.js';
import { breakEvensAmong } from '../src/results/break-even.js';
import { paramsOf, readNumber } from '../src/util/parameters.js';
import { Random } from '../src/util/random.js';
import { sandbox } from './support/cli.js';

const noise = (side) => {
  const random = new Random(1);
  const row = () => Array.from({ length: side }, () => (random.below(10) === 0 ? '#' : '.')).join('');
  return { type: 'grid', rows: Array.from({ length: side }, row) };
};

test.each([
  ['jps-bounds', noise(400), /it would flood \d+ cells from each of \d+ corners/],
  ['ch', noise(600), /a grid of over 300000 walkable cells/],
  ['subgoal-ch', { ...noise(4), movement: { corners: 'cut' } }, /its corner rule is cut, not no-cut/],
])('%s says why it will not prepare', (id, definition, reason) => {
  expect(() => createPathfinder(id, createMap(definition))).toThrow(reason);
});

test('contraction gives up once it has done its share of work', () => {
  const graph = wholeGraphOf(createMap(noise(12)));
  const contract = (maxWork) =>
    new Contraction(new Overlay(graph, graph.nodes), graph.nodes.length, maxWork).run(() => {});
  expect(() => contract(1e4)).toThrow(TooLargeError);
  expect(() => contract(1e7)).not.toThrow();
});

test('--prepare-timeout ends a preparation, and the others run', async () => {
  const { code, rows } = await sandbox({ 'm.json': noise(250) }).run(
    ...'--map m.json --random-routes 1 --algorithms jps-bounds,astar --prepare-timeout 1'.split(' '),
  );
  expect([code, ...rows.map(({ status }) => status)]).toEqual([1, 'timeout', 'ok']);
  expect(rows[0].note).toContain('over 1 s (--prepare-timeout)');
});

test.each(['ch', 'subgoal-ch', 'jps-bounds'])('%s reports a rising share as it builds', (id) => {
  const shares = [];
  PATHFINDERS.find((known) => known.id === id).build(createMap(noise(40)), (share) => shares.push(share));
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares.length > 5, shares[0] < 0.2, shares.at(-1) > 0.8, shares.at(-1) <= 1]).not.toContain(false);
});

test.each(PATHFINDERS.filter(({ build }) => build))(
  "a copy of $id's index answers as the index does, and no search writes to it",
  async ({ id, parameters = {}, build, open }) => {
    const params = paramsOf(id, parameters, readNumber);
    const map = await loadMap('rooms');
    const index = build(map, () => {}, params);
    const copy = structuredClone(index);
    const cells = [...Array(map.nodeCount).keys()].filter((node) => map.isOpen(node));
    const [start, goal] = [cells[0], cells.at(-1)];
    const answer = open(map, copy, params).find(start, goal);
    expect(answer).toEqual(createPathfinder(id, map).find(map.placeOf(start), map.placeOf(goal)));
    expect([answer.status, isDeepStrictEqual(copy, index)]).toEqual(['ok', true]);
  },
);

test('a large index goes by a file, with an array that stands in two places stored once', () => {
  process.env[SCRATCH_VARIABLE] = sandbox().path('scratch');
  onTestFinished(() => void delete process.env[SCRATCH_VARIABLE]);
  const arcs = { costs: new Float64Array(1_200_001).map((_, at) => at / 3).subarray(1) };
  const index = { twinBit: 1, ranks: Int16Array.of(3, 1, 2), forward: arcs, backward: arcs };
  const sent = structuredClone(packIndex(index));
  expect([sent.index.forward.costs.length, statSync(sent.onDisk.file).size]).toEqual([0, 9_600_006]);
  const opened = unpackIndex(sent);
  expect([isDeepStrictEqual(opened, index), opened.forward === opened.backward]).toEqual([true, true]);
  truncateSync(sent.onDisk.file, 100);
  expect(() => unpackIndex(sent)).toThrow('cut short');
  expect(packIndex({ ranks: index.ranks }).onDisk).toBeUndefined();
});

test('payoffs name each entrant that is at some point the cheapest in all', () => {
  const outlays = [
    { id: 'plain', prepareMs: 0, queryMs: 10 },
    { id: 'never', prepareMs: 500, queryMs: 5 },
    { id: 'light', prepareMs: 100, queryMs: 2 },
    { id: 'heavy', prepareMs: 1100, queryMs: 1 },
  ];
  const told = (isQuicker) =>
    breakEvensAmong(outlays, isQuicker).map(({ quicker, slower, queries }) => [
      quicker.id,
      slower.id,
      queries,
    ]);
  expect(told(() => true)).toEqual([
    ['light', 'plain', 13],
    ['heavy', 'light', 1000],
  ]);
  expect(told((id) => id !== 'heavy')).toEqual([['light', 'plain', 13]]);
});

test('ch-tour runs only when it is named, and matches rdmo-polish on the built-in quests', async () => {
  const { run } = sandbox();
  const byDefault = await run('--routes', 'petwars-quests');
  expect(byDefault.rows.map(({ algorithm }) => algorithm)).not.toContain('ch-tour');
  const { rows } = await run('--routes', 'petwars-quests', '--algorithms', 'ch-tour');
  const polished = byDefault.rows.filter(({ algorithm }) => algorithm === 'rdmo-polish');
  expect(rows.map(({ status, cost }) => [status, cost])).toEqual(polished.map(({ cost }) => ['ok', cost]));
});
