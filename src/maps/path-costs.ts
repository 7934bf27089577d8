// This file works out what a path costs from the map's own `neighbors`.

import type { AnyMap } from './map.js';
import { type Place, samePlace } from './types.js';

/** Returns the cost of the cheapest single move between two places, or `Infinity` if there is none. */
export function moveCost(map: AnyMap, from: Place, to: Place): number {
  return (map.neighbors(from) as [Place, number][]).reduce(
    (least, [next, cost]) => (samePlace(next, to) ? Math.min(least, cost) : least),
    Infinity,
  );
}

export function pathCost(map: AnyMap, path: readonly Place[]): number {
  return path.slice(1).reduce((sum, end, step) => sum + moveCost(map, path[step], end), 0);
}
