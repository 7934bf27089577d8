import type { PathAnswer } from '../../entrants/solver.js';
import type { AnyMap } from '../../model/map.js';
import type { Journey } from '../../model/route.js';
import { judgeJourney } from '../../verify/journey.js';
import type { Judge, Problem } from '../kind.js';
import { toJudgement, tourFields } from '../tour/judge.js';
import { allQuests } from './quests.js';

export function judgeJourneys(map: AnyMap, inFull: boolean): Judge<Problem & Journey, PathAnswer[]> {
  return {
    // Ties can make optimal agents walk different distances, so each plan is held to its own optimum instead.
    optimum: () => undefined,
    judge(journey, plans, pledge) {
      const verdict = judgeJourney(map, journey, plans, pledge, inFull);
      const quests = allQuests(journey).length;
      const total = (field: 'expanded' | 'relaxations', from = 0): number | null =>
        plans.some((plan) => plan[field] !== null)
          ? plans.slice(from).reduce((sum, plan) => sum + (plan[field] ?? 0), 0)
          : null;
      return toJudgement(verdict, {
        expanded: total('expanded'),
        relaxations: total('relaxations'),
        ...(quests > 0 && tourFields(map, quests, verdict)),
        replans: plans.length - 1,
        replanExpanded: total('expanded', 1),
      });
    },
  };
}
