/** A document is what a report says, apart from how it looks. Its strings are plain text, which renderers escape. */
export type Document = readonly DocumentBlock[];

export type DocumentBlock = Paragraph | Table;

export type Tone = 'good' | 'bad' | 'quiet';

export interface Paragraph {
  readonly kind: 'heading' | 'text';
  readonly text: string;
  readonly tone?: Tone;
}

export interface Table {
  readonly kind: 'table';
  readonly head: readonly string[];
  /** This many columns, from the left, hold text; the rest hold figures. */
  readonly textColumns: number;
  readonly rows: readonly TableRow[];
  /** Where width is scarce, the first column becomes a line above its rows. */
  readonly grouped?: boolean;
  /** The table's text is never cut, even if the table is then wider than the terminal. */
  readonly isUncut?: boolean;
  /** Captions say what the figures are, and whose. Only LaTeX shows them, since it drops the text round a table that says the same. */
  readonly captions?: readonly string[];
}

export interface TableRow {
  /** With fewer cells than columns, the last one runs across the rest. */
  readonly cells: readonly string[];
  readonly tone?: Tone;
}

export const heading = (text: string): Paragraph => ({ kind: 'heading', text });
export const text = (text: string, tone?: Tone): Paragraph => ({ kind: 'text', text, tone });

/** Spells out control characters, which could move a terminal's cursor, break a line or reorder text. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const escaped = JSON.stringify(character).slice(1, -1);
    return escaped === character ? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}` : escaped;
  });
}

/** The result is safe in HTML and SVG, as text or in an attribute. */
export function escapeMarkup(text: string): string {
  return visible(text).replace(/[&<>"'\ufffe\uffff]/g, (character) =>
    character > '\uff00' ? '\ufffd' : `&#${character.charCodeAt(0)};`,
  );
}
