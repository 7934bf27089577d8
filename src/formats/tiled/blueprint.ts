import type { MapOptions } from '../map-definition.js';
import type { Source } from '../source.js';
import { COLLISION_NAMES, foldName } from '../wall-names.js';
import { Assets } from './assets.js';
import { Canvas } from './canvas.js';
import { GRID_ENGINE_COLLISION } from './grid-engine.js';
import { namedLayers, type PlacedLayer, placeLayers } from './layers.js';
import { isTrue, propertyNamesOf, valuesOf, verdictOf } from './properties.js';
import type { TiledMap } from './schema.js';
import type { Tiles } from './tilesets.js';

/** A Tiled map with all its files read, and the rule for its walls chosen. */
export interface Blueprint {
  readonly options: MapOptions;
  readonly canvas: Canvas;
  readonly assets: Assets;
  readonly tiles: Tiles;
  readonly layers: readonly PlacedLayer[];
  /** Upper layers belong to another floor, and are not among `layers`. */
  readonly upperLayers: readonly PlacedLayer[];
  /** Everything on these blocks. */
  readonly wallLayers: readonly PlacedLayer[];
  /** Whether tiles on other layers block by their property or their shapes. */
  readonly doTilesDecide: boolean;
  /** Whether `--collision-layer` is all that decides. If not, objects block by their property, and tiles by their sides. */
  readonly doLayersDecideAlone: boolean;
}

export async function blueprintOf(map: TiledMap, source: Source, options: MapOptions): Promise<Blueprint> {
  const assets = await Assets.open(source, propertyNamesOf(options));
  const { collision, isCollisionNamed } = assets.names;
  const tiles = await assets.tilesOf(map.tilesets);
  const all = await placeLayers(map, assets, tiles);
  const canvas = new Canvas(map, all);
  const chosen = namedLayers(all, [options.collisionLayer ?? []].flat());
  const upper = collision.includes(GRID_ENGINE_COLLISION) ? upperLayersOf(all) : [];
  const upperLayers = upper.filter((layer) => !chosen.includes(layer));
  const layers = all.filter((layer) => !upperLayers.includes(layer));
  const parts = { options, canvas, assets, tiles, layers, upperLayers };
  const wallLayers = chosen.length > 0 ? chosen : markedLayers(parts);
  const doLayersDecideAlone = chosen.length > 0 && !isCollisionNamed;
  const doTilesDecide =
    isCollisionNamed || !(doLayersDecideAlone || wallLayers.some(({ hasTiles }) => hasTiles));
  return { ...parts, wallLayers, doTilesDecide, doLayersDecideAlone };
}

type Parts = Pick<Blueprint, 'canvas' | 'assets' | 'tiles' | 'layers'>;

/** Returns the layers that a property or a name marks as holding walls. */
function markedLayers(parts: Parts): PlacedLayer[] {
  const { layers, assets } = parts;
  return layers.filter((layer) => {
    const verdict = verdictOn(layer, assets);
    if (verdict !== undefined || !layer.path.some((name) => COLLISION_NAMES.includes(foldName(name))))
      return verdict;
    if (!assets.names.isCollisionNamed) return true;
    // A property that the user has named overrules the name of a layer on which it is used, and `walls` on any of its kind.
    const rivals = isOnlyCalledWalls(layer, assets)
      ? layers.filter(({ hasTiles }) => hasTiles === layer.hasTiles)
      : [layer];
    return !rivals.some((rival) => usesProperty(rival, parts));
  });
}

function verdictOn({ properties }: PlacedLayer, { names }: Assets): boolean | undefined {
  return valuesOf(properties, 'solid').some(isTrue) || verdictOf(properties, names);
}

/** Unlike the other collision names, this one is also given to a layer that only shows walls. */
export function isOnlyCalledWalls(layer: PlacedLayer, assets: Assets): boolean {
  const names = layer.path.map(foldName).filter((name) => COLLISION_NAMES.includes(name));
  return names.every((name) => name === 'walls') && names.length > 0 && !verdictOn(layer, assets);
}

/** Whether any of its tiles or objects has a collision property that is true. */
export function usesProperty(layer: PlacedLayer, { canvas, tiles }: Parts): boolean {
  let isUsed = layer.objects.some(({ collides }) => collides);
  canvas.forEachTile(layer, (gid) => {
    isUsed ||= tiles.get(gid)?.collides === true;
  });
  return isUsed;
}

/** In Grid Engine, a character starts on the lowest character layer, where the tile layers above that are no obstacle. */
function upperLayersOf(layers: readonly PlacedLayer[]): PlacedLayer[] {
  const tileLayers = layers.filter(({ hasTiles }) => hasTiles);
  const lowest = tileLayers.findIndex(({ properties }) => properties.get('ge_charLayer'));
  return lowest < 0 ? [] : tileLayers.slice(lowest + 1);
}
