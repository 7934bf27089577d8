import { type Failed, isFailed } from '../../entrants/solver.js';
import type { Answers, Trial } from '../../problems/trial.js';
import type { Exchanges, Reply } from '../messages.js';
import type { Workbench } from './workbench.js';

/** One version's side of a duel. Every call goes through a trial, which keeps its answer for the verifier. */
export class Duellist {
  private readonly trials = new Map<number, Trial | Failed>();

  constructor(
    private readonly workbench: Workbench,
    private readonly entry: Exchanges['duel'][0],
  ) {}

  timeSlot(indexes: readonly number[]): Promise<Reply<'slot'>> {
    return this.workbench.guard(this.entry.id, async () => {
      let slotMs = 0;
      for (const index of indexes) slotMs += await this.call(index);
      return { kind: 'timed', slotMs };
    });
  }

  conclude(): Promise<Reply<'answers'>> {
    return this.workbench.guard(this.entry.id, async () => {
      const answers = new Map<number, Answers | Failed>();
      for (const [index, trial] of this.trials)
        answers.set(index, isFailed(trial) ? trial : trial.conclude());
      return { kind: 'answered', answers };
    });
  }

  /** A problem on which the version has thrown is not asked again. */
  private async call(index: number): Promise<number> {
    const { workbench, trials } = this;
    const { id, problems } = this.entry;
    try {
      const trial = trials.get(index) ?? (await workbench.startTrial(id, problems[index]));
      if (isFailed(trial)) return 0;
      trials.set(index, trial);
      await trial.renew?.();
      return await trial.timeBatch();
    } catch (error) {
      trials.set(index, workbench.failure(id, error));
      return 0;
    }
  }
}
