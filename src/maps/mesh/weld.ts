// These steps make polygons that touch share their vertices and edges, and drop what has no area.

import Flatbush from 'flatbush';
import { counterClockwise, doublesBack } from './convex-pieces.js';
import {
  type Draft,
  distanceBetween,
  EdgeTable,
  isNearLine,
  isNearSegment,
  type Ring,
  replaceRings,
} from './draft.js';
import { dotAt } from './mesh-data.js';

/** Lists every vertex within a distance of the segment between two others, and some that are further. */
type NearVertices = (a: number, b: number, distance: number) => number[];

function indexVertices(coordinates: Float64Array, vertices: readonly number[]): NearVertices {
  const tree = new Flatbush(vertices.length);
  for (const vertex of vertices) tree.add(coordinates[2 * vertex], coordinates[2 * vertex + 1]);
  tree.finish();
  // The box around a long, slanted edge would hold most vertices, so the edge is covered by boxes of this size.
  const boxSize = (8 * Math.max(tree.maxX - tree.minX, tree.maxY - tree.minY)) / Math.sqrt(vertices.length);
  return (a, b, distance) => {
    const x = coordinates[2 * a];
    const y = coordinates[2 * a + 1];
    const dx = coordinates[2 * b] - x;
    const dy = coordinates[2 * b + 1] - y;
    const boxes = Math.ceil(Math.min(Math.abs(dx), Math.abs(dy)) / boxSize) || 1;
    // A box is a little wider than its part of the edge, so that rounding loses no vertex.
    const reachX = distance + Math.abs(dx) / boxes / 1.9;
    const reachY = distance + Math.abs(dy) / boxes / 1.9;
    const found = new Set<number>();
    for (let box = 0.5; box < boxes; box++) {
      const middleX = x + (dx * box) / boxes;
      const middleY = y + (dy * box) / boxes;
      for (const item of tree.search(middleX - reachX, middleY - reachY, middleX + reachX, middleY + reachY))
        found.add(vertices[item]);
    }
    return [...found];
  };
}

/** Puts the first of the vertices that are within `gap` of each other, in x and in y, in place of the rest. */
export function weldVertices(draft: Draft, gap: number): Draft {
  const { coordinates, origins } = draft;
  const isUsed = new Uint8Array(coordinates.length / 2);
  for (const vertex of origins) isUsed[vertex] = 1;
  const used = [...isUsed.keys()].filter((vertex) => isUsed[vertex]);
  const near = indexVertices(coordinates, used);
  const welded = new Int32Array(isUsed.length).fill(-1);
  for (const vertex of used) {
    if (welded[vertex] >= 0) continue;
    for (const other of near(vertex, vertex, gap)) if (welded[other] < 0) welded[other] = vertex;
  }
  return { ...draft, origins: origins.map((vertex) => welded[vertex]) };
}

/** Drops repeated vertices, spikes, and polygons that are no wider than `width`. The rest wind counter-clockwise. */
export function dropDegenerate(draft: Draft, width: number): Draft {
  const { coordinates } = draft;
  return replaceRings(draft, (given) => {
    if (isNarrow(coordinates, given.vertices, width)) return [];
    const ring = withoutSpikes(coordinates, given);
    return ring.vertices.length < 3 ? [] : [counterClockwise(coordinates, ring)];
  });
}

/** Says whether all the vertices are within `width` of one line. */
function isNarrow(coordinates: Float64Array, vertices: readonly number[], width: number): boolean {
  const furthestFrom = (from: number): number =>
    vertices.reduce((best, vertex) =>
      distanceBetween(coordinates, from, vertex) > distanceBetween(coordinates, from, best) ? vertex : best,
    );
  const a = furthestFrom(vertices[0]);
  const b = furthestFrom(a);
  return vertices.every((vertex) => isNearLine(coordinates, a, b, vertex, width));
}

/** A spike of two walls stays, since it may be a wall with no thickness that juts into the polygon. */
function withoutSpikes(coordinates: Float64Array, ring: Ring): Ring {
  const { vertices, open } = ring;
  // The loop ends after a whole lap on which nothing was dropped.
  for (let at = 0, kept = 0; kept < vertices.length && vertices.length >= 3; ) {
    at %= vertices.length;
    const previous = (at + vertices.length - 1) % vertices.length;
    const before = vertices[previous];
    const vertex = vertices[at];
    const after = vertices[(at + 1) % vertices.length];
    const isSpike =
      vertex !== before && (open[previous] || open[at]) && doublesBack(coordinates, before, vertex, after);
    if (vertex !== after && !isSpike) {
      at++;
      kept++;
      continue;
    }
    if (distanceBetween(coordinates, vertex, after) > distanceBetween(coordinates, vertex, before))
      open[previous] = open[at];
    vertices.splice(at, 1);
    open.splice(at, 1);
    kept = 0;
  }
  return ring;
}

/**
 * Splits each open edge that no other polygon has, at the ends of other such edges that lie within `gap` of it. That
 * joins polygons which meet in a T, and those between which a polygon with no area was dropped.
 */
export function splitAtJunctions(draft: Draft, gap: number): Draft {
  const { coordinates, firstEdge, origins, open } = draft;
  const edges = new EdgeTable(draft);
  const isUnshared = new Uint8Array(origins.length);
  const ends = new Set<number>();
  edges.forEachGroup(([edge, other]) => {
    if (other !== undefined || !open[edge]) return;
    isUnshared[edge] = 1;
    ends.add(origins[edge]).add(edges.targets[edge]);
  });
  if (ends.size === 0) return draft;
  const near = indexVertices(coordinates, [...ends]);
  const junctionsOn = (from: number, to: number): number[] =>
    near(from, to, gap)
      .filter((vertex) => isNearSegment(coordinates, from, to, vertex, gap))
      .sort((a, b) => dotAt(coordinates, from, a, to) - dotAt(coordinates, from, b, to));

  return replaceRings(draft, (ring, polygon) => {
    const split: Ring = { vertices: [], open: [] };
    for (const [at, from] of ring.vertices.entries()) {
      const edge = firstEdge[polygon] + at;
      const junctions = isUnshared[edge] ? junctionsOn(from, edges.targets[edge]) : [];
      for (const vertex of [from, ...junctions.filter((junction) => !ring.vertices.includes(junction))]) {
        split.vertices.push(vertex);
        split.open.push(open[edge]);
      }
    }
    return [split];
  });
}
