// This file works out, for a mesh, where a shortest path can turn and which polygons it can enter.

import { type HalfEdges, linkEdges } from '../../maps/mesh/half-edges.js';
import { mergePolygons } from '../../maps/mesh/merge.js';
import { Mesh } from '../../maps/mesh/mesh.js';
import { type MeshData, signOfSide, WALL } from '../../maps/mesh/mesh-data.js';

export const NONE = -1;

export interface Topology {
  /** This mesh has the given one's polygons, merged. */
  readonly mesh: Mesh;
  readonly edges: HalfEdges;
  readonly corners: Corners;
  /** A dead end has its way out here, and any other polygon has `NONE`. */
  readonly exits: Int32Array;
}

export function topologyOf(given: Mesh): Topology {
  const data = mergePolygons(given.data);
  const edges = linkEdges(data);
  return {
    mesh: new Mesh(data).withBoxes(),
    edges,
    corners: findCorners(data, edges),
    exits: findDeadEnds(data, edges),
  };
}

/**
 * A corner is a vertex with a walkable angle of over 180° between two walls. Where walls touch, the vertex has
 * several such angles, of which at most one is that wide.
 */
interface Corners {
  /** An edge has 1 here if it starts at a corner, within the corner's angle. */
  readonly startsAtCorner: Uint8Array;
  /** A corner's angle runs counter-clockwise from its first edge, which is a wall, to the wall before its last edge. */
  readonly firstEdge: Int32Array;
  readonly lastEdge: Int32Array;
}

function findCorners({ coordinates, origins }: MeshData, { next, previous, twins }: HalfEdges): Corners {
  const startsAtCorner = new Uint8Array(origins.length);
  const firstEdge = new Int32Array(coordinates.length / 2);
  const lastEdge = new Int32Array(coordinates.length / 2);
  for (let first = 0; first < origins.length; first++) {
    if (twins[first] !== WALL) continue;
    const vertex = origins[first];
    let last = first;
    let isCorner = false;
    for (let edge = first; edge !== WALL; edge = twins[previous[edge]]) {
      const turn = signOfSide(coordinates, vertex, origins[next[first]], origins[previous[edge]]);
      // An edge in line with the first is at 180° or more from it, so any polygon after that edge widens the angle.
      isCorner ||= turn < 0 || (turn === 0 && twins[previous[edge]] !== WALL);
      last = edge;
    }
    if (!isCorner) continue;
    firstEdge[vertex] = first;
    lastEdge[vertex] = last;
    for (let edge = first; edge !== WALL; edge = twins[previous[edge]]) startsAtCorner[edge] = 1;
  }
  return { startsAtCorner, firstEdge, lastEdge };
}

/**
 * A dead end is a polygon with one way out, once the dead ends beyond it are taken away. A shortest path enters a
 * dead end only if its goal is there.
 */
function findDeadEnds({ firstEdge }: MeshData, { twins, polygonOf }: HalfEdges): Int32Array {
  const exits = new Int32Array(firstEdge.length - 1).fill(NONE);
  const ways = new Int32Array(exits.length);
  for (let edge = 0; edge < twins.length; edge++) if (twins[edge] !== WALL) ways[polygonOf[edge]]++;
  for (let first = 0; first < exits.length; first++) {
    for (let polygon = first; ways[polygon] === 1; ) {
      let edge = firstEdge[polygon];
      while (twins[edge] === WALL || exits[polygonOf[twins[edge]]] !== NONE) edge++;
      exits[polygon] = edge;
      ways[polygon] = 0;
      polygon = polygonOf[twins[edge]];
      ways[polygon]--;
    }
  }
  return exits;
}
