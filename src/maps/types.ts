// This file holds the types of maps, places and answers that the library exports, and compares places and
// costs.

/** A cell is a column and a row, counted from the top left. */
export type Cell = readonly [x: number, y: number];

/** A point is any x and y on a mesh. */
export type Point = readonly [x: number, y: number];

/** A place is a cell on a grid, a point on a mesh, or a node's name on a graph. */
export type Place = Cell | string;

/** A position is the x and y from which distances are measured. On a grid it is the cell itself. */
export type Position = readonly [x: number, y: number];

export const CORNER_RULES = ['cut', 'no-squeeze', 'no-cut'] as const;
export type CornerRule = (typeof CORNER_RULES)[number];

export interface Movement {
  readonly orthogonal: number;
  /** A diagonal cost of `null` means that moves go in four directions. */
  readonly diagonal: number | null;
  readonly corners: CornerRule;
}

/** The features say what a map has beyond blocked cells and floor. */
export interface MapFeatures {
  /** Cells, or a graph's edges, differ in cost. */
  readonly costs: boolean;
  /** A grid has one-way cells, or a graph is directed. */
  readonly lanes: boolean;
  /** A grid has walls between cells. */
  readonly walls: boolean;
  /** A grid has portals. */
  readonly portals: boolean;
  /** A grid has guards, which are walkable cells that no diagonal may have as a side cell. */
  readonly guards: boolean;
  /** Some edge has a negative cost. */
  readonly negative: boolean;
}

/** A portal is one move from a cell to any other, which costs exactly `cost`. */
export interface Portal {
  readonly from: Cell;
  readonly to: Cell;
  readonly cost: number;
}

export interface GridMap {
  readonly type: 'grid';
  readonly name: string;
  readonly features: MapFeatures;
  readonly width: number;
  readonly height: number;
  readonly movement: Movement;
  /** A portal that goes both ways is listed once for each way. */
  readonly portals: readonly Portal[];
  /**
   * Returns the factor on the cost of a move into the cell, or `Infinity` if the cell is blocked or off the
   * map.
   */
  cost(x: number, y: number): number;
  /** Returns every legal move from a place, with its cost. */
  neighbors(place: Place): [Cell, number][];
}

/** On a map of hexagons or diamonds, nodes are named by their cells. */
export interface GraphMap<Name extends Place = string> {
  readonly type: 'graph';
  readonly name: string;
  readonly features: MapFeatures;
  /** Returns every edge that leaves a place, with its cost. */
  neighbors(place: Place): [Name, number][];
  /** Returns a place's x and y, or `undefined` if the graph has no coordinates. */
  position(place: Place): Position | undefined;
}

/** A navigation mesh covers the walkable area with convex polygons. */
export interface MeshMap {
  readonly type: 'mesh';
  readonly name: string;
  readonly features: MapFeatures;
  readonly vertices: readonly Point[];
  /** A polygon lists the indices of its vertices, counter-clockwise where y grows upward. */
  readonly polygons: readonly (readonly number[])[];
  /** `adjacent[p][i]` is the polygon across the edge from vertex `i` of polygon `p` to its next, or -1 for a wall. */
  readonly adjacent: readonly (readonly number[])[];
}

/** These maps have `neighbors`. Code that also takes meshes says `PathMap | MeshMap`. */
export type PathMap = GridMap | GraphMap;

export const GUARANTEES = ['optimal', 'fewest-steps', 'any-angle', 'valid'] as const;
export type GuaranteeKind = (typeof GUARANTEES)[number];

/** An answer is verified against this guarantee and this bound. */
export interface Guarantee {
  readonly guarantee: GuaranteeKind;
  /** With a bound, a path also costs at most this many times the optimum. */
  readonly bound?: number;
}

interface SearchCounts {
  /**
   * The count is of settled vertices, with the start and the goal; it is `null` if the algorithm settles
   * none.
   */
  expanded: number | null;
  /** A relaxation is an edge that the search examined. */
  relaxations: number | null;
}

export const DISTANCES = ['chebyshev', 'manhattan', 'euclidean'] as const;
export type Distance = (typeof DISTANCES)[number];

/** A query says where a path may end, and what it must keep out of. */
export interface Query<Where extends Place = Place> {
  /** The path may end at any of the goals. */
  readonly goals: readonly Where[];
  /** The path may also end at any place within this distance of a goal. */
  readonly range: number;
  /** If no such place can be reached, the path ends at a reachable place that is nearest to a goal. */
  readonly closest: boolean;
  /** `range` and `closest` measure in this way, straight through any walls. */
  readonly distance: Distance;
  /** These places count as blocked. The start is never among them. */
  readonly avoid: readonly Where[];
}

export const QUERY_ABILITIES = ['goals', 'range', 'closest', 'avoid'] as const;
/** A pathfinder says which of these it supports: the parts of a query, movement ranges, and a field from one search. */
export const ABILITIES = [...QUERY_ABILITIES, 'reach', 'field'] as const;
export type Ability = (typeof ABILITIES)[number];

export interface FindOptions extends Partial<Query> {
  /** The search gives up once it has expanded this many vertices. */
  readonly limit?: number;
}

export type Answer = SearchCounts &
  (
    | {
        status: 'ok';
        cost: number;
        path: Place[];
        /** With `closest`, the path ends this far from being in range. */
        shortBy?: number;
      }
    | { status: 'no-path' | 'negative-cycle'; cost: null; path: null }
    // A search that gave up has the path to the nearest place that it found, on a map that has positions.
    | { status: 'gave-up'; cost: null; path: Place[] | null }
  );

/** A movement range lists the places that a unit can reach at a given cost, with its start. */
export interface MovementRange extends SearchCounts {
  /** A search that gave up lists only some of the places. */
  status: 'ok' | 'gave-up';
  places: Place[];
}

/** A flow field leads from every place to one goal. Later searches do not change it. */
export interface FlowField extends SearchCounts {
  /** Returns the next place on a shortest path, or `null` at the goal and where there is no path. */
  next(place: Place): Place | null;
  /** Returns the whole path from a place, or `null` if there is none. */
  path(start: Place): Place[] | null;
}

/** Each method throws if the algorithm does not take what it is asked. */
export interface Pathfinder {
  /**
   * Throws if the start or a goal is not on the map, or is blocked. With `range` or `closest`, a goal may be
   * blocked. `goal` is a goal whether or not `options.goals` lists it.
   */
  find(start: Place, goal: Place, options?: FindOptions): Answer;
  /** Returns only the cost, or `null` where `find` gives none. */
  cost(start: Place, goal: Place, options?: FindOptions): number | null;
  /**
   * Writes the x, y pairs of `find`'s path and returns their number, which is 0 if there is no path. Throws
   * if the buffer is too short.
   */
  findInto(start: Cell, goal: Cell, buffer: Int32Array, options?: FindOptions): number;
  /** Finds the places that cost at most `cost` to reach. */
  reach(start: Place, cost: number): MovementRange;
  field(goal: Place): FlowField;
  /**
   * Changes this pathfinder's own copy of the map, and repairs what it has precomputed or else prepares again.
   * If the method throws, nothing has changed.
   */
  update(change: Partial<Update>): void;
}

/** A change blocks or opens a cell of a grid, or all the edges from one node of a graph to another. */
export type ChangeTarget = Cell | readonly [from: Place, to: Place];

/** An update first blocks some targets, and then opens some. */
export interface Update<Target = ChangeTarget> {
  readonly block: readonly Target[];
  readonly open: readonly Target[];
}

export function formatPlace(place: Place): string {
  return typeof place === 'string' ? place : `[${place[0]},${place[1]}]`;
}

export function samePlace(a: Place, b: Place): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : a[0] === b[0] && a[1] === b[1];
}

/**
 * Costs are floats summed in differing orders, so they need only agree to nine digits, plus any known
 * `error`.
 */
export function costsAgree(a: number, b: number, error = 0): boolean {
  if (!Number.isFinite(a) || !Number.isFinite(b)) return a === b;
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b)) + error;
}

/** Tells whether a cost or a distance keeps to a limit, as far as rounding lets one tell. */
export function isAtMost(value: number, limit: number): boolean {
  return value <= limit || costsAgree(value, limit);
}
