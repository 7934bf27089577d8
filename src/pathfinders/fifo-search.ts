import type { Answer } from '../model/contracts.js';
import type { Grid } from '../model/grid.js';
import { FifoQueues, keyIncrements, sectorOf } from '../search/fifo-queues.js';
import { admissibleWeights } from '../search/heuristics.js';
import { searchCosts } from '../search/network.js';
import { answerOf, type PathView } from '../search/path.js';
import { UniformState } from '../search/uniform-state.js';
import type { Search } from './algorithm.js';

/**
 * A* on a uniform grid, without a heap. A cell's label is its key (distance plus estimate), which
 * ranks two ways to one cell just as the distance does.
 */
export class FifoSearch implements Search {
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
