import type { Figure } from '../results/figures.js';
import type { Row } from '../results/schema.js';
import { sharedRoutes } from '../results/shared-routes.js';
import type { Summary } from '../results/summary.js';
import { meanOf } from '../stats/summary.js';
import { runAttributions } from './attributions.js';
import { type Block, type Table, type TableRow, text } from './document.js';
import { amount, bytes, duration, factor, NONE, percent, plural, whole } from './units.js';

/** The table, and what its figures are. */
export function summaryBlocks(summary: Summary): Block[] {
  const fewer = [...summary.maps.values()].flatMap(({ routes }) =>
    [...sharedRoutes(summary, routes)].flatMap(([id, shared]) =>
      routes.filter((route) => summary.figuresOf(id).hasAnswered(route)).length > shared.length
        ? [shared.length]
        : [],
    ),
  );
  const over =
    fewer.length === 0
      ? 'the routes'
      : `only the ${summary.maps.size > 1 ? 'routes' : plural(fewer[0], 'route')} that all answered`;
  return [summaryTable(summary), text(`Means over ${over}; the speed-up is their geometric mean.`, 'quiet')];
}

/** A line for each map and algorithm. */
function summaryTable(summary: Summary): Table {
  const { maps, hasUnpromisedCosts } = summary;
  const figures = ['correct', 'cost', 'expanded', 'mean', 'median', 'queries/s', 'speed-up'];
  return {
    kind: 'table',
    head: ['map', 'algorithm', ...figures, ...(hasUnpromisedCosts ? ['longer'] : []), 'prepare', 'memory'],
    textColumns: 2,
    grouped: true,
    rows: [...maps.values()].flatMap(({ routes, typicalRows }) => {
      const shared = sharedRoutes(summary, routes);
      return [...typicalRows.values()].map((row) =>
        summaryLine(summary, row, routes, shared.get(row.algorithm) ?? []),
      );
    }),
    captions: runAttributions(summary),
  };
}

function summaryLine(
  summary: Summary,
  typical: Row,
  routes: readonly number[],
  shared: readonly number[],
): TableRow {
  const { map, mapHash, algorithm, status, note } = typical;
  const own = summary.figuresOf(algorithm);
  const answered = routes.filter((route) => own.hasAnswered(route));
  const tone = routes.some((route) => own.hasFailed(route)) ? 'bad' : undefined;
  if (answered.length === 0) return { cells: [map, algorithm, `${status}: ${note}`], tone: tone ?? 'quiet' };

  const mean = (figure: Figure): number | null => meanOf(own.values(figure, shared));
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
    overallSpeedup(summary, typical, shared),
    ...(summary.hasUnpromisedCosts ? [percent(mean('excess'))] : []),
    duration(prepared?.prepareMs ?? null),
    bytes(prepared?.memoryBytes ?? null),
  ];
  return { cells: [map, algorithm, ...cells], tone };
}

function overallSpeedup(summary: Summary, { algorithm, baseline }: Row, shared: readonly number[]): string {
  const own = summary.figuresOf(algorithm);
  const routes = shared.filter((route) => own.value('speedup', route) !== null);
  if (routes.length === 0) return NONE;
  if (algorithm === baseline) return factor(1);
  if (own.isDoubted) return own.doubt === 'cache' ? 'caches' : 'doubted';
  const { value, margin, isTie } = own.leadOver(summary.figuresOf(baseline), routes);
  if (isTie) return 'tie';
  return margin === undefined ? factor(value) : `${factor(value)} ±${(100 * margin).toFixed(0)}%`;
}
