import type {
  Ability,
  Place as AnyPlace,
  Cell,
  GraphMap,
  GridMap,
  GuaranteeKind,
  MeshMap,
  PathMap,
  Query,
  Update,
} from '../maps/types.js';
import type { ParameterTable, Params } from '../util/parameters.js';

type PlaceOn<Map extends PathMap | MeshMap> = Map extends GridMap | MeshMap
  ? Cell
  : Map extends GraphMap
    ? string
    : never;

type PathStep<Place> = Place extends Cell ? Place | { readonly x: number; readonly y: number } : Place;

/** A path lists every place from start to goal, or its waypoints; `null` means that there is none. */
type Path<Place> = readonly PathStep<Place>[] | null;

/** `gaveUp` must be `true`, but TypeScript widens that to `boolean` in what `find` returns. */
type GaveUp = { gaveUp: boolean; expanded?: number | null };

/** A search that gives up may return the part of a path that it has. */
type FindResult<Place> =
  Path<Place> | { path: Path<Place>; expanded?: number | null; gaveUp?: boolean } | GaveUp;

export type PluginFinder<Place extends AnyPlace, Native> = {
  /** `reset` runs before each timed call, and is not timed. */
  reset?(): void;
  /**
   * `update` is timed, and is called once the map has changed. It is given the cells of a grid, or the edges of a
   * graph. A plug-in without it is prepared again.
   */
  update?(change: Update<Place extends Cell ? Cell : readonly [from: Place, to: Place]>): void;
  /** A plug-in that supports `reach` lists the places that cost at most `cost`, with the start. `reach` is timed. */
  reach?(
    start: Place,
    cost: number,
  ):
    | readonly PathStep<Place>[]
    | { places: readonly PathStep<Place>[]; expanded?: number | null; gaveUp?: boolean }
    | GaveUp;
  /** A plug-in that supports `field` searches once for all the units. `field` is timed, and `path` may not search. */
  field?(
    goal: Place,
    starts: Place[],
  ): { path(start: Place): FindResult<Place>; expanded?: number | null } | GaveUp;
} & (
  | {
      /** `find` is timed. It is given a query only if the plug-in supports some part of one. */
      find(start: Place, goal: Place, query: Query<Place>): FindResult<Place>;
    }
  | {
      /** `find` is timed. */
      find(start: Place, goal: Place, query: Query<Place>): Native;
      /** `read` runs once after each `find`, and is not timed. It may convert the answer, but not search. */
      read(answer: Native, start: Place, goal: Place): FindResult<Place>;
    }
);

/**
 * A plug-in is the default export of a file given to `--plugin`. A `Plugin<GridMap>` takes only grids,
 * and a `Plugin<MeshMap>` only meshes.
 * `Native` is what `find` returns, where there is a `read`.
 */
export interface Plugin<Map extends PathMap | MeshMap = PathMap, Native = unknown> {
  name: string;
  guarantee: GuaranteeKind;
  /** A route that needs any other ability is `unsupported`. */
  supports?: readonly (Ability | 'update')[];
  /** With `waypoints`, a path lists only the ends of its straight and diagonal runs. Filling them in is not timed. */
  paths?: 'waypoints';
  /** These parameters may follow the plug-in's name in `--algorithms`. Without a table, any parameter may. */
  parameters?: ParameterTable;
  /** Returns the reason, if the plug-in cannot keep its guarantee on this map. */
  unsupported?(map: PathMap | Map, params: Params): string | false | null | undefined;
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
