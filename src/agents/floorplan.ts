import type { AnyMap } from '../model/map.js';
import { withMovement } from '../model/movement-rules.js';

/** No vertex, or no agent. */
export const NONE = -1;

/** Compressed sparse rows: vertex `v` owns the `ends` from `first[v]` up to `first[v + 1]`. */
export interface Links {
  readonly first: Int32Array;
  readonly ends: Int32Array;
}

const withoutDiagonals = (map: AnyMap): AnyMap => withMovement(map, { diagonal: false });

/** Why a move on this map is not simply one time step, if it is not. */
export function whyNoFloorplan(map: AnyMap): string | undefined {
  const moves = withoutDiagonals(map);
  if (moves.type === 'grid') {
    if (moves.data.footprint !== undefined) return 'the units are larger than a cell';
    return moves.isUniform ? undefined : 'the grid has cells of differing cost';
  }
  if (moves.features.costs) return 'the graph has edges of differing cost';
  return moves.data.weights.some((weight) => weight <= 0) ? 'the edges have no positive cost' : undefined;
}

/** The moves of agents: a directed graph with no loops or parallel edges, whose vertices are the map's open nodes. */
export class Floorplan {
  readonly size: number;
  readonly exits: Links;
  readonly entries: Links;
  private readonly nodes: Int32Array;
  private readonly vertices: Int32Array;

  constructor(map: AnyMap) {
    const moves = withoutDiagonals(map);
    const open: number[] = [];
    this.vertices = new Int32Array(map.nodeCount).fill(NONE);
    for (let node = 0; node < map.nodeCount; node++) {
      if (map.isOpen(node)) this.vertices[node] = open.push(node) - 1;
    }
    this.nodes = Int32Array.from(open);
    this.size = open.length;
    this.exits = this.link((node, visit) => moves.forEachSuccessor(node, visit));
    this.entries = this.link((node, visit) => moves.forEachPredecessor(node, visit));
  }

  toVertices(nodes: Int32Array): Int32Array {
    return nodes.map((node) => this.vertices[node]);
  }

  toNodes(vertices: Int32Array): Int32Array {
    return vertices.map((vertex) => this.nodes[vertex]);
  }

  exitCount(vertex: number): number {
    return this.exits.first[vertex + 1] - this.exits.first[vertex];
  }

  /** Where a choice leads, from 0 to `exitCount(vertex)`. The last is to wait. */
  destination(vertex: number, choice: number): number {
    return choice < this.exitCount(vertex) ? this.exits.ends[this.exits.first[vertex] + choice] : vertex;
  }

  hasEdge(from: number, to: number): boolean {
    const { first, ends } = this.exits;
    for (let edge = first[from]; edge < first[from + 1]; edge++) if (ends[edge] === to) return true;
    return false;
  }

  private link(forEachNeighbor: (node: number, visit: (neighbor: number) => void) => void): Links {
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
