// This file builds the page that `report` writes.

import { PLAIN_KIND } from '../../problems/kinds.js';
import { comparableSets, compareRuns } from '../../results/compare/compare.js';
import type { ComparedRun } from '../../results/compare/compared-run.js';
import { toComparedRun } from '../../results/compare/load.js';
import { type Implementation, implementationsOf } from '../../results/compare/speeds.js';
import { slug } from '../../results/folder.js';
import { type StoredRun, withRows } from '../../results/run.js';
import { MAX_ROUTES_IN_FULL, type Summary, summaryOf } from '../../results/summary.js';
import { formatList, inProse } from '../../util/messages.js';
import { attributionOf } from '../attributions.js';
import { type Chart, ChartRenderer } from '../charts/renderer.js';
import { expandedCharts, sampleCharts, speedupCharts, timeCharts } from '../charts/route-charts.js';
import type { Panel } from '../charts/scatter.js';
import {
  bucketCharts,
  lengthCharts,
  preparationCharts,
  sizeCharts,
  solvedCharts,
} from '../charts/suite-charts.js';
import { parameterCharts, sweepCharts } from '../charts/sweep-charts.js';
import { machinesTable } from '../comparison-document.js';
import { runNames } from '../comparison-names.js';
import { comparisonAnswer, comparisonVerdictBlocks } from '../comparison-verdict.js';
import { type Document, type DocumentBlock, heading, text } from '../document.js';
import { runHeading } from '../run-document.js';
import { frameBlocks, sectionBlocks, summaryBlocks } from '../summary-tables.js';
import { verdictBlocks } from '../verdict.js';
import { page, type Section } from './page.js';
import { pathsSection } from './paths.js';
import { plansSection } from './plans.js';
import { replaySection } from './replay.js';
import { type ReportedRun, rowsSection, sampleOf } from './rows.js';
import { drawnRoutes, hasPlans } from './stored-routes.js';
import { renderHtml } from './tables.js';

/** Every report's title ends in this text, by which `report` knows a page of its own. */
const TITLE_ENDING = ' – Pathfinding benchmark';
const MAX_RUNS_IN_TITLE = 4;

export async function buildReport(stored: readonly StoredRun[]): Promise<{ page: string; charts: Chart[] }> {
  const compared: ComparedRun[] = [];
  for (const run of stored) compared.push(await toComparedRun(run));
  const names = runNames(compared);
  const runs: ReportedRun[] = [];
  for (const [index, run] of stored.entries()) {
    runs.push({ name: names[index], summary: await summaryOf(run), sample: await sampleOf(run) });
  }
  const implementations = implementationsOf(compared);
  const charts = drawCharts(panelsOf(runs, implementations));
  const { answers, details } = betweenRuns(compared, names);
  const maps = mapSections(runs);
  const cards = runs.map(
    (run) => `<div class="verdict">${renderHtml(verdictOn(run, runs.length > 1))}</div>`,
  );
  const opening = [
    ...answers.map((answer) => `<div class="verdict answer">${renderHtml(answer)}</div>`),
    `<div class="verdicts">${cards.join('\n')}</div>`,
    maps.definitions,
  ].join('');
  const sections = [
    summarySection(runs, implementations),
    ...chartsSection(charts),
    rowsSection(runs),
    ...maps.sections,
    {
      title: runs.length > 1 ? 'Machines' : 'Machine',
      html: renderHtml([machinesTable(compared, names), ...details]),
    },
  ];
  return {
    page: page({ title: titleOf(runs), titleEnding: TITLE_ENDING, opening, sections }),
    charts: charts.flatMap((row) => row.charts),
  };
}

/** Runs on one map may ask different things of it, so the subject names every kind of route but the plain one. */
function subjectOf(summary: Summary): string {
  const [{ text: subject }] = runHeading(summary);
  const asked = summary.table.kinds
    .filter((kind) => kind !== PLAIN_KIND)
    .map(({ terms }) => terms.topic ?? terms.parts);
  return asked.length > 0 ? `${subject}, with ${inProse(asked)}` : subject;
}

function titleOf(runs: readonly ReportedRun[]): string {
  const subjects = new Set(runs.map(({ summary }) => subjectOf(summary)));
  const names = formatList(
    runs.map(({ name }) => name),
    MAX_RUNS_IN_TITLE,
  );
  return subjects.size === 1 ? `${[...subjects][0]}: ${names}` : names;
}

function verdictOn({ name, summary }: ReportedRun, isOneOfSeveral: boolean): Document {
  const [, ...facts] = runHeading(summary);
  return [
    ...(isOneOfSeveral ? [heading(name)] : []),
    ...verdictBlocks(summary),
    ...(isOneOfSeveral ? [text(subjectOf(summary), 'quiet')] : []),
    ...facts.map((fact) => ({ ...fact, tone: fact.tone ?? ('quiet' as const) })),
  ];
}

/** Each set of runs with rows in common gets an answer, which opens the page. The details follow the table of machines. */
function betweenRuns(
  runs: readonly ComparedRun[],
  names: readonly string[],
): { answers: Document[]; details: Document } {
  const sets = comparableSets(runs);
  const compared = sets
    .filter(({ length }) => length > 1)
    .map((set) => {
      const comparison = compareRuns(set.map((run) => runs[run]));
      const own = set.map((run) => names[run]);
      const [outcome, ...details] = comparisonVerdictBlocks(comparison, own);
      return {
        answer: [...comparisonAnswer(comparison, own).map((sentence) => text(sentence)), outcome],
        details,
      };
    });
  const answers = compared.map(({ answer }) => answer);
  const alone = sets.flatMap((set) => (set.length === 1 ? names[set[0]] : []));
  if (runs.length > 1 && alone.length > 0)
    answers.push([text(`Not compared, for lack of rows in common: ${inProse(alone)}.`)]);
  return { answers, details: compared.flatMap(({ details }) => details) };
}

function summarySection(runs: readonly ReportedRun[], implementations: readonly Implementation[]): Section {
  const titled = (name: string, blocks: DocumentBlock[]): DocumentBlock[] =>
    runs.length > 1 ? [heading(name), ...blocks] : blocks;
  const means = runs.flatMap(({ name, summary }) =>
    titled(name, [...summaryBlocks(summary), ...frameBlocks(summary)]),
  );
  const byMap = runs.flatMap(({ name, summary }) =>
    summary.table.sections.length > 1 ? titled(name, sectionBlocks(summary)) : [],
  );
  const folded =
    byMap.length > 0 ? `<details><summary>Map by map</summary>${renderHtml(byMap)}</details>` : '';
  const notes = timeNotesOn(0, runs, implementations).map((note) => text(`${note}.`));
  return { title: 'Summary', html: renderHtml([...notes, ...means]) + folded, script: 'tables' };
}

/** `definitions` has the terrain of each map that the sections draw. */
function mapSections(runs: readonly ReportedRun[]): { definitions: string; sections: Section[] } {
  const { single, planned, omissions } = drawnRoutes(
    runs.map(({ summary, sample }) =>
      withRows(
        summary.header,
        sample.flatMap(({ rows }) => rows),
      ),
    ),
  );
  const backdrops = new Set([...single, ...planned].map(({ backdrop }) => backdrop));
  const singleCount = countRoutes(runs, false);
  return {
    definitions: Array.from(backdrops, ({ definition }) => definition).join(''),
    sections: [
      ...plansSection(planned, countRoutes(runs, true)),
      ...replaySection(single, singleCount),
      ...pathsSection(single, singleCount, omissions),
    ],
  };
}

/** Counts the routes for many agents, or else all the others. A route that several runs share counts once. */
function countRoutes(runs: readonly ReportedRun[], arePlanned: boolean): number {
  const keys = runs.map(({ summary: { table } }) =>
    table.routes
      .filter((route) => hasPlans(table.kindOf(route)) === arePlanned)
      .map((route) => table.sectionOf(route).mapHash + table.routeHashes[route]),
  );
  return Math.max(new Set(keys.flat()).size, ...keys.map(({ length }) => length));
}

/** Names the runs whose times must not be set against those of this run. */
function timeNotesOn(
  run: number,
  runs: readonly ReportedRun[],
  implementations: readonly Implementation[],
): string[] {
  const others = implementations.flatMap((own) => (own.runs.includes(run) ? [] : own.runs));
  return others.length > 0
    ? [
        `${inProse(others.map((other) => runs[other].name))} ran another implementation than ${runs[run].name}, so the difference in times is not one of machines`,
      ]
    : [];
}

function panelsOf(runs: readonly ReportedRun[], implementations: readonly Implementation[]): Panel[] {
  const renderer = new ChartRenderer([
    ...new Set(runs.flatMap(({ summary }) => [...summary.table.algorithms.keys()])),
  ]);
  const panels = runs.flatMap(({ name, summary, sample }, run) =>
    [...summary.table.routesBy(summary.table.machineOf)].map(([id, routes], _, all) => ({
      ...attributionOf(summary.header, summary.table),
      renderer,
      implementation: implementations.findIndex((own) => own.runs.includes(run)),
      timeNotes: timeNotesOn(run, runs, implementations),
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

interface ChartRow {
  readonly charts: readonly Chart[];
  /** These charts have the same lanes, and are read side by side. */
  readonly isByRoute?: boolean;
}

/** The charts of single routes come first where they can show every route. */
function drawCharts(panels: readonly Panel[]): ChartRow[] {
  const ofManyRoutes = [sweepCharts, parameterCharts, bucketCharts, solvedCharts, lengthCharts, sizeCharts];
  const overviews = panels.flatMap((panel) => ofManyRoutes.flatMap((draw) => draw(panel)));
  const byRoute = [timeCharts, speedupCharts, expandedCharts].map((draw) => draw(panels));
  const others = { charts: [...overviews, ...panels.flatMap(preparationCharts), ...sampleCharts(panels)] };
  const rows = (panels.length > 1 ? byRoute : [byRoute.flat()]).map((charts) => ({
    charts,
    isByRoute: true,
  }));
  const showsAll = panels.every(({ routes }) => routes.length <= MAX_ROUTES_IN_FULL);
  return (showsAll ? [...rows, others] : [others, ...rows]).filter(({ charts }) => charts.length > 0);
}

function chartsSection(rows: readonly ChartRow[]): Section[] {
  const grids = rows.map(({ charts, isByRoute }) => {
    const cells = charts.map(({ name, inline }) => `<div class="chart" id="chart-${name}">${inline}</div>`);
    return `<div class="columns${isByRoute && charts.length === 3 ? ' three' : ''}">${cells.join('\n')}</div>`;
  });
  return grids.length > 0 ? [{ title: 'Charts', html: grids.join('\n') }] : [];
}
