import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate } from 'node:timers/promises';
import { sourceCalled } from '../../entrants/catalogue.js';
import { type Failed, failed, isFailed } from '../../entrants/solver.js';
import type { AnyMap } from '../../model/map.js';
import type { Problem } from '../../problems/kind.js';
import type { StartTrial, Trial } from '../../problems/trial.js';
import { claimsTooMuch, describeClaim } from '../../problems/wall-time-audit.js';
import { type Exchanges, type Outcome, type Reply, type Task, timedOut } from '../messages.js';
import { failureOf } from './failures.js';
import { REFERENCE } from './reference.js';
import { claimedMs, Station } from './station.js';
import { Overdue, WatchfulStopwatch } from './stopwatch.js';

/** Whose code is running. There is one for all maps, since each that has been used slows every promise for good. */
const owner = new AsyncLocalStorage<string>();

/** For a runtime to start, which under `check` may take longer than a call is given. */
const LOADING_GRACE_MS = 10_000;

/** The entrants prepared for one map, inside the timing process. What one of them does wrong costs only its own row. */
export class Workbench {
  /** The time limit is for entrants. */
  readonly referenceStopwatch = new WatchfulStopwatch(Infinity, () => {});
  private readonly stations = new Map<string, Station>();
  private readonly foreignIds = new Set<string>();
  private readonly strayErrors = new Map<string, unknown>();

  constructor(
    private readonly map: AnyMap,
    private readonly trials: ReadonlyMap<string, StartTrial>,
    private readonly stopwatch: WatchfulStopwatch,
  ) {
    // What the map works out on first use belongs to no one entrant's bill.
    map.neighbors(map.placeOf(0));
  }

  /** With `weigh`, it collects garbage before and after, to learn what the preparation keeps. */
  prepare({ entrant, weigh, index, returnsIndex }: Exchanges['prepare'][0]): Promise<Reply<'prepare'>> {
    const isForeign = entrant.foreign !== undefined;
    if (isForeign) this.foreignIds.add(entrant.id);
    return this.guard(entrant.id, async (): Promise<Reply<'prepare'>> => {
      const source = sourceCalled(entrant.source);
      const engine = await this.stopwatch.withGrace(LOADING_GRACE_MS, source.load(entrant, this.map));
      if (typeof engine === 'string') return failed('unsupported', engine);
      const station = new Station(this.map, this.stopwatch, engine, isForeign, index);
      this.stations.set(entrant.id, station);
      // One that times itself keeps its memory in another process.
      const before = weigh && !source.timesItself ? liveBytes() : null;
      const { result: solver, wallMs } = await this.stopwatch.wallTimeOf(() => station.solver());
      this.stopwatch.checkIn(wallMs);
      const claim = claimedMs(solver) ?? wallMs;
      return {
        kind: 'prepared',
        prepareMs: Math.min(claim, wallMs),
        memoryBytes: before === null ? null : Math.max(0, liveBytes() - before),
        doubt: claimsTooMuch(claim, wallMs) ? describeClaim(claim, wallMs, 'preparing') : undefined,
        index: returnsIndex ? station.index : undefined,
      };
    });
  }

  /** Goes through the real timing loop, so that V8 compiles it along with the algorithm. */
  prime({ id, problems, budgetMs, once, batched }: Exchanges['prime'][0]): Promise<Reply<'prime'>> {
    return this.guard(id, async (): Promise<Reply<'prime'>> => {
      const deadline = performance.now() + budgetMs;
      let count = 0;
      let totalMs = 0;
      let runs = 1;
      while (count === 0 || (performance.now() < deadline && !(once && count === problems.length))) {
        const trial = await this.startTrial(id, problems[count++ % problems.length]);
        if (batched) this.referenceStopwatch.timeBatch(REFERENCE, null, 1);
        const callMs = batched
          ? await trial.warmUp(1)
          : (await trial.timeCalls(Number(runs > 1), runs))[runs - 1];
        totalMs += callMs;
        if (!once) runs = Math.max(1, Math.min(30, Math.floor(0.5 / callMs)));
      }
      return { kind: 'primed', callMs: totalMs / count };
    });
  }

  time({ id, problem, warmup, runs }: Task): Promise<Outcome> {
    return this.guard(id, async (): Promise<Outcome> => {
      const trial = await this.startTrial(id, problem);
      const samplesMs = await trial.timeCalls(warmup, runs);
      const answers = trial.conclude();
      return isFailed(answers) ? answers : { kind: 'measured', samplesMs, ...answers };
    });
  }

  startTrial(id: string, problem: Problem): Promise<Trial> {
    return (this.trials.get(problem.kind) as StartTrial)(problem, this.stations.get(id) as Station);
  }

  /** Runs an entrant's code, and turns whatever it throws, at once or from a promise, into its failure. */
  async guard<Result>(id: string, work: () => Promise<Result | Failed>): Promise<Result | Failed> {
    const isForeign = this.foreignIds.has(id);
    try {
      const result = await (isForeign ? owner.run(id, work) : work());
      // A turn of the event loop brings out its rejected promises in time for this row.
      if (isForeign) await setImmediate();
      if (this.strayErrors.has(id)) throw this.strayErrors.get(id);
      return result;
    } catch (error) {
      this.strayErrors.delete(id);
      return this.failure(id, error);
    }
  }

  failure(id: string, error: unknown): Failed {
    if (error instanceof Overdue) return timedOut(this.stopwatch.timeoutMs);
    // A throw may leave its state half changed, so its next route gets a fresh one.
    this.stations.get(id)?.discardSolver();
    return failureOf(error);
  }

  /** An error from a timer or a promise costs the next row of the code that started it. */
  blameStrayError(error: unknown): void {
    this.strayErrors.set(owner.getStore() ?? '', error);
  }
}

function liveBytes(): number {
  // V8 frees typed arrays on another thread, and only the next collection waits for that.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
