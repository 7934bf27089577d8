// This file undoes the rounding of a path's points to 32-bit floats, and says how much doubt is left.

import { type Point, samePlace } from '../../../maps/types.js';
import { distance, type Polygons } from './polygons.js';

/** A program may print a 32-bit float with this many digits. */
const PRINTED_DIGITS = [6, 7, 8, 9];
const FLOAT32_EPSILON = 2 ** -23;
/** Floats that are coarser than this share of the mesh's mean edge would hide real shortcuts. */
const MAX_SHARE_OF_EDGE = 1e-3;

export interface Restored {
  readonly given: Point;
  /** This is the end or the vertex that the given point stands for, or else the given point. */
  readonly point: Point;
  /** The point is an end, or the only vertex that the given point can stand for. */
  readonly isCertain: boolean;
  /** A step to or from the given point may stray from the mesh by this much. */
  readonly tolerance: number;
}

/** Rounding moves both a path and the walls that it passes, each by under one gap between 32-bit floats of this size. */
function toleranceAt(polygons: Polygons, size: number): number {
  return 2 * FLOAT32_EPSILON * 2 ** Math.floor(Math.log2(size)) + polygons.tolerance;
}

/** Far from the origin, 32-bit floats are coarse, so the tolerance for them is capped by the size of the mesh's details. */
export function greatestTolerance(polygons: Polygons): number {
  const { scale, meanEdge } = polygons;
  return Math.min(
    toleranceAt(polygons, scale),
    Math.max(localTolerance(polygons), MAX_SHARE_OF_EDGE * meanEdge),
  );
}

/** A pathfinder that moves the mesh to the origin rounds its points by this much. */
function localTolerance(polygons: Polygons): number {
  return toleranceAt(polygons, Math.min(polygons.scale, polygons.extent));
}

/** Returns `undefined` if the given point is too far from the route's end to stand for it. */
export function restoreEnd(polygons: Polygons, given: Point, end: Point): Restored | undefined {
  const tolerance = samePlace(given, end) ? exactTolerance(polygons, given) : movedTolerance(polygons, given);
  return distance(given, end) <= tolerance ? { given, point: end, isCertain: true, tolerance } : undefined;
}

export function restoreTurn(polygons: Polygons, given: Point): Restored {
  const tolerance = movedTolerance(polygons, given);
  const vertices = polygons
    .verticesNear(given, tolerance / 2)
    .sort((a, b) => distance(a, given) - distance(b, given));
  const [point = given] = vertices;
  const isCertain = vertices.length > 0 && vertices.every((vertex) => samePlace(vertex, point));
  const isExact = isCertain && samePlace(point, given);
  return { given, point, isCertain, tolerance: isExact ? exactTolerance(polygons, given) : tolerance };
}

/**
 * Returns how much of a path's length may come from points that could not be restored. Moving a point changes the length
 * only as far as the path bends there. The sum is capped, or a path could earn any allowance by adding points.
 */
export function doubtInLength(path: readonly Restored[]): number {
  let sum = 0;
  let cap = 0;
  for (let index = 1; index < path.length - 1; index++) {
    const { point, isCertain, tolerance } = path[index];
    if (isCertain) continue;
    const bend = distance(direction(path[index - 1].point, point), direction(point, path[index + 1].point));
    sum += (bend * tolerance) / 2;
    cap = Math.max(cap, tolerance);
  }
  return Math.min(sum, cap);
}

/** A search that works in 32-bit floats may take the longer of two ways whose lengths differ by this much. */
export function doubtInChoice(path: readonly Restored[], length: number): number {
  const moved = path.reduce((most, { given, point }) => Math.max(most, distance(given, point)), 0);
  return 2 * moved + FLOAT32_EPSILON * length;
}

/** A cost that is summed in 32-bit floats is rounded at every step. */
export function doubtInSum(path: readonly Restored[], length: number): number {
  return (path.length * FLOAT32_EPSILON * length) / 2;
}

/** Returns the most that the doubts in length and choice can come to, for a path whose points are not at hand. */
export function greatestDoubt(polygons: Polygons, length: number): number {
  return 3 * greatestTolerance(polygons) + FLOAT32_EPSILON * length;
}

function direction(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}

/** A point that is exactly an end or a vertex was not rounded, so only the arithmetic about it is excused. */
function exactTolerance(polygons: Polygons, [x, y]: Point): number {
  return toleranceAt(polygons, Math.min(Math.max(Math.abs(x), Math.abs(y)), polygons.extent));
}

function movedTolerance(polygons: Polygons, given: Point): number {
  return given.every(isFloat32) ? greatestTolerance(polygons) : localTolerance(polygons);
}

function isFloat32(value: number): boolean {
  const rounded = Math.fround(value);
  return rounded === value || PRINTED_DIGITS.some((digits) => Number(rounded.toPrecision(digits)) === value);
}
