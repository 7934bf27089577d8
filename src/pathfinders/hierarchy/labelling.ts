// Hub labels (Abraham et al., 2012) for the top of a hierarchy, where every search would otherwise do the same work again.
import { doubled } from '../../search/arrays.js';
import type { OnProgress } from '../algorithm.js';
import { type Ascents, type Labels, TIE } from './hierarchy.js';

/** In both directions together, at 20 bytes each. */
const MOST_ENTRIES = 3_200_000;
const REPORT_EVERY = 256;

/** From the top down, until the budget is spent: a label is made from those of the nodes above. */
export function labelTop(
  forward: Ascents,
  backward: Ascents,
  onProgress: OnProgress,
  mostEntries = MOST_ENTRIES,
): { forwardLabels: Labels; backwardLabels: Labels } {
  const nodeCount = forward.firstArc.length - 1;
  const out = new Labeller(forward);
  const back = backward === forward ? out : new Labeller(backward);
  for (let node = 0; node < nodeCount; node++) {
    const entries = out.size + (back === out ? 0 : back.size);
    if (entries >= mostEntries) break;
    out.label(node, back);
    if (back !== out) back.label(node, out);
    if (node % REPORT_EVERY === 0) onProgress(Math.max(node / nodeCount, entries / mostEntries));
  }
  const forwardLabels = out.finish();
  return { forwardLabels, backwardLabels: back === out ? forwardLabels : back.finish() };
}

class Labeller {
  size = 0;
  private labelled = 0;
  private readonly firstEntry: Int32Array;
  private hubs = new Int32Array(1024);
  private distances = new Float64Array(1024);
  private steps = new Int32Array(2048);
  // The label in the making, by hub.
  private readonly distance: Float64Array;
  private readonly arcId: Int32Array;
  private readonly nextEntry: Int32Array;
  private readonly candidates: Int32Array;

  constructor(private readonly ascents: Ascents) {
    const { length } = ascents.firstArc;
    this.firstEntry = new Int32Array(length);
    this.distance = new Float64Array(length).fill(Infinity);
    this.arcId = new Int32Array(length);
    this.nextEntry = new Int32Array(length);
    this.candidates = new Int32Array(length);
  }

  /** Every node above has its label already, here and in `opposite`. */
  label(node: number, opposite: Labeller): void {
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

  finish(): Labels {
    return {
      firstEntry: this.firstEntry.slice(0, this.labelled + 1),
      hubs: this.hubs.slice(0, this.size),
      distances: this.distances.slice(0, this.size),
      steps: this.steps.slice(0, 2 * this.size),
    };
  }

  /** The hubs of the node's upper neighbours, each at its least distance. */
  private gather(node: number): Int32Array {
    const { firstEntry, hubs, distances, distance, candidates } = this;
    const { firstArc, uppers, costs, ids } = this.ascents;
    let count = 0;
    for (let arc = firstArc[node]; arc < firstArc[node + 1]; arc++) {
      for (let entry = firstEntry[uppers[arc]], end = firstEntry[uppers[arc] + 1]; entry < end; entry++) {
        const hub = hubs[entry];
        const through = costs[arc] + distances[entry];
        if (through >= distance[hub]) continue;
        if (distance[hub] === Infinity) candidates[count++] = hub;
        distance[hub] = through;
        this.arcId[hub] = ids[arc];
        this.nextEntry[hub] = entry;
      }
    }
    return candidates.subarray(0, count);
  }

  /** Whether a higher hub that has been kept gives a way to this one that is as short. */
  private isCovered(hub: number, { firstEntry, hubs, distances }: Labeller): boolean {
    const { distance } = this;
    const direct = distance[hub] * TIE;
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
