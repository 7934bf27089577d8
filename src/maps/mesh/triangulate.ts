// This file fills an area with a constrained Delaunay triangulation.

import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';
import { type MeshData, WALL } from './mesh-data.js';

/** Each list has two vertices for each segment. Segments meet only at their ends, and no two vertices coincide. */
export interface Boundary {
  readonly coordinates: readonly number[];
  /** These segments form closed rings, and each has the walkable area on exactly one side. */
  readonly borders: readonly number[];
  /** These segments are walls with no thickness. */
  readonly fences: readonly number[];
}

const BORDER = 1;
const FENCE = 2;
const OUTSIDE = 1;
const INSIDE = 2;

/** The triangulation looks through its set of flipped edges after each segment, which in its own set takes too long. */
class SparseSet extends Set<number> {
  set(item: number, isIn: boolean): boolean {
    if (isIn) this.add(item);
    else this.delete(item);
    return isIn;
  }
}

export function triangulate(name: string, { coordinates, borders, fences }: Boundary): MeshData {
  const delaunay = new Delaunator(withFrame(coordinates));
  const constrained = Object.assign(new Constrainautor(delaunay), { flips: new SparseSet() });
  for (const segments of [borders, fences])
    for (let at = 0; at < segments.length; at += 2) constrained.constrainOne(segments[at], segments[at + 1]);

  const { triangles, halfedges } = delaunay;
  const barriers = new Uint8Array(triangles.length);
  const mark = (segments: readonly number[], barrier: number): void => {
    for (let at = 0; at < segments.length; at += 2) {
      const edge = constrained.findEdge(segments[at], segments[at + 1]);
      barriers[edge] = barrier;
      barriers[halfedges[edge]] = barrier;
    }
  };
  mark(fences, FENCE);
  mark(borders, BORDER);
  return keepInside(name, delaunay, barriers);
}

/** Four more points keep every segment off the hull, so each has a triangle on both sides. */
function withFrame(coordinates: readonly number[]): Float64Array {
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (let at = 0; at < coordinates.length; at++) {
    low[at & 1] = Math.min(low[at & 1], coordinates[at]);
    high[at & 1] = Math.max(high[at & 1], coordinates[at]);
  }
  const margin = Math.max(high[0] - low[0], high[1] - low[1]);
  const [left, top] = low.map((value) => value - margin);
  const [right, bottom] = high.map((value) => value + margin);
  const framed = new Float64Array(coordinates.length + 8);
  framed.set(coordinates);
  framed.set([left, top, right, top, right, bottom, left, bottom], coordinates.length);
  return framed;
}

/** The frame is outside, and each border on the way from it leads in or out. */
function findSides(halfedges: Int32Array, barriers: Uint8Array): Uint8Array {
  const sides = new Uint8Array(halfedges.length / 3);
  const stack = [Math.floor(halfedges.indexOf(-1) / 3)];
  sides[stack[0]] = OUTSIDE;
  for (let triangle = stack.pop(); triangle !== undefined; triangle = stack.pop()) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const other = Math.floor(halfedges[edge] / 3);
      if (other < 0 || sides[other] !== 0) continue;
      sides[other] = barriers[edge] === BORDER ? OUTSIDE + INSIDE - sides[triangle] : sides[triangle];
      stack.push(other);
    }
  }
  return sides;
}

function keepInside(name: string, delaunay: Delaunator<Float64Array>, barriers: Uint8Array): MeshData {
  const { triangles, halfedges, coords } = delaunay;
  const sides = findSides(halfedges, barriers);
  let count = 0;
  const polygonOf = Int32Array.from(sides, (side) => (side === INSIDE ? count++ : WALL));
  const origins = new Int32Array(3 * count);
  const adjacent = new Int32Array(3 * count);
  const vertexOf = new Int32Array(coords.length / 2).fill(-1);
  const coordinates: number[] = [];
  for (let edge = 0; edge < triangles.length; edge++) {
    const polygon = polygonOf[Math.floor(edge / 3)];
    if (polygon === WALL) continue;
    // Delaunator's triangles turn to the right, so each edge is reversed, and starts where it ended.
    const point = triangles[edge % 3 === 2 ? edge - 2 : edge + 1];
    if (vertexOf[point] < 0)
      vertexOf[point] = coordinates.push(coords[2 * point], coords[2 * point + 1]) / 2 - 1;
    const reversed = 3 * polygon + 2 - (edge % 3);
    origins[reversed] = vertexOf[point];
    adjacent[reversed] = barriers[edge] ? WALL : polygonOf[Math.floor(halfedges[edge] / 3)];
  }
  const firstEdge = Int32Array.from({ length: count + 1 }, (_, polygon) => 3 * polygon);
  return { type: 'mesh', name, coordinates: Float64Array.from(coordinates), firstEdge, origins, adjacent };
}
