import { type Document, type DocumentBlock, type Table, visible } from './document.js';

const ESCAPES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '"': "''",
  // After a line break, LaTeX would read these two characters as the break's arguments.
  '[': '{[}',
  '*': '{*}',
  // At the start of a line of a log, two colons would begin a command to GitHub Actions.
  '::': '{:}:',
  µ: '$\\mu$',
  '×': '$\\times$',
  '→': '$\\rightarrow$',
  '±': '$\\pm$',
  '†': '\\dag{}',
  '–': '--',
  '…': '\\ldots{}',
};

function escapeLatex(text: string): string {
  return visible(text).replace(
    /::|[\\~^<>|"[*µ×→±†–…&%$#_{}]/g,
    (character) => ESCAPES[character] ?? `\\${character}`,
  );
}

/** The tables can be `\input` and need no package. The rest of the document becomes comments. */
export function renderLatex(document: Document): string {
  const first = document.find(({ kind }) => kind === 'table');
  // Without a break, LaTeX would set the tables side by side.
  const render = (block: DocumentBlock): string =>
    block.kind === 'table'
      ? `${block === first ? '' : '\\par\\bigskip\n'}${renderTable(block)}`
      : `% ${visible(block.text)}`;
  return `${document.map(render).join('\n')}\n`;
}

function renderTable({ head, textColumns, rows, grouped, captions = [] }: Table): string {
  const skipped = grouped ? 1 : 0;
  const span = (columns: number, text: string): string => `\\multicolumn{${columns}}{l}{${text}}`;
  const line = (cells: readonly string[]): string => {
    const escaped = cells.slice(skipped).map(escapeLatex);
    if (cells.length < head.length)
      escaped.push(span(head.length - cells.length + 1, escaped.pop() as string));
    return `${escaped.join(' & ')} \\\\`;
  };
  const body = rows.flatMap(({ cells }, index) => {
    const startsGroup = grouped && cells[0] !== rows[index - 1]?.cells[0];
    return startsGroup
      ? [`${span(head.length - 1, `\\textit{${escapeLatex(cells[0])}}`)} \\\\`, line(cells)]
      : [line(cells)];
  });
  const alignment = head
    .map((_, column) => (column < textColumns ? 'l' : 'r'))
    .slice(skipped)
    .join('');
  return [
    `\\begin{tabular}{${alignment}}`,
    '\\hline',
    line(head),
    '\\hline',
    ...body,
    '\\hline',
    ...captions.map((text) => `${span(head.length - skipped, `\\footnotesize ${escapeLatex(text)}`)} \\\\`),
    '\\end{tabular}',
  ].join('\n');
}
