import { pairedRatioInterval } from '../stats/intervals.js';
import { isPulledByOutlier, ratio, tidy, trimmedMean } from '../stats/summary.js';
import { isAnswered, type Row } from './schema.js';

const NO_SPEEDUP = {
  speedup: null,
  speedupMedian: null,
  speedupPaired: null,
  speedupLow: null,
  speedupHigh: null,
};

/** Sets each answered row of one route against its baseline's. */
export function setSpeedups(rows: readonly Row[], areCallsPaired = false): void {
  const baseline = baselineOf(rows);
  for (const row of rows) {
    Object.assign(row, NO_SPEEDUP);
    if (baseline === undefined || !isAnswered(row)) continue;
    row.speedup = ratio(baseline.meanMs, row.meanMs);
    row.speedupMedian = ratio(baseline.medianMs, row.medianMs);
    const logRatios = areCallsPaired ? logRatiosOf(baseline, row) : [];
    if (logRatios.length > 0) row.speedupPaired = tidy(Math.exp(trimmedMean(logRatios)));
    if (row.speedup === null || row.meanLowMs === null || row.runs !== baseline.runs) continue;
    const { low, high } = pairedRatioInterval(baseline.samplesMs as number[], row.samplesMs as number[]);
    row.speedupLow = tidy(low);
    row.speedupHigh = tidy(high);
  }
}

/** For each round, the baseline's time over the row's. A coarse clock can time a call as 0, and that round is left out. */
export function logRatiosOf(baseline: Row, row: Row): number[] {
  return (row.samplesMs ?? []).flatMap((ownMs, round) => {
    const baselineMs = baseline.samplesMs?.[round];
    return ownMs && baselineMs ? [Math.log(baselineMs / ownMs)] : [];
  });
}

/** The one estimate that verdicts, summaries and comparisons go by. Where calls were not paired, it is of medians. */
export function estimatedSpeedup({
  speedupPaired,
  speedupMedian,
}: Pick<Row, 'speedupPaired' | 'speedupMedian'>): number | null {
  return speedupPaired ?? speedupMedian;
}

/** What one process cannot tell apart: the same code, compiled twice, differs by up to this much. As a logarithm. */
export const TIE_IN_ONE_PROCESS = 0.05;

export function baselineOf(rows: readonly Row[]): Row | undefined {
  return rows.find((row) => row.algorithm === row.baseline && isAnswered(row));
}

/** Whether a slow call has moved the ratio of means: it shows in either mean, or in how far the ratio is from the estimate. */
export function isSpeedupPulled(row: Row, baseline: Row | undefined): boolean {
  const estimate = estimatedSpeedup(row);
  if (baseline === undefined || row === baseline || row.speedup === null || estimate === null) return false;
  return (
    isPulledByOutlier(row) ||
    isPulledByOutlier(baseline) ||
    Math.abs(Math.log(row.speedup / estimate)) > 2 * TIE_IN_ONE_PROCESS
  );
}
