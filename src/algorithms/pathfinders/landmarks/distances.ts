// A landmark's distances give a consistent estimate as long as no edge leads to a distance that is more than its
// cost above the one that it leaves. Closing an edge cannot break that rule, and every sum is rounded down to keep it.

import { hasMove, isDiagonal } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import { type Edges, type MoveCosts, searchCosts } from '../../search/network.js';

/** Between these two limits, a 32-bit float has its full precision. */
const LEAST_DISTANCE = 2 ** -120;
export const MOST_DISTANCE = 2 ** 120;
/** This stands for no path. It is finite so that the difference of two is 0, and not NaN. */
export const UNREACHED = 2 ** 127;
/** This factor takes between a half and a whole of the last place off a 32-bit float. */
const JUST_UNDER = 1 - 2 ** -24;

function roundDown(distance: number): number {
  if (distance < LEAST_DISTANCE) return 0;
  const nearest = Math.fround(distance);
  return nearest > distance ? Math.fround(distance * JUST_UNDER) : nearest;
}

/** This is Dijkstra's algorithm on one column of a table, starting from the distances that the column has. */
export class ColumnFlood {
  private readonly open = new BinaryHeap();

  constructor(private readonly edges: Edges) {}

  /** Lowers distances until the rule holds on every edge. It must hold already, except on those from `seeds`. */
  lower(column: Float32Array, seeds: Iterable<number>): void {
    const { edges, open } = this;
    open.clear();
    for (const seed of seeds) if (column[seed] < UNREACHED) open.push(seed, column[seed]);
    while (open.size > 0) {
      const node = open.pop();
      const distance = column[node];
      if (open.poppedKey > distance) continue;
      for (let edge = edges.firstEdge(node), end = edges.endEdge(node); edge < end; edge++) {
        const next = edges.target(node, edge);
        const sum = Math.min(distance + edges.cost(edge, next), MOST_DISTANCE);
        if (sum >= column[next]) continue;
        const lowered = roundDown(sum);
        column[next] = lowered;
        open.push(next, lowered);
      }
    }
  }
}

/** These edges lead backward along a grid's moves and portals, as they stand when a cell's edges are asked for. */
export class EdgesIntoCells implements Edges {
  private readonly sources: Int32Array;
  private readonly costs: Float64Array;
  private count = 0;
  private readonly moveCosts: MoveCosts;
  private readonly isUniform: boolean;

  constructor(private readonly grid: Grid) {
    this.sources = new Int32Array(8 + (grid.data.portals?.length ?? 0));
    this.costs = new Float64Array(this.sources.length);
    this.moveCosts = searchCosts(grid);
    this.isUniform = grid.isUniform;
  }

  firstEdge(node: number): number {
    const { grid, sources, costs, moveCosts } = this;
    const { moves, offsets } = grid;
    const cellCost = this.isUniform ? 1 : grid.entryCost(node);
    this.count = 0;
    for (let direction = 0; direction < 8; direction++) {
      const source = node - offsets[direction];
      if (source < 0 || source >= moves.length || !hasMove(moves[source], direction)) continue;
      sources[this.count] = source;
      costs[this.count++] = cellCost * (isDiagonal(direction) ? moveCosts.diagonal : moveCosts.orthogonal);
    }
    if (!grid.hasPortals || !grid.isOpen(node)) return 0;
    for (const { from, cost } of grid.portalsTo.get(node) ?? []) {
      if (!grid.isOpen(from)) continue;
      sources[this.count] = from;
      costs[this.count++] = cost;
    }
    return 0;
  }

  endEdge(): number {
    return this.count;
  }

  target(_node: number, edge: number): number {
    return this.sources[edge];
  }

  cost(edge: number): number {
    return this.costs[edge];
  }
}
