import type { Cell, GraphMap, GridMap, GuaranteeKind, PathMap } from '../maps/types.js';
import type { ParameterTable, Params } from '../util/parameters.js';

type PlaceOn<Map extends PathMap> = Map extends GridMap ? Cell : Map extends GraphMap ? string : never;

type PathStep<Place> = Place extends Cell ? Place | { readonly x: number; readonly y: number } : Place;

/** The path lists every place from start to goal; `null` means that there is none. */
type FindResult<Place> =
  readonly PathStep<Place>[] | { path: readonly PathStep<Place>[] | null; expanded?: number } | null;

export type PluginFinder<Place, Native> = {
  /** `reset` runs before each `find`, and is not timed. */
  reset?(): void;
} & (
  | {
      /** `find` is timed. */
      find(start: Place, goal: Place): FindResult<Place>;
    }
  | {
      /** `find` is timed. */
      find(start: Place, goal: Place): Native;
      /** `read` runs once after each `find`, and is not timed. It may convert the answer, but not search. */
      read(answer: Native, start: Place, goal: Place): FindResult<Place>;
    }
);

/**
 * A plug-in is the default export of a file given to `--plugin`. A `Plugin<GridMap>` takes only grids.
 * `Native` is what `find` returns, where there is a `read`.
 */
export interface Plugin<Map extends PathMap = PathMap, Native = unknown> {
  name: string;
  guarantee: GuaranteeKind;
  /** These parameters may follow the plug-in's name in `--algorithms`. Without a table, any parameter may. */
  parameters?: ParameterTable;
  /** Returns the reason, if the plug-in cannot keep its guarantee on this map. */
  unsupported?(map: PathMap, params: Params): string | false | null | undefined;
  /** `prepare` is timed apart from the queries. */
  prepare(
    map: Map,
    params: Params,
  ): PluginFinder<PlaceOn<Map>, Native> | Promise<PluginFinder<PlaceOn<Map>, Native>>;
}

/** This plug-in moves many agents at once. Its map has four directions, and every move costs 1. */
export interface AgentsPlugin<Map extends PathMap = PathMap>
  extends Pick<Plugin, 'name' | 'parameters' | 'unsupported'> {
  solves: 'agents';
  guarantee: 'optimal' | 'valid';
  /** `prepare` is timed apart from `solve`. */
  prepare(map: Map, params: Params): AgentsFinder<PlaceOn<Map>> | Promise<AgentsFinder<PlaceOn<Map>>>;
}

/** Each agent's path has its place at each time step; `null` means that the solver gives up. */
type Paths<Place> = readonly (readonly PathStep<Place>[])[] | null;

interface AgentsFinder<Place> {
  /** `reset` runs before each `solve`, and is not timed. */
  reset?(): void;
  /** `solve` is timed. */
  solve(agents: { start: Place; goal: Place }[]): Paths<Place> | { paths: Paths<Place>; expanded?: number };
}
