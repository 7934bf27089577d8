import type { DiscreteMap } from '../../maps/map.js';
import {
  ABILITIES,
  type Ability,
  type Answer,
  type FlowField,
  type GuaranteeKind,
} from '../../maps/types.js';
import type { Parameter, ParameterTable, Params } from '../../util/parameters.js';
import type { PathView } from '../search/path.js';
import type { RegionIndex } from '../search/region-index.js';
import type { SearchStats, Visitor } from '../search/search-state.js';
import type { Target } from '../search/target.js';

/** A search is an algorithm prepared for one map. It owns its state, and answers any number of queries. */
export interface PathSearch {
  readonly state: SearchStats;
  find(start: number, goal: number): Answer;
  /** The fast engines offer the same search without allocation. The result is `null` if there is no path. */
  findPath?(start: number, goal: number): PathView | null;
  /** A search for an algorithm that supports `range` and `closest` has this method, which also keeps to a limit. */
  findTarget?(start: number, target: Target): Answer;
  /** A search for an algorithm that supports `reach` can settle nodes by their cost from the start. */
  flood?(start: number, visitor: Visitor): void;
  /** A search for an algorithm that supports `field` has this method. */
  field?(goal: number): FlowField;
  /**
   * Repairs what the search has precomputed, after the moves from the `touched` nodes have changed in the map itself.
   * The search then answers as a newly prepared one would.
   */
  update?(touched: readonly number[]): void;
  /** Repairs the last search, for the same goal, after the moves from the `touched` nodes have changed. */
  repair?(start: number, touched: readonly number[]): Answer;
}

/**
 * An index is what an algorithm precomputes from a map. It holds only typed arrays and numbers, so that it
 * can be sent to another process.
 */
export type Index = { readonly [part: string]: ArrayBufferView | Index | number | boolean };

/** The callback is told now and then what share of an index has been built. It may throw to end the build. */
export type OnProgress = (share: number) => void;

/** A build throws this error when it finds that it would take far too long. The message says why. */
export class TooLargeError extends Error {}

/** An algorithm must be defined without a spread or an unmarked call, or a bundler keeps it in games that never use it. */
export interface Algorithm {
  readonly id: string;
  readonly guarantee: GuaranteeKind;
  readonly parameters?: ParameterTable;
  /** An algorithm that follows changes reads the map as it searches, so a change needs at most its `update`. */
  readonly followsChanges?: boolean;
  /** The algorithm has these abilities besides those that `abilitiesOf` works out. */
  readonly supports?: readonly Ability[];
  /** An algorithm has this method if its guarantee depends on the map. */
  guaranteeOn?(map: DiscreteMap): GuaranteeKind;
  /** Returns why the algorithm cannot keep its guarantee on the map, or `undefined` if it can. */
  unsupported(map: DiscreteMap): string | undefined;
  /** Does the costly part of preparation, once for each map. A build that would take far too long throws. */
  build?(map: DiscreteMap, onProgress: OnProgress, params: Params<number>): Index;
  /** An algorithm with this method need not flood a region to find its closest place. The first such query calls it. */
  indexRegions?(map: DiscreteMap): RegionIndex;
  /** `index` is what `build` returned for this map. Only a search's `update` may write to the index. */
  open(map: DiscreteMap, index: Index | undefined, params: Params<number>): PathSearch;
}

/** Any algorithm can search for each of several goals in turn, and any that follows changes can avoid places. */
export function abilitiesOf({
  supports = [],
  followsChanges,
}: Pick<Algorithm, 'supports' | 'followsChanges'>): Ability[] {
  return ABILITIES.filter(
    (ability) => ability === 'goals' || (ability === 'avoid' && followsChanges) || supports.includes(ability),
  );
}

/** Without a limit, a search goes on until it has an answer. */
export const LIMIT_PARAMETER: Parameter = { min: 1, max: 1e9, integer: true };

export function refuseNegativeEdges(map: DiscreteMap): string | undefined {
  return map.hasNegativeEdges ? 'the graph has negative edges; use bellman-ford' : undefined;
}
