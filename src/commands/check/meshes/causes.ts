// This file names the likely causes of a failure on a mesh. Shrinking has left only what the fault needs.
import type { Mesh } from '../../../maps/mesh/mesh.js';
import { side, WALL } from '../../../maps/mesh/mesh-data.js';
import { formatPlace, type Point, samePlace } from '../../../maps/types.js';
import { WHILE_PREPARING } from '../../../problems/solver.js';
import { distance, Polygons } from '../../../problems/verify/mesh/polygons.js';
import { greatestTolerance, restoreTurn } from '../../../problems/verify/mesh/rounding.js';
import { findObstruction } from '../../../problems/verify/mesh/walk.js';
import { exactPathfinder } from '../drawing.js';
import type { Failure } from '../failure.js';
import { lastEnds } from './ends.js';

/** The verifier's walk goes a little way past a wall before it stops. */
const NEAR_TOLERANCES = 100;

export function causesOnMesh(failure: Failure, mesh: Mesh): string[] {
  const { routes, status, note, places } = failure;
  if (routes.length > 1) return ['Suspect something that an earlier route left behind.'];
  const [start, goal] = lastEnds(routes);
  if (note.startsWith(WHILE_PREPARING)) return [];
  if (status !== 'wrong' && exactPathfinder(mesh).find(start, goal).path === null)
    return ['The goal cannot be reached, so the search must stop and return null.'];
  if (samePlace(start, goal)) return ['The start is its own goal, so its path is that one point.'];
  const inPath = places && causeInPath(places as Point[], note, mesh);
  return inPath ? [inPath] : [];
}

/** Each test of the note matches the verifier's words for one fault. */
function causeInPath(path: readonly Point[], note: string, mesh: Mesh): string | undefined {
  const polygons = new Polygons(mesh.data);
  if (note.startsWith('not optimal')) return whyNotShortest(path, polygons);
  if (!note.startsWith('step ')) return undefined;
  const tolerance = greatestTolerance(polygons);
  const obstruction = findObstruction(polygons, path, () => tolerance, path.at(-1));
  if (obstruction === undefined) return undefined;
  if (obstruction.isMeshBehind) return whyThroughWall(obstruction.point, path, polygons, tolerance);
  return path.length === 2
    ? 'It goes straight to the goal, across a wall. Suspect a line of sight that is not tested, or a flipped sign in string pulling.'
    : "It crosses a wall. Suspect a flipped sign in string pulling, or a turn that is dropped. A polygon's vertices run counter-clockwise if y grows upward, and so clockwise on a screen.";
}

function whyThroughWall(
  point: Point,
  path: readonly Point[],
  polygons: Polygons,
  tolerance: number,
): string | undefined {
  const [vertex] = polygons.verticesNear(point, NEAR_TOLERANCES * tolerance);
  // A path cannot squeeze through its own end. The diagnosis of the ends explains such a fault.
  if (vertex && [path[0], path[path.length - 1]].some((end) => samePlace(end, vertex))) return undefined;
  return vertex && wallsFrom(vertex, polygons).length > 1
    ? `It squeezes through ${formatPlace(vertex)}, where walls touch. Polygons that share only a vertex are not adjacent, so suspect a line of sight that may touch any vertex, or a turn from one side of it to the other.`
    : 'It crosses a wall that has no thickness. Polygons that share an edge are adjacent only if map.adjacent says so.';
}

/** Returns the far ends of the walls that lead away from a vertex, or of those that lead to it. */
function wallsFrom(vertex: Point, { tails, heads, data }: Polygons, isReversed = false): Point[] {
  const [near, far] = isReversed ? [heads, tails] : [tails, heads];
  return far.filter((_, edge) => data.adjacent[edge] === WALL && samePlace(near[edge], vertex));
}

function whyNotShortest(path: readonly Point[], polygons: Polygons): string {
  const points = path
    .map((point) => restoreTurn(polygons, point).point)
    .filter((point, index, all) => index === 0 || distance(point, all[index - 1]) > polygons.tolerance);
  const slack = points
    .slice(1, -1)
    .find((turn, index) => !isTaut(points[index], turn, points[index + 2], polygons));
  return slack
    ? `Its turn at ${formatPlace(slack)} bends round no wall. Suspect left and right swapped in string pulling, or a funnel whose search picked other polygons than the shortest path's. If it is not meant to be optimal, declare it valid.`
    : 'Its path is taut, but goes another way round an obstacle. A funnel finds the shortest path only within the polygons that its search picked. If it is not meant to be optimal, declare it valid.';
}

/** A taut path goes straight on, or has a wall inside its bend. */
function isTaut(before: Point, turn: Point, after: Point, polygons: Polygons): boolean {
  const bend = Math.sign(side(...before, ...turn, ...after));
  if (bend === 0) return distance(before, after) > Math.max(distance(before, turn), distance(turn, after));
  return [...wallsFrom(turn, polygons), ...wallsFrom(turn, polygons, true)].some(
    (far) => bend * side(...before, ...turn, ...far) >= 0 && bend * side(...turn, ...after, ...far) >= 0,
  );
}
