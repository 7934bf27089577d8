import type { Mesh } from '../../../maps/mesh/mesh.js';
import type { Trip } from '../../../maps/route.js';
import { type Point, samePlace } from '../../../maps/types.js';
import type { PackageLoader } from '../peer.js';
import { EndChooser } from './ends.js';
import { Frame } from './frame.js';
import type { MeshFinder, MeshPeer } from './peer.js';

/** The package is asked for a path between `from` and `to`, which are in its frame. */
export interface MeshQuery {
  readonly from: Point;
  readonly to: Point;
  /** If an end was moved, the package's path is joined to it through these lists. */
  readonly before: Point[];
  readonly after: Point[];
}

/** Only `prepare`, and the `find` of its finder, are timed. */
export interface LoadedMeshPeer {
  prepare(): MeshFinder;
  toQuery(trip: Trip): MeshQuery;
  /** An empty path means that there is none. */
  toPath(finder: MeshFinder, answer: unknown, query: MeshQuery): Point[];
}

/** Loads a peer for a mesh, or returns the reason that it cannot take the mesh. */
export async function loadMeshPeer(
  peer: MeshPeer,
  mesh: Mesh,
  load: PackageLoader,
): Promise<LoadedMeshPeer | string> {
  const frame = new Frame(mesh.data);
  const peerMesh = frame.meshFor(peer.maxVertices);
  const reason = peer.unsupported(peerMesh);
  if (reason !== undefined) return reason;
  const prepare = await peer.load(load);
  const ends = new EndChooser(mesh, frame.extent / frame.scale);
  return {
    prepare: (): MeshFinder => prepare(peerMesh),
    toQuery(trip: Trip): MeshQuery {
      const start = trip.start as Point;
      const goal = trip.goal as Point;
      const [from, to] = ends.choose(start, goal);
      return {
        from: frame.toPeer(from),
        to: frame.toPeer(to),
        before: samePlace(from, start) ? [] : [start],
        after: samePlace(to, goal) ? [] : [goal],
      };
    },
    toPath(finder: MeshFinder, answer: unknown, { from, to, before, after }: MeshQuery): Point[] {
      const path = finder.toPath(answer, from, to).map((point) => frame.fromPeer(point));
      return path.length === 0 ? [] : [...before, ...path, ...after];
    },
  };
}
