import type { Cell, Position } from './types.js';

export const STAGGER_SHAPES = ['hexagon', 'diamond'] as const;
export const STAGGER_AXES = ['x', 'y'] as const;
export const STAGGER_INDEXES = ['odd', 'even'] as const;

/**
 * In a staggered map, every other row (axis y) or column (axis x) is shifted by half a cell, right or down.
 */
export interface Stagger {
  readonly shape: (typeof STAGGER_SHAPES)[number];
  readonly axis: (typeof STAGGER_AXES)[number];
  /** The index says which rows or columns are shifted. */
  readonly index: (typeof STAGGER_INDEXES)[number];
}

/** Returns 1 if that row or column is shifted, and otherwise 0. */
export function shiftOf({ index }: Stagger, line: number): number {
  return (line & 1) ^ Number(index === 'even');
}

/**
 * Converts a cell to the lattice, also known as doubled coordinates, which counts half cells in the direction
 * of the shift. On the lattice, every cell has its neighbours at the same offsets.
 */
export function toLattice(stagger: Stagger, x: number, y: number): Cell {
  return stagger.axis === 'y' ? [2 * x + shiftOf(stagger, y), y] : [x, 2 * y + shiftOf(stagger, x)];
}

/** Every other point of the lattice lies between two cells, and gives `undefined`. */
export function fromLattice(stagger: Stagger, u: number, v: number): Cell | undefined {
  const x = stagger.axis === 'y' ? (u - shiftOf(stagger, v)) / 2 : u;
  const y = stagger.axis === 'y' ? v : (v - shiftOf(stagger, u)) / 2;
  return Number.isInteger(x) && Number.isInteger(y) ? [x, y] : undefined;
}

/**
 * Returns the lengths of a lattice step across and down, in units of the distance between cells that share an
 * edge.
 */
export function latticeSteps({ shape, axis }: Stagger): Cell {
  if (shape === 'diamond') return [Math.SQRT1_2, Math.SQRT1_2];
  return axis === 'y' ? [1 / 2, Math.sqrt(3) / 2] : [Math.sqrt(3) / 2, 1 / 2];
}

/** A move across a diamond's corner passes between two cells, which may be off the map. Other moves pass none. */
export function cellsBeside(stagger: Stagger, from: Cell, to: Cell): Cell[] {
  const [[u, v], [toU, toV]] = [toLattice(stagger, ...from), toLattice(stagger, ...to)];
  const [du, dv] = [(toU - u) / 2, (toV - v) / 2];
  if (stagger.shape === 'hexagon' || Math.abs(du) === Math.abs(dv)) return [];
  return [1, -1].map((side) => fromLattice(stagger, u + du + side * dv, v + dv + side * du) as Cell);
}

/** Returns the centre of a cell, in the same units. */
export function positionOfCell(stagger: Stagger, x: number, y: number): Position {
  const [u, v] = toLattice(stagger, x, y);
  const [across, down] = latticeSteps(stagger);
  return [u * across, v * down];
}
