import { indexOfSorted } from '../model/collections.js';
import { InputError, quote } from '../model/errors.js';
import type { AnyMap } from '../model/map.js';
import { Random } from '../model/random.js';
import { Regions } from '../model/regions.js';
import type { Named, Trip } from '../model/route.js';
import { Reach } from './routes.js';

/**
 * Gives `count` of the trips, evenly spread, a goal that their start cannot reach, and leaves the rest as
 * they are. Where moves go one way, a start may reach every place; then `mayMoveStart` lets it go to a region
 * with no way out.
 */
export function withUnreachableGoals(
  map: AnyMap,
  trips: readonly Named<Trip>[],
  count: number,
  seed: number,
  mayMoveStart: boolean,
): Named<Trip>[] {
  const random = new Random(seed + 1);
  const reach = new Reach(map);
  const open = Int32Array.from({ length: map.nodeCount }, (_, node) => node).filter((node) =>
    map.isOpen(node),
  );
  let deadEnd: Int32Array | undefined;
  return trips.map((trip, index) => {
    if (Math.floor(((index + 1) * count) / trips.length) === Math.floor((index * count) / trips.length))
      return trip;
    let start = map.find(trip.start);
    if (mayMoveStart && reach.from(start).length === open.length) {
      deadEnd ??= regionWithNoWayOut(map);
      start = random.pick(deadEnd);
    }
    const reached = reach.from(start);
    if (reached.length === open.length)
      throw new InputError(
        `--unreachable: on map ${quote(map.name)}, every walkable place can be reached, so no route lacks a path`,
      );
    const goal = nthMissing(open, reached, random.below(open.length - reached.length));
    return { name: `unreachable-${index + 1}`, start: map.placeOf(start), goal: map.placeOf(goal) };
  });
}

function regionWithNoWayOut(map: AnyMap): Int32Array {
  const regions = new Regions(map);
  return regions.nodesOf(regions.sizes.length - 1);
}

/**
 * Returns the `n`th element of `all`, counted from 0, that is not in `some`. Both arrays are in ascending
 * order.
 */
function nthMissing(all: Int32Array, some: Int32Array, n: number): number {
  // The binary search counts the elements of `some` that have at most `n` missing elements before them.
  let low = 0;
  let high = some.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (indexOfSorted(all, some[middle]) - middle <= n) low = middle + 1;
    else high = middle;
  }
  return all[n + low];
}
