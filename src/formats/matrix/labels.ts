// pandas and R write a header of column labels, and a label before each row.
import { type Legend, symbolOf } from '../legend.js';
import { spelt } from '../shell-words.js';
import type { Source } from '../source.js';
import { asNumber } from '../values.js';
import { fieldsIn, hasSeparators, type Line } from './lines.js';
import { isMostlyCells } from './titles.js';

const MOST_FLAGS_SPELT = 12;

export interface Labels {
  /** How many lines, and how many cells of each row, are labels. */
  readonly lines: number;
  readonly cells: number;
}

/** A corner with no label above labels of rows leaves no doubt; nor does a named or missing one, above rows that are counted. Looks past any titles. */
export function findLabelledHeader(lines: readonly Line[], legend: Legend): number {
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

/** From 0 or from 1. */
function countsUp(cells: readonly string[]): boolean {
  return [0, 1].some((first) => cells.every((cell, index) => cell === String(first + index)));
}

/** Labels that could each be a cell, and do not rise in even steps, may as well be a row that has lost its first cell. */
export function doubtHeader({ text, number }: Line, legend: Legend, source: Source): void {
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

/** Without that corner, 0, 1, 2 and so on are labels if one could be no cell, and cells if the legend names each. */
export function findCountingLabels(lines: readonly Line[], legend: Legend, source: Source): Labels {
  const areLabels = (cells: readonly string[], what: string, option: string): boolean => {
    if (cells.length < 3 || cells.some((cell, index) => cell !== String(index))) return false;
    if (cells.some((cell) => legend.terrainOf(cell) === undefined)) return true;
    const entries = cells.filter((cell) => !legend.names(cell)).map((cell) => legend.entryFor(cell));
    if (entries.length === 0) return false;
    const flags = entries.length > MOST_FLAGS_SPELT ? 'a --legend for each' : spelt('--legend', entries);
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

function firstCell({ text }: Line): string {
  return /^\s*"?([^\s,;"]*)/.exec(text)?.[1] ?? '';
}

function areDistinct(labels: readonly string[]): boolean {
  return new Set(labels).size === labels.length;
}
