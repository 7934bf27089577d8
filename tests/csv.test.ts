import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { compareRuns } from '../src/results/compare/compare.js';
import { loadComparedRun, toComparedRun } from '../src/results/compare/load.js';
import { DECIMAL_COMMA } from '../src/results/csv.js';
import { readRun } from '../src/results/read.js';
import { resultsCsv, samplesCsv } from '../src/results/results-csv.js';
import { summaryCsv } from '../src/results/summary-csv.js';
import { expectRefusal, FORMAT_1, RELEASE_0_1, ROOT, sandbox } from './support/cli.js';
import { madeRun } from './support/rows.js';
import { compareStored, exported, fixture, whole } from './support/stored.js';

const linesOf = async (text) => parse(await whole(text), { columns: true });
const readBack = async (text) => loadComparedRun(sandbox({ 'r.csv': await whole(text) }).path('r.csv'));
const DIALECTS = [
  ['a decimal point', undefined],
  ['a decimal comma', DECIMAL_COMMA],
];

describe('results.csv', () => {
  test("begins with the study's figures", async () => {
    expect(await exported(FORMAT_1, 'csv')).toMatch(
      /^map,route,algorithm,status,min_ms,mean_ms,max_ms,stddev_ms,expanded,speedup,cost,median_ms,/,
    );
  });

  test.each(['mixed', 'steady', 'changes'])(
    'and summary.csv of the %s run have no empty column',
    async (name) => {
      for (const format of ['csv', 'summary']) {
        const lines = await linesOf(exported(fixture(name), format));
        expect(Object.keys(lines[0]).filter((column) => lines.every((line) => line[column] === ''))).toEqual(
          [],
        );
      }
    },
  );

  test('keeps a column that only the last row fills, or that holds only zeros', async () => {
    const lines = await linesOf(resultsCsv(madeRun({ a: [{ retaken: 0 }, 1], b: [1, 'crashed'] })));
    expect(lines.map(({ retaken, note, barred }) => [retaken, note, barred])).toEqual([
      ['0', '', ''],
      ['', '', 'failed'],
      ['', '', ''],
      ['', 'it is crashed', 'failed'],
    ]);
  });

  test.each([
    [0.001182133333333, '0.001182'],
    [1.063326436988, '1.0633'],
    [1.063, '1.0630'],
    [12.345678, '12.35'],
    [123456.789, '123457'],
    [1.23456e-7, '1.235e-7'],
    [0, '0'],
  ])('and the other files write %d ms as %s, and keep costs and counts exact', async (ms, cell) => {
    const run = madeRun({ a: [{ ms, samplesMs: [ms], cost: 1414.213562373, expanded: 1234567 }] });
    const figures = { mean_ms: cell, cost: '1414.213562373', expanded: '1234567' };
    expect(await linesOf(resultsCsv(run))).toMatchObject([figures]);
    expect(await linesOf(summaryCsv(run))).toMatchObject([figures]);
    expect(await linesOf(samplesCsv(run))).toMatchObject([{ ms: cell }]);
  });

  test.each(readdirSync(join(ROOT, 'results')).filter((name) => /^(ryzen|reference)-/.test(name)))(
    'of %s is what its results.json gives',
    async (name) => {
      const folder = join(ROOT, 'results', name);
      expect(readFileSync(join(folder, 'results.csv'), 'utf8')).toBe(await exported(folder, 'csv'));
    },
  );
});

describe.each(DIALECTS)('a lone results.csv with %s', (_, dialect) => {
  const STORED = ['mixed', 'steady', 'changes', 'graph'].map(fixture);

  test.each([...STORED, `${RELEASE_0_1}/whole`, 'ryzen-9-5900x'])('stands for %s', async (name) => {
    const folder = await loadComparedRun(name);
    const alone = await readBack(resultsCsv(await readRun(name), dialect));
    const outcome = (later) => {
      const { verdict, findings, notes, unchecked, rankings, ties } = compareRuns([folder, later], {
        maxSlowdown: 0.1,
      });
      const { label, measuredBy, credit, machines } = later;
      const origins = machines.map(({ id, cpuModel, runtime }) => [id, cpuModel, runtime]);
      const gaps = unchecked.map(({ reason }) => reason);
      return [verdict, [...findings], notes, gaps, rankings, ties, label, measuredBy, credit, origins];
    };
    expect(outcome(alone)).toEqual(outcome(folder));
  });

  test('shows a tie where the samples were too noisy for a lead', async () => {
    const row = (samplesMs) => [{ ms: samplesMs[2], runs: 5, samplesMs }];
    const run = madeRun({ a: row([1, 1, 1, 1, 1]), b: row([0.4, 0.5, 0.8, 1.2, 1.6]) });
    const { ties } = compareRuns([await toComparedRun(run), await readBack(resultsCsv(run, dialect))]);
    expect(ties).toEqual([['a'], ['a']]);
  });

  test.each(['1.5', '1,5', 'Süd; "µ"', '-1.5'])('keeps the name %s apart from the numbers', async (route) => {
    const run = madeRun({ a: [{ route, ms: 1.25, cost: 1.875 }] });
    const written = await whole(resultsCsv(run, dialect));
    // A spreadsheet drops the last zero when it saves the file.
    for (const text of [written, written.replace('8750', '875')])
      expect([...(await readBack(text)).rows]).toMatchObject([{ route, meanMs: 1.25, cost: 1.875 }]);
  });

  test.each([
    [
      { ms: 1.063, cost: -1.875 },
      { medianMs: 1.063, cost: -1.875 },
    ],
    [{ ms: 1.5e-7 }, { medianMs: 1.5e-7 }],
    [
      { status: 'no-path', cost: null, expanded: null },
      { cost: null, expanded: null },
    ],
    ['crashed', { status: 'crashed', medianMs: null }],
  ])('gives back the row %j', async (cell, expected) => {
    expect([...(await readBack(resultsCsv(madeRun({ a: [cell] }), dialect))).rows]).toMatchObject([expected]);
  });
});

test.each([FORMAT_1, fixture('steady'), `${RELEASE_0_1}/whole`])(
  'the released results.csv of %s compares clean',
  async (folder) => {
    const { findings, matches } = await compareStored([folder, join(folder, 'results.csv')]);
    expect([...findings]).toEqual([]);
    expect([...matches].filter(({ rows }) => rows[0].medianMs !== rows[1].medianMs)).toEqual([]);
  },
);

test.each(['cost', 'median_ms', 'route_hash'])(
  'a results.csv whose %s was deleted is refused',
  async (column) => {
    const text = (await exported(FORMAT_1, 'csv')).replace(`,${column},`, ',mine,');
    await expect(readBack(text)).rejects.toThrow(`r.csv:1: ${column}: this column is missing`);
  },
);

test('joined files are read only if they have the same columns', async () => {
  const [plain, noted] = await Promise.all(
    [1, 'crashed'].map((cell) => whole(resultsCsv(madeRun({ a: [cell] })))),
  );
  expect((await readBack(plain + plain)).rows.rowCount).toBe(2);
  await expect(readBack(plain + noted)).rejects.toThrow('r.csv:3: this is a second header');
});

test('export --decimal-comma writes CSV with a byte-order mark, and refuses other formats', async () => {
  const { cli, read } = sandbox();
  const flags = ['export', 'ryzen-5-3400g', '--decimal-comma'];
  await cli(...flags, '--out', 'de.csv');
  expect(read('de.csv')).toMatch(/^\ufeffmap;route;.*\npetwars;short;dijkstra;ok;"0,0807";"0,1292";/);
  expect((await cli(...flags)).stdout).toBe(read('de.csv'));
  expect((await cli(...flags, '--format', 'summary')).stdout).toMatch(/^\ufeffmap;algorithm;.*;"27,6";/s);
  expectRefusal(await cli(...flags, '--out', 'de.json'), /for the formats csv and summary, not for json/);
});
