import type { Place } from '../model/contracts.js';
import type { Index, OnProgress } from '../pathfinders/algorithm.js';

/** An entrant's code, loaded for one map. Preparing is `build`, if there is one, and then `open`. */
export interface Engine {
  /** Done once in a run: each later process is handed the index. */
  build?(onProgress: OnProgress): Index | Promise<Index>;
  open(index?: Index): AnySolver | Promise<AnySolver>;
  /** Turns a problem into what the solver is asked, outside the timer. By default the two are the same. */
  toQuery?(problem: unknown): unknown;
}

/** An entrant prepared for a map, ready to be timed. */
export interface Solver<Problem = unknown, Answer = unknown> {
  /** It reads the map as it goes, so it need not be prepared again after a change. */
  readonly followsChanges?: boolean;
  /** Untimed, before each call. */
  readonly reset?: () => void;
  /** The timed call. In a replan, `touched` lists the nodes whose moves may have changed since the last plan. */
  solve(problem: Problem, touched?: readonly number[]): unknown;
  /** Runs the user's own conversion of what `solve` last returned, ahead of `read`, and gives the number of places in the path. */
  readonly convert?: (returned: unknown) => number;
  /** Makes sense of what `solve` last returned, outside the timer. */
  read(returned: unknown, problem: Problem): Answer | Failed;
  /** A solver with this has every call's answer verified, not only the last. It runs between timed calls. */
  isSame?(returned: unknown, answer: Answer): boolean;
}

/** A solver in another process. It reads its own clock, so that the way there and back is never measured. */
export interface SelfTimedSolver<Problem = unknown, Answer = unknown> {
  /** What it says that preparing took, if it says. */
  readonly prepareMs?: number;
  /** Each request starts it from cold, and takes far longer than the calls in it. */
  readonly startsAnew: boolean;
  /** Told all that it will be asked next, in order, it may answer them in one start. */
  expect?(problems: readonly Problem[]): void;
  /** A claim for each problem, in order. One that `startsAnew` calls `onProgress` while it is getting on. */
  ask(problems: readonly Problem[], onProgress: () => void): Promise<Claims<Answer>>;
}

export interface Claims<Answer = unknown> {
  readonly calls: readonly { readonly callMs: number; readonly answer: Answer | Failed }[];
  /** The length of the text that they came in, which took time to write and to read. One that `startsAnew` has none. */
  readonly characters?: number;
  /** They were made during an earlier request, so this one's wall time says nothing of them. */
  readonly isAhead?: boolean;
}

export type AnySolver<Problem = unknown, Answer = unknown> =
  Solver<Problem, Answer> | SelfTimedSolver<Problem, Answer>;

export function timesItself<Problem, Answer>(
  solver: AnySolver<Problem, Answer>,
): solver is SelfTimedSolver<Problem, Answer> {
  return 'ask' in solver;
}

/** The answer to a trip or a tour. */
export interface PathAnswer {
  readonly status: 'ok' | 'no-path' | 'negative-cycle';
  readonly path: Place[] | null;
  readonly cost: number | null;
  readonly expanded: number | null;
  readonly relaxations: number | null;
}

/** The answer to many agents. `no-path` is a proof that there is no plan, and `gave-up` is none. */
export interface CrowdAnswer {
  readonly status: 'ok' | 'no-path' | 'gave-up';
  /** Each agent's node at each time step. As places, a large plan would take ten times the memory. */
  readonly paths: number[][] | null;
  readonly expanded: number | null;
}

/** In place of an answer, or of any other reply. */
export interface Failed {
  readonly kind: 'failed';
  readonly status: 'unsupported' | 'wrong' | 'timeout' | 'crashed';
  readonly note: string;
}

/** This text begins the note of every row of an entrant that could not be prepared. */
export const WHILE_PREPARING = 'while preparing: ';

export function failed(status: Failed['status'], note: string): Failed {
  return { kind: 'failed', status, note };
}

export function isFailed(value: unknown): value is Failed {
  return (value as Partial<Failed> | undefined)?.kind === 'failed';
}

/** A failure that our code has found in an entrant and put into words, on its way to the entrant's row. */
export class EntrantFault extends Error {
  constructor(
    note: string,
    readonly status: Failed['status'] = 'crashed',
  ) {
    super(note);
  }
}
