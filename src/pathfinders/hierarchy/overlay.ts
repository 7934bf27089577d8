import type { Adjacency } from '../../model/graph.js';
import { ArcLists } from './arc-lists.js';
import { ArcTable } from './arc-table.js';

/** Of all the weights together, which no shortest path exceeds. It is a hundred times what `TIE` lets one comparison lose. */
const FREE_SHARE = 1e-11;

/**
 * The graph while it is being contracted. It has no loops and no parallel arcs. A node's lists are left as they are when it goes,
 * so they end up as its arcs to the nodes above it.
 */
export class Overlay {
  readonly outgoing: ArcLists;
  /** The same object as `outgoing` if every arc has a twin. A twin's id differs in the lowest bit. */
  readonly incoming: ArcLists;
  readonly twinBit: number;
  readonly arcs: ArcTable;

  /** `nodes` has the map's node for each of the graph's. */
  constructor(graph: Adjacency, nodes: Int32Array) {
    const { firstEdge, targets, weights } = graph;
    this.arcs = new ArcTable(FREE_SHARE * weights.reduce((sum, weight) => sum + weight, 0));
    const outDegrees = nodes.map((_, node) => firstEdge[node + 1] - firstEdge[node]);
    const inDegrees = new Int32Array(nodes.length);
    for (const target of targets) inDegrees[target]++;
    this.twinBit = Number(isSymmetric(graph));
    this.outgoing = new ArcLists(outDegrees);
    this.incoming = this.twinBit ? this.outgoing : new ArcLists(inDegrees);
    for (let from = 0; from < nodes.length; from++) {
      for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++) {
        const to = targets[edge];
        if (to === from || !this.makeWayFor(from, to, weights[edge])) continue;
        this.link(from, to, weights[edge], this.arcs.addMove(nodes[to], weights[edge]));
        if (this.twinBit) this.arcs.addMove(nodes[from], weights[edge]);
      }
    }
  }

  /** `first` and `second` are the ids of its halves. */
  addShortcut(from: number, to: number, cost: number, first: number, second: number): void {
    if (!this.makeWayFor(from, to, cost)) return;
    this.link(from, to, cost, this.arcs.addShortcut(first, second));
    if (this.twinBit) this.arcs.addShortcut(second ^ 1, first ^ 1);
  }

  remove(node: number): void {
    const { outgoing, incoming } = this;
    detach(node, outgoing, incoming);
    if (!this.twinBit) detach(node, incoming, outgoing);
  }

  /** Returns whether an arc of that cost is worth having. If so, any that it replaces is written off. */
  private makeWayFor(from: number, to: number, cost: number): boolean {
    const { outgoing, twinBit } = this;
    const slot = outgoing.find(from, to);
    if (slot < 0) return true;
    if (outgoing.costs[slot] <= cost) return false;
    this.arcs.hops[outgoing.ids[slot]] = 0;
    this.arcs.hops[outgoing.ids[slot] ^ twinBit] = 0;
    return true;
  }

  private link(from: number, to: number, cost: number, id: number): void {
    this.outgoing.put(from, to, cost, id);
    this.incoming.put(to, from, cost, id ^ this.twinBit);
  }
}

function detach(node: number, own: ArcLists, opposite: ArcLists): void {
  for (let slot = own.first[node], last = slot + own.sizes[node]; slot < last; slot++)
    opposite.remove(own.ends[slot], node);
  own.close(node);
}

function isSymmetric({ firstEdge, targets, weights }: Adjacency): boolean {
  for (let from = 0; from + 1 < firstEdge.length; from++) {
    for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++) {
      const end = firstEdge[targets[edge] + 1];
      let back = firstEdge[targets[edge]];
      while (back < end && !(targets[back] === from && weights[back] <= weights[edge])) back++;
      if (back === end) return false;
    }
  }
  return true;
}
