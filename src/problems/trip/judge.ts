import type { PathAnswer } from '../../entrants/solver.js';
import type { AnyMap } from '../../model/map.js';
import type { Trip } from '../../model/route.js';
import { heldTo, Verifier } from '../../verify/verifier.js';
import type { Judge, Problem } from '../kind.js';

export function judgeTrips(map: AnyMap, inFull: boolean): Judge<Problem & Trip, PathAnswer> {
  const verifier = new Verifier(map);
  return {
    optimum: (trip) => verifier.optimum(trip),
    judge(trip, answer, { guarantee, bound }, optimum) {
      const { path, expanded, relaxations } = answer;
      const fewestSteps = inFull && guarantee === 'fewest-steps' ? verifier.fewestSteps(trip) : undefined;
      return {
        ...heldTo(bound, optimum, verifier.judge(trip, answer, guarantee, optimum, fewestSteps)),
        path,
        fields: { steps: path && Math.max(0, path.length - 1), expanded, relaxations },
      };
    },
    whyOutdone: (trip, cost, rivalCost, bound) =>
      bound === undefined
        ? verifier.whyNotOptimal(trip, { cost, error: 0 }, rivalCost)
        : (heldTo(bound, rivalCost, { status: 'ok', note: null, cost }).note ?? undefined),
  };
}
