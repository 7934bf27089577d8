import { METRICS } from '../../problems/kinds.js';
import { isFailure, type Results, type Row } from '../../results/schema.js';
import { BAR_MARK } from '../attributions.js';
import { visible } from '../document.js';
import { formatMetric } from '../run-tables.js';
import { allocation, amount, duration, factor, whole } from '../units.js';
import type { SortableRows } from './browser/sortable.js';
import { embeddedJson, renderHtml } from './page.js';

const PAGE_SIZE = 30;

type Column = readonly [title: string, field: keyof Row, format: (value: number | null) => string];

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
  ['speed-up', 'speedup', factor],
  ['paired', 'speedupPaired', factor],
  ['allocated', 'allocatedBytes', allocation],
];

/** Only the first rows are laid out, so that a large run opens at once. */
export function rowsSection(runs: readonly Results[], names: readonly string[], rowCount: number): string {
  const figures = FIGURES.filter(([, field]) =>
    runs.some(({ rows }) => rows.some((row) => row[field] !== null)),
  );
  const hasRuns = runs.length > 1;
  const hasMaps = runs.some(({ maps }) => maps.length > 1);
  const head = [...(hasRuns ? ['run'] : []), ...(hasMaps ? ['map'] : []), 'route', 'algorithm', 'status'];
  const data: SortableRows = runs.flatMap(({ rows }, run) =>
    rows.map((row): SortableRows[number] => {
      const texts = [
        ...(hasRuns ? [names[run]] : []),
        ...(hasMaps ? [row.map] : []),
        row.route,
        row.algorithm,
        row.status,
      ].map(visible);
      const values = figures.map(([, field]) => row[field] as number | null);
      return [
        isFailure(row) ? 'bad' : '',
        [
          ...texts,
          ...figures.map(
            ([, field, format], column) =>
              (row.barred && field === 'speedup' && row.speedup ? BAR_MARK : '') + format(values[column]),
          ),
        ],
        [...texts, ...values],
      ];
    }),
  );
  const rows = data
    .slice(0, PAGE_SIZE)
    .map(([tone, cells]) => ({ cells, tone: tone === 'bad' ? ('bad' as const) : undefined }));
  const table = renderHtml([
    { kind: 'table', head: [...head, ...figures.map(([title]) => title)], textColumns: head.length, rows },
  ]);
  const extent =
    data.length < rowCount ? ` of the ${whole(rowCount)}, evenly spaced; export gives them all` : '';
  const hint = `${whole(data.length)} rows${extent}. A column's heading sorts them all.`;
  return `<section id="rows"><h2>Rows</h2><p class="quiet">${hint}</p>${embeddedJson(data)}${table}<button class="more" hidden>Show more</button></section>`;
}
