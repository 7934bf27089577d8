// This file gives lines a common vertex wherever they touch or cross.

import Flatbush from 'flatbush';
import { getOrCreate } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { MAX_OUTLINE_PAIRS, MAX_OUTLINE_VERTICES } from '../limits.js';
import type { Point } from '../types.js';
import { edgesCross } from './convex-pieces.js';
import { distanceBetween, isNearSegment } from './draft.js';
import { dotAt, sideOfVertices } from './mesh-data.js';
import type { Chain, Vertices } from './vertices.js';

/** Each round mends what rounding did in the one before, so there are seldom more than three. */
const MAX_ROUNDS = 50;

/** Each segment's key has the vertices that lie on it, between its ends. */
type Junctions = Map<number, Set<number>>;

/** A segment has the same key in both directions. */
export function segmentKey(a: number, b: number): number {
  return Math.min(a, b) * MAX_OUTLINE_VERTICES + Math.max(a, b);
}

export function endsOf(key: number): [number, number] {
  return [Math.floor(key / MAX_OUTLINE_VERTICES), key % MAX_OUTLINE_VERTICES];
}

/** Returns the keys of the chains' segments. */
export function segmentsOf(chains: readonly Chain[]): number[] {
  const keys: number[] = [];
  for (const chain of chains)
    for (let at = 1; at < chain.length; at++) keys.push(segmentKey(chain[at - 1], chain[at]));
  return keys;
}

/** Returns the chains with more vertices, so that any two segments are the same or meet only at their ends. */
export function addJunctions(vertices: Vertices, given: readonly Chain[]): readonly Chain[] {
  let chains = given;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const junctions = findJunctions(vertices, chains);
    if (junctions.size === 0) return chains;
    chains = chains.map((chain) =>
      chain.flatMap((to, at) => (at === 0 ? to : [...inOrder(vertices, chain[at - 1], to, junctions), to])),
    );
  }
  throw new Error('the crossings of the outlines did not settle');
}

/** Returns a point at which two of the chain's segments cross, away from their ends. */
export function findCrossing(vertices: Vertices, chain: Chain): Point | undefined {
  let found: Point | undefined;
  forEachNearPair(vertices, [chain], (a, b, c, d) => {
    found = crossingOf(vertices, a, b, c, d);
    return found !== undefined;
  });
  return found;
}

function inOrder({ coordinates }: Vertices, from: number, to: number, junctions: Junctions): number[] {
  const key = segmentKey(from, to);
  const found = junctions.get(key);
  if (found === undefined) return [];
  const [a, b] = endsOf(key);
  const sorted = [...found].sort((c, d) => dotAt(coordinates, a, b, c) - dotAt(coordinates, a, b, d));
  return from === a ? sorted : sorted.reverse();
}

function findJunctions(vertices: Vertices, chains: readonly Chain[]): Junctions {
  const junctions: Junctions = new Map();
  const split = (a: number, b: number, vertex: number): void => {
    if (vertex !== a && vertex !== b) getOrCreate(junctions, segmentKey(a, b), () => new Set()).add(vertex);
  };
  forEachNearPair(vertices, chains, (a, b, c, d) => {
    if (touches(vertices, a, b, c)) split(a, b, c);
    if (touches(vertices, a, b, d)) split(a, b, d);
    if (touches(vertices, c, d, a)) split(c, d, a);
    if (touches(vertices, c, d, b)) split(c, d, b);
    const crossing = crossingOf(vertices, a, b, c, d);
    if (crossing === undefined) return false;
    const vertex = vertices.at(crossing);
    split(a, b, vertex);
    split(c, d, vertex);
    return false;
  });
  return junctions;
}

/** Visits the ends of each two segments whose bounding boxes meet, until `visit` returns true. */
function forEachNearPair(
  { coordinates, tolerance }: Vertices,
  chains: readonly Chain[],
  visit: (a: number, b: number, c: number, d: number) => boolean,
): void {
  const segments = [...new Set(segmentsOf(chains))].map(endsOf);
  if (segments.length === 0) return;
  const boxOf = ([a, b]: [number, number]): [number, number, number, number] => [
    Math.min(coordinates[2 * a], coordinates[2 * b]) - tolerance,
    Math.min(coordinates[2 * a + 1], coordinates[2 * b + 1]) - tolerance,
    Math.max(coordinates[2 * a], coordinates[2 * b]) + tolerance,
    Math.max(coordinates[2 * a + 1], coordinates[2 * b + 1]) + tolerance,
  ];
  const boxes = new Flatbush(segments.length);
  for (const segment of segments) boxes.add(...boxOf(segment));
  boxes.finish();
  let pairs = 0;
  for (const [index, segment] of segments.entries()) {
    for (const other of boxes.search(...boxOf(segment), (other) => other > index)) {
      if (++pairs > MAX_OUTLINE_PAIRS)
        throw new InputError(
          `the outlines are over the limit of ${MAX_OUTLINE_PAIRS} pairs of edges whose bounding boxes meet`,
        );
      if (visit(segment[0], segment[1], segments[other][0], segments[other][1])) return;
    }
  }
}

function touches({ coordinates, tolerance }: Vertices, a: number, b: number, vertex: number): boolean {
  return isNearSegment(coordinates, a, b, vertex, tolerance);
}

/** Segments do not cross where an end of one touches the other. */
function crossingOf(vertices: Vertices, a: number, b: number, c: number, d: number): Point | undefined {
  const { coordinates } = vertices;
  if (!edgesCross(coordinates, a, b, c, d)) return undefined;
  if (touches(vertices, a, b, c) || touches(vertices, a, b, d)) return undefined;
  if (touches(vertices, c, d, a) || touches(vertices, c, d, b)) return undefined;
  // The rounding error is smaller along the shorter segment.
  if (distanceBetween(coordinates, a, b) > distanceBetween(coordinates, c, d))
    return crossingOf(vertices, c, d, a, b);
  const fromA = sideOfVertices(coordinates, c, d, a);
  const fromB = sideOfVertices(coordinates, c, d, b);
  const along = (axis: number): number => {
    const [start, end, first, second] = [a, b, c, d].map((vertex) => coordinates[2 * vertex + axis]);
    // A segment that is level or upright gives the crossing that coordinate exactly.
    return first === second ? first : start + ((end - start) * fromA) / (fromA - fromB);
  };
  return [along(0), along(1)];
}
