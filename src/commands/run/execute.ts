import { traitsOf } from '../../maps/traits/lookup.js';
import { onMap } from '../../measure/entrants/catalogue.js';
import { Forecast, type Progress } from '../../measure/forecast.js';
import { Passes, type Timed } from '../../measure/passes.js';
import type { PrimedRunner } from '../../measure/primed-runner.js';
import { printingRelay } from '../../measure/timing-process.js';
import type { JobsDone, JournalEntry } from '../../results/entries.js';
import type { Preparation, Row, StoredPath } from '../../results/schema.js';
import { storeMap } from '../../results/stored-map.js';
import { groupBy } from '../../util/collections.js';
import type { Warn } from '../../util/errors.js';
import type { SuitePart } from '../suite/suite.js';
import { Job } from './job.js';
import { machineId } from './machine.js';
import { warnOfNoHeuristic } from './no-heuristic.js';
import { PathKeeper } from './path-keeper.js';
import type { Plan } from './plan.js';
import { RowMaker } from './rows.js';

export interface Observer {
  readonly warn: Warn;
  /** `progress` is called about twice a second while routes are being timed. */
  progress?(progress: Progress, plan: Plan): void;
}

/** Times and verifies the jobs of a plan that are not yet done. */
export class Execution {
  private readonly forecast: Forecast;
  private readonly keeper: PathKeeper;
  /** The hashes of the maps so far are kept, so that no map is warned of twice. */
  private readonly seenMaps = new Set<string>();
  private readonly onPrint: (text: string) => void;

  constructor(
    private readonly plan: Plan,
    private readonly done: JobsDone,
    private readonly observer: Observer,
    private readonly signal: AbortSignal,
  ) {
    this.forecast = new Forecast(plan.routeCount);
    this.forecast.skip(done.finished);
    this.keeper = new PathKeeper(plan.routeCount, done.paths);
    this.onPrint = printingRelay(observer.warn, plan.settings);
  }

  /** Yields the journal's entries a batch at a time. Timing waits while the caller stores a batch. */
  async *batches(): AsyncGenerator<JournalEntry[]> {
    let firstJob = 0;
    for (const part of this.plan.parts) {
      const end = firstJob + part.routes.length;
      // A damaged journal may have lost a map and kept its rows.
      const hasMap = this.done.maps.some(
        ({ hash, name }) => hash === part.map.hash && name === part.map.name,
      );
      if ((end > this.done.finished || !hasMap) && !this.signal.aborted) yield* this.runPart(part, firstJob);
      firstJob = end;
    }
  }

  private async *runPart(part: SuitePart, firstJob: number): AsyncGenerator<JournalEntry[]> {
    const { plan, forecast, observer } = this;
    const { routes, origin } = part;
    const map = await part.map.load();
    const { protocol, warmup, runs, prime, verify, timeout, prepareTimeout } = plan.settings;
    const entrants = plan.entrants.map((entrant) => onMap(entrant, map));
    const stored = storeMap(map, part.reading, plan.storedWhole.has(part.map.hash));
    if (part.reading && !this.seenMaps.has(stored.hash))
      warnOfNoHeuristic(
        map,
        entrants.map(({ id }) => id),
        observer.warn,
      );
    this.seenMaps.add(stored.hash);
    const maker = new RowMaker(map, stored, {
      entrants,
      machineId: machineId(),
      baseline: plan.baseline,
      verify,
      protocol,
      areCallsPaired: plan.inTurns,
    });
    const partEnded = new AbortController();
    const passes = new Passes(
      {
        map,
        problems: routes.map(({ problem }) => problem),
        entrants,
        prime,
        protocol,
        warmup,
        runs,
        timeoutMs: timeout * 1000,
        prepareTimeoutMs: prepareTimeout * 1000,
        onPrint: this.onPrint,
        signal: AbortSignal.any([this.signal, partEnded.signal]),
      },
      forecast,
    );
    const pending = (first: number, end: number): Job[] => this.unfinishedJobs(part, firstJob, first, end);
    const ticker = setInterval(
      () => observer.progress?.({ ...forecast.progress(), preparation: passes.preparation }, plan),
      500,
    );

    let lacksAPath = false;
    try {
      await passes.prepare();
      const preparations = entrants.flatMap(({ id }) => storedPreparation(passes.runnerOf(id), id) ?? []);
      yield [{ map: { ...stored, preparations } }];
      for await (const batch of passes.time({ count: routes.length, pending })) {
        const entries = this.record(batch, maker, passes);
        lacksAPath ||= batch.some(({ route, id }) => route.rowOf(id)?.status === 'no-path');
        yield entries;
      }
    } finally {
      clearInterval(ticker);
      partEnded.abort();
      await passes.close();
    }
    const { adviceOnNoPath } = traitsOf(map);
    if (lacksAPath && adviceOnNoPath) observer.warn(`${origin}: a route has no path; ${adviceOnNoPath}`);
  }

  private unfinishedJobs({ routes }: SuitePart, firstJob: number, first: number, end: number): Job[] {
    const { finished, open } = this.done;
    const ids = this.plan.entrants.map(({ id }) => id);
    return routes.slice(first, end).flatMap((route, offset) => {
      const index = firstJob + first + offset;
      const stored = open.get(index);
      if (index < finished || stored?.isDone) return [];
      return [new Job(index, route, ids, this.plan.settings.runs, stored?.rows)];
    });
  }

  private record(batch: readonly Timed<Job>[], maker: RowMaker, passes: Passes): JournalEntry[] {
    const paths: StoredPath[] = [];
    const jobs = [...groupBy(batch, ({ route }) => route)].map(([job, timed]) => {
      for (const { id, outcome } of timed) {
        const isFirst = job.rowOf(id) === undefined;
        const path = maker.record(job, id, outcome, noteOnPreparation(passes.runnerOf(id), id));
        if (path === null) continue;
        const row = job.rowOf(id) as Row;
        const { mapHash, routeHash } = row;
        for (const kept of this.keeper.keep(job.index, row, path, isFirst))
          paths.push({ mapHash, routeHash, algorithm: id, ...kept });
      }
      return job;
    });
    const entries = jobs.map((job): JournalEntry => {
      maker.settle(job);
      return { job: job.index, isDone: job.isDone, rows: job.rows };
    });
    return paths.length > 0 ? [...entries, { paths }] : entries;
  }
}

/** The work that foreign code puts off until its first calls counts as part of its preparation. */
function storedPreparation(runner: PrimedRunner, algorithm: string): Preparation | undefined {
  const prepared = runner.preparations.get(algorithm);
  if (prepared === undefined) return undefined;
  const firstCalls = runner.firstCallCosts.get(algorithm);
  const rounded = (ms: number): number => Number(ms.toFixed(4));
  return {
    algorithm,
    prepareMs: rounded(prepared.prepareMs + (firstCalls?.prepareMs ?? 0)),
    memoryBytes: prepared.memoryBytes === null ? null : prepared.memoryBytes + (firstCalls?.memoryBytes ?? 0),
    firstCallMs: firstCalls ? rounded(firstCalls.prepareMs) : null,
    firstCallBytes: firstCalls?.memoryBytes ?? null,
  };
}

/** Each of an entrant's rows says what went wrong while the entrant was prepared or primed. */
function noteOnPreparation(runner: PrimedRunner, id: string): Pick<Row, 'note' | 'doubt'> {
  const failure = runner.primingFailures.get(id);
  if (failure) return { note: `not primed: on a priming query, ${failure.note}`, doubt: 'unprimed' };
  return { note: runner.preparations.get(id)?.doubt ?? null, doubt: null };
}
