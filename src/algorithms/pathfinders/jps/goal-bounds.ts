// Goal bounding (Rabin and Sturtevant, 2016) gives each move from a corner a box round all the goals to which
// the move begins a shortest path. A move whose box does not hold the goal need not be tried.

import { DX, isDiagonal } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import { UnsortedBuckets } from '../../search/bucket-queue.js';
import { searchCosts } from '../../search/network.js';
import { UniformState } from '../../search/uniform-state.js';
import type { OnProgress } from '../algorithm.js';
import type { JumpRules } from './jump-rules.js';

const MAX_COORDINATE = 32_767;

export type BoundsIndex = {
  /** Each corner has eight boxes. A box is two packed cells: its top left and its bottom right. */
  readonly boxes: Int32Array;
};

const pack = (x: number, y: number): number => (y << 16) | x;

export function buildGoalBounds(rules: JumpRules, onProgress: OnProgress): BoundsIndex {
  const { nodes } = rules.points;
  const boxes = new Int32Array(16 * nodes.length);
  const flood = new FirstMoveFlood(rules);
  const { left, top, right, bottom } = flood;
  for (const [corner, node] of nodes.entries()) {
    flood.run(node);
    for (let direction = 0; direction < 8; direction++) {
      boxes[16 * corner + 2 * direction] = pack(left[direction], top[direction]);
      boxes[16 * corner + 2 * direction + 1] = pack(right[direction], bottom[direction]);
    }
    onProgress(corner / nodes.length);
  }
  return { boxes };
}

/**
 * The flood is Dijkstra's algorithm on unsorted buckets, as in `dijkstra-fast`, along the moves that pruning
 * leaves. A cell keeps every first move that ties, because the move that a query needs depends on the
 * direction in which it entered the corner.
 */
class FirstMoveFlood {
  /** These arrays hold the inclusive sides of the last flood's boxes, by direction. */
  readonly left = new Int16Array(8);
  readonly top = new Int16Array(8);
  readonly right = new Int16Array(8);
  readonly bottom = new Int16Array(8);
  private readonly grid: Grid;
  private readonly state: UniformState;
  private readonly open = new UnsortedBuckets(3);
  private readonly costs: Float64Array;
  /** Each cell has two masks of moves. Its successor moves are cleared once they have been tried. */
  private readonly firstMoves: Uint8Array;
  private readonly successorMoves: Uint8Array;

  constructor(private readonly rules: JumpRules) {
    const { orthogonal, diagonal } = searchCosts(rules.grid);
    this.grid = rules.grid;
    this.state = new UniformState(rules.grid);
    this.costs = Float64Array.from(DX, (_, direction) => (isDiagonal(direction) ? diagonal : orthogonal));
    this.firstMoves = new Uint8Array(rules.grid.nodeCount);
    this.successorMoves = new Uint8Array(rules.grid.nodeCount);
  }

  run(source: number): void {
    const { state, open } = this;
    for (const side of [this.left, this.top]) side.fill(MAX_COORDINATE);
    for (const side of [this.right, this.bottom]) side.fill(0);
    state.begin(source);
    this.firstMoves[source] = 0;
    this.successorMoves[source] = this.rules.moves[source];
    open.push(0, source);
    for (let bucket = 0; !open.isEmpty(); bucket++) {
      for (let node = open.pop(bucket); node >= 0; node = open.pop(bucket)) {
        this.enclose(node);
        this.expand(node);
      }
      state.reached = state.floor + (bucket + 1) * this.costs[0];
    }
  }

  /** Every path into a cell comes from an earlier bucket, so the cell's masks are complete by now. */
  private expand(node: number): void {
    const { rules, open, costs, firstMoves, successorMoves } = this;
    const { labels, floor } = this.state;
    const { offsets } = this.grid;
    for (let untried = successorMoves[node]; untried !== 0; ) {
      const direction = 31 - Math.clz32(untried);
      untried ^= 1 << direction;
      const next = node + offsets[direction];
      const label = labels[node] + costs[direction];
      if (labels[next] < floor || label < labels[next]) {
        labels[next] = label;
        firstMoves[next] = 0;
        successorMoves[next] = 0;
        open.push(((label - floor) / costs[0]) | 0, next);
      }
      if (label !== labels[next]) continue;
      firstMoves[next] |= firstMoves[node] || 1 << direction;
      successorMoves[next] |= rules.movesAfter(next, direction);
    }
    successorMoves[node] = 0;
  }

  private enclose(node: number): void {
    const { left, top, right, bottom } = this;
    const x = (node / this.grid.height) | 0;
    const y = node - x * this.grid.height;
    for (let moves = this.firstMoves[node]; moves !== 0; ) {
      const direction = 31 - Math.clz32(moves);
      moves ^= 1 << direction;
      if (x < left[direction]) left[direction] = x;
      if (y < top[direction]) top[direction] = y;
      if (x > right[direction]) right[direction] = x;
      if (y > bottom[direction]) bottom[direction] = y;
    }
  }
}

/** Returns the mask of the corner's `moves` whose boxes hold the goal. */
export function pruneByBounds(
  boxes: Int32Array,
  corner: number,
  moves: number,
  goalX: number,
  goalY: number,
): number {
  const goal = pack(goalX, goalY);
  let kept = moves;
  for (let untested = moves; untested !== 0; ) {
    const direction = 31 - Math.clz32(untested);
    untested ^= 1 << direction;
    const box = (corner << 4) | (direction << 1);
    // Each subtraction handles both coordinates at once. A goal beyond a side sets the top bit of that half.
    const signs = (goal - boxes[box]) | (boxes[box + 1] - goal);
    kept ^= ((signs | (signs << 16)) >>> 31) << direction;
  }
  return kept;
}
