// Landmarks give a differential heuristic (ALT; Goldberg and Harrelson, 2005): no path from a to b is shorter
// than |d(L, a) − d(L, b)|, for any landmark L. Under no-cut every jump point is a corner, so only corners
// need their distances stored.

import type { Adjacency } from '../../../maps/graph.js';
import type { Grid } from '../../../maps/grid.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import { buildSubgoalGraph, CornerScanner, type Corners, tabulateClearances } from '../subgoal-graph.js';

export type LandmarkIndex = {
  readonly clearances: Int16Array;
  /** Each corner has a row of its distances from the landmarks. */
  readonly distances: Float64Array;
};

/**
 * Each landmark is the corner farthest from the earlier landmarks, within the component that has the most
 * corners.
 */
export function placeLandmarks(grid: Grid, corners: Corners, stored: number): LandmarkIndex {
  const clearances = tabulateClearances(grid, corners);
  const graph = buildSubgoalGraph(corners, new CornerScanner(grid, clearances));
  const count = corners.nodes.length;
  const distances = new Float64Array(stored * count);
  const fromLandmark = new Float64Array(count);
  const open = new BinaryHeap();
  const nearest = new Float64Array(count).fill(Infinity);
  if (count > 0) flood(graph, cornerInLargestComponent(graph), nearest, open);
  for (let landmark = 0; landmark < stored && count > 0; landmark++) {
    flood(graph, farthestIn(nearest), fromLandmark.fill(Infinity), open);
    for (let corner = 0; corner < count; corner++) {
      distances[stored * corner + landmark] = fromLandmark[corner];
      nearest[corner] =
        landmark === 0 ? fromLandmark[corner] : Math.min(nearest[corner], fromLandmark[corner]);
    }
  }
  return { clearances, distances };
}

/** Runs Dijkstra's algorithm. `distance` must be `Infinity` at every corner that the source can reach. */
function flood(
  { firstEdge, targets, weights }: Adjacency,
  source: number,
  distance: Float64Array,
  open: BinaryHeap,
): void {
  distance[source] = 0;
  open.clear();
  open.push(source, 0);
  while (open.size > 0) {
    const corner = open.pop();
    const nodeDistance = distance[corner];
    if (open.poppedKey > nodeDistance) continue;
    for (let edge = firstEdge[corner]; edge < firstEdge[corner + 1]; edge++) {
      const candidate = nodeDistance + weights[edge];
      if (candidate >= distance[targets[edge]]) continue;
      distance[targets[edge]] = candidate;
      open.push(targets[edge], candidate);
    }
  }
}

function cornerInLargestComponent({ firstEdge, targets }: Adjacency): number {
  const count = firstEdge.length - 1;
  const isSeen = new Uint8Array(count);
  const queue = new Int32Array(count);
  let best = 0;
  let bestSize = 0;
  for (let first = 0; first < count; first++) {
    if (isSeen[first]) continue;
    isSeen[first] = 1;
    queue[0] = first;
    let size = 1;
    for (let head = 0; head < size; head++) {
      for (let edge = firstEdge[queue[head]]; edge < firstEdge[queue[head] + 1]; edge++) {
        if (isSeen[targets[edge]] === 0) queue[size++] = targets[edge];
        isSeen[targets[edge]] = 1;
      }
    }
    if (size <= bestSize) continue;
    best = first;
    bestSize = size;
  }
  return best;
}

function farthestIn(distance: Float64Array): number {
  let farthest = -1;
  for (let corner = 0; corner < distance.length; corner++)
    if (distance[corner] < Infinity && (farthest < 0 || distance[corner] > distance[farthest]))
      farthest = corner;
  return farthest;
}

/**
 * The landmarks give a consistent estimate for corners. Distances are `Infinity` outside the landmarks'
 * component, so the estimate is `Infinity` if only one endpoint is inside, and 0 if neither is.
 */
export class Landmarks {
  /**
   * `computeEstimate` stores its result here, because V8 would allocate a fraction returned from a real call.
   */
  estimate = 0;
  private readonly scanner: CornerScanner;
  private readonly indexOfNode: Int32Array;
  private readonly distances: Float64Array;
  /** The chosen landmarks are those that give the best estimate at the start. */
  private readonly chosen: Int32Array;
  private readonly toGoal: Float64Array;
  /** `choose` keeps each stored landmark's estimate here. */
  private readonly gaps: Float64Array;
  private goal = 0;
  private hasChosen = false;

  constructor(
    grid: Grid,
    { indexOfNode }: Corners,
    { clearances, distances }: LandmarkIndex,
    stored: number,
    active: number,
  ) {
    this.scanner = new CornerScanner(grid, clearances);
    this.indexOfNode = indexOfNode;
    this.distances = distances;
    this.chosen = new Int32Array(Math.min(active, stored));
    this.toGoal = new Float64Array(this.chosen.length);
    this.gaps = new Float64Array(stored);
  }

  setGoal(goal: number): void {
    this.goal = goal;
    this.hasChosen = false;
  }

  computeEstimate(corner: number): void {
    const { distances, toGoal, chosen } = this;
    const row = this.gaps.length * corner;
    this.estimate = 0;
    if (!this.hasChosen) this.choose(row);
    for (let slot = 0; slot < chosen.length; slot++) {
      const gap = Math.abs(distances[row + chosen[slot]] - toGoal[slot]);
      if (gap > this.estimate) this.estimate = gap;
    }
  }

  /**
   * Any choice of landmarks is correct, so the first corner reached stands in for the start, and a corner
   * near the goal stands in for the goal.
   */
  private choose(startRow: number): void {
    const { scanner, distances, indexOfNode, gaps, chosen, goal } = this;
    scanner.scanFrom(goal);
    const goalRow = scanner.count === 0 ? startRow : gaps.length * indexOfNode[scanner.found[0]];
    for (let landmark = 0; landmark < gaps.length; landmark++)
      gaps[landmark] = Math.abs(distances[startRow + landmark] - distances[goalRow + landmark]);
    for (let slot = 0; slot < chosen.length; slot++) {
      let best = 0;
      for (let landmark = 1; landmark < gaps.length; landmark++)
        if (gaps[landmark] > gaps[best]) best = landmark;
      gaps[best] = -1;
      chosen[slot] = best;
    }
    this.locateGoal();
    this.hasChosen = true;
  }

  /**
   * A shortest path from a landmark passes one of the corners that the scan from the goal found. A goal that
   * is itself the landmark gets the distance to its nearest corner and back, which only lowers the estimates.
   */
  private locateGoal(): void {
    const { scanner, distances, indexOfNode, chosen, toGoal, gaps } = this;
    for (let slot = 0; slot < chosen.length; slot++) {
      let nearest = Infinity;
      for (let index = 0; index < scanner.count; index++) {
        const candidate =
          distances[gaps.length * indexOfNode[scanner.found[index]] + chosen[slot]] + scanner.costs[index];
        if (candidate < nearest) nearest = candidate;
      }
      toGoal[slot] = nearest;
    }
  }
}
