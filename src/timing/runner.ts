import { sourceCalled } from '../entrants/catalogue.js';
import type { Entrant } from '../entrants/entrant.js';
import { newScratch, removeScratch } from '../entrants/scratch.js';
import { type Failed, failed, isFailed, WHILE_PREPARING } from '../entrants/solver.js';
import { groupBy } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import type { Problem } from '../problems/kind.js';
import { readyMap, trialsFor, whyNotProblem } from '../problems/kinds.js';
import type { Preparation, Row } from '../results/schema.js';
import { BATCH_BUDGET_MS } from './batches.js';
import type { StowedIndex } from './child/stowage.js';
import type { Exchanges, Heat, Outcome, RoundSettings, Task } from './messages.js';
import { PrimingRoutine, type PrimingSettings } from './priming-routine.js';
import { TimingProcess } from './timing-process.js';

export interface RunnerSettings extends PrimingSettings {
  readonly timeoutMs: number;
  readonly prepareTimeoutMs: number;
  readonly onPrint: (text: string) => void;
}

/** An index that took this long to build is kept for a process that may take the place of this one. */
const SLOW_BUILD_MS = 1000;

/** Times entrants on one map. It keeps a timing process prepared and primed, and replaces it whenever it dies. */
export class Runner {
  readonly preparations = new Map<string, Preparation>();
  /** Entrants whose claim for their preparation cannot be right. */
  private readonly preparationDoubts = new Map<string, string>();
  /** Entrants that could not be prepared. */
  private readonly excluded = new Map<string, Failed>();
  private readonly indexes = new Map<string, StowedIndex>();
  /** The steps of getting ready at which a process has been killed, since one last got through them all. */
  private readonly killedAt = new Set<string>();
  private readonly loading: Exchanges['load'][0];
  private readonly priming: PrimingRoutine;
  private readonly scratch = newScratch();
  private preparing: string | undefined;
  private hasLostAProcess = false;
  private process: TimingProcess | undefined;

  constructor(private readonly settings: RunnerSettings) {
    const { map, problems, timeoutMs, prime } = settings;
    this.loading = {
      map: readyMap(map, problems),
      trials: trialsFor(problems),
      timeoutMs,
      removesStalls: prime,
    };
    this.priming = new PrimingRoutine(settings, {
      refusal: (id, problem) => this.refusal(id, problem),
      getsSecondTry: (process, step) => this.getsSecondTry(process, step),
      clearUpAfter: (id, reply) => this.clearUpAfter(id, reply),
    });
  }

  /** Who is being prepared, and what share of its index it has built, if it says. */
  get preparation(): { id: string; share: number | undefined } | undefined {
    return this.preparing === undefined ? undefined : { id: this.preparing, share: this.process?.built };
  }

  /** By entrant: what a call is expected to take. */
  get callMs(): ReadonlyMap<string, number> {
    return this.priming.callMs;
  }

  has(id: string): boolean {
    return this.settings.entrants.some((entrant) => entrant.id === id);
  }

  /** Runs the tasks back to back, and gives their outcomes in order. It may stop early: the rest can be asked again. */
  async *time(tasks: readonly Task[]): AsyncGenerator<Outcome> {
    const process = await this.ready();
    if (process === undefined) return;
    const refusals = tasks.map(({ id, problem }) => this.refusal(id, problem));
    const live = tasks.filter((_, index) => refusals[index] === undefined);
    process.tell('time', { tasks: live, budgetMs: BATCH_BUDGET_MS });
    for (const [index, refusal] of refusals.entries()) {
      const reply = refusal ?? (await process.nextReply<'time'>());
      if (reply.kind === 'paused') return;
      if (reply === process.death) {
        if (!this.settings.signal.aborted) yield reply;
        return;
      }
      yield reply;
      if (refusal === undefined && (await this.clearUpAfter(tasks[index].id, reply))) return;
    }
  }

  /**
   * Times these rows in rounds, and gives outcomes for some of them: the rest can be asked again.
   * `undefined` if the process ended with nothing to say at whose call.
   */
  async inRounds<Row extends Pick<Task, 'id' | 'problem'>>(
    rows: readonly Row[],
    settings: RoundSettings,
  ): Promise<Map<Row, Outcome> | undefined> {
    const outcomes = new Map<Row, Outcome>();
    const process = await this.ready();
    if (process === undefined) return outcomes;
    const live: Row[] = [];
    for (const row of rows) {
      const refusal = this.refusal(row.id, row.problem);
      if (refusal) outcomes.set(row, refusal);
      else live.push(row);
    }
    const byRoute = groupBy(live, ({ problem }) => problem);
    const routes = [...byRoute].map(([problem, own]) => ({ problem, ids: own.map(({ id }) => id) }));
    const reply = await process.ask('rounds', {
      ...settings,
      routes,
      leadIns: this.priming.leadIns,
      callMs: this.callMs,
      budgetMs: BATCH_BUDGET_MS,
    });
    if (this.settings.signal.aborted) return outcomes;
    const asked = [...byRoute.values()].flat();
    if (isFailed(reply)) {
      if (process.announcedRow === null) return undefined;
      return outcomes.set(asked[process.announcedRow], reply);
    }
    for (const [index, outcome] of reply.outcomes.entries()) {
      outcomes.set(asked[index], outcome);
      await this.clearUpAfter(asked[index].id, outcome);
    }
    return outcomes;
  }

  /** Times a route's entrants in turns. If the run is aborted, some have no outcome. */
  async interleave(heat: Heat, isSecondTry = false): Promise<Map<string, Outcome>> {
    const outcomes = new Map<string, Outcome>();
    const process = await this.ready();
    if (process === undefined) return outcomes;
    for (const id of heat.ids) {
      const refusal = this.refusal(id, heat.problem);
      if (refusal) outcomes.set(id, refusal);
    }
    const ids = heat.ids.filter((id) => !outcomes.has(id));
    if (ids.length === 0) return outcomes;
    const reply = await process.ask('interleave', { ...heat, ids });
    if (this.settings.signal.aborted) return outcomes;
    for (const [index, id] of ids.entries()) {
      if (reply.kind === 'interleaved') outcomes.set(id, reply.outcomes[index]);
      else if (ids.length === 1 && (isSecondTry || !process.wasKilled)) outcomes.set(id, reply);
      // Nothing says which one ended the process, if any did, so each goes again alone.
      else
        for (const [, alone] of await this.interleave({ ...heat, ids: [id] }, true)) outcomes.set(id, alone);
    }
    for (const id of ids) await this.clearUpAfter(id, outcomes.get(id));
    return outcomes;
  }

  /** What that many calls of every entrant are expected to take. */
  expectedMs(calls: number): number {
    return this.priming.expectedMs(calls);
  }

  /** A process that is ready to time, unless the run has been aborted. */
  async ready(): Promise<TimingProcess | undefined> {
    // Each failed start uses up a second try, or rules out an entrant or its priming, so this ends.
    while (!this.settings.signal.aborted) {
      if (this.process && !this.process.death) return this.process;
      this.hasLostAProcess ||= this.process !== undefined;
      await this.start();
    }
    return undefined;
  }

  /** Ends the process. The next task gets a fresh one. */
  async stop(): Promise<void> {
    await this.process?.stop();
    this.process = undefined;
  }

  /** For when the map is done with. */
  async close(): Promise<void> {
    await this.stop();
    removeScratch(this.scratch);
  }

  /** What each of an entrant's rows should say of how it was made ready. */
  remarkOn(id: string): Pick<Row, 'note' | 'doubt'> {
    const failure = this.priming.failures.get(id);
    if (failure) return { note: `not primed: on a priming query, ${failure.note}`, doubt: 'unprimed' };
    return { note: this.preparationDoubts.get(id) ?? null, doubt: null };
  }

  private entrantCalled(id: string): Entrant {
    return this.settings.entrants.find((entrant) => entrant.id === id) as Entrant;
  }

  /** What a crashed program had started may still be running, and only ending the whole group reaches it. */
  private async clearUpAfter(id: string, reply: unknown): Promise<boolean> {
    const isNeeded =
      isFailed(reply) &&
      reply.status === 'crashed' &&
      sourceCalled(this.entrantCalled(id).source).timesItself;
    if (isNeeded) await this.process?.stop();
    return Boolean(isNeeded);
  }

  private refusal(id: string, problem: Problem): Failed | undefined {
    const reason = whyNotProblem(this.entrantCalled(id), problem);
    return this.excluded.get(id) ?? (reason === undefined ? undefined : failed('unsupported', reason));
  }

  private async start(): Promise<void> {
    const { map, entrants, prime, protocol, timeoutMs, onPrint, signal } = this.settings;
    await this.stop();
    const process = new TimingProcess({
      timeoutMs,
      onPrint,
      scratch: this.scratch,
      signal,
      isSingleThreaded: prime && protocol === 'paper',
    });
    this.process = process;
    const loaded = await process.load(this.loading);
    if (isFailed(loaded)) {
      if (signal.aborted || this.getsSecondTry(process, 'load')) return;
      throw new InputError(`the timing process could not load the map ${map.name}: ${loaded.note}`);
    }
    for (const entrant of entrants) {
      if (!process.death && !this.excluded.has(entrant.id)) await this.prepare(process, entrant);
    }
    if (this.priming.hasPrimers) {
      for (const entrant of entrants) if (entrant.foreign) await this.finishPreparation(process, entrant.id);
      await this.priming.prime(process);
      if (protocol !== 'steady' && !this.hasLostAProcess) await this.priming.rehearse(process);
    }
    if (!process.death) this.killedAt.clear();
  }

  /** A kill from outside may have nothing to do with the step under way, so only a second one counts against it. */
  private getsSecondTry(process: TimingProcess, step: string): boolean {
    if (!process.wasKilled || this.killedAt.has(step)) return false;
    this.killedAt.add(step);
    return true;
  }

  private async prepare(process: TimingProcess, entrant: Entrant): Promise<void> {
    const { id } = entrant;
    const index = this.indexes.get(id);
    // A copy doubles an index's memory, so none is made of a quick one while one process looks set to do the whole map.
    // That of foreign code only says where its files are.
    const isWanted =
      this.settings.protocol !== 'paper' || this.hasLostAProcess || entrant.foreign !== undefined;
    this.preparing = id;
    const reply = await process.prepare({
      entrant,
      weigh: !this.preparations.has(id),
      limitMs: this.settings.prepareTimeoutMs,
      index,
      returnsIndexAfterMs: index === undefined ? (isWanted ? 0 : SLOW_BUILD_MS) : undefined,
    });
    this.preparing = undefined;
    if (isFailed(reply)) {
      if (this.getsSecondTry(process, `prepare ${id}`)) return;
      this.excluded.set(
        id,
        reply.status === 'unsupported' ? reply : failed(reply.status, WHILE_PREPARING + reply.note),
      );
      return;
    }
    if (reply.index) this.indexes.set(id, reply.index);
    if (this.preparations.has(id)) return;
    if (reply.doubt !== undefined) this.preparationDoubts.set(id, reply.doubt);
    const prepareMs = Number(reply.prepareMs.toFixed(4));
    this.preparations.set(id, {
      algorithm: id,
      prepareMs,
      memoryBytes: reply.memoryBytes,
      firstCallMs: null,
      firstCallBytes: null,
    });
  }

  /** Code that is not ours may put off its preparation until its first call. */
  private async finishPreparation(process: TimingProcess, id: string): Promise<void> {
    const preparation = this.preparations.get(id);
    const weigh = preparation?.firstCallMs === null;
    const cost = await this.priming.callFirst(process, id, weigh && preparation.memoryBytes !== null);
    if (!weigh || cost === undefined) return;
    this.preparations.set(id, {
      algorithm: id,
      prepareMs: Number((preparation.prepareMs + cost.prepareMs).toFixed(4)),
      memoryBytes: cost.memoryBytes === null ? null : (preparation.memoryBytes ?? 0) + cost.memoryBytes,
      firstCallMs: Number(cost.prepareMs.toFixed(4)),
      firstCallBytes: cost.memoryBytes,
    });
  }
}
