import type { Grid } from '../../../maps/grid.js';
import type { Answer } from '../../../maps/types.js';
import { savingOf } from '../../search/anchor-heuristic.js';
import { FifoQueues, keyIncrements, sectorOf } from '../../search/fifo-queues.js';
import { admissibleWeights, type DirectHeuristic, directHeuristic } from '../../search/heuristics.js';
import { searchCosts } from '../../search/network.js';
import { answerOf, type PathView } from '../../search/path.js';
import type { Progress, Visitor } from '../../search/search-state.js';
import type { Target } from '../../search/target.js';
import { UniformState } from '../../search/uniform-state.js';
import type { PathSearch } from '../algorithm.js';
import { BucketAStar } from './bucket-astar.js';

/**
 * This search is A* on a uniform grid, without a heap. A cell's label is its key (distance plus estimate),
 * which ranks two paths to one cell just as the distance does.
 */
export class UniformAStar implements PathSearch, Progress {
  readonly state: UniformState;
  private readonly open: FifoQueues;
  private readonly fifoOfMove: Uint8Array;
  private readonly direct: DirectHeuristic;
  /** The current target's range saves at most this much of the estimate. */
  private saving = 0;
  /** The FIFOs depend on the offset to one goal, so a search for several needs another queue. */
  private forSeveralGoals: BucketAStar | undefined;

  constructor(private readonly grid: Grid) {
    const { increments, fifoOfMove } = keyIncrements(searchCosts(grid), admissibleWeights(grid));
    this.state = new UniformState(grid);
    this.open = new FifoQueues(increments);
    this.fifoOfMove = fifoOfMove;
    this.direct = directHeuristic(grid);
  }

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    return this.search(start, goal, null) ? this.state.pathTo(goal) : null;
  }

  /** The search heads for the goal itself, and goes on until no cell in range can be cheaper than the best so far. */
  findTarget(start: number, target: Target): Answer {
    const { grid, direct, state } = this;
    if (target.goals.size > 1) {
      this.forSeveralGoals ??= new BucketAStar(grid, direct);
      this.forSeveralGoals.state.observer = state.observer;
      return this.forSeveralGoals.findTarget(start, target);
    }
    const [goal] = target.goals;
    direct.setGoal(goal);
    this.saving = savingOf(grid, direct, target);
    this.search(start, goal, target);
    return target.answer(state);
  }

  /** This cost and the bound are both too high by the same amount, which the labels start from. */
  costTo(node: number): number {
    return this.open.key - this.direct.estimate(node);
  }

  boundAt(): number {
    return this.open.key - this.saving;
  }

  /** V8 would inline a shorter method, and then have no room to inline its calls, which costs a third. */
  private search(start: number, goal: number, visitor: Visitor | null): boolean {
    const { state, open, fifoOfMove } = this;
    const { height, offsets } = this.grid;
    const { labels } = state;
    const isPlain = visitor === null;
    const goalX = (goal / height) | 0;
    const goalY = goal - goalX * height;
    state.reached = open.key;
    state.begin(start);
    open.clear();
    open.key = state.floor;

    // An entry is a cell and the direction in which it was entered.
    const firstEntry = start << 3;
    for (let entry = firstEntry; entry >= 0; entry = open.pop()) {
      const node = entry >> 3;
      if (labels[node] < open.key) continue;
      if (!isPlain && visitor.givesUp()) return true;
      let untried = state.settle(node, entry === firstEntry ? node : node - offsets[entry & 7], entry & 7);
      if (isPlain ? node === goal : visitor.visit(node, this)) return true;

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
