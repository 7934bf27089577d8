// This file is apart from `json-map.ts` so that `core` can read grids and graphs without carrying a triangulation.

import type { DiscreteMap } from '../maps/map.js';
import { DataError } from '../util/errors.js';
import { oneOf } from '../util/fields.js';
import { isRecord } from '../util/values.js';
import { graphFromDefinition } from './json-graph.js';
import { gridFromDefinition } from './json-grid.js';

export function discreteFromDefinition(value: unknown, defaultName = 'map'): DiscreteMap {
  if (!isRecord(value) || value.type === undefined) {
    const hint =
      isRecord(value) && 'routes' in value
        ? '; this looks like a route file, which goes to --routes'
        : '; a map module (--map FILE.js) can convert any other JSON';
    throw new DataError([], `a map is an object whose "type" is "grid", "graph" or "mesh"${hint}`);
  }
  const type = oneOf(['grid', 'graph', 'mesh'])(value.type, ['type']);
  if (type === 'mesh') throw new DataError(['type'], 'a mesh needs the createMap of petwars-bench/mesh');
  return type === 'grid' ? gridFromDefinition(value, defaultName) : graphFromDefinition(value, defaultName);
}
