// Local search improves a tour by reversing a segment (2-opt), moving a short segment (Or-opt), or
// reinserting a quest's pickup and delivery.

import { relocate, reverse, type StopTable } from './stops.js';

const MAX_SEGMENT_LENGTH = 3;

/** Applies every change that lowers the cost, until no change does. */
export function localSearch(stops: StopTable, first: Int32Array): Int32Array {
  const [best, candidate] = [first.slice(), first.slice()];
  const last = stops.count - 1;
  let bestCost = stops.costOf(best);
  const reinsertions = new Reinsertions(stops, best);
  const attempt = (change: () => void): void => {
    candidate.set(best);
    change();
    const cost = stops.costOf(stops.fixPrecedence(candidate));
    if (cost >= bestCost * (1 - 1e-12)) return;
    best.set(candidate);
    bestCost = cost;
    reinsertions.update();
  };

  for (let before = Infinity; bestCost < before; ) {
    before = bestCost;
    for (let a = 0; a < last; a++) {
      for (let b = a + 1; b <= last; b++) {
        attempt(() => reverse(candidate, a, b));
        for (let length = 1; length <= Math.min(MAX_SEGMENT_LENGTH, b - a); length++) {
          for (const [from, to] of [
            [a, b],
            [b, a],
          ]) {
            attempt(() => {
              for (let moved = 0; moved < length; moved++) relocate(candidate, from, to);
            });
          }
        }
        for (let pickup = 0; pickup < last; pickup += 2) {
          // Nearly all reinsertions fail, and adding up a few legs is enough to show it.
          if (reinsertions.costOf(pickup, a, b) > bestCost * (1 + 1e-9)) continue;
          attempt(() => {
            for (const stop of [pickup, pickup + 1]) relocate(candidate, candidate.indexOf(stop), last);
            relocate(candidate, last - 1, a);
            relocate(candidate, last, b);
          });
        }
      }
    }
  }
  return best;
}

/** Computes the cost of an order with one quest reinserted, without building that order. */
class Reinsertions {
  /** A quest's remainder is the order without that quest, between the start and the end. */
  private readonly remainders: Int32Array;
  private readonly remainderCosts: Float64Array;

  constructor(
    private readonly stops: StopTable,
    private readonly order: Int32Array,
  ) {
    this.remainders = new Int32Array((stops.count / 2) * stops.count).fill(stops.count);
    this.remainderCosts = new Float64Array(stops.count / 2);
    this.update();
  }

  /** The caller must call `update` whenever the order has changed. */
  update(): void {
    const { stops, order, remainders } = this;
    for (let quest = 0; quest < stops.count / 2; quest++) {
      let at = quest * stops.count + 1;
      for (let index = 0; index < order.length; index++)
        if (order[index] >> 1 !== quest) remainders[at++] = order[index];
      this.remainderCosts[quest] = stops.costOf(remainders.subarray(quest * stops.count + 1, at));
    }
  }

  /** Returns the cost of the order with the pickup at index `a` and its delivery at index `b`. */
  costOf(pickup: number, a: number, b: number): number {
    const { stops, remainders } = this;
    const row = (pickup >> 1) * stops.count;
    const beforePickup = remainders[row + a];
    const afterPickup = b === a + 1 ? pickup + 1 : remainders[row + a + 1];
    const beforeDelivery = remainders[row + b - 1];
    const afterDelivery = remainders[row + b];
    const withDelivery = stops.detour(beforeDelivery, pickup + 1, afterDelivery);
    return this.remainderCosts[pickup >> 1] + withDelivery + stops.detour(beforePickup, pickup, afterPickup);
  }
}
