import { DataError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import { anyList, anyObject, objectOf, oneOf, text, textOrDigits, truth, withDefault } from './fields.js';
import { GraphBuilder, type OnUnplaced } from './graph-builder.js';
import type { GraphDefinition } from './map-definition.js';

const graphFields = objectOf({
  type: oneOf(['graph']),
  name: withDefault(textOrDigits, undefined),
  description: withDefault(text, undefined),
  directed: withDefault(truth, true),
  edges: anyList,
  nodes: withDefault(anyObject, {}),
});

/** A builder that has the definition's edges, and the nodes that it is to be given after any further edges. */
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

/** A definition with the same nodes and edges. Nodes may come out in another order, which only moves ties. */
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
