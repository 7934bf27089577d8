import { valueFor } from '../../model/collections.js';
import { isAnswered, isFailure } from '../schema.js';
import { anyRow, type ComparedRun, type Gap, type Limits } from './compared-run.js';
import type { Findings } from './findings.js';
import type { Matches } from './matches.js';

const SAME_FLAGS = 'make both runs with the same routes, --algorithms and labels of your own code';

/** These algorithms have no expanded vertices to count. */
const SETTLE_NOTHING = ['bellman-ford'];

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
  /** The algorithm has found a path, and reported no expanded vertices. */
  lacksCounts: boolean;
}

/** What a comparison of the first run with another could not check, apart from times. Rows that only the other has count if `strict`. */
export function gapsBetween(
  runs: readonly ComparedRun[],
  matches: Matches,
  findings: Findings,
  run: number,
  { strict = false, maxExpanded }: Limits,
): Gap[] {
  const tallies = new Map<string, Tally>();
  for (const [index, match] of matches.entries()) {
    const { 0: before, [run]: after } = match;
    if (!before && !after) continue;
    const tally = valueFor(
      tallies,
      anyRow(match).algorithm,
      (): Tally => ({
        before: 0,
        after: 0,
        both: 0,
        hasRun: false,
        hasResult: false,
        unreported: 0,
        lacksCounts: false,
      }),
    );
    tally.before += Number(before !== null);
    tally.after += Number(after !== null);
    if (!before || !after) continue;
    tally.both++;
    tally.hasRun ||= [before, after].some((row) => row.status !== 'unsupported');
    tally.hasResult ||= [before, after].some((row) => isAnswered(row) || isFailure(row));
    tally.lacksCounts ||=
      after.status === 'ok' && after.expanded === null && !SETTLE_NOTHING.includes(after.algorithm);
    tally.unreported += Number(findings.onMatch(index, match, run).some(({ kind }) => kind === 'missing'));
  }

  const added = [...tallies].flatMap(([id, { before }]) => (before === 0 ? [id] : []));
  const rows = (count: number): string => (count === 1 ? '1 row' : `${count} rows`);
  const gap = (text: string, remedy = SAME_FLAGS): Gap => ({ text, remedy });
  const gaps = [...tallies].flatMap(
    ([id, { before, after, both, hasRun, hasResult, unreported, lacksCounts }]) => {
      if (after === 0)
        return gap(`${id} is missing${added.length > 0 ? ` (renamed to ${added.join(' or ')}?)` : ''}`);
      if (before === 0) return strict ? gap(`${id} is not in the first run`) : [];
      return [
        before > both && gap(`${id} lacks ${rows(before - both)} of the first run`),
        strict && after > both && gap(`${id} has ${rows(after - both)} that the first run lacks`),
        both > 0 &&
          !hasResult &&
          gap(
            `${id} ${hasRun ? 'gave up on every route' : 'ran on no route'}`,
            `leave ${id} out of --algorithms`,
          ),
        maxExpanded !== undefined &&
          lacksCounts &&
          unreported === 0 &&
          gap(`${id} reports no expanded vertices`, 'have it return them, or leave out --max-expanded'),
        unreported > 0 &&
          gap(
            `${id} no longer reports a figure in ${rows(unreported)}`,
            'report it again, or make a new first run',
          ),
      ].filter((found) => found !== false);
    },
  );
  const { 0: first, [run]: later } = runs;
  const finish = ({ source }: ComparedRun): string => `finish ${source} with run --resume`;
  return [
    ...(first.partial ? [gap('the first run was cut short', finish(first))] : []),
    ...(later.partial ? [gap('it was cut short', finish(later))] : []),
    ...(later.isOutdated ? [gap('the newer run in its folder is unfinished', finish(later))] : []),
    ...gaps,
  ];
}
