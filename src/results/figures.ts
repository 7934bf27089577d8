import { exponential, type Interval, meanInterval } from '../stats/intervals.js';
import { isAnswered, isFailure, type Row, type Status } from './schema.js';

const FIELDS = ['cost', 'expanded', 'meanMs', 'medianMs', 'speedup'] as const;

export type Figure = (typeof FIELDS)[number] | 'excess';

/** A busy machine can cast doubt on the odd row of an honest entrant. */
const TOLERATED_DOUBT = 0.1;

/** One algorithm's figures by the number of the route. In columns, a row takes a twentieth of its memory as an object. */
export class Figures {
  promisesOptimum = true;
  private answers = 0;
  private doubts = 0;
  private readonly statuses: Status[] = [];
  /** `NaN` stands for `null`, which would make V8 box every number. */
  private readonly columns: Record<Figure, number[]> = {
    cost: [],
    expanded: [],
    meanMs: [],
    medianMs: [],
    speedup: [],
    excess: [],
  };
  /** Only where each came from a process of its own. */
  private readonly samplesMs: number[][] = [];

  add(route: number, row: Row, excess: number | null): void {
    this.promisesOptimum &&= row.guarantee === 'optimal';
    this.statuses[route] = row.status;
    if (!isAnswered(row)) return;
    this.answers++;
    this.doubts += Number(row.doubt !== null);
    for (const field of FIELDS) this.columns[field][route] = row[field] ?? Number.NaN;
    this.columns.excess[route] = excess ?? Number.NaN;
    if (row.meanLowMs !== null && row.samplesMs !== null) this.samplesMs[route] = row.samplesMs;
  }

  /** Too many of its times are in doubt for it to win. */
  get isDoubted(): boolean {
    return this.doubts > TOLERATED_DOUBT * this.answers;
  }

  hasRow(route: number): boolean {
    return this.statuses[route] !== undefined;
  }

  hasAnswered(route: number): boolean {
    return this.hasRow(route) && isAnswered({ status: this.statuses[route] });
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

  /** How many times faster it is than another over these routes, with a 95% interval. Steady runs only. */
  leadOver(other: Figures, routes: readonly number[]): Interval | undefined {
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
    return exponential(meanInterval(Array.from({ length }, (_, process) => logLead(process))));
  }
}
