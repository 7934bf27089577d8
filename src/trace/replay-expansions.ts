import type { Place } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import type { SearchObserver } from '../search/search-state.js';

/** Of foreign code, only the order of its expansions is seen. The parents and distances are the best that this order allows. */
export function replayExpansions(map: AnyMap, expansions: readonly number[], observer: SearchObserver): void {
  const distances = new Float64Array(map.nodeCount).fill(Infinity);
  const isExpanded = new Uint8Array(map.nodeCount);
  for (const node of expansions) {
    // The start, or in a search from both ends the goal.
    if (distances[node] === Infinity) {
      distances[node] = 0;
      observer.reached(node, node, 0);
    }
    observer.settled(node);
    isExpanded[node] = 1;
    for (const [place, cost] of map.neighbors(map.placeOf(node)) as [Place, number][]) {
      const next = map.find(place);
      if (isExpanded[next] || distances[node] + cost >= distances[next]) continue;
      distances[next] = distances[node] + cost;
      observer.reached(next, node, distances[next]);
    }
  }
}
