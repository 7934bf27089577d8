// Both the report and its script write a table's rows with this file, so that a row looks the same after a sort.
import { escapeMarkup, type TableRow } from '../../document.js';

export interface TableLayout {
  /** Each column's cells have these attributes. */
  readonly attributes: readonly string[];
  /** This many columns, from the left, name the row, and stay in view as the table scrolls. */
  readonly nameColumns: number;
  /** A narrow screen has room for only the last column of names, and shows the texts of these columns inside it. */
  readonly foldedColumns: readonly number[];
}

export function rowMarkup(
  { attributes, nameColumns, foldedColumns }: TableLayout,
  { cells, tone }: TableRow,
  tag: 'td' | 'th' = 'td',
): string {
  const markup = cells.map((content, column) => {
    const span = column === cells.length - 1 ? attributes.length - column : 1;
    const folded =
      column === nameColumns - 1 && foldedColumns.length > 0
        ? ` data-folded="${escapeMarkup(foldedColumns.map((own) => cells[own]).join(' · '))}"`
        : '';
    const own = span > 1 ? ` class="text" colspan="${span}"` : attributes[column];
    return `<${tag}${own}${folded}>${escapeMarkup(content)}</${tag}>`;
  });
  return `<tr${tone ? ` class="${tone}"` : ''}>${markup.join('')}</tr>`;
}
