import { createHash, type Hash } from 'node:crypto';
import { digest } from '../util/hash.js';
import { footprintOf } from './footprint.js';
import type { Graph } from './graph.js';
import type { Grid } from './grid.js';
import type { AnyMap } from './map.js';

const mapHashes = new WeakMap<AnyMap, string>();

/** The hash covers the map's content and movement rules, and not its name, file format or symbols. */
export function mapHash(map: AnyMap): string {
  const hash = mapHashes.get(map) ?? digest('m', map.type === 'grid' ? hashGrid(map) : hashGraph(map));
  mapHashes.set(map, hash);
  return hash;
}

function hashGrid({ data }: Grid): Hash {
  const { width, height, movement, terrains, cells, guards, footprint } = data;
  // Terrains are renumbered in order of first appearance.
  const numbers = new Map<string, number>();
  const numberOf = new Int32Array(terrains.length).fill(-1);
  const column = new Uint16Array(height);
  const hash = createHash('sha256');
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      const terrain = cells[x * height + y];
      if (numberOf[terrain] < 0) {
        const key = `${terrains[terrain].cost} ${terrains[terrain].exits}`;
        if (!numbers.has(key)) numbers.set(key, numbers.size);
        numberOf[terrain] = numbers.get(key) as number;
      }
      column[y] = numberOf[terrain];
    }
    hash.update(column);
  }
  // For a unit of several cells, the effect of a change depends on the original walls, so they are hashed too.
  if (footprint)
    hash.update(`unit ${footprint.size}`).update(Uint8Array.from(footprint.levelCells, Math.sign));
  const { walls } = footprintOf(data);
  if (walls) hash.update('walls').update(walls);
  const diagonalRules = movement.diagonal === null ? null : [movement.diagonal, movement.corners, guards];
  return hash.update(
    JSON.stringify(['grid', width, height, [...numbers.keys()], movement.orthogonal, diagonalRules]),
  );
}

function hashGraph(graph: Graph): Hash {
  const { firstEdge, targets, weights, coordinates } = graph.data;
  const hash = createHash('sha256').update(`graph ${graph.nodeCount}`);
  for (let first = 0; first < graph.nodeCount; first += 4096) {
    const length = Math.min(4096, graph.nodeCount - first);
    hash.update(JSON.stringify(Array.from({ length }, (_, index) => graph.placeOf(first + index))));
  }
  for (const part of [firstEdge, targets, weights, coordinates]) if (part) hash.update(part);
  return hash;
}
