// This file makes the checks that hold on any machine: what differs from the first run, and what could not be checked.
import { costsAgree } from '../../maps/types.js';
import { METRICS } from '../../problems/kinds.js';
import { commonRoutes } from '../analysis.js';
import { haveSameEnd } from '../routes.js';
import { isAnswered, isFailure, type Row, type Status } from '../schema.js';
import type { Interval } from '../stats/intervals.js';
import { GATED_METRICS, type PackedRow, type Section } from '../table.js';
import type { ComparedRun, Limits, Matches } from './compared-run.js';

const EXACT_METRICS = ['cost', 'expanded', ...GATED_METRICS] as const;

const MORE_IS_BETTER: readonly string[] = METRICS.filter(([, { isMoreBetter }]) => isMoreBetter).map(
  ([field]) => field,
);

/** These algorithms have no expanded vertices to count. */
const EXPAND_NOTHING = ['bellman-ford'];

export type RowChange =
  | { readonly what: 'row' }
  | { readonly what: 'failure'; readonly status: Status; readonly note: string | null }
  | { readonly what: 'status'; readonly before: Status; readonly after: Status }
  | {
      readonly what: 'metric';
      readonly metric: string;
      readonly before: number;
      readonly after: number | null;
    }
  | { readonly what: 'time'; readonly ratio: Interval };

export interface Difference {
  readonly kind: 'regression' | 'improvement' | 'tolerated' | 'missing' | 'extra';
  readonly change: RowChange;
}

/** A finding is a difference between the first run and run number `run`. */
export interface Finding extends Difference, Partial<Pick<Section, 'group' | 'sweep'>> {
  readonly run: number;
  readonly algorithm: string;
  /** The map and the route are `null` if the finding is about all the algorithm's routes. */
  readonly map: string | null;
  readonly route: string | null;
}

/** These are the reasons for which `--max-slowdown` cannot judge a row's time. */
export type Obstacle =
  | { readonly cause: 'other-benchmark' | 'protocol' | 'machine' | 'priming' }
  | { readonly cause: 'doubt'; readonly algorithm: string; readonly doubt: NonNullable<Row['doubt']> }
  | { readonly cause: 'samples'; readonly samples: number };

/** A gap is something that a comparison could not check, so a regression could hide in it. */
export type Gap =
  | { readonly reason: 'first-partial' | 'partial' | 'outdated' }
  | { readonly reason: 'missing-algorithm'; readonly algorithm: string; readonly added: readonly string[] }
  | {
      readonly reason: 'extra-algorithm' | 'never-ran' | 'always-gave-up' | 'no-expanded';
      readonly algorithm: string;
    }
  | {
      readonly reason: 'missing-rows' | 'extra-rows' | 'unreported';
      readonly algorithm: string;
      readonly rows: number;
    }
  | { readonly reason: 'noise'; readonly algorithm: string; readonly ratio: Interval }
  | {
      readonly reason: 'ungated';
      readonly obstacle: Obstacle;
      readonly rows: number;
      readonly total: number;
    };

/** Holds a row to the first run's row: its status, its cost and its counts. */
export function exactDifferences(
  before: PackedRow | null,
  after: PackedRow | null,
  runs: readonly [first: ComparedRun, later: ComparedRun],
  maxExpanded: number,
): Difference[] {
  if (after === null) return before ? [{ kind: 'missing', change: { what: 'row' } }] : [];
  if (isFailure(after))
    return [{ kind: 'regression', change: { what: 'failure', status: after.status, note: after.note } }];
  if (before === null) return [{ kind: 'extra', change: { what: 'row' } }];
  if (before.status !== after.status) {
    const hasRecovered = !isAnswered(before) && (isAnswered(after) || after.status === 'gave-up');
    const change = { what: 'status', before: before.status, after: after.status } as const;
    return [{ kind: hasRecovered ? 'improvement' : 'regression', change }];
  }
  return EXACT_METRICS.flatMap((metric): Difference[] => {
    const [old, now] = [before[metric], after[metric]] as (number | null)[];
    if (old === null || (metric === 'cost' && !haveSameEnd(before, after))) return [];
    const change = { what: 'metric', metric, before: old, after: now } as const;
    if (now === null) return [{ kind: 'missing', change }];
    if (isSameFigure(old, now, runs)) return [];
    if (now < old !== MORE_IS_BETTER.includes(metric)) return [{ kind: 'improvement', change }];
    const isTolerated = metric === 'expanded' && now - old <= maxExpanded * old + 1e-9;
    return [{ kind: isTolerated ? 'tolerated' : 'regression', change }];
  });
}

/** Of the rows that have a figure in every run, `differing` do not have the same one in all. */
export interface Agreement {
  readonly rows: number;
  readonly differing: number;
}

export function agreementOn(
  metric: 'cost' | 'expanded',
  runs: readonly ComparedRun[],
  matches: Matches,
): Agreement {
  const agreement = { rows: 0, differing: 0 };
  for (const sides of matches.algorithms.values()) {
    for (const route of commonRoutes(sides, matches.routes)) {
      const values = sides.map((own) => own.value(metric, route)).filter((value) => value !== null);
      if (values.length < runs.length) continue;
      const rows = metric === 'cost' ? sides.map((own) => own.row(route) as PackedRow) : [];
      if (rows.some((row) => !haveSameEnd(row, rows[0]))) continue;
      agreement.rows++;
      if (values.some((now, run) => !isSameFigure(values[0], now, [runs[0], runs[run]])))
        agreement.differing++;
    }
  }
  return agreement;
}

function isSameFigure(old: number, now: number, [first, later]: readonly ComparedRun[]): boolean {
  return (
    costsAgree(old, now) ||
    (first.mayBeRounded && roundsTo(now, old)) ||
    (later.mayBeRounded && roundsTo(old, now))
  );
}

/** A spreadsheet saves a number as it shows it. With under three digits left, a real change could pass for rounding. */
function roundsTo(long: number, short: number): boolean {
  const decimals = Math.max(2, String(short).split('.')[1]?.length ?? 0);
  const hasThreeDigits = Math.round(Math.abs(short) * 10 ** decimals) >= 100;
  return decimals < 12 && hasThreeDigits && costsAgree(Number(long.toFixed(decimals)), short);
}

/** Returns the gaps, apart from those in the times. `unreported` counts each algorithm's rows that have lost a metric. */
export function exactGaps(
  runs: readonly ComparedRun[],
  matches: Matches,
  run: number,
  unreported: ReadonlyMap<string, number>,
  { strict = false, maxExpanded }: Limits,
): Gap[] {
  const gaps: Gap[] = [];
  if (runs[0].partial) gaps.push({ reason: 'first-partial' });
  if (runs[run].partial) gaps.push({ reason: 'partial' });
  if (runs[run].isOutdated) gaps.push({ reason: 'outdated' });
  const [oldIds, newIds] = [0, run].map((side) => [...runs[side].rows.algorithms.keys()]);
  const added = newIds.filter((id) => !oldIds.includes(id));

  for (const [algorithm, { 0: before, [run]: after }] of matches.algorithms) {
    if (added.includes(algorithm) && strict) gaps.push({ reason: 'extra-algorithm', algorithm });
    if (!oldIds.includes(algorithm)) continue;
    if (!newIds.includes(algorithm)) {
      gaps.push({ reason: 'missing-algorithm', algorithm, added });
      continue;
    }
    const missing = matches.routes.filter((route) => before.has(route) && !after.has(route)).length;
    const extra = matches.routes.filter((route) => !before.has(route) && after.has(route)).length;
    if (missing > 0) gaps.push({ reason: 'missing-rows', algorithm, rows: missing });
    if (extra > 0 && strict) gaps.push({ reason: 'extra-rows', algorithm, rows: extra });

    const both = matches.routes.filter((route) => before.has(route) && after.has(route));
    const inEither = (test: (row: Pick<Row, 'status'>) => boolean): boolean =>
      [before, after].some((own) => own.where(both, test).length > 0);
    if (both.length > 0 && !inEither((row) => isAnswered(row) || isFailure(row)))
      gaps.push({
        reason: inEither(({ status }) => status === 'gave-up') ? 'always-gave-up' : 'never-ran',
        algorithm,
      });

    const rows = unreported.get(algorithm);
    const found = after.where(both, ({ status }) => status === 'ok');
    const lacksCounts = after.values('expanded', found).includes(null) && !EXPAND_NOTHING.includes(algorithm);
    if (rows !== undefined) gaps.push({ reason: 'unreported', algorithm, rows });
    else if (lacksCounts && maxExpanded !== undefined) gaps.push({ reason: 'no-expanded', algorithm });
  }
  return gaps;
}
