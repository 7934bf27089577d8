import type { Graph } from '../../../maps/graph.js';
import type { Grid } from '../../../maps/grid.js';
import type { DiscreteMap } from '../../../maps/map.js';
import type { ColumnFlood } from './distances.js';
import { buildTable, floodsOf, isClosed, type LandmarkTable } from './placement.js';

/**
 * A table holds for its map with any parts closed. While a part is open that was closed when the table was built,
 * a second table stands in for it. The first is never written to.
 */
export class LiveTable {
  current: LandmarkTable;
  /** These parts are open now, and were closed when the first table was built. */
  private readonly opened = new Set<number>();
  /** If nothing was closed at first, nothing new can open. */
  readonly hasClosedParts: boolean;
  private floods: ColumnFlood[] | undefined;

  constructor(
    private readonly map: DiscreteMap,
    private readonly built: LandmarkTable,
    private readonly build = buildTable,
  ) {
    this.current = built;
    this.hasClosedParts = built.wasClosed.includes(1);
  }

  update(touched: readonly number[]): void {
    const { map, built, opened } = this;
    if (!this.hasClosedParts) return;
    const parts = map.type === 'grid' ? touched : edgesFrom(map, touched);
    for (const part of parts) {
      if (built.wasClosed[part] === 0) continue;
      if (isClosed(map, part)) opened.delete(part);
      else opened.add(part);
    }
    if (opened.size === 0) this.current = built;
    else if (map.type === 'grid') this.lowerAround(map, touched);
    // A new edge can cut a chain in two, and so change which nodes have rows.
    else if (parts.some((edge) => this.current.wasClosed[edge] === 1 && !isClosed(map, edge)))
      this.current = this.build(map, () => {}, built.landmarks);
  }

  /** A move that merely reopens counts too, because the copy may have been lowered while it was closed. */
  private lowerAround(grid: Grid, touched: readonly number[]): void {
    const { built } = this;
    if (this.current === built) this.current = { ...built, distances: built.distances.slice() };
    const { distances, rows, landmarks } = this.current;
    const sources = new Set(touched);
    this.floods ??= floodsOf(grid);
    for (const [side, flood] of this.floods.entries()) {
      const seeds = side === 0 ? sources : successorsOf(grid, sources);
      for (let column = side * landmarks; column < (side + 1) * landmarks; column++)
        flood.lower(distances.subarray(column * rows, (column + 1) * rows), seeds);
    }
  }
}

function edgesFrom({ data: { firstEdge } }: Graph, nodes: readonly number[]): number[] {
  const edges: number[] = [];
  for (const node of nodes)
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) edges.push(edge);
  return edges;
}

function successorsOf(grid: Grid, nodes: Iterable<number>): Set<number> {
  const successors = new Set<number>();
  for (const node of nodes) grid.forEachSuccessor(node, (next) => successors.add(next));
  return successors;
}
