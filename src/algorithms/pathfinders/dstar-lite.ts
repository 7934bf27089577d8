// D* Lite (Koenig and Likhachev, 2002) repairs its last search after the map changes. It searches from the
// goal back to the agent, so a change near the agent invalidates little.

import type { DiscreteMap } from '../../maps/map.js';
import type { Answer } from '../../maps/types.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { edgeCosts } from '../search/bucket-queue.js';
import { directHeuristic, type Heuristic, ZeroHeuristic } from '../search/heuristics.js';
import { type Network, networkOf } from '../search/network.js';
import { SearchTree } from '../search/search-state.js';
import type { Algorithm, PathSearch } from './algorithm.js';

const NOT_QUEUED = -1;
/**
 * This factor replaces the second part of the paper's key: among equal keys, the node nearer the goal goes
 * first.
 */
const TIE_BREAK_FACTOR = 1 + 2 ** -36;
/** Keys within this factor of the start's key count as ties with it, and all ties must be resolved. */
const TIE_FACTOR = 1 + 1e-9;

/**
 * As in the paper, `g` is a node's accepted cost to the goal, and `rhs` is the best cost through its
 * successors. A node is queued while the two differ.
 */
class DStarLite implements PathSearch {
  readonly state: SearchTree;
  private readonly network: Network;
  private readonly heuristic: Heuristic;
  private readonly open = new BinaryHeap();
  private readonly g: Float64Array;
  private readonly rhs: Float64Array;
  private readonly queuedKey: Float64Array;
  private readonly stamps: Uint32Array;
  private generation = 0;
  private goal = 0;
  /** The key modifier (km) is added to new keys as the agent moves, so that old keys stay lower bounds. */
  private keyModifier = 0;

  constructor(private readonly map: DiscreteMap) {
    this.state = new SearchTree(map);
    this.network = networkOf(map);
    // The key modifier needs an estimate that is the same both ways, which one through portals is not.
    this.heuristic = map.features.portals ? new ZeroHeuristic() : directHeuristic(map);
    this.g = new Float64Array(map.nodeCount);
    this.rhs = new Float64Array(map.nodeCount);
    this.queuedKey = new Float64Array(map.nodeCount);
    this.stamps = new Uint32Array(map.nodeCount);
    // A graph lists its predecessors on first use, which is part of preparing.
    map.forEachPredecessor(0, () => {});
  }

  find(start: number, goal: number): Answer {
    this.generation++;
    this.goal = goal;
    this.keyModifier = 0;
    this.open.clear();
    this.heuristic.setGoal(start);
    return this.repair(start, [goal]);
  }

  repair(start: number, touched: readonly number[]): Answer {
    const { state, open, g, rhs, queuedKey } = this;
    this.keyModifier += this.heuristic.estimate(start);
    this.heuristic.setGoal(start);
    state.begin(start);
    this.initialise(start);
    for (const node of touched) this.updateVertex(node);

    while (open.size > 0) {
      const node = open.pop();
      const key = open.poppedKey;
      if (key !== queuedKey[node]) continue;
      if (g[start] === rhs[start] && key > this.calculateKey(start) * TIE_FACTOR) {
        open.push(node, key);
        break;
      }
      queuedKey[node] = NOT_QUEUED;
      if (key >= this.calculateKey(node)) {
        state.expanded++;
        state.observer?.settled(node);
        g[node] = g[node] > rhs[node] ? rhs[node] : Infinity;
        this.map.forEachPredecessor(node, this.updateVertex);
      }
      this.requeue(node);
    }
    return g[start] === Infinity ? state.failure() : this.extractPath(start);
  }

  private readonly updateVertex = (node: number): void => {
    this.initialise(node);
    const before = this.rhs[node];
    this.rhs[node] = 0;
    const successor = node === this.goal ? node : this.bestSuccessor(node);
    if (this.rhs[node] < before) this.state.observer?.reached(node, successor, this.rhs[node]);
    this.requeue(node);
  };

  /** Sets the node's `rhs`, and returns the successor that gives it. */
  private bestSuccessor(node: number): number {
    const { network, g, stamps, generation } = this;
    let [minCost, best] = [Infinity, -1];
    for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
      const next = network.target(node, edge);
      this.state.relaxations++;
      if (next === node || stamps[next] !== generation) continue;
      const cost = network.cost(edge, next) + g[next];
      if (cost < minCost) [minCost, best] = [cost, next];
    }
    this.rhs[node] = minCost;
    return best;
  }

  private requeue(node: number): void {
    const key = this.g[node] === this.rhs[node] ? NOT_QUEUED : this.calculateKey(node);
    if (key !== NOT_QUEUED && key !== this.queuedKey[node]) this.open.push(node, key);
    this.queuedKey[node] = key;
  }

  private calculateKey(node: number): number {
    return (
      Math.min(this.g[node], this.rhs[node]) * TIE_BREAK_FACTOR +
      this.heuristic.estimate(node) +
      this.keyModifier
    );
  }

  private initialise(node: number): void {
    if (this.stamps[node] === this.generation) return;
    this.stamps[node] = this.generation;
    this.g[node] = this.rhs[node] = Infinity;
    this.queuedKey[node] = NOT_QUEUED;
  }

  private extractPath(start: number): Answer {
    const { state } = this;
    for (let node = start; node !== this.goal; ) {
      const next = this.bestSuccessor(node);
      state.parent[next] = node;
      node = next;
    }
    return state.answer(this.goal);
  }
}

/** On a cycle that costs nothing, or next to nothing, nodes would keep each other's stale costs alive. */
function whyNoDStarLite(map: DiscreteMap): string | undefined {
  const costs = edgeCosts(map);
  let [minCost, maxCost] = [Infinity, 0];
  for (let edge = 0, node = 0; edge < costs.length; edge++) {
    while (map.type === 'graph' && map.data.firstEdge[node + 1] <= edge) node++;
    if (costs[edge] === 0 && map.type === 'graph' && map.data.targets[edge] === node) continue;
    [minCost, maxCost] = [Math.min(minCost, costs[edge]), Math.max(maxCost, costs[edge])];
  }
  return minCost > maxCost * 1e-9
    ? undefined
    : 'every edge must cost more than zero, and more than a billionth of the dearest';
}

export const dstarLite: Algorithm = {
  id: 'dstar-lite',
  guarantee: 'optimal',
  followsChanges: true,
  unsupported: whyNoDStarLite,
  open: (map: DiscreteMap): PathSearch => new DStarLite(map),
};
