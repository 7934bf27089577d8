import { doubled } from './arrays.js';

/**
 * A min-heap of nodes by key. Among equal keys, the lower node comes out first. There is no decrease-key:
 * callers push the node again, and skip it when it comes out a second time.
 *
 * A pop leaves the root vacant. A search nearly always pushes next, and that entry fills the gap in one sift
 * instead of two.
 */
export class BinaryHeap {
  size = 0;
  incomingKey = 0;
  private isRootVacant = false;
  // The root is at 1, so the children of `i` are `2i` and `2i + 1`.
  private keys = new Float64Array(1024);
  private nodes = new Int32Array(1024);

  clear(): void {
    this.size = 0;
    this.isRootVacant = false;
  }

  /** This wrapper is small enough to inline. V8 would allocate a fractional argument to a real call. */
  push(node: number, key: number): void {
    this.incomingKey = key;
    this.place(node);
  }

  pop(): number {
    if (this.isRootVacant) {
      this.incomingKey = this.keys[this.size + 1];
      this.siftDown(this.nodes[this.size + 1]);
    }
    this.isRootVacant = true;
    this.size--;
    return this.nodes[1];
  }

  /** The popped entry's key stays readable until the next push. */
  get poppedKey(): number {
    return this.keys[1];
  }

  /** Pushes `node` with `incomingKey`. Callers that are too deep to have `push` inlined use this method. */
  place(node: number): void {
    this.size++;
    if (this.isRootVacant) this.siftDown(node);
    else this.siftUp(node);
  }

  private siftDown(node: number): void {
    const { keys, nodes, size } = this;
    const key = this.incomingKey;
    keys[size + 1] = Infinity;
    let hole = 1;
    for (let child = 2; child <= size; child = hole << 1) {
      child |= precedes(keys[child | 1], nodes[child | 1], keys[child], nodes[child]);
      if (precedes(key, node, keys[child], nodes[child])) break;
      keys[hole] = keys[child];
      nodes[hole] = nodes[child];
      hole = child;
    }
    keys[hole] = key;
    nodes[hole] = node;
    this.isRootVacant = false;
  }

  private siftUp(node: number): void {
    if (this.size + 1 === this.keys.length) this.grow();
    const { keys, nodes } = this;
    const key = this.incomingKey;
    let hole = this.size;
    for (let parent = hole >> 1; parent > 0; parent >>= 1) {
      if (precedes(keys[parent], nodes[parent], key, node)) break;
      keys[hole] = keys[parent];
      nodes[hole] = nodes[parent];
      hole = parent;
    }
    keys[hole] = key;
    nodes[hole] = node;
  }

  private grow(): void {
    this.keys = doubled(this.keys);
    this.nodes = doubled(this.nodes);
  }
}

/** Returns 1 or 0 by arithmetic. As branches, these comparisons would be mispredicted half the time. */
const precedes = (key: number, node: number, otherKey: number, otherNode: number): number =>
  +(key < otherKey) | (+(key <= otherKey) & ((node - otherNode) >>> 31));
