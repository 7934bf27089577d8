import { unitCovers } from '../../maps/footprint.js';
import { LiveMap } from '../../maps/live-map.js';
import { type AnyMap, mapFromData } from '../../maps/map.js';
import type { Change, Trip } from '../../maps/route.js';
import type { Cell, ChangeTarget, Place } from '../../maps/types.js';
import { preparePathfinder } from '../pathfinders/registry.js';

type Closure = Pick<Change, 'after' | 'block' | 'open'>;

/** A closure is tried this many moves ahead of the agent, in order of preference. */
const MOVES_AHEAD = [3, 2, 4, 1, 5, 6, 8, 12];

/**
 * Gives each trip up to `count` changes, by walking it as `astar` would and closing the path just ahead. If
 * every closure would cut the goal off, one is made and then reopened, so every trip can be finished.
 */
export function addClosures(
  original: AnyMap,
  trips: readonly Trip[],
  count: number,
): (Trip & { changes: Closure[] })[] {
  const live = new LiveMap(mapFromData(structuredClone(original.data)));
  const finder = preparePathfinder('astar', live.map);
  return trips.map((trip) => {
    const changes: Closure[] = [];
    let [here, after] = [trip.start, 0];
    for (let left = count; left > 0; left--) {
      const path = finder.find(here, trip.goal).path as Place[];
      const moves = Math.floor((path.length - 1) / (left + 1));
      const last = path.length - (original.type === 'grid' ? 2 : 1);
      if (last <= moves) break;
      [here, after] = [path[moves], after + moves];
      const ends = [here, trip.goal];
      const candidates = MOVES_AHEAD.flatMap((distance) => {
        const ahead = Math.min(moves + distance, last);
        const wide = targetsToBlock(live, path[ahead - 1], path[ahead]).filter(
          (cell) =>
            original.type === 'graph' ||
            !ends.some((end) => unitCovers(original.data, end as Cell, cell as Cell)),
        );
        return wide.length === 0 ? [] : [wide, wide.slice(0, 1)];
      });
      // A large unit, here and at its goal, may cover the whole path ahead.
      if (candidates.length === 0) break;
      const leavesAPath = (block: ChangeTarget[]): boolean => {
        live.apply({ block, open: [] }, here);
        if (finder.find(here, trip.goal).path !== null) return true;
        live.apply({ block: [], open: block }, here);
        return false;
      };
      const block = candidates.find(leavesAPath);
      changes.push({ after, block: block ?? candidates[0], open: [] });
      if (block === undefined) changes.push({ after, block: [], open: candidates[0] });
    }
    live.restore();
    return { ...trip, changes };
  });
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
