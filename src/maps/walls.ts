// This file handles walls between cells, which a grid keeps in `GridData.walls`.

import { ALL_MOVES, DX, DY, EAST, hasMove, opposite, SOUTH } from './directions.js';
import type { GridData } from './grid-data.js';
import type { Cell } from './types.js';

/** A wall is given as the two cells that it stands between. */
export type Wall = readonly [Cell, Cell];

/** `direction` must be straight, and must lead to a cell of the grid. */
export function addWall(walls: Uint8Array, height: number, node: number, direction: number): void {
  walls[node] |= 1 << direction;
  walls[node + DX[direction] * height + DY[direction]] |= 1 << opposite(direction);
}

export function listWalls({ walls = new Uint8Array(), height }: Pick<GridData, 'walls' | 'height'>): Wall[] {
  const list: Wall[] = [];
  walls.forEach((sides, node) => {
    const x = Math.floor(node / height);
    const y = node % height;
    for (const side of [EAST, SOUTH]) {
      if (!hasMove(sides, side)) continue;
      list.push([
        [x, y],
        [x + DX[side], y + DY[side]],
      ]);
    }
  });
  return list;
}

export function countWalls({ walls }: Pick<GridData, 'walls'>): number {
  return walls?.reduce((sum, sides) => sum + ((sides >> EAST) & 1) + ((sides >> SOUTH) & 1), 0) ?? 0;
}

/**
 * Returns the moves from a node that no wall forbids. A diagonal has two paths round its corner, each of two
 * straight moves.
 */
export function movesPastWalls({ walls, height, movement }: GridData, node: number): number {
  if (walls === undefined) return ALL_MOVES;
  const isClear = (first: number, second: number): boolean =>
    !hasMove(walls[node], first) && !hasMove(walls[node + DX[first] * height + DY[first]] ?? 0, second);
  let moves = ALL_MOVES & ~walls[node];
  for (let diagonal = 1; diagonal < 8; diagonal += 2) {
    const before = diagonal - 1;
    const after = (diagonal + 1) & 7;
    const clearPaths = Number(isClear(before, after)) + Number(isClear(after, before));
    if (clearPaths < (movement.corners === 'no-cut' ? 2 : 1)) moves &= ~(1 << diagonal);
  }
  return moves;
}
