// Landmarks bound the cost of the way from a node n to a goal g (Goldberg and Harrelson, 2005): it is at least
// d(L, g) − d(L, n), and at least d(n, L) − d(g, L), for any landmark L. The difference of two infinite distances is
// NaN, which no comparison takes up.

import type { AnyMap } from '../../../maps/map.js';
import { doubled } from '../../search/arrays.js';
import { type DirectHeuristic, directHeuristic } from '../../search/heuristics.js';
import { Locator } from '../../search/target.js';
import type { LandmarkTable } from './placement.js';

/** Any further anchors share the last slot, since a minimum over more costs more time than it saves. */
const MAX_SLOTS = 8;
/** A slot uses only this many bounds of each kind: those that are highest near the start. */
const MAX_TERMS = 4;

/**
 * An anchor is a junction from which a goal is a known cost away. The estimate is the least over the active anchors.
 * An anchor need not be active before the search's keys reach its bound, so far goals cost almost nothing.
 */
export class LandmarkEstimate {
  /** `compute` stores its result here, because V8 would allocate a fraction returned from a real call. */
  value = 0;
  /** This is the least bound of an anchor that is not yet active. */
  nextBound = 0;
  private anchors = 0;
  private rows = new Int32Array(64);
  private costs = new Float64Array(64);
  /** No way through an anchor costs less than its bound. An anchor that is active or out of reach has none. */
  private bounds = new Float64Array(64);
  private slots = 0;
  private readonly slotCosts = new Float64Array(MAX_SLOTS);
  /** On a grid, a slot has its anchor's x and y. */
  private readonly slotCells = new Int32Array(2 * MAX_SLOTS);
  /** A term has the start of a column, and the anchor's distance there. The two kinds of bound alternate. */
  private readonly termsPerSlot: number;
  private readonly termColumns: Int32Array;
  private readonly termDistances: Float64Array;
  /** `chooseTerms` keeps each landmark's distance for the slot here, and the bound that it gives near the start. */
  private readonly candidates: Float64Array;
  private readonly gains: Float64Array;
  private nearStart = 0;
  /** On a grid without portals, `astar`'s estimate is better in the open, and where no landmark reaches. */
  private readonly direct: DirectHeuristic | null;
  private readonly locator: Locator;

  /** Every estimate is multiplied by `scale`, which is at most 1. */
  constructor(
    map: AnyMap,
    private table: LandmarkTable,
    private readonly scale: number,
  ) {
    this.termsPerSlot = 2 * Math.min(MAX_TERMS, table.landmarks);
    this.termColumns = new Int32Array(this.termsPerSlot * MAX_SLOTS);
    this.termDistances = new Float64Array(this.termColumns.length);
    this.candidates = new Float64Array(table.landmarks);
    this.gains = new Float64Array(table.landmarks);
    this.direct = map.type === 'grid' && !map.hasPortals ? directHeuristic(map) : null;
    this.locator = new Locator(map);
  }

  begin(table: LandmarkTable): void {
    this.table = table;
    this.anchors = this.slots = this.nextBound = 0;
  }

  addAnchor(row: number, cost: number): void {
    if (this.anchors === this.rows.length) {
      this.rows = doubled(this.rows);
      this.costs = doubled(this.costs);
      this.bounds = doubled(this.bounds);
    }
    this.rows[this.anchors] = row;
    this.costs[this.anchors] = cost;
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
      let most = 0;
      for (let column = 0; column < landmarks * height; column += height) {
        const from = distances[column + rows[anchor]] - distances[column + own];
        const to = distances[back + column + own] - distances[back + column + rows[anchor]];
        if (from > most) most = from;
        if (to > most) most = to;
      }
      bounds[anchor] = Math.min(bounds[anchor], reached[node] + this.scale * (most + costs[anchor]));
    }
  }

  /** Activates the anchor with the least bound or, in the last slot, all that are left. */
  activate(): void {
    const { costs, bounds, slotCosts, locator } = this;
    const nearest = this.nearestAnchor();
    if (nearest >= 0) {
      const slot = this.slots++;
      const first = this.slots < MAX_SLOTS ? nearest : 0;
      const end = this.slots < MAX_SLOTS ? nearest + 1 : this.anchors;
      for (let kind = 0; kind < 2; kind++) this.chooseTerms(slot, kind, first, end);
      slotCosts[slot] = Infinity;
      for (let anchor = first; anchor < end; anchor++) {
        slotCosts[slot] = Math.min(slotCosts[slot], costs[anchor]);
        bounds[anchor] = Infinity;
      }
      if (this.direct !== null) {
        locator.locate(this.rows[nearest]);
        this.slotCells[2 * slot] = locator.x;
        this.slotCells[2 * slot + 1] = locator.y;
      }
    }
    const next = this.nearestAnchor();
    this.nextBound = next < 0 ? Infinity : bounds[next];
  }

  compute(row: number): void {
    const { distances } = this.table;
    const { termsPerSlot, termColumns, termDistances, slotCells, direct, locator } = this;
    if (direct !== null) locator.locate(row);
    let least = Infinity;
    for (let slot = 0, term = 0; slot < this.slots; slot++) {
      let most =
        direct === null || slot === MAX_SLOTS - 1
          ? 0
          : direct.ofOffset(
              Math.abs(slotCells[2 * slot] - locator.x),
              Math.abs(slotCells[2 * slot + 1] - locator.y),
            );
      for (const end = term + termsPerSlot; term < end; term += 2) {
        const from = termDistances[term] - distances[termColumns[term] + row];
        const to = distances[termColumns[term + 1] + row] - termDistances[term + 1];
        if (from > most) most = from;
        if (to > most) most = to;
      }
      most += this.slotCosts[slot];
      if (most < least) least = most;
    }
    this.value = this.scale * least;
  }

  /**
   * Chooses a slot's terms by distances from landmarks (kind 0) or to them (kind 1). Each must hold for all the waiting
   * anchors from `first` up to `end`.
   */
  private chooseTerms(slot: number, kind: number, first: number, end: number): void {
    const { distances, rows: height, landmarks } = this.table;
    const { rows, bounds, candidates, gains, termsPerSlot } = this;
    const offset = kind * (distances.length - landmarks * height);
    const sign = 1 - 2 * kind;
    for (let landmark = 0, column = offset; landmark < landmarks; landmark++, column += height) {
      let least = Infinity;
      for (let anchor = first; anchor < end; anchor++)
        if (bounds[anchor] < Infinity) least = Math.min(least, sign * distances[column + rows[anchor]]);
      candidates[landmark] = sign * least;
      gains[landmark] = least - sign * distances[column + this.nearStart] || 0;
    }
    for (let term = slot * termsPerSlot + kind; term < (slot + 1) * termsPerSlot; term += 2) {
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
