import { valueFor } from '../model/collections.js';
import { costsAgree } from '../model/contracts.js';
import type { MovementRule } from '../model/movement-rules.js';
import type { ProblemKind, Scoring } from '../problems/kind.js';
import { kindsOfRow } from '../problems/kinds.js';
import { isPulledByOutlier } from '../stats/summary.js';
import { BarTally } from './bars.js';
import { BusyMachine } from './busy-machine.js';
import { CoarseClock } from './coarse-clock.js';
import { Figures } from './figures.js';
import { excessCosts } from './routes.js';
import type { Run } from './run.js';
import {
  type Bar,
  isAnswered,
  isFailure,
  machinesOf,
  type Row,
  type RunHeader,
  type Status,
} from './schema.js';
import { baselineOf, isSpeedupPulled } from './speedups.js';

/** A run of up to this many routes is shown row by row. */
export const MOST_ROUTES_IN_FULL = 12;

/** The routes of one group on one map, at one point of a sweep. */
export interface Section extends Pick<Row, 'group' | 'map' | 'mapHash' | 'sweep'> {
  /** By their numbers in the run. */
  readonly routes: number[];
  /** By algorithm. An answered one, if there is any. */
  readonly typicalRows: Map<string, Row>;
}

/** The routes that one sort of entrant takes. Planners and pathfinders share none, so each sort has its own race. */
export interface Race {
  /** `undefined` for pathfinders. */
  readonly of: ProblemKind['race'];
  readonly routes: number[];
  readonly baselines: Set<string>;
  /** Its rows by status. */
  readonly statuses: Map<Status, number>;
}

/** The rows of one algorithm and status that have a note. */
export interface Remark {
  readonly first: Row;
  others: number;
  areAlike: boolean;
}

/** All that is said of a run as a whole, from one pass over its rows. */
export class Summary {
  routeCount = 0;
  rowCount = 0;
  /** Of the last row with any, which in a partial run may be fewer than was asked. */
  samplesEach: number | null = null;
  /** These two leave out the kinds that have a scoring, since those have no known optimum. */
  costsAgree = true;
  hasEveryOptimum = true;
  hasUnpromisedCosts = false;
  hasOutliers = false;
  hasTimedRows = false;
  /** Its speed-ups are from calls made in the same rounds, and not from medians. */
  isPaired = false;
  readonly firstRoutes: Row[][] = [];
  readonly figures = new Map<string, Figures>();
  readonly races = new Map<Race['of'], Race>();
  /** Those with a table of their own to show. */
  readonly answeredKinds = new Set<ProblemKind>();
  readonly routesByMachine = new Map<string, number>();
  readonly failures = new Map<Status, number>();
  readonly remarks = new Map<string, Remark>();
  /** The routes whose file gives a cost that is not the optimum, with the rows of the first. */
  disputes: { count: number; readonly first: Row[] } | undefined;
  /** The algorithms that timed themselves. */
  readonly selfTimed = new Set<string>();
  /** By algorithm that has failed: the other movement rules under which all those rows would be right. */
  readonly fittingRules = new Map<string, MovementRule[]>();
  readonly routeNames: string[] = [];
  /** By route. */
  readonly raceOf: Race[] = [];
  private readonly sectionsByKey = new Map<string, Section>();
  private readonly clock: CoarseClock;
  private readonly barTally = new BarTally();
  private readonly load = new BusyMachine();

  constructor(readonly header: RunHeader) {
    this.clock = new CoarseClock(machinesOf(header), header.protocol.name);
  }

  add(rows: Row[]): void {
    const route = this.routeCount++;
    const [{ group, map, mapHash, sweep, machineId }] = rows;
    if (route < MOST_ROUTES_IN_FULL) this.firstRoutes.push(rows);
    this.routesByMachine.set(machineId, 1 + (this.routesByMachine.get(machineId) ?? 0));
    if (rows[0].disputedCost !== null) {
      this.disputes ??= { count: 0, first: rows };
      this.disputes.count++;
    }

    const section = valueFor(
      this.sectionsByKey,
      JSON.stringify([group, map, mapHash, sweep]),
      (): Section => ({ group, map, mapHash, sweep, routes: [], typicalRows: new Map() }),
    );
    section.routes.push(route);
    const excess = excessCosts(rows);
    const baseline = baselineOf(rows);
    // Only there is the worst route named, and a million names are not kept for nothing.
    if (this.header.protocol.name === 'once') this.routeNames.push(rows[0].route);
    let raceOf: Race['of'];
    for (const [index, row] of rows.entries()) {
      valueFor(this.figures, row.algorithm, () => new Figures()).add(route, row, baseline, excess[index]);
      this.hasOutliers ||= isAnswered(row) && (isPulledByOutlier(row) || isSpeedupPulled(row, baseline));
      const typical = section.typicalRows.get(row.algorithm);
      if (typical === undefined || (!isAnswered(typical) && isAnswered(row)))
        section.typicalRows.set(row.algorithm, row);
      for (const kind of kindsOfRow(row)) {
        raceOf ??= kind.race;
        if (isAnswered(row)) this.answeredKinds.add(kind);
      }
      this.count(row);
    }
    const race = valueFor(
      this.races,
      raceOf,
      (): Race => ({ of: raceOf, routes: [], baselines: new Set(), statuses: new Map() }),
    );
    race.routes.push(route);
    this.raceOf.push(race);
    if (rows.some(isAnswered)) race.baselines.add(rows[0].baseline);
    for (const { status } of rows) race.statuses.set(status, 1 + (race.statuses.get(status) ?? 0));
    if (raceOf?.scoring) return;
    const costs = rows.map(({ cost }) => cost).filter((cost) => cost !== null);
    this.costsAgree &&= costs.every((cost) => costsAgree(cost, costs[0]));
    this.hasEveryOptimum &&= rows.every(({ status, optimalCost }) => status !== 'ok' || optimalCost !== null);
  }

  get hasAnswers(): boolean {
    return [...this.figures.values()].some(({ answers }) => answers > 0);
  }

  get sections(): Section[] {
    return [...this.sectionsByKey.values()];
  }

  /** If all its routes are of one kind that has one. */
  get scoring(): Scoring | undefined {
    return this.races.size === 1 ? [...this.races.keys()][0]?.scoring : undefined;
  }

  /** By algorithm that cannot win. */
  get bars(): ReadonlyMap<string, Bar> {
    return this.barTally.bars;
  }

  /** Why its times are to be taken with care. */
  get cautions(): string[] {
    return [this.clock.note, this.load.note].filter((note) => note !== undefined);
  }

  figuresOf(algorithm: string): Figures {
    return this.figures.get(algorithm) ?? new Figures();
  }

  private count(row: Row): void {
    const { algorithm, status, note } = row;
    this.rowCount++;
    this.hasTimedRows ||= status !== 'unsupported';
    // One that gives up is not asked again.
    if (status !== 'gave-up') this.samplesEach = row.runs ?? this.samplesEach;
    this.hasUnpromisedCosts ||= row.guarantee !== 'optimal' && row.cost !== null;
    this.isPaired ||= row.speedupPaired !== null;
    this.clock.add(row);
    this.load.add(row);
    this.barTally.add(row);
    if (row.timedBy === 'itself') this.selfTimed.add(algorithm);
    if (isFailure(row)) this.countFailure(row);
    if (note === null) return;
    const remark = valueFor(this.remarks, `${algorithm} ${status} ${row.doubt}`, () => ({
      first: row,
      others: 0,
      areAlike: true,
    }));
    remark.others += Number(row !== remark.first);
    remark.areAlike &&= note === remark.first.note;
  }

  private countFailure({ algorithm, status, rightUnder }: Row): void {
    this.failures.set(status, 1 + (this.failures.get(status) ?? 0));
    const sofar = this.fittingRules.get(algorithm) ?? rightUnder ?? [];
    this.fittingRules.set(
      algorithm,
      sofar.filter((rule) => rightUnder?.includes(rule)),
    );
  }
}

const summaries = new WeakMap<Run, Summary>();

/** Goes through a run's rows only the first time that it is asked. */
export async function summaryOf(run: Run): Promise<Summary> {
  const known = summaries.get(run);
  if (known) return known;
  const summary = new Summary(run.header);
  for await (const route of run.routes()) summary.add(route);
  summaries.set(run, summary);
  return summary;
}

/** The run as it is given out: each row says what bars its algorithm from winning. */
export function withBars(run: Run): Run {
  return {
    header: run.header,
    async *routes(): AsyncGenerator<Row[]> {
      const { bars } = await summaryOf(run);
      for await (const rows of run.routes())
        yield rows.map((row) => ({ ...row, barred: bars.get(row.algorithm) ?? null }));
    },
  };
}

/** For a run that has been written and read back, so that its rows are not gone through again. */
export function shareSummary(written: Run, read: Run): Run {
  const known = summaries.get(written);
  if (known) summaries.set(read, known);
  return read;
}
