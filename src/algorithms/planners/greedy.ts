import { type DiscreteMap, discreteFromData } from '../../maps/map.js';
import { Regions } from '../../maps/regions.js';
import type { Answer } from '../../maps/types.js';
import { answerOf, PathBuffer, type SearchCounts } from '../search/path.js';
import type { SearchObserver, SearchStats } from '../search/search-state.js';
import type { TourQuery, TourSearch } from './planner.js';
import { addCounts } from './stops.js';

export interface LegFinder {
  /** The counts are those of the last leg. */
  readonly state: SearchStats;
  /** Returns a path to whichever target the search finds first, or `null`. `isFirst` marks a tour's first leg. */
  findLeg(start: number, targets: readonly number[], isFirst: boolean): PathBuffer | null;
}

/**
 * The planner always goes to the nearest target. The targets are the pickups, and the deliveries of carried
 * quests.
 */
export class GreedyTour implements TourSearch {
  slowestStepMs: number | undefined;
  private readonly pathBuffer: PathBuffer;

  constructor(
    private readonly map: DiscreteMap,
    private readonly legs: LegFinder,
  ) {
    this.pathBuffer = new PathBuffer(map);
  }

  plan(tour: TourQuery): Answer {
    const counts = { expanded: 0, relaxations: 0 };
    return answerOf(this.order(tour, counts) === undefined ? null : this.pathBuffer, counts);
  }

  observe(observer: SearchObserver | null): void {
    this.legs.state.observer = observer;
  }

  /**
   * Returns the stops in the order served, numbered as in `StopTable`, or `undefined` if there is no tour.
   */
  order(tour: TourQuery, counts: SearchCounts): number[] | undefined {
    const { map } = this;
    this.slowestStepMs = undefined;
    const order = this.walk(tour, counts);
    if (order !== undefined || !map.hasOneWayMoves) return order;
    // A greedy tour can take a one-way move too soon. Only after such a failure is it worth finding the regions.
    // They are found on a new map object, because a graph keeps the predecessors that it first listed.
    return this.walk(tour, counts, new Regions(discreteFromData(map.data)).regionOf);
  }

  /** With `regionOf`, the stops of the earliest region go first, since no move leads back to it. */
  private walk(
    { start, quests, goal }: TourQuery,
    counts: SearchCounts,
    regionOf?: Int32Array,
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
      const targets = [...new Set([...waiting].map(nodeOf))];
      const earliest = regionOf && Math.min(...targets.map((node) => regionOf[node]));
      here = this.advance(
        here,
        targets.filter((node) => regionOf?.[node] === earliest),
        counts,
      );
    }
    return undefined;
  }

  /** Extends the path to the first target reached, and returns that target, or -1. */
  private advance(from: number, targets: readonly number[], counts: SearchCounts): number {
    const { legs, pathBuffer } = this;
    const leg = legs.findLeg(from, targets, pathBuffer.length === 1);
    addCounts(counts, legs.state);
    if (legs.state.slowestStepMs !== undefined)
      this.slowestStepMs = Math.max(this.slowestStepMs ?? 0, legs.state.slowestStepMs);
    if (leg === null) return -1;
    for (let index = 1; index < leg.length; index++) pathBuffer.push(leg.nodes[index]);
    return leg.nodes[leg.length - 1];
  }
}
