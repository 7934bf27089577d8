// `rdmo-landmarks` keeps RDMO's rule and its turn weight, and finds each leg with `alt`'s search.

import { Graph } from '../../maps/graph.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { OnProgress } from '../pathfinders/algorithm.js';
import { LiveTable } from '../pathfinders/landmarks/live-table.js';
import { buildTable, type LandmarkTable } from '../pathfinders/landmarks/placement.js';
import { LandmarkSearch } from '../pathfinders/landmarks/search.js';
import type { PathBuffer } from '../search/path.js';
import { edgeHeadings, turnBetween } from '../search/turns.js';
import { GreedyTour, type LegFinder } from './greedy.js';
import { Links, OUTDATED } from './links.js';

/**
 * The way on from a node depends on which of two equal ways to it is kept. An estimate that falls just short lets
 * the search see both before it settles the node, so a tour does not depend on where the landmarks are.
 */
const SHORT_OF_TIES = 1 - 2 ** -20;

export class LandmarkRdmo extends GreedyTour {
  private readonly search: GridLegs | GraphLegs;

  constructor(map: DiscreteMap, built: LandmarkTable) {
    const table = new LiveTable(map, built, buildTurnTable);
    const search = map.type === 'grid' ? new GridLegs(map, table) : new GraphLegs(map, table);
    super(map, search);
    this.search = search;
  }

  update(touched: readonly number[]): void {
    this.search.update(touched);
  }
}

/** On a graph, the landmarks' distances count for each edge the least turn by which it can be entered. */
export function buildTurnTable(map: DiscreteMap, onProgress: OnProgress, landmarks: number): LandmarkTable {
  if (map.type === 'grid' || map.data.coordinates === null) return buildTable(map, onProgress, landmarks);
  const { firstEdge, targets, weights } = map.data;
  const headings = edgeHeadings(map);
  const least = weights.map((weight) => 2 * weight);
  for (let source = 0; source < map.nodeCount; source++) {
    for (let entering = firstEdge[source]; entering < firstEdge[source + 1]; entering++) {
      const node = targets[entering];
      for (let edge = firstEdge[node]; node !== source && edge < firstEdge[node + 1]; edge++) {
        const turn = turnBetween(headings[entering], headings[edge]);
        least[edge] = Math.min(least[edge], weights[edge] * (1 + turn * turn));
      }
    }
  }
  return buildTable(new Graph({ ...map.data, directed: true, weights: least }), onProgress, landmarks);
}

abstract class TurnLegs extends LandmarkSearch implements LegFinder {
  /** Each node has the heading with which its best way arrives. */
  protected readonly headings: Float32Array;

  constructor(map: DiscreteMap, table: LiveTable) {
    super(map, table, SHORT_OF_TIES);
    this.headings = new Float32Array(map.nodeCount);
  }

  /** A later leg starts with the heading with which the last one arrived. */
  findLeg(start: number, targets: readonly number[], isFirst: boolean): PathBuffer | null {
    if (isFirst) this.headings[start] = Number.NaN;
    const reached = this.reachAny(start, targets);
    return reached < 0 ? null : this.state.pathTo(reached);
  }

  update(touched: readonly number[]): void {
    this.table.update(touched);
  }

  /** Tests a way to an unsettled node. Of two equal ways, the one with the lower heading is better. */
  protected isBetter(node: number, distance: number, heading: number): boolean {
    const { state } = this;
    return (
      state.improves(node, distance) || (distance === state.distance[node] && heading < this.headings[node])
    );
  }
}

class GridLegs extends TurnLegs {
  private readonly edgeHeadings: Float32Array;

  constructor(map: DiscreteMap, table: LiveTable) {
    super(map, table);
    this.edgeHeadings = edgeHeadings(map);
  }

  protected override expand(node: number): void {
    const { network, state, headings, edgeHeadings } = this;
    for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
      const next = network.target(node, edge);
      state.relaxations++;
      if (state.isSettled(next)) continue;
      const heading = edge < edgeHeadings.length ? edgeHeadings[edge] : Number.NaN;
      const turn = turnBetween(headings[node], heading);
      const distance = state.distance[node] + network.cost(edge, next) * (1 + turn * turn);
      if (!this.isBetter(next, distance, heading)) continue;
      state.distance[next] = distance;
      headings[next] = heading;
      state.reach(next, node);
      this.enqueue(next);
    }
  }
}

class GraphLegs extends TurnLegs {
  private links: Links;

  constructor(
    private readonly graph: Graph,
    table: LiveTable,
  ) {
    super(graph, table);
    this.links = new Links(graph, table.current);
  }

  /** A stored link would pass by a stop within its chain, so for this leg alone it ends there. */
  override findLeg(start: number, targets: readonly number[], isFirst: boolean): PathBuffer | null {
    const { rowOf } = this.table.current;
    const inChains = [start, ...targets].filter((node) => rowOf[node] < 0);
    for (const node of inChains) this.links.outdate(node);
    const leg = super.findLeg(start, targets, isFirst);
    for (const node of inChains) this.links.outdate(node);
    return leg;
  }

  override update(touched: readonly number[]): void {
    super.update(touched);
    if (this.links.chains !== this.table.current) this.links = new Links(this.graph, this.table.current);
    else for (const node of touched) this.links.outdate(node);
  }

  protected override expand(node: number): void {
    const { state, links, headings } = this;
    const { firstEdge } = this.graph.data;
    const row = links.chains.rowOf[node];
    const firstLink = row < 0 ? 0 : links.firstLink[row];
    const count = row < 0 ? firstEdge[node + 1] - firstEdge[node] : links.firstLink[row + 1] - firstLink;
    const nodeDistance = state.distance[node];
    const nodeHeading = headings[node];
    state.relaxations += count;
    for (let index = 0; index < count; index++) {
      const link = row < 0 ? 0 : firstLink + index;
      if (row < 0 || links.endOf(link) === OUTDATED)
        links.write(link, node, firstEdge[node] + index, this.isStop);
      const next = links.endOf(link);
      if (state.isSettled(next)) continue;
      const turn = turnBetween(nodeHeading, links.firstHeadingOf(link));
      const distance = nodeDistance + links.firstCostOf(link) * (1 + turn * turn) + links.laterWeightOf(link);
      const heading = links.lastHeadingOf(link);
      if (!this.isBetter(next, distance, heading)) continue;
      state.distance[next] = distance;
      state.exits[next] = index;
      headings[next] = heading;
      state.reach(next, node);
      this.enqueue(next);
    }
  }
}
