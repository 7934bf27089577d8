import { type AnyMap, cellsOf } from '../../maps/map.js';
import type { Answer, Cell, Pathfinder, Place } from '../../maps/types.js';
import { InputError, quote, suggest } from '../../util/errors.js';
import { paramsOf, readNumber, splitId } from '../../util/parameters.js';
import { requireCapacity } from '../search/path.js';
import { type Algorithm, type OnProgress, type PathSearch, TooLargeError } from './algorithm.js';
import { ASTAR_VARIANTS, astar, traffic } from './astar.js';
import { bellmanFord } from './bellman-ford.js';
import { bestFirst } from './best-first.js';
import { bfs } from './bfs.js';
import { dfs } from './dfs.js';
import { dijkstra } from './dijkstra.js';
import { dstarLite } from './dstar-lite.js';
import { astarFast, dijkstraFast } from './fast.js';
import { ch } from './hierarchy/ch.js';
import { jps, jpsBounds, jpsLandmarks, jpsPlus } from './jps/jps.js';
import { navgraph } from './navgraph/navgraph.js';
import { subgoalCh } from './subgoal-ch.js';
import { theta } from './theta.js';

/** This list drives `list`, `--help` and the conformance suite. */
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

/** Returns the entry that an id names, ignoring any parameters in the id. */
export function findAlgorithm<Entry extends { id: string }>(id: string, entries: readonly Entry[]): Entry {
  const [base] = splitId(`${id}`);
  const found = entries.find((entry) => entry.id === base);
  if (found) return found;
  const ids = entries.map((entry) => entry.id);
  throw new InputError(`unknown algorithm ${quote(base)}; ${suggest(base, ids)}`);
}

export function prepareSearch(id: string, map: AnyMap, onProgress: OnProgress = () => {}): PathSearch {
  const algorithm = findAlgorithm(id, PATHFINDERS);
  const params = paramsOf(id, algorithm.parameters ?? {}, readNumber);
  const reason = algorithm.unsupported(map);
  if (reason !== undefined) throw unsupportedError(id, map, reason);
  try {
    return algorithm.open(map, algorithm.build?.(map, onProgress, params), params);
  } catch (error) {
    throw error instanceof TooLargeError ? unsupportedError(id, map, error.message) : error;
  }
}

function unsupportedError(id: string, map: AnyMap, reason: string): InputError {
  return new InputError(`${id} is unsupported on map ${quote(map.name)}: ${reason}`);
}

export function preparePathfinder(id: string, map: AnyMap): Pathfinder {
  return new PlacePathfinder(map, prepareSearch(id, map));
}

/** Adapts a search over node numbers to the public interface, which takes places. */
export class PlacePathfinder implements Pathfinder {
  constructor(
    private readonly map: AnyMap,
    private readonly search: PathSearch,
  ) {}

  find(start: Place, goal: Place): Answer {
    const { map, search } = this;
    return search.find(map.nodeAt(start, 'start'), map.nodeAt(goal, 'goal'));
  }

  cost(start: Place, goal: Place): number | null {
    const { map, search } = this;
    if (search.findPath === undefined) return this.find(start, goal).cost;
    const view = search.findPath(map.nodeAt(start, 'start'), map.nodeAt(goal, 'goal'));
    return view === null ? null : view.cost();
  }

  findInto(start: Cell, goal: Cell, buffer: Int32Array): number {
    const { map, search } = this;
    if (cellsOf(map) === undefined)
      throw new InputError(`findInto needs a grid, and ${quote(map.name)} is a graph; use find`);
    if (!(buffer instanceof Int32Array)) throw new InputError('findInto needs an Int32Array to write into');
    if (search.findPath !== undefined)
      return search.findPath(map.nodeAt(start, 'start'), map.nodeAt(goal, 'goal'))?.writeInto(buffer) ?? 0;
    const path = (this.find(start, goal).path ?? []) as Cell[];
    requireCapacity(buffer, path.length);
    for (const [index, cell] of path.entries()) buffer.set(cell, 2 * index);
    return path.length;
  }
}
