import { formatPlace } from '../model/contracts.js';
import { splitId } from '../model/parameters.js';
import type { Metric, ProblemKind } from '../problems/kind.js';
import { hasEnds, KINDS, type KindField, kindsOfRow, metricsOf } from '../problems/kinds.js';
import { excessCosts, floorOf } from '../results/routes.js';
import { isAnswered, isFailure, isTie, type Row } from '../results/schema.js';
import { baselineOf, isSpeedupPulled } from '../results/speedups.js';
import type { Summary } from '../results/summary.js';
import { isPulledByOutlier } from '../stats/summary.js';
import { marked, runAttributions } from './attributions.js';
import type { Table, TableRow } from './document.js';
import { groundOf, hasSeveralGrounds } from './groups.js';
import { amount, duration, factor, factorRange, NONE, percent, whole } from './units.js';

/** A table with lines for every route. They are made a route at a time, since there may be too many to hold. */
export interface RouteTable extends Omit<Table, 'kind' | 'rows'> {
  readonly kind: 'routes';
  linesOf(route: readonly Row[]): TableRow[];
}

/** With `withMap`, it is told apart from the routes of the run's other sections. */
export function routeTitle(
  row: Pick<Row, 'map' | 'route'> & Partial<Pick<Row, 'start' | 'goal' | 'sweep'>>,
  withMap: boolean,
): string {
  const { route, start, goal = null } = row;
  const name = `${withMap ? `${groundOf(row)}: ` : ''}${route}`;
  return start === undefined
    ? name
    : `${name}  ${formatPlace(start)} → ${goal === null ? 'anywhere' : formatPlace(goal)}`;
}

/** The same for a whole row, whose kind may have no ends to show. */
export function rowTitle(row: Row, withMap: boolean): string {
  return routeTitle(hasEnds(row) ? row : { ...row, start: undefined }, withMap);
}

/** Such ids differ only at their ends, so no table may cut them short. */
export function hasParams({ figures }: Summary): boolean {
  return [...figures.keys()].some((id) => splitId(id)[1].length > 0);
}

type Columns = Record<string, (row: Row, baseline: Row | undefined, excess: number | null) => string>;

const PAPER_COLUMNS: Columns = {
  min: (row) => duration(row.minMs),
  mean: (row) => `${isPulledByOutlier(row) ? '*' : ''}${duration(row.meanMs)}`,
  max: (row) => duration(row.maxMs),
  'std-dev': (row) => duration(row.stddevMs),
  median: (row) => duration(row.medianMs),
  'speed-up': (row, baseline) => `${isSpeedupPulled(row, baseline) ? '*' : ''}${factor(row.speedup)}`,
};

/** Where each sample has a process of its own. */
const PROCESS_COLUMNS: Columns = {
  mean: (row) => duration(row.meanMs),
  '95%': ({ meanMs, meanHighMs }) =>
    meanMs && meanHighMs ? `±${(100 * (meanHighMs / meanMs - 1)).toFixed(1)}%` : NONE,
  median: (row) => duration(row.medianMs),
  'speed-up': (row) => (row.algorithm !== row.baseline && isTie(row) ? 'tie' : factor(row.speedup)),
  '95% interval': ({ algorithm, baseline, speedupLow, speedupHigh }) =>
    algorithm === baseline || speedupLow === null || speedupHigh === null
      ? NONE
      : factorRange(speedupLow, speedupHigh),
};

/** What a row says of its answer. They go before its times, and `after` them. */
function answerColumns({ scoring, hasUnpromisedCosts }: Summary): { before: Columns; after: Columns } {
  const cost = (row: Row): string => (row.status === 'ok' ? amount(row.cost) : row.status);
  const excess: Columns[string] = (_, __, share) => percent(share);
  if (scoring === undefined)
    return {
      before: { cost, expanded: (row) => whole(row.expanded), relaxations: (row) => whole(row.relaxations) },
      after: hasUnpromisedCosts ? { longer: excess } : {},
    };
  const headline = (row: Row): string => whole(row[scoring.headline as KindField] as number | null);
  return { before: { [scoring.cost]: cost, excess, [scoring.headline]: headline }, after: {} };
}

/** A line for each row. */
export function rowTable(summary: Summary): RouteTable {
  const withMap = hasSeveralGrounds(summary);
  const { before, after } = answerColumns(summary);
  const timing = summary.header.protocol.name === 'paper' ? PAPER_COLUMNS : PROCESS_COLUMNS;
  const speedup: Columns[string] = (row, ...more) =>
    marked(summary, row.algorithm, timing['speed-up'](row, ...more));
  const columns = { ...before, ...timing, 'speed-up': speedup, ...after };
  const linesOf = (route: readonly Row[]): TableRow[] => {
    const floor = floorOf(route);
    const title = rowTitle(route[0], withMap) + (floor === undefined ? '' : `  (lower bound ${floor})`);
    const baseline = baselineOf(route);
    return excessCosts(route).map((excess, index): TableRow => {
      const row = route[index];
      const lead = [title, row.algorithm];
      return isAnswered(row)
        ? { cells: [...lead, ...Object.values(columns).map((column) => column(row, baseline, excess))] }
        : { cells: [...lead, `${row.status}: ${row.note}`], tone: isFailure(row) ? 'bad' : 'quiet' };
    });
  };
  return {
    kind: 'routes',
    head: ['route', 'algorithm', ...Object.keys(columns)],
    textColumns: 2,
    grouped: true,
    isUncut: hasParams(summary),
    captions: runAttributions(summary),
    linesOf,
  };
}

/** A table for each kind of problem in the run that adds to its rows, unless the main one has said it all. */
export function kindTables(summary: Summary): RouteTable[] {
  if (summary.scoring) return [];
  return KINDS.filter((kind) => summary.answeredKinds.has(kind)).map((kind) =>
    kindTable(kind, hasSeveralGrounds(summary)),
  );
}

function kindTable(kind: ProblemKind, withMap: boolean): RouteTable {
  const shown = metricsOf(kind).filter(([, { column }]) => column !== undefined);
  const line = (row: Row): TableRow => ({
    cells: [
      rowTitle(row, withMap),
      row.algorithm,
      ...shown.map(([field, metric]) => formatMetric(metric, row[field])),
    ],
  });
  return {
    kind: 'routes',
    head: ['route', 'algorithm', ...shown.map(([, { column }]) => column as string)],
    textColumns: shown[0]?.[1].unit === 'list' ? 3 : 2,
    grouped: true,
    linesOf: (route) => route.filter((row) => isAnswered(row) && kindsOfRow(row).includes(kind)).map(line),
  };
}

export function formatMetric({ unit, abbreviate }: Metric, value: number | string[] | null): string {
  if (Array.isArray(value)) return value.map((item) => abbreviate?.(item) ?? item).join(' ');
  return unit === 'time' ? duration(value) : whole(value);
}
