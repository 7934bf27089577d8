// This file says how `check` tries a pathfinder.
import { discrete } from '../../maps/map.js';
import { sourceCalled } from '../../measure/entrants/catalogue.js';
import { hasUpdates, startsOf } from './case-routes.js';
import { scenarioOn } from './changes/cases.js';
import { CHANGE_SIMPLIFICATIONS } from './changes/failures.js';
import { causesAfterChanges, drawChanges } from './changes/report.js';
import type { CheckedKind, RouteSource } from './checked-kind.js';
import { drawAnswers } from './drawing.js';
import { onDiscreteMap } from './failure.js';
import { graphCases } from './graph-cases.js';
import { gridCases } from './grid-cases.js';
import { probeFor, typesFor } from './lookup.js';
import { meshCases, withEndsOnEdges } from './meshes/cases.js';
import { causesOnMesh } from './meshes/causes.js';
import { scopesWithOtherMeasures, scopesWithOtherMoves } from './other-scopes.js';
import { withQueries } from './query-cases.js';
import { querySimplifications } from './query-failures.js';
import { levelTrips, randomForAdditions } from './test-cases.js';

const KEEPS_AVOIDED = 'Suspect avoided places that stay blocked after their query.';

/** A level gets a round of changes for each time that it gets this many routes without. */
const LEVEL_ROUTES_PER_ROUND = 250;

const scenarios: RouteSource = {
  routesOn: (map, trips, { supports = [] }, { distance }, random) =>
    scenarioOn(discrete(map), trips, 1, { abilities: supports, distance }, random),
  levelRoutes({ map, region }, { supports = [] }, { scope: { distance }, count, seed }) {
    const rounds = Math.ceil(count / LEVEL_ROUTES_PER_ROUND);
    const trips = levelTrips(map, 2 * rounds, seed, region);
    return scenarioOn(
      discrete(map),
      trips,
      rounds,
      { abilities: supports, distance },
      randomForAdditions(seed),
    );
  },
};

export const pathfinders: CheckedKind = {
  levelRouteCount: 5000,
  meshRouteCount: 500,
  timeFactor: 1,
  untelling: 'needed no move',
  families: (scope) =>
    scope.hasMeshes
      ? [meshCases]
      : typesFor(scope).map((type) => ({ grid: gridCases(scope), graph: graphCases })[type]),
  routesOn: (map, trips, { supports = [] }, { distance }, random) =>
    withQueries(trips, map, { abilities: supports, distance }, random),
  levelRoutes({ map, region }, { supports = [] }, { scope: { distance }, count, seed }) {
    const trips = levelTrips(map, count, seed, region);
    if (map.type === 'mesh') return withEndsOnEdges(trips, map, randomForAdditions(seed));
    return withQueries(trips, map, { abilities: supports, distance }, randomForAdditions(seed), count);
  },
  // A program without `update` starts anew after each change, so it has nothing that could go stale.
  scenarios: ({ source, takesUpdates }, { hasMeshes }) =>
    hasMeshes || (sourceCalled(source).timesItself && !takesUpdates) ? undefined : scenarios,
  isTelling: (route, { path }) => (path?.length ?? 0) > startsOf(route).length,
  routeSimplifications: (scope) => [...CHANGE_SIMPLIFICATIONS, ...querySimplifications(scope)],
  probe: probeFor,
  otherScopes: (failure, entrant, settings) =>
    hasUpdates(failure.routes)
      ? []
      : [
          ...scopesWithOtherMeasures(failure, entrant, settings.scope),
          ...scopesWithOtherMoves(failure, entrant, settings),
        ],
  likelyCauses(shrunk, entrant) {
    const { map, routes } = shrunk;
    if (map.type === 'mesh') return causesOnMesh(shrunk, map);
    if (hasUpdates(routes)) return causesAfterChanges(shrunk, entrant);
    return routes.length === 2 && routes[0].avoid ? [KEEPS_AVOIDED] : [];
  },
  draw: (shrunk, entrant) =>
    hasUpdates(shrunk.routes) ? drawChanges(onDiscreteMap(shrunk), entrant) : drawAnswers(shrunk),
};
