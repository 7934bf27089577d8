// This file is the one analysis. Tables, verdicts, `summary.csv`, `compare` and the charts take their figures from here.
//
// An algorithm's figures are over the routes that it answered, and a speed-up is over the routes that both sides
// answered, so no third algorithm can move either. Only algorithms that answered the most routes are ranked, so
// failing or refusing the long routes wins nothing.
import { max, quantileSorted } from 'simple-statistics';
import { groupBy } from '../util/collections.js';
import { meanOf, tidy } from '../util/statistics.js';
import { isAnswered, isFailure, type Preparation, type StoredMap } from './schema.js';
import { logRatiosOf, ONE_PROCESS_MARGIN, pairedSpeedup } from './speedups.js';
import { meanInterval } from './stats/intervals.js';
import type { AlgorithmRows, Figure, PackedRow, ProcessSample, RowTable } from './table.js';

export const PERCENTILES = [50, 95, 99];
/** A difference of up to 2% is always a tie, however narrow its interval. The value is a logarithm. */
const MIN_LEAD = 0.02;
const NORMAL_95 = 1.96;

/** Returns the routes that count for these algorithms together: those that each of them answered. */
export function commonRoutes(all: readonly AlgorithmRows[], routes: readonly number[]): readonly number[] {
  return all.reduce((left, own) => own.where(left, isAnswered), routes);
}

export interface Speedup {
  readonly value: number;
  /** The 95% interval runs from `value` divided by this factor to `value` times this factor. */
  readonly margin: number;
  /** Without two samples of a row, `margin` is only the least that is assumed, and is not shown. */
  readonly hasInterval: boolean;
}

/**
 * Splits the routes into those whose times are added up before they are compared. Most routes stand alone. The routes
 * of a scenario go together, since a few of them pay for the updates that serve them all.
 */
export function summedTogether(own: AlgorithmRows, routes: readonly number[]): number[][] {
  if (!own.table.hasAny('epoch')) return routes.map((route) => [route]);
  const keyOf = (route: number): unknown =>
    own.value('epoch', route) === null ? route : own.labels(route)?.mapHash;
  return [...groupBy(routes, keyOf).values()];
}

/** Returns a sum over the routes for each process that timed them all. */
export function sumsByProcess(
  own: AlgorithmRows,
  routes: readonly number[],
  field: keyof ProcessSample,
): number[] {
  return routes
    .map((route) => own.samples(route).map((sample) => sample[field]))
    .reduce((sums, values) => sums.slice(0, values.length).map((sum, process) => sum + values[process]));
}

/**
 * Returns how many times faster `own` is than `other`: the geometric mean over the routes that both answered, in
 * which each route of a scenario has the ratio of that scenario's total times.
 * The result is `undefined` if no such route has a time above zero on both sides.
 */
export function speedup(
  own: AlgorithmRows,
  other: AlgorithmRows,
  routes: readonly number[],
): Speedup | undefined {
  const ratioOf = (group: readonly number[]): number | null =>
    group.length === 1 ? ratioOn(group[0], own, other) : divide(totalMs(other, group), totalMs(own, group));
  const timed = summedTogether(own, commonRoutes([own, other], routes)).filter(
    (group) => ratioOf(group) !== null,
  );
  const logarithm = meanOf(
    timed.flatMap((group) => new Array(group.length).fill(Math.log(ratioOf(group) as number))),
  );
  if (logarithm === null) return undefined;
  const measured = marginAcrossProcesses(own, other, timed) ?? marginInOneProcess(own, other, timed.flat());
  return {
    value: tidy(Math.exp(logarithm)),
    margin: Math.exp(measured ?? ONE_PROCESS_MARGIN),
    hasInterval: measured !== undefined,
  };
}

/** A tie is a speed-up that the run cannot tell from 1, or could not measure at all. */
export function isTie(lead: Speedup | undefined): boolean {
  return lead === undefined || Math.abs(Math.log(lead.value)) <= tieLimit(lead);
}

/** Returns the logarithm of the largest speed-up that is still a tie. */
export function tieLimit({ margin }: Speedup): number {
  return Math.max(Math.log(margin), MIN_LEAD);
}

export function isFaster(own: AlgorithmRows, other: AlgorithmRows, routes: readonly number[]): boolean {
  const lead = speedup(own, other, routes);
  return !isTie(lead) && (lead as Speedup).value > 1;
}

function divide(top: number | null, bottom: number | null): number | null {
  return top && bottom ? top / bottom : null;
}

/** The sum is of each route's median, so that one stalled call cannot decide it. */
function totalMs(own: AlgorithmRows, routes: readonly number[], figure: Figure = 'medianMs'): number {
  return own.values(figure, routes).reduce<number>((sum, ms) => sum + (ms ?? 0), 0);
}

/** Calls of one run are paired by round or by process. Across runs, and where calls did not take turns, medians stand in. */
function ratioOn(route: number, own: AlgorithmRows, other: AlgorithmRows): number | null {
  const ofMedians = divide(other.value('medianMs', route), own.value('medianMs', route));
  if (own.table !== other.table) return ofMedians;
  const [ours, theirs] = [own, other].map((side) => side.value('paired', route));
  if (ours === null || theirs === null)
    return divide(own.value('speedupMedian', route), other.value('speedupMedian', route)) ?? ofMedians;
  // The table keeps a sample for each process, but not for each round of `paper`, whose rows are paired through a third.
  const [ownTimes, otherTimes] = [own, other].map((side) => ({
    samplesMs: side.samples(route).map(({ ms }) => ms),
  }));
  const direct = ours === 1 || theirs === 1 ? null : pairedSpeedup(logRatiosOf(otherTimes, ownTimes));
  return direct ?? divide(ours, theirs);
}

/** Each process is one independent sample of the mean logarithmic speed-up, so Student's interval applies. */
function marginAcrossProcesses(
  own: AlgorithmRows,
  other: AlgorithmRows,
  groups: readonly (readonly number[])[],
): number | undefined {
  let sums: number[] | undefined;
  let count = 0;
  for (const routes of groups) {
    const [ours, theirs] = [sumsByProcess(own, routes, 'ms'), sumsByProcess(other, routes, 'ms')];
    if (ours.length < 2 || ours.length !== theirs.length) continue;
    const logarithms = ours.map((ms, process) => routes.length * Math.log(theirs[process] / ms));
    // A coarse clock can time a call as 0.
    if (!logarithms.every(Number.isFinite)) continue;
    sums = sums?.slice(0, ours.length).map((sum, process) => sum + logarithms[process]) ?? logarithms;
    count += routes.length;
  }
  if (sums === undefined) return undefined;
  const { value, high } = meanInterval(sums.map((sum) => sum / count));
  return high - value;
}

/** The calls' own noise adds to the difference that compilation alone can make. */
function marginInOneProcess(
  own: AlgorithmRows,
  other: AlgorithmRows,
  routes: readonly number[],
): number | undefined {
  const variances = [own, other].flatMap((side) =>
    side.values('variance', routes).filter((value) => value !== null),
  );
  if (variances.length === 0) return undefined;
  const variance = variances.reduce((sum, value) => sum + value);
  return Math.hypot(ONE_PROCESS_MARGIN, (NORMAL_95 * Math.sqrt(variance)) / routes.length);
}

/** Returns the speed-up over the algorithm's baseline, which is one of `inRun`. */
export function speedupOverBaseline(
  own: AlgorithmRows,
  routes: readonly number[],
  inRun = [...own.table.algorithms.values()],
): Speedup | undefined {
  const route = routes.find((route) => own.value('speedup', route) !== null);
  if (route === undefined) return undefined;
  const candidates = inRun.filter((other) => other.value('speedup', route) === 1);
  // A CSV file of release 0.1.0 names the run's baseline, even on a route where another algorithm stood in.
  const baseline =
    candidates.find(({ algorithm }) => algorithm === own.labels(route)?.baseline) ?? candidates[0];
  return baseline && speedup(own, baseline, routes);
}

export interface Contest {
  readonly contenders: readonly string[];
  /** Every contender answered these routes in every run. */
  readonly routes: readonly number[];
}

/**
 * Finds who may be ranked: the algorithms that no run disqualifies, and that answered the most routes.
 * `entries` holds each algorithm's rows in each run.
 */
export function contest(entries: readonly (readonly AlgorithmRows[])[], routes: readonly number[]): Contest {
  const sound = entries.filter(
    (runs) => !runs.some(({ table, algorithm }) => table.disqualified.has(algorithm)),
  );
  const counts = sound.map((runs) => commonRoutes(runs, routes).length);
  const most = Math.max(...counts);
  const leaders = sound.filter((_, index) => counts[index] === most);
  const common = leaders.length > 0 ? commonRoutes(leaders.flat(), routes) : [];
  return { contenders: common.length > 0 ? leaders.map(([{ algorithm }]) => algorithm) : [], routes: common };
}

export function fastestFirst(all: readonly AlgorithmRows[], routes: readonly number[]): AlgorithmRows[] {
  return all
    .map((own) => ({ own, lead: speedup(own, all[0], routes)?.value ?? 1 }))
    .sort((a, b) => b.lead - a.lead)
    .map(({ own }) => own);
}

/** The three last times are sums over the routes. */
export interface ScenarioTimes {
  readonly updates: number;
  readonly slowestRepairMs: number | null;
  readonly repairsMs: number;
  readonly queriesMs: number;
  readonly togetherMs: number;
}

/** Totals describe one algorithm over some routes. Each line of a summary, and each mean in a chart, is made from them. */
export class Totals {
  readonly algorithm: string;
  /** Every figure but `reached` is over these routes. */
  readonly answered: readonly number[];

  constructor(
    private readonly own: AlgorithmRows,
    private readonly routes: readonly number[],
    private readonly maps: readonly StoredMap[],
  ) {
    this.algorithm = own.algorithm;
    this.answered = commonRoutes([own], routes);
  }

  get rowCount(): number {
    return this.own.where(this.routes, () => true).length;
  }

  get hasFailed(): boolean {
    return this.own.where(this.routes, isFailure).length > 0;
  }

  /** The share is of all the routes, so that it can be set against any other algorithm's. It is `null` if none was taken. */
  get reached(): number | null {
    const arrivals = this.own.values('arrival', this.routes).filter((arrival) => arrival !== null);
    return arrivals.length > 0 ? arrivals.reduce((sum, arrival) => sum + arrival) / this.rowCount : null;
  }

  /** This is the first answered row, or else the first row, which says why there is no answer. */
  get firstRow(): PackedRow {
    return this.own.row(this.answered[0] ?? this.routes.find((route) => this.own.has(route))) as PackedRow;
  }

  get speedup(): Speedup | undefined {
    return speedupOverBaseline(this.own, this.answered);
  }

  /** The baseline has no answer to some of the answered routes, so `speedup` leaves those out. */
  get lacksSpeedups(): boolean {
    const speedups = this.own.values('speedup', this.answered);
    return speedups.includes(null) && speedups.some((value) => value !== null);
  }

  mean(figure: Figure): number | null {
    return meanOf(this.own.values(figure, this.answered));
  }

  max(figure: Figure): number | null {
    const values = this.own.values(figure, this.answered).filter((value) => value !== null);
    return values.length > 0 ? max(values) : null;
  }

  /** Returns the times of the routes that are of a scenario, or `undefined` if no such route was answered. */
  get scenario(): ScenarioTimes | undefined {
    const { own } = this;
    const routes = this.answered.filter((route) => own.value('epoch', route) !== null);
    if (routes.length === 0) return undefined;
    const [repairsMs, togetherMs] = [totalMs(own, routes, 'updateMs'), totalMs(own, routes)];
    return {
      updates: own.values('updateMs', routes).filter((ms) => ms !== null).length,
      slowestRepairMs: this.max('updateMs'),
      repairsMs,
      queriesMs: Math.max(0, togetherMs - repairsMs),
      togetherMs,
    };
  }

  /** Returns how many queries of the mean time fit in that span. */
  queriesIn(ms: number): number | null {
    const meanMs = this.mean('meanMs');
    return meanMs ? ms / meanMs : null;
  }

  /** Returns a percentile of the routes' median times. */
  percentileMs(percentile: number): number | null {
    const times = this.own.values('medianMs', this.answered).filter((ms) => ms !== null);
    times.sort((a, b) => a - b);
    return times.length > 0 ? quantileSorted(times, percentile / 100) : null;
  }

  /** Returns the row in which a figure is greatest. The algorithm must have answered a route. */
  worstBy(figure: Figure): PackedRow {
    const figureOf = (route: number): number => this.own.value(figure, route) ?? 0;
    const route = this.answered.reduce((worst, next) => (figureOf(next) > figureOf(worst) ? next : worst));
    return this.own.row(route) as PackedRow;
  }

  /** Returns a mean over the maps of the answered routes. */
  preparation(figure: PreparationFigure): number | null {
    const sections = new Set(this.answered.map(this.own.table.sectionOf));
    const used = new Set([...sections].map(({ mapHash, map }) => mapHash + map));
    const maps = this.maps.filter(({ hash, name }) => used.has(hash + name));
    return meanPreparation(maps, this.algorithm, figure);
  }
}

type PreparationFigure = Exclude<keyof Preparation, 'algorithm'>;

export function meanPreparation(
  maps: readonly StoredMap[],
  id: string,
  figure: PreparationFigure,
): number | null {
  const own = maps.flatMap(({ preparations }) => preparations.filter(({ algorithm }) => algorithm === id));
  return meanOf(own.map((preparation) => preparation[figure]));
}

interface TabledRun {
  readonly table: RowTable;
  readonly header: { readonly maps: readonly StoredMap[] };
}

/** Returns the totals of each algorithm that has a row on any of these routes. */
export function totalsOf({ table, header }: TabledRun, routes: readonly number[]): Totals[] {
  return [...table.algorithms.values()]
    .filter((own) => routes.some((route) => own.has(route)))
    .map((own) => new Totals(own, routes, header.maps));
}

/**
 * Returns the totals that can stand side by side with no footnote, as in a chart. It leaves out an algorithm that
 * answered fewer routes than the contenders of its kind, or where there are none, than any other.
 */
export function comparableTotals(
  run: TabledRun,
  routes: readonly number[],
  algorithms = [...run.table.algorithms.keys()],
): Totals[] {
  const entries = algorithms.map((algorithm) => [run.table.of(algorithm)]);
  return [...groupBy(routes, run.table.kindOf).values()].flatMap((ofKind) => {
    const all = entries.map(([own]) => new Totals(own, ofKind, run.header.maps));
    const { contenders } = contest(entries, ofKind);
    const standard =
      contenders.length > 0 ? all.filter(({ algorithm }) => contenders.includes(algorithm)) : all;
    const needed = Math.max(1, ...standard.map(({ answered }) => answered.length));
    return all.filter(({ answered }) => answered.length >= needed);
  });
}
