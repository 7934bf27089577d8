// A tour asks for the pickups and deliveries of its quests in any order, and then for its goal if it has one.

import { type AnyMap, discrete } from '../../maps/map.js';
import type { Tour } from '../../maps/route.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import type { Place, Position } from '../../maps/types.js';
import type { AnswerCheck, Kind, Metrics, Problem, Verifier } from '../kind.js';
import type { PathAnswer } from '../solver.js';
import { PathVerifier } from '../verify/path.js';
import { leastTourCost } from '../verify/tour.js';
import { verifyWalk, type WalkCheck } from '../verify/walk.js';
import { randomTours } from './generate.js';
import { placesOf, QuestReader, questsSchema } from './quests.js';

const KEYS = { quests: questsSchema };

const METRICS = {
  quests: { unit: 'count' },
  /** The order lists the pickups and deliveries as they were made. */
  order: {
    unit: 'list',
    column: 'order (+ pickup, - delivery)',
    abbreviate: (event: string): string =>
      event
        .replace(/^pickup /, '+')
        .replace(/^deliver /, '-')
        .replace(/^(.)quest-/, '$1'),
  },
  turns: { unit: 'count', column: 'turns' },
} as const satisfies Metrics;

export const tour: Kind<Problem & Tour, PathAnswer, typeof KEYS, typeof METRICS> = {
  name: 'tour',
  keys: KEYS,
  ends: ['start', 'goal'],
  parse: ({ start, goal, quests }, places) => ({
    kind: tour.name,
    start: places.openPlace(start, ['start']),
    goal: goal == null ? null : places.openPlace(goal, ['goal']),
    quests: new QuestReader(places).read(quests, []),
  }),
  // The stored hash of a tour includes an empty list of changes.
  key: ({ start, goal, quests }) => ({ start, goal, quests: placesOf(quests), changes: [] }),
  size: ({ quests }) => quests.length,
  primer(model, { start, goal }, length): Problem & Tour {
    if (length === 'long') return { ...model, start, goal: model.goal === null ? null : goal };
    return { kind: tour.name, start, goal, quests: [{ name: 'priming', pickup: goal, deliver: start }] };
  },
  verifier: tourVerifier,
  metrics: METRICS,
  terms: { parts: 'quests', entrant: 'planner', answer: 'tour' },
  generator: {
    name: 'quests',
    summary: 'routes of --quests pickups and deliveries each, for --map',
    flagHelp: 'give each of --random-routes that many pickups and deliveries',
    defaultSize: 5,
    maxSize: 10_000,
    generate: randomTours,
  },
};

function tourVerifier(map: AnyMap, findsOptimum: boolean): Verifier<Problem & Tour, PathAnswer> {
  const paths = new PathVerifier(discrete(map));
  return {
    // No planner takes negative edges, and nor does the search for the best tour.
    optimum: (problem) => (map.hasNegativeEdges ? undefined : leastTourCost(paths, problem)),
    verify(problem, answer, guarantee, optimum) {
      const walk = verifyWalk(
        discrete(map),
        { ...problem, changes: [] },
        [answer],
        guarantee,
        findsOptimum,
        optimum,
      );
      const { expanded, relaxations } = answer;
      return checkOfWalk(walk, { expanded, relaxations, ...tourFields(map, problem.quests.length, walk) });
    },
  };
}

export function checkOfWalk(
  { status, note, cost, walked, stops }: WalkCheck,
  fields: AnswerCheck['fields'],
): AnswerCheck {
  return {
    status,
    note,
    cost,
    path: walked,
    ...(stops.length > 0 && { stops }),
    fields: { steps: walked.length - 1, ...fields },
  };
}

export function tourFields(
  map: AnyMap,
  quests: number,
  { status, walked, order }: WalkCheck,
): AnswerCheck['fields'] {
  return { quests, order, turns: status === 'ok' ? countTurns(map, walked) : null };
}

/** A heading must change by more than this angle to count as a turn, so a road's gentle bends do not count. */
const MIN_TURN_ANGLE = Math.PI / 6;

/** Returns `null` on a map whose places have no positions. */
export function countTurns(map: AnyMap, path: readonly Place[]): number | null {
  if (!traitsOf(map).hasPositions) return null;
  const points = path.map((place) => map.position(place) as Position);
  const headings = points.slice(1).flatMap((point, index) => {
    const [dx, dy] = [point[0] - points[index][0], point[1] - points[index][1]];
    return dx === 0 && dy === 0 ? [] : [Math.atan2(dy, dx)];
  });
  return headings
    .slice(1)
    .filter((heading, index) => Math.cos(heading - headings[index]) < Math.cos(MIN_TURN_ANGLE)).length;
}
