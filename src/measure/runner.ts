// The runner is the only code that starts a timing process. `run`, `gate`, `check` and `trace` all go through it.

import { readyForChanges } from '../maps/live-map.js';
import type { AnyMap, MapData } from '../maps/map.js';
import { hasChanges } from '../maps/route.js';
import type { Update } from '../maps/types.js';
import type { Problem } from '../problems/kind.js';
import { type Failed, failed, isFailed, WHILE_PREPARING } from '../problems/solver.js';
import { InputError } from '../util/errors.js';
import type { PackedIndex } from './child/index-file.js';
import { sourceCalled, whyNotProblem } from './entrants/catalogue.js';
import type { Entrant, LoadContext } from './entrants/entrant.js';
import { newScratch, removeScratch } from './entrants/scratch.js';
import type { Prepared } from './messages.js';
import { repeat, type Schedule, type Task, type TaskResult, type Timing } from './schedule.js';
import { type ProcessSettings, TimingProcess } from './timing-process.js';

/** An index that took this long to build is always kept, in case the process has to be replaced. */
const SLOW_BUILD_MS = 1000;

export interface RunnerSettings extends Omit<ProcessSettings, 'scratch'> {
  /** A cold process reports plain wall times, with any stalls left in. */
  readonly isCold: boolean;
  /** The first preparation of each entrant is timed and weighed with care. */
  readonly measuresPreparation?: boolean;
  /** The process will be replaced often, so every index is kept for the next one. */
  readonly keepsEveryIndex?: boolean;
}

export interface TimeLimits {
  readonly timeoutMs: number;
  readonly prepareTimeoutMs: number;
}

/** A workload is a map, the entrants to prepare for it, and the problems that they will be asked. */
export interface Workload extends TimeLimits {
  readonly map: AnyMap;
  readonly problems: readonly Problem[];
  /** If the problems are of a scenario, these are its updates. */
  readonly updates?: readonly Update[];
  readonly entrants: readonly Entrant[];
}

/** A runner keeps one timing process prepared for its workload, and replaces the process whenever it dies. */
export class Runner {
  /** Each entrant that was prepared is listed with what its first preparation cost. */
  readonly preparations = new Map<string, Prepared>();
  readonly preparationFailures = new Map<string, Failed>();
  protected workload!: Workload;
  protected process: TimingProcess | undefined;
  protected hasLostAProcess = false;
  /** The next process prepares only the built-in entrants. */
  protected leavesOutForeignCode = false;
  private mapData!: MapData;
  private stage: 'empty' | 'loaded' | 'ready' = 'empty';
  private preparing: string | undefined;
  private readonly indexes = new Map<string, PackedIndex>();
  /** A process has been killed at each of these steps since one last became ready. */
  private readonly killedAt = new Set<string>();
  private readonly scratch = newScratch();

  constructor(private readonly settings: RunnerSettings) {}

  /** Names the entrant that is being prepared, with the share of its index that it has built, if it says. */
  get preparation(): { id: string; share: number | undefined } | undefined {
    return this.preparing === undefined ? undefined : { id: this.preparing, share: this.process?.built };
  }

  get pid(): number | undefined {
    return this.process?.pid;
  }

  protected get entrantsInProcess(): Entrant[] {
    return this.workload.entrants.filter(({ foreign }) => !(foreign && this.leavesOutForeignCode));
  }

  /** The steps of getting ready go on until one of them meets the death, so that every death is blamed on a step. */
  protected get mayGoOn(): boolean {
    return this.process !== undefined && !this.process.isKnownDead;
  }

  private get isAlive(): boolean {
    return this.process !== undefined && this.process.death === undefined;
  }

  protected get isAborted(): boolean {
    return this.settings.signal?.aborted ?? false;
  }

  /** Sets the workload. A live process is kept, and loads the new map when it is next needed. */
  use(workload: Workload): void {
    this.workload = workload;
    const { map, problems, updates = [] } = workload;
    const changes = problems.filter(hasChanges).flatMap((problem) => problem.changes);
    this.mapData = map.type === 'mesh' ? map.data : readyForChanges(map, [...changes, ...updates]);
    this.stage = 'empty';
    for (const byEntrant of [this.preparations, this.preparationFailures, this.indexes]) byEntrant.clear();
  }

  /** Has a live process load the map. Returns `false` if the run was aborted. */
  async load(): Promise<boolean> {
    const { map, updates, timeoutMs } = this.workload;
    while (!this.isAborted) {
      if (this.isAlive && this.stage !== 'empty') return true;
      const process = this.isAlive ? (this.process as TimingProcess) : await this.startProcess();
      const reply = await process.load({
        map: this.mapData,
        updates,
        timeoutMs,
        isCold: this.settings.isCold,
      });
      if (!isFailed(reply)) this.stage = 'loaded';
      else if (!this.isAborted && !this.getsSecondTry('load'))
        throw new InputError(`the timing process could not load the map ${map.name}: ${reply.note}`);
    }
    return false;
  }

  /** Has a live process load the map and prepare the entrants. Returns `false` if the run was aborted. */
  async ready(): Promise<boolean> {
    // Each lost process uses up a second try, or rules out an entrant or its priming, so this loop ends.
    while (await this.load()) {
      if (this.stage === 'ready') return true;
      await this.prepareEntrants();
      if (!this.mayGoOn) continue;
      this.stage = 'ready';
      this.killedAt.clear();
      return !this.isAborted;
    }
    return false;
  }

  /** Gives the failure that stands for every answer of an entrant that could not be prepared. */
  preparationRefusal(id: string): Failed | undefined {
    const failure = this.preparationFailures.get(id);
    if (failure === undefined || failure.status === 'unsupported') return failure;
    return failed(failure.status, WHILE_PREPARING + failure.note);
  }

  /** Says why the task cannot be asked, if its entrant could not be prepared or does not take such a problem. */
  refusal({ id, problem }: Task): Failed | undefined {
    if (this.preparationFailures.has(id)) return this.preparationRefusal(id);
    const reason = whyNotProblem(this.entrantCalled(id), problem);
    return reason === undefined ? undefined : failed('unsupported', reason);
  }

  /** Runs a schedule in the present process. A failure in place of the timing means that the process died. */
  async time(schedule: Schedule): Promise<Timing | Failed> {
    const process = this.process as TimingProcess;
    const tasks = schedule.tasks?.map(({ id, problem }) => ({ id, problem }));
    const timing = await process.ask('time', { ...schedule, tasks }, this.workload.timeoutMs);
    if (isFailed(timing) || tasks === undefined) return timing;
    // Whatever a crashed program started may still be running, and only ending the whole process group reaches it.
    for (const [index, result] of timing.results)
      if (isFailed(result) && result.status === 'crashed' && this.timesItself(tasks[index].id))
        await process.stop();
    return timing;
  }

  /** Makes one call, for its answer alone. */
  async answer(task: Task, options: Pick<Schedule, 'recordsExpansions'> = {}): Promise<TaskResult | Failed> {
    await this.ready();
    const timing =
      this.refusal(task) ??
      (await this.time({ ...options, tasks: [task], blocks: [[repeat('sample', 0, 1)]] }));
    return isFailed(timing) ? timing : (timing.results.get(0) as TaskResult | Failed);
  }

  /** Gives all the memory that the present process keeps. */
  async weigh(): Promise<{ bytes: number } | Failed> {
    return (this.process as TimingProcess).ask('weigh', {}, this.workload.timeoutMs);
  }

  /** Ends the process. The next `ready` starts a fresh one. */
  async stop(): Promise<void> {
    await this.process?.stop();
    this.process = undefined;
  }

  /** Ends the process, and removes the files that its entrants made. */
  async close(): Promise<void> {
    await this.stop();
    this.indexes.clear();
    removeScratch(this.scratch);
  }

  protected async prepareEntrants(): Promise<void> {
    for (const entrant of this.entrantsInProcess)
      if (this.mayGoOn && !this.preparationFailures.has(entrant.id)) await this.prepare(entrant);
  }

  /** A kill from outside may have nothing to do with the step under way, so only a second kill counts against it. */
  protected getsSecondTry(step: string): boolean {
    if (!this.process?.wasKilled || this.killedAt.has(step)) return false;
    this.killedAt.add(step);
    return true;
  }

  protected entrantCalled(id: string): Entrant {
    return this.workload.entrants.find((entrant) => entrant.id === id) as Entrant;
  }

  protected timesItself(id: string): boolean {
    return sourceCalled(this.entrantCalled(id).source).timesItself ?? false;
  }

  private async startProcess(): Promise<TimingProcess> {
    this.hasLostAProcess ||= this.process !== undefined;
    await this.stop();
    this.stage = 'empty';
    this.process = new TimingProcess({ ...this.settings, scratch: this.scratch });
    return this.process;
  }

  private async prepare(entrant: Entrant): Promise<void> {
    const { id, source, foreign } = entrant;
    const { measuresPreparation = false, keepsEveryIndex } = this.settings;
    const index = this.indexes.get(id);
    // A copy doubles an index's memory, so a quick one is not copied while one process looks set to do the whole map.
    // The index of foreign code only says where its files are.
    const isCopyWanted = keepsEveryIndex || this.hasLostAProcess || foreign !== undefined;
    this.preparing = id;
    const reply = await (this.process as TimingProcess).prepare({
      entrant,
      module: sourceCalled(source).module,
      isMeasured: measuresPreparation && !this.preparations.has(id),
      limitMs: this.workload.prepareTimeoutMs,
      index,
      returnsIndexAfterMs: index ? Infinity : isCopyWanted ? 0 : SLOW_BUILD_MS,
    });
    this.preparing = undefined;
    if (isFailed(reply)) {
      if (!this.getsSecondTry(`prepare ${id}`)) this.preparationFailures.set(id, reply);
      return;
    }
    if (reply.index) this.indexes.set(id, reply.index);
    if (!this.preparations.has(id)) this.preparations.set(id, reply);
  }
}

/** Asks foreign code what it is, each time in a process that is then thrown away. */
export function inspector(timeoutSeconds: number): LoadContext['inspect'] {
  return (source, code) => {
    const process = new TimingProcess({ onPrint: () => {} });
    return process
      .ask('inspect', { source, module: sourceCalled(source).module, code }, 1000 * timeoutSeconds)
      .finally(() => process.stop());
  };
}
