import { geometricMean } from '../../stats/summary.js';
import { estimatedSpeedup, TIE_IN_ONE_PROCESS } from '../speedups.js';
import type { ComparedRun } from './compared-run.js';
import type { Matches } from './matches.js';

/** By algorithm, the indexes of the matches that every run answered. */
export type Complete = ReadonlyMap<string, readonly number[]>;

export interface Ranking {
  /** For each run, the algorithms from fastest to slowest. An algorithm that cannot win one of the runs has no place. */
  readonly rankings: readonly string[][];
  /** For each run, those that it cannot tell from the one before. */
  readonly ties: readonly string[][];
  /** No two are clearly in one order in one run, and clearly in the other in another. */
  readonly rankingsAgree: boolean;
}

/** Only on routes that every algorithm answered, or one with just the easy routes would win. */
export function rank(complete: Complete, matches: Matches, compared: readonly ComparedRun[]): Ranking {
  const runs = [...compared.keys()];
  const ranked = [...complete].filter(([id]) => !compared.some(({ bars }) => bars.has(id)));
  const { routeOf } = matches;
  // A route's count goes up by one for each algorithm in turn, and stops at the first that lacks it.
  const answeredBy = new Uint32Array(matches.routeCount);
  for (const [earlier, [, group]] of ranked.entries()) {
    for (const match of group) if (answeredBy[routeOf[match]] === earlier) answeredBy[routeOf[match]]++;
  }
  const speeds = ranked.flatMap(([algorithm, group]) => {
    const shared = group.filter((match) => answeredBy[routeOf[match]] === ranked.length);
    return shared.length === 0
      ? []
      : [{ algorithm, byRun: runs.map((run) => logSpeed(shared, matches, run)) }];
  });

  const orders = runs.map((run) => speeds.toSorted((a, b) => b.byRun[run] - a.byRun[run]));
  const leads = (a: (typeof speeds)[number], b: typeof a, run: number): boolean =>
    a.byRun[run] - b.byRun[run] > TIE_IN_ONE_PROCESS;
  return {
    rankings: orders.map((order) => order.map(({ algorithm }) => algorithm)),
    ties: orders.map((order, run) =>
      order.flatMap((own, place) => (place > 0 && !leads(order[place - 1], own, run) ? [own.algorithm] : [])),
    ),
    rankingsAgree: !speeds.some((a) =>
      speeds.some((b) => runs.some((run) => leads(a, b, run)) && runs.some((run) => leads(b, a, run))),
    ),
  };
}

/** Where the baseline has no answer on a route, no row there has a speed-up, and medians stand in for all alike. */
function logSpeed(group: readonly number[], matches: Matches, run: number): number {
  const speeds = group.map((match) => {
    const row = matches.row(match, run);
    return row && (estimatedSpeedup(row) ?? (row.medianMs && 1 / row.medianMs));
  });
  return Math.log(geometricMean(speeds) ?? 1);
}
