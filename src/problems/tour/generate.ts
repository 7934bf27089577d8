import { nodesWithSuccessors, Reachability } from '../../maps/generate/routes.js';
import type { AnyMap } from '../../maps/map.js';
import type { Named, Tour } from '../../maps/route.js';
import { Random } from '../../util/random.js';
import type { GenerateRequest } from '../kind.js';

const MAX_START_TRIES = 20;

/**
 * Generates seeded routes of quests that each have a tour. A route's places can all reach each other, if the
 * map has such places.
 */
export function randomTours(
  map: AnyMap,
  { count, size, seed }: GenerateRequest,
  region?: Int32Array,
): Named<Omit<Tour, 'goal'>>[] {
  const random = new Random(seed);
  const starts = region ?? nodesWithSuccessors(map);
  const reach = new Reachability(map);
  return Array.from({ length: count }, (_, index) => {
    let start = random.pick(starts);
    for (let tries = 0; tries < MAX_START_TRIES && !reach.isWellConnected(start); tries++)
      start = random.pick(starts);
    const ahead = reach.from(start);
    // Without a well-connected start, each place is picked among those that the previous place can reach.
    let last = start;
    const nextPlace = (): number => {
      if (region) return random.pick(region);
      do last = random.pick(reach.isWellConnected(start) ? ahead : reach.from(last));
      while (reach.isWellConnected(start) && !reach.areMutuallyReachable(start, last));
      return last;
    };
    const quests = Array.from({ length: size }, (_, quest) => ({
      name: `quest-${quest + 1}`,
      pickup: map.placeOf(nextPlace()),
      deliver: map.placeOf(nextPlace()),
    }));
    return { name: `errands-${index + 1}`, start: map.placeOf(start), quests };
  });
}
