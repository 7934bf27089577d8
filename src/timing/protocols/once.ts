import { Random } from '../../model/random.js';
import { BATCH_BUDGET_MS } from '../batches.js';
import { rowsOwed, timeBatch } from './batch.js';
import type { Protocol } from './protocol.js';

/** Each group of routes gets its own processes, which bounds the rows that are open at once. */
const GROUP_SIZE = 1000;
const MOST_ROUTES = 250;
/** Where nothing was primed, and so nothing is known of the pace. */
const FIRST_ROUTES = 16;

/** As a game asks: each route once in each fresh process, in shuffled order, so that nothing is learnt by heart. */
export const timeOnce: Protocol = async function* (runner, schedule, forecast) {
  const { routeCount, runs } = schedule;
  await runner.ready();
  let routeMs = runner.expectedMs(1);
  forecast.foretell(runs * routeMs);

  for (let first = 0; first < routeCount; first += GROUP_SIZE) {
    const jobs = schedule.jobs(first, first + GROUP_SIZE);
    for (let pass = 0; pass < runs; pass++) {
      const seed = pass * routeCount + first;
      // A resumed run may have had this pass already, for some of the jobs or all.
      const due = new Random(seed).shuffle(jobs.filter((job) => job.owing(runs - pass).length > 0));
      forecast.skip((jobs.length - due.length) / runs);
      while (due.length > 0) {
        if (!(await runner.ready())) return;
        const batch = due.splice(
          0,
          routeMs === 0 ? FIRST_ROUTES : Math.min(MOST_ROUTES, Math.ceil(BATCH_BUDGET_MS / routeMs)),
        );
        const begun = performance.now();
        const settings = { warmup: 0, runs: 1, inTurns: true, seed: seed + due.length, isOnce: true };
        yield* timeBatch(runner, rowsOwed(batch, runs - pass), settings, (routes) =>
          forecast.advance(routes / runs),
        );
        routeMs = (performance.now() - begun) / batch.length;
        if (due.length === 0) await runner.stop();
      }
    }
  }
};
