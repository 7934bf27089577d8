// This file decides from its tags where a car may drive, as OSRM's car profile does. docs/maps.md lists the differences:
// for example, a private road is closed here, where OSRM gives it a penalty.

export type Tags = Record<string, string | undefined>;

/** A car belongs to these classes, listed from the most specific. */
const CAR_CLASSES = ['motorcar', 'motor_vehicle', 'vehicle'];
export const ACCESS_KEYS = [...CAR_CLASSES, 'access'];

/** These values admit nobody, or only traffic other than private cars. */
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
/** These values admit only the cars of certain people. */
const PRIVATE = ['private', 'permit', 'residents', 'delivery'];
/** These values admit any car that has business there. */
const LOCAL = ['destination', 'customers'];
const PUBLIC = ['yes', 'designated', 'permissive', 'discouraged', 'hov', ...CAR_CLASSES];

/** `unspecified` also stands for a value such as `unknown`, which neither opens nor closes. */
export type Access = 'public' | 'local' | 'unspecified' | 'private' | 'forbidden';

const ACCESS_OF = new Map<string, Access>([
  ...PUBLIC.map((value) => [value, 'public'] as const),
  ...LOCAL.map((value) => [value, 'local'] as const),
  ...PRIVATE.map((value) => [value, 'private'] as const),
  ...FORBIDDEN.map((value) => [value, 'forbidden'] as const),
]);
const ACCESS_BY_OPENNESS: readonly Access[] = ['public', 'local', 'unspecified', 'private', 'forbidden'];

/** Returns the value of the first of these keys that is present. */
export function firstValue(tags: Tags, keys: readonly string[]): string | undefined {
  for (const key of keys) if (tags[key] !== undefined) return tags[key];
  return undefined;
}

/** A value may be a list, such as `agricultural;forestry`. */
function itemsOf(value: string): string[] {
  return value.toLowerCase().match(/[^;,\s]+/g) ?? [];
}

/** The first of these keys that is present decides. If its value is a list, the most open item counts. */
function accessOf(tags: Tags, keys: readonly string[] = ACCESS_KEYS): Access {
  const value = firstValue(tags, keys);
  if (value === undefined) return 'unspecified';
  const items = itemsOf(value).map((item) => ACCESS_OF.get(item) ?? 'unspecified');
  return ACCESS_BY_OPENNESS.find((access) => items.includes(access)) ?? 'unspecified';
}

function deniesCars(access: Access): boolean {
  return access === 'private' || access === 'forbidden';
}

function allowsCars(access: Access): boolean {
  return access === 'public' || access === 'local';
}

/** Puts each key's form for this direction before the key, which it overrides. */
function directedKeys(keys: readonly string[], direction: 'forward' | 'backward'): string[] {
  return keys.flatMap((key) => [`${key}:${direction}`, key]);
}

/** OSRM's profile assumes a car of this size, in metres and tonnes. */
const CAR = { height: 2, width: 1.9, length: 4.8, weight: 2 };

const METRES_PER_INCH = 0.0254;
const TONNES_PER_POUND = 0.00045359237;

/** Returns the test of whether a car is within an element's limits in that direction. */
function sizeCheck(direction: 'forward' | 'backward'): (tags: Tags) => boolean {
  const [height, width, length, weight] = [
    ['maxheight:physical', 'maxheight'],
    ['maxwidth:physical', 'maxwidth', 'width', 'est_width'],
    ['maxlength'],
    ['maxweightrating', 'maxweight'],
  ].map((keys) => directedKeys(keys, direction));
  return (tags) =>
    isHighEnough(firstValue(tags, height)) &&
    metres(firstValue(tags, width)) > CAR.width &&
    metres(firstValue(tags, length)) >= CAR.length &&
    tonnes(firstValue(tags, weight)) >= CAR.weight;
}

function isHighEnough(limit: string | undefined): boolean {
  return metres(limit) >= CAR.height;
}

/** A value with no number, such as `default` or `none`, sets no limit. */
function amountOf(limit: string): number {
  return Number(/\d*[.,]?\d+/.exec(limit)?.[0].replace(',', '.') ?? Infinity);
}

function metres(limit: string | undefined): number {
  if (limit === undefined) return Infinity;
  const [, inches] = /(?:'|ft|feet)\s*(\d*)/.exec(limit) ?? [];
  return inches === undefined ? amountOf(limit) : (12 * amountOf(limit) + Number(inches)) * METRES_PER_INCH;
}

function tonnes(limit: string | undefined): number {
  if (limit === undefined) return Infinity;
  if (limit.includes('lbs')) return amountOf(limit.replaceAll(',', '')) * TONNES_PER_POUND;
  return limit.includes('kg') ? amountOf(limit) / 1000 : amountOf(limit);
}

const LINKED = ['motorway', 'trunk', 'primary', 'secondary', 'tertiary'];
const DRIVABLE = new Set([
  ...LINKED,
  ...LINKED.map((kind) => `${kind}_link`),
  'unclassified',
  'residential',
  'living_street',
  'service',
  'road',
  'winter_road',
  'ice_road',
]);
/** No access tag makes a road of these. */
const NEVER_DRIVABLE = new Set(['steps', 'construction', 'proposed']);
/** The values of `construction` under which a road stays open. */
const MINOR_WORKS = new Set(['no', 'widening', 'minor']);

export const FORWARD = 1;
export const BACKWARD = 2;

const ONEWAY = new Map([
  ...['yes', 'true', '1'].map((value) => [value, FORWARD] as const),
  ...['-1', 'reverse'].map((value) => [value, BACKWARD] as const),
  ...['no', 'false', '0', 'alternating'].map((value) => [value, FORWARD | BACKWARD] as const),
  // A reversible way changes direction with the hour, so no route can rely on it.
  ['reversible', 0],
]);

const ONEWAY_KEYS = [...CAR_CLASSES.map((kind) => `oneway:${kind}`), 'oneway'];
const SIDES = (['forward', 'backward'] as const).map((direction) => ({
  accessKeys: directedKeys(ACCESS_KEYS, direction),
  hovKeys: directedKeys(['hov:lanes'], direction),
  fitsCar: sizeCheck(direction),
}));
const CONDITIONAL_KEYS = [...new Set([...SIDES.flatMap(({ accessKeys }) => accessKeys), ...ONEWAY_KEYS])].map(
  (key) => `${key}:conditional`,
);

function directionsWhere(holds: (side: (typeof SIDES)[number]) => boolean): number {
  return (holds(SIDES[0]) ? FORWARD : 0) | (holds(SIDES[1]) ? BACKWARD : 0);
}

/** Returns the directions in which a way is built for cars, whatever its access tags allow. */
export function carDirections(tags: Tags): number {
  const { highway = '', route } = tags;
  if (tags.area === 'yes' || NEVER_DRIVABLE.has(highway)) return 0;
  if (DRIVABLE.has(highway) || route === 'shuttle_train') return FORWARD | BACKWARD;
  // Many ferries take only passengers, so a ferry must say that it takes cars, or which class of road it continues.
  if (route === 'ferry')
    return allowsCars(accessOf(tags)) || DRIVABLE.has(tags.ferry ?? '') ? FORWARD | BACKWARD : 0;
  return highway === '' ? 0 : directionsWhere(({ accessKeys }) => accessOf(tags, accessKeys) === 'public');
}

export function isImpassable(tags: Tags): boolean {
  return (
    tags.impassable === 'yes' ||
    tags.status === 'impassable' ||
    tags.smoothness === 'impassable' ||
    !MINOR_WORKS.has(tags.construction ?? 'no') ||
    (tags.railway === 'construction' && !tags.highway)
  );
}

/** Returns the directions that a way's access tags leave open to a car. */
export function permittedDirections(tags: Tags): number {
  if (tags.service === 'emergency_access') return 0;
  return directionsWhere(({ accessKeys, hovKeys }) => {
    const hasOnlyHovLanes = /^designated(\|designated)*$/.test(firstValue(tags, hovKeys) ?? '');
    return !hasOnlyHovLanes && !deniesCars(accessOf(tags, accessKeys));
  });
}

/** Returns the directions in which a car is within a way's limits of size and weight. */
export function fittingDirections(tags: Tags): number {
  return directionsWhere(({ fitsCar }) => fitsCar(tags));
}

/** Returns the directions that a way's one-way tags allow, stated or implied. */
export function onewayDirections(tags: Tags): number {
  for (const key of ONEWAY_KEYS) {
    const directions = ONEWAY.get(tags[key]?.trim().toLowerCase() ?? '');
    if (directions !== undefined) return directions;
  }
  const isImpliedOneway =
    tags.junction === 'roundabout' || tags.junction === 'circular' || tags.highway === 'motorway';
  return isImpliedOneway ? FORWARD : FORWARD | BACKWARD;
}

/** Tells whether access or direction depends on the hour, the season or the like. */
export function isConditional(tags: Tags): boolean {
  return firstValue(tags, CONDITIONAL_KEYS) !== undefined;
}

/** OpenStreetMap takes a barrier for closed unless it is known to open, or to be driven over or under. */
const PASSABLE = new Set([
  'no',
  'entrance',
  'gate',
  'lift_gate',
  'swing_gate',
  'sliding_gate',
  'sliding_beam',
  'bump_gate',
  'hampshire_gate',
  'sally_port',
  'toll_booth',
  'border_control',
  'checkpoint',
  'cattle_grid',
  'arch',
  'spikes',
]);

export function stopsCars(tags: Tags): boolean {
  const access = accessOf(tags);
  // On a node that is not a barrier, `private` describes a place by the road, such as a car park.
  if (tags.barrier === undefined) return access === 'forbidden';
  if (allowsCars(access)) return false;
  return (
    deniesCars(access) ||
    tags.locked === 'yes' ||
    !itemsOf(tags.barrier).every((kind) => isPassable(kind, tags))
  );
}

/** The exceptions are those of OSRM's car profile. */
function isPassable(kind: string, tags: Tags): boolean {
  switch (kind) {
    case 'kerb':
      return tags.kerb === 'lowered' || tags.kerb === 'flush' || tags.highway === 'crossing';
    case 'bollard':
      return tags.bollard === 'rising';
    case 'fence':
      return tags.sensory === 'audible' || tags.sensory === 'audio';
    case 'height_restrictor':
      return isHighEnough(tags.maxheight);
    default:
      return PASSABLE.has(kind);
  }
}
