// This adapter asks a plug-in or a program for a plan of many agents. What the code returns may be anything at all.

import { isDeepStrictEqual } from 'node:util';
import { type AnyMap, discrete, IS_MESH, placeForPlugin } from '../../maps/map.js';
import { withMovement } from '../../maps/movement-rules.js';
import type { AgentGroup, Trip } from '../../maps/route.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { formatPlace } from '../../maps/types.js';
import { quote } from '../../util/errors.js';
import { askEach, readCount, readPath } from '../foreign-answers.js';
import {
  type Adapter,
  EntrantError,
  type Failed,
  failed,
  isFailed,
  type PlanAnswer,
  type Solver,
} from '../solver.js';

export const agentsAdapter: Adapter<AgentGroup, PlanAnswer> = {
  kind: 'agents',
  solves: 'agents',
  guarantees: ['optimal', 'valid'],
  mapFor: (map) => whyNotForAgents(map) ?? mapForAgents(map),
  pluginSolver: (prepared, map) => new PluginAgentsSolver(prepared as AgentsFinder, map),
  askProgram: (program, problems, map) =>
    askEach(
      program,
      problems.map(({ agents }) => ({ op: 'solve', agents: agents.map(({ start, goal }) => [start, goal]) })),
      'paths',
      (reply) => readPlan(reply, map),
    ),
};

/** Agents cross a map in four directions, and each move costs 1. The nodes keep their numbers. */
function mapForAgents(map: AnyMap): AnyMap {
  return traitsOf(withMovement(discrete(map), { diagonal: false })).withUnitCosts();
}

function readPlan(answer: unknown, map: AnyMap): PlanAnswer | Failed {
  const wrong = (note: string): Failed => failed('wrong', note);
  if (answer instanceof Promise) return wrong('solve returned a promise; it must be synchronous');
  const isBare = answer === null || typeof answer !== 'object' || Array.isArray(answer);
  const given = isBare ? { paths: answer } : (answer as Record<string, unknown>);
  const expanded = readCount(given.expanded);
  if (given.paths === null) return { status: 'gave-up', paths: null, expanded };
  if (!Array.isArray(given.paths))
    return wrong(`solve returned ${quote(answer)}, not a path for each agent, { paths, expanded } or null`);

  const paths: number[][] = [];
  for (const [index, path] of given.paths.entries()) {
    const agent = `agent ${index + 1}`;
    if (!Array.isArray(path))
      return wrong(`${agent} has ${quote(path)}, not a path; to give up, return null alone`);
    const read = readPath(path, map);
    if (isFailed(read)) return wrong(`${agent}: ${read.note}`);
    const places = read.path ?? [];
    const nodes = places.map((place) => map.find(place));
    const time = nodes.indexOf(-1);
    if (time >= 0)
      return wrong(`${agent} is at ${formatPlace(places[time])} at time ${time}, which is not on the map`);
    paths.push(nodes);
  }
  return { status: 'ok', paths, expanded };
}

interface AgentsFinder {
  reset?(): void;
  solve(agents: Trip[]): unknown;
}

class PluginAgentsSolver implements Solver<AgentGroup, PlanAnswer> {
  readonly reset: (() => void) | undefined;

  constructor(
    private readonly prepared: AgentsFinder,
    private readonly map: AnyMap,
  ) {
    if (typeof prepared?.solve !== 'function')
      throw new EntrantError(
        "with solves: 'agents', prepare must return an object with a solve(agents) function",
      );
    this.reset = prepared.reset && ((): void => void prepared.reset?.());
  }

  solve({ agents }: AgentGroup): unknown {
    const { map } = this;
    const returned = this.prepared.solve(
      agents.map(({ start, goal }) => ({
        start: placeForPlugin(start, map),
        goal: placeForPlugin(goal, map),
      })),
    ) as { paths?: unknown; expanded?: unknown } | null;
    // `paths` may be a getter that does the search, so it is read while the clock runs.
    const paths = returned?.paths;
    return paths === undefined ? returned : { paths, expanded: returned?.expanded };
  }

  read(returned: unknown): PlanAnswer | Failed {
    return readPlan(returned, this.map);
  }

  isSame(returned: unknown, answer: PlanAnswer): boolean {
    return isDeepStrictEqual(this.read(returned), answer);
  }
}

/** Returns why a move on this map is not simply one time step, or `undefined` if it is. */
export function whyNotForAgents(map: AnyMap): string | undefined {
  if (map.type === 'mesh') return IS_MESH;
  return traitsOf(withMovement(map, { diagonal: false })).whyMovesAreNotSteps();
}
