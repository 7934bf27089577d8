import { doubled } from '../../search/arrays.js';
import type { Shortcuts } from './hierarchy.js';

/** An arc of up to this many moves is stored as the nodes that it passes, so that unpacking it is one copy. */
const LONGEST_RUN = 128;
/** In place of a first half, for an arc that is one move. */
const MOVE = -1;
const FREE_MOVE = -2;

/** Every arc that contraction has known, by id. A shortcut's id is above those of its halves. */
export class ArcTable {
  count = 0;
  /** How many moves each stands for; 0 once a cheaper arc has taken its place. */
  hops = new Int32Array(1024);
  /** Two numbers an arc: the ids of its halves, or for a move its kind and the node that it enters. */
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
    return this.hops[arc] > 0 && this.hops[arc] <= LONGEST_RUN;
  }

  /** Worked out first, since this is when building holds the most memory. */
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
