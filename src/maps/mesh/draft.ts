// A draft holds polygons that do not yet keep the rules of `MeshData`. Each step of their repair makes a new draft.

import { dotAt, type MeshData, sideOfVertices } from './mesh-data.js';

export interface Draft extends Pick<MeshData, 'coordinates' | 'firstEdge' | 'origins'> {
  /** An edge has 1 here if it may be crossed, wherever another polygon has the same edge. */
  readonly open: Uint8Array;
  /** Each polygon is the whole or a piece of the given polygon with this number. */
  readonly sources: Int32Array;
}

/** A ring is one polygon of a draft. `open[i]` belongs to the edge that leaves `vertices[i]`. */
export interface Ring {
  readonly vertices: number[];
  readonly open: number[];
}

/** A flaw is a reason why no mesh can be made. It has the numbers of the given polygons, which the caller names. */
export class Flaw extends Error {
  constructor(
    readonly polygon: number,
    readonly explain: (nameOf: (polygon: number) => string) => string,
  ) {
    super();
  }
}

/** Returns a draft in which each polygon has given way to any number of rings. */
export function replaceRings(draft: Draft, replace: (ring: Ring, polygon: number) => Ring[]): Draft {
  const firstEdge = [0];
  const origins: number[] = [];
  const open: number[] = [];
  const sources: number[] = [];
  for (let polygon = 0; polygon < draft.sources.length; polygon++) {
    const given: Ring = { vertices: [], open: [] };
    for (let edge = draft.firstEdge[polygon]; edge < draft.firstEdge[polygon + 1]; edge++) {
      given.vertices.push(draft.origins[edge]);
      given.open.push(draft.open[edge]);
    }
    for (const ring of replace(given, polygon)) {
      for (const vertex of ring.vertices) origins.push(vertex);
      for (const isOpen of ring.open) open.push(isOpen);
      firstEdge.push(origins.length);
      sources.push(draft.sources[polygon]);
    }
  }
  return {
    coordinates: draft.coordinates,
    firstEdge: new Int32Array(firstEdge),
    origins: new Int32Array(origins),
    open: new Uint8Array(open),
    sources: new Int32Array(sources),
  };
}

/** This table finds the edges that lie between the same two vertices. */
export class EdgeTable {
  /** Each edge ends at this vertex. */
  readonly targets: Int32Array;
  /** Each edge belongs to this polygon. */
  readonly owners: Int32Array;
  private readonly lower: Int32Array;
  private readonly higher: Int32Array;
  private readonly sorted: Int32Array;

  constructor({ coordinates, firstEdge, origins }: Omit<Draft, 'open' | 'sources'>) {
    const targets = new Int32Array(origins.length);
    this.targets = targets;
    this.owners = new Int32Array(origins.length);
    for (let polygon = 0; polygon < firstEdge.length - 1; polygon++) {
      const end = firstEdge[polygon + 1];
      for (let edge = firstEdge[polygon]; edge < end; edge++) {
        targets[edge] = origins[edge + 1 === end ? firstEdge[polygon] : edge + 1];
        this.owners[edge] = polygon;
      }
    }
    this.lower = origins.map((origin, edge) => Math.min(origin, targets[edge]));
    this.higher = origins.map((origin, edge) => Math.max(origin, targets[edge]));
    const vertexCount = coordinates.length / 2;
    const edges = origins.map((_, edge) => edge);
    this.sorted = sortByKey(sortByKey(edges, this.higher, vertexCount), this.lower, vertexCount);
  }

  /** Visits the edges of each pair of vertices, in the order of their polygons. */
  forEachGroup(visit: (edges: readonly number[]) => void): void {
    const { sorted, lower, higher } = this;
    for (let at = 0; at < sorted.length; ) {
      const first = sorted[at++];
      const group = [first];
      while (at < sorted.length && lower[sorted[at]] === lower[first] && higher[sorted[at]] === higher[first])
        group.push(sorted[at++]);
      visit(group);
    }
  }
}

/** This counting sort keeps the order of items that have the same key. */
function sortByKey(items: Int32Array, keys: Int32Array, keyCount: number): Int32Array {
  const next = new Int32Array(keyCount + 1);
  for (let at = 0; at < items.length; at++) next[keys[items[at]] + 1]++;
  for (let key = 0; key < keyCount; key++) next[key + 1] += next[key];
  const sorted = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) sorted[next[keys[items[at]]]++] = items[at];
  return sorted;
}

/** Orders vertices by x, and then by y. It returns 0 for two at the same point. */
export function compareVertices(coordinates: Float64Array, a: number, b: number): number {
  return coordinates[2 * a] - coordinates[2 * b] || coordinates[2 * a + 1] - coordinates[2 * b + 1];
}

export function distanceBetween(coordinates: ArrayLike<number>, a: number, b: number): number {
  const dx = coordinates[2 * a] - coordinates[2 * b];
  const dy = coordinates[2 * a + 1] - coordinates[2 * b + 1];
  return Math.sqrt(dx * dx + dy * dy);
}

export function isNearLine(
  coordinates: ArrayLike<number>,
  a: number,
  b: number,
  vertex: number,
  gap: number,
): boolean {
  return Math.abs(sideOfVertices(coordinates, a, b, vertex)) <= gap * distanceBetween(coordinates, a, b);
}

/** Says whether the vertex is within `gap` of the segment from a to b, between its ends. */
export function isNearSegment(
  coordinates: ArrayLike<number>,
  a: number,
  b: number,
  vertex: number,
  gap: number,
): boolean {
  return dotAt(coordinates, vertex, a, b) < 0 && isNearLine(coordinates, a, b, vertex, gap);
}
