import { addClosures, closuresOn, type Journey } from '../../algorithms/planners/closures.js';
import { type TourSearch, toTourQuery } from '../../algorithms/planners/planner.js';
import { Rdmo } from '../../algorithms/planners/rdmo.js';
import { randomRoutes } from '../../maps/generate/routes.js';
import { copyForChanges, LiveMap } from '../../maps/live-map.js';
import { type AnyMap, discrete } from '../../maps/map.js';
import type { Tour } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import type { GenerateRequest, ProblemGenerator } from '../../problems/kind.js';
import { KINDS } from '../../problems/kinds.js';
import { randomTours } from '../../problems/tour/generate.js';
import { Walker } from '../../problems/tour/walker.js';
import { InputError, quote } from '../../util/errors.js';

/** Changes are generated here and not with the kinds, because placing them takes a pathfinder. */
export const CHANGES: ProblemGenerator = {
  name: 'changes',
  summary: "routes with up to --changes closures across the agent's way, for --map",
  flagHelp: 'close the way up to that many times on each of --random-routes',
  defaultSize: 3,
  maxSize: 10_000,
  generate: (map, { count, size, seed }, region) =>
    withChanges(map, count, (tried) =>
      addClosures(discrete(map), randomRoutes(map, tried, seed, region), size),
    ),
};

export const PROBLEM_GENERATORS = [...KINDS.flatMap(({ generator }) => generator ?? []), CHANGES];

/** `--quests` and `--changes` together ask for these routes. The request's size is the number of quests. */
export function randomChangingTours(
  map: AnyMap,
  request: GenerateRequest,
  changes: number,
  region?: Int32Array,
): object[] {
  const live = new LiveMap(copyForChanges(discrete(map), false));
  const planner = new Rdmo(live.map);
  return withChanges(map, request.count, (count) =>
    randomTours(map, { ...request, count }, region).map((tour) => ({
      ...tour,
      changes: closuresOn(live, tourJourney(live.map, planner, tour), changes),
    })),
  );
}

/** Another planner may have other quests left than this one, so no closure may cut off even a quest that is done. */
function tourJourney(map: AnyMap, planner: TourSearch, { start, quests }: Omit<Tour, 'goal'>): Journey {
  const walker = new Walker(start, quests);
  const planFor = (tour: Omit<Tour, 'goal'>): Place[] | null =>
    planner.plan(toTourQuery({ ...tour, goal: null }, discrete(map))).path;
  let walked = 0;
  return {
    get here(): Place {
      return walker.here;
    },
    stops: [start, ...quests.flatMap(({ pickup, deliver }) => [pickup, deliver])],
    plan: () => planFor({ start, quests }) && planFor({ start: walker.here, quests: walker.quests }),
    walk(path, moves): void {
      walked += moves;
      walker.walk(path, walked);
    },
  };
}

/** A route of a move or two has no way ahead to close, so spare routes are generated if the first ones fall short. */
function withChanges(
  map: AnyMap,
  count: number,
  generate: (count: number) => { readonly changes: readonly unknown[] }[],
): object[] {
  for (const tried of [count, 4 * count + 50]) {
    const routes = generate(tried).filter(({ changes }) => changes.length > 0);
    if (routes.length >= count) return routes.slice(0, count);
  }
  throw new InputError(`the routes of map ${quote(map.name)} are too short for a change to cross them`);
}
