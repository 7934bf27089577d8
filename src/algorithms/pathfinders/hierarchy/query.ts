// A query on a contraction hierarchy searches upward from both endpoints, finds the node where the searches
// meet most cheaply, and unpacks the shortcuts on the path through that node.

import { doubled, INITIAL_CAPACITY } from '../../search/arrays.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import type { PathBuffer } from '../../search/path.js';
import { SearchStats } from '../../search/search-state.js';
import type { Hierarchy, HubLabels, UpwardGraph } from './hierarchy.js';

/**
 * To run a query, call `begin`, run both upward searches, call `meet`, and then `unpack` if the path is
 * needed.
 */
export class HierarchyQuery {
  readonly stats = new SearchStats();
  readonly forward: UpwardSearch;
  readonly backward: UpwardSearch;
  /** `meet` stores the cost of its path here. */
  cost = Infinity;
  private top = -1;
  private stack = new Int32Array(INITIAL_CAPACITY);
  /** `stripLoops` keeps the last index of each map node here. The array is empty if no move is free. */
  private readonly lastVisit: Int32Array;

  constructor(private readonly hierarchy: Hierarchy) {
    this.forward = new UpwardSearch(hierarchy, 'forward', this.stats);
    this.backward = new UpwardSearch(hierarchy, 'backward', this.stats);
    const { shortcuts, nodeOf } = hierarchy;
    const lastNode = shortcuts.hasFreeMove.includes(1) ? nodeOf.reduce((a, b) => Math.max(a, b)) : -1;
    this.lastVisit = new Int32Array(lastNode + 1).fill(-1);
  }

  begin(): void {
    this.stats.expanded = 0;
    this.stats.relaxations = 0;
    this.forward.clear();
    this.backward.clear();
  }

  /** Finds the node where the two searches meet most cheaply, and returns whether there is a path. */
  meet(): boolean {
    const { forward, backward } = this;
    const { touched, touchedCount } = backward;
    let cost = Infinity;
    let top = -1;
    for (let index = 0; index < touchedCount; index++) {
      const node = touched[index];
      const candidate = forward.distance[node] + backward.distance[node];
      if (candidate >= cost) continue;
      cost = candidate;
      top = node;
    }
    this.cost = cost;
    this.top = top;
    return top >= 0;
  }

  /** Appends the map's nodes from the forward seed to the backward seed. */
  unpack(pathBuffer: PathBuffer): void {
    const { forward, backward } = this;
    const { nodeOf, twinBit } = this.hierarchy;
    const mark = pathBuffer.length;
    pathBuffer.push(nodeOf[forward.retrace(this.top)]);
    backward.retrace(this.top);
    let mayLoop = 0;
    for (let index = 0; index < forward.arcCount; index++)
      mayLoop |= this.unpackArc(forward.arcs[index], pathBuffer);
    for (let index = backward.arcCount - 1; index >= 0; index--)
      mayLoop |= this.unpackArc(backward.arcs[index] ^ twinBit, pathBuffer);
    // The call is made every time, if only on the last node, because V8 would deoptimise at the first rare
    // call.
    if (this.lastVisit.length > 0) this.stripLoops(pathBuffer, mayLoop ? mark : pathBuffer.length - 1);
  }

  /** Appends the arc's nodes, and returns 1 if any of its moves is free. */
  private unpackArc(whole: number, pathBuffer: PathBuffer): number {
    const { parts, runs, hasFreeMove } = this.hierarchy.shortcuts;
    let depth = 0;
    for (let arc = whole; ; arc = this.stack[--depth]) {
      for (; parts[2 * arc] >= 0; arc = parts[2 * arc]) {
        if (depth === this.stack.length) this.stack = doubled(this.stack);
        this.stack[depth++] = parts[2 * arc + 1];
      }
      const start = ~parts[2 * arc];
      const count = parts[2 * arc + 1];
      pathBuffer.reserve(pathBuffer.length + count);
      const { nodes, length } = pathBuffer;
      for (let index = 0; index < count; index++) nodes[length + index] = runs[start + index];
      pathBuffer.length += count;
      if (depth === 0) return hasFreeMove[whole];
    }
  }

  /** Where a cycle is free, two shortcuts may pass the same node. */
  private stripLoops(pathBuffer: PathBuffer, mark: number): void {
    const { lastVisit } = this;
    const { nodes, length } = pathBuffer;
    for (let index = mark; index < length; index++) lastVisit[nodes[index]] = index;
    pathBuffer.length = mark;
    for (let index = mark; index < length; index = lastVisit[nodes[index]] + 1)
      nodes[pathBuffer.length++] = nodes[index];
  }
}

/** `scanFrom` finds `count` nodes, as `rankOf` takes them, and the least cost of reaching each. */
export interface SeedScanner {
  readonly found: Int32Array;
  readonly costs: Float64Array;
  readonly count: number;
  scanFrom(node: number): void;
}

/**
 * An upward search is one half of a query: Dijkstra's algorithm from one endpoint, over nodes named by rank.
 * At a node with a hub label, it copies the label and goes no further. A distance that it finds may be too
 * long, but the distance of the highest node on a shortest path is exact.
 */
export class UpwardSearch {
  readonly distance: Float64Array;
  /** The touched nodes are those that have a distance. */
  touched = new Int32Array(INITIAL_CAPACITY);
  touchedCount = 0;
  /** `retrace` stores here the ids of the arcs from the seed upward. */
  arcs = new Int32Array(INITIAL_CAPACITY);
  arcCount = 0;
  /** A node's parent is the node whose arc or label gave its distance. A seed is its own parent. */
  private readonly parent: Int32Array;
  private readonly open = new BinaryHeap();
  private stops = new Int32Array(INITIAL_CAPACITY);
  private readonly upward: UpwardGraph;
  private readonly opposite: UpwardGraph;
  private readonly labels: HubLabels;
  private readonly labelledCount: number;
  private readonly nodeOf: Int32Array;
  private readonly rankOf: Int32Array;
  /** The search began at this node of the map. */
  private end = 0;

  constructor(
    hierarchy: Hierarchy,
    direction: 'forward' | 'backward',
    private readonly stats: SearchStats,
  ) {
    this.upward = hierarchy[direction];
    this.opposite = hierarchy[direction === 'forward' ? 'backward' : 'forward'];
    this.labels = hierarchy[`${direction}Labels`];
    this.labelledCount = this.labels.firstEntry.length - 1;
    this.nodeOf = hierarchy.nodeOf;
    this.rankOf = hierarchy.rankOf;
    this.distance = new Float64Array(hierarchy.nodeOf.length).fill(Infinity);
    // Filling the array makes the system allocate its pages now, and not in the middle of queries.
    this.parent = new Int32Array(hierarchy.nodeOf.length).fill(-1);
  }

  clear(): void {
    const { distance, touched } = this;
    for (let index = 0; index < this.touchedCount; index++) distance[touched[index]] = Infinity;
    this.touchedCount = 0;
    this.open.clear();
  }

  /** The endpoint must be in the hierarchy. */
  runFrom(end: number): void {
    this.settleEndpoint(end);
    this.open.incomingKey = 0;
    this.seed(this.rankOf[end]);
    this.run();
  }

  /** The scanner finds the seeds that the endpoint leads to. */
  runThrough(end: number, scanner: SeedScanner): void {
    const { rankOf, open } = this;
    this.settleEndpoint(end);
    scanner.scanFrom(end);
    const { found, costs, count } = scanner;
    for (let index = 0; index < count; index++) {
      open.incomingKey = costs[index];
      this.seed(rankOf[found[index]]);
    }
    this.run();
  }

  /** Counts and reports the endpoint, once however many ranks it has. */
  settleEndpoint(end: number): void {
    const { stats } = this;
    this.end = end;
    stats.expanded++;
    stats.observer?.reached(end, end, 0);
    stats.observer?.settled(end);
  }

  /** Fills `arcs` with the path to a touched node, and returns the path's seed. */
  retrace(top: number): number {
    const { parent } = this;
    let count = 0;
    let node = top;
    for (; parent[node] !== node; node = parent[node]) {
      if (count === this.stops.length) this.stops = doubled(this.stops);
      this.stops[count++] = node;
    }
    const seed = node;
    this.arcCount = 0;
    while (count > 0) {
      const stop = this.stops[--count];
      if (node < this.labelledCount) this.followLabel(node, stop);
      else this.addArc(this.upward.ids[this.arcTo(node, stop)]);
      node = stop;
    }
    return seed;
  }

  private run(): void {
    const { distance, open } = this;
    while (open.size > 0) {
      const node = open.pop();
      if (open.poppedKey > distance[node]) continue;
      this.count(node);
      this.expand(node);
    }
  }

  private count(node: number): void {
    const { stats } = this;
    stats.expanded++;
    stats.observer?.settled(this.nodeOf[node]);
  }

  private expand(node: number): void {
    if (node < this.labelledCount) this.copyLabel(node);
    else if (!this.isStalled(node)) this.relaxArcs(node);
  }

  /** The seed's distance is passed in `open.incomingKey`, because V8 would allocate a fractional argument. */
  private seed(node: number): void {
    const { distance, open } = this;
    if (open.incomingKey >= distance[node]) return;
    this.reserve(1);
    if (distance[node] === Infinity) this.touched[this.touchedCount++] = node;
    distance[node] = open.incomingKey;
    this.parent[node] = node;
    this.report(node);
    // A seed's distance is final, so neither the endpoint nor a seed with a label need wait in the queue.
    const isEndpoint = open.incomingKey === 0;
    if (node >= this.labelledCount && !isEndpoint) {
      open.place(node);
      return;
    }
    if (!isEndpoint) this.count(node);
    this.expand(node);
  }

  /**
   * Stall-on-demand: if a higher node offers a shorter path to this node, no shortest path goes up through
   * it.
   */
  private isStalled(node: number): boolean {
    const { distance } = this;
    const { firstArc, targets, costs } = this.opposite;
    const nodeDistance = distance[node];
    for (let arc = firstArc[node], end = firstArc[node + 1]; arc < end; arc++)
      if (distance[targets[arc]] + costs[arc] < nodeDistance) return true;
    return false;
  }

  private relaxArcs(node: number): void {
    const { distance, parent, open } = this;
    const { firstArc, targets, costs } = this.upward;
    const first = firstArc[node];
    const end = firstArc[node + 1];
    const nodeDistance = distance[node];
    this.reserve(end - first);
    this.stats.relaxations += end - first;
    for (let arc = first; arc < end; arc++) {
      const upper = targets[arc];
      const candidate = nodeDistance + costs[arc];
      if (candidate >= distance[upper]) continue;
      if (distance[upper] === Infinity) this.touched[this.touchedCount++] = upper;
      distance[upper] = candidate;
      parent[upper] = node;
      this.report(upper);
      open.push(upper, candidate);
    }
  }

  /**
   * A hub that the label improves need not be settled, because this label holds all that the hub's label
   * would add.
   */
  private copyLabel(node: number): void {
    const { firstEntry, hubs, distances } = this.labels;
    const first = firstEntry[node];
    const end = firstEntry[node + 1] - 1;
    this.reserve(end - first);
    this.stats.relaxations += end - first;
    const { distance, parent, touched } = this;
    const nodeDistance = distance[node];
    let { touchedCount } = this;
    for (let entry = first; entry < end; entry++) {
      const hub = hubs[entry];
      const candidate = nodeDistance + distances[entry];
      if (candidate >= distance[hub]) continue;
      if (distance[hub] === Infinity) touched[touchedCount++] = hub;
      distance[hub] = candidate;
      parent[hub] = node;
      this.report(hub);
    }
    this.touchedCount = touchedCount;
  }

  private arcTo(node: number, upper: number): number {
    let arc = this.upward.firstArc[node];
    while (this.upward.targets[arc] !== upper) arc++;
    return arc;
  }

  private followLabel(node: number, hub: number): void {
    const { firstEntry, hubs, steps } = this.labels;
    let entry = firstEntry[node];
    while (hubs[entry] !== hub) entry++;
    for (; steps[2 * entry] >= 0; entry = steps[2 * entry + 1]) this.addArc(steps[2 * entry]);
  }

  private addArc(id: number): void {
    if (this.arcCount === this.arcs.length) this.arcs = doubled(this.arcs);
    this.arcs[this.arcCount++] = id;
  }

  private reserve(count: number): void {
    while (this.touchedCount + count > this.touched.length) this.touched = doubled(this.touched);
  }

  /** Several ranks may share a node of the map, and a path that only comes round to its own node is left out. */
  private report(node: number): void {
    const { observer } = this.stats;
    if (observer === null) return;
    const { nodeOf, parent, end } = this;
    const from = parent[node] === node ? end : nodeOf[parent[node]];
    if (nodeOf[node] !== end && nodeOf[node] !== from)
      observer.reached(nodeOf[node], from, this.distance[node]);
  }
}
