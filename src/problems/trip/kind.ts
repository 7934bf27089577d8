// A trip asks for a path from one place to another.

import type { AnyMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import { DataError } from '../../util/errors.js';
import type { Kind, Problem, Verifier } from '../kind.js';
import type { PathAnswer } from '../solver.js';
import { checkBound, PathVerifier } from '../verify/path.js';

type Nothing = Record<never, never>;

export const trip: Kind<Problem & Trip, PathAnswer, Nothing, Nothing> = {
  name: 'trip',
  keys: {},
  hasEnds: true,
  parse({ start, goal }, { openPlace }) {
    if (goal == null) throw new DataError(['goal'], 'is missing');
    return { kind: trip.name, start: openPlace(start, ['start']), goal: openPlace(goal, ['goal']) };
  },
  key: ({ start, goal }) => ({ start, goal }),
  size: () => 1,
  primer: (_, { start, goal }) => ({ kind: trip.name, start, goal }),
  verifier: tripVerifier,
  metrics: {},
  terms: { parts: 'trips', entrant: 'algorithm', answer: 'path' },
};

function tripVerifier(map: AnyMap, findsOptimum: boolean): Verifier<Problem & Trip, PathAnswer> {
  const paths = new PathVerifier(map);
  return {
    optimum: (problem) => paths.optimum(problem),
    verify(problem, answer, { guarantee, bound }, optimum) {
      const { path, expanded, relaxations } = answer;
      const fewestSteps =
        findsOptimum && guarantee === 'fewest-steps' ? paths.fewestSteps(problem) : undefined;
      return {
        ...checkBound(bound, optimum, paths.verify(problem, answer, guarantee, optimum, fewestSteps)),
        path,
        fields: { steps: path && Math.max(0, path.length - 1), expanded, relaxations },
      };
    },
    whyNotOptimal: (problem, cost, rivalCost, bound) =>
      bound === undefined
        ? paths.whyNotOptimal(problem, { cost, error: 0 }, rivalCost)
        : (checkBound(bound, rivalCost, { status: 'ok', note: null, cost }).note ?? undefined),
  };
}
