// A program reads its own clock, so that the way there and back is never measured. Its claims are held to the wall time.
import { mean } from 'simple-statistics';
import { type Claims, type Failed, isFailed, type SelfTimedSolver } from '../../problems/solver.js';
import type { Answers } from '../schedule.js';
import type { EntrantSlot } from './slot.js';
import { BATCH_MS, type Calibration, type Stopwatch } from './stopwatch.js';
import { AnswerLog, type AsyncTrial } from './trials.js';

/** A program times each call separately, so a batch only has to outweigh its cold first call. */
const MAX_CALLS_PER_BATCH = 30;
/** A request is kept this short, so that the time limit of one call can serve for it. */
const REQUEST_MS = 100;
const MAX_CALLS_PER_REQUEST = 1000;
/** A coarse clock may read 0, and no ratio can be made of that. */
const MIN_CALL_MS = 1e-6;

/** Two clocks may run a little apart. */
const CLOCK_TOLERANCE = 1.05;
/** An honest program may spend this much outside its own timer, at a generous estimate. */
const UNTIMED_MS = { perRequest: 1, perCall: 0.1, perCharacter: 0.0005, perClaimedMs: 20 };
/** A busy machine could account for less unexplained time than this. */
const MIN_UNEXPLAINED_MS = 20;

/** This trial is for a problem that one call answers, where the entrant times itself. It keeps every answer. */
export class SelfTimedTrial implements AsyncTrial {
  readonly isSync = false;
  private readonly log = new AnswerLog<unknown>();
  private readonly calls: SelfTimedCalls;
  private batchSize = 1;

  constructor(
    private readonly problem: unknown,
    private readonly slot: EntrantSlot,
  ) {
    this.calls = new SelfTimedCalls(slot.stopwatch);
  }

  async timeCalls(warmUps: number, samples: number): Promise<number[]> {
    const calls = await this.calls.make(this.slot.solver as SelfTimedSolver, this.problem, warmUps + samples);
    for (const { answer } of calls) if (answer !== this.log.latest) this.log.add(answer);
    return calls.map(({ callMs }) => callMs);
  }

  async calibrate(minCalls: number): Promise<Calibration> {
    const timesMs = await this.timeCalls(minCalls, 0);
    const callMs = timesMs[timesMs.length - 1];
    this.batchSize = Math.min(MAX_CALLS_PER_BATCH, Math.ceil(BATCH_MS / callMs));
    return { firstCallMs: timesMs[0], callMs };
  }

  async timeBatch(): Promise<number> {
    const warmUps = Number((this.slot.solver as SelfTimedSolver).startsAnew);
    return mean((await this.timeCalls(warmUps, this.batchSize)).slice(warmUps));
  }

  answers(): Answers | Failed {
    const answers = this.log.answers();
    return isFailed(answers) ? answers : { ...answers, doubt: this.calls.audit.doubt };
  }
}

const streaks = new WeakMap<object, Streak>();

/** Makes one trial's calls to an entrant that times itself, in as few requests as the time limit allows. */
export class SelfTimedCalls {
  readonly audit = new WallTimeAudit();
  private callsPerRequest = 1;

  constructor(private readonly stopwatch: Stopwatch) {}

  async make<Query, Answer>(
    solver: SelfTimedSolver<Query, Answer>,
    problem: Query,
    count: number,
  ): Promise<Claims<Answer>['calls']> {
    const { stopwatch } = this;
    const made: Claims<Answer>['calls'][number][] = [];
    const streak = streaks.get(solver) ?? new Streak();
    streaks.set(solver, streak);
    while (made.length < count) {
      const size = Math.min(count - made.length, solver.startsAnew ? Infinity : this.callsPerRequest);
      const problems = new Array<Query>(size).fill(problem);
      const { result, wallMs } = await stopwatch.wallTimeOf(() =>
        solver.ask(problems, () => stopwatch.checkLimit(0)),
      );
      let claimedMs = 0;
      for (const { callMs, answer } of result.calls) {
        stopwatch.checkLimit(Math.min(callMs, wallMs));
        claimedMs += callMs;
        made.push({ callMs: Math.max(callMs, MIN_CALL_MS), answer });
      }
      if (!result.isAhead)
        this.audit.add({ calls: size, claimedMs, wallMs, characters: result.characters }, streak);
      this.callsPerRequest = Math.min(MAX_CALLS_PER_REQUEST, Math.ceil((size * REQUEST_MS) / wallMs));
    }
    return made;
  }
}

interface AuditedRequest {
  readonly calls: number;
  readonly claimedMs: number;
  readonly wallMs: number;
  /** The reply was this long. The length is `undefined` where the wall time is mostly that of starting the program. */
  readonly characters: number | undefined;
}

/** A streak counts an entrant's latest requests that all took far longer than it claims. It may span several trials. */
export class Streak {
  requests = 0;
  unexplainedMs = 0;
}

/** Compares the times that an entrant claims in one trial with how long it really took to answer. */
export class WallTimeAudit {
  private overclaim: AuditedRequest | undefined;
  private underclaim: AuditedRequest | undefined;
  private isEverExplained = false;

  add(request: AuditedRequest, streak: Streak): void {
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
    if (streak.requests >= 2 && streak.unexplainedMs >= MIN_UNEXPLAINED_MS) this.underclaim = request;
  }

  /** Says why the entrant's claims cannot be right, if they cannot. */
  get doubt(): string | undefined {
    const request = this.overclaim ?? (this.isEverExplained ? undefined : this.underclaim);
    if (request === undefined) return undefined;
    const work = request.calls === 1 ? 'a call' : `${request.calls} calls`;
    return describeClaim(request.claimedMs, request.wallMs, work);
  }
}

export function claimsTooMuch(claimedMs: number, wallMs: number): boolean {
  return claimedMs > CLOCK_TOLERANCE * wallMs;
}

export function describeClaim(claimedMs: number, wallMs: number, work: string): string {
  const ms = (value: number): string => `${Number(value.toPrecision(3))} ms`;
  return `it claims ${ms(claimedMs)} for ${work}, which its wall time of ${ms(wallMs)} rules out`;
}
