// Real-Time Adaptive A* (Koenig and Likhachev, 2006) walks in steps. Each step searches a fixed number of vertices
// ahead, raises their estimates by what it has seen, and moves to the most promising vertex beyond them.

import type { DiscreteMap } from '../../../maps/map.js';
import type { Parameter } from '../../../util/parameters.js';
import { doubled, INITIAL_CAPACITY } from '../../search/arrays.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import type { Heuristic } from '../../search/heuristics.js';
import { type Network, networkOf } from '../../search/network.js';
import { PathBuffer } from '../../search/path.js';
import { SearchState } from '../../search/search-state.js';
import { GoalScout } from './scout.js';

export const LOOKAHEAD_PARAMETER: Parameter = { default: 256, min: 1, max: 1e9, integer: true };

/**
 * Estimates rise slowly where moves are nearly free, and not at all where they are free. So a walk that has made
 * this many moves for each node of the map, or this many in all, ends with a step of unlimited lookahead.
 */
const MAX_MOVES_PER_NODE = 64;
const MAX_MOVES = 4e6;

const UNKNOWN = -1;

export class RealTimeWalk {
  /** After a walk, the counts are those of all its steps. */
  readonly state: SearchState;
  protected readonly network: Network;
  protected readonly path: PathBuffer;
  protected readonly isGoal: Uint8Array;
  /** Each node that the walk has reached has its estimate here, which is `Infinity` if it leads to no goal. */
  protected readonly estimates: Float64Array;
  /** The nodes that have an estimate are listed, so that the next walk can forget them. */
  private readonly known: PathBuffer;
  /** A node has a 1 here if a step has ended on it. */
  private readonly hasStood: Uint8Array;
  private readonly open = new BinaryHeap();
  private expanded = new Int32Array(INITIAL_CAPACITY);
  private readonly scout: GoalScout;
  private readonly maxMoves: number;

  /** The caller aims the heuristic at the goals before each walk. */
  constructor(
    map: DiscreteMap,
    private readonly heuristic: Heuristic,
    private readonly lookahead: number,
  ) {
    this.state = new SearchState(map);
    this.network = networkOf(map);
    this.path = new PathBuffer(map);
    this.isGoal = new Uint8Array(map.nodeCount);
    this.estimates = new Float64Array(map.nodeCount).fill(UNKNOWN);
    this.known = new PathBuffer(map);
    this.hasStood = new Uint8Array(map.nodeCount);
    this.scout = new GoalScout(map, this.isGoal);
    this.maxMoves = Math.min(MAX_MOVES_PER_NODE * map.nodeCount, MAX_MOVES);
  }

  /** Returns every move that the unit makes on its way to any of the goals, or `null` if there is no way. */
  walkToAny(start: number, goals: readonly number[]): PathBuffer | null {
    const { known, isGoal } = this;
    for (const goal of goals) isGoal[goal] = 1;
    try {
      return this.walk(start);
    } finally {
      for (const goal of goals) isGoal[goal] = 0;
      for (; known.length > 0; known.length--) {
        this.estimates[known.nodes[known.length - 1]] = UNKNOWN;
        this.hasStood[known.nodes[known.length - 1]] = 0;
      }
    }
  }

  /** Moves the unit to a node that the last search has reached. */
  protected moveTo(end: number): void {
    this.followTree(end);
  }

  private walk(start: number): PathBuffer | null {
    const { state, path, estimates, hasStood, lookahead } = this;
    let expanded = 0;
    let relaxations = 0;
    let moves = 0;
    let slowestMs = 0;
    let here = start;
    path.length = 0;
    path.push(start);
    this.meet(start);
    this.scout.reset();
    // One reading of the clock ends a step and begins the next.
    for (let began = performance.now(); path.length > 0; ) {
      const before = path.length;
      const isUnlimited = moves > this.maxMoves;
      const end = this.lookAhead(here, isUnlimited ? Infinity : lookahead);
      if (end >= 0 && isUnlimited) this.followTree(end);
      else if (end >= 0) this.moveTo(end);
      moves += path.length - before;
      if (end >= 0 && hasStood[end] === 1) this.scoutFrom(end);
      if (end >= 0) hasStood[end] = 1;
      // The moves into a one-way trap are taken back. If that leaves nothing, the start has no way to a goal.
      while (path.length > 0 && estimates[path.nodes[path.length - 1]] === Infinity) path.length--;
      expanded += state.expanded;
      relaxations += state.relaxations;
      const ended = performance.now();
      slowestMs = Math.max(slowestMs, ended - began);
      began = ended;
      if (end >= 0 && this.isGoal[end] === 1) break;
      here = path.nodes[Math.max(0, path.length - 1)];
    }
    state.expanded = expanded;
    state.relaxations = relaxations;
    state.slowestStepMs = slowestMs;
    return path.length > 0 ? path : null;
  }

  /** Searches and learns. Returns the node that A* would expand next, or -1 if there is none. */
  private lookAhead(start: number, lookahead: number): number {
    const { network, state, open, estimates, isGoal } = this;
    const { distance } = state;
    state.begin(start);
    open.clear();
    open.push(start, 0);
    let end = -1;
    while (open.size > 0) {
      const node = open.pop();
      if (state.isSettled(node)) continue;
      if (isGoal[node] === 1) state.settle(node);
      if (isGoal[node] === 1 || state.expanded === lookahead) {
        end = node;
        break;
      }
      if (state.expanded === this.expanded.length) this.expanded = doubled(this.expanded);
      this.expanded[state.expanded] = node;
      state.settle(node);
      for (let edge = network.firstEdge(node), last = network.endEdge(node); edge < last; edge++) {
        const next = network.target(node, edge);
        const sum = distance[node] + network.cost(edge, next);
        state.relaxations++;
        if (!state.improves(next, sum)) continue;
        if (estimates[next] === UNKNOWN) this.meet(next);
        if (estimates[next] === Infinity) continue;
        distance[next] = sum;
        state.reach(next, node);
        open.push(next, sum + estimates[next]);
      }
    }
    const least = end < 0 ? Infinity : distance[end] + estimates[end];
    const count = state.expanded - (end < 0 ? 0 : isGoal[end]);
    for (let index = 0; index < count; index++) {
      const node = this.expanded[index];
      estimates[node] = Math.max(estimates[node], least - distance[node]);
    }
    return end;
  }

  private meet(node: number): void {
    this.estimates[node] = this.heuristic.estimate(node);
    this.known.push(node);
  }

  private followTree(end: number): void {
    const { path } = this;
    const { parent } = this.state;
    const mark = path.length;
    for (let node = end; parent[node] !== node; node = parent[node]) path.push(node);
    path.reverseFrom(mark);
  }

  /** A unit that comes back to where it has stood may be shut in, which raising estimates would never show. */
  private scoutFrom(here: number): void {
    const { estimates, known } = this;
    const shutIn = this.scout.advance(here, this.lookahead);
    for (let index = 0; shutIn !== null && index < shutIn.length; index++) {
      if (estimates[shutIn[index]] === UNKNOWN) known.push(shutIn[index]);
      estimates[shutIn[index]] = Infinity;
    }
  }
}
