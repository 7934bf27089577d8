import { groupBy } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import { compareRuns } from '../../results/compare/compare.js';
import type { ComparedRun } from '../../results/compare/compared-run.js';
import { toComparedRun } from '../../results/compare/load.js';
import { slug } from '../../results/folder.js';
import { rowsByRoute } from '../../results/routes.js';
import type { StoredRun } from '../../results/run.js';
import { machinesOf, type Results } from '../../results/schema.js';
import { type Summary, summaryOf } from '../../results/summary.js';
import { bucketCharts, solvedCharts } from '../charts/family-charts.js';
import { Easel, type Figure } from '../charts/figure.js';
import {
  expandedCharts,
  type Panel,
  sampleCharts,
  speedupCharts,
  timeCharts,
} from '../charts/route-charts.js';
import { sizeCharts } from '../charts/size-charts.js';
import { largeSuiteCharts, preparationCharts } from '../charts/suite-charts.js';
import { parameterCharts, sweepCharts } from '../charts/sweep-charts.js';
import { comparisonVerdict } from '../comparison-document.js';
import { type Document, heading, text } from '../document.js';
import { frameBlocks } from '../frame-table.js';
import { machinesTable } from '../machines-table.js';
import { runHeading } from '../run-document.js';
import { sectionBlocks, summaryBlocks } from '../summary-table.js';
import { verdict } from '../verdict.js';
import { mapsSection } from './maps.js';
import { page, renderHtml } from './page.js';
import { rowsSection } from './rows.js';
import { sampleOf } from './sample.js';

export async function buildReport(
  stored: readonly StoredRun[],
): Promise<{ page: string; figures: Figure[] }> {
  const labels = stored.map(({ header }) => header.label);
  const names =
    new Set(labels).size === labels.length ? labels : labels.map((label, run) => `${label} (${run + 1})`);
  // First, so that its rows are let go before the summaries are made.
  const between = await comparison(stored, names);
  const summaries: Summary[] = [];
  const runs: Results[] = [];
  for (const run of stored) {
    summaries.push(await summaryOf(run));
    runs.push(await sampleOf(run));
  }
  const algorithms = [...new Set(runs.flatMap(({ rows }) => rows.map(({ algorithm }) => algorithm)))];
  const figures = drawCharts(new Easel(algorithms), panelsOf(runs, summaries, names));
  const maps = mapsSection(runs, algorithms);

  const verdicts = summaries.map((summary): Document => {
    const [title, ...facts] = runHeading(summary);
    return [
      title,
      ...verdict(summary),
      ...facts.map((fact) => ({ ...fact, tone: fact.tone ?? ('quiet' as const) })),
    ];
  });
  const means = summaries.flatMap((summary, run) => [
    ...(runs.length > 1 ? [heading(names[run])] : []),
    ...summaryBlocks(summary),
    ...frameBlocks(summary),
  ]);
  const byMap = summaries.flatMap((summary, run) =>
    summary.sections.length > 1
      ? [...(runs.length > 1 ? [heading(names[run])] : []), ...sectionBlocks(summary)]
      : [],
  );
  const machines = summaries.map(({ header, selfTimed, bars }) => ({
    ...header,
    selfTimed,
    bars,
    machines: machinesOf(header),
  }));
  const rowCount = summaries.reduce((sum, summary) => sum + summary.rowCount, 0);
  const body = [
    ...[...verdicts, ...between].map((document) => `<div class="verdict">${renderHtml(document)}</div>`),
    `<h2>Charts</h2><div class="columns">${figures.map(({ inline }) => `<div class="chart">${inline}</div>`).join('\n')}</div>`,
    `<h2>Means over the routes</h2>${renderHtml(means)}`,
    ...(byMap.length > 0 ? [`<details><summary>Map by map</summary>${renderHtml(byMap)}</details>`] : []),
    `<h2>Machines</h2>${renderHtml([machinesTable(machines, names)])}`,
    rowsSection(runs, names, rowCount),
    maps.html,
  ];
  return {
    page: page('Pathfinding benchmark', body.join('\n'), ['sortable', ...maps.scripts]),
    figures,
  };
}

function panelsOf(
  runs: readonly Results[],
  summaries: readonly Summary[],
  names: readonly string[],
): Panel[] {
  const panels = runs.flatMap((results, run) =>
    [...groupBy(results.rows, ({ machineId }) => machineId)].map(([id, rows], _, all) => ({
      results,
      measuredBy: results.measuredBy,
      selfTimed: summaries[run].selfTimed,
      bars: summaries[run].bars,
      rows,
      unsampledRoutes: (summaries[run].routesByMachine.get(id) ?? 0) - rowsByRoute(rows).length,
      name: all.length > 1 ? `${names[run]} ${id}` : names[run],
    })),
  );
  return panels.map(({ name, ...panel }, index) => ({
    ...panel,
    title: panels.length > 1 ? `: ${name}` : '',
    slug: panels.length > 1 ? `-${index + 1}-${slug(name)}` : '',
  }));
}

function drawCharts(easel: Easel, panels: readonly Panel[]): Figure[] {
  return [
    ...panels.flatMap((panel) =>
      [sweepCharts, parameterCharts, bucketCharts, solvedCharts, largeSuiteCharts, sizeCharts].flatMap(
        (charts) => charts(easel, panel),
      ),
    ),
    ...[timeCharts, expandedCharts, speedupCharts, sampleCharts].flatMap((charts) => charts(easel, panels)),
    ...panels.flatMap((panel) => preparationCharts(easel, panel)),
  ];
}

async function comparison(stored: readonly StoredRun[], names: readonly string[]): Promise<Document[]> {
  if (stored.length < 2) return [];
  const runs: ComparedRun[] = [];
  for (const run of stored) runs.push(await toComparedRun(run));
  try {
    return [[heading('Between the runs'), ...comparisonVerdict(compareRuns(runs), names)]];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [[heading('Between the runs'), text('They have no rows in common, so they are not compared.')]];
  }
}
