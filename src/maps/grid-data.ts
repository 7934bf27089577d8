import type { Stagger } from './stagger.js';
import type { Movement } from './types.js';

export interface Terrain {
  readonly cost: number;
  /** This mask has the directions in which the cell may be left. */
  readonly exits: number;
}

/** A portal goes one way, between two nodes. */
export interface PortalEdge {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
}

/** This plain data defines a grid, and can be sent to another process. */
export interface GridData {
  readonly type: 'grid';
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly movement: Movement;
  /** The first terrain is `WALL`, and no other terrain is blocked. */
  readonly terrains: readonly Terrain[];
  /** Each node has an index into `terrains`. */
  readonly cells: Uint16Array;
  readonly guards: readonly number[];
  /**
   * Each node has a mask of the straight directions in which a wall stands beside it. A grid with no such
   * wall has no array.
   */
  readonly walls?: Uint8Array;
  /**
   * The portals are sorted by their ends, and no two have the same ends. A portal can be taken only while
   * both its ends are open. A grid with no portal has no list.
   */
  readonly portals?: readonly PortalEdge[];
  /**
   * A blocked cell that a change opens gets this terrain, which counts as occurring on the map from the
   * start.
   */
  readonly openedWall?: number;
  /**
   * Only a unit of several cells has a footprint. `cells` and `guards` then describe the unit's places, which
   * are what algorithms search.
   */
  readonly footprint?: Footprint;
}

export interface Footprint {
  /** The unit covers this many cells each way, and its place is the top left one. */
  readonly size: number;
  /**
   * The footprint keeps the level's own cells, guards and walls. A place that straddles a wall is blocked, so
   * the places need no walls.
   */
  readonly levelCells: Uint16Array;
  readonly guards: readonly number[];
  readonly walls?: Uint8Array;
}

/**
 * The cells are hexagons or staggered diamonds. `grid` holds their terrain by column and row, but the grid's
 * moves do not apply to them.
 */
export interface HexGrid {
  readonly stagger: Stagger;
  readonly grid: GridData;
}
