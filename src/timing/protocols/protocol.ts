import type { Problem } from '../../problems/kind.js';
import type { IDLE } from '../batches.js';
import type { Forecast } from '../forecast.js';
import type { Outcome } from '../messages.js';
import type { RunnerGroup } from '../runner-group.js';

/** As much of a job as a protocol sees. */
export interface Work {
  /** Its place in the run. */
  readonly index: number;
  readonly problem: Problem;
  /** The entrants that are short of at least that many samples. It is up to date after each `IDLE`. */
  owing(samples: number): string[];
}

/** The jobs on one map. */
export interface Schedule<Job extends Work> {
  readonly routeCount: number;
  readonly warmup: number;
  readonly runs: number;
  /** Whether rows take turns. If not, each row's calls follow one another. */
  readonly inTurns: boolean;
  /** The unfinished ones among the routes from `first` to before `end`. */
  jobs(first: number, end: number): Job[];
}

export interface Timed<Job> {
  readonly job: Job;
  readonly id: string;
  readonly outcome: Outcome;
}

/** Decides what is timed when, and in which process. The group has been prepared. It ends early if the run is aborted. */
export type Protocol = <Job extends Work>(
  group: RunnerGroup,
  schedule: Schedule<Job>,
  forecast: Forecast,
) => AsyncGenerator<Timed<Job> | typeof IDLE>;
