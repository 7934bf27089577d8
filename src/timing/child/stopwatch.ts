import { Bench } from 'tinybench';
import { BATCH_MS, type Stopwatch, type Timeable } from '../../problems/trial.js';
import { HEARTBEAT_MS } from '../messages.js';
import { toError } from './failures.js';

export class Overdue extends Error {}

/** Times calls, and between them watches the time limit and tells the run that the process is alive. */
export class WatchfulStopwatch implements Stopwatch {
  private stamps = new Float64Array(0);
  private stampCount = 0;
  private lastBeat = 0;

  constructor(
    readonly timeoutMs: number,
    private readonly beat: () => void,
  ) {}

  /** Through tinybench, as the study's protocol asks. */
  timeCalls<Asked>(
    solver: Timeable<Asked>,
    problem: Asked,
    warmup: number,
    runs: number,
    audit?: (returned: unknown) => void,
  ): { samplesMs: number[]; returned: unknown } {
    let returned: unknown;
    const call = (): void => {
      try {
        returned = solver.solve(problem);
      } catch (error) {
        // tinybench would replace anything else with a blank Error.
        throw toError(error);
      }
    };
    const auditAndReset = (): void => {
      if (this.stampCount > 0) audit?.(returned);
      solver.reset?.();
    };
    const samplesMs = this.runBench(call, audit ? auditAndReset : solver.reset, warmup, runs);
    return { samplesMs, returned };
  }

  timeBatch<Asked>(
    solver: Timeable<Asked>,
    problem: Asked,
    size: number,
  ): { callMs: number; returned: unknown } {
    let returned: unknown;
    let totalMs = 0;
    if (solver.reset === undefined) {
      const begun = performance.now();
      for (let call = 0; call < size; call++) returned = solver.solve(problem);
      totalMs = performance.now() - begun;
    } else {
      for (let call = 0; call < size; call++) {
        solver.reset();
        const begun = performance.now();
        returned = solver.solve(problem);
        totalMs += performance.now() - begun;
      }
    }
    const callMs = totalMs / size;
    this.checkIn(callMs);
    return { callMs, returned };
  }

  sizeBatch<Asked>(
    solver: Timeable<Asked>,
    problem: Asked,
    warmup: number,
  ): { size: number; callMs: number } {
    for (let made = 1; made < warmup; made++) this.timeBatch(solver, problem, 1);
    for (let size = 1; ; ) {
      const begun = performance.now();
      const { callMs } = this.timeBatch(solver, problem, size);
      const batchMs = performance.now() - begun;
      if (batchMs >= BATCH_MS / 2) return { size, callMs };
      size = Math.ceil(size * Math.min(8, BATCH_MS / batchMs));
    }
  }

  async wallTimeOf<Result>(work: () => Promise<Result>): Promise<{ result: Result; wallMs: number }> {
    const begun = performance.now();
    const result = await work();
    return { result, wallMs: performance.now() - begun };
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

  private runBench(
    call: () => void,
    before: (() => void) | undefined,
    warmup: number,
    runs: number,
  ): number[] {
    if (this.stamps.length < 2 * (warmup + runs)) this.stamps = new Float64Array(2 * (warmup + runs));
    const bench = new Bench({
      warmup: warmup > 0,
      warmupIterations: Math.max(1, warmup),
      warmupTime: 0,
      iterations: runs,
      time: 0,
      throws: true,
      now: this.now,
    });
    // Without `async: false`, tinybench makes one more call to find out.
    bench.add('call', call, { async: false, beforeEach: before, afterEach: this.afterCall });
    this.stampCount = 0;
    bench.runSync();
    const { stamps } = this;
    const toNanosecond = (ms: number): number => Math.round(ms * 1e6) / 1e6;
    return Array.from({ length: runs }, (_, run) =>
      toNanosecond(stamps[2 * (warmup + run) + 1] - stamps[2 * (warmup + run)]),
    );
  }

  /** tinybench sorts its samples; recording its clock readings keeps the order. */
  private readonly now = (): number => {
    const now = performance.now();
    this.stamps[this.stampCount++] = now;
    return now;
  };

  private readonly afterCall = (): void => {
    // A call that threw has no closing stamp.
    if (this.stampCount % 2 === 1 || this.stampCount === 0) return;
    this.checkIn(this.stamps[this.stampCount - 1] - this.stamps[this.stampCount - 2]);
  };
}
