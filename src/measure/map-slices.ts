import type { MapData } from '../maps/map.js';

// A message is copied twice on each side of the channel, so a large map's lists cross it a slice at a time.

const SLICE_LENGTH = 1 << 16;

type List = unknown[] | Int32Array | Float64Array;

export interface MapSlice {
  readonly field: string;
  /** The whole list has this length. */
  readonly length: number;
  readonly start: number;
  readonly items: List;
}

/** A grid's cells take only a byte or two each, so arrays of such small items cross whole. */
function isList(value: unknown): value is List {
  return Array.isArray(value) || value instanceof Int32Array || value instanceof Float64Array;
}

function longLists(map: MapData): [string, List][] {
  return Object.entries(map).filter(([, value]) => isList(value) && value.length > SLICE_LENGTH);
}

export function* slicesOf(map: MapData): Generator<MapSlice> {
  for (const [field, list] of longLists(map)) {
    for (let start = 0; start < list.length; start += SLICE_LENGTH)
      yield { field, length: list.length, start, items: list.slice(start, start + SLICE_LENGTH) };
  }
}

/** The result is not a usable map until `SlicedLists` has completed it. */
export function withoutSlices(map: MapData): MapData {
  return { ...map, ...Object.fromEntries(longLists(map).map(([field]) => [field, null])) };
}

/** Puts the slices together again. */
export class SlicedLists {
  private lists: Record<string, List> = {};

  add({ field, length, start, items }: MapSlice): void {
    this.lists[field] ??= new (items.constructor as new (length: number) => List)(length);
    const list = this.lists[field];
    for (let index = 0; index < items.length; index++) list[start + index] = items[index];
  }

  complete(map: MapData): MapData {
    const { lists } = this;
    this.lists = {};
    return { ...map, ...lists };
  }
}
