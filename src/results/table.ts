// Every analysis reads this table of rows. A cell is found by run, algorithm and route: `RowTable` holds one run,
// and `AlgorithmRows` is one algorithm in it. A row takes about a tenth of the memory here that it takes as an object.

import type { Kind } from '../problems/kind.js';
import { kindCalled, METRICS, type MetricField, type MetricFields } from '../problems/kinds.js';
import { getOrCreate, groupBy } from '../util/collections.js';
import { trimmedMeanVariance } from '../util/statistics.js';

import { disqualify, type Tally } from './reliability.js';
import { arrivalOf, excessCosts } from './routes.js';
import { type Disqualification, isAnswered, isFailure, type Row } from './schema.js';
import { baselineOf, logRatiosOf, pairedSpeedup } from './speedups.js';

/** A comparison of up to this many rows is shown row by row, so only that many routes keep their ends. */
export const MAX_ROWS_SHOWN = 100;

/** `compare` holds these metrics to those of the first run. */
export const GATED_METRICS = METRICS.filter(([, { isGated }]) => isGated).map(([field]) => field);

const NUMBERS = [
  'cost',
  'expanded',
  'minMs',
  'meanMs',
  'maxMs',
  'stddevMs',
  'medianMs',
  'speedup',
  'speedupMedian',
  'speedupPaired',
  'allocatedBytes',
  'busy',
  'bucket',
  'epoch',
  'updateMs',
  'slowestStepMs',
] as const;
const COPIED = [...NUMBERS, ...GATED_METRICS];
const LABELS = ['map', 'mapHash', 'algorithm', 'baseline', 'machineId', 'status', 'doubt', 'kind'] as const;

/**
 * `size` and `headline` are the metrics that the row's kind names. `paired` is the paired speed-up over the route's
 * baseline or its stand-in, and `variance` is that of the logarithm of this speed-up.
 */
type Derived = 'excess' | 'arrival' | 'size' | 'headline' | 'paired' | 'variance';
export type Figure = (typeof NUMBERS)[number] | Derived | 'searches';

type Labels = Pick<Row, (typeof LABELS)[number]>;
type Ends = Partial<Pick<Row, 'start' | 'goal' | 'query'>>;

export type PackedRow = Labels &
  Pick<Row, 'route' | 'routeHash' | 'note' | 'end' | (typeof NUMBERS)[number]> &
  Ends &
  Partial<MetricFields>;

/** Under `steady` and `once`, each process gives a row one sample. */
export interface ProcessSample {
  readonly ms: number;
  readonly referenceMs: number;
  readonly relativeTime: number;
}

/** A section is the routes of one group on one map, at one point of a sweep. */
export type Section = Pick<Row, 'group' | 'map' | 'mapHash' | 'sweep'>;

const PAGE_LENGTH = 4096;

/** A column grows by pages, so it is never copied, and a page of nothing but `null` takes no memory. */
export class Column {
  private readonly pages: Float64Array[] = [];

  get isEmpty(): boolean {
    return this.pages.length === 0;
  }

  get(index: number): number | null {
    const value = this.pages[Math.floor(index / PAGE_LENGTH)]?.[index % PAGE_LENGTH];
    return value === undefined || Number.isNaN(value) ? null : value;
  }

  set(index: number, value: number | null): void {
    if (value === null) return;
    const page = Math.floor(index / PAGE_LENGTH);
    this.pages[page] ??= new Float64Array(PAGE_LENGTH).fill(Number.NaN);
    this.pages[page][index % PAGE_LENGTH] = value;
  }
}

/** This column has few distinct values, each of which it holds once. */
class SharedColumn<Value> {
  readonly distinct: Value[] = [];
  private readonly numberByKey = new Map<unknown, number>();
  private readonly numbers = new Column();

  get(index: number): Value {
    return this.distinct[this.numbers.get(index) as number];
  }

  set(index: number, value: Value, key: unknown = value): void {
    this.numbers.set(
      index,
      getOrCreate(this.numberByKey, key, () => this.distinct.push(value) - 1),
    );
  }
}

/** Routes and rows are numbered from 0, in the order in which they are added. */
export class RowTable implements Iterable<PackedRow> {
  rowCount = 0;
  readonly algorithms = new Map<string, AlgorithmRows>();
  /** These algorithms read their own clock. */
  readonly selfTimed = new Set<string>();
  /** These two lists, and the next four fields, are indexed by route. The other columns are indexed by row. */
  readonly routeNames: string[] = [];
  readonly routeHashes: string[] = [];

  private readonly ends: Ends[] = [];
  private readonly sectionColumn = new SharedColumn<Section>();
  private readonly kindColumn = new SharedColumn<Kind>();
  private readonly machineColumn = new SharedColumn<string>();
  private readonly columns = Object.fromEntries(
    [...COPIED, 'excess', 'arrival', 'size', 'headline', 'paired', 'variance'].map((field) => [
      field,
      new Column(),
    ]),
  );
  private readonly routeOfRow = new Column();
  private readonly labels = new SharedColumn<Labels>();
  /** Only a row with no answer keeps its note, since the others' notes may all differ and are not shown from here. */
  private readonly notes = new SharedColumn<string | null>();
  /** Only a row that falls short has an entry here. */
  private readonly shortEnds = new SharedColumn<Row['end']>();
  /** Each sample is three numbers in `samples`, and a row's samples stand together. */
  private readonly samples = new Column();
  private readonly samplesStart = new Column();
  private readonly samplesEnd = new Column();
  private samplesLength = 0;
  private readonly tallies = new Map<string, Tally>();
  private knownDisqualified: Map<string, Disqualification> | undefined;

  /** `inTurns` says that the nth samples of a route's rows come from one round, or one process. */
  constructor(private readonly inTurns = false) {}

  get routeCount(): number {
    return this.routeNames.length;
  }

  get routes(): number[] {
    return [...this.routeNames.keys()];
  }

  get sections(): readonly Section[] {
    return this.sectionColumn.distinct;
  }

  get kinds(): readonly Kind[] {
    return this.kindColumn.distinct;
  }

  readonly sectionOf = (route: number): Section => this.sectionColumn.get(route);
  readonly kindOf = (route: number): Kind => this.kindColumn.get(route);
  readonly machineOf = (route: number): string => this.machineColumn.get(route);

  routesBy<Key>(keyOf: (route: number) => Key): Map<Key, number[]> {
    return groupBy(this.routeNames.keys(), keyOf);
  }

  /** These algorithms cannot win, each for the given reason. */
  get disqualified(): ReadonlyMap<string, Disqualification> {
    this.knownDisqualified ??= disqualify(this.tallies, (id) => this.solversWhereGivenUp(id));
    return this.knownDisqualified;
  }

  /** An algorithm that is not in the run has no row on any route. */
  of(algorithm: string): AlgorithmRows {
    return this.algorithms.get(algorithm) ?? new AlgorithmRows(this, algorithm);
  }

  addRoute(rows: readonly Row[]): void {
    this.startRoute(rows);
    const excesses = excessCosts(rows);
    const baseline = baselineOf(rows);
    // Where the baseline has no answer, the others are paired through one of themselves, so that their figures stay.
    const standIn = baseline === undefined && this.inTurns ? rows.find(isAnswered) : undefined;
    const pairedWith = baseline ?? standIn;
    for (const [index, row] of rows.entries()) {
      const logRatios = pairedWith && isAnswered(row) ? logRatiosOf(pairedWith, row) : [];
      this.columns.paired.set(this.rowCount, standIn ? pairedSpeedup(logRatios) : row.speedupPaired);
      this.columns.excess.set(this.rowCount, excesses[index]);
      this.columns.variance.set(this.rowCount, logRatios.length > 1 ? trimmedMeanVariance(logRatios) : null);
      this.append(row);
    }
  }

  /** Adds a row of a CSV file, whose lines may be in any order. Other figures that need the route's rows stay `null`. */
  push(row: Row, variance: number | null = null): void {
    const last = this.routeCount - 1;
    const isSameRoute =
      this.routeHashes[last] === row.routeHash &&
      this.routeNames[last] === row.route &&
      this.sectionOf(last).mapHash === row.mapHash &&
      !this.of(row.algorithm).has(last);
    if (!isSameRoute) this.startRoute([row]);
    this.columns.paired.set(this.rowCount, row.speedupPaired);
    this.columns.variance.set(this.rowCount, variance);
    this.append(row);
  }

  labelsAt(row: number): Labels {
    return this.labels.get(row);
  }

  valueAt(row: number, figure: Figure): number | null {
    return this.columns[figure].get(row);
  }

  hasAny(figure: Figure): boolean {
    return !this.columns[figure].isEmpty;
  }

  /** Returns a figure that all the rows of a route share. */
  valueOn(route: number, figure: 'bucket' | 'size'): number | null {
    const values = [...this.algorithms.values()].map((own) => own.value(figure, route));
    return values.find((value) => value !== null) ?? null;
  }

  rowAt(row: number): PackedRow {
    const route = this.routeOfRow.get(row) as number;
    const fields: Record<string, unknown> = {
      route: this.routeNames[route],
      routeHash: this.routeHashes[route],
      note: this.notes.get(row) ?? null,
      end: this.shortEnds.get(row) ?? null,
    };
    for (const field of COPIED) fields[field] = this.columns[field].get(row);
    return Object.assign(fields, this.labels.get(row), this.ends[route]) as PackedRow;
  }

  samplesAt(row: number): ProcessSample[] {
    const read = (at: number): number => this.samples.get(at) as number;
    const samples: ProcessSample[] = [];
    for (let at = this.samplesStart.get(row) ?? 0; at < (this.samplesEnd.get(row) ?? 0); at += 3)
      samples.push({ ms: read(at), referenceMs: read(at + 1), relativeTime: read(at + 2) });
    return samples;
  }

  *[Symbol.iterator](): Generator<PackedRow> {
    for (let row = 0; row < this.rowCount; row++) yield this.rowAt(row);
  }

  /** Routes are matched by their hashes, since a CSV file's lines may be in any order. */
  private solversWhereGivenUp(algorithm: string): string[] {
    const { routes } = this;
    const keyOf = (route: number): string => this.sectionOf(route).mapHash + this.routeHashes[route];
    const keys = new Set(
      this.of(algorithm)
        .where(routes, ({ status }) => status === 'gave-up')
        .map(keyOf),
    );
    const givenUp = routes.filter((route) => keys.has(keyOf(route)));
    return [...this.algorithms]
      .filter(([id, own]) => id !== algorithm && own.where(givenUp, isAnswered).length > 0)
      .map(([id]) => id);
  }

  private startRoute(rows: readonly Row[]): void {
    const [{ group, map, mapHash, sweep, machineId, route: name, routeHash, start, goal, query }] = rows;
    const route = this.routeCount;
    const section = { group, map, mapHash, sweep };
    this.sectionColumn.set(route, section, JSON.stringify(section));
    this.kindColumn.set(route, kindCalled(rows[0].kind));
    this.machineColumn.set(route, machineId);
    this.routeNames.push(name);
    this.routeHashes.push(routeHash);
    if (route < MAX_ROWS_SHOWN) this.ends.push({ start, goal, query });
  }

  private append(row: Row): void {
    const { algorithm, note } = row;
    const [index, route] = [this.rowCount++, this.routeCount - 1];
    const kind = this.kindOf(route);
    const metric = (field: string | undefined): number | null =>
      (row[field as MetricField] as number | undefined) ?? null;
    for (const field of COPIED) this.columns[field].set(index, metric(field));
    this.columns.size.set(index, metric(kind.terms.parts));
    this.columns.headline.set(index, metric(kind.terms.scoring?.headline));
    this.columns.arrival.set(index, arrivalOf(row));
    if (row.end !== null) this.shortEnds.set(index, row.end, JSON.stringify(row.end));
    this.routeOfRow.set(index, route);

    const labels = Object.fromEntries(LABELS.map((field) => [field, row[field]])) as Labels;
    this.labels.set(index, labels, JSON.stringify(labels));
    if (!isAnswered(row)) this.notes.set(index, note);
    this.appendSamples(index, row);

    const own = getOrCreate(this.algorithms, algorithm, () => new AlgorithmRows(this, algorithm));
    own.rowOfRoute.set(route, index);
    if (row.timedBy === 'itself') this.selfTimed.add(algorithm);
    this.tally(row, kind);
  }

  private appendSamples(index: number, { samplesMs, referenceMs, relativeTimes, runs }: Row): void {
    if (referenceMs === null || relativeTimes === null) return;
    const count = Math.min(referenceMs.length, relativeTimes.length, runs ?? 0);
    this.samplesStart.set(index, this.samplesLength);
    for (let process = 0; process < count; process++) {
      const [reference, relative] = [referenceMs[process], relativeTimes[process]];
      // A CSV file has no samples, but each is the product of the other two numbers.
      for (const value of [samplesMs?.[process] ?? reference * relative, reference, relative])
        this.samples.set(this.samplesLength++, value);
    }
    this.samplesEnd.set(index, this.samplesLength);
  }

  private tally(row: Row, kind: Kind): void {
    this.knownDisqualified = undefined;
    const tally = getOrCreate(
      this.tallies,
      row.algorithm,
      (): Tally => ({ answers: 0, failures: 0, giveUps: 0, doubts: 0, lastDoubt: null, isScored: false }),
    );
    tally.failures += Number(isFailure(row));
    if (!isAnswered(row) && row.status !== 'gave-up') return;
    tally.isScored ||= kind.terms.scoring !== undefined;
    tally.answers += Number(isAnswered(row));
    tally.giveUps += Number(row.status === 'gave-up');
    tally.doubts += Number(row.doubt !== null);
    tally.lastDoubt = row.doubt ?? tally.lastDoubt;
  }
}

/** This is one algorithm in one run, read by route. `compare` makes its own, in which all runs number a route alike. */
export class AlgorithmRows {
  readonly rowOfRoute = new Column();

  constructor(
    readonly table: RowTable,
    readonly algorithm: string,
  ) {}

  has(route: number): boolean {
    return this.rowOfRoute.get(route) !== null;
  }

  labels(route: number): Labels | null {
    const row = this.rowOfRoute.get(route);
    return row === null ? null : this.table.labelsAt(row);
  }

  /** Returns the routes on which the algorithm has a row that passes the test. */
  where(routes: readonly number[], test: (row: Labels) => boolean): number[] {
    return routes.filter((route) => {
      const labels = this.labels(route);
      return labels !== null && test(labels);
    });
  }

  value(figure: Figure, route: number): number | null {
    const row = this.rowOfRoute.get(route);
    return row === null ? null : this.table.valueAt(row, figure);
  }

  values(figure: Figure, routes: readonly number[]): (number | null)[] {
    return routes.map((route) => this.value(figure, route));
  }

  row(route: number): PackedRow | null {
    const row = this.rowOfRoute.get(route);
    return row === null ? null : this.table.rowAt(row);
  }

  samples(route: number): ProcessSample[] {
    const row = this.rowOfRoute.get(route);
    return row === null ? [] : this.table.samplesAt(row);
  }
}
