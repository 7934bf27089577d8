import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate } from 'node:timers/promises';
import { median } from 'simple-statistics';
import type { EntrantSource } from '../../entrants/entrant.js';
import { type Failed, failed, isFailed, timesItself } from '../../entrants/solver.js';
import type { AnyMap } from '../../model/map.js';
import type { Problem } from '../../problems/kind.js';
import type { StartTrial, Trial } from '../../problems/trial.js';
import { type Exchanges, type Outcome, type Reply, type Task, timedOut } from '../messages.js';
import { failureOf } from './failures.js';
import type { Lane } from './lane.js';
import { measureFirstCalls, measurePreparation } from './preparation.js';
import { REFERENCE } from './reference.js';
import { Station } from './station.js';
import { Overdue, WatchfulStopwatch } from './stopwatch.js';
import { stow, unstow } from './stowage.js';

/** Whose code is running: an entrant's id, or its lane. There is one for all maps, since each that has been used slows every promise for good. */
const owner = new AsyncLocalStorage<string | Lane>();

/** For a runtime to start, which under `check` may take longer than a call is given. */
const LOADING_GRACE_MS = 10_000;
const REFERENCE_WARMUP = 1000;

export async function importSource(name: string, module: string): Promise<EntrantSource> {
  return Object.values<EntrantSource>(await import(module)).find(
    (source) => source.name === name,
  ) as EntrantSource;
}

/** The entrants prepared for one map, inside the timing process. What one of them does wrong costs only its own row. */
export class Workbench {
  /** The time limit is for entrants. */
  readonly referenceStopwatch: WatchfulStopwatch;
  private readonly stations = new Map<string, Station>();
  private readonly foreignIds = new Set<string>();
  private readonly strayErrors = new Map<string, unknown>();
  private isReferenceWarm = false;

  constructor(
    private readonly map: AnyMap,
    private readonly trials: ReadonlyMap<string, StartTrial>,
    readonly stopwatch: WatchfulStopwatch,
  ) {
    this.referenceStopwatch = new WatchfulStopwatch(Infinity, () => {}, stopwatch.stalls);
    // What the map works out on first use belongs to no one entrant's bill.
    map.neighbors(map.placeOf(0));
  }

  async prepare({
    entrant,
    module,
    weigh,
    limitMs,
    index,
    returnsIndexAfterMs = Infinity,
  }: Exchanges['prepare'][0]): Promise<Reply<'prepare'>> {
    const source = await importSource(entrant.source, module);
    const isForeign = entrant.foreign !== undefined;
    if (isForeign) this.foreignIds.add(entrant.id);
    return this.guard(entrant.id, async (): Promise<Reply<'prepare'>> => {
      const { result: engine, wallMs: loadMs } = await this.stopwatch.wallTimeOf(() =>
        this.stopwatch.withGrace(LOADING_GRACE_MS, source.load(entrant, this.map)),
      );
      if (typeof engine === 'string') return failed('unsupported', engine);
      const station = new Station(this.map, this.stopwatch, engine, isForeign, index && unstow(index));
      this.stations.set(entrant.id, station);
      const watch = this.stopwatch.watchPreparation(limitMs);
      const cost = weigh
        ? await measurePreparation(station, Boolean(source.timesItself), watch)
        : await station.open(watch);
      const built = cost.prepareMs >= returnsIndexAfterMs ? station.index : undefined;
      return { kind: 'prepared', loadMs, memoryBytes: null, ...cost, index: built && stow(built) };
    });
  }

  callFirst({ id, problems, weigh }: Exchanges['callFirst'][0]): Promise<Reply<'callFirst'>> {
    return this.guard(id, async (): Promise<Reply<'callFirst'>> => {
      const call = async (problem: Problem): Promise<number> =>
        (await this.startTrial(id, problem)).timeBatch();
      return { kind: 'calledFirst', ...(await measureFirstCalls(problems, call, weigh)) };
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
        const callMs = batched ? (await trial.warmUp(1)).callMs : (await trial.timeCalls(0, runs))[runs - 1];
        totalMs += callMs;
        if (!once) runs = Math.max(1, Math.min(30, Math.floor(0.5 / callMs)));
      }
      return { kind: 'primed', callMs: totalMs / count };
    });
  }

  time({ id, problem, warmup, runs }: Task): Promise<Outcome> {
    return this.guard(id, async (): Promise<Outcome> => {
      const trial = await this.startTrial(id, problem);
      const timesMs = await trial.timeCalls(warmup, runs);
      const answers = trial.conclude();
      if (isFailed(answers)) return answers;
      return { kind: 'measured', samplesMs: timesMs.slice(warmup), firstCallMs: timesMs[0], ...answers };
    });
  }

  /** Tells an entrant all that it is about to be asked, and says whether it has a use for that. */
  async foretell(id: string, problems: readonly Problem[]): Promise<boolean> {
    const solver = await this.guard(id, () => (this.stations.get(id) as Station).solver());
    if (isFailed(solver) || !timesItself(solver) || solver.expect === undefined) return false;
    solver.expect(problems);
    return true;
  }

  /** The time of the reference search just now. The first of these also gets it compiled. */
  timeReference(): number {
    const { referenceStopwatch } = this;
    const { size } = referenceStopwatch.sizeBatch(
      REFERENCE,
      null,
      this.isReferenceWarm ? 1 : REFERENCE_WARMUP,
    );
    this.isReferenceWarm = true;
    return median(
      Array.from({ length: 7 }, () => referenceStopwatch.timeBatch(REFERENCE, null, size).callMs),
    );
  }

  isForeign(id: string): boolean {
    return this.foreignIds.has(id);
  }

  /** Whatever the lane's next call starts is put down to it, until `unowned` returns. */
  own(lane: Lane): void {
    if (this.foreignIds.has(lane.id)) owner.enterWith(lane);
  }

  unowned<Result>(work: () => Result): Result {
    return this.foreignIds.size > 0 ? owner.run('', work) : work();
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

  /** An error from a timer or a promise costs the row that started it, or else that code's next. */
  blameStrayError(error: unknown): void {
    const starter = owner.getStore() ?? '';
    if (typeof starter === 'string') this.strayErrors.set(starter, error);
    else if (starter.isOpen) starter.strayError ??= { error };
    else this.strayErrors.set(starter.id, error);
  }
}
