import type { PendingRoute } from '../../measure/passes.js';
import type { Problem, Route } from '../../problems/kind.js';
import { isAnswered, type Row } from '../../results/schema.js';

/**
 * A job is one route with all the run's entrants, while it is under way. A resumed run restores a job from its rows.
 */
export class Job implements PendingRoute {
  private readonly byEntrant: Map<string, Row>;

  constructor(
    readonly index: number,
    readonly route: Route,
    private readonly ids: readonly string[],
    private readonly runs: number,
    stored: readonly Row[] = [],
  ) {
    this.byEntrant = new Map(stored.map((row) => [row.algorithm, row]));
  }

  get problem(): Problem {
    return this.route.problem;
  }

  /** The rows are in the order of the entrants. */
  get rows(): Row[] {
    return this.ids.flatMap((id) => this.byEntrant.get(id) ?? []);
  }

  get isDone(): boolean {
    return this.lacking(1).length === 0;
  }

  rowOf(id: string): Row | undefined {
    return this.byEntrant.get(id);
  }

  put(row: Row): void {
    this.byEntrant.set(row.algorithm, row);
  }

  /** Lists the entrants that still need at least this many samples. A row that has failed is timed no further. */
  lacking(samples: number): string[] {
    return this.ids.filter((id) => {
      const row = this.byEntrant.get(id);
      return (row === undefined || isAnswered(row)) && this.runs - (row?.runs ?? 0) >= samples;
    });
  }
}
