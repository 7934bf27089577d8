import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { buildReport } from '../src/reports/html/report.js';
import { EXPORTERS } from '../src/reports/run-formats.js';
import { readRun } from '../src/results/read.js';
import { FORMAT_1, sandbox } from './support/cli.js';
import { compareStored, exported, printed, readResults } from './support/stored.js';

const stored = await readResults(FORMAT_1);

/** The stored study, with these fields in that many of A*'s five rows. */
function edited(fields, count) {
  const rows = structuredClone(stored.rows);
  for (const row of rows.filter(({ algorithm }) => algorithm === 'astar').slice(0, count))
    Object.assign(row, fields);
  return sandbox({ 'results.json': { ...stored, rows } }).folder;
}

describe.each([
  ['failed', { status: 'wrong', note: 'it jumps' }, 1],
  ['doubted', { doubt: 'wall-time', note: 'too quick' }, 1],
  ['cache', { doubt: 'cache', note: 'it seems to cache' }, 3],
  ['gave-up', { status: 'gave-up' }, 1],
])('an entrant that is barred as %s', (bar, fields, count) => {
  const inCsv = (text) => parse(text, { columns: true }).map(({ algorithm, barred }) => [algorithm, barred]);
  const inNames = (names) => names.map((name) => /\/ ([\w-]+)(?: \(barred: (.*)\))?$/.exec(name).slice(1));
  const READERS = {
    csv: inCsv,
    summary: inCsv,
    json: (text) => JSON.parse(text).rows.map(({ algorithm, barred }) => [algorithm, barred]),
    'github-benchmark': (text) => inNames(JSON.parse(text).map(({ name }) => name)),
    bencher: (text) => inNames(Object.keys(JSON.parse(text))),
    'bencher-v0': (text) => inNames(Object.keys(JSON.parse(text))),
  };
  const marksIn = (pairs) => [...new Set(pairs.map(([id, barred]) => `${id} ${barred || '-'}`))].sort();
  const MARKS = [`astar ${bar}`, 'bellman-ford -', 'dijkstra -'];

  test.each(Object.keys(EXPORTERS))('is marked in %s, and no other is', async (format) => {
    const text = await exported(edited(fields, count), format);
    if (format in READERS) return expect(marksIn(READERS[format](text))).toEqual(MARKS);
    const lines = text.replaceAll('\\dag{}', '†').split('\n');
    const marked = lines.filter((line) => /†[\\*{}]*\d/.test(line));
    expect([marked.length, marked.every((line) => line.includes('astar'))]).toEqual([
      fields.status ? 5 - count : 5,
      true,
    ]);
    expect(lines.some((line) => !line.startsWith('%') && line.includes('† astar wins nothing'))).toBe(true);
    expect(text).toContain('Fastest: dijkstra');
  });

  test('has no place in a comparison, and is marked in the charts', async () => {
    const folder = edited(fields, count);
    const comparison = await compareStored([folder, folder]);
    expect(comparison.rankings[0]).toEqual(['dijkstra', 'bellman-ford']);
    expect(marksIn(inCsv(await printed(comparison, 'csv')))).toEqual(['(all) -', ...MARKS]);
    const { charts } = await buildReport([await readRun(folder)]);
    const showing = charts.filter(({ file }) => file.includes('astar'));
    expect(showing.length).toBeGreaterThan(2);
    for (const { file } of showing) expect(file).toContain('† astar wins nothing');
  });
});
