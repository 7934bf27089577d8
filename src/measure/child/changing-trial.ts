// On a route with changes, the agent plans, walks as far as the next change, and plans again.
import { median } from 'simple-statistics';
import type { ChangingTour, Tour } from '../../maps/route.js';
import {
  type AnySolver,
  type Failed,
  isFailed,
  NO_PATH,
  type PathAnswer,
  timesItself,
} from '../../problems/solver.js';
import { Walker } from '../../problems/tour/walker.js';
import type { Answers } from '../schedule.js';
import { SelfTimedCalls } from './self-timed.js';
import type { EntrantSlot } from './slot.js';
import { AnswerLog, SummedTrial } from './trials.js';

type Planner = AnySolver<Tour, PathAnswer>;

/** One call of this trial is the whole walk. */
export class ChangingTrial extends SummedTrial {
  private readonly log = new AnswerLog<PathAnswer[]>();
  private readonly slowestReplansMs: number[] = [];
  private readonly selfTimed: SelfTimedCalls;

  constructor(
    private readonly route: ChangingTour,
    private readonly slot: EntrantSlot,
  ) {
    super(slot.stopwatch);
    this.selfTimed = new SelfTimedCalls(slot.stopwatch);
  }

  protected override forgetWarmUp(): void {
    this.slowestReplansMs.length = 0;
  }

  async timeBatch(): Promise<number> {
    const { slot } = this;
    await slot.prepare();
    const walk = new Walk(this.route, slot, this.selfTimed);
    this.log.add(await walk.toTheEnd());
    slot.stopwatch.checkLimit(walk.totalMs);
    this.log.readsMs.push(walk.readMs);
    if (walk.slowestReplanMs !== undefined) this.slowestReplansMs.push(walk.slowestReplanMs);
    return Math.round(walk.totalMs * 1e6) / 1e6;
  }

  answers(): Answers<PathAnswer[]> | Failed {
    const answers = this.log.answers();
    if (isFailed(answers)) return answers;
    const { slowestReplansMs } = this;
    const times = slowestReplansMs.length === 0 ? undefined : { slowestReplanMs: median(slowestReplansMs) };
    return { ...answers, times, doubt: this.selfTimed.audit.doubt };
  }
}

/** A walk times only the planning, together with the update or the new preparation after each change. */
class Walk {
  totalMs = 0;
  /** This part of the total was spent in a plug-in's `read`. */
  readMs = 0;
  slowestReplanMs: number | undefined;
  private readonly plans: PathAnswer[] = [];
  private readonly agent: Walker;
  private hasPlanned = false;

  constructor(
    private readonly route: ChangingTour,
    private readonly slot: EntrantSlot,
    private readonly selfTimed: SelfTimedCalls,
  ) {
    this.agent = new Walker(route.start, route.quests);
  }

  async toTheEnd(): Promise<PathAnswer[] | Failed> {
    const { agent, slot, plans } = this;
    try {
      for (const change of [...this.route.changes, undefined]) {
        const plan = await this.plan();
        if (isFailed(plan)) return plan;
        plans.push(plan);
        if (change === undefined || plan.status === 'negative-cycle' || plan.status === 'gave-up') break;
        if (plan.path !== null && agent.walk(plan.path, change.after)) break;
        slot.changes.apply(change, agent.here);
        agent.updateQuests(change.quests, change.cancel);
      }
    } finally {
      slot.restore();
    }
    return plans;
  }

  private async plan(): Promise<PathAnswer | Failed> {
    const { agent, slot } = this;
    const rest = { start: agent.here, goal: this.route.goal, quests: agent.quests };
    const places = [
      ...rest.quests.flatMap(({ pickup, deliver }) => [pickup, deliver]),
      rest.goal ?? rest.start,
    ];
    // A pathfinder may not be asked the way to a wall.
    if (!places.every((place) => slot.changes.isOpen(place))) return NO_PATH;

    const difference = slot.changes.takeDifference();
    const updateMs = await slot.follow(difference);
    const { callMs, answer } = await this.call(
      rest,
      this.hasPlanned ? (difference?.touched ?? []) : undefined,
    );
    const planMs = callMs + updateMs;
    this.totalMs += planMs;
    if (this.plans.length > 0) this.slowestReplanMs = Math.max(this.slowestReplanMs ?? 0, planMs);
    this.hasPlanned = true;
    return answer;
  }

  private async call(
    rest: Tour,
    touched: readonly number[] | undefined,
  ): Promise<{ callMs: number; answer: PathAnswer | Failed }> {
    const solver = this.slot.solver as Planner;
    if (timesItself(solver)) return (await this.selfTimed.make(solver, rest, 1))[0];
    const replanner = { reset: solver.reset, solve: (tour: Tour): unknown => solver.solve(tour, touched) };
    const { callMs, returned } = this.slot.stopwatch.timeBatch(replanner, rest, 1);
    const readMs = this.slot.stopwatch.timeRead(solver, returned, callMs);
    this.readMs += readMs;
    return { callMs: callMs + readMs, answer: solver.read(returned, rest) };
  }
}
