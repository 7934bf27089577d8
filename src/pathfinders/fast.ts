import type { AnyMap } from '../model/map.js';
import { defaultHeuristic, ZeroHeuristic } from '../search/heuristics.js';
import { hasExactSums } from '../search/uniform-state.js';
import { type Algorithm, NO_NEGATIVE_EDGES, type Search } from './algorithm.js';
import { BandSearch } from './band-search.js';
import { BucketSearch } from './bucket-search.js';
import { FifoSearch } from './fifo-search.js';

export const dijkstraFast: Algorithm = {
  id: 'dijkstra-fast',
  guarantee: 'optimal',
  followsChanges: true,
  ...NO_NEGATIVE_EDGES,
  open: (map: AnyMap): Search =>
    map.type === 'grid' && hasExactSums(map)
      ? new BandSearch(map)
      : new BucketSearch(map, new ZeroHeuristic()),
};

export const astarFast: Algorithm = {
  id: 'astar-fast',
  guarantee: 'optimal',
  followsChanges: true,
  ...NO_NEGATIVE_EDGES,
  open: (map: AnyMap): Search =>
    map.type === 'grid' && hasExactSums(map)
      ? new FifoSearch(map)
      : new BucketSearch(map, defaultHeuristic(map)),
};
