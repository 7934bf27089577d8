// An editor's canvas is often far larger than the level that is painted on it.

import { rectangleRound } from '../formats/unpainted.js';
import { graphOfBoard } from '../model/board.js';
import { Grid } from '../model/grid.js';
import type { GridData } from '../model/grid-data.js';
import { cellsOf, countOpenNodes } from '../model/map.js';
import { Regions } from '../model/regions.js';
import type { LoadedMap } from './maps.js';

/** Of the walkable cells. Fewer bare ones are holes in the level, and not the canvas round it. */
const MIN_BARE_SHARE = 0.1;

/**
 * The nodes of the largest region of painted floor, where that is the level and the bare cells are not. Where only
 * obstacles and a few rugs are painted, the bare cells are the floor, and it gives `undefined`.
 */
export function paintedRegion({ map, unpainted }: LoadedMap): Int32Array | undefined {
  if (unpainted === undefined) return undefined;
  const whole = cellsOf(map) as GridData;
  const grid = { ...whole, cells: whole.cells.map((terrain, cell) => (unpainted[cell] ? 0 : terrain)) };
  const board = map.type === 'graph' ? map.data.board : undefined;
  const painted = board ? graphOfBoard({ ...board, grid }) : new Grid(grid);
  const open = countOpenNodes(map);
  const paintedOpen = countOpenNodes(painted);
  const regions = new Regions(painted);
  if (open - paintedOpen <= MIN_BARE_SHARE * open || regions.largest < 0) return undefined;

  const floor = regions.nodesOf(regions.largest).map((node) => map.find(painted.placeOf(node)));
  const { sizes, regionOf } = new Regions(map);
  const isWalledIn = sizes[regionOf[floor[0]]] < 2 * floor.length;
  const isOnePiece = 2 * floor.length >= paintedOpen;
  return floor.length > 1 && (isWalledIn || isOnePiece) && holdsMostObstacles(whole, grid.cells)
    ? floor
    : undefined;
}

/** Whether most blocked cells lie in the rectangle round the painted floor, or touch it. */
function holdsMostObstacles({ cells, height }: GridData, floor: Uint16Array): boolean {
  const isNear = rectangleRound(cells.length, height, (cell) => floor[cell] !== 0, 1);
  return (
    cells.reduce((lead, terrain, cell) => (terrain === 0 ? lead + (isNear(cell) ? 1 : -1) : lead), 0) >= 0
  );
}
