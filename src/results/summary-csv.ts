import { tidy } from '../stats/summary.js';
import { type CsvValue, toCsv } from './csv.js';
import type { Run } from './run.js';
import type { RunHeader } from './schema.js';
import { type Section, summaryOf } from './summary.js';
import { PERCENTILES, type Totals, totalsOf } from './totals.js';

const COLUMNS: Record<string, (totals: Totals, section: Section, header: RunHeader) => CsvValue> = {
  group: (_, { group }) => group,
  map: (_, { map }) => map,
  algorithm: ({ typical }) => typical.algorithm,
  routes: ({ rows }) => rows,
  correct: ({ correct }) => correct,
  compared: ({ compared }) => compared.length,
  mean_ms: ({ mean }) => mean('meanMs'),
  ...Object.fromEntries(
    PERCENTILES.map((percentile, index) => [
      `p${percentile}_ms`,
      ({ percentilesMs }: Totals) => percentilesMs[index],
    ]),
  ),
  speedup: ({ lead }) => lead?.value ?? null,
  excess: ({ mean }) => mean('excess'),
  prepare_ms: ({ prepareMs }) => prepareMs,
  memory_bytes: ({ memoryBytes }) => memoryBytes,
  cost: ({ mean }) => mean('cost'),
  expanded: ({ mean }) => mean('expanded'),
  baseline: ({ typical }) => typical.baseline,
  sweep: (_, { sweep }) => sweep,
  map_hash: (_, { mapHash }) => mapHash,
  timed_by: ({ typical }) => typical.timedBy,
  measured_by: (_, __, { measuredBy }) => measuredBy,
  partial: (_, __, { partial }) => partial,
  makespan: ({ mean }) => mean('headline'),
  barred: ({ bar }) => bar,
};

/** A line for each group, map, point of a sweep and algorithm. */
export async function* summaryCsv(run: Run): AsyncGenerator<string> {
  const summary = await summaryOf(run);
  const tidied = (value: CsvValue): CsvValue => (typeof value === 'number' ? tidy(value) : value);
  yield toCsv([Object.keys(COLUMNS)]);
  for (const section of summary.sections)
    yield toCsv(
      totalsOf(summary, [section]).map((totals) =>
        Object.values(COLUMNS).map((read) => tidied(read(totals, section, run.header))),
      ),
    );
}
