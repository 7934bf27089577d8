import type { Entrant } from '../entrants/entrant.js';
import { type Failed, isFailed } from '../entrants/solver.js';
import { valueFor } from '../model/collections.js';
import type { Problem } from '../problems/kind.js';
import { type DuelScores, judgeSlowdown } from '../stats/slowdown.js';
import { type ArenaSample, DuelFault, type DuelSettings, duelOnce, pooledScores } from '../timing/duel.js';
import { type Both, NEW, OLD } from '../timing/duel-slots.js';
import type { GateArena } from './arenas.js';
import type { GateFault, GateFigures } from './result.js';
import {
  blameFor,
  type Decision,
  decideByTimes,
  type Limits,
  medianPreparation,
  type PreparationSamples,
} from './verdict.js';

/** Times the two versions, a sample at a time, until the samples decide or the budget is spent. */
export class Race {
  readonly faults: GateFault[] = [];
  readonly sharedFaults = new Map<Problem, GateFault>();
  /** The routes that were dropped from the timing, since the base threw on them there. */
  readonly baseFaults: GateFault[] = [];
  private readonly samples: DuelScores[] = [];
  /** By the map's hash. */
  private readonly readings = new Map<string, PreparationSamples>();

  constructor(
    private readonly versions: Both<Entrant>,
    private readonly arenas: readonly GateArena[],
    private readonly limits: Limits,
    private readonly settings: DuelSettings & { readonly signal: AbortSignal },
  ) {}

  /** What the samples so far have measured. */
  get figures(): Partial<GateFigures> {
    const { samples } = this;
    const preparations = [...this.readings.values()].map(medianPreparation);
    const prepared = preparations.length > 0 ? { preparations, processes: samples.length } : {};
    if (samples.length < 2) return prepared;
    const { scores, change, needsFirstAsks } = judgeSlowdown(samples, this.limits.maxSlowdown);
    const { value, ...interval } = change;
    return { ...prepared, change: value, interval, scores, needsFirstAsks };
  }

  async decide(): Promise<Decision> {
    while (!this.settings.signal.aborted) {
      const decision = await this.takeSample().catch((error: unknown) => this.afterFault(error));
      if (decision) return decision;
    }
    return { cause: 'too-noisy' };
  }

  private async takeSample(): Promise<Decision | undefined> {
    const arenas = this.arenas.filter(({ routes }) => routes.length > 0);
    if (arenas.length === 0) return { cause: 'base-fails-when-timed' };
    const found = await duelOnce(this.versions, arenas, this.samples.length, this.settings);
    const areWhole = arenas.map((arena, index) => this.verify(arena, found[index]));
    if (this.faults.length > 0) return { cause: 'fails-when-timed' };
    if (areWhole.includes(false)) return undefined;

    this.samples.push(pooledScores(found));
    for (const [index, { hash, map }] of arenas.entries()) {
      const { samples } = valueFor(this.readings, hash, () => ({ map: map.name, samples: [] }));
      // A map that comes twice has been prepared for once already in these processes.
      if (samples.length < this.samples.length) samples.push(found[index].preparations);
    }
    return decideByTimes(this.samples, [...this.readings.values()], this.limits);
  }

  /** Verifies every answer of the new version. `false` if a route went untimed, which spoils the sample. */
  private verify(arena: GateArena, { answers }: ArenaSample): boolean {
    const routeCount = arena.routes.length;
    for (const [problem, now] of answers[NEW]) {
      const old = answers[OLD].get(problem) as typeof now;
      const fault = arena.unseenFaultOf(problem, now, this.versions[NEW]);
      const oldFault = fault || isFailed(old) ? arena.faultOf(problem, old, this.versions[OLD]) : undefined;
      const blame = blameFor(oldFault, fault);
      const described = blame && arena.describe(problem, (fault ?? oldFault) as Failed);
      if (described && blame === 'new') this.faults.push(described);
      else if (described && arena.routes.includes(problem)) {
        if (blame === 'both') this.sharedFaults.set(problem, described);
        else this.baseFaults.push(described);
      }
      if (isFailed(old) || isFailed(now)) arena.drop(problem);
    }
    return arena.routes.length === routeCount;
  }

  private afterFault(error: unknown): Decision | undefined {
    if (!(error instanceof DuelFault)) throw error;
    const { version, stage, arena, message } = error;
    if (this.settings.signal.aborted) return undefined;
    const when = stage === 'timed' ? 'while it was timed' : `while ${stage}`;
    if (version === NEW) return { cause: 'version-lost', detail: `${when}: ${message}` };
    // The base need not answer queries that the user never asked for.
    if (stage === 'warming up' && arena.primers.length > 0) {
      arena.primers = [];
      return undefined;
    }
    return { cause: 'base-lost', detail: `${when}: ${message}` };
  }
}
