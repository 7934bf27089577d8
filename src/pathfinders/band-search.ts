import type { Answer } from '../model/contracts.js';
import { DX, isDiagonal } from '../model/directions.js';
import type { Grid } from '../model/grid.js';
import { UnsortedBuckets } from '../search/bucket-queue.js';
import { searchCosts } from '../search/network.js';
import { answerOf, type PathView } from '../search/path.js';
import { UniformState } from '../search/uniform-state.js';
import type { Search } from './algorithm.js';

/**
 * Dijkstra on a uniform grid, without a heap. Distances fall into bands as wide as the cheapest move.
 * No cell can improve another in its own band, so a band is settled in any order (Dinitz's rule).
 */
export class BandSearch implements Search {
  readonly state: UniformState;
  private readonly open: UnsortedBuckets;
  private readonly costs: Float64Array;
  private readonly width: number;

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
    const { state, open, width } = this;
    state.begin(start);
    open.clear();
    open.push(0, start << 3);
    for (let bucket = 0; !open.isEmpty(); bucket++) {
      state.reached = state.floor + (bucket + 1) * width;
      const isLast = state.labels[goal] >= state.floor && state.labels[goal] < state.reached;
      this.settleBucket(bucket, isLast ? goal : -1);
      if (isLast) {
        state.settle(goal, state.parent[goal], 0);
        return state.pathTo(goal);
      }
    }
    return null;
  }

  /** In the goal's band, settles only what is nearer than the goal, as a sorted queue would. */
  private settleBucket(bucket: number, goal: number): void {
    const { state, open, costs, width } = this;
    const { offsets } = this.grid;
    const { labels, parent, floor } = state;
    const limit = goal < 0 ? Infinity : labels[goal];

    // An entry is a cell and the direction in which it was entered.
    for (let entry = open.pop(bucket); entry >= 0; entry = open.pop(bucket)) {
      const node = entry >> 3;
      const isSuperseded = bucket > 0 && parent[node] !== node - offsets[entry & 7];
      if (isSuperseded || labels[node] >= limit) continue;
      let untried = state.settle(node, parent[node], entry & 7);
      while (untried !== 0) {
        const direction = 31 - Math.clz32(untried);
        untried ^= 1 << direction;
        state.relaxations++;
        const next = node + offsets[direction];
        const label = labels[node] + costs[direction];
        if (state.improves(next, label)) {
          labels[next] = label;
          state.observer?.reached(next, node);
          parent[next] = node;
          open.push(((label - floor) / width) | 0, (next << 3) | direction);
        }
      }
    }
  }
}
