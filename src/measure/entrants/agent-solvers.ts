import { AGENT_PARAMETERS, AGENT_SOLVERS } from '../../algorithms/agents/registry.js';
import type { AgentPlan, AgentSearch } from '../../algorithms/agents/solver.js';
import { findAlgorithm } from '../../algorithms/pathfinders/registry.js';
import { type AnyMap, IS_MESH } from '../../maps/map.js';
import type { AgentGroup } from '../../maps/route.js';
import { whyNotForAgents } from '../../problems/agents/adapter.js';
import type { PlanAnswer, Solver } from '../../problems/solver.js';
import type { Params } from '../../util/parameters.js';
import type { EntrantSource } from './entrant.js';

const DEFAULT_SOLVERS = ['prioritized', 'lacam', 'lacam-lns'];

export const agentSolvers: EntrantSource = {
  name: 'solvers',
  module: import.meta.url,
  offered: () =>
    AGENT_SOLVERS.map(({ id, guarantee }) => ({
      id,
      source: agentSolvers.name,
      guarantee,
      parameters: AGENT_PARAMETERS,
      kind: 'agents',
      isDefault: DEFAULT_SOLVERS.includes(id),
    })),
  listing: {
    title: 'Solvers for many agents (--algorithms); all need one cost for every cell or edge',
    lines: () =>
      AGENT_SOLVERS.map(({ id, guarantee, summary }) => ({ id, promise: guarantee, what: summary })),
  },
  async load({ id, params }, map) {
    if (map.type === 'mesh') return IS_MESH;
    const { open } = findAlgorithm(id, AGENT_SOLVERS);
    const { seed, budget } = params as Params<number>;
    return whyNotForAgents(map) ?? { open: () => agentsSolver(open(map, { seed, budget }), map) };
  },
};

function agentsSolver(search: AgentSearch, map: AnyMap): Solver<AgentGroup, PlanAnswer> {
  return {
    solve: ({ agents }: AgentGroup): AgentPlan =>
      search.solve({
        starts: Int32Array.from(agents, ({ start }) => map.nodeAt(start, 'start')),
        goals: Int32Array.from(agents, ({ goal }) => map.nodeAt(goal, 'goal')),
      }),
    read(returned: unknown): PlanAnswer {
      const { status, paths, expanded } = returned as AgentPlan;
      return { status, paths: paths?.map((path) => Array.from(path)) ?? null, expanded };
    },
  };
}
