/// <reference lib="dom" />
// This script runs in the page. A table shows its first rows only, but sorts and filters all of them.
import type { TableRow } from '../../document.js';
import { rowMarkup, type TableLayout } from './table-row.js';

export interface TableData {
  readonly layout: TableLayout;
  readonly textColumns: number;
  readonly rows: readonly TableRow[];
}

/** These are the units that `units.ts` writes. */
const UNIT_SIZES: Record<string, number> = { ns: 1e-9, µs: 1e-6, ms: 1e-3, kB: 1e3, MB: 1e6 };

/** Reads the first figure in a cell, such as `~1.09× ±8%` or `5.43 µs`. A dash gives `NaN`. */
function figureIn(cell: string): number {
  const [, digits, unit] = /(-?\d[\d.]*(?:e[+-]\d+)?) ?(\S*)/.exec(cell.replaceAll(',', '')) ?? [];
  return Number(digits) * (UNIT_SIZES[unit] ?? 1);
}

const collator = new Intl.Collator('en', { numeric: true });

function sorted({ layout, textColumns, rows }: TableData, column: number, sign: number): TableRow[] {
  // A short row ends in the reason why it has no figures.
  const cellOf = ({ cells }: TableRow): string =>
    column < layout.nameColumns || cells.length === layout.attributes.length ? cells[column] : '';
  if (column < textColumns) return rows.toSorted((a, b) => sign * collator.compare(cellOf(a), cellOf(b)));
  const keyed = rows.map((row) => ({ row, key: sign * figureIn(cellOf(row)) }));
  keyed.sort((a, b) => Number(Number.isNaN(a.key)) - Number(Number.isNaN(b.key)) || a.key - b.key || 0);
  return keyed.map(({ row }) => row);
}

function enliven(root: HTMLElement): void {
  const data: TableData = JSON.parse(root.querySelector('script')?.textContent ?? '');
  const body = root.querySelector('tbody') as HTMLTableSectionElement;
  const more = root.querySelector('.more') as HTMLButtonElement;
  const box = root.querySelector('.scroll') as HTMLElement;
  const filters = root.querySelector<HTMLElement>('.controls');
  const headers = Array.from(root.querySelectorAll('th'));
  const pageSize = body.rows.length;
  let [ordered, shown] = [data.rows, pageSize];

  function fill(): void {
    const words = (filters?.querySelector('input')?.value ?? '').toLowerCase().split(/\s+/);
    const choices = Array.from(root.querySelectorAll('select')).filter(
      ({ selectedIndex }) => selectedIndex > 0,
    );
    const matching = ordered.filter(({ cells }) => {
      const names = cells.slice(0, data.textColumns).join(' ').toLowerCase();
      return (
        choices.every(({ dataset, value }) => cells[Number(dataset.column)] === value) &&
        words.every((word) => names.includes(word))
      );
    });
    body.innerHTML = matching
      .slice(0, shown)
      .map((row) => rowMarkup(data.layout, row))
      .join('');
    more.hidden = shown >= matching.length;
    const count = filters?.querySelector('output');
    if (count)
      count.value = `${matching.length.toLocaleString('en')} of ${data.rows.length.toLocaleString('en')} rows`;
  }

  headers.forEach((header, column) => {
    const button = Object.assign(document.createElement('button'), { textContent: header.textContent });
    header.replaceChildren(button);
    button.addEventListener('click', () => {
      const sign = header.ariaSort === 'ascending' ? -1 : 1;
      for (const other of headers) other.removeAttribute('aria-sort');
      header.ariaSort = sign > 0 ? 'ascending' : 'descending';
      ordered = sorted({ ...data, rows: ordered }, column, sign);
      fill();
      box.scrollTo({ top: 0 });
    });
  });
  more.addEventListener('click', () => {
    shown += 5 * pageSize;
    fill();
  });
  filters?.addEventListener('input', fill);
  filters?.removeAttribute('hidden');
  fill();
}

/** A phone shows no scroll bar, so a table that is cut between two columns would look whole. */
function hintAtScrolling(hint: HTMLElement): void {
  const box = hint.previousElementSibling as HTMLElement;
  new ResizeObserver(() => {
    hint.hidden = box.scrollWidth <= box.clientWidth;
  }).observe(box);
}

document.querySelectorAll<HTMLElement>('.sortable').forEach(enliven);
document.querySelectorAll<HTMLElement>('.sideways').forEach(hintAtScrolling);
