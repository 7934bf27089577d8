/** A shorter loss cannot be told from the cost of reading the two clocks. */
const MIN_STALL_MS = 0.01;
/** A reading is a system call, which would disturb a short search, so one reading serves the calls of this long. */
const MAX_READING_AGE_MS = 0.1;
/** Other threads of the process wait now and then too, so a long call may show a few waits that are not its own. */
const INTERRUPTIONS_PER_WAIT = 10;
const TICK_TRIALS = 3;
const MAX_TICK_READINGS = 50_000;

export interface Usage {
  readonly cpuMs: number;
  /** The times that the process gave up the processor, and that the system took it away. */
  readonly waits: number;
  readonly interruptions: number;
}

export function readUsage(): Usage {
  const usage = process.resourceUsage();
  return {
    cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1000,
    waits: usage.voluntaryContextSwitches,
    interruptions: usage.involuntaryContextSwitches,
  };
}

/**
 * Finds how much of a call the system took for other work: the wall time less the CPU time.
 * Garbage collection is CPU time and a sleep is a wait, so both stay the algorithm's own.
 */
export class StallMeter {
  private usage = readUsage();
  private readAtMs = performance.now();

  /** `tickMs` is the step of the CPU clock. A loss within one step may be no loss at all. */
  private constructor(private readonly tickMs: number) {}

  /** `undefined` where the system counts no context switches, as on Windows: there a sleep would pass for a stall. */
  static calibrated(): StallMeter | undefined {
    const { waits, interruptions } = readUsage();
    if (waits + interruptions === 0) return undefined;
    return new StallMeter(Math.min(...Array.from({ length: TICK_TRIALS }, measureTickMs)));
  }

  start(): void {
    if (performance.now() - this.readAtMs > MAX_READING_AGE_MS) this.read();
  }

  /** The time lost by the call that began after `start` and has just ended. */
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
