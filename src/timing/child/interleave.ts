import { median } from 'simple-statistics';
import { type Failed, isFailed } from '../../entrants/solver.js';
import { Random } from '../../model/random.js';
import type { Answers, Trial } from '../../problems/trial.js';
import { tidy, trimmedMean } from '../../stats/summary.js';
import type { Heat, Measured, Outcome } from '../messages.js';
import { callsPerTurn } from './call-order.js';
import { REFERENCE } from './reference.js';
import type { Workbench } from './workbench.js';

const FEWEST_ROUNDS = 3;
const ROUND_MS_EACH = 0.6;

/** One entrant's part in a heat. */
interface Part {
  readonly id: string;
  trial: Trial | Failed;
  readonly firstCallMs: number;
  /** Time per call in the last warm-up batch. */
  readonly callMs: number;
  readonly roundsMs: number[];
}

/** Times a route's entrants and the reference in rounds, each round in a new order. */
export async function interleave(workbench: Workbench, heat: Heat): Promise<Outcome[]> {
  const { ids, problem, warmup, rounds, seed } = heat;
  const parts: Part[] = [];
  for (const id of ids) {
    let warmedUp = { firstCallMs: 0, callMs: 0 };
    const trial = await workbench.guard(id, async () => {
      const started = await workbench.startTrial(id, problem);
      warmedUp = await started.warmUp(warmup);
      return started;
    });
    parts.push({ id, trial, ...warmedUp, roundsMs: [] });
  }
  const { referenceStopwatch } = workbench;
  const { size } = referenceStopwatch.sizeBatch(REFERENCE, null, 1);
  const referenceMs: number[] = [];

  const random = new Random(seed);
  const roundMs = parts.reduce((sum, { callMs }) => sum + callMs, 0);
  const order = [null, ...parts];
  const deadline = performance.now() + rounds * order.length * ROUND_MS_EACH;
  for (let round = 0; round < rounds && (round < FEWEST_ROUNDS || performance.now() < deadline); round++) {
    for (const part of random.shuffle(order)) {
      if (part === null) referenceMs.push(referenceStopwatch.timeBatch(REFERENCE, null, size).callMs);
      else await takeTurn(part, roundMs, workbench);
    }
  }

  const outcomes: Outcome[] = [];
  for (const { id, trial, firstCallMs, roundsMs } of parts) {
    const answers = isFailed(trial) ? trial : await workbench.guard(id, async () => trial.conclude());
    outcomes.push(
      isFailed(answers) ? answers : toSample(answers, tidy(firstCallMs, 6), roundsMs, referenceMs),
    );
  }
  return outcomes;
}

/** Unguarded, so that no turn of the event loop comes between the batches of a round. */
async function takeTurn(part: Part, roundMs: number, workbench: Workbench): Promise<void> {
  if (isFailed(part.trial)) return;
  try {
    // Untimed calls refill the caches that a heavier entrant has emptied.
    if (part.trial.turn && callsPerTurn(part.callMs, roundMs) > 1) await part.trial.warmUp(1);
    part.roundsMs.push(await part.trial.timeBatch());
  } catch (error) {
    part.trial = workbench.failure(part.id, error);
  }
}

/** The rounds of one process are not independent, so together they make one sample. */
function toSample(
  answers: Answers,
  firstCallMs: number,
  roundsMs: readonly number[],
  referenceMs: readonly number[],
): Measured {
  const relative = median(roundsMs.map((callMs, round) => callMs / referenceMs[round]));
  return {
    kind: 'measured',
    ...answers,
    firstCallMs,
    samplesMs: [tidy(trimmedMean(roundsMs), 6)],
    referenceMs: [tidy(trimmedMean(referenceMs), 5)],
    relativeTimes: [tidy(relative, 5) || Number.MIN_VALUE],
  };
}
