// The values are those of OSRM's car profile, but a private road is closed here, where OSRM gives it a penalty.
export type Tags = Record<string, string | undefined>;

/** The classes that a car belongs to, most specific first. */
export const CAR_CLASSES = ['motorcar', 'motor_vehicle', 'vehicle'];
export const ACCESS_KEYS = [...CAR_CLASSES, 'access'];

/** Nobody, or only traffic that a private car is not. */
const FORBIDDEN = [
  'no',
  'restricted',
  'military',
  'official',
  'emergency',
  'emergency_vehicle',
  'agricultural',
  'forestry',
  'psv',
  'bus',
  'minibus',
  'taxi',
  'share_taxi',
  'hgv',
  'goods',
  'foot',
];
/** Only the cars of certain people. */
const PRIVATE = ['private', 'permit', 'residents', 'delivery'];
/** Any car that has business there. */
const LOCAL = ['destination', 'customers'];
const PUBLIC = ['yes', 'designated', 'permissive', 'discouraged', 'hov', ...CAR_CLASSES];

/** `unsaid` also stands for a value such as `unknown`, which neither opens nor closes. */
export type Access = 'public' | 'local' | 'unsaid' | 'private' | 'forbidden';

const ACCESS_OF = new Map<string, Access>([
  ...PUBLIC.map((value) => [value, 'public'] as const),
  ...LOCAL.map((value) => [value, 'local'] as const),
  ...PRIVATE.map((value) => [value, 'private'] as const),
  ...FORBIDDEN.map((value) => [value, 'forbidden'] as const),
]);
const MOST_OPEN_FIRST: readonly Access[] = ['public', 'local', 'unsaid', 'private', 'forbidden'];

/** The value of the first of these keys that is present. */
export function firstValue(tags: Tags, keys: readonly string[]): string | undefined {
  for (const key of keys) if (tags[key] !== undefined) return tags[key];
  return undefined;
}

/** A value may be a list, such as `agricultural;forestry`. */
export function itemsOf(value: string): string[] {
  return value.toLowerCase().match(/[^;,\s]+/g) ?? [];
}

/** What the first of these keys that is present says. In a list, the most open item decides. */
export function accessOf(tags: Tags, keys: readonly string[] = ACCESS_KEYS): Access {
  const value = firstValue(tags, keys);
  if (value === undefined) return 'unsaid';
  const items = itemsOf(value).map((item) => ACCESS_OF.get(item) ?? 'unsaid');
  return MOST_OPEN_FIRST.find((access) => items.includes(access)) ?? 'unsaid';
}

export function shutsCarsOut(access: Access): boolean {
  return access === 'private' || access === 'forbidden';
}

export function letsCarsIn(access: Access): boolean {
  return access === 'public' || access === 'local';
}

/** Each key after its form for one direction, which overrides it. */
export function directedKeys(keys: readonly string[], direction: 'forward' | 'backward'): string[] {
  return keys.flatMap((key) => [`${key}:${direction}`, key]);
}
