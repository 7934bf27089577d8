import { repeatFlag } from '../../util/messages.js';
import type { Source } from '../../util/source.js';
import { asNumber } from '../../util/values.js';
import { type Legend, symbolOf } from '../legend.js';
import { askForMeanings } from './cells.js';
import {
  cellsIn,
  fieldsIn,
  hasSeparators,
  isDrawing,
  isDrawingRow,
  separatorIn,
  type TextLine,
} from './lines.js';

// Tells the titles, comments and labels of a matrix from its cells. A mistake either way would shift every coordinate.

type LineRole = 'title' | 'row' | 'either';

/** A title has letters that are not cells. A row with one bad cell is not a title: it must be refused, not skipped. */
export function withoutTitles(
  lines: readonly TextLine[],
  legend: Legend,
  source: Source,
): readonly TextLine[] {
  const hasUnknownLetters = ({ text }: TextLine): boolean =>
    lettersIn(text).some((letter) => !legend.names(letter)) &&
    !fieldsIn(text.trim()).every((cell) => legend.names(symbolOf(cell)) || !/\p{L}/u.test(cell));
  const first = lines.findIndex((line) => !hasUnknownLetters(line) && !isComment(line.text.trim(), legend));
  if (first < 0) return lines;
  const row = lines[first].text.trim();
  const read = fieldsIn(row).length > 1 ? readAboveFields : readAboveCharacters;
  for (let index = 0; index < first; index++) {
    const text = lines[index].text.trim();
    const reading = isComment(text, legend) ? 'title' : read(text, row, legend);
    if (reading === 'row') return lines.slice(index);
    if (reading === 'either') doubtTitle(lines.slice(index), legend, source);
  }
  return lines.slice(first);
}

/** Above a drawing, a title is a comment, or has a word in symbols that the legend does not name. */
export function drawingWithoutTitles(
  lines: readonly TextLine[],
  legend: Legend,
  source: Source,
): readonly TextLine[] {
  const isUnknownWord = (word: string): boolean =>
    new Set(word).size > 1 && [...word].some((letter) => !legend.names(letter));
  const mayBeTitle = ({ text }: TextLine): boolean =>
    isComment(text.trim(), legend) || (text.match(/\p{L}\p{Ll}{2,}/gu) ?? []).some(isUnknownWord);
  const first = lines.findIndex((line) => line.text.trim() !== '' && !mayBeTitle(line));
  const last = lines.slice(0, Math.max(0, first)).findLastIndex(mayBeTitle);
  if (last < 0) return lines;
  const row = lines[first].text;
  for (const [index, { text }] of lines.slice(0, last + 1).entries()) {
    if (text.trim() === '' || isComment(text.trim(), legend)) continue;
    const isTitle =
      text.length === row.length ? isProse(text, legend) : hasWord(text) && !isFramed(text, legend);
    if (!isTitle) doubtTitle(lines.slice(index), legend, source);
  }
  return lines.slice(lines.findIndex(({ text }, index) => index > last && isDrawingRow(text, row.length)));
}

/** A row of a table may begin with a semicolon too, but a row has more than one. */
function isComment(text: string, legend: Legend): boolean {
  return /^(\/\/|;+\s[^;]*$|;+[^;]*\p{L}{2}[^;]*$)/u.test(text) && !legend.names(text[0]);
}

/** Classifies a line above rows whose cells have separators between them. */
function readAboveFields(text: string, row: string, legend: Legend): LineRole {
  // A spreadsheet's error values, such as #REF!, are in capitals and have no space.
  if (/^(#+\s+\p{L}{2}|#+\p{L}\p{Ll})/u.test(text)) return 'title';
  const fields = fieldsIn(text, separatorIn(row));
  const width = fieldsIn(row).length;
  if (fields.length !== width) {
    const isRun = fields.length > width / 2 && fields.length > 1 && new Set(fields).size === 1;
    return isRun || isMostlyCells(fields, width, legend) ? 'either' : 'title';
  }
  if (fields.some((field) => isCell(field, legend) || /^[01.#]/.test(field))) return 'row';
  if (!areColumnNames(fields)) return legend.hasRest ? 'row' : 'either';
  // Where the cells are words or letters too, nothing sets a header apart.
  return lettersIn(row).length > 0 ? 'either' : 'title';
}

/** Classifies a line above rows in which each character is a cell. */
function readAboveCharacters(text: string, row: string, legend: Legend): LineRole {
  const characters = [...text.replaceAll('"', '')];
  const width = cellsIn(row).length;
  if (characters.length !== width) {
    const isShort = characters.length <= width / 2 && !isFramed(text, legend);
    return isShort || (hasWord(text) && (/\s/.test(text) || !isFramed(text, legend))) ? 'title' : 'either';
  }
  if (isProse(text, legend)) return 'title';
  if (/\s/.test(text)) return 'either';
  if (characters.some((character) => isSymbol(character, legend))) return 'row';
  return legend.hasRest && !isName(text) ? 'row' : 'either';
}

/** Tells whether a line as long as a row is prose. A single word could be cells, if `rest` gives its letters a meaning. */
function isProse(text: string, legend: Legend): boolean {
  if (/\S\s+\S/.test(text)) return hasWord(text) && !isFramed(text, legend);
  return isName(text) && !legend.hasRest;
}

function isName(text: string): boolean {
  return /^\p{Lu}\p{Ll}+\d*$/u.test(text) && hasWord(text);
}

/** A row of walls repeats a few letters, which a word does not. Scripts without case have shorter words. */
function hasWord(text: string): boolean {
  const isWord = (run: string): boolean =>
    new Set(run).size > (/\p{Lo}/u.test(run) ? 1 : 2) && !/(.)\1\1/u.test(run);
  return (text.match(/\p{L}+/gu) ?? []).some(isWord);
}

/** Tells whether the line begins and ends with a symbol of the map, as a comment does not. */
function isFramed(text: string, legend: Legend): boolean {
  const characters = [...text.trim()];
  const isEdge = (character: string): boolean => !/\p{L}|\d/u.test(character) && legend.names(character);
  return isEdge(characters[0]) && isEdge(characters[characters.length - 1]);
}

function isSymbol(character: string, legend: Legend): boolean {
  return legend.names(character) || /[01.#]/.test(character);
}

function isCell(field: string, legend: Legend): boolean {
  const symbol = symbolOf(field);
  return (
    legend.names(symbol) || typeof asNumber(symbol) === 'number' || /^(-?inf|nan?|null|none)$/i.test(field)
  );
}

/** Tells whether these fields would fill half of a row with cells. A title may have one number. */
function isMostlyCells(fields: readonly string[], width: number, legend: Legend): boolean {
  return fields.filter((field) => isCell(field, legend)).length >= Math.max(2, width / 2);
}

/** Lists the letters in the text, apart from those of numbers and truth values. */
function lettersIn(text: string): string[] {
  return text.replace(/\b(true|false)\b|(?<=[\d.])E(?=[-+]?\d)/gi, '').match(/[^\P{L}e]/gu) ?? [];
}

/** Column names are distinct words, or a spreadsheet's A, B, C. */
function areColumnNames(cells: readonly string[]): boolean {
  const follows = (cell: string, x: number): boolean => cell.charCodeAt(0) === cells[0].charCodeAt(0) + x;
  return (
    new Set(cells).size === cells.length && (cells.every(({ length }) => length > 1) || cells.every(follows))
  );
}

/** Raises a doubt about the first line. The hint also names the unknown symbols below it, so that one retry is enough. */
function doubtTitle([line, ...below]: readonly TextLine[], legend: Legend, source: Source): void {
  const isBare = isDrawing(legend) || fieldsIn(below[below.length - 1].text.trim()).length === 1;
  const symbolsIn = ({ text }: TextLine): string[] =>
    [...new Set(isBare ? text.trim() : cellsIn(text))].map(symbolOf);
  const unknown = new Set([
    ...symbolsIn(line).filter((symbol) => !legend.names(symbol)),
    ...[...new Set(below.flatMap(symbolsIn))].filter((symbol) => legend.terrainOf(symbol) === undefined),
  ]);
  const doubt = {
    cause: 'this line could be a title or the first row',
    remedy: `if it is a title, remove it; if it is a row, ${askForMeanings([...unknown])}`,
    assumed: 'it is dropped as a title',
  };
  source.doubt(doubt, line.number);
}

// pandas and R write a header of column labels, and a label before each row.

const MAX_FLAGS_SHOWN = 12;

export interface Labels {
  /** This many lines at the top are labels, as are `cells` cells at the start of each row. */
  readonly lines: number;
  readonly cells: number;
}

/**
 * Finds a header of column labels below any titles, or returns -1. The header is certain if its corner cell is empty
 * and the rows have labels, or if its corner is named or missing and the rows are numbered.
 */
export function findLabelledHeader(lines: readonly TextLine[], legend: Legend): number {
  return lines.slice(0, 20).findIndex(({ text }, index) => {
    const fields = fieldsIn(text.replace(/^ +/, ' ').trimEnd());
    const [corner = '', ...labels] = fields;
    const rows = lines.slice(index + 1);
    if (rows.length === 0 || labels.length === 0 || labels.includes('') || !areDistinct(labels)) return false;
    const width = fieldsIn(rows[0].text.trim()).length;
    if (lines.slice(0, index).some((above) => isMostlyCells(fieldsIn(above.text.trim()), width, legend)))
      return false;
    if (/^(Unnamed: 0)?$/.test(corner)) return width === fields.length && areDistinct(rows.map(firstCell));
    const isNamed =
      labels.length > 1 && width === fields.length && /^\p{L}/u.test(corner) && countsUp(labels);
    const isMissing =
      width === fields.length + 1 && countsUp(fields.map((field) => field.replace(/^[VX]/, '')));
    return (isNamed || isMissing) && rows.length > 1 && countsUp(rows.map(firstCell));
  });
}

/** Tells whether the cells count up from 0 or from 1. */
function countsUp(cells: readonly string[]): boolean {
  return [0, 1].some((first) => cells.every((cell, index) => cell === String(first + index)));
}

/** Labels that could each be a cell, and do not rise in even steps, may as well be a row that has lost its first cell. */
export function doubtHeader({ text, number }: TextLine, legend: Legend, source: Source): void {
  const [corner, ...labels] = fieldsIn(text.replace(/^ +/, ' ').trimEnd()).map(symbolOf);
  const numbers = labels.map(asNumber) as number[];
  const step = numbers.length > 2 ? numbers[1] - numbers[0] : 1;
  const areEven =
    step > 0 && numbers.every((label, x) => Math.abs(label - numbers[0] - x * step) < step / 100);
  const isCell = (label: string, x: number): boolean =>
    legend.names(label) || (Number.isFinite(numbers[x]) && legend.terrainOf(label) !== undefined);
  if (corner !== '' || areEven || !labels.every(isCell)) return;
  const doubt = {
    cause: 'this row begins with an empty cell, so it could be a header of labels or a row',
    remedy: 'fill that cell in, or remove the labels',
    assumed: 'it and the first column are dropped as labels',
  };
  source.doubt(doubt, number);
}

/**
 * Without a corner cell, 0, 1, 2 and so on are labels if any of them cannot be a cell, and cells if the legend names
 * each.
 */
export function findCountingLabels(lines: readonly TextLine[], legend: Legend, source: Source): Labels {
  const areLabels = (cells: readonly string[], what: string, option: string): boolean => {
    if (cells.length < 3 || cells.some((cell, index) => cell !== String(index))) return false;
    if (cells.some((cell) => legend.terrainOf(cell) === undefined)) return true;
    const entries = cells.filter((cell) => !legend.names(cell)).map((cell) => legend.entryFor(cell));
    if (entries.length === 0) return false;
    const flags = entries.length > MAX_FLAGS_SHOWN ? 'a --legend for each' : repeatFlag('--legend', entries);
    const doubt = {
      cause: `${what} counts 0, 1, 2, so it could be labels or cells`,
      remedy: `remove the labels (in pandas, save with ${option}), or if they are cells, add ${flags}`,
      assumed: 'it is read as cells',
    };
    source.doubt(doubt, lines[0].number);
    return false;
  };
  if (lines.length < 2 || !hasSeparators(lines[0].text)) return { lines: 0, cells: 0 };
  const hasHeader = areLabels(fieldsIn(lines[0].text.trim()), 'the first row', 'header=False');
  const hasIndex = !hasHeader && areLabels(lines.map(firstCell), 'the first column', 'index=False');
  return { lines: Number(hasHeader), cells: Number(hasIndex) };
}

function firstCell({ text }: TextLine): string {
  return /^\s*"?([^\s,;"]*)/.exec(text)?.[1] ?? '';
}

function areDistinct(labels: readonly string[]): boolean {
  return new Set(labels).size === labels.length;
}
