// This file holds a mesh while it is generated or shrunk, and its polygons still come and go.

import { isConvex } from '../mesh/convex-pieces.js';
import { type MeshLists, WALL } from '../mesh/mesh-data.js';
import type { Point } from '../types.js';

/** A ring lists the vertices of a polygon. */
export type Ring = readonly number[];
export type Edge = readonly [from: number, to: number];

export function edgesOf(ring: Ring): Edge[] {
  return ring.map((vertex, index) => [vertex, ring[(index + 1) % ring.length]]);
}

export function startAt(ring: Ring, vertex: number): Ring {
  const index = ring.indexOf(vertex);
  return [...ring.slice(index), ...ring.slice(0, index)];
}

export function isConvexRing(ring: Ring, vertices: readonly Point[]): boolean {
  return isConvex(Float64Array.from(ring.flatMap((vertex) => vertices[vertex])), [...ring.keys()]);
}

const keyOf = (from: number, to: number): string => `${from} ${to}`;

/** Polygons that share an edge are adjacent, unless the edge was made a wall. */
export class EditableMesh {
  readonly rings = new Set<Ring>();
  private readonly owners = new Map<string, Ring>();
  private readonly walls = new Set<string>();

  constructor(readonly vertices: readonly Point[]) {}

  static of({ vertices, polygons, adjacent }: MeshLists): EditableMesh {
    const mesh = new EditableMesh(vertices);
    for (const [polygon, ring] of polygons.entries()) {
      mesh.add(ring);
      for (const [index, edge] of edgesOf(ring).entries())
        if (adjacent[polygon][index] === WALL) mesh.addWall(edge);
    }
    return mesh;
  }

  get edges(): Edge[] {
    return [...this.rings].flatMap(edgesOf);
  }

  ownerOf([from, to]: Edge): Ring | undefined {
    return this.owners.get(keyOf(from, to));
  }

  /** Returns the polygon that can be entered across the edge. */
  across([from, to]: Edge): Ring | undefined {
    return this.walls.has(keyOf(from, to)) ? undefined : this.ownerOf([to, from]);
  }

  add(ring: Ring): void {
    this.rings.add(ring);
    for (const edge of edgesOf(ring)) this.owners.set(keyOf(...edge), ring);
  }

  remove(ring: Ring): void {
    this.rings.delete(ring);
    for (const edge of edgesOf(ring)) this.owners.delete(keyOf(...edge));
  }

  addWall([from, to]: Edge): void {
    this.walls.add(keyOf(from, to)).add(keyOf(to, from));
  }

  removeWall([from, to]: Edge): void {
    this.walls.delete(keyOf(from, to));
    this.walls.delete(keyOf(to, from));
  }

  /** Returns false, and changes nothing, unless each new ring is convex. */
  replace(old: readonly Ring[], rings: readonly Ring[]): boolean {
    if (!rings.every((ring) => isConvexRing(ring, this.vertices))) return false;
    for (const ring of old) this.remove(ring);
    for (const ring of rings) this.add(ring);
    return true;
  }

  /** Makes one polygon of the two that share the edge, and tells whether it could. */
  mergeAcross(edge: Edge): boolean {
    const ring = this.ownerOf(edge);
    const other = this.across(edge);
    if (!ring || !other) return false;
    const [from, to] = edge;
    return this.replace(
      [ring, other],
      [[...startAt(ring, to).slice(0, -1), ...startAt(other, from).slice(0, -1)]],
    );
  }

  /** The lists leave out the vertices that no polygon has. */
  toLists(): MeshLists {
    const rings = [...this.rings];
    const used = [...new Set(rings.flat())];
    const vertexIndices = new Map(used.map((vertex, index) => [vertex, index]));
    const ringIndices = new Map<Ring | undefined, number>(rings.map((ring, index) => [ring, index]));
    return {
      vertices: used.map((vertex) => this.vertices[vertex]),
      polygons: rings.map((ring) => ring.map((vertex) => vertexIndices.get(vertex) as number)),
      adjacent: rings.map((ring) => edgesOf(ring).map((edge) => ringIndices.get(this.across(edge)) ?? WALL)),
    };
  }
}
