// Nothing reachable from here may import from Node: browser games bundle this entry.

import { prepareForAnyMap } from './algorithms/any-map.js';
import { discreteFromDefinition } from './formats/json-discrete.js';
import type { GraphDefinition, GridDefinition, HexGridDefinition, MapDefinition } from './maps/definition.js';
import { requireMap } from './maps/map.js';
import type { Cell, GraphMap, GridMap, MeshMap, Pathfinder, PathMap, Place } from './maps/types.js';

export * from './algorithms/pathfinders/by-name.js';
export type { MapDefinition } from './maps/definition.js';
export type {
  Answer,
  Cell,
  FindOptions,
  FlowField,
  GraphMap,
  GridMap,
  MeshMap,
  MovementRange,
  Pathfinder,
  PathMap,
  Place,
  Point,
  Portal,
  Query,
  Update,
} from './maps/types.js';

/** Builds a map from the contents of a JSON map file. Throws, naming the field, if they are not valid. */
export function createMap(definition: HexGridDefinition): GraphMap<Cell>;
export function createMap(definition: GridDefinition): GridMap;
export function createMap(definition: GraphDefinition): GraphMap;
export function createMap(definition: MapDefinition): PathMap;
export function createMap(definition: MapDefinition): GridMap | GraphMap<Place> {
  return discreteFromDefinition(definition);
}

/** Prepares an algorithm for a map. Throws, with the reason, if the algorithm cannot keep its guarantee there. */
export function createPathfinder(algorithm: string, map: PathMap | GraphMap<Cell> | MeshMap): Pathfinder {
  return prepareForAnyMap(algorithm, requireMap(map));
}
