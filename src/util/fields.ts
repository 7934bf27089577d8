// These checks validate our own JSON maps, with the same messages as `schema.ts`. They are written out because zod
// would be most of a game's bundle.
import { DataError, type DataPath, quote, suggest } from './errors.js';
import { asBoolean, asNumber, isRecord, toPair } from './values.js';

/** A field returns the converted value, or throws. `at` is the value's path in its document. */
export type Field<Value> = (value: unknown, at: DataPath) => Value;

function refuse(value: unknown, at: DataPath, expected: string): never {
  throw new DataError(at, value === undefined ? 'is missing' : `expected ${expected}, found ${quote(value)}`);
}

export const text: Field<string> = (value, at) =>
  typeof value === 'string' ? value : refuse(value, at, 'text');

/** A number is accepted as the text of its digits. */
export const textOrDigits: Field<string> = (value, at) =>
  text(typeof value === 'number' ? String(value) : value, at);

export const truth: Field<boolean> = (given, at) => {
  const value = asBoolean(given);
  return typeof value === 'boolean' ? value : refuse(value, at, 'true or false');
};

export const point: Field<[number, number]> = (value, at) => toPair(value) ?? refuse(value, at, '[x, y]');

export const anyList: Field<unknown[]> = (value, at) =>
  Array.isArray(value) ? value : refuse(value, at, 'a list');

export const anyObject: Field<Record<string, unknown>> = (value, at) => {
  if (isRecord(value)) return value;
  throw new DataError(at, 'expected an object');
};

/** Where `min` is positive, the message for a value of 0 or less says "above 0" and not the tiny `min`. */
export function numberWithin(min: number, max: number): Field<number> {
  return (given, at) => {
    const value = asNumber(given);
    if (typeof value !== 'number' || !Number.isFinite(value)) return refuse(value, at, 'a number');
    if (value >= min && value <= max) return value;
    const bound = value > max ? `at most ${max}` : min > 0 && value <= 0 ? 'above 0' : `at least ${min}`;
    throw new DataError(at, `must be ${bound}, found ${value}`);
  };
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): Field<Choice> {
  return (value, at) => {
    if (choices.includes(value as Choice)) return value as Choice;
    const advice = suggest(typeof value === 'string' ? value : '', choices);
    throw new DataError(at, value === undefined ? 'is missing' : `found ${quote(value)}; ${advice}`);
  };
}

export function listOf<Item>(item: Field<Item>): Field<Item[]> {
  return (value, at) => Array.from(anyList(value, at), (given, index) => item(given, [...at, index]));
}

export function withDefault<Value, Default>(field: Field<Value>, absent: Default): Field<Value | Default> {
  return (value, at) => (value === undefined ? absent : field(value, at));
}

/** A misspelt key also makes the right one missing, so unknown keys are looked for first. */
export function objectOf<Shape>(fields: { [Key in keyof Shape]: Field<Shape[Key]> }): Field<Shape> {
  const keys = Object.keys(fields) as (keyof Shape & string)[];
  return (value, at) => {
    if (!isRecord(value)) return refuse(value, at, 'an object');
    const unknownKey = Object.keys(value).find((key) => !Object.hasOwn(fields, key));
    if (unknownKey !== undefined)
      throw new DataError(at, `unknown key ${quote(unknownKey)}; ${suggest(unknownKey, keys)}`, [unknownKey]);
    return Object.fromEntries(keys.map((key) => [key, fields[key](value[key], [...at, key])])) as Shape;
  };
}
