// In this kind, many agents move at once and must not collide. A row's cost is the sum of theirs.

import { z } from 'zod';
import { place } from '../../maps/places.js';
import type { AgentGroup, Trip } from '../../maps/route.js';
import { hasChanges } from '../../maps/route.js';
import { formatPlace } from '../../maps/types.js';
import { DataError, type DataPath, quote } from '../../util/errors.js';
import { formatCount } from '../../util/messages.js';
import { strictObject } from '../../util/schema.js';
import type { Kind, Metrics, Problem, Route } from '../kind.js';
import type { PlanAnswer } from '../solver.js';
import { trip } from '../trip/kind.js';
import { randomAgentRoutes } from './generate.js';
import { agentsVerifier } from './verifier.js';

/** The problem's `start` and `goal` are those of its first agent. */
type AgentsProblem = Problem & AgentGroup & Trip;

const MAX_AGENTS = 100_000;
/** A long primer has enough agents to meet on the way, and few enough to be quick. */
const MAX_PRIMER_AGENTS = 20;

const KEYS = {
  agents: z
    .array(strictObject({ start: place, goal: place }))
    .min(1)
    .max(MAX_AGENTS)
    .optional() as z.ZodType<Trip[] | undefined, readonly Trip[] | undefined>,
};

const METRICS = {
  agents: { unit: 'count', column: 'agents' },
  /** The makespan is the time of the last arrival. */
  makespan: { unit: 'count', column: 'makespan' },
  /** The lower bound is the sum of each agent's own shortest path. */
  lowerBound: { unit: 'count', column: 'lower bound' },
} as const satisfies Metrics;

export const agents: Kind<AgentsProblem, PlanAnswer, typeof KEYS, typeof METRICS> = {
  name: 'agents',
  keys: KEYS,
  ends: [],
  parse(route, { openPlace }) {
    const trips = (route.agents as Trip[]).map(({ start, goal }, index) => ({
      start: openPlace(start, ['agents', index, 'start']),
      goal: openPlace(goal, ['agents', index, 'goal']),
    }));
    requireDistinctEnds(trips, ['agents']);
    return agentsProblem(trips);
  },
  key: ({ start, goal, agents }) => ({ start, goal, agents: agents.map(({ start, goal }) => [start, goal]) }),
  size: ({ agents }) => agents.length,
  primer({ agents }, ends, length) {
    // One agent always has a plan, where two could send a solver through its whole budget.
    if (length === 'short') return agentsProblem([ends]);
    // The first agent is left out, so that the primer is not a smaller measured problem.
    const count = Math.min(MAX_PRIMER_AGENTS, agents.length >> 1);
    return count === 0 ? undefined : agentsProblem(agents.slice(1, 1 + count));
  },
  verifier: agentsVerifier,
  metrics: METRICS,
  terms: {
    parts: 'agents',
    entrant: 'solver',
    answer: 'plan',
    refusal: 'it finds a path for one agent only',
    scoring: {
      cost: 'sum of costs',
      floor: 'lowerBound',
      headline: 'makespan',
      checked: "with no collision; a least sum of costs is checked only against the other solvers' plans",
    },
  },
  generator: {
    name: 'agents',
    summary: 'routes of --agents agents each, which move at once, for --map',
    flagHelp: "that many move at once: each file's first routes, or each of --random-routes",
    defaultSize: 10,
    maxSize: MAX_AGENTS,
    generate: randomAgentRoutes,
    combine: combineIntoAgents,
  },
  protocol: 'once',
};

export function agentsProblem(trips: readonly Trip[]): AgentsProblem {
  return { kind: agents.name, start: trips[0].start, goal: trips[0].goal, agents: trips };
}

/** Makes one agent of each of a file's first routes. If the routes have agents already, it takes the first agents of each. */
function combineIntoAgents(routes: readonly Route[], size: number): Route[] {
  const asks = `--agents asks for ${formatCount(size, 'agent')}`;
  if (routes.every(({ problem }) => problem.kind === agents.name)) {
    return routes.map(({ name, problem }, index) => {
      const trips = (problem as AgentsProblem).agents;
      if (trips.length < size)
        throw new DataError([index], `${asks}, but route ${quote(name)} has only ${trips.length}`);
      return { name, problem: agentsProblem(trips.slice(0, size)), publishedCost: undefined };
    });
  }
  if (routes.length < size)
    throw new DataError([], `${asks}, but it has only ${formatCount(routes.length, 'route')}`);
  const trips = routes.slice(0, size).map(({ name, problem }, index): Trip => {
    const { kind, start, goal } = problem as Problem & Trip;
    if (kind === trip.name && !hasChanges(problem)) return { start, goal };
    throw new DataError(
      [index],
      `--agents makes an agent of each route, and ${quote(name)} is more than a start and a goal`,
    );
  });
  requireDistinctEnds(trips, []);
  return [{ name: '', problem: agentsProblem(trips), publishedCost: undefined }];
}

function requireDistinctEnds(trips: readonly Trip[], at: DataPath): void {
  const owners = { start: new Map<string, number>(), goal: new Map<string, number>() };
  for (const [index, agent] of trips.entries()) {
    for (const end of ['start', 'goal'] as const) {
      const name = formatPlace(agent[end]);
      const owner = owners[end].get(name);
      if (owner !== undefined)
        throw new DataError(
          [...at, index, end],
          `agents ${owner + 1} and ${index + 1} have the same ${end}, ${name}`,
        );
      owners[end].set(name, index);
    }
  }
}
