// `dijkstra-fast` and `astar-fast` are Dijkstra's algorithm and A* on whichever queue suits the map best.

import { DX, isDiagonal } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import type { AnyMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { BucketQueue, chooseBuckets, UnsortedBuckets } from '../search/bucket-queue.js';
import { FifoQueues, keyIncrements, sectorOf } from '../search/fifo-queues.js';
import { admissibleWeights, defaultHeuristic, type Heuristic, ZeroHeuristic } from '../search/heuristics.js';
import { Network, searchCosts } from '../search/network.js';
import { answerOf, type PathView } from '../search/path.js';
import { SearchState } from '../search/search-state.js';
import { hasExactSums, UniformState } from '../search/uniform-state.js';
import { type Algorithm, NO_NEGATIVE_EDGES, type PathSearch } from './algorithm.js';

/**
 * This search is Dijkstra's algorithm on a uniform grid, without a heap. Distances fall into buckets as wide
 * as the cheapest move. No cell can improve another cell in its own bucket, so a bucket is settled in any
 * order (Dinitz's rule).
 */
class UniformDijkstra implements PathSearch {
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

  /** In the goal's bucket, only cells nearer than the goal are settled, as a sorted queue would do. */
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

/**
 * This search is A* on a uniform grid, without a heap. A cell's label is its key (distance plus estimate),
 * which ranks two paths to one cell just as the distance does.
 */
class UniformAStar implements PathSearch {
  readonly state: UniformState;
  private readonly open: FifoQueues;
  private readonly fifoOfMove: Uint8Array;

  constructor(private readonly grid: Grid) {
    const { increments, fifoOfMove } = keyIncrements(searchCosts(grid), admissibleWeights(grid));
    this.state = new UniformState(grid);
    this.open = new FifoQueues(increments);
    this.fifoOfMove = fifoOfMove;
  }

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    const { state, open } = this;
    state.begin(start);
    open.clear();
    open.key = state.floor;
    const found = this.search(start, goal);
    state.reached = open.key;
    return found ? state.pathTo(goal) : null;
  }

  private search(start: number, goal: number): boolean {
    const { state, open, fifoOfMove } = this;
    const { height, offsets } = this.grid;
    const { labels } = state;
    const goalX = (goal / height) | 0;
    const goalY = goal - goalX * height;

    // An entry is a cell and the direction in which it was entered.
    for (let entry = start << 3; entry >= 0; entry = open.pop()) {
      const node = entry >> 3;
      if (labels[node] < open.key) continue;
      let untried = state.settle(node, node === start ? start : node - offsets[entry & 7], entry & 7);
      if (node === goal) return true;

      const x = (node / height) | 0;
      const sector = 8 * sectorOf(goalX - x, goalY - (node - x * height));
      while (untried !== 0) {
        const direction = 31 - Math.clz32(untried);
        untried ^= 1 << direction;
        state.relaxations++;
        const next = node + offsets[direction];
        const fifo = fifoOfMove[sector + direction];
        const label = open.key + open.increments[fifo];
        if (state.improves(next, label)) {
          labels[next] = label;
          state.observer?.reached(next, node);
          open.push((next << 3) | direction, fifo);
        }
      }
    }
    return false;
  }
}

/**
 * This search is A* on a bucket queue, for weighted grids and graphs. With the zero heuristic it is
 * Dijkstra's algorithm.
 */
class BucketAStar implements PathSearch {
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

export const dijkstraFast: Algorithm = {
  id: 'dijkstra-fast',
  guarantee: 'optimal',
  followsChanges: true,
  ...NO_NEGATIVE_EDGES,
  open: (map: AnyMap): PathSearch =>
    map.type === 'grid' && hasExactSums(map)
      ? new UniformDijkstra(map)
      : new BucketAStar(map, new ZeroHeuristic()),
};

export const astarFast: Algorithm = {
  id: 'astar-fast',
  guarantee: 'optimal',
  followsChanges: true,
  ...NO_NEGATIVE_EDGES,
  open: (map: AnyMap): PathSearch =>
    map.type === 'grid' && hasExactSums(map)
      ? new UniformAStar(map)
      : new BucketAStar(map, defaultHeuristic(map)),
};
