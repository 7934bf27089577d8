import type { Cell, Place, Query } from './types.js';

export interface Quest {
  readonly name: string;
  readonly pickup: Place;
  readonly deliver: Place;
}

/** A change blocks or opens a cell of a grid, or all the edges from one node of a graph to another. */
export type ChangeTarget = Cell | readonly [from: Place, to: Place];

export interface Change {
  /** The change applies once the agent has made this many moves in all. */
  readonly after: number;
  readonly block: readonly ChangeTarget[];
  readonly open: readonly ChangeTarget[];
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
