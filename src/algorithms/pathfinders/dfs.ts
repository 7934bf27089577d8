// Depth-first search finds some path, usually far from the shortest.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { type Network, networkOf } from '../search/network.js';
import { SearchState } from '../search/search-state.js';
import { type Algorithm, type PathSearch, refuseNegativeEdges } from './algorithm.js';

/** The chain of parents is the stack, and each node remembers the edge that it will try next. */
class DepthFirst implements PathSearch {
  readonly state: SearchState;
  private readonly network: Network;
  private readonly nextEdge: Int32Array;

  constructor(map: DiscreteMap) {
    this.network = networkOf(map);
    this.state = new SearchState(map);
    this.nextEdge = new Int32Array(map.nodeCount);
  }

  find(start: number, goal: number): Answer {
    const { network, state, nextEdge } = this;
    state.begin(start);
    for (let node = start; ; ) {
      if (!state.isSettled(node)) {
        state.settle(node);
        if (node === goal) return state.answer(goal);
        nextEdge[node] = network.firstEdge(node);
      }
      if (nextEdge[node] === network.endEdge(node)) {
        if (node === start) return state.failure();
        node = state.parent[node];
        continue;
      }
      const next = network.target(node, nextEdge[node]++);
      state.relaxations++;
      if (state.isReached(next)) continue;
      state.reach(next, node);
      node = next;
    }
  }
}

export const dfs: Algorithm = {
  id: 'dfs',
  guarantee: 'valid',
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  open: (map: DiscreteMap): PathSearch => new DepthFirst(map),
};
