// This file reads a run once, into its table and the few facts that need whole rows.

import type { MovementRule } from '../maps/movement-rules.js';
import { costsAgree } from '../maps/types.js';
import type { Kind, Metrics, Scoring } from '../problems/kind.js';
import { hasKnownCost, kindCalled, metricGroupsOf } from '../problems/kinds.js';
import { getOrCreate } from '../util/collections.js';
import { isPulledByOutlier } from '../util/statistics.js';
import { isEmpty } from './csv.js';
import { haveSameEnd, optimumAmong } from './routes.js';
import type { Run } from './run.js';
import { isAnswered, isFailure, type Row, type RunHeader, rowSchema, type Status } from './schema.js';
import { baselineOf, isSpeedupPulled } from './speedups.js';
import { RowTable } from './table.js';

/** A run of up to this many routes is shown row by row. */
export const MAX_ROUTES_IN_FULL = 12;

/** A note group is the rows of one algorithm, status and doubt that have a note. */
export interface NoteGroup {
  readonly first: Row;
  count: number;
  areAlike: boolean;
}

/** A dispute is a route whose file gives a cost that is not the optimum. All fields but `count` describe the first. */
export interface Disputes extends Pick<Row, 'map' | 'route' | 'disputedCost'> {
  count: number;
  /** The optimum is `Infinity` where there is no shortest path. */
  readonly optimum: number;
}

export class Summary {
  readonly table: RowTable;
  readonly firstRoutes: Row[][] = [];
  /** The count comes from the last timed row, so in a partial run it may be less than was asked. */
  samplesEach: number | null = null;
  /** These two flags leave out the kinds that have no known cost. Only paths to the same end need to agree. */
  costsAgree = true;
  hasEveryOptimum = true;
  /** On some route, paths that fall short end at different places, and differ in cost. */
  hasOtherEnds = false;
  /** Some algorithm gave up or fell short, on a route of a kind with no scoring. */
  hasShortfalls = false;
  hasUnpromisedCosts = false;
  hasOutliers = false;
  /** Paired speed-ups come from calls made in the same rounds, and the others from medians. */
  isPaired = false;
  disputes: Disputes | undefined;
  /** Some row shows each of these groups of metrics. */
  readonly metricGroups = new Set<Metrics>();
  /** No row has a value in these fields. */
  readonly emptyFields = new Set(rowSchema.keyof().options);
  /** Each kind's answered rows were set against these baselines. */
  readonly baselines = new Map<Kind, Set<string>>();
  readonly failures = new Map<Status, number>();
  readonly notes = new Map<string, NoteGroup>();
  /** These algorithms have a row that does not promise the optimum. */
  readonly suboptimal = new Set<string>();
  /** For each algorithm, this is the most by which a route's first call outlasted its median. */
  readonly firstCallExcessMs = new Map<string, number>();
  /** For each algorithm that failed, these are the other movement rules under which all its failed rows would be right. */
  readonly fittingRules = new Map<string, MovementRule[]>();

  constructor(readonly header: RunHeader) {
    this.table = new RowTable(header.protocol.inTurns);
  }

  /** A run has a scoring only if all its routes are of one kind that has one. */
  get scoring(): Scoring | undefined {
    const { kinds } = this.table;
    return kinds.length === 1 ? kinds[0].terms.scoring : undefined;
  }

  /** On a mesh, few pathfinders promise the optimum, so a run also shows how far the worst path is from it. */
  get showsWorstExcess(): boolean {
    return this.hasUnpromisedCosts && this.header.maps.some(({ type }) => type === 'mesh');
  }

  addRoute(rows: Row[]): void {
    if (this.firstRoutes.length < MAX_ROUTES_IN_FULL) this.firstRoutes.push(rows);
    this.table.addRoute(rows);
    const [{ map, route, disputedCost, optimalCost }] = rows;
    if (disputedCost !== null) {
      const optimum = optimalCost ?? optimumAmong(rows) ?? Infinity;
      this.disputes ??= { count: 0, map, route, disputedCost, optimum };
      this.disputes.count++;
    }
    const baseline = baselineOf(rows);
    for (const row of rows) {
      // An algorithm that gives up is not asked again.
      if (row.status !== 'gave-up') this.samplesEach = row.runs ?? this.samplesEach;
      if (row.guarantee !== 'optimal') this.suboptimal.add(row.algorithm);
      this.hasUnpromisedCosts ||= row.guarantee !== 'optimal' && row.cost !== null;
      if (isAnswered(row)) this.addAnswer(row, baseline);
      for (const metrics of metricGroupsShown(row)) this.metricGroups.add(metrics);
      if (isFailure(row)) this.addFailure(row);
      if (row.note !== null) this.addNote(row);
      for (const field of this.emptyFields) if (!isEmpty(row[field])) this.emptyFields.delete(field);
    }
    const kind = this.table.kindOf(this.table.routeCount - 1);
    if (rows.some(isAnswered))
      getOrCreate(this.baselines, kind, () => new Set<string>()).add(rows[0].baseline);
    if (!kind.terms.scoring)
      this.hasShortfalls ||= rows.some(({ status, shortBy }) => status === 'gave-up' || shortBy);
    if (!hasKnownCost(kind)) return;
    const costed = rows.filter(({ cost }) => cost !== null);
    for (const row of costed) {
      const differsFrom = (other: Row): boolean => !costsAgree(row.cost as number, other.cost as number);
      if (differsFrom(costed.find((other) => haveSameEnd(row, other)) as Row)) this.costsAgree = false;
      else this.hasOtherEnds ||= differsFrom(costed[0]);
    }
    this.hasEveryOptimum &&= rows.every((row) => row.status !== 'ok' || row.optimalCost !== null);
  }

  private addAnswer(row: Row, baseline: Row | undefined): void {
    this.hasOutliers ||= isPulledByOutlier(row) || isSpeedupPulled(row, baseline);
    this.isPaired ||= row.speedupPaired !== null;
    const excessMs = (row.firstCallMs ?? 0) - (row.medianMs ?? 0);
    if (excessMs > (this.firstCallExcessMs.get(row.algorithm) ?? 0))
      this.firstCallExcessMs.set(row.algorithm, excessMs);
  }

  private addFailure({ algorithm, status, rightUnder }: Row): void {
    this.failures.set(status, 1 + (this.failures.get(status) ?? 0));
    const rules = this.fittingRules.get(algorithm) ?? rightUnder ?? [];
    this.fittingRules.set(
      algorithm,
      rules.filter((rule) => rightUnder?.includes(rule)),
    );
  }

  private addNote(row: Row): void {
    const key = `${row.algorithm} ${row.status} ${row.doubt}`;
    const group = getOrCreate(this.notes, key, () => ({ first: row, count: 0, areAlike: true }));
    group.count++;
    group.areAlike &&= row.note === group.first.note;
  }
}

/** A search for paths that gave up has no answer, but its metrics say how far it came. */
export function metricGroupsShown(row: Row): Metrics[] {
  const isShown = isAnswered(row) || (row.status === 'gave-up' && hasKnownCost(kindCalled(row.kind)));
  return isShown ? metricGroupsOf(row) : [];
}

const summaries = new WeakMap<Run, Summary>();

/** A run's rows are read only the first time that its summary is asked for. */
export async function summaryOf(run: Run): Promise<Summary> {
  const known = summaries.get(run);
  if (known) return known;
  const summary = new Summary(run.header);
  for await (const route of run.routes()) summary.addRoute(route);
  summaries.set(run, summary);
  return summary;
}

/** Returns the run as it is exported, in which each row's `barred` says why its algorithm cannot win. */
export function withDisqualifications(run: Run): Run {
  return {
    header: run.header,
    async *routes(): AsyncGenerator<Row[]> {
      const { disqualified } = (await summaryOf(run)).table;
      for await (const rows of run.routes())
        yield rows.map((row) => ({ ...row, barred: disqualified.get(row.algorithm) ?? null }));
    },
  };
}

/** A run that was written and then read back keeps its summary, so that its rows are not read again. */
export function shareSummary(written: Run, read: Run): Run {
  const known = summaries.get(written);
  if (known) summaries.set(read, known);
  return read;
}
