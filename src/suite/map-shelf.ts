import { statSync } from 'node:fs';
import { valueFor } from '../model/collections.js';
import { InputError, type Warn } from '../model/errors.js';
import { type AnyMap, isMap } from '../model/map.js';
import { mapHash } from '../results/hashes.js';
import { isMapModule } from './map-module.js';
import { type LoadedMap, loadMap, type MapReference } from './maps.js';
import { MAP_OPTIONS, type MapSettings } from './options.js';

/** A map that has been checked and let go. */
export interface ShelvedMap {
  readonly name: string;
  readonly hash: string;
  readonly nodeCount: number;
  readonly hasNegativeEdges: boolean;
  /** Throws an `InputError` if it is no longer the same. */
  load(): Promise<AnyMap>;
}

/** Holds one map at a time, so that a hundred take the memory of the largest. Any other is read again. */
export class MapShelf {
  private held: { key: string; level: LoadedMap } | undefined;
  /** Those that cannot be read twice. */
  private readonly kept = new Map<string, LoadedMap>();
  /** A map's warnings are given once. */
  private readonly seen = new Set<string>();
  private readonly numbers = new Map<AnyMap, number>();

  constructor(private readonly warn: Warn) {}

  async load(reference: MapReference, settings: MapSettings): Promise<LoadedMap> {
    const key = this.keyOf(reference, settings);
    const known = this.held?.key === key ? this.held.level : this.kept.get(key);
    if (known) return known;
    this.held = undefined;
    const level = await loadMap(reference, settings, this.seen.has(key) ? () => {} : this.warn);
    this.seen.add(key);
    if (canBeReadAgain(reference)) this.held = { key, level };
    else this.kept.set(key, level);
    return level;
  }

  /** `map` is what `load` gave for that reference, or with `isWater` its water. */
  shelve(map: AnyMap, reference: MapReference, settings: MapSettings, isWater: boolean): ShelvedMap {
    // Nothing that `load` closes over may lead to the map.
    const facts = {
      name: map.name,
      hash: mapHash(map),
      nodeCount: map.nodeCount,
      hasNegativeEdges: map.features.negative,
    };
    return { ...facts, load: () => this.reload(facts, reference, settings, isWater) };
  }

  private async reload(
    { name, hash }: Omit<ShelvedMap, 'load'>,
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
      isMap(reference) ? valueFor(this.numbers, reference, () => this.numbers.size) : reference,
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
