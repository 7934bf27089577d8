// This file says how far 32-bit floats may have moved a point of a path, and from where.

import { type Point, samePlace } from '../../../maps/types.js';
import { distance, type Polygons } from './polygons.js';

/** A program may print a 32-bit float with this many digits. */
const PRINTED_DIGITS = [6, 7, 8, 9];

export interface Restored {
  /** This is the end or the vertex that the given point stands for, or else the given point. */
  readonly point: Point;
  /** A step to or from the given point may stray from the mesh by this much. */
  readonly tolerance: number;
}

/**
 * Rounding moves both a path and the walls that it passes, each by less than one gap between 32-bit floats of this
 * size.
 */
export function toleranceAt(polygons: Polygons, size: number): number {
  return 2 * 2 ** (Math.floor(Math.log2(size)) - 23) + polygons.tolerance;
}

/** Returns `undefined` if the given point is too far from the route's end to stand for it. */
export function restoreEnd(polygons: Polygons, given: Point, end: Point): Restored | undefined {
  const tolerance = samePlace(given, end) ? exactTolerance(polygons, given) : movedTolerance(polygons, given);
  return distance(given, end) <= tolerance ? { point: end, tolerance } : undefined;
}

export function restoreTurn(polygons: Polygons, given: Point): Restored {
  const tolerance = movedTolerance(polygons, given);
  const [nearest = given] = polygons
    .verticesNear(given, tolerance / 2)
    .sort((a, b) => distance(a, given) - distance(b, given));
  const isVertex = nearest !== given && samePlace(nearest, given);
  return { point: nearest, tolerance: isVertex ? exactTolerance(polygons, given) : tolerance };
}

/** A point that is exactly an end or a vertex was not rounded, so only the arithmetic about it is excused. */
function exactTolerance(polygons: Polygons, [x, y]: Point): number {
  return toleranceAt(polygons, Math.min(Math.max(Math.abs(x), Math.abs(y)), polygons.extent));
}

/** Far from the origin, 32-bit floats are coarse. Only a point that is made of them is excused that much. */
function movedTolerance(polygons: Polygons, given: Point): number {
  const { scale, extent } = polygons;
  return toleranceAt(polygons, scale <= extent || given.every(isFloat32) ? scale : extent);
}

function isFloat32(value: number): boolean {
  const rounded = Math.fround(value);
  return rounded === value || PRINTED_DIGITS.some((digits) => Number(rounded.toPrecision(digits)) === value);
}
