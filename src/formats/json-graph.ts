// This file converts between a graph and its definition in our own JSON format.

import type { GraphDefinition } from '../maps/definition.js';
import { Graph, toAdjacency } from '../maps/graph.js';
import { checkGraphSize, MAX_COST } from '../maps/limits.js';
import { DataError, type DataPath, quote, suggest } from '../util/errors.js';
import {
  anyList,
  anyObject,
  numberWithin,
  objectOf,
  oneOf,
  point,
  text,
  textOrDigits,
  truth,
  withDefault,
} from '../util/fields.js';
import { NameIndex } from '../util/name-index.js';

const graphFields = objectOf({
  type: oneOf(['graph']),
  name: withDefault(textOrDigits, undefined),
  description: withDefault(text, undefined),
  directed: withDefault(truth, true),
  edges: anyList,
  nodes: withDefault(anyObject, {}),
});

/** Returns a builder with the definition's edges. The caller adds any further edges, and then the returned nodes. */
export function beginGraph(
  value: unknown,
  defaultName: string,
): { builder: GraphBuilder; nodes: Record<string, unknown> } {
  const { directed, edges, nodes, name } = graphFields(value, []);
  const builder = new GraphBuilder(name ?? defaultName, directed);
  builder.addEdges(edges, ['edges']);
  return { builder, nodes };
}

function refuse(cause: string, remedy: string): never {
  throw new DataError([], `${cause}; ${remedy}`);
}

export function graphFromDefinition(
  value: unknown,
  defaultName: string,
  onUnplaced: OnUnplaced = refuse,
): Graph {
  const { builder, nodes } = beginGraph(value, defaultName);
  builder.placeNodes(nodes, ['nodes']);
  return builder.build(onUnplaced);
}

/** The definition has the same nodes and edges. Its nodes may load in another order, which affects only ties. */
export function graphToDefinition(graph: Graph): GraphDefinition {
  const { directed, firstEdge, targets, weights, coordinates } = graph.data;
  const edges: [string, string, number][] = [];
  const nodes: [string, [number, number]][] = [];
  for (let node = 0; node < graph.nodeCount; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (directed || node <= targets[edge])
        edges.push([`${graph.placeOf(node)}`, `${graph.placeOf(targets[edge])}`, weights[edge]]);
    }
    if (coordinates)
      nodes.push([`${graph.placeOf(node)}`, [coordinates[2 * node], coordinates[2 * node + 1]]]);
  }
  return {
    type: 'graph',
    name: graph.name,
    directed,
    edges,
    ...(coordinates && { nodes: Object.fromEntries(nodes) }),
  };
}

type Point = readonly [number, number];

/** This is called when an edge names a node without coordinates, while others have them. If it returns, none are used. */
export type OnUnplaced = (cause: string, remedy: string) => void;

const MAX_NAMES_COMPARED = 10_000;

const edgeCost = numberWithin(-MAX_COST, MAX_COST);

/** Checks and packs a JSON graph: first all its edges, then its nodes. `at` is their path in the document. */
class GraphBuilder {
  private readonly names: string[] = [];
  private readonly numbers = new NameIndex(this.names);
  private from = new Int32Array(16);
  private to = new Int32Array(16);
  private costs = new Float64Array(16);
  private edgeCount = 0;
  /** Only nodes that edges name have coordinates here, and these are NaN until the node is placed. */
  private coordinates: Float64Array | undefined;
  /** No edge names these nodes. They are numbered in an object's key order, with whole numbers first and ascending. */
  private readonly isolatedNodes: Record<string, Point> = Object.create(null);

  constructor(
    private readonly name: string,
    private readonly directed: boolean,
  ) {}

  addEdges(edges: readonly unknown[], at: DataPath): void {
    for (const [index, edge] of edges.entries()) {
      if (!Array.isArray(edge) || edge.length !== 3)
        throw new DataError([...at, index], `expected [from, to, cost], found ${quote(edge)}`);
      const source = this.numberOf(textOrDigits(edge[0], [...at, index, 0]));
      const target = this.numberOf(textOrDigits(edge[1], [...at, index, 1]));
      const cost = edgeCost(edge[2], [...at, index, 2]);
      this.addArc(source, target, cost);
      if (!this.directed && source !== target) this.addArc(target, source, cost);
    }
  }

  /** Returns the names of nodes that already had other coordinates. */
  placeNodes(nodes: Record<string, unknown>, at: DataPath): string[] {
    const repeated: string[] = [];
    for (const name of Object.keys(nodes)) {
      const place = readPoint(nodes[name], [...at, name]);
      const node = this.numbers.find(name);
      this.coordinates ??= new Float64Array(2 * this.names.length).fill(Number.NaN);
      const earlier = node < 0 ? this.isolatedNodes[name] : this.placeOf(node);
      if (earlier && (earlier[0] !== place[0] || earlier[1] !== place[1])) repeated.push(name);
      if (node < 0) this.isolatedNodes[name] = place;
      else this.coordinates.set(place, 2 * node);
    }
    return repeated;
  }

  build(onUnplaced: OnUnplaced): Graph {
    const { name, directed, names, from, to, costs, edgeCount } = this;
    const coordinates = this.addIsolatedNodes(onUnplaced);
    if (names.length === 0) throw new DataError(['edges'], 'the graph has no nodes');
    const adjacency = toAdjacency(names.length, from.subarray(0, edgeCount), to, costs);
    return new Graph({ type: 'graph', name, directed, names, coordinates, ...adjacency });
  }

  /** Returns coordinates only if every node has them, since a heuristic over only some nodes would not be consistent. */
  private addIsolatedNodes(onUnplaced: OnUnplaced): Float64Array | null {
    if (this.coordinates === undefined) return null;
    const isolatedNodes = Object.keys(this.isolatedNodes);
    const coordinates = resized(this.coordinates, 2 * (this.names.length + isolatedNodes.length));
    for (const name of isolatedNodes) coordinates.set(this.isolatedNodes[name], 2 * this.numberOf(name));
    const unplaced = coordinates.findIndex(Number.isNaN);
    if (unplaced < 0) return coordinates;
    onUnplaced(
      this.describeUnplaced(unplaced / 2),
      'mend the name, give that node its coordinates, or leave out "nodes"',
    );
    return null;
  }

  private placeOf(node: number): Point | undefined {
    const { coordinates } = this;
    if (coordinates === undefined || Number.isNaN(coordinates[2 * node])) return undefined;
    return [coordinates[2 * node], coordinates[2 * node + 1]];
  }

  private describeUnplaced(node: number): string {
    const { names, from, to } = this;
    const arc = from.findIndex((source, index) => source === node || to[index] === node);
    const placed = names.slice(0, MAX_NAMES_COMPARED).filter((_, other) => this.placeOf(other));
    const guess = suggest(names[node], placed);
    // Any number or single letter is close to another, so only words get a suggestion.
    const isLikely = /\p{L}{2}/u.test(names[node]) && guess.startsWith('did you mean');
    const edge = `the edge from ${quote(names[from[arc]])} to ${quote(names[to[arc]])}`;
    return `${edge} names ${quote(names[node])}, which "nodes" lacks${isLikely ? ` (${guess})` : ''}`;
  }

  private numberOf(name: string): number {
    const node = this.numbers.find(name);
    if (node >= 0) return node;
    checkGraphSize(this.names.length + 1, this.edgeCount);
    this.names.push(name);
    this.numbers.update();
    return this.names.length - 1;
  }

  private addArc(source: number, target: number, cost: number): void {
    const arc = this.edgeCount++;
    checkGraphSize(this.names.length, this.edgeCount);
    if (arc === this.from.length) {
      this.from = resized(this.from, 2 * arc);
      this.to = resized(this.to, 2 * arc);
      this.costs = resized(this.costs, 2 * arc);
    }
    this.from[arc] = source;
    this.to[arc] = target;
    this.costs[arc] = cost + 0;
  }
}

function resized<Items extends Int32Array | Float64Array>(items: Items, length: number): Items {
  if (length === items.length) return items;
  const longer = new (items.constructor as new (length: number) => Items)(length);
  longer.set(items);
  return longer;
}

function readPoint(value: unknown, at: DataPath): Point {
  const [x, y] = point(value, at);
  if (Math.abs(x) <= MAX_COST && Math.abs(y) <= MAX_COST) return [x + 0, y + 0];
  throw new DataError(at, `coordinates must lie within ±${MAX_COST}`);
}
