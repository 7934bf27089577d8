import { join } from 'node:path';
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

const whole = async (text) => (await toArray(inBlocks(await text))).join('');

export async function readResults(run: string) {
  return toResults(await readRun(run));
}

export async function exported(run: string, format: string) {
  return whole(EXPORTERS[format].render(await readRun(run), false));
}

export async function compareStored(runs: string[], maxSlowdown?: number) {
  return compareRuns(await Promise.all(runs.map((run) => loadComparedRun(run))), { maxSlowdown });
}

export function printed(comparison, format = 'table', detail = false) {
  return whole(COMPARISON_FORMATS[format](comparison, detail, false));
}
