// This file covers a grid's open cells with rectangles, in a time that grows only as the cells do.

import { InputError } from '../../util/errors.js';
import { EAST, hasMove, NORTH, SOUTH, WEST } from '../directions.js';
import type { GridData } from '../grid-data.js';
import { checkMeshSize, MAX_MESH_ITEMS } from '../limits.js';
import { type MeshData, WALL } from './mesh-data.js';

/** Each rectangle has its left, top, right and bottom in `boxes`. Each cell has its rectangle in `owners`, or `WALL`. */
interface Cover {
  readonly boxes: readonly number[];
  readonly owners: Int32Array;
}

/** These are the sides of a rectangle in the order of its edges, each with the step along it. */
const SIDES = [
  { outward: NORTH, dx: 1, dy: 0 },
  { outward: EAST, dx: 0, dy: 1 },
  { outward: SOUTH, dx: -1, dy: 0 },
  { outward: WEST, dx: 0, dy: -1 },
];

export function rectanglesOf(grid: GridData): MeshData {
  const { name, width, height, walls } = grid;
  const { boxes, owners } = coverCells(grid);
  const vertexAt = new Int32Array((width + 1) * (height + 1)).fill(-1);
  const coordinates: number[] = [];
  const firstEdge = new Int32Array(boxes.length / 4 + 1);
  const origins: number[] = [];
  const adjacent: number[] = [];
  const addEdge = (x: number, y: number, across: number): void => {
    const corner = x * (height + 1) + y;
    if (vertexAt[corner] < 0) vertexAt[corner] = coordinates.push(x, y) / 2 - 1;
    origins.push(vertexAt[corner]);
    adjacent.push(across);
  };
  for (let box = 0; box < boxes.length; box += 4) {
    let x = boxes[box];
    let y = boxes[box + 1];
    for (const { outward, dx, dy } of SIDES) {
      let lastOwner = WALL;
      let lastAcross = WALL;
      const length = dx === 0 ? boxes[box + 3] - boxes[box + 1] : boxes[box + 2] - boxes[box];
      for (let step = 0; step < length; step++, x += dx, y += dy) {
        const insideX = x + Math.min(0, dx - dy);
        const insideY = y + Math.min(0, dx + dy);
        const outsideX = insideX + dy;
        const outsideY = insideY - dx;
        const isOnGrid = outsideX >= 0 && outsideY >= 0 && outsideX < width && outsideY < height;
        const owner = isOnGrid ? owners[outsideX * height + outsideY] : WALL;
        const across = walls && hasMove(walls[insideX * height + insideY], outward) ? WALL : owner;
        if (step === 0 || owner !== lastOwner || across !== lastAcross) addEdge(x, y, across);
        lastOwner = owner;
        lastAcross = across;
      }
    }
    firstEdge[box / 4 + 1] = origins.length;
  }
  checkMeshSize(coordinates.length / 2, boxes.length / 4, origins.length);
  return {
    type: 'mesh',
    name,
    coordinates: new Float64Array(coordinates),
    firstEdge,
    origins: new Int32Array(origins),
    adjacent: new Int32Array(adjacent),
  };
}

/** Each cell that is still bare becomes the top left one of the largest rectangle that fits there. */
function coverCells({ width, height, cells, walls }: GridData): Cover {
  const owners = new Int32Array(cells.length).fill(WALL);
  const boxes: number[] = [];
  const hasWall = (cell: number, side: number): boolean => walls !== undefined && hasMove(walls[cell], side);
  // A cell's run counts the cells from it downward that a rectangle can take in as it grows to the right.
  const runs = new Int32Array(cells.length);
  for (let cell = cells.length - 1; cell >= 0; cell--) {
    if (cells[cell] === 0 || hasWall(cell, WEST)) continue;
    runs[cell] = 1 + ((cell + 1) % height === 0 || hasWall(cell, SOUTH) ? 0 : runs[cell + 1]);
  }
  for (let x = 0; x < width; x++) {
    let end = 0;
    for (let y = 0; y < height; y++) {
      const cell = x * height + y;
      if (cells[cell] === 0 || owners[cell] !== WALL) continue;
      for (end = Math.max(end, y + 1); end < height; end++) {
        const below = x * height + end;
        if (cells[below] === 0 || owners[below] !== WALL || hasWall(below, NORTH)) break;
      }
      let columns = 1;
      let rows = end - y;
      for (let across = 1, down = rows; x + across < width && down * (width - x) > columns * rows; across++) {
        down = Math.min(down, runs[cell + across * height]);
        if ((across + 1) * down <= columns * rows) continue;
        columns = across + 1;
        rows = down;
      }
      for (let column = 0; column < columns; column++)
        for (let row = 0; row < rows; row++) owners[cell + column * height + row] = boxes.length / 4;
      if (boxes.push(x, y, x + columns, y + rows) > 4 * MAX_MESH_ITEMS)
        throw new InputError(`its mesh would be over the limit of ${MAX_MESH_ITEMS} polygons`);
    }
  }
  return { boxes, owners };
}
