// This file finds a pathfinder by its id among those for every type of map.

import { type AnyMap, IS_MESH } from '../maps/map.js';
import type { Pathfinder } from '../maps/types.js';
import { InputError, quote } from '../util/errors.js';
import { MeshPathfinder, prepareOnMesh } from './mesh/pathfinder.js';
import { MESH_PATHFINDERS } from './mesh/registry.js';
import { findAlgorithm, PATHFINDERS, preparePathfinder } from './pathfinders/registry.js';

export function prepareForAnyMap(id: string, map: AnyMap): Pathfinder {
  const algorithm = findAlgorithm(id, [...PATHFINDERS, ...MESH_PATHFINDERS]);
  if (!('unsupported' in algorithm)) return new MeshPathfinder(prepareOnMesh(algorithm, id, map));
  if (map.type !== 'mesh') return preparePathfinder(id, map);
  throw new InputError(`${id} is unsupported on map ${quote(map.name)}: ${IS_MESH}`);
}
