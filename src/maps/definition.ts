import type { Direction } from './directions.js';
import type { Stagger } from './stagger.js';
import type { Cell, CornerRule, Point } from './types.js';

/** An entry is a cost, `null` for a blocked cell, or a cost with the only directions in which the cell may be left. */
export type LegendEntry = number | null | { cost?: number; exits?: readonly Direction[] };

export interface GridDefinition {
  type: 'grid';
  name?: string;
  description?: string;
  rows: readonly string[];
  legend?: Record<string, LegendEntry>;
  movement?: { orthogonal?: number; diagonal?: number | null; corners?: CornerRule };
  guards?: readonly Cell[];
  /** Each wall stands between two cells that share a side. */
  walls?: readonly (readonly [Cell, Cell])[];
  /** A portal costs 1 and goes one way, unless it says otherwise. */
  portals?: readonly { from: Cell; to: Cell; cost?: number; twoWay?: boolean }[];
}

/** A map of hexagons or diamonds is written as rows, and loads as a graph of its cells. */
export interface HexGridDefinition extends Omit<GridDefinition, 'guards' | 'walls' | 'portals'> {
  stagger: Stagger;
}

export interface GraphDefinition {
  type: 'graph';
  name?: string;
  description?: string;
  directed?: boolean;
  edges: readonly (readonly [from: string | number, to: string | number, cost: number])[];
  nodes?: Record<string, readonly [x: number, y: number]>;
}

/** The walkable area is the union of the polygons, less the obstacles. Both may be concave, and may overlap. */
export interface OutlinedMeshDefinition {
  type: 'mesh';
  name?: string;
  description?: string;
  polygons: readonly (readonly Point[])[];
  obstacles?: readonly (readonly Point[])[];
}

/** A finished mesh keeps its own polygons, which list indices into `vertices`. */
export interface IndexedMeshDefinition {
  type: 'mesh';
  name?: string;
  description?: string;
  vertices: readonly Point[];
  polygons: readonly (readonly number[])[];
  /** Without this list, polygons that share an edge are adjacent. */
  adjacent?: readonly (readonly number[])[];
  /** A mesh that was made of a grid has the grid's size. */
  grid?: { width: number; height: number };
}

export type MeshDefinition = OutlinedMeshDefinition | IndexedMeshDefinition;

/** A JSON map file holds one of these definitions, or a `MeshDefinition`. */
export type MapDefinition = GridDefinition | GraphDefinition;
export type AnyDefinition = MapDefinition | MeshDefinition;

export const UP_AXES = ['x', 'y', 'z'] as const;
export type UpAxis = (typeof UP_AXES)[number];

/** These options supply what a map file may leave unsaid. */
export interface MapOptions {
  /** Walkable cells have this value in a matrix. For an image it is `light` or `dark`. */
  walkable?: number | string;
  /** These layers of a Tiled or LDtk map hold the walls. */
  collisionLayer?: string | readonly string[];
  /** These mark a wall: Tiled properties, in place of `collides`, or the enum tags of LDtk tiles. */
  collisionProperty?: string | readonly string[];
  /** This Tiled property holds a tile's cost, in place of `cost`. It may name a member, as in `terrain.cost`. */
  costProperty?: string;
  /** In Tiled or LDtk, this decides whether a cell with no tile on any layer is floor or blocked. */
  empty?: 'floor' | 'blocked';
  /** This selects one level of an LDtk project. */
  level?: string;
  /** Each entry is `SYMBOL=COST` or `SYMBOL=wall`. A legend applies to text, a matrix or LDtk. */
  legend?: string | readonly string[];
  /** Makes a mesh of a grid, or of a Tiled level's exact shapes. */
  asMesh?: boolean;
  /** This axis of an OBJ file points up. */
  upAxis?: UpAxis;
  /** In an OBJ file, floors that touch are joined if their heights differ by no more than this. */
  maxStep?: number;
  /** Loads a doubtful file all the same, with a warning that says what was assumed. */
  lenient?: boolean;
}

/** An ignored item is a part of the file that had no effect on the map. */
export interface Ignored {
  readonly what: string;
  /** The advice is the flag that would make the item count. */
  readonly advice?: string;
}
