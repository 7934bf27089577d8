import { InputError } from '../../model/errors.js';
import { checkGridSize } from '../../model/limits.js';
import type { Layer, LdtkLevel } from './schema.js';

/** A corner of a cell or a tile, from its layer's own top left. */
export type Pixel = readonly [x: number, y: number];

/** The map's cells, which are those of one layer. Every other layer is laid on them. */
export class Frame {
  readonly width: number;
  readonly height: number;

  constructor(
    private readonly level: LdtkLevel,
    private readonly base: Layer,
  ) {
    this.width = base.__cWid;
    this.height = base.__cHei;
    checkGridSize(this.width, this.height);
    if (this.width * this.height === 0) throw new InputError('the level has no cells');
  }

  /** The map's cells whose centres lie in the layer's cell at that pixel. */
  cellsAt(layer: Layer, [left, top]: Pixel): number[] {
    const [firstX, endX] = this.span(layer, left, 'X');
    const [firstY, endY] = this.span(layer, top, 'Y');
    const cells: number[] = [];
    for (let x = firstX; x < endX; x++) for (let y = firstY; y < endY; y++) cells.push(x * this.height + y);
    return cells;
  }

  private span(layer: Layer, from: number, axis: 'X' | 'Y'): number[] {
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
