// `dijkstra-fast` is Dijkstra's algorithm on whichever queue suits the map best.

import type { DiscreteMap } from '../../../maps/map.js';
import { hasExactSums } from '../../search/uniform-state.js';
import { type Algorithm, LIMIT_PARAMETER, type PathSearch, refuseNegativeEdges } from '../algorithm.js';
import { BucketAStar } from './bucket-astar.js';
import { UniformDijkstra } from './uniform-dijkstra.js';

export const dijkstraFast: Algorithm = {
  id: 'dijkstra-fast',
  guarantee: 'optimal',
  parameters: { limit: LIMIT_PARAMETER },
  supports: ['range', 'closest', 'reach'],
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  open: (map: DiscreteMap): PathSearch =>
    map.type === 'grid' && hasExactSums(map) ? new UniformDijkstra(map) : new BucketAStar(map),
};
