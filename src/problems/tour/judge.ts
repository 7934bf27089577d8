import type { PathAnswer } from '../../entrants/solver.js';
import type { AnyMap } from '../../model/map.js';
import type { Tour } from '../../model/route.js';
import { countTurns, type JourneyVerdict, judgeJourney } from '../../verify/journey.js';
import { leastTourCost } from '../../verify/tours.js';
import { Verifier } from '../../verify/verifier.js';
import type { Judge, Judgement, Problem } from '../kind.js';

export function judgeTours(map: AnyMap, inFull: boolean): Judge<Problem & Tour, PathAnswer> {
  const verifier = new Verifier(map);
  // No planner takes negative edges, and nor does the search for the best tour.
  const isSolvable = map.type === 'grid' || !map.hasNegativeEdges;
  return {
    optimum: (tour) => (isSolvable ? leastTourCost(verifier, tour) : undefined),
    judge(tour, answer, pledge, optimum) {
      const verdict = judgeJourney(map, { ...tour, changes: [] }, [answer], pledge, inFull, optimum);
      const { expanded, relaxations } = answer;
      return toJudgement(verdict, { expanded, relaxations, ...tourFields(map, tour.quests.length, verdict) });
    },
  };
}

export function toJudgement(
  { status, note, cost, walked }: JourneyVerdict,
  fields: Judgement['fields'],
): Judgement {
  return { status, note, cost, path: walked, fields: { steps: walked.length - 1, ...fields } };
}

export function tourFields(
  map: AnyMap,
  quests: number,
  { status, walked, order }: JourneyVerdict,
): Judgement['fields'] {
  return { quests, order, turns: status === 'ok' ? countTurns(map, walked) : null };
}
