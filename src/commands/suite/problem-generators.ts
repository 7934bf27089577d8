import { addClosures } from '../../algorithms/planners/closures.js';
import { randomRoutes } from '../../maps/generate/routes.js';
import type { AnyMap } from '../../maps/map.js';
import type { GenerateRequest, ProblemGenerator } from '../../problems/kind.js';
import { KINDS } from '../../problems/kinds.js';
import { InputError, quote } from '../../util/errors.js';

/** Changes are generated here and not with the kinds, because placing them takes a pathfinder. */
const changes: ProblemGenerator = {
  name: 'changes',
  summary: "routes with up to --changes closures across the agent's way, for --map",
  flagHelp: 'close the way up to that many times on each of --random-routes',
  defaultSize: 3,
  maxSize: 10_000,
  generate: randomChangingRoutes,
};

export const PROBLEM_GENERATORS = [...KINDS.flatMap(({ generator }) => generator ?? []), changes];

/** A route of a move or two has no way ahead to close, so spare routes are generated if the first ones fall short. */
function randomChangingRoutes(
  map: AnyMap,
  { count, size, seed }: GenerateRequest,
  region?: Int32Array,
): object[] {
  for (const tried of [count, 4 * count + 50]) {
    const routes = addClosures(map, randomRoutes(map, tried, seed, region), size).filter(
      (route) => route.changes.length > 0,
    );
    if (routes.length >= count) return routes.slice(0, count);
  }
  throw new InputError(`the routes of map ${quote(map.name)} are too short for a change to cross them`);
}
