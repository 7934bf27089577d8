import { stringify } from 'csv-stringify/sync';
import type { Run } from './run.js';
import { machinesOf, type Row, type RunHeader, rowSchema, SERIES_FIELDS } from './schema.js';
import { withBars } from './summary.js';

export type CsvValue = string | number | boolean | null;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers never do. */
export function toCsv(records: readonly (readonly CsvValue[])[]): string {
  return stringify(records as CsvValue[][], {
    cast: { boolean: String, string: (text: string): string => text.replace(/^(?='*[=+\-@\t\r])/, "'") },
    quoted_match: /[\r;\t]/,
  });
}

export function snakeCase(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Scripts count on these places. A field of a row that is not listed gets a column after them. */
const FIXED_COLUMNS = `
  map mapHash route routeHash start goal algorithm guarantee machineId status note cost optimalCost steps expanded
  relaxations runs minMs meanMs maxMs stddevMs medianMs speedup speedupMedian quests order turns replans replanExpanded
  slowestReplanMs meanLowMs meanHighMs speedupLow speedupHigh referenceMs relativeTimes
  label protocol warmup primed baseline partial cpuModel nodeVersion formatVersion runtime measuredBy credit
`.match(/\w+/g) as string[];

const ROW_FIELDS: string[] = rowSchema.keyof().options.filter((field) => field !== 'samplesMs');
const COLUMNS = [
  ...new Set([...FIXED_COLUMNS, ...ROW_FIELDS.toSpliced(ROW_FIELDS.indexOf('sweep') + 1, 0, 'inTurns')]),
];

/** Each line repeats what a reader needs to know of its run. */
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
  yield toCsv([COLUMNS.map(snakeCase)]);
  for await (const route of withBars(run).routes()) {
    yield toCsv(
      route.map((row) => {
        const ofRun = runCells(run.header, row.machineId);
        return COLUMNS.map((column) => (column in ofRun ? ofRun[column] : rowCell(row, column as keyof Row)));
      }),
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
