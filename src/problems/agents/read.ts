import { z } from 'zod';
import { place, strictObject } from '../../formats/schema.js';
import { counted } from '../../formats/wording.js';
import { formatPlace } from '../../model/contracts.js';
import { DataError, type DataPath, quote } from '../../model/errors.js';
import type { Crowd, Trip } from '../../model/route.js';
import type { Placer, Route } from '../kind.js';
import { isTrip } from '../trip/kind.js';

/** `start` and `goal` are those of the first agent. */
export interface AgentsProblem extends Crowd, Trip {
  readonly kind: 'agents';
}

export const MOST_AGENTS = 100_000;

export const KEYS = {
  agents: z
    .array(strictObject({ start: place, goal: place }))
    .min(1)
    .max(MOST_AGENTS)
    .optional() as z.ZodType<Trip[] | undefined, readonly Trip[] | undefined>,
};

export function agentsProblem(agents: readonly Trip[]): AgentsProblem {
  return { kind: 'agents', start: agents[0].start, goal: agents[0].goal, agents };
}

export function readAgents(given: readonly Trip[], { standing }: Placer): AgentsProblem {
  const agents = given.map(({ start, goal }, index) => ({
    start: standing(start, ['agents', index, 'start']),
    goal: standing(goal, ['agents', index, 'goal']),
  }));
  requireOwnEnds(agents, ['agents']);
  return agentsProblem(agents);
}

/** A file's first routes as one crowd; or, where its routes are crowds already, the first agents of each. */
export function gatherAgents(routes: readonly Route[], size: number): Route[] {
  const asks = `--agents asks for ${counted(size, 'agent')}`;
  if (routes.every(({ problem }) => problem.kind === 'agents')) {
    return routes.map(({ name, problem }, index) => {
      const { agents } = problem as AgentsProblem;
      if (agents.length < size)
        throw new DataError([index], `${asks}, but route ${quote(name)} has only ${agents.length}`);
      return { name, problem: agentsProblem(agents.slice(0, size)), publishedCost: undefined };
    });
  }
  if (routes.length < size)
    throw new DataError([], `${asks}, but it has only ${counted(routes.length, 'route')}`);
  const agents = routes.slice(0, size).map(({ name, problem }, index): Trip => {
    if (isTrip(problem)) return { start: problem.start, goal: problem.goal };
    throw new DataError(
      [index],
      `--agents makes an agent of each route, and ${quote(name)} is more than a start and a goal`,
    );
  });
  requireOwnEnds(agents, []);
  return [{ name: '', problem: agentsProblem(agents), publishedCost: undefined }];
}

function requireOwnEnds(agents: readonly Trip[], at: DataPath): void {
  const owners = { start: new Map<string, number>(), goal: new Map<string, number>() };
  for (const [index, agent] of agents.entries()) {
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
