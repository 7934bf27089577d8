// This file holds the verifier's own geometry. It reads a mesh's raw data, and calls nothing that the searches call.

import Flatbush from 'flatbush';
import { orient2d } from 'robust-predicates';
import { type MeshData, WALL } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';

const RELATIVE_TOLERANCE = 1e-13;
/** A point that is moved by this share of the way to its cell's centre crosses no edge between the grid's corners. */
const TOWARD_CENTRE = 2e-6;

/** A span is a part of a step, which runs from 0 to 1. It is empty if `first` is over `last`. */
type Span = readonly [first: number, last: number];

/** The result is positive if `point` is left of the line from `from` to `to`, and its sign is exact. */
export function leftOf(from: Point, to: Point, point: Point): number {
  return -orient2d(from[0], from[1], to[0], to[1], point[0], point[1]);
}

export function distance(a: Point, b: Point): number {
  const dx = a[0] - b[0];
  const dy = a[1] - b[1];
  return Math.sqrt(dx * dx + dy * dy);
}

export function lengthOf(path: readonly Point[]): number {
  return path.slice(1).reduce((sum, point, step) => sum + distance(path[step], point), 0);
}

export function between(from: Point, to: Point, share: number): Point {
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

/** Narrows a span to where a value, which changes evenly from `atStart` to `atEnd`, is from `low` to `high`. */
function narrow([first, last]: Span, atStart: number, atEnd: number, low: number, high: number): Span {
  if (atStart === atEnd) return atStart < low || atStart > high ? [1, 0] : [first, last];
  const atLow = (low - atStart) / (atEnd - atStart);
  const atHigh = (high - atStart) / (atEnd - atStart);
  return [Math.max(first, Math.min(atLow, atHigh)), Math.min(last, Math.max(atLow, atHigh))];
}

export class Polygons {
  readonly count: number;
  /** An edge runs from its tail to its head, and has its polygon on its left. */
  readonly tails: readonly Point[];
  readonly heads: readonly Point[];
  /** The scale is the largest coordinate, and the extent is the longer side of the mesh's bounding box. */
  readonly scale: number;
  readonly extent: number;
  /** The mean length of an edge stands for the size of the mesh's details. */
  readonly meanEdge: number;
  /** A point within this distance of a polygon is on it. The distance allows only for the rounding of doubles. */
  readonly tolerance: number;
  private readonly tree: Flatbush;

  constructor(readonly data: MeshData) {
    const { coordinates, firstEdge, origins } = data;
    const points = Array.from(
      { length: coordinates.length / 2 },
      (_, vertex): Point => [coordinates[2 * vertex], coordinates[2 * vertex + 1]],
    );
    const heads: Point[] = [];
    this.count = firstEdge.length - 1;
    this.tails = Array.from(origins, (vertex) => points[vertex]);
    this.heads = heads;
    this.tree = new Flatbush(this.count);
    for (let polygon = 0; polygon < this.count; polygon++) {
      const ring = this.ringOf(polygon);
      for (let index = 1; index <= ring.length; index++) heads.push(ring[index % ring.length]);
      const outermost = (pick: typeof Math.min, axis: number): number =>
        ring.reduce((value, point) => pick(value, point[axis]), ring[0][axis]);
      this.tree.add(
        outermost(Math.min, 0),
        outermost(Math.min, 1),
        outermost(Math.max, 0),
        outermost(Math.max, 1),
      );
    }
    this.tree.finish();
    const { minX, minY, maxX, maxY } = this.tree;
    this.scale = Math.max(-minX, -minY, maxX, maxY);
    this.extent = Math.max(maxX - minX, maxY - minY);
    this.meanEdge =
      this.tails.reduce((sum, tail, edge) => sum + distance(tail, heads[edge]), 0) / heads.length;
    this.tolerance = RELATIVE_TOLERANCE * this.scale;
  }

  edgesOf(polygon: number): number[] {
    const { firstEdge } = this.data;
    const edges: number[] = [];
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) edges.push(edge);
    return edges;
  }

  /** Returns the vertices within `radius` of a point. */
  verticesNear(point: Point, radius: number): Point[] {
    const vertices = new Set(this.boxesNear(point, radius).flatMap((polygon) => this.ringOf(polygon)));
    return [...vertices].filter((vertex) => distance(vertex, point) <= radius);
  }

  at(point: Point): number[] {
    const { tolerance } = this;
    return this.boxesNear(point, tolerance).filter((polygon) => this.isNear(polygon, point, tolerance));
  }

  /** Returns the polygons in which a path may start or end at a point. On a converted grid, its own cell decides. */
  atEnd(point: Point): number[] {
    const touching = this.at(point);
    if (this.data.grid === undefined) return touching;
    const inCell = between(point, [Math.floor(point[0]) + 0.5, Math.floor(point[1]) + 0.5], TOWARD_CENTRE);
    const own = touching.filter((polygon) => this.isNear(polygon, inCell, this.tolerance));
    return own.length > 0 ? this.sideAt(point, own) : touching;
  }

  /** Returns the polygons about a point that no wall divides from the given ones. */
  sideAt(point: Point, given: readonly number[]): number[] {
    const side = new Set(given);
    for (const polygon of side) {
      for (const edge of this.edgesOf(polygon)) {
        const next = this.data.adjacent[edge];
        if (next !== WALL && this.isNearEdge(edge, point, this.tolerance)) side.add(next);
      }
    }
    return [...side];
  }

  isNear(polygon: number, point: Point, tolerance: number): boolean {
    // The side of a point that is vastly far away would overflow.
    if (!(Math.max(Math.abs(point[0]), Math.abs(point[1])) <= this.scale + tolerance)) return false;
    const facing = this.edgesFacing(polygon, point);
    return facing.length === 0 || facing.some((edge) => this.isNearEdge(edge, point, tolerance));
  }

  /** Returns the polygon's edges that have the point on their outer side. */
  edgesFacing(polygon: number, point: Point): number[] {
    return this.edgesOf(polygon).filter((edge) => leftOf(this.tails[edge], this.heads[edge], point) < 0);
  }

  /** Returns the part of a step that is within `tolerance` of an edge, both along the edge and across it. */
  spanNear(edge: number, from: Point, to: Point, tolerance: number): Span {
    const [x, y] = this.tails[edge];
    const head = this.heads[edge];
    const length = distance(this.tails[edge], head);
    const dx = (head[0] - x) / length;
    const dy = (head[1] - y) / length;
    const along = (point: Point): number => (point[0] - x) * dx + (point[1] - y) * dy;
    const across = (point: Point): number => (point[1] - y) * dx - (point[0] - x) * dy;
    const nearLine = narrow([0, 1], across(from), across(to), -tolerance, tolerance);
    return narrow(nearLine, along(from), along(to), -tolerance, length + tolerance);
  }

  private isNearEdge(edge: number, point: Point, tolerance: number): boolean {
    const [first, last] = this.spanNear(edge, point, point, tolerance);
    return first <= last;
  }

  private ringOf(polygon: number): Point[] {
    const { firstEdge } = this.data;
    return this.tails.slice(firstEdge[polygon], firstEdge[polygon + 1]);
  }

  private boxesNear([x, y]: Point, radius: number): number[] {
    return this.tree.search(x - radius, y - radius, x + radius, y + radius);
  }
}
