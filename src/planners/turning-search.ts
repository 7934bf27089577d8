import type { AnyMap } from '../model/map.js';
import { BucketQueue, chooseBuckets } from '../search/bucket-queue.js';
import { Network } from '../search/network.js';
import { SearchState } from '../search/search-state.js';
import { NearestTarget } from './nearest-target.js';

/** RDMO's A*: it heads for all its targets at once, and a step after a turn through θ weighs 1 + (θ/π)² times its length. */
export class TurningSearch {
  readonly state: SearchState;
  private readonly network: Network;
  private readonly nearest: NearestTarget;
  private readonly open: BucketQueue;
  private readonly isTarget: Uint8Array;
  /** In half turns; NaN where there is none, which counts as going straight. */
  private readonly edgeHeadings: Float32Array;
  private readonly nodeHeadings: Float32Array;

  constructor(
    map: AnyMap,
    private readonly turnWeight = 1,
  ) {
    const { width, maxIncrement } = chooseBuckets(map, true);
    this.network = new Network(map);
    this.state = new SearchState(map);
    this.nearest = new NearestTarget(map);
    // Turns make keys fractional, and can double a step.
    this.open = new BucketQueue({ width, maxIncrement: 2 * maxIncrement, sorted: true });
    this.isTarget = new Uint8Array(map.nodeCount);
    this.edgeHeadings = edgeHeadings(map, this.network);
    this.nodeHeadings = new Float32Array(map.nodeCount);
  }

  /** Returns the target that it reaches first, or -1. With `carriesOn`, it sets off facing as it last arrived at `start`. */
  reachAny(start: number, targets: readonly number[], carriesOn: boolean): number {
    if (!carriesOn) this.nodeHeadings[start] = Number.NaN;
    this.nearest.aimAt(targets);
    for (const target of targets) this.isTarget[target] = 1;
    const reached = this.search(start);
    for (const target of targets) this.isTarget[target] = 0;
    return reached;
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
        const swing = Math.abs(edgeHeadings[edge] - nodeHeadings[node]);
        const turn = swing > 0 ? 1 - Math.abs(1 - swing) : 0;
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

function edgeHeadings(map: AnyMap, network: Network): Float32Array {
  if (map.type === 'grid') return Float32Array.from(network.directions, (direction) => direction / 4);
  const { firstEdge, targets, coordinates } = map.data;
  const headings = new Float32Array(targets.length).fill(Number.NaN);
  for (let node = 0; coordinates !== null && node < map.nodeCount; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const dx = coordinates[2 * targets[edge]] - coordinates[2 * node];
      const dy = coordinates[2 * targets[edge] + 1] - coordinates[2 * node + 1];
      if (dx !== 0 || dy !== 0) headings[edge] = Math.atan2(dy, dx) / Math.PI;
    }
  }
  return headings;
}
