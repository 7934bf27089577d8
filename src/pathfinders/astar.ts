import type { Answer } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { defaultHeuristic, type Heuristic } from '../search/heuristics.js';
import { Network } from '../search/network.js';
import { SearchState } from '../search/search-state.js';
import { type Algorithm, NO_NEGATIVE_EDGES, type Search } from './algorithm.js';

/** A consistent heuristic settles each node within `weight` times its true distance, so none is ever reopened. */
export class AStar implements Search {
  private readonly network: Network;
  readonly state: SearchState;
  private readonly open = new BinaryHeap();

  constructor(
    map: AnyMap,
    private readonly heuristic: Heuristic,
    private readonly weight = 1,
  ) {
    this.network = new Network(map);
    this.state = new SearchState(map);
  }

  find(start: number, goal: number): Answer {
    const { network, state, open, heuristic, weight } = this;
    heuristic.setGoal(goal);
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
          open.push(next, distance + weight * heuristic.estimate(next));
        }
      }
    }
    return state.failure();
  }
}

export const astar: Algorithm = {
  id: 'astar',
  guarantee: 'optimal',
  parameters: { weight: { default: 1, min: 1, max: 1000, bound: true } },
  followsChanges: true,
  ...NO_NEGATIVE_EDGES,
  open: (map, _, { weight }): Search => new AStar(map, defaultHeuristic(map), weight),
};
