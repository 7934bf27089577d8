import { EAST, NORTH, SOUTH, WEST } from './directions.js';
import type { Footprint, GridData } from './grid-data.js';
import type { Cell } from './types.js';

/**
 * Returns the grid of the places where a unit of that size fits. A place keeps the terrain of the unit's top
 * left cell.
 */
export function withUnitSize(grid: GridData, size: number): GridData {
  const { width, height, cells: levelCells, walls } = grid;
  const cells = new Uint16Array(levelCells.length);
  // A cell's clearance is the side of the largest open square that has the cell as its top left. Only this
  // column and the column to its right are kept.
  let clearance = new Int32Array(height + 1);
  let clearanceToRight = new Int32Array(height + 1);
  for (let x = width - 1; x >= 0; x--) {
    [clearance, clearanceToRight] = [clearanceToRight, clearance];
    for (let y = height - 1; y >= 0; y--) {
      const node = x * height + y;
      clearance[y] =
        levelCells[node] === 0
          ? 0
          : 1 + Math.min(clearance[y + 1], clearanceToRight[y], clearanceToRight[y + 1]);
      // A square of side 2 or more contains the lower right corner of its top left cell, so no wall may end
      // there.
      if (walls && clearance[y] > 1 && hasWallAtCorner(walls, height, node)) clearance[y] = 1;
      if (clearance[y] >= size) cells[node] = levelCells[node];
    }
  }
  const footprint = { size, levelCells, guards: grid.guards, walls };
  const placesOnGuards = grid.guards.flatMap((guard) => placesCovering({ ...grid, footprint }, guard));
  const guards = [...new Set(placesOnGuards)].sort((a, b) => a - b);
  return { ...grid, cells, guards, walls: undefined, footprint };
}

/** Tells whether a wall ends at the lower right corner of that cell. */
function hasWallAtCorner(walls: Uint8Array, height: number, node: number): boolean {
  const own = walls[node] & ((1 << EAST) | (1 << SOUTH));
  return (own | (walls[node + height + 1] & ((1 << WEST) | (1 << NORTH)))) !== 0;
}

/** Without `withUnitSize`, a unit covers one cell, and the level's cells are the grid's own. */
export function footprintOf(grid: GridData): Footprint {
  return grid.footprint ?? { size: 1, levelCells: grid.cells, guards: grid.guards, walls: grid.walls };
}

/** Tells whether a unit that stands at `place` covers `cell`. */
export function unitCovers(grid: GridData, [x, y]: Cell, [cellX, cellY]: Cell): boolean {
  const { size } = footprintOf(grid);
  return cellX >= x && cellX < x + size && cellY >= y && cellY < y + size;
}

/** Returns the nodes at which a unit lies wholly on the map and covers that cell. */
export function placesCovering(grid: GridData, cell: number): number[] {
  const { width, height } = grid;
  const { size } = footprintOf(grid);
  const cellX = Math.floor(cell / height);
  const cellY = cell % height;
  const places: number[] = [];
  for (let x = Math.max(0, cellX - size + 1); x <= Math.min(cellX, width - size); x++) {
    for (let y = Math.max(0, cellY - size + 1); y <= Math.min(cellY, height - size); y++)
      places.push(x * height + y);
  }
  return places;
}

/**
 * Tells whether every cell under the unit is open, with no wall among them. `place` must come from
 * `placesCovering`.
 */
export function fitsAt(grid: GridData, place: number, isOpen: (cell: number) => boolean): boolean {
  const { size, walls } = footprintOf(grid);
  for (let dx = 0; dx < size; dx++) {
    for (let dy = 0; dy < size; dy++) {
      const cell = place + dx * grid.height + dy;
      const hasInnerCorner = dx < size - 1 && dy < size - 1;
      if (!isOpen(cell) || (walls && hasInnerCorner && hasWallAtCorner(walls, grid.height, cell)))
        return false;
    }
  }
  return true;
}
