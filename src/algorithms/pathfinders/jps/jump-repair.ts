// A changed cell alters the jumps along the three rows and three columns through it, and along the diagonals that lead
// into those. The repair follows each line backward from the change, and stops where a value is as it was.

import { hasMove } from '../../../maps/directions.js';
import type { JumpFinder, JumpRules } from './jump-rules.js';

/** Marking the whole grid anew is quicker than a repair that has more touched cells, or more changed rays, per cell. */
const MAX_PER_CELL = { touched: 0.1, rays: 0.75 };

/** Brings the rules and the jumps up to date, after the moves of the `touched` nodes have changed. */
export function updateJumps(rules: JumpRules, jumps: JumpFinder, touched: readonly number[]): void {
  if (touched.length <= MAX_PER_CELL.touched * rules.grid.nodeCount && repair(rules, jumps, touched)) return;
  rules.markAgain();
  jumps.rebuild(rules);
}

/**
 * Returns false if it stopped halfway, because too many rays have changed. The directions list the rays first, since a
 * sweep stops where one of its rays hits something.
 */
function repair(rules: JumpRules, jumps: JumpFinder, touched: readonly number[]): boolean {
  let raysLeft = MAX_PER_CELL.rays * rules.grid.nodeCount;
  const withNewHits: number[][] = [];
  for (const direction of rules.directions) {
    const offset = rules.grid.offsets[direction];
    const isSweep = hasMove(rules.sweeps, direction);
    const stale = touched.slice();
    markArrivals(rules, touched, 0, direction, stale);
    markArrivals(rules, touched, offset, direction, stale);
    if (isSweep)
      for (const ray of [rules.leftRay(direction), rules.rightRay(direction)])
        markArrivals(rules, withNewHits[ray], 0, direction, stale);

    // In this order, a line is followed once, however many of its cells have changed.
    const backward = new Int32Array(stale).sort();
    if (offset > 0) backward.reverse();
    if (!isSweep) {
      withNewHits[direction] = repairRayHits(rules, backward, direction);
      raysLeft -= withNewHits[direction].length;
      if (raysLeft < 0) return false;
    }
    for (let index = 0; index < backward.length; index++) jumps.repair(rules, backward[index], direction);
  }
  return true;
}

/** Marks the cells that lie `shift` beyond these, and adds the cell before each new or former stop to `stale`. */
function markArrivals(
  rules: JumpRules,
  nodes: readonly number[],
  shift: number,
  direction: number,
  stale: number[],
): void {
  const { forced, stops, grid } = rules;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index] + shift;
    if (node < 0 || node >= stops.length) continue;
    const wasForced = forced[node];
    const wasStop = stops[node];
    rules.markArrival(node, direction);
    if (wasForced !== 0 || forced[node] !== 0) rules.updatePoint(node, direction);
    if (stops[node] !== wasStop) stale.push(node - grid.offsets[direction]);
  }
}

/** Returns the nodes whose ray now hits a stop and did not before, or the reverse. */
function repairRayHits({ moves, stops, rayHits, grid }: JumpRules, stale: Int32Array, ray: number): number[] {
  const offset = grid.offsets[ray];
  const bit = 1 << ray;
  const changed: number[] = [];
  for (const first of stale) {
    for (let node = first; node >= 0 && node < moves.length; node -= offset) {
      const hit = (moves[node] & bit) === 0 ? 0 : (stops[node + offset] | rayHits[node + offset]) & bit;
      if (hit === (rayHits[node] & bit)) break;
      rayHits[node] ^= bit;
      changed.push(node);
    }
  }
  return changed;
}
