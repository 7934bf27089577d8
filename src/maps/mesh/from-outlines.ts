// This file makes a mesh of the area that outlines enclose.

import { getOrCreate } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { checkOutlineSize } from '../limits.js';
import { addJunctions, endsOf, segmentsOf } from './junctions.js';
import { mergePolygons } from './merge.js';
import type { MeshData } from './mesh-data.js';
import { fillOf, isSimple, subtract } from './rings.js';
import { type Boundary, triangulate } from './triangulate.js';
import { type Chain, type Line, Vertices } from './vertices.js';

/** A ring may have either winding. Where it crosses itself, the even-odd rule says what is inside. */
export interface Outlines {
  readonly polygons: readonly Line[];
  readonly obstacles: readonly Line[];
  /** A fence is an open line, and becomes a wall with no thickness. */
  readonly fences?: readonly Line[];
}

export function meshDataFromOutlines(name: string, outlines: Outlines): MeshData {
  return mergePolygons(triangulate(name, boundaryOf(outlines)));
}

function boundaryOf({ polygons, obstacles, fences = [] }: Outlines): Boundary {
  const lines = [...polygons, ...obstacles, ...fences];
  checkOutlineSize(lines.reduce((sum, { length }) => sum + length, 0));
  const vertices = new Vertices(lines);
  const ringCount = polygons.length + obstacles.length;
  const joined = addJunctions(
    vertices,
    lines.map((line, index) => (index < ringCount ? vertices.ringOf(line) : vertices.chainOf(line))),
  );
  const floors = joined.slice(0, polygons.length);
  const walls = joined.slice(polygons.length, ringCount);
  const fill = (ring: Chain): Chain[] => fillOf(vertices, ring);
  const area = subtract(vertices, floors.flatMap(fill), walls.flatMap(fill));
  // An obstacle that doubles back has a part with no area, which is a wall all the same.
  const thinWalls = [...walls.filter((ring) => !isSimple(ring)), ...joined.slice(ringCount)];
  // Clipper drops some vertices along straight lines, even where another line meets them.
  const rejoined = addJunctions(vertices, [...area, ...thinWalls]);

  const borders = new Set<number>();
  // A segment that two rings share has the same thing on both sides.
  for (const key of segmentsOf(rejoined.slice(0, area.length))) if (!borders.delete(key)) borders.add(key);
  if (borders.size === 0) throw new InputError('nothing is walkable: the obstacles cover the whole area');
  return withOwnVertices(vertices, [...borders], segmentsOf(rejoined.slice(area.length)));
}

/** The vertices that the union has left inside the area, or inside an obstacle, would only add polygons. */
function withOwnVertices(
  vertices: Vertices,
  borders: readonly number[],
  fences: readonly number[],
): Boundary {
  const numbers = new Map<number, number>();
  const renumbered = (keys: readonly number[]): number[] =>
    keys.flatMap(endsOf).map((vertex) => getOrCreate(numbers, vertex, () => numbers.size));
  const segments = { borders: renumbered(borders), fences: renumbered(fences) };
  return { ...segments, coordinates: [...numbers.keys()].flatMap((vertex) => vertices.pointOf(vertex)) };
}
