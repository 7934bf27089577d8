// These tables have a line for each algorithm, over the routes of a map or of a group of maps.

import type { Scoring } from '../problems/kind.js';
import { PERCENTILES, type Totals, totalsOf } from '../results/analysis.js';
import { MAX_ROUTES_IN_FULL, type Summary } from '../results/summary.js';
import type { Section } from '../results/table.js';
import { groupBy } from '../util/collections.js';
import { formatList } from '../util/messages.js';
import { captionsOf, marked } from './attributions.js';
import { type DocumentBlock, type TableRow, text } from './document.js';
import {
  formatSpeedup,
  hasParams,
  qualified,
  splitSweep,
  TIE_LEGEND,
  unansweredLine,
} from './route-tables.js';
import { allocation, amount, bytes, duration, percent, share, whole } from './units.js';

const FRAME_MS = 16;
const MAX_NAMED = 6;

/** A table takes the sections of a group together. */
interface Group {
  readonly title: string;
  readonly sections: readonly Section[];
}

/** Each heading has one figure, in whichever table it appears. */
const COLUMNS = {
  correct: ({ answered, rowCount }) => `${answered.length}/${rowCount}`,
  reached: ({ reached }) => share(reached),
  cost: (totals) => amount(totals.mean('cost')),
  expanded: (totals) => whole(totals.mean('expanded')),
  mean: (totals) => duration(totals.mean('meanMs')),
  p50: (totals) => duration(totals.percentileMs(50)),
  p95: (totals) => duration(totals.percentileMs(95)),
  p99: (totals) => duration(totals.percentileMs(99)),
  'queries/s': (totals) => whole(totals.queriesIn(1000)),
  'slowest step': (totals) => duration(totals.max('slowestStepMs')),
  'speed-up': ({ algorithm, speedup, firstRow }, { table }) => {
    const hasInterval = speedup?.hasInterval && algorithm !== firstRow.baseline;
    const interval = hasInterval ? ` ±${(100 * (speedup.margin - 1)).toFixed(0)}%` : '';
    return marked(table, algorithm, formatSpeedup(speedup, firstRow) + interval);
  },
  longer: (totals) => percent(totals.mean('excess')),
  'at worst': (totals) => percent(totals.max('excess')),
  prepare: (totals) => duration(totals.preparation('prepareMs')),
  memory: (totals) => bytes(totals.preparation('memoryBytes')),
} satisfies Columns;

type Columns = Record<string, (totals: Totals, summary: Summary) => string>;

const pick = (...headings: (keyof typeof COLUMNS | false)[]): Columns =>
  Object.fromEntries(headings.flatMap((heading) => (heading ? [[heading, COLUMNS[heading]]] : [])));

const SPEEDUP_LEGEND = `the speed-up is their geometric mean, with its 95% interval. ${TIE_LEGEND}`;
const SCORED_LEGEND = `p95 is of their median times; the excess is over the lower bound; ${SPEEDUP_LEGEND}`;

function scoredColumns({ cost, headline }: Scoring): Columns {
  return {
    ...pick('correct'),
    [cost]: COLUMNS.cost,
    excess: COLUMNS.longer,
    [headline]: (totals: Totals) => amount(totals.mean('headline')),
    ...pick('mean', 'p95', 'speed-up', 'prepare', 'memory'),
  };
}

/** A run's summary is by group, unless the run has only one section. */
export function summaryBlocks(summary: Summary): DocumentBlock[] {
  const { table, scoring } = summary;
  if (table.sections.length <= 1) return sectionBlocks(summary);
  const groups = byGroup(summary);
  if (scoring) return tableOf(summary, 'group', groups, scoredColumns(scoring), SCORED_LEGEND);
  // A mean cost says little across a family, whose table is wide enough without it.
  const isMapByMap = groups.length > table.sections.length;
  const columns = pick(
    'correct',
    summary.hasShortfalls && 'reached',
    isMapByMap && 'cost',
    'mean',
    // The slowest step needs the room of two percentiles, and the worst excess that of one.
    ...(table.hasAny('slowestStepMs')
      ? (['p99', 'slowest step'] as const)
      : (['p50', !summary.showsWorstExcess && 'p95', 'p99'] as const)),
    'speed-up',
    'longer',
    summary.showsWorstExcess && 'at worst',
    'prepare',
    'memory',
  );
  const legend = `percentiles of their median times; ${speedupLegend(summary)} Preparation and memory are means over the maps.`;
  return tableOf(summary, 'group', groups, columns, legend);
}

/** A scenario's speed-up is not a geometric mean, and its own table says what it is. */
function speedupLegend({ table }: Summary): string {
  return table.hasAny('epoch') ? `the speed-up has its 95% interval. ${TIE_LEGEND}` : SPEEDUP_LEGEND;
}

export function sectionBlocks(summary: Summary): DocumentBlock[] {
  const { table, scoring, hasUnpromisedCosts, hasShortfalls, showsWorstExcess } = summary;
  if (scoring) return tableOf(summary, 'map', bySection(summary), scoredColumns(scoring), SCORED_LEGEND);
  const columns = {
    ...pick('correct', hasShortfalls && 'reached', 'cost', 'expanded', 'mean', 'p50'),
    // The table has room for `queries/s` only without `reached`, `slowest step` and `at worst`.
    ...pick(
      table.hasAny('slowestStepMs') ? 'slowest step' : !hasShortfalls && !showsWorstExcess && 'queries/s',
    ),
    ...pick('speed-up', hasUnpromisedCosts && 'longer', showsWorstExcess && 'at worst', 'prepare', 'memory'),
  };
  return tableOf(
    summary,
    'map',
    bySection(summary),
    columns,
    `p50 is of their median times; ${speedupLegend(summary)}`,
  );
}

/** A run that has no summary still shows how many of its routes were reached. */
export function reachedBlocks(summary: Summary): DocumentBlock[] {
  if (!summary.hasShortfalls) return [];
  const rows = totalsOf(summary, summary.table.routes)
    .filter(({ reached }) => reached !== null)
    .map((totals) => ({ cells: [totals.algorithm, COLUMNS.correct(totals), COLUMNS.reached(totals)] }));
  return [
    { kind: 'table', head: ['algorithm', 'correct', 'reached'], textColumns: 1, rows },
    text(reachedLegend(summary), 'quiet'),
  ];
}

function reachedLegend({ emptyFields, notes }: Summary): string {
  const hasGiveUps = [...notes.values()].some(({ first }) => first.status === 'gave-up');
  const giveUps = hasGiveUps ? 'Giving up is no failure, but it does not count as "correct". ' : '';
  const units = emptyFields.has('units') ? '' : '; a route of many units counts in part if only some arrive';
  return `${giveUps}"reached" is the share of the routes on which an algorithm arrives${units}.`;
}

function tableOf(
  summary: Summary,
  noun: 'group' | 'map',
  groups: readonly Group[],
  columns: Columns,
  legend: string,
): DocumentBlock[] {
  const { header, table } = summary;
  const lines = linesOf(summary, groups);
  const floors = table.kinds.map((kind) =>
    kind.terms.scoring && 'longer' in columns
      ? ` For ${kind.terms.parts}, "longer" is over the lower bound.`
      : '',
  );
  const caveats = incompleteNotes(lines);
  const rows = lines.map(({ title, totals }): TableRow => {
    const line =
      totals.answered.length === 0 && !('reached' in columns && totals.reached)
        ? unansweredLine(title, totals.firstRow)
        : {
            cells: [title, totals.algorithm, ...Object.values(columns).map((cell) => cell(totals, summary))],
          };
    return totals.hasFailed ? { ...line, tone: 'bad' } : line;
  });
  return [
    {
      kind: 'table',
      head: [noun, 'algorithm', ...Object.keys(columns)],
      textColumns: 2,
      grouped: true,
      isUncut: noun === 'group' || hasParams(summary),
      rows,
      captions: [...captionsOf(header.label, header, table), ...caveats],
    },
    text(`Means over the routes; ${legend}${floors.join('')}`, 'quiet'),
    ...('reached' in columns ? [text(reachedLegend(summary), 'quiet')] : []),
    ...('at worst' in columns ? worstExcessNotes(lines, table.sections.length > 1) : []),
    ...caveats.map((caveat) => text(`${caveat}.`)),
  ];
}

/** The note names the route of each figure under "at worst", so that a user can trace it. */
function worstExcessNotes(lines: readonly Line[], namesMaps: boolean): DocumentBlock[] {
  const routes = lines
    .filter(({ totals }) => percent(totals.max('excess') ?? 0) !== percent(0))
    .map(({ totals }) => {
      const { map, route } = totals.worstBy('excess');
      return `${totals.algorithm} on ${namesMaps ? `${map}: ` : ''}${route}`;
    });
  return routes.length > 0 ? [text(`At worst: ${formatList(routes, MAX_NAMED)}.`, 'quiet')] : [];
}

interface Line extends Group {
  readonly totals: Totals;
}

function linesOf(summary: Summary, groups: readonly Group[]): Line[] {
  const routesOf = summary.table.routesBy(summary.table.sectionOf);
  return groups.flatMap((group) =>
    totalsOf(
      summary,
      group.sections.flatMap((section) => routesOf.get(section) ?? []),
    ).map((totals) => ({ ...group, totals })),
  );
}

/** The times of an algorithm that lacks some routes cannot be set against those of the lines beside it. */
function incompleteNotes(lines: readonly Line[]): string[] {
  const incomplete = [...groupBy(lines, ({ sections }) => sections).values()].flatMap((group) => {
    const answered = group.map(({ totals }) => totals).filter((totals) => totals.answered.length > 0);
    const routes = new Set(answered.flatMap((totals) => totals.answered));
    return answered
      .filter((totals) => totals.answered.length < routes.size)
      .map(({ algorithm }) => algorithm);
  });
  if (incomplete.length === 0) return [];
  const names = formatList([...new Set(incomplete)], MAX_NAMED);
  return [
    `Figures of ${names} are over fewer routes, so compare only their speed-ups`,
    ...(lines.some(({ totals }) => totals.lacksSpeedups)
      ? ['Speed-ups are only over the routes that the baseline answered']
      : []),
  ];
}

/** A scenario's time is split into that of the repairs and that of the queries. */
export function scenarioBlocks(summary: Summary): DocumentBlock[] {
  const { header, table } = summary;
  if (!table.hasAny('epoch')) return [];
  const rows = linesOf(summary, bySection(summary)).flatMap(({ title, totals }): TableRow[] => {
    const { algorithm, scenario } = totals;
    if (scenario === undefined) return [];
    const { updates, slowestRepairMs, repairsMs, queriesMs, togetherMs } = scenario;
    const times = [slowestRepairMs, repairsMs, queriesMs, togetherMs].map((ms) => duration(ms));
    return [
      {
        cells: [title, algorithm, whole(updates), ...times, COLUMNS['speed-up'](totals, summary)],
        tone: totals.hasFailed ? 'bad' : undefined,
      },
    ];
  });
  if (rows.length === 0) return [];
  return [
    {
      kind: 'table',
      head: ['map', 'algorithm', 'updates', 'slowest repair', 'repairs', 'queries', 'together', 'speed-up'],
      textColumns: 2,
      grouped: true,
      isUncut: hasParams(summary),
      rows,
      captions: captionsOf(header.label, header, table),
    },
    text(
      "Sums of the answered routes' median times. A repair is an update or a new preparation; in the other tables, it is part of the next route's time. On a map that changes, a speed-up is of repairs and queries together.",
      'quiet',
    ),
  ];
}

/** A run under `once` says what a game needs to know: its slowest queries, their garbage, and how many fit in a frame. */
export function frameBlocks(summary: Summary): DocumentBlock[] {
  const { header, table, scoring } = summary;
  // A game does not ask for a scored answer, such as a plan for many agents, within a frame.
  if (header.protocol.name !== 'once' || scoring) return [];
  const lines = linesOf(summary, byGroup(summary)).filter(({ totals }) => totals.answered.length > 0);
  if (lines.length === 0) return [];
  // The table of groups has the percentiles already.
  const isGrouped = table.sections.length > 1;
  const percentiles = isGrouped ? [] : PERCENTILES;
  const tableCells = ({ title, sections, totals }: Line): string[] => {
    const { algorithm } = totals;
    const worst = totals.worstBy('medianMs');
    const queries = totals.queriesIn(FRAME_MS);
    return [
      title,
      algorithm,
      `${sections.length > 1 ? `${worst.map}: ` : ''}${worst.route}`,
      duration(worst.medianMs),
      ...percentiles.map((percentile) => duration(totals.percentileMs(percentile))),
      allocation(totals.mean('allocatedBytes')),
      marked(table, algorithm, whole(queries && Math.floor(queries))),
    ];
  };
  const caveats = incompleteNotes(lines);
  return [
    {
      kind: 'table',
      head: [
        isGrouped ? 'group' : 'map',
        'algorithm',
        'worst route',
        'worst',
        ...percentiles.map((percentile) => `p${percentile}`),
        'allocated',
        `per ${FRAME_MS} ms frame`,
      ],
      textColumns: 3,
      grouped: true,
      isUncut: hasParams(summary),
      rows: lines.map((line) => ({ cells: tableCells(line) })),
      captions: [...captionsOf(header.label, header, table), ...caveats],
    },
    text(
      "Over the routes, each at its median time. Allocated bytes and queries per frame are a mean query's.",
      'quiet',
    ),
    // A summary above this table would have given the caveats already.
    ...(isGrouped || table.routeCount > MAX_ROUTES_IN_FULL
      ? []
      : caveats.map((caveat) => text(`${caveat}.`))),
  ];
}

function bySection({ table: { sections } }: Summary): Group[] {
  const hasGroups = sections.some(({ group }) => group !== sections[0].group);
  return sections.map((section) => ({
    title: `${hasGroups && section.group !== null ? `${section.group}: ` : ''}${qualified(section.map, section.sweep)}`,
    sections: [section],
  }));
}

/**
 * A section with no group stands alone, and so does each size of problem in a group, since a mean over sizes says nothing.
 * A last group holds all the sections.
 */
function byGroup(summary: Summary): Group[] {
  const { sections } = summary.table;
  if (sections.length <= 1) return bySection(summary);
  const titleOf = ({ group, map, sweep }: Section): string =>
    group === null ? qualified(map, sweep) : qualified(group, splitSweep(sweep).sizes);
  const keyOf = (section: Section): unknown => (section.group === null ? section : titleOf(section));
  const groups = [...groupBy(sections, keyOf).values()].map((own) => ({
    title: titleOf(own[0]),
    sections: own,
  }));
  return groups.length > 1
    ? [...groups, { title: groups.some(({ title }) => title === 'all') ? 'all groups' : 'all', sections }]
    : [{ title: `all (${groups[0].title})`, sections }];
}
