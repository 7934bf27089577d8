import type { Guarantee } from '../model/contracts.js';
import type { Grid } from '../model/grid.js';
import type { AnyMap } from '../model/map.js';
import { EuclideanHeuristic, type Heuristic, OctileHeuristic } from '../search/heuristics.js';
import { searchCosts } from '../search/network.js';
import type { Algorithm, Search } from './algorithm.js';
import { AStar } from './astar.js';

/** What the heuristics charge for a straight and a diagonal move: the cost of making it onto the cheapest cell. */
function cheapestMoves(grid: Grid): [straight: number, diagonal: number] {
  const { orthogonal, diagonal } = searchCosts(grid);
  const scale = grid.isUniform ? 1 : grid.cheapestCell;
  return [orthogonal * scale, (diagonal === Infinity ? orthogonal * Math.SQRT2 : diagonal) * scale];
}

/** `isAdmissible` takes the cost of a diagonal in straight moves; with four directions, all are admissible. */
function variant(
  name: string,
  isAdmissible: (diagonal: number) => boolean,
  heuristic: (grid: Grid, straight: number, diagonal: number) => Heuristic,
): Algorithm {
  return {
    id: `astar:${name}`,
    guarantee: 'optimal',
    followsChanges: true,
    guaranteeOn(map: AnyMap): Guarantee {
      if (map.type === 'graph' || map.movement.diagonal === null) return 'optimal';
      return isAdmissible(map.movement.diagonal / map.movement.orthogonal) ? 'optimal' : 'valid';
    },
    unsupported: (map: AnyMap): string | undefined =>
      map.type === 'grid' ? undefined : 'this heuristic is for grids; on a graph, use astar',
    open: (map: AnyMap): Search => new AStar(map, heuristic(map as Grid, ...cheapestMoves(map as Grid))),
  };
}

const manhattan = (grid: Grid, straight: number): Heuristic =>
  new OctileHeuristic(grid, { major: straight, minor: straight });

export const ASTAR_VARIANTS: readonly Algorithm[] = [
  variant(
    'octile',
    (ratio) => ratio >= 1 && ratio <= 2,
    (grid, straight, diagonal) => new OctileHeuristic(grid, { major: straight, minor: diagonal - straight }),
  ),
  variant(
    'euclidean',
    (ratio) => ratio >= Math.SQRT2 - 1e-12,
    (grid, straight) => new EuclideanHeuristic(grid, straight),
  ),
  variant('manhattan', (ratio) => ratio >= 2, manhattan),
  variant(
    'chebyshev',
    (ratio) => ratio >= 1,
    (grid, straight) => new OctileHeuristic(grid, { major: straight, minor: 0 }),
  ),
];

/** A grid's move masks are each cell's exits, worked out once; the loop is A*'s own. */
export const traffic: Algorithm = {
  id: 'traffic',
  guarantee: 'optimal',
  followsChanges: true,
  unsupported: (map: AnyMap): string | undefined =>
    map.type === 'grid' && map.movement.diagonal === null
      ? undefined
      : 'it needs a grid with four directions (--no-diagonal)',
  open: (map: AnyMap): Search => new AStar(map, manhattan(map as Grid, cheapestMoves(map as Grid)[0])),
};
