import type { ScaleOptions } from '@observablehq/plot';

/** An axis is logarithmic if its greatest value is over this many times its least. */
const MAX_LINEAR_SPAN = 12;
/** A sweep with a wider span has usually gone by doubling. */
const MAX_LINEAR_SWEEP_SPAN = 7;
const MAX_TICKS = 9;

const plain = (value: number): string =>
  Number(value.toPrecision(6)).toLocaleString('en-US', { maximumFractionDigits: 9 });

const COMMON = { grid: true, tickFormat: plain } as const;

function extentOf(
  values: readonly number[],
  maxLinearSpan: number,
): { low: number; high: number; isLog: boolean } {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return { low, high, isLog: low > 0 && high / low > maxLinearSpan };
}

/** The axis starts at zero, unless the values span over a decade. Then it is logarithmic, with a label at each end. */
export function axisFor(
  title: string,
  values: readonly number[],
  maxLinearSpan = MAX_LINEAR_SPAN,
): ScaleOptions {
  const { low, high, isLog } = extentOf(values, maxLinearSpan);
  if (!isLog)
    return { ...COMMON, label: title, domain: [Math.min(0, low), high > 0 ? high : 1], nice: true, ticks: 6 };
  const fine = roundValuesOver(low, high, [1, 2, 5]);
  const domain = [fine[0], fine[fine.length - 1]];
  const ticks = fine.length <= MAX_TICKS ? fine : [domain[0], ...roundValuesOver(low, high, [1]), domain[1]];
  return {
    ...COMMON,
    type: 'log',
    label: `${title}, log scale`,
    domain,
    ticks: withRoom(ticks, domain, Math.log),
  };
}

/** The axis runs from the least of these values to the greatest, and is labelled at the values themselves. */
export function axisThrough(title: string, values: readonly number[]): ScaleOptions {
  const { low, high, isLog } = extentOf(values, MAX_LINEAR_SWEEP_SPAN);
  const ticks = withRoom(values, [low, high], isLog ? Math.log : Number);
  const scale = isLog ? ({ type: 'log', label: `${title}, log scale` } as const) : { label: title };
  return { ...COMMON, ...scale, domain: [low, high], ticks };
}

/** Returns these multiples of the powers of ten, from the last that is not above `low` to the first that is not below `high`. */
function roundValuesOver(low: number, high: number, multiples: readonly number[]): number[] {
  const first = Math.floor(Math.log10(low)) - 1;
  const decades = Math.ceil(Math.log10(high)) - first + 2;
  const all = Array.from({ length: decades }, (_, decade) =>
    multiples.map((multiple) => Number(`${multiple}e${first + decade}`)),
  ).flat();
  return all.slice(
    all.findLastIndex((value) => value <= low),
    all.findIndex((value) => value >= high) + 1,
  );
}

/** Keeps both ends, and the ticks between them that are at least `gapOf` from their neighbours, as a share of the axis. */
function withRoom(
  ticks: readonly number[],
  [low, high]: readonly number[],
  place: (value: number) => number,
  gapOf = (_left: number, _right: number): number => 1 / (MAX_TICKS + 3),
): number[] {
  const areApart = (left: number, right: number): boolean =>
    place(right) - place(left) >= gapOf(left, right) * (place(high) - place(low));
  const kept = [low];
  for (const tick of ticks.toSorted((a, b) => a - b))
    if (tick > low && areApart(kept[kept.length - 1], tick) && areApart(tick, high)) kept.push(tick);
  return high > low ? [...kept, high] : kept;
}

/** Returns about how many characters the longest label of an axis has. */
export function labelLength({ ticks, domain = [] }: ScaleOptions): number {
  // Plot chooses the ticks of a linear axis, which are multiples of about a tenth of its end.
  const steps = (end: number): number[] => [end, end / 10].map((value) => Number(value.toPrecision(1)));
  const values = Array.isArray(ticks) ? ticks : [...domain].flatMap(steps);
  return Math.max(0, ...values.map((value) => plain(value).length));
}

/** Thins the ticks of a horizontal axis that has room for so many characters, so that no labels overlap. */
export function fitted(axis: ScaleOptions, characters: number): ScaleOptions {
  const { ticks, type, domain } = axis;
  if (domain === undefined) return axis;
  const ends = domain as number[];
  if (Array.isArray(ticks)) {
    const gapOf = (left: number, right: number): number =>
      ((plain(left).length + plain(right).length) / 2 + 1) / characters;
    return { ...axis, ticks: withRoom(ticks, ends, type === 'log' ? Math.log : Number, gapOf) };
  }
  // Plot may draw half as many ticks again as it is asked for.
  return {
    ...axis,
    ticks: Math.max(1, Math.min(Number(ticks), Math.floor(characters / (1.5 * (labelLength(axis) + 2))))),
  };
}

/** Returns the unit in which these times read best. */
export function timeUnit(valuesMs: readonly number[]): { name: string; perMs: number } {
  return valuesMs.every((ms) => ms < 5) ? { name: 'µs', perMs: 1000 } : { name: 'ms', perMs: 1 };
}
