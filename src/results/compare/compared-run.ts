import { ratio } from '../../stats/summary.js';
import { type Bar, isAnswered, type Machine, type Protocol } from '../schema.js';
import type { ComparedRow, PackedRows } from './packed-rows.js';

/** As much of a run as `compare` needs. From a CSV file, less is known of its machine and protocol. */
export interface ComparedRun {
  /** As the user named it. */
  readonly source: string;
  readonly label: string;
  readonly measuredBy: string | null;
  /** The algorithms that timed themselves. */
  readonly selfTimed: ReadonlySet<string>;
  readonly bars: ReadonlyMap<string, Bar>;
  readonly credit: string | null;
  readonly partial: boolean;
  /** A newer run, which was to replace it, is unfinished. */
  readonly isOutdated?: boolean;
  /** A spreadsheet may have cut its numbers short. */
  readonly mayBeRounded: boolean;
  readonly protocol: Partial<Omit<Protocol, 'name'>> & { name?: string };
  readonly machines: readonly (Partial<Machine> & { id: string })[];
  readonly rows: PackedRows;
}

/** Something that a comparison could not check, in which a regression could hide. */
export interface Gap {
  readonly text: string;
  /** What to run instead. */
  readonly remedy: string;
}

/** What each doubt says of an algorithm. */
export const DOUBTS: Record<NonNullable<ComparedRow['doubt']>, string> = {
  'wall-time': 'claims times that its wall time rules out',
  unprimed: 'failed on a priming query, and so was timed cold',
  cache: 'seems to cache, which could hide a slower search',
};

/** One route and algorithm, with its row in each run, or `null` where a run lacks it. */
export type Match = readonly (ComparedRow | null)[];

export function anyRow(match: Match): ComparedRow {
  return match.find((row) => row !== null) as ComparedRow;
}

export function bothAnswered(match: Match, run: number): [ComparedRow, ComparedRow] | undefined {
  const { 0: before, [run]: after } = match;
  return before && after && isAnswered(before) && isAnswered(after) ? [before, after] : undefined;
}

/** The first run's median time over that run's. */
export function timesFaster(match: Match, run: number): number | null {
  const pair = bothAnswered(match, run);
  return pair ? ratio(pair[0].medianMs, pair[1].medianMs) : null;
}

/** Something that differs from the first run. */
export interface Finding {
  /** The index of the run. */
  readonly run: number;
  readonly kind: 'regression' | 'improvement' | 'tolerated' | 'missing' | 'extra';
  readonly algorithm: string;
  /** `null` if it is about all the algorithm's routes. */
  readonly map: string | null;
  readonly route: string | null;
  readonly detail: string;
}

export function finding(
  run: number,
  kind: Finding['kind'],
  { algorithm, map, route }: ComparedRow,
  detail: string,
): Finding {
  return { run, kind, algorithm, map, route, detail };
}

export interface Limits {
  /** `maxSlowdown` and `maxExpanded` are fractions, so 10% is 0.1. */
  readonly maxSlowdown?: number;
  readonly maxExpanded?: number;
  /** Rows that only a later run has count as unchecked. */
  readonly strict?: boolean;
}
