import type { Code, Entrant, Introduction } from '../entrants/entrant.js';
import { type Failed, failed } from '../entrants/solver.js';
import type { MapData } from '../model/map.js';
import type { Problem } from '../problems/kind.js';
import type { Answers } from '../problems/trial.js';
import type { StowedIndex } from './child/stowage.js';
import type { MapSlice } from './map-slices.js';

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

/** The rows of some routes, to be timed in turns. */
export interface Rounds {
  readonly routes: readonly { readonly problem: Problem; readonly ids: readonly string[] }[];
  /** For `once`: primers, which those entrants answer untimed at the start of each stint. */
  readonly leadIns: Rounds['routes'];
  readonly warmup: number;
  readonly runs: number;
  readonly seed: number;
  /** By entrant: what priming found a call to take. */
  readonly callMs: ReadonlyMap<string, number>;
  /** Under `paper`, no further route is begun after this long. */
  readonly budgetMs: number;
  /** For `once`: each call's allocation is measured, and the reference search is timed beside them. */
  readonly isOnce: boolean;
}

/** The part of that request which a protocol chooses. */
export type RoundSettings = Omit<Rounds, 'routes' | 'leadIns' | 'callMs' | 'budgetMs'>;

export interface Measured extends Answers {
  readonly kind: 'measured';
  readonly samplesMs: number[];
  /** In this process. */
  readonly firstCallMs: number;
  readonly allocatedBytes?: number;
  /** How many samples were taken again after a stall. */
  readonly retaken?: number;
  /** The share of the time, lately, for which the process was kept from running. */
  readonly busy?: number;
  /** Where each sample has a process of its own: for each sample, the reference search's time, and the sample as a multiple of that. */
  readonly referenceMs?: number[];
  readonly relativeTimes?: number[];
}

/** What came of one entrant's trial. */
export type Outcome = Measured | Failed;

/** Each request, with its reply. */
export interface Exchanges {
  inspect: [{ source: string; module: string; code: Code }, { kind: 'inspected' } & Introduction];
  /** A part of the map that the next `load` lacks. */
  slice: [MapSlice, { kind: 'kept' }];
  /** `trials` has the URL of each kind's trial. With `removesStalls`, no time holds what the system took for other work. */
  load: [
    { map: MapData; trials: Record<string, string>; timeoutMs: number; removesStalls?: boolean },
    { kind: 'loaded' },
  ];
  /** `module` is that of the entrant's source. Given an `index`, it builds none. One that it builds comes back only if that took `returnsIndexAfterMs`, since it is a copy. */
  prepare: [
    {
      entrant: Entrant;
      module: string;
      weigh: boolean;
      limitMs: number;
      index?: StowedIndex;
      returnsIndexAfterMs?: number;
    },
    {
      kind: 'prepared';
      loadMs: number;
      prepareMs: number;
      memoryBytes: number | null;
      doubt?: string;
      index?: StowedIndex;
    },
  ];
  /** Asks each problem a few times. What the calls take beyond the quickest, and what the calls keep, is preparation. */
  callFirst: [
    { id: string; problems: readonly Problem[]; weigh: boolean },
    { kind: 'calledFirst'; prepareMs: number; memoryBytes: number | null },
  ];
  /** Runs the problems for `budgetMs`, over and over or `once`. */
  prime: [
    { id: string; problems: readonly Problem[]; budgetMs: number; once: boolean; batched: boolean },
    { kind: 'primed'; callMs: number },
  ];
  /** One reply for each task, in order. Once `budgetMs` is spent it begins no other task, and says `paused`. */
  time: [{ tasks: readonly Task[]; budgetMs: number }, Measured | { kind: 'paused' }];
  /** An outcome for each row of each route that it took. */
  rounds: [Rounds, { kind: 'rounded'; outcomes: Outcome[] }];
  /** All that the process keeps. */
  weigh: [object, { kind: 'weighed'; bytes: number }];
  /** Begins one side of a duel. */
  duel: [{ id: string; problems: readonly Problem[] }, { kind: 'begun' }];
  /** One call on each of the duel's problems with these indexes. */
  slot: [{ indexes: readonly number[] }, { kind: 'timed'; slotMs: number }];
  /** What the duel's calls have answered, by problem. */
  answers: [object, { kind: 'answered'; answers: Map<number, Answers | Failed> }];
  /** An outcome for each id, with one sample. */
  interleave: [Heat, { kind: 'interleaved'; outcomes: Outcome[] }];
}

export type Request = { [Kind in keyof Exchanges]: { kind: Kind } & Exchanges[Kind][0] }[keyof Exchanges];
export type Reply<Kind extends keyof Exchanges = keyof Exchanges> = Exchanges[Kind][1] | Failed;

/** The timing process is alive. In `rounds` it may name the row that it is about to call, or `null` once it will not say. */
export interface Heartbeat {
  readonly kind: 'alive';
  readonly row?: number | null;
  /** In `prepare`: the share of the index that has been built. */
  readonly built?: number;
}

/** Between calls, the timing process sends one at this interval. */
export const HEARTBEAT_MS = 100;

export function timedOut(timeoutMs: number): Failed {
  return failed('timeout', `a call took over ${timeoutMs / 1000} s (--timeout)`);
}
