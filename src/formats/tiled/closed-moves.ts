import { DX, DY, directionOf, EAST, hasMove, opposite, SOUTH } from '../../maps/directions.js';
import type { GridData } from '../../maps/grid-data.js';
import { MAX_TERRAINS } from '../../maps/limits.js';
import { addWall } from '../../maps/walls.js';
import { getOrCreate } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';

/**
 * Collects the moves that shapes cross or tiles forbid. Only a move between two open cells changes the map.
 */
export class ClosedMoves {
  /** Each cell has a mask of the moves out of it that a shape crosses. */
  private readonly crossed: Uint8Array;
  /** Each cell has a mask of the moves out of it that the next cell's tile forbids. */
  private readonly forbidden: Uint8Array;

  /** `cells` is the grid builder's own array, so later changes to it show here. */
  constructor(
    private readonly cells: Uint16Array,
    private readonly height: number,
  ) {
    this.crossed = new Uint8Array(cells.length);
    this.forbidden = new Uint8Array(cells.length);
  }

  cross(from: number, to: number): void {
    const { height } = this;
    const across = Math.floor(to / height) - Math.floor(from / height);
    addWall(this.crossed, height, from, directionOf(across, (to % height) - (from % height)));
  }

  /** `sides` is a mask of the directions from which the cell cannot be entered. */
  forbidEntry(cell: number, sides: number): void {
    for (let side = 0; side < 8; side++) {
      const from = this.next(cell, side);
      if (hasMove(sides, side) && from >= 0) this.forbidden[from] |= 1 << opposite(side);
    }
  }

  /** Returns the first open cell that has a crossed move to another open cell, or -1. */
  get firstCrossedCell(): number {
    return this.crossed.findIndex((moves, cell) => this.movesBetweenOpenCells(cell, moves) !== 0);
  }

  /**
   * A straight move that is closed both ways becomes a wall. Any other closed move is removed from its cell's
   * exits.
   */
  applyTo(grid: GridData): GridData {
    const { crossed, forbidden } = this;
    const walls = this.findWalls();
    const cells = grid.cells.slice();
    const terrains = [...grid.terrains];
    const terrainIndexes = new Map<number, number>();
    for (let cell = 0; cell < cells.length; cell++) {
      let removed = this.movesBetweenOpenCells(cell, (crossed[cell] | forbidden[cell]) & ~walls[cell]);
      if (removed === 0) continue;
      for (let diagonal = 1; diagonal < 8; diagonal += 2) {
        const isOnlyCrossed = hasMove(removed & ~forbidden[cell], diagonal);
        if (isOnlyCrossed && !this.isCornerClear(cell, diagonal, walls)) removed &= ~(1 << diagonal);
      }
      if (removed === 0) continue;
      const { cost, exits } = terrains[cells[cell]];
      const add = (): number => terrains.push({ cost, exits: exits & ~removed }) - 1;
      cells[cell] = getOrCreate(terrainIndexes, 256 * cells[cell] + removed, add);
    }
    if (terrains.length > MAX_TERRAINS)
      throw new InputError(`its cells have over the limit of ${MAX_TERRAINS} different costs and exits`);
    return { ...grid, cells, terrains, ...(walls.some(Boolean) && { walls }) };
  }

  private findWalls(): Uint8Array {
    const { crossed, forbidden, height } = this;
    const walls = new Uint8Array(crossed.length);
    for (let cell = 0; cell < walls.length; cell++) {
      const closed = this.movesBetweenOpenCells(cell, crossed[cell] | forbidden[cell]);
      if (closed === 0) continue;
      for (const side of [EAST, SOUTH]) {
        if (!hasMove(closed, side)) continue;
        const next = this.next(cell, side);
        if (!hasMove(crossed[next] | forbidden[next], opposite(side))) continue;
        addWall(walls, height, cell, side);
        // Where corners may be cut, a diagonal would slip through a fence that goes on beside a blocked cell.
        for (const onward of [(side + 2) & 7, (side + 6) & 7]) {
          const [left, right] = [this.next(cell, onward), this.next(next, onward)];
          if (left >= 0 && hasMove(crossed[left], side) && this.isOpen(left) !== this.isOpen(right))
            addWall(walls, height, left, side);
        }
      }
    }
    return walls;
  }

  /** Beside a wall or a blocked cell, the corner rule decides on a diagonal. */
  private isCornerClear(cell: number, diagonal: number, walls: Uint8Array): boolean {
    const sides = [diagonal - 1, (diagonal + 1) & 7];
    return sides.every((side, index) => {
      const next = this.next(cell, side);
      return this.isOpen(next) && !hasMove(walls[cell], side) && !hasMove(walls[next], sides[1 - index]);
    });
  }

  private movesBetweenOpenCells(cell: number, moves: number): number {
    if (moves === 0 || !this.isOpen(cell)) return 0;
    let kept = 0;
    for (let direction = 0; direction < 8; direction++)
      if (hasMove(moves, direction) && this.isOpen(this.next(cell, direction))) kept |= 1 << direction;
    return kept;
  }

  private isOpen(cell: number): boolean {
    return cell >= 0 && this.cells[cell] !== 0;
  }

  /** Returns the neighbouring cell in that direction, or -1 if it is off the map. */
  private next(cell: number, direction: number): number {
    const { height } = this;
    const y = (cell % height) + DY[direction];
    const next = cell + DX[direction] * height + DY[direction];
    return y >= 0 && y < height && next >= 0 && next < this.cells.length ? next : -1;
  }
}
