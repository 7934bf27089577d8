// RDMO builds a pickup-and-delivery tour greedily. Each leg is one A* search that heads for all the open
// targets at once and penalises turns.

import type { DiscreteMap } from '../../maps/map.js';
import { BucketQueue, chooseBuckets } from '../search/bucket-queue.js';
import { type Network, networkOf } from '../search/network.js';
import type { PathBuffer } from '../search/path.js';
import { SearchState } from '../search/search-state.js';
import { edgeHeadings, turnBetween } from '../search/turns.js';
import { GreedyTour, type LegFinder } from './greedy.js';
import { NearestTargetHeuristic } from './nearest-target.js';

export class Rdmo extends GreedyTour {
  constructor(map: DiscreteMap, turnWeight?: number) {
    super(map, new TurnPenaltySearch(map, turnWeight));
  }
}

/**
 * RDMO's A* heads for all its targets at once. A step after a turn through θ weighs 1 + (θ/π)² times its
 * length.
 */
class TurnPenaltySearch implements LegFinder {
  readonly state: SearchState;
  private readonly network: Network;
  private readonly nearest: NearestTargetHeuristic;
  private readonly open: BucketQueue;
  private readonly isTarget: Uint8Array;
  private readonly edgeHeadings: Float32Array;
  private readonly nodeHeadings: Float32Array;

  constructor(
    map: DiscreteMap,
    private readonly turnWeight = 1,
  ) {
    const { width, maxIncrement } = chooseBuckets(map, true);
    this.network = networkOf(map);
    this.state = new SearchState(map);
    this.nearest = new NearestTargetHeuristic(map);
    // Turns make keys fractional, and can double the weight of a step.
    this.open = new BucketQueue({ width, maxIncrement: 2 * maxIncrement, sorted: true });
    this.isTarget = new Uint8Array(map.nodeCount);
    this.edgeHeadings = edgeHeadings(map);
    this.nodeHeadings = new Float32Array(map.nodeCount);
  }

  /** A later leg starts with the heading with which the last one arrived. */
  findLeg(start: number, targets: readonly number[], isFirst: boolean): PathBuffer | null {
    if (isFirst) this.nodeHeadings[start] = Number.NaN;
    this.nearest.setGoals(targets);
    for (const target of targets) this.isTarget[target] = 1;
    const reached = this.search(start);
    for (const target of targets) this.isTarget[target] = 0;
    return reached < 0 ? null : this.state.pathTo(reached);
  }

  private search(start: number): number {
    const { network, state, open, nearest, isTarget, edgeHeadings, nodeHeadings, turnWeight } = this;
    state.begin(start);
    open.clear();
    open.firstKey = nearest.estimate(start);
    open.push(start, open.firstKey);
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      state.settle(node);
      if (isTarget[node] === 1) return node;

      for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
        const next = network.target(node, edge);
        state.relaxations++;
        if (state.isSettled(next)) continue;
        const turn = turnBetween(nodeHeadings[node], edgeHeadings[edge]);
        const distance = state.distance[node] + network.cost(edge, next) * (1 + turnWeight * turn * turn);
        if (!state.improves(next, distance)) continue;
        state.distance[next] = distance;
        state.reach(next, node);
        nodeHeadings[next] = edgeHeadings[edge];
        open.push(next, distance + nearest.estimate(next));
      }
    }
    return -1;
  }
}
