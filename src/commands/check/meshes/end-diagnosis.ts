// This file finds out whether a failure on a mesh needs an end that is on an edge or a vertex.
import { Mesh } from '../../../maps/mesh/mesh.js';
import { type Place, type Point, samePlace } from '../../../maps/types.js';
import { between } from '../../../problems/verify/mesh/polygons.js';
import { withPlacesMoved } from '../case-routes.js';
import type { Checker } from '../checker.js';
import type { Failure } from '../failure.js';
import { lastEnds, positionOf } from './ends.js';

/** An end is moved by this share of the way to its polygon's centre. */
const JUST_INSIDE = 0.01;

export interface NeededEnd {
  readonly role: 'start' | 'goal';
  readonly isOnVertex: boolean;
  readonly advice: string;
}

/** Returns each end for which the pathfinder passes once that end is moved just inside its polygon. */
export async function neededEnds(
  { map, definition, routes }: Failure,
  checker: Checker,
): Promise<NeededEnd[]> {
  if (map.type !== 'mesh') return [];
  const [start, goal] = lastEnds(routes);
  const ends: [NeededEnd['role'], Point][] = [
    ['start', start],
    ['goal', goal],
  ];
  const needed: NeededEnd[] = [];
  for (const [role, end] of ends.slice(0, samePlace(start, goal) ? 1 : 2)) {
    const position = positionOf(end, map);
    if (position === 'interior') continue;
    const inside = between(end, map.placeOf(map.find(end)), JUST_INSIDE);
    const move = (place: Place): Place => (samePlace(place, end) ? inside : place);
    const moved = routes.map((route) => withPlacesMoved(route, move));
    if ((await checker.checkRoutes(map, definition, moved)).kind === 'passed')
      needed.push({ role, isOnVertex: position === 'vertex', advice: adviceOn(end, map) });
  }
  return needed;
}

export function describeNeededEnds(ends: readonly NeededEnd[]): string {
  const facts = ends.map(({ role, isOnVertex }) => `the ${role} on ${isOnVertex ? 'a vertex' : 'an edge'}`);
  return `The fault needs ${facts.join(' and ')}: just inside the polygon, the answer is right`;
}

function adviceOn(end: Point, mesh: Mesh): string {
  if (mesh.sidesAt(end).length > 1)
    return 'An end between two walls may use either side. Suspect that only one polygon is tried.';
  if (new Mesh({ ...mesh.data, grid: undefined }).sidesAt(end).length > 1)
    return 'On a mesh that was made of a grid, an end between two cells that touch belongs to its own cell: the one to its right and below it.';
  return 'Suspect a test for a point in a polygon that leaves out the border or has no tolerance, or a funnel that starts or ends on an edge which it crosses.';
}
