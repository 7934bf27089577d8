// Holds the cost of preparing for each map to the base's.
import { median } from 'simple-statistics';
import { bytes, duration } from '../reports/units.js';
import { NOTABLE_PREPARATION } from '../results/payoffs.js';
import { FEWEST_SAMPLES } from '../stats/slowdown.js';
import type { PreparationCost } from '../timing/child/preparation.js';
import { type Both, NEW, OLD, type Version } from '../timing/duel-slots.js';
import type { Figures, MapPreparation } from './result.js';

/** With fewer, a change of the machine's speed could make all of one version's times exceed the other's. */
const FEWEST_READINGS = 4;

/** What each sample found on one map. */
export interface Readings {
  readonly map: string;
  readonly samples: Both<PreparationCost>[];
}

export function preparationOf({ map, samples }: Readings): MapPreparation {
  const figuresOf = (cost: 'prepareMs' | 'memoryBytes'): Figures => {
    const medianOf = (version: Version): number =>
      median(samples.flatMap((sample) => sample[version][cost] ?? []));
    return { before: medianOf(OLD), after: medianOf(NEW) };
  };
  return { map, ms: figuresOf('prepareMs'), bytes: figuresOf('memoryBytes') };
}

/** Why the preparation fails the gate, if that is certain. `limit` is a fraction. */
export function whyHeavier(readings: Readings, limit: number): string | undefined {
  const exceeds = ({ before, after }: Figures, notable: number): boolean =>
    before !== null && after > before * (1 + limit) && after > before + notable;
  const { map, ms, bytes: memory } = preparationOf(readings);
  if (exceeds(memory, NOTABLE_PREPARATION.bytes))
    return `preparing for ${map} keeps ${bytes(memory.after)}, against ${bytes(memory.before)}`;

  const { samples } = readings;
  if (samples.length < FEWEST_READINGS) return undefined;
  const timesOf = (version: Version): number[] => samples.map((sample) => sample[version].prepareMs);
  // Until there are enough samples, the new version's best time is held to the base's worst.
  const baseOf = samples.length < FEWEST_SAMPLES ? Math.max : Math.min;
  const best = { before: baseOf(...timesOf(OLD)), after: Math.min(...timesOf(NEW)) };
  // A busy machine can skew the medians, and a change of speed the best times, so both must exceed the limit.
  return exceeds(ms, NOTABLE_PREPARATION.ms) && exceeds(best, NOTABLE_PREPARATION.ms)
    ? `preparing for ${map} takes ${duration(ms.after)}, against ${duration(ms.before)}`
    : undefined;
}
