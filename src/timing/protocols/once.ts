import { groupBy } from '../../model/collections.js';
import { Random } from '../../model/random.js';
import { BATCH_BUDGET_MS, IDLE } from '../batches.js';
import { MAX_STINT_ROUTES, stintRoutes } from '../child/call-order.js';
import type { Forecast } from '../forecast.js';
import type { Runner } from '../runner.js';
import { type Owed, rowsOwed, timeBatch } from './batch.js';
import type { Protocol, Timed, Work } from './protocol.js';

/** Each group of routes gets its own processes, which bounds the rows that are open at once. */
const GROUP_SIZE = 1000;
/** Where nothing was primed, and so nothing is known of the pace. */
const FIRST_ROUTES = 16;
/** Several processes take turns by the batch, so their batches are kept short. */
const SHARED_BATCH_MS = 50;

/** As a game asks: each route once in each fresh process, in shuffled order, so that nothing is learnt by heart. */
export const timeOnce: Protocol = async function* ({ runners, waves }, schedule, forecast) {
  const { routeCount, runs } = schedule;

  for (let first = 0; first < routeCount; first += GROUP_SIZE) {
    const jobs = schedule.jobs(first, first + GROUP_SIZE);
    for (let pass = 0; pass < runs; pass++) {
      const random = new Random(pass * routeCount + first);
      const shuffled = random.shuffle([...jobs]);
      for (const wave of waves) {
        const share = wave.length / runners.length / runs;
        // A resumed run may have had this pass already, for some of the rows or all.
        const rows = rowsOwed(shuffled, runs - pass).filter(({ id }) => wave.some((own) => own.has(id)));
        forecast.skip((jobs.length - new Set(rows.map(({ job }) => job)).size) * share);
        if (rows.length === 0) continue;
        for (const runner of wave) if (!(await runner.ready())) return;
        yield* timePass(wave, rows, random, { advance: (routes) => forecast.advance(routes * share) });
        for (const runner of wave) await runner.stop();
      }
    }
  }
};

function expectedRouteMs(runners: readonly Runner[]): number {
  return runners.reduce((sum, runner) => sum + runner.expectedMs(1), 0);
}

/** Times each row once, a batch of routes at a time. A stint goes whole into the batch in which it begins. */
async function* timePass<Job extends Work>(
  runners: readonly Runner[],
  rows: readonly Owed<Job>[],
  random: Random,
  forecast: Pick<Forecast, 'advance'>,
): AsyncGenerator<Timed<Job> | typeof IDLE> {
  const runnerOf = (id: string): Runner => runners.find((runner) => runner.has(id)) as Runner;
  const queues = [...groupBy(rows, ({ id }) => id)].map(([id, own]) => ({
    own,
    stint: stintRoutes(runnerOf(id).callMs.get(id) ?? 0),
  }));
  const routeCount = Math.max(...queues.map(({ own }) => own.length));
  const budgetMs = runners.length > 1 ? SHARED_BATCH_MS : BATCH_BUDGET_MS;
  let routeMs = expectedRouteMs(runners);

  for (let first = 0; first < routeCount; ) {
    const size = routeMs === 0 ? FIRST_ROUTES : Math.min(MAX_STINT_ROUTES, Math.ceil(budgetMs / routeMs));
    const end = Math.min(routeCount, first + size);
    const batch = queues.flatMap(({ own, stint }) =>
      own.slice(stint * Math.ceil(first / stint), stint * Math.ceil(end / stint)),
    );
    const begun = performance.now();
    for (const [runner, own] of random.shuffle([...groupBy(batch, ({ id }) => runnerOf(id))])) {
      const settings = { warmup: 0, runs: 1, inTurns: true, seed: random.below(2 ** 31), isOnce: true };
      // Nothing is verified between the processes' turns, which would set them further apart.
      for await (const timed of timeBatch(runner, own, settings, () => {})) if (timed !== IDLE) yield timed;
    }
    yield IDLE;
    forecast.advance(end - first);
    if (batch.length > 0) routeMs = (performance.now() - begun) / (end - first);
    first = end;
  }
}
