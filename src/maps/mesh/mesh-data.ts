// This file holds the plain data of a mesh, and the small questions that are asked of its polygons.

import { orient2d } from 'robust-predicates';
import type { Point } from '../types.js';

/** An edge with this value in `adjacent` is a wall. */
export const WALL = -1;

/** Shewchuk (1997) bounds the error of a side test by a little less than this share of its two products. */
const ROUNDING = 4e-16;

/**
 * This plain data defines a mesh, and can be sent to another process. Polygon `p` owns the edges from `firstEdge[p]`
 * up to `firstEdge[p + 1]`. The searches rely on these rules, which hold in exact arithmetic:
 *
 * - A polygon has an area, and no turn along it is to the right (see `side`). Its vertices may be collinear.
 * - Polygons do not overlap.
 * - Adjacent polygons have the same edge, between the same two vertices, and point at each other across it.
 *
 * A wall may have a polygon on both sides, and then has no thickness.
 */
export interface MeshData {
  readonly type: 'mesh';
  readonly name: string;
  /** The vertices' x and y are interleaved. */
  readonly coordinates: Float64Array;
  readonly firstEdge: Int32Array;
  /** An edge runs from this vertex to that of the polygon's next edge. */
  readonly origins: Int32Array;
  /** Each edge has the polygon across it here, or `WALL`. */
  readonly adjacent: Int32Array;
  /** A mesh that was made of a grid has the grid's size. An end between two cells then belongs to its own cell. */
  readonly grid?: { readonly width: number; readonly height: number };
}

/**
 * Returns a positive number if (x, y) is to the left of the line from a to b, a negative one if it is to the right,
 * and 0 if it is on the line. The sign is exact. Left is counter-clockwise where y grows upward.
 */
export function side(ax: number, ay: number, bx: number, by: number, x: number, y: number): number {
  return orient2d(bx, by, ax, ay, x, y);
}

/** Returns `side` for three vertices, which is twice the signed area of their triangle. */
export function sideOfVertices(coordinates: ArrayLike<number>, a: number, b: number, vertex: number): number {
  return side(
    coordinates[2 * a],
    coordinates[2 * a + 1],
    coordinates[2 * b],
    coordinates[2 * b + 1],
    coordinates[2 * vertex],
    coordinates[2 * vertex + 1],
  );
}

/**
 * Returns the sign of `side` for three vertices. Plain arithmetic nearly always settles it, and a small integer is
 * returned without allocation.
 */
export function signOfSide(coordinates: ArrayLike<number>, a: number, b: number, vertex: number): number {
  const x = coordinates[2 * a];
  const y = coordinates[2 * a + 1];
  const left = (coordinates[2 * b] - x) * (coordinates[2 * vertex + 1] - y);
  const right = (coordinates[2 * b + 1] - y) * (coordinates[2 * vertex] - x);
  const error = ROUNDING * Math.abs(left + right);
  return +(left - right > error) - +(right - left > error) || exactSign(coordinates, a, b, vertex);
}

function exactSign(coordinates: ArrayLike<number>, a: number, b: number, vertex: number): number {
  return Math.sign(sideOfVertices(coordinates, a, b, vertex)) | 0;
}

/** Returns the dot product of the vectors from `origin` to `a` and to `b`. */
export function dotAt(coordinates: ArrayLike<number>, origin: number, a: number, b: number): number {
  const x = coordinates[2 * origin];
  const y = coordinates[2 * origin + 1];
  return (
    (coordinates[2 * a] - x) * (coordinates[2 * b] - x) +
    (coordinates[2 * a + 1] - y) * (coordinates[2 * b + 1] - y)
  );
}

/** Returns the largest size of a coordinate, among the vertices that a polygon uses. */
export function largestCoordinate({
  coordinates,
  origins,
}: Pick<MeshData, 'coordinates' | 'origins'>): number {
  let most = 0;
  for (const vertex of origins)
    most = Math.max(most, Math.abs(coordinates[2 * vertex]), Math.abs(coordinates[2 * vertex + 1]));
  return most;
}

export function nextEdge({ firstEdge }: MeshData, polygon: number, edge: number): number {
  return edge + 1 === firstEdge[polygon + 1] ? firstEdge[polygon] : edge + 1;
}

export function verticesOf({ firstEdge, origins }: MeshData, polygon: number): Int32Array {
  return origins.subarray(firstEdge[polygon], firstEdge[polygon + 1]);
}

export function pointOf({ coordinates }: Pick<MeshData, 'coordinates'>, vertex: number): Point {
  return [coordinates[2 * vertex], coordinates[2 * vertex + 1]];
}

/** The centre is the mean of the polygon's vertices, so it is inside the polygon. */
export function centreOf({ coordinates, firstEdge, origins }: MeshData, polygon: number): Point {
  const count = firstEdge[polygon + 1] - firstEdge[polygon];
  let x = 0;
  let y = 0;
  for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
    x += coordinates[2 * origins[edge]];
    y += coordinates[2 * origins[edge] + 1];
  }
  return [x / count, y / count];
}

export function areaOf(data: MeshData, polygon: number): number {
  const corners = Array.from(verticesOf(data, polygon), (vertex) => pointOf(data, vertex));
  let twice = 0;
  for (let last = 2; last < corners.length; last++)
    twice += side(...corners[0], ...corners[last - 1], ...corners[last]);
  return twice / 2;
}

/** A mesh has this form in a plug-in's map, in a program's message and in a stored run. */
export interface MeshLists {
  readonly vertices: Point[];
  readonly polygons: number[][];
  readonly adjacent: number[][];
}

export function toLists(data: MeshData): MeshLists {
  const { firstEdge } = data;
  const byPolygon = (values: Int32Array): number[][] =>
    Array.from({ length: firstEdge.length - 1 }, (_, polygon) => [
      ...values.subarray(firstEdge[polygon], firstEdge[polygon + 1]),
    ]);
  return {
    vertices: Array.from({ length: data.coordinates.length / 2 }, (_, vertex) => pointOf(data, vertex)),
    polygons: byPolygon(data.origins),
    adjacent: byPolygon(data.adjacent),
  };
}

/** The lists must keep the rules of `MeshData` already. */
export function fromLists(name: string, { vertices, polygons, adjacent }: MeshLists): MeshData {
  const firstEdge = new Int32Array(polygons.length + 1);
  for (const [polygon, { length }] of polygons.entries())
    firstEdge[polygon + 1] = firstEdge[polygon] + length;
  return {
    type: 'mesh',
    name,
    coordinates: Float64Array.from(vertices.flat()),
    firstEdge,
    origins: Int32Array.from(polygons.flat()),
    adjacent: Int32Array.from(adjacent.flat()),
  };
}
