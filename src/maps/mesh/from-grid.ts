import { EAST, hasMove, SOUTH } from '../directions.js';
import type { Grid } from '../grid.js';
import { mergePolygons } from './merge.js';
import { Mesh } from './mesh.js';
import { type Boundary, triangulate } from './triangulate.js';

const NONE = 0;
const FENCE = 2;

/** Cell [x, y] becomes the square from (x, y) to (x + 1, y + 1). */
export function meshFromGrid(grid: Grid): Mesh {
  const { name, width, height } = grid;
  return new Mesh({ ...mergePolygons(triangulate(name, traceBoundary(grid))), grid: { width, height } });
}

/** Names the grid's features that decide which way is the best and that a mesh cannot have, and what takes their place. */
export function lostInMesh(grid: Grid): { cause: string; assumed: string } | undefined {
  const features = [
    { isThere: !grid.isUniform, name: 'cells of differing cost', assumed: 'all floor costs the same' },
    { isThere: grid.hasLanes, name: 'one-way cells', assumed: 'every cell may be crossed in any direction' },
    { isThere: grid.hasPortals, name: 'portals', assumed: 'the portals are left out' },
  ].filter(({ isThere }) => isThere);
  if (features.length === 0) return undefined;
  return {
    cause: `a mesh cannot have this grid's ${features.map(({ name }) => name).join(' or ')}`,
    assumed: features.map(({ assumed }) => assumed).join(', and '),
  };
}

function traceBoundary({ data: { width, height, cells, walls } }: Grid): Boundary {
  const isOpen = (x: number, y: number): number =>
    Number(x >= 0 && y >= 0 && x < width && y < height && cells[x * height + y] !== 0);
  const between = (x: number, y: number, other: number, direction: number): number => {
    const own = isOpen(x, y);
    return own && other && walls && hasMove(walls[x * height + y], direction) ? FENCE : own - other;
  };
  const coordinates: number[] = [];
  const borders: number[] = [];
  const fences: number[] = [];
  const lastInRow = new Int32Array(height + 1);
  const kindInRow = new Int8Array(height + 1);
  for (let x = 0; x <= width; x++) {
    let above = NONE;
    for (let y = 0; y <= height; y++) {
      const left = kindInRow[y];
      const right = between(x, y - 1, isOpen(x, y), SOUTH);
      const below = between(x - 1, y, isOpen(x, y), EAST);
      if (left !== right || above !== below || (left !== NONE && above !== NONE)) {
        const vertex = coordinates.push(x, y) / 2 - 1;
        if (left !== NONE) (left === FENCE ? fences : borders).push(lastInRow[y], vertex);
        if (above !== NONE) (above === FENCE ? fences : borders).push(vertex - 1, vertex);
        lastInRow[y] = vertex;
      }
      kindInRow[y] = right;
      above = below;
    }
  }
  return { coordinates, borders, fences };
}
