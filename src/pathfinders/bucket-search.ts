import type { Answer } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import { BucketQueue, chooseBuckets } from '../search/bucket-queue.js';
import { type Heuristic, ZeroHeuristic } from '../search/heuristics.js';
import { Network } from '../search/network.js';
import { answerOf, type PathView } from '../search/path.js';
import { SearchState } from '../search/search-state.js';
import type { Search } from './algorithm.js';

/** A* on a bucket queue, for weighted grids and graphs; with the zero heuristic, Dijkstra. */
export class BucketSearch implements Search {
  private readonly network: Network;
  readonly state: SearchState;
  private readonly open: BucketQueue;

  constructor(
    map: AnyMap,
    private readonly heuristic: Heuristic,
  ) {
    this.network = new Network(map);
    this.state = new SearchState(map);
    this.open = new BucketQueue(chooseBuckets(map, !(heuristic instanceof ZeroHeuristic)));
  }

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    const { network, state, open, heuristic } = this;
    heuristic.setGoal(goal);
    state.begin(start);
    open.clear();
    open.firstKey = heuristic.estimate(start);
    open.push(start, open.firstKey);
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      state.settle(node);
      if (node === goal) return state.pathTo(goal);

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
          open.push(next, distance + heuristic.estimate(next));
        }
      }
    }
    return null;
  }
}
