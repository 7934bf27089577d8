// `rdmo-landmarks` keeps RDMO's rule and its turn weight, and finds each leg with `alt`'s search.

import { Graph } from '../../maps/graph.js';
import type { AnyMap } from '../../maps/map.js';
import type { OnProgress } from '../pathfinders/algorithm.js';
import { LiveTable } from '../pathfinders/landmarks/live-table.js';
import { buildTable, type LandmarkTable } from '../pathfinders/landmarks/placement.js';
import { LandmarkSearch } from '../pathfinders/landmarks/search.js';
import type { PathBuffer } from '../search/path.js';
import { edgeHeadings, turnBetween } from '../search/turns.js';
import { GreedyTour, type LegFinder } from './greedy.js';
import { CHAIN, END, FIRST_COST, FIRST_HEADING, LAST_HEADING, LATER_WEIGHT, Links } from './links.js';

/**
 * The way on from a node depends on which of two equal ways to it is kept. An estimate that falls just short lets
 * the search see both before it settles the node, so a tour does not depend on where the landmarks are.
 */
const SHORT_OF_TIES = 1 - 2 ** -20;

export class LandmarkRdmo extends GreedyTour {
  private readonly search: GridLegs | GraphLegs;

  constructor(map: AnyMap, built: LandmarkTable) {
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
export function buildTurnTable(map: AnyMap, onProgress: OnProgress, landmarks: number): LandmarkTable {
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
  /** `relax` takes these two here, because V8 would allocate a fractional argument. */
  protected distance = 0;
  protected heading = 0;

  constructor(map: AnyMap, table: LiveTable) {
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

  /** Offers an unsettled node a way from `parent`. Of two equal ways, the one with the lower heading is kept. */
  protected relax(node: number, parent: number, firstEdge: number): void {
    const { state, headings, distance, heading } = this;
    const improves = state.improves(node, distance);
    if (!improves && !(distance === state.distance[node] && heading < headings[node])) return;
    state.distance[node] = distance;
    state.firstEdges[node] = firstEdge;
    headings[node] = heading;
    state.reach(node, parent);
    if (improves) this.enqueue(node);
  }
}

class GridLegs extends TurnLegs {
  private readonly edgeHeadings: Float32Array;

  constructor(map: AnyMap, table: LiveTable) {
    super(map, table);
    this.edgeHeadings = edgeHeadings(map);
  }

  protected override expand(node: number): void {
    const { network, state, edgeHeadings } = this;
    for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
      const next = network.target(node, edge);
      state.relaxations++;
      if (state.isSettled(next)) continue;
      this.heading = edge < edgeHeadings.length ? edgeHeadings[edge] : Number.NaN;
      const turn = turnBetween(this.headings[node], this.heading);
      this.distance = state.distance[node] + network.cost(edge, next) * (1 + turn * turn);
      this.relax(next, node, edge);
    }
  }
}

class GraphLegs extends TurnLegs {
  private links: Links;
  /** A chain has a 1 here while it holds the start or a goal, which a stored link would pass by. */
  private readonly holdsStop: Uint8Array;

  constructor(
    private readonly graph: Graph,
    table: LiveTable,
  ) {
    super(graph, table);
    this.links = new Links(graph, table.current);
    this.holdsStop = new Uint8Array(graph.nodeCount);
  }

  override findLeg(start: number, targets: readonly number[], isFirst: boolean): PathBuffer | null {
    const { rowOf } = this.table.current;
    const chains = [start, ...targets].map((node) => ~rowOf[node]).filter((chain) => chain >= 0);
    for (const chain of chains) this.holdsStop[chain] = 1;
    const leg = super.findLeg(start, targets, isFirst);
    for (const chain of chains) this.holdsStop[chain] = 0;
    return leg;
  }

  override update(touched: readonly number[]): void {
    super.update(touched);
    if (this.links.chains !== this.table.current) this.links = new Links(this.graph, this.table.current);
    else for (const node of touched) this.links.refresh(node);
  }

  protected override expand(node: number): void {
    const { state, links, holdsStop } = this;
    const { doubles, floats, integers } = links;
    const { firstEdge } = this.graph.data;
    const row = links.chains.rowOf[node];
    const first = firstEdge[node];
    const count = firstEdge[node + 1] - first;
    state.relaxations += count;
    for (let index = 0; index < count; index++) {
      let link = row < 0 ? 0 : links.firstLink[row] + index;
      if (link === 0 || (integers[8 * link + CHAIN] >= 0 && holdsStop[integers[8 * link + CHAIN]] === 1)) {
        link = 0;
        links.write(link, node, first + index, this.isStop);
      }
      const next = integers[8 * link + END];
      if (state.isSettled(next)) continue;
      const turn = turnBetween(this.headings[node], floats[8 * link + FIRST_HEADING]);
      this.heading = floats[8 * link + LAST_HEADING];
      this.distance =
        state.distance[node] +
        doubles[4 * link + FIRST_COST] * (1 + turn * turn) +
        doubles[4 * link + LATER_WEIGHT];
      this.relax(next, node, first + index);
    }
  }
}
