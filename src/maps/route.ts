import type { Place, Query, Update } from './types.js';

export interface Quest {
  readonly name: string;
  readonly pickup: Place;
  readonly deliver: Place;
}

export interface Change extends Update {
  /** The change applies once the agent has made this many moves in all. */
  readonly after: number;
  readonly quests: readonly Quest[];
  /** The quests of these names are cancelled. */
  readonly cancel: readonly string[];
}

export interface Trip {
  readonly start: Place;
  readonly goal: Place;
}

/** A trip with a query has the query's first goal as its own. A plain trip has no query. */
export interface QueriedTrip extends Trip {
  readonly query?: Query;
}

/** The unit asks where it can go for at most this cost. */
export interface Reach {
  readonly start: Place;
  readonly reach: number;
}

/** Each unit needs a path from its own start to the one goal. Units may share places. */
export interface UnitGroup {
  readonly starts: readonly Place[];
  readonly goal: Place;
}

/** A pathfinder answers these problems on a map that does not change. */
export type SearchProblem = (QueriedTrip | Reach | UnitGroup) & {
  readonly kind: string;
  readonly start: Place;
  readonly goal: Place | null;
};

export function startsOf(problem: SearchProblem): readonly Place[] {
  return 'starts' in problem ? problem.starts : [problem.start];
}

export function queryOf(problem: SearchProblem): Query | undefined {
  return 'query' in problem ? problem.query : undefined;
}

export function goalsOf(problem: SearchProblem): readonly Place[] {
  return queryOf(problem)?.goals ?? (problem.goal === null ? [] : [problem.goal]);
}

export interface Tour {
  readonly start: Place;
  /** The goal is `null` if the tour may end anywhere. */
  readonly goal: Place | null;
  readonly quests: readonly Quest[];
}

/**
 * The map changes while the agent moves. The route is a trip if it never has a quest, and otherwise a tour.
 */
export interface ChangingTour extends Tour {
  /** The changes are in the order in which they apply. */
  readonly changes: readonly Change[];
}

export type Named<Route> = Route & { readonly name: string };

/** The agents move at once, and must not collide. */
export interface AgentGroup {
  readonly agents: readonly Trip[];
}

export function hasChanges<Route extends object>(route: Route): route is Route & ChangingTour {
  return 'changes' in route;
}

/**
 * In a scenario, the map is updated between routes, and stays so. An epoch is the map as it stands between two
 * updates. Each update lists only targets whose state it alters, so swapping its two lists undoes it.
 */
export interface Epoch {
  /** This many of the scenario's updates have been made. */
  readonly number: number;
  /** The route before was asked in this epoch. The updates since then are timed with this route. */
  readonly since: number;
  /** The hash covers the updates so far. */
  readonly hash: string;
}

/** Lists the updates that lead from one epoch to another, which may be an earlier one. */
export function updatesBetween(updates: readonly Update[], from: number, to: number): Update[] {
  if (from <= to) return updates.slice(from, to);
  return updates
    .slice(to, from)
    .reverse()
    .map(({ block, open }) => ({ block: open, open: block }));
}
