import type { Place } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import type { SearchObserver } from '../search/search-state.js';

/**
 * Outside code reports only the order of its expansions, so the parents and distances are the best that this
 * order allows.
 */
export function replayExpansions(map: AnyMap, expansions: readonly number[], observer: SearchObserver): void {
  const distances = new Float64Array(map.nodeCount).fill(Infinity);
  const isExpanded = new Uint8Array(map.nodeCount);
  for (const node of expansions) {
    // A node that nothing has reached is the start or, in a bidirectional search, the goal.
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
