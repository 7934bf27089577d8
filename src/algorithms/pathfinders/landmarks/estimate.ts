// Landmarks bound the cost of the way from a node n to a goal g (Goldberg and Harrelson, 2005): it is at least
// d(L, g) − d(L, n), and at least d(n, L) − d(g, L), for any landmark L.

import type { DiscreteMap } from '../../../maps/map.js';
import { doubled } from '../../search/arrays.js';
import { directHeuristic, type Heuristic } from '../../search/heuristics.js';
import { MOST_DISTANCE, UNREACHED } from './distances.js';
import type { LandmarkTable } from './placement.js';

/** Any further goals share the last slot, since a minimum over more costs more time than it saves. */
const MAX_SLOTS = 8;
/** A slot uses only four bounds of each kind: those that are highest near the start. */
const TERMS = 8;
/** Only a bound with an unreached side can be this high, and it shows that there is no path. */
const NO_PATH = UNREACHED / 2;
/** A sum of doubles is off by less than this share of itself. */
const ROUNDING = 2 ** -51;

/**
 * The estimate is the least over the active goals. A goal need not be active before the search's keys reach its
 * bound, so far goals cost almost nothing. A goal is known by its anchors: the junctions that every way to it passes
 * one of, each with the cost from there.
 */
export class LandmarkEstimate {
  /** `compute` stores its result here, because V8 would allocate a fraction returned from a real call. */
  value = 0;
  /** This is the least bound of a goal that is not yet active. */
  nextBound = 0;
  private anchors = 0;
  /** The anchors of one goal lie side by side. */
  private goals = new Int32Array(64);
  private rows = new Int32Array(64);
  private costs = new Float64Array(64);
  /** No way through an anchor costs less than its bound. An anchor that is active or out of reach has none. */
  private bounds = new Float64Array(64);
  private slots = 0;
  /** A term has the start of a column, and the goal's distance there. The two kinds of bound alternate. */
  private readonly termColumns = new Int32Array(TERMS * MAX_SLOTS);
  private readonly termDistances = new Float64Array(TERMS * MAX_SLOTS);
  /** `chooseTerms` keeps each landmark's distance for the slot here, and the bound that it gives near the start. */
  private readonly candidates: Float64Array;
  private readonly gains: Float64Array;
  private nearStart = 0;
  /** On a grid without portals, `astar`'s estimate is better in the open, and where no landmark reaches. */
  private readonly direct: readonly Heuristic[] | null;

  /** Every estimate is multiplied by `scale`, which is at most 1. */
  constructor(
    map: DiscreteMap,
    private table: LandmarkTable,
    private readonly scale: number,
  ) {
    this.candidates = new Float64Array(table.landmarks);
    this.gains = new Float64Array(table.landmarks);
    this.direct =
      map.type === 'grid' && !map.hasPortals
        ? Array.from({ length: MAX_SLOTS }, () => directHeuristic(map))
        : null;
  }

  begin(table: LandmarkTable): void {
    this.table = table;
    this.anchors = this.slots = this.nextBound = 0;
  }

  addAnchor(goal: number, row: number, cost: number): void {
    if (this.anchors === this.rows.length) {
      this.goals = doubled(this.goals);
      this.rows = doubled(this.rows);
      this.costs = doubled(this.costs);
      this.bounds = doubled(this.bounds);
    }
    this.goals[this.anchors] = goal;
    this.rows[this.anchors] = row;
    this.costs[this.anchors] = Math.min(cost, MOST_DISTANCE);
    this.bounds[this.anchors++] = Infinity;
  }

  /** Lowers the anchors' bounds to those of the ways through a junction, which has been reached at `reached[node]`. */
  boundThrough(node: number, reached: Float64Array): void {
    const { distances, rowOf, rows: height, landmarks } = this.table;
    const { rows, costs, bounds } = this;
    const own = rowOf[node];
    const back = distances.length - landmarks * height;
    this.nearStart = own;
    for (let anchor = 0; anchor < this.anchors; anchor++) {
      const row = rows[anchor];
      let most = 0;
      for (let from = 0; from < landmarks * height; from += height) {
        const to = back + from;
        most = Math.max(
          most,
          distances[from + row] - distances[from + own],
          distances[to + own] - distances[to + row],
        );
      }
      if (most > NO_PATH) continue;
      bounds[anchor] = Math.min(bounds[anchor], reached[node] + this.scale * (most + costs[anchor]));
    }
  }

  /** Activates the goal with the least bound or, in the last slot, all that are left. */
  activate(): void {
    const { goals, bounds } = this;
    const nearest = this.nearestAnchor();
    if (nearest >= 0) {
      const slot = this.slots++;
      const takesAll = this.slots === MAX_SLOTS;
      let first = nearest;
      let end = nearest + 1;
      while (first > 0 && (takesAll || goals[first - 1] === goals[nearest])) first--;
      while (end < this.anchors && (takesAll || goals[end] === goals[nearest])) end++;
      for (let kind = 0; kind < 2; kind++) this.chooseTerms(slot, kind, first, end);
      bounds.fill(Infinity, first, end);
      this.direct?.[slot].setGoal(goals[nearest]);
    }
    const next = this.nearestAnchor();
    this.nextBound = next < 0 ? Infinity : bounds[next];
  }

  /** The terms are written out so that the processor can fetch them all at once. */
  compute(row: number): void {
    const { distances } = this.table;
    const { termColumns: columns, termDistances: goal, direct } = this;
    let least = Infinity;
    for (let slot = 0; slot < this.slots; slot++) {
      const term = TERMS * slot;
      const most = Math.max(
        goal[term] - distances[columns[term] + row],
        distances[columns[term + 1] + row] - goal[term + 1],
        goal[term + 2] - distances[columns[term + 2] + row],
        distances[columns[term + 3] + row] - goal[term + 3],
        goal[term + 4] - distances[columns[term + 4] + row],
        distances[columns[term + 5] + row] - goal[term + 5],
        goal[term + 6] - distances[columns[term + 6] + row],
        distances[columns[term + 7] + row] - goal[term + 7],
        0,
      );
      if (most > NO_PATH) continue;
      const isDirect = direct !== null && slot < MAX_SLOTS - 1;
      least = Math.min(least, isDirect ? Math.max(most, direct[slot].estimate(row)) : most);
    }
    this.value = this.scale * least;
  }

  /**
   * Chooses a slot's terms by distances from landmarks (kind 0) or to them (kind 1). Each must hold for all the waiting
   * anchors from `first` up to `end`.
   */
  private chooseTerms(slot: number, kind: number, first: number, end: number): void {
    const { distances, rows: height, landmarks } = this.table;
    const { rows, costs, bounds, candidates, gains } = this;
    const offset = kind * (distances.length - landmarks * height);
    const sign = 1 - 2 * kind;
    for (let landmark = 0, column = offset; landmark < landmarks; landmark++, column += height) {
      let least = Infinity;
      for (let anchor = first; anchor < end; anchor++) {
        if (bounds[anchor] === Infinity) continue;
        const sum = sign * distances[column + rows[anchor]] + costs[anchor];
        least = Math.min(least, costs[anchor] === 0 ? sum : sum - ROUNDING * Math.abs(sum));
      }
      candidates[landmark] = sign * least;
      gains[landmark] = least - sign * distances[column + this.nearStart];
    }
    for (let term = slot * TERMS + kind; term < (slot + 1) * TERMS; term += 2) {
      let best = 0;
      for (let other = 1; other < landmarks; other++) if (gains[other] > gains[best]) best = other;
      gains[best] = -Infinity;
      this.termColumns[term] = offset + best * height;
      this.termDistances[term] = candidates[best];
    }
  }

  /** Returns the waiting anchor with the least bound, or -1. */
  private nearestAnchor(): number {
    const { bounds } = this;
    let nearest = -1;
    for (let anchor = 0, least = Infinity; anchor < this.anchors; anchor++) {
      if (bounds[anchor] >= least) continue;
      least = bounds[anchor];
      nearest = anchor;
    }
    return nearest;
  }
}
