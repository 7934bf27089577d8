import Flatbush from 'flatbush';
import { InputError, quote } from '../../util/errors.js';
import type { BaseMap } from '../base-map.js';
import { formatPlace, type MapFeatures, type MeshMap, type Place, type Point } from '../types.js';
import {
  centreOf,
  largestCoordinate,
  type MeshData,
  type MeshLists,
  nextEdge,
  side,
  toLists,
  WALL,
} from './mesh-data.js';

/** A point that was computed to lie on an edge misses it by a few units in the last place, which is far less. */
const RELATIVE_TOLERANCE = 1e-13;
/** A grid's corner that is moved by this share of the way to its cell's centre crosses no edge of the grid's mesh. */
const INTO_OWN_CELL = 2e-6;

const NO_FEATURES: MapFeatures = {
  costs: false,
  lanes: false,
  walls: false,
  portals: false,
  guards: false,
  negative: false,
};

/** A mesh's places are points, and its nodes are its polygons. The place of a node is the polygon's centre. */
export class Mesh implements BaseMap, MeshMap {
  readonly type = 'mesh';
  readonly name: string;
  readonly features = NO_FEATURES;
  readonly hasNegativeEdges = false;
  readonly hasOneWayMoves = false;
  readonly nodeCount: number;
  /** No polygon is further from 0 than this, so the scale says how large rounding errors are. */
  readonly scale: number;
  /** A place within this distance of a polygon is in that polygon. */
  readonly tolerance: number;
  #boxes: Flatbush | undefined;
  #lists: MeshLists | undefined;

  constructor(readonly data: MeshData) {
    this.name = data.name;
    this.nodeCount = data.firstEdge.length - 1;
    this.scale = largestCoordinate(data);
    this.tolerance = RELATIVE_TOLERANCE * this.scale;
    Object.freeze(this);
  }

  get vertices(): MeshMap['vertices'] {
    return this.lists.vertices;
  }

  get polygons(): MeshMap['polygons'] {
    return this.lists.polygons;
  }

  get adjacent(): MeshMap['adjacent'] {
    return this.lists.adjacent;
  }

  private get lists(): MeshLists {
    this.#lists ??= toLists(this.data);
    return this.#lists;
  }

  /** This tree holds the polygons' bounding boxes. */
  get boxes(): Flatbush {
    return this.withBoxes().#boxes as Flatbush;
  }

  /** Builds `boxes` now, which the first query would otherwise have to do. */
  withBoxes(): this {
    this.#boxes ??= indexBoxes(this.data);
    return this;
  }

  isOpen(_node: number): boolean {
    return true;
  }

  placeOf(node: number): Point {
    return centreOf(this.data, node);
  }

  find(place: Place): number {
    return this.sidesAt(place)[0]?.[0] ?? -1;
  }

  nodeAt(place: Place, role: string): number {
    return this.requireSides(place, role)[0][0];
  }

  position(place: Place): Point | undefined {
    return typeof place === 'string' ? undefined : place;
  }

  /** Returns the centres of the polygons that are adjacent to the place's own, with the distance to each. */
  neighbors(place: Place): [Point, number][] {
    const found: [Point, number][] = [];
    const node = this.find(place);
    if (node < 0) return found;
    const [x, y] = place as Point;
    this.forEachSuccessor(node, (next) => {
      const centre = this.placeOf(next);
      found.push([centre, Math.hypot(centre[0] - x, centre[1] - y)]);
    });
    return found;
  }

  forEachSuccessor(node: number, visit: (next: number) => void): void {
    const { firstEdge, adjacent } = this.data;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++)
      if (adjacent[edge] !== WALL) visit(adjacent[edge]);
  }

  forEachPredecessor(node: number, visit: (previous: number) => void): void {
    this.forEachSuccessor(node, visit);
  }

  /**
   * Returns the polygons in which a path may start or end at this place, in groups that no wall divides. There are
   * several such sides only where walls touch, or on a wall with no thickness. Off the mesh, there are none.
   */
  sidesAt(place: Place): number[][] {
    if (!isPoint(place)) return [];
    const [x, y] = place;
    const polygons = this.polygonsAt(x, y);
    if (polygons.length === 1) return [polygons];
    const sides = this.groupBySide(polygons, x, y);
    if (sides.length < 2 || this.data.grid === undefined) return sides;
    const inward = (value: number): number => value + INTO_OWN_CELL * (Math.floor(value) + 0.5 - value);
    const [own] = this.polygonsAt(inward(x), inward(y));
    const ownSide = sides.find((group) => group.includes(own));
    return ownSide ? [ownSide] : sides;
  }

  /** Returns `sidesAt`, or throws an `InputError` in which `role` names the place. */
  requireSides(place: Place, role: string): number[][] {
    const sides = this.sidesAt(place);
    if (sides.length > 0) return sides;
    if (!isPoint(place))
      throw new InputError(`${role} ${quote(place)} is not a point: on a mesh, a place is [x, y]`);
    const [x, y] = place;
    const distances = Float64Array.from({ length: this.nodeCount }, (_, node) => this.distanceTo(node, x, y));
    const least = distances.reduce((a, b) => Math.min(a, b));
    throw new InputError(
      `${role} ${formatPlace([x, y])} is off mesh ${quote(this.name)}: the nearest polygon, ${distances.indexOf(least)}, is ${Number(least.toPrecision(3))} away`,
    );
  }

  private polygonsAt(x: number, y: number): number[] {
    const { tolerance } = this;
    return this.boxes.search(
      x - tolerance,
      y - tolerance,
      x + tolerance,
      y + tolerance,
      (polygon) => this.distanceTo(polygon, x, y) <= tolerance,
    );
  }

  private groupBySide(polygons: readonly number[], x: number, y: number): number[][] {
    const { firstEdge, adjacent } = this.data;
    const left = new Set(polygons.toSorted((a, b) => a - b));
    const sides: number[][] = [];
    for (const first of left) {
      const group = [first];
      left.delete(first);
      for (const polygon of group) {
        for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
          if (!left.has(adjacent[edge]) || this.distanceToEdge(polygon, edge, x, y) > this.tolerance)
            continue;
          left.delete(adjacent[edge]);
          group.push(adjacent[edge]);
        }
      }
      sides.push(group);
    }
    return sides;
  }

  /** The nearest point of a convex polygon is on an edge that has (x, y) on its outer side. */
  private distanceTo(polygon: number, x: number, y: number): number {
    const { coordinates, firstEdge, origins } = this.data;
    let least = Infinity;
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      const a = 2 * origins[edge];
      const b = 2 * origins[nextEdge(this.data, polygon, edge)];
      if (side(coordinates[a], coordinates[a + 1], coordinates[b], coordinates[b + 1], x, y) < 0)
        least = Math.min(least, this.distanceToEdge(polygon, edge, x, y));
    }
    return least === Infinity ? 0 : least;
  }

  private distanceToEdge(polygon: number, edge: number, x: number, y: number): number {
    const { coordinates, origins } = this.data;
    const a = 2 * origins[edge];
    const b = 2 * origins[nextEdge(this.data, polygon, edge)];
    const dx = coordinates[b] - coordinates[a];
    const dy = coordinates[b + 1] - coordinates[a + 1];
    const px = x - coordinates[a];
    const py = y - coordinates[a + 1];
    const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
    return Math.sqrt((px - along * dx) ** 2 + (py - along * dy) ** 2);
  }
}

function isPoint(place: Place): place is Point {
  return Array.isArray(place) && place.length === 2 && Number.isFinite(place[0]) && Number.isFinite(place[1]);
}

function indexBoxes({ coordinates, firstEdge, origins }: MeshData): Flatbush {
  const boxes = new Flatbush(firstEdge.length - 1, 8);
  for (let polygon = 0; polygon < firstEdge.length - 1; polygon++) {
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      minX = Math.min(minX, coordinates[2 * origins[edge]]);
      maxX = Math.max(maxX, coordinates[2 * origins[edge]]);
      minY = Math.min(minY, coordinates[2 * origins[edge] + 1]);
      maxY = Math.max(maxY, coordinates[2 * origins[edge] + 1]);
    }
    boxes.add(minX, minY, maxX, maxY);
  }
  boxes.finish();
  return boxes;
}
