import type { MeshLists } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import type { PackageLoader } from '../peer.js';

/** The packages are three-dimensional, with y upward. A point of a `Frame` is their x and z, at a height of 0. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface MeshFinder<Native = unknown> {
  /** `find` is timed. It locates both points, searches, and pulls the path straight. */
  find(start: Point, goal: Point): Native;
  /** `toPath` is not timed. An empty path means that there is none. */
  toPath(answer: Native, start: Point, goal: Point): Point[];
}

/** A package is given the mesh in its `Frame`, with polygons that it can take. */
export interface PeerMesh extends MeshLists {
  readonly min: Point;
  readonly max: Point;
  /** The extent is the longer side of the bounding box. */
  readonly extent: number;
}

/** None of these packages promises a shortest path, so a peer for meshes is held only to a legal one. */
export interface MeshPeer {
  readonly id: string;
  readonly needs: string;
  readonly packages: readonly string[];
  /** A polygon with more vertices than this is split. */
  readonly maxVertices: number;
  /** Returns why the package cannot take this mesh, or `undefined` if it can. */
  unsupported(mesh: PeerMesh): string | undefined;
  /** Loads and starts the package, which is not timed. The function that it returns is the preparation. */
  load(load: PackageLoader): Promise<(mesh: PeerMesh) => MeshFinder>;
}

export function toVector(point: Point): Vector {
  return { x: point[0], y: 0, z: point[1] };
}

export function fromVector({ x, z }: Vector): Point {
  return [x, z];
}
