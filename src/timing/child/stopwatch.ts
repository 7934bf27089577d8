import { Bench } from 'tinybench';
import type { Solver } from '../../entrants/solver.js';
import type { OnProgress } from '../../pathfinders/algorithm.js';
import {
  BATCH_MS,
  type Stopwatch,
  type Timeable,
  type TimedTurns,
  type Turn,
  type TurnHooks,
  type WarmUp,
} from '../../problems/trial.js';
import { HEARTBEAT_MS } from '../messages.js';
import { ReadAudit } from './read-audit.js';
import type { StallMeter } from './stall-meter.js';

/** A switch to another process and back costs tens of microseconds, which spoils what is left of a shorter call. */
const MIN_CORRECTED_MS = 0.1;

export class Overdue extends Error {}

/** Times calls, and between them watches the time limit and tells the run that the process is alive. */
export class WatchfulStopwatch implements Stopwatch {
  /** tinybench's last two readings of the clock. */
  private readonly stamps = new Float64Array(2);
  private timesMs = new Float64Array(0);
  // The sequence under way. Its callbacks are made once, so that priming compiles the very ones that measure.
  private turns: readonly Turn[] = [];
  private turn!: Turn;
  private done = 0;
  /** The index of each trial's last turn. */
  private lastTurns = new Map<Turn, number>();
  private hooks: TurnHooks | undefined;
  private fault: TimedTurns['fault'];
  /** All the time spent in `wallTimeOf`, which is mostly waiting for another process. */
  awaitedMs = 0;
  /** How many calls so far were too short to be corrected for the stall that they had. */
  spoiledCalls = 0;
  private lastBeat = 0;
  private readonly reads = new ReadAudit();

  /** Without `stalls`, every time is the wall time. */
  constructor(
    readonly timeoutMs: number,
    private readonly beat: (built?: number) => void,
    readonly stalls?: StallMeter,
  ) {}

  timeTurns(turns: readonly Turn[], hooks?: TurnHooks): TimedTurns {
    if (this.timesMs.length < turns.length) this.timesMs = new Float64Array(turns.length);
    this.turns = turns;
    this.lastTurns = new Map(turns.map((turn, index) => [turn, index]));
    this.hooks = hooks;
    this.fault = undefined;
    this.done = 0;
    // A turn that is taken again uses up an iteration.
    while (!this.fault && this.done < turns.length) {
      const bench = new Bench({
        warmup: false,
        iterations: turns.length - this.done,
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

  timeBatch<Asked>(
    solver: Timeable<Asked>,
    problem: Asked,
    size: number,
  ): { callMs: number; returned: unknown } {
    let returned: unknown;
    let totalMs = 0;
    const callsTogether = solver.reset === undefined ? size : 1;
    for (let made = 0; made < size; made += callsTogether) {
      solver.reset?.();
      this.stalls?.start();
      const begun = performance.now();
      for (let call = 0; call < callsTogether; call++) returned = solver.solve(problem);
      totalMs += this.lessStalls(performance.now() - begun);
    }
    const callMs = totalMs / size;
    this.checkIn(callMs);
    return { callMs, returned };
  }

  timeRead(solver: Pick<Solver, 'convert'>, returned: unknown, callMs: number): number {
    if (solver.convert === undefined) return 0;
    this.stalls?.start();
    const begun = performance.now();
    const places = solver.convert(returned);
    const readMs = this.lessStalls(performance.now() - begun);
    this.checkIn(callMs + readMs);
    return this.reads.isSearch(solver, readMs, callMs, places) ? readMs : 0;
  }

  sizeBatch<Asked>(solver: Timeable<Asked>, problem: Asked, warmup: number): WarmUp & { size: number } {
    let firstCallMs: number | undefined;
    for (let size = 1, made = 0; ; ) {
      const begun = performance.now();
      const { callMs } = this.timeBatch(solver, problem, size);
      const batchMs = performance.now() - begun;
      firstCallMs ??= callMs;
      if (++made < warmup) continue;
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

  /** The same, with the time less stalls too, for work that this process does itself. */
  async timeWork<Result>(
    work: () => Promise<Result>,
  ): Promise<{ result: Result; wallMs: number; ownMs: number }> {
    this.stalls?.start();
    const timed = await this.wallTimeOf(work);
    return { ...timed, ownMs: this.lessStalls(timed.wallMs) };
  }

  /** Waits for what is no call, such as a program's start, for up to `graceMs` beyond a call's limit. */
  async withGrace<Result>(graceMs: number, work: Promise<Result>): Promise<Result> {
    const end = performance.now() + graceMs;
    const beating = setInterval(() => performance.now() < end && this.beat(), HEARTBEAT_MS);
    return work.finally(() => clearInterval(beating));
  }

  checkIn(callMs: number): void {
    if (callMs > this.timeoutMs) throw new Overdue();
    const now = performance.now();
    if (now - this.lastBeat < HEARTBEAT_MS) return;
    this.lastBeat = now;
    this.beat();
  }

  /** For one preparation, from its first word: it passes its progress on, and throws once it has taken too long. */
  watchPreparation(limitMs: number): OnProgress {
    let begun: number | undefined;
    return (built: number): void => {
      const now = performance.now();
      begun ??= now;
      if (now - begun > limitMs) throw new Overdue();
      if (now - this.lastBeat < HEARTBEAT_MS) return;
      this.lastBeat = now;
      this.beat(built);
    };
  }

  private lessStalls(wallMs: number): number {
    const lostMs = this.stalls?.lostMs(wallMs) ?? 0;
    if (lostMs > 0 && wallMs - lostMs < MIN_CORRECTED_MS) this.spoiledCalls++;
    return wallMs - lostMs;
  }

  /** tinybench sorts its samples; recording its clock readings keeps the order. */
  private readonly now = (): number => {
    const now = performance.now();
    this.stamps[0] = this.stamps[1];
    this.stamps[1] = now;
    return now;
  };

  private readonly beforeCall = (): void => {
    try {
      this.turn = this.turns[this.done];
      this.hooks?.enter?.(this.done);
      this.turn.before();
      this.stalls?.start();
      this.hooks?.before?.(this.done);
    } catch (error) {
      this.abandon(error);
    }
  };

  private readonly call = (): void => {
    try {
      this.turn.call();
    } catch (error) {
      this.abandon(error);
    }
  };

  private readonly afterCall = (): void => {
    if (this.fault) return;
    const { done, hooks, turn, spoiledCalls } = this;
    try {
      hooks?.after?.(done);
      const callMs = this.lessStalls(this.stamps[1] - this.stamps[0]);
      this.checkIn(callMs);
      this.timesMs[done] = callMs + turn.after(this.lastTurns.get(turn) === done, callMs);
    } catch (error) {
      this.abandon(error);
    }
    if (this.spoiledCalls === spoiledCalls || !hooks?.retake?.(done)) this.done++;
  };

  /** tinybench stops at a throw, but keeps only an `Error`. */
  private abandon(error: unknown): never {
    this.fault = { error };
    throw new Error('abandoned');
  }
}
