import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';
import { COMPARISON_FORMATS } from '../../src/reports/comparison-formats.js';
import { EXPORTERS } from '../../src/reports/run-formats.js';
import { compareRuns } from '../../src/results/compare/compare.js';
import { loadComparedRun } from '../../src/results/compare/load.js';
import { readRun } from '../../src/results/read.js';
import { toResults } from '../../src/results/run.js';
import { toArray } from '../../src/util/collections.js';
import { inBlocks } from '../../src/util/write.js';
import { ROOT } from './cli.js';

/** A result folder as commit 0ba5bd0 stored it. It must open in every later release, so never edit it. */
export const fixture = (name: string) => join(ROOT, `tests/fixtures/format-1-${name}`);

export const whole = async (text) => (await toArray(inBlocks(await text))).join('');

export async function readResults(run: string) {
  return toResults(await readRun(run));
}

export async function exported(run: string, format: string) {
  return whole(EXPORTERS[format].render(await readRun(run), false));
}

/** Today's `results.csv` of a folder has every cell of the released one, but for times and ratios to four digits. */
export async function expectReleasedCells(folder: string) {
  const released = parse(readFileSync(join(folder, 'results.csv')), { columns: true });
  const lines = parse(await exported(folder, 'csv'), { columns: true });
  expect(lines).toHaveLength(released.length);
  for (const [index, line] of released.entries())
    for (const [column, cell] of Object.entries(line)) {
      const now = lines[index][column] ?? '';
      if (/_ms$|^speedup|^busy$/.test(column) && Number(cell) > 0)
        expect(Math.abs(now / cell - 1), column).toBeLessThanOrEqual(0.0005);
      else expect(now, column).toBe(cell);
    }
}

export async function compareStored(runs: string[], maxSlowdown?: number) {
  return compareRuns(await Promise.all(runs.map((run) => loadComparedRun(run))), { maxSlowdown });
}

export function printed(comparison, format = 'table', detail = false) {
  return whole(COMPARISON_FORMATS[format](comparison, detail, false));
}
