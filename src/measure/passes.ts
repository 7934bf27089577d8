// This file takes a map's routes through a protocol: group by group, pass by pass and batch by batch.

import type { Problem } from '../problems/kind.js';
import { groupBy } from '../util/collections.js';
import { Random } from '../util/random.js';
import { sourceCalled } from './entrants/catalogue.js';
import type { Entrant } from './entrants/entrant.js';
import type { Forecast } from './forecast.js';
import {
  type BatchSettings,
  type Outcome,
  PrimedRunner,
  type PrimedRunnerSettings,
} from './primed-runner.js';
import { MAX_SCHEDULE_MS, type Protocol, type ProtocolName, protocolFor } from './protocols.js';
import type { Task } from './schedule.js';

/** Each timing process holds a copy of the map, so only this many live at once. */
const MAX_LIVE_PROCESSES = 4;
/** A finished outcome waits no longer than this to be stored, even if a later call hangs. */
const OVERDUE_MS = 2 * MAX_SCHEDULE_MS;

/** A pending route is one that some entrant has not finished. */
export interface PendingRoute {
  readonly problem: Problem;
  /** Lists the entrants that lack at least this many samples. */
  lacking(samples: number): string[];
}

export interface RouteList<Route extends PendingRoute> {
  readonly count: number;
  /** Gives the pending routes from `first` to before `end`. */
  pending(first: number, end: number): Route[];
}

export interface Timed<Route> {
  readonly route: Route;
  readonly id: string;
  readonly outcome: Outcome;
}

export interface PassSettings extends PrimedRunnerSettings {
  readonly warmup: number;
  readonly runs: number;
}

/** The timing yields this marker when every process is idle and a batch is complete. */
const END_OF_BATCH = Symbol('end of batch');

type Output<Route> = Timed<Route> | typeof END_OF_BATCH;

/**
 * Gives the entrants of each timing process. Two plug-ins in one process would share globals, prototypes and modules,
 * and one could run the other's code. `paper` and `steady` interleave single calls, which needs one process for all.
 */
export function entrantsByProcess(entrants: readonly Entrant[], protocol: ProtocolName): Entrant[][] {
  const plugins = entrants.filter(({ source }) => sourceCalled(source).mayChangeGlobals);
  if (protocol !== 'once' || plugins.length < 2) return [[...entrants]];
  const others = entrants.filter((entrant) => !plugins.includes(entrant));
  return [...(others.length > 0 ? [others] : []), ...plugins.map((plugin) => [plugin])];
}

/** Times a run's entrants on one map. A pass takes one sample of each row, or under `paper` all its samples. */
export class Passes {
  private readonly protocol: Protocol;
  private readonly runners: readonly PrimedRunner[];
  /** The runners of one wave have their processes at the same time. */
  private readonly waves: PrimedRunner[][] = [];

  constructor(
    private readonly settings: PassSettings,
    private readonly forecast: Forecast,
  ) {
    this.protocol = protocolFor(settings.protocol, settings.prime);
    this.runners = entrantsByProcess(settings.entrants, settings.protocol).map(
      (entrants) => new PrimedRunner({ ...settings, entrants }),
    );
    for (let first = 0; first < this.runners.length; first += MAX_LIVE_PROCESSES)
      this.waves.push(this.runners.slice(first, first + MAX_LIVE_PROCESSES));
  }

  get preparation(): PrimedRunner['preparation'] {
    return this.runners.find(({ preparation }) => preparation)?.preparation;
  }

  runnerOf(id: string): PrimedRunner {
    return this.runners.find((runner) => runner.has(id)) as PrimedRunner;
  }

  /** Prepares every entrant, and leaves the first wave ready. */
  async prepare(): Promise<void> {
    for (const runner of this.waves.slice(1).flat()) await runner.ready().then(() => runner.stop());
    for (const runner of this.waves[0]) await runner.ready();
  }

  /**
   * Yields the outcomes a batch at a time, and ends early if the run is aborted. Timing waits while the caller verifies
   * and stores a batch, so that the two never compete for the machine.
   */
  time<Route extends PendingRoute>(routes: RouteList<Route>): AsyncGenerator<Timed<Route>[]> {
    return inBatches(this.timeGroups(routes));
  }

  async close(): Promise<void> {
    for (const runner of this.runners) await runner.close();
  }

  private async *timeGroups<Route extends PendingRoute>(
    list: RouteList<Route>,
  ): AsyncGenerator<Output<Route>> {
    const { routesPerGroup, hasProcessPerSample } = this.protocol;
    const passCount = hasProcessPerSample ? this.settings.runs : 1;
    for (let first = 0; first < list.count; first += routesPerGroup) {
      const group = list.pending(first, first + routesPerGroup);
      for (let pass = 0; pass < passCount; pass++) {
        const random = new Random(pass * list.count + first);
        // The routes of a scenario keep their order, so that each update is made once in a pass.
        const isShuffled = this.settings.protocol === 'once' && this.settings.updates === undefined;
        const routes = isShuffled ? random.shuffle([...group]) : group;
        for (const wave of this.waves) {
          // A resumed run may have had this pass already, for some of the rows or all.
          const due = routes
            .map((route) => ({
              route,
              ids: route.lacking(passCount - pass).filter((id) => wave.includes(this.runnerOf(id))),
            }))
            .filter(({ ids }) => ids.length > 0);
          const share = wave.length / this.runners.length / passCount;
          this.forecast.skip((routes.length - due.length) * share);
          if (due.length === 0) continue;
          yield* this.timePass(wave, due, random, share);
          if (this.settings.signal?.aborted) return;
          if (hasProcessPerSample) for (const runner of wave) await runner.stop();
        }
      }
    }
  }

  /** `share` is the part of a route's whole work that this pass does. */
  private async *timePass<Route extends PendingRoute>(
    wave: readonly PrimedRunner[],
    due: readonly { route: Route; ids: string[] }[],
    random: Random,
    share: number,
  ): AsyncGenerator<Output<Route>> {
    for (const runner of wave) if (!(await runner.ready())) return;
    const { protocol } = this;
    const { warmup, runs } = this.settings;
    const settings = { warmup, runs, routeCount: due.length, random };
    const ids = [...new Set(due.flatMap((route) => route.ids))];
    const callsMs = ids.map((id) => this.runnerOf(id).expectedMs(id));
    const inARow = callsMs.map((callMs) => protocol.routesInARow?.(callMs) ?? 1);
    let routeMs =
      callsMs.reduce((sum, callMs) => sum + callMs) * (protocol.hasProcessPerSample ? 1 : warmup + runs);

    for (let first = 0; first < due.length && !this.settings.signal?.aborted; ) {
      const end = Math.min(due.length, first + protocol.routesPerBatch(routeMs, wave.length));
      // The routes that an entrant answers in a row all go into the batch in which the first of them falls.
      const batch = ids.flatMap((id, index) => {
        const [from, to] = [first, end].map((place) => inARow[index] * Math.ceil(place / inARow[index]));
        return due
          .slice(from, to)
          .flatMap(({ route, ids: own }, offset) =>
            own.includes(id) ? [{ place: from + offset, route, id, problem: route.problem }] : [],
          );
      });
      batch.sort((a, b) => a.place - b.place);
      const begun = performance.now();
      yield* this.timeBatch(batch, settings);
      this.forecast.advance((end - first) * share);
      if (batch.length > 0) routeMs = (performance.now() - begun) / (end - first);
      first = end;
    }
  }

  private async *timeBatch<Route>(
    batch: readonly (Task & { route: Route })[],
    settings: BatchSettings,
  ): AsyncGenerator<Output<Route>> {
    let lastStored = performance.now();
    for (const [runner, own] of settings.random.shuffle([...groupBy(batch, ({ id }) => this.runnerOf(id))])) {
      for (const tasks of this.protocol.split?.(own) ?? [own]) {
        for await (const outcomes of runner.measure(tasks, settings)) {
          for (const [{ route, id }, outcome] of outcomes) yield { route, id, outcome };
          if (performance.now() - lastStored < MAX_SCHEDULE_MS) continue;
          yield END_OF_BATCH;
          lastStored = performance.now();
        }
      }
    }
    yield END_OF_BATCH;
  }
}

/** Gathers the outcomes until the end of their batch, or until they are overdue because a later call takes long. */
async function* inBatches<Route>(source: AsyncGenerator<Output<Route>>): AsyncGenerator<Timed<Route>[]> {
  const batch: Timed<Route>[] = [];
  let timer: NodeJS.Timeout | undefined;
  let overdue: Promise<undefined> | undefined;
  let next = source.next();
  try {
    for (;;) {
      const step = await (overdue ? Promise.race([next, overdue]) : next);
      if (step !== undefined && !step.done && step.value !== END_OF_BATCH) {
        batch.push(step.value);
        overdue ??= new Promise((resolve) => {
          timer = setTimeout(() => resolve(undefined), OVERDUE_MS);
        });
      } else if (batch.length > 0) {
        clearTimeout(timer);
        overdue = undefined;
        yield batch.splice(0);
      }
      if (step?.done) return;
      if (step !== undefined) next = source.next();
    }
  } finally {
    clearTimeout(timer);
  }
}
