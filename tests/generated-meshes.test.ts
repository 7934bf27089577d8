import { expect, test } from 'vitest';
import { mapFromDefinition, mapToDefinition } from '../src/formats/json-map.js';
import {
  drawEnd,
  drawMeshRequest,
  generateMesh,
  MESH_SWITCHES,
  type MeshSwitches,
} from '../src/maps/generate/meshes.js';
import type { Mesh } from '../src/maps/mesh/mesh.js';
import { side, WALL } from '../src/maps/mesh/mesh-data.js';
import { Regions } from '../src/maps/regions.js';
import type { Point } from '../src/maps/types.js';
import { Random } from '../src/util/random.js';

const SEEDS = [...Array(40).keys()];

/** Each corner of a polygon has the two that follow it, and the polygon across its edge. */
const cornersOf = ({ vertices, polygons, adjacent }: Mesh) =>
  polygons.flatMap((ring, polygon) =>
    ring.map((_, index) => {
      const [a, b, c] = [0, 1, 2].map((ahead) => vertices[ring[(index + ahead) % ring.length]]);
      return { a, b, c, next: adjacent[polygon][index] };
    }),
  );
const lengthOf = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

test('a generated mesh loads with no repair, and a seed always gives the same one', () => {
  for (const seed of SEEDS) {
    const [mesh, again] = [new Random(seed), new Random(seed)].map((random) =>
      generateMesh(drawMeshRequest(6, random), random),
    );
    expect(mapToDefinition(mapFromDefinition(mesh))).toEqual({ ...again, name: 'map' });
  }
});

const SIGNS: Record<keyof MeshSwitches, (mesh: Mesh) => boolean> = {
  skewed: (mesh) => new Set(mesh.vertices.map(([x]) => x)).size > 6,
  collinear: (mesh) => cornersOf(mesh).some(({ a, b, c }) => side(...a, ...b, ...c) === 0),
  touching: (mesh) => mesh.vertices.some((vertex) => mesh.sidesAt(vertex).length > 1),
  slivers: (mesh) => cornersOf(mesh).some(({ a, b, c }) => lengthOf(a, b) > 100 * lengthOf(b, c)),
  fences(mesh) {
    const walls = cornersOf(mesh).filter(({ next }) => next === WALL);
    return walls.some((one) => walls.some((other) => one.a === other.b && one.b === other.a));
  },
  regions: (mesh) => new Regions(mesh).sizes.length > 1,
  fractional: (mesh) => !mesh.vertices.flat().every(Number.isInteger),
};

test.each(MESH_SWITCHES)('only its switch gives a mesh %s', (name) => {
  const isSeenWith = (switches: MeshSwitches): boolean =>
    SEEDS.slice(0, 12).some((seed) => {
      const mesh = generateMesh({ columns: 5, rows: 5, density: 0.4, ...switches }, new Random(seed));
      return SIGNS[name](mapFromDefinition(mesh) as Mesh);
    });
  expect([isSeenWith({}), isSeenWith({ [name]: true })]).toEqual([false, true]);
});

test('an end is inside a polygon, on an edge or on a vertex, as asked', () => {
  for (const seed of SEEDS) {
    const random = new Random(seed);
    const mesh = mapFromDefinition(generateMesh(drawMeshRequest(4, random), random)) as Mesh;
    const positionOf = (end: Point): string => {
      if (mesh.find(end) < 0) return 'off the mesh';
      if (mesh.vertices.some((vertex) => lengthOf(vertex, end) === 0)) return 'vertex';
      const isOnEdge = cornersOf(mesh).some(
        ({ a, b }) => lengthOf(a, end) + lengthOf(end, b) - lengthOf(a, b) < 1e-11,
      );
      return isOnEdge ? 'edge' : 'interior';
    };
    for (const position of ['interior', 'edge', 'vertex'] as const)
      expect(positionOf(drawEnd(mesh.data, position, random))).toBe(position);
  }
});
