import { IDLE } from '../batches.js';
import type { RoundSettings, Task } from '../messages.js';
import type { Runner } from '../runner.js';
import type { Timed, Work } from './protocol.js';

export interface Owed<Job> extends Pick<Task, 'id' | 'problem'> {
  readonly job: Job;
}

export function rowsOwed<Job extends Work>(jobs: readonly Job[], samples: number): Owed<Job>[] {
  return jobs.flatMap((job) => job.owing(samples).map((id) => ({ job, id, problem: job.problem })));
}

/** Times every one of these rows, unless the run is aborted. `onRoutes` hears of each route that is done. */
export async function* timeBatch<Job extends Work>(
  runner: Runner,
  rows: readonly Owed<Job>[],
  settings: RoundSettings & { inTurns: boolean },
  onRoutes: (count: number) => void,
): AsyncGenerator<Timed<Job> | typeof IDLE> {
  const { warmup, runs } = settings;
  const routesIn = (some: readonly Owed<Job>[]): number => new Set(some.map(({ job }) => job)).size;
  let { inTurns } = settings;
  for (let waiting = rows; waiting.length > 0 && (await runner.ready()); ) {
    const done = new Set<Owed<Job>>();
    const outcomes = inTurns ? await runner.inRounds(waiting, settings) : undefined;
    for (const [row, outcome] of outcomes ?? []) {
      done.add(row);
      yield { ...row, outcome };
    }
    // After a death in mid-round, only one row at a time can show whose it was.
    inTurns = outcomes !== undefined;
    if (!inTurns) {
      for await (const outcome of runner.time(
        waiting.map(({ id, problem }) => ({ id, problem, warmup, runs })),
      )) {
        const row = waiting[done.size];
        done.add(row);
        yield { ...row, outcome };
      }
    }
    yield IDLE;
    const left = waiting.filter((row) => !done.has(row));
    onRoutes(routesIn(waiting) - routesIn(left));
    waiting = left;
  }
}
