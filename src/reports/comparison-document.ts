// This file lays out a comparison for people: the machines, the rows, the means and the verdict.

import { speedupOverBaseline } from '../results/analysis.js';
import { type Comparison, timesFasterOn } from '../results/compare/compare.js';
import type { ComparedRun, Match, Matches } from '../results/compare/compared-run.js';
import { isAnswered, isFailure, type Machine } from '../results/schema.js';
import { MAX_ROWS_SHOWN } from '../results/table.js';
import { groupBy } from '../util/collections.js';
import { isPulledByOutlier } from '../util/statistics.js';
import { captionsOf, disqualificationNotes, marked } from './attributions.js';
import { comparisonVerdictBlocks, percentChange, rankingBlocks } from './comparison-verdict.js';
import { type Document, type DocumentBlock, heading, type Table, type TableRow, text } from './document.js';
import { costOrStatus, routeTitle, TIME_COLUMNS, unansweredLine } from './route-tables.js';
import { duration, factor, factorRange, NONE, plural, whole } from './units.js';

const MEDIANS = 'Median times, and speed-ups (paired, or else of medians)';

/** With `detail`, each run gets a table of its own in place of the medians side by side. */
export function comparisonDocument(comparison: Comparison, detail = false): Document {
  const { runs, means, timeChanges } = comparison;
  const names = runNames(runs);
  return [
    heading('Machines'),
    machinesTable(runs, names),
    ...runs.flatMap(({ credit }, run) => (credit ? [text(`${names[run]}: ${credit}`, 'quiet')] : [])),
    ...rowBlocks(comparison, names, detail),
    ...(means.length > 0 ? meanBlocks(comparison, names) : []),
    ...rankingBlocks(comparison, names),
    ...(timeChanges.length > 0 ? changeBlocks(comparison, names) : []),
    heading('Verdict'),
    ...comparisonVerdictBlocks(comparison, names),
  ];
}

/** A column is named by its run's label or folder, cut if need be. Letters stand in if those names are not distinct. */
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

const allCaptions = (runs: readonly ComparedRun[], names: readonly string[]): string[] =>
  runs.flatMap((own, run) => captionsOf(names[run], own, own.rows));

type Fact = (machine: Partial<Machine>) => string | number | null | undefined;

const kibibytes = (size: number | null): string => (size === null ? NONE : String(Math.round(size / 1024)));

const FACTS: Record<string, Fact> = {
  CPU: ({ cpuModel }) => cpuModel,
  cores: ({ cores }) => cores,
  clock: ({ clockMhz }) => clockMhz && `${clockMhz} MHz`,
  'L1d/L2/L3': ({ cacheBytes: cache }) =>
    cache && Object.values(cache).some(Boolean)
      ? `${[cache.l1d, cache.l2, cache.l3].map(kibibytes).join('/')} KiB`
      : null,
  memory: ({ memoryBytes }) => memoryBytes && `${Math.round(memoryBytes / 2 ** 30)} GiB`,
  OS: ({ os, architecture }) => os && `${os} ${architecture}`,
  runtime: ({ runtime }) => runtime,
  Node: ({ nodeVersion }) => nodeVersion,
  V8: ({ v8Version }) => v8Version,
  governor: ({ governor }) => governor,
  'timer tick': ({ timerResolutionNs }) => timerResolutionNs && `${timerResolutionNs} ns`,
  'petwars-bench': ({ toolVersion }) => toolVersion,
  commit: ({ gitCommit }) => gitCommit?.replace(/^(\w{10})\w*/, '$1'),
  'machine id': ({ id }) => id,
};

export interface MachineFact {
  readonly fact: string;
  /** Each run has a value, or `null` if it is unknown. A merged run may list several machines. */
  readonly values: (string | null)[];
  readonly differs: boolean;
}

export function machineFacts(runs: readonly ComparedRun[]): MachineFact[] {
  return Object.entries(FACTS).flatMap(([fact, read]) => {
    const values = runs.map(
      ({ machines }) => [...new Set(machines.flatMap((machine) => read(machine) ?? []))].join(', ') || null,
    );
    const known = new Set(values.filter((value) => value !== null));
    return known.size === 0 ? [] : [{ fact, values, differs: known.size > 1 }];
  });
}

export function machinesTable(runs: readonly ComparedRun[], names: readonly string[]): Table {
  const facts = machineFacts(runs).map(({ fact, values, differs }) => ({
    cells: [differs ? `${fact} (differs)` : fact, ...values.map((value) => value ?? NONE)],
    tone: differs ? undefined : ('quiet' as const),
  }));
  const labels = { cells: ['label', ...runs.map(({ label }) => label)] };
  const protocols = { cells: ['protocol', ...runs.map(({ protocol }) => protocol.name ?? NONE)] };
  return {
    kind: 'table',
    head: ['run', ...names],
    textColumns: runs.length + 1,
    rows: [labels, protocols, ...facts],
    captions: allCaptions(runs, names),
  };
}

function rowBlocks(comparison: Comparison, names: readonly string[], detail: boolean): DocumentBlock[] {
  const { length } = comparison.matches;
  if (length > MAX_ROWS_SHOWN)
    return [
      heading(MEDIANS),
      text(`${plural(length, 'row')} are too many to show; --format csv or json lists them all.`, 'quiet'),
    ];
  return detail
    ? names.flatMap((_, run) => detailBlocks(comparison, names, run))
    : [heading(MEDIANS), mediansTable(comparison, names)];
}

/** The rows of a route share one title, even if the runs name the route differently. */
function linesOf(matches: Matches, lineOf: (title: string, match: Match) => TableRow[]): TableRow[] {
  const withMap = new Set(Array.from(matches, ({ first }) => first.mapHash)).size > 1;
  return [...groupBy(matches, ({ first }) => first.mapHash + first.routeHash).values()].flatMap((own) =>
    own.flatMap((match) => lineOf(routeTitle(own[0].first, withMap), match)),
  );
}

const timeColumns = (names: readonly string[]): string[] => names.flatMap((name) => [name, 'speed-up']);

function mediansTable({ runs, matches }: Comparison, names: readonly string[]): Table {
  const lineOf = (title: string, { algorithm, route, rows }: Match): TableRow[] => {
    const figures = rows.flatMap((row, run) => {
      if (!row || !isAnswered(row)) return [row?.status ?? 'missing', NONE];
      const lead = speedupOverBaseline(matches.of(algorithm)[run], [route], matches.inRun(run));
      return [duration(row.medianMs), marked(runs[run].rows, algorithm, factor(lead?.value ?? null))];
    });
    return [
      {
        cells: [title, algorithm, ...figures],
        tone: rows.some((row) => row && isFailure(row)) ? 'bad' : undefined,
      },
    ];
  };
  return {
    kind: 'table',
    head: ['route', 'algorithm', ...timeColumns(names)],
    textColumns: 2,
    grouped: true,
    rows: linesOf(matches, lineOf),
    captions: [MEDIANS, ...allCaptions(runs, names)],
  };
}

/** One run gets a table like the study's, and the range of each algorithm's speed-ups. */
function detailBlocks({ runs, matches }: Comparison, names: readonly string[], run: number): DocumentBlock[] {
  const { label, measuredBy, rows } = runs[run];
  const name = label.startsWith(names[run].replace(/…$/, '')) ? label : `${names[run]} (${label})`;
  const title = measuredBy === null ? name : `${name}, measured by ${measuredBy}`;
  const legend = [
    'Speed-ups are of means.',
    ...(run > 0 ? [`Faster: than ${names[0]}, by median.`] : []),
    ...([...rows].some(isPulledByOutlier) ? ['* An outlier pulled this mean.'] : []),
  ].join(' ');
  const lineOf = (route: string, match: Match): TableRow[] => {
    const row = match.rows[run];
    if (row === null) return [];
    if (!isAnswered(row)) return [unansweredLine(route, row)];
    const figures = [
      costOrStatus(row),
      whole(row.expanded),
      ...Object.values(TIME_COLUMNS).map((cell) => cell(row)),
      marked(rows, row.algorithm, factor(row.speedup)),
      ...(run > 0 ? [factor(timesFasterOn(match, run, matches))] : []),
    ];
    return [{ cells: [route, row.algorithm, ...figures] }];
  };
  const ranges = [...rows.algorithms].flatMap(([algorithm, own]) => {
    const speedups = own.values('speedup', rows.routes).filter((speedup) => speedup !== null);
    if (speedups.every((speedup) => speedup === 1)) return [];
    return [`${algorithm} ${factorRange(Math.min(...speedups), Math.max(...speedups))}`];
  });
  return [
    heading(title),
    {
      kind: 'table',
      head: [
        'route',
        'algorithm',
        'cost',
        'expanded',
        ...Object.keys(TIME_COLUMNS),
        'speed-up',
        ...(run > 0 ? ['faster'] : []),
      ],
      textColumns: 2,
      grouped: true,
      rows: linesOf(matches, lineOf),
      captions: [title, legend, ...disqualificationNotes(rows)],
    },
    ...(ranges.length > 0 ? [text(`Speed-ups of means: ${ranges.join(', ')}.`)] : []),
    text(legend, 'quiet'),
  ];
}

function meanBlocks({ runs, means, timesFaster }: Comparison, names: readonly string[]): DocumentBlock[] {
  const fasterTitle = `Times faster than ${names[0]}, by median time`;
  const meanRows = means.map(({ algorithm, routes, medianMs, speedupPaired }) => ({
    cells: [
      algorithm,
      String(routes),
      ...runs.flatMap(({ rows }, run) => [
        duration(medianMs[run]),
        marked(rows, algorithm, factor(speedupPaired[run])),
      ]),
    ],
  }));
  const fasterRows = [...means, { algorithm: '(all)', timesFaster }].map((line) => ({
    cells: [line.algorithm, ...line.timesFaster.slice(1).map(factor)],
  }));
  return [
    heading('Geometric means'),
    {
      kind: 'table',
      head: ['algorithm', 'routes', ...timeColumns(names)],
      textColumns: 1,
      rows: meanRows,
      captions: [`Geometric means: ${MEDIANS.toLowerCase()}`, ...allCaptions(runs, names)],
    },
    heading(fasterTitle),
    {
      kind: 'table',
      head: ['algorithm', ...names.slice(1)],
      textColumns: 1,
      rows: fasterRows,
      captions: [fasterTitle, ...allCaptions(runs, names)],
    },
  ];
}

function changeBlocks({ timeChanges }: Comparison, names: readonly string[]): DocumentBlock[] {
  const rows = timeChanges.map(({ run, algorithm, value, low, high }) => ({
    cells: [names[run], algorithm, percentChange(value), `${percentChange(low)} to ${percentChange(high)}`],
  }));
  return [
    heading(`Time against ${names[0]}, the machine's drift taken out`),
    {
      kind: 'table',
      head: ['run', 'algorithm', 'change', 'interval (95% for all at once)'],
      textColumns: 2,
      rows,
    },
  ];
}
