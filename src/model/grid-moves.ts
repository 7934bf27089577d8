import type { CornerRule } from './contracts.js';
import { DX, DY, hasMove, ORTHOGONAL_MOVES } from './directions.js';
import type { GridData } from './grid-data.js';
import { movesPastWalls } from './walls.js';

export const FREE_SIDES_NEEDED: Record<CornerRule, number> = { cut: 0, 'no-squeeze': 1, 'no-cut': 2 };

/** Applies every movement rule once, giving each cell a byte of legal moves. No move leaves the map. */
export function compileMoves(grid: GridData): Uint8Array {
  const { width, height, cells, terrains } = grid;
  const legalByWindow = legalMovesByFreeNeighbors(grid);
  const exits = Uint8Array.from(terrains, (terrain) => terrain.exits);
  const moves = new Uint8Array(cells.length);
  const free = (x: number, y: number): number =>
    x >= 0 && x < width && y < height && cells[x * height + y] !== 0 ? 1 : 0;
  const freeInRow = (x: number, y: number): number =>
    free(x - 1, y) | (free(x, y) << 1) | (free(x + 1, y) << 2);

  for (let x = 0; x < width; x++) {
    // The 3×3 window slides down the column, three bits a row.
    let window = freeInRow(x, 0) << 6;
    for (let y = 0; y < height; y++) {
      window = (window >> 3) | (freeInRow(x, y + 1) << 6);
      moves[x * height + y] = legalByWindow[window] & exits[cells[x * height + y]];
    }
  }
  if (grid.walls) for (let node = 0; node < moves.length; node++) moves[node] &= movesPastWalls(grid, node);
  for (const guard of grid.guards) forbidDiagonalsPast(guard, grid, moves);
  return moves;
}

/** Returns the legal moves from the centre of a 3×3 window, for each of the 512 patterns of free cells. */
function legalMovesByFreeNeighbors({ movement }: GridData): Uint8Array {
  return Uint8Array.from({ length: 512 }, (_, window) => {
    let free = 0;
    for (let direction = 0; direction < 8; direction++) {
      free |= ((window >> (3 * (DY[direction] + 1) + DX[direction] + 1)) & 1) << direction;
    }
    let legal = free & ORTHOGONAL_MOVES;
    if (movement.diagonal === null) return legal;
    for (let diagonal = 1; diagonal < 8; diagonal += 2) {
      const freeSides = Number(hasMove(free, diagonal - 1)) + Number(hasMove(free, (diagonal + 1) & 7));
      if (freeSides >= FREE_SIDES_NEEDED[movement.corners]) legal |= free & (1 << diagonal);
    }
    return legal;
  });
}

function forbidDiagonalsPast(guard: number, { width, height }: GridData, moves: Uint8Array): void {
  for (let toGuard = 0; toGuard < 8; toGuard += 2) {
    const x = Math.floor(guard / height) - DX[toGuard];
    const y = (guard % height) - DY[toGuard];
    if (x < 0 || x >= width || y < 0 || y >= height) continue;
    moves[x * height + y] &= ~((1 << (toGuard + 1)) | (1 << ((toGuard + 7) & 7)));
  }
}
