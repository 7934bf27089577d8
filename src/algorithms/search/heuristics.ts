import type { Graph } from '../../maps/graph.js';
import type { Grid } from '../../maps/grid.js';
import type { DiscreteMap } from '../../maps/map.js';
import { searchCosts } from './network.js';

/** A heuristic gives a consistent estimate of the cost from a node to the goal that was last set. */
export abstract class Heuristic {
  protected value = 0;

  abstract setGoal(goal: number): void;

  /** This wrapper is small enough to inline. V8 would allocate a fraction returned from a real call. */
  estimate(node: number): number {
    this.compute(node);
    return this.value;
  }

  /** Stores the node's estimate in `value`. */
  protected abstract compute(node: number): void;
}

/** A direct heuristic depends only on the offset to the goal, so it knows nothing of portals. */
export abstract class DirectHeuristic extends Heuristic {
  /** The offsets must not be negative. */
  abstract ofOffset(dx: number, dy: number): number;
}

/** The estimate is `major` for each cell of the longer offset, plus `minor` for each of the shorter. */
export interface OctileWeights {
  readonly major: number;
  readonly minor: number;
}

/**
 * Adjusts the octile distance so that it stays admissible. Diagonals that cost less than a straight move can
 * zigzag along a straight line, which gives the Chebyshev distance. Diagonals that cost more than two
 * straight moves are never worth taking, which gives the Manhattan distance, as four directions do.
 */
export function admissibleWeights(grid: Grid): OctileWeights {
  const { orthogonal, diagonal } = searchCosts(grid);
  const scale = grid.isUniform ? 1 : grid.minCellCost;
  const major = Math.min(orthogonal, diagonal);
  return { major: major * scale, minor: (Math.min(diagonal, 2 * orthogonal) - major) * scale };
}

export function directHeuristic(map: DiscreteMap): DirectHeuristic {
  if (map.type === 'grid') return new OctileHeuristic(map, admissibleWeights(map));
  const { coordinates } = map.data;
  return coordinates === null
    ? new ZeroHeuristic()
    : new StraightLineHeuristic(coordinates, leastCostPerLength(map, coordinates));
}

export class ZeroHeuristic extends DirectHeuristic {
  setGoal(): void {}

  ofOffset(): number {
    return 0;
  }

  protected compute(): void {}
}

abstract class GridHeuristic extends DirectHeuristic {
  protected readonly height: number;
  protected goalX = 0;
  protected goalY = 0;

  constructor(grid: Grid) {
    super();
    this.height = grid.height;
  }

  setGoal(goal: number): void {
    this.goalX = (goal / this.height) | 0;
    this.goalY = goal - this.goalX * this.height;
  }
}

export class EuclideanHeuristic extends GridHeuristic {
  constructor(
    grid: Grid,
    private readonly costPerLength: number,
  ) {
    super(grid);
  }

  ofOffset(dx: number, dy: number): number {
    return this.costPerLength * Math.sqrt(dx * dx + dy * dy);
  }

  protected compute(node: number): void {
    const x = (node / this.height) | 0;
    const dx = x - this.goalX;
    const dy = node - x * this.height - this.goalY;
    this.value = this.costPerLength * Math.sqrt(dx * dx + dy * dy);
  }
}

export class OctileHeuristic extends GridHeuristic {
  private readonly major: number;
  private readonly minor: number;

  constructor(grid: Grid, octile: OctileWeights) {
    super(grid);
    this.major = octile.major;
    this.minor = octile.minor;
  }

  ofOffset(dx: number, dy: number): number {
    return this.major * Math.max(dx, dy) + this.minor * Math.min(dx, dy);
  }

  protected compute(node: number): void {
    const x = (node / this.height) | 0;
    const dx = Math.abs(x - this.goalX);
    const dy = Math.abs(node - x * this.height - this.goalY);
    this.value = dx > dy ? this.major * dx + this.minor * dy : this.major * dy + this.minor * dx;
  }
}

class StraightLineHeuristic extends DirectHeuristic {
  private goal = 0;

  constructor(
    private readonly coordinates: Float64Array,
    private readonly costPerLength: number,
  ) {
    super();
  }

  setGoal(goal: number): void {
    this.goal = goal;
  }

  ofOffset(dx: number, dy: number): number {
    return this.costPerLength * Math.sqrt(dx * dx + dy * dy);
  }

  protected compute(node: number): void {
    const { coordinates, goal } = this;
    const dx = coordinates[2 * node] - coordinates[2 * goal];
    const dy = coordinates[2 * node + 1] - coordinates[2 * goal + 1];
    this.value = this.costPerLength * Math.sqrt(dx * dx + dy * dy);
  }
}

/** Returns the least ratio of an edge's cost to its length, so costs and coordinates may have any units. */
export function leastCostPerLength({ data, nodeCount }: Graph, coordinates: Float64Array): number {
  const { firstEdge, targets, weights } = data;
  const straightLine = new StraightLineHeuristic(coordinates, 1);
  let least = Infinity;
  for (let node = 0; node < nodeCount; node++) {
    straightLine.setGoal(node);
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const length = straightLine.estimate(targets[edge]);
      if (length > 0) least = Math.min(least, weights[edge] / length);
    }
  }
  return least === Infinity ? 0 : least;
}
