import { doubled, INITIAL_CAPACITY } from '../search/arrays.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { NONE } from './floorplan.js';
import { type GoalDistances, NEVER } from './goal-distances.js';
import type { Instance, Path } from './instance.js';
import { AGENT, firstStayAfter, LAST, STAY, type Timetable } from './timetable.js';

const STEPS_PER_SEARCH = 40;
const STEPS_PER_EXIT = 4;
/** Puts the estimate of the whole cost above the distance to go, in a key that is still exact. */
const ESTIMATE_SCALE = 2 ** 22;

/**
 * Space-time A* over safe intervals (Phillips and Likhachev, 2011). A state is a gap between two stays at a
 * vertex, reached as early as possible. A gap is known by the offset of the stay that ends it.
 */
export class IntervalSearch {
  private readonly open = new BinaryHeap();
  /** A vertex's states are numbered in a row from here, once this search has come to it. */
  private readonly firstState: Int32Array;
  private stateCount = 0;
  private vertices = new Int32Array(INITIAL_CAPACITY);
  private arrivals = new Int32Array(INITIAL_CAPACITY);
  private parents = new Int32Array(INITIAL_CAPACITY);
  /** The arrival with which each state was last expanded: an earlier one opens it again. */
  private expandedAt = new Int32Array(INITIAL_CAPACITY);
  /** When the last of the others has left the goal. */
  private goalFreeAt = 0;
  private mostCost = 0;

  constructor(
    private readonly instance: Instance,
    private readonly timetable: Timetable,
  ) {
    this.firstState = new Int32Array(instance.floorplan.size);
  }

  /** The cheapest path round all those in the timetable, which must not hold this agent's own. */
  find(agent: number, mostCost: number = NEVER - 1): Path | undefined {
    const { open, timetable } = this;
    const { starts, goals, distances, work } = this.instance;
    const goal = goals[agent];
    work.spend(STEPS_PER_SEARCH);
    this.mostCost = mostCost;
    this.goalFreeAt = this.freeForGoodAt(goal);
    if (this.goalFreeAt > mostCost) return undefined;
    this.stateCount = 0;
    open.clear();
    this.reach(starts[agent], 0, 0, NONE, distances[agent].from(starts[agent]));

    while (open.size > 0) {
      const state = open.pop();
      if (this.expandedAt[state] === this.arrivals[state]) continue;
      this.expandedAt[state] = this.arrivals[state];
      const vertex = this.vertices[state];
      const gap = (state - this.firstState[vertex]) * STAY;
      if (vertex === goal && gap === timetable.staysAt(goal).length) return this.pathTo(state);
      this.expand(state, vertex, gap, distances[agent]);
    }
    return undefined;
  }

  private freeForGoodAt(vertex: number): number {
    const stays = this.timetable.staysAt(vertex);
    return stays.length === 0 ? 0 : stays[stays.length - STAY + LAST] + 1;
  }

  private expand(state: number, vertex: number, gap: number, distances: GoalDistances): void {
    const { floorplan, work } = this.instance;
    const { first, ends } = floorplan.exits;
    const own = this.timetable.staysAt(vertex);
    const soonest = this.arrivals[state] + 1;
    const evictedAt = gap < own.length ? own[gap] : NEVER;
    const evictedBy = gap < own.length ? own[gap + AGENT] : NONE;
    work.expanded++;
    work.spend(STEPS_PER_EXIT * (floorplan.exitCount(vertex) + 1));

    for (let edge = first[vertex], end = first[vertex + 1]; edge < end; edge++) {
      const next = ends[edge];
      const distance = distances.from(next);
      const latest = Math.min(evictedAt, this.mostCost - distance);
      if (soonest > latest) continue;
      const stays = this.timetable.staysAt(next);
      for (let nextGap = firstStayAfter(stays, soonest); nextGap <= stays.length; nextGap += STAY) {
        const opensAt = nextGap === 0 ? 0 : stays[nextGap - STAY + LAST] + 1;
        if (opensAt > latest) break;
        const arrival = Math.max(soonest, opensAt);
        if (nextGap < stays.length && arrival >= stays[nextGap]) continue;
        const isSwap = opensAt === evictedAt && stays[nextGap - STAY + AGENT] === evictedBy;
        if (!isSwap) this.reach(next, nextGap, arrival, state, distance);
      }
    }
  }

  private reach(vertex: number, gap: number, arrival: number, parent: number, distance: number): void {
    const state = this.statesOf(vertex) + ((gap / STAY) | 0);
    if (arrival >= this.arrivals[state]) return;
    this.arrivals[state] = arrival;
    this.parents[state] = parent;
    this.open.push(state, Math.max(arrival + distance, this.goalFreeAt) * ESTIMATE_SCALE + distance);
  }

  private statesOf(vertex: number): number {
    const known = this.firstState[vertex];
    if (known < this.stateCount && this.vertices[known] === vertex) return known;
    const first = this.stateCount;
    this.stateCount += ((this.timetable.staysAt(vertex).length / STAY) | 0) + 1;
    while (this.stateCount > this.vertices.length) this.grow();
    for (let state = first; state < this.stateCount; state++) {
      this.vertices[state] = vertex;
      this.arrivals[state] = NEVER;
      this.expandedAt[state] = NEVER;
    }
    this.instance.work.spend((this.stateCount - first) >> 2);
    this.firstState[vertex] = first;
    return first;
  }

  private grow(): void {
    this.vertices = doubled(this.vertices);
    this.arrivals = doubled(this.arrivals);
    this.parents = doubled(this.parents);
    this.expandedAt = doubled(this.expandedAt);
  }

  private pathTo(last: number): Path {
    const path = new Int32Array(this.arrivals[last] + 1);
    let time = path.length - 1;
    for (let state = last; state !== NONE; state = this.parents[state]) {
      while (time >= this.arrivals[state]) path[time--] = this.vertices[state];
    }
    return path;
  }
}
