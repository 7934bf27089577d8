// The stopwatch is the only code that reads the clock round an entrant's call.
import { Bench } from 'tinybench';
import type { OnProgress } from '../../algorithms/pathfinders/algorithm.js';
import type { PathsSize, Solver } from '../../problems/solver.js';
import { HEARTBEAT_MS } from '../messages.js';

/** A batch lasts about ten thousand times as long as a reading of the clock. */
export const BATCH_MS = 0.4;
/** A switch to another process and back costs tens of microseconds, which spoils what is left of a shorter call. */
const MIN_CORRECTED_MS = 0.1;

/** Of the three parts of a synchronous call, only `call` is timed. */
export interface SyncCall {
  before(): void;
  call(): void;
  /**
   * Takes the answer, and returns the time of a `read` that counts with the call, or 0.
   * `isLast` says that the sequence has no later call on this object.
   */
  after(isLast: boolean, callMs: number): number;
}

/** The hooks run round each call of a sequence, outside the timer, and are given the call's index. */
export interface CallHooks {
  /** `enter` runs ahead of the call's own `before`. The hooks `before` and `after` run right next to the timer. */
  enter(call: number): void;
  before(call: number): void;
  after(call: number): void;
  /** Says whether a call that a stall has spoiled is made again. */
  retakes(call: number): boolean;
}

/** A fault ends a sequence. The times are then those of the calls before the one that had the fault. */
export interface TimedCalls {
  readonly timesMs: number[];
  readonly fault?: { readonly error: unknown };
}

export interface Calibration {
  readonly firstCallMs: number;
  /** A call took this long in the last batch of the calibration. */
  readonly callMs: number;
}

export interface StallDetector {
  start(): void;
  /** Returns the time that the system took from the call which began after `start` and has just ended. */
  lostMs(callMs: number): number;
}

type Timeable<Query> = Pick<Solver<Query>, 'solve' | 'reset'>;

export class TimeLimitError extends Error {}

/** Times calls. Between them it enforces the time limit, by throwing, and tells the runner that the process is alive. */
export class Stopwatch {
  /** These are tinybench's last two readings of the clock. */
  private readonly stamps = new Float64Array(2);
  private timesMs = new Float64Array(0);
  // These fields hold the sequence under way. Its callbacks are made once, so that priming compiles the very ones that measure.
  private calls: readonly SyncCall[] = [];
  private current!: SyncCall;
  private done = 0;
  private lastIndexes = new Map<SyncCall, number>();
  private hooks!: CallHooks;
  private fault: TimedCalls['fault'];
  /** `wallTimeOf` has taken this long in all, mostly in waiting for another process. */
  awaitedMs = 0;
  /** This many calls had a stall and were too short to be corrected for it. */
  spoiledCalls = 0;
  private lastHeartbeat = 0;
  private readonly reads = new ReadAudit();

  /** Without `stalls`, every time is the wall time. */
  constructor(
    readonly timeoutMs: number,
    private readonly sendHeartbeat: (built?: number) => void,
    readonly stalls?: StallDetector,
  ) {}

  /** Times each call through tinybench, as the study's protocol asks. This method does not throw. */
  timeCalls(calls: readonly SyncCall[], hooks: CallHooks): TimedCalls {
    if (this.timesMs.length < calls.length) this.timesMs = new Float64Array(calls.length);
    this.calls = calls;
    this.lastIndexes = new Map(calls.map((call, index) => [call, index]));
    this.hooks = hooks;
    this.fault = undefined;
    this.done = 0;
    // A call that is made again uses up an iteration.
    while (!this.fault && this.done < calls.length) {
      const bench = new Bench({
        warmup: false,
        iterations: calls.length - this.done,
        time: 0,
        now: this.now,
      });
      // Without `async: false`, tinybench makes one more call to find out.
      bench.add('call', this.call, { async: false, beforeEach: this.beforeCall, afterEach: this.afterCall });
      bench.runSync();
    }
    const toNanosecond = (ms: number): number => Math.round(ms * 1e6) / 1e6;
    return { timesMs: Array.from(this.timesMs.subarray(0, this.done), toNanosecond), fault: this.fault };
  }

  /** Times the calls under one reading of the clock, or one by one where a `reset` must run between them. */
  timeBatch<Query>(
    solver: Timeable<Query>,
    problem: Query,
    size: number,
  ): { callMs: number; returned: unknown } {
    let returned: unknown;
    let totalMs = 0;
    const callsTogether = solver.reset === undefined ? size : 1;
    for (let made = 0; made < size; made += callsTogether) {
      solver.reset?.(problem);
      this.stalls?.start();
      const begun = performance.now();
      for (let call = 0; call < callsTogether; call++) returned = solver.solve(problem);
      totalMs += this.lessStalls(performance.now() - begun);
    }
    const callMs = totalMs / size;
    this.checkLimit(callMs);
    return { callMs, returned };
  }

  /** Has a plug-in's `read` convert what a call returned. Returns the time if that is more than converting can take, or else 0. */
  timeRead(solver: Pick<Solver, 'conversion'>, returned: unknown, callMs: number): number {
    if (solver.conversion === undefined) return 0;
    this.stalls?.start();
    const begun = performance.now();
    solver.conversion.run(returned);
    const readMs = this.lessStalls(performance.now() - begun);
    this.checkLimit(callMs + readMs);
    return this.reads.isSearch(solver, readMs, callMs, solver.conversion.size()) ? readMs : 0;
  }

  /** Makes the given number of calls, and as many more as it takes to learn how many fill a batch. */
  calibrate<Query>(
    solver: Timeable<Query>,
    problem: Query,
    minCalls: number,
  ): Calibration & { size: number } {
    let firstCallMs: number | undefined;
    for (let size = 1, made = 0; ; ) {
      const begun = performance.now();
      const { callMs } = this.timeBatch(solver, problem, size);
      const batchMs = performance.now() - begun;
      firstCallMs ??= callMs;
      if (++made < minCalls) continue;
      if (batchMs >= BATCH_MS / 2) return { size, firstCallMs, callMs };
      size = Math.ceil(size * Math.min(8, BATCH_MS / batchMs));
    }
  }

  async wallTimeOf<Result>(work: () => Promise<Result>): Promise<{ result: Result; wallMs: number }> {
    const begun = performance.now();
    const result = await work();
    const wallMs = performance.now() - begun;
    this.awaitedMs += wallMs;
    return { result, wallMs };
  }

  /** Times work that this process does itself. `ownMs` is the wall time less any stalls. */
  async timeWork<Result>(
    work: () => Promise<Result>,
  ): Promise<{ result: Result; wallMs: number; ownMs: number }> {
    this.stalls?.start();
    const timed = await this.wallTimeOf(work);
    return { ...timed, ownMs: this.lessStalls(timed.wallMs) };
  }

  /** Keeps the heartbeat going for up to `graceMs` during work that is not a call, such as a program's start. */
  async withGrace<Result>(graceMs: number, work: Promise<Result>): Promise<Result> {
    const end = performance.now() + graceMs;
    const beating = setInterval(() => performance.now() < end && this.sendHeartbeat(), HEARTBEAT_MS);
    return work.finally(() => clearInterval(beating));
  }

  checkLimit(callMs: number): void {
    if (callMs > this.timeoutMs) throw new TimeLimitError();
    const now = performance.now();
    if (now - this.lastHeartbeat < HEARTBEAT_MS) return;
    this.lastHeartbeat = now;
    this.sendHeartbeat();
  }

  /** The callback passes on one preparation's progress, and throws once `limitMs` has passed since its first report. */
  watchPreparation(limitMs: number): OnProgress {
    let begun: number | undefined;
    return (built: number): void => {
      const now = performance.now();
      begun ??= now;
      if (now - begun > limitMs) throw new TimeLimitError();
      if (now - this.lastHeartbeat < HEARTBEAT_MS) return;
      this.lastHeartbeat = now;
      this.sendHeartbeat(built);
    };
  }

  private lessStalls(wallMs: number): number {
    const lostMs = this.stalls?.lostMs(wallMs) ?? 0;
    if (lostMs > 0 && wallMs - lostMs < MIN_CORRECTED_MS) this.spoiledCalls++;
    return wallMs - lostMs;
  }

  /** tinybench sorts its samples, so its clock readings are recorded here to keep their order. */
  private readonly now = (): number => {
    const now = performance.now();
    this.stamps[0] = this.stamps[1];
    this.stamps[1] = now;
    return now;
  };

  private readonly beforeCall = (): void => {
    try {
      this.current = this.calls[this.done];
      this.hooks.enter(this.done);
      this.current.before();
      this.stalls?.start();
      this.hooks.before(this.done);
    } catch (error) {
      this.abandon(error);
    }
  };

  private readonly call = (): void => {
    try {
      this.current.call();
    } catch (error) {
      this.abandon(error);
    }
  };

  private readonly afterCall = (): void => {
    if (this.fault) return;
    const { done, hooks, current, spoiledCalls } = this;
    try {
      hooks.after(done);
      const callMs = this.lessStalls(this.stamps[1] - this.stamps[0]);
      this.checkLimit(callMs);
      this.timesMs[done] = callMs + current.after(this.lastIndexes.get(current) === done, callMs);
    } catch (error) {
      this.abandon(error);
    }
    if (this.spoiledCalls === spoiledCalls || !hooks.retakes(done)) this.done++;
  };

  /** Foreign code may throw any value and tinybench keeps only an `Error`, so the value is saved before a new throw stops tinybench. */
  private abandon(error: unknown): never {
    this.fault = { error };
    throw new Error('abandoned');
  }
}

/** Converting a path may take this long. A long search leaves the caches cold, hence the share of the search. */
const CONVERSION = { fixedMs: 0.0005, perPlaceMs: 0.001, shareOfSearch: 0.1 };
/**
 * A search that has made the paths in any form took at least a quarter as long as converting each of their places
 * once. The units of a field share their places, so its paths may take that many times longer.
 */
const MAX_READ_OVER_FIND = 4;
/** A single `read` that is this many times over its allowance is a search. A cold call or a short collection is less. */
const FAR_OVER = 10;
/** This many calls are enough to overturn the majority. */
const MAX_LEAD = 8;

/** Tells a plug-in's `read` that searches from one that converts. Single calls are noisy, so the recent majority decides. */
class ReadAudit {
  /** A solver's lead is the number of its recent reads over the allowance, less the number under it. */
  private readonly leads = new WeakMap<object, number>();

  isSearch(solver: object, readMs: number, findMs: number, { places, overlap }: PathsSize): boolean {
    const { fixedMs, perPlaceMs, shareOfSearch } = CONVERSION;
    const allowedMs = fixedMs + perPlaceMs * Math.max(1, places) + shareOfSearch * findMs;
    const isOver = readMs > Math.min(allowedMs, fixedMs + MAX_READ_OVER_FIND * findMs * overlap);
    const lead = Math.max(-MAX_LEAD, Math.min(MAX_LEAD, (this.leads.get(solver) ?? 0) + (isOver ? 1 : -1)));
    this.leads.set(solver, lead);
    return lead > 0 || readMs > FAR_OVER * allowedMs;
  }
}
