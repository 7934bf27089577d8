// This file fills an area with a constrained Delaunay triangulation.

import Constrainautor from '@kninnug/constrainautor';
import { delaunayOf, NO_TWIN, nextInTriangle, type Triangulation, triangleOf } from './delaunay.js';
import { type MeshData, WALL } from './mesh-data.js';

/** Each list has two vertices for each segment. Segments meet only at their ends, and no two vertices coincide. */
export interface Boundary {
  readonly coordinates: readonly number[];
  /** These segments form closed rings, and each has the walkable area on exactly one side. */
  readonly borders: readonly number[];
  /** These segments are walls with no thickness. */
  readonly fences: readonly number[];
}

export interface Constrained extends Triangulation {
  /** Each edge has the number of the segment that it lies on, or `NO_SEGMENT`. */
  readonly segmentOf: Int32Array;
}

export const NO_SEGMENT = -1;

/** Constrainautor reads its whole set of flipped edges after each segment, which takes too long in a set of bits. */
class SparseSet extends Set<number> {
  set(item: number, isIn: boolean): boolean {
    if (isIn) this.add(item);
    else this.delete(item);
    return isIn;
  }
}

/** Returns a triangulation in which each segment is an edge. `ends` has two vertices for each segment. */
export function constrain(coordinates: readonly number[], ends: readonly number[]): Constrained {
  const { coords, triangles, halfedges } = delaunayOf(coordinates);
  const constrainer = new Constrainautor({ coords, triangles, halfedges });
  constrainer.flips = new SparseSet();
  for (let at = 0; at < ends.length; at += 2) constrainer.constrainOne(ends[at], ends[at + 1]);
  const segmentOf = new Int32Array(triangles.length).fill(NO_SEGMENT);
  for (let at = 0; at < ends.length; at += 2) {
    const edge = constrainer.findEdge(ends[at], ends[at + 1]);
    segmentOf[edge] = at / 2;
    segmentOf[halfedges[edge]] = at / 2;
  }
  return { coords, triangles, halfedges, segmentOf };
}

/**
 * Enters each triangle once, starting outside every ring. `cross` is told of each segment on the way there and back,
 * so it can keep track of where the walk is. Returns 1 for each triangle in which `isInside` held.
 */
export function findInside(
  { halfedges, segmentOf }: Constrained,
  cross: (segment: number) => void,
  isInside: () => boolean,
): Uint8Array {
  const inside = new Uint8Array(halfedges.length / 3);
  const isEntered = new Uint8Array(inside.length);
  const first = halfedges.indexOf(NO_TWIN);
  const entries = [first];
  isEntered[triangleOf(first)] = 1;
  for (let edge = nextInTriangle(first); entries.length > 0; edge = nextInTriangle(edge)) {
    const twin = halfedges[edge];
    if (edge === entries[entries.length - 1]) entries.pop();
    else if (twin === NO_TWIN || isEntered[triangleOf(twin)]) continue;
    else entries.push(twin);
    if (twin === NO_TWIN) break;
    if (segmentOf[edge] !== NO_SEGMENT) cross(segmentOf[edge]);
    isEntered[triangleOf(twin)] = 1;
    inside[triangleOf(twin)] = Number(isInside());
    edge = twin;
  }
  return inside;
}

export function triangulate(name: string, boundary: Boundary): MeshData {
  const constrained = constrain(boundary.coordinates, boundary.borders.concat(boundary.fences));
  let isWalkable = false;
  const cross = (segment: number): void => {
    if (2 * segment < boundary.borders.length) isWalkable = !isWalkable;
  };
  const walkable = findInside(constrained, cross, () => isWalkable);

  const { triangles, halfedges, segmentOf } = constrained;
  let count = 0;
  const polygonOf = new Int32Array(walkable).map((isKept) => (isKept ? count++ : WALL));
  const origins = new Int32Array(3 * count);
  const adjacent = new Int32Array(3 * count);
  for (let edge = 0; edge < triangles.length; edge++) {
    const polygon = polygonOf[triangleOf(edge)];
    if (polygon === WALL) continue;
    // The triangles turn to the right, so each edge is reversed, and starts where it ended.
    const reversed = 3 * polygon + 2 - (edge % 3);
    origins[reversed] = triangles[nextInTriangle(edge)];
    adjacent[reversed] = segmentOf[edge] === NO_SEGMENT ? polygonOf[triangleOf(halfedges[edge])] : WALL;
  }
  const firstEdge = new Int32Array(count + 1).map((_, polygon) => 3 * polygon);
  return {
    type: 'mesh',
    name,
    coordinates: new Float64Array(boundary.coordinates),
    firstEdge,
    origins,
    adjacent,
  };
}
