import type { AnySolver, Failed, Solver } from '../entrants/solver.js';
import type { AnyMap } from '../model/map.js';
import type { Problem } from './kind.js';

/** A batch lasts about ten thousand times what a reading of the clock costs. */
export const BATCH_MS = 0.4;

/** One entrant's calls on one problem, in a timing process. */
export interface Trial<Answer = unknown> {
  /** Makes exactly `warmup + runs` calls, and gives the times of the last `runs`, in order. */
  timeCalls(warmup: number, runs: number): number[] | Promise<number[]>;
  /** Makes at least that many calls, to be ready for `timeBatch`. Gives the time of a call. */
  warmUp(calls: number): number | Promise<number>;
  /** The time of a call, from as many as it takes to read it well. */
  timeBatch(): number | Promise<number>;
  conclude(): Answers<Answer> | Failed;
}

export interface Answers<Answer = unknown> {
  /** That of the last call. */
  readonly answer: Answer;
  /** Every other distinct one that was seen, as JSON, which takes a tenth of the memory. */
  readonly otherAnswers: readonly string[];
  /** The kind's metrics that are times. */
  readonly times?: Readonly<Record<string, number>>;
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
  /** `audit` sees what each call but the last returned, outside the timer. */
  timeCalls<Asked>(
    solver: Timeable<Asked>,
    problem: Asked,
    warmup: number,
    runs: number,
    audit?: (returned: unknown) => void,
  ): { samplesMs: number[]; returned: unknown };
  timeBatch<Asked>(
    solver: Timeable<Asked>,
    problem: Asked,
    size: number,
  ): { callMs: number; returned: unknown };
  /** Makes the warm-up calls, and as many more as it takes to learn how many fill a batch. */
  sizeBatch<Asked>(solver: Timeable<Asked>, problem: Asked, warmup: number): { size: number; callMs: number };
  /** For an entrant that times itself: how long it really took. */
  wallTimeOf<Result>(work: () => Promise<Result>): Promise<{ result: Result; wallMs: number }>;
  /** For a call whose time is a sum of parts. */
  checkIn(callMs: number): void;
}
