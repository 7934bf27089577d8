import type { Answer, Guarantee } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import type { ParameterTable, Params } from '../model/parameters.js';
import type { PathView } from '../search/path.js';
import type { SearchStats } from '../search/search-state.js';

/** An algorithm prepared for one map. It owns its search state, and may be asked any number of times. */
export interface Search {
  readonly state: SearchStats;
  find(start: number, goal: number): Answer;
  /** On the fast engines: the same search, which allocates nothing. `null` if there is no path. */
  findPath?(start: number, goal: number): PathView | null;
  /** Mends the last search, for the same goal, after the moves from `touched` have changed. */
  repair?(start: number, touched: readonly number[]): Answer;
}

/** What an algorithm works out from a map beforehand. Typed arrays and numbers only, so that it can cross to a fresh process. */
export type Index = { readonly [part: string]: ArrayBufferView | Index | number | boolean };

/** Hears now and then what share of an index has been built. It may throw, to end the building. */
export type OnProgress = (share: number) => void;

/** Building found out that it would take a time out of all proportion. The message says why. */
export class OutOfProportion extends Error {}

export interface Algorithm {
  readonly id: string;
  readonly guarantee: Guarantee;
  readonly parameters?: ParameterTable;
  /** It reads the map as it goes, so it need not be prepared again after a change. */
  readonly followsChanges?: boolean;
  /** Where the promise depends on the map. */
  guaranteeOn?(map: AnyMap): Guarantee;
  /** Why it cannot keep its promise on this map, if so. */
  unsupported(map: AnyMap): string | undefined;
  /** The costly part of preparing, done once for a map. It may throw `OutOfProportion`. */
  build?(map: AnyMap, onProgress: OnProgress, params: Params<number>): Index;
  /** `index` is what `build` gave for this map. A search only reads it. */
  open(map: AnyMap, index: Index | undefined, params: Params<number>): Search;
}

export const NO_NEGATIVE_EDGES: Pick<Algorithm, 'unsupported'> = {
  unsupported: (map: AnyMap): string | undefined =>
    map.type === 'graph' && map.hasNegativeEdges
      ? 'the graph has negative edges; use bellman-ford'
      : undefined,
};
