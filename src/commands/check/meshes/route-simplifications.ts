// This file moves the ends of a failure on a mesh, and tries other routes in the place of its own.
import { fromLists } from '../../../maps/mesh/mesh-data.js';
import type { Trip } from '../../../maps/route.js';
import { type Place, type Point, samePlace } from '../../../maps/types.js';
import type { Random } from '../../../util/random.js';
import { withPlacesMoved } from '../case-routes.js';
import { type MeshSimplification, oneOf, tripsOn } from './cases.js';
import { lastEnds, meshOf, positionOf, simplerPlaces, wholePoints } from './ends.js';

/**
 * A fault that a simpler mesh hides from the case's route may still show between other ends. Those are inside
 * polygons, or are the case's own, so that they bring out no other fault.
 */
export function withOtherRoutes({ parts, without }: MeshSimplification, random: Random): MeshSimplification {
  return {
    triesManyRoutes: true,
    parts,
    without(testCase, first, count) {
      const simpler = without(testCase, first, count);
      if (simpler === undefined) return undefined;
      const data = fromLists('', simpler.map);
      const [start, goal] = lastEnds(simpler.routes);
      const trips = (): Trip[] => tripsOn(data, random, ['interior']);
      const routes = [
        { start, goal },
        ...trips(),
        ...trips().flatMap((trip) => [
          { ...trip, start },
          { ...trip, goal },
        ]),
      ];
      return { map: simpler.map, routes };
    },
  };
}

const isStill = ({ start, goal }: Trip): boolean => samePlace(start, goal);

/** A start is left as its own goal only if the fault needs that. */
export function separateEnds(random: Random): MeshSimplification {
  return {
    triesManyRoutes: true,
    parts: ({ routes }) => Number(samePlace(...lastEnds(routes))),
    without({ map, routes }) {
      const [start] = lastEnds(routes);
      const trips = tripsOn(fromLists('', map), random, ['interior']).map(({ goal }) => ({ start, goal }));
      return { map, routes: trips.filter((trip) => !isStill(trip)) };
    },
  };
}

const WHOLE_TRIPS = 100;

/** Where neither end can move to a whole point alone, both may. */
export function wholeEnds(random: Random): MeshSimplification {
  return {
    triesManyRoutes: true,
    parts: ({ routes }) => Number(!lastEnds(routes).flat().every(Number.isInteger)),
    without({ map }) {
      const mesh = meshOf(map);
      const points = wholePoints(mesh).filter(
        (point) => mesh.find(point) >= 0 && positionOf(point, mesh) === 'interior',
      );
      const trip = (): Trip => ({ start: random.pick(points), goal: random.pick(points) });
      return {
        map,
        routes: Array.from({ length: Math.min(WHOLE_TRIPS, points.length ** 2) }, trip).filter(
          (own) => !isStill(own),
        ),
      };
    },
  };
}

/** A fault that needs more routes than this does not depend on their ends. */
const MAX_ROUTES = 3;

/** Ends that are in one place move together, since a fault may need a start that is its own goal. */
export const simplerEnds = oneOf(
  ({ map, routes }) => {
    const mesh = meshOf(map);
    const ends = routes.slice(-MAX_ROUTES).flatMap((route) => lastEnds([route]));
    const isFree = (to: Point): boolean => !ends.some((end) => samePlace(end, to));
    return ends.flatMap((from) =>
      simplerPlaces(from, mesh)
        .filter(isFree)
        .map((to) => ({ from, to })),
    );
  },
  ({ map, routes }, { from, to }) => {
    const move = (place: Place): Place => (samePlace(place, from) ? to : place);
    return { map, routes: routes.map((route) => withPlacesMoved(route, move)) };
  },
);
