import { mapToDefinition } from '../formats/json-map.js';
import type { AnyDefinition } from '../maps/definition.js';
import { mapHash } from '../maps/hash.js';
import { type AnyMap, countEdges, countOpenNodes } from '../maps/map.js';
import { Regions } from '../maps/regions.js';
import { traitsOf } from '../maps/traits/lookup.js';
import { evenlySpaced } from '../util/collections.js';
import type { StoredMap } from './schema.js';

const MAX_STORED_CELLS = 1024 * 1024;
/** An item is an edge, a node, or a wall between cells. */
const MAX_STORED_ITEMS = 50_000;
/** The total is limited because every command that reads a run holds all its map definitions in memory. */
const MAX_TOTAL_STORED_CELLS = 8 * MAX_STORED_CELLS;

/** The notes say what blocked a map's cells, and what the reader ignored in its file. */
export type LoadNotes = Pick<NonNullable<StoredMap['loaded']>, 'rules' | 'ignored'>;

/** Returns the hashes of the maps whose definitions fit in a run: all of them, or else an evenly spaced sample. */
export function mapsToStoreWhole(maps: readonly { hash: string; nodeCount: number }[]): Set<string> {
  const sizes = new Map(maps.map(({ hash, nodeCount }) => [hash, Math.min(nodeCount, MAX_STORED_CELLS)]));
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  return new Set(evenlySpaced([...sizes.keys()], Math.floor((sizes.size * MAX_TOTAL_STORED_CELLS) / total)));
}

export function storeMap(map: AnyMap, notes?: LoadNotes, isWhole = true): StoredMap {
  const { size, movement } = traitsOf(map);
  const definition = isWhole ? definitionUnlessLarge(map) : null;
  return {
    name: map.name,
    hash: mapHash(map),
    type: map.type,
    width: size?.width ?? null,
    height: size?.height ?? null,
    movement,
    nodes: countOpenNodes(map),
    edges: countEdges(map),
    preparations: [],
    ...(notes && { loaded: { ...notes, ...regionsOf(map) } }),
    definition: definition && { ...definition },
  };
}

function regionsOf(map: AnyMap): { regions: number; largestRegion: number } {
  const { sizes, largest } = new Regions(map);
  return { regions: sizes.length, largestRegion: sizes[largest] ?? 0 };
}

export function definitionUnlessLarge(map: AnyMap): AnyDefinition | null {
  const { cells, items } = traitsOf(map).definitionSize();
  return cells <= MAX_STORED_CELLS && items <= MAX_STORED_ITEMS ? mapToDefinition(map) : null;
}
