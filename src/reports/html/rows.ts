// This file chooses the rows that a report has room for, and writes their table.

import { METRICS } from '../../problems/kinds.js';
import { speedupOverBaseline } from '../../results/analysis.js';
import type { Run } from '../../results/run.js';
import { isFailure, type Row } from '../../results/schema.js';
import { baselineOf, isSpeedupPulled } from '../../results/speedups.js';
import { type Summary, summaryOf } from '../../results/summary.js';
import type { RowTable } from '../../results/table.js';
import { evenlySpaced } from '../../util/collections.js';
import { isPulledByOutlier } from '../../util/statistics.js';
import { marked } from '../attributions.js';
import { estimateName, SPEEDUP_OF_MEANS } from '../charts/route-charts.js';
import type { SampledRoute } from '../charts/scatter.js';
import { type TableRow, text } from '../document.js';
import { formatMetric } from '../route-tables.js';
import { allocation, amount, duration, factor, whole } from '../units.js';
import type { Section } from './page.js';
import { renderHtml } from './tables.js';

/** A page with more rows would be slow to open. Its verdict and its means are still those of every row. */
const MAX_ROWS = 20_000;

export interface ReportedRun {
  readonly name: string;
  readonly summary: Summary;
  readonly sample: readonly SampledRoute[];
}

/** Reads the rows of evenly spaced routes, of each algorithm's slowest routes, and of the routes whose paths were stored. */
export async function sampleOf(run: Run): Promise<SampledRoute[]> {
  const { table } = await summaryOf(run);
  const { routes, rowCount } = table;
  const spaced = evenlySpaced(routes, Math.floor((MAX_ROWS * routes.length) / Math.max(1, rowCount)));
  const chosen = new Set([...spaced, ...slowestRoutes(table)]);
  const drawn = new Set(run.header.paths.map(({ mapHash, routeHash }) => mapHash + routeHash));
  const sample: SampledRoute[] = [];
  let route = 0;
  for await (const rows of run.routes()) {
    const isDrawn = drawn.delete(rows[0].mapHash + rows[0].routeHash);
    if (chosen.has(route) || isDrawn) sample.push({ route, rows });
    route++;
  }
  return sample;
}

function slowestRoutes({ algorithms, routes }: RowTable): number[] {
  return [...algorithms.values()].flatMap((own) =>
    (['meanMs', 'medianMs'] as const).map((figure) => {
      const timeOf = (route: number): number => own.value(figure, route) ?? 0;
      return routes.reduce((slowest, route) => (timeOf(route) > timeOf(slowest) ? route : slowest), 0);
    }),
  );
}

interface Line {
  readonly run: ReportedRun;
  readonly route: number;
  readonly row: Row;
  readonly baseline: Row | undefined;
}

type Column = readonly [
  title: string,
  read: (line: Line) => number | null,
  format: (value: number | null) => string,
  /** A figure that a slow call has moved gets a star, as in the terminal's table. */
  isPulled?: (line: Line) => boolean,
];

const stored = (title: string, field: keyof Row, format: Column[2], isPulled?: Column[3]): Column => [
  title,
  ({ row }) => row[field] as number | null,
  format,
  isPulled,
];

/** The times and the speed-ups come first, so that a narrow screen reaches them soonest. */
function columnsOf(runs: readonly ReportedRun[]): Column[] {
  const estimates = [...new Set(runs.map(({ summary }) => estimateName(summary)))].map(
    (title): Column => [
      title,
      ({ run: { summary }, route, row }) =>
        estimateName(summary) === title
          ? (speedupOverBaseline(summary.table.of(row.algorithm), [route])?.value ?? null)
          : null,
      factor,
    ],
  );
  return [
    stored('mean', 'meanMs', duration, ({ row }) => isPulledByOutlier(row)),
    stored('median', 'medianMs', duration),
    stored(SPEEDUP_OF_MEANS, 'speedup', factor, ({ row, baseline }) => isSpeedupPulled(row, baseline)),
    ...estimates,
    stored('cost', 'cost', amount),
    stored('expanded', 'expanded', whole),
    stored('relaxations', 'relaxations', whole),
    ...METRICS.flatMap(([field, metric]) =>
      metric.column === undefined || metric.unit === 'list'
        ? []
        : [stored(metric.column, field, (value) => formatMetric(metric, value))],
    ),
    stored('min', 'minMs', duration),
    stored('max', 'maxMs', duration),
    stored('std-dev', 'stddevMs', duration),
    stored('allocated', 'allocatedBytes', allocation),
  ];
}

export function rowsSection(runs: readonly ReportedRun[]): Section {
  const lines = runs.flatMap((run) =>
    run.sample.flatMap(({ route, rows }) =>
      rows.map((row): Line => ({ run, route, row, baseline: baselineOf(rows) })),
    ),
  );
  const figures = columnsOf(runs).filter(([, read]) => lines.some((line) => read(line) !== null));
  const texts = Object.entries<false | ((line: Line) => string)>({
    run: runs.length > 1 && (({ run }) => run.name),
    map: runs.some(({ summary }) => summary.header.maps.length > 1) && (({ row }) => row.map),
    route: ({ row }) => row.route,
    algorithm: ({ row }) => row.algorithm,
    status: ({ row }) => row.status,
  }).flatMap(([title, read]) => (read ? [{ title, read }] : []));
  const rows = lines.map((line): TableRow => {
    const { run, row } = line;
    const cells = figures.map(([, read, format, isPulled]) => {
      const value = read(line);
      const figure = `${isPulled?.(line) ? '*' : ''}${format(value)}`;
      return format === factor && value ? marked(run.summary.table, row.algorithm, figure) : figure;
    });
    return {
      cells: [...texts.map(({ read }) => read(line)), ...cells],
      tone: isFailure(row) ? 'bad' : undefined,
    };
  });
  const head = [...texts.map(({ title }) => title), ...figures.map(([title]) => title)];
  const rowCount = runs.reduce((sum, { summary }) => sum + summary.table.rowCount, 0);
  const extent =
    rows.length < rowCount
      ? `The table has ${whole(rows.length)} of the ${whole(rowCount)} rows: evenly spaced routes, and each algorithm's slowest. export gives them all. `
      : '';
  const hint = text(
    `${extent}A heading sorts by its column, and a second click reverses the order.`,
    'quiet',
  );
  const legend = runs.some(({ summary }) => summary.hasOutliers)
    ? [text('* A slow call moved this mean, or one that this speed-up is made from.', 'quiet')]
    : [];
  return {
    title: 'Rows',
    html: renderHtml([hint, { kind: 'table', head, textColumns: texts.length, rows }, ...legend]),
    script: 'tables',
  };
}
