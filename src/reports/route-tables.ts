// These tables have a line for each route and algorithm.

import { formatPlace } from '../maps/types.js';
import type { Metric, Metrics } from '../problems/kind.js';
import {
  entriesOf,
  hasEnds,
  kindCalled,
  METRIC_GROUPS,
  type MetricField,
  SIZE_KEYS,
} from '../problems/kinds.js';
import { isTie, type Speedup, speedupOverBaseline } from '../results/analysis.js';
import { floorOf } from '../results/routes.js';
import { isAnswered, isFailure, type Row } from '../results/schema.js';
import { baselineOf, isSpeedupPulled } from '../results/speedups.js';
import { metricGroupsShown, type Summary } from '../results/summary.js';
import type { AlgorithmRows, PackedRow } from '../results/table.js';
import { splitId } from '../util/parameters.js';
import { isPulledByOutlier } from '../util/statistics.js';
import { captionsOf, marked } from './attributions.js';
import type { Table, TableRow } from './document.js';
import { amount, duration, factor, factorRange, NONE, percent, whole } from './units.js';

/** This table's lines are made a route at a time, since there may be too many to hold. */
export interface RouteTable extends Omit<Table, 'kind' | 'rows'> {
  readonly kind: 'routes';
  linesOf(rows: readonly Row[], route: number): TableRow[];
}

/** Splits a point of a sweep into the values that are a problem's size, and the others. */
export function splitSweep(sweep: string | null | undefined): { sizes: string; others: string } {
  const isSize = (part: string): boolean => SIZE_KEYS.some((name) => part.startsWith(`${name}=`));
  const parts = sweep?.split(':') ?? [];
  return { sizes: parts.filter(isSize).join(':'), others: parts.filter((part) => !isSize(part)).join(':') };
}

export const qualified = (name: string, sweep: string | null): string =>
  sweep ? `${name} (${sweep})` : name;

type OnMap = Pick<Row, 'map'> & Partial<Pick<Row, 'sweep'>>;

/** The title leaves out a problem's size, which is in the route's own name. */
export function mapTitle({ map, sweep }: OnMap): string {
  return qualified(map, splitSweep(sweep).others);
}

/** With several maps, a route's name alone would not say which route it is. */
export function hasSeveralMaps({ table }: Summary): boolean {
  const keys = table.sections.map((section) =>
    JSON.stringify([section.group, section.mapHash, mapTitle(section)]),
  );
  return new Set(keys).size > 1;
}

/** A whole row always has a `start`, but its kind may have no ends to show. */
export function routeTitle(
  row: OnMap & Pick<PackedRow, 'route' | 'kind' | 'start' | 'goal' | 'query'>,
  withMap: boolean,
): string {
  const { route, start, goal = null, query } = row;
  const name = `${withMap ? `${mapTitle(row)}: ` : ''}${route}`;
  if (start === undefined) return name;
  const end = goal === null ? 'anywhere' : formatPlace(goal);
  if (hasEnds(kindCalled(row.kind))) return `${name}  ${formatPlace(start)} → ${query ?? end}`;
  return query ? `${name}  (${query}) → ${end}` : name;
}

/** Ids with parameters differ only at their ends, so no table may cut them short. */
export function hasParams({ table }: Summary): boolean {
  return [...table.algorithms.keys()].some((id) => splitId(id)[1].length > 0);
}

/** A row with no answer shows the reason in place of its figures. */
export function unansweredLine(title: string, row: Pick<Row, 'algorithm' | 'status' | 'note'>): TableRow {
  return {
    cells: [title, row.algorithm, `${row.status}: ${row.note}`],
    tone: isFailure(row) ? 'bad' : 'quiet',
  };
}

export const TIE_LEGEND = '~ marks a tie with the baseline.';

/** A tie keeps its figure. The baseline is not said to tie with itself. */
export function formatSpeedup(lead: Speedup | undefined, row: Pick<Row, 'algorithm' | 'baseline'>): string {
  if (lead === undefined) return NONE;
  return `${row.algorithm !== row.baseline && isTie(lead) ? '~' : ''}${factor(lead.value)}`;
}

export function costOrStatus({ status, cost }: Pick<Row, 'status' | 'cost'>): string {
  return status === 'ok' ? amount(cost) : status;
}

/** These are the study's columns of times, which `compare --detail` shows too. */
export const TIME_COLUMNS: Record<
  string,
  (row: Pick<Row, `${'min' | 'mean' | 'max' | 'stddev' | 'median'}Ms`>) => string
> = {
  min: (row) => duration(row.minMs),
  mean: (row) => `${isPulledByOutlier(row) ? '*' : ''}${duration(row.meanMs)}`,
  max: (row) => duration(row.maxMs),
  'std-dev': (row) => duration(row.stddevMs),
  median: (row) => duration(row.medianMs),
};

interface Context {
  readonly own: AlgorithmRows;
  readonly route: number;
  readonly baseline: Row | undefined;
}

type Columns = Record<string, (row: Row, context: Context) => string>;

/** The study's speed-up is the ratio of means. Every other table shows the analysis's estimate. */
const PAPER_COLUMNS: Columns = {
  ...TIME_COLUMNS,
  'speed-up': (row, { own, baseline }) =>
    marked(own.table, row.algorithm, `${isSpeedupPulled(row, baseline) ? '*' : ''}${factor(row.speedup)}`),
};

/** These columns are for protocols in which each sample has a process of its own. */
const PROCESS_COLUMNS: Columns = {
  mean: (row) => duration(row.meanMs),
  '95%': ({ meanMs, meanHighMs }) =>
    meanMs && meanHighMs ? `±${(100 * (meanHighMs / meanMs - 1)).toFixed(1)}%` : NONE,
  median: (row) => duration(row.medianMs),
  'speed-up': (row, { own, route }) =>
    marked(own.table, row.algorithm, formatSpeedup(speedupOverBaseline(own, [route]), row)),
  '95% interval': ({ algorithm, baseline }, { own, route }) => {
    const lead = speedupOverBaseline(own, [route]);
    return lead?.hasInterval && algorithm !== baseline
      ? factorRange(lead.value / lead.margin, lead.value * lead.margin)
      : NONE;
  },
};

function columnsOf({ header, scoring, hasUnpromisedCosts }: Summary): Columns {
  const times = header.protocol.name === 'paper' ? PAPER_COLUMNS : PROCESS_COLUMNS;
  const excess: Columns[string] = (_, { own, route }) => percent(own.value('excess', route));
  if (scoring)
    return {
      [scoring.cost]: costOrStatus,
      excess,
      [scoring.headline]: (row) => whole(row[scoring.headline as MetricField] as number | null),
      ...times,
    };
  return {
    cost: costOrStatus,
    expanded: (row) => whole(row.expanded),
    relaxations: (row) => whole(row.relaxations),
    ...times,
    ...(hasUnpromisedCosts && { longer: excess }),
  };
}

export function mainTable(summary: Summary): RouteTable {
  const { header, table } = summary;
  const withMap = hasSeveralMaps(summary);
  const columns = columnsOf(summary);
  const linesOf = (rows: readonly Row[], route: number): TableRow[] => {
    const floor = floorOf(rows);
    const title = routeTitle(rows[0], withMap) + (floor === undefined ? '' : `  (lower bound ${floor})`);
    const baseline = baselineOf(rows);
    return rows.map((row): TableRow => {
      if (!isAnswered(row)) return unansweredLine(title, row);
      const context = { own: table.of(row.algorithm), route, baseline };
      return { cells: [title, row.algorithm, ...Object.values(columns).map((cell) => cell(row, context))] };
    });
  };
  return {
    kind: 'routes',
    head: ['route', 'algorithm', ...Object.keys(columns)],
    textColumns: 2,
    grouped: true,
    isUncut: hasParams(summary),
    captions: captionsOf(header.label, header, table),
    linesOf,
  };
}

/** Each group of metrics gets a table, unless a scoring has put them in the main one. */
export function kindTables(summary: Summary): RouteTable[] {
  if (summary.scoring) return [];
  return METRIC_GROUPS.filter((metrics) => summary.metricGroups.has(metrics)).map((metrics) =>
    metricsTable(metrics, hasSeveralMaps(summary)),
  );
}

function metricsTable(metrics: Metrics, withMap: boolean): RouteTable {
  const shown = entriesOf(metrics).filter(([, { column }]) => column !== undefined);
  const line = (row: Row): TableRow => ({
    cells: [
      routeTitle(row, withMap),
      row.algorithm,
      ...shown.map(([field, metric]) => formatMetric(metric, row[field])),
    ],
  });
  return {
    kind: 'routes',
    head: ['route', 'algorithm', ...shown.map(([, { column }]) => column as string)],
    textColumns: shown[0]?.[1].unit === 'list' ? 3 : 2,
    grouped: true,
    linesOf: (route) => route.filter((row) => metricGroupsShown(row).includes(metrics)).map(line),
  };
}

export function formatMetric({ unit, abbreviate }: Metric, value: number | string[] | null): string {
  if (Array.isArray(value)) return value.map((item) => abbreviate?.(item) ?? item).join(' ');
  if (unit === 'time') return duration(value);
  return Number.isInteger(value) ? whole(value) : amount(value);
}
