// This file makes a mesh of a level, as `--as-mesh` asks.

import { DEFAULT_MOVEMENT, type Grid } from '../maps/grid.js';
import { lostInMesh, meshFromGrid, meshFromGridAndShapes } from '../maps/mesh/from-grid.js';
import type { Mesh } from '../maps/mesh/mesh.js';
import { InputError, type Warn } from '../util/errors.js';
import { formatCount } from '../util/messages.js';
import { raiseDoubt } from '../util/source.js';
import type { Level } from './level.js';
import { paintedPolygons } from './painted-region.js';

/** `origin` names the level in messages. A level that is a mesh already is returned as it is. */
export function levelAsMesh(level: Level, origin: string, assume: Warn | undefined): Level {
  const { map: grid, unpainted, shapes, ignored = [], ...rest } = level;
  if (grid.type === 'mesh') return level;
  if (grid.type === 'graph') {
    const found = grid.data.hexGrid ? `has ${grid.data.hexGrid.stagger.shape}s` : 'is a graph';
    throw new InputError(`${origin}: --as-mesh needs a grid of square cells, and this map ${found}`);
  }
  if (shapes && grid.data.footprint)
    throw new InputError(
      `${origin}: --unit-size counts whole cells, so it does not go with a mesh of this map's exact shapes`,
    );
  const lost = lostInMesh(grid);
  if (lost)
    raiseDoubt(
      { ...lost, cause: `${origin}: ${lost.cause}`, remedy: 'to keep them, leave out --as-mesh' },
      assume,
    );
  const mesh = convert(grid, shapes, origin);
  const rules = rulesOfMoves(grid);
  const notes = rules.length > 0 ? [{ what: `the grid's rules for moves (${rules.join(', ')})` }] : [];
  return {
    ...rest,
    map: mesh,
    ignored: [...ignored, ...notes],
    paintedPolygons: () => paintedPolygons(level, mesh),
  };
}

function convert(grid: Grid, shapes: Level['shapes'], origin: string): Mesh {
  try {
    return shapes ? meshFromGridAndShapes(grid, shapes) : meshFromGrid(grid);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${origin}: ${error.message}`) : error;
  }
}

/** These rules only say how a unit steps from cell to cell, which `--as-mesh` replaces by straight lines. */
function rulesOfMoves({ movement, minCellCost, isUniform, data }: Grid): string[] {
  const stepCost = movement.orthogonal * (isUniform ? minCellCost : 1);
  return [
    movement.diagonal === null && '4 directions',
    movement.diagonal !== null &&
      movement.corners !== DEFAULT_MOVEMENT.corners &&
      `corners ${movement.corners}`,
    stepCost !== 1 && `${stepCost} a step`,
    data.guards.length > 0 && formatCount(data.guards.length, 'guard'),
  ].filter((rule) => rule !== false);
}
