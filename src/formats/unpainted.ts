import type { MapOptions } from './map-definition.js';
import { counted } from './wording.js';

/** Applies `--empty blocked`, and returns its item for `Level.rules`. */
export function blockEmptyCells(cells: Uint16Array, unpainted: Uint8Array, { empty }: MapOptions): string[] {
  if (empty !== 'blocked') return [];
  let count = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    if (unpainted[cell] === 0 || cells[cell] === 0) continue;
    cells[cell] = 0;
    count++;
  }
  return [`${counted(count, 'cell')} with no tile (--empty blocked)`];
}

/**
 * Returns a test for the bounding box of the cells that `isIncluded` accepts, widened by `margin`. Cells count column
 * by column.
 */
export function rectangleRound(
  cellCount: number,
  height: number,
  isIncluded: (cell: number) => boolean,
  margin = 0,
): (cell: number) => boolean {
  let left = Infinity;
  let right = -Infinity;
  let top = Infinity;
  let bottom = -Infinity;
  for (let cell = 0; cell < cellCount; cell++) {
    if (!isIncluded(cell)) continue;
    right = Math.floor(cell / height);
    left = Math.min(left, right);
    top = Math.min(top, cell % height);
    bottom = Math.max(bottom, cell % height);
  }
  return (cell) => {
    const x = Math.floor(cell / height);
    const y = cell % height;
    return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
  };
}
