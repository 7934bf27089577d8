import { statSync } from 'node:fs';
import { mapHash } from '../../maps/hash.js';
import { type AnyMap, isMap } from '../../maps/map.js';
import { getOrCreate } from '../../util/collections.js';
import { InputError, type Warn } from '../../util/errors.js';
import { isMapModule, type LoadedMap, loadMap, type MapReference } from './maps.js';
import { MAP_OPTIONS, type MapSettings } from './options.js';

/** A handle stands for a map that has been checked, and does not keep the map in memory. */
export interface MapHandle {
  readonly name: string;
  readonly type: AnyMap['type'];
  readonly hash: string;
  readonly nodeCount: number;
  readonly hasNegativeEdges: boolean;
  /** Throws an `InputError` if the map has changed since it was checked. */
  load(): Promise<AnyMap>;
}

/**
 * Holds one map at a time, so that a hundred maps take the memory of the largest. Any other map is read
 * again.
 */
export class MapCache {
  private current: { key: string; level: LoadedMap } | undefined;
  /** A map that cannot be read twice is pinned in memory. */
  private readonly pinned = new Map<string, LoadedMap>();
  /** A map's warnings are given once. */
  private readonly warned = new Set<string>();
  private readonly mapIds = new Map<AnyMap, number>();

  constructor(private readonly warn: Warn) {}

  async load(reference: MapReference, settings: MapSettings): Promise<LoadedMap> {
    const key = this.keyOf(reference, settings);
    const cached = this.current?.key === key ? this.current.level : this.pinned.get(key);
    if (cached) return cached;
    this.current = undefined;
    const level = await loadMap(reference, settings, this.warned.has(key) ? () => {} : this.warn);
    this.warned.add(key);
    if (canBeReadAgain(reference)) this.current = { key, level };
    else this.pinned.set(key, level);
    return level;
  }

  /** `map` is what `load` gave for that reference or, with `isWater`, that level's water map. */
  handleFor(map: AnyMap, reference: MapReference, settings: MapSettings, isWater: boolean): MapHandle {
    // Nothing that `load` closes over may lead to the map.
    const facts: Omit<MapHandle, 'load'> = {
      name: map.name,
      hash: mapHash(map),
      nodeCount: map.nodeCount,
      type: map.type,
      hasNegativeEdges: map.features.negative,
    };
    return { ...facts, load: () => this.reload(facts, reference, settings, isWater) };
  }

  private async reload(
    { name, hash }: Omit<MapHandle, 'load'>,
    reference: MapReference,
    settings: MapSettings,
    isWater: boolean,
  ): Promise<AnyMap> {
    const level = await this.load(reference, settings);
    const map = (isWater ? level.water : level)?.map;
    if (map && mapHash(map) === hash) return map;
    throw new InputError(`${level.file ?? name}: this map has changed since the run began; put it back`);
  }

  private keyOf(reference: MapReference, settings: MapSettings): string {
    const { map: _, ...flags } = MAP_OPTIONS;
    return JSON.stringify([
      isMap(reference) ? getOrCreate(this.mapIds, reference, () => this.mapIds.size) : reference,
      // Only the map that the user has named may be code.
      typeof reference === 'string' && isMapModule(reference) && reference === settings.map,
      Object.keys(flags).map((key) => settings[key as keyof MapSettings]),
    ]);
  }
}

/** A pipe is used up, and a module need not give the same map twice. */
function canBeReadAgain(reference: MapReference): boolean {
  if (typeof reference !== 'string') return true;
  const stats = statSync(reference, { throwIfNoEntry: false });
  return !isMapModule(reference) && (stats === undefined || stats.isFile() || stats.isDirectory());
}
