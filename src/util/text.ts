// This file splits text into lines, and finds the line and column of an offset.

export const LINE_BREAK = /\r\n?|\n/;

/**
 * Splits text that arrives in pieces at LF, CRLF and CR. `node:readline` is as fast, but under Node 24 it also splits at
 * U+2028, which JSON leaves unescaped in a name. `split2` took 200 times the CPU time on a line of 20 MB.
 */
export class LineSplitter {
  /** This is the text after the last line break so far. */
  rest = '';
  private endedInCr = false;

  /** Returns the lines that this piece completes. */
  push(piece: string): string[] {
    if (piece === '') return [];
    // A CRLF may lie across two pieces.
    const lines = (this.endedInCr && piece[0] === '\n' ? piece.slice(1) : piece).split(LINE_BREAK);
    this.endedInCr = piece.endsWith('\r');
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop() as string;
    return lines;
  }
}

/** Lines and columns count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** From `offset` on, an excerpt's text is the file's from this position. */
export interface Anchor extends Position {
  readonly offset: number;
}

export const FILE_START: Anchor = { offset: 0, line: 1, column: 1 };

/** An excerpt is text joined from ranges of a file. Its anchors say where each range began. */
export interface Excerpt {
  readonly text: string;
  readonly anchors: readonly Anchor[];
}

export function positionAt({ text, anchors }: Excerpt, offset: number): Position {
  const anchor = anchors.findLast((candidate) => candidate.offset <= offset) ?? anchors[0];
  // The lines are counted and not split, since there may be tens of millions.
  const lineBreak = new RegExp(LINE_BREAK, 'g');
  lineBreak.lastIndex = anchor.offset;
  let { line } = anchor;
  let lineStart = anchor.offset - anchor.column + 1;
  while (lineBreak.test(text) && lineBreak.lastIndex <= offset) {
    line++;
    lineStart = lineBreak.lastIndex;
  }
  return { line, column: offset - lineStart + 1 };
}

export function isAfter(one: Position, other: Position): boolean {
  return one.line === other.line ? one.column > other.column : one.line > other.line;
}
