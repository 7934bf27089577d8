import { toPlace } from '../maps/places.js';
import { METRICS } from '../problems/kinds.js';
import { getOrCreate } from '../util/collections.js';
import { type CsvLine, CsvTable } from '../util/csv.js';
import { DataError } from '../util/errors.js';
import type { Source } from '../util/source.js';
import type { ComparedRun } from './compare/compared-run.js';
import { LIST_SEPARATOR, snakeCase } from './csv.js';
import { checkFormatVersion, upgradeRoute, upgradeRow } from './format-1.js';
import { inRoutes } from './run.js';
import { type Row, rowSchema, SERIES_FIELDS } from './schema.js';
import { RowTable } from './table.js';

const REQUIRED = [
  'map_hash',
  'route_hash',
  'algorithm',
  'status',
  'cost',
  'expanded',
  'median_ms',
  'machine_id',
];

/** These functions read the fields that are not numbers. An empty cell is passed as `null`. */
const READERS: Record<string, (cell: string | null) => unknown> = {
  ...readersFor(
    ['mapHash', 'routeHash', 'algorithm', 'machineId', 'status', 'kind'],
    (cell) => cell ?? undefined,
  ),
  ...readersFor(['map', 'route', 'baseline'], (cell) => cell ?? ''),
  ...readersFor(SERIES_FIELDS, (cell) => cell?.match(/[^\s[\]]+/g)?.map(Number) ?? null),
  ...readersFor(
    ['rightUnder', ...METRICS.filter(([, { unit }]) => unit === 'list').map(([field]) => field)],
    (cell) => cell?.split(LIST_SEPARATOR) ?? null,
  ),
  start: (cell) => toPlace(cell ?? ''),
  goal: (cell) => cell && toPlace(cell),
  guarantee: (cell) => cell ?? 'valid',
  ...readersFor(['note', 'timedBy', 'doubt', 'barred', 'group', 'sweep'], (cell) => cell),
};

const FIELDS = rowSchema
  .keyof()
  .options.map((field) => ({ field, column: snakeCase(field), read: READERS[field] }));

function readersFor(fields: readonly string[], read: (cell: string | null) => unknown): typeof READERS {
  return Object.fromEntries(fields.map((field) => [field, read]));
}

/** Reads a `results.csv`, which may have been through a spreadsheet. */
export async function readResultsCsv(source: Source): Promise<ComparedRun> {
  const isHeader = (keys: string[]): boolean => keys.includes('algorithm') && keys.includes('status');
  const table = await CsvTable.read(source, isHeader, 'the columns of a results.csv');
  const absent = REQUIRED.find((column) => !table.has(column));
  if (absent) throw table.fault(table.header, absent, 'this column is missing, and compare needs it');

  const machines = new Map<string, ComparedRun['machines'][number]>();
  let first: CsvLine | undefined;
  let runs: number | undefined;
  async function* readRows(): AsyncGenerator<Row> {
    for await (const line of table.lines()) {
      if (first === undefined) checkFormatVersion(table.number(line, 'format_version') ?? 1);
      first ??= line;
      const row = toRow(table, line);
      runs ??= row.runs ?? undefined;
      getOrCreate(machines, row.machineId, () => machineAt(table, line, row.machineId));
      yield row;
    }
  }
  const rows = new RowTable();
  // An old file has the run's baseline in every row, so no row needs one filled in.
  for await (const route of inRoutes(readRows())) for (const row of upgradeRoute(route, '')) rows.push(row);
  if (first === undefined) throw source.fault('holds no rows');

  const text = (column: string): string | null => textAt(table, first as CsvLine, column);
  const truth = (column: string): boolean | undefined =>
    text(column) === null
      ? undefined
      : /^(true|1|wahr|vrai|verdadero|vero|yes)$/i.test(text(column) as string);
  return {
    source: source.file,
    label: text('label') ?? source.file,
    measuredBy: text('measured_by'),
    credit: text('credit'),
    partial: truth('partial') ?? false,
    mayBeRounded: true,
    protocol: {
      name: text('protocol') ?? undefined,
      warmup: table.number(first, 'warmup') ?? undefined,
      runs,
      primed: truth('primed'),
      inTurns: truth('in_turns'),
      baseline: text('baseline') ?? undefined,
    },
    machines: [...machines.values()],
    rows,
  };
}

/** Removes the apostrophe that `toCsv` adds to keep a spreadsheet from running the text. */
function textAt(table: CsvTable, line: CsvLine, column: string): string | null {
  return table.text(line, column)?.replace(/^'(?='*[=+\-@])/, '') ?? null;
}

function machineAt(table: CsvTable, line: CsvLine, id: string): ComparedRun['machines'][number] {
  const nodeVersion = textAt(table, line, 'node_version') ?? undefined;
  const runtime = textAt(table, line, 'runtime') ?? (nodeVersion && 'Node');
  return { id, cpuModel: textAt(table, line, 'cpu_model') ?? undefined, runtime, nodeVersion };
}

function toRow(table: CsvTable, line: CsvLine): Row {
  const cells = FIELDS.map(({ field, column, read }) => [
    field,
    read ? read(textAt(table, line, column)) : table.number(line, column),
  ]);
  try {
    return upgradeRow(Object.fromEntries(cells));
  } catch (error) {
    throw error instanceof DataError
      ? table.fault(line, snakeCase(String(error.path[0])), error.reason)
      : error;
  }
}
