// `check` keeps its routes as a route file holds them, and asks what the reader makes of them. So a saved failure
// poses the very problems that failed.

import type { AnyMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import {
  ABILITIES,
  type Ability,
  type Cell,
  type ChangeTarget,
  formatPlace,
  type Place,
  type Query,
  type Update,
} from '../../maps/types.js';
import { hasUpdate } from '../../problems/changes/scenario.js';
import type { Problem } from '../../problems/kind.js';
import { readRoute } from '../../problems/read-route.js';
import { plural } from '../../reports/units.js';
import { groupBy } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { inProse } from '../../util/messages.js';

/** A route is a trip with or without a query, a movement range (`reach`), a field (`starts`), or many `agents`. */
export interface CaseRoute extends Partial<Trip>, Partial<Query> {
  readonly reach?: number;
  readonly starts?: readonly Place[];
  readonly agents?: readonly Trip[];
  /** The update is made before the route is asked, and stays for the later routes. */
  readonly update?: Partial<Update>;
}

export function problemOf(route: CaseRoute, map: AnyMap): Problem {
  return readRoute(route, 1, map).problem;
}

/** Returns `undefined` if the reader refuses its data. */
export function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function fitsMap(route: CaseRoute, map: AnyMap): boolean {
  return unlessRefused(() => problemOf(route, map)) !== undefined;
}

export function hasUpdates(routes: readonly CaseRoute[]): boolean {
  return routes.some(hasUpdate);
}

/** A change is one item of an update. */
export interface CaseChange {
  readonly list: keyof Update;
  readonly target: ChangeTarget;
}

const LISTS = ['block', 'open'] as const;

export function changesOf({ update }: CaseRoute): CaseChange[] {
  return LISTS.flatMap((list) => update?.[list]?.map((target) => ({ list, target })) ?? []);
}

export function withChanges(route: CaseRoute, changes: readonly CaseChange[]): CaseRoute {
  const { update: _update, ...rest } = route;
  const lists = [...groupBy(changes, ({ list }) => list)].map(([list, own]) => [
    list,
    own.map(({ target }) => target),
  ]);
  return changes.length > 0 ? { update: Object.fromEntries(lists), ...rest } : rest;
}

export function isCell(target: ChangeTarget): target is Cell {
  return typeof target[0] === 'number';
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

export function agentsOf({ agents = [] }: CaseRoute): readonly Trip[] {
  return agents;
}

export function withGoals(route: CaseRoute, goals: readonly Place[]): CaseRoute {
  const { start, goal: _goal, goals: _goals, ...rest } = route;
  return { start, ...(goals.length === 1 ? { goal: goals[0] } : { goals }), ...rest };
}

export function withPlacesMoved(route: CaseRoute, move: (place: Place) => Place): CaseRoute {
  const { start, goal, starts, goals, avoid, agents } = route;
  const changes = changesOf(route).map(({ list, target }) => ({
    list,
    target: (isCell(target) ? move(target) : target.map(move)) as ChangeTarget,
  }));
  return {
    ...withChanges(route, changes),
    ...(start && { start: move(start) }),
    ...(goal && { goal: move(goal) }),
    ...(starts && { starts: starts.map(move) }),
    ...(goals && { goals: goals.map(move) }),
    ...(avoid && { avoid: avoid.map(move) }),
    ...(agents && { agents: agents.map((agent) => ({ start: move(agent.start), goal: move(agent.goal) })) }),
  };
}

const MAX_LISTED_PLACES = 6;

/** A generated route may list a place twice. */
function formatPlaces(places: readonly Place[], conjunction: string): string {
  return listed([...new Set(places.map(formatPlace))], conjunction);
}

export function listed(names: readonly string[], conjunction: string): string {
  const others = names.length - MAX_LISTED_PLACES;
  const words = [...names.slice(0, MAX_LISTED_PLACES), ...(others > 0 ? [plural(others, 'other')] : [])];
  return inProse(words, conjunction);
}

/** A route form holds what differs between the kinds of route. */
interface RouteForm {
  /** The words follow "from". */
  describe(route: CaseRoute): string;
  /** Returns a route that asks the same as the model, between the ends of the first trips. */
  withEnds(model: CaseRoute, trips: readonly Trip[]): CaseRoute;
}

/** A route has the form of the first of these keys that it gives. */
const FORMS = {
  agents: {
    describe({ agents = [] }) {
      const trips = agents.map(({ start, goal }) => `${formatPlace(start)} to ${formatPlace(goal)}`);
      return `${listed(trips, 'and')}, as ${plural(agents.length, 'agent')}`;
    },
    withEnds: (model, trips) => ({ agents: trips.slice(0, agentsOf(model).length) }),
  },
  starts: {
    describe: (route) =>
      `${formatPlaces(startsOf(route), 'and')} to ${formatPlaces(goalsOf(route), 'or')}, as a field`,
    withEnds: (model, [{ start, goal }]) => ({ ...model, starts: [start], goal }),
  },
  reach: {
    describe: ({ start, reach }) => `${formatPlace(start as Place)} with a reach of ${reach}`,
    withEnds: (model, [{ start }]) => ({ ...model, start }),
  },
  start: {
    describe(route) {
      const { start, range, closest, distance, avoid } = route;
      return [
        `${formatPlace(start as Place)} to ${range ? `within ${range} of ` : ''}${formatPlaces(goalsOf(route), 'or')}`,
        ...(closest ? ['or the closest place'] : []),
        ...(distance ? [`by ${distance} distance`] : []),
        ...(avoid ? [`avoiding ${formatPlaces(avoid, 'and')}`] : []),
      ].join(', ');
    },
    withEnds: (model, [{ start, goal }]) => withGoals({ ...model, start }, goalsOf(model).with(0, goal)),
  },
} satisfies Partial<Record<keyof CaseRoute, RouteForm>>;

function formOf(route: CaseRoute): RouteForm {
  return FORMS[Object.keys(FORMS).find((key) => key in route) as keyof typeof FORMS];
}

export function describeRoute(route: CaseRoute): string {
  return formOf(route).describe(route);
}

export function withEnds(model: CaseRoute, trips: readonly Trip[]): CaseRoute {
  return formOf(model).withEnds(model, trips);
}
