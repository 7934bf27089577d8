import { type Stagger, shiftOf } from '../model/stagger.js';
import type { Wall } from '../model/walls.js';

export const WALL_KEY = '| and - walls between cells';

/** Writes rows of marks as lines of text, two characters a cell. Shifted rows are indented, and shifted columns get lines of their own. */
export function cellLines(
  rows: readonly (readonly string[])[],
  stagger: Stagger | undefined,
  walls: readonly Wall[] = [],
): string[] {
  if (walls.length > 0) return linesWithWalls(rows, walls);
  return rows.flatMap((marks, y) => {
    if (stagger === undefined) return marks.join(' ');
    if (stagger.axis === 'y') return ' '.repeat(shiftOf(stagger, y)) + marks.join(' ');
    return [0, 1].map((shift) =>
      marks
        .map((mark, x) => (shiftOf(stagger, x) === shift ? mark : ' '))
        .join(' ')
        .trimEnd(),
    );
  });
}

/** A wall stands in the gap between its cells, so two rows get a line between them only where a wall parts them. */
function linesWithWalls(rows: readonly (readonly string[])[], walls: readonly Wall[]): string[] {
  const lines = rows.flatMap((marks) => [
    marks.flatMap((mark) => [mark, ' ']),
    marks.flatMap(() => [' ', ' ']),
  ]);
  for (const [[x, y], [otherX, otherY]] of walls) lines[y + otherY][x + otherX] = y === otherY ? '|' : '-';
  return lines.map((line) => line.join('').trimEnd()).filter((line) => line !== '');
}
