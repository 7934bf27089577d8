export interface Progress {
  /** Routes; a fraction counts one that is partly done. */
  readonly done: number;
  readonly total: number;
  /** `null` until there is enough to go by. */
  readonly secondsLeft: number | null;
  /** Who is being prepared just now, and what share of its index it has built. */
  readonly preparation?: { readonly id: string; readonly share: number | undefined };
}

/** An estimate waits until one of these holds of the time spent, and of the share of the routes that were timed in it. */
const ENOUGH = [
  { ms: 5000, share: 0.2 },
  { ms: 60_000, share: 0.02 },
];

/** How long a run has to go, by the routes that it has timed. */
export class Forecast {
  private skipped = 0;
  /** After each step: the routes timed so far, and when. Steps before the middle one are dropped. */
  private readonly steps = [{ routes: 0, at: performance.now() }];
  private readonly begun = performance.now();

  constructor(private readonly total: number) {}

  /** For routes that took no time here: they say nothing of the pace. */
  skip(routes: number): void {
    this.skipped += routes;
  }

  advance(routes: number): void {
    if (routes === 0) return;
    const timed = this.steps[this.steps.length - 1].routes + routes;
    this.steps.push({ routes: timed, at: performance.now() });
    while (this.steps[1].routes <= timed / 2) this.steps.shift();
  }

  /** The pace is that of the later half so far: preparing comes first, and route files often begin with their easiest routes. */
  progress(): Progress {
    const { total, steps } = this;
    const [middle] = steps;
    const last = steps[steps.length - 1];
    const done = this.skipped + last.routes;
    const now = performance.now();
    const isKnown =
      middle.routes > 0 &&
      ENOUGH.some(({ ms, share }) => now - this.begun >= ms && last.routes >= share * (total - this.skipped));
    const leftMs = ((total - done) * (last.at - middle.at)) / (last.routes - middle.routes);
    return { done, total, secondsLeft: isKnown ? Math.max(0, leftMs - (now - last.at)) / 1000 : null };
  }
}
