// This file joins a level's layers with what its project says of their values and tiles.

import { checkGridSize } from '../../maps/limits.js';
import { getOrCreate } from '../../util/collections.js';
import { InputError, quote } from '../../util/errors.js';
import { formatList } from '../../util/messages.js';
import { asNumber } from '../../util/values.js';
import { findByName } from '../wall-names.js';
import type { LayerInstance, LdtkProject, TilesetDefinition } from './schema.js';

/** A pixel is the top left corner of a cell or a tile, measured from its layer's own top left. */
export type Pixel = readonly [x: number, y: number];

/** An IntGrid value is a number other than 0, with the places where the level has it. */
export interface IntGridValue {
  readonly number: number;
  readonly name?: string;
  readonly group?: string;
  readonly pixels: Pixel[];
}

export interface ResolvedLayer extends LayerInstance {
  /**
   * The values are in ascending order, and include those that the project defines but the level does not use.
   */
  readonly values: readonly IntGridValue[];
  readonly tiles: readonly Pixel[];
  /** Each tag maps to the places of the tiles that have it. */
  readonly tags: ReadonlyMap<string, readonly Pixel[]>;
}

export function resolveLayer(layer: LayerInstance, project: LdtkProject | undefined): ResolvedLayer {
  const tiles = [...layer.gridTiles, ...layer.autoLayerTiles];
  const tagsOfTile = tagsIn(project?.defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid));
  const tags = new Map<string, Pixel[]>();
  for (const { px, t } of tiles)
    for (const tag of tagsOfTile.get(t) ?? []) getOrCreate(tags, tag, () => []).push(px);
  const values = isIntGrid(layer) ? valuesOf(layer, project) : [];
  return { ...layer, values, tiles: tiles.map(({ px }) => px), tags };
}

export const isIntGrid = ({ __type }: LayerInstance): boolean => __type === 'IntGrid';
export const layerName = ({ __identifier }: LayerInstance): string => __identifier;
export const isUsed = ({ pixels }: IntGridValue): boolean => pixels.length > 0;

/**
 * Returns the places where a layer could block: those of an IntGrid's values, or of another layer's tiles.
 */
export function occupiedPixels(layer: ResolvedLayer): readonly Pixel[] {
  return isIntGrid(layer) ? layer.values.flatMap(({ pixels }) => pixels) : layer.tiles;
}

/** Returns the legend's symbols that name this value, the most specific first. */
export function symbolsFor(
  layer: LayerInstance,
  { number, name, group }: IntGridValue,
  given: readonly string[],
): string[] {
  const names = [`${layerName(layer)}/${number}`, name, String(number), group];
  return names.flatMap((own) => (own === undefined ? [] : findByName(given, own, (symbol) => [symbol])));
}

export function isValueName(layers: readonly ResolvedLayer[], symbol: string): boolean {
  return layers.some((layer) => layer.values.some((value) => symbolsFor(layer, value, [symbol]).length > 0));
}

export function describeValue({ number, name }: IntGridValue): string {
  return name === undefined ? String(number) : `${number} (${name})`;
}

export function quotedNames(layers: readonly LayerInstance[]): string {
  return formatList(layers.map(layerName).map(quote), 50);
}

function valuesOf(layer: LayerInstance, project: LdtkProject | undefined): IntGridValue[] {
  const { __identifier, __cWid, __cHei, __gridSize, intGridCsv } = layer;
  const fault = (cause: string): Error => new InputError(`layer ${quote(__identifier)}: ${cause}`);
  if (intGridCsv === undefined) throw fault('it has no intGridCsv; save the project with LDtk 0.8 or later');
  checkGridSize(__cWid, __cHei);
  if (intGridCsv.length !== __cWid * __cHei)
    throw fault(`it holds ${intGridCsv.length} values, but ${__cWid}×${__cHei} needs ${__cWid * __cHei}`);

  const { intGridValues = [], intGridValuesGroups = [] } =
    project?.defs.layers.find(({ identifier }) => identifier === __identifier) ?? {};
  const values = new Map<number, IntGridValue>();
  intGridValues.forEach(({ value, identifier, groupUid }, index) => {
    const number = value ?? index + 1;
    const group = intGridValuesGroups.find(({ uid }) => uid === groupUid)?.identifier;
    values.set(number, { number, name: identifier || undefined, group: group || undefined, pixels: [] });
  });
  intGridCsv.forEach((given, index) => {
    const number = asNumber(given) as number;
    if (!Number.isInteger(number) || number < 0)
      throw fault(`item ${index + 1}, ${quote(given)}, is not an IntGrid value`);
    if (number === 0) return;
    const { pixels } = getOrCreate(values, number, () => ({ number, pixels: [] }));
    pixels.push([(index % __cWid) * __gridSize, Math.floor(index / __cWid) * __gridSize]);
  });
  return [...values.values()].sort((a, b) => a.number - b.number);
}

/**
 * Returns each tile id's enum tags and the items of its custom data, which games use for the same purpose.
 */
export function tagsIn({
  enumTags = [],
  customData = [],
}: Partial<TilesetDefinition> = {}): Map<number | undefined, Set<string>> {
  const tags = new Map<number | undefined, Set<string>>();
  const add = (tile: number, tag: string): unknown => getOrCreate(tags, tile, () => new Set()).add(tag);
  for (const { enumValueId, tileIds } of enumTags) for (const tile of tileIds) add(tile, enumValueId);
  for (const { tileId, data } of customData) for (const item of itemsOf(data)) add(tileId, item);
  return tags;
}

/** Custom data is free text, in which `solid`, `solid=true` and `{"solid": true}` all give `solid`; `walkable=false` gives `not walkable`. */
function itemsOf(data: string): string[] {
  return data
    .replaceAll('"', '')
    .split(/[\n,;{}]/)
    .map((item) =>
      item
        .trim()
        .replace(/[:=]\s*true$/i, '')
        .replace(/^(\w*(?:walk|passable|travers)\w*)\s*[:=]\s*(false|0)$/i, 'not $1')
        .trim(),
    )
    .filter((item) => item !== '' && !/[:=]\s*(false|0|none|null)$/i.test(item));
}
