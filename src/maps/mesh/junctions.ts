// This file gives lines a common vertex wherever they touch or cross.

import Flatbush from 'flatbush';
import type { Point } from '../types.js';
import { sideOfVertices } from './mesh-data.js';

/** A chain lists the vertices along a line. A ring ends with its first vertex. */
export type Chain = readonly number[];

/** Each round mends what rounding did in the one before, so there are seldom more than three. */
const MAX_ROUNDS = 50;
/** The squares in which vertices are filed are this many times the tolerance wide, so most searches read only one. */
const SQUARE = 64;

/** Points that are within the tolerance of each other are one vertex, which stays where the first was. */
export class Vertices {
  readonly coordinates: number[] = [];
  readonly #bySquare = new Map<string, number[]>();

  constructor(readonly tolerance: number) {}

  at([x, y]: Point): number {
    const { coordinates, tolerance } = this;
    const square = (value: number): number => Math.round(value / (SQUARE * tolerance));
    for (let column = square(x - tolerance); column <= square(x + tolerance); column++) {
      for (let row = square(y - tolerance); row <= square(y + tolerance); row++) {
        for (const vertex of this.#bySquare.get(`${column},${row}`) ?? [])
          if (Math.hypot(coordinates[2 * vertex] - x, coordinates[2 * vertex + 1] - y) <= tolerance)
            return vertex;
      }
    }
    const key = `${square(x)},${square(y)}`;
    // Adding 0 turns -0 into 0, which is what JSON would store.
    const vertex = coordinates.push(x + 0, y + 0) / 2 - 1;
    this.#bySquare.set(key, [...(this.#bySquare.get(key) ?? []), vertex]);
    return vertex;
  }

  chainOf(points: readonly Point[]): Chain {
    return points.map((point) => this.at(point)).filter((vertex, at, all) => vertex !== all[at - 1]);
  }

  pointOf(vertex: number): Point {
    return [this.coordinates[2 * vertex], this.coordinates[2 * vertex + 1]];
  }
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

const KEY_BASE = 2 ** 26;

/** A segment has the same key in both directions. */
export function segmentKey(a: number, b: number): number {
  return Math.min(a, b) * KEY_BASE + Math.max(a, b);
}

export function endsOf(key: number): [number, number] {
  return [Math.floor(key / KEY_BASE), key % KEY_BASE];
}

export function segmentsOf(chains: readonly Chain[]): number[] {
  return chains.flatMap((chain) => chain.slice(1).map((to, at) => segmentKey(chain[at], to)));
}

type Junctions = Map<number, Set<number>>;

function inOrder({ coordinates }: Vertices, from: number, to: number, junctions: Junctions): number[] {
  const key = segmentKey(from, to);
  const found = junctions.get(key);
  if (found === undefined) return [];
  const [a, b] = endsOf(key);
  const sorted = [...found].sort((c, d) => dot(coordinates, a, b, c) - dot(coordinates, a, b, d));
  return from === a ? sorted : sorted.reverse();
}

function findJunctions(vertices: Vertices, chains: readonly Chain[]): Junctions {
  const { coordinates, tolerance } = vertices;
  const junctions: Junctions = new Map();
  const segments = [...new Set(segmentsOf(chains))].map(endsOf);
  if (segments.length === 0) return junctions;
  const boxOf = ([a, b]: [number, number]): [number, number, number, number] => [
    Math.min(coordinates[2 * a], coordinates[2 * b]) - tolerance,
    Math.min(coordinates[2 * a + 1], coordinates[2 * b + 1]) - tolerance,
    Math.max(coordinates[2 * a], coordinates[2 * b]) + tolerance,
    Math.max(coordinates[2 * a + 1], coordinates[2 * b + 1]) + tolerance,
  ];
  const boxes = new Flatbush(segments.length);
  for (const segment of segments) boxes.add(...boxOf(segment));
  boxes.finish();

  const split = (a: number, b: number, vertex: number): void => {
    const key = segmentKey(a, b);
    if (vertex !== a && vertex !== b) junctions.set(key, (junctions.get(key) ?? new Set()).add(vertex));
  };
  const splitIfTouched = (a: number, b: number, vertex: number): number => {
    if (!touches(vertices, a, b, vertex)) return 0;
    split(a, b, vertex);
    return 1;
  };
  for (const [index, segment] of segments.entries()) {
    const [a, b] = segment;
    for (const other of boxes.search(...boxOf(segment), (other) => other > index)) {
      const [c, d] = segments[other];
      const touching =
        splitIfTouched(a, b, c) + splitIfTouched(a, b, d) + splitIfTouched(c, d, a) + splitIfTouched(c, d, b);
      if (touching > 0 || !separates(coordinates, a, b, c, d) || !separates(coordinates, c, d, a, b))
        continue;
      const vertex = vertices.at(crossingOf(vertices, a, b, c, d));
      split(a, b, vertex);
      split(c, d, vertex);
    }
  }
  return junctions;
}

/** Returns the dot product of the vectors from a to b and from a to c. */
function dot(coordinates: readonly number[], a: number, b: number, c: number): number {
  return (
    (coordinates[2 * b] - coordinates[2 * a]) * (coordinates[2 * c] - coordinates[2 * a]) +
    (coordinates[2 * b + 1] - coordinates[2 * a + 1]) * (coordinates[2 * c + 1] - coordinates[2 * a + 1])
  );
}

/** Says whether the vertex is on the segment from a to b, between its ends. */
function touches({ coordinates, tolerance }: Vertices, a: number, b: number, vertex: number): boolean {
  return (
    dot(coordinates, vertex, a, b) < 0 &&
    sideOfVertices(coordinates, a, b, vertex) ** 2 <= tolerance ** 2 * dot(coordinates, a, b, b)
  );
}

function separates(coordinates: readonly number[], a: number, b: number, c: number, d: number): boolean {
  return (
    Math.sign(sideOfVertices(coordinates, a, b, c)) * Math.sign(sideOfVertices(coordinates, a, b, d)) < 0
  );
}

/** A segment that is level or upright gives the crossing one of its coordinates exactly. */
function crossingOf(vertices: Vertices, a: number, b: number, c: number, d: number): Point {
  const fromA = sideOfVertices(vertices.coordinates, c, d, a);
  const fromB = sideOfVertices(vertices.coordinates, c, d, b);
  const along = (axis: number): number => {
    const [start, end, first, second] = [a, b, c, d].map((vertex) => vertices.coordinates[2 * vertex + axis]);
    return first === second ? first : start + ((end - start) * fromA) / (fromA - fromB);
  };
  return [along(0), along(1)];
}
