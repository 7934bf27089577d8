import { setImmediate } from 'node:timers/promises';
import { median } from 'simple-statistics';
import type { Station } from './station.js';

/** A first preparation this quick is mostly the compiler's time, and that of whoever is listed first. */
const REPEATED_BELOW_MS = 150;
const REPEATING_MS = 25;
const FEWEST_REPEATS = 3;
const MOST_REPEATS = 25;

export interface PreparationCost {
  readonly prepareMs: number;
  /** `null` for an entrant that keeps its memory in another process. */
  readonly memoryBytes: number | null;
  readonly doubt?: string;
}

/** Prepares an entrant, and finds what that takes and keeps. Foreign code is prepared only once: it may remember the first time. */
export async function measurePreparation(station: Station, isElsewhere: boolean): Promise<PreparationCost> {
  if (isElsewhere) return { ...(await station.open()), memoryBytes: null };
  const before = liveBytes();
  const { prepareMs } = await station.open();
  if (station.isForeign || prepareMs > REPEATED_BELOW_MS)
    return { prepareMs, memoryBytes: Math.max(0, liveBytes() - before) };

  const timesMs: number[] = [];
  const deadline = performance.now() + REPEATING_MS;
  while (timesMs.length < FEWEST_REPEATS || (timesMs.length < MOST_REPEATS && performance.now() < deadline))
    timesMs.push((await station.prepareAgain()).prepareMs);
  return { prepareMs: median(timesMs), memoryBytes: await bytesFreedWithout(station) };
}

/** What goes when a solver is let go is its own, with none of the code that was compiled for it. */
async function bytesFreedWithout(station: Station): Promise<number> {
  const held = [await station.prepareAgain()];
  await setImmediate();
  const withIt = liveBytes();
  held.pop();
  return Math.max(0, withIt - liveBytes());
}

function liveBytes(): number {
  // V8 frees typed arrays on another thread, and only the next collection waits for that.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
