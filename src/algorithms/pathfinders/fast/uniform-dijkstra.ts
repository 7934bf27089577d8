import { DX, isDiagonal } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import type { Answer } from '../../../maps/types.js';
import { UnsortedBuckets } from '../../search/bucket-queue.js';
import { searchCosts } from '../../search/network.js';
import { answerOf, type PathView } from '../../search/path.js';
import type { Progress, Visitor } from '../../search/search-state.js';
import type { Target } from '../../search/target.js';
import { UniformState } from '../../search/uniform-state.js';
import type { PathSearch } from '../algorithm.js';

/**
 * This search is Dijkstra's algorithm on a uniform grid, without a heap. Distances fall into buckets as wide
 * as the cheapest move. No cell can improve another cell in its own bucket, so a bucket is settled in any
 * order (Dinitz's rule).
 */
export class UniformDijkstra implements PathSearch, Progress {
  readonly state: UniformState;
  private readonly open: UnsortedBuckets;
  private readonly costs: Float64Array;
  private readonly width: number;
  /** No unsettled cell costs less than this. */
  private bound = 0;

  constructor(private readonly grid: Grid) {
    const { orthogonal, diagonal } = searchCosts(grid);
    this.state = new UniformState(grid);
    this.costs = Float64Array.from(DX, (_, direction) => (isDiagonal(direction) ? diagonal : orthogonal));
    this.width = Math.min(orthogonal, diagonal);
    this.open = new UnsortedBuckets(
      Math.ceil(Math.max(...this.costs.filter(Number.isFinite)) / this.width) + 1,
    );
  }

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    return this.search(start, goal, null) ? this.state.pathTo(goal) : null;
  }

  findTarget(start: number, target: Target): Answer {
    this.search(start, target.onlyGoal, target);
    return target.answer(this.state);
  }

  flood(start: number, visitor: Visitor): void {
    this.search(start, -1, visitor);
  }

  costTo(node: number): number {
    return this.state.labels[node] - this.state.floor;
  }

  boundAt(): number {
    return this.bound;
  }

  /** Returns whether the goal was settled. The goal is -1 if there is none. */
  private search(start: number, goal: number, visitor: Visitor | null): boolean {
    const { state, open, width } = this;
    state.begin(start);
    open.clear();
    open.push(0, start << 3);
    for (let bucket = 0; !open.isEmpty(); bucket++) {
      state.reached = state.floor + (bucket + 1) * width;
      this.bound = bucket * width;
      const isLast = goal >= 0 && state.labels[goal] >= state.floor && state.labels[goal] < state.reached;
      if (this.settleBucket(bucket, isLast ? goal : -1, visitor)) return false;
      if (isLast) {
        if (visitor?.givesUp()) return false;
        state.settle(goal, state.parent[goal], 0);
        this.bound = Infinity;
        visitor?.visit(goal, this);
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether the visitor has ended the search. In the goal's bucket, only cells nearer than the goal are
   * settled, as a sorted queue would do.
   */
  private settleBucket(bucket: number, goal: number, visitor: Visitor | null): boolean {
    const { state, open, costs, width } = this;
    const { offsets } = this.grid;
    const { labels, parent, floor } = state;
    const limit = goal < 0 ? Infinity : labels[goal];

    // An entry is a cell and the direction in which it was entered.
    for (let entry = open.pop(bucket); entry >= 0; entry = open.pop(bucket)) {
      const node = entry >> 3;
      const isSuperseded = bucket > 0 && parent[node] !== node - offsets[entry & 7];
      const nodeLabel = labels[node];
      if (isSuperseded || nodeLabel >= limit) continue;
      if (visitor?.givesUp()) return true;
      let untried = state.settle(node, parent[node], entry & 7);
      if (visitor?.visit(node, this)) return true;
      while (untried !== 0) {
        const direction = 31 - Math.clz32(untried);
        untried ^= 1 << direction;
        state.relaxations++;
        const next = node + offsets[direction];
        const cost = costs[direction];
        const label = nodeLabel + cost;
        if (state.improves(next, label)) {
          labels[next] = label;
          state.observer?.reached(next, node);
          parent[next] = node;
          // Most moves are the cheapest, which leads to the next bucket and needs no division.
          open.push(cost === width ? bucket + 1 : ((label - floor) / width) | 0, (next << 3) | direction);
        }
      }
    }
    return false;
  }
}
