import { catalogue } from '../../entrants/catalogue.js';
import { asNumber } from '../../formats/values.js';
import { groupBy } from '../../model/collections.js';
import { type Params, spellParams, splitId } from '../../model/parameters.js';
import { KINDS, scoringOf } from '../../problems/kinds.js';
import { slug } from '../../results/folder.js';
import { rowsByRoute } from '../../results/routes.js';
import type { Row } from '../../results/schema.js';
import { chartGroups } from './chart-groups.js';
import { type Easel, type Figure, label } from './figure.js';
import type { Panel } from './route-charts.js';
import {
  excessByRow,
  meansAt,
  onSharedRoutes,
  type Point,
  scatter,
  timeScatter,
  tradeOffPoint,
} from './scatter.js';

/** What follows the name of a suite's key on its axis. */
const UNITS: Record<string, string> = { size: 'cells a side', density: 'share of cells blocked' };

/** The values in an id, or in a row's `sweep`. */
function valuesIn(id: string): Params<string> {
  return Object.fromEntries(splitId(id)[1]);
}

/** Where a value lies on an axis: `80x50` at the side of a square as large, `20%` and `1/5` at 0.2. */
function positionOf(text: string | undefined): number | undefined {
  const [, first, sign, second] = /^([\d.]+)([x×/%])([\d.]*)$/i.exec(text ?? '') ?? [];
  const left = Number(first);
  const right = Number(second || 100);
  const value =
    sign === undefined ? asNumber(text) : /[/%]/.test(sign) ? left / right : Math.sqrt(left * right);
  return Number.isFinite(value) ? (value as number) : undefined;
}

/** Time and expanded vertices against each key that the suites swept. Where several were, each chart is over the others. */
export function sweepCharts(easel: Easel, panel: Panel): Figure[] {
  const sweepOf = (row: Row): Params<string> => valuesIn(`:${row.sweep}`);
  return chartGroups(panel.rows.filter(({ sweep }) => sweep !== null)).flatMap((group) => {
    const keys = new Set(
      [...groupBy(group.rows, ({ sweep }) => sweep).values()].flatMap(([row]) => Object.keys(sweepOf(row))),
    );
    return [...keys].flatMap((key) => {
      const byValue = [...groupBy(group.rows, (row) => positionOf(sweepOf(row)[key]))].filter(
        (entry): entry is [number, Row[]] => entry[0] !== undefined,
      );
      if (byValue.length < 2) return [];
      const points: Points = (read) => byValue.flatMap(([value, rows]) => meansAt(value, rows, read));
      const subject = {
        name: `${slug(key)}${group.slug}`,
        title: `${key}${group.title}`,
        x: Object.hasOwn(UNITS, key) ? `${key} (${UNITS[key]})` : key,
      };
      // A kind's own charts have time against its size.
      const isSize = KINDS.some(({ race }) => race?.size === key);
      return [
        ...(isSize ? [] : timeChart(easel, panel, points, subject)),
        ...expandedChart(easel, panel, points, subject),
      ];
    });
  });
}

/** One algorithm at one value of a parameter. */
interface Variant {
  readonly id: string;
  readonly value: number;
  /** Its other parameters. */
  readonly series: string;
}

/** For each parameter that has several values: time and expanded vertices against it, and what its speed costs in length. */
export function parameterCharts(easel: Easel, panel: Panel): Figure[] {
  const ids = [...new Set(panel.rows.map(({ algorithm }) => algorithm))];
  return [...groupBy(ids, (id) => splitId(id)[0])].flatMap(([base, own]) =>
    [...new Set(own.flatMap((id) => Object.keys(valuesIn(id))))].flatMap((name) => {
      const variants = variantsOf(own, base, name);
      if (new Set(variants.map(({ value }) => value)).size < 2) return [];
      const rows = panel.rows.filter(({ algorithm }) => variants.some(({ id }) => id === algorithm));
      const points: Points = (read) => {
        const means = meansAt(0, rows, read);
        return variants.flatMap(({ id, value, series }) =>
          means.filter((point) => point.id === id).map((point) => ({ ...point, x: value, series })),
        );
      };
      const subject = {
        name: slug(`${base} ${name}`),
        title: `${label(base)}'s ${label(name)}`,
        x: label(name),
      };
      return [
        ...timeChart(easel, panel, points, subject),
        ...expandedChart(easel, panel, points, subject),
        ...tradeOffChart(easel, panel, variants, rows, subject),
      ];
    }),
  );
}

/** In rising order. A built-in that leaves the parameter out has it at its default. */
function variantsOf(ids: readonly string[], base: string, name: string): Variant[] {
  const usual = catalogue().find(({ id }) => id === base)?.parameters?.[name]?.default;
  return ids
    .flatMap((id) => {
      const { [name]: text = String(usual), ...others } = valuesIn(id);
      const value = positionOf(text);
      return value === undefined ? [] : [{ id, value, series: spellParams(others) }];
    })
    .sort((a, b) => a.value - b.value);
}

/** What was swept: for a chart's file, its title and its axis. */
interface Subject {
  readonly name: string;
  readonly title: string;
  readonly x: string;
}

/** The points of a chart of that figure. */
type Points = (read: (row: Row) => number | null) => Point[];

function timeChart(easel: Easel, panel: Panel, points: Points, { name, title, x }: Subject): Figure[] {
  return timeScatter(
    easel,
    panel,
    { name: `time-by-${name}`, title: `Time against ${title}`, x, look: 'lines' },
    points(({ medianMs }) => medianMs),
  );
}

function expandedChart(easel: Easel, panel: Panel, points: Points, { name, title, x }: Subject): Figure[] {
  return scatter(
    easel,
    panel,
    {
      name: `expanded-by-${name}`,
      title: `Expanded vertices against ${title}`,
      x,
      y: 'Expanded (vertices, mean)',
      look: 'lines',
    },
    points(({ expanded }) => expanded),
  );
}

/** Each route is set against its optimum or, where that is not known, against the shortest path that any variant found. */
function tradeOffChart(
  easel: Easel,
  panel: Panel,
  variants: readonly Variant[],
  rows: readonly Row[],
  { name, title }: Subject,
): Figure[] {
  const shared = onSharedRoutes(rows).filter(({ cost }) => cost);
  const excess = excessByRow(panel.rows);
  const isKnown = shared.every((row) => excess.get(row) !== null);
  for (const route of isKnown ? [] : rowsByRoute(shared)) {
    const least = Math.min(...route.map(({ cost }) => cost as number));
    for (const row of route) excess.set(row, (row.cost as number) / least - 1);
  }
  const measure = rows.some(scoringOf) ? 'the lower bound' : `the shortest ${isKnown ? 'path' : 'found'}`;
  const rowsOf = groupBy(shared, ({ algorithm }) => algorithm);
  const points = variants.flatMap(({ id, value, series }) =>
    tradeOffPoint(id, rowsOf.get(id) ?? [], excess).map((point) => ({
      ...point,
      series,
      note: String(value),
    })),
  );
  return scatter(
    easel,
    panel,
    {
      name: `speed-by-length-${name}`,
      title: `Speed against path length, by ${title}`,
      x: `Longer than ${measure} (%, mean)`,
      y: 'Speed (queries a second)',
      look: 'trail',
    },
    points,
  );
}
