import { exponential, type Interval, meanInterval } from './intervals.js';

/** What one process found, as logarithms of the new version's time over the old one's. */
export interface DuelScores {
  /** Of a typical block of calls, which stalls cannot move. */
  readonly typical: number;
  /** Of all the calls together, which shows a slowdown that comes and goes. */
  readonly total: number;
}

export interface Slowdown {
  readonly verdict: 'passed' | 'slower' | 'undecided';
  /** As fractions: 0.05 is 5% slower. `change` is the one of the two that tells most. */
  readonly change: Interval;
  readonly typical: Interval;
  readonly total: Interval;
}

export const FEWEST_PROCESSES = 6;
/** High, since the scores are looked at again after every pair of processes. */
const CONFIDENCE = 0.99;
/** How far past the limit an interval may reach and still decide. The total is the noisier. */
const SLACK = { slower: 0.01, typical: 0.01, total: 0.03 };

/** Needs two samples. `limit` is a fraction. */
export function judgeSlowdown(samples: readonly DuelScores[], limit: number): Slowdown {
  const intervalOf = (score: keyof DuelScores): Interval => {
    const { value, low, high } = exponential(
      meanInterval(
        samples.map((sample) => sample[score]),
        CONFIDENCE,
      ),
    );
    return { value: value - 1, low: low - 1, high: high - 1 };
  };
  const typical = intervalOf('typical');
  const total = intervalOf('total');
  const isSlower = ({ value, low }: Interval): boolean => value > limit && low > limit - SLACK.slower;
  const isWithin = ({ value, high }: Interval, slack: number): boolean =>
    value <= limit && high < limit + slack;

  const totalTells =
    total.low > typical.high || (!isSlower(typical) && total.value > Math.max(limit, typical.value));
  const scores = { change: totalTells ? total : typical, typical, total };
  if (samples.length < FEWEST_PROCESSES) return { verdict: 'undecided', ...scores };
  if (isSlower(typical) || isSlower(total)) return { verdict: 'slower', ...scores };
  const hasPassed = isWithin(typical, SLACK.typical) && isWithin(total, SLACK.total);
  return { verdict: hasPassed ? 'passed' : 'undecided', ...scores };
}
