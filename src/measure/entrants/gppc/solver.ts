import type { Trip } from '../../../maps/route.js';
import { samePlace } from '../../../maps/types.js';
import {
  type Claims,
  EntrantError,
  type PathAnswer,
  type SelfTimedSolver,
} from '../../../problems/solver.js';

type Launch = SelfTimedSolver<Trip, PathAnswer>['ask'];

/** Starting an entry takes as long as thousands of its searches, so one start serves all the calls that are expected. */
export class EntrySolver implements SelfTimedSolver<Trip, PathAnswer> {
  readonly startsAnew = true;
  private expected: readonly Trip[] = [];
  /** These calls have been made already, for the first trips of `expected`. */
  private ahead: Claims<PathAnswer>['calls'] = [];

  constructor(private readonly launch: Launch) {}

  expect(trips: readonly Trip[]): void {
    this.expected = trips;
    this.ahead = [];
  }

  async ask(trips: readonly Trip[], onProgress: () => void): Promise<Claims<PathAnswer>> {
    const { expected } = this;
    const isExpected = trips.every(
      ({ start, goal }, at) =>
        at < expected.length && samePlace(start, expected[at].start) && samePlace(goal, expected[at].goal),
    );
    const isAhead = this.ahead.length > 0;
    if (isExpected && !isAhead) this.ahead = await this.launchAll(onProgress);
    if (!isExpected || this.ahead.length === 0) {
      this.expect([]);
      return this.launch(trips, onProgress);
    }
    const calls = this.ahead.slice(0, trips.length);
    this.ahead = this.ahead.slice(trips.length);
    this.expected = expected.slice(trips.length);
    return { calls, isAhead };
  }

  /** Returns no calls after a crash, because only a separate start for each row can tell which row crashed. */
  private async launchAll(onProgress: () => void): Promise<Claims<PathAnswer>['calls']> {
    try {
      return (await this.launch(this.expected, onProgress)).calls;
    } catch (error) {
      if (error instanceof EntrantError) return [];
      throw error;
    }
  }
}
