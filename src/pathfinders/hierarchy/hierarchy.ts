// A contraction hierarchy (Geisberger et al., 2008) ranks the nodes, and adds shortcuts until every shortest path has
// an equal that only climbs and then only descends. So a query need only search upward from both ends.

/** For one direction of travel: the arcs between each node and those above it, as compressed sparse rows by rank. */
export type Ascents = {
  readonly firstArc: Int32Array;
  readonly uppers: Int32Array;
  readonly costs: Float64Array;
  /** Into `Shortcuts`. */
  readonly ids: Int32Array;
};

/**
 * For each of the top nodes, the hubs that its upward search would need, ascending, with their distances.
 * A node's own entry is its last.
 */
export type Labels = {
  /** One longer than the number of labelled nodes. */
  readonly firstEntry: Int32Array;
  readonly hubs: Int32Array;
  readonly distances: Float64Array;
  /** Two numbers an entry: the id of the first arc toward the hub, and its upper end's entry for that hub. At the hub, -1. */
  readonly steps: Int32Array;
};

/** What each arc stands for. */
export type Shortcuts = {
  /** Two numbers an arc: the ids of its halves; or, for a short one, the complement (~) of its place in `runs`, and its length. */
  readonly parts: Int32Array;
  /** The map's nodes that short arcs pass, less the one that they leave. */
  readonly runs: Int32Array;
  /** By arc: 1 if any of its moves is free: it costs nothing, or so little that a sum can lose it. */
  readonly hasFreeMove: Uint8Array;
};

/** Rank 0 is the top. Where every arc has a twin of the same cost, both directions share their arrays. */
export type Hierarchy = {
  /** By the map's node; -1 for one that is not in the hierarchy. */
  readonly rankOf: Int32Array;
  readonly nodeOf: Int32Array;
  readonly forward: Ascents;
  readonly backward: Ascents;
  readonly forwardLabels: Labels;
  readonly backwardLabels: Labels;
  readonly shortcuts: Shortcuts;
  /** 1 if arcs are twins, or else 0. The arc that is travelled down a backward ascent is `id ^ twinBit`. */
  readonly twinBit: number;
};

/** Sums of the same costs in another order differ by rounding, and must still count as a tie. */
export const TIE = 1 + 1e-13;
