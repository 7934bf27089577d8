// This file triangulates points, however near to each other or to one line they are.

import Delaunator from 'delaunator';
import Flatbush from 'flatbush';
import { incircle } from 'robust-predicates';
import { sideOfVertices } from './mesh-data.js';

/**
 * This is Delaunator's form. Triangle `t` has the edges from `3t` to `3t + 2`, and turns to the right. An edge has its
 * first point in `triangles`, and its twin or `NO_TWIN` in `halfedges`.
 */
export interface Triangulation {
  readonly coords: Float64Array;
  readonly triangles: Uint32Array;
  readonly halfedges: Int32Array;
}

export const NO_TWIN = -1;
const FRAME_POINTS = 4;

export function triangleOf(edge: number): number {
  return Math.floor(edge / 3);
}

export function nextInTriangle(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}

/**
 * Four more points frame the given ones, so an edge between two of those has a triangle on both sides. The points are
 * scaled by a power of two, which is exact, since Delaunator's tolerance is absolute.
 */
export function delaunayOf(coordinates: readonly number[]): Triangulation {
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (let at = 0; at < coordinates.length; at++) {
    low[at & 1] = Math.min(low[at & 1], coordinates[at]);
    high[at & 1] = Math.max(high[at & 1], coordinates[at]);
  }
  const margin = Math.max(high[0] - low[0], high[1] - low[1]);
  const [left, top] = low.map((value) => value - margin);
  const [right, bottom] = high.map((value) => value + margin);
  const factor = 2 ** -Math.floor(Math.log2(margin));
  const coords = new Float64Array(coordinates.concat(left, top, left, bottom, right, bottom, right, top));
  for (let at = 0; at < coords.length; at++) coords[at] *= factor;
  const { triangles, halfedges } = new Delaunator(coords);
  const quick = { coords, triangles, halfedges };
  return isSound(quick) ? quick : new ExactDelaunay(coords);
}

function edgeCountOf(coords: Float64Array): number {
  return 3 * (coords.length - 2 - FRAME_POINTS);
}

/** Delaunator's test of circles is not exact. Among crowded points, it can skip one or turn a triangle over. */
function isSound({ coords, triangles }: Triangulation): boolean {
  for (let edge = 0; edge < triangles.length; edge += 3)
    if (sideOfVertices(coords, triangles[edge], triangles[edge + 1], triangles[edge + 2]) >= 0) return false;
  return triangles.length === edgeCountOf(coords);
}

/** Inserts the points into the frame one by one, as Lawson (1977) does, with exact tests. */
class ExactDelaunay implements Triangulation {
  readonly triangles: Uint32Array;
  readonly halfedges: Int32Array;
  private edgeCount = 6;

  constructor(readonly coords: Float64Array) {
    this.triangles = new Uint32Array(edgeCountOf(coords));
    this.halfedges = new Int32Array(this.triangles.length).fill(NO_TWIN);
    const count = coords.length / 2 - FRAME_POINTS;
    this.triangles.set([0, 1, 2, 2, 3, 0].map((corner) => count + corner));
    this.link(2, 5);
    // The tree lists points that are near each other together, so each walk is short.
    const tree = new Flatbush(count);
    for (let point = 0; point < count; point++) tree.add(coords[2 * point], coords[2 * point + 1]);
    tree.finish();
    for (const point of tree.search(-Infinity, -Infinity, Infinity, Infinity)) this.insert(point);
  }

  /** A point on an edge makes a triangle with no area, which the first flip of that edge removes. */
  private insert(point: number): void {
    const { triangles, halfedges } = this;
    const first = this.locate(point);
    const old = [first, first + 1, first + 2].map((edge) => ({
      from: triangles[edge],
      to: triangles[nextInTriangle(edge)],
      twin: halfedges[edge],
    }));
    const outer = [first, this.edgeCount, this.edgeCount + 3];
    this.edgeCount += 6;
    for (const [at, edge] of outer.entries()) {
      triangles.set([old[at].from, old[at].to, point], edge);
      this.link(edge, old[at].twin);
      this.link(edge + 1, outer[(at + 1) % 3] + 2);
    }
    for (let edge = outer.pop(); edge !== undefined; edge = outer.pop())
      if (!this.isLegal(edge)) outer.push(...this.flip(edge));
  }

  /** Returns the first edge of a triangle that holds the point. */
  private locate(point: number): number {
    const { coords, triangles, halfedges } = this;
    let first = this.edgeCount - 3;
    for (let edge = first; edge < first + 3; edge++) {
      if (sideOfVertices(coords, triangles[edge], triangles[nextInTriangle(edge)], point) <= 0) continue;
      first = 3 * triangleOf(halfedges[edge]);
      edge = first - 1;
    }
    return first;
  }

  private isLegal(edge: number): boolean {
    const { coords, triangles, halfedges } = this;
    if (halfedges[edge] === NO_TWIN) return true;
    const [a, b, c, d] = [edge, edge + 1, edge + 2, nextInTriangle(nextInTriangle(halfedges[edge]))].map(
      (corner) => 2 * triangles[corner],
    );
    return (
      incircle(
        coords[a],
        coords[a + 1],
        coords[b],
        coords[b + 1],
        coords[c],
        coords[c + 1],
        coords[d],
        coords[d + 1],
      ) >= 0
    );
  }

  /** Around the new point, each triangle starts with the edge that faces the point. Returns the two new such edges. */
  private flip(edge: number): [number, number] {
    const { triangles, halfedges } = this;
    const twin = halfedges[edge];
    const toFar = nextInTriangle(twin);
    const fromFar = nextInTriangle(toFar);
    const other = 3 * triangleOf(twin);
    const [to, point, far] = [edge + 1, edge + 2, fromFar].map((corner) => triangles[corner]);
    const twins = [toFar, fromFar, edge + 1].map((side) => halfedges[side]);
    triangles[edge + 1] = far;
    triangles.set([far, to, point], other);
    this.link(edge, twins[0]);
    this.link(other, twins[1]);
    this.link(other + 1, twins[2]);
    this.link(edge + 1, other + 2);
    return [edge, other];
  }

  private link(edge: number, twin: number): void {
    this.halfedges[edge] = twin;
    if (twin !== NO_TWIN) this.halfedges[twin] = edge;
  }
}
