import { Mesh } from '../../../maps/mesh/mesh.js';
import { pointOf, side, verticesOf } from '../../../maps/mesh/mesh-data.js';
import { Regions } from '../../../maps/regions.js';
import type { Point } from '../../../maps/types.js';

/** An end is moved until it is this share of the mesh's extent from any wall, which is a few steps of a 32-bit float. */
const CLEARANCE = 2 ** -20;

/**
 * An end where walls touch, or on a wall with no thickness, has several sides, and a package cannot be told which it may
 * use. So such an end is moved a little way into a side, and into one from which there is a path if there is any.
 */
export class EndChooser {
  /** A mesh that was made of a grid lists only the side of an end's own cell, and this copy lists them all. */
  private readonly withAllSides: Mesh;
  private readonly regionOf: Int32Array;

  constructor(
    private readonly mesh: Mesh,
    private readonly extent: number,
  ) {
    this.withAllSides = mesh.data.grid ? new Mesh({ ...mesh.data, grid: undefined }) : mesh;
    this.regionOf = new Regions(mesh).regionOf;
    // The trees are built now, so that they do not count as the package's memory.
    for (const one of [mesh, this.withAllSides]) one.withBoxes();
  }

  choose(start: Point, goal: Point): [Point, Point] {
    const { mesh, regionOf } = this;
    const pairs = mesh.sidesAt(start).flatMap(([from]) => mesh.sidesAt(goal).map(([to]) => [from, to]));
    const [from, to] = pairs.find(([one, other]) => regionOf[one] === regionOf[other]) ?? pairs[0];
    return [this.moveInto(from, start), this.moveInto(to, goal)];
  }

  private moveInto(polygon: number, end: Point): Point {
    if (this.withAllSides.sidesAt(end).length === 1) return end;
    const [x, y] = this.mesh.placeOf(polygon);
    const { data } = this.mesh;
    const corners = Array.from(verticesOf(data, polygon), (vertex) => pointOf(data, vertex));
    const centreClearance = corners.reduce((least, from, index) => {
      const to = corners[(index + 1) % corners.length];
      return Math.min(least, side(...from, ...to, x, y) / Math.hypot(to[0] - from[0], to[1] - from[1]));
    }, Infinity);
    const share = Math.min(1, (CLEARANCE * this.extent) / centreClearance);
    return [end[0] + share * (x - end[0]), end[1] + share * (y - end[1])];
  }
}
