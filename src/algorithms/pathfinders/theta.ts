// Theta* (Nash et al., 2007) finds any-angle paths. It is A* in which a cell takes its parent's parent as its
// own parent whenever there is a line of sight between the two.

import { directionTowards, EAST, hasMove, NORTH, SOUTH, WEST } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import { type DiscreteMap, whyNotPlainGrid } from '../../maps/map.js';
import type { Answer, Cell } from '../../maps/types.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { EuclideanHeuristic } from '../search/heuristics.js';
import { type Network, networkOf } from '../search/network.js';
import { SearchState } from '../search/search-state.js';
import type { Algorithm, PathSearch } from './algorithm.js';

class Theta implements PathSearch {
  readonly state: SearchState;
  private readonly network: Network;
  private readonly toGoal: EuclideanHeuristic;
  private readonly toNext: EuclideanHeuristic;
  private readonly open = new BinaryHeap();
  private readonly moves: Uint8Array;

  constructor(private readonly grid: Grid) {
    const unit = grid.movement.orthogonal * grid.minCellCost;
    this.network = networkOf(grid);
    this.state = new SearchState(grid);
    this.toGoal = new EuclideanHeuristic(grid, unit);
    this.toNext = new EuclideanHeuristic(grid, unit);
    this.moves = grid.moves;
  }

  find(start: number, goal: number): Answer {
    const { network, state, open, toGoal, toNext } = this;
    toGoal.setGoal(goal);
    state.begin(start);
    open.clear();
    open.push(start, 0);
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      state.settle(node);
      if (node === goal) return this.answer(goal);

      const grandparent = state.parent[node];
      for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
        const next = network.target(node, edge);
        state.relaxations++;
        toNext.setGoal(next);
        // No path is shorter than the straight line, so if that line is no improvement, the sight test is
        // skipped.
        if (!state.improves(next, state.distance[grandparent] + toNext.estimate(grandparent))) continue;
        const parent = this.hasLineOfSight(grandparent, next) ? grandparent : node;
        const distance = state.distance[parent] + toNext.estimate(parent);
        if (!state.improves(next, distance)) continue;
        state.distance[next] = distance;
        state.reach(next, parent);
        open.push(next, distance + toGoal.estimate(next));
      }
    }
    return state.failure();
  }

  /**
   * Walks the cells that the line crosses. Where the line meets a corner exactly, the diagonal move must be
   * legal.
   */
  private hasLineOfSight(from: number, to: number): boolean {
    const { moves, grid } = this;
    const dx = ((to / grid.height) | 0) - ((from / grid.height) | 0);
    const dy = to - from - dx * grid.height;
    const across = dx < 0 ? WEST : EAST;
    const along = dy < 0 ? NORTH : SOUTH;
    const diagonal = directionTowards(dx < 0 ? -1 : 1, dy < 0 ? -1 : 1);
    const width = Math.abs(dx);
    const height = Math.abs(dy);
    // `lead` is positive while the line meets the cell's vertical border before its horizontal border.
    let lead = width - height;
    for (let node = from; node !== to; ) {
      let direction = lead > 0 ? across : lead < 0 ? along : diagonal;
      if (direction === diagonal && grid.movement.diagonal === null) {
        // Without diagonals, a corner is passed only with both of its sides free.
        if (!hasMove(moves[node], along)) return false;
        direction = across;
      }
      if (!hasMove(moves[node], direction)) return false;
      node += grid.offsets[direction];
      if (direction !== along) lead -= 2 * height;
      if (direction !== across) lead += 2 * width;
    }
    return true;
  }

  private answer(goal: number): Answer {
    const { parent, distance, expanded, relaxations } = this.state;
    const path: Cell[] = [this.grid.placeOf(goal)];
    for (let node = goal; parent[node] !== node; node = parent[node])
      path.push(this.grid.placeOf(parent[node]));
    return { status: 'ok', cost: distance[goal], path: path.reverse(), expanded, relaxations };
  }
}

export const theta: Algorithm = {
  id: 'theta',
  guarantee: 'any-angle',
  followsChanges: true,
  unsupported: whyNotPlainGrid,
  open: (map: DiscreteMap): PathSearch => new Theta(map as Grid),
};
