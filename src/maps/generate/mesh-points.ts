// This file draws seeded points of a mesh, evenly by area.

import { groupBy } from '../../util/collections.js';
import type { Random } from '../../util/random.js';
import type { Mesh } from '../mesh/mesh.js';
import { type MeshData, pointOf, side, verticesOf } from '../mesh/mesh-data.js';
import { Regions } from '../regions.js';
import type { Point } from '../types.js';

/** Points are rounded so that about this many digits tell them apart along a square of the mesh's area. */
const DIGITS_ACROSS = 3;
const MAX_EXTRA_DECIMALS = 12;

type Triangle = readonly [Point, Point, Point];

/** A piece is a part of one polygon. `offset` is a random number from 0 up to the piece's area. */
interface Piece {
  readonly polygon: number;
  readonly area: number;
  draw(offset: number, random: Random): Point;
}

interface DrawnPoint {
  readonly point: Point;
  readonly region: number;
}

/** A pool picks among pieces in proportion to their areas. */
class Pool {
  /** The pieces before each index have this area together. */
  private readonly areas = [0];

  constructor(readonly pieces: readonly Piece[]) {
    for (const { area } of pieces) this.areas.push(this.area + area);
  }

  get area(): number {
    return this.areas[this.areas.length - 1];
  }

  pick(random: Random): { piece: Piece; offset: number } {
    const { areas, pieces } = this;
    const target = random.next() * this.area;
    let low = 0;
    let high = pieces.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (areas[middle] <= target) low = middle;
      else high = middle - 1;
    }
    return { piece: pieces[low], offset: target - areas[low] };
  }
}

/** On a converted grid, the points are the corners of cells, and a seed draws the same cells as it does on the grid. */
export class MeshPoints {
  private readonly regionOf: Int32Array;
  private readonly pools: Map<number, Pool>;
  private readonly starts: Pool;

  /** With `among`, a start is in one of these polygons. */
  constructor(mesh: Mesh, among?: Int32Array) {
    const { regionOf } = new Regions(mesh);
    const allowed = among && new Set(among);
    const isAllowed = ({ polygon }: Piece): boolean => allowed?.has(polygon) ?? true;
    const poolsOf = (pieces: readonly Piece[]): Map<number, Pool> =>
      new Map(
        Array.from(
          groupBy(pieces, ({ polygon }) => regionOf[polygon]),
          ([region, own]) => [region, new Pool(own)],
        ),
      );
    const cells = mesh.data.grid ? cellPieces(mesh.data) : [];
    let pools = poolsOf(cells);
    // A route needs two different ends, which a region of one cell does not have.
    let starts = cells.filter(
      (cell) => isAllowed(cell) && (pools.get(regionOf[cell.polygon]) as Pool).area > 1,
    );
    if (starts.length === 0) {
      const triangles = trianglePieces(mesh.data);
      pools = poolsOf(triangles);
      starts = triangles.filter(isAllowed);
    }
    this.regionOf = regionOf;
    this.pools = pools;
    this.starts = new Pool(starts);
  }

  get hasOneRegion(): boolean {
    return this.pools.size === 1;
  }

  drawStart(random: Random): DrawnPoint {
    const { piece, offset } = this.starts.pick(random);
    return { point: piece.draw(offset, random), region: this.regionOf[piece.polygon] };
  }

  drawIn(region: number, random: Random): Point {
    const { piece, offset } = (this.pools.get(region) as Pool).pick(random);
    return piece.draw(offset, random);
  }

  /** Returns a point that cannot be reached from a polygon. The mesh must have several regions. */
  drawApartFrom(polygon: number, random: Random): Point {
    const others = [...this.pools]
      .filter(([region]) => region !== this.regionOf[polygon])
      .map(
        ([region, { area, pieces }]): Piece => ({
          polygon: pieces[0].polygon,
          area,
          draw: () => this.drawIn(region, random),
        }),
      );
    const { piece, offset } = new Pool(others).pick(random);
    return piece.draw(offset, random);
  }
}

/** Returns a point of one polygon, with all its digits. */
export function drawInPolygon(data: MeshData, polygon: number, random: Random): Point {
  return drawInTriangle(random.pick(trianglesOf(data, polygon)), random);
}

function trianglesOf(data: MeshData, polygon: number): Triangle[] {
  const [first, ...others] = Array.from(verticesOf(data, polygon), (vertex) => pointOf(data, vertex));
  return others
    .slice(1)
    .map((last, index): Triangle => [first, others[index], last])
    .filter((triangle) => areaOf(triangle) > 0);
}

function areaOf([a, b, c]: Triangle): number {
  return side(...a, ...b, ...c) / 2;
}

function drawInTriangle([a, b, c]: Triangle, random: Random): Point {
  const [low, high] = [random.next(), random.next()].sort((one, other) => one - other);
  const along = (axis: number): number =>
    a[axis] + low * (b[axis] - a[axis]) + (high - low) * (c[axis] - a[axis]);
  return [along(0), along(1)];
}

function trianglePieces(data: MeshData): Piece[] {
  const byPolygon = Array.from({ length: data.firstEdge.length - 1 }, (_, polygon) =>
    trianglesOf(data, polygon),
  );
  const area = byPolygon.flat().reduce((sum, triangle) => sum + areaOf(triangle), 0);
  const decimals = Math.max(0, Math.round(DIGITS_ACROSS - Math.log10(area) / 2));
  return byPolygon.flatMap((triangles, polygon) =>
    triangles.map(
      (triangle): Piece => ({
        polygon,
        area: areaOf(triangle),
        draw: (_, random) => shorten(drawInTriangle(triangle, random), triangle, decimals),
      }),
    ),
  );
}

/** Rounds a point to as few decimals, from `fewest` on, as keep it inside the triangle. */
function shorten(point: Point, triangle: Triangle, fewest: number): Point {
  for (let decimals = fewest; decimals <= fewest + MAX_EXTRA_DECIMALS; decimals++) {
    // Adding 0 turns a negative zero into a plain one.
    const [x, y] = point.map((value) => Math.round(value * 10 ** decimals) / 10 ** decimals + 0);
    if (triangle.every((corner, index) => side(...corner, ...triangle[(index + 1) % 3], x, y) > 0))
      return [x, y];
  }
  return point;
}

/** Each piece is the cells of one column whose centres are in one polygon. They are in the order of a grid's nodes. */
function cellPieces(data: MeshData): Piece[] {
  const pieces: (Piece & { readonly x: number; readonly y: number })[] = [];
  for (let polygon = 0; polygon < data.firstEdge.length - 1; polygon++) {
    const corners = Array.from(verticesOf(data, polygon), (vertex) => pointOf(data, vertex));
    const firstRows = new Map<number, number>();
    for (const [index, corner] of corners.entries()) {
      const next = corners[(index + 1) % corners.length];
      // Both polygons of an edge work from its left end, so a centre on the edge goes to exactly one of them.
      const [left, right] = corner[0] < next[0] ? [corner, next] : [next, corner];
      for (let x = Math.ceil(left[0] - 0.5) + 0; x + 0.5 < right[0]; x++) {
        const row = Math.ceil(
          left[1] + ((x + 0.5 - left[0]) * (right[1] - left[1])) / (right[0] - left[0]) - 0.5,
        );
        const other = firstRows.get(x) ?? row;
        const y = Math.min(row, other);
        firstRows.set(x, row);
        if (other !== row)
          pieces.push({
            polygon,
            x,
            y,
            area: Math.abs(row - other),
            draw: (offset) => [x, y + Math.floor(offset)],
          });
      }
    }
  }
  return pieces.sort((a, b) => a.x - b.x || a.y - b.y);
}
