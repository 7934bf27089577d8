// Every CSV file that a command writes spells its cells as this file says.
import { stringify } from 'csv-stringify/sync';
import { tidy } from '../util/statistics.js';

export type CsvValue = string | number | boolean | null;

export interface Dialect {
  /** The file begins with this text. */
  readonly opening: string;
  readonly delimiter: string;
  readonly decimalMark: string;
}

const STANDARD: Dialect = { opening: '', delimiter: ',', decimalMark: '.' };

/** A spreadsheet that has a decimal comma opens this dialect as it is. Excel needs the byte-order mark to read UTF-8. */
export const DECIMAL_COMMA: Dialect = { opening: '\ufeff', delimiter: ';', decimalMark: ',' };

/** A spreadsheet with the other decimal mark would silently read 1.063 as 1063, so such a number gets a fourth decimal. */
export function numberCell(value: number, { decimalMark } = STANDARD): string {
  return String(value)
    .replace(/^-?[1-9]\d{0,2}\.\d{3}$/, '$&0')
    .replace('.', decimalMark);
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers never do. */
export function toCsv(records: readonly (readonly CsvValue[])[], dialect = STANDARD): string {
  return stringify(records as CsvValue[][], {
    delimiter: dialect.delimiter,
    cast: {
      boolean: String,
      number: (value: number): string => numberCell(value, dialect),
      string: (text: string): string => text.replace(/^(?='*[=+\-@\t\r])/, "'"),
    },
    // LibreOffice splits at commas, semicolons and tabs alike, unless it is told otherwise.
    // Text that begins with :: is quoted, so that GitHub Actions does not run it as a command.
    quoted_match: /[\r,;\t]|^\s*::/,
  });
}

export function headerLine(columns: readonly string[], dialect = STANDARD): string {
  return dialect.opening + toCsv([columns], dialect);
}

export function snakeCase(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export function isEmpty(value: unknown): boolean {
  return value == null || value === '';
}

/** These columns hold times, sizes and ratios. All other numbers, such as costs and counts, stay exact. */
const ROUNDED_COLUMNS = /(^|_)(ms|bytes)$|^speedup|^(busy|(worst_)?excess|times_faster|reached_share)$/;

/** Four digits move a figure by at most 0.05%, far less than the 2% that is always a tie. */
const SIGNIFICANT_DIGITS = 4;

/** Returns the value as that column holds it. Rounding never drops a digit before the decimal mark. */
export function roundedFor<Value extends CsvValue>(column: string, value: Value): Value | number {
  if (typeof value !== 'number' || !ROUNDED_COLUMNS.test(column)) return value;
  const size = Math.abs(value);
  if (size >= 10 ** SIGNIFICANT_DIGITS) return Math.round(value);
  // From 1 to 10, a cell has a fourth decimal in any case, so that digit is a true one.
  return tidy(value, SIGNIFICANT_DIGITS + Number(size >= 1 && size < 10));
}
