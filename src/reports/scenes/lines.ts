// These functions work out the geometry of lines in a picture, in which y runs downward.
import type { Cell } from '../../maps/types.js';

export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

interface Segment {
  readonly from: Cell;
  readonly length: number;
  /** The heading has a length of one. */
  readonly heading: Cell;
}

function segmentsOf(points: readonly Cell[]): Segment[] {
  return points.slice(1).flatMap(([x, y], index): Segment[] => {
    const from = points[index];
    const length = Math.hypot(x - from[0], y - from[1]);
    return length === 0 ? [] : [{ from, length, heading: [(x - from[0]) / length, (y - from[1]) / length] }];
  });
}

/** Returns the point that lies so far ahead of a segment's start, and so far to its right. */
function beside({ from: [x, y], heading: [dx, dy] }: Segment, ahead: number, right: number): Cell {
  return [round(x + ahead * dx - right * dy), round(y + ahead * dy + right * dx)];
}

/** Moves a line to its right. Each segment is shortened at both ends, so that the line makes no loop inside a bend. */
export function keepingRight(points: readonly Cell[], distance: number): Cell[] {
  return segmentsOf(points).flatMap((segment) => {
    const inset = Math.min(distance, segment.length / 2);
    return [beside(segment, inset, distance), beside(segment, segment.length - inset, distance)];
  });
}

/** Returns path data for arrowheads along a line, which stand in the middle of segments and at least `spacing` apart. */
export function arrowheads(points: readonly Cell[], spacing: number, size: number): string[] {
  let travelled = spacing / 2;
  return segmentsOf(points).flatMap((segment, index, all) => {
    travelled += segment.length;
    // A segment that is shorter than the one before it only rounds a bend.
    if (travelled < spacing || segment.length < 0.9 * (all[index - 1]?.length ?? 0)) return [];
    travelled = 0;
    const middle = segment.length / 2;
    const corners = [
      beside(segment, middle + 1.4 * size, 0),
      beside(segment, middle - size, 1.2 * size),
      beside(segment, middle - size, -1.2 * size),
    ];
    return [`M${corners.join('L')}z`];
  });
}

/** Leaves out the points at which a line goes straight on. */
export function cornersOfLine(points: readonly Cell[]): Cell[] {
  return points.filter(([x, y], index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    return !before || !after || x - before[0] !== after[0] - x || y - before[1] !== after[1] - y;
  });
}

/** Returns path data for an open arrowhead, whose tip is so far along the way from one point to another. */
export function chevron(from: Cell, to: Cell, ahead: number, size: number): string {
  const corners = segmentsOf([from, to]).flatMap((segment) => [
    beside(segment, ahead - size, 0.7 * size),
    beside(segment, ahead, 0),
    beside(segment, ahead - size, -0.7 * size),
  ]);
  return corners.length > 0 ? `M${corners.join('L')}` : '';
}

/** Returns path data for an arrow that is centred so far along the way from one point to another. */
export function arrow(from: Cell, to: Cell, ahead: number, length: number): string {
  const [tail, tip] = [ahead - length / 2, ahead + length / 2];
  return segmentsOf([from, to])
    .map((way) => `M${beside(way, tail, 0)}L${beside(way, tip, 0)}${chevron(from, to, tip, 0.4 * length)}`)
    .join('');
}

/** Returns the control point of an arc. It is the same for both directions, and on the side that faces `towards`. */
export function bendOf(one: Cell, other: Cell, towards: Cell): Cell {
  const [chord] = segmentsOf([one, other].sort((a, b) => a[0] - b[0] || a[1] - b[1]));
  const [right, left] = [1, -1].map((side) => beside(chord, chord.length / 2, (side * chord.length) / 4));
  const gap = ([x, y]: Cell): number => Math.hypot(x - towards[0], y - towards[1]);
  return gap(right) <= gap(left) ? right : left;
}

/** Of the items in each square of this side, only the one nearest to its middle is kept. */
export function thinned<Item>(items: Iterable<Item>, centreOf: (item: Item) => Cell, side: number): Item[] {
  const kept = new Map<number, { item: Item; gap: number }>();
  for (const item of items) {
    const [x, y] = centreOf(item);
    const square = Math.floor(x / side) * 2 ** 20 + Math.floor(y / side);
    const gap = Math.hypot((x % side) - side / 2, (y % side) - side / 2);
    if (gap < (kept.get(square)?.gap ?? Infinity)) kept.set(square, { item, gap });
  }
  return Array.from(kept.values(), ({ item }) => item);
}
