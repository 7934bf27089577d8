// This is Dijkstra's algorithm on a binary heap. It stops when the goal is settled.

import type { AnyMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { Network } from '../search/network.js';
import { SearchState } from '../search/search-state.js';
import { type Algorithm, NO_NEGATIVE_EDGES, type PathSearch } from './algorithm.js';

class Dijkstra implements PathSearch {
  private readonly network: Network;
  readonly state: SearchState;
  private readonly open = new BinaryHeap();

  constructor(map: AnyMap) {
    this.network = new Network(map);
    this.state = new SearchState(map);
  }

  find(start: number, goal: number): Answer {
    const { network, state, open } = this;
    state.begin(start);
    open.clear();
    open.push(start, 0);
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      state.settle(node);
      if (node === goal) return state.answer(goal);

      const first = network.firstEdge(node);
      const end = network.endEdge(node);
      const nodeDistance = state.distance[node];
      state.relaxations += end - first;
      for (let edge = first; edge < end; edge++) {
        const next = network.target(node, edge);
        const distance = nodeDistance + network.cost(edge, next);
        if (state.improves(next, distance)) {
          state.distance[next] = distance;
          state.reach(next, node);
          open.push(next, distance);
        }
      }
    }
    return state.failure();
  }
}

export const dijkstra: Algorithm = {
  id: 'dijkstra',
  guarantee: 'optimal',
  followsChanges: true,
  ...NO_NEGATIVE_EDGES,
  open: (map: AnyMap): PathSearch => new Dijkstra(map),
};
