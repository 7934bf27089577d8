/** A hopeless search gives up after 10 to 30 seconds, and within 2 GB. */
export const DEFAULT_BUDGET = 1e9;

/** Ends a search from however deep in it the budget runs out. */
class BudgetSpent extends Error {}

/**
 * What is left of a budget. One step is a vertex in a table of distances. All other work is priced against
 * that, by its time or by the memory that it keeps at two bytes a step, so that a budget bounds both.
 */
export class Work {
  /** The solver's own count of search nodes, for its report. */
  expanded = 0;

  constructor(public left: number) {}

  spend(steps: number): void {
    this.left -= steps;
    if (this.left < 0) throw new BudgetSpent();
  }
}

/** What `search` returns, or `undefined` if the budget runs out first. */
export function withinBudget<Result>(search: () => Result): Result | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof BudgetSpent) return undefined;
    throw error;
  }
}
