import type { Cell, GraphMap, GridMap, Guarantee, PathMap } from './contracts.js';
import type { ParameterTable, Params } from './parameters.js';

type PlaceOn<Map extends PathMap> = Map extends GridMap ? Cell : Map extends GraphMap ? string : never;

type Step<Place> = Place extends Cell ? Place | { readonly x: number; readonly y: number } : Place;

/** The path lists every place from start to goal; `null` means that there is none. */
type Found<Place> =
  readonly Step<Place>[] | { path: readonly Step<Place>[] | null; expanded?: number } | null;

export type PluginFinder<Place, Native> = {
  /** Untimed, before each call. */
  reset?(): void;
} & (
  | {
      /** Timed. */
      find(start: Place, goal: Place): Found<Place>;
    }
  | {
      /** Timed. */
      find(start: Place, goal: Place): Native;
      /** Untimed, once after each call. It may convert the answer, but not search. */
      read(answer: Native, start: Place, goal: Place): Found<Place>;
    }
);

/**
 * The default export of a file given to `--plugin`. `Plugin<GridMap>` is one that takes only grids.
 * `Native` is what `find` returns, where there is a `read`.
 */
export interface Plugin<Map extends PathMap = PathMap, Native = unknown> {
  name: string;
  guarantee: Guarantee;
  /** Those that may follow its name in `--algorithms`. Without this, any may. */
  parameters?: ParameterTable;
  /** Returns why it cannot keep its promise on this map, if so. */
  unsupported?(map: PathMap, params: Params): string | false | null | undefined;
  /** Timed apart from the queries. */
  prepare(
    map: Map,
    params: Params,
  ): PluginFinder<PlaceOn<Map>, Native> | Promise<PluginFinder<PlaceOn<Map>, Native>>;
}

/** A plug-in for many agents at once. Its map has four directions, and every move on it costs 1. */
export interface AgentsPlugin<Map extends PathMap = PathMap>
  extends Pick<Plugin, 'name' | 'parameters' | 'unsupported'> {
  solves: 'agents';
  guarantee: 'optimal' | 'valid';
  /** Timed apart from `solve`. */
  prepare(map: Map, params: Params): CrowdFinder<PlaceOn<Map>> | Promise<CrowdFinder<PlaceOn<Map>>>;
}

/** For each agent, its place at each time step; `null` to give up. */
type Paths<Place> = readonly (readonly Step<Place>[])[] | null;

interface CrowdFinder<Place> {
  /** Untimed, before each call. */
  reset?(): void;
  /** Timed. */
  solve(agents: { start: Place; goal: Place }[]): Paths<Place> | { paths: Paths<Place>; expanded?: number };
}
