import { ALL_MOVES, ORTHOGONAL_MOVES } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import { searchCosts } from '../../search/network.js';
import { SearchTree } from '../../search/search-state.js';
import { pruningTable } from '../../search/uniform-state.js';

export const NO_PATH = -1;

/**
 * This search is Dijkstra's algorithm over the whole of a uniform grid, whose moves have at most two costs. It
 * lists the cells in order of distance, and makes their cheaper moves in that order. The other moves wait in a FIFO.
 * Whichever moves end nearer are made first, so a cell's first parent is its best.
 */
export class UniformFlood extends SearchTree {
  readonly state = this;
  private readonly cheapMoves: number;
  private readonly lowerCost: number;
  private readonly higherCost: number;
  private readonly offsets: Int32Array;
  private readonly pruning: Uint8Array;
  // These three arrays make up the list.
  private readonly cells: Int32Array;
  private readonly distances: Float64Array;
  private readonly movesToTry: Uint8Array;
  /** The FIFO holds indexes into the list. */
  private readonly waiting: Int32Array;

  /** `moves` stands in for the grid's own. */
  constructor(
    grid: Grid,
    private readonly moves: Uint8Array,
  ) {
    super(grid);
    const { orthogonal, diagonal } = searchCosts(grid);
    this.cheapMoves = orthogonal <= diagonal ? ORTHOGONAL_MOVES : ALL_MOVES ^ ORTHOGONAL_MOVES;
    this.lowerCost = Math.min(orthogonal, diagonal);
    this.higherCost = Math.max(orthogonal, diagonal);
    this.offsets = grid.offsets;
    this.pruning = pruningTable(grid);
    this.cells = new Int32Array(grid.nodeCount);
    this.distances = new Float64Array(grid.nodeCount);
    this.movesToTry = new Uint8Array(grid.nodeCount);
    this.waiting = new Int32Array(grid.nodeCount);
  }

  /** Every cell's parent must be `NO_PATH` beforehand. */
  flood(start: number): void {
    const { cells, distances, movesToTry, waiting, parent, moves, offsets, pruning, observer } = this;
    const { cheapMoves, lowerCost, higherCost } = this;
    this.begin(start);
    observer?.reached(start, start);
    cells[0] = start;
    movesToTry[0] = moves[start];
    let size = 1;
    let firstWaiting = 0;
    let endWaiting = 0;
    while (this.expanded < size || firstWaiting < endWaiting) {
      const isCheap =
        firstWaiting === endWaiting ||
        (this.expanded < size &&
          distances[this.expanded] + lowerCost <= distances[waiting[firstWaiting]] + higherCost);
      const index = isCheap ? this.expanded++ : waiting[firstWaiting++];
      const node = cells[index];
      const distance = distances[index] + (isCheap ? lowerCost : higherCost);
      let untried = movesToTry[index] & (isCheap ? cheapMoves : ~cheapMoves);
      if (isCheap) {
        observer?.settled(node);
        if (untried !== movesToTry[index]) waiting[endWaiting++] = index;
      }
      while (untried !== 0) {
        const direction = 31 - Math.clz32(untried);
        untried ^= 1 << direction;
        this.relaxations++;
        const next = node + offsets[direction];
        if (parent[next] !== NO_PATH) continue;
        parent[next] = node;
        observer?.reached(next, node);
        cells[size] = next;
        distances[size] = distance;
        movesToTry[size++] = moves[next] & pruning[256 * direction + moves[node]];
      }
    }
  }
}
