import { indexOfSorted } from '../util/collections.js';
import { InputError, quote } from '../util/errors.js';
import { NameIndex } from '../util/name-index.js';
import type { BaseMap } from './base-map.js';
import { isWithin, whyNotWalkable } from './grid.js';
import type { HexGrid } from './grid-data.js';
import { positionOfCell } from './stagger.js';
import type { GraphMap, MapFeatures, Place, Position } from './types.js';

/** An edge that a change has closed has this weight. No reader lets a negative zero through. */
export const CLOSED_WEIGHT = -0;

/**
 * Edges are stored as compressed sparse rows: node `n` owns those from `firstEdge[n]` up to `firstEdge[n +
 * 1]`.
 */
export interface Adjacency {
  readonly firstEdge: Int32Array;
  readonly targets: Int32Array;
  readonly weights: Float64Array;
}

/** This plain data defines a graph, and can be sent to another process. */
export interface GraphData extends Adjacency {
  readonly type: 'graph';
  readonly name: string;
  /** An undirected graph holds each edge in both directions. */
  readonly directed: boolean;
  /** Nodes have names, or numeric ids in ascending order. With `null`, they are numbered from 1. */
  readonly names: readonly string[] | Float64Array | null;
  /** The nodes' x and y are interleaved. The field is `null` unless every node has coordinates. */
  readonly coordinates: Float64Array | null;
  /** On a road map, these factors turn a longitude and a latitude into x and y. */
  readonly metresPerDegree?: readonly [number, number];
  /**
   * A map of hexagons or diamonds keeps its cells here. A node's id then counts the cells column by column,
   * and its place is `[x, y]`.
   */
  readonly hexGrid?: HexGrid;
}

/** Returns the node nearest a longitude and a latitude, or throws an `InputError` in which `role` names the place. */
export type Snap = (lon: number, lat: number, role: string) => number;

/** Groups edges by their source, keeping their order. */
export function toAdjacency(
  nodeCount: number,
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  costs: ArrayLike<number>,
): Adjacency {
  const firstEdge = new Int32Array(nodeCount + 1);
  for (let edge = 0; edge < from.length; edge++) firstEdge[from[edge]]++;
  for (let node = 1; node <= nodeCount; node++) firstEdge[node] += firstEdge[node - 1];
  const targets = new Int32Array(from.length);
  const weights = new Float64Array(from.length);
  for (let edge = from.length - 1; edge >= 0; edge--) {
    const slot = --firstEdge[from[edge]];
    targets[slot] = to[edge];
    weights[slot] = costs[edge];
  }
  return { firstEdge, targets, weights };
}

/** Returns the node that each edge leaves. */
export function sourcesOf({ firstEdge, targets }: Adjacency): Int32Array {
  const sources = new Int32Array(targets.length);
  for (let node = 0; node < firstEdge.length - 1; node++)
    sources.fill(node, firstEdge[node], firstEdge[node + 1]);
  return sources;
}

/** Nodes are numbered in the order they were first named, which is the order that breaks ties. */
export class Graph implements BaseMap, GraphMap<Place> {
  readonly type = 'graph';
  readonly name: string;
  readonly nodeCount: number;
  readonly hasNegativeEdges: boolean;
  #numbers: NameIndex | undefined;
  #cells: Place[] | undefined;
  #reversed: UnweightedAdjacency | undefined;

  /** A road map is given its `snap`, since a method would put a spatial index into every game's bundle. */
  constructor(
    readonly data: GraphData,
    readonly snap?: Snap,
  ) {
    this.name = data.name;
    this.nodeCount = data.firstEdge.length - 1;
    this.hasNegativeEdges = data.weights.some((weight) => weight < 0);
    Object.freeze(this);
  }

  get features(): MapFeatures {
    const { weights, directed } = this.data;
    const costs = weights.some((weight) => weight !== weights[0]);
    return {
      costs,
      lanes: directed,
      walls: false,
      portals: false,
      guards: false,
      negative: this.hasNegativeEdges,
    };
  }

  get hasOneWayMoves(): boolean {
    return this.data.directed;
  }

  isOpen(_node: number): boolean {
    return true;
  }

  neighbors(place: Place): [Place, number][] {
    const { firstEdge, targets, weights } = this.data;
    const found: [Place, number][] = [];
    const node = this.find(place);
    if (node < 0) return found;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (!Object.is(weights[edge], CLOSED_WEIGHT)) found.push([this.placeOf(targets[edge]), weights[edge]]);
    }
    return found;
  }

  position(place: Place): Position | undefined {
    const { coordinates, hexGrid } = this.data;
    if (hexGrid !== undefined)
      return Array.isArray(place) && isWithin(hexGrid.grid, place[0], place[1])
        ? positionOfCell(hexGrid.stagger, place[0], place[1])
        : undefined;
    const node = this.find(place);
    return coordinates === null || node < 0 ? undefined : [coordinates[2 * node], coordinates[2 * node + 1]];
  }

  forEachSuccessor(node: number, visit: (next: number) => void): void {
    forEachTarget(this.data, node, visit);
  }

  forEachPredecessor(node: number, visit: (previous: number) => void): void {
    this.#reversed ??= reversed(this.data);
    forEachTarget(this.#reversed, node, visit);
  }

  placeOf(node: number): Place {
    const { names, hexGrid } = this.data;
    if (hexGrid === undefined) return String(names === null ? node + 1 : names[node]);
    const cell = (names as Float64Array)[node];
    // Code for graphs compares places with === and keys maps by them, so each node has one pair.
    this.#cells ??= new Array(this.nodeCount);
    this.#cells[node] ??= Object.freeze([
      Math.floor(cell / hexGrid.grid.height),
      cell % hexGrid.grid.height,
    ] as const);
    return this.#cells[node];
  }

  find(place: Place | number): number {
    const { names, hexGrid } = this.data;
    if (hexGrid !== undefined) {
      const [x, y] = Array.isArray(place) ? place : [];
      const isCell = Number.isInteger(x) && y >>> 0 === y && y < hexGrid.grid.height;
      return isCell ? indexOfSorted(names as Float64Array, x * hexGrid.grid.height + y) : -1;
    }
    if (typeof place === 'object') return -1;
    if (names !== null && !(names instanceof Float64Array)) {
      this.#numbers ??= new NameIndex(names);
      return this.#numbers.find(String(place));
    }
    const id = Number(place);
    if (!Number.isInteger(id) || String(id) !== String(place)) return -1;
    return names === null ? (id >= 1 && id <= this.nodeCount ? id - 1 : -1) : indexOfSorted(names, id);
  }

  nodeAt(place: Place, role: string): number {
    const node = this.find(place);
    if (node >= 0) return node;
    if (this.data.hexGrid) throw new InputError(`${role} ${whyNotWalkable(this.data.hexGrid.grid, place)}`);
    if (this.snap && Array.isArray(place)) return this.snap(place[0], place[1], role);
    const hint =
      typeof place === 'object'
        ? ": on a graph, a place is a node's name"
        : this.snap
          ? ': only nodes on drivable roads are kept'
          : '';
    throw new InputError(`${role} ${quote(place)} is not a node of graph ${quote(this.name)}${hint}`);
  }
}

type UnweightedAdjacency = Omit<Adjacency, 'weights'>;

/** Reverses every edge, and keeps the edges' order. */
function reversed({ firstEdge, targets }: UnweightedAdjacency): UnweightedAdjacency {
  const firstEntering = new Int32Array(firstEdge.length);
  for (const target of targets) firstEntering[target]++;
  for (let node = 1; node < firstEdge.length; node++) firstEntering[node] += firstEntering[node - 1];
  const sources = new Int32Array(targets.length);
  for (let node = firstEdge.length - 2; node >= 0; node--) {
    for (let edge = firstEdge[node + 1] - 1; edge >= firstEdge[node]; edge--)
      sources[--firstEntering[targets[edge]]] = node;
  }
  return { firstEdge: firstEntering, targets: sources };
}

function forEachTarget(
  { firstEdge, targets }: UnweightedAdjacency,
  node: number,
  visit: (node: number) => void,
): void {
  for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) visit(targets[edge]);
}
