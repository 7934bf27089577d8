// This file makes a mesh of the area that outlines enclose. It triangulates all their lines, and keeps the triangles
// that are in a polygon and in no obstacle. A clipping library would round the vertices, and so open or close gaps.

import { getOrCreate } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { checkOutlineSize } from '../limits.js';
import { triangleOf } from './delaunay.js';
import { addJunctions, endsOf, segmentKey, segmentsOf } from './junctions.js';
import { mergePolygons } from './merge.js';
import type { MeshData } from './mesh-data.js';
import { sideOfVertices } from './mesh-data.js';
import { type Boundary, constrain, findInside, NO_SEGMENT, triangulate } from './triangulate.js';
import { type Chain, type Line, Vertices } from './vertices.js';

/** A ring may have either winding. Where it crosses itself, the even-odd rule says what is inside. */
export interface Outlines {
  /** A spike of a polygon is a wall with no thickness, but the seam that leads to a hole is not. */
  readonly polygons: readonly Line[];
  /** A part of an obstacle that has no area is a wall with no thickness. */
  readonly obstacles: readonly Line[];
  /** A fence is an open line, and is a wall with no thickness. */
  readonly fences?: readonly Line[];
}

/** Each wall's key has true if the wall is a border, and false if it has floor on both sides. */
type Walls = Map<number, boolean>;

export function meshDataFromOutlines(name: string, outlines: Outlines): MeshData {
  const boundary = boundaryOf(outlines);
  if (boundary.borders.length === 0)
    throw new InputError('nothing is walkable: the obstacles cover the whole area');
  return mergePolygons(triangulate(name, boundary));
}

export function boundaryOf(outlines: Outlines): Boundary {
  const lines = [...outlines.polygons, ...outlines.obstacles, ...(outlines.fences ?? [])];
  checkOutlineSize(lines.reduce((sum, { length }) => sum + length, 0));
  const vertices = new Vertices(lines);
  const walls = findWalls(vertices, lines, outlines);
  joinStraightWalls(vertices, walls);
  const keys = [...walls.keys()];
  const borderKeys = keys.filter((key) => walls.get(key));
  const { coordinates, ends } = listSegments(vertices, [
    ...borderKeys,
    ...keys.filter((key) => !walls.get(key)),
  ]);
  return {
    coordinates,
    borders: ends.slice(0, 2 * borderKeys.length),
    fences: ends.slice(2 * borderKeys.length),
  };
}

/** Lists the segments' ends, among only the vertices that they use. */
function listSegments(
  vertices: Vertices,
  keys: readonly number[],
): { coordinates: number[]; ends: number[] } {
  const numbers = new Map<number, number>();
  const ends = keys.flatMap(endsOf).map((vertex) => getOrCreate(numbers, vertex, () => numbers.size));
  return { coordinates: [...numbers.keys()].flatMap((vertex) => vertices.pointOf(vertex)), ends };
}

/** `lines` has the polygons, then the obstacles, then the fences. */
function findWalls(vertices: Vertices, lines: readonly Line[], { polygons, obstacles }: Outlines): Walls {
  const ringCount = polygons.length + obstacles.length;
  const chains = lines.map((line, index) =>
    index < ringCount ? vertices.ringOf(line) : vertices.chainOf(line),
  );
  const linesByKey = new Map<number, number[]>();
  const joined = addJunctions(vertices, chains);
  const spikes = new Set(joined.slice(0, polygons.length).flatMap(spikesOf));
  for (const [line, chain] of joined.entries())
    for (const key of segmentsOf([chain])) getOrCreate(linesByKey, key, () => []).push(line);
  const keys = [...linesByKey.keys()];
  const linesAlong = [...linesByKey.values()];
  const walls: Walls = new Map();
  if (keys.length === 0) return walls;

  const { coordinates, ends } = listSegments(vertices, keys);
  const constrained = constrain(coordinates, ends);
  const isInRing = new Uint8Array(ringCount);
  let inPolygons = 0;
  let inObstacles = 0;
  const cross = (segment: number): void => {
    for (const line of linesAlong[segment]) {
      if (line >= ringCount) continue;
      isInRing[line] ^= 1;
      const change = isInRing[line] ? 1 : -1;
      if (line < polygons.length) inPolygons += change;
      else inObstacles += change;
    }
  };
  const walkable = findInside(constrained, cross, () => inPolygons > 0 && inObstacles === 0);

  for (const [edge, segment] of constrained.segmentOf.entries()) {
    if (segment === NO_SEGMENT || !walkable[triangleOf(edge)]) continue;
    const isBorder = !walkable[triangleOf(constrained.halfedges[edge])];
    if (isBorder || spikes.has(keys[segment]) || linesAlong[segment].some((line) => line >= polygons.length))
      walls.set(keys[segment], isBorder);
  }
  return walls;
}

/** Returns the keys of the segments along which a ring goes out and straight back. */
function spikesOf(ring: Chain): number[] {
  const keys: number[] = [];
  const kept: number[] = [];
  // The ring may begin in a spike, which is then found on the second lap.
  for (const vertex of [...ring, ...ring.slice(1)]) {
    if (vertex === kept.at(-2)) keys.push(segmentKey(vertex, kept.pop() as number));
    else kept.push(vertex);
  }
  return keys;
}

/** A vertex at which a wall goes exactly straight on, and meets no other, would only add polygons. */
function joinStraightWalls(vertices: Vertices, walls: Walls): void {
  const neighbours = new Map<number, number[]>();
  for (const [a, b] of [...walls.keys()].map(endsOf)) {
    getOrCreate(neighbours, a, () => []).push(b);
    getOrCreate(neighbours, b, () => []).push(a);
  }
  const redirect = (vertex: number, from: number, to: number): void => {
    const own = neighbours.get(vertex) as number[];
    own[own.indexOf(from)] = to;
  };
  for (const [vertex, [a, b, third]] of neighbours) {
    if (b === undefined || third !== undefined || sideOfVertices(vertices.coordinates, a, vertex, b) !== 0)
      continue;
    walls.set(segmentKey(a, b), walls.get(segmentKey(a, vertex)) as boolean);
    walls.delete(segmentKey(a, vertex));
    walls.delete(segmentKey(vertex, b));
    redirect(a, vertex, b);
    redirect(b, vertex, a);
  }
}
