import { stringify } from 'csv-stringify/sync';
import type { Run } from './run.js';
import { machinesOf, type Row, type RunHeader, rowSchema, SERIES_FIELDS } from './schema.js';
import { withDisqualifications } from './summary.js';

export type CsvValue = string | number | boolean | null;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers never do. */
export function toCsv(records: readonly (readonly CsvValue[])[]): string {
  return stringify(records as CsvValue[][], {
    cast: { boolean: String, string: (text: string): string => text.replace(/^(?='*[=+\-@\t\r])/, "'") },
    // Text that begins with :: is quoted, so that GitHub Actions does not run it as a command.
    quoted_match: /[\r;\t]|^\s*::/,
  });
}

export function snakeCase(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

const ROW_FIELDS = rowSchema.keyof().options.filter((field) => field !== 'samplesMs');

/** Every line repeats these facts of its run, so that the CSV file can be read alone. */
function runCells(header: RunHeader, machineId: string): Record<string, CsvValue> {
  const { label, protocol, partial, formatVersion, measuredBy, credit } = header;
  const { name, warmup, primed, inTurns } = protocol;
  const { cpuModel, nodeVersion, runtime } =
    machinesOf(header).find(({ id }) => id === machineId) ?? header.machine;
  return {
    label,
    protocol: name,
    warmup,
    primed,
    inTurns,
    partial,
    cpuModel,
    nodeVersion,
    formatVersion,
    runtime,
    measuredBy,
    credit,
  };
}

export const LIST_SEPARATOR = ' > ';

function rowCell(row: Row, field: keyof Row): CsvValue {
  const value = row[field];
  if (typeof value !== 'object' || value === null) return value;
  // Brackets keep a spreadsheet from taking a list of numbers for a number.
  if (typeof value[0] === 'number') return `[${value.join(SERIES_FIELDS.includes(field) ? ' ' : ',')}]`;
  return value.join(LIST_SEPARATOR);
}

export async function* resultsCsv(run: Run): AsyncGenerator<string> {
  const { header } = run;
  yield toCsv([[...ROW_FIELDS, ...Object.keys(runCells(header, header.machine.id))].map(snakeCase)]);
  for await (const route of withDisqualifications(run).routes()) {
    yield toCsv(
      route.map((row) => [
        ...ROW_FIELDS.map((field) => rowCell(row, field)),
        ...Object.values(runCells(header, row.machineId)),
      ]),
    );
  }
}

export async function* samplesCsv(run: Run): AsyncGenerator<string> {
  yield toCsv([['map', 'route', 'algorithm', 'map_hash', 'route_hash', 'call', 'ms']]);
  for await (const rows of run.routes()) {
    for (const { map, route, algorithm, mapHash, routeHash, samplesMs } of rows) {
      const prefix = toCsv([[map, route, algorithm, mapHash, routeHash]]).slice(0, -1);
      yield (samplesMs ?? []).map((ms, call) => `${prefix},${call + 1},${ms}\n`).join('');
    }
  }
}
