import FlatQueue from 'flatqueue';
import type { Rules } from './rules.js';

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

  constructor(private readonly rules: Rules) {
    this.distance = new Float64Array(rules.nodeCount).fill(Infinity);
    this.touched = new Int32Array(rules.nodeCount);
  }

  /** Runs Dijkstra's algorithm, so no cost may be negative. With `inSteps`, every move costs 1. */
  leastCosts(start: number, goals: readonly number[], inSteps = false): number[] {
    const { rules, distance, touched, queue } = this;
    let touchedCount = 0;
    touched[touchedCount++] = start;
    distance[start] = 0;
    queue.clear();
    queue.push(start, 0);
    for (let known = 0; queue.length > 0; ) {
      while (known < goals.length && distance[goals[known]] <= (queue.peekValue() as number)) known++;
      if (known === goals.length) break;
      const soFar = queue.peekValue() as number;
      const node = queue.pop() as number;
      if (soFar > distance[node]) continue;
      for (let move = rules.listMoves(node) - 1; move >= 0; move--) {
        const next = rules.targets[move];
        const candidate = soFar + (inSteps ? 1 : rules.costs[move]);
        if (candidate >= distance[next]) continue;
        if (distance[next] === Infinity) touched[touchedCount++] = next;
        distance[next] = candidate;
        queue.push(next, candidate);
      }
    }
    const least = goals.map((goal) => distance[goal]);
    for (let index = 0; index < touchedCount; index++) distance[touched[index]] = Infinity;
    return least;
  }

  /**
   * Runs Bellman-Ford in rounds. Round `k` knows all paths of `k` edges, so one round too many means a
   * negative cycle.
   */
  leastCostWithNegatives(start: number, goal: number): PathCost {
    const { rules } = this;
    const distance = new Float64Array(rules.nodeCount).fill(Infinity);
    distance[start] = 0;
    const errors = new Float64Array(rules.nodeCount);
    let frontier = new Set([start]);
    for (let edges = 0; frontier.size > 0; edges++) {
      if (edges === rules.nodeCount) return { cost: -Infinity, error: 0 };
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
    return { cost: distance[goal], error: errors[goal] };
  }
}
