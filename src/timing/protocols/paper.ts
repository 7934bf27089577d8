import { rowsOwed, timeBatch } from './batch.js';
import type { Protocol } from './protocol.js';

/** What a batch is meant to last. It bounds what a kill can lose, and how far apart the calls of a round are. */
const BATCH_MS = 200;
const MOST_ROUTES = 64;

/** The study's protocol: a warm-up and the timed calls for each row, a batch of routes at a time. */
export const timeByPaper: Protocol = async function* ({ runners: [runner] }, schedule, forecast) {
  const { routeCount, warmup, runs, inTurns } = schedule;
  let routeMs = runner.expectedMs(warmup + runs);

  for (let first = 0; first < routeCount && (await runner.ready()); ) {
    const size = routeMs === 0 ? 1 : Math.min(MOST_ROUTES, Math.ceil(BATCH_MS / routeMs));
    const jobs = schedule.jobs(first, first + size);
    first += size;
    if (jobs.length === 0) continue;

    const begun = performance.now();
    const settings = { warmup, runs, inTurns, seed: first, isOnce: false };
    yield* timeBatch(runner, rowsOwed(jobs, 1), settings, (routes) => forecast.advance(routes));
    routeMs = (performance.now() - begun) / jobs.length;
  }
};
