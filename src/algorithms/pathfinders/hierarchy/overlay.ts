// These classes hold the graph that contraction changes, and remember what each shortcut stands for.

import type { Adjacency } from '../../../maps/graph.js';
import { doubled } from '../../search/arrays.js';
import type { Shortcuts } from './hierarchy.js';

/**
 * A move is free if it costs at most this share of the sum of all weights, which no shortest path exceeds.
 * The share is a hundred times what `TIE_FACTOR` lets one comparison lose.
 */
const FREE_SHARE = 1e-11;

/**
 * The overlay is the graph while it is being contracted. It has no loops and no parallel arcs. A removed node
 * keeps its lists, so they end up as its arcs to the nodes above it.
 */
export class Overlay {
  readonly outgoing: ArcLists;
  /**
   * If every arc has a twin, this is the same object as `outgoing`. A twin's id differs in the lowest bit.
   */
  readonly incoming: ArcLists;
  readonly twinBit: number;
  readonly arcs: ArcTable;

  /** `nodes` maps each node of the graph to the map's node. */
  constructor(graph: Adjacency, nodes: Int32Array) {
    const { firstEdge, targets, weights } = graph;
    this.arcs = new ArcTable(FREE_SHARE * weights.reduce((sum, weight) => sum + weight, 0));
    const outDegrees = nodes.map((_, node) => firstEdge[node + 1] - firstEdge[node]);
    const inDegrees = new Int32Array(nodes.length);
    for (const target of targets) inDegrees[target]++;
    this.twinBit = Number(isSymmetric(graph));
    this.outgoing = new ArcLists(outDegrees);
    this.incoming = this.twinBit ? this.outgoing : new ArcLists(inDegrees);
    for (let from = 0; from < nodes.length; from++) {
      for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++) {
        const to = targets[edge];
        if (to === from || !this.replaceIfCheaper(from, to, weights[edge])) continue;
        this.link(from, to, weights[edge], this.arcs.addMove(nodes[to], weights[edge]));
        if (this.twinBit) this.arcs.addMove(nodes[from], weights[edge]);
      }
    }
  }

  /** `first` and `second` are the ids of the shortcut's halves. */
  addShortcut(from: number, to: number, cost: number, first: number, second: number): void {
    if (!this.replaceIfCheaper(from, to, cost)) return;
    this.link(from, to, cost, this.arcs.addShortcut(first, second));
    if (this.twinBit) this.arcs.addShortcut(second ^ 1, first ^ 1);
  }

  remove(node: number): void {
    const { outgoing, incoming } = this;
    detach(node, outgoing, incoming);
    if (!this.twinBit) detach(node, incoming, outgoing);
  }

  /**
   * Returns whether a new arc of this cost is worth adding. If so, any arc that it replaces is marked as
   * unused.
   */
  private replaceIfCheaper(from: number, to: number, cost: number): boolean {
    const { outgoing, twinBit } = this;
    const slot = outgoing.find(from, to);
    if (slot < 0) return true;
    if (outgoing.costs[slot] <= cost) return false;
    this.arcs.hops[outgoing.ids[slot]] = 0;
    this.arcs.hops[outgoing.ids[slot] ^ twinBit] = 0;
    return true;
  }

  private link(from: number, to: number, cost: number, id: number): void {
    this.outgoing.put(from, to, cost, id);
    this.incoming.put(to, from, cost, id ^ this.twinBit);
  }
}

function detach(node: number, own: ArcLists, opposite: ArcLists): void {
  for (let slot = own.first[node], last = slot + own.sizes[node]; slot < last; slot++)
    opposite.remove(own.ends[slot], node);
  own.trim(node);
}

function isSymmetric({ firstEdge, targets, weights }: Adjacency): boolean {
  for (let from = 0; from + 1 < firstEdge.length; from++) {
    for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++) {
      const end = firstEdge[targets[edge] + 1];
      let back = firstEdge[targets[edge]];
      while (back < end && !(targets[back] === from && weights[back] <= weights[edge])) back++;
      if (back === end) return false;
    }
  }
  return true;
}

/**
 * Each node has a list of arcs that can grow and shrink. All lists share one pool, and a list that outgrows
 * its capacity moves to the end of the pool.
 */
export class ArcLists {
  readonly first: Int32Array;
  readonly sizes: Int32Array;
  ends = new Int32Array(0);
  costs = new Float64Array(0);
  ids = new Int32Array(0);
  private readonly capacities: Int32Array;
  private used = 0;

  /** `capacities` gives the initial capacity of each node's list. */
  constructor(capacities: Int32Array) {
    this.first = new Int32Array(capacities.length);
    this.sizes = new Int32Array(capacities.length);
    this.capacities = capacities;
    this.repack(0);
  }

  /** Returns the slot of the arc between `node` and `end`, or -1. */
  find(node: number, end: number): number {
    const { ends } = this;
    for (let slot = this.first[node], last = slot + this.sizes[node]; slot < last; slot++)
      if (ends[slot] === end) return slot;
    return -1;
  }

  /** Adds an arc, replacing any arc between the same two nodes. */
  put(node: number, end: number, cost: number, id: number): void {
    let slot = this.find(node, end);
    if (slot < 0) {
      if (this.sizes[node] === this.capacities[node]) this.enlarge(node);
      slot = this.first[node] + this.sizes[node]++;
    }
    this.ends[slot] = end;
    this.costs[slot] = cost;
    this.ids[slot] = id;
  }

  remove(node: number, end: number): void {
    const slot = this.find(node, end);
    const last = this.first[node] + --this.sizes[node];
    this.ends[slot] = this.ends[last];
    this.costs[slot] = this.costs[last];
    this.ids[slot] = this.ids[last];
  }

  /** Gives up the spare capacity of a list that will not grow again. */
  trim(node: number): void {
    this.capacities[node] = this.sizes[node];
  }

  private enlarge(node: number): void {
    const capacity = 2 * this.capacities[node] + 1;
    if (this.used + capacity > this.ends.length) this.repack(capacity);
    this.move(node, this, this.used);
    this.capacities[node] = capacity;
    this.used += capacity;
  }

  /**
   * Moves all lists into a new pool without gaps. The pool has room for `extra` more arcs, plus half of the
   * total.
   */
  private repack(extra: number): void {
    const { capacities, ends, costs, ids } = this;
    const length = Math.ceil(1.5 * capacities.reduce((sum, capacity) => sum + capacity, extra));
    this.ends = new Int32Array(length);
    this.costs = new Float64Array(length);
    this.ids = new Int32Array(length);
    this.used = 0;
    const old = { ends, costs, ids };
    for (let node = 0; node < capacities.length; node++) {
      this.move(node, old, this.used);
      this.used += capacities[node];
    }
  }

  private move(node: number, from: Pick<ArcLists, 'ends' | 'costs' | 'ids'>, to: number): void {
    const first = this.first[node];
    for (let index = 0; index < this.sizes[node]; index++) {
      this.ends[to + index] = from.ends[first + index];
      this.costs[to + index] = from.costs[first + index];
      this.ids[to + index] = from.ids[first + index];
    }
    this.first[node] = to;
  }
}

/** An arc of up to this many moves is stored as a run of the nodes that it passes, so one copy unpacks it. */
const MAX_RUN_LENGTH = 128;
/** An arc that is a single move stores one of these markers in place of its first half. */
const MOVE = -1;
const FREE_MOVE = -2;

/**
 * The table holds every arc that contraction has created, by id. A shortcut's id is above the ids of its
 * halves.
 */
class ArcTable {
  count = 0;
  /**
   * An arc's hops are the moves that it stands for. The count becomes 0 when a cheaper arc replaces the arc.
   */
  hops = new Int32Array(1024);
  /**
   * Each arc has two numbers: the ids of its halves or, for a move, its marker and the node that it enters.
   */
  private parts = new Int32Array(2048);

  /** A move that costs up to `freeCost` counts as free. */
  constructor(private readonly freeCost: number) {}

  addMove(entered: number, cost: number): number {
    return this.add(cost <= this.freeCost ? FREE_MOVE : MOVE, entered, 1);
  }

  addShortcut(first: number, second: number): number {
    return this.add(first, second, this.hops[first] + this.hops[second]);
  }

  /** A short arc's halves lie within its run, so most arcs take no room of their own. */
  toShortcuts(): Shortcuts {
    const { hops, parts: halves } = this;
    const parts = halves.slice(0, 2 * this.count);
    const hasRun = new Uint8Array(this.count);
    const runs = new Int32Array(this.lengthOfRuns());
    let length = 0;
    const write = (arc: number): void => {
      if (hasRun[arc] === 0) {
        hasRun[arc] = 1;
        parts[2 * arc] = ~length;
        parts[2 * arc + 1] = hops[arc];
      }
      if (halves[2 * arc] < 0) {
        runs[length++] = halves[2 * arc + 1];
        return;
      }
      write(halves[2 * arc]);
      write(halves[2 * arc + 1]);
    };
    for (let arc = this.count - 1; arc >= 0; arc--) if (hasRun[arc] === 0 && this.isShort(arc)) write(arc);
    return { parts, runs, hasFreeMove: this.markFreeMoves() };
  }

  private isShort(arc: number): boolean {
    return this.hops[arc] > 0 && this.hops[arc] <= MAX_RUN_LENGTH;
  }

  /** The length is computed before the runs are allocated, because the build's memory peaks here. */
  private lengthOfRuns(): number {
    const { hops, parts } = this;
    const isWithin = new Uint8Array(this.count);
    let length = 0;
    for (let arc = this.count - 1; arc >= 0; arc--) {
      if (isWithin[arc] === 0 && !this.isShort(arc)) continue;
      if (isWithin[arc] === 0) length += hops[arc];
      if (parts[2 * arc] < 0) continue;
      isWithin[parts[2 * arc]] = 1;
      isWithin[parts[2 * arc + 1]] = 1;
    }
    return length;
  }

  private markFreeMoves(): Uint8Array {
    const { parts } = this;
    const marks = new Uint8Array(this.count);
    for (let arc = 0; arc < this.count; arc++) {
      const first = parts[2 * arc];
      marks[arc] = first < 0 ? Number(first === FREE_MOVE) : marks[first] | marks[parts[2 * arc + 1]];
    }
    return marks;
  }

  private add(first: number, second: number, hops: number): number {
    if (this.count === this.hops.length) {
      this.hops = doubled(this.hops);
      this.parts = doubled(this.parts);
    }
    this.parts[2 * this.count] = first;
    this.parts[2 * this.count + 1] = second;
    this.hops[this.count] = hops;
    return this.count++;
  }
}
