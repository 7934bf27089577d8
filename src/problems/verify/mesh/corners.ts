// This file finds a mesh's corners, and which of them can be seen from a point.

import { WALL } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import { distance, leftOf, type Polygons } from './polygons.js';

/** A corner is a vertex with over 180° of floor between two walls. A shortest path turns nowhere else. */
interface Corner {
  readonly point: Point;
  /** The two walls lead to these points. */
  readonly before: Point;
  readonly after: Point;
  /** These polygons lie between the two walls. */
  readonly fan: readonly number[];
}

/** A view enters a polygon between the rays through two vertices. It has some width, and includes both rays. */
interface View {
  readonly polygon: number;
  readonly right: Point;
  readonly left: Point;
}

const NO_CORNER = -1;

export class Corners {
  readonly all: Corner[] = [];
  private readonly cornerAtTail: Int32Array;
  private readonly knownNeighbours: (Int32Array | undefined)[];

  constructor(private readonly polygons: Polygons) {
    const { adjacent } = polygons.data;
    this.cornerAtTail = new Int32Array(adjacent.length).fill(NO_CORNER);
    for (let polygon = 0; polygon < polygons.count; polygon++)
      for (const edge of polygons.edgesOf(polygon))
        if (adjacent[edge] === WALL) this.addCorner(polygon, edge);
    this.knownNeighbours = this.all.map(() => undefined);
  }

  /** Returns the corners to which a shortest path can go straight from this one. They are found when first asked for. */
  neighboursOf(index: number): Int32Array {
    const corner = this.all[index];
    this.knownNeighbours[index] ??= Int32Array.from(
      [...this.visibleFrom(corner.point, corner.fan)].filter(
        (other) => isTangent(corner, this.all[other].point) && isTangent(this.all[other], corner.point),
      ),
    );
    return this.knownNeighbours[index];
  }

  /** Returns the distance to each corner that can be seen from a route's end, which is on the polygons `own`. */
  distancesFrom(end: Point, own: readonly number[]): Map<number, number> {
    const { polygons } = this;
    const distances = new Map<number, number>();
    const lookFrom = (eye: Point, around: readonly number[]): void => {
      for (const corner of this.visibleFrom(eye, around)) {
        const length = distance(end, eye) + distance(eye, this.all[corner].point);
        distances.set(corner, Math.min(length, distances.get(corner) ?? Infinity));
      }
    };
    lookFrom(end, own);
    // An end that rounding has put just behind a wall cannot see along that wall, but the wall's own ends can.
    for (const polygon of own) {
      for (const edge of polygons.edgesFacing(polygon, end)) {
        for (const vertex of [polygons.tails[edge], polygons.heads[edge]])
          lookFrom(vertex, polygons.sideAt(vertex, [polygon]));
      }
    }
    return distances;
  }

  /**
   * A line that has walls on both sides is seen by no view, but it then touches a corner, from which a path can go
   * straight on.
   */
  private visibleFrom(eye: Point, around: readonly number[]): Set<number> {
    const { cornerAtTail, polygons } = this;
    const { tails, heads } = polygons;
    const { firstEdge, adjacent } = polygons.data;
    const visible = new Set<number>();
    const views: View[] = [];
    for (const edge of around.flatMap((polygon) => polygons.edgesOf(polygon))) {
      visible.add(cornerAtTail[edge]);
      if (adjacent[edge] !== WALL && leftOf(eye, tails[edge], heads[edge]) > 0)
        views.push({ polygon: adjacent[edge], right: tails[edge], left: heads[edge] });
    }
    for (let view = views.pop(); view !== undefined; view = views.pop()) {
      for (let edge = firstEdge[view.polygon]; edge < firstEdge[view.polygon + 1]; edge++) {
        const tail = tails[edge];
        const head = heads[edge];
        if (tail !== view.left && leftOf(eye, view.left, tail) > 0) continue;
        const isTailInView = tail === view.right || leftOf(eye, view.right, tail) >= 0;
        if (isTailInView) visible.add(cornerAtTail[edge]);
        if (adjacent[edge] === WALL || leftOf(eye, tail, head) <= 0) continue;
        const right = isTailInView ? tail : view.right;
        const left = head === view.left || leftOf(eye, view.left, head) < 0 ? head : view.left;
        if (right !== left && leftOf(eye, right, left) > 0)
          views.push({ polygon: adjacent[edge], right, left });
      }
    }
    visible.delete(NO_CORNER);
    return visible;
  }

  /** Turns about the tail of a wall as far as the next wall, and adds the vertex if it is a corner. */
  private addCorner(first: number, wall: number): void {
    const { tails, heads, data } = this.polygons;
    const { firstEdge, origins, adjacent } = data;
    const fan: number[] = [];
    const leaving: number[] = [];
    let arriving = wall;
    for (let polygon = first; polygon !== WALL; polygon = adjacent[arriving]) {
      const edge = polygon === first ? wall : origins.indexOf(origins[wall], firstEdge[polygon]);
      fan.push(polygon);
      leaving.push(edge);
      arriving = (edge === firstEdge[polygon] ? firstEdge[polygon + 1] : edge) - 1;
    }
    const corner = { point: tails[wall], before: tails[arriving], after: heads[wall], fan };
    if (!isReflex(corner)) return;
    for (const edge of leaving) this.cornerAtTail[edge] = this.all.length;
    this.all.push(corner);
  }
}

/** At the end of a wall that has no thickness, the two walls lead the same way. */
function isReflex({ point, before, after }: Corner): boolean {
  const turn = leftOf(before, point, after);
  if (turn !== 0) return turn < 0;
  return point.every((value, axis) => Math.sign(before[axis] - value) === Math.sign(after[axis] - value));
}

/** A path can bend round a corner only along a line that has both of the corner's walls on one side. */
function isTangent({ point, before, after }: Corner, other: Point): boolean {
  return Math.sign(leftOf(point, other, before)) * Math.sign(leftOf(point, other, after)) >= 0;
}
