import { tidy } from '../util/statistics.js';
import { PERCENTILES, type Totals, totalsOf } from './analysis.js';
import { type CsvValue, type Dialect, headerLine, isEmpty, roundedFor, toCsv } from './csv.js';
import type { Run } from './run.js';
import { type Summary, summaryOf } from './summary.js';
import type { Section } from './table.js';

const COLUMNS: Record<string, (totals: Totals, section: Section, summary: Summary) => CsvValue> = {
  group: (_, { group }) => group,
  map: (_, { map }) => map,
  algorithm: ({ algorithm }) => algorithm,
  routes: ({ rowCount }) => rowCount,
  correct: ({ answered }) => answered.length,
  compared: ({ answered }) => answered.length,
  reached_share: ({ reached }, _, { hasShortfalls }) => (hasShortfalls ? reached : null),
  mean_ms: (totals) => totals.mean('meanMs'),
  ...Object.fromEntries(
    PERCENTILES.map((percentile) => [
      `p${percentile}_ms`,
      (totals: Totals) => totals.percentileMs(percentile),
    ]),
  ),
  speedup: ({ speedup }) => speedup?.value ?? null,
  repairs_ms: ({ scenario }) => scenario?.repairsMs ?? null,
  queries_ms: ({ scenario }) => scenario?.queriesMs ?? null,
  slowest_step_ms: (totals) => totals.max('slowestStepMs'),
  excess: (totals) => totals.mean('excess'),
  worst_excess: (totals, _, { showsWorstExcess }) => (showsWorstExcess ? totals.max('excess') : null),
  prepare_ms: (totals) => totals.preparation('prepareMs'),
  memory_bytes: (totals) => totals.preparation('memoryBytes'),
  cost: (totals) => totals.mean('cost'),
  expanded: (totals) => totals.mean('expanded'),
  baseline: ({ firstRow }) => firstRow.baseline,
  sweep: (_, { sweep }) => sweep,
  map_hash: (_, { mapHash }) => mapHash,
  timed_by: ({ algorithm }, _, { table }) => (table.selfTimed.has(algorithm) ? 'itself' : null),
  measured_by: (_, __, { header }) => header.measuredBy,
  partial: (_, __, { header }) => header.partial,
  makespan: (totals) => totals.mean('headline'),
  barred: ({ algorithm }, _, { table }) => table.disqualified.get(algorithm) ?? null,
};

/** `summary.csv` has a line for each section and algorithm, and only the columns that apply to some line. */
export async function* summaryCsv(run: Run, dialect?: Dialect): AsyncGenerator<string> {
  const summary = await summaryOf(run);
  const tidied = (value: CsvValue): CsvValue => (typeof value === 'number' ? tidy(value) : value);
  const lines = [...summary.table.routesBy(summary.table.sectionOf)].flatMap(([section, routes]) =>
    totalsOf(summary, routes).map((totals) =>
      Object.entries(COLUMNS).map(([name, read]) => roundedFor(name, tidied(read(totals, section, summary)))),
    ),
  );
  const names = Object.keys(COLUMNS);
  const applies = names.map(
    (_, column) => lines.length === 0 || lines.some((line) => !isEmpty(line[column])),
  );
  const kept = <Cell>(cells: readonly Cell[]): Cell[] => cells.filter((_, column) => applies[column]);
  yield headerLine(kept(names), dialect);
  yield toCsv(lines.map(kept), dialect);
}
