import type { Answer } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { edgeCosts } from '../search/bucket-queue.js';
import { defaultHeuristic, type Heuristic } from '../search/heuristics.js';
import { Network } from '../search/network.js';
import { SearchTree } from '../search/search-state.js';
import type { Algorithm, Search } from './algorithm.js';

const NOT_QUEUED = -1;
/** Stands in for the second part of D* Lite's key: among equals, the node nearer the goal goes first. */
const GOAL_FIRST = 1 + 2 ** -36;
/** Keys this close to the start's count as ties with it, which must all be resolved. */
const TIE = 1 + 1e-9;

/**
 * Koenig and Likhachev's D* Lite. It searches from the goal back to the agent, so a change near the agent spoils
 * little. `settled` (g) is a node's accepted cost to the goal, and `offered` (rhs) the best that its successors
 * offer; a node is queued while the two differ.
 */
class DStarLite implements Search {
  readonly state: SearchTree;
  private readonly network: Network;
  private readonly heuristic: Heuristic;
  private readonly open = new BinaryHeap();
  private readonly settled: Float64Array;
  private readonly offered: Float64Array;
  private readonly queuedKey: Float64Array;
  private readonly stamps: Uint32Array;
  private generation = 0;
  private goal = 0;
  /** Added to new keys as the agent moves, so that old ones stay lower bounds (km). */
  private keyOffset = 0;

  constructor(private readonly map: AnyMap) {
    this.state = new SearchTree(map);
    this.network = new Network(map);
    this.heuristic = defaultHeuristic(map);
    this.settled = new Float64Array(map.nodeCount);
    this.offered = new Float64Array(map.nodeCount);
    this.queuedKey = new Float64Array(map.nodeCount);
    this.stamps = new Uint32Array(map.nodeCount);
    // A graph finds its predecessors on first use, which must be before any edge is closed.
    map.forEachPredecessor(0, () => {});
  }

  find(start: number, goal: number): Answer {
    this.generation++;
    this.goal = goal;
    this.keyOffset = 0;
    this.open.clear();
    this.heuristic.setGoal(start);
    return this.repair(start, [goal]);
  }

  repair(start: number, touched: readonly number[]): Answer {
    const { state, open, settled, offered, queuedKey } = this;
    this.keyOffset += this.heuristic.estimate(start);
    this.heuristic.setGoal(start);
    state.begin(start);
    this.visit(start);
    for (const node of touched) this.update(node);

    while (open.size > 0) {
      const node = open.pop();
      const key = open.poppedKey;
      if (key !== queuedKey[node]) continue;
      if (settled[start] === offered[start] && key > this.keyOf(start) * TIE) {
        open.push(node, key);
        break;
      }
      queuedKey[node] = NOT_QUEUED;
      if (key >= this.keyOf(node)) {
        state.expanded++;
        state.observer?.settled(node);
        settled[node] = settled[node] > offered[node] ? offered[node] : Infinity;
        this.map.forEachPredecessor(node, this.update);
      }
      this.requeue(node);
    }
    return settled[start] === Infinity ? state.failure() : this.descend(start);
  }

  private readonly update = (node: number): void => {
    this.visit(node);
    const before = this.offered[node];
    this.offered[node] = 0;
    const successor = node === this.goal ? node : this.bestSuccessor(node);
    if (this.offered[node] < before) this.state.observer?.reached(node, successor, this.offered[node]);
    this.requeue(node);
  };

  /** Sets what the node is offered, and returns the successor that offers it. */
  private bestSuccessor(node: number): number {
    const { network, settled, stamps, generation } = this;
    let [least, best] = [Infinity, -1];
    for (let edge = network.firstEdge(node), end = network.endEdge(node); edge < end; edge++) {
      const next = network.target(node, edge);
      this.state.relaxations++;
      if (next === node || stamps[next] !== generation) continue;
      const cost = network.cost(edge, next) + settled[next];
      if (cost < least) [least, best] = [cost, next];
    }
    this.offered[node] = least;
    return best;
  }

  private requeue(node: number): void {
    const key = this.settled[node] === this.offered[node] ? NOT_QUEUED : this.keyOf(node);
    if (key !== NOT_QUEUED && key !== this.queuedKey[node]) this.open.push(node, key);
    this.queuedKey[node] = key;
  }

  private keyOf(node: number): number {
    return (
      Math.min(this.settled[node], this.offered[node]) * GOAL_FIRST +
      this.heuristic.estimate(node) +
      this.keyOffset
    );
  }

  private visit(node: number): void {
    if (this.stamps[node] === this.generation) return;
    this.stamps[node] = this.generation;
    this.settled[node] = this.offered[node] = Infinity;
    this.queuedKey[node] = NOT_QUEUED;
  }

  private descend(start: number): Answer {
    const { state } = this;
    for (let node = start; node !== this.goal; ) {
      const next = this.bestSuccessor(node);
      state.parent[next] = node;
      node = next;
    }
    return state.answer(this.goal);
  }
}

/** Round a loop that costs nothing, or next to nothing, nodes would keep each other's stale costs alive. */
function whyNoRepair(map: AnyMap): string | undefined {
  const costs = edgeCosts(map);
  let [least, most] = [Infinity, 0];
  for (let edge = 0, node = 0; edge < costs.length; edge++) {
    while (map.type === 'graph' && map.data.firstEdge[node + 1] <= edge) node++;
    if (costs[edge] === 0 && map.type === 'graph' && map.data.targets[edge] === node) continue;
    [least, most] = [Math.min(least, costs[edge]), Math.max(most, costs[edge])];
  }
  return least > most * 1e-9
    ? undefined
    : 'every edge must cost more than zero, and more than a billionth of the dearest';
}

export const dstarLite: Algorithm = {
  id: 'dstar-lite',
  guarantee: 'optimal',
  followsChanges: true,
  unsupported: whyNoRepair,
  open: (map: AnyMap): Search => new DStarLite(map),
};
