import { expect, test } from 'vitest';
import { runDocument } from '../src/reports/run-document.js';
import { renderTerminal } from '../src/reports/terminal.js';
import { totalsOf } from '../src/results/analysis.js';
import { rowsByRoute } from '../src/results/routes.js';
import { Summary } from '../src/results/summary.js';
import { benchmarkAmong } from './support/library.js';
import { summarised } from './support/rows.js';

const shown = (summary) => renderTerminal(runDocument(summary), false).replace(/\s+/g, ' ');
const short = (cost, end) => ({ cost, shortBy: 1, end });

test.each([
  [[1, { shortBy: 0 }, short(10, [0, 0]), 'gave-up'], {}, 0.5],
  [[1, 'unsupported', 'wrong', 'no-path'], {}, 0.25],
  [[{ reached: 4 }, { status: 'gave-up', reached: 1 }], { units: 4 }, 0.625],
  [['unsupported'], {}, null],
])('of %j with %j, the share reached is %s', (cells, shared, share) => {
  const summary = summarised({ a: cells }, { shared });
  expect(totalsOf(summary, summary.table.routes)[0].reached).toBe(share);
});

test.each([
  [{ a: [1], b: ['no-path'] }, false],
  [{ a: [{ shortBy: 0 }] }, false],
  [{ a: [1], b: ['gave-up'] }, true],
  [{ a: [short(10, [0, 0])] }, true],
  [{ a: [...Array(20).fill(1), 'gave-up'] }, true],
])('the tables of %j show the share reached: %s', (cells, isShown) => {
  expect(shown(summarised(cells)).includes('correct reached')).toBe(isShown);
});

test.each([
  [
    { a: [short(10, [0, 1])], b: [short(10, [1, 0])] },
    {},
    'All costs agree: 2 answers verified, the optimum',
  ],
  [
    { a: [short(10, [0, 1])], b: [short(12, [1, 0])] },
    {},
    'All costs agree, except between paths that end at',
  ],
  [{ a: [short(10, [0, 1])], b: [short(12, [0, 1])] }, {}, 'Costs differ'],
  [{ a: [{ cost: null, optimalCost: null }] }, { reach: 3 }, '1 movement range verified, place by place.'],
  [{ a: ['gave-up'] }, {}, 'Every search gave up'],
])('the verdict on %j with %j says "%s"', (cells, shared, words) => {
  expect(shown(summarised(cells, { shared }))).toContain(words);
});

test.each([
  [{ a: [1, 'gave-up'], b: [1, 1] }, true],
  [{ a: [1, 1], b: [1, 'gave-up'] }, false],
])('the summary of %j says that the baseline lacks routes: %s', (cells, isSaid) => {
  const many = Object.entries(cells).map(([id, own]) => [id, [...Array(20).fill(1), ...own]]);
  const text = shown(summarised(Object.fromEntries(many)));
  expect(text.includes('Speed-ups are only over the routes that the baseline answered.')).toBe(isSaid);
  expect(text).toContain('Giving up is no failure');
});

test.each([
  [['astar:limit=10', 'astar'], 'astar'],
  [['astar:limit=10', 'bfs:limit=10'], 'astar:limit=10'],
])('the default baseline of %j is %s', async (algorithms, baseline) => {
  const { protocol } = await benchmarkAmong({}, { routes: 'petwars', algorithms });
  expect(protocol.baseline).toBe(baseline);
});

test('the built-in queries read plainly, and say nothing twice', async () => {
  const algorithms = ['dijkstra', 'astar', 'flow-field', 'astar:limit=10'];
  const { rows, ...header } = await benchmarkAmong({}, { routes: 'petwars-queries', algorithms });
  const summary = new Summary(header);
  for (const route of rowsByRoute(rows)) summary.addRoute(route);
  const text = shown(summary);
  for (const words of [
    'speed-ups over dijkstra algorithm',
    '[1,8] → any of 3 goals',
    '[1,8] → within 3 of [10,2]',
    '[1,8] → [13,0], or the closest place',
    '[1,8] → [7,7], avoiding 2 places',
    '[1,8] → every place up to a cost of 12',
    '(5 units) → [10,2]',
    'it reached its limit of 10 expanded vertices',
    'Fastest for single paths',
    'Fastest for many units',
    'flow-field beats',
    '12 answers verified, the optimum included',
  ])
    expect(text).toContain(words);
  expect(text.match(/does not support range/g)).toHaveLength(1);
  expect(text).not.toMatch(/short by .* dijkstra 0 /);
  // Without its avoided places, the route costs 30.
  expect(rows.find(({ route }) => route === 'avoid')).toMatchObject({ status: 'ok', cost: 42 });
});
