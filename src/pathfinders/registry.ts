import type { Pathfinder } from '../model/contracts.js';
import { InputError, quote, suggest } from '../model/errors.js';
import type { AnyMap } from '../model/map.js';
import { paramsOf, readNumber, splitId } from '../model/parameters.js';
import { type Algorithm, type OnProgress, OutOfProportion, type Search } from './algorithm.js';
import { astar } from './astar.js';
import { ASTAR_VARIANTS, traffic } from './astar-variants.js';
import { bellmanFord } from './bellman-ford.js';
import { bestFirst } from './best-first.js';
import { bfs } from './bfs.js';
import { subgoalCh } from './corners/subgoal-ch.js';
import { dfs } from './dfs.js';
import { dijkstra } from './dijkstra.js';
import { dstarLite } from './dstar-lite.js';
import { astarFast, dijkstraFast } from './fast.js';
import { ch } from './hierarchy/ch.js';
import { jps, jpsBounds, jpsLandmarks, jpsPlus } from './jps/index.js';
import { navgraph } from './navgraph/index.js';
import { PlacePathfinder } from './place-pathfinder.js';
import { theta } from './theta.js';

/** Drives `list`, `--help` and the conformance suite. */
export const PATHFINDERS: readonly Algorithm[] = [
  dijkstra,
  astar,
  bellmanFord,
  dijkstraFast,
  astarFast,
  ...ASTAR_VARIANTS,
  bfs,
  dfs,
  bestFirst,
  jps,
  jpsPlus,
  jpsLandmarks,
  jpsBounds,
  ch,
  subgoalCh,
  theta,
  traffic,
  navgraph,
  dstarLite,
];

/** The entry that an id means, whatever parameters follow it. */
export function findAlgorithm<Entry extends { id: string }>(id: string, entries: readonly Entry[]): Entry {
  const [base] = splitId(`${id}`);
  const found = entries.find((entry) => entry.id === base);
  if (found) return found;
  const ids = entries.map((entry) => entry.id);
  throw new InputError(`unknown algorithm ${quote(base)}; ${suggest(base, ids)}`);
}

export function prepareSearch(id: string, map: AnyMap, onProgress: OnProgress = () => {}): Search {
  const algorithm = findAlgorithm(id, PATHFINDERS);
  const params = paramsOf(id, algorithm.parameters ?? {}, readNumber);
  const reason = algorithm.unsupported(map);
  if (reason !== undefined) throw unsupportedError(id, map, reason);
  try {
    return algorithm.open(map, algorithm.build?.(map, onProgress, params), params);
  } catch (error) {
    throw error instanceof OutOfProportion ? unsupportedError(id, map, error.message) : error;
  }
}

function unsupportedError(id: string, map: AnyMap, reason: string): InputError {
  return new InputError(`${id} is unsupported on map ${quote(map.name)}: ${reason}`);
}

export function preparePathfinder(id: string, map: AnyMap): Pathfinder {
  return new PlacePathfinder(map, prepareSearch(id, map));
}
