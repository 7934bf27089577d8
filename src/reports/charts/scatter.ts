import * as Plot from '@observablehq/plot';
import { groupBy } from '../../model/collections.js';
import { excessCosts, rowsByRoute } from '../../results/routes.js';
import { isAnswered, type Row } from '../../results/schema.js';
import { meanOf } from '../../stats/summary.js';
import { axisFor, axisThrough, timeUnit } from './axes.js';
import type { Easel, Figure } from './figure.js';
import type { Panel } from './route-charts.js';

export interface Point {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  /** The line that it is on, where that joins several algorithms. */
  readonly series?: string;
  /** Written beside it. */
  readonly note?: string;
}

export interface Scatter {
  readonly name: string;
  readonly title: string;
  readonly x: string;
  readonly y: string;
  /** `lines` has its ticks at the points; `curves` has many, on a linear axis; `steps` rises to 100; `trail` joins them in their order. */
  readonly look: 'cloud' | 'few' | 'lines' | 'curves' | 'steps' | 'trail';
}

const DOT_RADIUS = { cloud: 2, few: 5, lines: 5, curves: 2.5, steps: 4, trail: 5 };

export function scatter(
  easel: Easel,
  panel: Panel,
  { name, title, x, y, look }: Scatter,
  points: readonly Point[],
): Figure[] {
  if (points.length === 0) return [];
  const along = (axis: 'x' | 'y'): number[] => points.map((point) => point[axis]);
  const xAxis =
    look === 'lines'
      ? axisThrough(x, along('x'))
      : axisFor(x, along('x'), look === 'curves' ? Infinity : undefined);
  const place = { x: 'x', y: 'y' };
  const line = points.some(({ series }) => series !== undefined)
    ? { z: 'series', stroke: 'currentColor', strokeOpacity: 0.4 }
    : { z: 'id', stroke: 'id' };
  // A step has no dot of its own, so each curve's symbol marks its middle.
  const dots =
    look === 'steps'
      ? [...groupBy(points, ({ id }) => id).values()].map((own) => own[own.length >> 1])
      : points;
  const figure = easel.draw(
    `${name}${panel.slug}`,
    `${title}${panel.title}${panel.unsampledRoutes > 0 ? ' (a sample of the routes)' : ''}`,
    points.map(({ id }) => id),
    {
      height: 330,
      marginLeft: 72,
      marginTop: look === 'trail' ? 22 : 10,
      x: { ...xAxis, inset: 10 },
      y: axisFor(y, look === 'steps' ? [0, 100] : along('y')),
      marks: [
        look === 'cloud' || look === 'few'
          ? null
          : Plot.line(points, {
              ...place,
              ...line,
              ...(look === 'steps' ? { curve: 'step-after' } : look !== 'trail' && { sort: 'x' }),
            }),
        Plot.dot(dots, {
          ...place,
          fill: 'id',
          symbol: 'id',
          r: DOT_RADIUS[look],
          fillOpacity: look === 'cloud' ? 0.7 : 1,
        }),
        look === 'trail' ? Plot.text(points, { ...place, text: 'note', dy: -13 }) : null,
      ],
    },
    panel,
  );
  return [figure];
}

export function mean(rows: readonly Row[], read: (row: Row) => number | null | undefined): number | null {
  return meanOf(rows.map((row) => read(row) ?? null));
}

export function excessByRow(rows: readonly Row[]): Map<Row, number | null> {
  return new Map(
    rowsByRoute(rows).flatMap((route) => excessCosts(route).map((share, index) => [route[index], share])),
  );
}

/**
 * The timed rows of the routes that all who answered any have answered, or failing the long ones would look like speed.
 * One that gave up where another did not is left out, so that it takes no routes from the others.
 */
export function onSharedRoutes(rows: readonly Row[]): Row[] {
  const routes = rowsByRoute(rows).filter((route) => route.some(isAnswered));
  const quitters = new Set(
    routes.flat().flatMap(({ status, algorithm }) => (status === 'gave-up' ? [algorithm] : [])),
  );
  const answered = routes.map((route) =>
    route.filter((row) => isAnswered(row) && row.medianMs && !quitters.has(row.algorithm)),
  );
  const { size } = new Set(answered.flat().map(({ algorithm }) => algorithm));
  const shared = answered.filter(({ length }) => length === size);
  return (shared.length > 0 ? shared : answered).flat();
}

/** A point for each algorithm among these rows, at the mean of a figure over their shared routes. */
export function meansAt(x: number, rows: readonly Row[], read: (row: Row) => number | null): Point[] {
  return [...groupBy(onSharedRoutes(rows), ({ algorithm }) => algorithm)].flatMap(([id, own]) => {
    const y = mean(own, read);
    return y === null ? [] : [{ id, x, y }];
  });
}

/** Where an algorithm's rows lie between length, in percent of `excess`, and speed. Nowhere, if no excess is known. */
export function tradeOffPoint(
  id: string,
  rows: readonly Row[],
  excess: ReadonlyMap<Row, number | null>,
): Point[] {
  const longer = mean(rows, (row) => excess.get(row));
  if (longer === null) return [];
  return [
    {
      id,
      x: Number((100 * longer).toFixed(4)),
      y: 1000 / (mean(rows, ({ medianMs }) => medianMs) as number),
    },
  ];
}

/** As `scatter`, for points whose `y` is a time in milliseconds. The axis is given its unit. */
export function timeScatter(
  easel: Easel,
  panel: Panel,
  chart: Omit<Scatter, 'y'>,
  points: readonly Point[],
): Figure[] {
  const { name, perMs } = timeUnit(points.map(({ y }) => y));
  const scaled = points.map((point) => ({ ...point, y: point.y * perMs }));
  return scatter(easel, panel, { ...chart, y: `Time of a route (${name}, mean)` }, scaled);
}
