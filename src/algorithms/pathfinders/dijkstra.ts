// This is Dijkstra's algorithm on a binary heap. It stops when the goal is settled.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { type Network, networkOf } from '../search/network.js';
import { SearchState, type Visitor } from '../search/search-state.js';
import type { Target } from '../search/target.js';
import { type Algorithm, LIMIT_PARAMETER, type PathSearch, refuseNegativeEdges } from './algorithm.js';

class Dijkstra implements PathSearch {
  private readonly network: Network;
  readonly state: SearchState;
  private readonly open = new BinaryHeap();

  constructor(map: DiscreteMap) {
    this.network = networkOf(map);
    this.state = new SearchState(map);
  }

  find(start: number, goal: number): Answer {
    return this.search(start, goal, null) ? this.state.answer(goal) : this.state.failure();
  }

  findTarget(start: number, target: Target): Answer {
    this.flood(start, target);
    return target.answer(this.state);
  }

  flood(start: number, visitor: Visitor): void {
    this.search(start, -1, visitor);
  }

  private search(start: number, goal: number, visitor: Visitor | null): boolean {
    const { network, state, open } = this;
    state.begin(start);
    open.clear();
    open.push(start, 0);
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      if (visitor?.givesUp()) return true;
      state.settle(node);
      if (visitor === null ? node === goal : visitor.visit(node, state)) return true;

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
    return false;
  }
}

export const dijkstra: Algorithm = {
  id: 'dijkstra',
  guarantee: 'optimal',
  parameters: { limit: LIMIT_PARAMETER },
  supports: ['range', 'closest', 'reach'],
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  open: (map: DiscreteMap): PathSearch => new Dijkstra(map),
};
