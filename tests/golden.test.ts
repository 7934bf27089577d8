// After a change that is meant to alter an output: npx vitest run golden --update, and read the diff.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { COMPARISON_FORMATS } from '../src/reports/comparison-formats.js';
import { EXPORTERS } from '../src/reports/run-formats.js';
import { mergeShards } from '../src/results/merge.js';
import { runOf } from '../src/results/run.js';
import { ROOT, sandbox } from './support/cli.js';
import {
  compareStored,
  expectReleasedCells,
  exported,
  fixture,
  printed,
  readResults,
} from './support/stored.js';

const golden = (name) => join(ROOT, 'tests/golden', `${name}.txt`);

test.each(Object.keys(EXPORTERS))('export as %s', async (format) => {
  await expect(await exported(fixture('mixed'), format)).toMatchFileSnapshot(golden(`mixed.${format}`));
});

test.each(Object.keys(COMPARISON_FORMATS))('compare as %s', async (format) => {
  const comparison = await compareStored(['ryzen-5-3400g', 'ryzen-9-5900x']);
  await expect(await printed(comparison, format, format === 'latex')).toMatchFileSnapshot(
    golden(`compare.${format}`),
  );
});

describe.each(['steady', 'quests', 'changes', 'graph', 'shard-1', 'shard-2'])('the stored run %s', (name) => {
  const stored = (file) => readFileSync(join(fixture(name), file), 'utf8');

  test('opens whole, and keeps the released cells', async () => {
    expect(JSON.parse(await exported(fixture(name), 'json'))).toMatchObject(
      JSON.parse(stored('results.json')),
    );
    await expectReleasedCells(fixture(name));
  });

  test('prints as it did', async () => {
    await expect(await exported(fixture(name), 'table')).toMatchFileSnapshot(golden(`${name}.table`));
  });
});

test('stored shards merge', async () => {
  const { cli, path } = sandbox();
  const { stdout } = await cli('merge', fixture('shard-2'), fixture('shard-1'), '--out', 'whole');
  await expect(stdout).toMatchFileSnapshot(golden('merged.table'));
  await expect(await exported(path('whole'), 'markdown')).toMatchFileSnapshot(golden('merged.markdown'));
});

test.each([
  ['quests', ['--routes', 'petwars-quests', '--limit', '2']],
  ['changes', ['--routes', 'petwars-changes', '--limit', '2']],
  ['graph', ['--map', 'example-graph']],
  ['mixed', ['--routes', 'mixed.json', '--algorithms', 'dijkstra,rdmo,exact']],
])('a new %s run has the hashes, answers and counts of the stored one', async (name, flags) => {
  const exact = ({ rows }) =>
    rows.map((row) =>
      Object.entries(row)
        .filter(([field]) => !/Ms$|^(speedup|runs|machineId|baseline|kind|busy|retaken)/.test(field))
        .sort(),
    );
  const stored = JSON.parse(readFileSync(join(fixture(name), 'results.json'), 'utf8'));
  const added = {
    timedBy: null,
    shortBy: null,
    epoch: null,
    reach: null,
    cells: null,
    units: null,
    reached: null,
    searches: null,
    query: null,
    end: null,
    doubt: null,
    rightUnder: null,
    allocatedBytes: null,
    bound: null,
    group: null,
    bucket: null,
    sweep: null,
    agents: null,
    makespan: null,
    lowerBound: null,
    barred: null,
    disputedCost: null,
  };
  const now = await sandbox({
    'mixed.json': readFileSync(join(ROOT, 'tests/fixtures/mixed-routes.json')),
  }).run(...flags);
  expect(exact(now)).toEqual(exact({ rows: stored.rows.map((row) => ({ ...row, ...added })) }));
  const filledIn = ({ rows }) => rows.map(({ baseline, kind }) => [baseline, kind]);
  expect(filledIn(now)).toEqual(filledIn(await readResults(fixture(name))));
  // The stored runs lack the places of a tour's stops.
  expect(now.paths.map(({ stops: _, ...path }) => path)).toEqual(stored.paths);
});

test('a stored shard that has lost routes is refused where that can be told, and doubted where it cannot', async () => {
  const without = async (name, routes) => {
    const results = await readResults(fixture(name));
    return {
      source: name,
      ...runOf({ ...results, rows: results.rows.slice(0, results.rows.length - 2 * routes) }),
    };
  };
  const warnings = [];
  const merge = async (first, second) =>
    mergeShards([await without('shard-1', first), await without('shard-2', second)], (text) =>
      warnings.push(text),
    );
  await expect(merge(1, 0)).rejects.toThrow('shard-1: this shard lacks some of its routes');
  await merge(0, 1);
  expect(warnings).toEqual([expect.stringContaining('some are missing')]);
});
