import type { DiscreteMap } from '../../maps/map.js';
import { admissibleWeights, Heuristic, leastCostPerLength } from '../search/heuristics.js';

/** This heuristic gives the least of `astar`'s estimates to several targets. */
export class NearestTargetHeuristic extends Heuristic {
  private readonly coordinates: Float64Array | null = null;
  private readonly height: number = 0;
  private readonly major: number = 0;
  private readonly minor: number = 0;
  /** The array holds each target's x and y, interleaved. */
  private points = new Float64Array();

  constructor(private readonly map: DiscreteMap) {
    super();
    if (map.type === 'grid') {
      this.height = map.height;
      ({ major: this.major, minor: this.minor } = admissibleWeights(map));
    } else if (map.data.coordinates !== null) {
      this.coordinates = map.data.coordinates;
      this.major = leastCostPerLength(map, map.data.coordinates);
    }
  }

  setGoal(goal: number): void {
    this.setGoals([goal]);
  }

  setGoals(targets: readonly number[]): void {
    const { map, coordinates } = this;
    const pointOf = (node: number): readonly number[] =>
      map.type === 'grid' ? map.placeOf(node) : [...(coordinates?.subarray(2 * node, 2 * node + 2) ?? [])];
    this.points = Float64Array.from(targets.flatMap(pointOf));
  }

  protected compute(node: number): void {
    const { coordinates, points, height, major, minor } = this;
    let least = Infinity;
    if (coordinates !== null) {
      const x = coordinates[2 * node];
      const y = coordinates[2 * node + 1];
      for (let at = 0; at < points.length; at += 2) {
        const squared = (points[at] - x) * (points[at] - x) + (points[at + 1] - y) * (points[at + 1] - y);
        if (squared < least) least = squared;
      }
      this.value = major * Math.sqrt(least);
    } else if (height > 0) {
      const x = (node / height) | 0;
      for (let at = 0; at < points.length; at += 2) {
        const dx = Math.abs(points[at] - x);
        const dy = Math.abs(points[at + 1] - (node - x * height));
        const estimate = dx > dy ? major * dx + minor * dy : major * dy + minor * dx;
        if (estimate < least) least = estimate;
      }
      this.value = least;
    }
  }
}
