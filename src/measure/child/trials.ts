// A trial makes one entrant's calls on one problem and keeps their answers. The loop decides when the calls are made.
import { median } from 'simple-statistics';
import type { AnyMap } from '../../maps/map.js';
import type { Problem } from '../../problems/kind.js';
import { type Failed, isFailed, type Solver } from '../../problems/solver.js';
import type { Answers } from '../schedule.js';
import type { EntrantSlot } from './slot.js';
import type { Calibration, Stopwatch, SyncCall } from './stopwatch.js';

interface BaseTrial {
  /** Makes at least that many calls, and learns how many calls fill a batch. */
  calibrate(minCalls: number): Calibration | Promise<Calibration>;
  /** Makes a batch of calls, and returns the time of one call. */
  timeBatch(): number | Promise<number>;
  answers(): Answers | Failed;
}

/** The calls of a synchronous trial can be timed one by one among those of other trials. */
export interface SyncTrial extends BaseTrial, SyncCall {
  readonly isSync: true;
}

export interface AsyncTrial extends BaseTrial {
  readonly isSync: false;
  /** Returns the time of each call. A sample that a stall has spoiled is taken again if `mayRetake` allows. */
  timeCalls(warmUps: number, samples: number, mayRetake: () => boolean): Promise<number[]>;
}

export type Trial = SyncTrial | AsyncTrial;

/** The time of one call of such a trial is a sum of parts, so a batch is always one call. */
export abstract class SummedTrial implements AsyncTrial {
  readonly isSync = false;

  constructor(private readonly stopwatch: Stopwatch) {}

  abstract timeBatch(): Promise<number>;
  abstract answers(): Answers | Failed;

  /** A subclass that keeps further times forgets those of the warm-up call that has just ended. */
  protected forgetWarmUp(): void {}

  async timeCalls(warmUps: number, samples: number, mayRetake: () => boolean): Promise<number[]> {
    const { stopwatch } = this;
    const timesMs: number[] = [];
    while (timesMs.length < warmUps + samples) {
      const { spoiledCalls } = stopwatch;
      const callMs = await this.timeBatch();
      if (timesMs.length < warmUps) this.forgetWarmUp();
      else if (stopwatch.spoiledCalls > spoiledCalls && mayRetake()) continue;
      timesMs.push(callMs);
    }
    return timesMs;
  }

  async calibrate(minCalls: number): Promise<Calibration> {
    const timesMs = await this.timeCalls(minCalls, 0, () => false);
    return { firstCallMs: timesMs[0], callMs: timesMs[timesMs.length - 1] };
  }
}

/** Makes one call as a part of another trial's call, and returns its time. */
export async function callOnce(trial: Trial): Promise<number> {
  return trial.isSync ? trial.timeBatch() : (await trial.timeCalls(0, 1, () => false))[0];
}

/** The log keeps every distinct answer of a trial, however many, since one that is left out could be the wrong one. */
export class AnswerLog<Answer> {
  latest: Answer | undefined;
  /** For a plug-in with a `read`, this list has the part of each call's time that was spent there. */
  readonly readsMs: number[] = [];
  /** For a real-time search, this list has the time of each call's slowest step. */
  readonly slowestStepsMs: number[] = [];
  private readonly earlier = new Set<string>();
  private failure: Failed | undefined;

  add(answer: Answer | Failed): void {
    if (isFailed(answer)) {
      this.failure ??= answer;
      return;
    }
    if (this.latest !== undefined) this.earlier.add(JSON.stringify(this.latest));
    this.latest = answer;
  }

  answers(): Answers<Answer> | Failed {
    if (this.earlier.size > 0) this.earlier.delete(JSON.stringify(this.latest));
    const readMs = this.readsMs.length > 0 ? median(this.readsMs) : undefined;
    const times = this.slowestStepsMs.length > 0 ? { slowestStepMs: median(this.slowestStepsMs) } : undefined;
    return this.failure ?? { answer: this.latest as Answer, otherAnswers: [...this.earlier], readMs, times };
  }
}

const NO_SOLVER: Solver = { solve: () => null, read: () => null };

/** A query trial is for a problem that one call of `solve` answers. */
export class QueryTrial implements SyncTrial {
  readonly isSync = true;
  private readonly log = new AnswerLog<unknown>();
  private solver = NO_SOLVER;
  private returned: unknown;
  private batchSize = 1;
  /** A solver without `isSame` has the answer of its last batch read only when the trial ends. */
  private hasUnreadAnswer = false;

  constructor(
    private readonly problem: unknown,
    private readonly slot: EntrantSlot,
    private readonly kind?: string,
  ) {}

  before(): void {
    this.solver = this.slot.solverFor(this.kind);
    this.solver.reset?.(this.problem);
  }

  call(): void {
    this.returned = this.solver.solve(this.problem);
  }

  /** A repeated answer allocates nothing, since garbage could bring a collection into a timed call. */
  after(isLast: boolean, callMs: number): number {
    const { solver, log, returned } = this;
    // A batch notes its step at once, since the solver may have other calls before the batch's answer is read.
    if (!this.hasUnreadAnswer) this.noteSlowestStep();
    const readMs = this.slot.stopwatch.timeRead(solver, returned, callMs);
    if (solver.conversion) log.readsMs.push(readMs);
    const isNew = solver.isSame ? log.latest === undefined || !solver.isSame(returned, log.latest) : isLast;
    if (isNew) log.add(solver.read(returned, this.problem));
    this.returned = undefined;
    this.hasUnreadAnswer = false;
    return readMs;
  }

  calibrate(minCalls: number): Calibration {
    const { size, ...times } = this.slot.stopwatch.calibrate(
      this.slot.solverFor(this.kind),
      this.problem,
      minCalls,
    );
    this.batchSize = size;
    return times;
  }

  timeBatch(): number {
    this.solver = this.slot.solverFor(this.kind);
    const { callMs, returned } = this.slot.stopwatch.timeBatch(this.solver, this.problem, this.batchSize);
    this.returned = returned;
    this.hasUnreadAnswer = this.solver.isSame === undefined;
    if (this.hasUnreadAnswer) this.noteSlowestStep();
    return this.hasUnreadAnswer ? callMs : callMs + this.after(false, callMs);
  }

  answers(): Answers | Failed {
    if (this.hasUnreadAnswer) this.after(true, 0);
    // A change to the map may replace the solver, and each trial would then keep another one in memory.
    this.solver = NO_SOLVER;
    return this.log.answers();
  }

  private noteSlowestStep(): void {
    const stepMs = this.solver.slowestStepMs?.();
    if (stepMs !== undefined) this.log.slowestStepsMs.push(stepMs);
  }
}

/** Notes each call of `map.neighbors` in `expansions`. It patches the map's class, so its process must time nothing. */
export function recordNeighbors<Result>(map: AnyMap, expansions: number[], work: () => Result): Result {
  const mapClass = Object.getPrototypeOf(map) as { neighbors(place: Problem['start']): unknown };
  const { neighbors } = mapClass;
  mapClass.neighbors = function (this: AnyMap, place: Problem['start']): unknown {
    const node = this.find(place);
    if (this === map && node >= 0 && this.isOpen(node)) expansions.push(node);
    return neighbors.call(this, place);
  };
  try {
    return work();
  } finally {
    mapClass.neighbors = neighbors;
  }
}

/** This trial also notes each call of `map.neighbors`. */
export class RecordingTrial extends QueryTrial {
  private readonly expansions: number[] = [];

  constructor(
    problem: unknown,
    slot: EntrantSlot,
    kind: string | undefined,
    private readonly map: AnyMap,
  ) {
    super(problem, slot, kind);
  }

  override call(): void {
    recordNeighbors(this.map, this.expansions, () => super.call());
  }

  /** A series calls its parts through this method. */
  override timeBatch(): number {
    return recordNeighbors(this.map, this.expansions, () => super.timeBatch());
  }

  override answers(): Answers | Failed {
    const answers = super.answers();
    return isFailed(answers) ? answers : { ...answers, expansions: this.expansions };
  }
}
