// A query joins its start to the jump point graph by four diagonal walks, and its goal by four straight ones.
// This file stores what every such walk finds, so that a query reads a list and visits no cell.

import { ALL_MOVES, hasMove, opposite } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import { doubled, INITIAL_CAPACITY } from '../search/arrays.js';
import type { SeedScanner } from './hierarchy/query.js';
import { IntList, type JumpPointFinder, LegCosts } from './jump-point-graph.js';

/** A walk finds all that the walk from the next cell does, so the cells of a line share one list. */
export type Walks = {
  /** Maps each point to its corner's node. */
  readonly nodes: Int32Array;
  /** Each cell has eight indices into `lists`, one for the walk in each direction. */
  readonly first: Int32Array;
  /** A list has the points that its walk finds, and then the complement (~) of the walk's last node. */
  readonly lists: Int32Array;
};

export function tabulateWalks(finder: JumpPointFinder): Walks {
  const { moves } = finder.grid;
  const first = new Int32Array(8 * moves.length);
  const lists = new IntList();
  // The cells that have no move keep the index 0, and share this empty list.
  lists.push(-1);
  for (let node = 0; node < moves.length; node++) {
    if (moves[node] === 0 || moves[node] === ALL_MOVES) continue;
    for (let direction = 0; direction < 8; direction++)
      if (!hasMove(moves[node], opposite(direction))) walkLine(finder, node, direction, first, lists);
  }
  return { nodes: finder.nodes, first, lists: lists.items.slice(0, lists.size) };
}

/** A line of cells begins where no move in its direction enters, and goes on to a dead end. */
function walkLine(
  finder: JumpPointFinder,
  from: number,
  direction: number,
  first: Int32Array,
  lists: IntList,
): void {
  const { moves, offsets } = finder.grid;
  for (let node = from, goesOn = true; goesOn; node += offsets[direction]) {
    first[8 * node + direction] = lists.size;
    goesOn = hasMove(moves[node], direction);
    if (finder.visit(node, direction, lists) || !goesOn) lists.push(~node);
  }
}

/** Finds the points that are one leg after a start, or one leg before a goal. */
export class WalkScanner implements SeedScanner {
  found = new Int32Array(INITIAL_CAPACITY);
  costs = new Float64Array(INITIAL_CAPACITY);
  count = 0;
  private readonly legs: LegCosts;
  private readonly firstDirection: number;

  constructor(
    grid: Grid,
    private readonly walks: Walks,
    end: 'start' | 'goal',
  ) {
    this.legs = new LegCosts(grid, walks.nodes);
    this.firstDirection = end === 'start' ? 1 : 0;
  }

  scanFrom(node: number): void {
    const { first, lists } = this.walks;
    let count = 0;
    for (let direction = this.firstDirection; direction < 8; direction += 2) {
      for (let index = first[8 * node + direction]; lists[index] >= 0; index++) {
        if (count === this.found.length) {
          this.found = doubled(this.found);
          this.costs = doubled(this.costs);
        }
        this.found[count++] = lists[index];
      }
    }
    this.count = count;
    this.legs.write(node, this.found, 0, count, this.costs);
  }
}

/** Returns the node at which the walk from a cell ends. */
export function endOfWalk({ first, lists }: Walks, node: number, direction: number): number {
  let index = first[8 * node + direction];
  if (index === 0) return node;
  while (lists[index] >= 0) index++;
  return ~lists[index];
}
