// Which ways a car may use, after OSRM's car profile. docs/roads.md lists where the two differ.
import {
  ACCESS_KEYS,
  accessOf,
  CAR_CLASSES,
  directedKeys,
  firstValue,
  letsCarsIn,
  shutsCarsOut,
  type Tags,
} from './access.js';
import { sizeCheck } from './car-size.js';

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
  // Its direction changes with the hour, so no route can rely on it.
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

/** The directions in which a way is meant for cars, be it open to them or not. */
export function carDirections(tags: Tags): number {
  const { highway = '', route } = tags;
  if (tags.area === 'yes' || NEVER_DRIVABLE.has(highway)) return 0;
  if (DRIVABLE.has(highway) || route === 'shuttle_train') return FORWARD | BACKWARD;
  // Many ferries take only passengers, so one must say that it takes cars, or which class of road it continues.
  if (route === 'ferry')
    return letsCarsIn(accessOf(tags)) || DRIVABLE.has(tags.ferry ?? '') ? FORWARD | BACKWARD : 0;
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

/** The directions that a way's access tags leave open to a car. */
export function permittedDirections(tags: Tags): number {
  if (tags.service === 'emergency_access') return 0;
  return directionsWhere(({ accessKeys, hovKeys }) => {
    const hasOnlyHovLanes = /^designated(\|designated)*$/.test(firstValue(tags, hovKeys) ?? '');
    return !hasOnlyHovLanes && !shutsCarsOut(accessOf(tags, accessKeys));
  });
}

/** The directions in which a car is within a way's limits of size and weight. */
export function fittingDirections(tags: Tags): number {
  return directionsWhere(({ fitsCar }) => fitsCar(tags));
}

/** The directions in which cars flow along a way. */
export function flowDirections(tags: Tags): number {
  for (const key of ONEWAY_KEYS) {
    const directions = ONEWAY.get(tags[key]?.trim().toLowerCase() ?? '');
    if (directions !== undefined) return directions;
  }
  const isOnewayByNature =
    tags.junction === 'roundabout' || tags.junction === 'circular' || tags.highway === 'motorway';
  return isOnewayByNature ? FORWARD : FORWARD | BACKWARD;
}

/** Whether access or direction depends on the hour, the season or the like. */
export function isConditional(tags: Tags): boolean {
  return firstValue(tags, CONDITIONAL_KEYS) !== undefined;
}
