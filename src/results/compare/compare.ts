import { valueFor } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import { geometricMean } from '../../stats/summary.js';
import { CoarseClock } from '../coarse-clock.js';
import { isAnswered } from '../schema.js';
import { anyRow, type ComparedRun, timesFaster } from './compared-run.js';
import { Findings } from './findings.js';
import { Matches } from './matches.js';
import { judgeTimes, type TimeChange } from './time-gate.js';

/** An algorithm's geometric means in each run, over the routes that it answered in all of them. */
export interface Means {
  readonly algorithm: string;
  readonly routes: number;
  readonly medianMs: (number | null)[];
  readonly speedupMedian: (number | null)[];
  /** The first run's median time over this run's. */
  readonly timesFaster: (number | null)[];
}

export interface Comparison {
  readonly runs: readonly ComparedRun[];
  readonly matches: Matches;
  readonly means: readonly Means[];
  /** For each run, the same over all those rows. */
  readonly timesFaster: (number | null)[];
  /** For each run, the algorithms from fastest to slowest. */
  readonly rankings: readonly string[][];
  readonly rankingsAgree: boolean;
  readonly maxSlowdown: number | null;
  readonly timeChanges: readonly TimeChange[];
  readonly findings: Findings;
  readonly regressions: number;
  readonly notes: readonly { run: number; text: string }[];
  readonly passed: boolean;
}

/** By algorithm, the indexes of the matches that every run answered. */
type Complete = ReadonlyMap<string, readonly number[]>;

/** Holds every run to the first. `maxSlowdown` is a fraction. */
export function compareRuns(runs: readonly ComparedRun[], maxSlowdown?: number): Comparison {
  const matches = new Matches(runs);
  const later = [...runs.keys()].slice(1);
  for (const run of later) requireCommonRows(runs, matches, run);
  const times = new Map(later.map((run) => [run, judgeTimes(runs, matches, run, maxSlowdown)]));
  const findings = new Findings(runs, matches, times);
  let regressions = 0;
  for (const { kind } of findings) regressions += Number(kind === 'regression');

  const complete = new Map<string, number[]>();
  for (const [index, match] of matches.entries()) {
    if (match.every((row) => row && isAnswered(row)))
      valueFor(complete, anyRow(match).algorithm, (): number[] => []).push(index);
  }
  const rankings = rank(complete, matches, runs);
  return {
    runs,
    matches,
    means: [...complete].map(([algorithm, group]) => ({
      algorithm,
      routes: group.length,
      medianMs: meansOf('medianMs', group, matches, runs),
      speedupMedian: meansOf('speedupMedian', group, matches, runs),
      timesFaster: meanTimesFaster(group, matches, runs),
    })),
    timesFaster: meanTimesFaster([...complete.values()].flat(), matches, runs),
    rankings,
    rankingsAgree: rankings.every((ranking) => ranking.every((id, place) => id === rankings[0][place])),
    maxSlowdown: maxSlowdown ?? null,
    timeChanges: [...times.values()].flatMap(({ timeChanges }) => timeChanges),
    findings,
    regressions,
    notes: [
      ...runs.flatMap((own, run) => ownNotes(own).map((text) => ({ run, text }))),
      ...[...times].flatMap(([run, { notes }]) =>
        [...protocolNotes(runs[0], runs[run]), ...notes].map((text) => ({ run, text })),
      ),
    ],
    passed: regressions === 0,
  };
}

function requireCommonRows(runs: readonly ComparedRun[], matches: Matches, run: number): void {
  for (const { 0: before, [run]: after } of matches) {
    if (before && after && (before.status !== 'unsupported' || after.status !== 'unsupported')) return;
  }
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

/** For each run, the geometric mean of a field over these matches. */
function meansOf(
  field: 'medianMs' | 'speedupMedian',
  group: readonly number[],
  matches: Matches,
  runs: readonly ComparedRun[],
): (number | null)[] {
  return runs.map((_, run) => geometricMean(group.map((match) => matches.row(match, run)?.[field] ?? null)));
}

function meanTimesFaster(
  group: readonly number[],
  matches: Matches,
  runs: readonly ComparedRun[],
): (number | null)[] {
  return runs.map((_, run) => geometricMean(group.map((match) => timesFaster(matches.at(match), run))));
}

/** Only on routes that every algorithm answered, or one with just the easy routes would win. */
function rank(complete: Complete, matches: Matches, runs: readonly ComparedRun[]): string[][] {
  const { routeOf } = matches;
  // A route's count goes up by one for each algorithm in turn, and stops at the first that lacks it.
  const answeredBy = new Uint32Array(matches.routeCount);
  for (const [earlier, group] of [...complete.values()].entries()) {
    for (const match of group) if (answeredBy[routeOf[match]] === earlier) answeredBy[routeOf[match]]++;
  }
  const means = [...complete].flatMap(([algorithm, group]) => {
    const shared = group.filter((match) => answeredBy[routeOf[match]] === complete.size);
    return shared.length === 0 ? [] : [{ algorithm, medianMs: meansOf('medianMs', shared, matches, runs) }];
  });
  return runs.map((_, run) =>
    means
      .toSorted((a, b) => (a.medianMs[run] ?? 0) - (b.medianMs[run] ?? 0))
      .map(({ algorithm }) => algorithm),
  );
}

function ownNotes({ measuredBy, selfTimed, partial, rows, machines, protocol }: ComparedRun): string[] {
  const clock = new CoarseClock(machines, protocol.name);
  for (const row of rows) clock.add(row);
  return [
    measuredBy === null ? undefined : `it was measured by ${measuredBy}; its times are never gated`,
    ...[...selfTimed].map((id) => `${id} timed itself`),
    partial ? 'the run was interrupted, and is partial' : undefined,
    clock.note,
  ].filter((note) => note !== undefined);
}

function protocolNotes({ protocol: before }: ComparedRun, { protocol: after }: ComparedRun): string[] {
  const differences = (['name', 'primed', 'warmup', 'runs', 'baseline', 'verify'] as const)
    .filter((key) => before[key] != null && after[key] != null && before[key] !== after[key])
    .map((key) => `${key === 'name' ? 'protocol' : key} ${before[key]} → ${after[key]}`);
  return differences.length === 0
    ? []
    : [`the protocols differ (${differences.join(', ')}), so times are not like for like`];
}
