import type { Hash } from 'node:crypto';
import type { Mesh } from '../mesh/mesh.js';
import { toLists } from '../mesh/mesh-data.js';
import type { Place } from '../types.js';
import type { MapTraits } from './traits.js';

export class MeshTraits implements MapTraits {
  readonly size = undefined;
  readonly movement = null;
  readonly hasNamedPlaces = false;
  readonly hasPositions = true;
  readonly adviceOnPositions = undefined;
  readonly adviceOnNoPath = undefined;

  constructor(private readonly mesh: Mesh) {}

  definitionSize(): { cells: number; items: number } {
    return { cells: 0, items: Math.max(this.mesh.nodeCount, this.mesh.data.coordinates.length / 2) };
  }

  addToHash(hash: Hash): void {
    const { coordinates, firstEdge, origins, adjacent, grid } = this.mesh.data;
    hash.update(JSON.stringify(['mesh', coordinates.length, firstEdge.length, grid !== undefined]));
    for (const part of [coordinates, firstEdge, origins, adjacent]) hash.update(part);
  }

  toMessage(): object {
    const { type, features, data } = this.mesh;
    return { type, features, ...toLists(data), ...(data.grid && { grid: data.grid }) };
  }

  /** A path on a mesh lists only its turning points in any case. */
  fillIn(waypoints: Place[]): Place[] {
    return waypoints;
  }

  withUnitSize(): undefined {
    return undefined;
  }
}
