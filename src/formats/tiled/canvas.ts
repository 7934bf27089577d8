import { valueFor } from '../../model/collections.js';
import type { Cell } from '../../model/contracts.js';
import { InputError } from '../../model/errors.js';
import { checkGridSize, MAX_TILES } from '../../model/limits.js';
import { type Stagger, toLattice } from '../../model/stagger.js';
import type { MapObject } from './assets.js';
import type { PlacedLayer } from './layers.js';
import { moved, type Outline, Outliner } from './outlines.js';
import { cellAround, type Point, projectionOf, staggerOf } from './projection.js';
import { type Extent, Rasteriser, type Visitor } from './raster.js';
import type { TiledMap } from './schema.js';
import { decodeTiles } from './tile-data.js';
import { type Tile, WITHOUT_FLIPS } from './tilesets.js';

/** A tile as it lies on a layer. `cell` is -1 where the layer's offset has moved it off the map; `x` and `y` are the editor's. */
export type VisitTile = (gid: number, cell: number, x: number, y: number) => void;

/** What a tile's shapes block, counted from its own cell. */
interface Stamp {
  readonly cells: Cell[];
  readonly moves: [Cell, Cell][];
}

/** Says which of the map's cells, counted column by column, a tile or an object lies on. */
export class Canvas {
  readonly extent: Extent;
  /** In the editor's coordinates. */
  readonly stagger: Stagger | undefined;
  private readonly rasteriser: Rasteriser;
  private readonly stamps = new Map<PlacedLayer, Map<number, Stamp>>();

  constructor(
    readonly map: TiledMap,
    layers: readonly PlacedLayer[],
  ) {
    this.stagger = staggerOf(map);
    this.rasteriser = new Rasteriser(this.stagger);
    this.extent = this.extentOf(layers);
  }

  forEachTile(layer: PlacedLayer, visit: VisitTile): void {
    const shifts = [0, 1].map((parity) => this.shiftOf(layer, parity));
    for (const chunk of layer.chunks) {
      const gids = decodeTiles(layer.layer, chunk);
      for (let index = 0; index < gids.length; index++) {
        if ((gids[index] & WITHOUT_FLIPS) === 0) continue;
        const x = chunk.x + (index % chunk.width);
        const y = chunk.y + Math.floor(index / chunk.width);
        const shift = shifts[this.parityOf(x, y)];
        visit(gids[index], this.cellAt(x + shift[0], y + shift[1]), x, y);
      }
    }
  }

  /** Returns whether they block anything, on the map or off it. */
  traceShapes(layer: PlacedLayer, tile: Tile, gid: number, [x, y]: Cell, visitor: Visitor<number>): boolean {
    const parity = this.parityOf(x, y);
    const stamps = valueFor(this.stamps, layer, () => new Map<number, Stamp>());
    const { cells, moves } = valueFor(stamps, 2 * gid + parity, () => this.stampOf(layer, tile, gid, parity));
    this.rasteriser.spend(cells.length + moves.length);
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

  /** Returns whether it blocks anything on the map. */
  traceObject(layer: PlacedLayer, object: MapObject, visitor: Visitor<number>): boolean {
    let isOnMap = false;
    this.trace(layer, this.outliner.ofObject(object), this.extent, {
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

  private stampOf(layer: PlacedLayer, tile: Tile, gid: number, parity: number): Stamp {
    const { width, height } = this.extent;
    const reach = { left: -width, top: -height, width: 2 * width + 1, height: 2 * height + 1 };
    const stamp: Stamp = { cells: [], moves: [] };
    const kept = ([x, y]: Cell): Cell => {
      this.rasteriser.spend(256);
      return [x - parity, y - parity];
    };
    this.trace(layer, this.outliner.ofTile(tile, gid, [parity, parity]), reach, {
      cell: (cell) => stamp.cells.push(kept(cell)),
      move: (from, to) => stamp.moves.push([kept(from), kept(to)]),
    });
    return stamp;
  }

  /** Made when needed: a map of whole tiles alone may leave out their size. */
  private get outliner(): Outliner {
    return new Outliner(this.map, projectionOf(this.map));
  }

  private trace(
    { offset }: PlacedLayer,
    outlines: readonly Outline[],
    extent: Extent,
    visitor: Visitor<Cell>,
  ): void {
    const projection = projectionOf(this.map);
    const place = ([x, y]: Point): Point => projection.toLattice([x + offset[0], y + offset[1]]);
    for (const outline of outlines) this.rasteriser.trace(moved(outline, place), extent, visitor);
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

  /** By how many cells a layer's offset moves a tile: to the cell whose centre it then covers. */
  private shiftOf({ offset }: PlacedLayer, parity: number): Cell {
    if (offset[0] === 0 && offset[1] === 0) return [0, 0];
    const { stagger } = this;
    const projection = projectionOf(this.map);
    const from = projection.toLattice([0, 0]);
    const to = projection.toLattice(offset);
    const centre = stagger ? toLattice(stagger, parity, parity) : [parity, parity];
    // Moved by just half a cell, it covers two centres with its edges, and owns the left or top one as a shape would.
    const [u, v] = [0, 1].map((axis) => centre[axis] + to[axis] - from[axis] - 1e-7);
    const [x, y] = cellAround([u, v], stagger);
    return [x - parity, y - parity];
  }

  /** An infinite map keeps the editor's coordinates, unless its chunks reach to the left of or above the origin. */
  private extentOf(layers: readonly PlacedLayer[]): Extent {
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
