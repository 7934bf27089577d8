// These charts plot figures against something that was swept: a key of a suite, or a parameter of an algorithm.
import { AGENT_PARAMETERS, AGENT_SOLVERS } from '../../algorithms/agents/registry.js';
import { PATHFINDERS } from '../../algorithms/pathfinders/registry.js';
import { PLANNERS } from '../../algorithms/planners/registry.js';
import { comparableTotals, type Totals } from '../../results/analysis.js';
import { slug } from '../../results/folder.js';
import { groupBy } from '../../util/collections.js';
import { formatParams, type Params, splitId } from '../../util/parameters.js';
import { meanOf } from '../../util/statistics.js';
import { asNumber } from '../../util/values.js';
import { type Chart, label } from './renderer.js';
import {
  chartGroups,
  inPercent,
  meanTime,
  type Panel,
  type Point,
  pointsOver,
  type Reading,
  scatter,
  timeScatter,
} from './scatter.js';

/** An axis gives the unit after the name of a suite's key. */
const UNITS: Record<string, string> = { size: 'cells a side', density: 'share of cells blocked' };

/** Reads the values in an id, or in a row's `sweep`. */
function valuesIn(id: string): Params<string> {
  return Object.fromEntries(splitId(id)[1]);
}

/** On an axis, `80x50` lies at the side of a square of that area, and both `20%` and `1/5` lie at 0.2. */
function positionOf(text: string | undefined): number | undefined {
  const [, first, sign, second] = /^([\d.]+)([x×/%])([\d.]*)$/i.exec(text ?? '') ?? [];
  const left = Number(first);
  const right = Number(second || 100);
  const value =
    sign === undefined ? asNumber(text) : /[/%]/.test(sign) ? left / right : Math.sqrt(left * right);
  return Number.isFinite(value) ? (value as number) : undefined;
}

/** What was swept gives a chart its file name, its title and its axis. */
interface Subject {
  readonly name: string;
  readonly title: string;
  readonly x: string;
}

/** Each swept key gets charts of time and of expanded vertices, whose means are over all values of the other keys. */
export function sweepCharts(panel: Panel): Chart[] {
  const { sectionOf, kinds } = panel.summary.table;
  return chartGroups(
    panel,
    panel.routes.filter((route) => sectionOf(route).sweep !== null),
  ).flatMap((group) => {
    const sweeps = [...groupBy(group.routes, (route) => sectionOf(route).sweep)].map(([sweep, routes]) => ({
      values: valuesIn(`:${sweep}`),
      routes,
    }));
    return [...new Set(sweeps.flatMap(({ values }) => Object.keys(values)))].flatMap((key) => {
      const byValue = [...groupBy(sweeps, ({ values }) => positionOf(values[key]))].flatMap(([x, own]) =>
        x === undefined ? [] : [{ x, routes: own.flatMap(({ routes }) => routes) }],
      );
      if (byValue.length < 2) return [];
      const points = (read: Reading): Point[] =>
        byValue.flatMap(({ x, routes }) => pointsOver(panel, routes, () => x, read));
      const subject = {
        name: `${slug(key)}${group.slug}`,
        title: `${key}${group.title}`,
        x: Object.hasOwn(UNITS, key) ? `${key} (${UNITS[key]})` : key,
      };
      // `sizeCharts` already shows time against a problem's size.
      const isSize = kinds.some((kind) => kind.terms.parts === key);
      return [...(isSize ? [] : timeChart(panel, points, subject)), ...expandedChart(panel, points, subject)];
    });
  });
}

/** A variant is one algorithm at one value of a parameter. */
interface Variant {
  readonly id: string;
  readonly value: number;
  /** Variants of one series agree in their other parameters. */
  readonly series: string;
}

/** Each parameter with several values gets charts of time, of expanded vertices, and of what its speed costs in length. */
export function parameterCharts(panel: Panel): Chart[] {
  const ids = [...panel.summary.table.algorithms.keys()];
  return [...groupBy(ids, (id) => splitId(id)[0])].flatMap(([base, own]) =>
    [...new Set(own.flatMap((id) => Object.keys(valuesIn(id))))].flatMap((name) => {
      const variants = variantsOf(own, base, name);
      if (new Set(variants.map(({ value }) => value)).size < 2) return [];
      const all = comparableTotals(
        panel.summary,
        panel.routes,
        variants.map(({ id }) => id),
      );
      const shown = variants.flatMap((variant) =>
        all.filter(({ algorithm }) => algorithm === variant.id).map((totals) => ({ ...variant, totals })),
      );
      const points = (read: Reading): Point[] =>
        shown.flatMap(({ id, value, series, totals }) => {
          const y = read(totals);
          return y === null ? [] : [{ id, x: value, y, series }];
        });
      const subject = {
        name: slug(`${base} ${name}`),
        title: `${label(base)}'s ${label(name)}`,
        x: label(name),
      };
      return [
        ...timeChart(panel, points, subject),
        ...expandedChart(panel, points, subject),
        ...tradeOffChart(panel, shown, subject),
      ];
    }),
  );
}

const BUILT_INS = [
  ...PATHFINDERS,
  ...PLANNERS,
  ...AGENT_SOLVERS.map(({ id }) => ({ id, parameters: AGENT_PARAMETERS })),
];

/** The variants come in rising order. A built-in algorithm whose id leaves the parameter out has its default. */
function variantsOf(ids: readonly string[], base: string, name: string): Variant[] {
  const usual = BUILT_INS.find(({ id }) => id === base)?.parameters?.[name]?.default;
  return ids
    .flatMap((id) => {
      const { [name]: text = String(usual), ...others } = valuesIn(id);
      const value = positionOf(text);
      return value === undefined ? [] : [{ id, value, series: formatParams(others) }];
    })
    .sort((a, b) => a.value - b.value);
}

function timeChart(panel: Panel, points: (read: Reading) => Point[], { name, title, x }: Subject): Chart[] {
  return timeScatter(
    panel,
    { name: `time-by-${name}`, title: `Time against ${title}`, x, look: 'lines' },
    points(meanTime),
  );
}

function expandedChart(
  panel: Panel,
  points: (read: Reading) => Point[],
  { name, title, x }: Subject,
): Chart[] {
  const chart = {
    name: `expanded-by-${name}`,
    title: `Expanded vertices against ${title}`,
    x,
    y: 'Expanded (vertices, mean)',
    look: 'lines',
  } as const;
  return scatter(
    panel,
    chart,
    points((totals) => totals.mean('expanded')),
  );
}

/** Each route is set against its optimum or, where that is not known, against the shortest path that any variant found. */
function tradeOffChart(
  panel: Panel,
  variants: readonly (Variant & { totals: Totals })[],
  { name, title }: Subject,
): Chart[] {
  const { table } = panel.summary;
  const costOf = (id: string, route: number): number | null => table.of(id).value('cost', route);
  const withPaths = ({ algorithm, answered }: Totals): number[] =>
    answered.filter((route) => costOf(algorithm, route));
  const isKnown = variants.every(
    ({ id, totals }) => !table.of(id).values('excess', withPaths(totals)).includes(null),
  );
  const shortestFound = (route: number): number =>
    Math.min(...variants.map(({ id }) => costOf(id, route) ?? Infinity));
  const points = variants.flatMap(({ id, value, series, totals }) => {
    const excess = isKnown
      ? totals.mean('excess')
      : meanOf(withPaths(totals).map((route) => (costOf(id, route) as number) / shortestFound(route) - 1));
    const [x, y] = [inPercent(excess), totals.queriesIn(1000)];
    return x === null || y === null ? [] : [{ id, x, y, series, note: String(value) }];
  });
  const isScored = variants.some(({ totals }) => table.kindOf(totals.answered[0]).terms.scoring);
  const measure = isScored ? 'the lower bound' : `the shortest ${isKnown ? 'path' : 'found'}`;
  const chart = {
    name: `speed-by-length-${name}`,
    title: `Speed against path length, by ${title}`,
    x: `Longer than ${measure} (%, mean)`,
    y: 'Speed (queries a second)',
    look: 'trail',
  } as const;
  return scatter(panel, chart, points);
}
