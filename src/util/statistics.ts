// These functions describe one list of numbers.
import { max, mean, median, min, sampleStandardDeviation, sampleVariance } from 'simple-statistics';

export interface TimeSummary {
  minMs: number;
  meanMs: number;
  maxMs: number;
  /** The deviation divides by n − 1, so a single sample has none. */
  stddevMs: number | null;
  medianMs: number;
}

export function summarise(samplesMs: number[]): TimeSummary {
  return {
    minMs: min(samplesMs),
    meanMs: tidy(mean(samplesMs)),
    maxMs: max(samplesMs),
    stddevMs: samplesMs.length > 1 ? tidy(sampleStandardDeviation(samplesMs)) : null,
    medianMs: tidy(median(samplesMs)),
  };
}

/** Drops the float noise in the last digits, which only makes files longer. */
export function tidy(value: number, digits = 13): number {
  return Number(value.toPrecision(digits));
}

/** The ratio is `null` if either number is missing or zero, since a coarse clock can time a call as 0. */
export function ratio(
  numerator: number | null | undefined,
  denominator: number | null | undefined,
): number | null {
  return numerator && denominator ? tidy(numerator / denominator) : null;
}

/** The mean is taken through logarithms, since a product of thousands of ratios overflows. */
export function geometricMean(values: readonly (number | null)[]): number | null {
  const logarithms = values.flatMap((value) => (value ? [Math.log(value)] : []));
  return logarithms.length === 0 ? null : Math.exp(mean(logarithms));
}

export function meanOf(values: readonly (number | null)[]): number | null {
  const present = values.filter((value) => value !== null);
  return present.length === 0 ? null : mean(present);
}

/** A few slow calls (a collection, a compilation, another process) can pull the mean far above the median. */
export function isPulledByOutlier({
  meanMs,
  medianMs,
}: {
  meanMs: number | null;
  medianMs: number | null;
}): boolean {
  return meanMs !== null && medianMs !== null && meanMs > 1.25 * medianMs;
}

/** A trimmed mean leaves out the highest and the lowest fifth. Unlike a median, it moves smoothly as a machine's speed does. */
export function trimmedMean(values: readonly number[]): number {
  const cut = Math.round(values.length / 5);
  return mean(values.toSorted((a, b) => a - b).slice(cut, values.length - cut));
}

/** Tukey and McLaughlin estimate a trimmed mean's variance from the winsorised values, each trimmed one moved to the nearest that is kept. */
export function trimmedMeanVariance(values: readonly number[]): number {
  const { length } = values;
  const cut = Math.round(length / 5);
  if (length - 2 * cut < 2) return 0;
  const sorted = values.toSorted((a, b) => a - b);
  const clamped = sorted.map((value) => Math.min(sorted[length - 1 - cut], Math.max(sorted[cut], value)));
  return (sampleVariance(clamped) * length) / (length - 2 * cut) ** 2;
}
