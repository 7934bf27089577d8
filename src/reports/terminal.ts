import { Chalk, type ChalkInstance } from 'chalk';
import CliTable from 'cli-table3';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import {
  type Document,
  type DocumentBlock,
  type Table,
  type TableRow,
  type Tone,
  visible,
} from './document.js';

const WIDTH = 100;
const MIN_TEXT_WIDTH = 10;
const BORDERS = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
]
  .concat(['left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'])
  .map((part) => [part, '']);

export function renderTerminal(document: Document, colour: boolean): string {
  const chalk = new Chalk({ level: colour ? 1 : 0 });
  const render = (block: DocumentBlock): string => {
    if (block.kind === 'table') return renderTable(block, chalk);
    const wrapped = wrapAnsi(visible(block.text), WIDTH, { hard: true });
    return block.kind === 'heading' ? chalk.bold(wrapped) : paint(wrapped, block.tone, chalk);
  };
  const gapBefore = (block: DocumentBlock, index: number): string =>
    index > 0 && (block.kind !== 'text' || document[index - 1].kind === 'table') ? '\n' : '';
  return document.map((block, index) => `${gapBefore(block, index)}${render(block)}\n`).join('');
}

function paint(text: string, tone: Tone | undefined, chalk: ChalkInstance): string {
  return tone === undefined ? text : { good: chalk.green, bad: chalk.red, quiet: chalk.dim }[tone](text);
}

function renderTable(table: Table, chalk: ChalkInstance): string {
  const skipped = table.grouped ? 1 : 0;
  const textColumns = table.textColumns - skipped;
  const head = table.head.slice(skipped).map(visible);
  const bodyOf = ({ cells }: TableRow): string[] =>
    cells.slice(skipped).map((cell, column) => (table.grouped && column === 0 ? ' ' : '') + visible(cell));
  const { widths, gap } = fitColumns([head, ...table.rows.map(bodyOf)], table.isUncut ? 0 : textColumns);
  const fullWidth = widths.reduce((sum, width) => sum + width + gap, -gap);

  // Each line is a table of its own, since cli-table3 takes quadratic time over its rows.
  const line = (cells: string[]): string => {
    const spare = widths.slice(cells.length).reduce((sum, width) => sum + width + gap, 0);
    const layout = new CliTable({
      chars: { ...Object.fromEntries(BORDERS), middle: ' '.repeat(gap) },
      style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
      colWidths: cells.map((_, column) => widths[column] + (column === cells.length - 1 ? spare : 0)),
      colAligns: cells.map((_, column) =>
        column < textColumns || (spare > 0 && column === cells.length - 1) ? 'left' : 'right',
      ),
    });
    layout.push(cells);
    return layout.toString().trimEnd();
  };
  const lines = [chalk.bold(line(head)), chalk.dim('─'.repeat(fullWidth))];
  table.rows.forEach((row, index) => {
    if (table.grouped && row.cells[0] !== table.rows[index - 1]?.cells[0]) {
      lines.push(chalk.cyan(wrapAnsi(visible(row.cells[0]), WIDTH, { hard: true })));
    }
    const cells = bodyOf(row);
    // A quiet line gives a reason that is said nowhere else, so the reason is wrapped and not cut.
    const isReason = row.tone === 'quiet' && cells.length === 2 && widths.length > 2;
    const padding = ' '.repeat(Math.max(0, widths[0] - stringWidth(cells[0])) + gap);
    const whole = isReason
      ? wrapAnsi(cells.join(padding), Math.max(WIDTH, fullWidth), { hard: true, trim: false })
      : line(cells);
    lines.push(paint(whole, row.tone, chalk));
  });
  return lines.join('\n');
}

/** Narrows the gaps, then the widest text, until the table fits. Figures are never cut. */
function fitColumns(rows: readonly string[][], textColumns: number): { widths: number[]; gap: number } {
  const widths = rows[0].map(() => 1);
  for (const cells of rows) {
    const measured = cells.length < widths.length ? cells.slice(0, -1) : cells;
    measured.forEach((cell, column) => {
      widths[column] = Math.max(
        widths[column],
        textColumns > 0 ? Math.min(WIDTH, stringWidth(cell)) : stringWidth(cell),
      );
    });
  }
  const excess = (gap: number): number => widths.reduce((sum, width) => sum + width + gap, -gap) - WIDTH;
  const gap = excess(2) > 0 ? 1 : 2;
  while (excess(gap) > 0) {
    const widest = Math.max(...widths.slice(0, textColumns));
    if (widest <= MIN_TEXT_WIDTH) break;
    widths[widths.indexOf(widest)]--;
  }
  return { widths, gap };
}
