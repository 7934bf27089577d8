// This file builds a simple subgoal graph (Uras, Koenig and Hernández, 2013). On a grid of walls and floor
// where no corner is cut, a shortest path need bend away from its goal only at a corner: a cell that is
// diagonal to a wall, with floor on both sides between. The paper calls such a cell a subgoal.

import { ALL_MOVES, DX, EAST, hasMove, isDiagonal, NORTH, SOUTH, WEST } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import { type DiscreteMap, whyNotPlainGrid } from '../../maps/map.js';
import { doubled, INITIAL_CAPACITY, type IndexedCells, indexCells } from '../search/arrays.js';
import { searchCosts } from '../search/network.js';
import type { Subgraph } from './hierarchy/contraction.js';
import { whyNoJpsPlus } from './jps/jump-rules.js';

export function whyNoCorners(map: DiscreteMap): string | undefined {
  if (map.type === 'grid' && map.movement.diagonal !== null && map.movement.corners !== 'no-cut')
    return `its corner rule is ${map.movement.corners}, not no-cut`;
  return whyNotPlainGrid(map) ?? whyNoJpsPlus(map);
}

/** Returns the mask of the diagonals in which a wall makes the cell a corner. */
export function cornerWalls({ moves, offsets, data }: Grid, node: number): number {
  let walls = 0;
  for (let diagonal = 1; diagonal < 8; diagonal += 2) {
    const hasSides = hasMove(moves[node], diagonal - 1) && hasMove(moves[node], (diagonal + 1) & 7);
    if (hasSides && data.cells[node + offsets[diagonal]] === 0) walls |= 1 << diagonal;
  }
  return walls;
}

export type Corners = IndexedCells;

export function findCorners(grid: Grid): Corners {
  const { moves } = grid;
  const walls = new Uint8Array(moves.length);
  for (let node = 0; node < moves.length; node++)
    if (moves[node] !== 0 && moves[node] !== ALL_MOVES) walls[node] = cornerWalls(grid, node);
  return indexCells(walls);
}

/**
 * Returns eight clearances for each cell. A clearance is the number of steps to the next corner in a
 * direction or, negated, the number of steps before a dead end.
 */
export function tabulateClearances({ moves, offsets }: Grid, { indexOfNode }: Corners): Int16Array {
  const table = new Int16Array(8 * moves.length);
  const fill = (node: number, firstDirection: number): void => {
    for (let turn = 0; turn < 4; turn++) {
      const direction = (firstDirection + turn) & 7;
      if (!hasMove(moves[node], direction)) continue;
      const next = node + offsets[direction];
      const onward = table[8 * next + direction];
      table[8 * node + direction] = indexOfNode[next] >= 0 ? 1 : onward > 0 ? onward + 1 : onward - 1;
    }
  };
  // The four directions after south lead to lower nodes, and the four after north to higher ones.
  for (let node = 0; node < moves.length; node++) if (moves[node] !== 0) fill(node, SOUTH + 1);
  for (let node = moves.length - 1; node >= 0; node--) if (moves[node] !== 0) fill(node, NORTH + 1);
  return table;
}

/**
 * A scanner finds the corners that are direct-h-reachable from a cell: every path that would be shortest on
 * open ground is free, and passes no other corner. Such paths fill a parallelogram between a sweep and a ray
 * (see `JumpRules`).
 */
export class CornerScanner {
  /** After a scan, `found` holds the corners' nodes and `costs` holds the cost of reaching each corner. */
  found = new Int32Array(INITIAL_CAPACITY);
  costs = new Float64Array(INITIAL_CAPACITY);
  count = 0;
  private readonly offsets: Int32Array;
  private readonly moveCosts: Float64Array;
  private readonly sweeps: readonly number[];
  private readonly rayTurn: number;

  constructor(
    grid: Grid,
    private readonly clearances: Int16Array,
  ) {
    const { orthogonal, diagonal } = searchCosts(grid);
    this.offsets = grid.offsets;
    this.moveCosts = Float64Array.from(DX, (_, direction) => (isDiagonal(direction) ? diagonal : orthogonal));
    this.sweeps = diagonal === Infinity ? [EAST, WEST] : [1, 3, 5, 7];
    this.rayTurn = diagonal === Infinity ? 2 : 1;
  }

  scanFrom(node: number): void {
    const { clearances, sweeps, rayTurn } = this;
    this.count = 0;
    for (let direction = 0; direction < 8; direction++) {
      const steps = clearances[8 * node + direction];
      if (steps > 0) this.addFound(node, direction, 0, direction, steps);
    }
    for (let index = 0; index < sweeps.length; index++) {
      this.sweep(node, sweeps[index], (sweeps[index] - rayTurn) & 7);
      this.sweep(node, sweeps[index], (sweeps[index] + rayTurn) & 7);
    }
  }

  /** A ray may be no longer than the free stretch of any earlier ray of the sweep. */
  private sweep(from: number, sweep: number, ray: number): void {
    const { clearances } = this;
    const offset = this.offsets[sweep];
    const length = freeSteps(clearances[8 * from + sweep]);
    let limit = freeSteps(clearances[8 * from + ray]);
    for (let step = 1, node = from + offset; step <= length && limit > 0; step++, node += offset) {
      const steps = clearances[8 * node + ray];
      if (steps > 0 && steps <= limit) this.addFound(from, sweep, step, ray, steps);
      limit = Math.min(limit, freeSteps(steps));
    }
  }

  private addFound(from: number, sweep: number, sweepSteps: number, ray: number, raySteps: number): void {
    const { offsets, moveCosts } = this;
    if (this.count === this.found.length) {
      this.found = doubled(this.found);
      this.costs = doubled(this.costs);
    }
    this.found[this.count] = from + Math.imul(sweepSteps, offsets[sweep]) + Math.imul(raySteps, offsets[ray]);
    this.costs[this.count++] = sweepSteps * moveCosts[sweep] + raySteps * moveCosts[ray];
  }
}

/** Returns the number of steps that come before the corner or the dead end. */
function freeSteps(clearance: number): number {
  return clearance > 0 ? clearance - 1 : 0 - clearance;
}

/** The subgoal graph has an arc from each corner to each corner that is direct-h-reachable from it. */
export function buildSubgoalGraph({ nodes, indexOfNode }: Corners, scanner: CornerScanner): Subgraph {
  const firstEdge = new Int32Array(nodes.length + 1);
  let targets = new Int32Array(1024);
  let weights = new Float64Array(1024);
  let edge = 0;
  for (let corner = 0; corner < nodes.length; firstEdge[++corner] = edge) {
    scanner.scanFrom(nodes[corner]);
    for (let index = 0; index < scanner.count; index++) {
      if (edge === targets.length) {
        targets = doubled(targets);
        weights = doubled(weights);
      }
      targets[edge] = indexOfNode[scanner.found[index]];
      weights[edge++] = scanner.costs[index];
    }
  }
  return { nodes, firstEdge, targets: targets.subarray(0, edge), weights: weights.subarray(0, edge) };
}
