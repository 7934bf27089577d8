import { CLOSED_WEIGHT, type Graph } from '../../../maps/graph.js';
import type { Grid } from '../../../maps/grid.js';
import type { AnyMap } from '../../../maps/map.js';
import type { Place } from '../../../maps/types.js';

/** A map as a program is told of it. */
export function mapMessage(map: AnyMap): object {
  return map.type === 'grid' ? gridMessage(map) : graphMessage(map);
}

function gridMessage(grid: Grid): object {
  const { type, width, height, movement, features } = grid;
  const costs: (number | null)[] = [];
  const moves: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const node = x * height + y;
      costs.push(grid.isOpen(node) ? grid.entryCost(node) : null);
      moves.push(grid.moves[node]);
    }
  }
  return { type, width, height, movement, features, costs, moves };
}

function graphMessage(graph: Graph): object {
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
