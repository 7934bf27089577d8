import { type Entry, replay } from './entries.js';
import type { Run } from './run.js';

/** A store returns this when the run has ended. */
export interface Saved {
  readonly run: Run;
  /** The run's rows are in this folder. */
  readonly folder?: string;
  /** The fault says why the result files could not be written, and where the rows are. */
  readonly fault?: string;
}

/** A store receives what a run has finished, one batch at a time. */
export interface RunStore {
  /** Returns `false` if the run should stop, because further work could not be kept. */
  append(entries: readonly Entry[]): boolean;
  /** The caller must call this once, however the run ends. */
  finish(): Promise<Saved>;
}

export function memoryStore(opening: readonly Entry[]): RunStore {
  const entries = [...opening];
  return {
    append(more: readonly Entry[]): boolean {
      entries.push(...more);
      return true;
    },
    finish: async (): Promise<Saved> => ({ run: (await replay(() => entries)).run }),
  };
}
