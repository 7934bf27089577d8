import { mean } from 'simple-statistics';
import { type Failed, isFailed, type SelfTimedSolver } from '../entrants/solver.js';
import { AnswerLog } from './answer-log.js';
import { SelfTimedCalls } from './self-timed-calls.js';
import { type Answers, BATCH_MS, type Stopwatch, type Trial } from './trial.js';

/** It times each call apart, so a batch need only outweigh the cold first one. */
const MOST_CALLS_A_BATCH = 30;

/** The trial of a problem that one call answers, for an entrant that times itself. Every answer is kept. */
export class SelfTimedTrial<Asked> implements Trial {
  private readonly log = new AnswerLog<unknown>();
  private readonly calls: SelfTimedCalls;
  private batchSize = 1;

  constructor(
    private readonly solver: SelfTimedSolver<Asked>,
    private readonly problem: Asked,
    stopwatch: Stopwatch,
  ) {
    this.calls = new SelfTimedCalls(stopwatch);
  }

  async timeCalls(warmup: number, runs: number): Promise<number[]> {
    const calls = await this.calls.make(this.solver, this.problem, warmup + runs);
    for (const { answer } of calls) if (answer !== this.log.latest) this.log.add(answer);
    return calls.slice(warmup).map(({ callMs }) => callMs);
  }

  async warmUp(calls: number): Promise<number> {
    const [callMs] = await this.timeCalls(Math.max(0, calls - 1), 1);
    this.batchSize = Math.min(MOST_CALLS_A_BATCH, Math.ceil(BATCH_MS / callMs));
    return callMs;
  }

  async timeBatch(): Promise<number> {
    return mean(await this.timeCalls(Number(this.solver.startsAnew), this.batchSize));
  }

  conclude(): Answers | Failed {
    const answers = this.log.close();
    return isFailed(answers) ? answers : { ...answers, doubt: this.calls.audit.doubt };
  }
}
