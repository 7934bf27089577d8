import { EAST, hasMove, NORTH, SOUTH, WEST } from '../../model/directions.js';
import type { Grid } from '../../model/grid.js';
import { type IndexedCells, indexCells } from '../../search/arrays.js';
import { pruningTable } from '../../search/uniform-state.js';

/** The cells that have a forced move. Under no-cut, and with four directions, they are the corners. */
export type JumpPoints = IndexedCells;

export type Marks = Pick<JumpRules, 'forced' | 'stops' | 'points'>;

/**
 * Where a jump must stop. It all follows from the pruning table, so it holds under every corner rule.
 *
 * A *sweep* looks down a *ray* to each side at every step. With eight directions, diagonals sweep and
 * straight moves are rays; with four, east and west sweep. Any other useful move is *forced*.
 */
export class JumpRules {
  /** The mask of directions that sweep. */
  readonly sweeps: number;
  /** How many eighths of a turn a sweep's rays are from it. */
  readonly rayTurn: number;
  /** For each cell, the mask of arrival directions that leave it with a forced move. */
  readonly forced: Uint8Array;
  /** The same, and also the sweeps whose rays from the cell come to a forced move. */
  readonly stops: Uint8Array;
  readonly points: JumpPoints;
  /** Eight for each jump point: `movesAfter` each arrival that is forced, where it is quick to read. */
  readonly onward: Uint8Array;
  /** The mask of directions in which any move is forced. Under no-cut it holds no sweep. */
  readonly forcing: number;
  readonly directions: readonly number[];
  readonly moves: Uint8Array;
  private readonly pruning: Uint8Array;

  /** `marks` are those of earlier rules for the same grid; without them, they are worked out. */
  constructor(
    readonly grid: Grid,
    marks?: Marks,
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
    this.onward = this.tabulateOnward();
    this.forcing = this.points.nodes.reduce((mask, node) => mask | this.forced[node], 0);
  }

  /** The moves worth trying from a cell that was entered in the direction `arrival`. */
  movesAfter(node: number, arrival: number): number {
    return this.moves[node] & this.pruning[256 * arrival + this.moves[node - this.grid.offsets[arrival]]];
  }

  leftRay(sweep: number): number {
    return (sweep - this.rayTurn) & 7;
  }

  rightRay(sweep: number): number {
    return (sweep + this.rayTurn) & 7;
  }

  /** Visits every legal move in a direction, the one from a cell after the one from the next cell. */
  forEachMoveBackward(direction: number, visit: (node: number, next: number) => void): void {
    const { moves } = this;
    const offset = this.grid.offsets[direction];
    for (let count = 0; count < moves.length; count++) {
      const node = offset > 0 ? moves.length - 1 - count : count;
      if (hasMove(moves[node], direction)) visit(node, node + offset);
    }
  }

  private markAll(): JumpPoints {
    const finds = new Uint8Array(this.moves.length);
    for (const direction of this.directions) this.markStops(direction, finds);
    return indexCells(this.forced);
  }

  private tabulateOnward(): Uint8Array {
    const { nodes } = this.points;
    const onward = new Uint8Array(8 * nodes.length);
    for (let point = 0; point < nodes.length; point++)
      for (let arrival = 0; arrival < 8; arrival++)
        if (hasMove(this.forced[nodes[point]], arrival))
          onward[8 * point + arrival] = this.movesAfter(nodes[point], arrival);
    return onward;
  }

  /** `finds` gets, for each cell, the mask of rays from it that end at a stop. Sweeps read it, so they go last. */
  private markStops(direction: number, finds: Uint8Array): void {
    const { forced, stops } = this;
    const bit = 1 << direction;
    const rays = hasMove(this.sweeps, direction)
      ? (1 << this.leftRay(direction)) | (1 << this.rightRay(direction))
      : 0;
    this.forEachMoveBackward(direction, (node, next) => {
      if ((this.movesAfter(next, direction) & ~(bit | rays)) !== 0) forced[next] |= bit;
      if ((forced[next] & bit) !== 0 || (finds[next] & rays) !== 0) stops[next] |= bit;
      if (rays === 0) finds[node] |= (stops[next] | finds[next]) & bit;
    });
  }
}

/** JPS and JPS+ differ only in how they find a jump. */
export interface Jumps {
  /** The steps to the next stop in a direction; or, negated, the steps there are before a dead end. */
  jump(node: number, x: number, y: number, direction: number): number;
}
