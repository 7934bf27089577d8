import { evenlySpaced, groupBy } from '../../model/collections.js';
import { rowsByRoute } from '../../results/routes.js';
import { isAnswered, type Row } from '../../results/schema.js';
import { timeUnit } from './axes.js';
import { chartGroups } from './chart-groups.js';
import type { Easel, Figure } from './figure.js';
import type { Panel } from './route-charts.js';
import { mean, meansAt, onSharedRoutes, type Point, scatter, timeScatter } from './scatter.js';
import { FEWEST_ROUTES } from './suite-charts.js';

const MOST_BINS = 24;
const MOST_STEPS = 300;

/** A scenario's buckets go up with the length of its routes. Where they are many, neighbours share a point. */
export function bucketCharts(easel: Easel, panel: Panel): Figure[] {
  return chartGroups(panel.rows.filter(({ bucket }) => bucket !== null)).flatMap((group) => {
    const rows = onSharedRoutes(group.rows);
    const buckets = [...new Set(rows.map(({ bucket }) => bucket as number))].sort((a, b) => a - b);
    if (buckets.length < 2) return [];
    const width =
      buckets.length > MOST_BINS ? Math.ceil((buckets[buckets.length - 1] - buckets[0] + 1) / MOST_BINS) : 0;
    const bins = groupBy(rows, ({ bucket }) =>
      width ? Math.floor(((bucket as number) - buckets[0]) / width) : bucket,
    );
    const points = [...bins.values()].flatMap((own) =>
      meansAt(mean(own, ({ bucket }) => bucket) as number, own, ({ medianMs }) => medianMs),
    );
    const chart = {
      name: `time-by-bucket${group.slug}`,
      title: `Time against bucket${group.title}`,
      x: width > 1 ? `Bucket (${width} to a point)` : 'Bucket',
      look: 'curves',
    } as const;
    return timeScatter(easel, panel, chart, points);
  });
}

/** A curve that ends below 100% has routes that its algorithm failed, or could not take. */
export function solvedCharts(easel: Easel, panel: Panel): Figure[] {
  if (rowsByRoute(panel.rows).length < FEWEST_ROUTES) return [];
  const timeOf = (row: Row): number[] => (isAnswered(row) && row.medianMs ? [row.medianMs] : []);
  const unit = timeUnit(panel.rows.flatMap(timeOf));
  const points = [...groupBy(panel.rows, ({ algorithm }) => algorithm)].flatMap(([id, rows]): Point[] => {
    const steps = rows
      .flatMap(timeOf)
      .sort((a, b) => a - b)
      .map((ms, rank) => ({ id, x: ms * unit.perMs, y: (100 * (rank + 1)) / rows.length }));
    return steps.length > 0 ? [{ ...steps[0], y: 0 }, ...evenlySpaced(steps, MOST_STEPS)] : [];
  });
  const chart = {
    name: 'solved-by-time',
    title: 'Routes solved within a time',
    x: `Median time of a route (${unit.name})`,
    y: 'Solved (% of routes)',
    look: 'steps',
  } as const;
  return scatter(easel, panel, chart, points);
}
