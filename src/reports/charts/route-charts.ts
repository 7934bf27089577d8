// These charts show a few routes one by one.

import * as Plot from '@observablehq/plot';
import { speedupOverBaseline } from '../../results/analysis.js';
import { isAnswered, type Row } from '../../results/schema.js';
import { MAX_ROUTES_IN_FULL, type Summary } from '../../results/summary.js';
import { evenlySpaced, groupBy } from '../../util/collections.js';
import { capitalised } from '../../util/messages.js';
import { mapTitle } from '../route-tables.js';
import { duration, factor, whole } from '../units.js';
import { axisFor, timeUnit } from './axes.js';
import { type Chart, DIGIT, label, type PlotLayout, type Size } from './renderer.js';
import type { Panel, SampledRoute } from './scatter.js';

const MAX_SAMPLED_ROUTES = 5;
const MAX_SAMPLES = 200;
const MAX_NAME_LENGTH = 44;
/** A name of up to this many characters fits beside a wide chart, and above one of five facets. */
const SHORT_NAME = 13;
/** Each algorithm has a lane of this height in a route's band. */
const LANE = 14;
const [NAME_HEIGHT, BAND_PADDING, BAND_GAP] = [19, 4, 5];
const BAND = { fill: 'currentColor', fillOpacity: 0.06 };

/** The table of rows heads its columns with these names too, so that a name stands for one figure. */
export const SPEEDUP_OF_MEANS = 'speed-up of means';
export const estimateName = ({ isPaired }: Summary): string =>
  isPaired ? 'paired speed-up' : 'speed-up of medians';

/** This type says what a chart by route shows of each row. */
interface Measure {
  readonly name: string;
  title(panel: Panel): string;
  axis(panel: Panel): string;
  /** Returns a row's dot, and the two ends of its whisker if it has one. */
  read(
    row: Row,
    route: number,
    panel: Panel,
  ): readonly [value: number | null, low?: number | null, high?: number | null];
  /** Writes a value as the tables do. */
  format(value: number): string;
  /** The axis shows the values times this factor. */
  readonly scale?: number;
  /** A dashed line stands at this value. */
  readonly reference?: number;
  notes?(panel: Panel): readonly string[];
}

/** A lane is one algorithm on one route. Without an answer it has no dot, and its text is the row's status. */
interface Lane {
  readonly band: number;
  readonly id: string;
  readonly text: string;
  readonly value?: number;
  readonly low?: number;
  readonly high?: number;
}

const rowsOf = ({ sample }: Panel): Row[] => sample.flatMap(({ rows }) => rows);

interface ChosenRoutes {
  readonly routes: readonly SampledRoute[];
  readonly names: readonly string[];
  /** The title ends in this text, which says so if some routes are left out. */
  readonly extent: string;
}

function chosenRoutes(panel: Panel, count: number): ChosenRoutes {
  const routes = evenlySpaced(
    panel.sample.filter(({ rows }) => rows.some(isAnswered)),
    count,
  );
  const withMap = new Set(rowsOf(panel).map(mapTitle)).size > 1;
  const nameOf = ({ rows: [row] }: SampledRoute): string => {
    const isMapShared = routes.some(
      ({ rows: [other] }) => other.map === row.map && mapTitle(other) !== mapTitle(row),
    );
    const map = withMap
      ? `${label(isMapShared ? mapTitle(row) : row.map, MAX_NAME_LENGTH - SHORT_NAME)}: `
      : '';
    return label(map + row.route, MAX_NAME_LENGTH);
  };
  const total = panel.routes.length;
  return {
    routes,
    names: routes.map(nameOf),
    extent: routes.length < total ? ` (${routes.length} of ${whole(total)} routes)` : '',
  };
}

function lanesOf(
  panel: Panel,
  routes: readonly SampledRoute[],
  { read, format, scale = 1 }: Measure,
): Lane[] {
  return routes.flatMap(({ route, rows }, band) =>
    rows.flatMap((row): Lane[] => {
      const { algorithm: id, status } = row;
      if (!isAnswered(row)) return status === 'unsupported' ? [] : [{ band, id, text: status }];
      const [own, ...ends] = read(row, route, panel);
      if (own === null) return [];
      const [value, low, high] = [own, ends[0] || own, ends[1] || own].map((figure) => figure * scale);
      return [{ band, id, text: format(own), value, low, high }];
    }),
  );
}

/** Draws a dot for each route and algorithm, with its figure beside it. The panels share one axis. */
function byRoute(panels: readonly Panel[], measure: Measure): Chart[] {
  const drawn = panels.map((panel) => {
    const chosen = chosenRoutes(panel, MAX_ROUTES_IN_FULL);
    return { panel, ...chosen, lanes: lanesOf(panel, chosen.routes, measure) };
  });
  const values = drawn.flatMap(({ lanes }) =>
    lanes.flatMap(({ low, high }) => [low ?? [], high ?? []].flat()),
  );
  return drawn
    .filter(({ lanes }) => lanes.some(({ value }) => value !== undefined))
    .map(({ panel, names, extent, lanes }) =>
      panel.renderer.draw(
        {
          name: measure.name + panel.slug,
          title: `${measure.title(panel)} by route${panel.title}${extent}`,
          shown: lanes.map(({ id }) => id),
          notes: measure.notes?.(panel),
          layOut: (size) => ({
            x: { ...axisFor(measure.axis(panel), values), inset: 6 },
            ...layOutLanes(names, lanes, size, measure.reference),
          }),
        },
        panel,
      ),
    );
}

/** Each route has a band, whose name stands to its left if there is room, and otherwise above it. */
function layOutLanes(
  names: readonly string[],
  lanes: readonly Lane[],
  size: Size,
  reference?: number,
): PlotLayout {
  const longest = (texts: readonly string[]): number => Math.max(...texts.map(({ length }) => length));
  const isNameAbove = size.isNarrow || longest(names) > SHORT_NAME;
  let bottom = 0;
  const bands = names.map((name, band) => {
    const own = lanes.filter((lane) => lane.band === band);
    const top = bottom + (isNameAbove ? NAME_HEIGHT : BAND_GAP);
    bottom = top + 2 * BAND_PADDING + LANE * own.length;
    const placed = own.map((lane, index) => ({
      ...lane,
      name,
      y: top + BAND_PADDING + LANE * (index + 0.5),
    }));
    return { name, top, bottom, placed };
  });
  const placed = bands.flatMap((band) => band.placed);
  const dots = placed.filter(({ value }) => value !== undefined);
  const inBand = { y1: 'top', y2: 'bottom' };
  const namePlace = isNameAbove
    ? { y: ({ top }: (typeof bands)[number]) => top - 8 }
    : ({
        y: (band: (typeof bands)[number]) => (band.top + band.bottom) / 2,
        textAnchor: 'end',
        dx: -8,
      } as const);
  return {
    height: bottom + 24,
    marginTop: 0,
    marginLeft: isNameAbove ? 12 : 20 + DIGIT * longest(names),
    marginRight: 14 + DIGIT * longest(lanes.map(({ text }) => text)),
    y: { type: 'identity', axis: null },
    marks: [
      Plot.rect(bands, { ...inBand, ...BAND }),
      reference === undefined
        ? null
        : Plot.ruleX(bands, { ...inBand, x: reference, strokeDasharray: '3 3', strokeOpacity: 0.6 }),
      Plot.text(bands, { text: 'name', frameAnchor: 'left', ...namePlace, ariaDescription: 'routes' }),
      Plot.text(placed, {
        y: 'y',
        text: 'text',
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 8,
        ariaDescription: 'figures',
      }),
      // A lane without a dot has nothing else that says whose it is.
      Plot.text(
        placed.filter(({ value }) => value === undefined),
        { y: 'y', text: ({ id }: Lane) => label(id), frameAnchor: 'right', dx: -4, fillOpacity: 0.7 },
      ),
      Plot.ruleY(dots, { y: 'y', x1: 'low', x2: 'high', stroke: 'id', strokeWidth: 1.5 }),
      Plot.dot(dots, {
        x: 'value',
        y: 'y',
        fill: 'id',
        symbol: 'id',
        r: 4,
        sort: null,
        title: ({ id, name }: (typeof dots)[number]) => `${label(id, Infinity)} on ${name}`,
      }),
    ],
  };
}

/** Only the runs of one implementation share an axis, since only their times compare machines. */
export function timeCharts(panels: readonly Panel[]): Chart[] {
  return [...groupBy(panels, ({ implementation }) => implementation).values()].flatMap((alike) => {
    const unit = timeUnit(alike.flatMap(rowsOf).flatMap(({ meanMs }) => meanMs ?? []));
    return byRoute(alike, {
      name: 'time-by-route',
      title: () => 'Mean time',
      axis: () => `Time (${unit.name})`,
      read: ({ meanMs, minMs, maxMs }) => [meanMs || null, minMs, maxMs],
      format: duration,
      scale: unit.perMs,
      notes: (panel) => [
        `Lines run from the minimum to the ${rowsOf(panel).some(({ maxMs }) => maxMs !== null) ? 'maximum' : 'mean'}`,
        ...panel.timeNotes,
      ],
    });
  });
}

export function expandedCharts(panels: readonly Panel[]): Chart[] {
  return byRoute(panels, {
    name: 'expanded-by-route',
    title: () => 'Expanded vertices',
    axis: () => 'Expanded (vertices)',
    read: ({ expanded }) => [expanded],
    format: whole,
  });
}

/** A chart has the speed-up that `run` prints for each route, which under the study's protocol is of means. */
export function speedupCharts(panels: readonly Panel[]): Chart[] {
  const isOfMeans = ({ summary }: Panel): boolean => summary.header.protocol.name === 'paper';
  const baselinesOf = (panel: Panel): string =>
    [...new Set(rowsOf(panel).flatMap((row) => (isAnswered(row) ? label(row.baseline) : [])))].join(' or ');
  return byRoute(panels, {
    name: 'speed-up-by-route',
    title: (panel) => capitalised(isOfMeans(panel) ? SPEEDUP_OF_MEANS : estimateName(panel.summary)),
    axis: (panel) => `Speed-up over ${baselinesOf(panel)} (×)`,
    read(row, route, panel) {
      if (isOfMeans(panel)) return [row.speedup];
      const lead = speedupOverBaseline(panel.summary.table.of(row.algorithm), [route]);
      if (!lead?.hasInterval || row.algorithm === row.baseline) return [lead?.value ?? null];
      return [lead.value, lead.value / lead.margin, lead.value * lead.margin];
    },
    format: factor,
    reference: 1,
    notes(panel) {
      if (!isOfMeans(panel)) return ['Lines are 95% intervals'];
      const { summary } = panel;
      return summary.hasOutliers
        ? [
            `A slow call moved some means. The verdict goes by the ${estimateName(summary)}, which the rows have too`,
          ]
        : [];
    },
  });
}

/** Drift, warm-up and outliers show here, and nowhere else. */
export function sampleCharts(panels: readonly Panel[]): Chart[] {
  return panels.flatMap((panel) => {
    const { routes, names, extent } = chosenRoutes(panel, MAX_SAMPLED_ROUTES);
    const unit = timeUnit(routes.flatMap(({ rows }) => rows).flatMap(({ meanMs }) => meanMs ?? []));
    const points = routes.flatMap(({ rows }, index) =>
      rows.filter(isAnswered).flatMap(({ algorithm, samplesMs }) =>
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
    const layOut = ({ isNarrow }: Size): PlotLayout => {
      // Where the routes' names do not fit side by side, the routes stand one above another.
      const isStacked = isNarrow || names.some(({ length }) => length > SHORT_NAME);
      const facet = isStacked ? 'fy' : 'fx';
      const channels = { [facet]: 'route', x: 'call', y: 'time' };
      const y = axisFor(
        `Time (${unit.name})`,
        points.map(({ time }) => time),
      );
      // A stacked facet has room for three labels.
      const ticks = Array.isArray(y.ticks) ? evenlySpaced(y.ticks, 3) : 2;
      return {
        height: isStacked ? 24 + 112 * routes.length : 280,
        marginRight: 8,
        marginTop: NAME_HEIGHT + 2,
        x: {
          label: panel.summary.header.protocol.name === 'paper' ? 'Call (number)' : 'Process (number)',
          ticks: [1, last],
          tickFormat: 'd',
          inset: 8,
        },
        y: isStacked ? { ...y, ticks } : y,
        [facet]: { axis: null, paddingInner: isStacked ? 0.25 : 0.1 },
        marks: [
          Plot.frame(BAND),
          Plot.text([...names.keys()], {
            [facet]: Number,
            text: (route: number) => names[route],
            frameAnchor: isStacked ? 'top-left' : 'top',
            dy: -16,
          }),
          Plot.line(points, { ...channels, z: 'id', stroke: 'id', strokeWidth: 1 }),
          Plot.dot(points, { ...channels, fill: 'id', symbol: 'id', r: 1.5 }),
        ],
      };
    };
    return panel.renderer.draw(
      {
        name: `samples${panel.slug}`,
        title: `Samples in call order${panel.title}${extent}`,
        shown: points.map(({ id }) => id),
        notes: panel.timeNotes,
        layOut,
      },
      panel,
    );
  });
}
