import { onMap } from '../entrants/catalogue.js';
import { machineId } from '../machine/machine.js';
import { groupBy } from '../model/collections.js';
import type { Warn } from '../model/errors.js';
import type { Entry, Standing } from '../results/entries.js';
import type { Row, StoredPath } from '../results/schema.js';
import { storeMap } from '../results/stored-map.js';
import type { SuitePart } from '../suite/suite.js';
import { inBatches } from '../timing/batches.js';
import { Forecast, type Progress } from '../timing/forecast.js';
import { printingRelay } from '../timing/printing.js';
import { timeOnce } from '../timing/protocols/once.js';
import { timeByPaper } from '../timing/protocols/paper.js';
import type { Protocol, Timed } from '../timing/protocols/protocol.js';
import { timeBySteady } from '../timing/protocols/steady.js';
import { RunnerGroup } from '../timing/runner-group.js';
import { warnOfBlindSearch } from './blind-search.js';
import { Job } from './job.js';
import type { Settings } from './options.js';
import { PathKeeper } from './path-keeper.js';
import type { Plan } from './plan.js';
import { RowMaker } from './rows.js';

export interface Observer {
  readonly warn: Warn;
  /** Called about twice a second while routes are being timed. */
  progress?(progress: Progress, plan: Plan): void;
}

const PROTOCOLS: Record<Settings['protocol'], Protocol> = {
  paper: timeByPaper,
  steady: timeBySteady,
  once: timeOnce,
};

/** Times and verifies the jobs of a plan that are not yet done. */
export class Execution {
  private readonly forecast: Forecast;
  private readonly keeper: PathKeeper;
  /** The hashes of the maps so far. */
  private readonly begun = new Set<string>();
  private readonly onPrint: (text: string) => void;

  constructor(
    private readonly plan: Plan,
    private readonly standing: Standing,
    private readonly observer: Observer,
    private readonly signal: AbortSignal,
  ) {
    this.forecast = new Forecast(plan.routeCount);
    this.forecast.skip(standing.finished);
    this.keeper = new PathKeeper(plan.routeCount, standing.paths);
    this.onPrint = printingRelay(observer.warn, plan.settings);
  }

  /** What there is to store, a batch at a time. Timing waits while the caller stores it. */
  async *batches(): AsyncGenerator<Entry[]> {
    let firstJob = 0;
    for (const part of this.plan.parts) {
      const end = firstJob + part.routes.length;
      // A damaged journal may have lost a map and kept its rows.
      const hasMap = this.standing.maps.some(
        ({ hash, name }) => hash === part.map.hash && name === part.map.name,
      );
      if ((end > this.standing.finished || !hasMap) && !this.signal.aborted)
        yield* this.runPart(part, firstJob);
      firstJob = end;
    }
  }

  private async *runPart(part: SuitePart, firstJob: number): AsyncGenerator<Entry[]> {
    const { plan, forecast, observer } = this;
    const { routes, origin } = part;
    const map = await part.map.load();
    const { protocol, warmup, runs, prime, verify, timeout, prepareTimeout } = plan.settings;
    const entrants = plan.entrants.map((entrant) => onMap(entrant, map));
    const stored = storeMap(map, part.reading, plan.storedWhole.has(part.map.hash));
    if (part.reading && !this.begun.has(stored.hash))
      warnOfBlindSearch(
        map,
        entrants.map(({ id }) => id),
        observer.warn,
      );
    this.begun.add(stored.hash);
    const maker = new RowMaker(map, stored, {
      entrants,
      machineId: machineId(),
      baseline: plan.baseline,
      verify,
      protocol,
      areCallsPaired: plan.inTurns,
    });
    const leaving = new AbortController();
    const group = new RunnerGroup({
      map,
      problems: routes.map(({ problem }) => problem),
      entrants,
      prime,
      protocol,
      timeoutMs: timeout * 1000,
      prepareTimeoutMs: prepareTimeout * 1000,
      onPrint: this.onPrint,
      signal: AbortSignal.any([this.signal, leaving.signal]),
    });
    const jobs = (first: number, end: number): Job[] => this.unfinishedJobs(part, firstJob, first, end);
    const ticker = setInterval(
      () => observer.progress?.({ ...forecast.progress(), preparation: group.preparation }, plan),
      500,
    );

    let lacksAPath = false;
    try {
      yield [{ map: { ...stored, preparations: await group.prepare() } }];
      const timing = PROTOCOLS[protocol](
        group,
        { routeCount: routes.length, warmup, runs, inTurns: plan.inTurns, jobs },
        forecast,
      );
      for await (const batch of inBatches(timing)) {
        const entries = this.record(batch, maker, group);
        lacksAPath ||= batch.some(({ job, id }) => job.rowOf(id)?.status === 'no-path');
        yield entries;
      }
    } finally {
      clearInterval(ticker);
      leaving.abort();
      await group.close();
    }
    if (lacksAPath && map.type === 'graph' && map.data.metresPerDegree !== undefined) {
      observer.warn(
        `${origin}: a route has no path; in an extract, the road nearest a place may be a fragment cut off from the rest`,
      );
    }
  }

  private unfinishedJobs({ routes }: SuitePart, firstJob: number, first: number, end: number): Job[] {
    const { finished, open } = this.standing;
    const ids = this.plan.entrants.map(({ id }) => id);
    return routes.slice(first, end).flatMap((route, offset) => {
      const index = firstJob + first + offset;
      const stored = open.get(index);
      if (index < finished || stored?.isDone) return [];
      return [new Job(index, route, ids, this.plan.settings.runs, stored?.rows)];
    });
  }

  private record(batch: readonly Timed<Job>[], maker: RowMaker, group: RunnerGroup): Entry[] {
    const paths: StoredPath[] = [];
    const jobs = [...groupBy(batch, ({ job }) => job)].map(([job, timed]) => {
      for (const { id, outcome } of timed) {
        const isFirst = job.rowOf(id) === undefined;
        const walked = maker.record(job, id, outcome, group.runnerOf(id).remarkOn(id));
        if (walked === null) continue;
        const row = job.rowOf(id) as Row;
        const { mapHash, routeHash } = row;
        for (const kept of this.keeper.keep(job.index, row, walked, isFirst))
          paths.push({ mapHash, routeHash, algorithm: id, ...kept });
      }
      return job;
    });
    const entries = jobs.map((job): Entry => {
      maker.settle(job);
      return { job: job.index, isDone: job.isDone, rows: job.rows };
    });
    return paths.length > 0 ? [...entries, { paths }] : entries;
  }
}
