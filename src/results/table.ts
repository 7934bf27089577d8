// The table of rows that every analysis reads. A cell is found by run, algorithm and route: `RowTable` holds one run,
// and `AlgorithmRows` is one algorithm in it. A row takes about a tenth of the memory here that it takes as an object.

import type { Kind } from '../problems/kind.js';
import { kindCalled, METRICS, type MetricField, type MetricFields } from '../problems/kinds.js';
import { getOrCreate } from '../util/collections.js';
import { trimmedMeanVariance } from '../util/statistics.js';
import { disqualify, type Tally } from './reliability.js';
import { excessCosts } from './routes.js';
import { type Disqualification, isAnswered, isFailure, type Row } from './schema.js';
import { baselineOf, logRatiosOf } from './speedups.js';

/** A comparison of up to this many rows is shown row by row, so only that many routes keep their ends. */
export const MAX_ROWS_SHOWN = 100;

/** `compare` takes a rise in any of these metrics for a regression. */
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
] as const;
const COPIED = [...NUMBERS, ...GATED_METRICS];
const LABELS = ['map', 'mapHash', 'algorithm', 'baseline', 'machineId', 'status', 'doubt'] as const;

/** `size` and `headline` are the metrics that the row's kind names. `variance` is that of its speed-up's logarithm. */
type Derived = 'excess' | 'size' | 'headline' | 'variance';
export type Figure = (typeof NUMBERS)[number] | Derived;

type Labels = Pick<Row, (typeof LABELS)[number]>;
type Ends = Partial<Pick<Row, 'start' | 'goal'>>;

export type PackedRow = Labels &
  Pick<Row, 'route' | 'routeHash' | 'note' | (typeof NUMBERS)[number]> &
  Ends &
  Partial<MetricFields>;

/** Under `steady` and `once`, each process gives a row one sample. */
export interface ProcessSample {
  readonly ms: number;
  readonly referenceMs: number;
  readonly relativeTime: number;
}

/** A section is the routes of one group on one map, at one point of a sweep. */
export interface Section extends Pick<Row, 'group' | 'map' | 'mapHash' | 'sweep'> {
  readonly routes: number[];
}

const PAGE_LENGTH = 4096;

/** A column grows by pages, so it is never copied, and a page of nothing but `null` takes no memory. */
export class Column {
  private readonly pages: Float64Array[] = [];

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

/** Routes and rows are numbered from 0, in the order in which they are added. */
export class RowTable implements Iterable<PackedRow> {
  rowCount = 0;
  readonly algorithms = new Map<string, AlgorithmRows>();
  readonly routesByKind = new Map<Kind, number[]>();
  readonly routesByMachine = new Map<string, number[]>();
  /** These algorithms read their own clock. */
  readonly selfTimed = new Set<string>();
  /** These four lists are indexed by route. */
  readonly sectionOf: Section[] = [];
  readonly kindOfRoute: Kind[] = [];
  readonly routeNames: string[] = [];
  readonly routeHashes: string[] = [];

  private readonly ends: Ends[] = [];
  private readonly sectionsByKey = new Map<string, Section>();
  private readonly columns = Object.fromEntries(
    [...COPIED, 'excess', 'size', 'headline', 'variance'].map((field) => [field, new Column()]),
  );
  private readonly routeOfRow = new Column();
  /** Rows with the same labels share one object, and rows with the same note share one string. */
  private readonly labels: Labels[] = [];
  private readonly labelsByKey = new Map<string, Labels>();
  private readonly notes: string[] = [];
  private readonly notesByText = new Map<string, string>();
  /** Each sample is three numbers in `samples`. A row's samples end where `samplesEnd` says, and begin at the previous row's end. */
  private readonly samples = new Column();
  private readonly samplesEnd = new Column();
  private readonly tallies = new Map<string, Tally>();
  private knownDisqualified: Map<string, Disqualification> | undefined;

  get routeCount(): number {
    return this.routeNames.length;
  }

  get routes(): number[] {
    return [...this.routeNames.keys()];
  }

  get sections(): Section[] {
    return [...this.sectionsByKey.values()];
  }

  /** These algorithms cannot win, each for the given reason. */
  get disqualified(): ReadonlyMap<string, Disqualification> {
    this.knownDisqualified ??= disqualify(this.tallies);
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
    for (const [index, row] of rows.entries()) {
      const logRatios = baseline ? logRatiosOf(baseline, row) : [];
      this.columns.excess.set(this.rowCount, excesses[index]);
      this.columns.variance.set(this.rowCount, logRatios.length > 1 ? trimmedMeanVariance(logRatios) : null);
      this.append(row);
    }
  }

  /** Adds a row of a CSV file, whose lines may be in any order. Figures that need the route's other rows stay `null`. */
  push(row: Row): void {
    const last = this.routeCount - 1;
    const isSameRoute =
      this.routeHashes[last] === row.routeHash &&
      this.routeNames[last] === row.route &&
      this.sectionOf[last].mapHash === row.mapHash &&
      !this.of(row.algorithm).has(last);
    if (!isSameRoute) this.startRoute([row]);
    this.append(row);
  }

  labelsAt(row: number): Labels {
    return this.labels[row];
  }

  valueAt(row: number, figure: Figure): number | null {
    return this.columns[figure].get(row);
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
      note: this.notes[row] ?? null,
    };
    for (const field of COPIED) fields[field] = this.columns[field].get(row);
    return Object.assign(fields, this.labels[row], this.ends[route]) as PackedRow;
  }

  samplesAt(row: number): ProcessSample[] {
    const read = (at: number): number => this.samples.get(at) as number;
    const samples: ProcessSample[] = [];
    for (let at = this.samplesEnd.get(row - 1) ?? 0; at < (this.samplesEnd.get(row) as number); at += 3)
      samples.push({ ms: read(at), referenceMs: read(at + 1), relativeTime: read(at + 2) });
    return samples;
  }

  *[Symbol.iterator](): Generator<PackedRow> {
    for (let row = 0; row < this.rowCount; row++) yield this.rowAt(row);
  }

  private startRoute(rows: readonly Row[]): void {
    const [{ group, map, mapHash, sweep, machineId, route: name, routeHash, start, goal }] = rows;
    const route = this.routeCount;
    const key = JSON.stringify([group, map, mapHash, sweep]);
    const section = getOrCreate(this.sectionsByKey, key, () => ({ group, map, mapHash, sweep, routes: [] }));
    const kind = kindCalled(rows[0].kind);
    section.routes.push(route);
    getOrCreate(this.routesByKind, kind, (): number[] => []).push(route);
    getOrCreate(this.routesByMachine, machineId, (): number[] => []).push(route);
    this.sectionOf.push(section);
    this.kindOfRoute.push(kind);
    this.routeNames.push(name);
    this.routeHashes.push(routeHash);
    if (route < MAX_ROWS_SHOWN) this.ends.push(kind.hasEnds ? { start, goal } : {});
  }

  private append(row: Row): void {
    const { algorithm, note } = row;
    const [index, route] = [this.rowCount++, this.routeCount - 1];
    const kind = this.kindOfRoute[route];
    const metric = (field: string | undefined): number | null =>
      (row[field as MetricField] as number | undefined) ?? null;
    for (const field of COPIED) this.columns[field].set(index, metric(field));
    this.columns.size.set(index, metric(kind.terms.parts));
    this.columns.headline.set(index, metric(kind.terms.scoring?.headline));
    this.routeOfRow.set(index, route);

    const copyLabels = (): Labels => Object.fromEntries(LABELS.map((field) => [field, row[field]])) as Labels;
    this.labels.push(
      getOrCreate(this.labelsByKey, JSON.stringify(LABELS.map((field) => row[field])), copyLabels),
    );
    if (note !== null && !isAnswered(row))
      this.notes[index] = getOrCreate(this.notesByText, note, () => note);
    this.appendSamples(index, row);

    const own = getOrCreate(this.algorithms, algorithm, () => new AlgorithmRows(this, algorithm));
    own.rowOfRoute.set(route, index);
    if (row.timedBy === 'itself') this.selfTimed.add(algorithm);
    this.tally(row, kind);
  }

  private appendSamples(index: number, { samplesMs, referenceMs, relativeTimes, runs }: Row): void {
    let end = this.samplesEnd.get(index - 1) ?? 0;
    if (referenceMs !== null && relativeTimes !== null) {
      const count = Math.min(referenceMs.length, relativeTimes.length, runs ?? 0);
      for (let process = 0; process < count; process++) {
        // A CSV file has no samples, but each is the product of the other two numbers.
        this.samples.set(end++, samplesMs?.[process] ?? referenceMs[process] * relativeTimes[process]);
        this.samples.set(end++, referenceMs[process]);
        this.samples.set(end++, relativeTimes[process]);
      }
    }
    this.samplesEnd.set(index, end);
  }

  private tally(row: Row, kind: Kind): void {
    this.knownDisqualified = undefined;
    const tally = getOrCreate(
      this.tallies,
      row.algorithm,
      (): Tally => ({ answers: 0, failures: 0, giveUps: 0, doubts: 0, lastDoubt: null, kind: undefined }),
    );
    tally.failures += Number(isFailure(row));
    if (!isAnswered(row) && row.status !== 'gave-up') return;
    tally.kind ??= kind;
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
