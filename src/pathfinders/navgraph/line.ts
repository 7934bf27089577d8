import { hasMove, towards } from '../../model/directions.js';
import type { Grid } from '../../model/grid.js';
import type { PathBuffer } from '../../search/path.js';

/** Adds Bresenham's line to the trail, without its first cell. If a move on it is illegal, adds nothing. */
export function drawLine(grid: Grid, from: number, to: number, pathBuffer: PathBuffer): boolean {
  const { moves, offsets, height } = grid;
  const dx = ((to / height) | 0) - ((from / height) | 0);
  const dy = to - from - dx * height;
  const isWide = Math.abs(dx) >= Math.abs(dy);
  const hasDiagonals = grid.movement.diagonal !== null;
  const mainMove = isWide ? towards(dx, 0) : towards(0, dy);
  const sideMove = hasDiagonals ? towards(dx, dy) : isWide ? towards(0, dy) : towards(dx, 0);
  const sideSteps = Math.min(Math.abs(dx), Math.abs(dy));
  const steps = Math.max(Math.abs(dx), Math.abs(dy)) + (hasDiagonals ? 0 : sideSteps);

  const mark = pathBuffer.length;
  for (let node = from, error = steps >> 1; node !== to; ) {
    error += sideSteps;
    const direction = error >= steps ? sideMove : mainMove;
    if (error >= steps) error -= steps;
    if (!hasMove(moves[node], direction)) {
      pathBuffer.length = mark;
      return false;
    }
    node += offsets[direction];
    pathBuffer.push(node);
  }
  return true;
}
