// A run stores the queries of the routes whose paths it stores, so that a report can draw them and ask them again.

import type { SearchProblem } from '../maps/route.js';
import type { Problem } from '../problems/kind.js';
import { isPlain, isSearchProblem } from '../problems/kinds.js';
import { routeHash } from './routes.js';
import type { Row, StoredQuery } from './schema.js';

const MAX_QUERY_PLACES = 200_000;

/** A route's rows and its stored query have the same key. */
export function routeKey(route: Pick<Row, 'mapHash' | 'routeHash'>): string {
  return `${route.mapHash} ${route.routeHash}`;
}

function countPlaces({ query, starts = [] }: StoredQuery): number {
  return query ? query.goals.length + query.avoid.length : starts.length;
}

/** Chooses the queries to store: each once, and whole or not at all. */
export class QuerySelector {
  private readonly keys: Set<string>;
  private places: number;

  constructor(stored: readonly StoredQuery[] = []) {
    this.keys = new Set(stored.map(routeKey));
    this.places = stored.reduce((sum, query) => sum + countPlaces(query), 0);
  }

  select(row: Row, problem: Problem): StoredQuery[] {
    if (
      problem.epoch?.number ||
      isPlain(problem) ||
      !isSearchProblem(problem) ||
      this.keys.has(routeKey(row))
    )
      return [];
    const { kind, start, goal, epoch, ...asked } = problem as SearchProblem & Problem;
    const stored = { mapHash: row.mapHash, routeHash: row.routeHash, ...asked };
    if (this.places + countPlaces(stored) > MAX_QUERY_PLACES) return [];
    this.keys.add(routeKey(row));
    this.places += countPlaces(stored);
    return [stored];
  }
}

/**
 * Returns the problem that the row was timed on, or `undefined` if the run does not hold all of it. The route's hash
 * decides, so a plain route can never stand in for a query.
 */
export function problemOf(row: Row, stored: StoredQuery | undefined): SearchProblem | undefined {
  const { mapHash, routeHash: _, ...asked } = stored ?? {};
  const problem = { kind: row.kind, start: row.start, goal: row.goal, ...asked };
  return isSearchProblem(problem) && routeHash(problem) === row.routeHash ? problem : undefined;
}
