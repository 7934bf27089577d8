import type { PathAnswer } from '../../entrants/solver.js';
import type { Journey } from '../../model/route.js';
import { readyForChanges } from '../../planners/live-map.js';
import type { Metrics, ProblemKind } from '../kind.js';
import { tour } from '../tour/kind.js';
import { placesOf } from '../tour/quests.js';
import { trip } from '../trip/kind.js';
import { changingRoutes } from './generate.js';
import { judgeJourneys } from './judge.js';
import { allQuests } from './quests.js';
import { KEYS, readJourney } from './read.js';

export interface ChangingProblem extends Journey {
  readonly kind: 'changing';
}

const METRICS = {
  /** The plans after the first, what they expanded in all, and the slowest one's time. */
  replans: { unit: 'count', column: 'replans' },
  replanExpanded: { unit: 'count', column: 'expanded in them' },
  slowestReplanMs: { unit: 'time', column: 'slowest replan' },
} as const satisfies Metrics;

const NO_CHANGE = { after: 1, block: [], open: [], quests: [], cancel: [] };

/** A trip or a tour on a map that changes under way. Its answer is a plan for each time that the agent made one. */
export const changing: ProblemKind<ChangingProblem, PathAnswer[], typeof KEYS, typeof METRICS> = {
  name: 'changing',
  keys: KEYS,
  metrics: METRICS,
  changesMap: true,
  drawing: {
    name: 'changes',
    summary: "routes with up to --changes closures across the agent's way, for --map",
    usualSize: 3,
    largestSize: 10_000,
    draw: changingRoutes,
  },
  claims: ({ changes }) => changes.length > 0,
  read: (given, placer) => ({ kind: 'changing', ...readJourney(given, placer) }),
  identity(journey) {
    const names = allQuests(journey).map(({ name }) => name);
    const changes = journey.changes.map(({ after, block, open, quests, cancel }) => [
      after,
      block,
      open,
      placesOf(quests),
      cancel.map((name) => names.indexOf(name)),
    ]);
    return { start: journey.start, goal: journey.goal, quests: placesOf(journey.quests), changes };
  },
  demand(journey) {
    const size = allQuests(journey).length;
    return size > 0 ? { solves: 'quests', size } : { solves: 'trips', size: 1 };
  },
  isDefault: (entrant) => trip.isDefault(entrant) || entrant.id === 'dstar-lite' || tour.isDefault(entrant),
  miniature(journey, { start, goal }): ChangingProblem {
    const quests = allQuests(journey).length > 0 ? [{ name: 'priming', pickup: goal, deliver: start }] : [];
    return { kind: 'changing', start, goal, quests, changes: [NO_CHANGE] };
  },
  readyMap: readyForChanges,
  judge: judgeJourneys,
};
