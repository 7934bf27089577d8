// The gate times the two versions a sample at a time, and verifies every answer that they give meanwhile.
import { mean } from 'simple-statistics';
import type { AnyMap } from '../../maps/map.js';
import type { Update } from '../../maps/types.js';
import { whyNotProblem } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import {
  type Both,
  NEW,
  OLD,
  type PairedSample,
  type PairedScores,
  type PairedWorkload,
  pooledScores,
  takePairedSample,
  VersionLostError,
} from '../../measure/paired-timing.js';
import { choosePrimers } from '../../measure/primers.js';
import type { TimeLimits } from '../../measure/runner.js';
import type { Answers } from '../../measure/schedule.js';
import type { Problem } from '../../problems/kind.js';
import { type Failed, failed, isFailed } from '../../problems/solver.js';
import { Verifiers } from '../../problems/verifiers.js';
import type { Optimum } from '../../problems/verify/path.js';
import { getOrCreate } from '../../util/collections.js';
import { AnswerRecord } from '../run/rows.js';
import type { SuitePart } from '../suite/suite.js';
import { assessSlowdown, MIN_SAMPLES } from './slowdown.js';
import {
  blameFor,
  type Decision,
  decideByTimes,
  type GateFault,
  type GateFigures,
  type GateLimits,
  isRightInBoth,
  medianPreparation,
  type PreparationSamples,
  type RowPair,
} from './verdict.js';

/** Takes samples until they decide, or until the signal says that the budget is spent. */
export class Sampler {
  readonly faults: GateFault[] = [];
  readonly sharedFaults = new Map<Problem, GateFault>();
  /** The base alone failed these routes while it was timed, so they were dropped. */
  readonly baseFaults: GateFault[] = [];
  private readonly samples: PairedScores[] = [];
  private readonly preparationsByMap = new Map<string, PreparationSamples>();

  constructor(
    private readonly versions: Both<Entrant>,
    private readonly workloads: readonly GateWorkload[],
    private readonly limits: GateLimits & TimeLimits,
    private readonly signal: AbortSignal,
  ) {}

  get figures(): Partial<GateFigures> {
    const { samples } = this;
    const preparations = [...this.preparationsByMap.values()].map(medianPreparation);
    const prepared = preparations.length > 0 ? { preparations, processes: samples.length } : {};
    if (samples.length < 2) return prepared;
    const { scores, change, needsFirstAsks } = assessSlowdown(samples, this.limits.maxSlowdown);
    const { value, ...interval } = change;
    return { ...prepared, change: value, interval, scores, needsFirstAsks };
  }

  async decide(): Promise<Decision> {
    while (!this.signal.aborted) {
      const decision = await this.takeSample().catch((error: unknown) => this.afterError(error));
      if (decision) return decision;
    }
    return { cause: 'too-noisy' };
  }

  private async takeSample(): Promise<Decision | undefined> {
    const { versions, samples, limits, signal } = this;
    const workloads = this.workloads.filter(({ routes }) => routes.length > 0);
    if (workloads.length === 0) return { cause: 'base-fails-when-timed' };
    const settings = { ...limits, signal, samplesForAllRoutes: MIN_SAMPLES };
    const byMap = await takePairedSample(versions, workloads, samples.length, settings);
    const areComplete = workloads.map((workload, index) => this.verify(workload, byMap[index]));
    if (this.faults.length > 0) return { cause: 'fails-when-timed' };
    if (areComplete.includes(false)) return undefined;

    samples.push(pooledScores(byMap));
    for (const [index, { hash, map }] of workloads.entries()) {
      const own = getOrCreate(this.preparationsByMap, hash, () => ({ map: map.name, samples: [] })).samples;
      // Where a map comes twice, only its first preparation in these processes counts.
      if (own.length < samples.length) own.push(byMap[index].preparations);
    }
    return decideByTimes(samples, [...this.preparationsByMap.values()], limits);
  }

  /** Verifies every answer of the new version. Returns `false` if a route went untimed, which spoils the sample. */
  private verify(workload: GateWorkload, { answers }: PairedSample): boolean {
    const routeCount = workload.routes.length;
    for (const [problem, now] of answers[NEW]) {
      const old = answers[OLD].get(problem) as typeof now;
      const fault = workload.unseenFaultOf(problem, now, this.versions[NEW]);
      const oldFault =
        fault || isFailed(old) ? workload.faultOf(problem, old, this.versions[OLD]) : undefined;
      const blame = blameFor(oldFault, fault);
      if (blame === undefined) continue;
      const described = workload.describe(problem, (fault ?? oldFault) as Failed);
      const isRoute = workload.routes.includes(problem);
      if (blame === 'new') this.faults.push(described);
      else if (isRoute && blame === 'both') this.sharedFaults.set(problem, described);
      else if (isRoute) this.baseFaults.push(described);
      if (isFailed(old) || isFailed(now)) workload.drop(problem);
    }
    return workload.routes.length === routeCount;
  }

  private afterError(error: unknown): Decision | undefined {
    if (this.signal.aborted) return undefined;
    if (!(error instanceof VersionLostError)) throw error;
    const { version, stage, workload, message } = error;
    const detail = `while ${stage === 'timed' ? 'it was timed' : stage}: ${message}`;
    if (version === NEW) return { cause: 'version-lost', detail };
    if (stage !== 'warming up' || workload.primers.length === 0) return { cause: 'base-lost', detail };
    // The base need not answer queries that the user never asked for.
    workload.primers = [];
    return undefined;
  }
}

/** Gives the routes that both versions got right, by map. `pairs` has one entry for each route of the parts. */
export async function workloadsOf(
  parts: readonly SuitePart[],
  pairs: readonly RowPair[],
  versions: Both<Entrant>,
): Promise<GateWorkload[]> {
  // Every sample goes through all the maps, so they all stay loaded.
  const maps = new Map<string, AnyMap>();
  for (const { map } of parts) maps.set(map.hash, maps.get(map.hash) ?? (await map.load()));
  let route = 0;
  return parts.flatMap(({ map: { hash }, routes, updates }) => {
    const own = routes.map(({ problem }) => [problem, pairs[route++]] as const);
    const timed = new Map(own.filter(([, pair]) => isRightInBoth(pair) && callsCode(pair)));
    return timed.size > 0 ? [new GateWorkload(maps.get(hash) as AnyMap, hash, timed, versions, updates)] : [];
  });
}

/** A scenario's route with a blocked end and no update calls neither version, so its times have no ratio. */
function callsCode({ now }: RowPair): boolean {
  return now.epoch === null || now.meanMs !== 0;
}

/** A suspect is a route that lost more time in the verification than an average route takes. The worst are kept, up to one sample's share. */
export function suspectsAmong<Key>(pairs: ReadonlyMap<Key, RowPair>): Set<Key> {
  const averageMs = mean([...pairs.values()].map(({ old }) => old?.meanMs ?? 0));
  const worst = [...pairs]
    .map(([key, { old, now }]) => ({ key, lostMs: (now.meanMs ?? 0) - (old?.meanMs ?? 0) }))
    .filter(({ lostMs }) => lostMs > averageMs)
    .sort((a, b) => b.lostMs - a.lostMs);
  return new Set(worst.slice(0, Math.ceil(pairs.size / MIN_SAMPLES)).map(({ key }) => key));
}

/** A workload holds the routes to time on one map, and verifies what the versions answer there. */
class GateWorkload implements PairedWorkload {
  routes: readonly Problem[];
  readonly suspects: ReadonlySet<Problem>;
  primers: readonly Problem[];
  private readonly verifiers: Verifiers;
  private readonly optima = new Map<Problem, Optimum | undefined>();
  private readonly records = new Map<Problem, AnswerRecord>();

  /** `pairs` has each route's rows from the verification. */
  constructor(
    readonly map: AnyMap,
    readonly hash: string,
    private readonly pairs: ReadonlyMap<Problem, RowPair>,
    versions: Both<Entrant>,
    readonly updates?: readonly Update[],
  ) {
    this.routes = [...pairs.keys()];
    this.suspects = suspectsAmong(pairs);
    const { long, short } = choosePrimers(map, this.routes, updates);
    this.primers = [...long, ...short].filter((primer) =>
      versions.every((version) => whyNotProblem(version, primer) === undefined),
    );
    this.verifiers = new Verifiers(map, true, updates);
  }

  drop(problem: Problem): void {
    this.routes = this.routes.filter((route) => route !== problem);
    this.primers = this.primers.filter((primer) => primer !== problem);
  }

  /** Skips an answer that was verified in the previous sample. Only one version may use this method. */
  unseenFaultOf(problem: Problem, answers: Answers | Failed, version: Entrant): Failed | undefined {
    const record = getOrCreate(this.records, problem, () => new AnswerRecord(Infinity));
    return this.faultOf(problem, answers, version, record);
  }

  faultOf(
    problem: Problem,
    answers: Answers | Failed,
    version: Entrant,
    record = new AnswerRecord(Infinity),
  ): Failed | undefined {
    if (isFailed(answers)) return answers;
    const verifier = this.verifiers.of(problem);
    const optimum = getOrCreate(
      this.optima,
      problem,
      () => this.pairs.get(problem)?.now.optimalCost ?? verifier.optimum(problem),
    );
    const worst = record.worstOf(answers, (answer) => verifier.verify(problem, answer, version, optimum));
    // A route is timed only if both versions have answered it, so giving up later must not pass for speed.
    if (worst?.status === 'gave-up' && this.pairs.has(problem))
      return failed('wrong', 'it gives up on a route that it answered at first');
    return worst?.status === 'wrong' ? failed('wrong', worst.note ?? '') : undefined;
  }

  describe(problem: Problem, { status, note }: Failed): GateFault {
    const ends = [problem.start, problem.goal]
      .filter((end) => end !== null)
      .map((end) => JSON.stringify(end));
    const route = this.pairs.get(problem)?.now.route ?? `the warm-up query from ${ends.join(' to ')}`;
    return { map: this.map.name, route, fault: `${status}: ${note}` };
  }
}
