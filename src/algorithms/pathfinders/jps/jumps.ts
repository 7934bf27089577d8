// A jump is found by scanning a bitmap (block-based JPS) or by reading a table (JPS+). Harabor and Grastien
// (2014) describe both methods.

import { DX, DY, hasMove } from '../../../maps/directions.js';
import type { JumpFinder, JumpRules } from './jump-rules.js';

/**
 * Finds jumps 32 cells at a time. Each direction has a bitmap of the cells at which a jump ends, laid
 * out so that each step in that direction is the next bit. A jump always ends before the map does.
 */
export class ScannedJumps implements JumpFinder {
  private readonly bitmaps: Int32Array;
  /** Each direction has three numbers, and a cell's bit is at `origin + x * perX + y * perY`. */
  private readonly layouts = new Int32Array(3 * 8);
  private readonly moves: Uint8Array;
  private readonly stops: Uint8Array;
  private readonly offsets: Int32Array;

  constructor(rules: JumpRules) {
    const { grid, moves, stops, directions } = rules;
    const { width, height } = grid;
    this.moves = moves;
    this.stops = stops;
    this.offsets = grid.offsets;
    let bits = 0;
    for (const direction of directions) {
      const [perX, perY] = strides(DX[direction], DY[direction], width, height);
      const [acrossX, acrossY] = [perX * (width - 1), perY * (height - 1)];
      this.layouts.set([bits - Math.min(0, acrossX) - Math.min(0, acrossY), perX, perY], 3 * direction);
      bits += Math.abs(acrossX) + Math.abs(acrossY) + 1;
    }
    this.bitmaps = new Int32Array((bits >> 5) + 1);
    this.rebuild(rules);
  }

  rebuild({ grid: { width, height }, moves, stops, directions }: JumpRules): void {
    this.bitmaps.fill(0);
    for (const direction of directions) {
      for (let x = 0, node = 0; x < width; x++) {
        for (let y = 0; y < height; y++, node++) {
          if (hasMove(moves[node], direction) && !hasMove(stops[node], direction)) continue;
          const bit = this.bitOf(x, y, direction);
          this.bitmaps[bit >> 5] |= (1 << 31) >>> (bit & 31);
        }
      }
    }
  }

  repair({ grid, moves }: JumpRules, node: number, direction: number): void {
    const x = (node / grid.height) | 0;
    const bit = this.bitOf(x, node - x * grid.height, direction);
    this.setBit(bit, node, direction);
    if (hasMove(moves[node], direction)) this.setBit(bit + 1, node + grid.offsets[direction], direction);
  }

  private setBit(bit: number, node: number, direction: number): void {
    const mask = (1 << 31) >>> (bit & 31);
    const goesOn = hasMove(this.moves[node], direction) && !hasMove(this.stops[node], direction);
    if (goesOn) this.bitmaps[bit >> 5] &= ~mask;
    else this.bitmaps[bit >> 5] |= mask;
  }

  jump(node: number, x: number, y: number, direction: number): number {
    if (!hasMove(this.moves[node], direction)) return 0;
    const { bitmaps } = this;
    const first = this.bitOf(x, y, direction) + 1;
    let word = first >> 5;
    let ends = bitmaps[word] & (-1 >>> (first & 31));
    while (ends === 0) ends = bitmaps[++word];
    const steps = (word << 5) + Math.clz32(ends) - first + 1;
    return hasMove(this.stops[node + Math.imul(steps, this.offsets[direction])], direction) ? steps : -steps;
  }

  private bitOf(x: number, y: number, direction: number): number {
    const { layouts } = this;
    return (
      layouts[3 * direction] +
      Math.imul(x, layouts[3 * direction + 1]) +
      Math.imul(y, layouts[3 * direction + 2])
    );
  }
}

/** Returns strides that give every cell its own bit, and make the step (dx, dy) add exactly one. */
function strides(dx: number, dy: number, width: number, height: number): [perX: number, perY: number] {
  if (dy === 0) return [dx, width];
  if (dx === 0) return [height, dy];
  // Each diagonal gets as many bits as the shorter side has cells.
  return width < height ? [dx * (width + 1), -dy * width] : [-dx * height, dy * (height + 1)];
}

/** Precomputes every jump. A cell's eight jumps lie side by side. */
export function tabulateJumps(
  rules: JumpRules,
  table: Int16Array = new Int16Array(8 * rules.grid.nodeCount),
): Int16Array {
  for (const direction of rules.directions) {
    rules.forEachMoveBackward(direction, (node, next) => {
      table[8 * node + direction] = jumpInto(next, direction, rules.stops, table);
    });
  }
  return table;
}

/** Returns the jump whose first step enters `next`. */
function jumpInto(next: number, direction: number, stops: Uint8Array, table: Int16Array): number {
  const nextJump = table[8 * next + direction];
  return hasMove(stops[next], direction) ? 1 : nextJump > 0 ? nextJump + 1 : nextJump - 1;
}

export class StoredJumps implements JumpFinder {
  constructor(private readonly table: Int16Array) {}

  jump(node: number, _x: number, _y: number, direction: number): number {
    return this.table[(node << 3) | direction];
  }

  /**
   * A jump that has changed changes the one before it, unless that one is 0 for no move or 1 for a stop. If that is
   * outdated too, its own repair puts it right.
   */
  repair({ grid, moves, stops }: JumpRules, node: number, direction: number): void {
    const { table } = this;
    const offset = grid.offsets[direction];
    let jump = hasMove(moves[node], direction) ? jumpInto(node + offset, direction, stops, table) : 0;
    for (let at = 8 * node + direction; table[at] !== jump; jump += jump > 0 ? 1 : -1) {
      table[at] = jump;
      at -= 8 * offset;
      if (at < 0 || at >= table.length || table[at] === 0 || table[at] === 1) return;
    }
  }

  rebuild(rules: JumpRules): void {
    tabulateJumps(rules, this.table.fill(0));
  }
}
