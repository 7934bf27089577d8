import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { quote } from './errors.js';
import { type Doubt, DoubtLimiter, type FileError, type Source } from './source.js';
import { LINE_BREAK } from './text.js';
import { asNumber } from './values.js';

export interface CsvLine {
  readonly number: number;
  readonly cells: readonly string[];
}

/** `Start X`, `start-x` and `startX` all name the column `start_x`. */
export function columnKey(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

const MAX_TITLE_LINES = 50;

/** This is called for a record whose quotes span several lines, with the text of each line. */
type OnJoined = (line: CsvLine, texts: readonly string[]) => void;

/** Yields the records of delimited text that are not empty, with their cells trimmed. */
async function* parseLines(source: Source, delimiter: string, onJoined?: OnJoined): AsyncGenerator<CsvLine> {
  const parser = parse({
    delimiter,
    relax_column_count: true,
    relax_quotes: true,
    record_delimiter: ['\r\n', '\n', '\r'],
  });
  // Lines are counted here, since csv-parse's own count takes most of its time and counts a quoted CRLF twice.
  let number = 1;
  try {
    // An error in either stream is thrown by this loop.
    for await (const record of pipeline(source.pieces(), parser, () => {}) as AsyncIterable<string[]>) {
      const line = { number, cells: record.map((cell) => cell.trim()) };
      number++;
      if (record.some((cell) => LINE_BREAK.test(cell))) {
        const texts = record.join(delimiter).split(LINE_BREAK);
        number += texts.length - 1;
        onJoined?.(line, texts);
      }
      if (line.cells.some((cell) => cell !== '')) yield line;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw error.code === 'CSV_QUOTE_NOT_CLOSED'
      ? source.fault('a quote opens in this row and is never closed; close it, or remove it', number)
      : source.fault(`not valid CSV: ${error.message}`, Number(error.lines));
  }
}

/** Tells rows that a stray quote joined from the lines of a note: at least two lines have most of a row's cells. */
function areRows(texts: readonly string[], delimiter: string, width: number): boolean {
  // In a note, a comma or semicolon has a space and a word after it.
  const countCells = (text: string): number => text.replace(/[,;] (?=\p{L})/gu, '').split(delimiter).length;
  const isRow = (text: string): boolean =>
    countCells(text) > (width + 1) / 2 || text.split(delimiter).length === width;
  return width > 1 && texts.filter(isRow).length > 1;
}

const ROW_ABOVE_HEADER: Doubt = {
  cause: 'this line stands above the header, but looks like a row',
  remedy: 'move it below the header, or if it is a title, begin it with #',
  assumed: 'it is dropped as a title',
};

/** A line is like a row if it has numbers in most of the row's numeric columns, or else fills all the row's columns. */
function isLikeRow({ cells }: CsvLine, row: CsvLine): boolean {
  if (cells[0].startsWith('#')) return false;
  const isNumeric = (cell = ''): boolean => /^[^\p{L}]*\d[^\p{L}]*$/u.test(cell);
  const below = cells.filter((cell, column) => isNumeric(cell) && isNumeric(row.cells[column]));
  const numbers = row.cells.filter((cell) => isNumeric(cell));
  if (numbers.length > 1) return below.length > numbers.length / 2;
  return row.cells.every((cell, column) => cell === '' || Boolean(cells[column]));
}

function isSame(line: CsvLine, header: CsvLine): boolean {
  return line.cells.every((cell, column) => cell === header.cells[column]);
}

const GROUPED = /^[-+]?[1-9]\d{0,2}([,.'\s])\d{3}(\1\d{3})*$/;

/** Returns the cell's decimal mark, or an empty string if it has none or could be a number grouped in thousands. */
function decimalMarkOf(cell: string): string {
  return GROUPED.test(cell) ? '' : (/^[-+]?\d*([.,])\d+(e[-+]?\d+)?$/i.exec(cell)?.[1] ?? '');
}

async function findDelimiter(
  source: Source,
  isHeader: (keys: string[]) => boolean,
): Promise<string | undefined> {
  for await (const start of source.pieces()) {
    const top = start.split(LINE_BREAK, MAX_TITLE_LINES);
    return [',', ';', '\t', '|'].find((delimiter) =>
      top.some((line) => isHeader(line.split(delimiter).map(columnKey))),
    );
  }
  return undefined;
}

/**
 * A table is a CSV or TSV file as people and spreadsheets save it. Its header is the first line that `isHeader`
 * accepts.
 */
export class CsvTable {
  private readonly columns: readonly string[];
  private readonly positions = new Map<string, number>();

  private constructor(
    private readonly source: Source,
    readonly header: CsvLine,
    private readonly delimiter: string,
    /** The file's unambiguous fractions use these decimal marks. */
    private readonly marks: ReadonlySet<string>,
  ) {
    this.columns = header.cells.map(columnKey);
  }

  /**
   * `expected` describes the header, for the error if there is none. Only the `numeric` columns, by default all, show
   * which decimal mark the file has, so that a name such as 1.5 has no say in it.
   */
  static async read(
    source: Source,
    isHeader: (keys: string[]) => boolean,
    expected: string,
    numeric?: readonly string[],
  ): Promise<CsvTable> {
    const delimiter = await findDelimiter(source, isHeader);
    const noHeader = (): FileError => source.fault(`no header line with ${expected}`);
    if (delimiter === undefined) throw noHeader();
    let header: CsvLine | undefined;
    const marks = new Set<string>();
    const numericKeys = numeric?.map(columnKey);
    let isText: boolean[] | undefined;
    const doubts = new DoubtLimiter(source);
    const onJoined = ({ number, cells }: CsvLine, texts: readonly string[]): void => {
      const columns = header?.cells.length ?? cells.length;
      if (!areRows(texts, delimiter, cells.length > 1 ? Math.min(cells.length, columns) : columns)) return;
      const doubt = {
        cause: `a quote opens here and runs on to line ${number + texts.length - 1}`,
        remedy: 'if it is a stray quote, remove it; if it holds a note, put that on one line',
        assumed: `these ${texts.length} lines are read as one row`,
      };
      doubts.doubt(doubt, number);
    };
    const titles: CsvLine[] = [];
    for await (const line of parseLines(source, delimiter, onJoined)) {
      if (header !== undefined) {
        for (const title of titles.splice(0))
          if (isLikeRow(title, line)) doubts.doubt(ROW_ABOVE_HEADER, title.number);
        if (line.cells[0] === header.cells[0] && isHeader(line.cells.map(columnKey)) && !isSame(line, header))
          throw source.fault(
            'this is a second header, with other columns; keep such tables in separate files',
            line.number,
          );
        isText ??= header.cells.map((title) => numericKeys?.includes(columnKey(title)) === false);
        for (const [column, cell] of line.cells.entries())
          if (!isText[column]) marks.add(decimalMarkOf(cell));
      } else if (isHeader(line.cells.map(columnKey))) header = line;
      else if (titles.length < MAX_TITLE_LINES) titles.push(line);
    }
    if (header === undefined) throw noHeader();
    marks.delete('');
    return new CsvTable(source, header, delimiter, marks);
  }

  /** Yields the lines below the header. They are read again on each call, so the file may be of any length. */
  async *lines(): AsyncGenerator<CsvLine> {
    const { header } = this;
    for await (const line of parseLines(this.source, this.delimiter)) {
      // Files joined end to end repeat their header.
      if (line.number <= header.number || isSame(line, header)) continue;
      if (line.cells.slice(header.cells.length).some((cell) => cell !== ''))
        throw this.source.fault(
          `has ${line.cells.length} cells, but the header has ${header.cells.length}`,
          line.number,
        );
      yield line;
    }
  }

  has(column: string): boolean {
    return this.columns.includes(columnKey(column));
  }

  /** Returns `null` for an empty cell or an absent column. */
  text(line: CsvLine, column: string): string | null {
    if (!this.positions.has(column)) {
      const position = this.columns.indexOf(columnKey(column));
      if (position !== this.columns.lastIndexOf(columnKey(column)))
        throw this.fault(this.header, column, 'this column stands twice');
      this.positions.set(column, position);
    }
    return line.cells[this.positions.get(column) as number] || null;
  }

  /** `isSmall` says that the column holds no thousands, so a comma in it is a decimal one. */
  number(line: CsvLine, column: string, isSmall = false): number | null {
    const cell = this.text(line, column)?.replace('\u2212', '-');
    if (cell === undefined) return null;
    const value = asNumber(isSmall ? cell.replace(',', '.') : this.withPlainDigits(cell, line, column));
    if (Number.isFinite(value)) return value as number;
    throw this.fault(line, column, `expected a number, found ${quote(cell)}`);
  }

  fault(line: CsvLine, column: string, cause: string): FileError {
    return this.source.fault(`${column}: ${cause}`, line.number);
  }

  private withPlainDigits(cell: string, line: CsvLine, column: string): string {
    const separator = GROUPED.exec(cell)?.[1];
    if (separator === undefined) {
      const parts = /^([-+]?[1-9]\d{0,2}([,.'\s])\d{3}(?:\2\d{3})*)(?!\2)[.,](\d+)$/.exec(cell);
      return parts ? `${parts[1].replaceAll(parts[2], '')}.${parts[3]}` : cell.replace(',', '.');
    }
    const ungrouped = cell.replaceAll(separator, '');
    if (!',.'.includes(separator) || cell.length - ungrouped.length > 1) return ungrouped;
    // 1,234 is a thousand or a fraction: only the file's other numbers can say which.
    if (this.marks.size === 0 && separator === '.' && this.delimiter === ',') return cell;
    if (this.marks.size === 1) return this.marks.has(separator) ? cell.replace(',', '.') : ungrouped;
    throw this.fault(
      line,
      column,
      `${quote(cell)} is ambiguous: write ${ungrouped} for the whole number, or ${cell}0 for the fraction`,
    );
  }
}
