import { type Document, type DocumentBlock, type Table, visible } from './document.js';

export function renderMarkdown(document: Document): string {
  const render = (block: DocumentBlock): string => {
    if (block.kind === 'table') return renderTable(block);
    // At the start of a line, these characters would begin a list or underline a heading.
    const text = escapeMarkdown(block.text).replace(/^\s*(\d*)([-+=]|(?<=\d)[.)](?= ))/, '$1\\$2');
    return block.kind === 'heading' ? `### ${text}` : text;
  };
  return `${document.map(render).join('\n\n')}\n`;
}

function renderTable({ head, textColumns, rows }: Table): string {
  const line = (cells: readonly string[]): string => markdownLine(cells, head.length);
  const rule = `| ${head.map((_, column) => (column < textColumns ? '---' : '--:')).join(' | ')} |`;
  return [line(head), rule, ...rows.map(({ cells }) => line(cells))].join('\n');
}

export function markdownLine(cells: readonly string[], columns: number): string {
  return `| ${Array.from({ length: columns }, (_, column) => escapeMarkdown(cells[column] ?? '')).join(' | ')} |`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** An underscore inside a word and a pair such as [1,8] mean nothing to Markdown, so they stay readable. */
function escapeMarkdown(text: string): string {
  return visible(text)
    .replace(/\[[-\d.,]+\](?![(:[])|(?<=[a-z\d])_(?=[a-z\d])|([\\`*_[\]|~$#])/gi, (match, special) =>
      special ? `\\${special}` : match,
    )
    .replace(/[&<>]/g, (character) => ENTITIES[character]);
}
