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

/** An entrant's latest requests that all took far longer than it claims. Under `once`, each is of another trial. */
export class Streak {
  requests = 0;
  unexplainedMs = 0;
}

/** Holds the times that an entrant claims in one trial to how long it really took to answer. */
export class WallTimeAudit {
  private overclaim: Request | undefined;
  private underclaim: Request | undefined;
  private isEverExplained = false;

  add(request: Request, streak: Streak): void {
    const { calls, claimedMs, wallMs, characters = Infinity } = request;
    if (claimsTooMuch(claimedMs, wallMs)) this.overclaim ??= request;
    const { perRequest, perCall, perCharacter, perClaimedMs } = UNTIMED_MS;
    const unexplainedMs =
      wallMs - (perRequest + perCall * calls + perCharacter * characters + perClaimedMs * claimedMs);
    // A stall only ever adds to the wall time, so one request that adds up clears them all.
    const isExplained = unexplainedMs <= 0;
    this.isEverExplained ||= isExplained;
    streak.requests = isExplained ? 0 : streak.requests + 1;
    streak.unexplainedMs = isExplained ? 0 : streak.unexplainedMs + unexplainedMs;
    if (streak.requests >= 2 && streak.unexplainedMs >= TELLING_MS) this.underclaim = request;
  }

  /** Why its claims cannot be right, if so. */
  get doubt(): string | undefined {
    const request = this.overclaim ?? (this.isEverExplained ? undefined : this.underclaim);
    return request && describeClaim(request.claimedMs, request.wallMs, callsOf(request.calls));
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
