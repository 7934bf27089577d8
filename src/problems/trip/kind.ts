// A trip asks for a path from one place to another. A query may give it other ends, or places to avoid.

import { abilitiesFor } from '../../maps/query.js';
import type { QueriedTrip } from '../../maps/route.js';
import { samePlace } from '../../maps/types.js';
import type { Kind, Metrics, Problem, Verifier } from '../kind.js';
import type { PathAnswer } from '../solver.js';
import { chooseVerifier } from '../verify/lookup.js';
import { MeshTripVerifier } from './mesh-verifier.js';
import { describeQuery, QUERY_KEYS, readTrip } from './query.js';
import { TripVerifier } from './verifier.js';

const METRICS = {
  /** The answer to a query ends this far from being in range, which is 0 where it arrived. So does the path of a search that gave up. */
  shortBy: { unit: 'count', column: 'short by', isGated: true, hidesZero: true },
} as const satisfies Metrics;

export const trip: Kind<Problem & QueriedTrip, PathAnswer, typeof QUERY_KEYS, typeof METRICS> = {
  name: 'trip',
  keys: QUERY_KEYS,
  ends: ['start', 'goal'],
  parse: (route, places) => ({ kind: trip.name, ...readTrip(route, places) }),
  key: ({ start, goal, query }) => ({
    start,
    goal,
    ...(query && { query: [query.goals, query.range, query.closest, query.distance, query.avoid] }),
  }),
  describe: ({ query }) => query && describeQuery(query),
  size: () => 1,
  needs: ({ query }) => (query ? abilitiesFor(query) : []),
  primer({ query }, { start, goal }) {
    if (query === undefined) return { kind: trip.name, start, goal };
    const others = query.goals.slice(1).filter((place) => !samePlace(place, goal));
    const avoid = query.avoid.filter((place) => !samePlace(place, start) && !samePlace(place, goal));
    return { kind: trip.name, start, goal, query: { ...query, goals: [goal, ...others], avoid } };
  },
  verifier: (map, findsOptimum) =>
    chooseVerifier<Verifier<Problem & QueriedTrip, PathAnswer>>(map, {
      forMoves: (discrete) => new TripVerifier(discrete, findsOptimum),
      forMesh: (data) => new MeshTripVerifier(data),
    }),
  metrics: METRICS,
  terms: { parts: 'trips', entrant: 'algorithm', answer: 'path', topic: 'single paths' },
};
