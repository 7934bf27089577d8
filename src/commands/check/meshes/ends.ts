// This file says where an end lies in its polygon, and moves it: with the vertices, or to a simpler place.

import { edgesOf } from '../../../maps/generate/editable-mesh.js';
import { END_POSITIONS, type EndPosition, withDigits } from '../../../maps/generate/meshes.js';
import { Mesh } from '../../../maps/mesh/mesh.js';
import { fromLists, side } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import { between, distance } from '../../../problems/verify/mesh/polygons.js';
import type { CaseRoute } from '../case-routes.js';
import type { MeshCaseMap } from './cases.js';

export function meshOf(map: MeshCaseMap): Mesh {
  return new Mesh({ ...fromLists('', map), grid: map.grid });
}

/** A route on a mesh is a plain trip. */
export function lastEnds(routes: readonly CaseRoute[]): [start: Point, goal: Point] {
  const { start, goal } = routes[routes.length - 1];
  return [start as Point, goal as Point];
}

function segmentsOf({ polygons, vertices }: Mesh, polygon: number): [Point, Point][] {
  return edgesOf(polygons[polygon]).map(([from, to]) => [vertices[from], vertices[to]]);
}

/** The point must be on the mesh. */
export function positionOf(point: Point, mesh: Mesh): EndPosition {
  const { tolerance } = mesh;
  const edges = segmentsOf(mesh, mesh.find(point));
  if (edges.some(([corner]) => distance(corner, point) <= tolerance)) return 'vertex';
  const isOnEdge = edges.some(
    ([from, to]) => side(...from, ...to, ...point) <= tolerance * distance(from, to),
  );
  return isOnEdge ? 'edge' : 'interior';
}

/** Returns the point that has the same weights of its polygon's vertices, once those have moved. */
export function carried(point: Point, mesh: Mesh, moved: readonly Point[]): Point {
  const { polygons, vertices } = mesh;
  const [first, ...others] = polygons[mesh.find(point)];
  const weighted = others.slice(1).map((last, index) => {
    const corners = [first, others[index], last];
    const [a, b, c] = corners.map((corner) => vertices[corner]);
    const areas = [side(...b, ...c, ...point), side(...c, ...a, ...point), side(...a, ...b, ...point)];
    const whole = areas[0] + areas[1] + areas[2];
    const weights = areas.map((area) => area / whole);
    return { corners, weights, least: side(...a, ...b, ...c) > 0 ? Math.min(...weights) : -Infinity };
  });
  const { corners, weights } = weighted.reduce((best, next) => (next.least > best.least ? next : best));
  const along = (axis: 0 | 1): number =>
    corners.reduce((sum, corner, index) => sum + weights[index] * moved[corner][axis], 0);
  return withDigits([along(0), along(1)]);
}

const DECIMALS = [0, 1, 2, 3, 6, 12];
/** An end is tried at these shares of the way to the centre of its polygon. */
const SHARES = [1, 0.5, 0.1, 0.001, 0];

export function rounded([x, y]: Point, decimals: number): Point {
  // Adding 0 turns -0 into 0, as saving the point would.
  return [Number(x.toFixed(decimals)) + 0, Number(y.toFixed(decimals)) + 0];
}

/** No point has this many characters. */
const POSITION_COST = 100;
const MAX_WHOLE_POINTS = 100;

/** Returns the whole points of a small mesh's bounding box, and none of a larger one's. */
export function wholePoints({ boxes: { minX, minY, maxX, maxY } }: Mesh): Point[] {
  const width = Math.floor(maxX - minX) + 1;
  const count = width * (Math.floor(maxY - minY) + 1);
  return Array.from({ length: count <= MAX_WHOLE_POINTS ? count : 0 }, (_, index) =>
    rounded([minX + (index % width), minY + Math.floor(index / width)], 0),
  );
}

/** Of two places, the simpler is inside a polygon, or else is not on a vertex, or else has fewer digits. */
export function simplerPlaces(end: Point, mesh: Mesh): Point[] {
  const costOf = (point: Point): number =>
    POSITION_COST * END_POSITIONS.indexOf(positionOf(point, mesh)) + `${point}`.length;
  const limit = costOf(end);
  const near = mesh
    .sidesAt(end)
    .flat()
    .flatMap((polygon) => [
      ...SHARES.map((share) => between(end, mesh.placeOf(polygon), share)),
      ...segmentsOf(mesh, polygon).map(([from, to]) => between(from, to, 0.5)),
    ])
    .flatMap((point) => DECIMALS.map((decimals) => rounded(point, decimals)));
  return [...new Map([...near, ...wholePoints(mesh)].map((point) => [`${point}`, point])).values()]
    .filter((point) => mesh.find(point) >= 0 && costOf(point) < limit)
    .sort((one, other) => costOf(one) - costOf(other));
}
