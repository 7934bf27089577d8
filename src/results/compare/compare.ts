import { valueFor } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import { geometricMean } from '../../stats/summary.js';
import { BusyMachine } from '../busy-machine.js';
import { CoarseClock } from '../coarse-clock.js';
import { isAnswered } from '../schema.js';
import { estimatedSpeedup } from '../speedups.js';
import { anyRow, type ComparedRun, DOUBTS, type Gap, type Limits, timesFaster } from './compared-run.js';
import { Findings } from './findings.js';
import { gapsBetween } from './gaps.js';
import { Matches } from './matches.js';
import type { ComparedRow } from './packed-rows.js';
import { type Ranking, rank } from './ranking.js';
import { judgeTimes, type TimeChange } from './time-gate.js';

/** An algorithm's geometric means in each run, over the routes that it answered in all of them. */
export interface Means {
  readonly algorithm: string;
  readonly routes: number;
  readonly medianMs: (number | null)[];
  readonly speedupMedian: (number | null)[];
  /** Of medians, in a run whose calls were not paired. */
  readonly speedupPaired: (number | null)[];
  /** The first run's median time over this run's. */
  readonly timesFaster: (number | null)[];
}

export interface Comparison extends Ranking {
  readonly runs: readonly ComparedRun[];
  readonly matches: Matches;
  readonly means: readonly Means[];
  /** For each run, the same over all those rows. */
  readonly timesFaster: (number | null)[];
  readonly maxSlowdown: number | null;
  readonly maxExpanded: number;
  readonly timeChanges: readonly TimeChange[];
  readonly findings: Findings;
  readonly regressions: number;
  readonly notes: readonly { run: number; text: string }[];
  readonly unchecked: readonly (Gap & { run: number })[];
  readonly verdict: 'passed' | 'failed' | 'undecided';
}

/** Holds every run to the first. */
export function compareRuns(runs: readonly ComparedRun[], limits: Limits = {}): Comparison {
  const { maxSlowdown, maxExpanded = 0 } = limits;
  const matches = new Matches(runs);
  const later = [...runs.keys()].slice(1);
  for (const run of later) requireCommonRows(runs, matches, run);
  const times = new Map(later.map((run) => [run, judgeTimes(runs, matches, run, maxSlowdown)]));
  const findings = new Findings(runs, matches, times, maxExpanded);
  let regressions = 0;
  for (const { kind } of findings) regressions += Number(kind === 'regression');
  const unchecked = [...times].flatMap(([run, { gaps }]) =>
    [...gapsBetween(runs, matches, findings, run, limits), ...gaps].map((gap) => ({ run, ...gap })),
  );

  const complete = new Map<string, number[]>();
  for (const [index, match] of matches.entries()) {
    if (match.every((row) => row && isAnswered(row)))
      valueFor(complete, anyRow(match).algorithm, (): number[] => []).push(index);
  }
  return {
    runs,
    matches,
    means: [...complete].map(([algorithm, group]) => ({
      algorithm,
      routes: group.length,
      medianMs: meansOf(({ medianMs }) => medianMs, group, matches, runs),
      speedupMedian: meansOf(({ speedupMedian }) => speedupMedian, group, matches, runs),
      speedupPaired: meansOf(estimatedSpeedup, group, matches, runs),
      timesFaster: meanTimesFaster(group, matches, runs),
    })),
    timesFaster: meanTimesFaster([...complete.values()].flat(), matches, runs),
    ...rank(complete, matches, runs),
    maxSlowdown: maxSlowdown ?? null,
    maxExpanded,
    timeChanges: [...times.values()].flatMap(({ timeChanges }) => timeChanges),
    findings,
    regressions,
    notes: [
      ...runs.flatMap((own, run) => ownNotes(own).map((text) => ({ run, text }))),
      ...later.flatMap((run) => protocolNotes(runs[0], runs[run]).map((text) => ({ run, text }))),
    ],
    unchecked,
    verdict: regressions > 0 ? 'failed' : unchecked.length > 0 ? 'undecided' : 'passed',
  };
}

function requireCommonRows(runs: readonly ComparedRun[], matches: Matches, run: number): void {
  for (const { 0: before, [run]: after } of matches) {
    if (before && after && (before.status !== 'unsupported' || after.status !== 'unsupported')) return;
  }
  const empty = [runs[0], runs[run]].find(({ rows }) => rows.length === 0);
  if (empty)
    throw new InputError(
      `${empty.source}: has no rows${empty.partial ? '; finish it with run --resume' : ''}`,
    );
  const shares = (field: 'mapHash' | 'routeHash'): boolean => {
    const known = new Set(Array.from(runs[0].rows, (row) => row[field]));
    return Array.from(runs[run].rows, (row) => known.has(row[field])).includes(true);
  };
  const lacking = !shares('mapHash')
    ? 'map with the same content and movement rules'
    : !shares('routeHash')
      ? 'route'
      : 'supported algorithm';
  throw new InputError(
    `${runs[run].source}: nothing to compare with ${runs[0].source}: they share no ${lacking}`,
  );
}

/** For each run, the geometric mean of a figure over these matches. */
function meansOf(
  read: (row: ComparedRow) => number | null,
  group: readonly number[],
  matches: Matches,
  runs: readonly ComparedRun[],
): (number | null)[] {
  return runs.map((_, run) =>
    geometricMean(group.map((match) => read(matches.row(match, run) as ComparedRow))),
  );
}

function meanTimesFaster(
  group: readonly number[],
  matches: Matches,
  runs: readonly ComparedRun[],
): (number | null)[] {
  return runs.map((_, run) => geometricMean(group.map((match) => timesFaster(matches.at(match), run))));
}

function ownNotes({ measuredBy, selfTimed, partial, rows, machines, protocol }: ComparedRun): string[] {
  const clock = new CoarseClock(machines, protocol.name);
  const load = new BusyMachine();
  const doubts = new Set<string>();
  for (const row of rows) {
    clock.add(row);
    load.add(row);
    if (row.doubt !== null) doubts.add(`${row.algorithm} ${DOUBTS[row.doubt]}`);
  }
  return [
    measuredBy === null ? undefined : `it was measured by ${measuredBy}; its times are never gated`,
    ...[...selfTimed].map((id) => `${id} timed itself`),
    partial ? 'the run was interrupted, and is partial' : undefined,
    ...doubts,
    clock.note,
    load.note,
  ].filter((note) => note !== undefined);
}

function protocolNotes({ protocol: before }: ComparedRun, { protocol: after }: ComparedRun): string[] {
  const differences = (['name', 'primed', 'inTurns', 'warmup', 'runs', 'baseline', 'verify'] as const)
    .filter((key) => before[key] != null && after[key] != null && before[key] !== after[key])
    .map((key) => `${key === 'name' ? 'protocol' : key} ${before[key]} → ${after[key]}`);
  return differences.length === 0
    ? []
    : [`the protocols differ (${differences.join(', ')}), so times are not like for like`];
}
