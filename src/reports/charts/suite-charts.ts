// These charts take many routes together.

import type { Kind } from '../../problems/kind.js';
import { kindCalled, PLAIN_KIND } from '../../problems/kinds.js';
import { commonRoutes } from '../../results/analysis.js';
import { isAnswered, type Row } from '../../results/schema.js';
import { evenlySpaced, groupBy } from '../../util/collections.js';
import { capitalised, inProse } from '../../util/messages.js';
import { timeUnit } from './axes.js';
import type { Chart } from './renderer.js';
import {
  chartGroups,
  inPercent,
  meanTime,
  type Panel,
  type Point,
  pointsOver,
  type Reading,
  type Scatter,
  scatter,
  timeScatter,
} from './scatter.js';

const MIN_ROUTES = 11;
const MAX_BINS = 24;
const MAX_STEPS = 300;
const MAX_DOTS_EACH = 400;

/** A scenario's buckets go up with the length of its routes. Where there are many, neighbours share a point. */
export function bucketCharts(panel: Panel): Chart[] {
  const bucketOf = (route: number): number => panel.summary.table.valueOn(route, 'bucket') as number;
  return chartGroups(
    panel,
    panel.routes.filter((route) => bucketOf(route) !== null),
  ).flatMap((group) => {
    const buckets = [...new Set(group.routes.map(bucketOf))].sort((a, b) => a - b);
    if (buckets.length < 2) return [];
    const width =
      buckets.length > MAX_BINS ? Math.ceil((buckets[buckets.length - 1] - buckets[0] + 1) / MAX_BINS) : 0;
    const bins = groupBy(group.routes, (route) =>
      width ? Math.floor((bucketOf(route) - buckets[0]) / width) : bucketOf(route),
    );
    const points = [...bins.values()].flatMap((routes) =>
      pointsOver(panel, routes, (totals) => totals.mean('bucket'), meanTime),
    );
    const chart = {
      name: `time-by-bucket${group.slug}`,
      title: `Time against bucket${group.title}`,
      x: width > 1 ? `Bucket (${width} to a point)` : 'Bucket',
      look: 'curves',
    } as const;
    return timeScatter(panel, chart, points);
  });
}

/** A curve that ends below 100% has routes that its algorithm failed, or could not take. */
export function solvedCharts(panel: Panel): Chart[] {
  const { summary, routes } = panel;
  if (routes.length < MIN_ROUTES) return [];
  const points = [...summary.table.algorithms].flatMap(([id, own]): Point[] => {
    const asked = routes.filter((route) => own.has(route)).length;
    const steps = own
      .values('medianMs', commonRoutes([own], routes))
      .flatMap((ms) => ms || [])
      .sort((a, b) => a - b)
      .map((ms, rank) => ({ id, x: ms, y: (100 * (rank + 1)) / asked }));
    return steps.length > 0 ? [{ ...steps[0], y: 0 }, ...evenlySpaced(steps, MAX_STEPS)] : [];
  });
  const unit = timeUnit(points.map(({ x }) => x));
  const chart = {
    name: 'solved-by-time',
    title: 'Routes solved within a time',
    x: `Median time of a route (${unit.name})`,
    y: 'Solved (% of routes)',
    look: 'steps',
    notes: panel.timeNotes,
  } as const;
  return scatter(
    panel,
    chart,
    points.map((point) => ({ ...point, x: point.x * unit.perMs })),
  );
}

/** A movement range has no cost, and the cost of a field or of a plan is a sum. */
function hasOnePath({ ends }: Kind): boolean {
  return ends.length === 2;
}

/** These charts show how time grows with the size of an answer, and what speed costs in path quality. */
export function lengthCharts(panel: Panel): Chart[] {
  if (panel.routes.length < MIN_ROUTES) return [];
  const isPath = (route: number): boolean => hasOnePath(panel.summary.table.kindOf(route));
  const tradeOffs = pointsOver(
    panel,
    panel.routes.filter(isPath),
    (totals) => inPercent(totals.mean('excess')),
    (totals) => totals.queriesIn(1000),
  );
  const byLength = timeCloud(
    panel,
    { name: 'time-by-length', title: 'Time against path length', x: 'Path length (cost)' },
    ({ kind, cost, optimalCost }) => (hasOnePath(kindCalled(kind)) && cost ? (optimalCost ?? cost) : null),
  );
  const byPlaces = timeCloud(
    panel,
    {
      name: 'time-by-places',
      title: 'Time against movement range',
      x: 'Places in the movement range (number)',
    },
    ({ cells }) => cells,
  );
  const byQuality = {
    name: 'speed-by-quality',
    title: 'Speed against path quality',
    x: 'Longer than the shortest path (%, mean)',
    y: 'Speed (queries a second)',
    look: 'few',
    notes: panel.timeNotes,
  } as const;
  return [...byLength, ...byPlaces, ...scatter(panel, byQuality, tradeOffs)];
}

/** Draws a dot for each answered row that has an `x`. */
function timeCloud(
  panel: Panel,
  chart: Pick<Scatter, 'name' | 'title' | 'x'>,
  xOf: (row: Row) => number | null,
): Chart[] {
  const timed = panel.sample
    .flatMap(({ rows }) => rows)
    .filter((row) => isAnswered(row) && xOf(row) && row.medianMs);
  const unit = timeUnit(timed.map(({ medianMs }) => medianMs as number));
  const cloud = [...groupBy(timed, ({ algorithm }) => algorithm)].flatMap(([id, rows]) =>
    evenlySpaced(rows, MAX_DOTS_EACH).map((row) => ({
      id,
      x: xOf(row) as number,
      y: (row.medianMs as number) * unit.perMs,
    })),
  );
  const isSample = cloud.length < timed.length || panel.sample.length < panel.routes.length;
  const title = `${chart.title}${isSample ? ' (a sample of the routes)' : ''}`;
  return scatter(
    panel,
    { ...chart, title, y: `Median time (${unit.name})`, look: 'cloud', notes: panel.timeNotes },
    cloud,
  );
}

/** Where problems have a size, these charts show how the time, and the cost or its excess, grow with it. */
export function sizeCharts(panel: Panel): Chart[] {
  const { kindOf } = panel.summary.table;
  return [...groupBy(panel.routes, kindOf)].flatMap(([kind, routes]) =>
    kind === PLAIN_KIND ? [] : bySize(panel, kind, routes),
  );
}

function bySize(panel: Panel, kind: Kind, routes: readonly number[]): Chart[] {
  const { parts: size, answer, scoring } = kind.terms;
  const { table } = panel.summary;
  const quality: { name: string; title: string; y: string; read: Reading } = scoring
    ? {
        name: 'excess',
        title: 'Excess',
        y: `${capitalised(scoring.cost)} over the lower bound (%)`,
        read: (totals) => inPercent(totals.mean('excess')),
      }
    : {
        name: answer,
        title: `${capitalised(answer)} length`,
        y: `Mean ${answer} length (cost)`,
        read: (totals) => totals.mean('cost'),
      };
  const hasQuality = scoring !== undefined || hasOnePath(kind);
  return chartGroups(panel, routes).flatMap((group) => {
    const sizes = groupBy(group.routes, (route) => table.valueOn(route, 'size'));
    // Times at a single size are in the other charts already.
    if (!hasQuality && sizes.size < 2) return [];
    const points = (read: Reading): Point[] =>
      [...sizes].flatMap(([value, own]) => pointsOver(panel, own, () => value, read));
    const chart = (name: string, title: string): Omit<Scatter, 'y'> => ({
      name: `${name}-by-${size}${group.slug}`,
      title: `${title} against ${size}${group.title}`,
      x: `${capitalised(size)} (${size === 'reach' ? 'cost' : 'number'})`,
      look: 'lines',
    });
    return [
      ...timeScatter(panel, chart('time', 'Time'), points(meanTime)),
      ...(hasQuality
        ? scatter(panel, { ...chart(quality.name, quality.title), y: quality.y }, points(quality.read))
        : []),
    ];
  });
}

/** These two charts show what quicker queries cost beforehand, in time and in memory. */
export function preparationCharts(panel: Panel): Chart[] {
  const { kindOf } = panel.summary.table;
  // An algorithm has one dot, so of the kinds that share their entrants, only the commonest is drawn.
  const kinds = [...groupBy(panel.routes, kindOf)].sort(([, a], [, b]) => b.length - a.length);
  const drawn = [...groupBy(kinds, ([{ name, enteredBy = name }]) => enteredBy).values()].map(
    ([first]) => first,
  );
  const routes = drawn.flatMap(([, own]) => own).sort((a, b) => a - b);
  const extent = drawn.length < kinds.length ? ` (${inProse(drawn.map(([{ name }]) => name))} routes)` : '';
  const against = (name: string, x: string, figure: 'prepareMs' | 'memoryBytes', scale: number): Chart[] => {
    const points = pointsOver(panel, routes, (totals) => totals.preparation(figure), meanTime);
    const chart = {
      name: `time-by-${name}`,
      title: `Query time against ${name}${extent}`,
      x,
      look: 'few',
    } as const;
    return points.length < 2
      ? []
      : timeScatter(
          panel,
          chart,
          points.map((point) => ({ ...point, x: point.x * scale })),
        );
  };
  return [
    ...against('preparation', 'Preparation (ms)', 'prepareMs', 1),
    ...against('memory', 'Prepared memory (MB)', 'memoryBytes', 1e-6),
  ];
}
