// This file keeps a Tiled map's collision shapes as they are drawn, for `--as-mesh`.

import { checkOutlineSize, MAX_OBSTACLE_REACH } from '../../maps/limits.js';
import type { Line } from '../../maps/mesh/vertices.js';
import type { Cell, Point } from '../../maps/types.js';
import { InputError, quote } from '../../util/errors.js';
import type { MapObject } from './assets.js';
import type { CellLocator } from './cell-locator.js';
import { type FlatLayer, layerName } from './layers.js';
import { type Curve, type Outline, OutlineBuilder } from './outlines.js';
import { projectionOf } from './projection.js';
import type { ShapeVisitor } from './raster.js';
import type { Tile } from './tilesets.js';

/** This polygon touches the curve, and is nowhere further from it than 0.13% of the radius. */
const CURVE: Curve = { points: 64, margin: 0 };
/** A rotation moves a point off a line between cells by far less than this. */
const ROUNDING = 1e-9;

/** Collects shapes in units of cells. A rectangle of whole cells blocks those cells, and needs no outline. */
export class ExactShapes {
  readonly obstacles: Line[] = [];
  readonly fences: Line[] = [];
  private vertexCount = 0;

  constructor(private readonly locator: CellLocator) {}

  get isEmpty(): boolean {
    return this.vertexCount === 0;
  }

  traceShapes(layer: FlatLayer, tile: Tile, gid: number, cell: Cell, visitor: ShapeVisitor<number>): boolean {
    return this.addAll(layer, this.outlineBuilder.ofTile(tile, gid, cell), visitor);
  }

  traceObject(layer: FlatLayer, object: MapObject, visitor: ShapeVisitor<number>): boolean {
    return this.addAll(layer, this.outlineBuilder.ofObject(object), visitor);
  }

  /** A layer's offset may move a wall tile by a part of a cell. */
  traceShiftedTile(layer: FlatLayer, [x, y]: Cell, visitor: ShapeVisitor<number>): void {
    const [left, top] = this.toCells(layer, [0, 0]);
    const corners = [
      [x, y],
      [x + 1, y],
      [x + 1, y + 1],
      [x, y + 1],
    ];
    this.add(
      corners.map(([across, down]) => [left + across, top + down]),
      true,
      visitor,
    );
  }

  /** The builder is made on demand, because a map without shapes may leave out the size of its tiles. */
  private get outlineBuilder(): OutlineBuilder {
    const { map } = this.locator;
    return new OutlineBuilder(map, projectionOf(map), CURVE);
  }

  private toCells(layer: FlatLayer, [x, y]: Point): Point {
    const { map, extent } = this.locator;
    const [u, v] = projectionOf(map).toLattice([x + layer.offset[0], y + layer.offset[1]]);
    const point: Point = [rounded(u + 0.5 - extent.left), rounded(v + 0.5 - extent.top)];
    const reach = MAX_OBSTACLE_REACH * Math.max(extent.width, extent.height);
    if (point.every((value) => Math.abs(value) <= reach)) return point;
    throw new InputError(
      `layer ${quote(layerName(layer))} has a shape that reaches past the limit of ${reach} cells`,
    );
  }

  private addAll(layer: FlatLayer, outlines: readonly Outline[], visitor: ShapeVisitor<number>): boolean {
    const added = outlines.filter(({ points, isClosed }) =>
      this.add(
        points.map((point) => this.toCells(layer, point)),
        isClosed,
        visitor,
      ),
    );
    return added.length > 0;
  }

  /** Returns false if the line is only a point, or is off the map. */
  private add(line: Line, isClosed: boolean, visitor: ShapeVisitor<number>): boolean {
    const { width, height } = this.locator.extent;
    const [left, right] = rangeOf(line, 0);
    const [top, bottom] = rangeOf(line, 1);
    if (right <= 0 || bottom <= 0 || left >= width || top >= height || (left === right && top === bottom))
      return false;
    if (isClosed && isWholeCells(line)) {
      for (let x = Math.max(0, left); x < Math.min(width, right); x++)
        for (let y = Math.max(0, top); y < Math.min(height, bottom); y++) visitor.cell(x * height + y);
      return true;
    }
    this.vertexCount += line.length;
    checkOutlineSize(this.vertexCount);
    (isClosed ? this.obstacles : this.fences).push(line);
    return true;
  }
}

function rounded(value: number): number {
  return Math.abs(value - Math.round(value)) < ROUNDING ? Math.round(value) : value;
}

function rangeOf(line: Line, axis: number): [least: number, most: number] {
  return [
    line.reduce((least, point) => Math.min(least, point[axis]), Infinity),
    line.reduce((most, point) => Math.max(most, point[axis]), -Infinity),
  ];
}

/** In such a rectangle, neighbouring corners differ in one coordinate, and opposite corners in both. */
function isWholeCells(ring: Line): boolean {
  const differences = (at: number, step: number): number =>
    ring[at].filter((value, axis) => value !== ring[(at + step) % 4][axis]).length;
  return (
    ring.length === 4 &&
    ring.every(
      (point, at) => point.every(Number.isInteger) && differences(at, 1) === 1 && differences(at, 2) === 2,
    )
  );
}
