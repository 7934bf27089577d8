import type { AnyMap } from '../../maps/map.js';
import { findAlgorithm } from '../pathfinders/registry.js';
import type { MeshAlgorithm, MeshSearch } from './algorithm.js';
import { funnel } from './funnel.js';
import { prepareOnMesh } from './pathfinder.js';
import { polyanya } from './polyanya.js';

/** This list drives `list`, `--help` and the conformance suite. Each entry also has a function in `by-name.ts`. */
export const MESH_PATHFINDERS: readonly MeshAlgorithm[] = [polyanya, funnel];

export function prepareMeshSearch(id: string, map: AnyMap): MeshSearch {
  return prepareOnMesh(findAlgorithm(id, MESH_PATHFINDERS), id, map);
}
