// The fast searches keep their open nodes in buckets of similar keys, which costs less than a binary heap.

import type { DiscreteMap } from '../../maps/map.js';
import { doubled } from './arrays.js';
import { BinaryHeap } from './binary-heap.js';
import { searchCosts } from './network.js';

interface BucketConfig {
  /** Keys within a range of this width share a bucket. */
  readonly width: number;
  /** No pushed key exceeds the last popped key by more than this amount. */
  readonly maxIncrement: number;
  /** If order within a bucket matters, the current bucket is kept in a small heap. */
  readonly sorted: boolean;
}

const END = -1;

/**
 * Dial's bucket queue serves searches whose least key never falls. Each bucket of the ring is a linked stack.
 */
export class BucketQueue {
  size = 0;
  /** Bucket 0 starts at this key. The caller sets it before the first push. */
  firstKey = 0;
  private readonly bucketsPerUnit: number;
  private readonly sorted: boolean;
  private readonly heap = new BinaryHeap();
  private readonly heads: Int32Array;
  private readonly mask: number;
  private current = 0;
  private highest = 0;
  private nodes = new Int32Array(1024);
  private keys = new Float64Array(1024);
  private next = new Int32Array(1024);
  private incomingKey = 0;
  private used = 0;
  private free = END;

  constructor({ width, maxIncrement, sorted }: BucketConfig) {
    this.bucketsPerUnit = 1 / width;
    this.sorted = sorted;
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(maxIncrement / width + 3))).fill(END);
    this.mask = this.heads.length - 1;
  }

  clear(): void {
    for (let bucket = this.current; bucket <= this.highest; bucket++) this.heads[bucket & this.mask] = END;
    this.heap.clear();
    this.size = this.used = this.current = this.highest = 0;
    this.free = END;
  }

  /** This wrapper is small enough to inline. V8 would allocate a fractional argument to a real call. */
  push(node: number, key: number): void {
    this.incomingKey = key;
    this.insert(node);
  }

  pop(): number {
    const { heads, heap, mask } = this;
    this.size--;
    if (heap.size > 0) return heap.pop();
    let bucket = this.current & mask;
    while (heads[bucket] === END) {
      bucket = (bucket + 1) & mask;
      this.current++;
    }
    if (!this.sorted || this.next[heads[bucket]] === END) return this.nodes[this.unlink(bucket)];
    while (heads[bucket] !== END) {
      const entry = this.unlink(bucket);
      heap.incomingKey = this.keys[entry];
      heap.place(this.nodes[entry]);
    }
    return heap.pop();
  }

  private takeEntry(): number {
    const entry = this.free;
    if (entry !== END) {
      this.free = this.next[entry];
      return entry;
    }
    if (this.used === this.nodes.length) {
      this.nodes = doubled(this.nodes);
      this.keys = doubled(this.keys);
      this.next = doubled(this.next);
    }
    return this.used++;
  }

  private insert(node: number): void {
    const key = this.incomingKey;
    this.size++;
    // Rounding can put a key just outside the ring's range.
    const unclamped = Math.floor((key - this.firstKey) * this.bucketsPerUnit);
    const bucket = Math.min(Math.max(unclamped, this.current), this.current + this.mask);
    if (this.heap.size > 0 && bucket === this.current) {
      this.heap.incomingKey = key;
      this.heap.place(node);
      return;
    }
    if (bucket > this.highest) this.highest = bucket;
    const entry = this.takeEntry();
    this.keys[entry] = key;
    this.nodes[entry] = node;
    this.next[entry] = this.heads[bucket & this.mask];
    this.heads[bucket & this.mask] = entry;
  }

  /** Takes the top entry off a bucket. The entry's fields stay readable until the next push. */
  private unlink(bucket: number): number {
    const entry = this.heads[bucket];
    this.heads[bucket] = this.next[entry];
    this.next[entry] = this.free;
    this.free = entry;
    return entry;
  }
}

const MAX_BUCKETS = 2 ** 16;
/** If a typical edge spans more buckets than this, stepping over empty buckets costs more than it saves. */
const MAX_BUCKETS_PER_EDGE = 64;

/** Chooses the buckets that suit a map's edge costs. */
export function chooseBuckets(map: DiscreteMap, hasHeuristic: boolean): BucketConfig {
  const costs = edgeCosts(map);
  let maxCost = 0;
  let sum = 0;
  let areIntegers = true;
  for (const cost of costs) {
    maxCost = Math.max(maxCost, cost);
    sum += cost;
    areIntegers &&= Number.isInteger(cost);
  }
  if (maxCost === 0) return { width: 1, maxIncrement: 0, sorted: false };

  // A move may also lead away from the goal, raising the estimate by as much as its own cost.
  // A portal may lead to the far corner of the map.
  const maxRise = map.type === 'grid' && map.hasPortals ? maxCost * (map.width + map.height) : maxCost;
  const maxIncrement = maxCost + (hasHeuristic ? maxRise : 0);
  const minWidth = Math.max(maxIncrement / MAX_BUCKETS, sum / costs.length / MAX_BUCKETS_PER_EDGE);
  // With integer costs and estimates, each bucket holds a single key and needs no sorting.
  if (areIntegers && minWidth <= 1 && (!hasHeuristic || hasIntegerEstimates(map)))
    return { width: 1, maxIncrement, sorted: false };
  return { width: minWidth, maxIncrement, sorted: true };
}

function hasIntegerEstimates(map: DiscreteMap): boolean {
  return map.type === 'grid' || map.data.coordinates === null;
}

export function edgeCosts(map: DiscreteMap): Float64Array {
  if (map.type === 'graph') return map.data.weights;
  const moves = Object.values(searchCosts(map)).filter(Number.isFinite);
  const cells = map.isUniform ? [1] : map.walkable.map(({ cost }) => cost);
  const portals = map.data.portals?.map(({ cost }) => cost) ?? [];
  return Float64Array.from(cells.flatMap((cell) => moves.map((move) => move * cell)).concat(portals));
}

/** A short ring of unordered lists, one for each bucket of distances. The lists interleave in one array. */
export class UnsortedBuckets {
  private readonly shift: number;
  private readonly mask: number;
  private readonly sizes: Int32Array;
  private entries: Int32Array;

  /** A push may land up to `maxAhead` buckets beyond the current bucket. */
  constructor(maxAhead: number) {
    this.shift = 32 - Math.clz32(maxAhead);
    this.mask = (1 << this.shift) - 1;
    this.sizes = new Int32Array(this.mask + 1);
    this.entries = new Int32Array(1024 << this.shift);
  }

  clear(): void {
    for (let bucket = 0; bucket <= this.mask; bucket++) this.sizes[bucket] = 0;
  }

  isEmpty(): boolean {
    for (let bucket = 0; bucket <= this.mask; bucket++) if (this.sizes[bucket] > 0) return false;
    return true;
  }

  push(bucket: number, entry: number): void {
    const slot = (this.sizes[bucket & this.mask]++ << this.shift) | (bucket & this.mask);
    if (slot >= this.entries.length) this.entries = doubled(this.entries);
    this.entries[slot] = entry;
  }

  /** Removes any entry of the bucket and returns it, or returns -1 if the bucket is empty. */
  pop(bucket: number): number {
    const list = bucket & this.mask;
    return this.sizes[list] === 0 ? -1 : this.entries[(--this.sizes[list] << this.shift) | list];
  }
}
