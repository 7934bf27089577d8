// Safe interval path planning (SIPP; Phillips and Likhachev, 2011) is space-time A* for one agent among the
// reservations of the others.

import { doubled, INITIAL_CAPACITY } from '../search/arrays.js';
import { BinaryHeap } from '../search/binary-heap.js';
import { type GoalDistances, type Instance, NEVER, type Path } from './instance.js';
import { NONE } from './move-graph.js';
import {
  AGENT,
  firstReservationAfter,
  LAST_TIME,
  RESERVATION_SIZE,
  type ReservationTable,
} from './reservation-table.js';

const STEPS_PER_SEARCH = 40;
const STEPS_PER_EDGE = 4;
/**
 * This scale packs the estimated total cost and the distance to go into one exact key, with the total first.
 */
const ESTIMATE_SCALE = 2 ** 22;

/**
 * A state is a safe interval, the time between two reservations of a vertex, reached as early as possible. An
 * interval is identified by the offset of the reservation that ends it.
 */
export class Sipp {
  private readonly open = new BinaryHeap();
  /**
   * Once this search has come to a vertex, the vertex's states are numbered consecutively from this number.
   */
  private readonly firstState: Int32Array;
  private stateCount = 0;
  private vertices = new Int32Array(INITIAL_CAPACITY);
  private arrivals = new Int32Array(INITIAL_CAPACITY);
  private parents = new Int32Array(INITIAL_CAPACITY);
  /** Each state was last expanded with this arrival time. An earlier arrival reopens the state. */
  private expandedAt = new Int32Array(INITIAL_CAPACITY);
  /** By this time, the last of the other agents has left the goal. */
  private goalFreeAt = 0;
  private maxCost = 0;

  constructor(
    private readonly instance: Instance,
    private readonly reservations: ReservationTable,
  ) {
    this.firstState = new Int32Array(instance.graph.size);
  }

  /**
   * Returns the cheapest path that avoids all reservations. The table must not hold this agent's own path.
   */
  find(agent: number, maxCost: number = NEVER - 1): Path | undefined {
    const { open, reservations } = this;
    const { starts, goals, distances, work } = this.instance;
    const goal = goals[agent];
    work.spend(STEPS_PER_SEARCH);
    this.maxCost = maxCost;
    this.goalFreeAt = this.freeForeverAt(goal);
    if (this.goalFreeAt > maxCost) return undefined;
    this.stateCount = 0;
    open.clear();
    this.reach(starts[agent], 0, 0, NONE, distances[agent].from(starts[agent]));

    while (open.size > 0) {
      const state = open.pop();
      if (this.expandedAt[state] === this.arrivals[state]) continue;
      this.expandedAt[state] = this.arrivals[state];
      const vertex = this.vertices[state];
      const interval = (state - this.firstState[vertex]) * RESERVATION_SIZE;
      if (vertex === goal && interval === reservations.reservationsAt(goal).length) return this.pathTo(state);
      this.expand(state, vertex, interval, distances[agent]);
    }
    return undefined;
  }

  private freeForeverAt(vertex: number): number {
    const reserved = this.reservations.reservationsAt(vertex);
    return reserved.length === 0 ? 0 : reserved[reserved.length - RESERVATION_SIZE + LAST_TIME] + 1;
  }

  private expand(state: number, vertex: number, interval: number, distances: GoalDistances): void {
    const { graph, work } = this.instance;
    const { first, ends } = graph.outgoing;
    const own = this.reservations.reservationsAt(vertex);
    const soonest = this.arrivals[state] + 1;
    const evictedAt = interval < own.length ? own[interval] : NEVER;
    const evictedBy = interval < own.length ? own[interval + AGENT] : NONE;
    work.expanded++;
    work.spend(STEPS_PER_EDGE * (graph.outDegree(vertex) + 1));

    for (let edge = first[vertex], end = first[vertex + 1]; edge < end; edge++) {
      const next = ends[edge];
      const distance = distances.from(next);
      const latest = Math.min(evictedAt, this.maxCost - distance);
      if (soonest > latest) continue;
      const reserved = this.reservations.reservationsAt(next);
      for (
        let nextInterval = firstReservationAfter(reserved, soonest);
        nextInterval <= reserved.length;
        nextInterval += RESERVATION_SIZE
      ) {
        const opensAt = nextInterval === 0 ? 0 : reserved[nextInterval - RESERVATION_SIZE + LAST_TIME] + 1;
        if (opensAt > latest) break;
        const arrival = Math.max(soonest, opensAt);
        if (nextInterval < reserved.length && arrival >= reserved[nextInterval]) continue;
        const isSwap =
          opensAt === evictedAt && reserved[nextInterval - RESERVATION_SIZE + AGENT] === evictedBy;
        if (!isSwap) this.reach(next, nextInterval, arrival, state, distance);
      }
    }
  }

  private reach(vertex: number, interval: number, arrival: number, parent: number, distance: number): void {
    const state = this.statesOf(vertex) + ((interval / RESERVATION_SIZE) | 0);
    if (arrival >= this.arrivals[state]) return;
    this.arrivals[state] = arrival;
    this.parents[state] = parent;
    this.open.push(state, Math.max(arrival + distance, this.goalFreeAt) * ESTIMATE_SCALE + distance);
  }

  private statesOf(vertex: number): number {
    const known = this.firstState[vertex];
    if (known < this.stateCount && this.vertices[known] === vertex) return known;
    const first = this.stateCount;
    this.stateCount += ((this.reservations.reservationsAt(vertex).length / RESERVATION_SIZE) | 0) + 1;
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
