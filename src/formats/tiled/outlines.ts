// This file turns objects and tiles' collision shapes into outlines in screen pixels.
import type { Cell } from '../../maps/types.js';
import type { MapObject } from './assets.js';
import { isometric, type Projection, type Vec2 } from './projection.js';
import type { TiledMap, TiledObject } from './schema.js';
import type { Tile } from './tilesets.js';

export interface Outline {
  readonly points: readonly Vec2[];
  /** Only a polyline is open. */
  readonly isClosed: boolean;
}

const FLIPPED_HORIZONTALLY = 0x8000_0000;
const FLIPPED_VERTICALLY = 0x4000_0000;
/** On a hexagonal map, this flag rotates a tile by 60°. */
const FLIPPED_DIAGONALLY = 0x2000_0000;
const ROTATED_HEXAGONAL_120 = 0x1000_0000;

/** A curve becomes a polygon around it, with this many points. `margin` widens it by that share of the radius. */
export interface Curve {
  readonly points: number;
  readonly margin: number;
}

/** The margin makes the polygon cover a cell's centre that is exactly on the curve. */
const CURVE_OVER_CELLS: Curve = { points: 256, margin: 0.00001 };

/** A tile's image is drawn in this rectangle of the screen. */
interface ImageBox {
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
}

export class OutlineBuilder {
  constructor(
    private readonly map: TiledMap,
    private readonly projection: Projection,
    private readonly curve = CURVE_OVER_CELLS,
  ) {}

  ofTile(tile: Tile, gid: number, cell: Cell): Outline[] {
    const { tilewidth, tileheight } = this.map;
    const [left, bottom] = this.projection.bottomLeftOf(cell);
    const [width, height] =
      tile.tileset.tilerendersize === 'grid' ? [tilewidth, tileheight] : this.sizeOf(tile);
    return this.shapesIn({ left, bottom, width, height }, tile, gid);
  }

  /** A tile object has its tile's collision shapes, or failing those the outline of its base. */
  ofObject({ geometry, tile }: MapObject): Outline[] {
    const { gid, x = 0, y = 0, rotation = 0 } = geometry;
    if (!gid) return [outlineOf(geometry, this.projection.toScreen, this.curve)];
    const anchor = this.projection.toScreen([x, y]);
    const [naturalWidth, naturalHeight] = this.sizeOf(tile);
    const width = geometry.width || naturalWidth;
    const height = geometry.height || naturalHeight;
    const [across, down] = this.alignmentOf(tile);
    const box = { left: anchor[0] - across * width, bottom: anchor[1] + (1 - down) * height, width, height };
    const outlines = tile?.shapes.length ? this.shapesIn(box, tile, gid) : [this.baseOf(box, tile)];
    return outlines.map((outline) => transformed(outline, rotationAbout(anchor, rotation)));
  }

  private sizeOf(tile: Tile | undefined): Vec2 {
    return [tile?.width || this.map.tilewidth, tile?.height || this.map.tileheight];
  }

  /** Returns where a tile object's anchor lies, as fractions of the object's width and height. */
  private alignmentOf(tile: Tile | undefined): Vec2 {
    const given = tile?.tileset.objectalignment ?? 'unspecified';
    const defaultAlignment = this.map.orientation === 'isometric' ? 'bottom' : 'bottomleft';
    const alignment = given === 'unspecified' ? defaultAlignment : given;
    const share = (low: string, high: string): number =>
      alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
    return [share('left', 'right'), share('top', 'bottom')];
  }

  /**
   * Where cells are not drawn as rectangles, most of an image shows height above the ground. So the base is a
   * cell's shape at the bottom of the image.
   */
  private baseOf(box: ImageBox, tile: Tile | undefined): Outline {
    const { orientation, tilewidth, tileheight } = this.map;
    const { width } = box;
    const [naturalWidth, naturalHeight] = this.sizeOf(tile);
    const left = box.left + ((tile?.tileset.tileoffset.x ?? 0) * width) / naturalWidth;
    const bottom = box.bottom + ((tile?.tileset.tileoffset.y ?? 0) * box.height) / naturalHeight;
    if (orientation === 'orthogonal' || orientation === 'oblique')
      return { points: rectangle(left, bottom - box.height, width, box.height), isClosed: true };
    const depth = Math.min(box.height, (width * tileheight) / tilewidth);
    const points: Vec2[] = [
      [left, bottom - depth / 2],
      [left + width / 2, bottom - depth],
      [left + width, bottom - depth / 2],
      [left + width / 2, bottom],
    ];
    return { points, isClosed: true };
  }

  private shapesIn(box: ImageBox, tile: Tile, gid: number): Outline[] {
    const { grid, tileoffset, fillmode } = tile.tileset;
    const [width, height] = this.sizeOf(tile);
    const toImage = ([x, y]: Vec2): Vec2 => {
      if (grid?.orientation !== 'isometric' || grid.height <= 0) return [x, y];
      const [across, down] = isometric(grid.width, grid.height).toScreen([x, y]);
      return [across + grid.width / 2, down + height - grid.height];
    };
    const fit = Math.min(box.width / width, box.height / height);
    const scaleX = fillmode === 'preserve-aspect-fit' ? fit : box.width / width;
    const scaleY = fillmode === 'preserve-aspect-fit' ? fit : box.height / height;
    const isHexagonal = this.map.orientation === 'hexagonal';
    const isTransposed = !isHexagonal && (gid & FLIPPED_DIAGONALLY) !== 0;
    const degrees = isHexagonal
      ? (gid & FLIPPED_DIAGONALLY ? 60 : 0) + (gid & ROTATED_HEXAGONAL_120 ? 120 : 0)
      : 0;
    const centreX = box.left + (isTransposed ? box.height : box.width) / 2 + tileoffset.x * scaleX;
    const centreY = box.bottom - (isTransposed ? box.width : box.height) / 2 + tileoffset.y * scaleY;
    const rotate = rotationAbout([centreX, centreY], degrees);
    const toScreen = ([x, y]: Vec2): Vec2 => {
      const fromCentre = [(x - width / 2) * scaleX, (y - height / 2) * scaleY];
      const [across, down] = isTransposed ? fromCentre.toReversed() : fromCentre;
      return rotate([
        centreX + (gid & FLIPPED_HORIZONTALLY ? -across : across),
        centreY + (gid & FLIPPED_VERTICALLY ? -down : down),
      ]);
    };
    return tile.shapes.map((shape) => transformed(outlineOf(shape, toImage, this.curve), toScreen));
  }
}

export function transformed({ points, isClosed }: Outline, transform: (point: Vec2) => Vec2): Outline {
  return { points: points.map(transform), isClosed };
}

/** An object is projected first, and then rotated about its own position. */
function outlineOf(object: TiledObject, project: (pixel: Vec2) => Vec2, curve: Curve): Outline {
  const { x = 0, y = 0, rotation = 0, polyline } = object;
  const rotate = rotationAbout(project([x, y]), rotation);
  const points = cornersOf(object, curve).map(([dx, dy]) => rotate(project([x + dx, y + dy])));
  return { points, isClosed: polyline === undefined };
}

function cornersOf(
  { width = 0, height = 0, ellipse, capsule, point, polygon, polyline }: TiledObject,
  curve: Curve,
): Vec2[] {
  const line = polyline ?? polygon;
  if (line) return line.map(({ x, y }) => [x, y]);
  if (point) return [];
  if (ellipse) return roundedRectangle(width, height, width / 2, height / 2, curve);
  const radius = Math.min(width, height) / 2;
  return capsule ? roundedRectangle(width, height, radius, radius, curve) : rectangle(0, 0, width, height);
}

function rectangle(left: number, top: number, width: number, height: number): Vec2[] {
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

/**
 * Each corner is a quarter of an ellipse. The polygon lies just outside the curve, so it covers all that the
 * curve does.
 */
function roundedRectangle(
  width: number,
  height: number,
  radiusX: number,
  radiusY: number,
  { points, margin }: Curve,
): Vec2[] {
  const outward = (1 + margin) / Math.cos(Math.PI / points);
  return Array.from({ length: points }, (_, index): Vec2 => {
    const angle = (2 * Math.PI * (index + 0.5)) / points;
    const across = Math.cos(angle) * outward;
    const down = Math.sin(angle) * outward;
    return [
      (across > 0 ? width - radiusX : radiusX) + across * radiusX,
      (down > 0 ? height - radiusY : radiusY) + down * radiusY,
    ];
  });
}

/** The rotation is clockwise, because y points down. */
function rotationAbout([centreX, centreY]: Vec2, degrees: number): (point: Vec2) => Vec2 {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return ([x, y]) => [
    centreX + (x - centreX) * cos - (y - centreY) * sin,
    centreY + (x - centreX) * sin + (y - centreY) * cos,
  ];
}
