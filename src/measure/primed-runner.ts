// A run's runner primes each fresh process, so that the measured calls time the algorithm and not the compiler.
import { mean } from 'simple-statistics';
import type { Problem } from '../problems/kind.js';
import { type Failed, isFailed } from '../problems/solver.js';
import { toArray } from '../util/collections.js';
import { Random } from '../util/random.js';
import type { PreparationCost, Prepared } from './messages.js';
import { choosePrimers, firstPrimers, type Primers } from './primers.js';
import {
  type PacedTask,
  type Protocol,
  type ProtocolName,
  protocolFor,
  type Samples,
  type ScheduleSettings,
} from './protocols.js';
import { Runner, type RunnerSettings, type Workload } from './runner.js';
import {
  type Block,
  REFERENCE_TASK,
  repeat,
  type Schedule,
  samplesByTask,
  type Task,
  type TaskResult,
  type Timing,
} from './schedule.js';

const PRIMING_ROUND_MS = 60;
const LONG_PRIMERS_MS = 250;
/** Priming repeats a primer for about this long, and at most this often, before it goes on to the next. */
const PRIMER_MS = 0.5;
const MAX_CALLS_PER_PRIMER = 30;
const QUICK_CALL_MS = 1;
const REHEARSAL_MS = 100;
const MAX_REHEARSALS = 30;
const REHEARSED_ROUTES = 8;
const LEAD_IN_ROUTES = 4;
/** Of this many first calls on one problem, the quickest is taken for the search itself. */
const FIRST_CALLS = 3;

export interface PrimedRunnerSettings extends Workload, Pick<RunnerSettings, 'onPrint' | 'signal'> {
  readonly protocol: ProtocolName;
  readonly prime: boolean;
}

export interface Measured extends TaskResult, Samples, Pick<Timing, 'busy'> {}

export type Outcome = Measured | Failed;

export type BatchSettings = Omit<ScheduleSettings, 'leadIns' | 'isReferenceWarm'>;

export class PrimedRunner extends Runner {
  /** An entrant that failed on a primer is still measured, but wins nothing. */
  readonly primingFailures = new Map<string, Failed>();
  /** Foreign code may put off its preparation until its first calls, so what those cost beyond a query is listed. */
  readonly firstCallCosts = new Map<string, PreparationCost>();
  private readonly callMs = new Map<string, number>();
  private readonly primers: Primers;
  private readonly protocol: Protocol;
  private readonly protocolName: ProtocolName;
  private isReferenceWarm = false;

  constructor(settings: PrimedRunnerSettings) {
    const { map, problems, updates, protocol, prime, onPrint, signal } = settings;
    super({
      onPrint,
      signal,
      isCold: !prime,
      isSingleThreaded: prime && protocol === 'paper',
      measuresPreparation: true,
      keepsEveryIndex: protocol !== 'paper',
    });
    this.use(settings);
    this.protocolName = protocol;
    this.protocol = protocolFor(protocol, prime);
    this.primers = prime ? choosePrimers(map, problems, updates) : { short: [], long: [] };
  }

  has(id: string): boolean {
    return this.workload.entrants.some((entrant) => entrant.id === id);
  }

  /** Says how long a call of the entrant is expected to take, or 0 if that is unknown. */
  expectedMs(id: string): number {
    return this.callMs.get(id) ?? 0;
  }

  /** Gives every task an outcome, a schedule's worth at a time, unless the run is aborted. */
  async *measure<Own extends Task>(
    tasks: readonly Own[],
    settings: BatchSettings,
    isSecondTry = false,
  ): AsyncGenerator<[Own, Outcome][]> {
    for (let waiting = tasks; waiting.length > 0 && (await this.ready()); ) {
      const outcomes = new Map<Own, Outcome>();
      for (const task of waiting) {
        const refusal = this.refusal(task);
        if (refusal) outcomes.set(task, refusal);
      }
      const asked = waiting.filter((task) => !outcomes.has(task));
      const death = asked.length > 0 ? await this.measureInto(outcomes, asked, settings) : undefined;
      if (death && !this.isAborted) {
        const suspect = asked[asked.length === 1 ? 0 : (this.process?.announcedTask ?? -1)];
        if (suspect === undefined || (this.process?.wasKilled && !isSecondTry)) {
          // Nothing says which task ended the process, if any did, so each goes again alone.
          yield [...outcomes];
          for (const task of asked) yield* this.measure([task], settings, true);
          return;
        }
        const isBesideForeignCode =
          !this.entrantCalled(suspect.id).foreign && this.entrantsInProcess.some(({ foreign }) => foreign);
        const outcome = isBesideForeignCode ? await this.measureApart(suspect, settings) : death;
        if (outcome) outcomes.set(suspect, outcome);
      }
      yield [...outcomes];
      waiting = waiting.filter((task) => !outcomes.has(task));
    }
  }

  /** Foreign code's timer can end the process during any call, so a built-in task is blamed only if it also dies apart from it. */
  private async measureApart(task: Task, settings: BatchSettings): Promise<Outcome | undefined> {
    this.leavesOutForeignCode = true;
    const outcomes = await toArray(this.measure([task], settings, true));
    this.leavesOutForeignCode = false;
    await this.stop();
    return outcomes.flat()[0]?.[1];
  }

  /** Runs one schedule and adds its outcomes. Returns the cause if the process died instead. */
  private async measureInto<Own extends Task>(
    outcomes: Map<Own, Outcome>,
    tasks: readonly Own[],
    settings: BatchSettings,
  ): Promise<Failed | undefined> {
    const schedule = this.scheduleFor(tasks, settings);
    const timing = await this.time(schedule);
    if (isFailed(timing)) return timing;
    const timesMs = samplesByTask(schedule, timing);
    const referenceMs = timesMs[timesMs.length - 1];
    for (const [index, task] of tasks.entries()) {
      const result = timing.results.get(index);
      if (isFailed(result)) outcomes.set(task, result);
      else if (result) {
        const samples = this.protocol.samples(timesMs[index], referenceMs);
        outcomes.set(task, { ...result, ...samples, busy: timing.busy });
        // Without priming, the entrant's last row is the only guide to its pace.
        if (!this.hasPrimers) this.callMs.set(task.id, mean(samples.samplesMs));
      }
    }
    return undefined;
  }

  private get hasPrimers(): boolean {
    return this.primers.short.length > 0;
  }

  private scheduleFor(tasks: readonly Task[], settings: BatchSettings): Schedule {
    const withPace = ({ id, problem }: Task): PacedTask => ({
      id,
      problem,
      callMs: this.expectedMs(id),
      isForeign: this.entrantCalled(id).foreign !== undefined,
      timesItself: this.timesItself(id),
    });
    const leadIns = this.quickTasks(this.primers.short.slice(-LEAD_IN_ROUTES)).map(withPace);
    const { isReferenceWarm } = this;
    this.isReferenceWarm = true;
    return this.protocol.schedule(tasks.map(withPace), { ...settings, leadIns, isReferenceWarm });
  }

  protected override async prepareEntrants(): Promise<void> {
    await super.prepareEntrants();
    this.isReferenceWarm = false;
    if (!this.hasPrimers) return;
    // The first calls in a scenario come after updates, whose time and memory are no part of the preparation.
    if (this.workload.updates === undefined)
      for (const { id, foreign } of this.entrantsInProcess) if (foreign) await this.makeFirstCalls(id);
    await this.prime();
    if (this.protocolName !== 'steady' && !this.hasLostAProcess) await this.rehearse();
  }

  /** Asks a short and a long primer a few times each. What they take beyond the quickest call is preparation. */
  private async makeFirstCalls(id: string): Promise<void> {
    const { short, long } = this.primers;
    const problems = firstPrimers({ short: this.askable(id, short), long: this.askable(id, long) });
    if (problems.length === 0) return;
    const isFirstProcess = !this.firstCallCosts.has(id);
    const isWeighed = isFirstProcess && (this.preparations.get(id) as Prepared).memoryBytes !== null;
    // The loop runs once before the first weighing, so that its own code is not counted as the entrant's memory.
    if (isWeighed)
      await this.timePrimers(id, [], { blocks: [[repeat('calibrate', 0, 1), repeat('batch', 0, 1)]] });
    const before = isWeighed ? await this.weighFor(id) : undefined;
    const blocks = problems.map((_, index) => [repeat('batch', index, FIRST_CALLS)]);
    const timing = await this.timePrimers(id, problems, { blocks });
    if (timing === undefined || !isFirstProcess) return;
    const after = isWeighed ? await this.weighFor(id) : undefined;
    if (!this.mayGoOn) return;
    this.firstCallCosts.set(id, {
      prepareMs: timing.timesMs
        .flatMap((timesMs) => timesMs.map((callMs) => callMs - Math.min(...timesMs)))
        .reduce((sum, excessMs) => sum + excessMs),
      memoryBytes: before === undefined || after === undefined ? null : Math.max(0, after - before),
    });
  }

  /** There are two rounds, because priming one entrant can deoptimise code that it shares with another. */
  private async prime(): Promise<void> {
    const { short, long } = this.primers;
    const quickIds: string[] = [];
    for (const { id } of this.entrantsInProcess) {
      const shortMs = (await this.primeOn(id, short, PRIMING_ROUND_MS, true)) ?? 0;
      // A call that outlasts a whole round has been compiled on the way.
      const isSlow = shortMs > LONG_PRIMERS_MS;
      const longMs = isSlow ? undefined : await this.primeOn(id, long, LONG_PRIMERS_MS, false);
      this.callMs.set(id, longMs ?? shortMs);
      if (!isSlow) quickIds.push(id);
    }
    for (const id of quickIds)
      await this.primeOn(
        id,
        this.expectedMs(id) < QUICK_CALL_MS ? [...long, ...short] : short,
        PRIMING_ROUND_MS,
        true,
      );
  }

  /** Goes through the primers within the budget, once or over and over, and returns the mean time of a call. */
  private async primeOn(
    id: string,
    primers: readonly Problem[],
    budgetMs: number,
    repeats: boolean,
  ): Promise<number | undefined> {
    const problems = this.askable(id, primers);
    const allMs: number[] = [];
    let lastPassMs: number[] = [];
    const blockFor = (_: Problem, index: number): Block => {
      if (this.protocolName === 'steady')
        return [repeat('batch', problems.length, 1), repeat('calibrate', index, 1)];
      const calls = Math.floor(PRIMER_MS / (lastPassMs[index] ?? Infinity));
      return [repeat('warm-up', index, Math.max(1, Math.min(MAX_CALLS_PER_PRIMER, calls)))];
    };
    for (let leftMs = budgetMs; problems.length > 0 && leftMs > 0; ) {
      const timing = await this.timePrimers(id, problems, {
        blocks: problems.map(blockFor),
        budgetMs: leftMs,
        keepsTasksOpen: true,
        discardsAnswers: true,
      });
      if (timing === undefined) return undefined;
      lastPassMs = timing.timesMs.map((timesMs) => timesMs[timesMs.length - 1]);
      allMs.push(...lastPassMs);
      leftMs = repeats ? leftMs - timing.elapsedMs : 0;
    }
    return allMs.length > 0 ? mean(allMs) : undefined;
  }

  /** The quick entrants follow the protocol on primers, so that the code which makes them take turns is compiled too. */
  private async rehearse(): Promise<void> {
    const isOnce = this.protocolName === 'once';
    const { short, long } = this.primers;
    const tasks = this.quickTasks([...long, ...short].slice(0, isOnce ? Infinity : REHEARSED_ROUTES));
    const deadline = performance.now() + REHEARSAL_MS;
    for (let seed = 0; seed < MAX_REHEARSALS && performance.now() < deadline && this.mayGoOn; seed++) {
      const settings = { warmup: 1, runs: MAX_CALLS_PER_PRIMER, routeCount: 1, random: new Random(seed) };
      await this.time({ ...this.scheduleFor(tasks, settings), budgetMs: REHEARSAL_MS / 4 });
    }
  }

  /** Runs blocks on an entrant's primers, which the reference search follows in the list of tasks. A failure ends its priming. */
  private async timePrimers(
    id: string,
    problems: readonly Problem[],
    schedule: Schedule,
  ): Promise<Timing | undefined> {
    if (!this.mayGoOn) return undefined;
    const tasks = [...problems.map((problem) => ({ id, problem })), REFERENCE_TASK];
    const timing = await this.time({ ...schedule, tasks });
    // Primers are not verified, so a malformed answer is left for the measured routes to show, if its call has a time.
    const isTimed = !isFailed(timing) && !timing.timesMs.flat().some(Number.isNaN);
    const failure = [timing, ...(isFailed(timing) ? [] : timing.results.values())]
      .filter(isFailed)
      .find(({ status }) => status !== 'wrong' || !isTimed);
    if (failure === undefined) return timing as Timing;
    this.failPriming(id, failure);
    return undefined;
  }

  private async weighFor(id: string): Promise<number | undefined> {
    if (!this.mayGoOn) return undefined;
    const reply = await this.weigh();
    if (!isFailed(reply)) return reply.bytes;
    this.failPriming(id, reply);
    return undefined;
  }

  private failPriming(id: string, failure: Failed): void {
    if (!this.isAborted && !this.getsSecondTry(`prime ${id}`)) this.primingFailures.set(id, failure);
  }

  /** Pairs each primer with every quick entrant that can take it. */
  private quickTasks(primers: readonly Problem[]): Task[] {
    const quick = this.entrantsInProcess.filter(
      ({ id }) =>
        !this.timesItself(id) && !this.primingFailures.has(id) && this.expectedMs(id) < QUICK_CALL_MS,
    );
    return primers
      .flatMap((problem) => quick.map(({ id }) => ({ id, problem })))
      .filter((task) => !this.refusal(task));
  }

  private askable(id: string, primers: readonly Problem[]): Problem[] {
    if (!this.mayGoOn || this.primingFailures.has(id)) return [];
    return primers.filter((problem) => !this.refusal({ id, problem }));
  }
}
