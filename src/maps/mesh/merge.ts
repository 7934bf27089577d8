// This file merges a mesh's polygons into fewer and larger ones, as Hertel and Mehlhorn (1983) do.

import { linkEdges } from './half-edges.js';
import { dotAt, type MeshData, signOfSide, WALL } from './mesh-data.js';

/** Removes each inner edge, longest first, if the polygon that remains is convex. The vertices keep their numbers. */
export function mergePolygons(data: MeshData): MeshData {
  const { coordinates, origins } = data;
  const { next, previous, twins } = linkEdges(data);
  const staysConvex = (edge: number): boolean => {
    const before = origins[previous[edge]];
    const after = origins[next[next[twins[edge]]]];
    const turn = signOfSide(coordinates, before, origins[edge], after);
    return turn > 0 || (turn === 0 && dotAt(coordinates, origins[edge], before, after) < 0);
  };
  const bypass = (edge: number): void => {
    next[previous[edge]] = next[twins[edge]];
    previous[next[twins[edge]]] = previous[edge];
  };

  const squaredLengths = new Float64Array(origins.length);
  const inner: number[] = [];
  for (let edge = 0; edge < origins.length; edge++) {
    if (twins[edge] < edge) continue;
    inner.push(edge);
    squaredLengths[edge] = dotAt(coordinates, origins[next[edge]], origins[edge], origins[edge]);
  }
  inner.sort((a, b) => squaredLengths[b] - squaredLengths[a]);
  const isRemoved = new Uint8Array(origins.length);
  for (const edge of inner) {
    if (!staysConvex(edge) || !staysConvex(twins[edge])) continue;
    bypass(edge);
    bypass(twins[edge]);
    isRemoved[edge] = 1;
    isRemoved[twins[edge]] = 1;
  }
  return withRings(data, next, twins, isRemoved);
}

/** Makes a polygon of each ring of edges that `next` links. */
function withRings(data: MeshData, next: Int32Array, twins: Int32Array, isRemoved: Uint8Array): MeshData {
  const polygonOf = new Int32Array(next.length).fill(-1);
  const order = new Int32Array(next.length);
  const firstEdge = [0];
  let count = 0;
  for (let first = 0; first < next.length; first++) {
    if (isRemoved[first] || polygonOf[first] >= 0) continue;
    for (let edge = first; polygonOf[edge] < 0; edge = next[edge]) {
      polygonOf[edge] = firstEdge.length - 1;
      order[count++] = edge;
    }
    firstEdge.push(count);
  }
  const kept = order.subarray(0, count);
  return {
    ...data,
    firstEdge: Int32Array.from(firstEdge),
    origins: kept.map((edge) => data.origins[edge]),
    adjacent: kept.map((edge) => (twins[edge] === WALL ? WALL : polygonOf[twins[edge]])),
  };
}
