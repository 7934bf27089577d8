// This file flattens a Tiled map's layers, finds them by name, and decodes their tile data.

import { gunzipSync, inflateSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { InputError, messageOf, quote } from '../../util/errors.js';
import { formatList } from '../../util/messages.js';
import { asNumber } from '../../util/values.js';
import { findByName, soundsLikeSpawn } from '../wall-names.js';
import type { AssetLoader, MapObject, UnreadableFile } from './assets.js';
import type { Vec2 } from './projection.js';
import { costOf, mergeProperties, type Properties } from './properties.js';
import type { Chunk, TiledLayer, TiledMap } from './schema.js';
import type { TileLookup } from './tilesets.js';

/** A flat layer is a tile layer or an object layer, with what it inherits from its groups. */
export interface FlatLayer {
  readonly layer: TiledLayer;
  readonly hasTiles: boolean;
  /** The path has the names of the layer's groups, then its own name. */
  readonly path: readonly string[];
  /** The offset is in screen pixels. */
  readonly offset: Vec2;
  readonly properties: Properties;
  /** A finite layer is one chunk. */
  readonly chunks: readonly Chunk[];
  /** This cost applies to the layer's tiles that have no cost of their own. */
  readonly cost?: number;
  readonly objects: readonly MapObject[];
  /** Each object whose template cannot be read has an entry here, and none in `objects`. */
  readonly unreadable: readonly UnreadableFile[];
}

type Group = Pick<FlatLayer, 'path' | 'offset' | 'properties'>;

/** Lists the layers from the bottom up, with each group replaced by its layers. */
export async function flattenLayers(
  map: TiledMap,
  assets: AssetLoader,
  tiles: TileLookup,
): Promise<FlatLayer[]> {
  const { classes } = assets;
  const flat: FlatLayer[] = [];
  const flatten = async (layer: TiledLayer, group: Group): Promise<void> => {
    const own: Group = {
      path: [...group.path, layer.name],
      offset: [group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety],
      properties: mergeProperties(
        group.properties,
        classes.of(layer.class),
        classes.flatten(layer.properties),
      ),
    };
    if (layer.type === 'group') for (const inner of layer.layers ?? []) await flatten(inner, own);
    if (layer.type === 'tilelayer') {
      const whole = { x: 0, y: 0, width: map.width, height: map.height, data: layer.data ?? [] };
      const chunks = map.infinite || layer.chunks?.length ? (layer.chunks ?? []) : [whole];
      // On a layer, a cost of 0 means that the layer adds no cost.
      const stated = layer.properties.filter(({ value }) => asNumber(value) !== 0);
      const cost = costOf(own.properties, stated, assets.names.cost, `layer ${quote(layer.name)}`);
      flat.push({ ...own, layer, hasTiles: true, chunks, cost, objects: [], unreadable: [] });
    }
    if (layer.type === 'objectgroup') {
      const objects: MapObject[] = [];
      const unreadable: UnreadableFile[] = [];
      for (const given of layer.objects ?? []) {
        const object = await assets.resolveObject(given, tiles);
        if (typeof object === 'string') unreadable.push(object);
        else objects.push(object);
      }
      flat.push({ ...own, layer, hasTiles: false, chunks: [], objects, unreadable });
    }
  };
  for (const layer of map.layers) await flatten(layer, { path: [], offset: [0, 0], properties: new Map() });
  return flat;
}

export function layerName({ path }: FlatLayer): string {
  return path.join('/');
}

/** A spawn point has the name or class of a character's position, and no collision property. */
export function isSpawn({ geometry, className, collides }: MapObject): boolean {
  return collides === undefined && [geometry.name ?? '', className ?? ''].some(soundsLikeSpawn);
}

/** Returns the layers that have one of those names, or are in a group that has. */
export function findLayers(layers: readonly FlatLayer[], names: readonly string[]): FlatLayer[] {
  const namesOf = ({ path }: FlatLayer): string[] =>
    path.flatMap((name, depth) => [name, path.slice(0, depth + 1).join('/')]);
  const chosen = names.flatMap((name) => {
    const found = findByName(layers, name, namesOf);
    if (found.length > 0) return found;
    throw new InputError(`--collision-layer: no layer is called ${quote(name)}. ${listLayers(layers)}`);
  });
  return layers.filter((layer) => chosen.includes(layer));
}

export function listLayers(layers: readonly FlatLayer[]): string {
  const names = layers.map((layer) => `${quote(layerName(layer))}${layer.hasTiles ? '' : ' (objects)'}`);
  return `The layers are: ${formatList(names, 50) || 'none'}`;
}

const MAX_ZSTD_WINDOW = 2 ** 27;
const TOO_MANY_TILES = 'its data expands to more tiles than the layer has';

/** Returns a chunk's gids with their flip bits, row by row. A gid of 0 means no tile. */
export function decodeTiles(
  { name, encoding = 'csv', compression = '' }: TiledLayer,
  { data, width, height }: Chunk,
): Uint32Array {
  const count = width * height;
  try {
    if (encoding !== 'csv' && encoding !== 'base64') throw new Error(`unknown encoding ${quote(encoding)}`);
    const tiles =
      encoding === 'base64' && typeof data === 'string'
        ? fromBase64(data, compression, 4 * count)
        : fromList(data);
    if (tiles.length !== count)
      throw new Error(`it holds ${tiles.length} tiles, but ${width}×${height} needs ${count}`);
    return tiles;
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw new InputError(`layer ${quote(name)}: ${isTooLarge ? TOO_MANY_TILES : messageOf(error)}`);
  }
}

function fromList(data: string | unknown[]): Uint32Array {
  const items = typeof data === 'string' ? (data.match(/[^,\s]+/g) ?? []) : data;
  const tiles = new Uint32Array(items.length);
  for (let index = 0; index < items.length; index++) {
    const tile = asNumber(items[index]) as number;
    if (typeof tile !== 'number' || tile >>> 0 !== tile)
      throw new Error(`item ${index + 1}, ${quote(items[index])}, is not a tile's number`);
    tiles[index] = tile;
  }
  return tiles;
}

function fromBase64(text: string, compression: string, expectedBytes: number): Uint32Array {
  if (/[^\sA-Za-z0-9+/=]/.test(text)) throw new Error('its data is not base64');
  const bytes = decompress(Buffer.from(text, 'base64'), compression, expectedBytes + 1);
  const tiles = new Uint32Array(bytes.length >> 2);
  for (let index = 0; index < tiles.length; index++) tiles[index] = bytes.readUInt32LE(4 * index);
  return tiles;
}

/** Stops at `maxOutputLength`, so that a decompression bomb takes no more memory than the layer would. */
function decompress(bytes: Buffer, compression: string, maxOutputLength: number): Buffer {
  if (compression === '') return bytes;
  if (compression === 'zlib') return inflateSync(bytes, { maxOutputLength });
  if (compression === 'gzip') return gunzipSync(bytes, { maxOutputLength });
  if (compression !== 'zstd') throw new Error(`unknown compression ${quote(compression)}`);
  if (zstdWindow(bytes) > Math.max(MAX_ZSTD_WINDOW, maxOutputLength)) throw new Error(TOO_MANY_TILES);
  const blocks: Uint8Array[] = [];
  let total = 0;
  new Decompress((block) => {
    total += block.length;
    if (total > maxOutputLength) throw new Error(TOO_MANY_TILES);
    blocks.push(block);
  }).push(bytes, true);
  return Buffer.concat(blocks);
}

/** Returns roughly the memory that a zstd frame asks for at once (RFC 8878, 3.1.1.1). */
function zstdWindow(frame: Buffer): number {
  const descriptor = frame[4];
  if ((descriptor & 0x20) === 0) return 2 ** (10 + (frame[5] >> 3));
  const at = 5 + [0, 1, 2, 4][descriptor & 3];
  return frame.subarray(at, at + (1 << (descriptor >> 6))).reduceRight((size, byte) => 256 * size + byte, 0);
}
