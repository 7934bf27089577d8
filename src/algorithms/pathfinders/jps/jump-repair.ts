// A changed cell alters the jumps along the three rows and three columns through it, and along the diagonals that lead
// into those. The repair follows each line backward from the change, and stops where a value is as it was.

import { hasMove } from '../../../maps/directions.js';
import type { JumpFinder, JumpRules } from './jump-rules.js';

/** Where more than this share of the cells is touched, marking the whole grid anew is quicker than a repair. */
const MAX_REPAIRED_SHARE = 0.1;

/** Brings the rules and the jumps up to date, after the moves of the `touched` nodes have changed. */
export function updateJumps(rules: JumpRules, jumps: JumpFinder, touched: readonly number[]): void {
  if (touched.length > MAX_REPAIRED_SHARE * rules.grid.nodeCount) {
    rules.markAgain();
    jumps.rebuild(rules);
  } else repair(rules, jumps, touched);
}

/** The directions list the rays first, since a sweep stops where one of its rays hits something. */
function repair(rules: JumpRules, jumps: JumpFinder, touched: readonly number[]): void {
  const { forced, stops, grid } = rules;
  const withNewHits: number[][] = [];
  for (const direction of rules.directions) {
    const offset = grid.offsets[direction];
    const isSweep = hasMove(rules.sweeps, direction);
    const stale = touched.slice();
    const mark = (node: number): void => {
      if (node < 0 || node >= stops.length) return;
      const [wasForced, wasStop] = [forced[node], stops[node]];
      rules.markArrival(node, direction);
      if (wasForced !== 0 || forced[node] !== 0) rules.updatePoint(node, direction);
      if (stops[node] !== wasStop) stale.push(node, node - offset);
    };
    for (const node of touched) {
      mark(node);
      mark(node + offset);
    }
    if (isSweep)
      for (const ray of [rules.leftRay(direction), rules.rightRay(direction)]) withNewHits[ray].forEach(mark);

    // In this order, a line is followed once, however many of its cells have changed.
    const backward = Int32Array.from(stale).sort();
    if (offset > 0) backward.reverse();
    if (!isSweep) withNewHits[direction] = repairRayHits(rules, backward, direction);
    for (const node of backward) jumps.repair(rules, node, direction);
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
