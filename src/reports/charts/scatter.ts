// This file has the data that every chart is drawn from, and the scatter plot that most charts use.
import * as Plot from '@observablehq/plot';
import { comparableTotals, type Totals } from '../../results/analysis.js';
import { slug } from '../../results/folder.js';
import type { Row } from '../../results/schema.js';
import type { Summary } from '../../results/summary.js';
import type { Section } from '../../results/table.js';
import { groupBy } from '../../util/collections.js';
import type { Attribution } from '../attributions.js';
import { mapTitle } from '../route-tables.js';
import { axisFor, axisThrough, timeUnit } from './axes.js';
import { type Chart, type ChartRenderer, label, type PlotLayout, type Size } from './renderer.js';

const MAX_GROUPS = 8;

export interface SampledRoute {
  readonly route: number;
  readonly rows: readonly Row[];
}

/** A panel is the routes of one machine in one run. */
export interface Panel extends Attribution {
  readonly renderer: ChartRenderer;
  /** These two texts end the title and the name of each of the panel's charts. */
  readonly title: string;
  readonly slug: string;
  readonly summary: Summary;
  readonly routes: readonly number[];
  /** Charts of single routes read these whole rows, which a very large run has for only some routes. */
  readonly sample: readonly SampledRoute[];
  /** Panels with the same number timed the same code. */
  readonly implementation: number;
  /** Every chart of times has these footnotes. */
  readonly timeNotes: readonly string[];
}

export interface Point {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  /** Points of one series are joined by a line, even if they are of different algorithms. */
  readonly series?: string;
  /** The note is written beside the point. */
  readonly note?: string;
}

export interface Scatter {
  readonly name: string;
  readonly title: string;
  readonly x: string;
  readonly y: string;
  /** `lines` has its ticks at the points; `curves` has many, on a linear axis; `steps` rises to 100; `trail` joins them in their order. */
  readonly look: 'cloud' | 'few' | 'lines' | 'curves' | 'steps' | 'trail';
  readonly notes?: readonly string[];
}

/** A cloud of more points than this has smaller dots. */
const DENSE_CLOUD = 200;
const DOT_RADIUS = { cloud: 3.5, few: 5, lines: 5, curves: 2.5, steps: 4, trail: 5 };

export function scatter(
  panel: Panel,
  { name, title, x, y, look, notes }: Scatter,
  points: readonly Point[],
): Chart[] {
  if (points.length === 0) return [];
  const along = (axis: 'x' | 'y'): number[] => points.map((point) => point[axis]);
  const xAxis =
    look === 'lines'
      ? axisThrough(x, along('x'))
      : axisFor(x, along('x'), look === 'curves' ? Infinity : undefined);
  const yAxis = axisFor(y, look === 'steps' ? [0, 100] : along('y'));
  const place = { x: 'x', y: 'y' };
  const line = points.some(({ series }) => series !== undefined)
    ? { z: 'series', stroke: 'currentColor', strokeOpacity: 0.4 }
    : { z: 'id', stroke: 'id' };
  // A step has no dot of its own, so each curve's symbol marks its middle.
  const dots =
    look === 'steps'
      ? [...groupBy(points, ({ id }) => id).values()].map((own) => own[own.length >> 1])
      : points;
  // At a single value of x, equal dots would hide each other, and can move sideways without misleading.
  const isOneColumn = look === 'lines' && new Set(along('x')).size === 1;
  const spread = (options: Plot.DotOptions): Plot.DotOptions =>
    isOneColumn ? Plot.dodgeX({ anchor: 'middle', padding: 4 }, options) : options;
  const layOut = ({ isNarrow }: Size): PlotLayout => ({
    height: isNarrow ? 240 : 290,
    marginRight: 24,
    marginTop: look === 'trail' ? 22 : 10,
    x: { ...xAxis, inset: 10 },
    y: { ...yAxis, inset: 6 },
    marks: [
      look === 'cloud' || look === 'few'
        ? null
        : Plot.line(points, {
            ...place,
            ...line,
            ...(look === 'steps' ? { curve: 'step-after' } : look !== 'trail' && { sort: 'x' }),
          }),
      Plot.dot(
        dots,
        spread({
          ...place,
          fill: 'id',
          symbol: 'id',
          r: look === 'cloud' && points.length > DENSE_CLOUD ? 2 : DOT_RADIUS[look],
          fillOpacity: look === 'cloud' ? 0.7 : 1,
          title: look === 'cloud' ? undefined : ({ id }: Point) => label(id, Infinity),
        }),
      ),
      look === 'trail' ? Plot.text(points, { ...place, text: 'note', dy: -13 }) : null,
    ],
  });
  const shown = points.map(({ id }) => id);
  return [
    panel.renderer.draw({ name: name + panel.slug, title: title + panel.title, shown, notes, layOut }, panel),
  ];
}

/** Draws points whose `y` is a mean time in milliseconds, in the unit that suits them. */
export function timeScatter(panel: Panel, chart: Omit<Scatter, 'y'>, points: readonly Point[]): Chart[] {
  const { name, perMs } = timeUnit(points.map(({ y }) => y));
  const scaled = points.map((point) => ({ ...point, y: point.y * perMs }));
  return scatter(panel, { ...chart, y: `Mean time of a route (${name})`, notes: panel.timeNotes }, scaled);
}

export type Reading = (totals: Totals) => number | null;

export const meanTime: Reading = (totals) => totals.mean('meanMs');

/** Returns a point for each algorithm that can be compared over these routes, if it has both figures. */
export function pointsOver(
  { summary }: Panel,
  routes: readonly number[],
  readX: Reading,
  readY: Reading,
): Point[] {
  return comparableTotals(summary, routes).flatMap((totals) => {
    const [x, y] = [readX(totals), readY(totals)];
    return x === null || y === null ? [] : [{ id: totals.algorithm, x, y }];
  });
}

/** Rounding keeps float noise around zero from making an axis logarithmic. */
export function inPercent(fraction: number | null): number | null {
  return fraction && Number((100 * fraction).toFixed(4));
}

/** The routes of one chart come with the endings that set its name and its title apart. */
export interface ChartGroup {
  readonly routes: readonly number[];
  readonly slug: string;
  readonly title: string;
}

/** A map with no group goes by its own name, or in a sweep over maps by the generator that begins its name. */
function groupName(section: Section): string {
  const generator = mapTitle(section) === section.map ? undefined : /^[a-z]+(?=-\d)/.exec(section.map)?.[0];
  return section.group ?? generator ?? section.map;
}

/** Each group among these routes gets a chart, unless there are so many that they must share one. */
export function chartGroups({ summary }: Panel, routes: readonly number[]): ChartGroup[] {
  const { sections, sectionOf } = summary.table;
  const names = new Map(sections.map((section) => [section, groupName(section)]));
  const groups = [...groupBy(routes, (route) => names.get(sectionOf(route)) as string)];
  if (groups.length > MAX_GROUPS) return [{ routes, slug: '', title: ', all maps' }];
  const slugs = groups.map(([name]) => slug(name));
  return groups.map(([name, own], index) => {
    const isRepeat = slugs.indexOf(slugs[index]) < index;
    const { map } = sectionOf(own[0]);
    const isOneMap = groups.length === 1 && own.every((route) => sectionOf(route).map === map);
    return {
      routes: own,
      slug: groups.length > 1 ? `-${slugs[index]}${isRepeat ? `_${index + 1}` : ''}` : '',
      title: `, ${label(isOneMap ? map : name, 30)}`,
    };
  });
}
