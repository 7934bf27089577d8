// This file measures the time and the memory of an entrant's preparation.
import { setTimeout } from 'node:timers/promises';
import type { OnProgress } from '../../algorithms/pathfinders/algorithm.js';
import type { PreparationCost } from '../messages.js';
import { allowPretenuring } from './meters.js';
import { claimsTooMuch, describeClaim } from './self-timed.js';
import { claimedPrepareMs, type EntrantSlot } from './slot.js';

/** A first preparation that is quicker than this is mostly the compiler's time, so it is repeated. */
const REPEATED_BELOW_MS = 150;
const SMALL_MAP_NODES = 10_000;
const ROUNDS = 3;
const ROUND_MS = 5;
const MAX_REPEATS_PER_ROUND = 20;
const MAX_HEAP_READINGS = 8;
/** Two readings of the heap agree if they differ by less than this. */
const AGREEING_BYTES = 500;
const MAX_IDLE_WAIT_MS = 200;
/** A process that uses less CPU time than this in a millisecond is idle. */
const IDLE_CPU_US = 400;

/** Prepares an entrant once. A program's own figure is used, unless the wall time rules it out. */
export async function timePreparation(slot: EntrantSlot, onProgress: OnProgress): Promise<PreparationCost> {
  onProgress(0);
  allowPretenuring(true);
  const {
    result: solver,
    wallMs,
    ownMs,
  } = await slot.stopwatch.timeWork(() => slot.prepare(onProgress)).finally(() => allowPretenuring(false));
  onProgress(1);
  const claimedMs = claimedPrepareMs(solver) ?? ownMs;
  const doubt = claimsTooMuch(claimedMs, wallMs) ? describeClaim(claimedMs, wallMs, 'preparing') : undefined;
  return { prepareMs: Math.min(claimedMs, wallMs), memoryBytes: null, doubt };
}

/** Also finds the memory that the entrant keeps. Foreign code is prepared only once, since it may remember the first time. */
export async function measurePreparation(
  slot: EntrantSlot,
  onProgress: OnProgress,
): Promise<PreparationCost> {
  // On a small map, a built-in algorithm is almost always weighed by its repeats, so a rough reading will do.
  const before =
    slot.isForeign || slot.map.nodeCount > SMALL_MAP_NODES ? await liveBytes() : collectedBytes();
  const { prepareMs } = await timePreparation(slot, onProgress);
  if (slot.isForeign || prepareMs > REPEATED_BELOW_MS)
    return { prepareMs, memoryBytes: Math.max(0, (await liveBytes()) - before) };
  return measureRepeats(slot);
}

/**
 * Repeats the preparation in rounds, between which the compiler catches up. The memory is what is freed when the last
 * round's solvers are released, so it includes no compiled code.
 */
async function measureRepeats(slot: EntrantSlot): Promise<PreparationCost> {
  const solvers: unknown[] = [];
  let quickestMs = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    await untilIdle();
    solvers.length = 0;
    for (let spentMs = 0; solvers.length < MAX_REPEATS_PER_ROUND && spentMs < ROUND_MS; ) {
      const prepareMs = await prepareInto(solvers, slot);
      quickestMs = Math.min(quickestMs, prepareMs);
      spentMs += prepareMs;
    }
  }
  const count = solvers.length;
  const withSolvers = await liveBytes();
  solvers.length = 0;
  return {
    prepareMs: quickestMs,
    memoryBytes: Math.max(0, Math.round((withSolvers - (await liveBytes())) / count)),
  };
}

/** This is a separate function so that no variable of the caller keeps the last solver alive. */
async function prepareInto(solvers: unknown[], slot: EntrantSlot): Promise<number> {
  const { solver, prepareMs } = await slot.prepareAnother();
  solvers.push(solver);
  return prepareMs;
}

/**
 * Collects garbage until two readings agree. Code that is compiled between a collection and the reading adds up to a
 * page to it, and V8 frees typed arrays only by the next collection.
 */
export async function liveBytes(): Promise<number> {
  await untilIdle();
  let least = Infinity;
  for (let readings = 0; readings < MAX_HEAP_READINGS; readings++) {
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
  for (let waitedMs = 0; waitedMs < MAX_IDLE_WAIT_MS; waitedMs++) {
    const before = process.cpuUsage();
    await setTimeout(1);
    const { user, system } = process.cpuUsage(before);
    if (user + system < IDLE_CPU_US) return;
  }
}
