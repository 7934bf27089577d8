import type { Point } from '../../../maps/types.js';
import type { PackageLoader } from '../peer.js';
import { refuseFences } from './limits.js';
import { fromVector, type MeshFinder, type MeshPeer, type PeerMesh, toVector, type Vector } from './peer.js';

interface Geometry {
  setAttribute(name: string, attribute: unknown): void;
  setIndex(vertices: number[]): void;
}

interface Three {
  BufferGeometry: new () => Geometry;
  Float32BufferAttribute: new (values: number[], size: number) => unknown;
  Vector3: new (x: number, y: number, z: number) => Vector;
}

interface Zone {
  vertices: Vector[];
  groups: { vertexIds: number[]; centroid: Vector }[][];
}

type Answer = Vector[] | null;

interface Package {
  Pathfinding: {
    createZone(geometry: Geometry): Zone;
    new (): {
      setZoneData(name: string, zone: Zone): void;
      getGroup(zone: string, point: Vector, checkPolygon: boolean): number | null;
      findPath(start: Vector, goal: Vector, zone: string, group: number): Answer;
    };
  };
}

const ZONE = 'level';

export const threePathfinding: MeshPeer = {
  id: 'three-pathfinding',
  needs: 'a mesh; walls with thickness',
  packages: ['three-pathfinding', 'three'],
  maxVertices: 3,
  unsupported: refuseFences,
  async load(load: PackageLoader) {
    // The package's main file requires three as CommonJS, which three has deprecated with a warning.
    const library = load('three-pathfinding/dist/three-pathfinding.modern.mjs') as Package;
    const three = load('three') as Three;
    return (mesh: PeerMesh): MeshFinder<Answer> => finderFor(mesh, library, three);
  },
};

function finderFor(mesh: PeerMesh, library: Package, three: Three): MeshFinder<Answer> {
  const { Vector3 } = three;
  const pathfinding = new library.Pathfinding();
  pathfinding.setZoneData(ZONE, buildZone(mesh, library, three));
  return {
    find(start: Point, goal: Point): Answer {
      const from = new Vector3(start[0], 0, start[1]);
      // Without `checkPolygon`, the group is that of the nearest centroid, which may be behind a wall.
      const group = pathfinding.getGroup(ZONE, from, true);
      return group === null
        ? null
        : pathfinding.findPath(from, new Vector3(goal[0], 0, goal[1]), ZONE, group);
    },
    toPath: (path: Answer, start: Point): Point[] => (path === null ? [] : [start, ...path.map(fromVector)]),
  };
}

/**
 * `createZone` welds vertices that are close, and rounds them all to hundredths. So each goes in with its number as its
 * height, which keeps it apart, and tells afterwards which true position it gets back.
 */
function buildZone({ vertices, polygons }: PeerMesh, library: Package, three: Three): Zone {
  const geometry = new three.BufferGeometry();
  const positions = vertices.flatMap(([x, z], vertex) => [x, vertex, z]);
  geometry.setAttribute('position', new three.Float32BufferAttribute(positions, 3));
  geometry.setIndex(polygons.flat());
  const zone = library.Pathfinding.createZone(geometry);
  for (const vertex of zone.vertices) Object.assign(vertex, toVector(vertices[vertex.y]));
  for (const { vertexIds, centroid } of zone.groups.flat()) {
    const [a, b, c] = vertexIds.map((id) => zone.vertices[id]);
    Object.assign(centroid, toVector([(a.x + b.x + c.x) / 3, (a.z + b.z + c.z) / 3]));
  }
  return zone;
}
