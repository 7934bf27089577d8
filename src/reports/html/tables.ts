// This file writes a document as HTML, with tables that keep their headings and names in view, and that sort and filter.

import stringWidth from 'string-width';
import { capitalised } from '../../util/messages.js';
import { type Document, escapeMarkup, type Table, visible } from '../document.js';
import { rowMarkup, type TableLayout } from './browser/table-row.js';
import type { TableData } from './browser/tables.js';
import { choice, embeddedJson } from './page.js';

/** Only this many rows are laid out at first, so that a large run opens at once. */
const PAGE_SIZE = 100;
const MIN_FILTERED_ROWS = 9;
/** A column with more values is filtered by the search box alone. */
const MAX_CHOICES = 40;
/** The columns of names share this many characters, and longer names wrap. */
const NAMES_WIDTH = 64;

export function renderHtml(document: Document): string {
  return document
    .map((block) => {
      if (block.kind === 'table')
        return block.head.includes('algorithm') ? sortableTable(block) : plainTable(block);
      const content = escapeMarkup(block.text);
      return block.kind === 'heading'
        ? `<h3>${content}</h3>`
        : `<p class="${block.tone ?? ''}">${content}</p>`;
    })
    .join('\n');
}

const valuesIn = ({ rows }: Table, column: number): string[] => [
  ...new Set(rows.map(({ cells }) => cells[column] ?? '')),
];

/** A column of names has a fixed width, since the next one must know where to stay. */
function layoutOf(table: Table): TableLayout {
  const { head, textColumns } = table;
  const nameColumns = Math.max(1, head.indexOf('algorithm') + 1);
  let left = 0;
  const attributes = head.map((title, column) => {
    if (column >= nameColumns) return column < textColumns ? ' class="text"' : '';
    const longest = valuesIn(table, column).reduce(
      (most, name) => Math.max(most, stringWidth(name)),
      title.length + 2,
    );
    const width = 3 + Math.min(longest, Math.floor(NAMES_WIDTH / nameColumns));
    left += width;
    return ` class="name${column < nameColumns - 1 ? ' folded' : ''}" style="--left:${left - width};--width:${width}"`;
  });
  const foldedColumns = [...head.keys()].filter(
    (column) => column < nameColumns - 1 && valuesIn(table, column).length > 1,
  );
  return { attributes, nameColumns, foldedColumns };
}

/** A table that is larger than the screen scrolls by itself, by keyboard too. */
function plainTable(table: Table, layout = layoutOf(table)): string {
  const body = table.rows.map((row) => rowMarkup(layout, row)).join('\n');
  return `<div class="scroll" tabindex="0"><table><thead>${rowMarkup(layout, { cells: table.head }, 'th')}</thead><tbody>${body}</tbody></table></div><p class="quiet sideways" hidden>The table scrolls sideways to more columns →</p>`;
}

function sortableTable(given: Table): string {
  const rows = given.rows.map(({ cells, tone }) => ({ cells: cells.map(visible), tone }));
  const table = { ...given, rows };
  const data: TableData = { layout: layoutOf(table), textColumns: table.textColumns, rows };
  const rest =
    rows.length > PAGE_SIZE
      ? `<noscript><p>Only the first ${PAGE_SIZE} rows show without scripts.</p></noscript>`
      : '';
  return `<div class="sortable">${embeddedJson(data)}${rows.length >= MIN_FILTERED_ROWS ? filters(table) : ''}
${plainTable({ ...table, rows: rows.slice(0, PAGE_SIZE) }, data.layout)}${rest}<button class="more" hidden>Show more</button></div>`;
}

/** The filters are hidden until the script runs. */
function filters(table: Table): string {
  const choices = table.head.slice(0, table.textColumns).map((title, column) => {
    const values = valuesIn(table, column);
    if (values.length < 2 || values.length > MAX_CHOICES) return '';
    return choice(capitalised(title), `data-column="${column}"`, ['all', ...values]);
  });
  return `<div class="controls" hidden>${choices.join('')}<label>Search <input type="search" size="12" autocomplete="off"></label><output class="quiet"></output></div>`;
}
