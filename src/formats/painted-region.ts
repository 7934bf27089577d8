// This file finds the part of an editor's map on which the level was painted.
import type { GridData } from '../maps/grid-data.js';
import { withCells } from '../maps/hex-grid.js';
import { cellsOf, countOpenNodes, discrete } from '../maps/map.js';
import type { Mesh } from '../maps/mesh/mesh.js';
import { Regions } from '../maps/regions.js';
import { groupBy } from '../util/collections.js';
import { boundingBoxTest } from './grid-rows.js';
import type { Level } from './level.js';

type PaintedLevel = Pick<Level, 'map' | 'unpainted' | 'paintedPolygons'>;

/** Up to this share of the walkable cells, unpainted cells are taken for holes in the level. */
const MIN_UNPAINTED_SHARE = 0.1;

/**
 * A map in an editor is often far larger than the level that is painted on it. In that case, this function
 * returns the nodes of the largest region of painted floor. If only obstacles and a little decoration are
 * painted, the unpainted cells are the floor, and the result is `undefined`.
 */
export function paintedRegion(level: PaintedLevel): Int32Array | undefined {
  const { map, unpainted } = level;
  if (unpainted === undefined) return level.paintedPolygons?.();
  const whole = cellsOf(map) as GridData;
  const grid = { ...whole, cells: whole.cells.map((terrain, cell) => (unpainted[cell] ? 0 : terrain)) };
  const painted = withCells(discrete(map), grid);
  const open = countOpenNodes(map);
  const paintedOpen = countOpenNodes(painted);
  const regions = new Regions(painted);
  if (open - paintedOpen <= MIN_UNPAINTED_SHARE * open || regions.largest < 0) return undefined;

  const floor = regions.nodesOf(regions.largest).map((node) => map.find(painted.placeOf(node)));
  const { sizes, regionOf } = new Regions(map);
  const isWalledIn = sizes[regionOf[floor[0]]] < 2 * floor.length;
  const isOnePiece = 2 * floor.length >= paintedOpen;
  return floor.length > 1 && (isWalledIn || isOnePiece) && surroundsMostObstacles(whole, grid.cells)
    ? floor
    : undefined;
}

/** Returns the largest connected set of a mesh's polygons whose centres are in the painted region of its grid. */
export function paintedPolygons(level: PaintedLevel, mesh: Mesh): Int32Array | undefined {
  const floor = new Set(paintedRegion(level));
  if (floor.size === 0) return undefined;
  const painted = Array.from({ length: mesh.nodeCount }, (_, polygon) => polygon).filter((polygon) => {
    const [x, y] = mesh.placeOf(polygon);
    return floor.has(level.map.find([Math.floor(x), Math.floor(y)]));
  });
  const { regionOf } = new Regions(mesh);
  const [largest] = [...groupBy(painted, (polygon) => regionOf[polygon]).values()].sort(
    (a, b) => b.length - a.length,
  );
  return largest && Int32Array.from(largest);
}

/** Tells whether most blocked cells lie in the rectangle round the painted floor, or touch that rectangle. */
function surroundsMostObstacles({ cells, height }: GridData, floor: Uint16Array): boolean {
  const isNear = boundingBoxTest(cells.length, height, (cell) => floor[cell] !== 0, 1);
  return (
    cells.reduce(
      (balance, terrain, cell) => (terrain === 0 ? balance + (isNear(cell) ? 1 : -1) : balance),
      0,
    ) >= 0
  );
}
