import { type AnySolver, type Engine, timesItself } from '../../entrants/solver.js';
import type { AnyMap } from '../../model/map.js';
import type { Index, OnProgress } from '../../pathfinders/algorithm.js';
import type { Rig } from '../../problems/trial.js';
import { claimsTooMuch, describeClaim } from '../../problems/wall-time-audit.js';
import type { WatchfulStopwatch } from './stopwatch.js';

/** One entrant's place in a timing process: its engine, its index, and a solver for as long as that can be trusted. */
export class Station implements Rig {
  private opened: AnySolver | undefined;

  constructor(
    readonly map: AnyMap,
    readonly stopwatch: WatchfulStopwatch,
    private readonly engine: Engine,
    readonly isForeign: boolean,
    public index: Index | undefined,
  ) {}

  async solver(onProgress: OnProgress = () => {}): Promise<AnySolver> {
    this.index ??= await this.engine.build?.(onProgress);
    this.opened ??= await this.engine.open(this.index);
    return this.opened;
  }

  /** Makes it ready, and says how long that took: by its own word, unless the wall time rules that out. */
  async open(onProgress: OnProgress): Promise<{ prepareMs: number; doubt?: string }> {
    onProgress(0);
    const { result: solver, wallMs, ownMs } = await this.stopwatch.timeWork(() => this.solver(onProgress));
    onProgress(1);
    const claim = claimedMs(solver) ?? ownMs;
    const doubt = claimsTooMuch(claim, wallMs) ? describeClaim(claim, wallMs, 'preparing') : undefined;
    return { prepareMs: Math.min(claim, wallMs), doubt };
  }

  async prepareAgain(): Promise<{ solver: AnySolver; prepareMs: number }> {
    const { engine, stopwatch } = this;
    const {
      result: solver,
      wallMs,
      ownMs,
    } = await stopwatch.timeWork(async () => engine.open(await engine.build?.(() => {})));
    return { solver, prepareMs: Math.min(claimedMs(solver) ?? ownMs, wallMs) };
  }

  /** Foreign code may keep its last preparation outside the solver, so the next call gets a new one. */
  afterChanges(): void {
    if (this.isForeign) this.discardSolver();
  }

  discardSolver(): void {
    this.opened = undefined;
  }
}

/** What a solver says that preparing it took, if it says. */
function claimedMs(solver: AnySolver): number | undefined {
  return timesItself(solver) ? solver.prepareMs : undefined;
}
