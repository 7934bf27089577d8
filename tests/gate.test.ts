// biome-ignore-all assist/source/organizeImports: the scripted machine must be in place first
import { costing, machine } from './support/scripted-machine.js';
import { expect, test, vi } from 'vitest';
import { Gate } from '../src/gate/gate.js';
import { createMap } from '../src/index.js';
import { judgeSlowdown } from '../src/stats/slowdown.js';
import { sandbox } from './support/cli.js';

const map = createMap({ type: 'grid', rows: Array(12).fill('............') });
const routes = [1, 2, 3].map((y) => ({ start: [0, 0], goal: [5, y] }));

function gate(old, now, more = {}) {
  vi.spyOn(process, 'cpuUsage').mockImplementation((since = { user: 0 }) => ({
    user: 1000 * machine.nowMs - since.user,
    system: 0,
  }));
  machine.slowness = (process) => 1 + (process % 3) / 2;
  const { path } = sandbox({ 'old.mjs': old, 'now.mjs': now });
  const settings = { plugin: path('now.mjs'), base: path('old.mjs'), suite: { map, routes }, ...more };
  return new Gate(
    { maxSlowdown: 0.02, budget: 60, timeout: 60, ...settings },
    () => {},
    new AbortController().signal,
  ).decide();
}

const OLD = costing('p', 2);
const counting = (findMs) => `let calls = 0; ${costing('p', findMs)}`;
const caching = (missMs) =>
  `const known = new Set(); ${costing('p', `known.size === known.add([x, y, goal].join()).size ? 0.5 : ${missMs}`)}`;
/** As long a path, with its diagonals last. */
const OTHER_TIES = OLD.replace(
  '(y += Math.sign(goal[1] - y))',
  '(y += Math.abs(goal[0] - x) < Math.abs(goal[1] - y) ? Math.sign(goal[1] - y) : 0)',
);

test.each([
  ['other tie-breaking', OTHER_TIES, 'passed', 0],
  ['5% more work', costing('p', 2.1), 'slower', 0.05],
  ['a slower search behind a cache', caching(20), 'slower', 9],
])('%s', async (_, now, verdict, change) => {
  const result = await gate(OLD, now);
  expect([result.verdict, result.askedOnce]).toEqual([verdict, change === 9]);
  expect(Math.abs(result.change - change)).toBeLessThan(0.002 + 0.1 * change);
});

test('every tenth search done twice', async () => {
  // Quick searches, so that one doubled search more or less in a sample is well within the tolerance.
  const result = await gate(costing('p', 0.25), counting('++calls % 10 === 0 ? 0.5 : 0.25'));
  expect([result.verdict, result.askedOnce]).toEqual(['slower', false]);
  expect(result.change).toBeCloseTo(0.1, 2);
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
    askedOnce: true,
  });
});

test('answers that go wrong with use are no speed-up', async () => {
  const tiring = OLD.replace('return { find', 'const asked = {}; return { find').replace(
    'const path',
    'if ((asked[[x, y, goal]] = (asked[[x, y, goal]] ?? 0) + 1) > 2) return null; const path',
  );
  expect(await gate(OLD, tiring)).toMatchObject({
    verdict: 'wrong',
    reason: expect.stringContaining('after many calls'),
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
    judgeSlowdown(
      scores.map((score) => ({ typical: score, total: score })),
      0.02,
    ).verdict,
  ).toBe(verdict);
});
