import { Graph, sourcesOf, toAdjacency } from '../../maps/graph.js';
import type { HexGrid } from '../../maps/grid-data.js';
import { cellsBeside } from '../../maps/stagger.js';
import type { Cell, ChangeTarget, Place, Update } from '../../maps/types.js';
import type { ChangedMap, Moves, Rules } from './rules.js';

export class GraphRules implements Rules {
  readonly nodeCount: number;
  readonly targets: Int32Array;
  readonly costs: Float64Array;
  private avoided: ReadonlySet<number> = new Set();

  /** A map of hexagons or diamonds also has its `cells`. */
  constructor(
    private readonly graph: Graph,
    private readonly cells?: HexGrid,
  ) {
    const { firstEdge } = graph.data;
    this.nodeCount = graph.nodeCount;
    let degree = 0;
    for (let node = 0; node < this.nodeCount; node++)
      degree = Math.max(degree, firstEdge[node + 1] - firstEdge[node]);
    this.targets = new Int32Array(degree);
    this.costs = new Float64Array(degree);
  }

  avoid(places: readonly Place[]): void {
    this.avoided = new Set(places.map((place) => this.graph.find(place)));
  }

  locate(place: Place): number | string {
    const node = this.graph.find(place);
    if (node < 0) return 'is not a node';
    return this.avoided.has(node) ? 'is to be avoided' : node;
  }

  /** A path names nodes, not edges, so it takes the cheapest of any parallel edges. */
  moveCost(from: number, to: number): number | string {
    let cheapest = Infinity;
    for (let move = this.listMoves(from) - 1; move >= 0; move--) {
      if (this.targets[move] === to) cheapest = Math.min(cheapest, this.costs[move]);
    }
    return cheapest === Infinity ? 'follows no edge' : cheapest;
  }

  lineCost(from: number, to: number): number | string {
    return this.moveCost(from, to);
  }

  listMoves(node: number): number {
    const { firstEdge, targets, weights } = this.graph.data;
    let count = 0;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (this.avoided.size > 0 && this.isAvoided(node, targets[edge])) continue;
      this.targets[count] = targets[edge];
      this.costs[count++] = weights[edge];
    }
    return count;
  }

  /** On a map of diamonds, an avoided cell counts in the corner rule too. */
  private isAvoided(from: number, to: number): boolean {
    const { graph, avoided, cells } = this;
    if (avoided.has(to) || cells === undefined) return avoided.has(to);
    const { stagger, grid } = cells;
    const blockedSides = cellsBeside(stagger, graph.placeOf(from) as Cell, graph.placeOf(to) as Cell).filter(
      (side) => typeof this.locate(side) === 'string',
    ).length;
    const { corners } = grid.movement;
    return corners === 'no-cut' ? blockedSides > 0 : corners === 'no-squeeze' && blockedSides > 1;
  }

  reversed(): Moves {
    const { data } = this.graph;
    const edges = toAdjacency(this.nodeCount, data.targets, sourcesOf(data), data.weights);
    return new GraphRules(new Graph({ ...data, ...edges }));
  }
}

export class ChangedGraph implements ChangedMap {
  /** Maps each edge that a change has named to whether the edge is now open. */
  private readonly changed = new Map<number, boolean>();

  constructor(private readonly original: Graph) {}

  apply({ block, open }: Update): void {
    for (const target of block) this.set(target, false);
    for (const target of open) this.set(target, true);
  }

  build(): Graph {
    if (this.changed.size === 0) return this.original;
    const { data, nodeCount } = this.original;
    const { targets, weights } = data;
    const sources = sourcesOf(data);
    const isKept = new Uint8Array(targets.length).fill(1);
    for (const [edge, isOpen] of this.changed) isKept[edge] = Number(isOpen);
    const kept = (_: number, edge: number): boolean => isKept[edge] === 1;
    return new Graph({
      ...data,
      ...toAdjacency(nodeCount, sources.filter(kept), targets.filter(kept), weights.filter(kept)),
    });
  }

  private set(target: ChangeTarget, isOpen: boolean): void {
    const [from, to] = (target as readonly Place[]).map((place) => this.original.find(place));
    this.setOneWay(from, to, isOpen);
    if (!this.original.data.directed) this.setOneWay(to, from, isOpen);
  }

  private setOneWay(from: number, to: number, isOpen: boolean): void {
    const { firstEdge, targets } = this.original.data;
    for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++)
      if (targets[edge] === to) this.changed.set(edge, isOpen);
  }
}
