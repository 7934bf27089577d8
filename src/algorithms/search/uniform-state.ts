import { ALL_MOVES, DX, DY, directionOf, hasMove, isDiagonal } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import { searchCosts } from './network.js';
import { SearchTree } from './search-state.js';

/** Sums of `searchCosts` stay exact if the grid has one cell cost, no portals, and move costs of similar magnitude. */
export function hasExactSums(grid: Grid): boolean {
  const ratio = (grid.movement.diagonal ?? grid.movement.orthogonal) / grid.movement.orthogonal;
  return grid.isUniform && !grid.hasPortals && ratio >= 1 / 8 && ratio <= 8;
}

/**
 * This search state serves grids with exact sums. Each query's labels start above all the labels of the query
 * before, so a label is its own generation stamp and the search reads one array less.
 */
export class UniformState extends SearchTree {
  readonly labels: Float64Array;
  /** The floor is the start's label. Any lower label is left over from an earlier query. */
  floor = 0;
  /** Before the next `begin`, a search stores here the label that it had reached. */
  reached = 0;
  private readonly pruning: Uint8Array;
  private readonly moves: Uint8Array;
  /** Every label that a search writes is less than this margin above the label being expanded. */
  private readonly labelMargin: number;

  constructor(grid: Grid) {
    super(grid);
    const { orthogonal, diagonal } = searchCosts(grid);
    this.labels = new Float64Array(grid.nodeCount);
    this.pruning = pruningTable(grid);
    this.moves = grid.moves;
    this.labelMargin = 3 * Math.max(orthogonal, diagonal === Infinity ? 0 : diagonal);
  }

  override begin(start: number): void {
    super.begin(start);
    // The labels restart from zero long before they grow too large to be exact.
    if (this.reached > this.labelMargin * 2 ** 16) {
      this.labels.fill(0);
      this.reached = 0;
    }
    this.floor = this.reached + this.labelMargin;
    this.labels[start] = this.floor;
    this.observer?.reached(start, start);
  }

  improves(node: number, label: number): boolean {
    return this.labels[node] < this.floor || label < this.labels[node];
  }

  /**
   * Settles a cell entered from `parent` in the direction `arrival`, and returns the mask of moves to try.
   */
  settle(node: number, parent: number, arrival: number): number {
    const { moves } = this;
    this.parent[node] = parent;
    this.expanded++;
    this.observer?.settled(node);
    return node === parent ? moves[node] : moves[node] & this.pruning[256 * arrival + moves[parent]];
  }
}

/**
 * Builds the neighbour pruning table of a uniform grid. The mask of moves worth trying from a cell is stored
 * at `256 * arrival direction + the parent's move mask`.
 *
 * A move is pruned if the parent has a cheaper path to the move's target, or an equal path that takes the
 * diagonal first (with four directions, the east-west move). Every cell keeps a shortest path: a path that
 * ends in a pruned move is dropped only in favour of a path that does not, and that path is never dropped.
 */
export function pruningTable(grid: Grid): Uint8Array {
  const { orthogonal, diagonal } = searchCosts(grid);
  const hasLanesOrWalls = grid.hasLanes || grid.hasWalls;
  const costOf = (direction: number): number => (isDiagonal(direction) ? diagonal : orthogonal);
  const goesFirst = (direction: number): boolean =>
    diagonal === Infinity ? DY[direction] === 0 : isDiagonal(direction);
  const table = new Uint8Array(8 * 256).fill(ALL_MOVES);

  for (let arrival = 0; arrival < 8; arrival++) {
    for (let move = 0; move < 8; move++) {
      const [dx, dy] = [DX[arrival] + DX[move], DY[arrival] + DY[move]];
      const viaCell = costOf(arrival) + costOf(move);
      /** Returns whether the parent reaches the target at least as well by starting in direction `first`. */
      const bypasses = (first: number): boolean => {
        if (DX[first] === dx && DY[first] === dy) return costOf(first) < viaCell;
        // Without lanes or walls, a straight move between two free cells is always legal.
        const second = directionOf(dx - DX[first], dy - DY[first]);
        if (hasLanesOrWalls || second < 0 || isDiagonal(second)) return false;
        const cost = costOf(first) + orthogonal;
        return cost < viaCell || (cost === viaCell && goesFirst(move) && !goesFirst(second));
      };
      const bypassMask = DX.reduce((mask, _, first) => mask | (Number(bypasses(first)) << first), 0);
      for (let parentMoves = 0; parentMoves < 256; parentMoves++) {
        const isPruned = (dx === 0 && dy === 0) || (parentMoves & bypassMask) !== 0;
        if (isPruned && hasMove(parentMoves, arrival)) table[256 * arrival + parentMoves] &= ~(1 << move);
      }
    }
  }
  return table;
}
