// RDMO builds a pickup-and-delivery tour greedily. Each leg is one A* search that heads for all the open
// targets at once and penalises turns.

import type { AnyMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { BucketQueue, chooseBuckets } from '../search/bucket-queue.js';
import { admissibleWeights, Heuristic, leastCostPerLength } from '../search/heuristics.js';
import { type Network, networkOf } from '../search/network.js';
import { answerOf, PathBuffer, type SearchCounts } from '../search/path.js';
import { type SearchObserver, SearchState } from '../search/search-state.js';
import type { TourQuery, TourSearch } from './planner.js';
import { addCounts, LegSearch } from './stops.js';

/**
 * The planner always goes to the nearest target. The targets are the pickups, and the deliveries of carried
 * quests.
 */
export class Rdmo implements TourSearch {
  readonly legs: LegSearch;
  private readonly search: TurnPenaltySearch;
  private readonly pathBuffer: PathBuffer;

  constructor(
    private readonly map: AnyMap,
    turnWeight?: number,
  ) {
    this.search = new TurnPenaltySearch(map, turnWeight);
    this.pathBuffer = new PathBuffer(map);
    this.legs = new LegSearch(map);
  }

  plan(tour: TourQuery): Answer {
    const counts = { expanded: 0, relaxations: 0 };
    return answerOf(this.order(tour, counts) === undefined ? null : this.pathBuffer, counts);
  }

  observe(observer: SearchObserver | null): void {
    this.search.state.observer = observer;
    this.legs.observe(observer);
  }

  /**
   * Returns the stops in the order served, numbered as in `StopTable`, or `undefined` if there is no tour.
   */
  order(tour: TourQuery, counts: SearchCounts): number[] | undefined {
    const order = this.walk(tour, counts);
    // A greedy tour can take a one-way move too soon. Only after such a failure is it worth computing which
    // stops reach which.
    return (
      order ??
      (this.map.hasOneWayMoves
        ? this.walk(tour, counts, this.legs.buildStopTable(tour, counts).reachCounts)
        : undefined)
    );
  }

  private walk(
    { start, quests, goal }: TourQuery,
    counts: SearchCounts,
    reachCounts?: readonly number[],
  ): number[] | undefined {
    const nodeOf = (stop: number): number =>
      stop % 2 === 0 ? quests[stop >> 1].pickup : quests[stop >> 1].deliver;
    const waiting = new Set(quests.map((_, quest) => 2 * quest));
    const order: number[] = [];
    this.pathBuffer.length = 0;
    this.pathBuffer.push(start);
    for (let here = start; here >= 0; ) {
      // Iterating a set also visits what is added meanwhile, so a delivery at its own pickup is served too.
      for (const stop of waiting) {
        if (nodeOf(stop) !== here) continue;
        waiting.delete(stop);
        order.push(stop);
        if (stop % 2 === 0) waiting.add(stop + 1);
      }
      if (waiting.size === 0) return goal < 0 || this.advance(here, [goal], counts) >= 0 ? order : undefined;
      const maxReach = reachCounts && Math.max(...[...waiting].map((stop) => reachCounts[stop]));
      const safe = [...waiting].filter((stop) => reachCounts?.[stop] === maxReach);
      here = this.advance(here, [...new Set(safe.map(nodeOf))], counts);
    }
    return undefined;
  }

  /** Extends the path to the first target reached, and returns that target, or -1. */
  private advance(from: number, targets: readonly number[], counts: SearchCounts): number {
    const { search, pathBuffer } = this;
    const reached = search.reachAny(from, targets, pathBuffer.length > 1);
    addCounts(counts, search.state);
    const mark = pathBuffer.length;
    for (let node = reached; node >= 0 && node !== from; node = search.state.parent[node])
      pathBuffer.push(node);
    pathBuffer.reverseFrom(mark);
    return reached;
  }
}

/**
 * RDMO's A* heads for all its targets at once. A step after a turn through θ weighs 1 + (θ/π)² times its
 * length.
 */
class TurnPenaltySearch {
  readonly state: SearchState;
  private readonly network: Network;
  private readonly nearest: NearestTargetHeuristic;
  private readonly open: BucketQueue;
  private readonly isTarget: Uint8Array;
  /** Headings are in half turns. An unknown heading is NaN, which counts as going straight. */
  private readonly edgeHeadings: Float32Array;
  private readonly nodeHeadings: Float32Array;

  constructor(
    map: AnyMap,
    private readonly turnWeight = 1,
  ) {
    const { width, maxIncrement } = chooseBuckets(map, true);
    this.network = networkOf(map);
    this.state = new SearchState(map);
    this.nearest = new NearestTargetHeuristic(map);
    // Turns make keys fractional, and can double the weight of a step.
    this.open = new BucketQueue({ width, maxIncrement: 2 * maxIncrement, sorted: true });
    this.isTarget = new Uint8Array(map.nodeCount);
    this.edgeHeadings = edgeHeadings(map, this.network);
    this.nodeHeadings = new Float32Array(map.nodeCount);
  }

  /**
   * Returns the first target reached, or -1. With `keepsHeading`, the search starts with the heading of its
   * last arrival at `start`.
   */
  reachAny(start: number, targets: readonly number[], keepsHeading: boolean): number {
    if (!keepsHeading) this.nodeHeadings[start] = Number.NaN;
    this.nearest.setGoals(targets);
    for (const target of targets) this.isTarget[target] = 1;
    const reached = this.search(start);
    for (const target of targets) this.isTarget[target] = 0;
    return reached;
  }

  private search(start: number): number {
    const { network, state, open, nearest, isTarget, edgeHeadings, nodeHeadings, turnWeight } = this;
    state.begin(start);
    open.clear();
    open.firstKey = nearest.estimate(start);
    open.push(start, open.firstKey);
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      state.settle(node);
      if (isTarget[node] === 1) return node;

      for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
        const next = network.target(node, edge);
        state.relaxations++;
        if (state.isSettled(next)) continue;
        const headingChange = Math.abs(edgeHeadings[edge] - nodeHeadings[node]);
        const turn = headingChange > 0 ? 1 - Math.abs(1 - headingChange) : 0;
        const distance = state.distance[node] + network.cost(edge, next) * (1 + turnWeight * turn * turn);
        if (!state.improves(next, distance)) continue;
        state.distance[next] = distance;
        state.reach(next, node);
        nodeHeadings[next] = edgeHeadings[edge];
        open.push(next, distance + nearest.estimate(next));
      }
    }
    return -1;
  }
}

function edgeHeadings(map: AnyMap, network: Network): Float32Array {
  if (map.type === 'grid') return Float32Array.from(network.directions, (direction) => direction / 4);
  const { firstEdge, targets, coordinates } = map.data;
  const headings = new Float32Array(targets.length).fill(Number.NaN);
  for (let node = 0; coordinates !== null && node < map.nodeCount; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const dx = coordinates[2 * targets[edge]] - coordinates[2 * node];
      const dy = coordinates[2 * targets[edge] + 1] - coordinates[2 * node + 1];
      if (dx !== 0 || dy !== 0) headings[edge] = Math.atan2(dy, dx) / Math.PI;
    }
  }
  return headings;
}

/** This heuristic gives the least of `astar`'s estimates to several targets. */
class NearestTargetHeuristic extends Heuristic {
  private readonly coordinates: Float64Array | null = null;
  private readonly height: number = 0;
  private readonly major: number = 0;
  private readonly minor: number = 0;
  /** The array holds each target's x and y, interleaved. */
  private points = new Float64Array();

  constructor(private readonly map: AnyMap) {
    super();
    if (map.type === 'grid') {
      this.height = map.height;
      ({ major: this.major, minor: this.minor } = admissibleWeights(map));
    } else if (map.data.coordinates !== null) {
      this.coordinates = map.data.coordinates;
      this.major = leastCostPerLength(map, map.data.coordinates);
    }
  }

  setGoal(goal: number): void {
    this.setGoals([goal]);
  }

  setGoals(targets: readonly number[]): void {
    const { map, coordinates } = this;
    const pointOf = (node: number): readonly number[] =>
      map.type === 'grid' ? map.placeOf(node) : [...(coordinates?.subarray(2 * node, 2 * node + 2) ?? [])];
    this.points = Float64Array.from(targets.flatMap(pointOf));
  }

  protected compute(node: number): void {
    const { coordinates, points, height, major, minor } = this;
    let least = Infinity;
    if (coordinates !== null) {
      const x = coordinates[2 * node];
      const y = coordinates[2 * node + 1];
      for (let at = 0; at < points.length; at += 2) {
        const squared = (points[at] - x) * (points[at] - x) + (points[at + 1] - y) * (points[at + 1] - y);
        if (squared < least) least = squared;
      }
      this.value = major * Math.sqrt(least);
    } else if (height > 0) {
      const x = (node / height) | 0;
      for (let at = 0; at < points.length; at += 2) {
        const dx = Math.abs(points[at] - x);
        const dy = Math.abs(points[at + 1] - (node - x * height));
        const estimate = dx > dy ? major * dx + minor * dy : major * dy + minor * dx;
        if (estimate < least) least = estimate;
      }
      this.value = least;
    }
  }
}
