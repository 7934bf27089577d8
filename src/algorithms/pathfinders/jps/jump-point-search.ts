// All variants of jump point search share this search loop. `JumpRules` defines sweeps, rays and forced
// moves.

import { DX, DY, hasMove, isDiagonal } from '../../../maps/directions.js';
import type { Grid } from '../../../maps/grid.js';
import type { Answer } from '../../../maps/types.js';
import { doubled } from '../../search/arrays.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import { admissibleWeights } from '../../search/heuristics.js';
import { searchCosts } from '../../search/network.js';
import { answerOf, type PathView, Polyline } from '../../search/path.js';
import { MAX_GENERATION, SearchStats } from '../../search/search-state.js';
import type { PathSearch } from '../algorithm.js';
import { pruneByBounds } from './goal-bounds.js';
import { updateJumps } from './jump-repair.js';
import type { JumpFinder, JumpRules } from './jump-rules.js';
import type { Landmarks } from './landmarks.js';

/**
 * Inflating the estimate by this factor breaks ties toward the goal, and is too slight to change anything
 * else.
 */
const TIE_BREAK_FACTOR = 1 + 2 ** -36;

/** A variant may add precomputed landmarks or goal bounds to the search. */
export interface SearchAids {
  readonly landmarks?: Landmarks;
  readonly boxes?: Int32Array;
}

/**
 * The search is A* over the cells that have a forced move. When a ray finds such a cell, the sweep queues
 * that cell and carries on, without queuing the ray's origin. So a node lies one sweep and one ray from its
 * parent.
 */
export class JumpPointSearch implements PathSearch {
  readonly state: JumpSearchState;
  private readonly grid: Grid;
  private readonly open = new BinaryHeap();
  private readonly landmarks: Landmarks | undefined;
  private readonly boxes: Int32Array | undefined;
  private readonly costs: Float64Array;
  private readonly major: number;
  private readonly minor: number;
  private readonly line: Polyline;
  private goal = 0;
  private goalX = 0;
  private goalY = 0;
  /**
   * `origin` is the node being expanded, and `sweepDistance` is the distance of the cell that its sweep has
   * reached.
   */
  private origin = 0;
  private sweepDistance = 0;

  constructor(
    protected readonly rules: JumpRules,
    protected readonly jumps: JumpFinder,
    { landmarks, boxes }: SearchAids = {},
  ) {
    this.landmarks = landmarks;
    this.boxes = boxes;
    const { orthogonal, diagonal } = searchCosts(rules.grid);
    this.grid = rules.grid;
    this.line = new Polyline(rules.grid);
    this.state = new JumpSearchState(rules);
    this.costs = Float64Array.from(DX, (_, direction) => (isDiagonal(direction) ? diagonal : orthogonal));
    const { major, minor } = admissibleWeights(rules.grid);
    this.major = major * TIE_BREAK_FACTOR;
    this.minor = minor * TIE_BREAK_FACTOR;
  }

  find(start: number, goal: number): Answer {
    return answerOf(this.findPath(start, goal), this.state);
  }

  findPath(start: number, goal: number): PathView | null {
    const { state, open, rules } = this;
    const { height } = this.grid;
    this.goal = goal;
    this.goalX = (goal / height) | 0;
    this.goalY = goal - this.goalX * height;
    state.begin(start, rules.moves[start]);
    this.landmarks?.setGoal(goal);
    open.clear();
    open.push(start, 0);
    while (open.size > 0) {
      const node = open.pop();
      const slot = state.slotOf(node);
      if (!state.settle(slot, node)) continue;
      if (node === goal) return this.pathBetween(start, goal);

      const x = (node / height) | 0;
      const y = node - x * height;
      this.origin = node;
      let untried = state.successors[slot];
      while (untried !== 0) {
        const direction = 31 - Math.clz32(untried);
        untried ^= 1 << direction;
        this.sweepDistance = state.distance[slot];
        if (hasMove(rules.sweeps, direction)) this.sweep(node, x, y, direction);
        else this.castRay(node, x, y, direction);
      }
    }
    return null;
  }

  private sweep(from: number, fromX: number, fromY: number, direction: number): void {
    const { jumps, rules, goalX, goalY } = this;
    const dx = DX[direction];
    const dy = DY[direction];
    const offset = this.grid.offsets[direction];
    const left = rules.leftRay(direction);
    const right = rules.rightRay(direction);
    const canStop = hasMove(rules.forcing, direction);
    // The sweep stops at the goal's row or column, because a ray from there may hit the goal.
    let toGoal =
      dy === 0
        ? Math.imul(goalX - fromX, dx)
        : Math.min(Math.imul(goalX - fromX, dx), Math.imul(goalY - fromY, dy));
    for (let node = from, x = fromX, y = fromY; ; ) {
      let steps = jumps.jump(node, x, y, direction);
      if (toGoal > 0 && toGoal <= Math.abs(steps)) steps = toGoal;
      if (steps <= 0) return;
      toGoal -= steps;
      node += Math.imul(steps, offset);
      x += Math.imul(steps, dx);
      y += Math.imul(steps, dy);
      this.sweepDistance += steps * this.costs[direction];
      if ((canStop && hasMove(rules.forced[node], direction)) || (x === goalX && y === goalY)) {
        this.relax(node, x, y, direction, 0);
        return;
      }
      this.castRay(node, x, y, left);
      this.castRay(node, x, y, right);
    }
  }

  private castRay(node: number, x: number, y: number, direction: number): void {
    let steps = this.jumps.jump(node, x, y, direction);
    if (x === this.goalX || y === this.goalY) {
      const toGoal = Math.imul(this.goalX - x, DX[direction]) + Math.imul(this.goalY - y, DY[direction]);
      if (toGoal > 0 && toGoal <= Math.abs(steps)) steps = toGoal;
    }
    if (steps > 0) this.relax(node, x, y, direction, steps);
  }

  /** Relaxes the cell that lies `steps` beyond `from`. */
  private relax(from: number, x: number, y: number, direction: number, steps: number): void {
    const { state, landmarks, boxes, goalX, goalY } = this;
    const node = from + Math.imul(steps, this.grid.offsets[direction]);
    const distance = this.sweepDistance + steps * this.costs[direction];
    state.relaxations++;
    const slot = state.slotOf(node);
    const isGoal = node === this.goal;
    let successors = isGoal ? 0 : this.rules.successors[8 * slot + direction];
    if (boxes !== undefined && !isGoal) {
      successors = pruneByBounds(boxes, slot, successors, goalX, goalY);
      if (successors === 0) return;
    }
    if (!state.improves(slot, distance)) return;
    state.distance[slot] = distance;
    state.reach(slot, node, this.origin, successors);
    const dx = Math.abs(x + Math.imul(steps, DX[direction]) - goalX);
    const dy = Math.abs(y + Math.imul(steps, DY[direction]) - goalY);
    let key = distance + this.major * Math.max(dx, dy) + this.minor * Math.min(dx, dy);
    if (landmarks !== undefined && !isGoal) {
      landmarks.computeEstimate(slot);
      if (landmarks.estimate === Infinity) return;
      key = Math.max(key, distance + landmarks.estimate * TIE_BREAK_FACTOR);
    }
    this.open.incomingKey = key;
    this.open.place(node);
  }

  private pathBetween(start: number, goal: number): PathView {
    const { line, state } = this;
    line.endAt(goal);
    for (let node = goal; node !== start; ) {
      node = state.parent[state.slotOf(node)];
      line.prepend(node);
    }
    return line;
  }
}

/** Landmarks and goal bounds depend on the whole map, so only a search without them can be repaired. */
export class RepairableJumpSearch extends JumpPointSearch {
  update(touched: readonly number[]): void {
    updateJumps(this.rules, this.jumps, touched);
    this.state.makeRoom(this.rules.pointCount);
  }
}

/**
 * The state has a slot for each cell that a search can reach: the jump points and the two endpoints. A map
 * has few such cells, so the arrays stay in the processor's cache, where arrays indexed by cell would not.
 */
class JumpSearchState extends SearchStats {
  distance: Float64Array;
  /** A parent is a node, not a slot. */
  parent: Int32Array;
  /** Each slot has a mask of the moves to try. */
  successors: Uint8Array;
  /**
   * A slot's stamp is `generation` if this query has reached it, one more if settled, and less if untouched.
   */
  private stamps: Int32Array;
  private readonly indexOfNode: Int32Array;
  /** This slot and the next serve a start and a goal that are not jump points. */
  private startSlot: number;
  private generation = 0;
  private start = 0;

  constructor({ points, pointCount }: JumpRules) {
    super();
    this.indexOfNode = points.indexOfNode;
    this.startSlot = pointCount;
    this.distance = new Float64Array(pointCount + 2);
    this.parent = new Int32Array(pointCount + 2);
    this.successors = new Uint8Array(pointCount + 2);
    this.stamps = new Int32Array(pointCount + 2);
  }

  /** An update may add jump points. */
  makeRoom(pointCount: number): void {
    this.startSlot = pointCount;
    while (this.stamps.length < pointCount + 2) {
      this.distance = doubled(this.distance);
      this.parent = doubled(this.parent);
      this.successors = doubled(this.successors);
      this.stamps = doubled(this.stamps);
    }
  }

  begin(start: number, moves: number): void {
    if (this.generation >= MAX_GENERATION) {
      this.stamps.fill(0);
      this.generation = 0;
    }
    this.generation += 2;
    this.start = start;
    this.expanded = 0;
    this.relaxations = 0;
    const slot = this.slotOf(start);
    this.distance[slot] = 0;
    this.reach(slot, start, start, moves);
  }

  /** A jump point's slot is its index among the jump points. */
  slotOf(node: number): number {
    const number = this.indexOfNode[node];
    return number >= 0 ? number : node === this.start ? this.startSlot : this.startSlot + 1;
  }

  improves(slot: number, distance: number): boolean {
    const stamp = this.stamps[slot];
    return stamp < this.generation || (stamp === this.generation && distance < this.distance[slot]);
  }

  /**
   * The caller writes the distance, because V8 would allocate it as an argument whenever this call is not
   * inlined.
   */
  reach(slot: number, node: number, parent: number, successors: number): void {
    this.stamps[slot] = this.generation;
    this.parent[slot] = parent;
    this.successors[slot] = successors;
    this.observer?.reached(node, parent, this.distance[slot] || undefined);
  }

  /** Returns false if the slot was already settled. */
  settle(slot: number, node: number): boolean {
    if (this.stamps[slot] > this.generation) return false;
    this.stamps[slot] = this.generation + 1;
    this.expanded++;
    this.observer?.settled(node);
    return true;
  }
}
