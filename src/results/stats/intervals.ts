// This file works out confidence intervals. Each function needs at least two independent samples.
import jStat from 'jstat';
import { mean, sampleVariance } from 'simple-statistics';

export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

function around(value: number, variance: number, freedom: number, confidence: number): Interval {
  const margin = variance === 0 ? 0 : jStat.studentt.inv((1 + confidence) / 2, freedom) * Math.sqrt(variance);
  return { value, low: value - margin, high: value + margin };
}

export function exponential({ value, low, high }: Interval): Interval {
  return { value: Math.exp(value), low: Math.exp(low), high: Math.exp(high) };
}

/** Returns Student's interval for a mean. */
export function meanInterval(samples: number[], confidence = 0.95): Interval {
  return around(mean(samples), sampleVariance(samples) / samples.length, samples.length - 1, confidence);
}

/** Returns Welch's interval for the mean of `after` less the mean of `before`, whose variances may differ. */
export function differenceInterval(
  before: number[],
  after: number[],
  confidence = 0.95,
  extraVariance = 0,
): Interval {
  const [a, b] = [before, after].map((samples) => sampleVariance(samples) / samples.length);
  const freedom = (a + b) ** 2 / (a ** 2 / (before.length - 1) + b ** 2 / (after.length - 1));
  return around(
    mean(after) - mean(before),
    a + b + extraVariance,
    a + b > 0 ? freedom : before.length - 1,
    confidence,
  );
}

/**
 * Returns the interval for the ratio of two means whose samples come in pairs, so that what a pair shares cancels.
 * The delta method is applied to the logarithm of the ratio.
 */
export function pairedRatioInterval(numerators: number[], denominators: number[]): Interval {
  const [top, bottom] = [mean(numerators), mean(denominators)];
  const deviations = numerators.map((numerator, pair) => numerator / top - denominators[pair] / bottom);
  return exponential(meanInterval(deviations.map((deviation) => deviation + Math.log(top / bottom))));
}
