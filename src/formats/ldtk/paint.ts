import { InputError, quote } from '../../model/errors.js';
import { Legend } from '../legend.js';
import { blockEmptyCells } from '../unpainted.js';
import { COLLISION_NAMES, called, foldName } from '../wall-names.js';
import { counted, listed } from '../wording.js';
import { Frame, type Pixel } from './frame.js';
import {
  type DescribedLayer,
  isIntGrid,
  isUsed,
  nameOf,
  quotedNames,
  spokenValue,
  symbolsFor,
} from './layers.js';
import type { LdtkLevel } from './schema.js';

/** As in Tiled, this one blocks unless others are named. */
export const USUAL_TAG = 'collides';

/** The flags that say what blocks. A list is empty where its flag is not given. */
export interface Flags {
  readonly collisionLayer: readonly string[];
  readonly collisionProperty: readonly string[];
  readonly legend: readonly string[];
  readonly empty?: 'floor' | 'blocked';
}

/** A level's cells under some flags. */
export class Painting {
  readonly wallLayers: readonly DescribedLayer[];
  /** A wall tag is an enum tag that blocks, and that a tile of the level has. */
  readonly wallTags: readonly string[];
  readonly legend: Legend;
  readonly frame: Frame;
  readonly cells: Uint16Array;
  readonly unpainted: Uint8Array;
  readonly rules: string[] = [];

  /** `layers` are those with a grid of values or tiles, from the top down. */
  constructor(
    level: LdtkLevel,
    readonly layers: readonly DescribedLayer[],
    readonly flags: Flags,
  ) {
    this.wallLayers = chooseLayers(layers, flags.collisionLayer);
    const tags = [...new Set(layers.flatMap((layer) => [...layer.tags.keys()]))];
    const wanted = flags.collisionProperty.length > 0 ? flags.collisionProperty : [USUAL_TAG];
    this.wallTags = [...new Set(wanted.flatMap((name) => called(tags, name, (tag) => [tag])))];
    const tagged = layers.filter((layer) => this.wallTags.some((tag) => layer.tags.has(tag)));
    const deciding = [...this.wallLayers, ...tagged];
    const finest = (deciding.length > 0 ? deciding : layers).reduce((best, layer) =>
      layer.__gridSize < best.__gridSize ? layer : best,
    );
    this.frame = new Frame(level, finest);
    this.legend = new Legend(flags.legend, ['0=1', 'rest=wall']);
    const { width, height } = this.frame;
    this.cells = new Uint16Array(width * height).fill(this.legend.terrainOf('0') as number);
    this.unpainted = new Uint8Array(width * height).fill(1);

    for (const layer of this.wallLayers.filter(isIntGrid)) this.paintValues(layer);
    for (const layer of this.wallLayers.filter((layer) => !isIntGrid(layer))) {
      this.paint(layer, layer.tiles, 0);
      this.rules.push(`tile layer ${quote(nameOf(layer))}`);
    }
    for (const tag of this.wallTags) this.paintTag(tag);
    for (const layer of layers) {
      for (const pixel of layer.tiles)
        for (const cell of this.frame.cellsAt(layer, pixel)) this.unpainted[cell] = 0;
    }
    this.rules.push(...blockEmptyCells(this.cells, this.unpainted, flags));
  }

  /** The symbols that `--legend` gives a meaning. */
  get symbols(): string[] {
    return [...this.legend.given.keys()];
  }

  /** No cell is blocked, and all cost the same. */
  get isOpenField(): boolean {
    return !this.cells.includes(0) && this.legend.terrains.length === 2;
  }

  /** How many of these cells or tiles of a layer lie on a cell that is not blocked. */
  countOpen(layer: DescribedLayer, pixels: readonly Pixel[]): number {
    return pixels.filter((pixel) => this.frame.cellsAt(layer, pixel).some((cell) => this.cells[cell] !== 0))
      .length;
  }

  /** Each tag of tiles on cells that are not blocked, with the number of those tiles. */
  openTags(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const layer of this.layers) {
      for (const [tag, pixels] of layer.tags) {
        const count = this.countOpen(layer, pixels);
        if (count > 0) counts.set(tag, (counts.get(tag) ?? 0) + count);
      }
    }
    return counts;
  }

  private paintValues(layer: DescribedLayer): void {
    const walls = this.legend.terrainOf('0') === 0 ? ['0'] : [];
    for (const value of layer.values.filter(isUsed)) {
      const [symbol = String(value.number)] = symbolsFor(layer, value, this.symbols);
      const terrain = this.legend.terrainOf(symbol) as number;
      this.paint(layer, value.pixels, terrain);
      if (terrain === 0) walls.push(spokenValue(value));
    }
    if (walls.length > 0)
      this.rules.push(
        `value${walls.length > 1 ? 's' : ''} ${listed(walls)} on layer ${quote(nameOf(layer))}`,
      );
  }

  private paintTag(tag: string): void {
    let count = 0;
    for (const layer of this.layers) {
      const pixels = layer.tags.get(tag) ?? [];
      this.paint(layer, pixels, 0);
      count += pixels.length;
    }
    this.rules.push(`${counted(count, 'tile')} tagged ${quote(tag)}`);
  }

  /** A wall on any layer blocks. Of several costs the first wins, which is the topmost. */
  private paint(layer: DescribedLayer, pixels: readonly Pixel[], terrain: number): void {
    for (const pixel of pixels) {
      for (const cell of this.frame.cellsAt(layer, pixel)) {
        if (terrain === 0 || this.unpainted[cell] === 1) this.cells[cell] = terrain;
        this.unpainted[cell] = 0;
      }
    }
  }
}

/** There are none where neither a flag nor a name says which hold the walls. */
function chooseLayers(layers: readonly DescribedLayer[], names: readonly string[]): DescribedLayer[] {
  const named = names.flatMap((name) => {
    const found = called(layers, name, (layer) => [nameOf(layer)]);
    if (found.length > 0) return found;
    throw new InputError(
      `--collision-layer: no IntGrid or tile layer is called ${quote(name)}. They are: ${quotedNames(layers)}`,
    );
  });
  if (names.length > 0) return layers.filter((layer) => named.includes(layer));
  const intGrids = layers.filter(isIntGrid);
  if (intGrids.length === 1) return intGrids;
  return (intGrids.length > 0 ? intGrids : layers).filter((layer) =>
    COLLISION_NAMES.includes(foldName(nameOf(layer))),
  );
}
