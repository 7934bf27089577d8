import { type MeshData, WALL } from './mesh-data.js';

/** These lists link each edge of a mesh to the edges around it. */
export interface HalfEdges {
  readonly next: Int32Array;
  readonly previous: Int32Array;
  /** The twin is the same edge in the adjacent polygon, where it runs the other way. A wall has `WALL`. */
  readonly twins: Int32Array;
  readonly polygonOf: Int32Array;
}

export function linkEdges({ firstEdge, origins, adjacent }: MeshData): HalfEdges {
  const next = new Int32Array(origins.length);
  const previous = new Int32Array(origins.length);
  const polygonOf = new Int32Array(origins.length);
  for (let polygon = 0; polygon < firstEdge.length - 1; polygon++) {
    const end = firstEdge[polygon + 1];
    for (let edge = firstEdge[polygon], before = end - 1; edge < end; before = edge++) {
      next[before] = edge;
      previous[edge] = before;
      polygonOf[edge] = polygon;
    }
  }
  const twins = new Int32Array(origins.length).fill(WALL);
  const sizeOf = (polygon: number): number => firstEdge[polygon + 1] - firstEdge[polygon];
  for (let edge = 0; edge < origins.length; edge++) {
    const other = adjacent[edge];
    // The smaller polygon is the one that is searched, since a polygon may have thousands of edges.
    if (other === WALL || twins[edge] !== WALL || sizeOf(other) > sizeOf(polygonOf[edge])) continue;
    const twin = origins.indexOf(origins[next[edge]], firstEdge[other]);
    twins[edge] = twin;
    twins[twin] = edge;
  }
  return { next, previous, twins, polygonOf };
}
