// Most nodes of a road network only give a road its shape. A search walks along such a chain of nodes without
// queueing them, so only the junctions between chains need landmark distances.

import { type Adjacency, Graph } from '../../../maps/graph.js';

export type Chains = {
  /** A junction has its row of the table of distances here. Any other node has the complement (~) of its chain. */
  readonly rowOf: Int32Array;
  /** Each chain has the junctions at its two ends here. */
  readonly ends: Int32Array;
};

/** A sort key has these bits for each of two axes and 31 for the node, which fills the 53 that a double holds. */
const CURVE_BITS = 11;
const NODE_RANGE = 2 ** 31;

/** Returns the edge that leads on from a node within a chain, or -1 if it is closed. A closed edge is a loop. */
export function edgeOnward({ firstEdge, targets }: Adjacency, previous: number, node: number): number {
  for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++)
    if (targets[edge] !== previous && targets[edge] !== node) return edge;
  return -1;
}

/** Finds the chains, and the graph of the junctions, in which each way along a chain is one edge. */
export function findChains(graph: Graph): { chains: Chains; junctions: Graph } {
  const { data, nodeCount } = graph;
  const { firstEdge, targets } = data;
  const isPassage = markPassages(graph);
  const rowOf = new Int32Array(nodeCount);
  const ends: number[] = [];
  for (let junction = 0; junction < nodeCount; junction++) {
    if (isPassage[junction] === 1) continue;
    for (let edge = firstEdge[junction]; edge < firstEdge[junction + 1]; edge++) {
      let node = targets[edge];
      if (isPassage[node] === 0 || rowOf[node] < 0) continue;
      for (let previous = junction; isPassage[node] === 1; ) {
        rowOf[node] = ~(ends.length / 2);
        const next = targets[edgeOnward(data, previous, node)];
        previous = node;
        node = next;
      }
      ends.push(junction, node);
    }
  }
  // A ring that meets no junction is in no chain, so all its nodes get rows.
  const nodes = inZOrder(
    rowOf.map((_, node) => node).filter((node) => rowOf[node] === 0),
    data.coordinates,
  );
  for (let row = 0; row < nodes.length; row++) rowOf[nodes[row]] = row;
  const junctions = new Graph({
    ...data,
    names: null,
    coordinates: null,
    ...joinJunctions(graph, rowOf, nodes),
  });
  return { chains: { rowOf, ends: Int32Array.from(ends) }, junctions };
}

/** A search reads the rows of an area, so it misses the processor's caches less if the rows follow a Z-order curve. */
function inZOrder(nodes: Int32Array, coordinates: Float64Array | null): Int32Array {
  if (coordinates === null) return nodes;
  const keys = new Float64Array(nodes.length);
  for (let axis = 0; axis < 2; axis++) {
    const values = Float64Array.from(nodes, (node) => coordinates[2 * node + axis]);
    const least = values.reduce((a, b) => Math.min(a, b), Infinity);
    const span = values.reduce((a, b) => Math.max(a, b), -Infinity) - least;
    for (let index = 0; index < nodes.length; index++) {
      const step = ((values[index] - least) / span) * (2 ** CURVE_BITS - 1);
      for (let bit = 0; bit < CURVE_BITS; bit++) keys[index] += ((step >> bit) & 1) << (2 * bit + axis);
    }
  }
  // A key holds the node in its low bits, so that a plain sort of numbers will do.
  for (let index = 0; index < nodes.length; index++) keys[index] = keys[index] * NODE_RANGE + nodes[index];
  return Int32Array.from(keys.sort(), (key) => key % NODE_RANGE);
}

/** A passage has two neighbours, and lets traffic through between them in one direction or in both. */
function markPassages({ data: { firstEdge, targets }, nodeCount }: Graph): Uint8Array {
  const entering = new Int32Array(nodeCount);
  const sources = new Int32Array(2 * nodeCount);
  for (let node = 0; node < nodeCount; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const target = targets[edge];
      if (target !== node) sources[2 * target + (entering[target]++ & 1)] = node;
    }
  }
  const isPassage = new Uint8Array(nodeCount);
  for (let node = 0; node < nodeCount; node++) {
    let leaving = 0;
    let lowest = nodeCount;
    let highest = -1;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (targets[edge] === node) continue;
      leaving++;
      lowest = Math.min(lowest, targets[edge]);
      highest = Math.max(highest, targets[edge]);
    }
    if (leaving !== entering[node]) continue;
    const isOneWay = leaving === 1 && lowest !== sources[2 * node];
    // The sources were stored in ascending order.
    const isTwoWay =
      leaving === 2 && lowest < highest && lowest === sources[2 * node] && highest === sources[2 * node + 1];
    isPassage[node] = Number(isOneWay || isTwoWay);
  }
  return isPassage;
}

/** Numbers the junctions' edges in the order of their rows, from `first` on. The last item ends the last row. */
export function firstEdgesByRow(
  { firstEdge }: Adjacency,
  rowOf: Int32Array,
  rows: number,
  first: number,
): Int32Array {
  const firsts = new Int32Array(rows + 1);
  for (let node = 0; node < rowOf.length; node++)
    if (rowOf[node] >= 0) firsts[rowOf[node] + 1] = firstEdge[node + 1] - firstEdge[node];
  firsts[0] = first;
  for (let row = 0; row < rows; row++) firsts[row + 1] += firsts[row];
  return firsts;
}

function joinJunctions({ data }: Graph, rowOf: Int32Array, junctions: Int32Array): Adjacency {
  const firstEdge = firstEdgesByRow(data, rowOf, junctions.length, 0);
  const targets = new Int32Array(firstEdge[junctions.length]);
  const weights = new Float64Array(targets.length);
  let joined = 0;
  for (const junction of junctions) {
    for (let first = data.firstEdge[junction]; first < data.firstEdge[junction + 1]; first++) {
      let edge = first;
      for (let previous = junction; ; ) {
        const node = data.targets[edge];
        weights[joined] += data.weights[edge];
        if (rowOf[node] >= 0) break;
        edge = edgeOnward(data, previous, node);
        previous = node;
      }
      targets[joined++] = rowOf[data.targets[edge]];
    }
  }
  return { firstEdge, targets, weights };
}
