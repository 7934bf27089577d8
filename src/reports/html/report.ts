// This file builds the page that `report` writes.

import { METRICS } from '../../problems/kinds.js';
import { speedupOverBaseline } from '../../results/analysis.js';
import { compareRuns } from '../../results/compare/compare.js';
import type { ComparedRun } from '../../results/compare/compared-run.js';
import { toComparedRun } from '../../results/compare/load.js';
import { slug } from '../../results/folder.js';
import { type StoredRun, withRows } from '../../results/run.js';
import { isFailure, type Row } from '../../results/schema.js';
import { type Summary, summaryOf } from '../../results/summary.js';
import { evenlySpaced } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { attributionOf, marked } from '../attributions.js';
import { type Chart, ChartRenderer } from '../charts/renderer.js';
import { expandedCharts, sampleCharts, speedupCharts, timeCharts } from '../charts/route-charts.js';
import type { Panel, SampledRoute } from '../charts/scatter.js';
import {
  bucketCharts,
  lengthCharts,
  preparationCharts,
  sizeCharts,
  solvedCharts,
} from '../charts/suite-charts.js';
import { parameterCharts, sweepCharts } from '../charts/sweep-charts.js';
import { machinesTable } from '../comparison-document.js';
import { comparisonVerdictBlocks, rankingBlocks } from '../comparison-verdict.js';
import { type Document, type DocumentBlock, heading, text, visible } from '../document.js';
import { formatMetric } from '../route-tables.js';
import { runHeading } from '../run-document.js';
import { frameBlocks, sectionBlocks, summaryBlocks } from '../summary-tables.js';
import { allocation, amount, duration, factor, whole } from '../units.js';
import { verdictBlocks } from '../verdict.js';
import type { SortableRows } from './browser/sortable.js';
import { mapsSection } from './maps.js';
import { embeddedJson, page, renderHtml } from './page.js';

/** A page with more rows would be slow to open. Its verdict and its means are still those of every row. */
const MAX_ROWS = 20_000;
/** Only this many rows are laid out at first, so that a large run opens at once. */
const PAGE_SIZE = 30;

interface ReportedRun {
  readonly name: string;
  readonly summary: Summary;
  readonly sample: readonly SampledRoute[];
}

export async function buildReport(stored: readonly StoredRun[]): Promise<{ page: string; charts: Chart[] }> {
  const labels = stored.map(({ header }) => header.label);
  const names =
    new Set(labels).size === labels.length ? labels : labels.map((label, run) => `${label} (${run + 1})`);
  const runs: ReportedRun[] = [];
  const compared: ComparedRun[] = [];
  for (const [index, run] of stored.entries()) {
    runs.push({ name: names[index], summary: await summaryOf(run), sample: await sampleOf(run) });
    compared.push(await toComparedRun(run));
  }
  const algorithms = [...new Set(runs.flatMap(({ summary }) => [...summary.table.algorithms.keys()]))];
  const charts = drawCharts(panelsOf(runs, new ChartRenderer(algorithms)));
  const maps = mapsSection(
    runs.map(({ summary, sample }) =>
      withRows(
        summary.header,
        sample.flatMap(({ rows }) => rows),
      ),
    ),
    algorithms,
  );

  const verdicts = runs.map(({ summary }): Document => {
    const [title, ...facts] = runHeading(summary);
    return [
      title,
      ...verdictBlocks(summary),
      ...facts.map((fact) => ({ ...fact, tone: fact.tone ?? ('quiet' as const) })),
    ];
  });
  if (runs.length > 1) verdicts.push([heading('Between the runs'), ...comparisonBlocks(compared, names)]);
  const titled = (name: string, blocks: DocumentBlock[]): DocumentBlock[] =>
    runs.length > 1 ? [heading(name), ...blocks] : blocks;
  const means = runs.flatMap(({ name, summary }) =>
    titled(name, [...summaryBlocks(summary), ...frameBlocks(summary)]),
  );
  const byMap = runs.flatMap(({ name, summary }) =>
    summary.table.sections.length > 1 ? titled(name, sectionBlocks(summary)) : [],
  );
  const body = [
    ...verdicts.map((document) => `<div class="verdict">${renderHtml(document)}</div>`),
    `<h2>Charts</h2><div class="columns">${charts.map(({ inline }) => `<div class="chart">${inline}</div>`).join('\n')}</div>`,
    `<h2>Means over the routes</h2>${renderHtml(means)}`,
    ...(byMap.length > 0 ? [`<details><summary>Map by map</summary>${renderHtml(byMap)}</details>`] : []),
    `<h2>Machines</h2>${renderHtml([machinesTable(compared, names)])}`,
    rowsSection(runs),
    maps.html,
  ];
  return { page: page('Pathfinding benchmark', body.join('\n'), ['sortable', ...maps.scripts]), charts };
}

/** Reads the rows that a page has room for: those of evenly spaced routes, and of the routes whose paths were stored. */
async function sampleOf(run: StoredRun): Promise<SampledRoute[]> {
  const { routes, rowCount } = (await summaryOf(run)).table;
  const chosen = new Set(
    evenlySpaced(routes, Math.floor((MAX_ROWS * routes.length) / Math.max(1, rowCount))),
  );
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

function panelsOf(runs: readonly ReportedRun[], renderer: ChartRenderer): Panel[] {
  const panels = runs.flatMap(({ name, summary, sample }) =>
    [...summary.table.routesBy(summary.table.machineOf)].map(([id, routes], _, all) => ({
      ...attributionOf(summary.header, summary.table),
      renderer,
      summary,
      routes,
      sample: sample.filter(({ rows }) => rows[0].machineId === id),
      name: all.length > 1 ? `${name} ${id}` : name,
    })),
  );
  return panels.map(({ name, ...panel }, index) => ({
    ...panel,
    title: panels.length > 1 ? `: ${name}` : '',
    slug: panels.length > 1 ? `-${index + 1}-${slug(name)}` : '',
  }));
}

function drawCharts(panels: readonly Panel[]): Chart[] {
  const ofManyRoutes = [sweepCharts, parameterCharts, bucketCharts, solvedCharts, lengthCharts, sizeCharts];
  return [
    ...panels.flatMap((panel) => ofManyRoutes.flatMap((draw) => draw(panel))),
    ...[timeCharts, expandedCharts, speedupCharts, sampleCharts].flatMap((draw) => draw(panels)),
    ...panels.flatMap(preparationCharts),
  ];
}

function comparisonBlocks(runs: readonly ComparedRun[], names: readonly string[]): DocumentBlock[] {
  try {
    const comparison = compareRuns(runs);
    return [...rankingBlocks(comparison, names), ...comparisonVerdictBlocks(comparison, names)];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [text('They have no rows in common, so they are not compared.')];
  }
}

/** `estimate` is the speed-up that the analysis gives a row. */
type ShownRow = Row & { estimate: number | null };
type Column = readonly [title: string, field: keyof ShownRow, format: (value: number | null) => string];

const FIGURES: readonly Column[] = [
  ['cost', 'cost', amount],
  ['expanded', 'expanded', whole],
  ['relaxations', 'relaxations', whole],
  ...METRICS.flatMap(([field, metric]): Column[] =>
    metric.column === undefined || metric.unit === 'list'
      ? []
      : [[metric.column, field, (value) => formatMetric(metric, value)]],
  ),
  ['min', 'minMs', duration],
  ['mean', 'meanMs', duration],
  ['max', 'maxMs', duration],
  ['std-dev', 'stddevMs', duration],
  ['median', 'medianMs', duration],
  ['speed-up', 'estimate', factor],
  ['speed-up of means', 'speedup', factor],
  ['allocated', 'allocatedBytes', allocation],
];

function rowsSection(runs: readonly ReportedRun[]): string {
  const shown = runs.flatMap(({ name, summary: { table }, sample }) =>
    sample.flatMap(({ route, rows }) =>
      rows.map((row) => {
        const estimate = speedupOverBaseline(table.of(row.algorithm), [route])?.value ?? null;
        return { name, table, row: { ...row, estimate } };
      }),
    ),
  );
  const figures = FIGURES.filter(([, field]) => shown.some(({ row }) => row[field] !== null));
  const hasRuns = runs.length > 1;
  const hasMaps = runs.some(({ summary }) => summary.header.maps.length > 1);
  const head = [...(hasRuns ? ['run'] : []), ...(hasMaps ? ['map'] : []), 'route', 'algorithm', 'status'];
  const data = shown.map(({ name, table, row }): SortableRows[number] => {
    const texts = [
      ...(hasRuns ? [name] : []),
      ...(hasMaps ? [row.map] : []),
      row.route,
      row.algorithm,
      row.status,
    ].map(visible);
    const values = figures.map(([, field]) => row[field] as number | null);
    const cells = figures.map(([, , format], column) => {
      const cell = format(values[column]);
      return format === factor && values[column] ? marked(table, row.algorithm, cell) : cell;
    });
    return [isFailure(row) ? 'bad' : '', [...texts, ...cells], [...texts, ...values]];
  });
  const rows = data
    .slice(0, PAGE_SIZE)
    .map(([tone, cells]) => ({ cells, tone: tone === 'bad' ? ('bad' as const) : undefined }));
  const table = renderHtml([
    { kind: 'table', head: [...head, ...figures.map(([title]) => title)], textColumns: head.length, rows },
  ]);
  const rowCount = runs.reduce((sum, { summary }) => sum + summary.table.rowCount, 0);
  const extent =
    data.length < rowCount ? ` of the ${whole(rowCount)}, evenly spaced; export gives them all` : '';
  const hint = `${whole(data.length)} rows${extent}. A column's heading sorts them all.`;
  return `<section id="rows"><h2>Rows</h2><p class="quiet">${hint}</p>${embeddedJson(data)}${table}<button class="more" hidden>Show more</button></section>`;
}
