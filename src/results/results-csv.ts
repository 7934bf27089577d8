// This file writes `results.csv` and `samples.csv`. The columns follow from the row's schema.
import {
  type CsvValue,
  type Dialect,
  headerLine,
  isEmpty,
  numberCell,
  roundedFor,
  snakeCase,
  toCsv,
} from './csv.js';
import type { Run } from './run.js';
import { type Machine, machinesOf, type Row, type RunHeader, rowSchema, SERIES_FIELDS } from './schema.js';
import { type Summary, summaryOf, withDisqualifications } from './summary.js';

export const LIST_SEPARATOR = ' > ';

/**
 * This column is the standard error of the logarithm of `speedup_paired`. It stands in for the samples, by whose
 * spread `compare` tells a lead from a tie.
 */
export const SPEEDUP_ERROR = 'speedup_error';

const FIRST_FIELDS: readonly (keyof Row)[] = [
  'map',
  'route',
  'algorithm',
  'status',
  'minMs',
  'meanMs',
  'maxMs',
  'stddevMs',
  'expanded',
  'speedup',
  'cost',
  'medianMs',
];

/** Programs read these fields, and people seldom do. */
const LAST_FIELDS: readonly (keyof Row)[] = [
  'referenceMs',
  'relativeTimes',
  'mapHash',
  'routeHash',
  'machineId',
];

const OTHER_FIELDS = rowSchema
  .keyof()
  .options.filter((field) => ![...FIRST_FIELDS, ...LAST_FIELDS, 'samplesMs'].includes(field));

/** Every line repeats these facts of its run, so that the CSV file can be read alone. */
const RUN_FACTS: Record<string, (header: RunHeader, machine: Machine) => CsvValue> = {
  label: ({ label }) => label,
  protocol: ({ protocol }) => protocol.name,
  warmup: ({ protocol }) => protocol.warmup,
  primed: ({ protocol }) => protocol.primed,
  in_turns: ({ protocol }) => protocol.inTurns,
  partial: ({ partial }) => partial,
  cpu_model: (_, { cpuModel }) => cpuModel,
  node_version: (_, { nodeVersion }) => nodeVersion,
  format_version: ({ formatVersion }) => formatVersion,
  runtime: (_, { runtime }) => runtime,
  measured_by: ({ measuredBy }) => measuredBy,
  credit: ({ credit }) => credit,
};

interface CsvColumn {
  readonly name: string;
  /** Some row of the run has a value in this column. */
  readonly applies: boolean;
  /** `index` is the row's number in the run. */
  cell(row: Row, index: number): CsvValue;
}

function columnsOf({ header, table, emptyFields }: Summary): CsvColumn[] {
  const ofField = (field: keyof Row): CsvColumn => ({
    name: snakeCase(field),
    applies: field === 'barred' ? table.disqualified.size > 0 : !emptyFields.has(field),
    cell: (row) => rowCell(row, field),
  });
  const machines = machinesOf(header);
  const machineOf = ({ machineId }: Row): Machine =>
    machines.find(({ id }) => id === machineId) ?? header.machine;
  const ofFact = ([name, read]: [string, (typeof RUN_FACTS)[string]]): CsvColumn => ({
    name,
    applies: machines.some((machine) => !isEmpty(read(header, machine))),
    cell: (row) => read(header, machineOf(row)),
  });
  const speedupError: CsvColumn = {
    name: SPEEDUP_ERROR,
    applies: table.hasAny('variance'),
    cell(_, index): CsvValue {
      const variance = table.valueAt(index, 'variance');
      return variance && Math.sqrt(variance);
    },
  };
  return [
    ...[...FIRST_FIELDS, ...OTHER_FIELDS].map(ofField),
    speedupError,
    ...LAST_FIELDS.map(ofField),
    ...Object.entries(RUN_FACTS).map(ofFact),
  ];
}

function rowCell(row: Row, field: keyof Row): CsvValue {
  const value = row[field];
  if (typeof value !== 'object' || value === null) return value;
  // Brackets keep a spreadsheet from taking a list of numbers for a number.
  if (typeof value[0] === 'number') return `[${value.join(SERIES_FIELDS.includes(field) ? ' ' : ',')}]`;
  return value.join(LIST_SEPARATOR);
}

export async function* resultsCsv(run: Run, dialect?: Dialect): AsyncGenerator<string> {
  const summary = await summaryOf(run);
  // A run with no rows keeps every column, so that its file is still known by its header.
  const columns = columnsOf(summary).filter(({ applies }) => applies || summary.table.rowCount === 0);
  yield headerLine(
    columns.map(({ name }) => name),
    dialect,
  );
  let rowCount = 0;
  for await (const route of withDisqualifications(run).routes()) {
    const lines = route.map((row, index) =>
      columns.map(({ name, cell }) => roundedFor(name, cell(row, rowCount + index))),
    );
    rowCount += route.length;
    yield toCsv(lines, dialect);
  }
}

export async function* samplesCsv(run: Run): AsyncGenerator<string> {
  yield headerLine(['map', 'route', 'algorithm', 'map_hash', 'route_hash', 'call', 'ms']);
  for await (const rows of run.routes()) {
    for (const { map, route, algorithm, mapHash, routeHash, samplesMs } of rows) {
      const prefix = toCsv([[map, route, algorithm, mapHash, routeHash]]).slice(0, -1);
      yield (samplesMs ?? [])
        .map((ms, call) => `${prefix},${call + 1},${numberCell(roundedFor('ms', ms))}\n`)
        .join('');
    }
  }
}
