/**
 * Directions run clockwise from north, so odd indices are diagonal. Bit `d` of a move mask stands for
 * direction `d`.
 */
export const DIRECTIONS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const DX = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);
export const DY = Int8Array.of(-1, -1, 0, 1, 1, 1, 0, -1);

export const [NORTH, EAST, SOUTH, WEST] = [0, 2, 4, 6];

export const ALL_MOVES = 0b1111_1111;
export const ORTHOGONAL_MOVES = 0b0101_0101;

export function isDiagonal(direction: number): boolean {
  return (direction & 1) === 1;
}

export function opposite(direction: number): number {
  return (direction + 4) & 7;
}

export function hasMove(mask: number, direction: number): boolean {
  return ((mask >> direction) & 1) === 1;
}

/** Returns the direction of a step to a neighbouring cell, or -1 for any other offset. */
export function directionOf(dx: number, dy: number): number {
  return Math.max(Math.abs(dx), Math.abs(dy)) === 1 ? directionTowards(dx, dy) : -1;
}

const BY_SIGNS = Int8Array.of(7, 0, 1, 6, 0, 2, 5, 4, 3);

/** Returns the direction whose step has the same signs as the offset. */
export function directionTowards(dx: number, dy: number): number {
  return BY_SIGNS[3 * Math.sign(dy) + Math.sign(dx) + 4];
}

export function maskOf(directions: readonly Direction[]): number {
  return directions.reduce((mask, name) => mask | (1 << DIRECTIONS.indexOf(name)), 0);
}
