import type { AnyMap } from './map.js';

const NONE = -1;

/** A region is a strongly connected component: a set of open places that can all reach each other. */
export class Regions {
  /**
   * Each region has its size here. Regions are in topological order, so no move leads to an earlier region.
   */
  readonly sizes: number[] = [];
  /** Each node has its region here, or -1 if the node is blocked. */
  readonly regionOf: Int32Array;

  /**
   * Kosaraju's algorithm floods along reversed moves, from each node in reverse postorder. With
   * `ignoresDirection`, every move counts as going both ways, so no path leaves a region.
   */
  constructor(map: AnyMap, ignoresDirection = false) {
    const regionOf = new Int32Array(map.nodeCount).fill(NONE);
    const { sizes } = this;
    const queue = new Int32Array(map.nodeCount);
    let size = 0;
    const addToRegion = (node: number): void => {
      if (regionOf[node] !== NONE) return;
      regionOf[node] = sizes.length;
      queue[size++] = node;
    };
    // Where every move goes both ways, any order will do, and the moves need not be reversed.
    const { hasOneWayMoves } = map;
    const order = hasOneWayMoves && !ignoresDirection ? reversePostorder(map) : undefined;
    for (let index = 0; index < map.nodeCount; index++) {
      const first = order ? order[index] : index;
      if (regionOf[first] !== NONE || !map.isOpen(first)) continue;
      size = 0;
      addToRegion(first);
      for (let head = 0; head < size; head++) {
        if (hasOneWayMoves) map.forEachPredecessor(queue[head], addToRegion);
        if (order === undefined) map.forEachSuccessor(queue[head], addToRegion);
      }
      sizes.push(size);
    }
    this.regionOf = regionOf;
  }

  /** Returns the largest region, or -1 if there is no open place. */
  get largest(): number {
    const { sizes } = this;
    return sizes.reduce((best, size, region) => (best === NONE || size > sizes[best] ? region : best), NONE);
  }

  /** Returns the region's nodes in ascending order. */
  nodesOf(region: number): Int32Array {
    const nodes = new Int32Array(this.sizes[region]);
    for (let node = 0, count = 0; count < nodes.length; node++)
      if (this.regionOf[node] === region) nodes[count++] = node;
    return nodes;
  }
}

function reversePostorder(map: AnyMap): Int32Array {
  const order = new Int32Array(map.nodeCount);
  const isVisited = new Uint8Array(map.nodeCount);
  let remaining = map.nodeCount;
  // The stack holds a node that is to be visited, or the complement (~) of a node that is to be finished.
  const stack: number[] = [];
  const push = (node: number): void => {
    if (isVisited[node] === 0) stack.push(node);
  };
  for (let root = 0; root < map.nodeCount; root++) {
    push(root);
    for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
      if (node < 0) order[--remaining] = ~node;
      else if (isVisited[node] === 0) {
        isVisited[node] = 1;
        stack.push(~node);
        map.forEachSuccessor(node, push);
      }
    }
  }
  return order;
}
