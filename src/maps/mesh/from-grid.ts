// This file makes a mesh of a grid's open cells, and of the walls between them.

import { InputError } from '../../util/errors.js';
import { EAST, hasMove, SOUTH } from '../directions.js';
import type { Grid } from '../grid.js';
import type { GridData } from '../grid-data.js';
import { listWalls } from '../walls.js';
import { meshDataFromOutlines, type Outlines } from './from-outlines.js';
import { mergePolygons } from './merge.js';
import { Mesh } from './mesh.js';
import { toLists } from './mesh-data.js';
import { rectanglesOf } from './rectangles.js';
import { type Boundary, triangulate } from './triangulate.js';
import type { Line } from './vertices.js';

/**
 * On games' maps, a search is about twice as fast on merged triangles as on rectangles. With more corners than this,
 * as in noise, the triangles would take seconds to make.
 */
const MAX_TRIANGULATED_CORNERS = 100_000;

/** The line between two cells is one of these, or else a border: 1 or -1, by the side that is open. */
const NO_LINE = 0;
const FENCE = 2;

/** Cell [x, y] becomes the square from (x, y) to (x + 1, y + 1). Costs, one-way cells and portals are not read. */
export function meshFromGrid({ name, width, height, data }: Grid): Mesh {
  const boundary = traceBoundary(data);
  if (boundary?.borders.length === 0) throw new InputError('nothing is walkable: every cell is blocked');
  const polygons = boundary ? mergePolygons(triangulate(name, boundary)) : rectanglesOf(data);
  return new Mesh({ ...polygons, grid: { width, height } });
}

/** The shapes are in units of cells. An end between two cells may then use either side, as on any outlines. */
export function meshFromGridAndShapes(
  { name, width, height, data }: Grid,
  shapes: Omit<Outlines, 'polygons'>,
): Mesh {
  const cells = data.cells.map((terrain) => Number(terrain === 0));
  const { vertices, polygons } = toLists(rectanglesOf({ ...data, cells, walls: undefined }));
  const blocked = polygons.map((polygon) => polygon.map((vertex) => vertices[vertex]));
  const walls = listWalls(data).map(([[x, y], second]): Line => [second, [x + 1, y + 1]]);
  const whole: Line = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  return new Mesh(
    meshDataFromOutlines(name, {
      polygons: [whole],
      obstacles: [...blocked, ...shapes.obstacles],
      fences: [...walls, ...(shapes.fences ?? [])],
    }),
  );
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

/** A corner is a point at which a line ends or meets another. Returns `undefined` if there are too many. */
function traceBoundary({ width, height, cells, walls }: GridData): Boundary | undefined {
  const openness = (x: number, y: number): number =>
    x >= 0 && y >= 0 && x < width && y < height && cells[x * height + y] !== 0 ? 1 : 0;
  const lineBeside = (x: number, y: number, direction: number, beyond: number): number => {
    const own = openness(x, y);
    return own && beyond && walls && hasMove(walls[x * height + y], direction) ? FENCE : own - beyond;
  };
  const coordinates: number[] = [];
  const borders: number[] = [];
  const fences: number[] = [];
  const lastCornerInRow = new Int32Array(height + 1);
  const lineInRow = new Int8Array(height + 1);
  for (let x = 0; x <= width; x++) {
    let above = NO_LINE;
    for (let y = 0; y <= height; y++) {
      const own = openness(x, y);
      const left = lineInRow[y];
      const right = lineBeside(x, y - 1, SOUTH, own);
      const below = lineBeside(x - 1, y, EAST, own);
      if (left !== right || above !== below || (left !== NO_LINE && above !== NO_LINE)) {
        const corner = coordinates.push(x, y) / 2 - 1;
        if (corner >= MAX_TRIANGULATED_CORNERS) return undefined;
        if (left !== NO_LINE) (left === FENCE ? fences : borders).push(lastCornerInRow[y], corner);
        if (above !== NO_LINE) (above === FENCE ? fences : borders).push(corner - 1, corner);
        lastCornerInRow[y] = corner;
      }
      lineInRow[y] = right;
      above = below;
    }
  }
  return { coordinates, borders, fences };
}
