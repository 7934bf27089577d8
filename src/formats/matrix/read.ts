import { DataError, quote } from '../../util/errors.js';
import type { Source } from '../../util/source.js';
import { isRecord } from '../../util/values.js';
import type { RowFault } from '../grid-rows.js';
import type { Legend } from '../legend.js';
import type { Level } from '../level.js';
import type { JsonMapFormat, MapReader, ReadOptions } from '../reader.js';
import { askForMeanings, layOutMatrix, legendOf, type MatrixRows } from './cells.js';
import {
  doubtHeader,
  drawingWithoutTitles,
  findCountingLabels,
  findLabelledHeader,
  type Labels,
  withoutTitles,
} from './headers.js';
import {
  cellsIn,
  doubtEmptyRows,
  findDrawnSpaces,
  findEmptyFirstCell,
  findUnevenIndent,
  isDoubleSpaced,
  isDrawing,
  rowLines,
  SPACES_AS_CELLS,
  type TextLine,
  UNEVEN_INDENT,
} from './lines.js';

export const jsonMatrix: JsonMapFormat = {
  name: 'JSON matrix',
  extensions: [],
  recognises: (value) => Array.isArray(value) && !isRecord(value[0]),
  read: async (content, source, options) =>
    content.interpret((value) => {
      const legend = legendOf(options);
      const items = value as unknown[];
      const rows = jsonRows(items, legend);
      if (!isDrawing(legend) && items.every((item) => typeof item === 'string')) {
        const unevenRow = checkSpaces(items, legend, rows.fault);
        if (unevenRow >= 0)
          source.doubt({ ...UNEVEN_INDENT, cause: `[${unevenRow}]: ${UNEVEN_INDENT.cause}` });
      }
      return layOutMatrix(source.stem, rows, legend, options);
    }),
};

function jsonRows(rows: readonly unknown[], legend: Legend): MatrixRows {
  const fault: RowFault = (cause, y) => new DataError([y], cause);
  const at = (y: number): readonly unknown[] => {
    const row = rows[y];
    if (typeof row === 'string') return isDrawing(legend) ? [...row] : cellsIn(row);
    if (Array.isArray(row)) return row;
    throw fault(`expected a row of cells, found ${quote(row)}`, y);
  };
  return { count: rows.length, at, fault };
}

export const matrixReader: MapReader = {
  name: 'Matrix (--walkable, --legend), or text of . and #',
  extensions: ['.csv', '.tsv', '.txt'],
  recognises: (head: string): boolean => /^(sep=.\s)?[\s,;"]*[-\d.#][-\d.#\s,;"]*$/.test(head),
  async read(source: Source, options: ReadOptions): Promise<Level> {
    const legend = legendOf(options);
    const texts = await source.lines();
    const all = rowLines(texts, legend);
    if (isDrawing(legend)) {
      const lines = drawingWithoutTitles(all, legend, source);
      const rows = drawingRows(withoutGaps(lines, texts, legend, source), legend, source);
      const titles = all.slice(0, all.length - lines.length).filter(({ text }) => text.trim() !== '');
      return withDropped(layOutMatrix(source.stem, rows, legend, options), titles.length, {
        lines: 0,
        cells: 0,
      });
    }

    const header = findLabelledHeader(all, legend);
    if (header >= 0) doubtHeader(all[header], legend, source);
    const untitled = header >= 0 ? all.slice(header) : withoutTitles(all, legend, source);
    const labels = header >= 0 ? { lines: 1, cells: 1 } : findCountingLabels(untitled, legend, source);
    const lines = untitled.slice(labels.lines);
    const rows: MatrixRows = {
      count: lines.length,
      at: (y) => cellsIn(lines[y].text).slice(labels.cells),
      fault: faultAmong(lines, source),
    };
    const unevenRow = checkSpaces(
      lines.map(({ text }) => text),
      legend,
      rows.fault,
    );
    if (unevenRow >= 0) source.doubt(UNEVEN_INDENT, lines[unevenRow].number);
    doubtEmptyRows(lines, texts, source);
    return withDropped(
      layOutMatrix(source.stem, rows, legend, options),
      all.length - untitled.length,
      labels,
    );
  },
};

/** Refuses rows whose white space holds cells. Returns a row whose indent may do so, or -1. */
function checkSpaces(rows: readonly string[], legend: Legend, fault: RowFault): number {
  const drawn = findDrawnSpaces(rows, legend);
  if (drawn >= 0) {
    const symbols = new Set(rows.flatMap((row) => [...new Set(row)]));
    const unknown = [...symbols].filter((symbol) => symbol !== ' ' && legend.terrainOf(symbol) === undefined);
    const others = unknown.length > 0 ? `; and ${askForMeanings(unknown)}` : '';
    throw fault(`this looks like a drawing in which spaces are cells; ${SPACES_AS_CELLS}${others}`, drawn);
  }
  const lacking = findEmptyFirstCell(rows);
  if (lacking >= 0) throw fault('has an empty first cell; a cell is a number or a symbol', lacking);
  return findUnevenIndent(rows);
}

/** Where spaces are cells, an empty line is a row of spaces, unless an empty line follows every row. */
function withoutGaps(
  lines: readonly TextLine[],
  texts: readonly string[],
  legend: Legend,
  source: Source,
): readonly TextLine[] {
  if (!legend.names(' ')) doubtEmptyRows(lines, texts, source);
  else if (isDoubleSpaced(lines.map(({ text }) => text))) {
    const doubt = {
      cause: 'every other line is empty, and could be a row of spaces',
      remedy: 'remove those lines, or fill them with spaces',
      assumed: 'they are dropped',
    };
    source.doubt(doubt, lines[1].number);
    return lines.filter(({ text }) => text !== '');
  }
  return lines;
}

/** Editors cut the spaces from the ends of lines, so short rows are filled up with them. */
function drawingRows(lines: readonly TextLine[], legend: Legend, source: Source): MatrixRows {
  const width = lines.reduce((most, { text }) => Math.max(most, [...text].length), 0);
  const at = (y: number): string[] => {
    const cells = [...lines[y].text];
    while (legend.names(' ') && cells.length < width) cells.push(' ');
    return cells;
  };
  return { count: lines.length, at, fault: faultAmong(lines, source) };
}

function faultAmong(lines: readonly TextLine[], source: Source): RowFault {
  return (cause, y) => source.fault(cause.replace(/^(has|is) /, 'this row $&'), lines[y].number);
}

function withDropped(level: Level, titles: number, labels: Labels): Level {
  const parts = [
    titles > 0 && (titles === 1 ? 'a title' : `${titles} lines of title`),
    labels.lines > 0 && 'a header of column labels',
    labels.cells > 0 && 'a column of row labels',
  ];
  const dropped = parts.filter((what) => what !== false).map((what) => ({ what }));
  return { ...level, ignored: [...dropped, ...(level.ignored ?? [])] };
}
