// This file lays out a comparison for people: the answer and the verdict, then the machines, the means and the rows.

import { speedupOverBaseline } from '../results/analysis.js';
import type { Comparison, Means } from '../results/compare/compare.js';
import type { ComparedRun, Match, Matches } from '../results/compare/compared-run.js';
import { isAnswered, isFailure, type Machine } from '../results/schema.js';
import { MAX_ROWS_SHOWN, type Section } from '../results/table.js';
import { groupBy } from '../util/collections.js';
import { isPulledByOutlier } from '../util/statistics.js';
import { captionsOf, disqualificationNotes, marked } from './attributions.js';
import { percentChange } from './comparison-findings.js';
import { columnNames, groupTitle, runNames } from './comparison-names.js';
import { comparisonAnswer, comparisonVerdictBlocks } from './comparison-verdict.js';
import { type Document, type DocumentBlock, heading, type Table, type TableRow, text } from './document.js';
import { costOrStatus, routeTitle, splitSweep, TIME_COLUMNS, unansweredLine } from './route-tables.js';
import { duration, factor, factorRange, NONE, plural, whole } from './units.js';

const MEDIANS = 'Median times, and speed-ups (paired, or else of medians)';

/** With `detail`, each run gets a table of its own in place of the medians side by side. */
export function comparisonDocument(comparison: Comparison, detail = false): Document {
  const { runs, means, timeChanges } = comparison;
  const names = columnNames(runs);
  const [answer, ...rest] = comparisonAnswer(comparison);
  return [
    comparison.leads.length > 0 ? heading(answer) : text(answer),
    ...rest.map((sentence) => text(sentence)),
    heading('Verdict'),
    ...comparisonVerdictBlocks(comparison, runNames(runs)),
    ...(timeChanges.length > 0 ? changeBlocks(comparison, names) : []),
    heading('Machines'),
    machinesTable(runs, names),
    ...runs.flatMap(({ credit }, run) => (credit ? [text(`${names[run]}: ${credit}`, 'quiet')] : [])),
    ...(means.length > 0 ? [...meanBlocks(comparison, names), ...fasterBlocks(comparison, names)] : []),
    ...rowBlocks(comparison, names, detail),
  ];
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
  // A problem's size is in its route's own name.
  const placeOf = (section: Section): string =>
    groupTitle({ ...section, sweep: splitSweep(section.sweep).others });
  const hasPlaces = new Set(matches.sections.map((section) => section.mapHash + placeOf(section))).size > 1;
  const keyOf = ({ first, section }: Match): string => first.mapHash + first.routeHash + placeOf(section);
  return [...groupBy(matches, keyOf).values()].flatMap((own) => {
    const [{ first, section }] = own;
    const title = `${hasPlaces ? `${placeOf(section)}: ` : ''}${routeTitle(first, false)}`;
    return own.flatMap((match) => lineOf(title, match));
  });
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
function detailBlocks(comparison: Comparison, names: readonly string[], run: number): DocumentBlock[] {
  const { runs, matches, timesFasterOn } = comparison;
  const against = run > 0 ? comparison.timedAgainst[run] : null;
  const { label, measuredBy, rows } = runs[run];
  const name = label.startsWith(names[run].replace(/…$/, '')) ? label : `${names[run]} (${label})`;
  const title = measuredBy === null ? name : `${name}, measured by ${measuredBy}`;
  const legend = [
    'Speed-ups are of means.',
    ...(against === null ? [] : [`Faster: than ${names[against]}, by median.`]),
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
      ...(against === null ? [] : [factor(timesFasterOn(match, run))]),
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
        ...(against === null ? [] : ['faster']),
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

/** A table has a line for each algorithm, and where there are groups, those lines for each group and for all. */
function byGroup(
  { groups, means }: Comparison,
  head: readonly string[],
  lineOf: (own: Means) => string[],
  last: readonly string[][] = [],
): Pick<Table, 'kind' | 'head' | 'textColumns' | 'grouped' | 'rows'> {
  const all = [...means.map(lineOf), ...last];
  if (!showsGroups(groups))
    return { kind: 'table', head, textColumns: 1, rows: all.map((cells) => ({ cells })) };
  const lines = [
    ...groups.flatMap((group) => group.means.map((own) => [groupTitle(group), ...lineOf(own)])),
    ...all.map((cells) => ['all groups', ...cells]),
  ];
  return {
    kind: 'table',
    head: ['group', ...head],
    textColumns: 2,
    grouped: true,
    rows: lines.map((cells) => ({ cells })),
  };
}

const showsGroups = ({ length }: Comparison['groups']): boolean => length > 0 && length <= MAX_ROWS_SHOWN;

function meanBlocks(comparison: Comparison, names: readonly string[]): DocumentBlock[] {
  const { runs, groups } = comparison;
  const lineOf = ({ algorithm, routes, medianMs, speedupPaired }: Means): string[] => [
    algorithm,
    String(routes),
    ...runs.flatMap(({ rows }, run) => [
      duration(medianMs[run]),
      marked(rows, algorithm, factor(speedupPaired[run])),
    ]),
  ];
  return [
    heading('Geometric means'),
    {
      ...byGroup(comparison, ['algorithm', 'routes', ...timeColumns(names)], lineOf),
      captions: [`Geometric means: ${MEDIANS.toLowerCase()}`, ...allCaptions(runs, names)],
    },
    ...(groups.length > 0 && !showsGroups(groups)
      ? [
          text(
            `${plural(groups.length, 'group')} are too many to show; --format json lists them all.`,
            'quiet',
          ),
        ]
      : []),
  ];
}

/** Each implementation that has several runs gets a table of its own. */
function fasterBlocks(comparison: Comparison, names: readonly string[]): DocumentBlock[] {
  return comparison.implementations.flatMap(({ runs: [first, ...later] }): DocumentBlock[] => {
    if (later.length === 0) return [];
    const title = `Times faster than ${names[first]}, by median time`;
    const lineOf = ({ algorithm, timesFaster }: Pick<Means, 'algorithm' | 'timesFaster'>): string[] => [
      algorithm,
      ...later.map((run) => factor(timesFaster[run])),
    ];
    const overall = lineOf({ algorithm: '(all)', timesFaster: comparison.timesFaster });
    return [
      heading(title),
      {
        ...byGroup(comparison, ['algorithm', ...later.map((run) => names[run])], lineOf, [overall]),
        captions: [title, ...allCaptions(comparison.runs, names)],
      },
    ];
  });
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
