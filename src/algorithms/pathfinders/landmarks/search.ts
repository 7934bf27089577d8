// This search is A* with landmarks, to the nearest of any number of goals. It reads the map's edges as it goes.

import type { Adjacency } from '../../../maps/graph.js';
import type { DiscreteMap } from '../../../maps/map.js';
import { doubled, INITIAL_CAPACITY } from '../../search/arrays.js';
import { BucketQueue, chooseBuckets } from '../../search/bucket-queue.js';
import { type Network, networkOf } from '../../search/network.js';
import type { PathBuffer } from '../../search/path.js';
import { SearchState, type Visitor } from '../../search/search-state.js';
import { edgeOnward } from './chains.js';
import { LandmarkEstimate } from './estimate.js';
import type { LiveTable } from './live-table.js';

/** The queue's ring has room for this many buckets. */
const BUCKETS = 4000;

/** In this search tree, a node's parent may be a whole chain away. */
class ChainTree extends SearchState {
  /** The way from a node's parent begins with this one of the parent's edges, counted from 0. */
  readonly exits: Int32Array;
  /** A grid has no chains. */
  readonly graph: Adjacency | null;

  constructor(map: DiscreteMap) {
    super(map);
    this.graph = map.type === 'graph' ? map.data : null;
    this.exits = new Int32Array(map.nodeCount);
  }

  override pathTo(goal: number): PathBuffer {
    const { graph, parent, pathBuffer } = this;
    if (graph === null) return super.pathTo(goal);
    pathBuffer.length = 0;
    let end = goal;
    for (; parent[end] !== end; end = parent[end]) {
      const mark = pathBuffer.length;
      let previous = parent[end];
      for (let node = graph.targets[graph.firstEdge[previous] + this.exits[end]]; node !== end; ) {
        pathBuffer.push(node);
        const next = graph.targets[edgeOnward(graph, previous, node)];
        previous = node;
        node = next;
      }
      pathBuffer.push(end);
      pathBuffer.reverseFrom(mark);
    }
    pathBuffer.push(end);
    pathBuffer.reverseFrom(0);
    return pathBuffer;
  }
}

export class LandmarkSearch {
  readonly state: ChainTree;
  protected readonly network: Network;
  /** The goals are marked here, and so is the start once it is settled. No walk along a chain passes them. */
  protected readonly isStop: Uint8Array;
  private readonly estimate: LandmarkEstimate;
  private readonly open: BucketQueue;
  /** The queue takes keys up to this much above its first. A landmark's bound can leap by any amount. */
  private readonly keyRange: number;
  /** An open node waits here if its key is out of the queue's range, or not below the next goal's bound. */
  private waiting = new Int32Array(INITIAL_CAPACITY);
  private waitingCount = 0;
  private leastWaitingKey = Infinity;

  /** Every estimate is multiplied by `scale`, which is at most 1. */
  constructor(
    map: DiscreteMap,
    readonly table: LiveTable,
    scale = 1,
  ) {
    // The keys crowd closer than those of a plain search, so the buckets are narrower.
    const width = chooseBuckets(map, false).width / 2;
    this.keyRange = BUCKETS * width;
    this.open = new BucketQueue({ width, maxIncrement: this.keyRange, sorted: true });
    this.state = new ChainTree(map);
    this.network = networkOf(map);
    this.estimate = new LandmarkEstimate(map, table.current, scale);
    this.isStop = new Uint8Array(map.nodeCount);
  }

  /** Returns the nearest goal, or -1 if there is none or the visitor has given up. */
  reachAny(start: number, goals: readonly number[], visitor: Visitor | null = null): number {
    const { isStop, estimate } = this;
    estimate.begin(this.table.current);
    for (let index = 0; index < goals.length; index++) {
      isStop[goals[index]] = 1;
      this.addAnchors(goals[index]);
    }
    try {
      return this.search(start, visitor);
    } finally {
      isStop[start] = 0;
      for (let index = 0; index < goals.length; index++) isStop[goals[index]] = 0;
    }
  }

  /** A goal within a chain has no distances of its own, so its anchors are the ends from which it can be reached. */
  private addAnchors(goal: number): void {
    const { rowOf, ends } = this.table.current;
    if (rowOf[goal] >= 0) {
      this.estimate.addAnchor(goal, rowOf[goal], 0);
      return;
    }
    const graph = this.state.graph as Adjacency;
    const { firstEdge, targets, weights } = graph;
    for (let side = 0; side < 2; side++) {
      const junction = ends[2 * ~rowOf[goal] + side];
      for (let first = firstEdge[junction]; first < firstEdge[junction + 1]; first++) {
        let cost = 0;
        for (let edge = first, previous = junction; edge >= 0 && rowOf[targets[edge]] === rowOf[goal]; ) {
          const node = targets[edge];
          cost += weights[edge];
          if (node === goal) this.estimate.addAnchor(goal, rowOf[junction], cost);
          edge = edgeOnward(graph, previous, node);
          previous = node;
        }
      }
    }
  }

  private search(start: number, visitor: Visitor | null): number {
    const { state, open, isStop } = this;
    state.begin(start);
    open.clear();
    this.waitingCount = 0;
    this.leastWaitingKey = Infinity;
    for (let node = start; node >= 0; node = this.nextToSettle()) {
      if (visitor?.givesUp()) return -1;
      state.settle(node);
      visitor?.visit(node, state);
      if (isStop[node] === 1) return node;
      isStop[start] = 1;
      this.expand(node);
      if (node === start) this.boundAnchors();
    }
    return -1;
  }

  /** Follows each edge, and any chain that it enters, as far as a junction or a goal. */
  protected expand(node: number): void {
    const { network, state, isStop } = this;
    const { rowOf } = this.table.current;
    const begin = network.firstEdge(node);
    for (let first = begin, end = network.endEdge(node); first < end; first++) {
      let distance = state.distance[node];
      let next = node;
      let edge = first;
      while (edge >= 0) {
        const previous = next;
        next = network.target(previous, edge);
        distance += network.cost(edge, next);
        state.relaxations++;
        if (rowOf[next] >= 0 || isStop[next] === 1) break;
        edge = edgeOnward(state.graph as Adjacency, previous, next);
      }
      if (edge < 0 || !state.improves(next, distance)) continue;
      state.distance[next] = distance;
      state.exits[next] = first - begin;
      state.reach(next, node);
      this.enqueue(next);
    }
  }

  protected enqueue(node: number): void {
    const { estimate, open } = this;
    if (this.isStop[node] === 1) estimate.value = 0;
    else estimate.compute(this.table.current.rowOf[node]);
    const key = this.state.distance[node] + estimate.value;
    if (key < estimate.nextBound && key <= open.firstKey + this.keyRange) {
      open.push(node, key);
      return;
    }
    if (this.waitingCount === this.waiting.length) this.waiting = doubled(this.waiting);
    this.waiting[this.waitingCount++] = node;
    if (key < this.leastWaitingKey) this.leastWaitingKey = key;
  }

  /** Returns -1 if no node is left that may lead to a goal. */
  private nextToSettle(): number {
    const { state, open } = this;
    do {
      while (open.size > 0) {
        const node = open.pop();
        if (!state.isSettled(node)) return node;
      }
    } while (this.refill());
    return -1;
  }

  /** Gives the waiting nodes new keys, after activating a goal if one is due. Returns false if none can go on. */
  private refill(): boolean {
    const { state, open, estimate, waiting, waitingCount } = this;
    const least = Math.min(this.leastWaitingKey, estimate.nextBound);
    if (waitingCount === 0 || least === Infinity) return false;
    if (least === estimate.nextBound) estimate.activate();
    open.clear();
    open.firstKey = least;
    this.waitingCount = 0;
    this.leastWaitingKey = Infinity;
    // A node that goes on waiting is written at or before the place from which it was read.
    for (let index = 0; index < waitingCount; index++)
      if (!state.isSettled(waiting[index])) this.enqueue(waiting[index]);
    return true;
  }

  /** The start may lie within a chain, so the anchors get their bounds from the nodes that it leads to. */
  private boundAnchors(): void {
    const { estimate, waiting } = this;
    for (let index = 0; index < this.waitingCount; index++)
      if (this.isStop[waiting[index]] === 0) estimate.boundThrough(waiting[index], this.state.distance);
  }
}
