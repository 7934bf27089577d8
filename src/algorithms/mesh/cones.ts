// This file measures Polyanya's cones. A cone is given by four numbers: the edge by which it enters a polygon, its
// root, its right ray and its left ray. The entry edge runs from the cone's left to its right.

import type { Point } from '../../maps/types.js';
import { length } from './algorithm.js';

/** A ray is the vertex that it passes through, or the complement (~) of the vertex that it points away from. */
export const vertexOf = (ray: number): number => ray ^ (ray >> 31);
/** The sign is 1 if the ray points toward its vertex, and otherwise -1. */
export const signOf = (ray: number): number => (ray >> 31) | 1;

/** One way is shorter than another only if rounding cannot account for the difference. */
const CLEARLY_SHORTER = 1 - 1e-9;

export class ConeGeometry {
  goalX = 0.5;
  goalY = 0.5;
  /** `estimate` leaves its result here, because V8 would allocate a fraction that is returned. */
  estimated = 0.5;

  /** `distance` has the length of the best path yet found to each root. */
  constructor(
    private readonly points: Float64Array,
    private readonly origins: Int32Array,
    private readonly next: Int32Array,
    private readonly startsAtCorner: Uint8Array,
    private readonly distance: Float64Array,
  ) {}

  /** Measures the shortest line from the root through the cone's interval to the goal. */
  estimate(entry: number, root: number, right: number, left: number): void {
    const { points, origins } = this;
    const x = points[2 * root];
    const y = points[2 * root + 1];
    // Relative to the root, the edge runs from (ax, ay) by (ex, ey), and the goal is at (gx, gy).
    const ax = points[2 * origins[entry]] - x;
    const ay = points[2 * origins[entry] + 1] - y;
    const end = origins[this.next[entry]];
    const ex = points[2 * end] - x - ax;
    const ey = points[2 * end + 1] - y - ay;
    let gx = this.goalX - x;
    let gy = this.goalY - y;
    const beyond = ex * (gy - ay) - ey * (gx - ax);
    if (beyond < 0) {
      // A goal on the root's side is as far as its mirror image in the edge.
      const factor = (2 * beyond) / (ex * ex + ey * ey);
      gx += factor * ey;
      gy -= factor * ex;
    }
    let dx = points[2 * vertexOf(right)] - x;
    let dy = points[2 * vertexOf(right) + 1] - y;
    if (signOf(right) * (dx * gy - dy * gx) >= 0) {
      dx = points[2 * vertexOf(left)] - x;
      dy = points[2 * vertexOf(left) + 1] - y;
      if (signOf(left) * (dx * gy - dy * gx) <= 0) {
        this.estimated = length(gx, gy);
        return;
      }
    }
    const share = crossing(ax, ay, ex, ey, dx, dy);
    const px = ax + share * ex;
    const py = ay + share * ey;
    this.estimated = length(px, py) + length(gx - px, gy - py);
  }

  /**
   * No shortest path runs through a cone if a corner at one end of its edge is on a shorter way to the far end of its
   * interval, and so to all of the interval. Xin and Wang (2009) prune the windows on a surface in this way.
   */
  isDominated(entry: number, root: number, right: number, left: number): boolean {
    const after = this.next[entry];
    return this.isBeatenFrom(entry, after, root, right) || this.isBeatenFrom(after, entry, root, left);
  }

  /** The edges `near` and `far` start at the two ends of the cone's edge, and the ray is the one further from `near`. */
  private isBeatenFrom(near: number, far: number, root: number, ray: number): boolean {
    const { points, origins, distance } = this;
    const corner = origins[near];
    if (distance[corner] === Infinity || !this.startsAtCorner[near]) return false;
    const x = points[2 * root];
    const y = points[2 * root + 1];
    const ax = points[2 * corner] - x;
    const ay = points[2 * corner + 1] - y;
    const ex = points[2 * origins[far]] - x - ax;
    const ey = points[2 * origins[far] + 1] - y - ay;
    const share = crossing(ax, ay, ex, ey, points[2 * vertexOf(ray)] - x, points[2 * vertexOf(ray) + 1] - y);
    const byRoot = distance[root] + length(ax + share * ex, ay + share * ey);
    return distance[corner] + share * length(ex, ey) < CLEARLY_SHORTER * byRoot;
  }

  /** Returns how far the goal is to the left of a ray. */
  goalOffset(root: number, ray: number): number {
    const { points } = this;
    const x = points[2 * root];
    const y = points[2 * root + 1];
    const dx = points[2 * vertexOf(ray)] - x;
    const dy = points[2 * vertexOf(ray) + 1] - y;
    return (signOf(ray) * (dx * (this.goalY - y) - dy * (this.goalX - x))) / length(dx, dy);
  }

  /** Returns how far the goal is beyond the cone's interval, along a ray. */
  goalDepth(entry: number, root: number, ray: number): number {
    const [x, y] = this.endOf(entry, root, ray);
    const dx = this.points[2 * vertexOf(ray)] - this.points[2 * root];
    const dy = this.points[2 * vertexOf(ray) + 1] - this.points[2 * root + 1];
    return (signOf(ray) * (dx * (this.goalX - x) + dy * (this.goalY - y))) / length(dx, dy);
  }

  /** Returns the end of the cone's interval that lies on this ray. */
  endOf(entry: number, root: number, ray: number): Point {
    const { points, origins } = this;
    const [x, y] = points.subarray(2 * root);
    const [ax, ay] = points.subarray(2 * origins[entry]);
    const [bx, by] = points.subarray(2 * origins[this.next[entry]]);
    const [rayX, rayY] = points.subarray(2 * vertexOf(ray));
    const share = crossing(ax - x, ay - y, bx - ax, by - ay, rayX - x, rayY - y);
    return [ax + share * (bx - ax), ay + share * (by - ay)];
  }
}

/**
 * Returns the share of an edge, which runs from (ax, ay) by (ex, ey), at which a line through (0, 0) and (dx, dy)
 * crosses it. Rounding may put the crossing of a nearly parallel line anywhere, so the share is kept from 0 to 1.
 */
function crossing(ax: number, ay: number, ex: number, ey: number, dx: number, dy: number): number {
  const share = (dy * ax - dx * ay) / (dx * ey - dy * ex);
  if (share > 0 && share < 1) return share;
  return share >= 1 ? 1 : 0;
}
