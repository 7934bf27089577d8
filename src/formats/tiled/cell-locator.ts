import { checkGridSize } from '../../maps/limits.js';
import { type Stagger, toLattice } from '../../maps/stagger.js';
import type { Cell } from '../../maps/types.js';
import { getOrCreate } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import type { MapObject } from './assets.js';
import { decodeTiles, type FlatLayer } from './layers.js';
import { type Outline, OutlineBuilder, transformed } from './outlines.js';
import { cellContaining, projectionOf, staggerOf, type Vec2 } from './projection.js';
import { type Extent, Rasteriser, type ShapeVisitor } from './raster.js';
import type { TiledMap } from './schema.js';
import { GID_MASK, type Tile } from './tilesets.js';

/** The limit is on all the layers of a map together. */
const MAX_TILES = 16 * 4096 * 4096;

/**
 * Receives a tile of a layer. `cell` is -1 if the layer's offset has moved the tile off the map. `x` and `y`
 * are the editor's coordinates.
 */
export type TileVisitor = (gid: number, cell: number, x: number, y: number) => void;

/** A tile's shapes block these cells and moves, which are relative to the tile's own cell. */
interface ShapeCells {
  readonly cells: Cell[];
  readonly moves: [Cell, Cell][];
}

/** Finds the cells that a tile or an object lies on. Cells are numbered column by column. */
export class CellLocator {
  readonly extent: Extent;
  /** The stagger index counts rows or columns as the editor does. */
  readonly stagger: Stagger | undefined;
  private readonly rasteriser: Rasteriser;
  private readonly shapeCells = new Map<FlatLayer, Map<number, ShapeCells>>();

  constructor(
    readonly map: TiledMap,
    layers: readonly FlatLayer[],
  ) {
    this.stagger = staggerOf(map);
    this.rasteriser = new Rasteriser(this.stagger);
    this.extent = this.extentOf(layers);
  }

  forEachTile(layer: FlatLayer, visit: TileVisitor): void {
    const shifts = [0, 1].map((parity) => this.shiftOf(layer, parity));
    for (const chunk of layer.chunks) {
      const gids = decodeTiles(layer.layer, chunk);
      for (let index = 0; index < gids.length; index++) {
        if ((gids[index] & GID_MASK) === 0) continue;
        const x = chunk.x + (index % chunk.width);
        const y = chunk.y + Math.floor(index / chunk.width);
        const shift = shifts[this.parityOf(x, y)];
        visit(gids[index], this.cellAt(x + shift[0], y + shift[1]), x, y);
      }
    }
  }

  /** Returns whether the tile's shapes block anything, on the map or off it. */
  traceShapes(
    layer: FlatLayer,
    tile: Tile,
    gid: number,
    [x, y]: Cell,
    visitor: ShapeVisitor<number>,
  ): boolean {
    const parity = this.parityOf(x, y);
    const shapeCells = getOrCreate(this.shapeCells, layer, () => new Map<number, ShapeCells>());
    const { cells, moves } = getOrCreate(shapeCells, 2 * gid + parity, () =>
      this.shapeCellsOf(layer, tile, gid, parity),
    );
    this.rasteriser.addSteps(cells.length + moves.length);
    for (const [dx, dy] of cells) {
      const cell = this.cellAt(x + dx, y + dy);
      if (cell >= 0) visitor.cell(cell);
    }
    for (const [a, b] of moves) {
      const from = this.cellAt(x + a[0], y + a[1]);
      const to = this.cellAt(x + b[0], y + b[1]);
      if (from >= 0 && to >= 0) visitor.move(from, to);
    }
    return cells.length + moves.length > 0;
  }

  /** Returns whether the object blocks anything on the map. */
  traceObject(layer: FlatLayer, object: MapObject, visitor: ShapeVisitor<number>): boolean {
    let isOnMap = false;
    this.trace(layer, this.outlineBuilder.ofObject(object), this.extent, {
      cell: (place) => {
        const cell = this.cellAt(...place);
        if (cell < 0) return;
        isOnMap = true;
        visitor.cell(cell);
      },
      move: (a, b) => {
        const [from, to] = [this.cellAt(...a), this.cellAt(...b)];
        if (from < 0 || to < 0) return;
        isOnMap = true;
        visitor.move(from, to);
      },
    });
    return isOnMap;
  }

  private shapeCellsOf(layer: FlatLayer, tile: Tile, gid: number, parity: number): ShapeCells {
    const { width, height } = this.extent;
    const range = { left: -width, top: -height, width: 2 * width + 1, height: 2 * height + 1 };
    const blocked: ShapeCells = { cells: [], moves: [] };
    const relative = ([x, y]: Cell): Cell => {
      this.rasteriser.addSteps(256);
      return [x - parity, y - parity];
    };
    this.trace(layer, this.outlineBuilder.ofTile(tile, gid, [parity, parity]), range, {
      cell: (cell) => blocked.cells.push(relative(cell)),
      move: (from, to) => blocked.moves.push([relative(from), relative(to)]),
    });
    return blocked;
  }

  /** The builder is made on demand, because a map without shapes may leave out the size of its tiles. */
  private get outlineBuilder(): OutlineBuilder {
    return new OutlineBuilder(this.map, projectionOf(this.map));
  }

  private trace(
    { offset }: FlatLayer,
    outlines: readonly Outline[],
    extent: Extent,
    visitor: ShapeVisitor<Cell>,
  ): void {
    const projection = projectionOf(this.map);
    const place = ([x, y]: Vec2): Vec2 => projection.toLattice([x + offset[0], y + offset[1]]);
    for (const outline of outlines) this.rasteriser.trace(transformed(outline, place), extent, visitor);
  }

  private cellAt(x: number, y: number): number {
    const { left, top, width, height } = this.extent;
    const isInside = x >= left && y >= top && x < left + width && y < top + height;
    return isInside ? (x - left) * height + y - top : -1;
  }

  /** Cells of one parity have their neighbours at the same offsets. */
  private parityOf(x: number, y: number): number {
    return this.stagger ? (this.stagger.axis === 'x' ? x : y) & 1 : 0;
  }

  /** Returns how many cells a layer's offset moves a tile: to the cell whose centre the tile then covers. */
  private shiftOf({ offset }: FlatLayer, parity: number): Cell {
    if (offset[0] === 0 && offset[1] === 0) return [0, 0];
    const { stagger } = this;
    const projection = projectionOf(this.map);
    const from = projection.toLattice([0, 0]);
    const to = projection.toLattice(offset);
    const centre = stagger ? toLattice(stagger, parity, parity) : [parity, parity];
    // A tile that is moved by exactly half a cell has a centre on each of two edges. Like a shape, it covers
    // the left or top centre.
    const [u, v] = [0, 1].map((axis) => centre[axis] + to[axis] - from[axis] - 1e-7);
    const [x, y] = cellContaining([u, v], stagger);
    return [x - parity, y - parity];
  }

  /** An infinite map keeps the editor's coordinates, unless its chunks reach to the left of or above the origin. */
  private extentOf(layers: readonly FlatLayer[]): Extent {
    const { infinite } = this.map;
    let left = 0;
    let top = 0;
    let right = infinite ? 0 : this.map.width;
    let bottom = infinite ? 0 : this.map.height;
    let tiles = 0;
    for (const layer of layers) {
      const shifts = infinite ? [0, 1].map((parity) => this.shiftOf(layer, parity)) : [];
      for (const { x, y, width, height } of layer.chunks) {
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + width + Math.max(0, ...shifts.map(([dx]) => dx)));
        bottom = Math.max(bottom, y + height + Math.max(0, ...shifts.map(([, dy]) => dy)));
        tiles += width * height;
      }
    }
    checkGridSize(right - left, bottom - top);
    if (right === left || bottom === top) throw new InputError('the map has no cells');
    if (tiles > MAX_TILES)
      throw new InputError(`its layers hold ${tiles} tiles, over the limit of ${MAX_TILES}`);
    return { left, top, width: right - left, height: bottom - top };
  }
}
