import type { MapFeatures, Place, Position } from './types.js';

/**
 * Every type of map implements this interface, which numbers its places as nodes. It holds only what searches
 * need, because a method cannot be left out of the `core` bundle. `MapTraits` holds the rest.
 */
export interface BaseMap {
  readonly type: string;
  readonly name: string;
  readonly features: MapFeatures;
  readonly hasNegativeEdges: boolean;
  /** If this is false, every move can be made in reverse too, though perhaps at another cost. */
  readonly hasOneWayMoves: boolean;
  /** Nodes are numbered from 0, and the count includes the blocked ones. */
  readonly nodeCount: number;
  isOpen(node: number): boolean;
  placeOf(node: number): Place;
  /** Returns the node at a place, even if the node is blocked, or -1 if there is none. */
  find(place: Place): number;
  /** Returns the open node at a place, or throws an `InputError` in which `role` names the place. */
  nodeAt(place: Place, role: string): number;
  /** Returns a place's position, even if the place is blocked, or `undefined` if the map has none for it. */
  position(place: Place): Position | undefined;
  /** Returns every legal move from a place, with its cost. */
  neighbors(place: Place): [Place, number][];
  forEachSuccessor(node: number, visit: (next: number) => void): void;
  forEachPredecessor(node: number, visit: (previous: number) => void): void;
}
