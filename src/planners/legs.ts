import type { Answer, Place } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import type { Search } from '../pathfinders/algorithm.js';
import { astarFast } from '../pathfinders/fast.js';
import { BucketQueue, chooseBuckets } from '../search/bucket-queue.js';
import { Network } from '../search/network.js';
import type { SearchCounts } from '../search/path.js';
import { SearchState } from '../search/search-state.js';
import type { Errand } from './planner.js';
import { Stops } from './stops.js';

/** Prices the legs between an errand's stops, and turns an order of them into a path. */
export class Legs {
  private readonly network: Network;
  private readonly state: SearchState;
  private readonly open: BucketQueue;
  private readonly isWanted: Uint8Array;
  private readonly pathfinder: Search;

  constructor(private readonly map: AnyMap) {
    this.network = new Network(map);
    this.state = new SearchState(map);
    this.open = new BucketQueue(chooseBuckets(map, false));
    this.isWanted = new Uint8Array(map.nodeCount);
    this.pathfinder = astarFast.open(map, undefined, {});
  }

  /** Each leg's cost is computed once: one search from each distinct place finds all the others. */
  price({ start, quests, goal }: Errand, counts: SearchCounts): Stops {
    const nodes = [...quests.flatMap(({ pickup, deliver }) => [pickup, deliver]), start];
    const targets = goal < 0 ? nodes : [...nodes, goal];
    const rows = new Map([...new Set(nodes)].map((source) => [source, this.sweep(source, targets, counts)]));
    return new Stops(
      nodes,
      nodes.map((source) => rows.get(source) as number[]),
    );
  }

  follow(errand: Errand, stops: Stops, order: ArrayLike<number>, counts: SearchCounts): Answer {
    return followOrder(this.map, this.pathfinder, errand, stops, order, counts);
  }

  /** Dijkstra, until every target is settled. */
  private sweep(source: number, targets: readonly number[], counts: SearchCounts): number[] {
    const { network, state, open, isWanted } = this;
    for (const target of targets) isWanted[target] = 1;
    state.begin(source);
    open.clear();
    open.push(source, 0);
    for (let wanted = new Set(targets).size; wanted > 0 && open.size > 0; ) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      state.settle(node);
      wanted -= isWanted[node];
      for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
        const next = network.target(node, edge);
        const distance = state.distance[node] + network.cost(edge, next);
        state.relaxations++;
        if (!state.improves(next, distance)) continue;
        state.distance[next] = distance;
        state.reach(next, node);
        open.push(next, distance);
      }
    }
    for (const target of targets) isWanted[target] = 0;
    addCounts(counts, state);
    return targets.map((target) => (state.isSettled(target) ? state.distance[target] : Infinity));
  }
}

/** The tour through the stops in that order; "no path" if a leg of it has none. */
export function followOrder(
  map: AnyMap,
  pathfinder: Search,
  { start, goal }: Errand,
  stops: Stops,
  order: ArrayLike<number>,
  counts: SearchCounts,
): Answer {
  if (!stops.isPossible(order)) return { status: 'no-path', cost: null, path: null, ...counts };
  const path: Place[] = [map.placeOf(start)];
  let cost = 0;
  let here = start;
  for (const next of [...Array.from(order, (stop) => stops.nodes[stop]), ...(goal < 0 ? [] : [goal])]) {
    const leg = pathfinder.find(here, next);
    addCounts(counts, leg);
    for (const place of (leg.path as Place[]).slice(1)) path.push(place);
    cost += leg.cost as number;
    here = next;
  }
  return { status: 'ok', cost, path, ...counts };
}

export function addCounts(
  total: SearchCounts,
  { expanded, relaxations }: Pick<Answer, 'expanded' | 'relaxations'>,
): void {
  total.expanded += expanded ?? 0;
  total.relaxations += relaxations ?? 0;
}
