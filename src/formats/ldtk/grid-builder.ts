// This file turns an LDtk level's layers into the cells of one grid.

import { checkGridSize } from '../../maps/limits.js';
import { InputError, quote } from '../../util/errors.js';
import { formatCount, formatList } from '../../util/messages.js';
import { blockEmptyCells } from '../grid-rows.js';
import { Legend } from '../legend.js';
import { COLLISION_NAMES, findByName, normaliseName } from '../wall-names.js';
import {
  describeValue,
  isIntGrid,
  isUsed,
  layerName,
  type Pixel,
  quotedNames,
  type ResolvedLayer,
  symbolsFor,
} from './layers.js';
import type { LayerInstance, LdtkLevel } from './schema.js';

/** The map has the cells of one base layer. Every other layer is mapped onto those cells. */
class BaseGrid {
  readonly width: number;
  readonly height: number;

  constructor(
    private readonly level: LdtkLevel,
    private readonly base: LayerInstance,
  ) {
    this.width = base.__cWid;
    this.height = base.__cHei;
    checkGridSize(this.width, this.height);
    if (this.width * this.height === 0) throw new InputError('the level has no cells');
  }

  /** Returns the map's cells whose centres lie in the layer's cell at that pixel. */
  cellsAt(layer: LayerInstance, [left, top]: Pixel): number[] {
    const [firstX, endX] = this.span(layer, left, 'X');
    const [firstY, endY] = this.span(layer, top, 'Y');
    const cells: number[] = [];
    for (let x = firstX; x < endX; x++) for (let y = firstY; y < endY; y++) cells.push(x * this.height + y);
    return cells;
  }

  private span(layer: LayerInstance, from: number, axis: 'X' | 'Y'): number[] {
    const [count, layerCount, levelEnd = Infinity] =
      axis === 'X'
        ? [this.width, layer.__cWid, this.level.pxWid]
        : [this.height, layer.__cHei, this.level.pxHei];
    const offset = layer[`__pxTotalOffset${axis}`];
    const cellPixels = this.base.__gridSize;
    // Resizing a level by part of a cell moves the grid itself by that part, and no value changes its cell.
    const origin = this.base[`__pxTotalOffset${axis}`] % cellPixels;
    const end = Math.max(levelEnd, offset + layerCount * layer.__gridSize);
    return [from + offset, from + offset + layer.__gridSize].map((edge) => {
      // A cell at the border may have its centre outside the level, and must not open a way round a wall.
      if (edge <= 0) return 0;
      if (edge >= end) return count;
      return Math.min(count, Math.max(0, Math.ceil((edge - origin) / cellPixels - 0.5)));
    });
  }
}

/** As in Tiled, the tag `collides` blocks unless the user names other tags. */
export const DEFAULT_COLLISION_TAG = 'collides';

/** These flags say what blocks. A list is empty if its flag is not given. */
export interface CollisionFlags {
  readonly collisionLayer: readonly string[];
  readonly collisionProperty: readonly string[];
  readonly legend: readonly string[];
  readonly empty?: 'floor' | 'blocked';
}

/** Builds a level's cells under one set of flags. */
export class LdtkGridBuilder {
  readonly wallLayers: readonly ResolvedLayer[];
  /** A wall tag is an enum tag that blocks, and that a tile of the level has. */
  readonly wallTags: readonly string[];
  readonly legend: Legend;
  readonly baseGrid: BaseGrid;
  readonly cells: Uint16Array;
  readonly unpainted: Uint8Array;
  readonly rules: string[] = [];

  /** `layers` are the layers of values or tiles, from the top down. */
  constructor(
    level: LdtkLevel,
    readonly layers: readonly ResolvedLayer[],
    readonly flags: CollisionFlags,
  ) {
    this.wallLayers = chooseLayers(layers, flags.collisionLayer);
    const tags = [...new Set(layers.flatMap((layer) => [...layer.tags.keys()]))];
    const wanted = flags.collisionProperty.length > 0 ? flags.collisionProperty : [DEFAULT_COLLISION_TAG];
    this.wallTags = [...new Set(wanted.flatMap((name) => findByName(tags, name, (tag) => [tag])))];
    const tagged = layers.filter((layer) => this.wallTags.some((tag) => layer.tags.has(tag)));
    const blocking = [...this.wallLayers, ...tagged];
    const finest = (blocking.length > 0 ? blocking : layers).reduce((best, layer) =>
      layer.__gridSize < best.__gridSize ? layer : best,
    );
    this.baseGrid = new BaseGrid(level, finest);
    this.legend = new Legend(flags.legend, ['0=1', 'rest=wall']);
    const { width, height } = this.baseGrid;
    this.cells = new Uint16Array(width * height).fill(this.legend.terrainOf('0') as number);
    this.unpainted = new Uint8Array(width * height).fill(1);

    for (const layer of this.wallLayers.filter(isIntGrid)) this.addValues(layer);
    for (const layer of this.wallLayers.filter((layer) => !isIntGrid(layer))) {
      this.setTerrain(layer, layer.tiles, 0);
      this.rules.push(`tile layer ${quote(layerName(layer))}`);
    }
    for (const tag of this.wallTags) this.addTag(tag);
    for (const layer of layers) {
      for (const pixel of layer.tiles)
        for (const cell of this.baseGrid.cellsAt(layer, pixel)) this.unpainted[cell] = 0;
    }
    this.rules.push(...blockEmptyCells(this.cells, this.unpainted, flags));
  }

  /** Returns the symbols to which `--legend` gives a meaning. */
  get symbols(): string[] {
    return [...this.legend.given.keys()];
  }

  /** A level is an open field if no cell is blocked and all cells cost the same. */
  get isOpenField(): boolean {
    return !this.cells.includes(0) && this.legend.terrains.length === 2;
  }

  /** Counts the given cells or tiles of a layer that lie on an open cell. */
  countOpen(layer: ResolvedLayer, pixels: readonly Pixel[]): number {
    return pixels.filter((pixel) =>
      this.baseGrid.cellsAt(layer, pixel).some((cell) => this.cells[cell] !== 0),
    ).length;
  }

  /** Counts the tiles on open cells, by tag. */
  tagsOnOpenCells(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const layer of this.layers) {
      for (const [tag, pixels] of layer.tags) {
        const count = this.countOpen(layer, pixels);
        if (count > 0) counts.set(tag, (counts.get(tag) ?? 0) + count);
      }
    }
    return counts;
  }

  private addValues(layer: ResolvedLayer): void {
    const walls = this.legend.terrainOf('0') === 0 ? ['0'] : [];
    for (const value of layer.values.filter(isUsed)) {
      const [symbol = String(value.number)] = symbolsFor(layer, value, this.symbols);
      const terrain = this.legend.terrainOf(symbol) as number;
      this.setTerrain(layer, value.pixels, terrain);
      if (terrain === 0) walls.push(describeValue(value));
    }
    if (walls.length > 0)
      this.rules.push(
        `value${walls.length > 1 ? 's' : ''} ${formatList(walls)} on layer ${quote(layerName(layer))}`,
      );
  }

  private addTag(tag: string): void {
    let count = 0;
    for (const layer of this.layers) {
      const pixels = layer.tags.get(tag) ?? [];
      this.setTerrain(layer, pixels, 0);
      count += pixels.length;
    }
    this.rules.push(`${formatCount(count, 'tile')} tagged ${quote(tag)}`);
  }

  /** A wall on any layer blocks. Of several costs the first wins, which is the topmost. */
  private setTerrain(layer: ResolvedLayer, pixels: readonly Pixel[], terrain: number): void {
    for (const pixel of pixels) {
      for (const cell of this.baseGrid.cellsAt(layer, pixel)) {
        if (terrain === 0 || this.unpainted[cell] === 1) this.cells[cell] = terrain;
        this.unpainted[cell] = 0;
      }
    }
  }
}

/** Returns the wall layers, which are none if neither a flag nor a name says where the walls are. */
function chooseLayers(layers: readonly ResolvedLayer[], names: readonly string[]): ResolvedLayer[] {
  const named = names.flatMap((name) => {
    const found = findByName(layers, name, (layer) => [layerName(layer)]);
    if (found.length > 0) return found;
    throw new InputError(
      `--collision-layer: no IntGrid or tile layer is called ${quote(name)}. They are: ${quotedNames(layers)}`,
    );
  });
  if (names.length > 0) return layers.filter((layer) => named.includes(layer));
  const intGrids = layers.filter(isIntGrid);
  if (intGrids.length === 1) return intGrids;
  return (intGrids.length > 0 ? intGrids : layers).filter((layer) =>
    COLLISION_NAMES.includes(normaliseName(layerName(layer))),
  );
}
