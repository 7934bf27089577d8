import { hasMove, isDiagonal } from '../../maps/directions.js';
import type { Adjacency } from '../../maps/graph.js';
import type { Grid } from '../../maps/grid.js';
import type { PortalEdge } from '../../maps/grid-data.js';
import type { DiscreteMap } from '../../maps/map.js';

/** The 256 masks of moves have this many moves in all. */
const GRID_EDGES = 1024;

/**
 * A network is one adjacency form for grids and graphs, so that each algorithm is written once.
 *
 * A graph is stored as plain compressed sparse rows. On a grid, all cells with the same mask of legal moves
 * share one row, whose targets are relative: 256 rows serve any size of grid, at a byte per cell.
 */
export class Network {
  protected readonly firstEdges: Int32Array;
  protected readonly targets: Int32Array;
  protected readonly weights: Float64Array;
  /** On a grid, this array holds each edge's direction. */
  readonly directions = new Uint8Array(GRID_EDGES);
  private readonly isGrid: boolean;
  protected readonly moves: Uint8Array;
  private readonly isWeightedGrid: boolean;
  protected readonly cells: Uint16Array;
  private readonly cellCosts: Float64Array;

  /** On a grid, `moves` stands in for the grid's own, and the rows leave room for `spareEdges` more. */
  constructor(map: DiscreteMap, moves?: Uint8Array, spareEdges = 0) {
    const grid = map.type === 'grid' ? map : undefined;
    const rows = map.type === 'grid' ? rowsByMask(map, this.directions, spareEdges) : map.data;
    this.firstEdges = rows.firstEdge;
    this.targets = rows.targets;
    this.weights = rows.weights;
    this.isGrid = grid !== undefined;
    this.moves = moves ?? grid?.moves ?? new Uint8Array();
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

/** A search reads a network through these methods. */
export type Edges = Pick<Network, 'firstEdge' | 'endEdge' | 'target' | 'cost'>;

/**
 * Each cell that a portal leaves has a row of its own: up to eight moves, and then its portals. The row is
 * written whenever it is asked for, so that it follows changes to the map as the shared rows do.
 */
class PortalNetwork extends Network {
  /** A cell has the index of its row's first portal here, or 0 if no portal leaves it. */
  private readonly firstPortal: Int32Array;
  private readonly isPortal: Uint8Array;
  /** The end of a row is stored at the index of its first portal. */
  private readonly ends: Int32Array;

  constructor(
    private readonly grid: Grid,
    moves?: Uint8Array,
  ) {
    const { portalsFrom, data } = grid;
    super(grid, moves, 8 * portalsFrom.size + (data.portals as PortalEdge[]).length);
    this.firstPortal = new Int32Array(grid.nodeCount);
    this.isPortal = new Uint8Array(this.targets.length);
    this.ends = new Int32Array(this.targets.length);
    let edge = GRID_EDGES;
    for (const [node, { length }] of portalsFrom) {
      this.firstPortal[node] = edge + 8;
      this.isPortal.fill(1, edge + 8, edge + 8 + length);
      edge += 8 + length;
    }
  }

  override firstEdge(node: number): number {
    const { firstEdges, targets, weights, cells } = this;
    const mask = this.moves[node];
    const middle = this.firstPortal[node];
    if (middle === 0) return firstEdges[mask];
    const first = middle - (firstEdges[mask + 1] - firstEdges[mask]);
    targets.copyWithin(first, firstEdges[mask], firstEdges[mask + 1]);
    weights.copyWithin(first, firstEdges[mask], firstEdges[mask + 1]);
    let end = middle;
    for (const { to, cost } of this.grid.portalsFrom.get(node) as PortalEdge[]) {
      if (cells[node] === 0 || cells[to] === 0) continue;
      targets[end] = to - node;
      weights[end++] = cost;
    }
    this.ends[middle] = end;
    return first;
  }

  /** The caller has asked for the node's first edge already. */
  override endEdge(node: number): number {
    const middle = this.firstPortal[node];
    return middle === 0 ? super.endEdge(node) : this.ends[middle];
  }

  override cost(edge: number, target: number): number {
    return this.isPortal[edge] === 1 ? this.weights[edge] : super.cost(edge, target);
  }
}

/** On a grid, `moves` stands in for the grid's own. */
export function networkOf(map: DiscreteMap, moves?: Uint8Array): Network {
  return map.type === 'grid' && map.hasPortals ? new PortalNetwork(map, moves) : new Network(map, moves);
}

function rowsByMask(grid: Grid, directions: Uint8Array, spareEdges: number): Adjacency {
  const { orthogonal, diagonal } = searchCosts(grid);
  const firstEdge = new Int32Array(257);
  const targets = new Int32Array(GRID_EDGES + spareEdges);
  const weights = new Float64Array(targets.length);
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
