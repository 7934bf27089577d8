import { EAST, hasMove, NORTH, SOUTH, WEST } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import { type DiscreteMap, whyNotUniformGrid } from '../../../maps/map.js';
import { doubled, type IndexedCells, indexCells } from '../../search/arrays.js';
import { pruningTable } from '../../search/uniform-state.js';

/**
 * Jump points are the cells that have a forced move. Under no-cut, and with four directions, they are the
 * corners.
 */
export type JumpPoints = IndexedCells;

export type JumpMarks = Pick<JumpRules, 'forced' | 'stops' | 'rayHits' | 'points'>;

/**
 * The rules say where a jump must stop. They follow from the pruning table, so they hold under every corner
 * rule.
 *
 * A *sweep* is a jump that casts a *ray* to each side at every step. With eight directions, diagonals sweep
 * and straight moves are rays; with four, east and west sweep. Any other move that survives pruning is
 * *forced*.
 */
export class JumpRules {
  /** This mask holds the directions that sweep. */
  readonly sweeps: number;
  /** A sweep's rays are this many eighths of a turn from the sweep. */
  readonly rayTurn: number;
  /** Each cell has a mask of the arrival directions that leave it with a forced move. */
  readonly forced: Uint8Array;
  /**
   * Each cell's mask holds its `forced` directions, and the sweeps whose rays from the cell hit a forced
   * move.
   */
  readonly stops: Uint8Array;
  /** Each cell has a mask of the rays from it that end at a stop. */
  readonly rayHits: Uint8Array;
  /** After an update, only `indexOfNode` is up to date, and some indices may be unused. */
  readonly points: JumpPoints;
  /** Each jump point has eight masks, which cache `movesAfter` for its forced arrivals. */
  successors: Uint8Array;
  /** This mask holds every direction that forces a move somewhere. Under no-cut it holds no sweep. */
  forcing = 0;
  /** Every jump point's index is below this number. */
  pointCount: number;
  private readonly unusedIndices: number[] = [];
  readonly directions: readonly number[];
  readonly moves: Uint8Array;
  private readonly pruning: Uint8Array;

  /** `marks` come from earlier rules for the same grid. Without them, the marks are computed. */
  constructor(
    readonly grid: Grid,
    marks?: JumpMarks,
  ) {
    const hasDiagonals = grid.movement.diagonal !== null;
    this.sweeps = hasDiagonals ? 0b1010_1010 : (1 << EAST) | (1 << WEST);
    this.rayTurn = hasDiagonals ? 1 : 2;
    this.moves = grid.moves;
    this.pruning = pruningTable(grid);
    this.forced = marks?.forced ?? new Uint8Array(grid.nodeCount);
    this.stops = marks?.stops ?? new Uint8Array(grid.nodeCount);
    this.rayHits = marks?.rayHits ?? new Uint8Array(grid.nodeCount);
    this.directions = hasDiagonals ? [0, 2, 4, 6, 1, 3, 5, 7] : [NORTH, SOUTH, EAST, WEST];
    this.points = marks?.points ?? this.markAll();
    this.pointCount = this.points.nodes.length;
    this.successors = this.tabulateSuccessors(this.points.nodes);
  }

  /** Returns the mask of moves worth trying from a cell that was entered in the direction `arrival`. */
  movesAfter(node: number, arrival: number): number {
    return this.moves[node] & this.pruning[256 * arrival + this.moves[node - this.grid.offsets[arrival]]];
  }

  leftRay(sweep: number): number {
    return (sweep - this.rayTurn) & 7;
  }

  rightRay(sweep: number): number {
    return (sweep + this.rayTurn) & 7;
  }

  /**
   * Visits every legal move in a direction. A cell's move is visited after the move of the cell that it leads
   * to.
   */
  forEachMoveBackward(direction: number, visit: (node: number, next: number) => void): void {
    const { moves } = this;
    const offset = this.grid.offsets[direction];
    for (let count = 0; count < moves.length; count++) {
      const node = offset > 0 ? moves.length - 1 - count : count;
      if (hasMove(moves[node], direction)) visit(node, node + offset);
    }
  }

  /** Marks the whole grid anew, in the same arrays. */
  markAgain(): void {
    for (const marks of [this.forced, this.stops, this.rayHits]) marks.fill(0);
    const { nodes, indexOfNode } = this.markAll();
    this.points.indexOfNode.set(indexOfNode);
    this.pointCount = nodes.length;
    this.unusedIndices.length = 0;
    this.successors = this.tabulateSuccessors(nodes);
  }

  /** Sets one direction of a cell's `forced` and `stops`. For a sweep, the cell's `rayHits` must be up to date. */
  markArrival(node: number, direction: number): void {
    const { forced, stops, moves } = this;
    const previous = node - this.grid.offsets[direction];
    forced[node] &= ~(1 << direction);
    stops[node] &= ~(1 << direction);
    if (previous >= 0 && previous < moves.length && hasMove(moves[previous], direction))
      this.markLegalArrival(node, direction, this.raysOf(direction));
  }

  /** Gives a cell an index or takes it away, and updates its successors, after `markArrival`. */
  updatePoint(node: number, arrival: number): void {
    const { indexOfNode } = this.points;
    if (this.forced[node] === 0) {
      this.unusedIndices.push(indexOfNode[node]);
      indexOfNode[node] = -1;
      return;
    }
    if (indexOfNode[node] < 0) indexOfNode[node] = this.unusedIndices.pop() ?? this.pointCount++;
    if (8 * this.pointCount > this.successors.length) this.successors = doubled(this.successors);
    this.setSuccessors(this.successors, node, arrival);
  }

  private markAll(): JumpPoints {
    for (const direction of this.directions) this.markStops(direction);
    return indexCells(this.forced);
  }

  /** The table has room for one more point, so that doubling it always helps. */
  private tabulateSuccessors(nodes: Int32Array): Uint8Array {
    const successors = new Uint8Array(8 * (nodes.length + 1));
    for (const node of nodes)
      for (let arrival = 0; arrival < 8; arrival++) this.setSuccessors(successors, node, arrival);
    return successors;
  }

  private setSuccessors(successors: Uint8Array, node: number, arrival: number): void {
    if (!hasMove(this.forced[node], arrival)) return;
    successors[8 * this.points.indexOfNode[node] + arrival] = this.movesAfter(node, arrival);
    this.forcing |= 1 << arrival;
  }

  private raysOf(direction: number): number {
    return hasMove(this.sweeps, direction)
      ? (1 << this.leftRay(direction)) | (1 << this.rightRay(direction))
      : 0;
  }

  /** Sweeps read `rayHits`, so they are marked last. */
  private markStops(direction: number): void {
    const { stops, rayHits } = this;
    const rays = this.raysOf(direction);
    this.forEachMoveBackward(direction, (node, next) => {
      this.markLegalArrival(next, direction, rays);
      if (rays === 0) rayHits[node] |= (stops[next] | rayHits[next]) & (1 << direction);
    });
  }

  private markLegalArrival(node: number, direction: number, rays: number): void {
    const bit = 1 << direction;
    const isForced = (this.movesAfter(node, direction) & ~(bit | rays)) !== 0;
    if (isForced) this.forced[node] |= bit;
    if (isForced || (this.rayHits[node] & rays) !== 0) this.stops[node] |= bit;
  }
}

/** JPS and JPS+ differ only in how they find a jump. */
export interface JumpFinder {
  /** Returns the steps to the next stop in a direction or, negated, the steps before a dead end. */
  jump(node: number, x: number, y: number, direction: number): number;
  /** Follows a change to a cell's move, or to whether the next cell is a stop. */
  repair(rules: JumpRules, node: number, direction: number): void;
  rebuild(rules: JumpRules): void;
}

/** A stored jump must fit in 16 bits with its sign. */
const MAX_STORED_JUMP = 32_767;

export function whyNoJps(map: DiscreteMap): string | undefined {
  if (map.type === 'graph' || whyNotUniformGrid(map)) return whyNotUniformGrid(map);
  const { orthogonal, diagonal } = map.movement;
  const prefersDiagonals = diagonal === null || (diagonal >= orthogonal && diagonal < 2 * orthogonal);
  return prefersDiagonals ? undefined : 'a diagonal must cost at least one straight move, and less than two';
}

export function whyNoJpsPlus(map: DiscreteMap): string | undefined {
  return map.type === 'grid' && Math.max(map.width, map.height) > MAX_STORED_JUMP
    ? `a side of the grid is over ${MAX_STORED_JUMP} cells`
    : whyNoJps(map);
}
