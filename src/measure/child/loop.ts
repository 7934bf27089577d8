// This is the one timing loop. It runs any schedule and returns raw times, and it imports nothing from Node.

import { type Failed, isFailed } from '../../problems/solver.js';
import { getOrCreate, groupBy } from '../../util/collections.js';
import type { Block, CallMode, Schedule, Task, TaskResult, Timing } from '../schedule.js';
import type { EntrantSlot } from './slot.js';
import type { CallHooks, Stopwatch, TimedCalls } from './stopwatch.js';
import type { AsyncTrial, SyncTrial, Trial } from './trials.js';

/** An open task is one that has been called, and whose result has not been returned yet. */
export class OpenTask {
  trial: Trial;
  failure: Failed | undefined;
  /** A timer or a promise that one of the task's calls started has thrown this error. */
  strayError: { error: unknown } | undefined;
  isClosed = false;
  hasSample = false;
  firstCallMs: number | undefined;
  allocatedBytes: number | undefined;
  retaken = 0;

  constructor(
    readonly index: number,
    readonly task: Task,
    readonly slot: EntrantSlot,
    private readonly newTrial: () => Trial,
  ) {
    this.trial = newTrial();
  }

  discardAnswers(): void {
    this.trial = this.newTrial();
  }
}

export interface AllocationCounter {
  /** Collects the young generation if the answers so far are about to fill it. */
  collectIfFull(): void;
  start(): void;
  stop(): number;
}

/** The host gives the loop everything that depends on the runtime. */
export interface Host {
  readonly stopwatch: Stopwatch;
  open(index: number, task: Task): OpenTask;
  /** Runs the work in a context of its own, in which `enter` may be called. */
  isolate<Result>(work: () => Result): Result;
  /** Makes the task answerable for every timer and promise that is started from now on. */
  enter(task: OpenTask): void;
  /** Lets rejected promises come out in time for their tasks, and before the tasks close also any timer that is due. */
  flushErrors(isClosing: boolean): Promise<void>;
  /** Takes an error that came from the entrant's timer or promise after the task that started it was closed. */
  takeLateError(id: string): { error: unknown } | undefined;
  failureOf(task: OpenTask, error: unknown): Failed;
  announce(task: number | null): void;
  collectYoungGeneration(): void;
  allocationCounter(): AllocationCounter | undefined;
}

interface Call {
  readonly open: OpenTask;
  readonly mode: CallMode;
  readonly isAnnounced: boolean;
  timeMs: number;
}

/** Among the calls of one entrant, the young generation is collected at most once in this many. */
const MIN_CALLS_BETWEEN_COLLECTIONS = 25;

export class Loop implements CallHooks {
  private readonly openTasks = new Map<number, OpenTask>();
  private maxRetakes = 0;
  private allocation: AllocationCounter | undefined;
  private announced: number | null = null;
  /** The stopwatch is making these calls, and names them to the hooks by index. */
  private syncCalls: readonly Call[] = [];

  constructor(
    private readonly host: Host,
    private readonly tasks: readonly Task[],
  ) {}

  async run(schedule: Schedule): Promise<Timing> {
    const { blocks, budgetMs = Infinity, minBlocks = 1 } = schedule;
    const { host } = this;
    this.maxRetakes = schedule.maxRetakes ?? 0;
    this.allocation = schedule.measuresAllocation ? host.allocationCounter() : undefined;
    if (schedule.collectsFirst) host.collectYoungGeneration();
    const begun = performance.now();
    const timesMs: number[][] = [];
    const called = new Set<OpenTask>();
    for (const block of blocks) {
      if (timesMs.length >= minBlocks && performance.now() - begun > budgetMs) break;
      const calls = this.callsOf(block);
      await this.makeCalls(calls);
      timesMs.push(calls.map(({ timeMs }) => timeMs));
      for (const open of new Set(calls.map((call) => call.open))) {
        called.add(open);
        if (schedule.discardsAnswers) open.discardAnswers();
      }
    }
    const elapsedMs = performance.now() - begun;
    this.announce(null);
    await host.flushErrors(!schedule.keepsTasksOpen);

    const results = new Map<number, TaskResult | Failed>();
    for (const open of schedule.keepsTasksOpen ? called : this.openTasks.values()) {
      // Nobody reads the result of a task that only warms up for others, so a late error must not end there.
      const takesLateError = !open.failure && (open.hasSample || schedule.keepsTasksOpen);
      const stray = open.strayError ?? (takesLateError ? host.takeLateError(open.task.id) : undefined);
      if (stray) open.failure ??= host.failureOf(open, stray.error);
      const result = open.failure ?? (schedule.keepsTasksOpen ? undefined : this.resultOf(open));
      if (result) results.set(open.index, result);
    }
    if (!schedule.keepsTasksOpen) this.close();
    return { timesMs, elapsedMs, results };
  }

  close(): void {
    for (const open of this.openTasks.values()) open.isClosed = true;
    this.openTasks.clear();
    this.syncCalls = [];
  }

  /** A program that is slow to start is told all its calls in advance. It then makes them at once, so none is announced. */
  private callsOf(block: Block): Call[] {
    const calls = block.flatMap(({ mode, tasks, isAnnounced = false }) =>
      tasks.map((index): Call => {
        const open = getOrCreate(this.openTasks, index, () => this.host.open(index, this.tasks[index]));
        open.hasSample ||= mode === 'sample' || mode === 'batch';
        return { open, mode, isAnnounced: isAnnounced && !open.slot.takesCallsInAdvance, timeMs: Number.NaN };
      }),
    );
    // A route of a scenario is asked on a map that the program has not been given yet.
    const inAdvance = calls.filter(
      ({ open, mode }) => open.slot.takesCallsInAdvance && isSingle(mode) && !open.task.problem.epoch,
    );
    for (const [slot, own] of groupBy(inAdvance, ({ open }) => open.slot))
      slot.expect(own.map(({ open }) => open.task.problem));
    return calls;
  }

  /** A fault ends one task, and the other calls go on from there. */
  private async makeCalls(calls: readonly Call[]): Promise<void> {
    const hasNotFailed = ({ open }: Call): boolean => open.failure === undefined;
    let queue = calls.filter(hasNotFailed);
    for (let next = 0; next < queue.length; ) {
      const group = groupAt(queue, next);
      const unprepared = group.find(({ open }) => !open.slot.isPrepared)?.open;
      const { timesMs, fault } = unprepared ? await this.prepare(unprepared) : await this.time(group);
      for (const [index, timeMs] of timesMs.entries()) {
        group[index].timeMs = timeMs;
        group[index].open.firstCallMs ??= timeMs;
      }
      next += timesMs.length;
      if (fault === undefined) continue;
      const failing = unprepared ?? queue[next].open;
      failing.failure = this.host.failureOf(failing, fault.error);
      queue = queue.slice(next).filter(hasNotFailed);
      next = 0;
    }
  }

  /** An entrant is prepared again after it has thrown, and foreign code also after its map was changed. */
  private prepare(open: OpenTask): Promise<TimedCalls> {
    return this.attempt(open, () => open.slot.prepare().then(() => []));
  }

  private time(group: readonly Call[]): TimedCalls | Promise<TimedCalls> {
    const [first] = group;
    const { open, mode } = first;
    if (isSync(first)) {
      this.syncCalls = group;
      const trials = group.map((call) => call.open.trial as SyncTrial);
      return this.host.isolate(() => this.host.stopwatch.timeCalls(trials, this));
    }
    this.announce(first.isAnnounced ? open.index : null);
    return this.attempt(open, async () => {
      const { trial } = open;
      if (mode === 'batch') return [await trial.timeBatch()];
      if (mode === 'calibrate') {
        const { firstCallMs, callMs } = await trial.calibrate(group.length);
        open.firstCallMs ??= firstCallMs;
        return group.map(() => callMs);
      }
      const warmUps = group.filter((call) => call.mode === 'warm-up').length;
      // A scenario's answers pile up as those of synchronous calls do. The count has our own bytes too, so no row gets it.
      const allocation = open.task.problem.epoch && this.allocation;
      allocation?.collectIfFull();
      allocation?.start();
      const timesMs = await (trial as AsyncTrial).timeCalls(warmUps, group.length - warmUps, () =>
        this.takesAgain(open),
      );
      allocation?.stop();
      return timesMs;
    });
  }

  private attempt(open: OpenTask, work: () => Promise<number[]>): Promise<TimedCalls> {
    return this.host
      .isolate(() => {
        this.host.enter(open);
        return work();
      })
      .then(
        (timesMs) => ({ timesMs }),
        (error: unknown) => ({ timesMs: [], fault: { error } }),
      );
  }

  private resultOf(open: OpenTask): TaskResult | Failed {
    const { trial, firstCallMs = 0, allocatedBytes, retaken } = open;
    try {
      const answers = trial.answers();
      return isFailed(answers) ? answers : { ...answers, firstCallMs, allocatedBytes, retaken };
    } catch (error) {
      return this.host.failureOf(open, error);
    }
  }

  private announce(task: number | null): void {
    if (task !== this.announced) this.host.announce(task);
    this.announced = task;
  }

  private takesAgain(open: OpenTask): boolean {
    if (open.retaken >= this.maxRetakes) return false;
    open.retaken++;
    return true;
  }

  // The stopwatch calls these hooks round each synchronous call, outside the timer.

  enter(call: number): void {
    const { open, isAnnounced } = this.syncCalls[call];
    const mayCollect =
      call % MIN_CALLS_BETWEEN_COLLECTIONS === 0 || open.slot !== this.syncCalls[call - 1].open.slot;
    if (mayCollect) this.allocation?.collectIfFull();
    if (isAnnounced) this.announce(open.index);
    else if (open.index !== this.announced) this.announce(null);
    this.host.enter(open);
  }

  before(): void {
    this.allocation?.start();
  }

  after(call: number): void {
    if (this.allocation) this.syncCalls[call].open.allocatedBytes = this.allocation.stop();
  }

  retakes(call: number): boolean {
    const { open, mode } = this.syncCalls[call];
    return mode === 'sample' && this.takesAgain(open);
  }
}

function isSingle(mode: CallMode): boolean {
  return mode === 'warm-up' || mode === 'sample';
}

function isSync({ open, mode }: Call): boolean {
  return isSingle(mode) && open.trial.isSync;
}

/** Gives the calls from `first` on that are made in one go: any synchronous ones, or else those of one task. */
function groupAt(queue: readonly Call[], first: number): Call[] {
  const { open, mode } = queue[first];
  const joins = (call: Call): boolean => {
    if (isSync(queue[first])) return isSync(call);
    return (
      call.open === open &&
      (isSingle(mode) ? isSingle(call.mode) : mode === 'calibrate' && call.mode === mode)
    );
  };
  let end = first + 1;
  while (end < queue.length && joins(queue[end])) end++;
  return queue.slice(first, end);
}
