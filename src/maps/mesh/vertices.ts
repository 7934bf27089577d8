import { getOrCreate } from '../../util/collections.js';
import { checkOutlineSize, MIN_COORDINATE } from '../limits.js';
import type { Point } from '../types.js';

export type Line = readonly Point[];
/** A chain lists the vertices along a line. The chain of a ring ends with its first vertex. */
export type Chain = readonly number[];

/** Lines touch if they are nearer than this share of the largest coordinate. It is well within `Mesh.tolerance`. */
const TOUCHING = 2e-14;
/** Vertices are filed in squares that are this many times the tolerance wide, so most searches read only one. */
const SQUARE = 64;

/** Returns how far from 0 the furthest coordinate is. */
export function scaleOf(lines: readonly Line[]): number {
  let scale = MIN_COORDINATE;
  for (const line of lines) for (const [x, y] of line) scale = Math.max(scale, Math.abs(x), Math.abs(y));
  return scale;
}

/** These are the vertices of some lines. Points that touch are one vertex, which stays where the first one was. */
export class Vertices {
  readonly coordinates: number[] = [];
  readonly scale: number;
  readonly tolerance: number;
  private readonly bySquare = new Map<number, number[]>();

  constructor(lines: readonly Line[]) {
    this.scale = scaleOf(lines);
    this.tolerance = TOUCHING * this.scale;
  }

  /** Returns the vertex at the point, which is added if there is none. */
  at(point: Point): number {
    const { coordinates, tolerance } = this;
    // A stored mesh has neither -0 nor a tinier coordinate, and must load back the same.
    const [x, y] = point.map((value) => (Math.abs(value) < MIN_COORDINATE ? 0 : value));
    const squareOf = (value: number): number => Math.round(value / (SQUARE * tolerance));
    for (let column = squareOf(x - tolerance); column <= squareOf(x + tolerance); column++) {
      for (let row = squareOf(y - tolerance); row <= squareOf(y + tolerance); row++) {
        for (const vertex of this.bySquare.get(keyOf(column, row)) ?? [])
          if (Math.hypot(coordinates[2 * vertex] - x, coordinates[2 * vertex + 1] - y) <= tolerance)
            return vertex;
      }
    }
    const vertex = coordinates.push(x, y) / 2 - 1;
    checkOutlineSize(vertex + 1);
    getOrCreate(this.bySquare, keyOf(squareOf(x), squareOf(y)), () => []).push(vertex);
    return vertex;
  }

  chainOf(line: Line): Chain {
    return line
      .map((point) => this.at(point))
      .filter((vertex, at, all) => at === 0 || vertex !== all[at - 1]);
  }

  ringOf(line: Line): Chain {
    const chain = this.chainOf(line);
    return chain[0] === chain.at(-1) ? chain : [...chain, chain[0]];
  }

  pointOf(vertex: number): Point {
    return [this.coordinates[2 * vertex], this.coordinates[2 * vertex + 1]];
  }
}

/** Two squares may have the same key, since a search measures the distance to each vertex that it finds. */
function keyOf(column: number, row: number): number {
  return column * Math.SQRT2 + row;
}
