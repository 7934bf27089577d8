// A slot holds one entrant in a timing process, and keeps its solver in step with the map.
import type { Index, OnProgress } from '../../algorithms/pathfinders/algorithm.js';
import type { AnyMap } from '../../maps/map.js';
import type { Problem } from '../../problems/kind.js';
import { type AnySolver, type Difference, type Solver, timesItself } from '../../problems/solver.js';
import type { SolverFactory } from '../entrants/entrant.js';
import type { ChangingMap } from './changing-map.js';
import type { Stopwatch } from './stopwatch.js';

/** The slot has the entrant's code, its index, and a solver for as long as that can be trusted. */
export class EntrantSlot {
  private prepared: AnySolver | undefined;
  /** A built-in solver that cannot update is kept here while others take its place on a changed map. */
  private original: AnySolver | undefined;
  /** The solver last saw the map in this epoch of the scenario. */
  private epoch = 0;
  /** An update may write to the index, which then fits no other solver. */
  private hasUpdated = false;

  constructor(
    readonly changes: ChangingMap,
    readonly stopwatch: Stopwatch,
    private readonly factory: SolverFactory,
    readonly isForeign: boolean,
    public index?: Index,
    /** Returns the problems that the entrant is asked in place of this one, if it cannot take this one whole. */
    readonly partsOf: (problem: Problem) => object[] | undefined = () => undefined,
  ) {}

  get map(): AnyMap {
    return this.changes.map;
  }

  get isPrepared(): boolean {
    return this.prepared !== undefined;
  }

  /** The loop prepares the slot before each call, so a trial always finds a solver. */
  get solver(): AnySolver {
    return this.prepared as AnySolver;
  }

  /** Returns the solver for a problem of that kind. The entrant must not time itself. */
  solverFor(kind: string | undefined): Solver {
    const solver = this.prepared as Solver;
    return (kind !== undefined && solver.others?.[kind]) || solver;
  }

  get takesCallsInAdvance(): boolean {
    return this.prepared !== undefined && timesItself(this.prepared) && this.prepared.expect !== undefined;
  }

  expect(problems: readonly Problem[]): void {
    if (timesItself(this.solver))
      this.solver.expect?.(problems.flatMap((problem) => this.partsOf(problem) ?? problem));
  }

  /** Prepares a solver for the map as it was loaded. The index is built only once. */
  async prepare(onProgress: OnProgress = () => {}): Promise<AnySolver> {
    if (this.prepared) return this.prepared;
    this.epoch = 0;
    this.changes.returnTo(0);
    this.index ??= await this.factory.build?.(onProgress);
    this.prepared = await this.factory.open(this.index);
    return this.prepared;
  }

  /** Prepares a separate solver from nothing, for the map as it now stands. */
  async prepareAnother(): Promise<{ solver: AnySolver; prepareMs: number }> {
    const { factory, stopwatch } = this;
    const timed = await stopwatch.timeWork(async () => factory.open(await factory.build?.(() => {})));
    const solver = timed.result;
    return { solver, prepareMs: Math.min(claimedPrepareMs(solver) ?? timed.ownMs, timed.wallMs) };
  }

  /** Brings the map and the solver to an epoch of the scenario, and returns the time that the solver took. */
  async moveTo(epoch: number): Promise<number> {
    this.changes.returnTo(this.epoch);
    this.changes.moveTo(epoch);
    this.epoch = epoch;
    return this.follow(this.changes.takeDifference());
  }

  /** Has the solver update itself, or else prepares another, and returns the time that this took. */
  async follow(difference: Difference | undefined): Promise<number> {
    if (difference === undefined) return 0;
    const { solver, stopwatch } = this;
    if (solver.update === undefined) {
      if (!this.isForeign) this.original ??= solver;
      const { solver: another, prepareMs } = await this.prepareAnother();
      this.prepared = another;
      stopwatch.checkLimit(prepareMs);
      return prepareMs;
    }
    this.hasUpdated = true;
    if (!timesItself(solver)) return stopwatch.timeBatch({ solve: solver.update }, difference, 1).callMs;
    const { result, wallMs } = await stopwatch.wallTimeOf(async () => solver.update?.(difference));
    const updateMs = Math.min(result as number, wallMs);
    stopwatch.checkLimit(updateMs);
    return updateMs;
  }

  /** Puts the map back after the changes on a route, and the solver with it. */
  restore(): void {
    // Changes that the solver was never told of cancel out against their undoing.
    this.changes.restore();
    const difference = this.changes.takeDifference();
    // Foreign code may keep what it has learnt outside the solver, and that was of a changed map.
    if (this.isForeign) this.discardSolver();
    else if (this.original) this.prepared = this.original;
    else if (difference) void this.solver.update?.(difference);
  }

  discardSolver(): void {
    this.prepared = this.original = undefined;
    if (this.hasUpdated) this.index = undefined;
    this.hasUpdated = false;
  }
}

export function claimedPrepareMs(solver: AnySolver): number | undefined {
  return timesItself(solver) ? solver.prepareMs : undefined;
}
