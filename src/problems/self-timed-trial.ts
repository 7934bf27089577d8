import { mean } from 'simple-statistics';
import { type Failed, isFailed, type SelfTimedSolver } from '../entrants/solver.js';
import { AnswerLog } from './answer-log.js';
import { SelfTimedCalls } from './self-timed-calls.js';
import { type Answers, BATCH_MS, type Rig, type Trial, type WarmUp } from './trial.js';

/** It times each call apart, so a batch need only outweigh the cold first one. */
const MOST_CALLS_A_BATCH = 30;

/** The trial of a problem that one call answers, for an entrant that times itself. Every answer is kept. */
export class SelfTimedTrial<Asked> implements Trial {
  private readonly log = new AnswerLog<unknown>();
  private readonly calls: SelfTimedCalls;
  private batchSize = 1;

  constructor(
    private solver: SelfTimedSolver<Asked>,
    private readonly problem: Asked,
    private readonly rig: Rig,
  ) {
    this.calls = new SelfTimedCalls(rig.stopwatch);
  }

  async renew(): Promise<void> {
    this.solver = (await this.rig.solver()) as SelfTimedSolver<Asked>;
  }

  async timeCalls(warmup: number, runs: number): Promise<number[]> {
    const calls = await this.calls.make(this.solver, this.problem, warmup + runs);
    for (const { answer } of calls) if (answer !== this.log.latest) this.log.add(answer);
    return calls.map(({ callMs }) => callMs);
  }

  async warmUp(calls: number): Promise<WarmUp> {
    const timesMs = await this.timeCalls(0, Math.max(1, calls));
    const callMs = timesMs[timesMs.length - 1];
    this.batchSize = Math.min(MOST_CALLS_A_BATCH, Math.ceil(BATCH_MS / callMs));
    return { firstCallMs: timesMs[0], callMs };
  }

  async timeBatch(): Promise<number> {
    const warmup = Number(this.solver.startsAnew);
    return mean((await this.timeCalls(warmup, this.batchSize)).slice(warmup));
  }

  conclude(): Answers | Failed {
    const answers = this.log.close();
    return isFailed(answers) ? answers : { ...answers, doubt: this.calls.audit.doubt };
  }
}
