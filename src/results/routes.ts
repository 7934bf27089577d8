import { type KindField, kindsOfRow, scoringOf } from '../problems/kinds.js';
import type { Row, StoredPath } from './schema.js';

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

export function isOnChangingMap(row: Row): boolean {
  return kindsOfRow(row).some(({ changesMap }) => changesMap);
}

/**
 * For the rows of one route: each path's cost over the optimum, less one.
 * Where the optimum was not searched for, an optimal algorithm's cost stands in. A kind with a floor of its own goes by that.
 */
export function excessCosts(route: readonly Row[]): (number | null)[] {
  const optimum = scoringOf(route[0])
    ? floorOf(route)
    : (route[0].optimalCost ??
      route.find(({ guarantee, status }) => guarantee === 'optimal' && status === 'ok')?.cost);
  const isKnown = optimum && optimum > 0 && !route.some(isOnChangingMap);
  return route.map(({ cost }) => (isKnown && cost !== null ? cost / optimum - 1 : null));
}

/** For a route of a kind with a `Scoring`: what no cost is under, if any row says. */
export function floorOf(route: readonly Row[]): number | undefined {
  const field = scoringOf(route[0])?.floor as KindField | undefined;
  return field && (route.find((row) => row[field] !== null)?.[field] as number | undefined);
}

/** The same for a row and for its stored path. */
export function walkKey({ mapHash, routeHash, algorithm }: Row | StoredPath): string {
  return `${mapHash} ${routeHash} ${algorithm}`;
}

/** For a plain route whose optimum was not searched for: what its rows show of it. */
export function optimumAmong(rows: readonly Row[]): number | undefined {
  const proof = rows.find(
    ({ status, guarantee }) => status === 'no-path' || (status === 'ok' && guarantee === 'optimal'),
  );
  return proof && (proof.cost ?? Infinity);
}
