// A solver is an entrant that is prepared for a map. An adapter makes one out of a plug-in or a program.

import type { AnyMap } from '../maps/map.js';
import type { Ability, GuaranteeKind, Place, Update } from '../maps/types.js';

/** A conversion is the user's own code that turns what `solve` last returned into paths, ahead of `read`. */
export interface Conversion {
  run(returned: unknown): void;
  /** Measures the paths of the last conversion. */
  size(): PathsSize;
}

export interface PathsSize {
  readonly places: number;
  /** The paths pass each of their places this many times, on average. */
  readonly overlap: number;
}

/** A difference lists each place or edge that is not as the solver last saw it. An edge is listed for each direction. */
export interface Difference extends Update {
  /** The moves from these nodes may have changed. */
  readonly touched: readonly number[];
}

export interface Solver<Query = unknown, Answer = unknown> {
  /** These solvers share this one's preparation, and answer the kinds that they are listed under. */
  readonly others?: Readonly<Record<string, Solver>>;
  /** `update` is timed. A solver without it is prepared again after each change to the map. */
  update?(difference: Difference): void;
  /** `reset` runs before each call, and is not timed. */
  reset?(query: Query): void;
  /** `solve` is the timed call. In a replan, `touched` lists the nodes whose moves may have changed since the last plan. */
  solve(query: Query, touched?: readonly number[]): unknown;
  /** A real-time search gives the time of the slowest step in its last call. */
  slowestStepMs?(): number | undefined;
  /** A built-in solver tells this `SearchObserver` of its searches, for a trace. */
  observe?(observer: {
    reached(node: number, parent: number, distance?: number): void;
    settled(node: number): void;
  }): void;
  readonly conversion?: Conversion;
  /** Turns what `solve` last returned into an answer, outside the timer. */
  read(returned: unknown, query: Query): Answer | Failed;
  /** A solver with this method has every call's answer verified, not only the last. The method runs between timed calls. */
  isSame?(returned: unknown, answer: Answer): boolean;
}

/** A self-timed solver lives in another process, and reads its own clock. */
export interface SelfTimedSolver<Query = unknown, Answer = unknown> {
  /** The solver claims that preparing took this long. */
  readonly prepareMs?: number;
  /** Each request starts the solver's process anew, which takes far longer than the calls in it. */
  readonly startsAnew: boolean;
  /** Tells the solver all that it will be asked next, in order, so that it can answer them in one start. */
  expect?(queries: readonly Query[]): void;
  /** Returns the time that the solver claims for following a change. Without this method, it is prepared again. */
  update?(difference: Difference): Promise<number>;
  /** Returns a claim for each query, in order. A solver that `startsAnew` calls `onProgress` while it makes progress. */
  ask(queries: readonly Query[], onProgress: () => void): Promise<Claims<Answer>>;
}

export interface Claims<Answer = unknown> {
  readonly calls: readonly { readonly callMs: number; readonly answer: Answer | Failed }[];
  /** The claims came in a text of this length, which took time to write and to read. */
  readonly characters?: number;
  /** The calls were made during an earlier request, so this request's wall time says nothing about them. */
  readonly isAhead?: boolean;
}

export type AnySolver<Query = unknown, Answer = unknown> =
  Solver<Query, Answer> | SelfTimedSolver<Query, Answer>;

export function timesItself<Query, Answer>(
  solver: AnySolver<Query, Answer>,
): solver is SelfTimedSolver<Query, Answer> {
  return 'ask' in solver;
}

/** An adapter says how a user's own code answers one kind of problem. It runs in the timing process, so it imports little. */
export interface Adapter<Query = unknown, Answer = unknown> {
  readonly kind: string;
  /** A plug-in or a program declares this word as its `solves`. */
  readonly solves: string;
  /** Code that solves several kinds answers this one only if it supports this ability. */
  readonly ability?: Ability;
  /** An entrant without the ability is asked these problems in turn. Their answers are the `parts` of its own. */
  split?(problem: Query): object[];
  readonly guarantees: readonly GuaranteeKind[];
  /** Returns the map that the code is given, or the reason why none of its answers could be verified there. */
  mapFor(map: AnyMap, guarantee: GuaranteeKind): AnyMap | string;
  /** Wraps what a plug-in's `prepare` returned, and throws an `EntrantError` if that lacks the kind's function. */
  pluginSolver(prepared: unknown, map: AnyMap, dialect: Dialect): Solver<Query, Answer>;
  askProgram(
    program: ProgramChannel,
    queries: readonly Query[],
    map: AnyMap,
    dialect: Dialect,
  ): Promise<Claims<Answer>>;
}

/** A user's code declares what it can be asked, and how it writes its paths. */
export interface Dialect {
  readonly guarantee: GuaranteeKind;
  readonly supports?: readonly Ability[];
  /** With `waypoints`, a path lists only the ends of its straight and diagonal runs. */
  readonly paths?: 'waypoints';
  /** The code has listed `update` among what it supports. */
  readonly takesUpdates?: boolean;
}

/** An adapter talks to a program through this channel. */
export interface ProgramChannel {
  /** Sends one line of JSON, and returns the reply with the length of its line. */
  ask(request: object): Promise<{ reply: Record<string, unknown>; characters: number }>;
  /** Reads the time in a reply. `subject` names the reply in the error message. */
  claimedMs(reply: Record<string, unknown>, subject: string): number;
  /** Ends the program, since nothing that it says after a fault can be matched to a request. */
  fail(fault: string): never;
}

/** An answer of this type is a single path, which may pass through several stops. */
export interface PathAnswer {
  readonly status: 'ok' | 'no-path' | 'negative-cycle' | 'gave-up';
  readonly path: Place[] | null;
  /** If the path was filled in between waypoints, these are the places that the code gave. */
  readonly waypoints?: Place[];
  readonly cost: number | null;
  readonly expanded: number | null;
  readonly relaxations: number | null;
}

export const NO_PATH: PathAnswer = {
  status: 'no-path',
  path: null,
  cost: null,
  expanded: null,
  relaxations: null,
};

/** A plan has a path for each agent. `no-path` is a proof that there is no plan, and `gave-up` is not. */
export interface PlanAnswer {
  readonly status: 'ok' | 'no-path' | 'gave-up';
  /** A path has the agent's node at each time step. As places, a large plan would take ten times the memory. */
  readonly paths: number[][] | null;
  readonly expanded: number | null;
}

/** A failure stands in place of an answer, or of any other reply from a timing process. */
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

/** Our own code throws this error for a fault that it finds in an entrant. The message becomes the note of the entrant's row. */
export class EntrantError extends Error {
  constructor(
    note: string,
    readonly status: Failed['status'] = 'crashed',
  ) {
    super(note);
  }
}
