import { readUsage, type Usage } from './stall-meter.js';

/** Older readings fade over this much timed work, so that a short batch is judged with the priming before it. */
const MEMORY_MS = 500;
/** In less, one interruption would look like a busy machine. */
const TELLING_MS = 80;

/** How much of the time the system ran something else while this process had work to do. */
export class LoadMeter {
  private wallMs = 0;
  private lostMs = 0;

  /** `awaitedMs` reads how long the process has waited for others of its own accord. */
  constructor(private readonly awaitedMs: () => number) {}

  get busy(): number | undefined {
    return this.wallMs > TELLING_MS ? Math.round((100 * this.lostMs) / this.wallMs) / 100 : undefined;
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    const before = this.read();
    const result = await work();
    const after = this.read();
    const wallMs = after.wallMs - before.wallMs;
    // Code that sleeps loses time too, but it is not made to.
    const lostMs = after.interruptions > before.interruptions ? wallMs - (after.cpuMs - before.cpuMs) : 0;
    const kept = Math.exp(-wallMs / MEMORY_MS);
    this.wallMs = kept * this.wallMs + wallMs;
    this.lostMs = kept * this.lostMs + Math.max(0, lostMs);
    return result;
  }

  private read(): Usage & { wallMs: number } {
    return { ...readUsage(), wallMs: performance.now() - this.awaitedMs() };
  }
}
