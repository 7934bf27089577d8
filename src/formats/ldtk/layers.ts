// A level's layers, joined with what its project says of their values and tiles.
import { valueFor } from '../../model/collections.js';
import { InputError, quote } from '../../model/errors.js';
import { checkGridSize } from '../../model/limits.js';
import { asNumber } from '../values.js';
import { called } from '../wall-names.js';
import { listed } from '../wording.js';
import type { Pixel } from './frame.js';
import type { Layer, Project, Tileset } from './schema.js';

/** One of an IntGrid's values other than 0, and where the level has it. */
export interface Value {
  readonly number: number;
  readonly name?: string;
  readonly group?: string;
  readonly pixels: Pixel[];
}

export interface DescribedLayer extends Layer {
  /** In order of number, with those that the project defines and the level does not use. */
  readonly values: readonly Value[];
  readonly tiles: readonly Pixel[];
  /** Where the tiles with each tag lie. */
  readonly tags: ReadonlyMap<string, readonly Pixel[]>;
}

export function describeLayer(layer: Layer, project: Project | undefined): DescribedLayer {
  const tiles = [...layer.gridTiles, ...layer.autoLayerTiles];
  const tagsOfTile = tagsIn(project?.defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid));
  const tags = new Map<string, Pixel[]>();
  for (const { px, t } of tiles)
    for (const tag of tagsOfTile.get(t) ?? []) valueFor(tags, tag, () => []).push(px);
  const values = isIntGrid(layer) ? valuesOf(layer, project) : [];
  return { ...layer, values, tiles: tiles.map(({ px }) => px), tags };
}

export const isIntGrid = ({ __type }: Layer): boolean => __type === 'IntGrid';
export const nameOf = ({ __identifier }: Layer): string => __identifier;
export const isUsed = ({ pixels }: Value): boolean => pixels.length > 0;

/** Where a layer has something that could block: an IntGrid's values, or another layer's tiles. */
export function contentOf(layer: DescribedLayer): readonly Pixel[] {
  return isIntGrid(layer) ? layer.values.flatMap(({ pixels }) => pixels) : layer.tiles;
}

/** Returns the legend's symbols that name this value, the most specific first. */
export function symbolsFor(layer: Layer, { number, name, group }: Value, given: readonly string[]): string[] {
  const names = [`${nameOf(layer)}/${number}`, name, String(number), group];
  return names.flatMap((own) => (own === undefined ? [] : called(given, own, (symbol) => [symbol])));
}

export function namesValueOf(layers: readonly DescribedLayer[], symbol: string): boolean {
  return layers.some((layer) => layer.values.some((value) => symbolsFor(layer, value, [symbol]).length > 0));
}

export function spokenValue({ number, name }: Value): string {
  return name === undefined ? String(number) : `${number} (${name})`;
}

export function quotedNames(layers: readonly Layer[]): string {
  return listed(layers.map(nameOf).map(quote), 50);
}

function valuesOf(layer: Layer, project: Project | undefined): Value[] {
  const { __identifier, __cWid, __cHei, __gridSize, intGridCsv } = layer;
  const fault = (cause: string): Error => new InputError(`layer ${quote(__identifier)}: ${cause}`);
  if (intGridCsv === undefined) throw fault('it has no intGridCsv; save the project with LDtk 0.8 or later');
  checkGridSize(__cWid, __cHei);
  if (intGridCsv.length !== __cWid * __cHei)
    throw fault(`it holds ${intGridCsv.length} values, but ${__cWid}×${__cHei} needs ${__cWid * __cHei}`);

  const { intGridValues = [], intGridValuesGroups = [] } =
    project?.defs.layers.find(({ identifier }) => identifier === __identifier) ?? {};
  const values = new Map<number, Value>();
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
    const { pixels } = valueFor(values, number, () => ({ number, pixels: [] }));
    pixels.push([(index % __cWid) * __gridSize, Math.floor(index / __cWid) * __gridSize]);
  });
  return [...values.values()].sort((a, b) => a.number - b.number);
}

/** By tile id: its enum tags, and the items of its custom data, which games use to the same end. */
export function tagsIn({
  enumTags = [],
  customData = [],
}: Partial<Tileset> = {}): Map<number | undefined, Set<string>> {
  const tags = new Map<number | undefined, Set<string>>();
  const add = (tile: number, tag: string): unknown => valueFor(tags, tile, () => new Set()).add(tag);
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
