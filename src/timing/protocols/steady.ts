import { BATCH_BUDGET_MS, IDLE } from '../batches.js';
import type { Protocol } from './protocol.js';

/** Each group of routes gets its own processes, which bounds the rows that are open at once. */
const GROUP_SIZE = 100;
const ROUNDS_PER_PROCESS = 150;
const FEWEST_ROUNDS = 3;
const MOST_ROUNDS = 40;

/**
 * Calls within one process are not independent: they share its compiled code and its heap. So each
 * sample comes from a fresh process, in which a route's entrants take turns in shuffled order.
 */
export const timeBySteady: Protocol = async function* ({ runners: [runner] }, schedule, forecast) {
  const { routeCount, warmup, runs } = schedule;

  for (let first = 0; first < routeCount; first += GROUP_SIZE) {
    const jobs = schedule.jobs(first, first + GROUP_SIZE);
    const share = Math.floor(ROUNDS_PER_PROCESS / Math.min(GROUP_SIZE, routeCount - first));
    const rounds = Math.max(FEWEST_ROUNDS, Math.min(MOST_ROUNDS, share));

    for (let pass = 0; pass < runs; pass++) {
      // A resumed run may have had this pass already, for some of the jobs or all.
      const due = jobs
        .map((job) => ({ job, ids: job.owing(runs - pass) }))
        .filter(({ ids }) => ids.length > 0);
      forecast.skip((jobs.length - due.length) / runs);
      if (due.length === 0) continue;
      if (!(await runner.ready())) return;
      let lastIdle = performance.now();
      for (const { job, ids } of due) {
        const seed = pass * routeCount + job.index;
        const outcomes = await runner.interleave({ ids, problem: job.problem, warmup, rounds, seed });
        for (const [id, outcome] of outcomes) yield { job, id, outcome };
        forecast.advance(1 / runs);
        if (performance.now() - lastIdle < BATCH_BUDGET_MS) continue;
        yield IDLE;
        lastIdle = performance.now();
      }
      await runner.stop();
      yield IDLE;
    }
  }
};
