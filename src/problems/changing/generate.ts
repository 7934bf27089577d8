import { randomRoutes } from '../../generate/routes.js';
import { InputError, quote } from '../../model/errors.js';
import type { AnyMap } from '../../model/map.js';
import { obstruct } from '../../planners/obstruct.js';

/** A route of a move or two has no way ahead to close, so spare ones are drawn. */
export function changingRoutes(
  map: AnyMap,
  { count, size, seed }: Record<'count' | 'size' | 'seed', number>,
  region?: Int32Array,
): object[] {
  for (const drawn of [count, 4 * count + 50]) {
    const routes = obstruct(map, randomRoutes(map, drawn, seed, region), size).filter(
      (route) => route.changes.length > 0,
    );
    if (routes.length >= count) return routes.slice(0, count);
  }
  throw new InputError(`the routes of map ${quote(map.name)} are too short for a change to cross them`);
}
