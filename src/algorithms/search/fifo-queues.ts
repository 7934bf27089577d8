// `astar-fast` uses this queue on uniform grids, with a table that says which FIFO each move goes into.

import { DX, DY, isDiagonal } from '../../maps/directions.js';
import { doubled } from './arrays.js';
import type { OctileWeights } from './heuristics.js';
import type { MoveCosts } from './network.js';

/** The FIFOs share one ring: FIFO `n` owns the slots `n`, `n + 8`, `n + 16` and so on. */
const STRIDE = 8;

/**
 * A priority queue without a heap, for searches whose key grows by one of a few fixed increments.
 *
 * The current key never falls, so entries pushed with the same increment arrive in order. A FIFO for each
 * increment therefore stays sorted, and the minimum is at one of the heads. Number 0, for an increment of
 * zero, is a stack instead, so that A* breaks ties by going straight on toward the goal.
 */
export class FifoQueues {
  /** `pop` sets this field to the key of the entry that it returns. */
  key = 0;
  private stack = new Int32Array(1024);
  private stackSize = 0;
  private entries = new Int32Array(1024 * STRIDE);
  /** Each FIFO ends in a key of `Infinity`, so an empty FIFO never has the least head. */
  private keys = new Float64Array(1024 * STRIDE);
  private mask = 1024 * STRIDE - 1;
  private readonly heads = new Int32Array(STRIDE);
  private readonly tails = new Int32Array(STRIDE);
  private readonly fifoCount: number;
  private lastFifo = 1;

  /** `increments` starts with 0. */
  constructor(readonly increments: Float64Array) {
    this.fifoCount = increments.length;
  }

  clear(): void {
    this.stackSize = 0;
    for (let fifo = 1; fifo < this.fifoCount; fifo++) {
      this.heads[fifo] = this.tails[fifo] = fifo;
      this.keys[fifo] = Infinity;
    }
  }

  /** Adds an entry whose key is the current key plus the FIFO's increment. */
  push(entry: number, fifo: number): void {
    if (fifo === 0) {
      if (this.stackSize === this.stack.length) this.stack = doubled(this.stack);
      this.stack[this.stackSize++] = entry;
      return;
    }
    const slot = this.tails[fifo];
    const tail = (slot + STRIDE) & this.mask;
    this.entries[slot] = entry;
    this.keys[slot] = this.key + this.increments[fifo];
    this.tails[fifo] = tail;
    if (tail === this.heads[fifo]) this.grow(fifo);
    else this.keys[tail] = Infinity;
  }

  /** Removes and returns an entry with the least key, or returns -1 if the queue is empty. */
  pop(): number {
    if (this.stackSize > 0) return this.stack[--this.stackSize];
    const { heads, keys } = this;
    let fifo = this.lastFifo;
    // Equal keys come in runs, so the FIFO that gave the last entry is tried first.
    if (keys[heads[fifo]] !== this.key) {
      let least = Infinity;
      for (let other = 1; other < this.fifoCount; other++) {
        const key = keys[heads[other]];
        if (key < least) {
          least = key;
          fifo = other;
        }
      }
      if (least === Infinity) return -1;
      this.key = least;
      this.lastFifo = fifo;
    }
    const slot = heads[fifo];
    heads[fifo] = (slot + STRIDE) & this.mask;
    return this.entries[slot];
  }

  /** Doubles the ring. The old ring is copied into both halves, so a FIFO that wrapped is now contiguous. */
  private grow(fullFifo: number): void {
    const { heads, tails } = this;
    const length = this.keys.length;
    this.entries = doubled(this.entries).copyWithin(length, 0, length);
    this.keys = doubled(this.keys).copyWithin(length, 0, length);
    this.mask = 2 * length - 1;
    for (let fifo = 1; fifo < this.fifoCount; fifo++) {
      if (tails[fifo] < heads[fifo] || fifo === fullFifo) tails[fifo] += length;
      this.keys[tails[fifo]] = Infinity;
    }
  }
}

/** On a uniform grid, a move raises A*'s key by one of at most six increments. */
export interface KeyIncrements {
  /** The increments are distinct, and the first is 0. */
  readonly increments: Float64Array;
  /** The index of a move's increment is stored at `8 * sector + direction`. */
  readonly fifoOfMove: Uint8Array;
}

/**
 * A move's increment depends only on the sector of the offset to the goal: the offset's signs, and how near
 * it is to a diagonal.
 */
export function sectorOf(dx: number, dy: number): number {
  const slant = Math.max(-2, Math.min(2, Math.abs(dx) - Math.abs(dy)));
  return 15 * (+(dx > 0) - +(dx < 0) + 1) + 5 * (+(dy > 0) - +(dy < 0) + 1) + slant + 2;
}

export function keyIncrements(costs: MoveCosts, { major, minor }: OctileWeights): KeyIncrements {
  const estimate = (dx: number, dy: number): number =>
    major * Math.max(Math.abs(dx), Math.abs(dy)) + minor * Math.min(Math.abs(dx), Math.abs(dy));
  const increments = [0];
  const fifoOfMove = new Uint8Array(45 * 8);
  // Offsets up to three cells reach every sector.
  for (let dx = -3; dx <= 3; dx++) {
    for (let dy = -3; dy <= 3; dy++) {
      for (let direction = 0; direction < 8; direction++) {
        const cost = isDiagonal(direction) ? costs.diagonal : costs.orthogonal;
        if (cost === Infinity) continue;
        const increment = cost + estimate(dx - DX[direction], dy - DY[direction]) - estimate(dx, dy);
        if (!increments.includes(increment)) increments.push(increment);
        fifoOfMove[8 * sectorOf(dx, dy) + direction] = increments.indexOf(increment);
      }
    }
  }
  return { increments: Float64Array.from(increments), fifoOfMove };
}
