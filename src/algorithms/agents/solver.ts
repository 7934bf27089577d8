import type { DiscreteMap } from '../../maps/map.js';

/** Starts and goals are open nodes of the map. No two agents share a start, and no two share a goal. */
export interface AgentEnds {
  readonly starts: Int32Array;
  readonly goals: Int32Array;
}

/**
 * A path has a node for each time step, from 0 to the agent's last arrival at its goal, so its cost is its
 * length less one. `no-path` is a proof that there is no plan; `gave-up` proves nothing.
 */
export type AgentPlan =
  | { status: 'ok'; paths: Int32Array[]; expanded: number }
  | { status: 'no-path' | 'gave-up'; paths: null; expanded: number };

export interface SolverSettings {
  readonly seed: number;
  readonly budget: number;
}

export interface AgentSearch {
  /** A search keeps nothing between calls, so the same agents always get the same plan. */
  solve(ends: AgentEnds): AgentPlan;
}

export interface AgentSolver {
  readonly id: string;
  readonly summary: string;
  readonly guarantee: 'optimal' | 'valid';
  /** Every move on the map must be one time step. */
  open(map: DiscreteMap, settings: SolverSettings): AgentSearch;
}

/** With this budget, a hopeless search gives up after 10 to 30 seconds, and within 2 GB. */
export const DEFAULT_BUDGET = 1e9;

/** This error ends a search at whatever depth the budget runs out. */
class BudgetSpentError extends Error {}

/**
 * A budget is counted in steps, and one step is one vertex in a table of distances. All other work is priced
 * against that step, by its time or by the memory that it keeps at two bytes a step. So a budget bounds both
 * time and memory.
 */
export class WorkBudget {
  /** The solver counts its own search nodes here, for its report. */
  expanded = 0;

  constructor(public left: number) {}

  spend(steps: number): void {
    this.left -= steps;
    if (this.left < 0) throw new BudgetSpentError();
  }
}

/** Returns the result of `search`, or `undefined` if the budget runs out first. */
export function withinBudget<Result>(search: () => Result): Result | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof BudgetSpentError) return undefined;
    throw error;
  }
}
