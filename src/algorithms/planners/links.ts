import type { Graph } from '../../maps/graph.js';
import { type Chains, edgeOnward, firstEdgesByRow } from '../pathfinders/landmarks/chains.js';
import { headingOnGraph, turnBetween } from '../search/turns.js';

/** A link takes 32 bytes: two doubles, and then two floats and an integer. These are the fields' indices. */
const FIRST_COST = 0;
const LATER_WEIGHT = 1;
const FIRST_HEADING = 4;
const LAST_HEADING = 5;
const END = 6;
/** A link has this for its end while it waits to be written again. */
export const OUTDATED = -1;

/**
 * A link is an edge from a junction, together with any chain that it enters. Only the weight of its first edge
 * depends on the heading before it, so the rest is added up in advance. Link 0 is for a start within a chain.
 */
export class Links {
  /** A junction's links start at this index, by its row, and are in the order of its edges. */
  readonly firstLink: Int32Array;
  private readonly doubles: Float64Array;
  private readonly floats: Float32Array;
  private readonly integers: Int32Array;

  constructor(
    private readonly graph: Graph,
    readonly chains: Chains & { readonly rows: number },
  ) {
    const { rowOf, rows } = chains;
    this.firstLink = firstEdgesByRow(graph.data, rowOf, rows, 1);
    this.doubles = new Float64Array(4 * this.firstLink[rows]);
    this.floats = new Float32Array(this.doubles.buffer);
    this.integers = new Int32Array(this.doubles.buffer);
    for (let node = 0; node < graph.nodeCount; node++) if (rowOf[node] >= 0) this.writeAll(node);
  }

  endOf(link: number): number {
    return this.integers[8 * link + END];
  }

  firstCostOf(link: number): number {
    return this.doubles[4 * link + FIRST_COST];
  }

  laterWeightOf(link: number): number {
    return this.doubles[4 * link + LATER_WEIGHT];
  }

  firstHeadingOf(link: number): number {
    return this.floats[8 * link + FIRST_HEADING];
  }

  lastHeadingOf(link: number): number {
    return this.floats[8 * link + LAST_HEADING];
  }

  /** Marks the links that pass along the node's edges. A search writes them again if it needs them. */
  outdate(node: number): void {
    const { rowOf, ends } = this.chains;
    const row = rowOf[node];
    for (let side = 0; side < (row >= 0 ? 1 : 2); side++) {
      const junctionRow = row >= 0 ? row : rowOf[ends[2 * ~row + side]];
      for (let link = this.firstLink[junctionRow]; link < this.firstLink[junctionRow + 1]; link++)
        this.integers[8 * link + END] = OUTDATED;
    }
  }

  /** Walks from a node along one of its edges, as far as a junction or a stop. A closed way ends at the node. */
  write(link: number, node: number, first: number, isStop: Uint8Array | null): void {
    const { data } = this.graph;
    const { targets, weights, coordinates } = data;
    const { rowOf } = this.chains;
    let previous = node;
    let end = targets[first];
    let heading = headingOnGraph(coordinates, node, end);
    let weight = 0;
    this.doubles[4 * link + FIRST_COST] = weights[first];
    this.floats[8 * link + FIRST_HEADING] = heading;
    while (rowOf[end] < 0 && end !== node && isStop?.[end] !== 1) {
      const edge = edgeOnward(data, previous, end);
      previous = end;
      end = edge < 0 ? node : targets[edge];
      if (edge < 0) break;
      const onward = headingOnGraph(coordinates, previous, end);
      const turn = turnBetween(heading, onward);
      weight += weights[edge] * (1 + turn * turn);
      heading = onward;
    }
    this.doubles[4 * link + LATER_WEIGHT] = weight;
    this.floats[8 * link + LAST_HEADING] = heading;
    this.integers[8 * link + END] = end;
  }

  private writeAll(junction: number): void {
    const { firstEdge } = this.graph.data;
    let link = this.firstLink[this.chains.rowOf[junction]];
    for (let edge = firstEdge[junction]; edge < firstEdge[junction + 1]; edge++)
      this.write(link++, junction, edge, null);
  }
}
