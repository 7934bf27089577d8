// This file splits convex polygons along diagonals, for a package that limits their vertices.

import { type MeshLists, side, WALL } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';

/** The pieces cover the same area, have the same walls, and keep the rules of `MeshData`. */
export function splitPolygons(lists: MeshLists, maxVertices: number): MeshLists {
  const { vertices } = lists;
  if (lists.polygons.every(({ length }) => length <= maxVertices)) return lists;
  const split = (corners: number[]): number[][] =>
    corners.length <= maxVertices ? [corners] : halve(corners, vertices).flatMap(split);
  const polygons = lists.polygons.flatMap(split);

  const keyOf = (from: number, to: number): number => from * vertices.length + to;
  const edgesOf = (corners: number[]): [number, number][] =>
    corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
  const owners = new Map<number, number>();
  for (const [polygon, corners] of polygons.entries())
    for (const [from, to] of edgesOf(corners)) owners.set(keyOf(from, to), polygon);
  // The polygon behind a wall with no thickness must not find an owner across it.
  for (const [polygon, corners] of lists.polygons.entries())
    for (const [index, [from, to]] of edgesOf(corners).entries())
      if (lists.adjacent[polygon][index] === WALL) owners.delete(keyOf(from, to));
  const adjacent = polygons.map((corners) =>
    edgesOf(corners).map(([from, to]) => owners.get(keyOf(to, from)) ?? WALL),
  );
  return { vertices, polygons, adjacent };
}

/**
 * Of the diagonals that halve the vertices, this takes the one whose thinner half is widest for its length. So no half
 * is made of collinear vertices alone.
 */
function halve(corners: number[], vertices: readonly Point[]): number[][] {
  const { length } = corners;
  const half = length >> 1;
  const at = (index: number): Point => vertices[corners[index % length]];
  const widths = corners.map((_, first) => {
    const from = at(first);
    const to = at(first + half);
    const areaTo = (steps: number): number => Math.abs(side(...from, ...to, ...at(first + steps)));
    const area = Math.min(areaTo(half >> 1), areaTo((half + length) >> 1));
    return area / ((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2);
  });
  const first = widths.indexOf(widths.reduce((a, b) => Math.max(a, b)));
  const turned = [...corners.slice(first), ...corners.slice(0, first + 1)];
  return [turned.slice(0, half + 1), turned.slice(half)];
}
