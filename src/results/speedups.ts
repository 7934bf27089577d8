// This file works out the speed-ups that a row stores. `analysis.ts` combines them over routes.

import { isPulledByOutlier, ratio, tidy, trimmedMean } from '../util/statistics.js';
import { isAnswered, type Row } from './schema.js';
import { pairedRatioInterval } from './stats/intervals.js';

const NO_SPEEDUP = {
  speedup: null,
  speedupMedian: null,
  speedupPaired: null,
  speedupLow: null,
  speedupHigh: null,
};

/** Sets each answered row of one route against its baseline's. */
export function setSpeedups(rows: readonly Row[], inTurns = false): void {
  const baseline = baselineOf(rows);
  for (const row of rows) {
    Object.assign(row, NO_SPEEDUP);
    if (baseline === undefined || !isAnswered(row)) continue;
    row.speedup = ratio(baseline.meanMs, row.meanMs);
    row.speedupMedian = ratio(baseline.medianMs, row.medianMs);
    if (inTurns) row.speedupPaired = pairedSpeedup(logRatiosOf(baseline, row));
    if (row.speedup === null || row.meanLowMs === null || row.runs !== baseline.runs) continue;
    const { low, high } = pairedRatioInterval(baseline.samplesMs as number[], row.samplesMs as number[]);
    row.speedupLow = tidy(low);
    row.speedupHigh = tidy(high);
  }
}

/** Returns the logarithm of the baseline's time over the row's in each round. A coarse clock can time a call as 0, and that round is left out. */
export function logRatiosOf(baseline: Pick<Row, 'samplesMs'>, row: Pick<Row, 'samplesMs'>): number[] {
  return (row.samplesMs ?? []).flatMap((ownMs, round) => {
    const baselineMs = baseline.samplesMs?.[round];
    return ownMs && baselineMs ? [Math.log(baselineMs / ownMs)] : [];
  });
}

export function pairedSpeedup(logRatios: readonly number[]): number | null {
  return logRatios.length > 0 ? tidy(Math.exp(trimmedMean(logRatios))) : null;
}

/** The analysis goes by this estimate of a row's speed-up. Where calls were not paired, medians stand in. */
export function estimatedSpeedup({
  speedupPaired,
  speedupMedian,
}: Pick<Row, 'speedupPaired' | 'speedupMedian'>): number | null {
  return speedupPaired ?? speedupMedian;
}

/** The same code, compiled twice, differs by up to 5%, so one process can tell no less apart. The value is a logarithm. */
export const ONE_PROCESS_MARGIN = 0.05;

export function baselineOf(rows: readonly Row[]): Row | undefined {
  return rows.find((row) => row.algorithm === row.baseline && isAnswered(row));
}

/** A slow call that has moved the ratio of means shows in either mean, or in the ratio's distance from the estimate. */
export function isSpeedupPulled(row: Row, baseline: Row | undefined): boolean {
  const estimate = estimatedSpeedup(row);
  if (baseline === undefined || row === baseline || row.speedup === null || estimate === null) return false;
  return (
    isPulledByOutlier(row) ||
    isPulledByOutlier(baseline) ||
    Math.abs(Math.log(row.speedup / estimate)) > 2 * ONE_PROCESS_MARGIN
  );
}
