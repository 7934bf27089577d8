// A route of a scenario is asked on the map of its own epoch. The first route of an epoch also pays for the update.
import { median } from 'simple-statistics';
import { type Epoch, queryOf, type SearchProblem } from '../../maps/route.js';
import { type Failed, isFailed, NO_PATH } from '../../problems/solver.js';
import type { Answers } from '../schedule.js';
import type { EntrantSlot } from './slot.js';
import { callOnce, SummedTrial, type Trial } from './trials.js';

/** One call of this trial is the update, if there is one, and then the query. */
export class ScenarioTrial extends SummedTrial {
  private readonly updatesMs: number[] = [];
  private latest: Answers | Failed = { answer: NO_PATH, otherAnswers: [] };

  constructor(
    private readonly problem: SearchProblem,
    private readonly epoch: Epoch,
    private readonly query: Trial,
    private readonly slot: EntrantSlot,
  ) {
    super(slot.stopwatch);
  }

  protected override forgetWarmUp(): void {
    this.updatesMs.length = 0;
  }

  async timeBatch(): Promise<number> {
    const { slot, query } = this;
    // Routes may be left out, repeated or shuffled, so the solver may first have to catch up, which is not timed.
    await slot.moveTo(this.epoch.since);
    const updateMs = await slot.moveTo(this.epoch.number);
    this.updatesMs.push(updateMs);
    const queryMs = this.hasBlockedEnd ? 0 : await callOnce(query);
    // An answer may have to be read from the map, which another entrant's call is about to change.
    if (!this.hasBlockedEnd) this.latest = query.answers();
    return Math.round((updateMs + queryMs) * 1e6) / 1e6;
  }

  answers(): Answers | Failed {
    const { latest, updatesMs, epoch } = this;
    if (isFailed(latest) || epoch.since === epoch.number || updatesMs.length === 0) return latest;
    return { ...latest, times: { ...latest.times, updateMs: median(updatesMs) } };
  }

  /** A pathfinder may not be asked the way to a wall, unless by a query that allows it. */
  private get hasBlockedEnd(): boolean {
    const { problem } = this;
    const ends = [problem.start, (queryOf(problem) ? null : problem.goal) ?? problem.start];
    return !ends.every((end) => this.slot.changes.isOpen(end));
  }
}
