import { type KindField, scoringOf } from '../problems/kinds.js';
import { meanInterval } from '../stats/intervals.js';
import { geometricMean, ratio, trimmedMeanVariance } from '../stats/summary.js';
import { isAnswered, isFailure, type Row, type Status } from './schema.js';
import { estimatedSpeedup, logRatiosOf, TIE_IN_ONE_PROCESS } from './speedups.js';

const FIELDS = ['cost', 'expanded', 'meanMs', 'medianMs', 'allocatedBytes'] as const;

export type Figure = (typeof FIELDS)[number] | 'excess' | 'headline' | 'speedup' | 'speedupVariance';

export interface Lead {
  readonly value: number;
  /** As a fraction of the value. Only samples from separate processes give one that can be shown. */
  readonly margin: number | undefined;
  /** The run cannot tell which is faster. */
  readonly isTie: boolean;
}

/** However many processes agree. As a logarithm. */
const SMALLEST_LEAD = 0.02;
const NORMAL_95 = 1.96;

/** One algorithm's figures by the number of the route. In columns, a row takes a twentieth of its memory as an object. */
export class Figures {
  promisesOptimum = true;
  answers = 0;
  /** The most by which a route's first call outlasted its typical one. */
  firstCallExcessMs = 0;
  private readonly statuses: Status[] = [];
  /** `NaN` stands for `null`, which would make V8 box every number. */
  private readonly columns: Record<Figure, number[]> = {
    cost: [],
    expanded: [],
    meanMs: [],
    medianMs: [],
    allocatedBytes: [],
    speedup: [],
    speedupVariance: [],
    excess: [],
    headline: [],
  };
  /** Only where each came from a process of its own. */
  private readonly samplesMs: number[][] = [];

  add(route: number, row: Row, baseline: Row | undefined, excess: number | null): void {
    this.promisesOptimum &&= row.guarantee === 'optimal';
    this.statuses[route] = row.status;
    if (!isAnswered(row)) return;
    this.answers++;
    this.firstCallExcessMs = Math.max(this.firstCallExcessMs, (row.firstCallMs ?? 0) - (row.medianMs ?? 0));
    for (const field of FIELDS) this.columns[field][route] = row[field] ?? Number.NaN;
    this.columns.speedup[route] = estimatedSpeedup(row) ?? Number.NaN;
    this.columns.speedupVariance[route] = baseline ? trimmedMeanVariance(logRatiosOf(baseline, row)) : 0;
    this.columns.excess[route] = excess ?? Number.NaN;
    const headline = scoringOf(row)?.headline as KindField | undefined;
    if (headline) this.columns.headline[route] = (row[headline] as number | null) ?? Number.NaN;
    if (row.meanLowMs !== null && row.samplesMs !== null) this.samplesMs[route] = row.samplesMs;
  }

  hasRow(route: number): boolean {
    return this.statuses[route] !== undefined;
  }

  hasAnswered(route: number): boolean {
    return this.hasRow(route) && isAnswered({ status: this.statuses[route] });
  }

  countAnswered(routes: readonly number[]): number {
    return routes.filter((route) => this.hasAnswered(route)).length;
  }

  hasGivenUp(route: number): boolean {
    return this.statuses[route] === 'gave-up';
  }

  hasFailed(route: number): boolean {
    return isFailure({ status: this.statuses[route] });
  }

  /** `null` unless the route was answered. */
  value(figure: Figure, route: number): number | null {
    const value = this.columns[figure][route];
    return value === undefined || Number.isNaN(value) ? null : value;
  }

  values(figure: Figure, routes: readonly number[]): (number | null)[] {
    return routes.map((route) => this.value(figure, route));
  }

  /** How many times faster it is than another over routes that both answered: the geometric mean, with a 95% interval. */
  leadOver(other: Figures, routes: readonly number[]): Lead {
    const leads = routes.map(
      (route) =>
        ratio(this.value('speedup', route), other.value('speedup', route)) ??
        ratio(other.value('medianMs', route), this.value('medianMs', route)),
    );
    const value = geometricMean(leads) ?? 1;
    const acrossProcesses = this.marginAcrossProcesses(other, routes);
    const margin = acrossProcesses ?? this.marginInOneProcess(other, routes);
    return {
      value,
      margin: acrossProcesses === undefined ? undefined : Math.exp(margin) - 1,
      isTie: Math.abs(Math.log(value)) <= Math.max(margin, SMALLEST_LEAD),
    };
  }

  private marginInOneProcess(other: Figures, routes: readonly number[]): number {
    let variance = 0;
    for (const route of routes)
      variance += (this.value('speedupVariance', route) ?? 0) + (other.value('speedupVariance', route) ?? 0);
    return Math.hypot(TIE_IN_ONE_PROCESS, (NORMAL_95 * Math.sqrt(variance)) / routes.length);
  }

  private marginAcrossProcesses(other: Figures, routes: readonly number[]): number | undefined {
    const paired = routes.filter(
      (route) => this.samplesMs[route] && this.samplesMs[route].length === other.samplesMs[route]?.length,
    );
    const length = paired.reduce((least, route) => Math.min(least, this.samplesMs[route].length), Infinity);
    if (paired.length === 0 || length < 2) return undefined;
    const logLead = (process: number): number =>
      paired.reduce(
        (sum, route) => sum + Math.log(other.samplesMs[route][process] / this.samplesMs[route][process]),
        0,
      ) / paired.length;
    const { value, high } = meanInterval(Array.from({ length }, (_, process) => logLead(process)));
    return Number.isFinite(high) ? high - value : undefined;
  }
}
