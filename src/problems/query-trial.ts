import { type Failed, type Solver, timesItself } from '../entrants/solver.js';
import { AnswerLog } from './answer-log.js';
import { SelfTimedTrial } from './self-timed-trial.js';
import type { Answers, StartTrial, Stopwatch, Trial } from './trial.js';

export const startTrial: StartTrial = async (problem, rig) => {
  const solver = await rig.solver();
  return timesItself(solver)
    ? new SelfTimedTrial(solver, problem, rig.stopwatch)
    : new QueryTrial(solver, problem, rig.stopwatch);
};

/** The trial of a problem that one call of `solve` answers. */
export class QueryTrial<Asked> implements Trial {
  private readonly log = new AnswerLog<unknown>();
  private returned: unknown;
  private batchSize = 1;

  constructor(
    private readonly solver: Solver<Asked>,
    private readonly problem: Asked,
    private readonly stopwatch: Stopwatch,
  ) {}

  timeCalls(warmup: number, runs: number): number[] {
    const { solver, problem } = this;
    const audit = solver.isSame && ((returned: unknown): void => this.audit(returned));
    const { samplesMs, returned } = this.stopwatch.timeCalls(solver, problem, warmup, runs, audit);
    this.returned = returned;
    return samplesMs;
  }

  warmUp(calls: number): number {
    const { size, callMs } = this.stopwatch.sizeBatch(this.solver, this.problem, calls);
    this.batchSize = size;
    return callMs;
  }

  timeBatch(): number {
    const { callMs, returned } = this.stopwatch.timeBatch(this.solver, this.problem, this.batchSize);
    this.returned = returned;
    if (this.solver.isSame) this.audit(returned);
    return callMs;
  }

  conclude(): Answers | Failed {
    this.log.add(this.solver.read(this.returned, this.problem));
    return this.log.close();
  }

  /** A repeated answer costs no allocation, which could bring a collection into a timed call. */
  private audit(returned: unknown): void {
    const { solver, log } = this;
    if (log.latest === undefined || !solver.isSame?.(returned, log.latest))
      log.add(solver.read(returned, this.problem));
  }
}
