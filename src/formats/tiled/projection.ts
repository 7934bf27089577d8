// Tiled places tiles by cell and objects by pixel, and draws both on the screen, where offsets and rotations
// apply.
// The lattice is a third system of coordinates, in which the centres of cells are whole numbers: a square
// cell's own x and y, or what `toLattice` gives for a staggered cell.

import { fromLattice, latticeSteps, type Stagger, toLattice } from '../../maps/stagger.js';
import type { Cell } from '../../maps/types.js';
import { InputError } from '../../util/errors.js';
import type { TiledMap } from './schema.js';

export type Vec2 = readonly [x: number, y: number];

export interface Projection {
  /** Converts an object's coordinates to screen pixels. */
  toScreen(pixel: Vec2): Vec2;
  toLattice(screen: Vec2): Vec2;
  /** Returns the screen position of the bottom left corner of a tile that is drawn in that cell. */
  bottomLeftOf(cell: Cell): Vec2;
}

export function staggerOf({ orientation, staggeraxis, staggerindex }: TiledMap): Stagger | undefined {
  if (orientation !== 'hexagonal' && orientation !== 'staggered') return undefined;
  return {
    shape: orientation === 'hexagonal' ? 'hexagon' : 'diamond',
    axis: staggeraxis,
    index: staggerindex,
  };
}

export function projectionOf(map: TiledMap): Projection {
  if (!(map.tilewidth >= 1 && map.tileheight >= 1))
    throw new InputError('it needs a tilewidth and a tileheight, to say where its shapes and offsets lie');
  const stagger = staggerOf(map);
  if (stagger) return staggered(map, stagger);
  return map.orientation === 'isometric' ? isometric(map.tilewidth, map.tileheight) : skewed(map);
}

/** The screen's origin is the top corner of cell 0,0. Along both axes, an object's unit is a cell's height. */
export function isometric(width: number, height: number): Projection {
  return {
    toScreen: ([x, y]) => [((x - y) * width) / (2 * height), (x + y) / 2],
    toLattice: ([x, y]) => [y / height + x / width - 0.5, y / height - x / width - 0.5],
    bottomLeftOf: ([x, y]) => [((x - y - 1) * width) / 2, ((x + y + 2) * height) / 2],
  };
}

/** An orthogonal map is an oblique one without skew. */
function skewed({ orientation, tilewidth, tileheight, skewx, skewy }: TiledMap): Projection {
  const shearX = orientation === 'oblique' ? skewx / tileheight : 0;
  const shearY = orientation === 'oblique' ? skewy / tilewidth : 0;
  const area = 1 - shearX * shearY;
  if (area === 0) throw new InputError('its skew flattens it to a line');
  const toScreen = ([x, y]: Vec2): Vec2 => [x + shearX * y, y + shearY * x];
  return {
    toScreen,
    toLattice: ([x, y]) => [
      (x - shearX * y) / area / tilewidth - 0.5,
      (y - shearY * x) / area / tileheight - 0.5,
    ],
    bottomLeftOf: ([x, y]) => toScreen([x * tilewidth, (y + 1) * tileheight]),
  };
}

/** Tiled rounds the slanted part of a cell down to whole pixels. */
function staggered({ tilewidth, tileheight, hexsidelength }: TiledMap, stagger: Stagger): Projection {
  const side = stagger.shape === 'hexagon' ? Math.max(0, hexsidelength) : 0;
  const sideX = stagger.axis === 'x' ? side : 0;
  const sideY = side - sideX;
  const stepX = Math.max(1, Math.trunc((tilewidth - sideX) / 2) + sideX);
  const stepY = Math.max(1, Math.trunc((tileheight - sideY) / 2) + sideY);
  const halfWidth = stepX - sideX / 2;
  const halfHeight = stepY - sideY / 2;
  return {
    toScreen: (pixel) => pixel,
    toLattice: ([x, y]) => [(x - halfWidth) / stepX, (y - halfHeight) / stepY],
    bottomLeftOf(cell: Cell): Vec2 {
      const [u, v] = toLattice(stagger, ...cell);
      return [u * stepX, v * stepY + 2 * halfHeight];
    },
  };
}

/** Returns the cell in which a lattice point lies. A square cell includes its left and top borders. */
export function cellContaining([u, v]: Vec2, stagger: Stagger | undefined): Cell {
  if (stagger === undefined) return [Math.floor(u + 0.5), Math.floor(v + 0.5)];
  const [across, down] = latticeSteps(stagger);
  let nearest: Cell = [0, 0];
  let leastDistance = Infinity;
  for (const centreU of [Math.floor(u) + 1, Math.floor(u)]) {
    for (const centreV of [Math.floor(v) + 1, Math.floor(v)]) {
      const cell = fromLattice(stagger, centreU, centreV);
      const distance = Math.hypot((centreU - u) * across, (centreV - v) * down);
      if (cell === undefined || distance >= leastDistance) continue;
      nearest = cell;
      leastDistance = distance;
    }
  }
  return nearest;
}
