import { groupBy } from '../model/collections.js';
import type { Comparison } from '../results/compare/compare.js';
import { anyRow, type ComparedRun } from '../results/compare/compared-run.js';
import { type ComparedRow, MOST_ROWS_SHOWN } from '../results/compare/packed-rows.js';
import { percentChange } from '../results/compare/time-gate.js';
import { isAnswered, isFailure } from '../results/schema.js';
import { estimatedSpeedup } from '../results/speedups.js';
import { attributions, barNotes, marked } from './attributions.js';
import { detailBlocks } from './comparison-detail.js';
import { findingBlocks, GAPS_IN_THE_VERDICT } from './comparison-findings.js';
import { type Block, type Document, heading, type Table, text } from './document.js';
import { machinesTable } from './machines-table.js';
import { routeTitle } from './run-tables.js';
import { duration, factor, NONE, plural } from './units.js';

const MEDIANS = 'Median times, and speed-ups (paired, or else of medians)';

/** Short, distinct names for the columns: a run's label or its folder, cut if need be; failing that, letters. */
function runNames(runs: readonly ComparedRun[]): string[] {
  const longest = Math.max(13, Math.floor(78 / runs.length) - 12);
  const names = runs.map((own) => {
    const isShared = runs.some((other) => other !== own && other.label === own.label);
    const name = isShared ? own.source : own.label;
    if (name.length <= longest) return name;
    // Folders tend to differ at the end.
    return isShared || own.source.length <= longest
      ? shortenStart(own.source, longest)
      : `${name.slice(0, longest - 1)}…`;
  });
  if (new Set(names).size === runs.length) return names;
  return runs.map((_, run) => (run < 26 ? String.fromCharCode(65 + run) : `run ${run + 1}`));
}

function shortenStart(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(1 - length)}`;
}

/** With `detail`, each run gets a table of its own in place of the medians side by side. */
export function comparisonDocument(comparison: Comparison, detail = false): Document {
  const { runs, means, timeChanges } = comparison;
  const names = runNames(runs);
  const blocks: Block[] = [
    heading('Machines'),
    machinesTable(runs, names),
    ...runs.flatMap(({ credit }, run) => (credit ? [text(`${names[run]}: ${credit}`, 'quiet')] : [])),
    ...rowBlocks(comparison, names, detail),
  ];
  if (means.length > 0) {
    blocks.push(
      heading('Geometric means'),
      meansTable(comparison, names),
      heading(fasterTitle(names)),
      fasterTable(comparison, names),
    );
  }
  blocks.push(...rankingBlocks(comparison, names));
  if (timeChanges.length > 0)
    blocks.push(
      heading(`Time against ${names[0]}, the machine's drift taken out`),
      changesTable(comparison, names),
    );
  return [...blocks, heading('Verdict'), ...findingBlocks(comparison, names), verdictOf(comparison, names)];
}

function rowBlocks(comparison: Comparison, names: readonly string[], detail: boolean): Block[] {
  const { length } = comparison.matches;
  const title = heading(MEDIANS);
  if (length > MOST_ROWS_SHOWN)
    return [
      title,
      text(`${plural(length, 'row')} are too many to show; --format csv or json lists them all.`, 'quiet'),
    ];
  return detail ? detailBlocks(comparison, names) : [title, rowsTable(comparison, names)];
}

export function comparisonVerdict(comparison: Comparison, names: readonly string[]): Block[] {
  return [
    ...rankingBlocks(comparison, names),
    ...findingBlocks(comparison, names),
    verdictOf(comparison, names),
  ];
}

const timeColumns = (names: readonly string[]): string[] => names.flatMap((name) => [name, 'speed-up']);

function rowsTable({ runs, matches }: Comparison, names: readonly string[]): Table {
  const withMap = new Set(Array.from(matches, (match) => anyRow(match).mapHash)).size > 1;
  const figures = (row: ComparedRow | null, run: number): string[] =>
    row && isAnswered(row)
      ? [duration(row.medianMs), marked(runs[run], row.algorithm, factor(estimatedSpeedup(row)))]
      : [row?.status ?? 'missing', NONE];
  const byRoute = groupBy(matches, (match) => anyRow(match).mapHash + anyRow(match).routeHash);
  const rows = [...byRoute.values()].flatMap((route) =>
    route.map((match) => ({
      cells: [routeTitle(anyRow(route[0]), withMap), anyRow(match).algorithm, ...match.flatMap(figures)],
      tone: match.some((row) => row && isFailure(row)) ? ('bad' as const) : undefined,
    })),
  );
  return {
    kind: 'table',
    head: ['route', 'algorithm', ...timeColumns(names)],
    textColumns: 2,
    grouped: true,
    rows,
    captions: [MEDIANS, ...attributions(runs, names)],
  };
}

function meansTable({ runs, means }: Comparison, names: readonly string[]): Table {
  const rows = means.map(({ algorithm, routes, medianMs, speedupPaired }) => ({
    cells: [
      algorithm,
      String(routes),
      ...names.flatMap((_, run) => [
        duration(medianMs[run]),
        marked(runs[run], algorithm, factor(speedupPaired[run])),
      ]),
    ],
  }));
  return {
    kind: 'table',
    head: ['algorithm', 'routes', ...timeColumns(names)],
    textColumns: 1,
    rows,
    captions: [`Geometric means: ${MEDIANS.toLowerCase()}`, ...attributions(runs, names)],
  };
}

const fasterTitle = (names: readonly string[]): string => `Times faster than ${names[0]}, by median time`;

function fasterTable({ runs, means, timesFaster }: Comparison, names: readonly string[]): Table {
  const rows = [...means, { algorithm: '(all)', timesFaster }].map((line) => ({
    cells: [line.algorithm, ...line.timesFaster.slice(1).map(factor)],
  }));
  return {
    kind: 'table',
    head: ['algorithm', ...names.slice(1)],
    textColumns: 1,
    rows,
    captions: [fasterTitle(names), ...attributions(runs, names)],
  };
}

function rankingBlocks(comparison: Comparison, names: readonly string[]): Block[] {
  const bars = comparison.runs.flatMap((own, run) =>
    barNotes(own).map((note) => text(`${names[run]}: ${note}.`)),
  );
  return [...orderBlocks(comparison, names), ...bars];
}

function orderBlocks({ rankings, ties, rankingsAgree }: Comparison, names: readonly string[]): Block[] {
  if (rankings[0].length < 2) return [];
  const orders = rankings.map((ranking, run) =>
    ranking
      .map((id, place) => (place === 0 ? id : `${ties[run].includes(id) ? ' tied with' : ','} ${id}`))
      .join(''),
  );
  if (orders.every((order) => order === orders[0]))
    return [text(`The ranking agrees. Fastest first: ${orders[0]}.`)];
  return [
    text(`The ranking ${rankingsAgree ? 'agrees, but for ties' : 'differs'}. Fastest first:`),
    ...orders.map((order, run) => text(`${names[run]}: ${order}`)),
  ];
}

function changesTable({ timeChanges }: Comparison, names: readonly string[]): Table {
  const rows = timeChanges.map(({ run, algorithm, value, low, high }) => ({
    cells: [names[run], algorithm, percentChange(value), `${percentChange(low)} to ${percentChange(high)}`],
  }));
  return {
    kind: 'table',
    head: ['run', 'algorithm', 'change', 'interval (95% for all at once)'],
    textColumns: 2,
    rows,
  };
}

function verdictOf(comparison: Comparison, names: readonly string[]): Block {
  const { verdict, regressions, maxSlowdown, maxExpanded, unchecked } = comparison;
  if (verdict === 'failed')
    return text(`Failed: ${plural(regressions, 'regression')} against ${names[0]}.`, 'bad');
  const asPercent = (limit: number): string => `${Number((100 * limit).toPrecision(6))}%`;
  const ungated = 'Times were not gated.';
  if (verdict === 'undecided') {
    const gaps = [...new Set(unchecked.map(({ text: gap }) => gap))];
    const more = gaps.length > GAPS_IN_THE_VERDICT ? `; and ${gaps.length - GAPS_IN_THE_VERDICT} more` : '';
    const listed = `${gaps.slice(0, GAPS_IN_THE_VERDICT).join('; ')}${more}`;
    const remedies = [...new Set(unchecked.map(({ remedy }) => remedy))].slice(0, GAPS_IN_THE_VERDICT);
    return text(
      `Undecided: no regression was found, but this was not checked: ${listed}. To decide, ${remedies.join('; ')}.${maxSlowdown === null ? ` ${ungated}` : ''}`,
    );
  }
  const exact =
    maxExpanded > 0
      ? `no status or cost is worse than in ${names[0]}, and no expanded count over ${asPercent(maxExpanded)} higher`
      : `no status, cost or expanded count is worse than in ${names[0]}`;
  const times =
    maxSlowdown === null ? ungated : `No time is shown to be over ${asPercent(maxSlowdown)} longer.`;
  return text(`Passed: ${exact}. ${times}`, 'good');
}
