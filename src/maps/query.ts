// A query is checked against its map here, for route files and for the library alike.

import { DataError, type DataPath, InputError, quote } from '../util/errors.js';
import type { AnyMap } from './map.js';
import { type Ability, type Distance, type Place, type Query, samePlace } from './types.js';

export function defaultDistance(map: AnyMap): Distance {
  if (map.type === 'graph') return 'euclidean';
  return map.movement.diagonal === null ? 'manhattan' : 'chebyshev';
}

/** A plain route asks this query. */
export function plainQuery(map: AnyMap, goal: Place): Query {
  return { goals: [goal], range: 0, closest: false, distance: defaultDistance(map), avoid: [] };
}

/**
 * Fills in the defaults, and writes each place as the map does. `start` must be open, and be written so
 * already. Throws a `DataError` whose path starts at the query.
 */
export function resolveQuery(map: AnyMap, start: Place, given: Partial<Query> & Pick<Query, 'goals'>): Query {
  const { range = 0, closest = false, distance = defaultDistance(map), avoid = [] } = given;
  if (given.goals.length === 0) throw new DataError(['goals'], 'must not be empty');
  const isMeasured = range > 0 || closest;
  if (isMeasured && map.position(start) === undefined)
    throw new DataError(
      [range > 0 ? 'range' : 'closest'],
      `measures distances, and graph ${quote(map.name)} has no coordinates`,
    );
  const resolve = (place: Place, at: DataPath, role: string, mayBeBlocked: boolean): Place => {
    if (mayBeBlocked && map.position(place) !== undefined) return place;
    try {
      return map.placeOf(map.nodeAt(place, role));
    } catch (error) {
      throw error instanceof InputError ? new DataError(at, error.message) : error;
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
