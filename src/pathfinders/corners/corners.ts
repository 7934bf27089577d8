// On a grid of walls and floor where no corner is cut, a shortest path need bend away from its goal only at a corner:
// a cell that is diagonal to a wall, with floor on both sides between (Uras, Koenig and Hernández, 2013, who call it a subgoal).
import { ALL_MOVES, DX, EAST, hasMove, isDiagonal, WEST } from '../../model/directions.js';
import type { Grid } from '../../model/grid.js';
import { type AnyMap, whyNotPlainGrid } from '../../model/map.js';
import { doubled, INITIAL_CAPACITY, type IndexedCells, indexCells } from '../../search/arrays.js';
import { searchCosts } from '../../search/network.js';
import type { Subgraph } from '../hierarchy/build.js';
import { whyNoStoredJumps } from '../jps/support.js';

export function whyNoCorners(map: AnyMap): string | undefined {
  if (map.type === 'grid' && map.movement.diagonal !== null && map.movement.corners !== 'no-cut')
    return `its corner rule is ${map.movement.corners}, not no-cut`;
  return whyNotPlainGrid(map) ?? whyNoStoredJumps(map);
}

function isCorner({ moves, offsets, data }: Grid, node: number): boolean {
  if (moves[node] === 0 || moves[node] === ALL_MOVES) return false;
  for (let diagonal = 1; diagonal < 8; diagonal += 2) {
    const hasSides = hasMove(moves[node], diagonal - 1) && hasMove(moves[node], (diagonal + 1) & 7);
    if (hasSides && data.cells[node + offsets[diagonal]] === 0) return true;
  }
  return false;
}

export type Corners = IndexedCells;

export function findCorners(grid: Grid): Corners {
  return indexCells(grid.moves.map((_, node) => Number(isCorner(grid, node))));
}

/** Eight numbers a cell: the steps to the next corner in each direction; or, negated, the steps there are before a dead end. */
export function tabulateClearances({ moves, offsets }: Grid, { indexOfNode }: Corners): Int16Array {
  const table = new Int16Array(8 * moves.length);
  for (let direction = 0; direction < 8; direction++) {
    const offset = offsets[direction];
    for (let count = 0; count < moves.length; count++) {
      const node = offset > 0 ? moves.length - 1 - count : count;
      if (!hasMove(moves[node], direction)) continue;
      const onward = table[8 * (node + offset) + direction];
      table[8 * node + direction] =
        indexOfNode[node + offset] >= 0 ? 1 : onward > 0 ? onward + 1 : onward - 1;
    }
  }
  return table;
}

/**
 * Finds the corners in plain sight of a cell: those to which every shortest way on open ground is free, and passes no other corner.
 * Such ways fill a parallelogram between a sweep and a ray, as in jump point search.
 */
export class Lookout {
  /** Of the last look: the corners' nodes, and the cost of getting to each. */
  seen = new Int32Array(INITIAL_CAPACITY);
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

  lookFrom(node: number): void {
    const { clearances, sweeps, rayTurn } = this;
    this.count = 0;
    for (let direction = 0; direction < 8; direction++) {
      const steps = clearances[8 * node + direction];
      if (steps > 0) this.see(node, direction, 0, direction, steps);
    }
    for (let index = 0; index < sweeps.length; index++) {
      this.sweep(node, sweeps[index], (sweeps[index] - rayTurn) & 7);
      this.sweep(node, sweeps[index], (sweeps[index] + rayTurn) & 7);
    }
  }

  /** Each ray may be no longer than the free stretch of any before it. */
  private sweep(from: number, sweep: number, ray: number): void {
    const { clearances } = this;
    const offset = this.offsets[sweep];
    const length = freeSteps(clearances[8 * from + sweep]);
    let limit = freeSteps(clearances[8 * from + ray]);
    for (let step = 1, node = from + offset; step <= length && limit > 0; step++, node += offset) {
      const steps = clearances[8 * node + ray];
      if (steps > 0 && steps <= limit) this.see(from, sweep, step, ray, steps);
      limit = Math.min(limit, freeSteps(steps));
    }
  }

  private see(from: number, sweep: number, sweepSteps: number, ray: number, raySteps: number): void {
    const { offsets, moveCosts } = this;
    if (this.count === this.seen.length) {
      this.seen = doubled(this.seen);
      this.costs = doubled(this.costs);
    }
    this.seen[this.count] = from + Math.imul(sweepSteps, offsets[sweep]) + Math.imul(raySteps, offsets[ray]);
    this.costs[this.count++] = sweepSteps * moveCosts[sweep] + raySteps * moveCosts[ray];
  }
}

/** Before a corner or a dead end. */
function freeSteps(clearance: number): number {
  return clearance > 0 ? clearance - 1 : 0 - clearance;
}

/** The subgoal graph: an arc from each corner to each that is in plain sight of it. */
export function graphOfCorners({ nodes, indexOfNode }: Corners, lookout: Lookout): Subgraph {
  const firstEdge = new Int32Array(nodes.length + 1);
  let targets = new Int32Array(1024);
  let weights = new Float64Array(1024);
  let edge = 0;
  for (let corner = 0; corner < nodes.length; firstEdge[++corner] = edge) {
    lookout.lookFrom(nodes[corner]);
    for (let index = 0; index < lookout.count; index++) {
      if (edge === targets.length) {
        targets = doubled(targets);
        weights = doubled(weights);
      }
      targets[edge] = indexOfNode[lookout.seen[index]];
      weights[edge++] = lookout.costs[index];
    }
  }
  return { nodes, firstEdge, targets: targets.subarray(0, edge), weights: weights.subarray(0, edge) };
}
