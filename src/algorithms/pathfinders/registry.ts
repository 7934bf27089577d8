import type { DiscreteMap } from '../../maps/map.js';
import type { Pathfinder } from '../../maps/types.js';
import { InputError, quote, suggest } from '../../util/errors.js';
import { splitId } from '../../util/parameters.js';
import type { Algorithm, OnProgress } from './algorithm.js';
import { astar, astarChebyshev, astarEuclidean, astarManhattan, astarOctile, traffic } from './astar.js';
import { bellmanFord } from './bellman-ford.js';
import { bestFirst } from './best-first.js';
import { bfs } from './bfs.js';
import { dfs } from './dfs.js';
import { dijkstra } from './dijkstra.js';
import { dstarLite } from './dstar-lite.js';
import { astarFast } from './fast/astar-fast.js';
import { dijkstraFast } from './fast/dijkstra-fast.js';
import { flowField } from './flow-field.js';
import { ch } from './hierarchy/ch.js';
import { jps, jpsBounds, jpsLandmarks, jpsPlus } from './jps/jps.js';
import { alt } from './landmarks/alt.js';
import { navgraph } from './navgraph/navgraph.js';
import { PlacePathfinder, type PreparedSearch, prepare } from './pathfinder.js';
import { rtaa } from './real-time/rtaa.js';
import { subgoalCh } from './subgoal-ch.js';
import { theta } from './theta.js';

/** This list drives `list`, `--help` and the conformance suite. Each entry also has a function in `by-name.ts`. */
export const PATHFINDERS: readonly Algorithm[] = [
  dijkstra,
  astar,
  bellmanFord,
  dijkstraFast,
  astarFast,
  astarOctile,
  astarEuclidean,
  astarManhattan,
  astarChebyshev,
  bfs,
  dfs,
  bestFirst,
  jps,
  jpsPlus,
  jpsLandmarks,
  jpsBounds,
  alt,
  ch,
  subgoalCh,
  theta,
  traffic,
  navgraph,
  dstarLite,
  rtaa,
  flowField,
];

/** Returns the entry that an id names, ignoring any parameters in the id. */
export function findAlgorithm<Entry extends { id: string }>(id: string, entries: readonly Entry[]): Entry {
  const [base] = splitId(`${id}`);
  const found = entries.find((entry) => entry.id === base);
  if (found) return found;
  const ids = entries.map((entry) => entry.id);
  throw new InputError(`unknown algorithm ${quote(base)}; ${suggest(base, ids)}`);
}

export function prepareSearch(id: string, map: DiscreteMap, onProgress?: OnProgress): PreparedSearch {
  return prepare(findAlgorithm(id, PATHFINDERS), id, map, onProgress);
}

export function preparePathfinder(id: string, map: DiscreteMap): Pathfinder {
  return new PlacePathfinder(prepareSearch(id, map));
}
