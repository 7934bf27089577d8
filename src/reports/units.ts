// These functions format numbers for people. Most write a dash for `null`.

export const NONE = '–';

/** Writes three significant digits, and never an exponent for an everyday number. */
export function figure(value: number): string {
  const rounded = Number(value.toPrecision(3));
  return Math.abs(rounded) >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

export function duration(ms: number | null): string {
  if (ms === null) return NONE;
  if (ms < 0.0009995) return `${Math.round(ms * 1e6)} ns`;
  if (ms < 0.9995) return `${figure(ms * 1000)} µs`;
  return ms < 999.5 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`;
}

export function factor(ratio: number | null): string {
  if (ratio === null) return NONE;
  return `${ratio >= 0.1 && ratio < 1 ? ratio.toFixed(2) : ratio < 0.1 ? ratio.toPrecision(2) : figure(ratio)}×`;
}

export function factorRange(low: number, high: number): string {
  return `${factor(low).slice(0, -1)}–${factor(high)}`;
}

export function amount(value: number | null): string {
  if (value === null) return NONE;
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 0.01)) return value.toExponential(2);
  return String(Number(value.toFixed(size >= 1e5 ? 0 : 2)));
}

export function whole(value: number | null): string {
  return value === null ? NONE : String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function bytes(size: number | null): string {
  if (size === null) return NONE;
  return size < 999_500 ? `${Math.round(size / 1e3)} kB` : `${figure(size / 1e6)} MB`;
}

/** One query may allocate only a few bytes, so small sizes are written in full. */
export function allocation(size: number | null): string {
  return size !== null && size < 10_000 ? `${whole(size)} B` : bytes(size);
}

export function plural(count: number, noun: string, ending = 's'): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : ending}`;
}

/** Writes a time that someone has to wait, which needs less precision than a measurement. */
export function wait(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Writes a share as a percentage, which is 0% or 100% only if the share is exactly that. */
export function share(fraction: number | null): string {
  if (fraction === null) return NONE;
  const rounded = Math.round(100 * fraction);
  if (rounded === 0 && fraction > 0) return '<1%';
  return rounded === 100 && fraction < 1 ? '>99%' : `${rounded}%`;
}

/** Writes a fraction as a signed percentage. */
export function percent(fraction: number | null | undefined): string {
  if (fraction === null || fraction === undefined) return NONE;
  if (Math.abs(fraction) < 1e-9) return '0%';
  return `${fraction > 0 ? '+' : ''}${(100 * fraction).toFixed(Math.abs(fraction) < 1 ? 1 : 0)}%`;
}
