import { valueFor } from '../../model/collections.js';
import { changeWithoutDrift, type Observation } from '../../stats/drift.js';
import { exponential, type Interval } from '../../stats/intervals.js';
import { bothAnswered, type ComparedRun, DOUBTS, type Finding, finding, type Gap } from './compared-run.js';
import type { Matches } from './matches.js';
import type { ComparedRow } from './packed-rows.js';

const GATED_PROTOCOLS: readonly unknown[] = ['steady', 'once'];
const FEWEST_SAMPLES = 5;
/** The chance that noise alone makes any test of one comparison significant. */
const FALSE_ALARM_RATE = 0.05;

const TIME_BOTH = 'make both runs on one machine with --protocol once, or use gate for a plug-in';
const MORE_RUNS = 'raise --runs';

/** An algorithm's time over the first run's, across its routes, with the machine's drift taken out. */
export interface TimeChange extends Interval {
  readonly run: number;
  readonly algorithm: string;
  readonly routes: number;
}

export interface TimeVerdict {
  readonly timeChanges: TimeChange[];
  /** On an algorithm as a whole. */
  readonly findings: Finding[];
  /** On single routes, by the index of the match. */
  readonly slowMatches: Map<number, Finding>;
  /** What could not be judged, and why. */
  readonly gaps: Gap[];
}

/** Judges run number `run` against the first. `limit` is a fraction, or `undefined` to report only. */
export function judgeTimes(
  runs: readonly ComparedRun[],
  matches: Matches,
  run: number,
  limit?: number,
): TimeVerdict {
  const { byAlgorithm, gaps } = judgeableMatches(runs, matches, run);
  const judged = [...byAlgorithm.values()].reduce((sum, { length }) => sum + length, 0);
  // Bonferroni: the more tests, the wider each interval.
  const confidenceAmong = (tests: number): number => 1 - FALSE_ALARM_RATE / (tests * (runs.length - 1));
  const verdict: TimeVerdict = {
    timeChanges: [],
    findings: [],
    slowMatches: new Map(),
    gaps: limit === undefined ? [] : gaps,
  };

  for (const [algorithm, group] of byAlgorithm) {
    const overall = slowdown(matches, group, run, confidenceAmong(byAlgorithm.size));
    verdict.timeChanges.push({ run, algorithm, routes: group.length, ...overall });
    if (limit === undefined) continue;
    const about = (kind: Finding['kind']): Finding => ({
      run,
      kind,
      algorithm,
      map: null,
      route: null,
      detail: describe(overall),
    });
    if (overall.low > 1 && overall.value > 1 + limit) {
      verdict.findings.push(about('regression'));
      continue;
    }
    if (overall.high < 1 && overall.value < 1 / (1 + limit)) verdict.findings.push(about('improvement'));
    else if (overall.value > 1 + limit || overall.high / overall.value > 1 + Math.max(limit, 0.1)) {
      verdict.gaps.push({
        text: `${algorithm} has too few samples to judge at this level of noise (${describe(overall)})`,
        remedy: MORE_RUNS,
      });
    }
    // Single routes are many and noisy, so one fails only if its whole interval is past the limit.
    for (const match of group) {
      const single = slowdown(matches, [match], run, confidenceAmong(judged));
      if (single.low > 1 + limit)
        verdict.slowMatches.set(
          match,
          finding(run, 'regression', matches.row(match, run) as ComparedRow, describe(single)),
        );
    }
  }
  return verdict;
}

function judgeableMatches(
  runs: readonly ComparedRun[],
  matches: Matches,
  run: number,
): { byAlgorithm: Map<string, number[]>; gaps: Gap[] } {
  const { 0: before, [run]: after } = runs;
  const objection = (match: number, [old, now]: readonly ComparedRow[]): Gap | undefined => {
    const gap = (text: string, remedy = TIME_BOTH): Gap => ({ text, remedy });
    if (before.measuredBy ?? after.measuredBy) return gap('another benchmark measured one of the runs');
    if (before.protocol.name !== after.protocol.name || !GATED_PROTOCOLS.includes(after.protocol.name))
      return gap('only runs made with --protocol steady can be, or two made with once');
    const doubt = now.doubt ?? old.doubt;
    if (doubt !== null)
      return gap(
        `${now.algorithm} ${DOUBTS[doubt]}`,
        doubt === 'cache' ? TIME_BOTH : `mend ${now.algorithm}`,
      );
    if (old.machineId !== now.machineId) return gap('they are from different machines');
    if (before.protocol.primed !== after.protocol.primed)
      return gap('only one of the runs was primed', 'make both runs without --no-prime');
    const samples = Math.min(...[0, run].map((side) => matches.series(match, side).referenceMs.length));
    return samples < FEWEST_SAMPLES
      ? gap(`too few samples to judge (${samples}; --runs must be at least ${FEWEST_SAMPLES})`, MORE_RUNS)
      : undefined;
  };

  const byAlgorithm = new Map<string, number[]>();
  const objections = new Map<string, { remedy: string; count: number }>();
  let answered = 0;
  for (const [index, match] of matches.entries()) {
    const pair = bothAnswered(match, run);
    if (pair === undefined) continue;
    answered++;
    const reason = objection(index, pair);
    if (reason === undefined) valueFor(byAlgorithm, pair[1].algorithm, (): number[] => []).push(index);
    else valueFor(objections, reason.text, () => ({ remedy: reason.remedy, count: 0 })).count++;
  }
  const gaps = [...objections].map(([reason, { remedy, count }]) => ({
    text: `the times of ${count} of ${answered} rows are not gated: ${reason}`,
    remedy,
  }));
  return { byAlgorithm, gaps };
}

function slowdown(matches: Matches, group: readonly number[], run: number, confidence: number): Interval {
  const [before, after] = [0, run].map((side) => observations(matches, group, side));
  return exponential(changeWithoutDrift(before, after, confidence));
}

/** A process is one independent sample: the mean, over the routes, of its logarithmic times. */
function observations(matches: Matches, group: readonly number[], run: number): Observation[] {
  let sums = matches.series(group[0], run).referenceMs.map(() => ({ reference: 0, relative: 0 }));
  for (const match of group) {
    const { referenceMs, relativeTimes } = matches.series(match, run);
    sums = sums.slice(0, referenceMs.length);
    for (const [process, sum] of sums.entries()) {
      sum.reference += Math.log(referenceMs[process]);
      sum.relative += Math.log(relativeTimes[process]);
    }
  }
  return sums.map(({ reference, relative }) => ({
    reference: reference / group.length,
    relative: relative / group.length,
  }));
}

export function percentChange(ratio: number): string {
  return `${ratio >= 1 ? '+' : ''}${(100 * (ratio - 1)).toFixed(1)}%`;
}

function describe({ value, low, high }: Interval): string {
  return `time ${percentChange(value)}, between ${percentChange(low)} and ${percentChange(high)}`;
}
