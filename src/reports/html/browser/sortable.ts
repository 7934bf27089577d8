/// <reference lib="dom" />
// This script runs in the page. The table shows the first rows only, but a click on a heading sorts all of them.

/** Each row has its tone, its texts, and the values by which its cells sort. */
export type SortableRows = [tone: string, texts: string[], keys: (string | number | null)[]][];

const section = document.querySelector('#rows') as HTMLElement;
const rows: SortableRows = JSON.parse(section.querySelector('script')?.textContent ?? '[]');
const body = section.querySelector('tbody') as HTMLTableSectionElement;
const more = section.querySelector('button.more') as HTMLButtonElement;
const headers = Array.from(section.querySelectorAll('th'));
const pageSize = body.rows.length;
let shown = pageSize;

function fill(): void {
  body.replaceChildren();
  for (const [tone, texts] of rows.slice(0, shown)) {
    const row = body.insertRow();
    row.className = tone;
    for (const [column, textContent] of texts.entries())
      Object.assign(row.insertCell(), { textContent, className: headers[column].className });
  }
  more.hidden = shown >= rows.length;
}

const collator = new Intl.Collator('en', { numeric: true });

headers.forEach((header, column) => {
  const button = Object.assign(document.createElement('button'), { textContent: header.textContent });
  header.replaceChildren(button);
  button.addEventListener('click', () => {
    const sign = header.ariaSort === 'ascending' ? -1 : 1;
    for (const other of headers) other.removeAttribute('aria-sort');
    header.ariaSort = sign > 0 ? 'ascending' : 'descending';
    rows.sort(([, , { [column]: a }], [, , { [column]: b }]) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return sign * (typeof a === 'number' ? a - (b as number) : collator.compare(a, b as string));
    });
    fill();
  });
});
more.addEventListener('click', () => {
  shown += 5 * pageSize;
  fill();
});
more.hidden = shown >= rows.length;
