// This entry is `core` with a `createMap` that also makes meshes. Nothing reachable from here may import from Node.

import { mapFromDefinition } from './formats/json-map.js';
import type {
  AnyDefinition,
  GraphDefinition,
  GridDefinition,
  HexGridDefinition,
  MapDefinition,
  MeshDefinition,
} from './maps/definition.js';
import { lostInMesh, meshFromGrid } from './maps/mesh/from-grid.js';
import type { Cell, GraphMap, GridMap, MeshMap, PathMap, Place } from './maps/types.js';
import { InputError } from './util/errors.js';
import { objectOf, truth, withDefault } from './util/fields.js';

export * from './core.js';
export type { MeshDefinition } from './maps/definition.js';

const optionFields = objectOf({ asMesh: withDefault(truth, false) });

/**
 * Builds a map from the contents of a JSON map file. Throws, naming the field, if they are not valid. With `asMesh`,
 * a grid is made into a mesh.
 */
export function createMap(definition: MeshDefinition): MeshMap;
export function createMap(definition: GridDefinition | MeshDefinition, options: { asMesh: true }): MeshMap;
export function createMap(definition: HexGridDefinition): GraphMap<Cell>;
export function createMap(definition: GridDefinition): GridMap;
export function createMap(definition: GraphDefinition): GraphMap;
export function createMap(definition: MapDefinition): PathMap;
export function createMap(definition: AnyDefinition, options?: unknown): GridMap | GraphMap<Place> | MeshMap {
  const map = mapFromDefinition(definition);
  // As a callback of an array's `map`, this function is given an index.
  const { asMesh } = optionFields(typeof options === 'object' ? options : {}, ['options']);
  if (!asMesh || map.type === 'mesh') return map;
  if (map.type === 'graph') throw new InputError('asMesh needs a grid of square cells');
  const lost = lostInMesh(map);
  if (lost !== undefined) throw new InputError(lost.cause);
  return meshFromGrid(map);
}
