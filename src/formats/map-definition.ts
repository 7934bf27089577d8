import type { Cell, CornerRule } from '../model/contracts.js';
import type { Direction } from '../model/directions.js';
import type { Stagger } from '../model/stagger.js';

/** A cost, `null` for a blocked cell, or a cost with the only directions in which the cell may be left. */
export type LegendEntry = number | null | { cost?: number; exits?: readonly Direction[] };

export interface GridDefinition {
  type: 'grid';
  name?: string;
  description?: string;
  rows: readonly string[];
  legend?: Record<string, LegendEntry>;
  movement?: { orthogonal?: number; diagonal?: number | null; corners?: CornerRule };
  guards?: readonly Cell[];
  /** Each stands between two cells that share a side. */
  walls?: readonly (readonly [Cell, Cell])[];
}

/** Hexagons or diamonds, written as rows. It loads as a graph of its cells. */
export interface BoardDefinition extends Omit<GridDefinition, 'guards' | 'walls'> {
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

/** What a JSON map file holds. */
export type MapDefinition = GridDefinition | GraphDefinition;

/** What a map file may leave unsaid. */
export interface MapOptions {
  /** In a matrix, the value of the cells that can be walked on; in an image, `light` or `dark`. */
  walkable?: number | string;
  /** In Tiled or LDtk: the layers that hold the walls. */
  collisionLayer?: string | readonly string[];
  /** What marks a wall: in Tiled properties, in place of `collides`; in LDtk enum tags of the tiles. */
  collisionProperty?: string | readonly string[];
  /** In Tiled: the property that holds a tile's cost, in place of `cost`; or a member, as `terrain.cost`. */
  costProperty?: string;
  /** In Tiled or LDtk: what a cell with no tile on any layer is. */
  empty?: 'floor' | 'blocked';
  /** One level of an LDtk project. */
  level?: string;
  /** In text, a matrix or LDtk: entries of the form `SYMBOL=COST` or `SYMBOL=wall`. */
  legend?: string | readonly string[];
  /** Loads a doubtful file all the same, with a warning that says what was assumed. */
  lenient?: boolean;
}
