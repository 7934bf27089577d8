// This file holds the types of maps, places and answers that the library exports, and compares places and
// costs.

/** A cell is a column and a row, counted from the top left. */
export type Cell = readonly [x: number, y: number];

/** A place is a cell on a grid, or a node's name on a graph. */
export type Place = Cell | string;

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
  /** A grid has guards, which are walkable cells that no diagonal may have as a side cell. */
  readonly guards: boolean;
  /** Some edge has a negative cost. */
  readonly negative: boolean;
}

export interface GridMap {
  readonly type: 'grid';
  readonly name: string;
  readonly features: MapFeatures;
  readonly width: number;
  readonly height: number;
  readonly movement: Movement;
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
}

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

export type Answer = SearchCounts &
  (
    | { status: 'ok'; cost: number; path: Place[] }
    | { status: 'no-path' | 'negative-cycle'; cost: null; path: null }
  );

export interface Pathfinder {
  /** Throws if the start or the goal is blocked or not on the map. */
  find(start: Place, goal: Place): Answer;
  /** Returns only the cost, or `null` where `find` gives no path. */
  cost(start: Place, goal: Place): number | null;
  /**
   * Writes the x, y pairs of `find`'s path and returns their number, which is 0 if there is no path. Throws
   * if the buffer is too short.
   */
  findInto(start: Cell, goal: Cell, buffer: Int32Array): number;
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
