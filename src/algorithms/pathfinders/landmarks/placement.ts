// This file places the landmarks, and tabulates each junction's distances from and to them.

import { CLOSED_WEIGHT, Graph, sourcesOf, toAdjacency } from '../../../maps/graph.js';
import type { DiscreteMap } from '../../../maps/map.js';
import { Regions } from '../../../maps/regions.js';
import type { Parameter } from '../../../util/parameters.js';
import { networkOf } from '../../search/network.js';
import { type OnProgress, TooLargeError } from '../algorithm.js';
import { type Chains, findChains } from './chains.js';
import { ColumnFlood, EdgesIntoCells, UNREACHED } from './distances.js';

/** Every cell of a grid counts as a junction. */
export type LandmarkTable = Chains & {
  readonly landmarks: number;
  readonly rows: number;
  /**
   * The columns lie one after another: each landmark's distances to the junctions and then, unless they are the
   * same, each one's distances from them. A search reads only a few columns.
   */
  readonly distances: Float32Array;
  /** A grid's cells, or a graph's edges, have a 1 here if they were closed when the landmarks were placed. */
  readonly wasClosed: Uint8Array;
};

export const LANDMARKS_PARAMETER: Parameter = { default: 16, min: 1, max: 256, integer: true };

const MAX_TABLE_BYTES = 2e9;

export function buildTable(map: DiscreteMap, onProgress: OnProgress, landmarks: number): LandmarkTable {
  const { chains, junctions } =
    map.type === 'graph'
      ? findChains(map)
      : {
          chains: { rowOf: new Int32Array(map.nodeCount).map((_, node) => node), ends: new Int32Array() },
          junctions: map,
        };
  const floods = floodsOf(junctions);
  const rows = junctions.nodeCount;
  const columns = landmarks * floods.length;
  if (Float32Array.BYTES_PER_ELEMENT * rows * columns > MAX_TABLE_BYTES)
    throw new TooLargeError(`the distances of ${landmarks} landmarks would take over 2 GB; ask for fewer`);
  const distances = new Float32Array(rows * columns);
  const floodFrom = (source: number, flood: ColumnFlood, index: number): Float32Array => {
    const column = distances.subarray(index * rows, (index + 1) * rows).fill(UNREACHED);
    column[source] = 0;
    flood.lower(column, [source]);
    return column;
  };
  const regions = new Regions(junctions);
  const nearest = new Float32Array(rows);
  let placed = 0;
  for (const [region, share] of shareAmong(regions.sizes, landmarks)) {
    const nodes = regions.nodesOf(region);
    nearest.set(floodFrom(nodes[0], floods[0], placed));
    for (let count = 0; count < share; count++, placed++) {
      const landmark = farthestOf(nodes, nearest);
      if (count === 0) nearest.fill(Infinity);
      for (const [side, flood] of floods.entries()) {
        const column = floodFrom(landmark, flood, side * landmarks + placed);
        for (let row = 0; row < rows; row++) if (column[row] < nearest[row]) nearest[row] = column[row];
      }
      onProgress((placed + 1) / landmarks);
    }
  }
  const wasClosed = new Uint8Array(map.type === 'grid' ? map.nodeCount : map.data.weights.length);
  for (let part = 0; part < wasClosed.length; part++) wasClosed[part] = Number(isClosed(map, part));
  return { ...chains, landmarks, rows, distances, wasClosed };
}

/** A part is a grid's cell or a graph's edge. */
export function isClosed(map: DiscreteMap, part: number): boolean {
  return map.type === 'grid' ? !map.isOpen(part) : Object.is(map.data.weights[part], CLOSED_WEIGHT);
}

/** Returns the forward flood, and a backward one unless every move costs the same in reverse. */
export function floodsOf(map: DiscreteMap): ColumnFlood[] {
  const forward = new ColumnFlood(networkOf(map));
  if (map.type === 'grid')
    return map.isUniform && !map.hasLanes && !map.hasPortals
      ? [forward]
      : [forward, new ColumnFlood(new EdgesIntoCells(map))];
  const { data, nodeCount } = map;
  if (!data.directed) return [forward];
  const reversed = new Graph({
    ...data,
    ...toAdjacency(nodeCount, data.targets, sourcesOf(data), data.weights),
  });
  return [forward, new ColumnFlood(networkOf(reversed))];
}

/** Each landmark goes to the region that then has the most nodes for each of its landmarks. */
function shareAmong(sizes: readonly number[], landmarks: number): Map<number, number> {
  const shares = new Map<number, number>();
  const largest = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]).slice(0, landmarks);
  const claimOf = (region: number): number => sizes[region] / (1 + (shares.get(region) ?? 0));
  for (let landmark = 0; landmark < landmarks && largest.length > 0; landmark++) {
    const region = largest.reduce((best, other) => (claimOf(other) > claimOf(best) ? other : best));
    shares.set(region, 1 + (shares.get(region) ?? 0));
  }
  return shares;
}

function farthestOf(nodes: Int32Array, distance: Float32Array): number {
  let farthest = nodes[0];
  for (let index = 1; index < nodes.length; index++)
    if (distance[nodes[index]] > distance[farthest]) farthest = nodes[index];
  return farthest;
}
