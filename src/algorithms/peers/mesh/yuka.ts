import { WALL } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import type { PackageLoader } from '../peer.js';
import { refuseFences, refuseMoreThan } from './limits.js';
import { fromVector, type MeshFinder, type MeshPeer, type PeerMesh, type Vector } from './peer.js';

interface NavMesh {
  regions: unknown[];
  spatialIndex: unknown;
  mergeConvexRegions: boolean;
  fromPolygons(polygons: unknown[]): void;
  updateSpatialIndex(): void;
  findPath(start: Vector, goal: Vector): Vector[];
}

interface Package {
  Vector3: new (x: number, y: number, z: number) => Vector;
  Polygon: new () => { fromContour(corners: Vector[]): unknown };
  NavMesh: new () => NavMesh;
  CellSpacePartitioning: new (...sizesAndCells: number[]) => unknown;
}

/** Yuka compares every edge with every other, so a larger mesh would take it minutes. */
const MAX_EDGES = 100_000;
/** Yuka tests every region against every cell of its index, so the cells must be far fewer than the regions. */
const REGIONS_PER_CELL = 16;

export const yuka: MeshPeer = {
  id: 'yuka',
  needs: 'a mesh; walls with thickness',
  packages: ['yuka'],
  maxVertices: Infinity,
  unsupported: (mesh: PeerMesh): string | undefined =>
    refuseMoreThan(MAX_EDGES, mesh.polygons.flat().length, 'edges, since it compares all pairs') ??
    refuseFences(mesh),
  async load(load: PackageLoader) {
    const library = load('yuka') as Package;
    return (mesh: PeerMesh): MeshFinder<Vector[]> => finderFor(mesh, library);
  },
};

function finderFor(mesh: PeerMesh, library: Package): MeshFinder<Vector[]> {
  const { Vector3 } = library;
  // Yuka's string pulling compares vertices by identity, so the polygons must share them.
  const vertices = mesh.vertices.map(([x, z]) => new Vector3(x, 0, z));
  const navMesh = new library.NavMesh();
  navMesh.mergeConvexRegions = !hasInnerVertex(mesh);
  navMesh.fromPolygons(
    mesh.polygons.map((corners) => new library.Polygon().fromContour(corners.map((one) => vertices[one]))),
  );
  // The index is centred on the origin. Its margin keeps the mesh's rim inside the cells, however they are rounded.
  const sizeOn = (axis: number): number => 2 * Math.max(-mesh.min[axis], mesh.max[axis]) + 1;
  const cellsOn = (axis: number): number =>
    Math.ceil((Math.sqrt(navMesh.regions.length / REGIONS_PER_CELL) * sizeOn(axis)) / mesh.extent);
  navMesh.spatialIndex = new library.CellSpacePartitioning(
    sizeOn(0),
    1,
    sizeOn(1),
    cellsOn(0),
    1,
    cellsOn(1),
  );
  navMesh.updateSpatialIndex();
  return {
    find: (start: Point, goal: Point): Vector[] =>
      navMesh.findPath(new Vector3(start[0], 0, start[1]), new Vector3(goal[0], 0, goal[1])),
    toPath: (path: Vector[]): Point[] => path.map(fromVector),
  };
}

/** Yuka's merging can loop for ever once two regions share two edges. The vertex between those edges is on no wall. */
function hasInnerVertex({ polygons, adjacent }: PeerMesh): boolean {
  const corners = polygons.flat();
  const across = adjacent.flat();
  const onWalls = new Set(corners.filter((_, edge) => across[edge] === WALL));
  return corners.some((corner) => !onWalls.has(corner));
}
