import type { Hash } from 'node:crypto';
import { CLOSED_WEIGHT, Graph } from '../graph.js';
import type { HexGrid } from '../grid-data.js';
import { type ChangeTarget, type Place, samePlace } from '../types.js';
import type { DiscreteTraits } from './traits.js';

export class GraphTraits implements DiscreteTraits {
  readonly size: DiscreteTraits['size'] = undefined;
  readonly movement = null;
  readonly hasNamedPlaces: boolean = true;

  constructor(protected readonly graph: Graph) {}

  get hasPositions(): boolean {
    return this.graph.data.coordinates !== null;
  }

  get adviceOnPositions(): string | undefined {
    const { name, names } = this.graph.data;
    if (this.hasPositions) return undefined;
    return names === null ? `${name}.co beside it would give them` : 'every node needs them, under "nodes"';
  }

  get adviceOnNoPath(): string | undefined {
    return this.graph.data.metresPerDegree === undefined
      ? undefined
      : 'in an extract, the road nearest a place may be a fragment cut off from the rest';
  }

  definitionSize(): { cells: number; items: number } {
    return { cells: 0, items: Math.max(this.graph.data.targets.length, this.graph.nodeCount) };
  }

  addToHash(hash: Hash): void {
    const { graph } = this;
    const { firstEdge, targets, weights, coordinates } = graph.data;
    hash.update(`graph ${graph.nodeCount}`);
    for (let first = 0; first < graph.nodeCount; first += 4096) {
      const length = Math.min(4096, graph.nodeCount - first);
      hash.update(JSON.stringify(Array.from({ length }, (_, index) => graph.placeOf(first + index))));
    }
    for (const part of [firstEdge, targets, weights, coordinates]) if (part) hash.update(part);
  }

  toMessage(): object {
    const { graph } = this;
    const { firstEdge, targets, weights, coordinates } = graph.data;
    const nodes = Array.from({ length: graph.nodeCount }, (_, node) => graph.placeOf(node));
    const edges: [Place, Place, number][] = [];
    for (const [node, name] of nodes.entries()) {
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++)
        if (!Object.is(weights[edge], CLOSED_WEIGHT)) edges.push([name, nodes[targets[edge]], weights[edge]]);
    }
    return {
      type: graph.type,
      features: graph.features,
      nodes,
      edges,
      coordinates: coordinates && nodes.map((_, node) => [coordinates[2 * node], coordinates[2 * node + 1]]),
    };
  }

  toUpdateMessage(opened: readonly ChangeTarget[]): object {
    const edges = (opened as readonly (readonly Place[])[]).flatMap(([from, to]) =>
      this.graph.neighbors(from).flatMap(([next, cost]) => (samePlace(next, to) ? [[from, to, cost]] : [])),
    );
    return { edges };
  }

  /** A graph has no runs, so its waypoints are the whole path. */
  fillIn(waypoints: Place[]): Place[] {
    return waypoints;
  }

  withUnitSize(): undefined {
    return undefined;
  }

  whyMovesAreNotSteps(): string | undefined {
    const { features, data } = this.graph;
    if (features.costs) return 'the graph has edges of differing cost';
    return data.weights.some((weight) => weight <= 0) ? 'the edges have no positive cost' : undefined;
  }

  withUnitCosts(): Graph {
    const { data } = this.graph;
    return new Graph({ ...data, weights: data.weights.map(() => 1) }, this.graph.snap);
  }

  /** A change to a graph opens only edges, so it adds no place. */
  placesOpenedBy(): Place[] {
    return [];
  }
}

/** A map of hexagons or diamonds is a graph whose places are cells. */
export class HexGridTraits extends GraphTraits {
  override readonly size: NonNullable<DiscreteTraits['size']>;
  override readonly hasNamedPlaces = false;

  constructor(graph: Graph, { grid: { width, height } }: HexGrid) {
    super(graph);
    this.size = { width, height };
  }

  override definitionSize(): { cells: number; items: number } {
    return { cells: this.size.width * this.size.height, items: 0 };
  }
}
