// Hub labels (Abraham et al., 2012) cover the top of a hierarchy, where every search would otherwise repeat
// the same work.

import { doubled } from '../../search/arrays.js';
import type { OnProgress } from '../algorithm.js';
import { type HubLabels, TIE_FACTOR, type UpwardGraph } from './hierarchy.js';

/** The limit covers both directions together. An entry takes 20 bytes. */
const MAX_ENTRIES = 3_200_000;
const REPORT_EVERY = 256;

/**
 * Labels the nodes from the top down until `maxEntries` is reached. Each label is made from the labels above
 * it.
 */
export function buildHubLabels(
  forward: UpwardGraph,
  backward: UpwardGraph,
  onProgress: OnProgress,
  maxEntries = MAX_ENTRIES,
): { forwardLabels: HubLabels; backwardLabels: HubLabels } {
  const nodeCount = forward.firstArc.length - 1;
  const out = new LabelBuilder(forward);
  const back = backward === forward ? out : new LabelBuilder(backward);
  for (let node = 0; node < nodeCount; node++) {
    const entries = out.size + (back === out ? 0 : back.size);
    if (entries >= maxEntries) break;
    out.label(node, back);
    if (back !== out) back.label(node, out);
    if (node % REPORT_EVERY === 0) onProgress(Math.max(node / nodeCount, entries / maxEntries));
  }
  const forwardLabels = out.finish();
  return { forwardLabels, backwardLabels: back === out ? forwardLabels : back.finish() };
}

class LabelBuilder {
  size = 0;
  private labelled = 0;
  private readonly firstEntry: Int32Array;
  private hubs = new Int32Array(1024);
  private distances = new Float64Array(1024);
  private steps = new Int32Array(2048);
  // These arrays hold the label being built, indexed by hub.
  private readonly distance: Float64Array;
  private readonly arcId: Int32Array;
  private readonly nextEntry: Int32Array;
  private readonly candidates: Int32Array;

  constructor(private readonly upward: UpwardGraph) {
    const { length } = upward.firstArc;
    this.firstEntry = new Int32Array(length);
    this.distance = new Float64Array(length).fill(Infinity);
    this.arcId = new Int32Array(length);
    this.nextEntry = new Int32Array(length);
    this.candidates = new Int32Array(length);
  }

  /** Every higher node must already have its label, here and in `opposite`. */
  label(node: number, opposite: LabelBuilder): void {
    const { distance } = this;
    const candidates = this.gather(node).sort();
    for (const hub of candidates) {
      if (this.isCovered(hub, opposite)) distance[hub] = Infinity;
      else this.add(hub, distance[hub], this.arcId[hub], this.nextEntry[hub]);
    }
    for (const hub of candidates) distance[hub] = Infinity;
    this.add(node, 0, -1, -1);
    this.firstEntry[++this.labelled] = this.size;
  }

  finish(): HubLabels {
    return {
      firstEntry: this.firstEntry.slice(0, this.labelled + 1),
      hubs: this.hubs.slice(0, this.size),
      distances: this.distances.slice(0, this.size),
      steps: this.steps.slice(0, 2 * this.size),
    };
  }

  /** Returns the hubs of the node's upper neighbours, and records the least distance to each. */
  private gather(node: number): Int32Array {
    const { firstEntry, hubs, distances, distance, candidates } = this;
    const { firstArc, targets, costs, ids } = this.upward;
    let count = 0;
    for (let arc = firstArc[node]; arc < firstArc[node + 1]; arc++) {
      for (let entry = firstEntry[targets[arc]], end = firstEntry[targets[arc] + 1]; entry < end; entry++) {
        const hub = hubs[entry];
        const viaArc = costs[arc] + distances[entry];
        if (viaArc >= distance[hub]) continue;
        if (distance[hub] === Infinity) candidates[count++] = hub;
        distance[hub] = viaArc;
        this.arcId[hub] = ids[arc];
        this.nextEntry[hub] = entry;
      }
    }
    return candidates.subarray(0, count);
  }

  /** Returns whether a higher hub that has been kept gives an equally short path to this hub. */
  private isCovered(hub: number, { firstEntry, hubs, distances }: LabelBuilder): boolean {
    const { distance } = this;
    const direct = distance[hub] * TIE_FACTOR;
    for (let entry = firstEntry[hub + 1] - 2, first = firstEntry[hub]; entry >= first; entry--)
      if (distance[hubs[entry]] + distances[entry] <= direct) return true;
    return false;
  }

  private add(hub: number, distance: number, arcId: number, nextEntry: number): void {
    if (this.size === this.hubs.length) {
      this.hubs = doubled(this.hubs);
      this.distances = doubled(this.distances);
      this.steps = doubled(this.steps);
    }
    this.hubs[this.size] = hub;
    this.distances[this.size] = distance;
    this.steps[2 * this.size] = arcId;
    this.steps[2 * this.size++ + 1] = nextEntry;
  }
}
