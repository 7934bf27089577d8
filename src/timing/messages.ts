import type { Code, Entrant, Introduction } from '../entrants/entrant.js';
import { type Failed, failed } from '../entrants/solver.js';
import type { MapData } from '../model/map.js';
import type { Index } from '../pathfinders/algorithm.js';
import type { Problem } from '../problems/kind.js';
import type { Answers } from '../problems/trial.js';

// What a run and its timing process say to each other. The run asks one thing at a time.

/** The calls that make one row. */
export interface Task {
  readonly id: string;
  readonly problem: Problem;
  readonly warmup: number;
  readonly runs: number;
}

/** A route's entrants, to be timed in turns within one process. */
export interface Heat {
  readonly ids: readonly string[];
  readonly problem: Problem;
  readonly warmup: number;
  readonly rounds: number;
  readonly seed: number;
}

export interface Measured extends Answers {
  readonly kind: 'measured';
  readonly samplesMs: number[];
  /** From a heat: for each sample, the reference search's time, and the sample as a multiple of that. */
  readonly referenceMs?: number[];
  readonly relativeTimes?: number[];
}

/** What came of one entrant's trial. */
export type Outcome = Measured | Failed;

/** Each request, with its reply. */
export interface Exchanges {
  inspect: [{ source: string; code: Code }, { kind: 'inspected' } & Introduction];
  /** `trials` has the URL of each kind's trial. */
  load: [{ map: MapData; trials: Record<string, string>; timeoutMs: number }, { kind: 'loaded' }];
  /** Given an `index`, it builds none. One that it builds comes back only with `returnsIndex`, since that is a copy. */
  prepare: [
    { entrant: Entrant; weigh: boolean; index?: Index; returnsIndex?: boolean },
    { kind: 'prepared'; prepareMs: number; memoryBytes: number | null; doubt?: string; index?: Index },
  ];
  /** Runs the problems for `budgetMs`, over and over or `once`. */
  prime: [
    { id: string; problems: readonly Problem[]; budgetMs: number; once: boolean; batched: boolean },
    { kind: 'primed'; callMs: number },
  ];
  /**
   * One reply for each task, in order: at once, or with `holdReplies` after the last. The `leadIn` gets none.
   * Once `budgetMs` is spent it begins no other task, and says `paused`.
   */
  time: [
    { leadIn: readonly Task[]; tasks: readonly Task[]; holdReplies: boolean; budgetMs: number },
    Measured | { kind: 'paused' },
  ];
  /** An outcome for each id, with one sample. */
  interleave: [Heat, { kind: 'interleaved'; outcomes: Outcome[] }];
}

export type Request = { [Kind in keyof Exchanges]: { kind: Kind } & Exchanges[Kind][0] }[keyof Exchanges];
export type Reply<Kind extends keyof Exchanges = keyof Exchanges> = Exchanges[Kind][1] | Failed;

/** Between calls, the timing process says at this interval that it is alive. */
export const HEARTBEAT_MS = 100;

export function timedOut(timeoutMs: number): Failed {
  return failed('timeout', `a call took over ${timeoutMs / 1000} s (--timeout)`);
}
