// This file makes a mesh of the area that outlines enclose.

import { difference, FillRule, type Path64 } from 'clipper2-ts';
import { InputError } from '../../util/errors.js';
import type { Point } from '../types.js';
import { addJunctions, type Chain, endsOf, segmentsOf, Vertices } from './junctions.js';
import { mergePolygons } from './merge.js';
import { type MeshData, sideOfVertices } from './mesh-data.js';
import { triangulate } from './triangulate.js';

type Line = readonly Point[];

/** A ring may have either winding, but must not cross itself. */
export interface Outlines {
  readonly polygons: readonly Line[];
  readonly obstacles: readonly Line[];
  /** A fence is an open line, and becomes a wall with no thickness. */
  readonly fences?: readonly Line[];
}

/** Lines touch if they are nearer than this share of the largest coordinate. It is well within `Mesh.tolerance`. */
const TOUCHING = 2e-14;
/** Clipper works in whole numbers. Scaled up to this, vertices that do not touch are still many units apart. */
const CLIPPER_RANGE = 2 ** 50;

export function meshDataFromOutlines(name: string, { polygons, obstacles, fences = [] }: Outlines): MeshData {
  const scale = [...polygons, ...obstacles, ...fences]
    .flat()
    .reduce((most, [x, y]) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
  const vertices = new Vertices(TOUCHING * scale);
  const rings = [...polygons, ...obstacles].map((ring) =>
    turnedLeft(vertices, vertices.chainOf([...ring, ring[0]])),
  );
  const joined = addJunctions(vertices, [...rings, ...fences.map((fence) => vertices.chainOf(fence))]);
  const area = subtract(
    vertices,
    scale,
    joined.slice(0, polygons.length),
    joined.slice(polygons.length, rings.length),
  );
  // Clipper leaves out some vertices along straight lines, even where another ring touches them.
  const lines = addJunctions(vertices, [...area, ...joined.slice(rings.length)]);
  const borders = new Set<number>();
  // A segment that two rings share has the same thing on both sides.
  for (const key of segmentsOf(lines.slice(0, area.length))) if (!borders.delete(key)) borders.add(key);
  if (borders.size === 0) throw new InputError('nothing is walkable');

  const numbers = new Map<number, number>();
  const renumbered = (keys: Iterable<number>): number[] =>
    [...keys].flatMap(endsOf).map((vertex) => {
      if (!numbers.has(vertex)) numbers.set(vertex, numbers.size);
      return numbers.get(vertex) as number;
    });
  const segments = { borders: renumbered(borders), fences: renumbered(segmentsOf(lines.slice(area.length))) };
  const coordinates = [...numbers.keys()].flatMap((vertex) => vertices.pointOf(vertex));
  return mergePolygons(triangulate(name, { coordinates, ...segments }));
}

function turnedLeft({ coordinates }: Vertices, ring: Chain): Chain {
  let area = 0;
  for (let at = 2; at < ring.length; at++)
    area += sideOfVertices(coordinates, ring[0], ring[at - 1], ring[at]);
  return area < 0 ? ring.toReversed() : ring;
}

/** The rings have their junctions already, so each point that Clipper returns is one of the vertices. */
function subtract(
  vertices: Vertices,
  scale: number,
  polygons: readonly Chain[],
  obstacles: readonly Chain[],
): Chain[] {
  const factor = CLIPPER_RANGE / 2 ** Math.ceil(Math.log2(scale));
  const toPath = (ring: Chain): Path64 =>
    ring.map((vertex) => {
      const [x, y] = vertices.pointOf(vertex);
      return { x: Math.round(x * factor), y: Math.round(y * factor) };
    });
  return difference(polygons.map(toPath), obstacles.map(toPath), FillRule.NonZero).map((path) =>
    vertices.chainOf([...path, path[0]].map(({ x, y }) => [x / factor, y / factor])),
  );
}
