// These meters read the system and the heap round the timed calls: stalls, the machine's load, and allocation.
import { GCProfiler, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { median } from 'simple-statistics';
import { SEMI_SPACE_MB } from '../messages.js';
import type { AllocationCounter } from './loop.js';
import type { CallHooks, StallDetector, Stopwatch, SyncCall } from './stopwatch.js';

interface Usage {
  readonly cpuMs: number;
  /** The process has given up the processor this many times. */
  readonly waits: number;
  /** The system has taken the processor away this many times. */
  readonly interruptions: number;
}

function readUsage(): Usage {
  const usage = process.resourceUsage();
  return {
    cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1000,
    waits: usage.voluntaryContextSwitches,
    interruptions: usage.involuntaryContextSwitches,
  };
}

/** A shorter loss cannot be told from the cost of reading the two clocks. */
const MIN_STALL_MS = 0.01;
/** A reading is a system call, which would disturb a short search, so one reading serves the calls of this long. */
const MAX_READING_AGE_MS = 0.1;
/** Other threads of the process wait now and then too, so a long call may show a few waits that are not its own. */
const INTERRUPTIONS_PER_WAIT = 10;
const TICK_TRIALS = 3;
const MAX_TICK_READINGS = 50_000;

/**
 * Finds how much of a call the system took for other work, as the wall time less the CPU time.
 * Garbage collection is CPU time and a sleep is a wait, so both stay the algorithm's own.
 */
export class StallMeter implements StallDetector {
  private usage = readUsage();
  private readAtMs = performance.now();

  /** `tickMs` is the step of the CPU clock. A loss within one step may be no loss at all. */
  private constructor(private readonly tickMs: number) {}

  /** There is no meter where the system counts no context switches, as on Windows: there a sleep would pass for a stall. */
  static calibrated(): StallMeter | undefined {
    const { waits, interruptions } = readUsage();
    if (waits + interruptions === 0) return undefined;
    return new StallMeter(Math.min(...Array.from({ length: TICK_TRIALS }, measureTickMs)));
  }

  start(): void {
    if (performance.now() - this.readAtMs > MAX_READING_AGE_MS) this.read();
  }

  lostMs(callMs: number): number {
    if (callMs < MIN_STALL_MS) return 0;
    const before = this.usage;
    const wallMs = performance.now() - this.readAtMs;
    this.read();
    const { cpuMs, waits, interruptions } = this.usage;
    if (INTERRUPTIONS_PER_WAIT * (waits - before.waits) > interruptions - before.interruptions) return 0;
    const lostMs = wallMs - (cpuMs - before.cpuMs) - this.tickMs;
    // A loss that is longer than the call came just before or after the call.
    return lostMs >= MIN_STALL_MS && lostMs < callMs ? lostMs : 0;
  }

  /** The wall clock is read last, since the system often switches away as a system call returns. */
  private read(): void {
    this.usage = readUsage();
    this.readAtMs = performance.now();
  }
}

function measureTickMs(): number {
  const firstMs = readUsage().cpuMs;
  for (let readings = 0; readings < MAX_TICK_READINGS; readings++) {
    const stepMs = readUsage().cpuMs - firstMs;
    if (stepMs > 0) return stepMs;
  }
  return Infinity;
}

/** Older readings fade over this much timed work, so that a short batch is judged together with the priming before it. */
const LOAD_DECAY_MS = 500;
/** In less timed work than this, one interruption would look like a busy machine. */
const MIN_LOAD_MS = 80;

/** Finds the share of the time for which the system ran something else while this process had work to do. */
export class LoadMeter {
  private wallMs = 0;
  private lostMs = 0;

  /** `awaitedMs` reads how long the process has waited for other processes of its own accord. */
  constructor(private readonly awaitedMs: () => number) {}

  get busy(): number | undefined {
    return this.wallMs > MIN_LOAD_MS ? Math.round((100 * this.lostMs) / this.wallMs) / 100 : undefined;
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    const before = this.read();
    const result = await work();
    const after = this.read();
    const wallMs = after.wallMs - before.wallMs;
    // Code that sleeps also loses time, but only an interruption shows that the machine was busy.
    const lostMs = after.interruptions > before.interruptions ? wallMs - (after.cpuMs - before.cpuMs) : 0;
    const kept = Math.exp(-wallMs / LOAD_DECAY_MS);
    this.wallMs = kept * this.wallMs + wallMs;
    this.lostMs = kept * this.lostMs + Math.max(0, lostMs);
    return result;
  }

  private read(): Usage & { wallMs: number } {
    return { ...readUsage(), wallMs: performance.now() - this.awaitedMs() };
  }
}

const EMPTY_CALLS = 31;
const EMPTY_CALL: SyncCall = { before() {}, call() {}, after: () => 0 };
/** Answers are kept until they are verified. If they filled the young generation, one timed call would copy them all. */
const MAX_UNCOLLECTED_BYTES = 6e6;

/** Reads the heap before and after a call, to learn what the call allocates, typed arrays included. */
export class AllocationMeter implements AllocationCounter {
  private overheadBytes = 0;
  private profiler: GCProfiler | undefined;
  private startBytes = 0;
  private uncollectedBytes = Infinity;

  /** There is no meter outside V8. Reading the heap and the clock allocates too, so empty calls are measured first. */
  static calibrated(stopwatch: Stopwatch): AllocationMeter | undefined {
    if (process.versions.bun) return undefined;
    const meter = new AllocationMeter();
    const readings: number[] = [];
    const hooks: CallHooks = {
      enter() {},
      before: () => meter.start(),
      after: () => void readings.push(meter.stop()),
      retakes: () => false,
    };
    stopwatch.timeCalls(new Array<SyncCall>(EMPTY_CALLS).fill(EMPTY_CALL), hooks);
    meter.overheadBytes = median(readings);
    return meter;
  }

  collectIfFull(): void {
    if (this.uncollectedBytes <= MAX_UNCOLLECTED_BYTES) return;
    globalThis.gc?.({ type: 'minor' });
    this.uncollectedBytes = 0;
  }

  start(): void {
    // A call that threw has left its profiler running.
    this.profiler?.stop();
    this.profiler = new GCProfiler();
    this.profiler.start();
    this.startBytes = usedBytes();
  }

  /** Returns what the heap grew by, plus what collections freed meanwhile. */
  stop(): number {
    let bytes = usedBytes() - this.startBytes;
    for (const { beforeGC, afterGC } of this.profiler?.stop().statistics ?? []) {
      const [before, after] = [beforeGC, afterGC].map(({ heapStatistics }) => heapStatistics);
      bytes += before.usedHeapSize + before.externalMemory - after.usedHeapSize - after.externalMemory;
    }
    this.profiler = undefined;
    bytes = Math.max(0, bytes - this.overheadBytes);
    this.uncollectedBytes += bytes;
    return bytes;
  }
}

function usedBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/**
 * If a collection finds the objects of one line of code alive, V8 makes that line's later objects in the old
 * generation, which is slower for garbage. That happens to a search's paths by chance, so only preparing may do it.
 */
export function allowPretenuring(isAllowed: boolean): void {
  if (!process.versions.bun) setFlagsFromString(`--${isAllowed ? '' : 'no-'}allocation-site-pretenuring`);
}

/**
 * Fills both halves of the young generation with garbage. Otherwise the system hands over a fresh page
 * every few calls, and each page costs more than a short search does.
 */
export function touchYoungGeneration(): void {
  const latest: number[][] = [];
  for (let kilobytes = 0; kilobytes < 2.1 * 1024 * SEMI_SPACE_MB; kilobytes += 8)
    latest[0] = new Array<number>(1024).fill(0);
}
