// This file loads what a Tiled map refers to, and decides which layers and properties hold its walls.
import type { MapOptions } from '../../maps/definition.js';
import type { Source } from '../../util/source.js';
import { COLLISION_NAMES, normaliseName } from '../wall-names.js';
import { AssetLoader } from './assets.js';
import { CellLocator } from './cell-locator.js';
import { type FlatLayer, findLayers, flattenLayers } from './layers.js';
import {
  collidesByProperty,
  GRID_ENGINE_COLLISION,
  isTrue,
  propertyNamesOf,
  valuesOf,
} from './properties.js';
import type { TiledMap } from './schema.js';
import type { TileLookup } from './tilesets.js';

/** A resolved map has all its files read, and the rule for its walls chosen. */
export interface ResolvedMap {
  readonly options: MapOptions;
  readonly locator: CellLocator;
  readonly assets: AssetLoader;
  readonly tiles: TileLookup;
  readonly layers: readonly FlatLayer[];
  /** Upper layers belong to another floor, and are not among `layers`. */
  readonly upperLayers: readonly FlatLayer[];
  /** Everything on a wall layer blocks. */
  readonly wallLayers: readonly FlatLayer[];
  /** With tile collision, tiles off the wall layers block by their property or their shapes. */
  readonly usesTileCollision: boolean;
  /**
   * Either `--collision-layer` alone decides, or objects also block by their property and tiles by their
   * sides.
   */
  readonly usesOnlyNamedLayers: boolean;
}

export async function resolveMap(map: TiledMap, source: Source, options: MapOptions): Promise<ResolvedMap> {
  const assets = await AssetLoader.open(source, propertyNamesOf(options));
  const { collision, isCollisionNamed } = assets.names;
  const tiles = await assets.loadTiles(map.tilesets);
  const all = await flattenLayers(map, assets, tiles);
  const locator = new CellLocator(map, all);
  const chosen = findLayers(all, [options.collisionLayer ?? []].flat());
  const upper = collision.includes(GRID_ENGINE_COLLISION) ? upperLayersOf(all) : [];
  const upperLayers = upper.filter((layer) => !chosen.includes(layer));
  const layers = all.filter((layer) => !upperLayers.includes(layer));
  const parts = { options, locator, assets, tiles, layers, upperLayers };
  const wallLayers = chosen.length > 0 ? chosen : markedLayers(parts);
  const usesOnlyNamedLayers = chosen.length > 0 && !isCollisionNamed;
  const usesTileCollision =
    isCollisionNamed || !(usesOnlyNamedLayers || wallLayers.some(({ hasTiles }) => hasTiles));
  return { ...parts, wallLayers, usesTileCollision, usesOnlyNamedLayers };
}

type Parts = Pick<ResolvedMap, 'locator' | 'assets' | 'tiles' | 'layers'>;

/** Returns the layers that a property or a name marks as holding walls. */
function markedLayers(parts: Parts): FlatLayer[] {
  const { layers, assets } = parts;
  return layers.filter((layer) => {
    const isMarked = layerCollides(layer, assets);
    if (isMarked !== undefined || !layer.path.some((name) => COLLISION_NAMES.includes(normaliseName(name))))
      return isMarked;
    if (!assets.names.isCollisionNamed) return true;
    // A property that the user has named overrules the name of a layer on which the property is used. It
    // overrules the name `walls` if it is used on any layer of the same kind.
    const related = isOnlyCalledWalls(layer, assets)
      ? layers.filter(({ hasTiles }) => hasTiles === layer.hasTiles)
      : [layer];
    return !related.some((other) => usesProperty(other, parts));
  });
}

function layerCollides({ properties }: FlatLayer, { names }: AssetLoader): boolean | undefined {
  return valuesOf(properties, 'solid').some(isTrue) || collidesByProperty(properties, names);
}

/** Unlike the other collision names, `walls` is also given to layers that only show walls. */
export function isOnlyCalledWalls(layer: FlatLayer, assets: AssetLoader): boolean {
  const names = layer.path.map(normaliseName).filter((name) => COLLISION_NAMES.includes(name));
  return names.every((name) => name === 'walls') && names.length > 0 && !layerCollides(layer, assets);
}

/** Tells whether any tile or object of the layer has a collision property that is true. */
export function usesProperty(layer: FlatLayer, { locator, tiles }: Parts): boolean {
  let isUsed = layer.objects.some(({ collides }) => collides);
  locator.forEachTile(layer, (gid) => {
    isUsed ||= tiles.get(gid)?.collides === true;
  });
  return isUsed;
}

/**
 * In Grid Engine, a character starts on the lowest character layer, and the tile layers above that do not
 * block it.
 */
function upperLayersOf(layers: readonly FlatLayer[]): FlatLayer[] {
  const tileLayers = layers.filter(({ hasTiles }) => hasTiles);
  const lowest = tileLayers.findIndex(({ properties }) => properties.get('ge_charLayer'));
  return lowest < 0 ? [] : tileLayers.slice(lowest + 1);
}
