import type { AnyMap } from '../model/map.js';
import { planOptimally } from './cbs/cbs.js';
import { Floorplan } from './floorplan.js';
import { NEVER } from './goal-distances.js';
import { Instance, type Outcome } from './instance.js';
import { Lacam } from './lacam/lacam.js';
import { NeighborhoodSearch } from './lns/neighborhood-search.js';
import { planInTurn } from './prioritized.js';
import type { AgentSolver, CrowdNodes, CrowdPlan, CrowdSearch, Effort } from './solver.js';
import { Work, withinBudget } from './work.js';

/** It is given at least one agent, and only agents that could reach their goals alone. */
type Method = (instance: Instance, budget: number) => Outcome;

/** The most of its budget that `lacam-lns` spends on improving. The first plan may take it all. */
const IMPROVING_SHARE = 0.15;

function opening(method: Method): AgentSolver['open'] {
  return (map: AnyMap, { seed, budget }: Effort): CrowdSearch => {
    const floorplan = new Floorplan(map);
    const attempt = (crowd: CrowdNodes, work: Work): Outcome => {
      if (crowd.starts.length === 0) return [];
      const instance = new Instance(floorplan, crowd, seed, work);
      return instance.shortest.includes(NEVER) ? 'no-path' : method(instance, budget);
    };
    return {
      solve(crowd: CrowdNodes): CrowdPlan {
        const work = new Work(budget);
        const outcome = withinBudget(() => attempt(crowd, work)) ?? 'gave-up';
        const { expanded } = work;
        if (typeof outcome === 'string') return { status: outcome, paths: null, expanded };
        return { status: 'ok', paths: outcome.map((path) => floorplan.toNodes(path)), expanded };
      },
    };
  };
}

function improvedLacam(instance: Instance, budget: number): Outcome {
  const outcome = new Lacam(instance).solve();
  if (typeof outcome === 'string') return outcome;
  instance.work.left = Math.min(instance.work.left, budget * IMPROVING_SHARE);
  return new NeighborhoodSearch(instance, outcome).improve();
}

export const AGENT_SOLVERS: readonly AgentSolver[] = [
  {
    id: 'prioritized',
    summary: 'One agent after another, by space-time A*',
    guarantee: 'valid',
    open: opening(planInTurn),
  },
  {
    id: 'cbs',
    summary: 'Conflict-based search',
    guarantee: 'optimal',
    open: opening(planOptimally),
  },
  {
    id: 'lacam',
    summary: 'Lazy search over configurations made by PIBT',
    guarantee: 'valid',
    open: opening((instance) => new Lacam(instance).solve()),
  },
  {
    id: 'lacam-lns',
    summary: "LaCAM's plan, improved a few agents at a time",
    guarantee: 'valid',
    open: opening(improvedLacam),
  },
];
