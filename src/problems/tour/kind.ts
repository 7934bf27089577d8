import type { PathAnswer } from '../../entrants/solver.js';
import type { Tour } from '../../model/route.js';
import type { Metrics, ProblemKind } from '../kind.js';
import { questRoutes } from './generate.js';
import { judgeTours } from './judge.js';
import { placesOf, QuestReader, questsSchema } from './quests.js';

export interface TourProblem extends Tour {
  readonly kind: 'tour';
}

const KEYS = { quests: questsSchema };

const METRICS = {
  quests: { unit: 'count' },
  /** The pickups and deliveries, in order. */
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

/** Pickups and deliveries in any order, and then the goal if there is one. */
export const tour: ProblemKind<TourProblem, PathAnswer, typeof KEYS, typeof METRICS> = {
  name: 'tour',
  keys: KEYS,
  metrics: METRICS,
  race: { entrant: 'planner', size: 'quests', answer: 'tour' },
  drawing: {
    name: 'quests',
    summary: 'routes of --quests pickups and deliveries each, for --map',
    usualSize: 5,
    largestSize: 10_000,
    draw: (map, { size, ...request }, region) => questRoutes(map, { ...request, quests: size }, region),
  },
  claims: ({ quests }) => quests.length > 0,
  read: ({ start, goal, quests }, placer) => ({
    kind: 'tour',
    start: placer.standing(start, ['start']),
    goal: goal == null ? null : placer.standing(goal, ['goal']),
    quests: new QuestReader(placer).read(quests, []),
  }),
  // Released hashes take a tour for a changing route with no changes.
  identity: ({ start, goal, quests }) => ({ start, goal, quests: placesOf(quests), changes: [] }),
  demand: ({ quests }) => ({ solves: 'quests', size: quests.length }),
  // ch-tour prepares for up to minutes, which nobody should wait for unasked.
  isDefault: ({ id, solves, foreign }) => solves === 'quests' && !foreign && id !== 'ch-tour',
  miniature: (_, { start, goal }): TourProblem => ({
    kind: 'tour',
    start,
    goal,
    quests: [{ name: 'priming', pickup: goal, deliver: start }],
  }),
  judge: judgeTours,
};
