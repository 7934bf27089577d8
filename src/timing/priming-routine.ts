import { sourceCalled } from '../entrants/catalogue.js';
import type { Entrant } from '../entrants/entrant.js';
import { type Failed, isFailed } from '../entrants/solver.js';
import type { AnyMap } from '../model/map.js';
import type { Problem } from '../problems/kind.js';
import type { Protocol } from '../results/schema.js';
import type { PreparationCost } from './child/preparation.js';
import type { Rounds } from './messages.js';
import { choosePrimers, firstPrimers, type Primers } from './priming.js';
import type { TimingProcess } from './timing-process.js';

const PRIMING_ROUND_MS = 60;
const PILOT_BUDGET_MS = 250;
const QUICK_CALL_MS = 1;
const REHEARSAL_MS = 100;
const REHEARSED_ROUTES = 8;
const LEAD_IN_ROUTES = 4;
const MOST_REHEARSALS = 30;

export interface PrimingSettings {
  readonly map: AnyMap;
  readonly problems: readonly Problem[];
  readonly entrants: readonly Entrant[];
  readonly prime: boolean;
  readonly protocol: Protocol['name'];
  readonly signal: AbortSignal;
}

/** What only the keeper of the process knows or may do. */
interface Supervisor {
  refusal(id: string, problem: Problem): Failed | undefined;
  getsSecondTry(process: TimingProcess, step: string): boolean;
  clearUpAfter(id: string, reply: Failed): Promise<boolean>;
}

/** Gets the entrants' code compiled in each fresh process, and learns what their calls take. */
export class PrimingRoutine {
  /** Entrants that failed on a primer. They are still measured, but win nothing. */
  readonly failures = new Map<string, Failed>();
  /** What a call is expected to take, by entrant. */
  readonly callMs = new Map<string, number>();
  private readonly primers: Primers;

  constructor(
    private readonly settings: PrimingSettings,
    private readonly supervisor: Supervisor,
  ) {
    const { map, problems, prime } = settings;
    this.primers = prime ? choosePrimers(map, problems) : { short: [], pilots: [] };
  }

  get hasPrimers(): boolean {
    return this.primers.short.length > 0;
  }

  get leadIns(): Rounds['leadIns'] {
    return this.settings.protocol === 'once'
      ? this.forTheQuick(this.primers.short.slice(-LEAD_IN_ROUTES))
      : [];
  }

  expectedMs(calls: number): number {
    return [...this.callMs.values()].reduce((sum, callMs) => sum + callMs * calls, 0);
  }

  /** Makes an entrant's first calls, and gives what they cost beyond a query, unless they fail. */
  async callFirst(process: TimingProcess, id: string, weigh: boolean): Promise<PreparationCost | undefined> {
    const { short, pilots } = this.primers;
    const problems = firstPrimers({
      short: this.askable(process, id, short),
      pilots: this.askable(process, id, pilots),
    });
    if (problems.length === 0) return undefined;
    const reply = await process.ask('callFirst', { id, problems, weigh });
    if (!isFailed(reply)) return reply;
    await this.fail(process, id, reply);
  }

  /** Two rounds, because priming one entrant can deoptimise code that it shares with another. */
  async prime(process: TimingProcess): Promise<void> {
    const { entrants, protocol } = this.settings;
    const batched = protocol === 'steady';
    const { short, pilots } = this.primers;
    const run = async (
      id: string,
      offered: readonly Problem[],
      once: boolean,
    ): Promise<number | undefined> => {
      const problems = this.askable(process, id, offered);
      if (problems.length === 0) return;
      const budgetMs = once ? PILOT_BUDGET_MS : PRIMING_ROUND_MS;
      const reply = await process.ask('prime', { id, problems, once, batched, budgetMs });
      if (reply.kind === 'primed') return reply.callMs;
      await this.fail(process, id, reply);
    };
    // A call that outlasts a whole round has been compiled on the way.
    const isSlow = new Set<string>();
    for (const { id } of entrants) {
      const shortMs = (await run(id, short, false)) ?? 0;
      if (shortMs > PILOT_BUDGET_MS) isSlow.add(id);
      this.callMs.set(id, (isSlow.has(id) ? undefined : await run(id, pilots, true)) ?? shortMs);
    }
    for (const { id } of entrants) {
      const pilotsAreQuick = (this.callMs.get(id) as number) < QUICK_CALL_MS;
      if (!isSlow.has(id)) await run(id, pilotsAreQuick ? [...pilots, ...short] : short, false);
    }
  }

  /** The quick entrants take turns on primers, so that the code which makes them do so is compiled too. */
  async rehearse(process: TimingProcess): Promise<void> {
    const isOnce = this.settings.protocol === 'once';
    const { pilots, short } = this.primers;
    const routes = this.forTheQuick([...pilots, ...short].slice(0, isOnce ? Infinity : REHEARSED_ROUTES));
    const rounds = {
      routes,
      leadIns: this.leadIns,
      warmup: Number(!isOnce),
      runs: isOnce ? 1 : 30,
      isOnce,
      callMs: this.callMs,
      budgetMs: REHEARSAL_MS / 4,
    };
    const deadline = performance.now() + REHEARSAL_MS;
    for (let seed = 0; seed < MOST_REHEARSALS && performance.now() < deadline; seed++)
      if (!process.death) await process.ask('rounds', { ...rounds, seed });
  }

  /** Each problem with the quick entrants that can take it. */
  private forTheQuick(problems: readonly Problem[]): Rounds['routes'] {
    const quick = this.settings.entrants.filter(
      ({ id, source }) =>
        !sourceCalled(source).timesItself &&
        !this.failures.has(id) &&
        (this.callMs.get(id) ?? 0) < QUICK_CALL_MS,
    );
    return problems.map((problem) => ({
      problem,
      ids: quick.map(({ id }) => id).filter((id) => !this.supervisor.refusal(id, problem)),
    }));
  }

  private askable(process: TimingProcess, id: string, offered: readonly Problem[]): Problem[] {
    if (process.death || this.failures.has(id)) return [];
    return offered.filter((problem) => !this.supervisor.refusal(id, problem));
  }

  private async fail(process: TimingProcess, id: string, reply: Failed): Promise<void> {
    if (!this.settings.signal.aborted && !this.supervisor.getsSecondTry(process, `prime ${id}`))
      this.failures.set(id, reply);
    await this.supervisor.clearUpAfter(id, reply);
  }
}
