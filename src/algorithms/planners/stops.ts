// The planners that search over orders share a table of leg costs, and a few ways to change an order.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer, Place } from '../../maps/types.js';
import type { Random } from '../../util/random.js';
import type { PathSearch } from '../pathfinders/algorithm.js';
import { astarFast } from '../pathfinders/fast/astar-fast.js';
import { BucketQueue, chooseBuckets } from '../search/bucket-queue.js';
import { type Network, networkOf } from '../search/network.js';
import type { SearchCounts } from '../search/path.js';
import { type SearchObserver, SearchState } from '../search/search-state.js';
import type { TourQuery } from './planner.js';

/**
 * A stop table holds the cost of every leg of a tour. Quest `q` has the stops `2q`, its pickup, and `2q + 1`,
 * its delivery. An order lists all the stops. The number `count` stands for the start as a source, and for
 * the end as a target.
 */
export class StopTable {
  readonly count: number;
  /**
   * Counts the places that each stop can reach. Where roads are one-way, a tour must go from higher counts to
   * lower.
   */
  readonly reachCounts: number[];
  readonly meanLeg: number;
  private readonly costs: Float64Array;
  /** A missing leg costs more than any real tour, but a finite amount, so that orders can still be ranked. */
  private readonly missingLegCost: number;
  private readonly isCarried: Uint8Array;

  /**
   * `nodes` ends with the start. A row of `table` has the costs to `nodes`, and then to the goal if there is
   * one.
   */
  constructor(
    readonly nodes: readonly number[],
    table: readonly number[][],
  ) {
    const count = nodes.length - 1;
    const costs = table.flatMap((row) => [...row.slice(0, count), row[count + 1] ?? 0]);
    const real = costs.filter(Number.isFinite);
    const total = real.reduce((sum, cost) => sum + cost, 0);
    this.count = count;
    this.reachCounts = table.map((row) => row.filter(Number.isFinite).length);
    this.meanLeg = total / Math.max(1, real.length);
    this.missingLegCost = 2 * total || 1;
    this.costs = Float64Array.from(costs, (cost) => Math.min(cost, this.missingLegCost));
    this.isCarried = new Uint8Array(count / 2);
  }

  leg(from: number, to: number): number {
    return this.costs[from * (this.count + 1) + to];
  }

  /** Returns the cost that going by way of `stop` adds to a leg. */
  detour(from: number, stop: number, to: number): number {
    return this.leg(from, stop) + this.leg(stop, to) - this.leg(from, to);
  }

  costOf(order: ArrayLike<number>): number {
    let [total, here] = [0, this.count];
    for (let index = 0; index < order.length; index++) {
      total += this.leg(here, order[index]);
      here = order[index];
    }
    return total + this.leg(here, this.count);
  }

  isFeasible(order: ArrayLike<number>): boolean {
    return this.costOf(order) < this.missingLegCost;
  }

  /** Makes the first of each quest's two positions in the order its pickup, and the second its delivery. */
  fixPrecedence(order: Int32Array): Int32Array {
    const { isCarried } = this;
    for (let index = 0; index < order.length; index++) {
      const quest = order[index] >> 1;
      order[index] = 2 * quest + isCarried[quest];
      isCarried[quest] ^= 1;
    }
    return order;
  }

  randomOrder(random: Random): Int32Array {
    return this.fixPrecedence(random.shuffle(Int32Array.from({ length: this.count }, (_, stop) => stop)));
  }

  /**
   * Returns a feasible order if one exists: the given order, with each point of no return put off until it is
   * safe.
   */
  makeFeasible(order: Int32Array): Int32Array {
    return this.isFeasible(order)
      ? order
      : this.fixPrecedence(
          Int32Array.from([...order].sort((a, b) => this.reachCounts[b] - this.reachCounts[a])),
        );
  }
}

/** Takes the stop at `from` out, and puts it back at `to`. */
export function relocate(order: Int32Array, from: number, to: number): void {
  const stop = order[from];
  const step = from < to ? 1 : -1;
  for (let index = from; index !== to; index += step) order[index] = order[index + step];
  order[to] = stop;
}

/** Reverses the stops from index `a` to index `b`. */
export function reverse(order: Int32Array, a: number, b: number): void {
  for (let low = Math.min(a, b), high = Math.max(a, b); low < high; low++, high--) {
    const stop = order[low];
    order[low] = order[high];
    order[high] = stop;
  }
}

/** Makes one random change: it moves a stop or reverses a segment. */
export function mutate(order: Int32Array, random: Random): void {
  const change = random.below(2) === 0 ? relocate : reverse;
  change(order, random.below(order.length), random.below(order.length));
}

/** Computes the costs of the legs between a tour's stops, and turns an order of the stops into a path. */
export class LegSearch {
  private readonly network: Network;
  private readonly state: SearchState;
  private readonly open: BucketQueue;
  private readonly isTarget: Uint8Array;
  private readonly pathfinder: PathSearch;

  constructor(private readonly map: DiscreteMap) {
    this.network = networkOf(map);
    this.state = new SearchState(map);
    this.open = new BucketQueue(chooseBuckets(map, false));
    this.isTarget = new Uint8Array(map.nodeCount);
    this.pathfinder = astarFast.open(map, undefined, {});
  }

  observe(observer: SearchObserver | null): void {
    this.state.observer = observer;
    this.pathfinder.state.observer = observer;
  }

  /** One search from each distinct place finds the costs to all the others. */
  buildStopTable({ start, quests, goal }: TourQuery, counts: SearchCounts): StopTable {
    const nodes = [...quests.flatMap(({ pickup, deliver }) => [pickup, deliver]), start];
    const targets = goal < 0 ? nodes : [...nodes, goal];
    const rows = new Map(
      [...new Set(nodes)].map((source) => [source, this.costsFrom(source, targets, counts)]),
    );
    return new StopTable(
      nodes,
      nodes.map((source) => rows.get(source) as number[]),
    );
  }

  follow(tour: TourQuery, stops: StopTable, order: ArrayLike<number>, counts: SearchCounts): Answer {
    return followOrder(this.map, this.pathfinder, tour, stops, order, counts);
  }

  /** Runs Dijkstra's algorithm until every target is settled. */
  private costsFrom(source: number, targets: readonly number[], counts: SearchCounts): number[] {
    const { network, state, open, isTarget } = this;
    for (const target of targets) isTarget[target] = 1;
    state.begin(source);
    open.clear();
    open.push(source, 0);
    for (let targetsLeft = new Set(targets).size; targetsLeft > 0 && open.size > 0; ) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      state.settle(node);
      targetsLeft -= isTarget[node];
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
    for (const target of targets) isTarget[target] = 0;
    addCounts(counts, state);
    return targets.map((target) => (state.isSettled(target) ? state.distance[target] : Infinity));
  }
}

/** Returns the tour through the stops in the given order, or "no path" if one of its legs has none. */
export function followOrder(
  map: DiscreteMap,
  pathfinder: PathSearch,
  { start, goal }: TourQuery,
  stops: StopTable,
  order: ArrayLike<number>,
  counts: SearchCounts,
): Answer {
  if (!stops.isFeasible(order)) return { status: 'no-path', cost: null, path: null, ...counts };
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
