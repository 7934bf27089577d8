import type { AnyMap, DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { answerOf, PathBuffer, type SearchCounts } from './path.js';

/**
 * An observer records a search for `trace`. A search that keeps no distances passes none, and each of its
 * parents is one move away.
 */
export interface SearchObserver {
  reached(node: number, parent: number, distance?: number): void;
  settled(node: number): void;
  /** On a mesh, the search is about to settle a polygon that this root sees between these two points of an edge. */
  saw?(rootX: number, rootY: number, rightX: number, rightY: number, leftX: number, leftY: number): void;
}

/** Holds the counts of the last search, and the search's observer. */
export class SearchStats implements SearchCounts {
  /** The observer is set only for an untimed call. */
  observer: SearchObserver | null = null;
  expanded = 0;
  relaxations = 0;
  /** A real-time search has the time of its slowest step here. */
  slowestStepMs?: number;
}

/** A search tree records the parent from which each node was reached. */
export class SearchTree extends SearchStats {
  readonly parent: Int32Array;
  /** A path on a mesh is not a list of nodes, so a search there does not use the buffer. */
  readonly pathBuffer: PathBuffer;

  constructor(map: AnyMap) {
    super();
    this.parent = new Int32Array(map.nodeCount);
    this.pathBuffer = new PathBuffer(map as DiscreteMap);
  }

  /** The start is the only node that is its own parent. */
  begin(start: number): void {
    this.parent[start] = start;
    this.expanded = 0;
    this.relaxations = 0;
  }

  failure(status: 'no-path' | 'negative-cycle' = 'no-path'): Answer {
    return { status, cost: null, path: null, expanded: this.expanded, relaxations: this.relaxations };
  }

  pathTo(goal: number): PathBuffer {
    const { parent, pathBuffer } = this;
    pathBuffer.length = 0;
    pathBuffer.push(goal);
    for (let node = goal; parent[node] !== node; node = parent[node]) pathBuffer.push(parent[node]);
    pathBuffer.reverseFrom(0);
    return pathBuffer;
  }

  answer(goal: number): Answer {
    return answerOf(this.pathTo(goal), this);
  }
}

/** A visitor reads these figures of the search that calls it. */
export interface Progress {
  /** Returns the cost of the path to the node that has just been settled. A search that ranks paths by their steps may return any measure that grows with them. */
  costTo(node: number): number;
  /** Returns a cost that no path which the search has yet to find can beat. */
  boundAt(node: number): number;
}

/** A search tells its visitor of each node that it settles, and stops when `visit` returns true. */
export interface Visitor {
  /** A search asks this before it settles a node, so one that needs no further node has not given up. */
  givesUp(): boolean;
  visit(node: number, progress: Progress): boolean;
}

export const MAX_GENERATION = 2 ** 30 - 2;

/**
 * This search tree also keeps distances. Generation stamps let a new query start without clearing any array.
 */
export class SearchState extends SearchTree implements Progress {
  readonly distance: Float64Array;
  /**
   * A node's stamp is `generation` if this query has reached it, one more if settled, and less if untouched.
   */
  private readonly stamps: Int32Array;
  private generation = 0;

  constructor(map: AnyMap) {
    super(map);
    this.distance = new Float64Array(map.nodeCount);
    this.stamps = new Int32Array(map.nodeCount);
  }

  override begin(start: number): void {
    super.begin(start);
    if (this.generation >= MAX_GENERATION) {
      this.stamps.fill(0);
      this.generation = 0;
    }
    this.generation += 2;
    this.distance[start] = 0;
    this.reach(start, start);
  }

  costTo(node: number): number {
    return this.distance[node];
  }

  /** A visitor wants only nodes whose estimate is 0, and those are settled in order of distance. */
  boundAt(node: number): number {
    return this.distance[node];
  }

  isReached(node: number): boolean {
    return this.stamps[node] >= this.generation;
  }

  isSettled(node: number): boolean {
    return this.stamps[node] > this.generation;
  }

  /** Returns whether the node is unsettled and `distance` is the best yet seen for it. */
  improves(node: number, distance: number): boolean {
    const stamp = this.stamps[node];
    return stamp < this.generation || (stamp === this.generation && distance < this.distance[node]);
  }

  /**
   * The caller writes the distance, because V8 would allocate it as an argument whenever this call is not
   * inlined.
   */
  reach(node: number, parent: number): void {
    this.stamps[node] = this.generation;
    this.parent[node] = parent;
    this.observer?.reached(node, parent, this.distance[node] || undefined);
  }

  settle(node: number): void {
    this.stamps[node] = this.generation + 1;
    this.expanded++;
    this.observer?.settled(node);
  }
}
