// `ch` builds a contraction hierarchy over the whole map, and answers each query with two upward searches.

import { DX, hasMove, isDiagonal } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import { countEdges, countOpenNodes, type DiscreteMap } from '../../../maps/map.js';
import type { Answer, Place } from '../../../maps/types.js';
import { answerOf, PathBuffer, type PathView } from '../../search/path.js';
import type { SearchStats } from '../../search/search-state.js';
import { type Algorithm, type OnProgress, type PathSearch, refuseNegativeEdges } from '../algorithm.js';
import { buildHierarchy, type Subgraph } from './contraction.js';
import type { Hierarchy } from './hierarchy.js';
import { HierarchyQuery } from './query.js';

/** A grid has far less hierarchy than roads have, and the time to contract it grows faster than its size. */
const MAX_CELLS = 300_000;

/** The search is its own `PathView`, so that a cost needs no unpacking. */
export class HierarchySearch implements PathSearch, PathView {
  readonly state: SearchStats;
  readonly query: HierarchyQuery;
  private readonly pathBuffer: PathBuffer;
  /**
   * On a graph, every node's place is stored, because making a name would take longer than finding the node.
   */
  private readonly names: readonly Place[] | undefined;

  constructor(map: DiscreteMap, hierarchy: Hierarchy) {
    this.query = new HierarchyQuery(hierarchy);
    this.state = this.query.stats;
    this.pathBuffer = new PathBuffer(map);
    if (map.type === 'graph') this.names = Array.from(hierarchy.rankOf, (_, node) => map.placeOf(node));
  }

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    const { query } = this;
    query.begin();
    query.forward.runFrom(start);
    query.backward.runFrom(goal);
    return query.meet() ? this : null;
  }

  cost(): number {
    return this.query.cost;
  }

  places(): Place[] {
    const { names } = this;
    const pathBuffer = this.unpacked();
    if (names === undefined) return pathBuffer.places();
    const { nodes, length } = pathBuffer;
    const path = new Array<Place>(length);
    for (let index = 0; index < length; index++) path[index] = names[nodes[index]];
    return path;
  }

  writeInto(buffer: Int32Array): number {
    return this.unpacked().writeInto(buffer);
  }

  private unpacked(): PathBuffer {
    this.pathBuffer.length = 0;
    this.query.unpack(this.pathBuffer);
    return this.pathBuffer;
  }
}

export function wholeGraphOf(map: DiscreteMap): Subgraph {
  const nodes = new Int32Array(map.nodeCount).map((_, node) => node);
  if (map.type === 'graph') return { ...map.data, nodes };
  return graphOfCells(
    map,
    nodes.filter((node) => map.isOpen(node)),
  );
}

function graphOfCells(grid: Grid, nodes: Int32Array): Subgraph {
  const { moves, offsets, movement } = grid;
  const indexOfNode = new Int32Array(grid.nodeCount);
  for (let number = 0; number < nodes.length; number++) indexOfNode[nodes[number]] = number;
  const firstEdge = new Int32Array(nodes.length + 1);
  const targets = new Int32Array(countEdges(grid));
  const weights = new Float64Array(targets.length);
  for (let number = 0, edge = 0; number < nodes.length; firstEdge[++number] = edge) {
    for (let direction = 0; direction < DX.length; direction++) {
      if (!hasMove(moves[nodes[number]], direction)) continue;
      const next = nodes[number] + offsets[direction];
      const base = isDiagonal(direction) ? (movement.diagonal as number) : movement.orthogonal;
      targets[edge] = indexOfNode[next];
      weights[edge++] = base * grid.entryCost(next);
    }
    for (const { to, cost } of grid.portalsFrom.get(nodes[number]) ?? []) {
      if (!grid.isOpen(to)) continue;
      targets[edge] = indexOfNode[to];
      weights[edge++] = cost;
    }
  }
  return { nodes, firstEdge, targets, weights };
}

export const ch = {
  id: 'ch',
  guarantee: 'optimal',
  unsupported: (map: DiscreteMap): string | undefined =>
    map.type === 'grid' && countOpenNodes(map) > MAX_CELLS
      ? `contracting a grid of over ${MAX_CELLS} walkable cells would take many minutes`
      : refuseNegativeEdges(map),
  build: (map: DiscreteMap, onProgress: OnProgress): Hierarchy =>
    buildHierarchy(wholeGraphOf(map), map.nodeCount, onProgress),
  open: (map: DiscreteMap, hierarchy: Hierarchy): PathSearch => new HierarchySearch(map, hierarchy),
} satisfies Algorithm;
