// Avoided places are blocked in the map itself for the length of one search. Any search that reads the map as
// it goes then keeps out of them, and nothing is copied.

import { DX, DY, hasMove, isDiagonal } from './directions.js';
import { CLOSED_WEIGHT, type Graph } from './graph.js';
import { FREE_SIDES_NEEDED, type Grid } from './grid.js';
import type { HexGrid } from './grid-data.js';
import type { DiscreteMap } from './map.js';
import { cellsBeside } from './stagger.js';
import type { Cell, Place } from './types.js';

/** The log records writes to a map's arrays, so that they can be undone. */
class UndoLog {
  private readonly arrays: Record<number, number>[] = [];
  /** Each write has its index and the old value here. */
  private readonly entries: number[] = [];

  write(array: Record<number, number>, index: number, value: number): void {
    this.arrays.push(array);
    this.entries.push(index, array[index]);
    array[index] = value;
  }

  undo(): void {
    const { arrays, entries } = this;
    for (let write = arrays.length - 1; write >= 0; write--)
      arrays[write][entries[2 * write]] = entries[2 * write + 1];
  }
}

/** Runs `work`, which must be synchronous, while no move leads into these places. */
export function whileAvoiding<Result>(
  map: DiscreteMap,
  places: readonly Place[],
  work: () => Result,
): Result {
  const log = new UndoLog();
  try {
    for (const place of places) {
      const node = map.find(place);
      if (node < 0 || !map.isOpen(node)) continue;
      if (map.type === 'grid') blockCell(map, node, log);
      else closeEdgesAround(map, node, log, (_, target) => target === node);
    }
    if (map.type === 'graph' && map.data.hexGrid?.stagger.shape === 'diamond') closeCorners(map, places, log);
    return work();
  } finally {
    log.undo();
  }
}

function blockCell(grid: Grid, node: number, log: UndoLog): void {
  // A grid compiles its moves when they are first read, which must be before any cell is blocked.
  const { moves, offsets, data } = grid;
  const [x, y] = grid.placeOf(node);
  const freeSidesNeeded = FREE_SIDES_NEEDED[grid.movement.corners];
  log.write(data.cells, node, 0);
  log.write(moves, node, 0);
  for (let towards = 0; towards < 8; towards++) {
    if (!grid.contains(x - DX[towards], y - DY[towards])) continue;
    const neighbor = node - offsets[towards];
    let mask = moves[neighbor] & ~(1 << towards);
    // The two diagonals that have the cell as one side now depend on their other sides.
    for (let turn = -1; turn <= 1 && !isDiagonal(towards); turn += 2) {
      const diagonal = (towards + turn) & 7;
      if (!hasMove(mask, diagonal)) continue;
      const freeSides = Number(grid.isOpen(neighbor + offsets[(diagonal + turn) & 7]));
      if (freeSides < freeSidesNeeded) mask &= ~(1 << diagonal);
    }
    log.write(moves, neighbor, mask);
  }
}

/** Diamonds have a corner rule, as squares do. A move that passes a cell starts next to that cell. */
function closeCorners(graph: Graph, places: readonly Place[], log: UndoLog): void {
  const blocked = new Set(places.map((place) => graph.find(place)));
  const isClosed = (source: number, target: number): boolean =>
    cutsCorner(graph, graph.placeOf(source) as Cell, graph.placeOf(target) as Cell, blocked);
  for (const node of blocked) if (node >= 0) closeEdgesAround(graph, node, log, isClosed);
}

/** Tells whether a move between two diamonds breaks the corner rule, if these nodes are blocked. */
export function cutsCorner(graph: Graph, from: Cell, to: Cell, blocked: ReadonlySet<number>): boolean {
  const { stagger, grid } = graph.data.hexGrid as HexGrid;
  const sides = cellsBeside(stagger, from, to).map((side) => graph.find(side));
  const freeSides = sides.filter((side) => side >= 0 && !blocked.has(side)).length;
  return sides.length > 0 && freeSides < FREE_SIDES_NEEDED[grid.movement.corners];
}

/** Looks at the edges of the node's predecessors. A closed edge keeps its slot as a loop of no cost, as after a change. */
function closeEdgesAround(
  graph: Graph,
  node: number,
  log: UndoLog,
  isClosed: (source: number, target: number) => boolean,
): void {
  const { firstEdge, targets, weights } = graph.data;
  graph.forEachPredecessor(node, (source) => {
    for (let edge = firstEdge[source]; edge < firstEdge[source + 1]; edge++) {
      if (!isClosed(source, targets[edge])) continue;
      log.write(targets, edge, source);
      log.write(weights, edge, CLOSED_WEIGHT);
    }
  });
}
