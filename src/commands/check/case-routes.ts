// `check` keeps its routes as a route file holds them, and asks what the reader makes of them. So a saved failure
// poses the very problems that failed.

import type { AnyMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import { ABILITIES, type Ability, formatPlace, type Place, type Query } from '../../maps/types.js';
import type { Problem } from '../../problems/kind.js';
import { readRoute } from '../../problems/read-route.js';
import { plural } from '../../reports/units.js';
import { DataError } from '../../util/errors.js';
import { inProse } from '../../util/messages.js';

/** A route is a trip with or without a query, a movement range (`reach`), or a field (`starts`). */
export interface CaseRoute extends Partial<Trip>, Partial<Query> {
  readonly reach?: number;
  readonly starts?: readonly Place[];
}

export function problemOf(route: CaseRoute, map: AnyMap): Problem {
  return readRoute(route, 1, map).problem;
}

/** A simplification may leave a route that starts in a wall, or that names a node which is gone. */
export function fitsMap(route: CaseRoute, map: AnyMap): boolean {
  try {
    problemOf(route, map);
    return true;
  } catch (error) {
    if (error instanceof DataError) return false;
    throw error;
  }
}

/** Each ability has the name of the key that asks for it, except that `starts` asks for a field. */
export function abilitiesAsked(route: CaseRoute): Ability[] {
  return ABILITIES.filter((ability) => (ability === 'field' ? 'starts' : ability) in route);
}

export function startsOf({ start, starts }: CaseRoute): readonly Place[] {
  return starts ?? [start as Place];
}

export function goalsOf({ goal, goals }: CaseRoute): readonly Place[] {
  return goals ?? (goal === undefined ? [] : [goal]);
}

export function withGoals(route: CaseRoute, goals: readonly Place[]): CaseRoute {
  const { start, goal: _goal, goals: _goals, ...rest } = route;
  return { start, ...(goals.length === 1 ? { goal: goals[0] } : { goals }), ...rest };
}

/** Returns a route that asks the same as the model, between other ends. */
export function withEnds(model: CaseRoute, { start, goal }: Trip): CaseRoute {
  if (model.starts) return { starts: [start], goal };
  if (model.reach !== undefined) return { ...model, start };
  return withGoals({ ...model, start }, goalsOf(model).with(0, goal));
}

export function withPlacesMoved(route: CaseRoute, move: (place: Place) => Place): CaseRoute {
  const { start, goal, starts, goals, avoid } = route;
  return {
    ...route,
    ...(start && { start: move(start) }),
    ...(goal && { goal: move(goal) }),
    ...(starts && { starts: starts.map(move) }),
    ...(goals && { goals: goals.map(move) }),
    ...(avoid && { avoid: avoid.map(move) }),
  };
}

const MAX_LISTED_PLACES = 6;

/** A generated route may list a place twice. */
function formatPlaces(places: readonly Place[], conjunction: string): string {
  const names = [...new Set(places.map(formatPlace))];
  const others = names.length - MAX_LISTED_PLACES;
  const words = [...names.slice(0, MAX_LISTED_PLACES), ...(others > 0 ? [plural(others, 'other')] : [])];
  return inProse(words, conjunction);
}

/** The words follow "from". */
export function describeRoute(route: CaseRoute): string {
  const { starts, reach, range, closest, distance, avoid } = route;
  const from = formatPlaces(startsOf(route), 'and');
  if (reach !== undefined) return `${from} with a reach of ${reach}`;
  return [
    `${from} to ${range ? `within ${range} of ` : ''}${formatPlaces(goalsOf(route), 'or')}`,
    ...(starts ? ['as a field'] : []),
    ...(closest ? ['or the closest place'] : []),
    ...(distance ? [`by ${distance} distance`] : []),
    ...(avoid ? [`avoiding ${formatPlaces(avoid, 'and')}`] : []),
  ].join(', ');
}
