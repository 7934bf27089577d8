import type { Movement } from './contracts.js';
import type { Stagger } from './stagger.js';

export interface Terrain {
  readonly cost: number;
  /** Mask of the directions in which the cell may be left. */
  readonly exits: number;
}

/** All that defines a grid, as plain data that can cross to another process. */
export interface GridData {
  readonly type: 'grid';
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly movement: Movement;
  /** The first is `WALL`, and no other is blocked. */
  readonly terrains: readonly Terrain[];
  /** Each node's index into `terrains`. */
  readonly cells: Uint16Array;
  readonly guards: readonly number[];
  /** Only where there is one: see `walls.ts`. */
  readonly walls?: Uint8Array;
  /** The terrain of a wall that a change opens. It counts as occurring from the start. */
  readonly openedWall?: number;
  /** For a unit of several cells. `cells` and `guards` are then those of its places, which are what algorithms search. */
  readonly footprint?: Footprint;
}

export interface Footprint {
  /** The unit covers this many cells each way, and its place is the top left one. */
  readonly size: number;
  /** The level's own cells, guards and walls. A place that straddles a wall is blocked, so the places need no walls. */
  readonly ground: Uint16Array;
  readonly guards: readonly number[];
  readonly walls?: Uint8Array;
}

/** Hexagons or diamonds. `grid` holds their terrain by column and row, but its moves are not theirs. */
export interface Board {
  readonly stagger: Stagger;
  readonly grid: GridData;
}
