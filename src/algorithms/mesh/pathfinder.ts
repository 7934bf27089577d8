// This file prepares an algorithm for a mesh, and gives it the library's interface.

import type { AnyMap } from '../../maps/map.js';
import type { Answer, FindOptions, Pathfinder, Place } from '../../maps/types.js';
import { InputError, quote } from '../../util/errors.js';
import { paramsOf, readNumber } from '../../util/parameters.js';
import type { MeshAlgorithm, MeshSearch } from './algorithm.js';

export function whyNotMesh(map: AnyMap): string | undefined {
  if (map.type === 'mesh') return undefined;
  return `the map is a ${map.type}, not a mesh${map.type === 'grid' ? ' (--as-mesh)' : ''}`;
}

/** `id` is the algorithm's own, with any parameters after it. No algorithm for meshes takes one. */
export function prepareOnMesh(algorithm: MeshAlgorithm, id: string, map: AnyMap): MeshSearch {
  paramsOf(id, {}, readNumber);
  if (map.type === 'mesh') return algorithm.open(map);
  throw new InputError(`${id} is unsupported on map ${quote(map.name)}: ${whyNotMesh(map)}`);
}

export class MeshPathfinder implements Pathfinder {
  constructor(private readonly search: MeshSearch) {}

  find(start: Place, goal: Place, options?: FindOptions): Answer {
    const given = options && Object.entries(options).find(([, value]) => value !== undefined);
    return given ? this.refuse(`options.${given[0]}`) : this.search.find(start, goal);
  }

  cost(start: Place, goal: Place, options?: FindOptions): number | null {
    return this.find(start, goal, options).cost;
  }

  findInto(): never {
    return this.refuse('findInto');
  }

  reach(): never {
    return this.refuse('reach');
  }

  field(): never {
    return this.refuse('field');
  }

  update(): never {
    return this.refuse('update');
  }

  private refuse(what: string): never {
    throw new InputError(
      `${what} does not apply to mesh ${quote(this.search.mesh.name)}; use find(start, goal)`,
    );
  }
}
