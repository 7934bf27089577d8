// Holds the cost of preparing for each map to the base's.
import { median } from 'simple-statistics';
import { bytes, duration } from '../reports/units.js';
import { NOTABLE_PREPARATION } from '../results/payoffs.js';
import { FEWEST_SAMPLES } from '../stats/slowdown.js';
import type { PreparationCost } from '../timing/child/preparation.js';
import { type Both, NEW, OLD } from '../timing/duel-slots.js';
import type { Figures, MapPreparation } from './result.js';

/** With fewer, a change of the machine's speed could part one version's times from all of the other's. */
const FEWEST_READINGS = 4;

/** What each sample found on one map. */
export interface Readings {
  readonly map: string;
  readonly samples: Both<PreparationCost>[];
}

export function preparationOf({ map, samples }: Readings): MapPreparation {
  const figuresOf = (cost: 'prepareMs' | 'memoryBytes'): Figures => {
    const [before, after] = [OLD, NEW].map((version) =>
      median(samples.flatMap((sample) => sample[version][cost] ?? [])),
    );
    return { before, after };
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
  const timesOf = (version: number): number[] => samples.map((sample) => sample[version].prepareMs);
  const after = Math.min(...timesOf(NEW));
  // A busy machine can part two medians, and a change of speed two best times, so both must show it.
  const isCertain =
    samples.length >= FEWEST_SAMPLES
      ? [ms, { before: Math.min(...timesOf(OLD)), after }].every((own) =>
          exceeds(own, NOTABLE_PREPARATION.ms),
        )
      : samples.length >= FEWEST_READINGS &&
        exceeds({ before: Math.max(...timesOf(OLD)), after }, NOTABLE_PREPARATION.ms);
  return isCertain
    ? `preparing for ${map} takes ${duration(ms.after)}, against ${duration(ms.before)}`
    : undefined;
}
