import { expect, test } from 'vitest';
import { buildReport } from '../src/reports/html/report.js';
import { readRun } from '../src/results/read.js';
import { runOf } from '../src/results/run.js';
import { readResults } from './support/stored.js';

const [OLD, NEW] = ['ryzen-5-3400g', 'ryzen-9-5900x'];

/** Returns the older machine's run under another label, with each row changed. */
async function changed(label, change) {
  const stored = await readResults(OLD);
  return { ...runOf({ ...stored, label, rows: stored.rows.map(change) }), source: label };
}

const elsewhere = (label, slowdown) =>
  changed(label, (row) => ({ ...row, routeHash: `${row.routeHash}0`, medianMs: slowdown * row.medianMs }));

async function answersOn(...runs) {
  const { page } = await buildReport(await Promise.all(runs));
  return Array.from(page.matchAll(/class="verdict answer"><p[^>]*>(.*?)</g), ([, first]) => first);
}

test('a run on other routes leaves the answer on the rest standing', async () => {
  const answer = `${NEW} is 3.21× as fast as ${OLD}.`;
  expect(await answersOn(readRun(OLD))).toEqual([]);
  expect(await answersOn(readRun(OLD), elsewhere('x', 1))).toEqual([
    `Not compared, for lack of rows in common: ${OLD} and x.`,
  ]);
  expect(await answersOn(elsewhere('x', 1), readRun(OLD), readRun(NEW))).toEqual([
    answer,
    'Not compared, for lack of rows in common: x.',
  ]);
  expect(await answersOn(readRun(OLD), elsewhere('x', 1), readRun(NEW), elsewhere('y', 2))).toEqual([
    answer,
    'x is 2.00× as fast as y.',
  ]);
});

test('the rows star a mean that a slow call moved, and the speed-ups made from it', async () => {
  const run = await changed('x', (row) => {
    const isPulled = row.route === 'long' && row.algorithm === 'dijkstra';
    return { ...row, meanMs: isPulled ? 10 : row.medianMs, speedup: row.speedupMedian };
  });
  const { page } = await buildReport([run]);
  expect(page.match(/(?<=<td>)\*[^<]*/g)).toEqual(['*10.0 ms', '*1.58×', '*0.34×']);
  expect(page).toContain('* A slow call moved this mean');
});
