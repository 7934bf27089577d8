import { WALL } from '../../../maps/mesh/mesh-data.js';
import type { Point } from '../../../maps/types.js';
import { ReferenceSearch } from '../reference-search.js';
import type { Moves } from '../rules.js';
import { Corners } from './corners.js';
import { distance, type Polygons } from './polygons.js';
import { findObstruction } from './walk.js';

/** An end is joined to each corner that it sees, at the distance in `corners`. */
interface End {
  readonly point: Point;
  readonly corners: ReadonlyMap<number, number>;
}

/**
 * The graph's nodes are a mesh's corners, then a route's start, then its goal. A move costs its length less how much
 * nearer it comes to the goal. That keeps the shortest path, and makes the reference search head for the goal.
 */
export class VisibilityGraph implements Moves {
  readonly nodeCount: number;
  readonly targets: Int32Array;
  readonly costs: Float64Array;
  private readonly corners: Corners;
  private readonly regions: Int32Array;
  private readonly search: ReferenceSearch;
  private ends: { readonly start: End; readonly goal: End } | undefined;

  constructor(private readonly polygons: Polygons) {
    this.corners = new Corners(polygons);
    this.regions = labelRegions(polygons);
    this.nodeCount = this.corners.all.length + 2;
    this.targets = new Int32Array(this.nodeCount);
    this.costs = new Float64Array(this.nodeCount);
    this.search = new ReferenceSearch(this);
  }

  /** Returns the length of the shortest path, which is `Infinity` if there is none. */
  leastCost(start: Point, goal: Point): number {
    const { polygons, corners, regions, nodeCount } = this;
    const atStart = polygons.atEnd(start);
    const atGoal = polygons.atEnd(goal);
    if (!atStart.some((one) => atGoal.some((other) => regions[one] === regions[other]))) return Infinity;
    const straight = distance(start, goal);
    if (!findObstruction(polygons, [start, goal], () => polygons.tolerance, goal)) return straight;
    this.ends = {
      start: { point: start, corners: corners.distancesFrom(start, atStart) },
      goal: { point: goal, corners: corners.distancesFrom(goal, atGoal) },
    };
    return straight + this.search.leastCosts(nodeCount - 2, [nodeCount - 1])[0];
  }

  listMoves(node: number): number {
    const { corners, targets, costs, nodeCount } = this;
    const { start, goal } = this.ends as NonNullable<typeof this.ends>;
    const isStart = node === nodeCount - 2;
    const here = isStart ? start.point : corners.all[node].point;
    const toGoal = distance(here, goal.point);
    let count = 0;
    const add = (target: number, point: Point, length = distance(here, point)): void => {
      targets[count] = target;
      costs[count++] = Math.max(0, length + distance(point, goal.point) - toGoal);
    };
    if (isStart) for (const [next, length] of start.corners) add(next, corners.all[next].point, length);
    else for (const next of corners.neighboursOf(node)) add(next, corners.all[next].point);
    if (goal.corners.has(node)) add(nodeCount - 1, goal.point, goal.corners.get(node));
    return count;
  }
}

/** Without these labels, a route that has no path would have every corner of its region looked from. */
function labelRegions(polygons: Polygons): Int32Array {
  const regions = new Int32Array(polygons.count).fill(-1);
  for (let first = 0; first < polygons.count; first++) {
    const waiting = [first];
    for (const polygon of waiting) {
      if (polygon === WALL || regions[polygon] >= 0) continue;
      regions[polygon] = first;
      for (const edge of polygons.edgesOf(polygon)) waiting.push(polygons.data.adjacent[edge]);
    }
  }
  return regions;
}
