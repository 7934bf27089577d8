// A timing process holds its entrants here. Whatever one of them does wrong costs only that entrant's own row.

import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { inspect } from 'node:util';
import { TooLargeError } from '../../algorithms/pathfinders/algorithm.js';
import { hasChanges, type SearchProblem } from '../../maps/route.js';
import { partsOf } from '../../problems/adapters.js';
import { EntrantError, type Failed, failed, type Solver, timesItself } from '../../problems/solver.js';
import { withPublicPaths } from '../../util/paths.js';
import type { EntrantSource } from '../entrants/entrant.js';
import { userLineOf } from '../entrants/plugins/user-lines.js';
import { type PrepareRequest, type Reply, timedOut } from '../messages.js';
import { REFERENCE_TASK, type Task } from '../schedule.js';
import type { ChangingMap } from './changing-map.js';
import { ChangingTrial, RecordingChangingTrial } from './changing-trial.js';
import { packIndex, unpackIndex } from './index-file.js';
import { type AllocationCounter, type Host, OpenTask } from './loop.js';
import { AllocationMeter } from './meters.js';
import { measurePreparation, timePreparation } from './preparation.js';
import { REFERENCE } from './reference.js';
import { ScenarioTrial } from './scenario-trial.js';
import { SelfTimedTrial } from './self-timed.js';
import { SeriesTrial } from './series-trial.js';
import { EntrantSlot } from './slot.js';
import { Stopwatch, TimeLimitError } from './stopwatch.js';
import { QueryTrial, RecordingTrial, type Trial } from './trials.js';

/**
 * The store says whose code is running: an entrant's id while it is prepared, and a task while that is called. One
 * store serves all maps, since each store that has been used slows every promise for good.
 */
const owner = new AsyncLocalStorage<string | OpenTask | undefined>();

/** A program's runtime may take longer to start than `check` allows a call. */
const LOADING_GRACE_MS = 10_000;

export class Entrants implements Host {
  /** The next tasks that are opened note each call of `map.neighbors`. */
  recordsExpansions = false;
  private readonly slots = new Map<string, EntrantSlot>();
  /** Each entrant's entry makes a trial for one of its problems. */
  private readonly trialMakers = new Map<string, (problem: Task['problem']) => Trial>();
  /** These errors came from a timer or a promise when no task of their entrant was open. */
  private readonly lateErrors = new Map<string, { error: unknown }>();
  private hasForeignCode = false;

  constructor(
    private readonly changes: ChangingMap,
    readonly stopwatch: Stopwatch,
    readonly announce: (task: number | null) => void,
  ) {
    // The time limit is for entrants alone.
    const unlimited = new Stopwatch(Infinity, () => {}, stopwatch.stalls);
    const reference: Solver = { solve: REFERENCE.solve, read: () => null };
    const slot = new EntrantSlot(changes, unlimited, { open: () => reference }, false);
    this.slots.set(REFERENCE_TASK.id, slot);
    this.trialMakers.set(REFERENCE_TASK.id, () => new QueryTrial(null, slot));
    // The tables that the map builds on first use are no entrant's cost.
    changes.map.neighbors(changes.map.placeOf(0));
  }

  async prepare(request: PrepareRequest): Promise<Reply<'prepare'>> {
    const { id, source, foreign } = request.entrant;
    const prepare = this.loadAndPrepare.bind(this, await importSource(source, request.module), request);
    this.hasForeignCode ||= foreign !== undefined;
    try {
      const reply = await (foreign ? owner.run(id, prepare) : prepare());
      await this.flushErrors(false);
      const stray = this.takeLateError(id);
      if (stray) throw stray.error;
      return reply;
    } catch (error) {
      return error instanceof TimeLimitError ? timedOut(request.limitMs) : failureOf(error);
    }
  }

  private async loadAndPrepare(source: EntrantSource, request: PrepareRequest): Promise<Reply<'prepare'>> {
    const { entrant, isMeasured, limitMs, index, returnsIndexAfterMs } = request;
    const { changes, stopwatch } = this;
    const { map } = changes;
    const { result: factory, wallMs: loadMs } = await stopwatch.wallTimeOf(() =>
      stopwatch.withGrace(LOADING_GRACE_MS, source.load(entrant, map)),
    );
    if (typeof factory === 'string') return failed('unsupported', factory);
    const slot = new EntrantSlot(
      changes,
      stopwatch,
      factory,
      entrant.foreign !== undefined,
      index && unpackIndex(index),
      (problem) => partsOf(problem, entrant),
    );
    const onProgress = stopwatch.watchPreparation(limitMs);
    // A program keeps its memory in a process of its own, where it cannot be weighed.
    const cost = await (isMeasured && !source.timesItself ? measurePreparation : timePreparation)(
      slot,
      onProgress,
    );
    const isSelfTimed = timesItself(slot.solver);
    this.slots.set(entrant.id, slot);
    this.trialMakers.set(entrant.id, (problem) => {
      if (hasChanges(problem))
        return new (this.recordsExpansions ? RecordingChangingTrial : ChangingTrial)(problem, slot);
      const trialOf = (query: unknown, kind?: string): Trial => {
        if (isSelfTimed) return new SelfTimedTrial(query, slot);
        return this.recordsExpansions
          ? new RecordingTrial(query, slot, kind, map)
          : new QueryTrial(query, slot, kind);
      };
      const parts = slot.partsOf(problem)?.map((part) => trialOf(part));
      const trial = parts
        ? new SeriesTrial(parts, stopwatch)
        : trialOf(factory.toQuery?.(problem) ?? problem, problem.kind);
      return problem.epoch ? new ScenarioTrial(problem as SearchProblem, problem.epoch, trial, slot) : trial;
    });
    const built = cost.prepareMs >= returnsIndexAfterMs ? slot.index : undefined;
    return { ...cost, loadMs, index: built && packIndex(built) };
  }

  open(index: number, task: Task): OpenTask {
    const newTrial = (): Trial => this.trialMakers.get(task.id)?.(task.problem) as Trial;
    return new OpenTask(index, task, this.slots.get(task.id) as EntrantSlot, newTrial);
  }

  isolate<Result>(work: () => Result): Result {
    return this.hasForeignCode ? owner.run(undefined, work) : work();
  }

  enter(task: OpenTask): void {
    if (task.slot.isForeign) owner.enterWith(task);
  }

  async flushErrors(isClosing: boolean): Promise<void> {
    if (!this.hasForeignCode) return;
    await setImmediate();
    // A timer with no delay is due after a millisecond, which is too long to wait where there is no timer.
    if (isClosing && process.getActiveResourcesInfo().includes('Timeout')) await setTimeout(1);
  }

  /** An error from a timer or a promise costs the task that started it, or else the next task of the same entrant. */
  blameStrayError(error: unknown): void {
    const starter = owner.getStore();
    if (starter === undefined) return;
    if (typeof starter === 'string') this.lateErrors.set(starter, { error });
    else if (starter.isClosed) this.lateErrors.set(starter.task.id, { error });
    else starter.strayError ??= { error };
  }

  takeLateError(id: string): { error: unknown } | undefined {
    const late = this.lateErrors.get(id);
    this.lateErrors.delete(id);
    return late;
  }

  failureOf({ slot }: OpenTask, error: unknown): Failed {
    if (error instanceof TimeLimitError) return timedOut(this.stopwatch.timeoutMs);
    // A throw may leave the solver's state half changed, so the entrant's next call gets a fresh solver.
    slot.discardSolver();
    return failureOf(error);
  }

  collectYoungGeneration(): void {
    globalThis.gc?.({ type: 'minor' });
  }

  allocationCounter(): AllocationCounter | undefined {
    return AllocationMeter.calibrated(this.stopwatch);
  }
}

export async function importSource(name: string, module: string): Promise<EntrantSource> {
  return Object.values<EntrantSource>(await import(module)).find(
    (source) => source.name === name,
  ) as EntrantSource;
}

/** Turns whatever an entrant has thrown into the status and the note of its row. */
export function failureOf(thrown: unknown): Failed {
  if (thrown instanceof TooLargeError) return failed('unsupported', thrown.message);
  if (thrown instanceof EntrantError)
    return failed(thrown.status, withPublicPaths(thrown.message, process.cwd()));
  const error =
    thrown instanceof Error
      ? thrown
      : new Error(typeof thrown === 'string' ? thrown : inspect(thrown, { breakLength: Infinity }));
  const line = userLineOf(error);
  const message = withPublicPaths(
    String(error.message || 'an error with no message').slice(0, 500),
    process.cwd(),
  );
  return failed('crashed', `threw: ${message}${line === undefined ? '' : ` (${line})`}`);
}
