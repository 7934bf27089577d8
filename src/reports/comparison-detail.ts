import { groupBy } from '../model/collections.js';
import type { Comparison } from '../results/compare/compare.js';
import { anyRow, type ComparedRun, type Match, timesFaster } from '../results/compare/compared-run.js';
import type { ComparedRow } from '../results/compare/packed-rows.js';
import { isAnswered, isFailure } from '../results/schema.js';
import { isPulledByOutlier } from '../stats/summary.js';
import { barNotes, marked } from './attributions.js';
import { type Block, heading, type Table, type TableRow, text } from './document.js';
import { routeTitle } from './run-tables.js';
import { amount, duration, factor, factorRange, whole } from './units.js';

const TIMES = {
  min: 'minMs',
  mean: 'meanMs',
  max: 'maxMs',
  'std-dev': 'stddevMs',
  median: 'medianMs',
} as const;

/** For each run, a table like the study's, and the range of each algorithm's speed-ups. */
export function detailBlocks(comparison: Comparison, names: readonly string[]): Block[] {
  return comparison.runs.flatMap((own, run) => [
    heading(titleOf(own, names[run])),
    detailTable(comparison, names, run),
    ...speedupRanges([...own.rows]),
    text(legend(own, names, run), 'quiet'),
  ]);
}

function titleOf({ label, measuredBy }: ComparedRun, name: string): string {
  const title = label.startsWith(name.replace(/…$/, '')) ? label : `${name} (${label})`;
  return measuredBy === null ? title : `${title}, measured by ${measuredBy}`;
}

function legend({ rows }: ComparedRun, names: readonly string[], run: number): string {
  return [
    'Speed-ups are of means.',
    ...(run > 0 ? [`Faster: than ${names[0]}, by median.`] : []),
    ...([...rows].some(isPulledByOutlier) ? ['* An outlier pulled this mean.'] : []),
  ].join(' ');
}

function detailTable({ runs, matches }: Comparison, names: readonly string[], run: number): Table {
  const withMap = new Set(Array.from(matches, (match) => anyRow(match).mapHash)).size > 1;
  const line = (title: string, match: Match): TableRow[] => {
    const row = match[run];
    if (row === null) return [];
    if (!isAnswered(row))
      return [
        {
          cells: [title, row.algorithm, `${row.status}: ${row.note}`],
          tone: isFailure(row) ? 'bad' : 'quiet',
        },
      ];
    const figures = [
      row.status === 'ok' ? amount(row.cost) : row.status,
      whole(row.expanded),
      ...Object.values(TIMES).map(
        (field) => `${field === 'meanMs' && isPulledByOutlier(row) ? '*' : ''}${duration(row[field])}`,
      ),
      marked(runs[run], row.algorithm, factor(row.speedup)),
      ...(run > 0 ? [factor(timesFaster(match, run))] : []),
    ];
    return [{ cells: [title, row.algorithm, ...figures] }];
  };
  const byRoute = groupBy(matches, (match) => anyRow(match).mapHash + anyRow(match).routeHash);
  return {
    kind: 'table',
    head: [
      'route',
      'algorithm',
      'cost',
      'expanded',
      ...Object.keys(TIMES),
      'speed-up',
      ...(run > 0 ? ['faster'] : []),
    ],
    textColumns: 2,
    grouped: true,
    rows: [...byRoute.values()].flatMap((route) =>
      route.flatMap((match) => line(routeTitle(anyRow(route[0]), withMap), match)),
    ),
    captions: [titleOf(runs[run], names[run]), legend(runs[run], names, run), ...barNotes(runs[run])],
  };
}

function speedupRanges(rows: readonly ComparedRow[]): Block[] {
  const timed = rows.filter(({ speedup }) => speedup !== null);
  const ranges = [...groupBy(timed, ({ algorithm }) => algorithm)].flatMap(([algorithm, own]) => {
    const speedups = own.map(({ speedup }) => speedup as number);
    if (speedups.every((speedup) => speedup === 1)) return [];
    return [`${algorithm} ${factorRange(Math.min(...speedups), Math.max(...speedups))}`];
  });
  return ranges.length === 0 ? [] : [text(`Speed-ups of means: ${ranges.join(', ')}.`)];
}
