import { hasMove, isDiagonal } from '../../maps/directions.js';
import type { Adjacency } from '../../maps/graph.js';
import type { Grid } from '../../maps/grid.js';
import type { AnyMap } from '../../maps/map.js';

/**
 * A network is one adjacency form for grids and graphs, so that each algorithm is written once.
 *
 * A graph is stored as plain compressed sparse rows. On a grid, all cells with the same mask of legal moves
 * share one row, whose targets are relative: 256 rows serve any size of grid, at a byte per cell.
 */
export class Network {
  private readonly firstEdges: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  /** On a grid, this array holds each edge's direction. */
  readonly directions = new Uint8Array(1024);
  private readonly isGrid: boolean;
  private readonly moves: Uint8Array;
  private readonly isWeightedGrid: boolean;
  private readonly cells: Uint16Array;
  private readonly cellCosts: Float64Array;

  constructor(map: AnyMap) {
    const grid = map.type === 'grid' ? map : undefined;
    const rows = map.type === 'grid' ? rowsByMask(map, this.directions) : map.data;
    this.firstEdges = rows.firstEdge;
    this.targets = rows.targets;
    this.weights = rows.weights;
    this.isGrid = grid !== undefined;
    this.moves = grid?.moves ?? new Uint8Array();
    this.isWeightedGrid = grid !== undefined && !grid.isUniform;
    this.cells = grid?.data.cells ?? new Uint16Array();
    this.cellCosts = Float64Array.from(grid?.data.terrains ?? [], ({ cost }) => cost);
  }

  firstEdge(node: number): number {
    return this.firstEdges[this.isGrid ? this.moves[node] : node];
  }

  /** Returns the index after the node's last edge. */
  endEdge(node: number): number {
    return this.firstEdges[(this.isGrid ? this.moves[node] : node) + 1];
  }

  target(node: number, edge: number): number {
    return this.isGrid ? node + this.targets[edge] : this.targets[edge];
  }

  cost(edge: number, target: number): number {
    return this.isWeightedGrid ? this.weights[edge] * this.cellCosts[this.cells[target]] : this.weights[edge];
  }
}

function rowsByMask(grid: Grid, directions: Uint8Array): Adjacency {
  const { orthogonal, diagonal } = searchCosts(grid);
  const firstEdge = new Int32Array(257);
  const targets = new Int32Array(1024);
  const weights = new Float64Array(1024);
  let edge = 0;
  for (let mask = 0; mask < 256; mask++) {
    for (let direction = 0; direction < 8; direction++) {
      if (!hasMove(mask, direction)) continue;
      directions[edge] = direction;
      targets[edge] = grid.offsets[direction];
      weights[edge++] = isDiagonal(direction) ? diagonal : orthogonal;
    }
    firstEdge[mask + 1] = edge;
  }
  return { firstEdge, targets, weights };
}

export interface MoveCosts {
  readonly orthogonal: number;
  /** The diagonal cost is `Infinity` on a grid with four directions. */
  readonly diagonal: number;
}

/**
 * Returns a grid's move costs as searches use them. They are rounded to 32 binary digits, so that sums are
 * exact and equal paths really tie. On a uniform grid they include the cell cost. Answers report true costs.
 */
export function searchCosts(grid: Grid): MoveCosts {
  const scale = grid.isUniform ? grid.minCellCost : 1;
  const orthogonal = grid.movement.orthogonal * scale;
  const diagonal = (grid.movement.diagonal ?? Infinity) * scale;
  const quantum = powerOfTwoAtMost(Math.min(orthogonal, diagonal)) / 2 ** 32;
  const round = (cost: number): number => Math.round(cost / quantum) * quantum;
  return { orthogonal: round(orthogonal), diagonal: round(diagonal) };
}

function powerOfTwoAtMost(value: number): number {
  let power = 1;
  while (power > value) power /= 2;
  while (power * 2 <= value) power *= 2;
  return power;
}
