import FlatQueue from 'flatqueue';
import type { Moves } from './rules.js';

/** `error` bounds how far rounding may have moved a plain sum of the path's moves from `cost`. */
export interface PathCost {
  readonly cost: number;
  readonly error: number;
}

/**
 * Returns a generous bound on the error of one addition. Where terms cancel, the error follows their size,
 * not the sum's.
 */
export function roundingError(sum: number, term: number): number {
  return 1e-14 * (Math.abs(sum) + Math.abs(term));
}

/**
 * The reference search finds the true optimum in the plainest way: with no heuristic, no rounded costs, and a
 * library's queue. A cost is `Infinity` if there is no path, and `-Infinity` if the start reaches a negative
 * cycle.
 */
export class ReferenceSearch {
  private readonly distance: Float64Array;
  private readonly touched: Int32Array;
  private readonly queue = new FlatQueue<number>();

  constructor(private readonly rules: Moves) {
    this.distance = new Float64Array(rules.nodeCount).fill(Infinity);
    this.touched = new Int32Array(rules.nodeCount);
  }

  /** With `inSteps`, every move costs 1. */
  leastCosts(start: number, goals: readonly number[], inSteps = false): number[] {
    const least = new Map(goals.map((goal) => [goal, Infinity]));
    let unknown = least.size;
    if (unknown > 0)
      this.flood(start, inSteps, (node, cost) => {
        if (!least.has(node)) return false;
        least.set(node, cost);
        return --unknown === 0;
      });
    return goals.map((goal) => least.get(goal) as number);
  }

  /** Visits the nodes from the cheapest on, until `visit` returns true. This is Dijkstra's algorithm, so no cost may be negative. */
  flood(start: number, inSteps: boolean, visit: (node: number, cost: number) => boolean): void {
    const { rules, distance, touched, queue } = this;
    let touchedCount = 0;
    touched[touchedCount++] = start;
    distance[start] = 0;
    queue.clear();
    queue.push(start, 0);
    while (queue.length > 0) {
      const soFar = queue.peekValue() as number;
      const node = queue.pop() as number;
      if (soFar > distance[node]) continue;
      if (visit(node, soFar)) break;
      for (let move = rules.listMoves(node) - 1; move >= 0; move--) {
        const next = rules.targets[move];
        const candidate = soFar + (inSteps ? 1 : rules.costs[move]);
        if (candidate >= distance[next]) continue;
        if (distance[next] === Infinity) touched[touchedCount++] = next;
        distance[next] = candidate;
        queue.push(next, candidate);
      }
    }
    for (let index = 0; index < touchedCount; index++) distance[touched[index]] = Infinity;
  }

  /**
   * Runs Bellman-Ford in rounds. Round `k` knows all paths of `k` edges, so one round too many means a
   * negative cycle.
   */
  leastCostsWithNegatives(start: number): (goal: number) => PathCost {
    const { rules } = this;
    const distance = new Float64Array(rules.nodeCount).fill(Infinity);
    distance[start] = 0;
    const errors = new Float64Array(rules.nodeCount);
    let frontier = new Set([start]);
    for (let edges = 0; frontier.size > 0; edges++) {
      if (edges === rules.nodeCount) return () => ({ cost: -Infinity, error: 0 });
      const improved = new Set<number>();
      for (const node of frontier) {
        for (let move = rules.listMoves(node) - 1; move >= 0; move--) {
          const next = rules.targets[move];
          const cost = rules.costs[move];
          const error = roundingError(distance[node], cost);
          if (distance[node] + cost + error >= distance[next]) continue;
          distance[next] = distance[node] + cost;
          errors[next] = errors[node] + error;
          improved.add(next);
        }
      }
      frontier = improved;
    }
    return (goal) => ({ cost: distance[goal], error: errors[goal] });
  }
}
