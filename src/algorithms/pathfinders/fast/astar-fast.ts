// `astar-fast` is A* on whichever queue suits the map best.

import type { DiscreteMap } from '../../../maps/map.js';
import { directHeuristic } from '../../search/heuristics.js';
import { RegionIndex } from '../../search/region-index.js';
import { hasExactSums } from '../../search/uniform-state.js';
import { type Algorithm, LIMIT_PARAMETER, type PathSearch, refuseNegativeEdges } from '../algorithm.js';
import { BucketAStar } from './bucket-astar.js';
import { UniformAStar } from './uniform-astar.js';

export const astarFast: Algorithm = {
  id: 'astar-fast',
  guarantee: 'optimal',
  parameters: { limit: LIMIT_PARAMETER },
  supports: ['range', 'closest'],
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  open: (map: DiscreteMap): PathSearch =>
    map.type === 'grid' && hasExactSums(map)
      ? new UniformAStar(map)
      : new BucketAStar(map, directHeuristic(map)),
  indexRegions: (map: DiscreteMap): RegionIndex => new RegionIndex(map),
};
