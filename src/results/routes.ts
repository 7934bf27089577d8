// This file groups rows by route, and works out what follows from the rows of one route together.

import { samePlace } from '../maps/types.js';
import type { Problem } from '../problems/kind.js';
import { hasOwnOptimum, kindCalled, kindOf, type MetricField } from '../problems/kinds.js';
import { hashOf } from '../util/hash.js';
import { isAnswered, type Row, type StoredPath } from './schema.js';

/** A route's rows stand together, and a file may hold the same route twice. */
export function belongsTo(route: readonly Row[], row: Row): boolean {
  return route.every(
    ({ mapHash, routeHash, route: name, algorithm }) =>
      mapHash === row.mapHash &&
      routeHash === row.routeHash &&
      name === row.route &&
      algorithm !== row.algorithm,
  );
}

export function rowsByRoute(rows: readonly Row[]): Row[][] {
  const routes: Row[][] = [];
  for (const row of rows) {
    const current = routes.at(-1);
    if (current && belongsTo(current, row)) current.push(row);
    else routes.push([row]);
  }
  return routes;
}

/**
 * Returns each row's cost over the route's optimum, less one. Where the optimum was not searched for, an optimal
 * algorithm's cost stands in. A kind with a scoring goes by its lower bound.
 */
export function excessCosts(route: readonly Row[]): (number | null)[] {
  const optimum = kindCalled(route[0].kind).terms.scoring
    ? floorOf(route)
    : (route[0].optimalCost ??
      route.find(({ guarantee, status }) => guarantee === 'optimal' && status === 'ok')?.cost);
  const isKnown =
    optimum && optimum > 0 && !route.some((row) => row.status !== 'gave-up' && hasOwnOptimum(row));
  return route.map(({ cost }) => (isKnown && cost !== null ? cost / optimum - 1 : null));
}

/** Paths that fall short may end at different places, and then their costs cannot be compared. */
export function haveSameEnd({ end: one }: Pick<Row, 'end'>, { end: other }: Pick<Row, 'end'>): boolean {
  return one && other ? samePlace(one, other) : !one && !other;
}

/**
 * Returns 1 if the row's answer arrives and 0 if it does not, or for many units the share that arrive. The result is
 * `null` if the algorithm did not take the route.
 */
export function arrivalOf(row: Row): number | null {
  const { status, shortBy, units, reached } = row;
  if (status === 'unsupported') return null;
  if (!isAnswered(row) && status !== 'gave-up') return 0;
  return units ? (reached ?? 0) / units : Number(status === 'ok' && !shortBy);
}

/** Returns the lower bound on the cost, if the route's kind has a scoring and any row gives the bound. */
export function floorOf(route: readonly Row[]): number | undefined {
  const field = kindCalled(route[0].kind).terms.scoring?.floor as MetricField | undefined;
  return field && (route.find((row) => row[field] !== null)?.[field] as number | undefined);
}

/** A row and its stored path have the same key. */
export function pathKey({ mapHash, routeHash, algorithm }: Row | StoredPath): string {
  return `${mapHash} ${routeHash} ${algorithm}`;
}

/** Where a plain route's optimum was not searched for, an optimal answer or a verified "no path" shows it. */
export function optimumAmong(rows: readonly Row[]): number | undefined {
  const proof = rows.find(
    ({ status, guarantee }) => status === 'no-path' || (status === 'ok' && guarantee === 'optimal'),
  );
  return proof && (proof.cost ?? Infinity);
}

/** Stored runs are matched by this hash and by `suiteHash`, so what goes into them must never change. */
export function routeHash(problem: Problem): string {
  // Before the first update, a route of a scenario is like any other.
  const epoch = problem.epoch?.number ? problem.epoch : undefined;
  return hashOf('r', [
    ...Object.values(kindOf(problem).key(problem)),
    ...(epoch ? [epoch.hash, epoch.since] : []),
  ]);
}

/** Each part of a suite is a map's hash, with the hashes of its routes. */
export function suiteHash(parts: readonly (readonly [string, readonly string[]])[]): string {
  return hashOf('s', parts);
}
