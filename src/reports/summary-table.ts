import { listed } from '../formats/wording.js';
import type { Scoring } from '../problems/kind.js';
import type { Summary } from '../results/summary.js';
import { PERCENTILES, type Totals, totalsOf } from '../results/totals.js';
import { marked, runAttributions } from './attributions.js';
import { type Block, type TableRow, text } from './document.js';
import { byGroup, bySection, type Group } from './groups.js';
import { hasParams } from './run-tables.js';
import { amount, bytes, duration, factor, NONE, percent, plural, whole } from './units.js';

type Columns = Record<string, (totals: Totals, summary: Summary) => string>;

const CORRECT: Columns = { correct: ({ correct, rows }) => `${correct}/${rows}` };
const COST: Columns = { cost: ({ mean }) => amount(mean('cost')) };
const EXPANDED: Columns = { expanded: ({ mean }) => whole(mean('expanded')) };
const MEAN: Columns = { mean: ({ mean }) => duration(mean('meanMs')) };
const RATE: Columns = {
  median: ({ mean }) => duration(mean('medianMs')),
  'queries/s': ({ mean }) => whole(mean('meanMs') ? 1000 / (mean('meanMs') as number) : null),
};
const SPREAD: Columns = Object.fromEntries(
  PERCENTILES.map((percentile, index) => [
    `p${percentile}`,
    ({ percentilesMs }: Totals) => duration(percentilesMs[index]),
  ]),
);
const SPEEDUP: Columns = {
  'speed-up': (totals, summary) => marked(summary, totals.typical.algorithm, overallSpeedup(totals)),
};
const LONGER: Columns = { longer: ({ mean }) => percent(mean('excess')) };
const PREPARATION: Columns = {
  prepare: ({ prepareMs }) => duration(prepareMs),
  memory: ({ memoryBytes }) => bytes(memoryBytes),
};

const SCORED_LEGEND = 'the excess is over the lower bound, and the speed-up is their geometric mean.';

function scoredColumns({ cost, headline }: Scoring): Columns {
  const answer: Columns = {
    [cost]: COST.cost,
    excess: LONGER.longer,
    [headline]: ({ mean }) => amount(mean('headline')),
  };
  return { ...CORRECT, ...answer, ...MEAN, p95: SPREAD.p95, ...SPEEDUP, ...PREPARATION };
}

/** A run's summary, and what its figures are: by group, unless it has only one section. */
export function summaryBlocks(summary: Summary): Block[] {
  if (summary.sections.length <= 1) return sectionBlocks(summary);
  const groups = byGroup(summary);
  const { scoring } = summary;
  if (scoring) return tableOf(summary, 'group', groups, scoredColumns(scoring), SCORED_LEGEND);
  // A mean cost says little across a family, whose table is wide enough without it.
  const isMapByMap = groups.length > summary.sections.length;
  const columns = {
    ...CORRECT,
    ...(isMapByMap && COST),
    ...MEAN,
    ...SPREAD,
    ...SPEEDUP,
    ...LONGER,
    ...PREPARATION,
  };
  const legend =
    "percentiles of the routes' median times; the speed-up is their geometric mean. Preparation and memory are means over the maps.";
  return tableOf(summary, 'group', groups, columns, legend);
}

/** A line for each map and algorithm. */
export function sectionBlocks(summary: Summary): Block[] {
  const { scoring } = summary;
  if (scoring) return tableOf(summary, 'map', bySection(summary), scoredColumns(scoring), SCORED_LEGEND);
  const longer = summary.hasUnpromisedCosts && LONGER;
  const columns = {
    ...CORRECT,
    ...COST,
    ...EXPANDED,
    ...MEAN,
    ...RATE,
    ...SPEEDUP,
    ...longer,
    ...PREPARATION,
  };
  return tableOf(summary, 'map', bySection(summary), columns, 'the speed-up is their geometric mean.');
}

function tableOf(
  summary: Summary,
  noun: 'group' | 'map',
  groups: readonly Group[],
  columns: Columns,
  legend: string,
): Block[] {
  const filled = groups.map(({ title, sections }) => ({ title, all: totalsOf(summary, sections) }));
  const compared = routesCompared(filled);
  const floors = [...summary.races.keys()].map((race) =>
    race?.scoring && 'longer' in columns ? ` For ${race.size}, "longer" is over the lower bound.` : '',
  );
  const line = (title: string, totals: Totals): TableRow => {
    const { algorithm, status, note } = totals.typical;
    const tone = totals.hasFailed ? 'bad' : undefined;
    if (totals.correct === 0)
      return { cells: [title, algorithm, `${status}: ${note}`], tone: tone ?? 'quiet' };
    return {
      cells: [title, algorithm, ...Object.values(columns).map((cell) => cell(totals, summary))],
      tone,
    };
  };
  return [
    {
      kind: 'table',
      head: [noun, 'algorithm', ...Object.keys(columns)],
      textColumns: 2,
      grouped: true,
      isUncut: noun === 'group' || hasParams(summary),
      rows: filled.flatMap(({ title, all }) => all.map((totals) => line(title, totals))),
      captions: [
        ...runAttributions(summary),
        ...(compared === 'the routes' ? [] : [`Figures over ${compared}`]),
      ],
    },
    text(`Means over ${compared}; ${legend}${floors.join('')}`, 'quiet'),
  ];
}

function routesCompared(groups: readonly { title: string; all: readonly Totals[] }[]): string {
  const fewer = groups.flatMap(({ title, all }) =>
    all
      .filter(({ compared, correct }) => compared.length > 0 && correct > compared.length)
      .slice(0, 1)
      .map(({ compared }) => ({ title, count: compared.length })),
  );
  if (fewer.length === 0) return 'the routes';
  if (groups.length === 1) return `only the ${plural(fewer[0].count, 'route')} that all answered`;
  return `only the routes that all answered (${listed(
    fewer.map(({ title, count }) => `${whole(count)} of ${title}`),
    6,
  )})`;
}

function overallSpeedup({ typical: { algorithm, baseline }, lead, bar }: Totals): string {
  if (lead === undefined) return NONE;
  if (algorithm === baseline) return factor(1);
  if (bar === 'doubted' || bar === 'cache') return bar === 'cache' ? 'caches' : bar;
  const { value, margin, isTie } = lead;
  if (isTie) return 'tie';
  return margin === undefined ? factor(value) : `${factor(value)} ±${(100 * margin).toFixed(0)}%`;
}
