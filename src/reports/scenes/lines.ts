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
