import { WALL } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import type { PackageLoader } from '../peer.js';
import { MAX_TILE_POLYGONS, refuseMoreThan } from './limits.js';
import type { MeshFinder, MeshPeer, PeerMesh } from './peer.js';

type Vec3 = [x: number, y: number, z: number];

interface Answer {
  flags: number;
  path: { position: Vec3 }[];
}

interface TilePolygons {
  polys: { neis: number[] }[];
}

interface Package {
  createNavMesh(): object;
  polygonsToNavMeshTilePolys(...input: [object[], number[], number, number[]]): TilePolygons;
  polysToTileDetailMesh(polygons: object[]): object;
  buildTile(params: object): object;
  addTile(navMesh: object, tile: object): void;
  findPath(navMesh: object, start: Vec3, goal: Vec3, halfExtents: Vec3, filter: unknown): Answer;
  DEFAULT_QUERY_FILTER: unknown;
  FindPathResultFlags: { COMPLETE_PATH: number };
}

/** navcat's tree of boxes counts cells in 16 bits. */
const CELLS = 60_000;
const NO_NEIGHBOUR = 0;

export const navcat: MeshPeer = {
  id: 'navcat',
  needs: 'a mesh',
  packages: ['navcat'],
  maxVertices: Infinity,
  unsupported: ({ polygons }: PeerMesh): string | undefined =>
    refuseMoreThan(MAX_TILE_POLYGONS, polygons.length, 'polygons in a tile'),
  async load(load: PackageLoader) {
    const library = load('navcat') as Package;
    return (mesh: PeerMesh): MeshFinder<Answer> => finderFor(mesh, library);
  },
};

function finderFor(mesh: PeerMesh, library: Package): MeshFinder<Answer> {
  const { findPath, DEFAULT_QUERY_FILTER, FindPathResultFlags } = library;
  const cellSize = mesh.extent / CELLS;
  const navMesh = buildNavMesh(mesh, cellSize, library);
  const reach: Vec3 = [cellSize, cellSize, cellSize];
  return {
    find: (start: Point, goal: Point): Answer =>
      findPath(navMesh, [start[0], 0, start[1]], [goal[0], 0, goal[1]], reach, DEFAULT_QUERY_FILTER),
    toPath: ({ flags, path }: Answer): Point[] =>
      flags & FindPathResultFlags.COMPLETE_PATH ? path.map(({ position: [x, , z] }) => [x, z]) : [],
  };
}

function buildNavMesh(mesh: PeerMesh, cellSize: number, library: Package): object {
  const { min, max, extent } = mesh;
  const bounds = [min[0], 0, min[1], max[0], 0, max[1]];
  const polygons = library.polygonsToNavMeshTilePolys(
    mesh.polygons.map((vertices) => ({ vertices, flags: 1, area: 0 })),
    mesh.vertices.flatMap(([x, z]) => [x, 0, z]),
    0,
    bounds,
  );
  // navcat joins any polygons that share an edge, so the walls with no thickness are closed again.
  for (const [polygon, { neis }] of polygons.polys.entries())
    for (const [index, across] of mesh.adjacent[polygon].entries())
      if (across === WALL) neis[index] = NO_NEIGHBOUR;
  const tile = library.buildTile({
    ...polygons,
    ...library.polysToTileDetailMesh(polygons.polys),
    bounds,
    tileX: 0,
    tileY: 0,
    tileLayer: 0,
    cellSize,
    cellHeight: cellSize,
    walkableHeight: 0,
    walkableRadius: 0,
    walkableClimb: 0,
  });
  const navMesh = Object.assign(library.createNavMesh(), {
    origin: bounds.slice(0, 3),
    tileWidth: extent,
    tileHeight: extent,
  });
  library.addTile(navMesh, tile);
  return navMesh;
}
