import { median } from 'simple-statistics';
import { valueFor } from '../model/collections.js';
import type { Row } from '../results/schema.js';

/** Warm processor caches and a trained branch predictor were not seen to give more than this. */
const WARMTH_FACTOR = 8;
const WARMTH_MS = 0.004;
/** Where nothing was primed, an entrant's first row is slow to begin with for the compiler's sake. */
const FEWEST_COLD_ROWS = 2;
/** On a busy machine, two stalls can be most of a short file's rows. */
const FEWEST_IN_A_MAJORITY = 3;
/** A cache may hold only some routes, such as the long ones. */
const FEWEST_SUSPECTS = 5;
const TELLING_SHARE = 0.15;

function isSuspect(firstCallMs: number, repeatMs: number): boolean {
  return firstCallMs > WARMTH_FACTOR * repeatMs + WARMTH_MS;
}

/** Finds the entrants whose repeats of a query are far quicker than its first call. Stalls can do that to a row or two, but not to many. */
export class CacheWatch {
  private readonly tallies = new Map<string, { suspect: number; all: number }>();

  constructor(private readonly isPrimed: (id: string) => boolean) {}

  /** Once for each row. */
  see(id: string, firstCallMs: number, samplesMs: number[]): void {
    const tally = valueFor(this.tallies, id, () => ({ suspect: 0, all: 0 }));
    tally.all++;
    tally.suspect += Number(isSuspect(firstCallMs, median(samplesMs)));
  }

  /** The row's note, if it is one such of an entrant that has many such. */
  noteOn({ algorithm, firstCallMs, medianMs }: Row): string | undefined {
    if (firstCallMs === null || medianMs === null || !isSuspect(firstCallMs, medianMs)) return undefined;
    if (!this.hasEvidenceOn(algorithm)) return undefined;
    const times = Math.round(firstCallMs / Math.max(medianMs, 1e-6));
    return `it seems to cache: its repeats are ${times}× quicker than its first call; --protocol once times it fairly`;
  }

  private hasEvidenceOn(id: string): boolean {
    const { suspect = 0, all = 0 } = this.tallies.get(id) ?? {};
    const isEvery = suspect === all && all >= (this.isPrimed(id) ? 1 : FEWEST_COLD_ROWS);
    const isMost = suspect >= FEWEST_IN_A_MAJORITY && 2 * suspect > all;
    const isMany = suspect >= FEWEST_SUSPECTS && suspect > TELLING_SHARE * all;
    return isEvery || isMost || isMany;
  }
}
