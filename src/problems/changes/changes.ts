// Changes are not a kind of their own. They are a script of edits round a route with ends: the agent walks its plan as
// far as the next change, and then plans again. The answer is the list of the plans that it made.
import type { DiscreteMap } from '../../maps/map.js';
import type { ChangingTour } from '../../maps/route.js';
import type { Kind, Metrics, Problem, Verifier } from '../kind.js';
import type { PathAnswer } from '../solver.js';
import { checkOfWalk, tourFields } from '../tour/kind.js';
import { placesOf } from '../tour/quests.js';
import { verifyWalk } from '../verify/walk.js';
import { allQuests } from './read.js';

type ChangingProblem = Problem & ChangingTour;

export const CHANGE_METRICS = {
  /** A replan is any plan after the first. */
  replans: { unit: 'count', column: 'replans' },
  replanExpanded: { unit: 'count', column: 'expanded in them' },
  slowestReplanMs: { unit: 'time', column: 'slowest replan' },
} as const satisfies Metrics;

export const SCENARIO_METRICS = {
  /** The route was asked after this many updates of its scenario. */
  epoch: { unit: 'count', column: 'updates so far' },
  /** This part of the row's time went on the update before its query. Only the first route after an update has it. */
  updateMs: { unit: 'time', column: 'repair' },
} as const satisfies Metrics;

const NO_CHANGE = { after: 1, block: [], open: [], quests: [], cancel: [] };

/** Returns the kind as it applies to those of its problems that have changes. */
export function withChanges(kind: Kind): Kind<ChangingProblem, PathAnswer[]> {
  return {
    ...(kind as Kind<ChangingProblem, PathAnswer[]>),
    key(problem) {
      const names = allQuests(problem).map(({ name }) => name);
      const changes = problem.changes.map(({ after, block, open, quests, cancel }) => [
        after,
        block,
        open,
        placesOf(quests),
        cancel.map((name) => names.indexOf(name)),
      ]);
      return { start: problem.start, goal: problem.goal, quests: placesOf(problem.quests), changes };
    },
    size: (problem) => kind.size({ ...problem, quests: allQuests(problem) } as Problem),
    primer(model, ends, length): ChangingProblem {
      const primer = kind.primer(model, ends, length) as Problem & Partial<ChangingTour>;
      const { start, goal, quests = [] } = primer;
      return {
        kind: kind.name,
        start,
        goal,
        quests,
        changes: length === 'long' ? model.changes : [NO_CHANGE],
      };
    },
    verifier: walkVerifier,
  };
}

function walkVerifier(map: DiscreteMap, findsOptimum: boolean): Verifier<ChangingProblem, PathAnswer[]> {
  return {
    // Ties can make optimal agents walk different distances, so each plan is held to its own optimum instead.
    optimum: () => undefined,
    verify(problem, plans, guarantee) {
      const walk = verifyWalk(map, problem, plans, guarantee, findsOptimum);
      const quests = allQuests(problem).length;
      const total = (field: 'expanded' | 'relaxations', from = 0): number | null =>
        plans.some((plan) => plan[field] !== null)
          ? plans.slice(from).reduce((sum, plan) => sum + (plan[field] ?? 0), 0)
          : null;
      return checkOfWalk(walk, {
        expanded: total('expanded'),
        relaxations: total('relaxations'),
        ...(quests > 0 && tourFields(map, quests, walk)),
        replans: plans.length - 1,
        replanExpanded: total('expanded', 1),
      });
    },
  };
}
