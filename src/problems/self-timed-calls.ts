import type { Claims, SelfTimedSolver } from '../entrants/solver.js';
import type { Stopwatch } from './trial.js';
import { Streak, WallTimeAudit } from './wall-time-audit.js';

/** A request is kept this short, so that the time limit of one call can serve for it. */
const REQUEST_MS = 100;
const MOST_CALLS_A_REQUEST = 1000;
/** A coarse clock may read 0, and no ratio can be made of that. */
const LEAST_CALL_MS = 1e-6;

const streaks = new WeakMap<object, Streak>();

/** One trial's calls to an entrant that times itself. */
export class SelfTimedCalls {
  readonly audit = new WallTimeAudit();
  private callsARequest = 1;

  constructor(private readonly stopwatch: Stopwatch) {}

  async make<Asked, Answer>(
    solver: SelfTimedSolver<Asked, Answer>,
    problem: Asked,
    count: number,
  ): Promise<Claims<Answer>['calls']> {
    const { stopwatch } = this;
    const made: Claims<Answer>['calls'][number][] = [];
    const streak = streaks.get(solver) ?? new Streak();
    streaks.set(solver, streak);
    while (made.length < count) {
      const size = Math.min(count - made.length, solver.startsAnew ? Infinity : this.callsARequest);
      const problems = new Array<Asked>(size).fill(problem);
      const { result, wallMs } = await stopwatch.wallTimeOf(() =>
        solver.ask(problems, () => stopwatch.checkIn(0)),
      );
      let claimedMs = 0;
      for (const { callMs, answer } of result.calls) {
        stopwatch.checkIn(Math.min(callMs, wallMs));
        claimedMs += callMs;
        made.push({ callMs: Math.max(callMs, LEAST_CALL_MS), answer });
      }
      if (!result.isAhead)
        this.audit.add({ calls: size, claimedMs, wallMs, characters: result.characters }, streak);
      this.callsARequest = Math.min(MOST_CALLS_A_REQUEST, Math.ceil((size * REQUEST_MS) / wallMs));
    }
    return made;
  }
}
