import { whyNoFloorplan } from '../agents/floorplan.js';
import { AGENT_SOLVERS } from '../agents/registry.js';
import type { CrowdPlan, CrowdSearch } from '../agents/solver.js';
import { DEFAULT_BUDGET } from '../agents/work.js';
import type { AnyMap } from '../model/map.js';
import { type Params, SEED } from '../model/parameters.js';
import type { Crowd } from '../model/route.js';
import { findAlgorithm } from '../pathfinders/registry.js';
import type { EntrantSource } from './entrant.js';
import type { CrowdAnswer, Solver } from './solver.js';

export const agentSolvers: EntrantSource = {
  name: 'solvers',
  module: import.meta.url,
  offered: () =>
    AGENT_SOLVERS.map(({ id, guarantee }) => ({
      id,
      source: agentSolvers.name,
      guarantee,
      parameters: {
        seed: SEED,
        budget: { default: DEFAULT_BUDGET, min: 1, max: 1e12, help: 'Steps of work before it stops' },
      },
      solves: 'agents',
      most: Infinity,
    })),
  listing: {
    title: 'Solvers for many agents (--algorithms); all need one cost for every cell or edge',
    lines: () =>
      AGENT_SOLVERS.map(({ id, guarantee, summary }) => ({ id, promise: guarantee, what: summary })),
  },
  async load({ id, params }, map) {
    const { open } = findAlgorithm(id, AGENT_SOLVERS);
    const { seed, budget } = params as Params<number>;
    return whyNoFloorplan(map) ?? { open: () => crowdSolver(open(map, { seed, budget }), map) };
  },
};

function crowdSolver(search: CrowdSearch, map: AnyMap): Solver<Crowd, CrowdAnswer> {
  return {
    solve: ({ agents }: Crowd): CrowdPlan =>
      search.solve({
        starts: Int32Array.from(agents, ({ start }) => map.nodeAt(start, 'start')),
        goals: Int32Array.from(agents, ({ goal }) => map.nodeAt(goal, 'goal')),
      }),
    read(returned: unknown): CrowdAnswer {
      const { status, paths, expanded } = returned as CrowdPlan;
      return { status, paths: paths?.map((path) => Array.from(path)) ?? null, expanded };
    },
  };
}
