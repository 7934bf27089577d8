// The Bellman-Ford algorithm relaxes every edge, pass after pass. It allows negative edges, and detects
// negative cycles.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { type Network, networkOf } from '../search/network.js';
import { SearchState } from '../search/search-state.js';
import type { Algorithm, PathSearch } from './algorithm.js';

class BellmanFord implements PathSearch {
  private readonly network: Network;
  readonly state: SearchState;
  private readonly nodes: Int32Array;
  /** Rounding must not turn a cycle such as 0.1 + 0.2 - 0.3 into a negative one. */
  private readonly tolerance: number;

  constructor(map: DiscreteMap) {
    this.network = networkOf(map);
    this.state = new SearchState(map);
    const nodes = new Int32Array(map.nodeCount);
    let count = 0;
    for (let node = 0; node < map.nodeCount; node++) if (map.isOpen(node)) nodes[count++] = node;
    this.nodes = nodes.subarray(0, count);
    this.tolerance = map.type === 'graph' && map.hasNegativeEdges ? 1e-14 : 0;
  }

  find(start: number, goal: number): Answer {
    const answer = this.solve(start, goal);
    answer.expanded = null;
    return answer;
  }

  private solve(start: number, goal: number): Answer {
    const { state, nodes } = this;
    for (let index = 0; index < nodes.length; index++) state.distance[nodes[index]] = Infinity;
    state.begin(start);
    // A shortest path has fewer edges than there are nodes, so the last pass only confirms.
    for (let pass = 0; pass < nodes.length; pass++) {
      if (!this.relaxAllEdges()) return state.isReached(goal) ? state.answer(goal) : state.failure();
    }
    return state.failure('negative-cycle');
  }

  /** Returns whether any distance fell. */
  private relaxAllEdges(): boolean {
    const { network, state, nodes, tolerance } = this;
    const { distance } = state;
    let changed = false;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      const first = network.firstEdge(node);
      const end = network.endEdge(node);
      state.relaxations += end - first;
      for (let edge = first; edge < end; edge++) {
        const next = network.target(node, edge);
        const cost = network.cost(edge, next);
        const candidate = distance[node] + cost;
        if (candidate >= distance[next]) continue;
        if (distance[next] - candidate <= tolerance * (Math.abs(distance[node]) + Math.abs(cost))) continue;
        distance[next] = candidate;
        state.reach(next, node);
        changed = true;
      }
    }
    return changed;
  }
}

export const bellmanFord: Algorithm = {
  id: 'bellman-ford',
  guarantee: 'optimal',
  supports: ['avoid'],
  unsupported: (): undefined => undefined,
  open: (map: DiscreteMap): PathSearch => new BellmanFord(map),
};
