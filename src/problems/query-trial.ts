import { type Failed, type Solver, timesItself } from '../entrants/solver.js';
import { AnswerLog } from './answer-log.js';
import { SelfTimedTrial } from './self-timed-trial.js';
import type { Answers, Rig, StartTrial, Trial, Turn, WarmUp } from './trial.js';

export const startTrial: StartTrial = async (problem, rig) => {
  const solver = await rig.solver();
  return timesItself(solver)
    ? new SelfTimedTrial(solver, problem, rig)
    : new QueryTrial(solver, problem, rig);
};

/** The trial of a problem that one call of `solve` answers. */
export class QueryTrial<Asked> implements Trial, Turn {
  readonly turn: Turn = this;
  private readonly log = new AnswerLog<unknown>();
  private returned: unknown;
  private batchSize = 1;

  constructor(
    private solver: Solver<Asked>,
    private readonly problem: Asked,
    private readonly rig: Rig,
  ) {}

  before(): void {
    this.solver.reset?.();
  }

  call(): void {
    this.returned = this.solver.solve(this.problem);
  }

  /** A repeated answer costs no allocation, which could bring a collection into a timed call. */
  after(isLast: boolean, callMs: number): number {
    const { solver, log, returned } = this;
    const readMs = this.rig.stopwatch.timeRead(solver, returned, callMs);
    if (solver.convert) log.readsMs.push(readMs);
    const isNew = solver.isSame ? log.latest === undefined || !solver.isSame(returned, log.latest) : isLast;
    if (isNew) log.add(solver.read(returned, this.problem));
    this.returned = undefined;
    return readMs;
  }

  async renew(): Promise<void> {
    this.solver = (await this.rig.solver()) as Solver<Asked>;
  }

  timeCalls(warmup: number, runs: number): number[] {
    const turns = new Array<Turn>(warmup + runs).fill(this);
    const { timesMs, fault } = this.rig.stopwatch.timeTurns(turns);
    if (fault) throw fault.error;
    return timesMs;
  }

  warmUp(calls: number): WarmUp {
    const { size, ...times } = this.rig.stopwatch.sizeBatch(this.solver, this.problem, calls);
    this.batchSize = size;
    return times;
  }

  timeBatch(): number {
    const { callMs, returned } = this.rig.stopwatch.timeBatch(this.solver, this.problem, this.batchSize);
    this.returned = returned;
    return this.solver.isSame ? callMs + this.after(false, callMs) : callMs;
  }

  conclude(): Answers | Failed {
    if (this.returned !== undefined) this.after(true, 0);
    return this.log.close();
  }
}
