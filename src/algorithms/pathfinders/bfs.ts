// Breadth-first search finds the path with the fewest moves, whatever they cost.

import type { AnyMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { Network } from '../search/network.js';
import { SearchState } from '../search/search-state.js';
import { type Algorithm, NO_NEGATIVE_EDGES, type PathSearch } from './algorithm.js';

class BreadthFirst implements PathSearch {
  readonly state: SearchState;
  private readonly network: Network;
  /** A node is queued at most once. */
  private readonly queue: Int32Array;

  constructor(map: AnyMap) {
    this.network = new Network(map);
    this.state = new SearchState(map);
    this.queue = new Int32Array(map.nodeCount);
  }

  find(start: number, goal: number): Answer {
    const { network, state, queue } = this;
    state.begin(start);
    queue[0] = start;
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head];
      state.settle(node);
      if (node === goal) return state.answer(goal);

      for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
        const next = network.target(node, edge);
        state.relaxations++;
        if (state.isReached(next)) continue;
        state.reach(next, node);
        queue[tail++] = next;
      }
    }
    return state.failure();
  }
}

export const bfs: Algorithm = {
  id: 'bfs',
  guarantee: 'fewest-steps',
  followsChanges: true,
  ...NO_NEGATIVE_EDGES,
  open: (map: AnyMap): PathSearch => new BreadthFirst(map),
};
