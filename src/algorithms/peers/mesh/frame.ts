import { type MeshData, toLists } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import type { PeerMesh } from './peer.js';
import { splitPolygons } from './split.js';

/** The packages' own tolerances are made for levels in metres, which are about this large. */
const MIN_EXTENT = 16;
const MAX_EXTENT = 65_536;

/**
 * A frame has the coordinates in which a package is given a mesh. A mesh far from the origin is moved to it, and a tiny or
 * huge one is scaled by a power of two, so neither rounds a vertex. The axes are swapped, which turns our winding into
 * the packages'.
 */
export class Frame {
  private readonly origin: Point;
  readonly scale: number;
  private readonly min: Point;
  private readonly max: Point;
  readonly extent: number;

  constructor(private readonly data: MeshData) {
    const min: [number, number] = [Infinity, Infinity];
    const max: [number, number] = [-Infinity, -Infinity];
    for (const vertex of data.origins) {
      for (let axis = 0; axis < 2; axis++) {
        min[axis] = Math.min(min[axis], data.coordinates[2 * vertex + axis]);
        max[axis] = Math.max(max[axis], data.coordinates[2 * vertex + axis]);
      }
    }
    const extent = Math.max(max[0] - min[0], max[1] - min[1]);
    // The difference of two floats is exact if neither is more than twice the other.
    const originOn = (axis: number): number => {
      if (min[axis] > extent) return min[axis];
      return max[axis] < -extent ? max[axis] : 0;
    };
    const doublings = Math.max(0, Math.ceil(Math.log2(MIN_EXTENT / extent)));
    const halvings = Math.max(0, Math.ceil(Math.log2(extent / MAX_EXTENT)));
    this.origin = [originOn(0), originOn(1)];
    this.scale = 2 ** (doublings - halvings);
    this.extent = extent * this.scale;
    this.min = this.toPeer(min);
    this.max = this.toPeer(max);
  }

  toPeer([x, y]: Point): Point {
    const { origin, scale } = this;
    return [(y - origin[1]) * scale, (x - origin[0]) * scale];
  }

  fromPeer([y, x]: Point): Point {
    const { origin, scale } = this;
    return [x / scale + origin[0], y / scale + origin[1]];
  }

  /** Returns the mesh in this frame, with no polygon of more than `maxVertices` vertices. */
  meshFor(maxVertices: number): PeerMesh {
    const { min, max, extent } = this;
    const lists = splitPolygons(toLists(this.data), maxVertices);
    return { ...lists, vertices: lists.vertices.map((vertex) => this.toPeer(vertex)), min, max, extent };
  }
}
