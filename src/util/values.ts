// These functions convert numbers, truth values, pairs and lists from the ways in which people write them.

const DECIMAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;

/** Text that spells a number becomes that number; anything else is returned as it is. */
export function asNumber(value: unknown): unknown {
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
}

const TRUTHS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

/** True, false, 1 and 0 become booleans, even as text; anything else is returned as it is. */
export function asBoolean(value: unknown): unknown {
  return typeof value === 'object' ? value : (TRUTHS.get(String(value).toLowerCase()) ?? value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function toPair(value: unknown): [number, number] | undefined {
  const items =
    isRecord(value) && Object.keys(value).length === 2 ? [value.x ?? value.lon, value.y ?? value.lat] : value;
  if (!Array.isArray(items) || items.length !== 2) return undefined;
  // The pair is not copied, so that a million routes do not hold each place twice.
  if (items.every((item) => Number.isInteger(item) && !Object.is(item, -0))) return items as [number, number];
  const [x, y] = items.map(asNumber);
  return Number.isFinite(x) && Number.isFinite(y) ? [(x as number) + 0, (y as number) + 0] : undefined;
}

/** Flattens one value or a list of values, and splits each string at its commas and spaces. */
export function asItems(value: unknown): unknown[] {
  return [value]
    .flat()
    .flatMap((item) => (typeof item === 'string' ? (item.match(/[^,\s]+/g) ?? []) : [item]));
}
