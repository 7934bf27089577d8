import type { Answer } from '../../model/contracts.js';
import { DX, DY, hasMove, isDiagonal } from '../../model/directions.js';
import type { Grid } from '../../model/grid.js';
import { BinaryHeap } from '../../search/binary-heap.js';
import { admissibleWeights } from '../../search/heuristics.js';
import { searchCosts } from '../../search/network.js';
import { answerOf, type PathView, Polyline } from '../../search/path.js';
import type { Search } from '../algorithm.js';
import { narrow } from './goal-bounds.js';
import type { JumpRules, Jumps } from './jump-rules.js';
import { JumpTree } from './jump-tree.js';
import type { Landmarks } from './landmarks.js';

/** An estimate this much too high sends ties to the node nearer the goal, and is too slight to do more. */
const TOWARD_GOAL = 1 + 2 ** -36;

/** What more may have been worked out beforehand. */
export interface Guides {
  readonly landmarks?: Landmarks;
  readonly boxes?: Int32Array;
}

/**
 * A* over the cells that have a forced move. A sweep does not queue the cell at which a ray finds
 * one: it queues the find and carries on. So a node lies a sweep and then a ray from its parent.
 */
export class JumpPointSearch implements Search {
  readonly state: JumpTree;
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
  /** The node being expanded, and the distance of the cell that its sweep has got to. */
  private origin = 0;
  private nodeDistance = 0;

  constructor(
    private readonly rules: JumpRules,
    private readonly jumps: Jumps,
    { landmarks, boxes }: Guides = {},
  ) {
    this.landmarks = landmarks;
    this.boxes = boxes;
    const { orthogonal, diagonal } = searchCosts(rules.grid);
    this.grid = rules.grid;
    this.line = new Polyline(rules.grid);
    this.state = new JumpTree(rules.points);
    this.costs = Float64Array.from(DX, (_, direction) => (isDiagonal(direction) ? diagonal : orthogonal));
    const { major, minor } = admissibleWeights(rules.grid);
    this.major = major * TOWARD_GOAL;
    this.minor = minor * TOWARD_GOAL;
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
      if (node === goal) return this.wayBetween(start, goal);

      const x = (node / height) | 0;
      const y = node - x * height;
      this.origin = node;
      let untried = state.onward[slot];
      while (untried !== 0) {
        const direction = 31 - Math.clz32(untried);
        untried ^= 1 << direction;
        this.nodeDistance = state.distance[slot];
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
    // Steps to the goal's row or column, from which a ray may see it.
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
      this.nodeDistance += steps * this.costs[direction];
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

  /** Offers the cell that lies `steps` on from the one given. */
  private relax(from: number, x: number, y: number, direction: number, steps: number): void {
    const { state, landmarks, boxes, goalX, goalY } = this;
    const node = from + Math.imul(steps, this.grid.offsets[direction]);
    const distance = this.nodeDistance + steps * this.costs[direction];
    state.relaxations++;
    const slot = state.slotOf(node);
    const isGoal = node === this.goal;
    let onward = isGoal ? 0 : this.rules.onward[8 * slot + direction];
    if (boxes !== undefined && !isGoal) {
      onward = narrow(boxes, slot, onward, goalX, goalY);
      if (onward === 0) return;
    }
    if (!state.improves(slot, distance)) return;
    state.distance[slot] = distance;
    state.reach(slot, node, this.origin, onward);
    const dx = Math.abs(x + Math.imul(steps, DX[direction]) - goalX);
    const dy = Math.abs(y + Math.imul(steps, DY[direction]) - goalY);
    let key = distance + this.major * Math.max(dx, dy) + this.minor * Math.min(dx, dy);
    if (landmarks !== undefined && !isGoal) {
      landmarks.measure(slot);
      if (landmarks.estimate === Infinity) return;
      key = Math.max(key, distance + landmarks.estimate * TOWARD_GOAL);
    }
    this.open.incomingKey = key;
    this.open.place(node);
  }

  private wayBetween(start: number, goal: number): PathView {
    const { line, state } = this;
    line.endAt(goal);
    for (let node = goal; node !== start; ) {
      node = state.parent[state.slotOf(node)];
      line.prepend(node);
    }
    return line;
  }
}
