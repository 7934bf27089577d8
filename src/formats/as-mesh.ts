// This file makes a mesh of a level, as `--as-mesh` asks.

import { DEFAULT_MOVEMENT, type Grid } from '../maps/grid.js';
import { lostInMesh, meshFromGrid } from '../maps/mesh/from-grid.js';
import { InputError, type Warn } from '../util/errors.js';
import { formatCount } from '../util/messages.js';
import { raiseDoubt } from '../util/source.js';
import type { Level } from './level.js';
import { paintedPolygons } from './painted-region.js';

/** `origin` names the level in messages. A level that is a mesh already is returned as it is. */
export function levelAsMesh(level: Level, origin: string, assume: Warn | undefined): Level {
  const { map: grid, unpainted, ignored = [], ...rest } = level;
  if (grid.type === 'mesh') return level;
  if (grid.type === 'graph') {
    const found = grid.data.hexGrid ? `has ${grid.data.hexGrid.stagger.shape}s` : 'is a graph';
    throw new InputError(`${origin}: --as-mesh needs a grid of square cells, and this map ${found}`);
  }
  if (grid.walkable.length === 0) throw new InputError(`${origin}: no cell is walkable, so there is no mesh`);
  const lost = lostInMesh(grid);
  if (lost)
    raiseDoubt(
      { ...lost, cause: `${origin}: ${lost.cause}`, remedy: 'to keep them, leave out --as-mesh' },
      assume,
    );
  const mesh = meshFromGrid(grid);
  const rules = rulesOfMoves(grid);
  const notes = rules.length > 0 ? [{ what: `the grid's rules for moves (${rules.join(', ')})` }] : [];
  return {
    ...rest,
    map: mesh,
    ignored: [...ignored, ...notes],
    paintedPolygons: () => paintedPolygons(level, mesh),
  };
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
