import type { PathAnswer } from '../../entrants/solver.js';
import { DataError } from '../../model/errors.js';
import type { Trip } from '../../model/route.js';
import type { Problem, ProblemKind } from '../kind.js';
import { judgeTrips } from './judge.js';

export interface TripProblem extends Trip {
  readonly kind: 'trip';
}

export const STUDY_ALGORITHMS = ['dijkstra', 'astar', 'bellman-ford'];

export function tripProblem({ start, goal }: Trip): TripProblem {
  return { kind: 'trip', start, goal };
}

export function isTrip(problem: Problem): problem is TripProblem {
  return problem.kind === 'trip';
}

type Nothing = Record<never, never>;

/** From one place to another, and no more. */
export const trip: ProblemKind<TripProblem, PathAnswer, Nothing, Nothing> = {
  name: 'trip',
  keys: {},
  metrics: {},
  claims: () => true,
  read({ start, goal }, { standing }) {
    if (goal == null) throw new DataError(['goal'], 'is missing');
    return tripProblem({ start: standing(start, ['start']), goal: standing(goal, ['goal']) });
  },
  identity: ({ start, goal }) => ({ start, goal }),
  demand: () => ({ solves: 'trips', size: 1 }),
  isDefault: ({ id }) => STUDY_ALGORITHMS.includes(id),
  miniature: (_, ends) => tripProblem(ends),
  judge: judgeTrips,
};
