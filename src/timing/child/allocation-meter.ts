import { GCProfiler, getHeapStatistics } from 'node:v8';
import { median } from 'simple-statistics';
import type { Stopwatch, Turn, TurnHooks } from '../../problems/trial.js';

const EMPTY_CALLS = 31;
const EMPTY_TURN: Turn = { before() {}, call() {}, after: () => 0 };

/** Reads the heap before and after a call, to learn what it allocates, typed arrays included. */
export class AllocationMeter {
  private overheadBytes = 0;
  private profiler: GCProfiler | undefined;
  private startBytes = 0;

  /** `undefined` outside V8. Reading the heap and the clock allocates too, so empty calls are measured first. */
  static calibrated(stopwatch: Stopwatch): AllocationMeter | undefined {
    if (process.versions.bun) return undefined;
    const meter = new AllocationMeter();
    const readings: number[] = [];
    const hooks: TurnHooks = {
      before: () => meter.start(),
      after: () => void readings.push(meter.stop()),
    };
    stopwatch.timeTurns(new Array<Turn>(EMPTY_CALLS).fill(EMPTY_TURN), hooks);
    meter.overheadBytes = median(readings);
    return meter;
  }

  start(): void {
    // A call that threw has left its profiler running.
    this.profiler?.stop();
    this.profiler = new GCProfiler();
    this.profiler.start();
    this.startBytes = usedBytes();
  }

  /** What the heap grew by, and what collections freed meanwhile. */
  stop(): number {
    let bytes = usedBytes() - this.startBytes;
    for (const { beforeGC, afterGC } of this.profiler?.stop().statistics ?? []) {
      const [before, after] = [beforeGC, afterGC].map(({ heapStatistics }) => heapStatistics);
      bytes += before.usedHeapSize + before.externalMemory - after.usedHeapSize - after.externalMemory;
    }
    this.profiler = undefined;
    return Math.max(0, bytes - this.overheadBytes);
  }
}

function usedBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}
