// A recording runs a search, or replays one, and reports its events to a trace.

import { whileAvoiding } from '../maps/avoid.js';
import { type AnyMap, discrete } from '../maps/map.js';
import { moveCost, pathCost } from '../maps/path-costs.js';
import { queryOf, type SearchProblem, type UnitGroup } from '../maps/route.js';
import type { Answer, FlowField, GuaranteeKind, Place } from '../maps/types.js';
import { MESH_PATHFINDERS, prepareMeshSearch } from './mesh/registry.js';
import type { QuerySearch } from './pathfinders/query-search.js';
import { findAlgorithm, prepareSearch } from './pathfinders/registry.js';
import type { SearchObserver } from './search/search-state.js';

/** The answer to any problem has its places in `path`, as a run stores them. */
export interface TracedAnswer extends Pick<Answer, 'status' | 'cost' | 'expanded' | 'relaxations'> {
  /** A movement range has its places here, and a field has its units' paths one after another. */
  readonly path: readonly Place[] | null;
  /** A field has the length of each unit's path here. */
  readonly lengths?: readonly number[];
  readonly shortBy?: number | null;
  /** A built-in flow field also leads on from the places where no unit goes. */
  readonly next?: FlowField['next'];
}

export interface Recording {
  /** A search that makes a map of its own has it here, and its events name that map's nodes. */
  readonly map?: AnyMap;
  /** A backward search starts at the goal. */
  readonly isBackward: boolean;
  run(observer: SearchObserver): { answer: TracedAnswer; guarantee: GuaranteeKind; fault?: string };
}

/** Records one untimed call of the same search that is benchmarked. The algorithm must support the problem. */
export function recordBuiltIn(
  map: AnyMap,
  algorithm: string,
  problem: SearchProblem,
  queries = prepareSearch(algorithm, discrete(map)),
): Recording {
  return {
    isBackward: queries.search.field !== undefined,
    run(observer) {
      queries.search.state.observer = observer;
      return { answer: answerOf(queries, problem), guarantee: queries.algorithm.guarantee };
    },
  };
}

/** A route on a mesh is always a plain trip. */
export function recordOnMesh(map: AnyMap, algorithm: string, { start, goal }: SearchProblem): Recording {
  const search = prepareMeshSearch(algorithm, map);
  const { guarantee } = findAlgorithm(algorithm, MESH_PATHFINDERS);
  return {
    map: search.mesh,
    isBackward: false,
    run(observer) {
      search.state.observer = observer;
      return { answer: search.find(start, goal as Place), guarantee };
    },
  };
}

function answerOf(queries: QuerySearch, problem: SearchProblem): TracedAnswer {
  if ('starts' in problem) return answerUnits(queries, problem);
  if (!('reach' in problem)) return queries.find(problem.start, problem.goal, problem.query);
  const { places, ...rest } = queries.reach(problem.start, problem.reach);
  return { ...rest, cost: null, path: places };
}

function answerUnits(queries: QuerySearch, { starts, goal }: UnitGroup): TracedAnswer {
  const { map, search } = queries;
  const field = search.field?.(map.nodeAt(goal, 'goal'));
  const trips = field ? [] : starts.map((start) => queries.find(start, goal, undefined));
  const paths = starts.map((start, unit) => (field ? field.path(start) : trips[unit].path) ?? []);
  const costs = field ? paths.map((path) => pathCost(map, path)) : trips.map(({ cost }) => cost ?? 0);
  const failure = trips.find(({ status }) => status !== 'ok' && status !== 'no-path');
  const total = (count: 'expanded' | 'relaxations'): number | null =>
    (field ? [field] : trips).reduce<number | null>(
      (sum, own) => (own[count] === null ? sum : (sum ?? 0) + own[count]),
      null,
    );
  return {
    status: failure?.status ?? 'ok',
    cost: failure ? null : costs.reduce((sum, cost) => sum + cost, 0),
    path: paths.flat(),
    lengths: paths.map(({ length }) => length),
    expanded: total('expanded'),
    relaxations: total('relaxations'),
    next: field?.next,
  };
}

/** Makes a recording of outside code's expansions and its answer. */
export function recordExpansions(
  map: AnyMap,
  problem: SearchProblem,
  expansions: readonly number[],
  outcome: ReturnType<Recording['run']>,
): Recording {
  const isBackward = 'starts' in problem && expansions[0] === map.find(problem.goal);
  return {
    isBackward,
    run(observer) {
      if (expansions.length === 0) return outcome;
      whileAvoiding(discrete(map), queryOf(problem)?.avoid ?? [], () =>
        replayExpansions(map, expansions, observer, isBackward),
      );
      return outcome;
    },
  };
}

/**
 * Outside code reports only the order of its expansions, so the parents and distances are the best that this
 * order allows.
 */
export function replayExpansions(
  map: AnyMap,
  expansions: readonly number[],
  observer: SearchObserver,
  isBackward = false,
): void {
  const distances = new Float64Array(map.nodeCount).fill(Infinity);
  const isExpanded = new Uint8Array(map.nodeCount);
  for (const node of expansions) {
    // A node that nothing has reached is the start or, in a bidirectional search, the goal.
    if (distances[node] === Infinity) {
      distances[node] = 0;
      observer.reached(node, node, 0);
    }
    observer.settled(node);
    isExpanded[node] = 1;
    const place = map.placeOf(node);
    for (const [neighbor, cost] of map.neighbors(place) as [Place, number][]) {
      const next = map.find(neighbor);
      const distance = distances[node] + (isBackward ? moveCost(map, neighbor, place) : cost);
      if (isExpanded[next] || distance >= distances[next]) continue;
      distances[next] = distance;
      observer.reached(next, node, distance);
    }
  }
}
