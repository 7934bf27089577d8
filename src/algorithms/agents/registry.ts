import type { DiscreteMap } from '../../maps/map.js';
import { type ParameterTable, SEED_PARAMETER } from '../../util/parameters.js';
import { planWithCbs } from './cbs/cbs.js';
import { Instance, NEVER, type SolveResult } from './instance.js';
import { Lacam } from './lacam.js';
import { Lns } from './lns.js';
import { MoveGraph } from './move-graph.js';
import { planPrioritized } from './prioritized.js';
import type { AgentEnds, AgentPlan, AgentSearch, AgentSolver, SolverSettings } from './solver.js';
import { DEFAULT_BUDGET, WorkBudget, withinBudget } from './solver.js';

/** Every solver takes these parameters. */
export const AGENT_PARAMETERS: ParameterTable = {
  seed: SEED_PARAMETER,
  budget: { default: DEFAULT_BUDGET, min: 1, max: 1e12, help: 'Steps of work before it stops' },
};

/** A method is given at least one agent, and only agents that could reach their goals alone. */
type Method = (instance: Instance, budget: number) => SolveResult;

/**
 * `lacam-lns` spends at most this share of its budget on improving. The first plan may take the whole budget.
 */
const IMPROVING_SHARE = 0.15;

function openerFor(method: Method): AgentSolver['open'] {
  return (map: DiscreteMap, { seed, budget }: SolverSettings): AgentSearch => {
    const graph = new MoveGraph(map);
    const attempt = (ends: AgentEnds, work: WorkBudget): SolveResult => {
      if (ends.starts.length === 0) return [];
      const instance = new Instance(graph, ends, seed, work);
      return instance.shortest.includes(NEVER) ? 'no-path' : method(instance, budget);
    };
    return {
      solve(ends: AgentEnds): AgentPlan {
        const work = new WorkBudget(budget);
        const outcome = withinBudget(() => attempt(ends, work)) ?? 'gave-up';
        const { expanded } = work;
        if (typeof outcome === 'string') return { status: outcome, paths: null, expanded };
        return { status: 'ok', paths: outcome.map((path) => graph.toNodes(path)), expanded };
      },
    };
  };
}

function improvedLacam(instance: Instance, budget: number): SolveResult {
  const outcome = new Lacam(instance).solve();
  if (typeof outcome === 'string') return outcome;
  instance.work.left = Math.min(instance.work.left, budget * IMPROVING_SHARE);
  return new Lns(instance, outcome).improve();
}

export const AGENT_SOLVERS: readonly AgentSolver[] = [
  {
    id: 'prioritized',
    summary: 'One agent after another, by space-time A*',
    guarantee: 'valid',
    open: openerFor(planPrioritized),
  },
  {
    id: 'cbs',
    summary: 'Conflict-based search',
    guarantee: 'optimal',
    open: openerFor(planWithCbs),
  },
  {
    id: 'lacam',
    summary: 'Lazy search over configurations made by PIBT',
    guarantee: 'valid',
    open: openerFor((instance) => new Lacam(instance).solve()),
  },
  {
    id: 'lacam-lns',
    summary: "LaCAM's plan, improved a few agents at a time",
    guarantee: 'valid',
    open: openerFor(improvedLacam),
  },
];
