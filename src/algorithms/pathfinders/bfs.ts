// Breadth-first search finds the path with the fewest moves, whatever they cost.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { type Network, networkOf } from '../search/network.js';
import { type Progress, SearchState, type Visitor } from '../search/search-state.js';
import type { Target } from '../search/target.js';
import { type Algorithm, LIMIT_PARAMETER, type PathSearch, refuseNegativeEdges } from './algorithm.js';

class BreadthFirst implements PathSearch, Progress {
  readonly state: SearchState;
  private readonly network: Network;
  /** A node is queued at most once. */
  private readonly queue: Int32Array;

  constructor(map: DiscreteMap) {
    this.network = networkOf(map);
    this.state = new SearchState(map);
    this.queue = new Int32Array(map.nodeCount);
  }

  find(start: number, goal: number): Answer {
    return this.search(start, goal, null) ? this.state.answer(goal) : this.state.failure();
  }

  findTarget(start: number, target: Target): Answer {
    this.search(start, -1, target);
    return target.answer(this.state);
  }

  /** Nodes are settled in order of their steps. */
  costTo(): number {
    return this.state.expanded;
  }

  boundAt(): number {
    return this.state.expanded;
  }

  private search(start: number, goal: number, visitor: Visitor | null): boolean {
    const { network, state, queue } = this;
    state.begin(start);
    queue[0] = start;
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head];
      if (visitor?.givesUp()) return true;
      state.settle(node);
      if (visitor === null ? node === goal : visitor.visit(node, this)) return true;

      for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
        const next = network.target(node, edge);
        state.relaxations++;
        if (state.isReached(next)) continue;
        state.reach(next, node);
        queue[tail++] = next;
      }
    }
    return false;
  }
}

export const bfs: Algorithm = {
  id: 'bfs',
  guarantee: 'fewest-steps',
  parameters: { limit: LIMIT_PARAMETER },
  supports: ['range', 'closest'],
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  open: (map: DiscreteMap): PathSearch => new BreadthFirst(map),
};
