import type { DiscreteMap } from '../../maps/map.js';
import { withMovement } from '../../maps/movement-rules.js';

/** `NONE` stands for no vertex, or for no agent. */
export const NONE = -1;

/** The lists are compressed sparse rows: vertex `v` owns the `ends` from `first[v]` up to `first[v + 1]`. */
export interface EdgeLists {
  readonly first: Int32Array;
  readonly ends: Int32Array;
}

const withoutDiagonals = (map: DiscreteMap): DiscreteMap => withMovement(map, { diagonal: false });

/**
 * Agents move on this directed graph. Its vertices are the map's open nodes, and it has no loops or parallel
 * edges.
 */
export class MoveGraph {
  readonly size: number;
  readonly outgoing: EdgeLists;
  readonly incoming: EdgeLists;
  private readonly nodes: Int32Array;
  private readonly vertices: Int32Array;

  constructor(map: DiscreteMap) {
    const moves = withoutDiagonals(map);
    const open: number[] = [];
    this.vertices = new Int32Array(map.nodeCount).fill(NONE);
    for (let node = 0; node < map.nodeCount; node++) {
      if (map.isOpen(node)) this.vertices[node] = open.push(node) - 1;
    }
    this.nodes = Int32Array.from(open);
    this.size = open.length;
    this.outgoing = this.link((node, visit) => moves.forEachSuccessor(node, visit));
    this.incoming = this.link((node, visit) => moves.forEachPredecessor(node, visit));
  }

  toVertices(nodes: Int32Array): Int32Array {
    return nodes.map((node) => this.vertices[node]);
  }

  toNodes(vertices: Int32Array): Int32Array {
    return vertices.map((vertex) => this.nodes[vertex]);
  }

  outDegree(vertex: number): number {
    return this.outgoing.first[vertex + 1] - this.outgoing.first[vertex];
  }

  /**
   * Returns the vertex that a choice leads to. Choices run from 0 to `outDegree(vertex)`, and the last is to
   * wait.
   */
  destination(vertex: number, choice: number): number {
    return choice < this.outDegree(vertex)
      ? this.outgoing.ends[this.outgoing.first[vertex] + choice]
      : vertex;
  }

  hasEdge(from: number, to: number): boolean {
    const { first, ends } = this.outgoing;
    for (let edge = first[from]; edge < first[from + 1]; edge++) if (ends[edge] === to) return true;
    return false;
  }

  private link(forEachNeighbor: (node: number, visit: (neighbor: number) => void) => void): EdgeLists {
    const first = new Int32Array(this.size + 1);
    const ends: number[] = [];
    const lastLinkedFrom = new Int32Array(this.size).fill(NONE);
    for (let vertex = 0; vertex < this.size; vertex++) {
      forEachNeighbor(this.nodes[vertex], (neighbor) => {
        const end = this.vertices[neighbor];
        if (end === NONE || end === vertex || lastLinkedFrom[end] === vertex) return;
        lastLinkedFrom[end] = vertex;
        ends.push(end);
      });
      first[vertex + 1] = ends.length;
    }
    return { first, ends: Int32Array.from(ends) };
  }
}
