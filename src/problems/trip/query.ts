// This file reads the keys of a route that make up a query.

import { z } from 'zod';
import { place } from '../../maps/places.js';
import { abilitiesFor, resolveQuery } from '../../maps/query.js';
import type { QueriedTrip } from '../../maps/route.js';
import { DISTANCES, formatPlace, type Place, type Query } from '../../maps/types.js';
import { DataError, InputError } from '../../util/errors.js';
import { formatCount } from '../../util/messages.js';
import { numeric } from '../../util/schema.js';
import { asBoolean } from '../../util/values.js';
import type { ParsedRoute, PlaceReader } from '../kind.js';

/** A search with a range measures the way to every goal from each place that it expands. */
export const MAX_GOALS = 10_000;
export const MAX_AVOIDED = 1_000_000;

type Places = z.ZodType<Place[] | undefined, readonly Place[] | undefined>;

export const QUERY_KEYS = {
  goals: z.array(place).min(1).max(MAX_GOALS).optional() as Places,
  range: numeric(z.number().min(0)).optional(),
  closest: (z.preprocess(asBoolean, z.boolean()) as z.ZodType<boolean, boolean>).optional(),
  distance: z.enum(DISTANCES).optional(),
  avoid: z.array(place).max(MAX_AVOIDED).optional() as Places,
};

/** A query that asks nothing more than a plain route does is left out, so that the two have one hash. */
export function readTrip(
  route: ParsedRoute<typeof QUERY_KEYS>,
  { map, openPlace, within }: PlaceReader,
): QueriedTrip {
  const { goal, goals, range, closest, distance, avoid } = route;
  if (goal != null && goals)
    throw new DataError(['goals'], 'takes the place of goal; give only one of the two');
  if (goal == null && !goals) throw new DataError(['goal'], 'is missing');
  const start = openPlace(route.start, ['start']);
  if (!(goals || range || closest || avoid)) return { start, goal: openPlace(goal as Place, ['goal']) };
  try {
    const given = resolveQuery(map, start, {
      goals: goals ?? [goal as Place],
      range,
      closest,
      distance,
      avoid,
    });
    const query = { ...given, goals: distinct(given.goals), avoid: distinct(given.avoid) };
    return { start, goal: query.goals[0], ...(abilitiesFor(query).length > 0 && { query }) };
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    return within(error.path[0] === 'goals' && !goals ? ['goal'] : error.path, () => {
      throw new InputError(error.reason);
    });
  }
}

export function describeQuery({ goals, range, closest, avoid }: Query): string {
  const goal = goals.length > 1 ? `any of ${goals.length} goals` : formatPlace(goals[0]);
  return [
    range > 0 ? `within ${range} of ${goal}` : goal,
    closest && 'or the closest place',
    avoid.length > 0 && `avoiding ${formatCount(avoid.length, 'place')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function distinct(places: readonly Place[]): Place[] {
  return [...new Map(places.map((one) => [formatPlace(one), one])).values()];
}
