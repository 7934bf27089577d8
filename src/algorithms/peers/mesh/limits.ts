// This file says why a package cannot take a mesh.

import { WALL } from '../../../maps/mesh/mesh-data.js';
import type { PeerMesh } from './peer.js';

/** Detour and navcat number a tile's polygons from 1, in 15 bits. */
export const MAX_TILE_POLYGONS = 0x7fff;

export function refuseMoreThan(limit: number, count: number, what: string): string | undefined {
  const written = (value: number): string => value.toLocaleString('en-US');
  return count > limit
    ? `it takes at most ${written(limit)} ${what}, and the mesh needs ${written(count)}`
    : undefined;
}

/** A package that finds neighbours by their vertices would open a wall that has a polygon on both sides. */
export function refuseFences({ vertices, polygons, adjacent }: PeerMesh): string | undefined {
  const walls = new Set<string>();
  for (const [polygon, corners] of polygons.entries()) {
    for (const [index, corner] of corners.entries()) {
      if (adjacent[polygon][index] !== WALL) continue;
      const from = vertices[corner];
      const to = vertices[corners[(index + 1) % corners.length]];
      if (walls.has(`${to} ${from}`)) return 'it would open the walls that have no thickness';
      walls.add(`${from} ${to}`);
    }
  }
  return undefined;
}
