import type { AnyMap } from '../model/map.js';

/** Starts and goals are open nodes of the map. No two agents share a start, and no two share a goal. */
export interface CrowdNodes {
  readonly starts: Int32Array;
  readonly goals: Int32Array;
}

/**
 * A path has a node for each time step, from 0 to the agent's last arrival at its goal, so its cost is its
 * length less one. `no-path` is a proof that there is no plan; `gave-up` proves nothing.
 */
export type CrowdPlan =
  | { status: 'ok'; paths: Int32Array[]; expanded: number }
  | { status: 'no-path' | 'gave-up'; paths: null; expanded: number };

export interface SolverSettings {
  readonly seed: number;
  readonly budget: number;
}

export interface CrowdSearch {
  /** A search keeps nothing between calls, so the same crowd always gets the same plan. */
  solve(crowd: CrowdNodes): CrowdPlan;
}

export interface AgentSolver {
  readonly id: string;
  readonly summary: string;
  readonly guarantee: 'optimal' | 'valid';
  /** Every move on the map must be one time step. */
  open(map: AnyMap, effort: SolverSettings): CrowdSearch;
}
