import { EAST, hasMove, NORTH, SOUTH, WEST } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import { type AnyMap, whyNotUniformGrid } from '../../../maps/map.js';
import { type IndexedCells, indexCells } from '../../search/arrays.js';
import { pruningTable } from '../../search/uniform-state.js';

/**
 * Jump points are the cells that have a forced move. Under no-cut, and with four directions, they are the
 * corners.
 */
export type JumpPoints = IndexedCells;

export type JumpMarks = Pick<JumpRules, 'forced' | 'stops' | 'points'>;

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
  readonly points: JumpPoints;
  /** Each jump point has eight masks, which cache `movesAfter` for its forced arrivals. */
  readonly successors: Uint8Array;
  /** This mask holds every direction that forces a move somewhere. Under no-cut it holds no sweep. */
  readonly forcing: number;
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
    this.directions = hasDiagonals ? [0, 2, 4, 6, 1, 3, 5, 7] : [NORTH, SOUTH, EAST, WEST];
    this.points = marks?.points ?? this.markAll();
    this.successors = this.tabulateSuccessors();
    this.forcing = this.points.nodes.reduce((mask, node) => mask | this.forced[node], 0);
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

  private markAll(): JumpPoints {
    const rayHits = new Uint8Array(this.moves.length);
    for (const direction of this.directions) this.markStops(direction, rayHits);
    return indexCells(this.forced);
  }

  private tabulateSuccessors(): Uint8Array {
    const { nodes } = this.points;
    const successors = new Uint8Array(8 * nodes.length);
    for (let point = 0; point < nodes.length; point++)
      for (let arrival = 0; arrival < 8; arrival++)
        if (hasMove(this.forced[nodes[point]], arrival))
          successors[8 * point + arrival] = this.movesAfter(nodes[point], arrival);
    return successors;
  }

  /**
   * `rayHits` gets each cell's mask of rays that end at a stop. Sweeps read that mask, so they are marked
   * last.
   */
  private markStops(direction: number, rayHits: Uint8Array): void {
    const { forced, stops } = this;
    const bit = 1 << direction;
    const rays = hasMove(this.sweeps, direction)
      ? (1 << this.leftRay(direction)) | (1 << this.rightRay(direction))
      : 0;
    this.forEachMoveBackward(direction, (node, next) => {
      if ((this.movesAfter(next, direction) & ~(bit | rays)) !== 0) forced[next] |= bit;
      if ((forced[next] & bit) !== 0 || (rayHits[next] & rays) !== 0) stops[next] |= bit;
      if (rays === 0) rayHits[node] |= (stops[next] | rayHits[next]) & bit;
    });
  }
}

/** JPS and JPS+ differ only in how they find a jump. */
export interface JumpFinder {
  /** Returns the steps to the next stop in a direction or, negated, the steps before a dead end. */
  jump(node: number, x: number, y: number, direction: number): number;
}

/** A stored jump must fit in 16 bits with its sign. */
const MAX_STORED_JUMP = 32_767;

export function whyNoJps(map: AnyMap): string | undefined {
  if (map.type === 'graph' || whyNotUniformGrid(map)) return whyNotUniformGrid(map);
  const { orthogonal, diagonal } = map.movement;
  const prefersDiagonals = diagonal === null || (diagonal >= orthogonal && diagonal < 2 * orthogonal);
  return prefersDiagonals ? undefined : 'a diagonal must cost at least one straight move, and less than two';
}

export function whyNoJpsPlus(map: AnyMap): string | undefined {
  return map.type === 'grid' && Math.max(map.width, map.height) > MAX_STORED_JUMP
    ? `a side of the grid is over ${MAX_STORED_JUMP} cells`
    : whyNoJps(map);
}
