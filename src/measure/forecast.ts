export interface Progress {
  /** This many routes are done. A route that is partly done counts as a fraction. */
  readonly done: number;
  readonly total: number;
  /** The estimate is `null` until enough routes have been timed. */
  readonly secondsLeft: number | null;
  /** This entrant is being prepared just now, and has built that share of its index. */
  readonly preparation?: { readonly id: string; readonly share: number | undefined };
}

/** An estimate is shown once the time spent and the share of the routes timed both reach one of these pairs. */
const ENOUGH = [
  { ms: 5000, share: 0.2 },
  { ms: 60_000, share: 0.02 },
];

/** Estimates how long a run has to go, from the routes that it has timed. */
export class Forecast {
  private skipped = 0;
  /** Each step records how many routes had been timed, and when. Steps before the middle one are dropped. */
  private readonly steps = [{ routes: 0, at: performance.now() }];
  private readonly begun = performance.now();

  constructor(private readonly total: number) {}

  /** Counts routes as done that took no time in this run, and so say nothing of its pace. */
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
