import { randomRoutes } from '../generate/routes.js';
import { type AnyMap, countEdges } from '../model/map.js';
import type { Problem } from '../problems/kind.js';
import { kindOf } from '../problems/kinds.js';
import { tripProblem } from '../problems/trip/kind.js';
import type { SuitePart } from '../suite/suite.js';
import type { Arena } from '../timing/duel.js';

const UNSEEN_ROUTES = 6000;
const UNSEEN_SEED = 0x6a7e;

/** The routes to time, by map. `isTimed` takes a route's number in the run. */
export async function arenasOf(
  parts: readonly SuitePart[],
  isTimed: (route: number) => boolean,
  asksOnce: boolean,
): Promise<Arena[]> {
  const maps = new Map<string, AnyMap>();
  // A duel holds them all.
  for (const { map } of parts) maps.set(map.hash, maps.get(map.hash) ?? (await map.load()));
  let route = 0;
  return parts.flatMap(({ map: { hash }, routes }): Arena[] => {
    const map = maps.get(hash) as AnyMap;
    const problems = routes.filter(() => isTimed(route++)).map(({ problem }) => problem);
    if (problems.length === 0) return [];
    if (!asksOnce) return [{ map, problems, unseen: undefined }];
    // A cache may well serve a route's way back too.
    const seen = new Set<string>();
    const isNew = ({ start, goal }: Problem): boolean => {
      const key = JSON.stringify([String(start), String(goal)].sort());
      return !seen.has(key) && seen.add(key).size > 0;
    };
    const extras =
      countEdges(map) > 0 && !problems.some((problem) => kindOf(problem).hasNoEnds)
        ? randomRoutes(map, UNSEEN_ROUTES, UNSEEN_SEED).map(tripProblem)
        : [];
    return [{ map, problems: problems.filter(isNew), unseen: extras.filter(isNew) }];
  });
}
