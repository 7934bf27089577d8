import * as Plot from '@observablehq/plot';
import { evenlySpaced } from '../../model/collections.js';
import { rowsByRoute } from '../../results/routes.js';
import { isAnswered, type Results, type Row } from '../../results/schema.js';
import { estimatedSpeedup } from '../../results/speedups.js';
import type { Attributed } from '../attributions.js';
import { groundOf } from '../groups.js';
import { factor, whole } from '../units.js';
import { axisFor, timeUnit } from './axes.js';
import { type Easel, type Figure, label } from './figure.js';

const MOST_ROUTES = 10;
const MOST_SAMPLED_ROUTES = 5;
const MOST_SAMPLES = 200;
const LONGEST_NAME = 26;
/** A name of up to this many characters fits beside four others. */
const SHORT_NAME = 14;
const MOST_SAMPLED_LONG_NAMES = 3;

/** The rows of one machine in one run. */
export interface Panel extends Attributed {
  readonly title: string;
  readonly slug: string;
  readonly results: Results;
  readonly rows: readonly Row[];
  /** Those that a very large run has beyond these rows. */
  readonly unsampledRoutes: number;
}

type Spread = (row: Row) => readonly [value: number | null, low?: number | null, high?: number | null];

interface Point {
  readonly route: number;
  readonly id: string;
  readonly value: number;
}

function chosenRoutes({ rows, unsampledRoutes }: Panel, most: number): { routes: Row[][]; note: string } {
  const all = rowsByRoute(rows)
    .map((route) => route.filter(isAnswered))
    .filter((route) => route.length > 0);
  return {
    routes: evenlySpaced(all, most),
    note: all.length > most ? ` (${most} of ${whole(all.length + unsampledRoutes)} routes)` : '',
  };
}

/** Whether a route's name alone would not say which it is. */
const hasSeveralMaps = ({ rows }: Panel): boolean => rows.some((row) => groundOf(row) !== groundOf(rows[0]));

const hasLongNames = (panel: Panel): boolean =>
  hasSeveralMaps(panel) || panel.rows.some(({ route }) => route.length > SHORT_NAME);

/** With `withMap`, each label has the map above the route. */
const routeAxis = (routes: readonly Row[][], withMap: boolean): Plot.ScaleOptions => ({
  label: null,
  tickFormat(index: number): string {
    const [row] = routes[index];
    const isMapShared = routes.some(([other]) => other.map === row.map && groundOf(other) !== groundOf(row));
    const lines = withMap ? [isMapShared ? groundOf(row) : row.map, row.route] : [row.route];
    return lines.map((line) => label(line, LONGEST_NAME)).join('\n');
  },
});

/** A dot for each route and algorithm, with a whisker if it has a spread. All panels share one axis. */
function byRoute(
  easel: Easel,
  panels: readonly Panel[],
  name: string,
  title: string,
  axis: (panel: Panel) => string,
  spread: Spread,
  marks: (points: readonly Point[]) => Plot.Markish[] = () => [],
): Figure[] {
  const drawn = panels.map((panel) => {
    const { routes, note } = chosenRoutes(panel, MOST_ROUTES);
    const points = routes.flatMap((route, index) =>
      route.flatMap((row) => {
        const [value, low, high] = spread(row);
        return value === null
          ? []
          : [{ route: index, id: row.algorithm, value, low: low || value, high: high || value }];
      }),
    );
    return { panel, routes, note, points };
  });
  const values = drawn.flatMap(({ points }) => points.flatMap(({ low, high }) => [low, high]));
  return drawn
    .filter(({ points }) => points.length > 0)
    .map(({ panel, routes, note, points }) => {
      const ids = [...new Set(points.map(({ id }) => id))];
      const withMap = hasSeveralMaps(panel);
      return easel.draw(
        `${name}${panel.slug}`,
        `${title}${panel.title}${note}`,
        ids,
        {
          height: 56 + routes.length * Math.max(withMap ? 34 : 0, 12 + 11 * ids.length),
          marginLeft: hasLongNames(panel) ? 180 : 112,
          marginRight: 48,
          x: axisFor(axis(panel), values),
          y: { axis: null, domain: ids, padding: 0.9 },
          fy: { ...routeAxis(routes, withMap), axis: 'left', padding: 0.08 },
          marks: [
            Plot.frame({ fill: 'currentColor', fillOpacity: 0.05 }),
            ...marks(points),
            Plot.ruleY(points, {
              fy: 'route',
              y: 'id',
              x1: 'low',
              x2: 'high',
              stroke: 'id',
              strokeWidth: 1.5,
            }),
            Plot.dot(points, { fy: 'route', y: 'id', x: 'value', fill: 'id', symbol: 'id', r: 4 }),
          ],
        },
        panel,
      );
    });
}

export function timeCharts(easel: Easel, panels: readonly Panel[]): Figure[] {
  const unit = timeUnit(panels.flatMap(({ rows }) => rows.flatMap(({ meanMs }) => meanMs ?? [])));
  const spread: Spread = ({ meanMs, minMs, maxMs }) => [
    meanMs ? meanMs * unit.perMs : null,
    (minMs ?? 0) * unit.perMs,
    (maxMs ?? 0) * unit.perMs,
  ];
  return byRoute(
    easel,
    panels,
    'time-by-route',
    'Mean time by route',
    ({ rows }) =>
      `Time (${unit.name}); lines run from minimum to ${rows.some(({ maxMs }) => maxMs !== null) ? 'maximum' : 'mean'}`,
    spread,
  );
}

export function expandedCharts(easel: Easel, panels: readonly Panel[]): Figure[] {
  return byRoute(
    easel,
    panels,
    'expanded-by-route',
    'Expanded vertices by route',
    () => 'Expanded (vertices)',
    ({ expanded }) => [expanded],
  );
}

export function speedupCharts(easel: Easel, panels: readonly Panel[]): Figure[] {
  // The study gives speed-ups of means, and the panels share one axis.
  const ofMeans = panels.some(({ measuredBy }) => measuredBy !== null);
  const spread: Spread = (row) => {
    const { speedup, speedupLow, speedupHigh } = row;
    const value = ofMeans ? speedup : estimatedSpeedup(row);
    if (!value || !speedup || speedupLow === null || speedupHigh === null) return [value];
    return [value, (value * speedupLow) / speedup, (value * speedupHigh) / speedup];
  };
  const baselines = [
    ...new Set(panels.flatMap(({ rows }) => rows.filter(isAnswered).map(({ baseline }) => baseline))),
  ]
    .map((id) => label(id))
    .join(' or ');
  const kind = ({ results, rows }: Panel): string => {
    if (results.protocol.name !== 'paper') return 'with 95% intervals';
    if (ofMeans) return 'of means';
    return rows.some(({ speedupPaired }) => speedupPaired !== null) ? 'paired' : 'of medians';
  };
  return byRoute(
    easel,
    panels,
    'speed-up-by-route',
    'Speed-up by route',
    (panel) => `Speed-up over ${baselines} (×, ${kind(panel)})`,
    spread,
    (points) => [
      Plot.ruleX([1], { strokeDasharray: '3 3' }),
      // Beside the paper, a reader wants its very figures.
      ofMeans
        ? Plot.text(
            points.filter(({ value }) => value !== 1),
            {
              fy: 'route',
              y: 'id',
              x: 'value',
              text: ({ value }: Point) => factor(value),
              textAnchor: 'start',
              dx: 8,
              fontSize: 11,
            },
          )
        : null,
    ],
  );
}

/** Drift, warm-up and outliers show here, and nowhere else. */
export function sampleCharts(easel: Easel, panels: readonly Panel[]): Figure[] {
  return panels.flatMap((panel) => {
    const withMap = hasSeveralMaps(panel);
    const { routes, note } = chosenRoutes(
      panel,
      hasLongNames(panel) ? MOST_SAMPLED_LONG_NAMES : MOST_SAMPLED_ROUTES,
    );
    const unit = timeUnit(routes.flat().flatMap(({ meanMs }) => meanMs ?? []));
    const points = routes.flatMap((route, index) =>
      route.flatMap(({ algorithm, samplesMs }) =>
        evenlySpaced([...(samplesMs ?? []).entries()], MOST_SAMPLES).map(([call, ms]) => ({
          route: index,
          id: algorithm,
          call: call + 1,
          time: ms * unit.perMs,
        })),
      ),
    );
    const last = points.reduce((most, { call }) => Math.max(most, call), 0);
    if (last < 2) return [];
    const channels = { fx: 'route', x: 'call', y: 'time' };
    return easel.draw(
      `samples${panel.slug}`,
      `Samples in call order${panel.title}${note}`,
      points.map(({ id }) => id),
      {
        height: 300,
        marginLeft: 64,
        marginTop: withMap ? 40 : 26,
        x: {
          label: panel.results.protocol.name === 'paper' ? 'Call (number)' : 'Process (number)',
          labelAnchor: 'center',
          labelArrow: 'none',
          ticks: [1, last],
          tickFormat: 'd',
          inset: 8,
        },
        y: axisFor(
          `Time (${unit.name})`,
          points.map(({ time }) => time),
        ),
        fx: routeAxis(routes, withMap),
        marks: [
          Plot.frame({ fill: 'currentColor', fillOpacity: 0.05 }),
          Plot.line(points, { ...channels, z: 'id', stroke: 'id', strokeWidth: 1 }),
          Plot.dot(points, { ...channels, fill: 'id', symbol: 'id', r: 1.5 }),
        ],
      },
      panel,
    );
  });
}
