import type { DiscreteMap } from '../../../maps/map.js';
import { type Network, networkOf } from '../../search/network.js';

/** A scout finds out whether any goal can be reached. It floods the map a few nodes at a time, so that no step is long. */
export class GoalScout {
  private readonly network: Network;
  private readonly hasOneWayMoves: boolean;
  private readonly queue: Int32Array;
  private readonly isQueued: Uint8Array;
  private head = 0;
  private size = 0;
  /** Where every move can be undone, a goal that could be reached once can always be reached. */
  private isSure = false;

  constructor(
    map: DiscreteMap,
    private readonly isGoal: Uint8Array,
  ) {
    this.network = networkOf(map);
    this.hasOneWayMoves = map.hasOneWayMoves;
    this.queue = new Int32Array(map.nodeCount);
    this.isQueued = new Uint8Array(map.nodeCount);
  }

  reset(): void {
    this.isSure = false;
    this.clear();
  }

  /**
   * Goes on with the flood, or begins one at `here`. If the flood ends without a goal, its nodes are returned, and
   * stay readable until the next call.
   */
  advance(here: number, count: number): Int32Array | null {
    const { network, queue, isQueued } = this;
    if (this.isSure) return null;
    if (this.head === this.size) {
      this.clear();
      queue[this.size++] = here;
      isQueued[here] = 1;
    }
    for (let left = count; left > 0 && this.head < this.size; left--) {
      const node = queue[this.head++];
      if (this.isGoal[node] === 1) {
        this.isSure = !this.hasOneWayMoves;
        this.head = this.size;
        return null;
      }
      for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
        const next = network.target(node, edge);
        if (isQueued[next] === 0) queue[this.size++] = next;
        isQueued[next] = 1;
      }
    }
    return this.head === this.size ? queue.subarray(0, this.size) : null;
  }

  private clear(): void {
    for (let index = 0; index < this.size; index++) this.isQueued[this.queue[index]] = 0;
    this.head = this.size = 0;
  }
}
