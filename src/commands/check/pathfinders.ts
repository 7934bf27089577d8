// This file says how `check` tries a pathfinder.
import { startsOf } from './case-routes.js';
import type { CheckedKind } from './checked-kind.js';
import { drawAnswers } from './drawing.js';
import { graphCases } from './graph-cases.js';
import { gridCases } from './grid-cases.js';
import { probeFor, typesFor } from './lookup.js';
import { scopesWithOtherMeasures, scopesWithOtherMoves } from './other-scopes.js';
import { withQueries } from './query-cases.js';
import { querySimplifications } from './query-failures.js';
import { levelTrips, randomForAdditions } from './test-cases.js';

const KEEPS_AVOIDED = 'Suspect avoided places that stay blocked after their query.';

export const pathfinders: CheckedKind = {
  levelRouteCount: 5000,
  timeFactor: 1,
  untelling: 'needed no move',
  families: (scope) => typesFor(scope).map((type) => ({ grid: gridCases(scope), graph: graphCases })[type]),
  routesOn: (map, trips, { supports = [] }, { distance }, random) =>
    withQueries(trips, map, { abilities: supports, distance }, random),
  levelRoutes({ map, region }, { supports = [] }, { scope: { distance }, count, seed }) {
    const trips = levelTrips(map, count, seed, region);
    return withQueries(trips, map, { abilities: supports, distance }, randomForAdditions(seed), count);
  },
  isTelling: (route, { path }) => (path?.length ?? 0) > startsOf(route).length,
  routeSimplifications: querySimplifications,
  probe: probeFor,
  otherScopes: (failure, entrant, settings) => [
    ...scopesWithOtherMeasures(failure, entrant, settings.scope),
    ...scopesWithOtherMoves(failure, entrant, settings),
  ],
  likelyCauses: ({ routes }) => (routes.length === 2 && routes[0].avoid ? [KEEPS_AVOIDED] : []),
  draw: drawAnswers,
};
