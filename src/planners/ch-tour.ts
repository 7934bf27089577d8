import type { Answer } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import { HierarchySearch } from '../pathfinders/hierarchy/ch.js';
import type { Hierarchy } from '../pathfinders/hierarchy/hierarchy.js';
import type { UpwardSearch } from '../pathfinders/hierarchy/query.js';
import type { SearchCounts } from '../search/path.js';
import { addCounts, followOrder } from './legs.js';
import type { Errand, TourSearch } from './planner.js';
import { polish } from './polish.js';
import { Stops } from './stops.js';

/** All that a backward climb found: every shortest path to its seed comes down from one of these. */
interface Summits {
  readonly ranks: Int32Array;
  readonly distances: Float64Array;
}

/** Prices all legs with one climb from each stop and one to each (Knopp et al., 2007), and polishes the greedy tour. */
export class HierarchyTour implements TourSearch {
  private readonly search: HierarchySearch;

  constructor(
    private readonly map: AnyMap,
    hierarchy: Hierarchy,
  ) {
    this.search = new HierarchySearch(map, hierarchy);
  }

  plan(errand: Errand): Answer {
    const counts = { expanded: 0, relaxations: 0 };
    const stops = this.price(errand, counts);
    const order = polish(stops, stops.withoutTraps(nearestFirst(stops)));
    return followOrder(this.map, this.search, errand, stops, order, counts);
  }

  private price({ start, quests, goal }: Errand, counts: SearchCounts): Stops {
    const { forward, backward } = this.search.query;
    const nodes = [...quests.flatMap(({ pickup, deliver }) => [pickup, deliver]), start];
    const targets = (goal < 0 ? nodes : [...nodes, goal]).map((target): Summits => {
      this.climbFrom(target, backward, counts);
      const ranks = backward.touched.slice(0, backward.touchedCount);
      return {
        ranks,
        distances: new Float64Array(ranks.length).map((_, at) => backward.distance[ranks[at]]),
      };
    });
    const table = nodes.map((source) => {
      this.climbFrom(source, forward, counts);
      return targets.map((summits) => leastVia(summits, forward.distance));
    });
    return new Stops(nodes, table);
  }

  private climbFrom(node: number, climb: UpwardSearch, counts: SearchCounts): void {
    this.search.query.begin();
    climb.runFrom(node);
    addCounts(counts, this.search.state);
  }
}

function leastVia({ ranks, distances }: Summits, fromSource: Float64Array): number {
  let least = Infinity;
  for (let at = 0; at < ranks.length; at++) least = Math.min(least, fromSource[ranks[at]] + distances[at]);
  return least;
}

/** RDMO's rule on true costs: the nearest pickup, or delivery of what is carried. */
function nearestFirst(stops: Stops): Int32Array {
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
