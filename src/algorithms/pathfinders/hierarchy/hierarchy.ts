// A contraction hierarchy (Geisberger et al., 2008) ranks the nodes, and adds shortcuts until every shortest
// path has an equal that first only goes up and then only goes down. So a query need only search upward from
// both endpoints. This file defines the stored index.

/**
 * An upward graph holds the arcs between each node and the nodes above it, for one direction of travel, as
 * compressed sparse rows by rank.
 */
export type UpwardGraph = {
  readonly firstArc: Int32Array;
  readonly targets: Int32Array;
  readonly costs: Float64Array;
  /** The ids index into `Shortcuts`. */
  readonly ids: Int32Array;
};

/**
 * Each of the top nodes has a label: the hubs that its upward search would need, in ascending order, with
 * their distances. A node's own entry is the last of its label.
 */
export type HubLabels = {
  /** This array is one longer than the number of labelled nodes. */
  readonly firstEntry: Int32Array;
  readonly hubs: Int32Array;
  readonly distances: Float64Array;
  /**
   * Each entry has two numbers: the id of the first arc toward the hub, and the entry for that hub in the
   * label of the arc's upper end. Both are -1 at the hub itself.
   */
  readonly steps: Int32Array;
};

/** These tables unpack an arc into the moves that it stands for. */
export type Shortcuts = {
  /**
   * Each arc has two numbers: the ids of its halves or, for a short arc, the complement (~) of its offset in
   * `runs` and its length.
   */
  readonly parts: Int32Array;
  /** A run lists the map's nodes that a short arc passes, without the node that the arc leaves. */
  readonly runs: Int32Array;
  /** An arc's flag is 1 if any of its moves costs nothing, or so little that a sum can lose it. */
  readonly hasFreeMove: Uint8Array;
};

/**
 * Rank 0 is the top. If every arc has a twin, a reverse arc of the same cost, both directions share their
 * arrays.
 */
export type Hierarchy = {
  /** Maps a node of the map, or after `rankSubgraph` of the subgraph, to its rank or to -1. */
  readonly rankOf: Int32Array;
  /** Maps a rank to its node of the map. */
  readonly nodeOf: Int32Array;
  readonly forward: UpwardGraph;
  readonly backward: UpwardGraph;
  readonly forwardLabels: HubLabels;
  readonly backwardLabels: HubLabels;
  readonly shortcuts: Shortcuts;
  /** The bit is 1 if arcs have twins, and 0 otherwise. A path goes down a backward arc as `id ^ twinBit`. */
  readonly twinBit: number;
};

/** Sums of the same costs in another order differ by rounding, and must still count as a tie. */
export const TIE_FACTOR = 1 + 1e-13;
