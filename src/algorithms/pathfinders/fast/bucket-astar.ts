import type { DiscreteMap } from '../../../maps/map.js';
import type { Answer } from '../../../maps/types.js';
import { AnchorHeuristic, admissibleOn } from '../../search/anchor-heuristic.js';
import { BucketQueue, chooseBuckets } from '../../search/bucket-queue.js';
import { type DirectHeuristic, type Heuristic, ZeroHeuristic } from '../../search/heuristics.js';
import { type Edges, networkOf } from '../../search/network.js';
import { answerOf, type PathView } from '../../search/path.js';
import { SearchState, type Visitor } from '../../search/search-state.js';
import type { Target } from '../../search/target.js';
import type { PathSearch } from '../algorithm.js';

/** This search is A* on a bucket queue, for weighted grids and graphs. With no heuristic it is Dijkstra's algorithm. */
export class BucketAStar implements PathSearch {
  readonly state: SearchState;
  private readonly open: BucketQueue;
  private readonly toGoal: Heuristic;
  private readonly toTarget: AnchorHeuristic | undefined;

  constructor(
    map: DiscreteMap,
    direct: DirectHeuristic = new ZeroHeuristic(),
    private readonly network: Edges = networkOf(map),
  ) {
    const hasHeuristic = !(direct instanceof ZeroHeuristic);
    this.state = new SearchState(map);
    this.open = new BucketQueue(chooseBuckets(map, hasHeuristic));
    this.toGoal = hasHeuristic ? admissibleOn(map, direct) : direct;
    this.toTarget = hasHeuristic ? new AnchorHeuristic(map, direct) : undefined;
  }

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    this.toGoal.setGoal(goal);
    return this.search(start, goal, null, this.toGoal) ? this.state.pathTo(goal) : null;
  }

  findTarget(start: number, target: Target): Answer {
    this.toTarget?.setTarget(target);
    this.search(start, -1, target, this.toTarget ?? this.toGoal);
    return target.answer(this.state);
  }

  /** Only a search with no heuristic may flood. */
  flood(start: number, visitor: Visitor | null): void {
    this.search(start, -1, visitor, this.toGoal);
  }

  private search(start: number, goal: number, visitor: Visitor | null, heuristic: Heuristic): boolean {
    const { network, state, open } = this;
    state.begin(start);
    open.clear();
    open.firstKey = heuristic.estimate(start);
    open.push(start, open.firstKey);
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
          open.push(next, distance + heuristic.estimate(next));
        }
      }
    }
    return false;
  }
}
