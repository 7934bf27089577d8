import type { CrowdAnswer } from '../../entrants/solver.js';
import { valueFor } from '../../model/collections.js';
import type { AnyMap } from '../../model/map.js';
import { CrowdVerifier } from '../../verify/crowd.js';
import type { Judge, Judgement } from '../kind.js';
import type { AgentsProblem } from './read.js';

/** The most places that a run stores of its plans, for the replay. One plan of a thousand agents has a few hundred thousand. */
export const MOST_PLAN_PLACES = 1_000_000;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function judgeCrowds(map: AnyMap): Judge<AgentsProblem, CrowdAnswer> {
  const verifier = new CrowdVerifier(map);
  const lowerBounds = new Map<AgentsProblem, number>();
  return {
    // Finding it is the very problem, and far harder than any solver's work.
    optimum: () => undefined,
    judge(problem, { status, paths, expanded }): Judgement {
      const least = valueFor(lowerBounds, problem, () => sum(verifier.fewestMoves(problem.agents)));
      const fields = { expanded, makespan: null, lowerBound: least < Infinity ? least : null };
      if (paths === null)
        return { status, note: noteOnNoPlan(status, least), cost: null, path: null, fields };

      const lengths = paths.map(({ length }) => length);
      const path = sum(lengths) > MOST_PLAN_PLACES ? null : paths.flat().map((node) => map.placeOf(node));
      const arrivals = verifier.arrivals(problem.agents, paths);
      if (typeof arrivals === 'string')
        return { status: 'wrong', note: arrivals, cost: null, path, lengths, fields };
      const makespan = arrivals.reduce((last, time) => Math.max(last, time));
      return {
        status: 'ok',
        note: null,
        cost: sum(arrivals),
        path,
        lengths,
        fields: { ...fields, makespan },
      };
    },
    whyOutdone(_, cost, rivalCost, bound = 1) {
      if (cost <= bound * rivalCost) return undefined;
      if (cost === Infinity) return `says "no plan", but there is one with a sum of costs of ${rivalCost}`;
      const promise = bound > 1 ? `over its bound of ${bound} × the optimum` : 'not optimal';
      return `${promise}: its sum of costs is ${cost}, and there is a plan of ${rivalCost}`;
    },
  };
}

function noteOnNoPlan(status: CrowdAnswer['status'], lowerBound: number): string {
  if (status === 'gave-up') return 'it stopped with no plan, and no proof that there is none';
  return lowerBound === Infinity
    ? 'an agent could not reach its goal even alone'
    : "by the solver's own proof, which the verifier does not repeat";
}
