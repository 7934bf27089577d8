import { InputError, quote } from '../../model/errors.js';
import { asNumber } from '../values.js';
import { called, soundsLikeSpawn } from '../wall-names.js';
import { listed } from '../wording.js';
import type { Assets, MapObject, Unread } from './assets.js';
import { costOf } from './costs.js';
import type { Point } from './projection.js';
import { overlaid, type Properties } from './properties.js';
import type { Chunk, Layer, TiledMap } from './schema.js';
import type { Tiles } from './tilesets.js';

/** A layer of tiles or of objects, with what it gets from its groups. */
export interface PlacedLayer {
  readonly layer: Layer;
  readonly hasTiles: boolean;
  /** The names of its groups, then its own. */
  readonly path: readonly string[];
  /** In pixels on the screen. */
  readonly offset: Point;
  readonly properties: Properties;
  /** A finite layer is one chunk. */
  readonly chunks: readonly Chunk[];
  /** For those of its tiles that have none of their own. */
  readonly cost?: number;
  readonly objects: readonly MapObject[];
  /** For each object whose shape is unknown, its template. */
  readonly unread: readonly Unread[];
}

type Group = Pick<PlacedLayer, 'path' | 'offset' | 'properties'>;

/** From the bottom up, with groups opened. */
export async function placeLayers(map: TiledMap, assets: Assets, tiles: Tiles): Promise<PlacedLayer[]> {
  const { classes } = assets;
  const placed: PlacedLayer[] = [];
  const place = async (layer: Layer, group: Group): Promise<void> => {
    const own: Group = {
      path: [...group.path, layer.name],
      offset: [group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety],
      properties: overlaid(group.properties, classes.of(layer.class), classes.flatten(layer.properties)),
    };
    if (layer.type === 'group') for (const inner of layer.layers ?? []) await place(inner, own);
    if (layer.type === 'tilelayer') {
      const whole = { x: 0, y: 0, width: map.width, height: map.height, data: layer.data ?? [] };
      const chunks = map.infinite || layer.chunks?.length ? (layer.chunks ?? []) : [whole];
      // On a layer, 0 says that it adds no cost.
      const stated = layer.properties.filter(({ value }) => asNumber(value) !== 0);
      const cost = costOf(own.properties, stated, assets.names.cost, `layer ${quote(layer.name)}`);
      placed.push({ ...own, layer, hasTiles: true, chunks, cost, objects: [], unread: [] });
    }
    if (layer.type === 'objectgroup') {
      const objects: MapObject[] = [];
      const unread: Unread[] = [];
      for (const given of layer.objects ?? []) {
        const object = await assets.objectOf(given, tiles);
        if (typeof object === 'string') unread.push(object);
        else objects.push(object);
      }
      placed.push({ ...own, layer, hasTiles: false, chunks: [], objects, unread });
    }
  };
  for (const layer of map.layers) await place(layer, { path: [], offset: [0, 0], properties: new Map() });
  return placed;
}

export function nameOf({ path }: PlacedLayer): string {
  return path.join('/');
}

/** A spawn marks where someone stands, by its name or class, and has no collision property. */
export function isSpawn({ geometry, className, collides }: MapObject): boolean {
  return collides === undefined && [geometry.name ?? '', className ?? ''].some(soundsLikeSpawn);
}

/** The layers of those names, or in groups of those names. */
export function namedLayers(layers: readonly PlacedLayer[], names: readonly string[]): PlacedLayer[] {
  const namesOf = ({ path }: PlacedLayer): string[] =>
    path.flatMap((name, depth) => [name, path.slice(0, depth + 1).join('/')]);
  const chosen = names.flatMap((name) => {
    const found = called(layers, name, namesOf);
    if (found.length > 0) return found;
    throw new InputError(`--collision-layer: no layer is called ${quote(name)}. ${listLayers(layers)}`);
  });
  return layers.filter((layer) => chosen.includes(layer));
}

export function listLayers(layers: readonly PlacedLayer[]): string {
  const names = layers.map((layer) => `${quote(nameOf(layer))}${layer.hasTiles ? '' : ' (objects)'}`);
  return `The layers are: ${listed(names, 50) || 'none'}`;
}
