import type { Entrant } from '../entrants/entrant.js';
import { isFailed } from '../entrants/solver.js';
import { valueFor } from '../model/collections.js';
import type { Problem } from '../problems/kind.js';
import { percent } from '../reports/units.js';
import { isSameFault } from '../results/faults.js';
import { type DuelScores, judgeSlowdown } from '../stats/slowdown.js';
import { type ArenaSample, DuelFault, type DuelSettings, duelOnce, pooledScores } from '../timing/duel.js';
import { type Both, NEW, OLD } from '../timing/duel-slots.js';
import type { GateArena } from './arenas.js';
import { preparationOf, type Readings, whyHeavier } from './preparation.js';
import type { Decision, Fault, GateResult } from './result.js';

export interface Limits {
  /** Fractions. */
  readonly maxSlowdown: number;
  readonly maxPrepare: number;
  /** Seconds. */
  readonly budget: number;
}

/** Times the two versions, a sample at a time, until the samples decide or the budget is spent. */
export class Race {
  readonly faults: Fault[] = [];
  readonly sharedFaults = new Map<Problem, Fault>();
  /** The routes that were dropped from the timing, since the base threw on them there. */
  readonly dropped: Fault[] = [];
  private readonly samples: DuelScores[] = [];
  /** By the map's hash. */
  private readonly readings = new Map<string, Readings>();

  constructor(
    private readonly versions: Both<Entrant>,
    private readonly arenas: readonly GateArena[],
    private readonly limits: Limits,
    private readonly settings: DuelSettings & { readonly signal: AbortSignal },
  ) {}

  /** What the samples so far have measured. */
  get figures(): Partial<GateResult> {
    const { samples } = this;
    const preparations = [...this.readings.values()].map(preparationOf);
    const prepared = preparations.length > 0 ? { preparations, processes: samples.length } : {};
    if (samples.length < 2) return prepared;
    const { scores, change, needsFirstAsks } = judgeSlowdown(samples, this.limits.maxSlowdown);
    const { value, ...interval } = change;
    return { ...prepared, change: value, interval, scores, needsFirstAsks };
  }

  async decide(): Promise<Decision> {
    const { maxSlowdown, budget } = this.limits;
    while (!this.settings.signal.aborted) {
      const decision = await this.takeSample().catch((error: unknown) => this.afterFault(error));
      if (decision) return decision;
    }
    const remedy = this.figures.needsFirstAsks ? 'give it a few hundred routes' : 'raise --budget';
    return [
      'undecided',
      `${budget} s could not tell whether its time is within ${limitOf(maxSlowdown)}; ${remedy}`,
    ];
  }

  private async takeSample(): Promise<Decision | undefined> {
    const arenas = this.arenas.filter(({ routes }) => routes.length > 0);
    if (arenas.length === 0) return ['undecided', 'the base failed on every route while it was timed'];
    const found = await duelOnce(this.versions, arenas, this.samples.length, this.settings);
    const areWhole = arenas.map((arena, index) => this.verify(arena, found[index]));
    if (this.faults.length > 0) return ['wrong', 'it fails in the warm-up, or after many calls'];
    if (areWhole.includes(false)) return undefined;

    this.samples.push(pooledScores(found));
    for (const [index, { hash, map }] of arenas.entries()) {
      const { samples } = valueFor(this.readings, hash, () => ({ map: map.name, samples: [] }));
      // A map that comes twice has been prepared for once already in these processes.
      if (samples.length < this.samples.length) samples.push(found[index].preparations);
    }
    return this.samples.length % 2 === 0 ? this.judge() : undefined;
  }

  /** Verifies every answer of the new version. `false` if a route went untimed, which spoils the sample. */
  private verify(arena: GateArena, { answers }: ArenaSample): boolean {
    const routeCount = arena.routes.length;
    for (const [problem, now] of answers[NEW]) {
      const old = answers[OLD].get(problem) as typeof now;
      const fault = arena.unseenFaultOf(problem, now, this.versions[NEW]);
      const oldFault = fault || isFailed(old) ? arena.faultOf(problem, old, this.versions[OLD]) : undefined;
      if (fault && !(oldFault && isSameFault(fault, oldFault)))
        this.faults.push(arena.describe(problem, fault));
      else if (oldFault && arena.routes.includes(problem)) {
        if (fault) this.sharedFaults.set(problem, arena.describe(problem, fault));
        else this.dropped.push(arena.describe(problem, oldFault));
      }
      if (isFailed(old) || isFailed(now)) arena.drop(problem);
    }
    return arena.routes.length === routeCount;
  }

  private judge(): Decision | undefined {
    const { maxSlowdown, maxPrepare } = this.limits;
    const { verdict } = judgeSlowdown(this.samples, maxSlowdown);
    if (verdict === 'slower') return [verdict, `its time is over the limit of ${limitOf(maxSlowdown)}`];
    for (const readings of this.readings.values()) {
      const heavier = whyHeavier(readings, maxPrepare);
      if (heavier) return ['slower', `${heavier}, and --max-prepare is ${limitOf(maxPrepare)}`];
    }
    return verdict === 'passed'
      ? [verdict, `its time is within the limit of ${limitOf(maxSlowdown)}`]
      : undefined;
  }

  private afterFault(error: unknown): Decision | undefined {
    if (!(error instanceof DuelFault)) throw error;
    const { version, stage, arena, message } = error;
    if (this.settings.signal.aborted) return undefined;
    const when = stage === 'timed' ? 'while it was timed' : `while ${stage}`;
    if (version === NEW) return ['wrong', `it failed ${when}: ${message}`];
    // The base need not answer queries that the user never asked for.
    if (stage === 'warming up' && arena.primers.length > 0) {
      arena.primers = [];
      return undefined;
    }
    return ['undecided', `the base failed ${when}: ${message}`];
  }
}

function limitOf(fraction: number): string {
  return percent(fraction).replace('+', '');
}
