import type { Hash } from 'node:crypto';
import type { DiscreteMap } from '../map.js';
import type { ChangeTarget, Movement, Place } from '../types.js';

/**
 * The traits of a map answer the questions whose answers depend on its type, so that other folders need not
 * ask what the type is. `traitsOf` returns them.
 */
export interface MapTraits {
  /** A map whose places are cells has this many columns and rows. */
  readonly size: { readonly width: number; readonly height: number } | undefined;
  /** Only a grid of square cells has rules of movement here. */
  readonly movement: Movement | null;
  /** A place is a node's name, and not an `[x, y]` pair. */
  readonly hasNamedPlaces: boolean;
  /** Every place has an x and a y, from which A* can estimate distances. */
  readonly hasPositions: boolean;
  /** A map without positions has advice here on how to add them. */
  readonly adviceOnPositions: string | undefined;
  /** A map that often lacks a path for a reason that a user would not guess has that reason here. */
  readonly adviceOnNoPath: string | undefined;

  /** Counts the cells in the rows of the map's JSON definition, and the items in its longest list. */
  definitionSize(): { cells: number; items: number };
  /** Stored runs hold the hash, so the bytes that are added must never change. */
  addToHash(hash: Hash): void;
  /** Returns the `map` of the `prepare` message that a program is sent. */
  toMessage(): object;

  /**
   * Returns the whole path that these waypoints stand for, or why they stand for none of at most `maxPlaces`. The
   * path is not checked. `avoid` and `countsSteps` are needed only to tell a portal from a walk between its ends.
   */
  fillIn(
    waypoints: Place[],
    avoid: readonly Place[],
    maxPlaces: number,
    countsSteps: boolean,
  ): Place[] | string;

  /** Returns the map for a unit that covers `size` cells each way, or `undefined` if the map takes no such unit. */
  withUnitSize(size: number): DiscreteMap | undefined;
}

/** These traits serve changes and agents, which a mesh does not take. */
export interface DiscreteTraits extends MapTraits {
  /** Returns what an `update` message has beside its two lists, so that a program need not know the map's rules. */
  toUpdateMessage(opened: readonly ChangeTarget[], touched: readonly number[]): object;
  /** Returns why a straight move is not simply one time step, or `undefined` if it is. */
  whyMovesAreNotSteps(): string | undefined;
  /** Returns the map on which every straight move costs 1. The nodes keep their numbers. */
  withUnitCosts(): DiscreteMap;

  /** Returns the places where an agent can stand once these targets have been opened. */
  placesOpenedBy(targets: readonly ChangeTarget[]): Place[];
}
