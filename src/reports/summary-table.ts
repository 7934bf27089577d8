import type { Figure } from '../results/figures.js';
import type { Row } from '../results/schema.js';
import type { Summary } from '../results/summary.js';
import { geometricMean, meanOf } from '../stats/summary.js';
import { runAttributions } from './attributions.js';
import type { Table, TableRow } from './document.js';
import { amount, bytes, duration, factor, percent, whole } from './units.js';

/** A line for each map and algorithm. Figures are means over the answered routes; the speed-up is geometric. */
export function summaryTable(summary: Summary): Table {
  const { maps, hasUnpromisedCosts } = summary;
  const figures = ['correct', 'cost', 'expanded', 'mean', 'median', 'queries/s', 'speed-up'];
  return {
    kind: 'table',
    head: ['map', 'algorithm', ...figures, ...(hasUnpromisedCosts ? ['longer'] : []), 'prepare', 'memory'],
    textColumns: 2,
    grouped: true,
    rows: [...maps.values()].flatMap(({ routes, typicalRows }) =>
      [...typicalRows.values()].map((row) => summaryLine(summary, row, routes)),
    ),
    captions: runAttributions(summary),
  };
}

function summaryLine(summary: Summary, typical: Row, routes: readonly number[]): TableRow {
  const { map, mapHash, algorithm, status, note } = typical;
  const own = summary.figuresOf(algorithm);
  const answered = routes.filter((route) => own.hasAnswered(route));
  const tone = routes.some((route) => own.hasFailed(route)) ? 'bad' : undefined;
  if (answered.length === 0) return { cells: [map, algorithm, `${status}: ${note}`], tone: tone ?? 'quiet' };

  const mean = (figure: Figure): number | null => meanOf(own.values(figure, answered));
  const meanMs = mean('meanMs');
  const prepared = summary.header.maps
    .find(({ hash }) => hash === mapHash)
    ?.preparations.find((entry) => entry.algorithm === algorithm);
  const cells = [
    `${answered.length}/${routes.filter((route) => own.hasRow(route)).length}`,
    amount(mean('cost')),
    whole(mean('expanded')),
    duration(meanMs),
    duration(mean('medianMs')),
    whole(meanMs ? 1000 / meanMs : null),
    overallSpeedup(summary, typical, answered),
    ...(summary.hasUnpromisedCosts ? [percent(mean('excess'))] : []),
    duration(prepared?.prepareMs ?? null),
    bytes(prepared?.memoryBytes ?? null),
  ];
  return { cells: [map, algorithm, ...cells], tone };
}

function overallSpeedup(summary: Summary, { algorithm, baseline }: Row, answered: readonly number[]): string {
  const own = summary.figuresOf(algorithm);
  const interval = algorithm === baseline ? undefined : own.leadOver(summary.figuresOf(baseline), answered);
  if (interval === undefined) return factor(geometricMean(own.values('speedup', answered)));
  if (interval.low <= 1 && interval.high >= 1) return 'tie';
  return `${factor(interval.value)} ±${(100 * (interval.high / interval.value - 1)).toFixed(0)}%`;
}
