import type { DiscreteMap } from '../../maps/map.js';
import type { Tour } from '../../maps/route.js';
import type { Answer, Place } from '../../maps/types.js';
import type { Params } from '../../util/parameters.js';
import type { Algorithm, Index } from '../pathfinders/algorithm.js';
import type { SearchObserver } from '../search/search-state.js';

/**
 * A tour query says what is left to do, in nodes. A quest that is being carried has its pickup at the start.
 */
export interface TourQuery {
  readonly start: number;
  readonly quests: readonly { readonly pickup: number; readonly deliver: number }[];
  /** The goal is -1 if the tour may end anywhere. */
  readonly goal: number;
}

export function toTourQuery({ start, goal, quests }: Tour, map: DiscreteMap): TourQuery {
  const nodeAt = (place: Place): number => map.nodeAt(place, 'place');
  return {
    start: nodeAt(start),
    goal: goal === null ? -1 : nodeAt(goal),
    quests: quests.map(({ pickup, deliver }) => ({ pickup: nodeAt(pickup), deliver: nodeAt(deliver) })),
  };
}

export interface TourSearch {
  plan(tour: TourQuery): Answer;
  /** Sets the observer of every search that a plan makes. Each search begins with `reached(start, start)`. */
  observe?(observer: SearchObserver | null): void;
  /** Brings the search up to date after the moves from the `touched` nodes have changed in its map. */
  update?(touched: readonly number[]): void;
  /** A real-time planner has the time of its last plan's slowest step here. */
  readonly slowestStepMs?: number;
}

/** A planner that builds no index reads the map as it goes, so a change needs no new preparation. */
export interface Planner
  extends Pick<Algorithm, 'id' | 'guarantee' | 'parameters' | 'unsupported' | 'build'> {
  readonly summary: string;
  readonly maxQuests: number;
  /** Such a planner runs only when it is named, since it may take far longer than the others. */
  readonly isOptIn?: boolean;
  open(map: DiscreteMap, index: Index | undefined, params: Params<number>): TourSearch;
}
