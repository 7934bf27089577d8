import { median } from 'simple-statistics';
import { exponential, type Interval, meanInterval } from './intervals.js';

/** What one sample found. The three scores are logarithms of the new version's time over the old one's. */
export interface DuelScores {
  /** Of the routes' first asks together, which no remembered answer can help. */
  readonly first: number;
  /** Of a typical block of repeats, which stalls cannot move. */
  readonly typical: number;
  /** Of all the repeats together, which shows a slowdown that comes and goes. */
  readonly total: number;
  /** How many times quicker a route's second ask was than its first. */
  readonly repeatSpeedup: number;
}

export type Score = Exclude<keyof DuelScores, 'repeatSpeedup'>;

export interface Slowdown {
  readonly verdict: 'passed' | 'slower' | 'undecided';
  /** As fractions: 0.05 is 5% slower. */
  readonly scores: Record<Score, Interval>;
  /** The score that tells most. */
  readonly change: Interval;
  /** Whether the repeats were too quick to say anything of the search. */
  readonly needsFirstAsks: boolean;
}

export const FEWEST_SAMPLES = 6;
/** High, since the scores are looked at again after every pair of samples. */
const CONFIDENCE = 0.99;
/** A sample has few first asks, so their scores have outliers: failing takes more confidence, and a doubt takes less. */
const FIRST_CONFIDENCE = { slower: 0.999, doubt: 0.8 };
/** How far past the limit an interval may reach and still decide. Sums are the noisier. */
const SLACK = { slower: 0.01, typical: 0.01, sum: 0.03 };
/** Warm caches and branch predictors alone stay under this. */
const MAX_REPEAT_SPEEDUP = 3;

/** Needs two samples. `limit` is a fraction. */
export function judgeSlowdown(samples: readonly DuelScores[], limit: number): Slowdown {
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

  const totalTells =
    total.low > typical.high || (!isSlower(typical) && total.value > Math.max(limit, typical.value));
  const repeats = totalTells ? total : typical;
  const firstTells = areRepeatsSlower
    ? areFirstAsksSlower && first.low > repeats.high
    : areFirstAsksSlower || needsFirstAsks;
  const found = { scores: { first, typical, total }, change: firstTells ? first : repeats, needsFirstAsks };
  if (samples.length < FEWEST_SAMPLES) return { verdict: 'undecided', ...found };
  if (areFirstAsksSlower || areRepeatsSlower) return { verdict: 'slower', ...found };
  return { verdict: hasPassed ? 'passed' : 'undecided', ...found };
}
