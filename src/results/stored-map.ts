import { mapToDefinition } from '../formats/json-map.js';
import type { MapDefinition } from '../formats/map-definition.js';
import { type AnyMap, countEdges, countOpenNodes } from '../model/map.js';
import { mapHash } from './hashes.js';
import type { StoredMap } from './schema.js';

const MAX_STORED_CELLS = 1024 * 1024;
const MAX_STORED_EDGES = 50_000;

export function storeMap(map: AnyMap): StoredMap {
  const grid = map.type === 'grid' ? map : undefined;
  const definition = definitionUnlessLarge(map);
  return {
    name: map.name,
    hash: mapHash(map),
    type: map.type,
    width: grid?.width ?? null,
    height: grid?.height ?? null,
    movement: grid?.movement ?? null,
    nodes: countOpenNodes(map),
    edges: countEdges(map),
    preparations: [],
    definition: definition && { ...definition },
  };
}

export function definitionUnlessLarge(map: AnyMap): MapDefinition | null {
  const fits =
    map.type === 'grid'
      ? map.nodeCount <= MAX_STORED_CELLS
      : Math.max(countEdges(map), map.nodeCount) <= MAX_STORED_EDGES;
  return fits ? mapToDefinition(map) : null;
}
