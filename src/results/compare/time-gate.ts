// This file decides whether a later run is slower than the first, with the machine's drift taken out.
import { getOrCreate } from '../../util/collections.js';
import { commonRoutes, summedTogether, sumsByProcess } from '../analysis.js';
import { changeWithoutDrift, type Observation } from '../stats/drift.js';
import { exponential, type Interval } from '../stats/intervals.js';
import type { AlgorithmRows } from '../table.js';
import { type ComparedRun, isOurs, type Matches } from './compared-run.js';
import type { Finding, Gap, Obstacle } from './findings.js';

const GATED_PROTOCOLS: readonly unknown[] = ['steady', 'once'];
export const MIN_PROCESSES = 5;
/** Noise alone makes some test of a comparison significant with this chance. */
const FALSE_ALARM_RATE = 0.05;
/** An interval may reach this far above its estimate and still pass, even under a tighter limit. */
const MIN_ALLOWED_NOISE = 0.1;

/** The interval is of an algorithm's time in that run over its time in the first, across its routes. */
export interface TimeChange extends Interval {
  readonly run: number;
  readonly algorithm: string;
  readonly routes: number;
}

export interface TimeVerdict {
  readonly timeChanges: TimeChange[];
  /** These findings are about an algorithm as a whole. */
  readonly findings: Finding[];
  /** These single routes are too slow. The keys are the algorithm and then the route. */
  readonly slowRoutes: Map<string, Map<number, Interval>>;
  readonly gaps: Gap[];
}

/** Judges run number `run` against the first. Without a `limit`, the changes are only reported. */
export function judgeTimes(
  runs: readonly ComparedRun[],
  matches: Matches,
  run: number,
  limit?: number,
): TimeVerdict {
  const { routesByAlgorithm, gaps } = gatedRoutes(runs, matches, run);
  const rowCount = [...routesByAlgorithm.values()].reduce((sum, { length }) => sum + length, 0);
  // Bonferroni's correction widens each interval with the number of tests.
  const confidenceAmong = (tests: number): number => 1 - FALSE_ALARM_RATE / (tests * (runs.length - 1));
  const verdict: TimeVerdict = {
    timeChanges: [],
    findings: [],
    slowRoutes: new Map(),
    gaps: limit === undefined ? [] : gaps,
  };

  for (const [algorithm, routes] of routesByAlgorithm) {
    const { 0: before, [run]: after } = matches.of(algorithm);
    const slowdown = (on: readonly number[], tests: number): Interval =>
      exponential(
        changeWithoutDrift(observations(before, on), observations(after, on), confidenceAmong(tests)),
      );
    const ratio = slowdown(routes, routesByAlgorithm.size);
    verdict.timeChanges.push({ run, algorithm, routes: routes.length, ...ratio });
    if (limit === undefined) continue;

    const kind = judgeRatio(ratio, limit);
    if (kind === 'noise') verdict.gaps.push({ reason: 'noise', algorithm, ratio });
    else if (kind !== 'same')
      verdict.findings.push({
        run,
        kind,
        algorithm,
        map: null,
        route: null,
        change: { what: 'time', ratio },
      });
    if (kind === 'regression') continue;
    // Single routes are many and noisy, so a route fails only if its whole interval is past the limit.
    for (const route of routes) {
      const single = slowdown([route], rowCount);
      if (single.low > 1 + limit)
        getOrCreate(verdict.slowRoutes, algorithm, () => new Map()).set(route, single);
    }
  }
  return verdict;
}

/** A change counts only if it is both significant and past the limit. */
export function judgeRatio(
  { value, low, high }: Interval,
  limit: number,
): 'regression' | 'improvement' | 'noise' | 'same' {
  if (value > 1 + limit) return low > 1 ? 'regression' : 'noise';
  if (high < 1 && value < 1 / (1 + limit)) return 'improvement';
  return high / value > 1 + Math.max(limit, MIN_ALLOWED_NOISE) ? 'noise' : 'same';
}

/** Splits the rows that both runs answered into those whose times can be judged, and a gap for each obstacle. */
function gatedRoutes(
  runs: readonly ComparedRun[],
  matches: Matches,
  run: number,
): { routesByAlgorithm: Map<string, number[]>; gaps: Gap[] } {
  const routesByAlgorithm = new Map<string, number[]>();
  const ungated = new Map<string, { obstacle: Obstacle; rows: number }>();
  let total = 0;
  for (const [algorithm, { 0: before, [run]: after }] of matches.algorithms) {
    for (const route of commonRoutes([before, after], matches.routes)) {
      total++;
      const obstacle = obstacleOn(route, [before, after], runs[0], runs[run]);
      if (obstacle) getOrCreate(ungated, JSON.stringify(obstacle), () => ({ obstacle, rows: 0 })).rows++;
      else getOrCreate(routesByAlgorithm, algorithm, (): number[] => []).push(route);
    }
  }
  return {
    routesByAlgorithm,
    gaps: [...ungated.values()].map((gap) => ({ reason: 'ungated', ...gap, total })),
  };
}

function obstacleOn(
  route: number,
  sides: readonly AlgorithmRows[],
  first: ComparedRun,
  later: ComparedRun,
): Obstacle | undefined {
  if (!isOurs(first) || !isOurs(later)) return { cause: 'other-benchmark' };
  if (first.protocol.name !== later.protocol.name || !GATED_PROTOCOLS.includes(later.protocol.name))
    return { cause: 'protocol' };
  const [old, now] = sides.map((own) => own.labels(route));
  const doubt = now?.doubt ?? old?.doubt;
  if (doubt) return { cause: 'doubt', algorithm: sides[0].algorithm, doubt };
  if (old?.machineId !== now?.machineId) return { cause: 'machine' };
  if (first.protocol.primed !== later.protocol.primed) return { cause: 'priming' };
  const samples = Math.min(...sides.map((own) => own.samples(route).length));
  return samples < MIN_PROCESSES ? { cause: 'samples', samples } : undefined;
}

/** A process is one independent sample: the mean, over the routes, of its logarithmic times. */
function observations(own: AlgorithmRows, routes: readonly number[]): Observation[] {
  const sums = own.samples(routes[0]).map(() => ({ reference: 0, relative: 0 }));
  for (const group of summedTogether(own, routes)) {
    const { length } = group;
    const [referencesMs, relativeTimes] = [
      sumsByProcess(own, group, 'referenceMs'),
      sumsByProcess(own, group, 'relativeTime'),
    ];
    sums.splice(referencesMs.length);
    for (const [process, sum] of sums.entries()) {
      sum.reference += length * Math.log(referencesMs[process] / length);
      sum.relative += length * Math.log(relativeTimes[process] / length);
    }
  }
  return sums.map(({ reference, relative }) => ({
    reference: reference / routes.length,
    relative: relative / routes.length,
  }));
}
