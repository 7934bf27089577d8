import { valueFor } from '../../model/collections.js';
import { isAnswered, isFailure } from '../schema.js';
import { anyRow, type ComparedRun } from './compared-run.js';
import type { Findings } from './findings.js';
import type { Matches } from './matches.js';

/** One algorithm's rows in the first run and another. */
interface Tally {
  before: number;
  after: number;
  both: number;
  hasRun: boolean;
  /** It did more than give up. */
  hasResult: boolean;
  /** Rows that have lost a figure which the first run had. */
  unreported: number;
}

/** What a comparison of the first run with another could not check, apart from times. */
export function gapsBetween(
  runs: readonly ComparedRun[],
  matches: Matches,
  findings: Findings,
  run: number,
): string[] {
  const tallies = new Map<string, Tally>();
  for (const [index, match] of matches.entries()) {
    const { 0: before, [run]: after } = match;
    if (!before && !after) continue;
    const tally = valueFor(
      tallies,
      anyRow(match).algorithm,
      (): Tally => ({ before: 0, after: 0, both: 0, hasRun: false, hasResult: false, unreported: 0 }),
    );
    tally.before += Number(before !== null);
    tally.after += Number(after !== null);
    if (!before || !after) continue;
    tally.both++;
    tally.hasRun ||= [before, after].some((row) => row.status !== 'unsupported');
    tally.hasResult ||= [before, after].some((row) => isAnswered(row) || isFailure(row));
    tally.unreported += Number(findings.onMatch(index, match, run).some(({ kind }) => kind === 'missing'));
  }

  const added = [...tallies].flatMap(([id, { before }]) => (before === 0 ? [id] : []));
  const rows = (count: number): string => (count === 1 ? '1 row' : `${count} rows`);
  const gaps = [...tallies].flatMap(([id, { before, after, both, hasRun, hasResult, unreported }]) => {
    if (after === 0)
      return `${id} is missing${added.length > 0 ? ` (renamed to ${added.join(' or ')}?)` : ''}`;
    if (before === 0) return `${id} is not in the first run`;
    return [
      before > both && `${id} lacks ${rows(before - both)} of the first run`,
      after > both && `${id} has ${rows(after - both)} that the first run lacks`,
      both > 0 && !hasResult && `${id} ${hasRun ? 'gave up on every route' : 'ran on no route'}`,
      unreported > 0 && `${id} no longer reports a figure in ${rows(unreported)}`,
    ].filter((gap) => gap !== false);
  });
  return [
    ...(runs[0].partial ? ['the first run was cut short'] : []),
    ...(runs[run].partial ? ['it was cut short'] : []),
    ...gaps,
  ];
}
