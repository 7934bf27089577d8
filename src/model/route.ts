import type { Cell, Place } from './contracts.js';

export interface Quest {
  readonly name: string;
  readonly pickup: Place;
  readonly deliver: Place;
}

/** A cell of a grid, or all the edges from one node of a graph to another. */
export type Passage = Cell | readonly [from: Place, to: Place];

export interface Change {
  /** It applies once the agent has made this many moves in all. */
  readonly after: number;
  readonly block: readonly Passage[];
  readonly open: readonly Passage[];
  readonly quests: readonly Quest[];
  /** Names of quests. */
  readonly cancel: readonly string[];
}

export interface Trip {
  readonly start: Place;
  readonly goal: Place;
}

export interface Tour {
  readonly start: Place;
  /** `null` if it may end anywhere. */
  readonly goal: Place | null;
  readonly quests: readonly Quest[];
}

/** A trip, if it never has a quest, or else a tour, on a map that changes under way. */
export interface Journey extends Tour {
  /** In the order in which they apply. */
  readonly changes: readonly Change[];
}

export type Named<Route> = Route & { readonly name: string };

/** Agents that move at once, and must not collide. */
export interface Crowd {
  readonly agents: readonly Trip[];
}
