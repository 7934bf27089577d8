import { type Failed, isFailed } from '../../entrants/solver.js';
import type { Problem } from '../../problems/kind.js';
import type { Trial } from '../../problems/trial.js';

/** One row's calls, while they take turns with those of others. */
export class Lane {
  /** Of every call so far, the warm-up included. */
  readonly timesMs: number[] = [];
  allocatedBytes: number | undefined;
  retaken = 0;
  /** An error from a timer or a promise that one of its calls started. */
  strayError: { error: unknown } | undefined;
  isOpen = true;

  constructor(
    /** Its place among the request's rows. */
    readonly row: number,
    readonly id: string,
    readonly problem: Problem,
    public trial: Trial | Failed,
  ) {}

  /** Unless it has failed. */
  get live(): Trial | undefined {
    return isFailed(this.trial) ? undefined : this.trial;
  }
}
