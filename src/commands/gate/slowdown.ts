// This file has the stopping rule of `gate`, which says whether paired samples show a new version to be slower.
import { median } from 'simple-statistics';
import type { PairedScores } from '../../measure/paired-timing.js';
import { exponential, type Interval, meanInterval } from '../../results/stats/intervals.js';

export type Score = Exclude<keyof PairedScores, 'repeatSpeedup'>;

export interface Slowdown {
  readonly verdict: 'passed' | 'slower' | 'undecided';
  /** The intervals are fractions, so 0.05 is 5% slower. */
  readonly scores: Record<Score, Interval>;
  /** The change is the score that best explains the verdict. */
  readonly change: Interval;
  /** The repeats were too quick to say anything of the search, so only the first asks can pass the gate. */
  readonly needsFirstAsks: boolean;
}

export const MIN_SAMPLES = 6;
/** The confidence is high, since the scores are looked at again after every pair of samples. */
const CONFIDENCE = 0.99;
/**
 * A sample has few first asks, so their scores have outliers: failing the gate takes more confidence, and withholding a
 * pass takes less.
 */
const FIRST_CONFIDENCE = { slower: 0.999, doubt: 0.8 };
/** An interval may reach this far past the limit and still decide. Sums are noisier, so they get more slack. */
const SLACK = { slower: 0.01, typical: 0.01, sum: 0.03 };
/** Warm caches and branch predictors alone speed a repeat up by less than this. */
const MAX_REPEAT_SPEEDUP = 3;

/** There must be at least two samples. `limit` is a fraction. */
export function assessSlowdown(samples: readonly PairedScores[], limit: number): Slowdown {
  const intervalOf = (score: Score, confidence = CONFIDENCE): Interval => {
    const logarithms = samples.map((sample) => sample[score]);
    const { value, low, high } = exponential(meanInterval(logarithms, confidence));
    return { value: value - 1, low: low - 1, high: high - 1 };
  };
  const isSlower = ({ value, low }: Interval): boolean => value > limit && low > limit - SLACK.slower;
  const isWithin = ({ value, high }: Interval, slack: number): boolean =>
    value <= limit && high < limit + slack;

  const [first, typical, total] = (['first', 'typical', 'total'] as const).map((score) => intervalOf(score));
  const needsFirstAsks = median(samples.map(({ repeatSpeedup }) => repeatSpeedup)) > MAX_REPEAT_SPEEDUP;
  const areFirstAsksSlower = isSlower(intervalOf('first', FIRST_CONFIDENCE.slower));
  const areRepeatsSlower = isSlower(typical) || isSlower(total);
  const hasPassed = needsFirstAsks
    ? isWithin(first, SLACK.sum)
    : isWithin(typical, SLACK.typical) &&
      isWithin(total, SLACK.sum) &&
      intervalOf('first', FIRST_CONFIDENCE.doubt).low <= limit;

  const reportsTotal =
    total.low > typical.high || (!isSlower(typical) && total.value > Math.max(limit, typical.value));
  const repeats = reportsTotal ? total : typical;
  const reportsFirst = areRepeatsSlower
    ? areFirstAsksSlower && first.low > repeats.high
    : areFirstAsksSlower || needsFirstAsks;
  const found = { scores: { first, typical, total }, change: reportsFirst ? first : repeats, needsFirstAsks };
  if (samples.length < MIN_SAMPLES) return { verdict: 'undecided', ...found };
  if (areFirstAsksSlower || areRepeatsSlower) return { verdict: 'slower', ...found };
  return { verdict: hasPassed ? 'passed' : 'undecided', ...found };
}
