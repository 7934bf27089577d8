// `ch-tour` computes all leg costs with one upward search from each stop and one to each (many-to-many; Knopp
// et al., 2007). It then improves the greedy tour by local search.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { HierarchySearch } from '../pathfinders/hierarchy/ch.js';
import type { Hierarchy } from '../pathfinders/hierarchy/hierarchy.js';
import type { UpwardSearch } from '../pathfinders/hierarchy/query.js';
import type { SearchCounts } from '../search/path.js';
import type { SearchObserver } from '../search/search-state.js';
import { localSearch } from './local-search.js';
import type { TourQuery, TourSearch } from './planner.js';
import { addCounts, followOrder, StopTable } from './stops.js';

/**
 * A search space is all that a backward search reached. Every shortest path to its seed comes down from one
 * of these nodes.
 */
interface SearchSpace {
  readonly ranks: Int32Array;
  readonly distances: Float64Array;
}

export class HierarchyTour implements TourSearch {
  private readonly search: HierarchySearch;

  constructor(
    private readonly map: DiscreteMap,
    hierarchy: Hierarchy,
  ) {
    this.search = new HierarchySearch(map, hierarchy);
  }

  plan(tour: TourQuery): Answer {
    const counts = { expanded: 0, relaxations: 0 };
    const stops = this.buildStopTable(tour, counts);
    const order = localSearch(stops, stops.makeFeasible(nearestFirst(stops)));
    return followOrder(this.map, this.search, tour, stops, order, counts);
  }

  observe(observer: SearchObserver | null): void {
    this.search.state.observer = observer;
  }

  private buildStopTable({ start, quests, goal }: TourQuery, counts: SearchCounts): StopTable {
    const { forward, backward } = this.search.query;
    const nodes = [...quests.flatMap(({ pickup, deliver }) => [pickup, deliver]), start];
    const targets = (goal < 0 ? nodes : [...nodes, goal]).map((target): SearchSpace => {
      this.searchFrom(target, backward, counts);
      const ranks = backward.touched.slice(0, backward.touchedCount);
      return {
        ranks,
        distances: new Float64Array(ranks.length).map((_, at) => backward.distance[ranks[at]]),
      };
    });
    const table = nodes.map((source) => {
      this.searchFrom(source, forward, counts);
      return targets.map((space) => leastCostVia(space, forward.distance));
    });
    return new StopTable(nodes, table);
  }

  private searchFrom(node: number, upward: UpwardSearch, counts: SearchCounts): void {
    this.search.query.begin();
    upward.runFrom(node);
    addCounts(counts, this.search.state);
  }
}

function leastCostVia({ ranks, distances }: SearchSpace, fromSource: Float64Array): number {
  let least = Infinity;
  for (let at = 0; at < ranks.length; at++) least = Math.min(least, fromSource[ranks[at]] + distances[at]);
  return least;
}

/** Applies RDMO's rule to true costs: the next stop is the nearest pickup, or delivery of a carried quest. */
function nearestFirst(stops: StopTable): Int32Array {
  const waiting = new Set(Array.from({ length: stops.count / 2 }, (_, quest) => 2 * quest));
  const order = new Int32Array(stops.count);
  for (let index = 0, here = stops.count; index < order.length; index++) {
    const from = here;
    here = [...waiting].reduce((best, stop) => (stops.leg(from, stop) < stops.leg(from, best) ? stop : best));
    order[index] = here;
    waiting.delete(here);
    if (here % 2 === 0) waiting.add(here + 1);
  }
  return order;
}
