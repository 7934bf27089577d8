import { unitCovers } from '../../maps/footprint.js';
import { copyForChanges, LiveMap } from '../../maps/live-map.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Change, Trip } from '../../maps/route.js';
import type { Cell, ChangeTarget, Place } from '../../maps/types.js';
import { preparePathfinder } from '../pathfinders/registry.js';

type Closure = Pick<Change, 'after' | 'block' | 'open'>;

/** A closure is tried this many moves ahead of the agent, in order of preference. */
const MOVES_AHEAD = [3, 2, 4, 1, 5, 6, 8, 12];

/** A journey is a route as one unit walks it, on a map that changes meanwhile. */
export interface Journey {
  readonly here: Place;
  /** No closure may cover these places. */
  readonly stops: readonly Place[];
  /** Returns the rest of the way, or `null` if the route cannot be finished. */
  plan(): readonly Place[] | null;
  /** Follows the first moves of a plan. */
  walk(path: readonly Place[], moves: number): void;
}

/** Gives each trip up to `count` changes, on the way that `astar` walks. */
export function addClosures(
  original: DiscreteMap,
  trips: readonly Trip[],
  count: number,
): (Trip & { changes: Closure[] })[] {
  const live = new LiveMap(copyForChanges(original, false));
  const finder = preparePathfinder('astar', live.map);
  return trips.map((trip) => {
    const journey = {
      here: trip.start,
      stops: [trip.goal],
      plan: (): Place[] | null => finder.find(journey.here, trip.goal).path,
      walk(path: readonly Place[], moves: number): void {
        journey.here = path[moves];
      },
    };
    return { ...trip, changes: closuresOn(live, journey, count) };
  });
}

/**
 * Walks a journey, and closes the path just ahead up to `count` times. If every closure would cut the way off, one is
 * made and then reopened, so the journey can be finished. The map is left as it was.
 */
export function closuresOn(live: LiveMap, journey: Journey, count: number): Closure[] {
  const { map } = live;
  const changes: Closure[] = [];
  for (let left = count, after = 0; left > 0; left--) {
    const path = journey.plan() ?? [];
    const moves = Math.floor((path.length - 1) / (left + 1));
    const last = path.length - (map.type === 'grid' ? 2 : 1);
    if (last <= moves) break;
    journey.walk(path, moves);
    after += moves;
    const { here } = journey;
    const kept = [here, ...journey.stops];
    const candidates = MOVES_AHEAD.flatMap((distance) => {
      const ahead = Math.min(moves + distance, last);
      const wide = targetsToBlock(live, path[ahead - 1], path[ahead]).filter(
        (cell) =>
          map.type === 'graph' || !kept.some((place) => unitCovers(map.data, place as Cell, cell as Cell)),
      );
      return wide.length === 0 ? [] : [wide, wide.slice(0, 1)];
    });
    // A large unit, here and at its stops, may cover the whole path ahead.
    if (candidates.length === 0) break;
    const leavesAPath = (block: ChangeTarget[]): boolean => {
      live.apply({ block, open: [] }, here);
      if (journey.plan() !== null) return true;
      live.apply({ block: [], open: block }, here);
      return false;
    };
    const block = candidates.find(leavesAPath);
    changes.push({ after, block: block ?? candidates[0], open: [] });
    if (block === undefined) changes.push({ after, block: [], open: candidates[0] });
  }
  live.restore();
  return changes;
}

/**
 * Returns the edge on a graph. On a grid, returns the cell and the two beside it, so that agents on
 * neighbouring paths are blocked too.
 */
function targetsToBlock(live: LiveMap, from: Place, to: Place): ChangeTarget[] {
  if (live.map.type === 'graph' || typeof from === 'string' || typeof to === 'string') return [[from, to]];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return [0, 1, -1]
    .map((side): Cell => [to[0] + side * dy + 0, to[1] - side * dx + 0])
    .filter((cell) => live.isOpen(cell));
}
