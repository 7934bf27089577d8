// This file builds a contraction hierarchy: it orders the nodes, contracts them, and lays out the index.

import type { Adjacency } from '../../../maps/graph.js';
import { doubled } from '../../search/arrays.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import { type OnProgress, TooLargeError } from '../algorithm.js';
import { type Hierarchy, TIE_FACTOR, type UpwardGraph } from './hierarchy.js';
import { buildHubLabels } from './hub-labels.js';
import { type ArcLists, Overlay } from './overlay.js';

/** A subgraph has some of a map's nodes, renumbered, and arcs between them. */
export interface Subgraph extends Adjacency {
  /** Maps each node of the subgraph to the map's node. */
  readonly nodes: Int32Array;
}

/** Contraction takes roughly this share of the build time. */
const CONTRACTING_SHARE = 0.8;

export function buildHierarchy(
  graph: Subgraph,
  mapNodeCount: number,
  onProgress: OnProgress,
  maxLabelEntries?: number,
): Hierarchy {
  const hierarchy = rankSubgraph(graph, onProgress, { maxLabelEntries });
  const { nodeOf } = hierarchy;
  const rankOf = new Int32Array(mapNodeCount).fill(-1);
  for (let rank = 0; rank < nodeOf.length; rank++) rankOf[nodeOf[rank]] = rank;
  return { ...hierarchy, rankOf };
}

/** This hierarchy's `rankOf` takes the subgraph's own nodes, so several of them may share a node of the map. */
export function rankSubgraph(
  graph: Subgraph,
  onProgress: OnProgress,
  { maxWork, maxLabelEntries }: { maxWork?: number; maxLabelEntries?: number },
): Hierarchy {
  const contracted = contract(graph, (share) => onProgress(CONTRACTING_SHARE * share), maxWork);
  const labels = buildHubLabels(
    contracted.forward,
    contracted.backward,
    (share) => onProgress(CONTRACTING_SHARE + (1 - CONTRACTING_SHARE) * share),
    maxLabelEntries,
  );
  return { ...contracted, ...labels };
}

/**
 * This step is a function of its own, so that its working memory can be freed before the labels are built.
 */
function contract(
  graph: Subgraph,
  onProgress: OnProgress,
  maxWork: number | undefined,
): Omit<Hierarchy, 'forwardLabels' | 'backwardLabels'> {
  const overlay = new Overlay(graph, graph.nodes);
  const contraction = new Contraction(overlay, graph.nodes.length, maxWork);
  contraction.run(onProgress);
  // Sorting by level puts nodes that a search meets together close in memory, and every arc still leads up.
  const { levels } = contraction;
  const order = levels.map((_, node) => node).sort((a, b) => levels[b] - levels[a] || a - b);
  const ranks = new Int32Array(order.length);
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
  const { outgoing, incoming, twinBit } = overlay;
  const forward = toUpwardGraph(outgoing, order, ranks);
  const backward = twinBit ? forward : toUpwardGraph(incoming, order, ranks);
  const nodeOf = order.map((node) => graph.nodes[node]);
  return { rankOf: ranks, nodeOf, forward, backward, twinBit, shortcuts: overlay.arcs.toShortcuts() };
}

function toUpwardGraph(lists: ArcLists, order: Int32Array, ranks: Int32Array): UpwardGraph {
  const count = lists.sizes.reduce((sum, size) => sum + size, 0);
  const firstArc = new Int32Array(order.length + 1);
  const targets = new Int32Array(count);
  const costs = new Float64Array(count);
  const ids = new Int32Array(count);
  for (let rank = 0, arc = 0; rank < order.length; firstArc[++rank] = arc) {
    const node = order[rank];
    for (let slot = lists.first[node], end = slot + lists.sizes[node]; slot < end; slot++, arc++) {
      targets[arc] = ranks[lists.ends[slot]];
      costs[arc] = lists.costs[slot];
      ids[arc] = lists.ids[slot];
    }
  }
  return { firstArc, targets, costs, ids };
}

/**
 * Work is counted in arcs examined. Any map may take `BASE_WORK`, which is a minute or two, plus an allowance
 * for each of its arcs.
 */
const BASE_WORK = 4e9;
const WORK_PER_ARC = 3000;
/** A node's priority is its level plus its growth times this weight. */
const GROWTH_WEIGHT = 3;
/**
 * Above this degree, simulating a contraction is costly, so a node whose level has risen is requeued without
 * it.
 */
const DENSE_DEGREE = 12;
/** A node with more pairs of incoming and outgoing arcs than this is not simulated, and comes last. */
const MAX_SIMULATED_PAIRS = 1e7;
const LAST_PRIORITY = 1e9;
const REPORT_EVERY = 64;
/** Computing every node's first priority takes roughly this share of the time. */
const FIRST_PASS_SHARE = 0.1;
const TOO_FLAT_MESSAGE = 'it has too little hierarchy, so its shortcuts multiply; use astar-fast';

/**
 * Contraction removes the nodes one by one, the least important first, and preserves the distances between
 * the rest.
 */
export class Contraction {
  /** A node's level is one more than the highest level among its contracted neighbours. */
  readonly levels: Int32Array;
  /** Each node's weighted growth is kept as it was last computed. */
  private readonly growths: Float64Array;
  private readonly witnesses: WitnessSearch;
  private readonly queue = new BinaryHeap();

  constructor(
    private readonly overlay: Overlay,
    nodeCount: number,
    private readonly maxWork = BASE_WORK + WORK_PER_ARC * overlay.arcs.count,
  ) {
    this.levels = new Int32Array(nodeCount);
    this.growths = new Float64Array(nodeCount);
    this.witnesses = new WitnessSearch(overlay, nodeCount);
  }

  /**
   * Priorities go stale as neighbours are contracted, and are updated lazily: a popped node's priority is
   * computed again, and the node is requeued if it has got worse.
   */
  run(onProgress: OnProgress): void {
    const { levels, growths, queue } = this;
    const { incoming, outgoing } = this.overlay;
    // A node that no path can pass needs no shortcut, and would only slow the witness searches.
    const isPassable = levels.map((_, node) => Number(incoming.sizes[node] > 0 && outgoing.sizes[node] > 0));
    for (let node = 0; node < levels.length; node++) if (!isPassable[node]) this.remove(node);
    for (let node = 0; node < levels.length; node++) {
      if (isPassable[node]) queue.push(node, this.updatePriority(node));
      if (node % REPORT_EVERY === 0) onProgress((FIRST_PASS_SHARE * node) / levels.length);
    }
    for (let left = queue.size; left > 0; ) {
      const node = queue.pop();
      const queuedPriority = queue.poppedKey;
      const isKnownWorse =
        outgoing.sizes[node] > DENSE_DEGREE && levels[node] + growths[node] > queuedPriority;
      if ((isKnownWorse && growths[node] < LAST_PRIORITY) || this.updatePriority(node) > queuedPriority) {
        queue.push(node, levels[node] + growths[node]);
        continue;
      }
      if (growths[node] === LAST_PRIORITY) throw new TooLargeError(TOO_FLAT_MESSAGE);
      this.addShortcuts();
      this.remove(node);
      // The last nodes take by far the longest.
      if (--left % REPORT_EVERY === 0)
        onProgress(1 - (1 - FIRST_PASS_SHARE) * Math.cbrt(left / levels.length));
    }
  }

  /** A node comes early if its level is low, and its shortcuts would be fewer and shorter than its arcs. */
  private updatePriority(node: number): number {
    const { incoming, outgoing } = this.overlay;
    const pairs = incoming.sizes[node] * outgoing.sizes[node];
    this.growths[node] = pairs > MAX_SIMULATED_PAIRS ? LAST_PRIORITY : GROWTH_WEIGHT * this.growthOf(node);
    return this.levels[node] + this.growths[node];
  }

  /** A node's growth is the ratio of arcs added to arcs removed, plus the same ratio in hops. */
  private growthOf(node: number): number {
    const { witnesses } = this;
    const { incoming, outgoing, arcs, twinBit } = this.overlay;
    witnesses.findShortcuts(node);
    if (witnesses.work > this.maxWork) throw new TooLargeError(TOO_FLAT_MESSAGE);
    const { shortcutSlots, shortcutCount } = witnesses;
    if (shortcutCount === 0) return 0;
    let hopsAdded = 0;
    for (let at = 0; at < 2 * shortcutCount; at += 2)
      hopsAdded +=
        arcs.hops[incoming.ids[shortcutSlots[at]]] + arcs.hops[outgoing.ids[shortcutSlots[at + 1]]];
    const arcsRemoved = incoming.sizes[node] + outgoing.sizes[node];
    const hopsRemoved = this.hopsIn(node, incoming) + this.hopsIn(node, outgoing);
    return (1 + twinBit) * (shortcutCount / arcsRemoved + hopsAdded / hopsRemoved);
  }

  private hopsIn(node: number, { first, sizes, ids }: ArcLists): number {
    let hops = 0;
    for (let slot = first[node]; slot < first[node] + sizes[node]; slot++)
      hops += this.overlay.arcs.hops[ids[slot]];
    return hops;
  }

  /**
   * Adds the shortcuts that the last witness search found. Adding a shortcut may move the lists, so all are
   * read first.
   */
  private addShortcuts(): void {
    const { overlay } = this;
    const { incoming, outgoing, twinBit } = overlay;
    const { shortcutSlots, shortcutCount } = this.witnesses;
    const shortcuts = [];
    for (let at = 0; at < 2 * shortcutCount; at += 2) {
      const inSlot = shortcutSlots[at];
      const outSlot = shortcutSlots[at + 1];
      shortcuts.push({
        from: incoming.ends[inSlot],
        to: outgoing.ends[outSlot],
        cost: incoming.costs[inSlot] + outgoing.costs[outSlot],
        first: incoming.ids[inSlot] ^ twinBit,
        second: outgoing.ids[outSlot],
      });
    }
    for (const { from, to, cost, first, second } of shortcuts)
      overlay.addShortcut(from, to, cost, first, second);
  }

  private remove(node: number): void {
    const { overlay } = this;
    this.raiseNeighbors(node, overlay.outgoing);
    this.raiseNeighbors(node, overlay.incoming);
    overlay.remove(node);
  }

  private raiseNeighbors(node: number, { first, sizes, ends }: ArcLists): void {
    const { levels } = this;
    for (let slot = first[node]; slot < first[node] + sizes[node]; slot++)
      levels[ends[slot]] = Math.max(levels[ends[slot]], levels[node] + 1);
  }
}

/**
 * A search that gives up only adds a needless shortcut. A lower limit makes larger labels, and saves little.
 */
const MAX_SETTLED = 500;
const NOT_A_TARGET = -1;
/** A target that only the avoided node leads to has this limit. It has no witness, so none is sought. */
const UNREACHABLE = -2;

/**
 * Finds the shortcuts that contracting a node would need. A path through the node needs a shortcut unless it
 * has a witness: a path that avoids the node and is as cheap.
 */
class WitnessSearch {
  /**
   * After `findShortcuts`, each shortcut has the slots of its two halves here, in `incoming` and in
   * `outgoing`.
   */
  shortcutSlots = new Int32Array(1024);
  shortcutCount = 0;
  /** `work` counts the arcs that all the searches have examined. */
  work = 0;
  private readonly distance: Float64Array;
  /** While a target has no witness, its limit is the most that a witness may cost. */
  private readonly limit: Float64Array;
  private touched = new Int32Array(1024);
  private readonly open = new BinaryHeap();

  constructor(
    private readonly overlay: Overlay,
    nodeCount: number,
  ) {
    this.distance = new Float64Array(nodeCount).fill(Infinity);
    this.limit = new Float64Array(nodeCount).fill(NOT_A_TARGET);
  }

  findShortcuts(node: number): void {
    const { incoming, outgoing, twinBit } = this.overlay;
    const { limit } = this;
    const endOut = outgoing.first[node] + outgoing.sizes[node];
    this.shortcutCount = 0;
    for (let inSlot = incoming.first[node], endIn = inSlot + incoming.sizes[node]; inSlot < endIn; inSlot++) {
      // Only one of two twin shortcuts needs a search.
      const firstOut = twinBit ? inSlot + 1 : outgoing.first[node];
      this.search(node, inSlot, firstOut, endOut);
      for (let outSlot = firstOut; outSlot < endOut; outSlot++) {
        if (limit[outgoing.ends[outSlot]] === NOT_A_TARGET) continue;
        limit[outgoing.ends[outSlot]] = NOT_A_TARGET;
        if (2 * this.shortcutCount === this.shortcutSlots.length)
          this.shortcutSlots = doubled(this.shortcutSlots);
        this.shortcutSlots[2 * this.shortcutCount] = inSlot;
        this.shortcutSlots[2 * this.shortcutCount++ + 1] = outSlot;
      }
    }
  }

  /**
   * Runs Dijkstra's algorithm from the far end of `inSlot`, never entering `avoided`. Only the targets
   * without a witness keep their limit.
   */
  private search(avoided: number, inSlot: number, firstOut: number, endOut: number): void {
    const { distance, limit, open } = this;
    const { incoming, outgoing } = this.overlay;
    const { first, sizes, ends, costs } = outgoing;
    const source = incoming.ends[inSlot];
    let targetsLeft = 0;
    let radius = 0;
    for (let outSlot = firstOut; outSlot < endOut; outSlot++) {
      if (ends[outSlot] === source) continue;
      if (incoming.sizes[ends[outSlot]] === 1) {
        limit[ends[outSlot]] = UNREACHABLE;
        continue;
      }
      limit[ends[outSlot]] = (incoming.costs[inSlot] + costs[outSlot]) * TIE_FACTOR;
      radius = Math.max(radius, limit[ends[outSlot]]);
      targetsLeft++;
    }

    let touchedCount = 0;
    // No distance improves on -1, so the search never enters the avoided node.
    distance[avoided] = -1;
    distance[source] = 0;
    open.clear();
    open.push(source, 0);
    for (let settled = 0; targetsLeft > 0 && open.size > 0; ) {
      const node = open.pop();
      const nodeDistance = distance[node];
      if (open.poppedKey > nodeDistance) continue;
      if (nodeDistance > radius || ++settled > MAX_SETTLED) break;
      const targetsBefore = targetsLeft;
      this.work += sizes[node];
      for (let slot = first[node], end = slot + sizes[node]; slot < end; slot++) {
        const next = ends[slot];
        const candidate = nodeDistance + costs[slot];
        if (candidate > radius || candidate >= distance[next]) continue;
        if (touchedCount === this.touched.length) this.touched = doubled(this.touched);
        this.touched[touchedCount++] = next;
        distance[next] = candidate;
        open.push(next, candidate);
        if (candidate > limit[next]) continue;
        limit[next] = NOT_A_TARGET;
        targetsLeft--;
      }
      if (targetsLeft === targetsBefore) continue;
      radius = 0;
      for (let outSlot = firstOut; outSlot < endOut; outSlot++)
        radius = Math.max(radius, limit[ends[outSlot]]);
    }
    distance[avoided] = Infinity;
    distance[source] = Infinity;
    for (let index = 0; index < touchedCount; index++) distance[this.touched[index]] = Infinity;
  }
}
