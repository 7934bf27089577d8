import { ALL_MOVES, ORTHOGONAL_MOVES } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import { countOpenNodes } from '../../../maps/map.js';
import { Random } from '../../../util/random.js';
import type { PathBuffer } from '../../search/path.js';

const NEAR_OBSTACLE_ODDS = 20;

/** The lattice's spacing grows more slowly than the map, so a larger map also gets more waypoints. */
export function latticeSpacing(grid: Grid): number {
  return Math.max(2, Math.round(countOpenNodes(grid) ** (1 / 3) / 4));
}

/**
 * Places a waypoint at the centre of each lattice square, and one seeded sample that favours cells beside an
 * obstacle.
 */
export function placeWaypoints(grid: Grid, spacing: number): number[] {
  const { width, height, moves } = grid;
  const random = new Random(1);
  const unhindered = grid.movement.diagonal === null ? ORTHOGONAL_MOVES : ALL_MOVES;
  const waypoints = new Set<number>();
  for (let left = 0; left < width; left += spacing) {
    for (let top = 0; top < height; top += spacing) {
      const [centreX, centreY] = [left + (spacing >> 1), top + (spacing >> 1)];
      if (grid.cost(centreX, centreY) < Infinity) waypoints.add(centreX * height + centreY);
      let [sample, nearObstacle, odds] = [-1, 0, 0];
      for (let x = left; x < Math.min(width, left + spacing); x++) {
        for (let node = x * height + top; node < x * height + Math.min(height, top + spacing); node++) {
          if (moves[node] === 0) continue;
          const weight = moves[node] === unhindered ? 1 : NEAR_OBSTACLE_ODDS;
          nearObstacle += Number(weight > 1);
          odds += weight;
          if (random.below(odds) < weight) sample = node;
        }
      }
      // Open ground is well served by the lattice, so it seldom gets a sample.
      if (sample >= 0 && (nearObstacle > 0 || random.below(NEAR_OBSTACLE_ODDS) === 0)) waypoints.add(sample);
    }
  }
  return [...waypoints];
}

/**
 * Each open cell belongs to the waypoint that is fewest moves away, and stores its path there. The regions
 * make the roadmap complete: an area that sampling missed gets a waypoint, and a corridor gets a link.
 */
export class VoronoiRegions {
  /** A cell's owner is an index into `waypoints`, or -1 on a wall. */
  readonly owner: Int32Array;
  private readonly parent: Int32Array;

  constructor(
    grid: Grid,
    readonly waypoints: number[],
  ) {
    const owner = new Int32Array(grid.nodeCount).fill(-1);
    const parent = new Int32Array(grid.nodeCount);
    const queue = new Int32Array(grid.nodeCount);
    let [head, tail, current] = [0, 0, 0];
    const claim = (node: number, index: number, from: number): void => {
      owner[node] = index;
      parent[node] = from;
      queue[tail++] = node;
    };
    const visit = (next: number): void => {
      if (owner[next] < 0) claim(next, owner[current], current);
    };
    const flood = (): void => {
      while (head < tail) {
        current = queue[head++];
        grid.forEachSuccessor(current, visit);
      }
    };
    for (const [index, node] of waypoints.entries()) claim(node, index, node);
    flood();
    for (let node = 0; node < grid.nodeCount; node++) {
      if (owner[node] >= 0 || !grid.isOpen(node)) continue;
      claim(node, waypoints.push(node) - 1, node);
      flood();
    }
    this.owner = owner;
    this.parent = parent;
  }

  stepsToWaypoint(from: number): number {
    let steps = 0;
    for (let node = from; this.parent[node] !== node; node = this.parent[node]) steps++;
    return steps;
  }

  /** Appends the path from a cell to its waypoint, without the cell. */
  appendToWaypoint(from: number, pathBuffer: PathBuffer): void {
    for (let node = from; this.parent[node] !== node; node = this.parent[node])
      pathBuffer.push(this.parent[node]);
  }

  /** Appends the path from a cell's waypoint to the cell, without the waypoint. */
  appendFromWaypoint(to: number, pathBuffer: PathBuffer): void {
    const mark = pathBuffer.length;
    for (let node = to; this.parent[node] !== node; node = this.parent[node]) pathBuffer.push(node);
    pathBuffer.reverseFrom(mark);
  }
}
