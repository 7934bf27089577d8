// biome-ignore-all assist/source/organizeImports: the scripted machine must be in place first
import { costing, machine } from './support/scripted-machine.js';
import { describe, expect, test } from 'vitest';
import { Gate } from '../src/commands/gate/gate.js';
import { createMap } from '../src/index.js';
import { assessSlowdown } from '../src/commands/gate/slowdown.js';
import { sandbox } from './support/cli.js';

const map = createMap({ type: 'grid', rows: Array(12).fill('............') });
const routes = [1, 2, 3].map((y) => ({ start: [0, 0], goal: [5, y] }));

function gate(old, now, more = {}) {
  // The two processes of a sample run at one speed, and the next two at another.
  machine.slowness = (process) => 1 + (Math.floor(process / 2) % 3) / 2;
  const { path } = sandbox({ 'old.mjs': old, 'now.mjs': now });
  const settings = { plugin: path('now.mjs'), base: path('old.mjs'), suite: { map, routes }, ...more };
  return new Gate(
    { maxSlowdown: 0.02, maxPrepare: 0.5, budget: 60, timeout: 60, prepareTimeout: 60, ...settings },
    () => {},
    new AbortController().signal,
  ).run();
}

const OLD = costing('p', 2);
/** The plug-in's `calls` and `known` are new in each process. */
const stateful = (findMs, prepareMs = 0) =>
  costing('p', findMs, prepareMs).replace(
    'return { find',
    'let calls = 0; const known = new Set(); return { find',
  );
const caching = (missMs, hitMs = 0.01) =>
  stateful(`known.size === known.add([x, y, goal].join()).size ? ${hitMs} : ${missMs}`);
/** The plug-in runs `fault` before it answers, where `condition` holds. */
const failing = (condition, fault = 'return null') =>
  stateful(2).replace('const path', `if (${condition}) ${fault}; const path`);
const IS_ROUTE = '(x + y === 0 && goal[0] === 5 && goal[1] >= 1 && goal[1] <= 3)';
/** This version's path is as long, but has its diagonals last. */
const OTHER_TIES = OLD.replace(
  '(y += Math.sign(goal[1] - y))',
  '(y += Math.abs(goal[0] - x) < Math.abs(goal[1] - y) ? Math.sign(goal[1] - y) : 0)',
);

test.each([
  ['other tie-breaking', OLD, OTHER_TIES, 'passed', 0, false],
  ['5% more work', OLD, costing('p', 2.1), 'slower', 0.05, false],
  [
    'every tenth search done twice',
    stateful(0.25),
    stateful('++calls % 10 ? 0.25 : 0.5'),
    'slower',
    0.1,
    false,
  ],
  ['a sleep', OLD, costing('p', '(sleep(1), 2)'), 'slower', 0.35, false],
  ['a new cache', OLD, caching(2), 'passed', 0, true],
  ['a slower search behind a new cache', OLD, caching(20), 'slower', 9, true],
  ['a slower search behind a weak cache', OLD, caching(2.4, 1.2), 'slower', 0.2, false],
  ['a cache that is unchanged', caching(2), caching(2), 'passed', 0, true],
  ['slower hits', caching(2, 0.1), caching(2, 0.2), 'slower', 1, true],
  [
    "a cache, and a slowdown on the user's routes alone",
    caching(2),
    caching(`${IS_ROUTE} ? 10 : 2`),
    'slower',
    4,
    true,
  ],
  ['a slowdown on other routes alone', OLD, costing('p', `${IS_ROUTE} ? 2 : 4`), 'passed', 0, false],
])('%s', async (_, old, now, verdict, change, needsFirstAsks) => {
  const result = await gate(old, now);
  expect(result).toMatchObject({ verdict, needsFirstAsks });
  expect(Math.abs(result.change - change)).toBeLessThan(0.002 + 0.1 * change);
});

test('on a busy machine, stateless code passes by its repeats', async () => {
  // Every first ask is stalled.
  const stalled = stateful('(known.size < known.add([x, y, goal].join()).size && stall(40), 2)');
  expect(await gate(stalled, stalled)).toMatchObject({
    verdict: 'passed',
    needsFirstAsks: false,
    processes: 6,
  });
});

test('a slowdown on one route of many counts in full, though a sample has time for few', async () => {
  const many = Array.from({ length: 120 }, (_, index) => ({
    start: [index % 12, 0],
    goal: [index % 12, 2 + Math.floor(index / 12)],
  }));
  const slow = costing('p', 'x === 7 && y === 0 && String(goal) === "7,9" ? 1500 : 10');
  const { verdict, change } = await gate(costing('p', 10), slow, { suite: { map, routes: many } });
  expect([verdict, change]).toEqual(['slower', expect.closeTo(1490 / 1200, 1)]);
});

test.each([
  ['unchanged code', 0.05, 'passed'],
  ['a 35× slowdown', 1.75, 'slower'],
])('where CPU time has coarse ticks, %s is decided', async (_, findMs, verdict) => {
  machine.tickMs = 15.625;
  expect((await gate(costing('p', 0.05), costing('p', findMs))).verdict).toBe(verdict);
});

test('maps count by their share of the time', async () => {
  const open = (side) => ({ type: 'grid', rows: Array(side).fill('.'.repeat(side)) });
  const { path } = sandbox({
    'large.json': open(12),
    'small.json': open(6),
    'a.json': { map: 'large.json', routes },
    'b.json': { map: 'small.json', routes },
  });
  const bySize = (largeMs, smallMs) =>
    costing('p', `map.width > 6 ? ${largeMs} : ${smallMs}`).replace('prepare()', 'prepare(map)');
  const suite = { routes: [path('a.json'), path('b.json')] };
  expect(await gate(bySize(3, 0.3), bySize(6, 0.1), { suite })).toMatchObject({
    verdict: 'slower',
    change: expect.closeTo(6.1 / 3.3 - 1, 1),
  });
});

describe('preparation', () => {
  test('is not where a new cache puts a slow search', async () => {
    expect((await gate(costing('p', 60), caching(60))).verdict).toBe('passed');
  });

  test.each([
    ['250 ms more', 10, stateful(2, 260), {}, 'slower'],
    ['250 ms more in the first find', 10, stateful('calls++ === 0 ? 252 : 2', 10), {}, 'slower'],
    [
      '250 ms more on the first long route',
      10,
      stateful('Math.abs(goal[0] - x) > 7 && calls++ === 0 ? 252 : 2', 10),
      {},
      'slower',
    ],
    ['the same work, moved into the first find', 250, stateful('calls++ === 0 ? 252 : 2'), {}, 'passed'],
    ['ten times a trifle', 1, stateful(2, 10), {}, 'passed'],
    ['40% more', 500, stateful(2, 700), {}, 'passed'],
    ['40% more, where 20% is allowed', 500, stateful(2, 700), { maxPrepare: 0.2 }, 'slower'],
  ])('that takes %s', async (_, oldMs, now, limits, verdict) => {
    const result = await gate(stateful(2, oldMs), now, limits);
    expect(result.verdict).toBe(verdict);
    expect(result.reason.startsWith('preparing for map takes')).toBe(verdict === 'slower');
    expect(result.preparations[0].ms.before / oldMs).toBeCloseTo(1.5, 0.2);
  });
});

test.each([
  ['const path = [[x, y], [x, y + 1], [x, y]];', /^its path costs 7.41, and the base's 5.41$/],
  ['const path = [[x, y], goal];', /^wrong: step 1/],
])('the change %s is wrong', async (beginning, fault) => {
  const { verdict, faults, processes } = await gate(OLD, OLD.replace('const path = [[x, y]];', beginning));
  expect([verdict, faults[0].fault, processes]).toEqual(['wrong', expect.stringMatching(fault), 0]);
});

test('a cache of the long routes alone hides nothing either', async () => {
  const many = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((x) => ({ start: [0, 0], goal: [x, 1] }));
  const partly = caching(20).replace('known.size ===', 'goal[0] < 8 ? 2 : known.size ===');
  expect(await gate(OLD, partly, { suite: { map, routes: many } })).toMatchObject({
    verdict: 'slower',
    change: expect.closeTo(2.7, 2),
  });
});

test.each([
  ['one answer in 30', failing('++calls % 30 === 0'), /no path/],
  ['one timed answer', failing(`${IS_ROUTE} && ++calls === 11`), /no path/],
  ['a warm-up answer', failing(`!${IS_ROUTE}`), /^the warm-up query from .*no path/],
  ['the very first warm-up answer', failing(`++calls === 1 && !${IS_ROUTE}`), /^the warm-up query/],
  [
    'a timed call that throws',
    failing(`${IS_ROUTE} && ++calls === 11`, 'throw new Error("worn")'),
    /threw: worn/,
  ],
])('%s is checked', async (_, now, fault) => {
  const { verdict, faults } = await gate(OLD, now);
  expect([verdict, `${faults[0].route} ${faults[0].fault}`]).toEqual(['wrong', expect.stringMatching(fault)]);
});

describe('where the base fails too', () => {
  const many = [1, 2, 3, 4, 5, 6].map((x) => ({ name: `to ${x}`, start: [0, 0], goal: [x, 1] }));
  const suite = { map, routes: many };
  const upTo = (last, fault) => failing(`x + y === 0 && goal[1] === 1 && goal[0] <= ${last}`, fault);
  const routesOf = (faults) => faults.map(({ route }) => route);

  test.each([
    ['unchanged code', upTo(3), 'passed', []],
    ['slower code', upTo(3).replace('spend(2)', 'spend(3)'), 'slower', []],
    ['a fourth fault', upTo(4), 'wrong', ['to 4']],
  ])('its routes are named, and %s is gated on the rest', async (_, now, verdict, faults) => {
    const result = await gate(upTo(3), now, { suite });
    expect([result.verdict, routesOf(result.faults), routesOf(result.sharedFaults)]).toEqual([
      verdict,
      faults,
      ['to 1', 'to 2', 'to 3'],
    ]);
  });

  test.each(['throw 1', 'return [[9, 9], goal]'])('a fault of another kind is new: %s', async (fault) => {
    const { verdict, faults } = await gate(upTo(1), upTo(1, fault), { suite });
    expect([verdict, routesOf(faults)]).toEqual(['wrong', ['to 1']]);
  });

  test('on every route, nothing passes', async () => {
    expect((await gate(upTo(6), upTo(6), { suite })).verdict).toBe('undecided');
  });

  test.each(['return null', 'throw 1'])('a warm-up query on which both %s fails nothing', async (fault) => {
    const picky = failing(`!${IS_ROUTE}`, fault);
    expect(await gate(picky, picky)).toMatchObject({ verdict: 'passed', faults: [], sharedFaults: [] });
  });

  test('calls that throw are not timed', async () => {
    const worn = failing('String([x, y, goal]) === "0,0,5,1" && ++calls > 1', 'throw 1');
    expect(await gate(worn, OLD)).toMatchObject({
      verdict: 'passed',
      change: expect.closeTo(0, 2),
      notes: [expect.stringContaining('the base alone failed 1 route')],
    });
  });
});

test('more expanded vertices are reported, and fail only past --max-expanded', async () => {
  const expanding = (count) => costing('p', 20).replace('return path', `return { path, expanded: ${count} }`);
  expect(await gate(expanding(10), expanding(11))).toMatchObject({
    verdict: 'passed',
    expanded: { before: 30, after: 33 },
  });
  expect((await gate(expanding(10), expanding(11), { maxExpanded: 0.05 })).verdict).toBe('slower');
});

test.each([
  [0, 0.002, 6, 'passed'],
  [0, 0.002, 4, 'undecided'],
  [0, 0.05, 6, 'undecided'],
  [0.05, 0.05, 6, 'undecided'],
  [0.05, 0.005, 6, 'slower'],
])('a change of %d ± %d in %i processes is %s', (change, spread, count, verdict) => {
  const scores = Array.from({ length: count }, (_, sample) => change + (sample % 2 ? spread : -spread));
  expect(
    assessSlowdown(
      scores.map((score) => ({ first: score, typical: score, total: score, repeatSpeedup: 1 })),
      0.02,
    ).verdict,
  ).toBe(verdict);
});

test.each([
  ['noisy first asks', 0, 1, 'passed'],
  ['noisy first asks that are probably slower', 0.2, 1, 'undecided'],
  ['noisy first asks, where repeats are far quicker', 0, 10, 'undecided'],
])('with steady repeats and %s, the verdict is right', (_, change, repeatSpeedup, verdict) => {
  const samples = Array.from({ length: 6 }, (_, sample) => ({
    first: change + (sample % 2 ? 0.1 : -0.1),
    typical: 0,
    total: 0,
    repeatSpeedup,
  }));
  expect(assessSlowdown(samples, 0.02).verdict).toBe(verdict);
});

test('a sample in which a route of one map went untimed is discarded for all the maps', async () => {
  const open = (side) => ({ type: 'grid', rows: Array(side).fill('.'.repeat(side)) });
  const { path } = sandbox({
    'large.json': open(12),
    'small.json': open(6),
    'a.json': { map: 'large.json', routes },
    'b.json': { map: 'small.json', routes },
  });
  const worn = failing('map.width > 6 && String([x, y, goal]) === "0,0,5,1" && ++calls > 1', 'throw 1');
  const suite = { routes: [path('a.json'), path('b.json')] };
  const { verdict, change, processes } = await gate(worn.replace('prepare()', 'prepare(map)'), OLD, {
    suite,
  });
  expect([verdict, change, processes]).toEqual(['passed', expect.closeTo(0, 2), 6]);
});
