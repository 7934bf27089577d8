import { median } from 'simple-statistics';
import {
  type AnySolver,
  type Failed,
  isFailed,
  type PathAnswer,
  timesItself,
} from '../../entrants/solver.js';
import type { Journey, Tour } from '../../model/route.js';
import { LiveMap } from '../../planners/live-map.js';
import { AnswerLog } from '../answer-log.js';
import type { Problem } from '../kind.js';
import { SelfTimedCalls } from '../self-timed-calls.js';
import { Agent } from '../tour/agent.js';
import type { Answers, Rig, StartTrial, Trial, WarmUp } from '../trial.js';

export const startTrial: StartTrial<Problem & Journey> = async (journey, rig) =>
  new JourneyTrial(journey, rig);

type Planner = AnySolver<Tour, PathAnswer>;

const NO_PATH: PathAnswer = { status: 'no-path', path: null, cost: null, expanded: null, relaxations: null };

/** A call is one whole journey. Its time is a sum of parts, so calls are never batched. */
class JourneyTrial implements Trial<PathAnswer[]> {
  readonly isBatchOneCall = true;
  private readonly log = new AnswerLog<PathAnswer[]>();
  private readonly slowestReplansMs: number[] = [];
  private readonly selfTimed: SelfTimedCalls;

  constructor(
    private readonly journey: Journey,
    private readonly rig: Rig,
  ) {
    this.selfTimed = new SelfTimedCalls(rig.stopwatch);
  }

  async timeCalls(warmup: number, runs: number): Promise<number[]> {
    const timesMs: number[] = [];
    while (timesMs.length < warmup + runs) {
      timesMs.push(await this.timeBatch());
      if (timesMs.length === warmup) this.slowestReplansMs.length = 0;
    }
    return timesMs;
  }

  async warmUp(calls: number): Promise<WarmUp> {
    const timesMs = await this.timeCalls(Math.max(1, calls), 0);
    return { firstCallMs: timesMs[0], callMs: timesMs[timesMs.length - 1] };
  }

  async timeBatch(): Promise<number> {
    const walk = new Walk(this.journey, this.rig, this.selfTimed, (await this.rig.solver()) as Planner);
    this.log.add(await walk.toTheEnd());
    this.rig.afterChanges();
    this.rig.stopwatch.checkIn(walk.totalMs);
    this.log.readsMs.push(walk.readMs);
    if (walk.slowestReplanMs !== undefined) this.slowestReplansMs.push(walk.slowestReplanMs);
    return Math.round(walk.totalMs * 1e6) / 1e6;
  }

  conclude(): Answers<PathAnswer[]> | Failed {
    const answers = this.log.close();
    if (isFailed(answers)) return answers;
    const { slowestReplansMs } = this;
    const times = slowestReplansMs.length === 0 ? undefined : { slowestReplanMs: median(slowestReplansMs) };
    return { ...answers, times, doubt: this.selfTimed.audit.doubt };
  }
}

/** Plans, walks as far as the next change, and plans again. Only planning is timed, with whatever must be prepared for it. */
class Walk {
  totalMs = 0;
  /** The part of the total that was spent in a plug-in's `read`. */
  readMs = 0;
  slowestReplanMs: number | undefined;
  private readonly plans: PathAnswer[] = [];
  private readonly agent: Agent;
  private readonly live: LiveMap;
  /** The nodes that have changed since the solver last planned; `undefined` before it ever has. */
  private touched: number[] | undefined;

  constructor(
    private readonly journey: Journey,
    private readonly rig: Rig,
    private readonly selfTimed: SelfTimedCalls,
    private solver: Planner,
  ) {
    this.agent = new Agent(journey.start, journey.quests);
    this.live = new LiveMap(rig.map);
  }

  async toTheEnd(): Promise<PathAnswer[] | Failed> {
    const { agent, live, plans } = this;
    try {
      for (const change of [...this.journey.changes, undefined]) {
        const plan = await this.plan();
        if (isFailed(plan)) return plan;
        plans.push(plan);
        if (change === undefined || plan.status === 'negative-cycle') break;
        if (plan.path !== null && agent.walk(plan.path, change.after)) break;
        this.touched = [...(this.touched ?? []), ...live.apply(change, agent.here)];
        agent.takeOn(change.quests, change.cancel);
      }
    } finally {
      live.restore();
    }
    return plans;
  }

  private async plan(): Promise<PathAnswer | Failed> {
    const { agent, touched } = this;
    const rest = { start: agent.here, goal: this.journey.goal, quests: agent.quests };
    const places = [
      ...rest.quests.flatMap(({ pickup, deliver }) => [pickup, deliver]),
      rest.goal ?? rest.start,
    ];
    // A pathfinder may not be asked the way to a wall.
    if (!places.every((place) => this.live.isOpen(place))) return NO_PATH;

    const followsChanges = !timesItself(this.solver) && this.solver.followsChanges;
    const prepareMs = touched?.length && !followsChanges ? await this.prepareAgain() : 0;
    const { callMs, answer } = await this.call(rest);
    const planMs = callMs + prepareMs;
    this.totalMs += planMs;
    if (this.plans.length > 0) this.slowestReplanMs = Math.max(this.slowestReplanMs ?? 0, planMs);
    this.touched = [];
    return answer;
  }

  private async call(rest: Tour): Promise<{ callMs: number; answer: PathAnswer | Failed }> {
    const { solver, touched } = this;
    if (timesItself(solver)) return (await this.selfTimed.make(solver, rest, 1))[0];
    const replanner = { reset: solver.reset, solve: (tour: Tour): unknown => solver.solve(tour, touched) };
    const { callMs, returned } = this.rig.stopwatch.timeBatch(replanner, rest, 1);
    const readMs = this.rig.stopwatch.timeRead(solver, returned, callMs);
    this.readMs += readMs;
    return { callMs: callMs + readMs, answer: solver.read(returned, rest) };
  }

  private async prepareAgain(): Promise<number> {
    const { solver, prepareMs } = await this.rig.prepareAgain();
    this.solver = solver as Planner;
    return prepareMs;
  }
}
