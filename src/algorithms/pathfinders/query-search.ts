// This file puts a query to a search, in the simplest way that the query allows.

import { whileAvoiding } from '../../maps/avoid.js';
import type { DiscreteMap } from '../../maps/map.js';
import { plainQuery } from '../../maps/query.js';
import type { Answer, MovementRange, Place, Query } from '../../maps/types.js';
import type { RegionIndex } from '../search/region-index.js';
import { RangeCollector, Target } from '../search/target.js';
import type { Algorithm, PathSearch } from './algorithm.js';

/** The caller must have checked that the algorithm has the abilities that a call needs. */
export class QuerySearch {
  private regions: RegionIndex | undefined;
  /** A search that can repair its last one keeps that one's goal here, with the nodes that were touched since. */
  private last: { readonly goal: number; touched: readonly number[] } | undefined;

  constructor(
    readonly map: DiscreteMap,
    readonly algorithm: Algorithm,
    readonly search: PathSearch,
    readonly limit: number | undefined,
  ) {}

  /** If this is false, the algorithm must be prepared again after a change to the map. */
  get canUpdate(): boolean {
    return this.search.update !== undefined || this.algorithm.followsChanges === true;
  }

  /** Follows a change to the moves of the `touched` nodes. */
  update(touched: readonly number[]): void {
    this.regions = undefined;
    this.search.update?.(touched);
    if (this.last) this.last.touched = [...new Set([...this.last.touched, ...touched])];
  }

  /** The query's first goal is `goal`. A plain route has no query. */
  find(start: Place, goal: Place, query: Query | undefined, limit = this.limit): Answer {
    const { map, search } = this;
    const from = map.nodeAt(start, 'start');
    if (query === undefined && limit === undefined) {
      const to = map.nodeAt(goal, 'goal');
      return search.repair ? this.findOrRepair(from, to) : search.find(from, to);
    }
    this.last = undefined;
    const asked = query ?? plainQuery(map, goal);
    if (asked.closest) this.regions ??= this.algorithm.indexRegions?.(map);
    return whileAvoiding(map, asked.avoid, () => this.findWhileAvoiding(from, asked, limit));
  }

  reach(start: Place, cost: number): MovementRange {
    const { map, search } = this;
    const collector = new RangeCollector(map, cost, this.limit);
    search.flood?.(map.nodeAt(start, 'start'), collector);
    return collector.answer(search.state);
  }

  private findOrRepair(start: number, goal: number): Answer {
    const { search, last } = this;
    this.last = { goal, touched: [] };
    const mayRepair = last?.goal === goal && last.touched.length > 0;
    return (mayRepair && search.repair?.(start, last.touched)) || search.find(start, goal);
  }

  private findWhileAvoiding(start: number, query: Query, limit: number | undefined): Answer {
    const { map, search } = this;
    const { goals, range, closest } = query;
    const isPlain = goals.length === 1 && range === 0 && !closest && limit === undefined;
    if (isPlain || search.findTarget === undefined) return this.cheapestOf(start, goals);
    const target = new Target(map, query, limit);
    if (closest) this.regions?.widen(target, start);
    return search.findTarget(start, target);
  }

  /** Searches for each goal in turn. */
  private cheapestOf(start: number, goals: readonly Place[]): Answer {
    const { map, search } = this;
    const { state } = search;
    let best: Answer | undefined;
    for (const goal of goals) {
      const earlierStepMs = best && state.slowestStepMs;
      const answer = search.find(start, map.find(goal));
      if (earlierStepMs) state.slowestStepMs = Math.max(earlierStepMs, state.slowestStepMs ?? 0);
      if (answer.status === 'negative-cycle') return answer;
      const expanded = answer.expanded === null ? null : answer.expanded + (best?.expanded ?? 0);
      const relaxations = answer.relaxations === null ? null : answer.relaxations + (best?.relaxations ?? 0);
      if (best === undefined || (answer.cost ?? Infinity) < (best.cost ?? Infinity)) best = answer;
      best.expanded = expanded;
      best.relaxations = relaxations;
    }
    return best as Answer;
  }
}
