// The RDMO paper names a Pareto version of RTAA* as future work, and does not define it. In our reading, RTAA*
// chooses where each step ends, and a search on both length and turns chooses the way there.

import type { DiscreteMap } from '../../maps/map.js';
import type { ParameterTable } from '../../util/parameters.js';
import { LOOKAHEAD_PARAMETER, RealTimeWalk } from '../pathfinders/real-time/walk.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { edgeCosts } from '../search/bucket-queue.js';
import type { PathBuffer } from '../search/path.js';
import { edgeHeadings, turnBetween } from '../search/turns.js';
import { GreedyTour, type LegFinder } from './greedy.js';
import { NearestTargetHeuristic } from './nearest-target.js';

export const PARETO_PARAMETERS: ParameterTable = {
  lookahead: { ...LOOKAHEAD_PARAMETER, help: 'Vertices to expand in each step' },
  turn: { default: 2, min: 0, max: 1e6, help: 'What a turn weighs, in mean moves' },
};

/** A turn is a change of heading of over 30°, as in a tour's `turns`. */
const LEAST_TURN = 1 / 6;

/** A label is one way from the unit to a node. */
interface Label {
  readonly node: number;
  readonly length: number;
  readonly turns: number;
  readonly heading: number;
  readonly parent: Label | null;
  /** The labels of one node form a list. */
  readonly sibling: Label | null;
  isBeaten: boolean;
}

export class ParetoTour extends GreedyTour {
  constructor(map: DiscreteMap, lookahead: number, turn: number) {
    super(map, new ParetoWalk(map, new NearestTargetHeuristic(map), lookahead, turn));
  }
}

class ParetoWalk extends RealTimeWalk implements LegFinder {
  private readonly headings: Float32Array;
  private readonly turnCost: number;
  private heading = Number.NaN;
  private readonly labels: Label[] = [];
  /** Each node has the index of its latest label here. An index left by an earlier step names another node's, or none. */
  private readonly latest: Int32Array;
  private readonly queue = new BinaryHeap();

  constructor(
    map: DiscreteMap,
    private readonly nearest: NearestTargetHeuristic,
    lookahead: number,
    turn: number,
  ) {
    super(map, nearest, lookahead);
    const costs = edgeCosts(map);
    this.headings = edgeHeadings(map);
    this.turnCost = (turn * costs.reduce((sum, cost) => sum + cost, 0)) / Math.max(1, costs.length);
    this.latest = new Int32Array(map.nodeCount);
  }

  findLeg(start: number, targets: readonly number[], isFirst: boolean): PathBuffer | null {
    if (isFirst) this.heading = Number.NaN;
    this.nearest.setGoals(targets);
    return this.walkToAny(start, targets);
  }

  protected override moveTo(end: number): void {
    const { path } = this;
    const chosen = this.bestWay(path.nodes[path.length - 1], end);
    const mark = path.length;
    for (let label = chosen; label.parent !== null; label = label.parent) path.push(label.node);
    path.reverseFrom(mark);
    this.heading = chosen.heading;
  }

  /** Searches the nodes that the lookahead reached, and returns the label of `end` that weighs least. */
  private bestWay(start: number, end: number): Label {
    const { network, state, estimates, headings, labels, queue, turnCost } = this;
    labels.length = 0;
    queue.clear();
    this.offer(start, 0, 0, this.heading, null);
    let best: Label | undefined;
    let leastWeight = Infinity;
    while (queue.size > 0) {
      const label = labels[queue.pop()];
      const { node, length, turns } = label;
      // The estimates are consistent, so no way on from here can weigh less than this.
      const weight = length + (estimates[node] - estimates[end]) + turnCost * turns;
      if (label.isBeaten || weight >= leastWeight) continue;
      if (node === end) {
        best = label;
        leastWeight = weight;
      }
      if (node === end || this.isGoal[node] === 1) continue;
      state.settle(node);
      for (let edge = network.firstEdge(node), last = network.endEdge(node); edge < last; edge++) {
        const next = network.target(node, edge);
        state.relaxations++;
        if (next === node || !state.isReached(next)) continue;
        // A portal has no heading.
        const heading = edge < headings.length ? headings[edge] : Number.NaN;
        const isTurn = turnBetween(label.heading, heading) > LEAST_TURN;
        this.offer(next, length + network.cost(edge, next), turns + Number(isTurn), heading, label);
      }
    }
    return best as Label;
  }

  /** Keeps a new label unless another beats it. Labels that tie on both counts all stay, if their headings differ. */
  private offer(node: number, length: number, turns: number, heading: number, parent: Label | null): void {
    const { labels, latest } = this;
    const sibling = labels[latest[node]]?.node === node ? labels[latest[node]] : null;
    for (let other = sibling; other !== null; other = other.sibling) {
      const isTie = other.length === length && other.turns === turns;
      if (isTie && !Object.is(other.heading, heading)) continue;
      if (other.length <= length && other.turns <= turns) return;
      if (length <= other.length && turns <= other.turns) other.isBeaten = true;
    }
    latest[node] = labels.push({ node, length, turns, heading, parent, sibling, isBeaten: false }) - 1;
    this.queue.push(latest[node], length + this.estimates[node]);
  }
}
