// This file takes a change in the machine's speed out of the difference between two runs.
import { mean, sum } from 'simple-statistics';
import { differenceInterval, type Interval } from './intervals.js';

/** One process gives the logarithm of the reference search's time, and of an algorithm's time over the reference's. */
export interface Observation {
  readonly reference: number;
  readonly relative: number;
}

/** Code is expected to differ from the reference by this much in its response to a slower machine. */
const PRIOR_SLOPE_DEVIATION = 0.15;
const MAX_REFERENCE_NOISE = 0.05;

/**
 * Returns the change in logarithmic time between two runs, had the machine been equally fast in both.
 *
 * Dividing by the reference is enough for code that slows down just as it does; code that waits on
 * memory slows down less. The spread within each run shows by how much (an analysis of covariance),
 * and where it shows little, the slope is drawn toward zero and the interval widens with the drift.
 */
export function changeWithoutDrift(
  before: readonly Observation[],
  after: readonly Observation[],
  confidence: number,
): Interval {
  const { slope, variance } = responseToPace([before, after]);
  // The pace holds half of the relative time, so levelling shrinks any change by this much.
  const restore = (change: number): number => change / (1 - slope / 2);
  const levelled = (run: readonly Observation[]): number[] =>
    run.map(({ reference, relative }) => relative - slope * paceOf({ reference, relative }));
  const drift =
    mean(after.map(({ reference }) => reference)) - mean(before.map(({ reference }) => reference));
  const { value, low, high } = differenceInterval(
    levelled(before),
    levelled(after),
    confidence,
    variance * restore(drift) ** 2,
  );
  return { value: restore(value), low: restore(low), high: restore(high) };
}

/** The pace is the mean of both logarithmic times. Against the reference's time alone, the reference's noise would pass for a slope of -1. */
function paceOf({ reference, relative }: Observation): number {
  return reference + relative / 2;
}

function responseToPace(runs: readonly (readonly Observation[])[]): { slope: number; variance: number } {
  const centred = runs.flatMap((run) => {
    const meanPace = mean(run.map(paceOf));
    const meanRelative = mean(run.map(({ relative }) => relative));
    return run.map((observation) => ({
      x: paceOf(observation) - meanPace,
      y: observation.relative - meanRelative,
    }));
  });
  const xx = sum(centred.map(({ x }) => x * x));
  const xy = sum(centred.map(({ x, y }) => x * y));
  const yy = sum(centred.map(({ y }) => y * y));
  if (xx === 0) return { slope: 0, variance: PRIOR_SLOPE_DEVIATION ** 2 };
  const sampling = Math.max(1e-8, (yy - xy ** 2 / xx) / (centred.length - 3)) / xx;
  const slope = xy / xx;
  // If one of the two times is the noisier, that tilts the slope by up to half their noise over xx. The code's own noise
  // tilts it up, and can be of any size; the reference's tilts it down, and is small.
  const noise = slope > 0 ? yy : Math.min(yy, centred.length * MAX_REFERENCE_NOISE ** 2);
  const tilt = noise / (2 * xx);
  // Code that plainly follows the machine far less than expected is not drawn toward zero.
  const plainly = Math.max(0, -slope - tilt - 3 * Math.sqrt(sampling));
  const prior = Math.max(PRIOR_SLOPE_DEVIATION, plainly) ** 2;
  const trust = prior / (prior + sampling + tilt ** 2 / 2);
  return { slope: trust * slope, variance: (1 - trust) * prior };
}
