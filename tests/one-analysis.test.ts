// Checks every output against the two promises of the analysis: no entrant moves another's figures, and a label has one figure.
import { parse } from 'csv-parse/sync';
import { parseHTML } from 'linkedom';
import { describe, expect, test, vi } from 'vitest';
import { ChartRenderer } from '../src/reports/charts/renderer.js';
import { COMPARISON_FORMATS } from '../src/reports/comparison-formats.js';
import { buildReport } from '../src/reports/html/report.js';
import { EXPORTERS } from '../src/reports/run-formats.js';
import { compareRuns } from '../src/results/compare/compare.js';
import { toComparedRun } from '../src/results/compare/load.js';
import { toArray } from '../src/util/collections.js';
import { inBlocks } from '../src/util/write.js';
import { madeRun, mapOf, processes } from './support/rows.js';
import { printed } from './support/stored.js';

const exported = async (run, format) =>
  (await toArray(inBlocks(await EXPORTERS[format].render(run, false)))).join('');

const LENGTHS = Array.from({ length: 14 }, (_, route) => route + 1);
const NOISE = [1, 1.1, 0.9, 1.05, 1.6];
/** The last process is slow, so a row's mean is 1.13 times its median. */
const timed = (ms, noise = NOISE) => ({
  ...processes(noise.map((factor) => factor * ms)),
  meanMs: 1.13 * ms,
  medianMs: ms,
});
/** `jumper` gains on `plain` as routes get longer, so its speed-up depends on which routes count. */
const SOUND = {
  plain: LENGTHS.map((length) => timed(length ** 2)),
  jumper: LENGTHS.map((length) => timed(length, NOISE.toReversed())),
};

function runWith(others, mapCount = 1) {
  const mapOn = (length) => `m${length % mapCount}`;
  return madeRun(
    { ...SOUND, ...others },
    {
      protocol: { name: 'once' },
      shared: LENGTHS.map((length) => ({ map: mapOn(length), mapHash: mapOn(length), bucket: length >> 2 })),
      maps: LENGTHS.slice(0, mapCount).map((length) =>
        mapOf(mapOn(length), { plain: length, jumper: 500 * length, odd: 9 }),
      ),
    },
  );
}

/** Returns the report's page, and the points of each chart, without the cost of drawing them. */
async function reportOf(run) {
  const points = {};
  const draw = vi.spyOn(ChartRenderer.prototype, 'draw').mockImplementation(({ name, layOut }) => {
    const { data } = layOut({ width: 580, isNarrow: false }).marks.findLast((mark) => mark?.data);
    // In a chart by route, `y` is only the place of an algorithm's lane.
    points[name] = name.endsWith('by-route') ? data.map(({ y: _, ...dot }) => dot) : data;
    return { name, inline: '', file: '' };
  });
  const { page } = await buildReport([run]).finally(() => draw.mockRestore());
  return { document: parseHTML(page).document, points };
}

describe.each([
  ['wrong', 1],
  ['timeout', 2],
  ['gave-up', 1],
  ['unsupported', 2],
])('a quick entrant that is %s on the long routes of %i maps', (status, mapCount) => {
  const odd = LENGTHS.map((length) => (length > 5 ? status : timed(0.01)));
  // Giving up adds a column to the tables, so both runs then have an entrant that only gives up.
  const both = status === 'gave-up' ? { 'odd-too': LENGTHS.map(() => status) } : {};
  const runs = [runWith(both, mapCount), runWith({ ...both, odd }, mapCount)];
  /** Keeps the lines that give figures of the others, apart from their layout and from the fields of whole routes. */
  const ofOthers = (text) =>
    text
      .split('\n')
      .filter((line) => /plain|jumper|\(all\)/.test(line) && !line.includes('odd'))
      .map((line) => line.replace(/\s+/g, ' ').replace(/,$/, ''));

  test.each(Object.keys(EXPORTERS))('moves no figure of the others in %s', async (format) => {
    const read = async (run) => {
      const text = await exported(run, format);
      // The odd rows bring columns of their own, which are empty on the other lines.
      if (['csv', 'summary'].includes(format)) return ofOthers(text.replace(/,+/g, ','));
      return format === 'json'
        ? JSON.parse(text).rows.filter(({ algorithm }) => algorithm !== 'odd')
        : ofOthers(text);
    };
    const [without, beside] = await Promise.all(runs.map(read));
    expect(without.length).toBeGreaterThan(1);
    expect(beside).toEqual(without);
  });

  test.each(Object.keys(COMPARISON_FORMATS))('nor in compare as %s', async (format) => {
    const read = async (run) => {
      const compared = await toComparedRun(run);
      // The intervals of the time gate widen with the number of tests, by design.
      const text = await printed({ ...compareRuns([compared, compared]), timeChanges: [] }, format);
      // JSON's answer names every algorithm in one line.
      return ofOthers(text.replace(/^ *"(text|leads)": .*/gm, ''));
    };
    const [without, beside] = await Promise.all(runs.map(read));
    expect(without.length).toBeGreaterThan(28);
    expect(beside).toEqual(without);
  });

  test('nor in the report and its charts', async () => {
    const read = async (run) => {
      const { document, points } = await reportOf(run);
      const lines = [...document.querySelectorAll('p, tr')].filter((line) => !line.closest('#rows'));
      return {
        lines: ofOthers(lines.map(({ textContent }) => textContent).join('\n')),
        rows: JSON.parse(document.querySelector('#rows script').textContent).rows.filter(
          ({ cells }) => !cells.includes('odd'),
        ),
        points: Object.entries(points).map(([name, own]) => [name, own.filter(({ id }) => id !== 'odd')]),
      };
    };
    const without = await read(runs[0]);
    expect(without.points.filter(([, own]) => own.length > 1).length).toBeGreaterThan(7);
    expect(await read(runs[1])).toEqual(without);
  });

  test('is said to have fewer routes', async () => {
    expect(await exported(runs[1], 'markdown')).toContain('Figures of odd are over fewer routes');
    expect((await exported(runs[1], 'markdown')).includes('odd is not ranked')).toBe(
      status === 'unsupported',
    );
  });
});

test('a label has one figure in the tables, the verdict, summary.csv, compare and the charts', async () => {
  const run = runWith({});
  const [, csv] = parse(await exported(run, 'summary'), { columns: true, cast: true });
  // The medians of `jumper` are 1 to 14 ms. The trimmed pairs' ratios are 1/1.6 to 1.6 of the route's length, and cancel.
  const factorial = LENGTHS.reduce((product, length) => product * length);
  expect(csv).toMatchObject({
    mean_ms: 8.475,
    p50_ms: 7.5,
    speedup: expect.closeTo(factorial ** (1 / 14), 4),
  });

  const markdown = await exported(run, 'markdown');
  expect(markdown).toMatch(
    /\| mean \| p50 \| queries\/s \| speed-up .*\| 8\.47 ms \| 7\.50 ms \| 118 \| 6\.05× ±\d+% \|/s,
  );
  expect(markdown).toMatch(/\| worst \| p50 .*\| jumper \| r13 \| 14\.0 ms \| 7\.50 ms \|.* 1 \|\n/s);
  expect(markdown).toContain('Fastest: jumper, at 6.05× plain');

  const compared = await toComparedRun(run);
  expect(compareRuns([compared, compared]).means[1].speedupPaired).toEqual(
    Array(2).fill(expect.closeTo(csv.speedup, 4)),
  );
  const { points } = await reportOf(run);
  expect([points['time-by-preparation'][1].y, points['speed-by-quality'][1].y]).toEqual(
    [csv.mean_ms, 1000 / csv.mean_ms].map((value) => expect.closeTo(value, 9)),
  );
});

test('a tie keeps its figure and its interval, by route and in a summary', async () => {
  const cells = { a: LENGTHS.map(() => timed(1, [1, 1, 1])), b: LENGTHS.map(() => timed(1.7, [0.5, 1, 2])) };
  const markdown = await exported(madeRun(cells, { protocol: { name: 'once' } }), 'markdown');
  // The logarithms have a deviation of ln 2, so the margin is exp(4.302653 × ln 2 / √3), which is 5.595.
  expect(markdown).toContain('| \\~0.59× ±459% |');
  expect(markdown).toContain('| \\~0.59× | 0.11–3.29× |');
});
