// Searches that weigh turns share these headings. A heading is in half turns. An unknown heading is NaN, which
// counts as going straight.

import type { DiscreteMap } from '../../maps/map.js';
import { networkOf } from './network.js';

/** Returns the angle between two headings, from 0 to 1. */
export function turnBetween(heading: number, next: number): number {
  const change = Math.abs(next - heading);
  return change > 0 ? 1 - Math.abs(1 - change) : 0;
}

/** Returns the heading of each edge of the map's network. A grid's portals lie past the end of the array. */
export function edgeHeadings(map: DiscreteMap): Float32Array {
  if (map.type === 'grid') return Float32Array.from(networkOf(map).directions, (direction) => direction / 4);
  const { firstEdge, targets, coordinates } = map.data;
  const headings = new Float32Array(targets.length);
  for (let node = 0; node < map.nodeCount; node++)
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++)
      headings[edge] = headingOnGraph(coordinates, node, targets[edge]);
  return headings;
}

/** The heading is rounded as `edgeHeadings` stores it. */
export function headingOnGraph(coordinates: Float64Array | null, from: number, to: number): number {
  if (coordinates === null) return Number.NaN;
  const dx = coordinates[2 * to] - coordinates[2 * from];
  const dy = coordinates[2 * to + 1] - coordinates[2 * from + 1];
  return dx === 0 && dy === 0 ? Number.NaN : Math.fround(Math.atan2(dy, dx) / Math.PI);
}
