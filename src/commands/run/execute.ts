import { traitsOf } from '../../maps/traits/lookup.js';
import { onMap } from '../../measure/entrants/catalogue.js';
import { Forecast, type Progress } from '../../measure/forecast.js';
import { Passes, type Timed } from '../../measure/passes.js';
import type { PrimedRunner } from '../../measure/primed-runner.js';
import { printingRelay } from '../../measure/timing-process.js';
import { MAX_PLAN_PLACES } from '../../problems/kind.js';
import type { JobsDone, JournalEntry } from '../../results/entries.js';
import { pathKey } from '../../results/routes.js';
import type { Preparation, Row, StoredPath, StoredQuery } from '../../results/schema.js';
import { storeMap } from '../../results/stored-map.js';
import { QuerySelector } from '../../results/stored-queries.js';
import { groupBy } from '../../util/collections.js';
import type { Warn } from '../../util/errors.js';
import type { SuitePart } from '../suite/suite.js';
import { Job } from './job.js';
import { machineId } from './machine.js';
import { warnOfNoHeuristic } from './no-heuristic.js';
import { EMPTY_PATH, RowMaker, type RowPath } from './rows.js';
import type { RunSetup } from './setup.js';

export interface Observer {
  readonly warn: Warn;
  /** `progress` is called about twice a second while routes are being timed. */
  progress?(progress: Progress, setup: RunSetup): void;
}

/** Times and verifies the jobs of a run that are not yet done. */
export class Execution {
  private readonly forecast: Forecast;
  private readonly pathSelector: PathSelector;
  private readonly querySelector: QuerySelector;
  /** The hashes of the maps so far are kept, so that no map is warned of twice. */
  private readonly seenMaps = new Set<string>();
  private readonly onPrint: (text: string) => void;

  constructor(
    private readonly setup: RunSetup,
    private readonly done: JobsDone,
    private readonly observer: Observer,
    private readonly signal: AbortSignal,
  ) {
    this.forecast = new Forecast(setup.routeCount);
    this.forecast.skip(done.finished);
    this.pathSelector = new PathSelector(setup.routeCount, done.paths);
    this.querySelector = new QuerySelector(done.queries);
    this.onPrint = printingRelay(observer.warn, setup.settings);
  }

  /** Yields the journal's entries a batch at a time. Timing waits while the caller stores a batch. */
  async *batches(): AsyncGenerator<JournalEntry[]> {
    let firstJob = 0;
    for (const part of this.setup.parts) {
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
    const { setup, forecast, observer } = this;
    const { routes, updates, origin } = part;
    const map = await part.map.load();
    const { protocol, warmup, runs, prime, verify, timeout, prepareTimeout } = setup.settings;
    const entrants = setup.entrants.map((entrant) => onMap(entrant, map));
    const stored = storeMap(map, part.reading, setup.storedWhole.has(part.map.hash));
    if (part.reading && !this.seenMaps.has(stored.hash))
      warnOfNoHeuristic(
        map,
        entrants.map(({ id }) => id),
        observer.warn,
      );
    this.seenMaps.add(stored.hash);
    const maker = new RowMaker(map, stored, {
      entrants,
      updates,
      machineId: machineId(),
      baseline: setup.baseline,
      verify,
      protocol,
      inTurns: setup.inTurns,
    });
    const partEnded = new AbortController();
    const passes = new Passes(
      {
        map,
        problems: routes.map(({ problem }) => problem),
        updates,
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
      () => observer.progress?.({ ...forecast.progress(), preparation: passes.preparation }, setup),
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
    const ids = this.setup.entrants.map(({ id }) => id);
    return routes.slice(first, end).flatMap((route, offset) => {
      const index = firstJob + first + offset;
      const stored = open.get(index);
      if (index < finished || stored?.isDone) return [];
      return [new Job(index, route, ids, this.setup.settings.runs, stored?.rows)];
    });
  }

  private record(batch: readonly Timed<Job>[], maker: RowMaker, passes: Passes): JournalEntry[] {
    const paths: StoredPath[] = [];
    const queries: StoredQuery[] = [];
    const jobs = [...groupBy(batch, ({ route }) => route)].map(([job, timed]) => {
      for (const { id, outcome } of timed) {
        const isFirst = job.rowOf(id) === undefined;
        const path = maker.record(job, id, outcome, noteOnPreparation(passes.runnerOf(id), id));
        if (path === null) continue;
        const row = job.rowOf(id) as Row;
        const { mapHash, routeHash } = row;
        for (const kept of this.pathSelector.select(job.index, row, path, isFirst)) {
          paths.push({ mapHash, routeHash, algorithm: id, ...kept });
          if (kept.path.length > 0) queries.push(...this.querySelector.select(row, job.problem));
        }
      }
      return job;
    });
    const entries = jobs.map((job): JournalEntry => {
      maker.compareRows(job);
      return { job: job.index, isDone: job.isDone, rows: job.rows };
    });
    return paths.length > 0 ? [...entries, { paths, queries }] : entries;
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

const MAX_ROUTES_WITH_PATHS = 50;
const MAX_STORED_PLACES = 200_000;

/** Chooses the paths to store: those of a bounded number of routes, spread evenly through the run. */
export class PathSelector {
  private readonly stride: number;
  /** A resumed run may time a row again whose path it has stored. */
  private readonly storedKeys: ReadonlySet<string>;
  private places: number;

  constructor(routeCount: number, stored: readonly StoredPath[]) {
    this.stride = Math.ceil(routeCount / MAX_ROUTES_WITH_PATHS);
    this.storedKeys = new Set(stored.map(pathKey));
    this.places = stored.reduce((sum, { path }) => sum + path.length, 0);
  }

  /**
   * Returns the entries to store for a row's path. A row's earlier path is removed first, so that no replay shows an
   * answer other than the row's.
   */
  select(job: number, row: Row, rowPath: RowPath, isFirst: boolean): RowPath[] {
    if (job % this.stride !== 0) return [];
    const { path, lengths } = rowPath;
    const removal = isFirst && !this.storedKeys.has(pathKey(row)) ? [] : [EMPTY_PATH];
    const maxPlaces = lengths ? MAX_PLAN_PLACES : MAX_STORED_PLACES;
    if (path.length === 0 || this.places + path.length > maxPlaces) return removal;
    this.places += path.length;
    return [...removal, rowPath];
  }
}
