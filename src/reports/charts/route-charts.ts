// These charts show a few routes one by one.
import * as Plot from '@observablehq/plot';
import { speedupOverBaseline } from '../../results/analysis.js';
import { isAnswered, type Row } from '../../results/schema.js';
import { evenlySpaced } from '../../util/collections.js';
import { mapTitle } from '../route-tables.js';
import { factor, whole } from '../units.js';
import { axisFor, timeUnit } from './axes.js';
import { type Chart, label } from './renderer.js';
import type { Panel, SampledRoute } from './scatter.js';

const MAX_ROUTES = 10;
const MAX_SAMPLED_ROUTES = 5;
const MAX_SAMPLES = 200;
const MAX_NAME_LENGTH = 26;
/** A name of up to this many characters fits beside four others. */
const SHORT_NAME = 14;
const MAX_SAMPLED_LONG_NAMES = 3;

/** Returns a row's dot, and the two ends of its whisker if it has one. */
type Spread = (
  row: Row,
  route: number,
  panel: Panel,
) => readonly [value: number | null, low?: number, high?: number];

interface Point {
  readonly route: number;
  readonly id: string;
  readonly value: number;
}

const rowsOf = ({ sample }: Panel): Row[] => sample.flatMap(({ rows }) => rows);

function chosenRoutes(panel: Panel, count: number): { routes: SampledRoute[]; note: string } {
  const all = panel.sample
    .map(({ route, rows }) => ({ route, rows: rows.filter(isAnswered) }))
    .filter(({ rows }) => rows.length > 0);
  return {
    routes: evenlySpaced(all, count),
    note: all.length > count ? ` (${count} of ${whole(panel.routes.length)} routes)` : '',
  };
}

const needsMapNames = (panel: Panel): boolean => new Set(rowsOf(panel).map(mapTitle)).size > 1;

const hasLongNames = (panel: Panel): boolean =>
  needsMapNames(panel) || rowsOf(panel).some(({ route }) => route.length > SHORT_NAME);

/** With `withMap`, each label has the map above the route. */
const routeAxis = (routes: readonly SampledRoute[], withMap: boolean): Plot.ScaleOptions => ({
  label: null,
  tickFormat(index: number): string {
    const [row] = routes[index].rows;
    const isMapShared = routes.some(
      ({ rows: [other] }) => other.map === row.map && mapTitle(other) !== mapTitle(row),
    );
    const lines = withMap ? [isMapShared ? mapTitle(row) : row.map, row.route] : [row.route];
    return lines.map((line) => label(line, MAX_NAME_LENGTH)).join('\n');
  },
});

/** Draws a dot for each route and algorithm, with a whisker if it has a spread. All panels share one axis. */
function byRoute(
  panels: readonly Panel[],
  name: string,
  title: string,
  axis: (panel: Panel) => string,
  spread: Spread,
  marks: (points: readonly Point[]) => Plot.Markish[] = () => [],
): Chart[] {
  const drawn = panels.map((panel) => {
    const { routes, note } = chosenRoutes(panel, MAX_ROUTES);
    const points = routes.flatMap(({ route, rows }, index) =>
      rows.flatMap((row) => {
        const [value, low, high] = spread(row, route, panel);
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
      const withMap = needsMapNames(panel);
      return panel.renderer.draw(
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

export function timeCharts(panels: readonly Panel[]): Chart[] {
  const unit = timeUnit(panels.flatMap(rowsOf).flatMap(({ meanMs }) => meanMs ?? []));
  const spread: Spread = ({ meanMs, minMs, maxMs }) => [
    meanMs ? meanMs * unit.perMs : null,
    (minMs ?? 0) * unit.perMs,
    (maxMs ?? 0) * unit.perMs,
  ];
  return byRoute(
    panels,
    'time-by-route',
    'Mean time by route',
    (panel) =>
      `Time (${unit.name}); lines run from minimum to ${rowsOf(panel).some(({ maxMs }) => maxMs !== null) ? 'maximum' : 'mean'}`,
    spread,
  );
}

export function expandedCharts(panels: readonly Panel[]): Chart[] {
  return byRoute(
    panels,
    'expanded-by-route',
    'Expanded vertices by route',
    () => 'Expanded (vertices)',
    ({ expanded }) => [expanded],
  );
}

export function speedupCharts(panels: readonly Panel[]): Chart[] {
  // The study gives speed-ups of means, and the panels share one axis.
  const ofMeans = panels.some(({ measuredBy }) => measuredBy !== null);
  const spread: Spread = (row, route, { summary }) => {
    if (ofMeans) return [row.speedup];
    const lead = speedupOverBaseline(summary.table.of(row.algorithm), [route]);
    if (!lead?.hasInterval || row.algorithm === row.baseline) return [lead?.value ?? null];
    return [lead.value, lead.value / lead.margin, lead.value * lead.margin];
  };
  const baselines = [
    ...new Set(
      panels
        .flatMap(rowsOf)
        .filter(isAnswered)
        .map(({ baseline }) => baseline),
    ),
  ]
    .map((id) => label(id))
    .join(' or ');
  const kind = ({ summary }: Panel): string =>
    ofMeans ? 'of means' : `${summary.isPaired ? 'paired' : 'of medians'}, with 95% intervals`;
  return byRoute(
    panels,
    'speed-up-by-route',
    'Speed-up by route',
    (panel) => `Speed-up over ${baselines} (×, ${kind(panel)})`,
    spread,
    (points) => [
      Plot.ruleX([1], { strokeDasharray: '3 3' }),
      // The figures are written out, so that a reader can check them against the study's.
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
export function sampleCharts(panels: readonly Panel[]): Chart[] {
  return panels.flatMap((panel) => {
    const withMap = needsMapNames(panel);
    const { routes, note } = chosenRoutes(
      panel,
      hasLongNames(panel) ? MAX_SAMPLED_LONG_NAMES : MAX_SAMPLED_ROUTES,
    );
    const unit = timeUnit(routes.flatMap(({ rows }) => rows).flatMap(({ meanMs }) => meanMs ?? []));
    const points = routes.flatMap(({ rows }, index) =>
      rows.flatMap(({ algorithm, samplesMs }) =>
        evenlySpaced([...(samplesMs ?? []).entries()], MAX_SAMPLES).map(([call, ms]) => ({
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
    return panel.renderer.draw(
      `samples${panel.slug}`,
      `Samples in call order${panel.title}${note}`,
      points.map(({ id }) => id),
      {
        height: 300,
        marginLeft: 64,
        marginTop: withMap ? 40 : 26,
        x: {
          label: panel.summary.header.protocol.name === 'paper' ? 'Call (number)' : 'Process (number)',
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
