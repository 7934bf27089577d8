// This file builds a jump point graph (Harabor, Uras, Stuckey and Koenig, 2019) for a grid with eight
// directions. Some shortest path is a chain of legs, each a diagonal sweep and then a straight ray, that meet
// at corners. A point is a corner together with a sweep that passes its wall, so a path through a point can
// only go on round that wall. Where walls run at a slant, this leaves out most arcs of the subgoal graph.

import { hasMove, isDiagonal, opposite } from '../../maps/directions.js';
import type { Grid } from '../../maps/grid.js';
import { doubled, INITIAL_CAPACITY } from '../search/arrays.js';
import { searchCosts } from '../search/network.js';
import type { Subgraph } from './hierarchy/contraction.js';
import { type Corners, cornerWalls } from './subgoal-graph.js';

const NO_POINT = -1;

export class IntList {
  items = new Int32Array(INITIAL_CAPACITY);
  size = 0;

  push(item: number): void {
    if (this.size === this.items.length) this.items = doubled(this.items);
    this.items[this.size++] = item;
  }
}

/** The points are numbered from 0. A leg ends at the first point that it could go on from. */
export class JumpPointFinder {
  /** Maps each point to its corner's node. */
  readonly nodes: Int32Array;
  /** Each point has the direction of the sweep that leaves it. */
  readonly sweeps: number[] = [];
  /** Each corner has eight slots, which hold its points by their sweeps. */
  private readonly points: Int32Array;
  private readonly walls: Uint8Array;
  private readonly cornerOf: Int32Array;

  constructor(
    readonly grid: Grid,
    corners: Corners,
    private readonly clearances: Int16Array,
  ) {
    const nodes: number[] = [];
    this.cornerOf = corners.indexOfNode;
    this.points = new Int32Array(8 * corners.nodes.length).fill(NO_POINT);
    this.walls = new Uint8Array(corners.nodes.length);
    for (let corner = 0; corner < corners.nodes.length; corner++) {
      const walls = cornerWalls(grid, corners.nodes[corner]);
      this.walls[corner] = walls;
      for (let sweep = 1; sweep < 8; sweep += 2) {
        if (!hasMove(walls, (sweep + 2) & 7) && !hasMove(walls, (sweep - 2) & 7)) continue;
        this.points[8 * corner + sweep] = nodes.push(corners.nodes[corner]) - 1;
        this.sweeps.push(sweep);
      }
    }
    this.nodes = Int32Array.from(nodes);
  }

  /**
   * Adds the points that a walk finds at a cell, and returns whether the walk ends there. A diagonal walk
   * follows legs from their start. A straight walk follows legs backward from their end.
   */
  visit(node: number, direction: number, found: IntList): boolean {
    const { clearances } = this;
    // Either walk looks an eighth of a turn to each side, and from most cells it sees no corner.
    const seesCorner =
      clearances[8 * node + ((direction - 1) & 7)] > 0 || clearances[8 * node + ((direction + 1) & 7)] > 0;
    if (!seesCorner && this.cornerOf[node] < 0) return false;
    return isDiagonal(direction)
      ? this.visitForward(node, direction, found)
      : this.visitBackward(node, direction, found);
  }

  /** Adds the points at which the sweep's two rays from a cell end. */
  castRays(node: number, sweep: number, found: IntList): void {
    this.castRay(node, (sweep - 1) & 7, found);
    this.castRay(node, (sweep + 1) & 7, found);
  }

  private visitForward(node: number, sweep: number, found: IntList): boolean {
    const point = this.pointAt(node, sweep);
    if (point === NO_POINT) this.castRays(node, sweep, found);
    else found.push(point);
    return point !== NO_POINT;
  }

  private visitBackward(node: number, direction: number, found: IntList): boolean {
    this.addSweepStart(node, (direction - 1) & 7, found);
    this.addSweepStart(node, (direction + 1) & 7, found);
    return this.endsRay(node, opposite(direction));
  }

  private castRay(from: number, ray: number, found: IntList): void {
    let node = this.nextCorner(from, ray);
    while (node >= 0 && !this.endsRay(node, ray)) node = this.nextCorner(node, ray);
    if (node < 0) return;
    for (let side = -1; side <= 1; side += 2)
      if (this.hasWall(node, ray + 3 * side)) found.push(this.pointAt(node, (ray + side) & 7));
  }

  /** Looks along a diagonal, from the cell itself on, for the point whose sweep comes to the cell. */
  private addSweepStart(from: number, direction: number, found: IntList): void {
    const sweep = opposite(direction);
    let node = from;
    while (node >= 0 && this.pointAt(node, sweep) === NO_POINT) node = this.nextCorner(node, direction);
    if (node >= 0) found.push(this.pointAt(node, sweep));
  }

  /** A ray ends where it has just passed a corner's wall. */
  private endsRay(node: number, ray: number): boolean {
    return this.hasWall(node, ray + 3) || this.hasWall(node, ray - 3);
  }

  private hasWall(node: number, diagonal: number): boolean {
    const corner = this.cornerOf[node];
    return corner >= 0 && hasMove(this.walls[corner], diagonal & 7);
  }

  private pointAt(node: number, sweep: number): number {
    const corner = this.cornerOf[node];
    return corner < 0 ? NO_POINT : this.points[8 * corner + sweep];
  }

  /** Returns -1 at a dead end. */
  private nextCorner(node: number, direction: number): number {
    const steps = this.clearances[8 * node + direction];
    return steps > 0 ? node + Math.imul(steps, this.grid.offsets[direction]) : -1;
  }
}

/** Each leg between two points is an arc. Returns `undefined` unless there are fewer than `maxArcs`. */
export function buildJumpPointGraph(finder: JumpPointFinder, maxArcs: number): Subgraph | undefined {
  const { grid, nodes, sweeps } = finder;
  const { moves, offsets } = grid;
  const firstEdge = new Int32Array(nodes.length + 1);
  const found = new IntList();
  for (let point = 0; point < nodes.length && found.size < maxArcs; firstEdge[++point] = found.size) {
    const sweep = sweeps[point];
    finder.castRays(nodes[point], sweep, found);
    for (let node = nodes[point]; hasMove(moves[node], sweep); node += offsets[sweep])
      if (finder.visit(node + offsets[sweep], sweep, found)) break;
  }
  if (found.size >= maxArcs) return undefined;
  const targets = found.items.subarray(0, found.size);
  const weights = new Float64Array(targets.length);
  const legs = new LegCosts(grid, nodes);
  for (let point = 0; point < nodes.length; point++)
    legs.write(nodes[point], targets, firstEdge[point], firstEdge[point + 1], weights);
  return { nodes, firstEdge, targets, weights };
}

/** Nothing is in the way of a leg, so its cost follows from its ends. */
export class LegCosts {
  /** Each point has its x and its y. */
  private readonly cells: Int16Array;
  private readonly height: number;
  private readonly orthogonal: number;
  private readonly diagonal: number;

  constructor(grid: Grid, nodes: Int32Array) {
    const { orthogonal, diagonal } = searchCosts(grid);
    this.orthogonal = orthogonal;
    this.diagonal = diagonal;
    this.height = grid.height;
    this.cells = new Int16Array(2 * nodes.length);
    for (let point = 0; point < nodes.length; point++) {
      this.cells[2 * point] = nodes[point] / grid.height;
      this.cells[2 * point + 1] = nodes[point] % grid.height;
    }
  }

  /** Writes the cost between the node and each of `points`, from index `first` to before `end`. */
  write(node: number, points: Int32Array, first: number, end: number, costs: Float64Array): void {
    const { cells, height, orthogonal, diagonal } = this;
    const x = (node / height) | 0;
    const y = node - x * height;
    for (let index = first; index < end; index++) {
      const dx = Math.abs(cells[2 * points[index]] - x);
      const dy = Math.abs(cells[2 * points[index] + 1] - y);
      costs[index] = Math.min(dx, dy) * diagonal + Math.abs(dx - dy) * orthogonal;
    }
  }
}
