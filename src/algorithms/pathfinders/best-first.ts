// Greedy best-first search always expands the node that the heuristic puts nearest to the goal. Its path need
// not be the shortest.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { admissibleOn } from '../search/anchor-heuristic.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { directHeuristic, type Heuristic } from '../search/heuristics.js';
import { type Network, networkOf } from '../search/network.js';
import { SearchState } from '../search/search-state.js';
import { type Algorithm, type PathSearch, refuseNegativeEdges } from './algorithm.js';

class BestFirst implements PathSearch {
  readonly state: SearchState;
  private readonly network: Network;
  private readonly heuristic: Heuristic;
  private readonly open = new BinaryHeap();

  constructor(map: DiscreteMap) {
    this.network = networkOf(map);
    this.state = new SearchState(map);
    this.heuristic = admissibleOn(map, directHeuristic(map));
  }

  find(start: number, goal: number): Answer {
    const { network, state, open, heuristic } = this;
    heuristic.setGoal(goal);
    state.begin(start);
    open.clear();
    open.push(start, 0);
    while (open.size > 0) {
      const node = open.pop();
      state.settle(node);
      if (node === goal) return state.answer(goal);

      for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
        const next = network.target(node, edge);
        state.relaxations++;
        if (state.isReached(next)) continue;
        state.reach(next, node);
        open.push(next, heuristic.estimate(next));
      }
    }
    return state.failure();
  }
}

export const bestFirst: Algorithm = {
  id: 'best-first',
  guarantee: 'valid',
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  open: (map: DiscreteMap): PathSearch => new BestFirst(map),
};
