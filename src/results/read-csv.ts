import { z } from 'zod';
import { toPoint } from '../maps/places.js';
import { getOrCreate } from '../util/collections.js';
import { type CsvLine, CsvTable } from '../util/csv.js';
import { DataError } from '../util/errors.js';
import type { Source } from '../util/source.js';
import type { ComparedRun } from './compare/compared-run.js';
import { snakeCase } from './csv.js';
import { checkFormatVersion, upgradeRoute, upgradeRow } from './format-1.js';
import { LIST_SEPARATOR, SPEEDUP_ERROR } from './results-csv.js';
import { inRoutes } from './run.js';
import { isAnswered, type Row, rowSchema } from './schema.js';
import { RowTable } from './table.js';

const REQUIRED = ['map_hash', 'route_hash', 'algorithm', 'status', 'machine_id'];

/** `compare` can do without these fields, though a row must have them. */
const FALLBACKS: Partial<Row> = { map: '', route: '', start: '', guarantee: 'valid' };

/** `empty` is the field's value where its cell is empty or its column is left out. */
const FIELDS = rowSchema.keyof().options.map((field) => {
  const schema: z.ZodType = rowSchema.shape[field];
  const empty = schema.safeParse(null).success ? null : FALLBACKS[field];
  return { field, column: snakeCase(field), read: readerFor(schema), empty };
});

const NUMERIC_COLUMNS = [...FIELDS.filter(({ read }) => !read).map(({ column }) => column), SPEEDUP_ERROR];

/** Returns the function that reads a cell of this type. A number has none, since the table reads numbers. */
function readerFor(schema: z.core.$ZodType): ((cell: string) => unknown) | undefined {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodNullable) return readerFor(schema.unwrap());
  if (schema instanceof z.ZodNumber) return undefined;
  if (schema instanceof z.ZodBoolean) return isTrue;
  // A place is a name or a pair of numbers.
  if (schema instanceof z.ZodUnion) return (cell) => toPoint(cell) ?? cell;
  if (!(schema instanceof z.ZodArray)) return (cell) => cell;
  return schema.element instanceof z.ZodNumber
    ? (cell) => cell.match(/[^\s,[\]]+/g)?.map(Number) ?? null
    : (cell) => cell.split(LIST_SEPARATOR);
}

/** Reads a `results.csv`, which may have been through a spreadsheet. */
export async function readResultsCsv(source: Source): Promise<ComparedRun> {
  const isHeader = (keys: string[]): boolean => keys.includes('algorithm') && keys.includes('status');
  const table = await CsvTable.read(source, isHeader, 'the columns of a results.csv', NUMERIC_COLUMNS);
  for (const column of REQUIRED) requireColumn(table, column);

  const machines = new Map<string, ComparedRun['machines'][number]>();
  const variances = new WeakMap<Row, number>();
  let first: CsvLine | undefined;
  let runs: number | undefined;
  async function* readRows(): AsyncGenerator<Row> {
    for await (const line of table.lines()) {
      if (first === undefined) checkFormatVersion(table.number(line, 'format_version') ?? 1);
      first ??= line;
      const row = toRow(table, line);
      // A column is left out only if it applies to no row, so these two were deleted.
      if (isAnswered(row)) requireColumn(table, 'median_ms');
      if (row.status === 'ok' && row.steps !== null) requireColumn(table, 'cost');
      const error = table.number(line, SPEEDUP_ERROR);
      if (error !== null) variances.set(row, error ** 2);
      runs ??= row.runs ?? undefined;
      getOrCreate(machines, row.machineId, () => machineAt(table, line, row.machineId));
      yield row;
    }
  }
  const rows = new RowTable();
  // An old file has the run's baseline in every row, so no row needs one filled in.
  for await (const route of inRoutes(readRows()))
    for (const row of upgradeRoute(route, '')) rows.push(row, variances.get(row));
  if (first === undefined) throw source.fault('holds no rows');

  const text = (column: string): string | null => textAt(table, first as CsvLine, column);
  const truth = (column: string): boolean | undefined =>
    text(column) === null ? undefined : isTrue(text(column) as string);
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

function requireColumn(table: CsvTable, column: string): void {
  if (!table.has(column))
    throw table.fault(table.header, column, 'this column is missing, and compare needs it');
}

/** A spreadsheet saves a truth value in its own language. */
function isTrue(cell: string): boolean {
  return /^(true|1|wahr|vrai|verdadero|vero|yes)$/i.test(cell);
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
  const cells = FIELDS.map(({ field, column, read, empty }) => {
    if (read === undefined) return [field, table.number(line, column) ?? empty];
    const cell = textAt(table, line, column);
    return [field, cell === null ? empty : read(cell)];
  });
  try {
    return upgradeRow(Object.fromEntries(cells));
  } catch (error) {
    throw error instanceof DataError
      ? table.fault(line, snakeCase(String(error.path[0])), error.reason)
      : error;
  }
}
