import type { CrowdAnswer } from '../../entrants/solver.js';
import { randomCrowds } from '../../generate/crowds.js';
import type { Trip } from '../../model/route.js';
import type { Metrics, ProblemKind } from '../kind.js';
import { judgeCrowds } from './judge.js';
import { type AgentsProblem, agentsProblem, gatherAgents, KEYS, MOST_AGENTS, readAgents } from './read.js';

const METRICS = {
  agents: { unit: 'count', column: 'agents' },
  /** The time of the last arrival. */
  makespan: { unit: 'count', column: 'makespan' },
  /** The sum of each agent's own shortest path. */
  lowerBound: { unit: 'count', column: 'lower bound' },
} as const satisfies Metrics;

const DEFAULT_SOLVERS = ['prioritized', 'lacam', 'lacam-lns'];
/** Enough to meet on the way, and few enough to be quick. */
const MOST_PILOT_AGENTS = 20;

/** Many agents at once. A row's cost is the sum of theirs. */
export const agents: ProblemKind<AgentsProblem, CrowdAnswer, typeof KEYS, typeof METRICS> = {
  name: 'agents',
  keys: KEYS,
  metrics: METRICS,
  race: {
    entrant: 'solver',
    size: 'agents',
    answer: 'plan',
    scoring: {
      cost: 'sum of costs',
      floor: 'lowerBound',
      headline: 'makespan',
      checked: "with no collision; a least sum of costs is checked only against the other solvers' plans",
    },
  },
  hasNoEnds: true,
  protocol: 'once',
  drawing: {
    name: 'agents',
    summary: 'routes of --agents agents each, which move at once, for --map',
    usualSize: 10,
    largestSize: MOST_AGENTS,
    draw: randomCrowds,
    gather: gatherAgents,
  },
  claims: (given) => given.agents !== undefined,
  read: (given, placer) => readAgents(given.agents as Trip[], placer),
  identity: ({ start, goal, agents }) => ({
    start,
    goal,
    agents: agents.map(({ start, goal }) => [start, goal]),
  }),
  facts: (problem) => ({ agents: problem.agents.length }),
  demand: (problem) => ({ solves: 'agents', size: problem.agents.length }),
  isDefault: ({ id }) => DEFAULT_SOLVERS.includes(id),
  // One agent always has a plan, where two could send a solver through its whole budget.
  miniature: (_, trip) => agentsProblem([trip]),
  // Without the first agent, so that it is not a smaller measured crowd.
  pilot: ({ agents }) =>
    agents.length < 2
      ? undefined
      : agentsProblem(agents.slice(1, 1 + Math.min(MOST_PILOT_AGENTS, agents.length >> 1))),
  judge: judgeCrowds,
};
