// This file turns a ring of either winding into exactly convex polygons. It adds no vertex and drops none, so the
// pieces still share their edges with the ring's neighbours. A triangulator's rounding would not promise that.

import { MAX_CONCAVE_VERTICES } from '../limits.js';
import { compareVertices, type Draft, distanceBetween, Flaw, type Ring, replaceRings } from './draft.js';
import { dotAt, sideOfVertices } from './mesh-data.js';

export const CROSSES_ITSELF = 'crosses itself';

/** Says whether the vertices from `start` up to `end` go once around an area, and never turn right or back. */
export function isConvex(
  coordinates: Float64Array,
  vertices: ArrayLike<number>,
  start = 0,
  end = vertices.length,
): boolean {
  if (end - start < 3) return false;
  let reversals = 0;
  let before = vertices[end - 2];
  let vertex = vertices[end - 1];
  for (let at = start; at < end; at++) {
    const after = vertices[at];
    if (isReflex(coordinates, before, vertex, after)) return false;
    if (reversesAt(coordinates, before, vertex, after)) reversals++;
    before = vertex;
    vertex = after;
  }
  return reversals === 2;
}

function reversesAt(coordinates: Float64Array, before: number, vertex: number, after: number): boolean {
  const arriving = Math.sign(compareVertices(coordinates, before, vertex));
  return arriving === 0 || arriving !== Math.sign(compareVertices(coordinates, vertex, after));
}

export function doublesBack(
  coordinates: Float64Array,
  before: number,
  vertex: number,
  after: number,
): boolean {
  return (
    sideOfVertices(coordinates, before, vertex, after) === 0 && reversesAt(coordinates, before, vertex, after)
  );
}

/** The tip of a wall that juts into its own polygon is reflex too. */
function isReflex(coordinates: Float64Array, before: number, vertex: number, after: number): boolean {
  const turn = sideOfVertices(coordinates, before, vertex, after);
  return turn < 0 || (turn === 0 && reversesAt(coordinates, before, vertex, after));
}

/** Says whether the edges from a to b and from c to d cross at a point that is inside both. */
export function edgesCross(
  coordinates: ArrayLike<number>,
  a: number,
  b: number,
  c: number,
  d: number,
): boolean {
  const separates = (from: number, to: number, first: number, second: number): boolean =>
    sideOfVertices(coordinates, from, to, first) * sideOfVertices(coordinates, from, to, second) < 0;
  return separates(a, b, c, d) && separates(c, d, a, b);
}

function cornerAt(vertices: readonly number[], at: number): [before: number, vertex: number, after: number] {
  const { length } = vertices;
  return [vertices[(at + length - 1) % length], vertices[at], vertices[(at + 1) % length]];
}

/** A ring turns the way that it winds at its first vertex by x and y. */
export function counterClockwise(coordinates: Float64Array, ring: Ring): Ring {
  const { vertices, open } = ring;
  let first = 0;
  for (let at = 1; at < vertices.length; at++)
    if (compareVertices(coordinates, vertices[at], vertices[first]) < 0) first = at;
  if (sideOfVertices(coordinates, ...cornerAt(vertices, first)) >= 0) return ring;
  return { vertices: [vertices[0], ...vertices.slice(1).reverse()], open: open.toReversed() };
}

/** The draft's rings must be counter-clockwise. */
export function splitConcave(draft: Draft): Draft {
  const { coordinates, sources } = draft;
  return replaceRings(draft, (whole, polygon) => {
    const pieces: Ring[] = [];
    const left = [whole];
    for (let ring = left.pop(); ring !== undefined; ring = left.pop()) {
      if (isConvex(coordinates, ring.vertices)) {
        pieces.push(ring);
        continue;
      }
      const { length } = ring.vertices;
      if (length > MAX_CONCAVE_VERTICES)
        throw new Flaw(
          sources[polygon],
          () =>
            `has ${length} vertices, which is over the limit of ${MAX_CONCAVE_VERTICES} for a concave one`,
        );
      const diagonal = findDiagonal(coordinates, ring.vertices);
      if (diagonal === undefined) throw new Flaw(sources[polygon], () => CROSSES_ITSELF);
      const [from, to] = diagonal;
      left.push(partOf(ring, from, to), partOf(ring, to, from));
    }
    return pieces;
  });
}

function partOf({ vertices, open }: Ring, from: number, to: number): Ring {
  const along = (values: number[]): number[] =>
    from < to ? values.slice(from, to) : values.slice(from).concat(values.slice(0, to));
  return { vertices: [...along(vertices), vertices[to]], open: [...along(open), 1] };
}

/** Every reflex vertex has a diagonal, unless the ring crosses itself. A short one that leaves no sliver is best. */
function findDiagonal(coordinates: Float64Array, vertices: readonly number[]): [number, number] | undefined {
  const from = vertices.findIndex((_, at) => isReflex(coordinates, ...cornerAt(vertices, at)));
  if (from < 0) return undefined;
  const candidates: { to: number; cost: number }[] = [];
  for (let to = 0; to < vertices.length; to++) {
    const clearance = Math.min(
      clearanceOf(coordinates, cornerAt(vertices, from), vertices[to]),
      clearanceOf(coordinates, cornerAt(vertices, to), vertices[from]),
    );
    if (clearance > 0)
      candidates.push({ to, cost: distanceBetween(coordinates, vertices[from], vertices[to]) / clearance });
  }
  const best = candidates
    .sort((a, b) => a.cost - b.cost)
    .find(({ to }) => isClear(coordinates, vertices, vertices[from], vertices[to]));
  return best && [from, best.to];
}

/**
 * Returns 0 unless the line from the corner to `target` starts strictly inside the ring. Otherwise it returns the sine
 * of the line's angle with the nearer edge, or 1 if neither angle is acute.
 */
function clearanceOf(
  coordinates: Float64Array,
  [before, vertex, after]: readonly [number, number, number],
  target: number,
): number {
  const fromBefore = sideOfVertices(coordinates, before, vertex, target);
  const fromAfter = sideOfVertices(coordinates, vertex, after, target);
  const isInside = isReflex(coordinates, before, vertex, after)
    ? fromBefore > 0 || fromAfter > 0
    : fromBefore > 0 && fromAfter > 0;
  if (!isInside) return 0;
  const length = distanceBetween(coordinates, vertex, target);
  const sine = (end: number, area: number): number =>
    area > 0 && dotAt(coordinates, vertex, end, target) > 0
      ? area / (length * distanceBetween(coordinates, vertex, end))
      : 1;
  return Math.min(sine(before, fromBefore), sine(after, fromAfter));
}

function isClear(coordinates: Float64Array, vertices: readonly number[], from: number, to: number): boolean {
  return vertices.every(
    (vertex, at) =>
      !edgesCross(coordinates, from, to, vertex, vertices[(at + 1) % vertices.length]) &&
      (sideOfVertices(coordinates, from, to, vertex) !== 0 || reversesAt(coordinates, from, vertex, to)),
  );
}
