import { MAX_GENERATION, SearchStats } from '../../search/search-state.js';
import type { JumpPoints } from './jump-rules.js';

/**
 * What a search knows of the cells that it reaches: jump points, and its own two ends. Each has a slot.
 * A map has few of them, so they stay in the processor's cache, where arrays by cell would not.
 */
export class JumpTree extends SearchStats {
  readonly distance: Float64Array;
  /** A node, not a slot. */
  readonly parent: Int32Array;
  /** The mask of moves to try. */
  readonly onward: Uint8Array;
  /** `generation` if reached in this query, one more if settled, less if untouched. */
  private readonly stamps: Int32Array;
  private readonly indexOfNode: Int32Array;
  /** This slot and the next are for ends that are no jump points. */
  private readonly spare: number;
  private generation = 0;
  private start = 0;

  constructor({ nodes, indexOfNode }: JumpPoints) {
    super();
    this.indexOfNode = indexOfNode;
    this.spare = nodes.length;
    this.distance = new Float64Array(nodes.length + 2);
    this.parent = new Int32Array(nodes.length + 2);
    this.onward = new Uint8Array(nodes.length + 2);
    this.stamps = new Int32Array(nodes.length + 2);
  }

  begin(start: number, moves: number): void {
    if (this.generation >= MAX_GENERATION) {
      this.stamps.fill(0);
      this.generation = 0;
    }
    this.generation += 2;
    this.start = start;
    this.expanded = 0;
    this.relaxations = 0;
    const slot = this.slotOf(start);
    this.distance[slot] = 0;
    this.reach(slot, start, start, moves);
  }

  /** A jump point's slot is its number. */
  slotOf(node: number): number {
    const number = this.indexOfNode[node];
    return number >= 0 ? number : node === this.start ? this.spare : this.spare + 1;
  }

  improves(slot: number, distance: number): boolean {
    const stamp = this.stamps[slot];
    return stamp < this.generation || (stamp === this.generation && distance < this.distance[slot]);
  }

  /** The caller writes the distance: as an argument it would be allocated whenever this is not inlined. */
  reach(slot: number, node: number, parent: number, onward: number): void {
    this.stamps[slot] = this.generation;
    this.parent[slot] = parent;
    this.onward[slot] = onward;
    this.observer?.reached(node, parent, this.distance[slot] || undefined);
  }

  /** Returns false if it has been settled before. */
  settle(slot: number, node: number): boolean {
    if (this.stamps[slot] > this.generation) return false;
    this.stamps[slot] = this.generation + 1;
    this.expanded++;
    this.observer?.settled(node);
    return true;
  }
}
