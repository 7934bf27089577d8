// The verifier reads a map's rules from its raw data, never from the compiled moves that searches use.

import type { DiscreteMap } from '../../maps/map.js';
import type { Place, Update } from '../../maps/types.js';

/** A move between two cells that are far apart is illegal for this reason. */
export const JUMPS = 'jumps between cells that do not touch';

/** The reference search follows these moves. */
export interface Moves {
  readonly nodeCount: number;
  /** Writes the legal moves from a node into `targets` and `costs`, and returns how many there are. */
  listMoves(node: number): number;
  readonly targets: Int32Array;
  readonly costs: Float64Array;
}

/** The rules say where an agent can stand on one map, and what its moves cost. */
export interface Rules extends Moves {
  /** From now on these places count as blocked, in place of any that were avoided before. */
  avoid(places: readonly Place[]): void;
  /** Returns the node at a place, or why an agent cannot stand there. */
  locate(place: Place): number | string;
  /** Returns the cost of one move, or why the move is illegal. */
  moveCost(from: number, to: number): number | string;
  /** Returns the cost of a straight line of any length, or why the line is illegal. */
  lineCost(from: number, to: number): number | string;
  /** Returns the same moves backward, each at its own cost. */
  reversed(): Moves;
}

/**
 * A changed map tracks the changes to a map. Each state is built anew from the original, unlike the live map
 * that planners see.
 */
export interface ChangedMap {
  apply(update: Update, agent?: Place): void;
  build(): DiscreteMap;
}
