// A search returns its path as a view of reusable storage, so that a query need not allocate.

import { hasMove, isDiagonal } from '../../maps/directions.js';
import type { Graph } from '../../maps/graph.js';
import type { Grid } from '../../maps/grid.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Answer, Cell, Place } from '../../maps/types.js';
import { InputError } from '../../util/errors.js';
import { doubled, INITIAL_CAPACITY } from './arrays.js';

/**
 * A view reads a found path from the search's own storage, and is valid until the next search. Only `places`
 * allocates.
 */
export interface PathView {
  /** Returns the path's cost by the map's true costs, not the rounded `searchCosts`. */
  cost(): number;
  places(): Place[];
  /** Writes each cell's x and y, and returns the number of cells. */
  writeInto(buffer: Int32Array): number;
}

/** The counts cover one search, or all the searches behind one plan. */
export interface SearchCounts {
  expanded: number;
  relaxations: number;
}

export function answerOf(view: PathView | null, { expanded, relaxations }: SearchCounts): Answer {
  return view === null
    ? { status: 'no-path', cost: null, path: null, expanded, relaxations }
    : { status: 'ok', cost: view.cost(), path: view.places(), expanded, relaxations };
}

export function requireCapacity(buffer: Int32Array, cells: number): void {
  if (buffer.length < 2 * cells)
    throw new InputError(
      `the buffer is too short: a path of ${cells} cells needs ${2 * cells} numbers, and it holds ${buffer.length}`,
    );
}

/** A path buffer holds a path of neighbouring nodes while the path is being built. */
export class PathBuffer implements PathView {
  length = 0;
  nodes: Int32Array;

  constructor(private readonly map: DiscreteMap) {
    this.nodes = new Int32Array(Math.min(map.nodeCount, INITIAL_CAPACITY));
  }

  push(node: number): void {
    if (this.length === this.nodes.length) this.nodes = doubled(this.nodes);
    this.nodes[this.length++] = node;
  }

  /** Makes room for `length` nodes in all, for a caller that writes the nodes itself. */
  reserve(length: number): void {
    while (this.nodes.length < length) this.nodes = doubled(this.nodes);
  }

  /** Reverses the nodes from index `first` to the end. */
  reverseFrom(first: number): void {
    const { nodes } = this;
    for (let low = first, high = this.length - 1; low < high; low++, high--) {
      const node = nodes[low];
      nodes[low] = nodes[high];
      nodes[high] = node;
    }
  }

  cost(): number {
    const { map } = this;
    if (map.type === 'graph') return this.costOnGraph(map);
    return map.hasPortals ? this.costWithPortals(map) : this.costOnGrid(map);
  }

  /** A portal may join two cells that touch, and the path then takes the cheaper way. */
  private costWithPortals(grid: Grid): number {
    const { nodes } = this;
    const { moves, offsets, movement } = grid;
    let total = 0;
    for (let index = 1; index < this.length; index++) {
      const [from, to] = [nodes[index - 1], nodes[index]];
      let cheapest = grid.portalBetween(from, to)?.cost ?? Infinity;
      for (let direction = 0; direction < 8; direction++) {
        if (from + offsets[direction] !== to || !hasMove(moves[from], direction)) continue;
        const base = isDiagonal(direction) ? (movement.diagonal as number) : movement.orthogonal;
        cheapest = Math.min(cheapest, base * grid.entryCost(to));
      }
      total += cheapest;
    }
    return total;
  }

  /** A path takes the cheapest of any parallel edges. */
  private costOnGraph({ data: { firstEdge, targets, weights } }: Graph): number {
    const { nodes } = this;
    let total = 0;
    for (let index = 1; index < this.length; index++) {
      let cheapest = Infinity;
      for (let edge = firstEdge[nodes[index - 1]]; edge < firstEdge[nodes[index - 1] + 1]; edge++) {
        if (targets[edge] === nodes[index] && weights[edge] < cheapest) cheapest = weights[edge];
      }
      total += cheapest;
    }
    return total;
  }

  private costOnGrid(grid: Grid): number {
    const { nodes, length } = this;
    const { height } = grid;
    // The two sums are kept apart, so that equal paths get equal costs whatever the order of their moves.
    let straightCells = 0;
    let diagonalCells = 0;
    for (let index = 1; index < length; index++) {
      const step = Math.abs(nodes[index] - nodes[index - 1]);
      // On a grid two cells high, a diagonal can also change a node's number by one.
      const isStraight =
        step === height || (step === 1 && (height > 2 || nodes[index] >> 1 === nodes[index - 1] >> 1));
      if (isStraight) straightCells += grid.entryCost(nodes[index]);
      else diagonalCells += grid.entryCost(nodes[index]);
    }
    return straightCells * grid.movement.orthogonal + diagonalCells * (grid.movement.diagonal ?? 0);
  }

  places(): Place[] {
    const { map, nodes } = this;
    const path = new Array<Place>(this.length);
    for (let index = 0; index < path.length; index++) path[index] = map.placeOf(nodes[index]);
    return path;
  }

  writeInto(buffer: Int32Array): number {
    const { map, nodes, length } = this;
    requireCapacity(buffer, length);
    for (let index = 0; index < length; index++) {
      if (map.type === 'grid') {
        const x = (nodes[index] / map.height) | 0;
        buffer[2 * index] = x;
        buffer[2 * index + 1] = nodes[index] - x * map.height;
      } else {
        buffer.set(map.placeOf(nodes[index]) as Cell, 2 * index);
      }
    }
    return length;
  }
}

/**
 * A polyline stores a path on a uniform grid as its turning points, and is built from the goal backward.
 * Between two nodes, the path goes diagonally and then straight; with four directions, east or west first.
 */
export class Polyline implements PathView {
  /** The points run from the goal to the start, with x and y interleaved. */
  private points = new Int32Array(INITIAL_CAPACITY);
  private size = 0;
  private moves = 0;
  private diagonals = 0;
  private readonly height: number;
  private readonly hasDiagonals: boolean;
  private readonly orthogonalCost: number;
  private readonly diagonalCost: number;
  private readonly cellCost: number;

  constructor(grid: Grid) {
    this.height = grid.height;
    this.hasDiagonals = grid.movement.diagonal !== null;
    this.orthogonalCost = grid.movement.orthogonal;
    this.diagonalCost = grid.movement.diagonal ?? 0;
    this.cellCost = grid.minCellCost;
  }

  endAt(goal: number): void {
    this.size = 0;
    this.moves = 0;
    this.diagonals = 0;
    const x = (goal / this.height) | 0;
    this.add(x, goal - x * this.height);
  }

  /** Adds the node in front, along with the cell at which the path from it bends. */
  prepend(node: number): void {
    const x = (node / this.height) | 0;
    const y = node - x * this.height;
    const dx = this.points[this.size - 2] - x;
    const dy = this.points[this.size - 1] - y;
    const diagonals = this.hasDiagonals ? Math.min(Math.abs(dx), Math.abs(dy)) : 0;
    if (this.hasDiagonals)
      this.add(x + Math.imul(diagonals, Math.sign(dx)), y + Math.imul(diagonals, Math.sign(dy)));
    else this.add(x + dx, y);
    this.add(x, y);
    this.diagonals += diagonals;
    this.moves += Math.abs(dx) + Math.abs(dy) - diagonals;
  }

  cost(): number {
    const { moves, diagonals } = this;
    return ((moves - diagonals) * this.orthogonalCost + diagonals * this.diagonalCost) * this.cellCost;
  }

  places(): Cell[] {
    const { points, size } = this;
    const path = new Array<Cell>(this.moves + 1);
    let x = points[size - 2];
    let y = points[size - 1];
    let cell = 0;
    path[cell++] = [x, y];
    for (let point = size - 4; point >= 0; point -= 2) {
      const stepX = Math.sign(points[point] - x);
      const stepY = Math.sign(points[point + 1] - y);
      const end = cell + Math.max(Math.abs(points[point] - x), Math.abs(points[point + 1] - y));
      while (cell < end) {
        x += stepX;
        y += stepY;
        path[cell++] = [x, y];
      }
    }
    return path;
  }

  writeInto(buffer: Int32Array): number {
    const { points, size } = this;
    requireCapacity(buffer, this.moves + 1);
    let x = points[size - 2];
    let y = points[size - 1];
    let at = 0;
    buffer[at++] = x;
    buffer[at++] = y;
    for (let point = size - 4; point >= 0; point -= 2) {
      const stepX = Math.sign(points[point] - x);
      const stepY = Math.sign(points[point + 1] - y);
      const end = at + 2 * Math.max(Math.abs(points[point] - x), Math.abs(points[point + 1] - y));
      while (at < end) {
        x += stepX;
        y += stepY;
        buffer[at++] = x;
        buffer[at++] = y;
      }
    }
    return this.moves + 1;
  }

  private add(x: number, y: number): void {
    if (this.size === this.points.length) this.points = doubled(this.points);
    this.points[this.size++] = x;
    this.points[this.size++] = y;
  }
}
