// A query is checked against its map here, for route files and for the library alike.

import { DataError, type DataPath, InputError, quote } from '../util/errors.js';
import type { AnyMap } from './map.js';
import { type Ability, type Distance, type Place, type Query, samePlace } from './types.js';

export function defaultDistance(map: AnyMap): Distance {
  if (map.type !== 'grid') return 'euclidean';
  return map.movement.diagonal === null ? 'manhattan' : 'chebyshev';
}

/** A plain route asks this query. */
export function plainQuery(map: AnyMap, goal: Place): Query {
  return { goals: [goal], range: 0, closest: false, distance: defaultDistance(map), avoid: [] };
}

/** Returns the place as the map writes it. Throws an `InputError` if it is no place for that role. */
export function resolvePlace(map: AnyMap, place: Place, role: string, mayBeBlocked: boolean): Place {
  const isCell = Array.isArray(place) && map.position(place) !== undefined;
  if (mayBeBlocked && isCell) return place;
  const node = map.nodeAt(place, role);
  return map.type === 'mesh' ? place : map.placeOf(node);
}

/**
 * Fills in the defaults, and writes each place as the map does. `start` must be open, and be written so
 * already. Throws a `DataError` whose path starts with `at`.
 */
export function resolveQuery(
  map: AnyMap,
  start: Place,
  given: Partial<Query> & Pick<Query, 'goals'>,
  at: DataPath = [],
): Query {
  const { range = 0, closest = false, distance = defaultDistance(map), avoid = [] } = given;
  if (given.goals.length === 0) throw new DataError([...at, 'goals'], 'must not be empty');
  const isMeasured = range > 0 || closest;
  if (isMeasured && map.position(start) === undefined)
    throw new DataError(
      [...at, range > 0 ? 'range' : 'closest'],
      `measures distances, and graph ${quote(map.name)} has no coordinates`,
    );
  const resolve = (place: Place, path: DataPath, role: string, mayBeBlocked: boolean): Place => {
    try {
      return resolvePlace(map, place, role, mayBeBlocked);
    } catch (error) {
      throw error instanceof InputError ? new DataError([...at, ...path], error.message) : error;
    }
  };
  return {
    goals: given.goals.map((goal, index) => resolve(goal, ['goals', index], 'goal', isMeasured)),
    range,
    closest,
    distance,
    avoid: avoid
      .map((place, index) => resolve(place, ['avoid', index], 'place', true))
      .filter((place) => !samePlace(place, start)),
  };
}

/** Lists what a pathfinder must be able to do to answer the query. A plain route needs nothing. */
export function abilitiesFor({ goals, range, closest, avoid }: Query): Ability[] {
  const needed: Ability[] = [];
  if (goals.length > 1) needed.push('goals');
  if (range > 0) needed.push('range');
  if (closest) needed.push('closest');
  if (avoid.length > 0) needed.push('avoid');
  return needed;
}
