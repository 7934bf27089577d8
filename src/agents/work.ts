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
