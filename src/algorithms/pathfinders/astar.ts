// This file has A* on a binary heap, with an optional weight, and its variants with a fixed grid heuristic.

import type { Grid } from '../../maps/grid.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Answer, GuaranteeKind } from '../../maps/types.js';
import { AnchorHeuristic, admissibleOn } from '../search/anchor-heuristic.js';
import { BinaryHeap } from '../search/binary-heap.js';
import {
  type DirectHeuristic,
  directHeuristic,
  EuclideanHeuristic,
  type Heuristic,
  OctileHeuristic,
} from '../search/heuristics.js';
import { type Network, networkOf, searchCosts } from '../search/network.js';
import { SearchState, type Visitor } from '../search/search-state.js';
import type { Target } from '../search/target.js';
import { type Algorithm, LIMIT_PARAMETER, type PathSearch, refuseNegativeEdges } from './algorithm.js';

/**
 * A consistent heuristic settles each node within `weight` times its true distance, so no node is reopened.
 */
export class AStar implements PathSearch {
  private readonly network: Network;
  readonly state: SearchState;
  private readonly open = new BinaryHeap();
  private readonly toGoal: Heuristic;
  private readonly toTarget: AnchorHeuristic;

  constructor(
    map: DiscreteMap,
    direct: DirectHeuristic,
    private readonly weight = 1,
  ) {
    this.network = networkOf(map);
    this.state = new SearchState(map);
    this.toGoal = admissibleOn(map, direct);
    this.toTarget = new AnchorHeuristic(map, direct);
  }

  find(start: number, goal: number): Answer {
    this.toGoal.setGoal(goal);
    return this.search(start, goal, null, this.toGoal) ? this.state.answer(goal) : this.state.failure();
  }

  findTarget(start: number, target: Target): Answer {
    this.toTarget.setTarget(target);
    this.search(start, -1, target, this.toTarget);
    return target.answer(this.state);
  }

  private search(start: number, goal: number, visitor: Visitor | null, heuristic: Heuristic): boolean {
    const { network, state, open, weight } = this;
    state.begin(start);
    open.clear();
    open.push(start, 0);
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      if (visitor?.givesUp()) return true;
      state.settle(node);
      if (visitor === null ? node === goal : visitor.visit(node, state)) return true;

      const first = network.firstEdge(node);
      const end = network.endEdge(node);
      const nodeDistance = state.distance[node];
      state.relaxations += end - first;
      for (let edge = first; edge < end; edge++) {
        const next = network.target(node, edge);
        const distance = nodeDistance + network.cost(edge, next);
        if (state.improves(next, distance)) {
          state.distance[next] = distance;
          state.reach(next, node);
          open.push(next, distance + weight * heuristic.estimate(next));
        }
      }
    }
    return false;
  }
}

export const astar: Algorithm = {
  id: 'astar',
  guarantee: 'optimal',
  parameters: { weight: { default: 1, min: 1, max: 1000, bound: true }, limit: LIMIT_PARAMETER },
  supports: ['range', 'closest'],
  followsChanges: true,
  unsupported: refuseNegativeEdges,
  open: (map, _, { weight }): PathSearch => new AStar(map, directHeuristic(map), weight),
};

/**
 * Returns the costs of a straight and a diagonal move onto the cheapest cell, which the heuristics charge.
 */
function cheapestMoves(grid: Grid): [straight: number, diagonal: number] {
  const { orthogonal, diagonal } = searchCosts(grid);
  const scale = grid.isUniform ? 1 : grid.minCellCost;
  return [orthogonal * scale, (diagonal === Infinity ? orthogonal * Math.SQRT2 : diagonal) * scale];
}

/**
 * `isAdmissible` takes the cost of a diagonal in straight moves. With four directions, every variant is
 * admissible.
 */
function variant(
  id: string,
  isAdmissible: (diagonal: number) => boolean,
  heuristic: (grid: Grid, straight: number, diagonal: number) => DirectHeuristic,
): Algorithm {
  return {
    id,
    guarantee: 'optimal',
    supports: ['range', 'closest'],
    followsChanges: true,
    guaranteeOn(map: DiscreteMap): GuaranteeKind {
      if (map.type === 'graph' || map.movement.diagonal === null) return 'optimal';
      return isAdmissible(map.movement.diagonal / map.movement.orthogonal) ? 'optimal' : 'valid';
    },
    unsupported: (map: DiscreteMap): string | undefined =>
      map.type === 'grid' ? undefined : 'this heuristic is for grids; on a graph, use astar',
    open: (map: DiscreteMap): PathSearch =>
      new AStar(map, heuristic(map as Grid, ...cheapestMoves(map as Grid))),
  };
}

const manhattan = (grid: Grid, straight: number): DirectHeuristic =>
  new OctileHeuristic(grid, { major: straight, minor: straight });

export const astarOctile = /* @__PURE__ */ variant(
  'astar:octile',
  (ratio) => ratio >= 1 && ratio <= 2,
  (grid, straight, diagonal) => new OctileHeuristic(grid, { major: straight, minor: diagonal - straight }),
);

export const astarEuclidean = /* @__PURE__ */ variant(
  'astar:euclidean',
  (ratio) => ratio >= Math.SQRT2 - 1e-12,
  (grid, straight) => new EuclideanHeuristic(grid, straight),
);

export const astarManhattan = /* @__PURE__ */ variant('astar:manhattan', (ratio) => ratio >= 2, manhattan);

export const astarChebyshev = /* @__PURE__ */ variant(
  'astar:chebyshev',
  (ratio) => ratio >= 1,
  (grid, straight) => new OctileHeuristic(grid, { major: straight, minor: 0 }),
);

/** `traffic` is plain A*, because a grid's move masks already hold each cell's exits. */
export const traffic: Algorithm = {
  id: 'traffic',
  guarantee: 'optimal',
  supports: ['range', 'closest'],
  followsChanges: true,
  unsupported: (map: DiscreteMap): string | undefined =>
    map.type === 'grid' && map.movement.diagonal === null
      ? undefined
      : 'it needs a grid with four directions (--no-diagonal)',
  open: (map: DiscreteMap): PathSearch =>
    new AStar(map, manhattan(map as Grid, cheapestMoves(map as Grid)[0])),
};
