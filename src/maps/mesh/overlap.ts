// This file finds polygons that overlap, by a sweep over the walls alone. Shared edges cancel out, so no point is
// covered twice if no walls cross, and a line meets walls that enter and leave the mesh by turns. Unlike a test of
// bounding boxes, the sweep is not slowed by long, thin polygons.

import { edgesCross } from './convex-pieces.js';
import { compareVertices, type EdgeTable } from './draft.js';
import { type MeshData, sideOfVertices, verticesOf, WALL } from './mesh-data.js';

/** Returns two polygons that overlap, the earlier first. The mesh must keep its other rules already. */
export function findOverlap(mesh: MeshData, edges: EdgeTable): [number, number] | undefined {
  for (const wall of findWallsInConflict(mesh, edges)) {
    const polygon = edges.owners[wall];
    for (let other = 0; other < mesh.firstEdge.length - 1; other++)
      if (other !== polygon && !hasOutside(mesh, other, polygon) && !hasOutside(mesh, polygon, other))
        return [Math.min(polygon, other), Math.max(polygon, other)];
  }
  return undefined;
}

/** Two convex polygons are apart if one has an edge with all of the other on its outer side. */
function hasOutside(mesh: MeshData, polygon: number, other: number): boolean {
  const vertices = verticesOf(mesh, polygon);
  const others = verticesOf(mesh, other);
  return vertices.some((from, at) => {
    const to = vertices[(at + 1) % vertices.length];
    return others.every((vertex) => sideOfVertices(mesh.coordinates, from, to, vertex) <= 0);
  });
}

/** Returns no walls if nothing overlaps. Otherwise, one of the walls belongs to a polygon that overlaps another. */
function findWallsInConflict({ coordinates, origins, adjacent }: MeshData, { targets }: EdgeTable): number[] {
  const enters = (wall: number): boolean => starts[wall] === origins[wall];
  const starts = origins.map((origin, edge) =>
    compareVertices(coordinates, origin, targets[edge]) < 0 ? origin : targets[edge],
  );
  const ends = origins.map((origin, edge) => (enters(edge) ? targets[edge] : origin));
  const sideOf = (wall: number, vertex: number): number =>
    sideOfVertices(coordinates, starts[wall], ends[wall], vertex);
  const cross = (a: number, b: number): boolean =>
    edgesCross(coordinates, starts[a], ends[a], starts[b], ends[b]);

  // Walls form closed loops, so each point at which one ends is the origin of another.
  const walls: number[] = [];
  for (let edge = 0; edge < adjacent.length; edge++) if (adjacent[edge] === WALL) walls.push(edge);
  const stops = walls.map((wall) => origins[wall]).sort((a, b) => compareVertices(coordinates, a, b));
  walls.sort((a, b) => compareVertices(coordinates, starts[a], starts[b]));

  // These walls meet the sweep line, from the bottom up.
  const met: number[] = [];
  let nextWall = 0;
  for (let stop = 0; stop < stops.length; stop++) {
    const vertex = stops[stop];
    if (stop > 0 && compareVertices(coordinates, stops[stop - 1], vertex) === 0) continue;
    let low = 0;
    for (let high = met.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (sideOf(met[middle], vertex) > 0) low = middle + 1;
      else high = middle;
    }
    const onward: number[] = [];
    let high = low;
    for (; high < met.length && sideOf(met[high], vertex) === 0; high++)
      if (compareVertices(coordinates, ends[met[high]], vertex) !== 0) onward.push(met[high]);
    const crossing = onward.find((wall) => cross(wall, onward[0]));
    if (crossing !== undefined) return [crossing];
    while (nextWall < walls.length && compareVertices(coordinates, starts[walls[nextWall]], vertex) === 0)
      onward.push(walls[nextWall++]);
    // Where two walls coincide, the one that leaves the mesh is the lower.
    onward.sort((a, b) => sideOf(b, ends[a]) || Number(enters(a)) - Number(enters(b)));
    replaceRange(met, low, high, onward);
    for (let at = Math.max(low, 1); at <= low + onward.length && at < met.length; at++)
      if (enters(met[at - 1]) === enters(met[at]) || cross(met[at - 1], met[at]))
        return [met[at - 1], met[at]];
  }
  return [];
}

/** A call takes only so many arguments, and any number of walls may meet at the middle of a fan. */
function replaceRange(list: number[], start: number, end: number, items: readonly number[]): void {
  const batch = 10_000;
  list.splice(start, end - start, ...items.slice(0, batch));
  for (let at = batch; at < items.length; at += batch)
    list.splice(start + at, 0, ...items.slice(at, at + batch));
}
