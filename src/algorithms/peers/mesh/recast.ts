import { WALL } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import type { PackageLoader } from '../peer.js';
import { MAX_TILE_POLYGONS, refuseMoreThan } from './limits.js';
import { fromVector, type MeshFinder, type MeshPeer, type PeerMesh, toVector, type Vector } from './peer.js';

/** Such an object lives in the WebAssembly module's memory, where the garbage collector cannot free it. */
interface Owned {
  destroy(): void;
}

interface HeapArray extends Owned {
  raw: { getDataPointer(): number };
  copy(values: number[]): void;
}

interface CreateParams extends Owned {
  raw: object;
  setBoundsMin(corner: number[]): void;
  setBoundsMax(corner: number[]): void;
  setCellSize(size: number): void;
  setCellHeight(height: number): void;
  setBuildBvTree(builds: boolean): void;
}

interface NavMesh extends Owned {
  initSolo(data: unknown): boolean;
  getTile(index: number): { raw: { set_verts(index: number, value: number): void } };
}

interface Answer {
  path: Vector[];
}

interface Query extends Owned {
  defaultQueryHalfExtents: Vector;
  computePath(start: Vector, goal: Vector, limits: object): Answer;
  findNearestPoly(point: Vector): { nearestRef: number };
  findPath(...query: [number, number, Vector, Vector, object]): { status: number; polys: Owned };
}

interface Package {
  init(): Promise<void>;
  createNavMeshData(params: CreateParams): { success: boolean; navMeshData: unknown };
  NavMesh: new () => NavMesh;
  NavMeshCreateParams: new () => CreateParams;
  NavMeshQuery: new (mesh: NavMesh, options: { maxNodes: number }) => Query;
  UnsignedCharArray: new () => HeapArray;
  UnsignedShortArray: new () => HeapArray;
  Detour: { DT_PARTIAL_RESULT: number };
  Raw: { Module: { HEAPU32: Uint32Array; getPointer(raw: object): number } };
}

const MAX_VERTICES = 6;
/** Detour reads this 16-bit value as no vertex, or as no neighbour. */
const NONE = 0xffff;
/** Detour's tree of boxes counts cells in 16 bits. */
const CELLS = 60_000;

const unreachable = new FinalizationRegistry((parts: Owned[]) => {
  for (const part of parts) part.destroy();
});

export const recast: MeshPeer = {
  id: 'recast',
  needs: 'a mesh',
  packages: ['recast-navigation'],
  maxVertices: MAX_VERTICES,
  unsupported: ({ polygons, vertices }: PeerMesh): string | undefined =>
    refuseMoreThan(MAX_TILE_POLYGONS, polygons.length, 'polygons in a tile') ??
    refuseMoreThan(NONE - 1, vertices.length, 'vertices in a tile'),
  async load(load: PackageLoader) {
    const library = load('recast-navigation') as Package;
    await library.init();
    return (mesh: PeerMesh): MeshFinder<Answer> => finderFor(mesh, library);
  },
};

function finderFor(mesh: PeerMesh, library: Package): MeshFinder<Answer> {
  const navMesh = buildNavMesh(mesh, library);
  // A search has at most one node for each polygon, so no route meets these limits. Detour needs four nodes at least.
  const most = mesh.polygons.length + 3;
  const limits = { maxPathPolys: most, maxStraightPathPoints: most };
  const query = new library.NavMeshQuery(navMesh, { maxNodes: most });
  const reach = (2 * mesh.extent) / CELLS;
  query.defaultQueryHalfExtents = { x: reach, y: reach, z: reach };

  /** `computePath` does not say whether its path is partial, but the search within it does. */
  const isPartial = (start: Vector, goal: Vector): boolean => {
    const [from, to] = [start, goal].map((end) => query.findNearestPoly(end).nearestRef);
    const { status, polys } = query.findPath(from, to, start, goal, limits);
    polys.destroy();
    return (status & library.Detour.DT_PARTIAL_RESULT) !== 0;
  };
  const finder: MeshFinder<Answer> = {
    find: (start: Point, goal: Point): Answer => query.computePath(toVector(start), toVector(goal), limits),
    toPath({ path }: Answer, start: Point, goal: Point): Point[] {
      const last = path.at(-1);
      const hasArrived = last?.x === Math.fround(goal[0]) && last.z === Math.fround(goal[1]);
      return hasArrived || !isPartial(toVector(start), toVector(goal)) ? path.map(fromVector) : [];
    },
  };
  unreachable.register(finder, [query, navMesh]);
  return finder;
}

/** Detour builds a tile from vertices that are rounded to cells. The tile holds floats, so the true ones replace them. */
function buildNavMesh(mesh: PeerMesh, library: Package): NavMesh {
  const { min, max } = mesh;
  const cellSize = mesh.extent / CELLS;
  const params = new library.NavMeshCreateParams();
  const arrays = setPolygons(params, mesh, cellSize, library);
  params.setBoundsMin([min[0], 0, min[1]]);
  params.setBoundsMax([max[0] + cellSize, cellSize, max[1] + cellSize]);
  params.setCellSize(cellSize);
  params.setCellHeight(cellSize);
  params.setBuildBvTree(true);
  const { success, navMeshData } = library.createNavMeshData(params);
  for (const part of [params, ...arrays]) part.destroy();

  const navMesh = new library.NavMesh();
  if (!success || !navMesh.initSolo(navMeshData)) throw new Error('Detour could not build a tile');
  const tile = navMesh.getTile(0).raw;
  for (const [vertex, [x, z]] of mesh.vertices.entries()) {
    tile.set_verts(3 * vertex, x);
    tile.set_verts(3 * vertex + 2, z);
  }
  return navMesh;
}

/**
 * The package can fill these fields only from its own voxels, so they are written to its memory. They are the first seven
 * of Detour's `dtNavMeshCreateParams`. Returns the arrays that they point to.
 */
function setPolygons(params: CreateParams, mesh: PeerMesh, cellSize: number, library: Package): Owned[] {
  const { vertices, polygons, adjacent, min } = mesh;
  const arrays: HeapArray[] = [];
  const pointerTo = (values: number[], array = new library.UnsignedShortArray()): number => {
    array.copy(values);
    arrays.push(array);
    return array.raw.getDataPointer();
  };
  const padded = (values: number[]): number[] =>
    Array.from({ length: MAX_VERTICES }, (_, index) =>
      index >= values.length || values[index] === WALL ? NONE : values[index],
    );
  const cellOf = (point: Point, axis: number): number => Math.round((point[axis] - min[axis]) / cellSize);
  const fields = {
    verts: pointerTo(vertices.flatMap((vertex) => [cellOf(vertex, 0), 0, cellOf(vertex, 1)])),
    vertCount: vertices.length,
    polys: pointerTo(polygons.flatMap((corners, index) => [...padded(corners), ...padded(adjacent[index])])),
    polyFlags: pointerTo(polygons.map(() => 1)),
    polyAreas: pointerTo(
      polygons.map(() => 0),
      new library.UnsignedCharArray(),
    ),
    polyCount: polygons.length,
    nvp: MAX_VERTICES,
  };
  const { HEAPU32, getPointer } = library.Raw.Module;
  HEAPU32.set(Object.values(fields), getPointer(params.raw) / HEAPU32.BYTES_PER_ELEMENT);
  return arrays;
}
