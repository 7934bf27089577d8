import { doubled, INITIAL_CAPACITY } from '../../search/arrays.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import type { SearchStats } from '../../search/search-state.js';
import type { Ascents, Hierarchy, Labels } from './hierarchy.js';

/** `lookFrom` finds `count` of the map's nodes, and the cost of getting to each. */
interface Sight {
  readonly seen: Int32Array;
  readonly costs: Float64Array;
  readonly count: number;
  lookFrom(node: number): void;
}

/**
 * One half of a query: Dijkstra upward from one end, in ranks. At a labelled node it copies the label and goes no further.
 * A distance that it finds may be too long, but not that of the highest node on a shortest path.
 */
export class Climb {
  readonly distance: Float64Array;
  /** The nodes that have a distance. */
  touched = new Int32Array(INITIAL_CAPACITY);
  touchedCount = 0;
  /** From `retrace`: the ids of the arcs from the seed upward. */
  arcs = new Int32Array(INITIAL_CAPACITY);
  arcCount = 0;
  /** The node whose arc or label gave the distance. A seed is its own parent. */
  private readonly parent: Int32Array;
  private readonly open = new BinaryHeap();
  private stops = new Int32Array(INITIAL_CAPACITY);
  private readonly ascents: Ascents;
  private readonly descents: Ascents;
  private readonly labels: Labels;
  private readonly labelledCount: number;
  private readonly nodeOf: Int32Array;
  private readonly rankOf: Int32Array;
  /** The map's node at which it began. */
  private end = 0;

  constructor(
    hierarchy: Hierarchy,
    direction: 'forward' | 'backward',
    private readonly stats: SearchStats,
  ) {
    this.ascents = hierarchy[direction];
    this.descents = hierarchy[direction === 'forward' ? 'backward' : 'forward'];
    this.labels = hierarchy[`${direction}Labels`];
    this.labelledCount = this.labels.firstEntry.length - 1;
    this.nodeOf = hierarchy.nodeOf;
    this.rankOf = hierarchy.rankOf;
    this.distance = new Float64Array(hierarchy.nodeOf.length).fill(Infinity);
    // Filled, so that the system hands over its pages now, and not in the middle of queries.
    this.parent = new Int32Array(hierarchy.nodeOf.length).fill(-1);
  }

  clear(): void {
    const { distance, touched } = this;
    for (let index = 0; index < this.touchedCount; index++) distance[touched[index]] = Infinity;
    this.touchedCount = 0;
    this.open.clear();
  }

  /** An end that is not in the hierarchy needs a `lookout`, to find the nodes that it leads to. */
  runFrom(end: number, lookout?: Sight): void {
    const { rankOf, open } = this;
    this.end = end;
    if (lookout === undefined || rankOf[end] >= 0) {
      open.incomingKey = 0;
      this.seed(rankOf[end]);
    } else {
      this.settleEnd(end);
      lookout.lookFrom(end);
      for (let index = 0; index < lookout.count; index++) {
        open.incomingKey = lookout.costs[index];
        this.seed(rankOf[lookout.seen[index]]);
      }
    }
    this.run();
  }

  /** Counts and reports an end from which no arc is followed. */
  settleEnd(end: number): void {
    const { stats } = this;
    stats.expanded++;
    stats.observer?.reached(end, end, 0);
    stats.observer?.settled(end);
  }

  /** Fills `arcs` for a node that has a distance, and returns its seed. */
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
      else this.addArc(this.ascents.ids[this.arcTo(node, stop)]);
      node = stop;
    }
    return seed;
  }

  private run(): void {
    const { distance, open, stats } = this;
    while (open.size > 0) {
      const node = open.pop();
      if (open.poppedKey > distance[node]) continue;
      stats.expanded++;
      stats.observer?.settled(this.nodeOf[node]);
      if (node < this.labelledCount) this.copyLabel(node);
      else if (!this.isStalled(node)) this.relaxArcs(node);
    }
  }

  /** At the distance `open.incomingKey`: a fractional argument would be allocated. */
  private seed(node: number): void {
    const { distance, open } = this;
    if (open.incomingKey >= distance[node]) return;
    this.reserve(1);
    if (distance[node] === Infinity) this.touched[this.touchedCount++] = node;
    distance[node] = open.incomingKey;
    this.parent[node] = node;
    this.report(node);
    open.place(node);
  }

  /** Stall on demand: if a node above offers a shorter way here, no shortest path climbs on from here. */
  private isStalled(node: number): boolean {
    const { distance } = this;
    const { firstArc, uppers, costs } = this.descents;
    const nodeDistance = distance[node];
    for (let arc = firstArc[node], end = firstArc[node + 1]; arc < end; arc++)
      if (distance[uppers[arc]] + costs[arc] < nodeDistance) return true;
    return false;
  }

  private relaxArcs(node: number): void {
    const { distance, parent, open } = this;
    const { firstArc, uppers, costs } = this.ascents;
    const first = firstArc[node];
    const end = firstArc[node + 1];
    const nodeDistance = distance[node];
    this.reserve(end - first);
    this.stats.relaxations += end - first;
    for (let arc = first; arc < end; arc++) {
      const upper = uppers[arc];
      const through = nodeDistance + costs[arc];
      if (through >= distance[upper]) continue;
      if (distance[upper] === Infinity) this.touched[this.touchedCount++] = upper;
      distance[upper] = through;
      parent[upper] = node;
      this.report(upper);
      open.push(upper, through);
    }
  }

  /** A hub that this improves on need not be settled any more: the label holds all that its own would add. */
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
      const through = nodeDistance + distances[entry];
      if (through >= distance[hub]) continue;
      if (distance[hub] === Infinity) touched[touchedCount++] = hub;
      distance[hub] = through;
      parent[hub] = node;
      this.report(hub);
    }
    this.touchedCount = touchedCount;
  }

  private arcTo(node: number, upper: number): number {
    let arc = this.ascents.firstArc[node];
    while (this.ascents.uppers[arc] !== upper) arc++;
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

  private report(node: number): void {
    const { nodeOf, parent } = this;
    this.stats.observer?.reached(
      nodeOf[node],
      parent[node] === node ? this.end : nodeOf[parent[node]],
      this.distance[node],
    );
  }
}
