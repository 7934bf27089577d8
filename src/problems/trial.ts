import type { AnySolver, Failed, Solver } from '../entrants/solver.js';
import type { AnyMap } from '../model/map.js';
import type { Problem } from './kind.js';

/** A batch lasts about ten thousand times what a reading of the clock costs. */
export const BATCH_MS = 0.4;

/** One entrant's calls on one problem, in a timing process. */
export interface Trial<Answer = unknown> {
  /** Makes exactly `warmup + runs` calls back to back, and gives all their times, in order. */
  timeCalls(warmup: number, runs: number): number[] | Promise<number[]>;
  /** Makes at least that many calls, and at least one, to be ready for `timeBatch`. */
  warmUp(calls: number): WarmUp | Promise<WarmUp>;
  /** The time of a call, from as many as it takes to read it well. */
  timeBatch(): number | Promise<number>;
  /** Its calls one at a time, to be timed among those of other trials. A call that must be awaited cannot be. */
  readonly turn?: Turn;
  /** Whether each `timeBatch` is exactly one call, so that it can take turns by that. */
  readonly isBatchOneCall?: boolean;
  /** Takes up the entrant's solver again, after a fault in another trial has had it replaced. */
  renew?(): Promise<void>;
  conclude(): Answers<Answer> | Failed;
}

export interface WarmUp {
  readonly firstCallMs: number;
  /** Of one of the last. */
  readonly callMs: number;
}

/** One call. Only `call` is timed. */
export interface Turn {
  before(): void;
  call(): void;
  /**
   * Takes the answer, and gives the time of a `read` that counts with the call, or 0.
   * With `isLast`, its solver may next be asked something else, and its trial be concluded.
   */
  after(isLast: boolean, callMs: number): number;
}

/** What came of a sequence of turns. After a fault, the times are those of the turns before the one that had it. */
export interface TimedTurns {
  readonly timesMs: number[];
  readonly fault?: { readonly error: unknown };
}

/** Runs round each turn, outside the timer. */
export interface TurnHooks {
  /** Ahead of the turn's own `before`; `before` and `after` are next to the call. */
  enter?(turn: number): void;
  before?(turn: number): void;
  after?(turn: number): void;
  /** Asked when a stall has spoiled the turn's time: whether to take the turn again. */
  retake?(turn: number): boolean;
}

export interface Answers<Answer = unknown> {
  /** That of the last call. */
  readonly answer: Answer;
  /** Every other distinct one that was seen, as JSON, which takes a tenth of the memory. */
  readonly otherAnswers: readonly string[];
  /** The kind's metrics that are times. */
  readonly times?: Readonly<Record<string, number>>;
  /** The part of a typical call's time that was spent in a plug-in's `read`. It is 0 where that only converts. */
  readonly readMs?: number;
  /** Why the times that the entrant claimed cannot be right. */
  readonly doubt?: string;
}

export type StartTrial<Own extends Problem = Problem> = (problem: Own, rig: Rig) => Promise<Trial>;

/** What a timing process lends a trial. */
export interface Rig {
  /** The process's own copy. A trial that changes it must put it back. */
  readonly map: AnyMap;
  readonly stopwatch: Stopwatch;
  /** Prepared for the map as it was loaded. */
  solver(): Promise<AnySolver>;
  /** Another one, prepared from nothing for the map as it stands. */
  prepareAgain(): Promise<{ solver: AnySolver; prepareMs: number }>;
  /** To be called once a changed map has been put back. */
  afterChanges(): void;
}

export type Timeable<Asked> = Pick<Solver<Asked>, 'solve' | 'reset'>;

/** The only reader of the clock. Each method throws once a call has run over the time limit. */
export interface Stopwatch {
  /** Through tinybench, as the study's protocol asks. It does not throw. */
  timeTurns(turns: readonly Turn[], hooks?: TurnHooks): TimedTurns;
  timeBatch<Asked>(
    solver: Timeable<Asked>,
    problem: Asked,
    size: number,
  ): { callMs: number; returned: unknown };
  /** Has a plug-in's `read` convert what the call returned. Gives its time if that is more than converting can take, and else 0. */
  timeRead(solver: Pick<Solver, 'convert'>, returned: unknown, callMs: number): number;
  /** Makes the warm-up calls, and as many more as it takes to learn how many fill a batch. */
  sizeBatch<Asked>(solver: Timeable<Asked>, problem: Asked, warmup: number): WarmUp & { size: number };
  /** For an entrant that times itself: how long it really took. */
  wallTimeOf<Result>(work: () => Promise<Result>): Promise<{ result: Result; wallMs: number }>;
  /** For a call whose time is a sum of parts. */
  checkIn(callMs: number): void;
}
