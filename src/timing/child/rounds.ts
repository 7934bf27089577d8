import { setImmediate } from 'node:timers/promises';
import { type Failed, isFailed } from '../../entrants/solver.js';
import { groupBy } from '../../model/collections.js';
import { Random } from '../../model/random.js';
import type { Trial, Turn, TurnHooks } from '../../problems/trial.js';
import { tidy } from '../../stats/summary.js';
import type { Measured, Outcome, Rounds } from '../messages.js';
import { AllocationMeter } from './allocation-meter.js';
import { type Call, inRounds, inStints, MIN_STINT_ROUTES } from './call-order.js';
import { Lane } from './lane.js';
import type { Workbench } from './workbench.js';

/** Answers are kept until they are verified. Left to fill the young generation, they would all be copied within one timed call. */
const MOST_PILED_BYTES = 6e6;
/** A message to the run disturbs the next calls, and a built-in algorithm this quick is unlikely to hang. */
const MIN_ANNOUNCED_MS = 1;

/**
 * Times the rows of some routes in rounds. The machine changes speed from one millisecond to the next,
 * so only calls of one round can be compared.
 */
export class RoundKeeper {
  private readonly lanes: Lane[] = [];
  /** Their calls are on primers, and make no rows. */
  private readonly leadIns: Lane[] = [];
  private readonly random: Random;
  private announced: number | null = null;

  constructor(
    private readonly workbench: Workbench,
    private readonly request: Rounds,
    /** Says which row is about to be called, so that the run knows whose fault it is if the process ends. */
    private readonly onAnnounce: (row: number | null) => void,
  ) {
    this.random = new Random(request.seed);
  }

  async time(): Promise<Outcome[]> {
    await (this.request.isOnce ? this.timeOnce() : this.timeRepeats());
    // After those, since a journey changes the map that their solvers were prepared for.
    await this.timeAwaitedCalls();
    await this.timePrograms();
    const referenceMs = this.request.isOnce ? this.workbench.timeReference() : undefined;
    // A turn of the event loop brings out rejected promises in time for their rows.
    await setImmediate();
    const outcomes: Outcome[] = [];
    for (const lane of this.lanes) outcomes.push(await this.conclude(lane, referenceMs));
    return outcomes;
  }

  /** Adds a lane for each of the route's rows, and gives those that can take turns. */
  private async openLanes({ problem, ids }: Rounds['routes'][number], lanes = this.lanes): Promise<Lane[]> {
    const { workbench } = this;
    for (const id of ids) {
      const trial = await workbench.guard(id, () => workbench.startTrial(id, problem));
      lanes.push(new Lane(lanes.length, id, problem, trial));
    }
    return lanes.slice(lanes.length - ids.length).filter(({ live }) => live?.turn);
  }

  private async timeOnce(): Promise<void> {
    const { routes, leadIns } = this.request;
    const direct: Lane[] = [];
    const leading: Lane[] = [];
    for (const route of routes) direct.push(...(await this.openLanes(route)));
    for (const route of leadIns) leading.push(...(await this.openLanes(route, this.leadIns)));
    await this.takeTurns(inStints(direct, ({ id }) => this.expectedMs(id), leading, this.random));
  }

  /** Route by route, until the budget is spent. */
  private async timeRepeats(): Promise<void> {
    const { request } = this;
    globalThis.gc?.({ type: 'minor' });
    const deadline = performance.now() + request.budgetMs;
    for (const route of request.routes) {
      const direct = await this.openLanes(route);
      await this.takeTurns(inRounds(direct, ({ id }) => this.expectedMs(id), request, this.random));
      if (performance.now() > deadline) return;
    }
  }

  private announce(row: number | null): void {
    if (row !== this.announced) this.onAnnounce(row);
    this.announced = row;
  }

  private expectedMs(id: string): number {
    return this.request.callMs.get(id) ?? 0;
  }

  private async timeAwaitedCalls(): Promise<void> {
    const { warmup, runs } = this.request;
    const { stopwatch } = this.workbench;
    const awaited = this.lanes.filter(({ live }) => live?.isBatchOneCall);
    for (const lane of awaited) await this.drive(lane, (trial) => trial.timeCalls(warmup, 0), true);
    const sample = async (lane: Lane, trial: Trial): Promise<number[]> => {
      const { spoiledCalls } = stopwatch;
      const callMs = await trial.timeBatch();
      return stopwatch.spoiledCalls > spoiledCalls && this.retakes(lane) ? sample(lane, trial) : [callMs];
    };
    for (let round = 0; round < runs; round++) {
      for (const lane of this.random.shuffle(awaited))
        await this.drive(lane, (trial) => sample(lane, trial), false);
    }
  }

  /** Whether a sample that a stall has spoiled is taken again. Under `once`, no route may be asked twice. */
  private retakes(lane: Lane): boolean {
    const { isOnce, runs } = this.request;
    if (isOnce || lane.retaken >= runs) return false;
    lane.retaken++;
    return true;
  }

  /** Back to back: a program is woken for each request, and in turns its every call would start cold. */
  private async timePrograms(): Promise<void> {
    const { warmup, runs } = this.request;
    const apart = this.lanes.filter(({ live }) => live && !live.turn && !live.isBatchOneCall);
    for (const [id, own] of groupBy(apart, (lane) => lane.id)) {
      const calls = own.flatMap(({ problem }) => new Array(warmup + runs).fill(problem));
      this.announce(null);
      const isForetold = await this.workbench.foretell(id, calls);
      for (const lane of own) await this.drive(lane, (trial) => trial.timeCalls(warmup, runs), !isForetold);
    }
  }

  private async drive(
    lane: Lane,
    calls: (trial: Trial) => number[] | Promise<number[]>,
    isAnnounced: boolean,
  ): Promise<void> {
    const { live } = lane;
    if (live === undefined) return;
    this.announce(isAnnounced ? lane.row : null);
    const timesMs = await this.workbench.guard(lane.id, async () => calls(live));
    if (isFailed(timesMs)) await this.fail(lane, timesMs);
    else for (const callMs of timesMs) lane.timesMs.push(callMs);
  }

  /** A fault ends one lane, and the rest go on from there. */
  private async takeTurns(order: readonly Call<Lane>[]): Promise<void> {
    const { workbench } = this;
    for (let left = order; left.length > 0; ) {
      const turns = left.map(({ row }) => row.live?.turn as Turn);
      const hooks = this.hooksFor(left);
      const { timesMs, fault } = workbench.unowned(() => workbench.stopwatch.timeTurns(turns, hooks));
      for (const [turn, callMs] of timesMs.entries()) left[turn].row.timesMs.push(callMs);
      const failing = left[timesMs.length]?.row;
      if (fault) await this.fail(failing, workbench.failure(failing.id, fault.error));
      left = left.slice(timesMs.length).filter(({ row }) => row.live);
    }
    this.announce(null);
  }

  private hooksFor(order: readonly Call<Lane>[]): TurnHooks {
    const { workbench } = this;
    const mayHang = ({ id }: Lane): boolean =>
      workbench.isForeign(id) || this.expectedMs(id) > MIN_ANNOUNCED_MS;
    const enter = (turn: number): void => {
      const { row: lane, isWarmUp } = order[turn];
      if (isWarmUp && !this.request.isOnce && mayHang(lane)) this.announce(lane.row);
      else if (lane.row !== this.announced) this.announce(null);
      workbench.own(lane);
    };
    const meter = this.request.isOnce ? AllocationMeter.calibrated(workbench.stopwatch) : undefined;
    if (meter === undefined)
      return { enter, retake: (turn) => !order[turn].isWarmUp && this.retakes(order[turn].row) };
    let piledBytes = Infinity;
    return {
      enter(turn) {
        const beginsStint = order[turn].row.id !== order[turn - 1]?.row.id || turn % MIN_STINT_ROUTES === 0;
        if (beginsStint && piledBytes > MOST_PILED_BYTES) {
          globalThis.gc?.({ type: 'minor' });
          piledBytes = 0;
        }
        enter(turn);
      },
      before: () => meter.start(),
      after(turn) {
        const bytes = meter.stop();
        order[turn].row.allocatedBytes = bytes;
        piledBytes += bytes;
      },
    };
  }

  /** The entrant's solver has been replaced, so its other lanes take up the new one. */
  private async fail(lane: Lane, failure: Failed): Promise<void> {
    lane.trial = failure;
    for (const other of [...this.lanes, ...this.leadIns].filter(({ id }) => id === lane.id)) {
      const renewed = await this.workbench.guard(lane.id, async () => other.live?.renew?.());
      if (isFailed(renewed)) other.trial = renewed;
    }
  }

  private async conclude(lane: Lane, referenceMs: number | undefined): Promise<Outcome> {
    const { id, trial, strayError, timesMs, allocatedBytes } = lane;
    lane.isOpen = false;
    if (isFailed(trial)) return trial;
    if (strayError) return this.workbench.failure(id, strayError.error);
    const answers = await this.workbench.guard(id, async () => trial.conclude());
    if (isFailed(answers)) return answers;
    const samplesMs = timesMs.slice(this.request.warmup);
    const measured: Measured = {
      kind: 'measured',
      ...answers,
      samplesMs,
      firstCallMs: timesMs[0],
      allocatedBytes,
      retaken: lane.retaken,
    };
    if (referenceMs === undefined) return measured;
    const relativeTimes = samplesMs.map((callMs) => tidy(callMs / referenceMs, 5) || Number.MIN_VALUE);
    return { ...measured, referenceMs: [tidy(referenceMs, 5)], relativeTimes };
  }
}
