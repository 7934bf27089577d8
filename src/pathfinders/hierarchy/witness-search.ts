import { doubled } from '../../search/arrays.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import { TIE } from './hierarchy.js';
import type { Overlay } from './overlay.js';

/** A search that gives up only adds a needless shortcut. A lower limit makes larger labels, and saves little. */
const MOST_SETTLED = 500;
const UNWANTED = -1;

/** Finds the shortcuts that taking a node out would need: one for each way through it that has no witness, a way round that is as cheap. */
export class WitnessSearch {
  /** Of the last call: the slots of each shortcut's two halves, in `incoming` and in `outgoing`. */
  needed = new Int32Array(1024);
  neededCount = 0;
  /** The arcs that all its searches have looked at. */
  work = 0;
  private readonly distance: Float64Array;
  /** For a target that has no witness yet, the most that one may cost. */
  private readonly limit: Float64Array;
  private touched = new Int32Array(1024);
  private readonly open = new BinaryHeap();

  constructor(
    private readonly overlay: Overlay,
    nodeCount: number,
  ) {
    this.distance = new Float64Array(nodeCount).fill(Infinity);
    this.limit = new Float64Array(nodeCount).fill(UNWANTED);
  }

  findShortcuts(node: number): void {
    const { incoming, outgoing, twinBit } = this.overlay;
    const { limit } = this;
    const endOut = outgoing.first[node] + outgoing.sizes[node];
    this.neededCount = 0;
    for (let entry = incoming.first[node], endIn = entry + incoming.sizes[node]; entry < endIn; entry++) {
      // Of twins, only one need be looked at.
      const firstOut = twinBit ? entry + 1 : outgoing.first[node];
      this.search(node, entry, firstOut, endOut);
      for (let exit = firstOut; exit < endOut; exit++) {
        if (limit[outgoing.ends[exit]] === UNWANTED) continue;
        limit[outgoing.ends[exit]] = UNWANTED;
        if (2 * this.neededCount === this.needed.length) this.needed = doubled(this.needed);
        this.needed[2 * this.neededCount] = entry;
        this.needed[2 * this.neededCount++ + 1] = exit;
      }
    }
  }

  /** Dijkstra from the far end of `entry`, round `avoided`. It leaves a limit on those of the exits' ends that have no witness. */
  private search(avoided: number, entry: number, firstOut: number, endOut: number): void {
    const { distance, limit, open } = this;
    const { incoming, outgoing } = this.overlay;
    const { first, sizes, ends, costs } = outgoing;
    const source = incoming.ends[entry];
    let wanted = 0;
    let radius = 0;
    for (let exit = firstOut; exit < endOut; exit++) {
      if (ends[exit] === source) continue;
      limit[ends[exit]] = (incoming.costs[entry] + costs[exit]) * TIE;
      radius = Math.max(radius, limit[ends[exit]]);
      wanted++;
    }

    let touchedCount = 0;
    // Nothing improves on that, so the search never enters it.
    distance[avoided] = -1;
    distance[source] = 0;
    open.clear();
    open.push(source, 0);
    for (let settled = 0; wanted > 0 && open.size > 0; ) {
      const node = open.pop();
      const nodeDistance = distance[node];
      if (open.poppedKey > nodeDistance) continue;
      if (nodeDistance > radius || ++settled > MOST_SETTLED) break;
      const wantedBefore = wanted;
      this.work += sizes[node];
      for (let slot = first[node], end = slot + sizes[node]; slot < end; slot++) {
        const next = ends[slot];
        const through = nodeDistance + costs[slot];
        if (through > radius || through >= distance[next]) continue;
        if (touchedCount === this.touched.length) this.touched = doubled(this.touched);
        this.touched[touchedCount++] = next;
        distance[next] = through;
        open.push(next, through);
        if (through > limit[next]) continue;
        limit[next] = UNWANTED;
        wanted--;
      }
      if (wanted === wantedBefore) continue;
      radius = 0;
      for (let exit = firstOut; exit < endOut; exit++) radius = Math.max(radius, limit[ends[exit]]);
    }
    distance[avoided] = Infinity;
    distance[source] = Infinity;
    for (let index = 0; index < touchedCount; index++) distance[this.touched[index]] = Infinity;
  }
}
