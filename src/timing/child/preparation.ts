import { setTimeout } from 'node:timers/promises';
import type { OnProgress } from '../../pathfinders/algorithm.js';
import type { Station } from './station.js';

/** A first preparation this quick is mostly the compiler's time, and that of whoever is listed first. */
const REPEATED_BELOW_MS = 150;
const SMALL_MAP = 10_000;
const BOUTS = 3;
const BOUT_MS = 5;
const MOST_REPEATS_A_BOUT = 20;
/** The quickest of these calls on one problem is taken for the search itself. */
const FIRST_CALLS = 3;
const MOST_READINGS = 8;
const AGREEING_BYTES = 500;
/** In naps of a millisecond. */
const LONGEST_WAIT = 200;
const IDLE_CPU_US = 400;

export interface PreparationCost {
  readonly prepareMs: number;
  /** `null` for an entrant that keeps its memory in another process. */
  readonly memoryBytes: number | null;
  readonly doubt?: string;
}

/** Prepares an entrant, and finds what that takes and keeps. Foreign code is prepared only once: it may remember the first time. */
export async function measurePreparation(
  station: Station,
  isElsewhere: boolean,
  onProgress: OnProgress,
): Promise<PreparationCost> {
  if (isElsewhere) return { ...(await station.open(onProgress)), memoryBytes: null };
  // On a small map, ours are almost always weighed by their repeats, so a rough reading will do.
  const before =
    station.isForeign || station.map.nodeCount > SMALL_MAP ? await liveBytes() : collectedBytes();
  const { prepareMs } = await station.open(onProgress);
  if (station.isForeign || prepareMs > REPEATED_BELOW_MS)
    return { prepareMs, memoryBytes: Math.max(0, (await liveBytes()) - before) };
  return measureRepeats(station);
}

/** The work that an entrant has put off until its first calls. `call` makes one, and gives its time. */
export async function measureFirstCalls<Problem>(
  problems: readonly Problem[],
  call: (problem: Problem) => Promise<number>,
  weigh: boolean,
): Promise<PreparationCost> {
  const before = weigh ? await liveBytes() : 0;
  let prepareMs = 0;
  for (const problem of problems) {
    const timesMs: number[] = [];
    while (timesMs.length < FIRST_CALLS) timesMs.push(await call(problem));
    const searchMs = Math.min(...timesMs);
    for (const callMs of timesMs) prepareMs += callMs - searchMs;
  }
  return { prepareMs, memoryBytes: weigh ? Math.max(0, (await liveBytes()) - before) : null };
}

/** In bouts, between which the compiler catches up. What goes when the last bout's solvers are let go is their own, and no code. */
async function measureRepeats(station: Station): Promise<PreparationCost> {
  const held: unknown[] = [];
  let quickestMs = Infinity;
  for (let bout = 0; bout < BOUTS; bout++) {
    await untilIdle();
    held.length = 0;
    for (let spentMs = 0; held.length < MOST_REPEATS_A_BOUT && spentMs < BOUT_MS; ) {
      const prepareMs = await prepareInto(held, station);
      quickestMs = Math.min(quickestMs, prepareMs);
      spentMs += prepareMs;
    }
  }
  const count = held.length;
  const withThem = await liveBytes();
  held.length = 0;
  return {
    prepareMs: quickestMs,
    memoryBytes: Math.max(0, Math.round((withThem - (await liveBytes())) / count)),
  };
}

/** Apart, so that no variable of the caller keeps the last one alive. */
async function prepareInto(held: unknown[], station: Station): Promise<number> {
  const { solver, prepareMs } = await station.prepareAgain();
  held.push(solver);
  return prepareMs;
}

/**
 * Whatever is compiled between a collection and the reading adds up to a page to it, and V8 frees typed arrays only by the
 * next collection. So it collects until two readings agree.
 */
export async function liveBytes(): Promise<number> {
  await untilIdle();
  let least = Infinity;
  for (let readings = 0; readings < MOST_READINGS; readings++) {
    const bytes = collectedBytes();
    if (readings > 1 && Math.abs(bytes - least) < AGREEING_BYTES) break;
    least = Math.min(least, bytes);
  }
  return least;
}

function collectedBytes(): number {
  globalThis.gc?.();
  // External memory holds typed arrays, and WebAssembly memory too.
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** A compiler's thread holds a page of the heap while it works, which would count as in use. */
async function untilIdle(): Promise<void> {
  for (let naps = 0; naps < LONGEST_WAIT; naps++) {
    const before = process.cpuUsage();
    await setTimeout(1);
    const { user, system } = process.cpuUsage(before);
    if (user + system < IDLE_CPU_US) return;
  }
}
