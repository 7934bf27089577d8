// This file times the plans that an agent makes along a route with changes.
import { median } from 'simple-statistics';
import type { ChangingTour, Tour } from '../../maps/route.js';
import { walkRoute } from '../../problems/changes/walk.js';
import {
  type AnySolver,
  type Failed,
  isFailed,
  NO_PATH,
  type PathAnswer,
  type Solver,
  timesItself,
} from '../../problems/solver.js';
import type { Answers } from '../schedule.js';
import { SelfTimedCalls } from './self-timed.js';
import type { EntrantSlot } from './slot.js';
import { AnswerLog, recordNeighbors, SummedTrial } from './trials.js';

type Planner = AnySolver<Tour, PathAnswer>;

/** A watcher makes each call of a solver, so that a trace can record the search. Plans count from 0. */
type PlanWatcher = <Result>(plan: number, solver: Solver<Tour, PathAnswer>, call: () => Result) => Result;

/** One call of this trial is the whole walk. */
export class ChangingTrial extends SummedTrial {
  private readonly log = new AnswerLog<PathAnswer[]>();
  private readonly slowestReplansMs: number[] = [];
  private readonly selfTimed: SelfTimedCalls;

  constructor(
    private readonly route: ChangingTour,
    private readonly slot: EntrantSlot,
    private readonly watch: PlanWatcher = (_plan, _solver, call) => call(),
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
    const walk = new Walk(this.route, slot, this.selfTimed, this.watch);
    this.log.add(await walk.toTheEnd());
    slot.stopwatch.checkLimit(walk.totalMs);
    this.log.readsMs.push(walk.readMs);
    if (walk.slowestStepMs !== undefined) this.log.slowestStepsMs.push(walk.slowestStepMs);
    if (walk.slowestReplanMs !== undefined) this.slowestReplansMs.push(walk.slowestReplanMs);
    return Math.round(walk.totalMs * 1e6) / 1e6;
  }

  answers(): Answers<PathAnswer[]> | Failed {
    const answers = this.log.answers();
    if (isFailed(answers)) return answers;
    const { slowestReplansMs } = this;
    const times = slowestReplansMs.length === 0 ? undefined : { slowestReplanMs: median(slowestReplansMs) };
    return { ...answers, times: { ...answers.times, ...times }, doubt: this.selfTimed.audit.doubt };
  }
}

/** This trial also notes each plan's calls of `map.neighbors`, so its process must time nothing. */
export class RecordingChangingTrial extends ChangingTrial {
  private readonly planExpansions: number[][];

  constructor(route: ChangingTour, slot: EntrantSlot) {
    const planExpansions: number[][] = [];
    super(route, slot, (plan, _, call) => {
      planExpansions[plan] = [];
      return recordNeighbors(slot.map, planExpansions[plan], call);
    });
    this.planExpansions = planExpansions;
  }

  override answers(): Answers<PathAnswer[]> | Failed {
    const answers = super.answers();
    return isFailed(answers) ? answers : { ...answers, planExpansions: this.planExpansions };
  }
}

/** A walk times only the planning, together with the update or the new preparation after each change. */
class Walk {
  totalMs = 0;
  /** This part of the total was spent in a plug-in's `read`. */
  readMs = 0;
  slowestReplanMs: number | undefined;
  slowestStepMs: number | undefined;
  /** This is the number of the plan under way, counted from 0. */
  private index = -1;
  private hasPlanned = false;

  constructor(
    private readonly route: ChangingTour,
    private readonly slot: EntrantSlot,
    private readonly selfTimed: SelfTimedCalls,
    private readonly watch: PlanWatcher,
  ) {}

  toTheEnd(): Promise<PathAnswer[] | Failed> {
    const { route, slot } = this;
    return walkRoute(
      route,
      (rest) => this.plan(rest),
      (change, agent) => slot.changes.apply(change, agent),
    ).finally(() => slot.restore());
  }

  private async plan(rest: Tour): Promise<PathAnswer | Failed> {
    const { slot } = this;
    this.index++;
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
    if (this.index > 0) this.slowestReplanMs = Math.max(this.slowestReplanMs ?? 0, planMs);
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
    const { callMs, returned } = this.watch(this.index, solver, () =>
      this.slot.stopwatch.timeBatch(replanner, rest, 1),
    );
    const readMs = this.slot.stopwatch.timeRead(solver, returned, callMs);
    this.readMs += readMs;
    const stepMs = solver.slowestStepMs?.();
    if (stepMs !== undefined) this.slowestStepMs = Math.max(this.slowestStepMs ?? 0, stepMs);
    return { callMs: callMs + readMs, answer: solver.read(returned, rest) };
  }
}
