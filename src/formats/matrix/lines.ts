// This file splits the lines of a text into rows of cells. Dropping anything that could have been a row raises a doubt.

import type { Doubt, Source } from '../../util/source.js';
import type { Legend } from '../legend.js';

export interface TextLine {
  readonly text: string;
  readonly number: number;
}

const SEPARATORS = [' ', ',', ';', '"', '\t'];

/**
 * Text is a drawing if its legend gives a meaning to a space or another separator. Each character is then a cell, and
 * none is trimmed.
 */
export function isDrawing(legend: Legend): boolean {
  return SEPARATORS.some((symbol) => legend.names(symbol));
}

export function hasSeparators(text: string): boolean {
  return /[\s,;]/.test(text.trim());
}

/** A row may be bare characters, or cells with separators between. */
export function cellsIn(text: string): string[] {
  if (!hasSeparators(text)) return [...text.trim().replaceAll('"', '')];
  return fieldsIn(text.trim());
}

const SPACES = /\s+/;
const TABS = / *\t */;
const BETWEEN_CELLS = [/\s*;\s*/, TABS, /\s*,\s*/];

export function separatorIn(text: string): RegExp {
  return BETWEEN_CELLS.find((separator) => separator.test(text)) ?? SPACES;
}

export function fieldsIn(text: string, separator = separatorIn(text)): string[] {
  const cells = text.split(separator);
  while (cells.at(-1) === '') cells.pop();
  return text.includes('"') ? cells.map((cell) => cell.replace(/^"|"$/g, '')) : cells;
}

/** Returns the rows, with any titles and column labels. `texts` are all the file's lines. */
export function rowLines(texts: readonly string[], legend: Legend): TextLine[] {
  const all = texts.map((text, index) => ({ text, number: index + 1 }));
  if (!isDrawing(legend)) return all.filter(({ text }) => !/^([\s,;"]*|sep=.)$/.test(text.trim()));
  const width = texts.findLast((text) => text.trim() !== '')?.length ?? 0;
  const lines = all.slice(0, all.findLastIndex(({ text }) => isDrawingRow(text, width)) + 1);
  return legend.names(' ') ? lines : lines.filter(({ text }) => text !== '');
}

/** At the top or the bottom of a drawing, a blank line is a row only if its spaces fill the width. */
export function isDrawingRow(text: string, width: number): boolean {
  return text.trim() !== '' || text.length >= Math.max(1, width);
}

export const SPACES_AS_CELLS = 'give --legend " =1" if they are floor, or --legend " =wall"';

/** Spaces separate the cells of a matrix, but are cells in a drawing. Returns a row that looks drawn, or -1. */
export function findDrawnSpaces(rows: readonly string[], legend: Legend): number {
  const bare = rows.find((text) => !hasSeparators(text) && text.trim().length > 1);
  const isRun = (field: string): boolean =>
    /^([^\p{L}\d]{2,}|(\p{L})\2{2,})$/u.test(field) && !legend.names(field);
  return rows.findIndex((text) => {
    if (!text.trim().includes(' ') || /[,;\t]/.test(text)) return false;
    return (
      text.trimEnd().length === bare?.trimEnd().length ||
      (!/\d/.test(text) && fieldsIn(text.trim()).some(isRun))
    );
  });
}

export const UNEVEN_INDENT: Doubt = {
  cause: 'this row is not indented as the first is',
  remedy: `line the rows up, or if the spaces are cells, ${SPACES_AS_CELLS}`,
  assumed: 'the indents are dropped',
};

/** Returns a row of bare characters that is indented unlike the first, or -1. Other rows may be padded to line up. */
export function findUnevenIndent(rows: readonly string[]): number {
  const indentOf = (text: string): number => text.length - text.trimStart().length;
  return rows.findIndex((text) => !hasSeparators(text) && indentOf(text) !== indentOf(rows[0]));
}

/** In tab-separated text, a leading tab ends an empty cell. Returns a row with more leading tabs than others, or -1. */
export function findEmptyFirstCell(rows: readonly string[]): number {
  if (rows.length === 0 || separatorIn(rows[0].trim()) !== TABS) return -1;
  const counts = rows.map((text) => text.search(/[^\t]/));
  const fewest = counts.reduce((a, b) => Math.min(a, b));
  return counts.findIndex((count) => count > fewest);
}

/** Raises a doubt about an empty line between rows, or a row of spaces next to them. `texts` are all the file's lines. */
export function doubtEmptyRows(rows: readonly TextLine[], texts: readonly string[], source: Source): void {
  if (rows.length === 0) return;
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const isBare = !hasSeparators(first.text);
  const remedy = `remove it, or fill it in${isBare ? `; if its cells are spaces, ${SPACES_AS_CELLS}` : ''}`;
  const gap = rows.findIndex(({ number }, y) => number !== first.number + y);
  if (gap >= 0 && !isDoubleSpaced(texts.slice(first.number - 1, last.number))) {
    const cause = 'this row is empty, and stands between others';
    source.doubt(
      { cause, remedy, assumed: 'it is dropped, which joins the rows on either side' },
      first.number + gap,
    );
  }
  const spaces = ' '.repeat(first.text.length);
  const blank = [first.number - 1, last.number + 1].find((number) => texts[number - 1] === spaces);
  if (isBare && blank !== undefined)
    source.doubt(
      { cause: 'this line of spaces is as long as a row', remedy, assumed: 'it is dropped' },
      blank,
    );
}

/** Some programs save an empty line after every row. A single empty line between two rows is too little evidence. */
export function isDoubleSpaced(texts: readonly string[]): boolean {
  return texts.length > 3 && texts.every((text, index) => (text === '') === (index % 2 === 1));
}
