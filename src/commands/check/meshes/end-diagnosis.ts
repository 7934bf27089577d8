// This file finds out whether a failure on a mesh needs an end that is on an edge or a vertex.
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
  /** The end is where walls touch, or on a wall that has no thickness. */
  readonly hasSides: boolean;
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
      needed.push({ role, isOnVertex: position === 'vertex', hasSides: map.sidesAt(end).length > 1 });
  }
  return needed;
}

export function describeNeededEnds(ends: readonly NeededEnd[]): string {
  const facts = ends.map(({ role, isOnVertex }) => `the ${role} on ${isOnVertex ? 'a vertex' : 'an edge'}`);
  return `The fault needs ${facts.join(' and ')}: just inside the polygon, the answer is right`;
}

export function adviceOnEnds(ends: readonly NeededEnd[]): string {
  return ends.some(({ hasSides }) => hasSides)
    ? 'An end between two walls may use either side. Suspect that only one polygon is tried.'
    : 'Suspect a test for a point in a polygon that leaves out the border or has no tolerance, or a funnel that starts or ends on an edge which it crosses.';
}
