// This file makes `MeshData` of polygons that index a list of vertices, whichever file they come from.

import { InputError } from '../../util/errors.js';
import { checkMeshSize, MAX_COORDINATE, MIN_COORDINATE } from '../limits.js';
import { formatPlace, type Point } from '../types.js';
import { CROSSES_ITSELF, isConvex, splitConcave } from './convex-pieces.js';
import { type Draft, EdgeTable, Flaw } from './draft.js';
import { largestCoordinate, type MeshData, pointOf, WALL } from './mesh-data.js';
import { findOverlap } from './overlap.js';
import { dropDegenerate, splitAtJunctions, weldVertices } from './weld.js';

/** These polygons may break any rule of `MeshData`. */
export interface IndexedPolygons extends Omit<MeshData, 'type' | 'adjacent'> {
  /** Without this list, polygons are adjacent wherever their edges run together. */
  readonly adjacent?: Int32Array;
  /** Two points that are meant to be one may be this far apart, because the file prints few digits. */
  readonly rounding?: number;
  /** Says whether a unit can step between two polygons along a part of their edges. By default it can. */
  canCross?(polygon: number, other: number, from: Point, to: Point): boolean;
}

/** Messages name a polygon as its file does. */
export interface PolygonNames {
  nameOf(polygon: number): string;
  /** Adds the polygon's place in the file to a cause, which names the polygon already. */
  fault(polygon: number, cause: string): Error;
  readonly adviceOnOverlap?: string;
}

class Overlap extends Flaw {}

const BY_INDEX: PolygonNames = {
  nameOf: (polygon) => `polygon ${polygon}`,
  fault: (_, cause) => new InputError(cause),
};

/** Vertices within `gap` of a vertex or an edge are joined to it, and polygons no wider than `width` are dropped. */
interface Tolerance {
  readonly gap: number;
  readonly width: number;
}

/**
 * Returns a mesh that keeps every rule of `MeshData`, or throws an error that names a polygon. Polygons that keep the
 * rules already keep their order and their vertices' numbers.
 */
export function assembleMesh(given: IndexedPolygons, names: PolygonNames = BY_INDEX): MeshData {
  const { firstEdge, origins, adjacent } = given;
  checkMeshSize(given.coordinates.length / 2, firstEdge.length - 1, origins.length);
  if (firstEdge.length < 2) throw new InputError('the mesh has no polygons');
  try {
    checkIndices(given);
    const draft: Draft = {
      // JSON has no -0, so a stored mesh would otherwise load back with another hash.
      coordinates: given.coordinates.map((value) => (Math.abs(value) < MIN_COORDINATE ? 0 : value)),
      firstEdge,
      origins,
      open: new Uint8Array(origins.length).map((_, edge) => Number(adjacent?.[edge] !== WALL)),
      sources: firstEdge.subarray(1).map((_, polygon) => polygon),
    };
    checkCoordinates(draft.coordinates);
    const rounding = Math.max(roundingOf(draft), given.rounding ?? 0);
    const repaired = (tolerance: Tolerance) => (): MeshData => link(repair(draft, tolerance), given);
    const exactly = repaired({ gap: 0, width: 0 });
    const withoutSlivers = repaired({ gap: rounding, width: rounding });
    if (adjacent === undefined)
      return firstSuccess([repaired({ gap: rounding, width: 0 }), withoutSlivers, exactly]);
    const edges = new EdgeTable(draft);
    checkNeighbours(draft, adjacent, edges);
    const isReady = draft.sources.every((polygon) =>
      isConvex(draft.coordinates, origins, firstEdge[polygon], firstEdge[polygon + 1]),
    );
    return firstSuccess([isReady ? () => link(draft, given, edges) : exactly, withoutSlivers]);
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    const advice = error instanceof Overlap && names.adviceOnOverlap ? `; ${names.adviceOnOverlap}` : '';
    throw names.fault(
      error.polygon,
      `${names.nameOf(error.polygon)} ${error.explain(names.nameOf)}${advice}`,
    );
  }
}

/** If every attempt fails, the second one's flaw is reported, since rounding cannot have caused it. */
function firstSuccess(attempts: readonly (() => MeshData)[]): MeshData {
  const flaws: Flaw[] = [];
  for (const attempt of attempts) {
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof Flaw)) throw error;
      flaws.push(error);
    }
  }
  throw flaws[1];
}

/**
 * Returns how far apart two points that are meant to be one may be. Tools for meshes work in 32-bit floats and often
 * print six decimals. A tiny mesh, or one that is very far from the origin, must have been written with more care.
 */
function roundingOf({ coordinates, origins }: Pick<MeshData, 'coordinates' | 'origins'>): number {
  const scale = largestCoordinate({ coordinates, origins });
  let extent = 0;
  for (const vertex of origins) {
    for (let axis = 0; axis < 2; axis++) {
      const value = coordinates[2 * vertex + axis];
      extent = Math.max(extent, Math.abs(value - coordinates[2 * origins[0] + axis]));
    }
  }
  return Math.min(2e-6, 1e-5 * extent) + 2 ** -21 * Math.min(scale, 1e4 + 20 * extent);
}

function checkCoordinates(coordinates: Float64Array): void {
  const at = coordinates.findIndex((value) => !(Math.abs(value) <= MAX_COORDINATE));
  if (at >= 0)
    throw new InputError(
      `vertex ${at >> 1} has the coordinate ${coordinates[at]}, which is not within ±${MAX_COORDINATE.toExponential()}`,
    );
}

function checkIndices({ coordinates, firstEdge, origins, adjacent }: IndexedPolygons): void {
  const vertexCount = coordinates.length / 2;
  const polygonCount = firstEdge.length - 1;
  for (let polygon = 0; polygon < polygonCount; polygon++) {
    const count = firstEdge[polygon + 1] - firstEdge[polygon];
    if (count < 3) throw new Flaw(polygon, () => `needs at least 3 vertices, and has ${count}`);
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      const vertex = origins[edge];
      const neighbour = adjacent?.[edge] ?? WALL;
      if (vertex < 0 || vertex >= vertexCount)
        throw new Flaw(
          polygon,
          () => `has vertex ${vertex}, but the mesh has ${vertexCount}, counted from 0`,
        );
      if (neighbour < WALL || neighbour >= polygonCount)
        throw new Flaw(
          polygon,
          () => `has neighbour ${neighbour}, but the mesh has ${polygonCount} polygons, counted from 0`,
        );
    }
  }
}

function describeEdge(draft: Draft, { targets }: EdgeTable, edge: number): string {
  const place = (vertex: number): string => formatPlace(pointOf(draft, vertex));
  return `the edge from ${place(draft.origins[edge])} to ${place(targets[edge])}`;
}

function checkNeighbours(draft: Draft, adjacent: Int32Array, edges: EdgeTable): void {
  const { owners, targets } = edges;
  edges.forEachGroup((group) => {
    for (const edge of group) {
      const neighbour = adjacent[edge];
      if (neighbour === WALL || draft.origins[edge] === targets[edge]) continue;
      const isAcross = (other: number): boolean => other !== edge && owners[other] === neighbour;
      if (group.some((other) => isAcross(other) && adjacent[other] === owners[edge])) continue;
      const cause = group.some(isAcross) ? 'does not point back' : 'has no such edge';
      throw new Flaw(
        owners[edge],
        (nameOf) =>
          `has ${nameOf(neighbour)} across ${describeEdge(draft, edges, edge)}, but that one ${cause}`,
      );
    }
  });
}

function repair(draft: Draft, { gap, width }: Tolerance): Draft {
  const kept = dropDegenerate(weldVertices(draft, gap), width);
  if (kept.sources.length === 0) throw new Flaw(0, () => 'has no area, and nor has any other');
  return splitConcave(splitAtJunctions(kept, gap));
}

/** Makes the draft's polygons, which must be convex, adjacent across the open edges that they share. */
function link(draft: Draft, given: IndexedPolygons, edges = new EdgeTable(draft)): MeshData {
  const { coordinates, firstEdge, origins, open, sources } = draft;
  const { name, grid, canCross } = given;
  const { owners, targets } = edges;
  const sourceOf = (edge: number): number => sources[owners[edge]];
  const overlapping = (earlier: number, later: number): Flaw =>
    earlier === later
      ? new Flaw(later, () => CROSSES_ITSELF)
      : new Overlap(later, (nameOf) => `overlaps ${nameOf(earlier)}`);

  const adjacent = new Int32Array(origins.length).fill(WALL);
  edges.forEachGroup((group) => {
    if (group.length === 1) return;
    const [edge, other, third] = group;
    if (third !== undefined && new Set([edge, other, third].map(sourceOf)).size === 3)
      throw new Overlap(
        sourceOf(third),
        (nameOf) =>
          `shares ${describeEdge(draft, edges, third)} with both ${nameOf(sourceOf(edge))} and ${nameOf(sourceOf(other))}, so two of them overlap`,
      );
    if (origins[edge] === origins[other]) throw overlapping(sourceOf(edge), sourceOf(other));
    if (!open[edge] || !open[other]) return;
    const isBarred =
      canCross !== undefined &&
      sourceOf(edge) !== sourceOf(other) &&
      !canCross(
        sourceOf(edge),
        sourceOf(other),
        pointOf(draft, origins[edge]),
        pointOf(draft, targets[edge]),
      );
    if (isBarred) return;
    adjacent[edge] = owners[other];
    adjacent[other] = owners[edge];
  });
  const mesh: MeshData = {
    type: 'mesh',
    name,
    coordinates,
    firstEdge,
    origins,
    adjacent,
    ...(grid && { grid }),
  };
  const overlap = findOverlap(mesh, edges);
  if (overlap !== undefined) throw overlapping(sources[overlap[0]], sources[overlap[1]]);
  return mesh;
}
