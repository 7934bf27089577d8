import { mapToDefinition } from '../formats/json-map.js';
import type { MapDefinition } from '../maps/definition.js';
import { mapHash } from '../maps/hash.js';
import { type AnyMap, cellsOf, countEdges, countOpenNodes } from '../maps/map.js';
import { Regions } from '../maps/regions.js';
import { countWalls } from '../maps/walls.js';
import { evenlySpaced } from '../util/collections.js';
import type { StoredMap } from './schema.js';

const MAX_STORED_CELLS = 1024 * 1024;
const MAX_STORED_EDGES = 50_000;
/** The total is limited because every command that reads a run holds all its map definitions in memory. */
const MAX_TOTAL_STORED_CELLS = 8 * MAX_STORED_CELLS;

/** A reading says what blocked a map's cells, and what the reader ignored in its file. */
export type LoadNotes = Pick<NonNullable<StoredMap['loaded']>, 'rules' | 'ignored'>;

/** Returns the hashes of the maps whose definitions fit in a run: all of them, or else an evenly spaced sample. */
export function mapsToStoreWhole(maps: readonly { hash: string; nodeCount: number }[]): Set<string> {
  const sizes = new Map(maps.map(({ hash, nodeCount }) => [hash, Math.min(nodeCount, MAX_STORED_CELLS)]));
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  return new Set(evenlySpaced([...sizes.keys()], Math.floor((sizes.size * MAX_TOTAL_STORED_CELLS) / total)));
}

export function storeMap(map: AnyMap, reading?: LoadNotes, isWhole = true): StoredMap {
  const grid = cellsOf(map);
  const definition = isWhole ? definitionUnlessLarge(map) : null;
  return {
    name: map.name,
    hash: mapHash(map),
    type: map.type,
    width: grid?.width ?? null,
    height: grid?.height ?? null,
    movement: map.type === 'grid' ? map.movement : null,
    nodes: countOpenNodes(map),
    edges: countEdges(map),
    preparations: [],
    ...(reading && { loaded: { ...reading, ...regionsOf(map) } }),
    definition: definition && { ...definition },
  };
}

function regionsOf(map: AnyMap): { regions: number; largestRegion: number } {
  const { sizes, largest } = new Regions(map);
  return { regions: sizes.length, largestRegion: sizes[largest] ?? 0 };
}

export function definitionUnlessLarge(map: AnyMap): MapDefinition | null {
  const grid = cellsOf(map);
  const fits =
    grid === undefined
      ? Math.max(countEdges(map), map.nodeCount) <= MAX_STORED_EDGES
      : grid.cells.length <= MAX_STORED_CELLS && countWalls(grid) <= MAX_STORED_EDGES;
  return fits ? mapToDefinition(map) : null;
}
