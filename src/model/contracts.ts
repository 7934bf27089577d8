/** Column and row, counted from the top left. */
export type Cell = readonly [x: number, y: number];

/** A cell on a grid; a node's name on a graph. */
export type Place = Cell | string;

export const CORNER_RULES = ['cut', 'no-squeeze', 'no-cut'] as const;
export type CornerRule = (typeof CORNER_RULES)[number];

export interface Movement {
  readonly orthogonal: number;
  /** `null` means four directions. */
  readonly diagonal: number | null;
  readonly corners: CornerRule;
}

/** What a map has beyond blocked cells and floor. */
export interface MapFeatures {
  /** Cells, or a graph's edges, differ in cost. */
  readonly costs: boolean;
  /** A grid has one-way cells, or a graph is directed. */
  readonly lanes: boolean;
  /** A grid has walls between cells. */
  readonly walls: boolean;
  readonly guards: boolean;
  /** Some edge costs less than nothing. */
  readonly negative: boolean;
}

export interface GridMap {
  readonly type: 'grid';
  readonly name: string;
  readonly features: MapFeatures;
  readonly width: number;
  readonly height: number;
  readonly movement: Movement;
  /** What entering the cell multiplies a move's cost by; `Infinity` if blocked or off the map. */
  cost(x: number, y: number): number;
  /** Every legal move from a place, with its cost. */
  neighbors(place: Place): [Cell, number][];
}

/** On a map of hexagons or diamonds, nodes are named by their cells. */
export interface GraphMap<Name extends Place = string> {
  readonly type: 'graph';
  readonly name: string;
  readonly features: MapFeatures;
  /** Every edge that leaves a place, with its cost. */
  neighbors(place: Place): [Name, number][];
}

export type PathMap = GridMap | GraphMap;

export const GUARANTEES = ['optimal', 'fewest-steps', 'any-angle', 'valid'] as const;
export type Guarantee = (typeof GUARANTEES)[number];

/** All that an answer is held to. */
export interface Pledge {
  readonly guarantee: Guarantee;
  /** Beyond that, a path costs at most this many times the optimum. */
  readonly bound?: number;
}

interface Effort {
  /** Settled vertices, start and goal included; `null` if the algorithm settles none. */
  expanded: number | null;
  /** Edges examined. */
  relaxations: number | null;
}

export type Answer = Effort &
  (
    | { status: 'ok'; cost: number; path: Place[] }
    | { status: 'no-path' | 'negative-cycle'; cost: null; path: null }
  );

export interface Pathfinder {
  /** Throws if the start or the goal is blocked or not on the map. */
  find(start: Place, goal: Place): Answer;
  /** The cost alone, or `null` where `find` gives no path. */
  cost(start: Place, goal: Place): number | null;
  /** Writes the x, y pairs of `find`'s path, and returns their number: 0 where there is no path. Throws if the buffer is too short. */
  findInto(start: Cell, goal: Cell, buffer: Int32Array): number;
}

export function formatPlace(place: Place): string {
  return typeof place === 'string' ? place : `[${place[0]},${place[1]}]`;
}

export function samePlace(a: Place, b: Place): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : a[0] === b[0] && a[1] === b[1];
}

/** Costs are sums of floats in differing orders, so they agree to nine digits, not to the bit; or within a known `error`. */
export function costsAgree(a: number, b: number, error = 0): boolean {
  if (!Number.isFinite(a) || !Number.isFinite(b)) return a === b;
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b)) + error;
}
