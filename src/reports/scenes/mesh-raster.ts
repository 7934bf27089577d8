import type { Mesh } from '../../maps/mesh/mesh.js';
import { nextEdge, pointOf, WALL } from '../../maps/mesh/mesh-data.js';
import type { Cell, Place, Point } from '../../maps/types.js';
import { asPoints } from './mesh.js';

/** The outer walls are drawn in a border of this many spots. */
const BORDER = 1;
/** A point on the last wall belongs to the spot inside it, so positions are scaled down by a hair. */
const INWARD = 1 - 1e-9;

const MIN_COLUMNS = 60;

/** Returns how many characters wide a drawing should be. A mesh of few polygons does not need a whole screen. */
export function columnsFor({ nodeCount }: Mesh, available: number): number {
  return Math.min(available, Math.max(MIN_COLUMNS, Math.ceil(8 * Math.sqrt(nodeCount))));
}

/** A raster divides a mesh into spots, for a drawing in characters. The spots are numbered row by row. */
export class MeshRaster {
  readonly width: number;
  readonly height: number;
  /** Each spot has the polygon at its centre here, or `WALL`. */
  readonly polygons: Int32Array;

  /** The raster is as large as fits. A spot is `tallness` times as high as it is wide. */
  constructor(
    private readonly mesh: Mesh,
    maxWidth: number,
    maxHeight: number,
    tallness = 1,
  ) {
    const { minX, minY, maxX, maxY } = mesh.boxes;
    const across = maxX - minX;
    const down = (maxY - minY) / tallness;
    const inside = (spots: number): number => Math.max(1, spots - 2 * BORDER);
    const side = Math.max(across / inside(maxWidth), down / inside(maxHeight));
    this.width = Math.max(1, Math.round(across / side)) + 2 * BORDER;
    this.height = Math.max(1, Math.round(down / side)) + 2 * BORDER;
    this.polygons = Int32Array.from({ length: this.width * this.height }, (_, spot) =>
      mesh.find([
        minX + (((spot % this.width) + 0.5 - BORDER) / inside(this.width)) * (maxX - minX),
        minY + ((Math.floor(spot / this.width) + 0.5 - BORDER) / inside(this.height)) * (maxY - minY),
      ]),
    );
    for (const spot of this.fences()) this.polygons[spot] = WALL;
  }

  /** Returns `undefined` for a place that is outside the raster. */
  spotOf(place: Place): number | undefined {
    const [point] = asPoints([place]);
    return point && this.spotAt(this.positionOf(point));
  }

  /** Yields the spots on the straight lines between these places, as far as the lines are in the raster. */
  *spotsAlong(places: readonly Place[]): Generator<number> {
    const positions = asPoints(places).map((point) => this.positionOf(point));
    for (const [index, from] of positions.entries()) {
      const to = positions[index + 1] ?? from;
      const isSteep = Math.abs(to[1] - from[1]) > Math.abs(to[0] - from[0]);
      for (const position of [from, ...this.crossings(from, to, isSteep ? 1 : 0)]) {
        const spot = this.spotAt(position);
        if (spot !== undefined) yield spot;
      }
    }
  }

  /** Yields the two ends of each wall, or of each edge between polygons. */
  *edges(areWalls: boolean): Generator<[Point, Point]> {
    const { data, nodeCount } = this.mesh;
    const { firstEdge, origins, adjacent } = data;
    for (let polygon = 0; polygon < nodeCount; polygon++) {
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        if (areWalls ? adjacent[edge] === WALL : adjacent[edge] > polygon)
          yield [pointOf(data, origins[edge]), pointOf(data, origins[nextEdge(data, polygon, edge)])];
      }
    }
  }

  private positionOf([x, y]: Point): Cell {
    const { minX, minY, maxX, maxY } = this.mesh.boxes;
    return [
      BORDER + ((x - minX) / (maxX - minX)) * (this.width - 2 * BORDER) * INWARD,
      BORDER + ((y - minY) / (maxY - minY)) * (this.height - 2 * BORDER) * INWARD,
    ];
  }

  private spotAt([x, y]: Cell): number | undefined {
    const isInside = x >= 0 && x < this.width && y >= 0 && y < this.height;
    return isInside ? Math.floor(y) * this.width + Math.floor(x) : undefined;
  }

  /** Yields the positions at which a line crosses the middle of a column (on axis 0) or of a row (on axis 1). */
  private *crossings(one: Cell, other: Cell, axis: 0 | 1): Generator<Cell> {
    const [from, to] = one[axis] < other[axis] ? [one, other] : [other, one];
    const end = Math.min(to[axis], axis === 0 ? this.width : this.height);
    for (let middle = Math.max(0, Math.round(from[axis])) + 0.5; middle < end; middle++) {
      const share = (middle - from[axis]) / (to[axis] - from[axis]);
      const beside = from[1 - axis] + share * (to[1 - axis] - from[1 - axis]);
      yield axis === 0 ? [middle, beside] : [beside, middle];
    }
  }

  /**
   * A wall that passes between the centres of two open spots would vanish, so it takes the nearer spot. Where polygons
   * outnumber spots, short walls would take them all, and are left out.
   */
  private fences(): number[] {
    const isOpen = (position: Cell): boolean => this.polygons[this.spotAt(position) ?? 0] !== WALL;
    const minLength = this.mesh.nodeCount > this.polygons.length ? 1 : 0;
    const spots: number[] = [];
    for (const wall of this.edges(true)) {
      const [from, to] = wall.map((end) => this.positionOf(end));
      if (Math.hypot(to[0] - from[0], to[1] - from[1]) < minLength) continue;
      for (const axis of [0, 1] as const) {
        const dx = axis / 2;
        const dy = (1 - axis) / 2;
        for (const [x, y] of this.crossings(from, to, axis))
          if (isOpen([x - dx, y - dy]) && isOpen([x + dx, y + dy])) spots.push(this.spotAt([x, y]) as number);
      }
    }
    return spots;
  }
}
