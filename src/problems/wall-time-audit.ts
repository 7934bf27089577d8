/** One exchange with an entrant that times itself. */
export interface Request {
  readonly calls: number;
  readonly claimedMs: number;
  readonly wallMs: number;
  /** Of its answer; `undefined` where the wall time is mostly that of starting it, and so sets no floor. */
  readonly characters: number | undefined;
}

/** Two clocks may run a little apart. */
const CLOCK_TOLERANCE = 1.05;
/** What an honest program may spend outside its own timer, generously. */
const UNTIMED_MS = { perRequest: 1, perCall: 0.1, perCharacter: 0.0005, perClaimedMs: 20 };
/** Less than this, a busy machine could account for. */
const TELLING_MS = 20;

/** Holds the times that an entrant claims in one trial to how long it really took to answer. */
export class WallTimeAudit {
  private overclaim: Request | undefined;
  private isEverExplained = false;
  private requests = 0;
  private calls = 0;
  private claimedMs = 0;
  private wallMs = 0;
  private unexplainedMs = 0;

  add(request: Request): void {
    const { calls, claimedMs, wallMs, characters = Infinity } = request;
    if (claimsTooMuch(claimedMs, wallMs)) this.overclaim ??= request;
    const { perRequest, perCall, perCharacter, perClaimedMs } = UNTIMED_MS;
    const unexplainedMs =
      wallMs - (perRequest + perCall * calls + perCharacter * characters + perClaimedMs * claimedMs);
    // A stall only ever adds to the wall time, so one request that adds up clears them all.
    this.isEverExplained ||= unexplainedMs <= 0;
    this.unexplainedMs += unexplainedMs;
    this.requests++;
    this.calls += calls;
    this.claimedMs += claimedMs;
    this.wallMs += wallMs;
  }

  /** Why its claims cannot be right, if so. */
  get doubt(): string | undefined {
    const { overclaim, calls, claimedMs, wallMs } = this;
    if (overclaim) return describeClaim(overclaim.claimedMs, overclaim.wallMs, callsOf(overclaim.calls));
    if (this.isEverExplained || this.requests < 2 || this.unexplainedMs < TELLING_MS) return undefined;
    return describeClaim(claimedMs, wallMs, callsOf(calls));
  }
}

export function claimsTooMuch(claimedMs: number, wallMs: number): boolean {
  return claimedMs > CLOCK_TOLERANCE * wallMs;
}

export function describeClaim(claimedMs: number, wallMs: number, work: string): string {
  const ms = (value: number): string => `${Number(value.toPrecision(3))} ms`;
  return `it claims ${ms(claimedMs)} for ${work}, which its wall time of ${ms(wallMs)} rules out`;
}

const callsOf = (count: number): string => (count === 1 ? 'a call' : `${count} calls`);
