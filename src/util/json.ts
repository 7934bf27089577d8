// This file reads and writes JSON. It allows comments and trailing commas, and gives any fault a line and a column.
import { isDeepStrictEqual } from 'node:util';
import {
  getNodeValue,
  type Node,
  type ParseErrorCode,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { DataError, type DataPath, quote } from './errors.js';
import { type Doubt, DoubtLimiter, FileError, MAX_NESTING, type Source } from './source.js';
import { type Excerpt, FILE_START, type Position, positionAt } from './text.js';

const LENIENT = { allowTrailingComma: true };

export function looksLikeJson(head: string): boolean {
  // A matrix may begin with a comment too, so the text after the comment decides.
  return /^\s*([[{]|\/\*)/.test(head.replace(/^(\s*\/\/.*[\r\n])+/, ''));
}

/** A batch's place in the file's top object gives its errors their full path. */
interface BatchPlace {
  readonly key: string;
  /** This many items of the list come before the batch. */
  readonly firstIndex: number;
}

/** A document is a parsed JSON file, or a batch of one. It can give the line and column of any value. */
export class JsonDocument {
  readonly value: unknown;

  constructor(
    private readonly source: Source,
    private readonly excerpt: Excerpt,
    private readonly doubts: DoubtLimiter,
    private readonly batchPlace?: BatchPlace,
  ) {
    const { keys, isClosed } = this.scan();
    // `JSON.parse` would build all of a truncated file before refusing it.
    if (!isClosed) checkSyntax(source, excerpt);
    this.value = this.parse();
    // Both parsers keep only the last value of a repeated key. Counting keys is much cheaper than searching for
    // repeats.
    if (!doubts.isFull && countKeys(this.value) !== keys) this.findRepeatedKeys(this.tree());
  }

  static async read(source: Source, doubts = new DoubtLimiter(source)): Promise<JsonDocument> {
    return new JsonDocument(source, { text: await source.text(), anchors: [FILE_START] }, doubts);
  }

  /** A document is whole if no batch was split from it. */
  get isWhole(): boolean {
    return this.excerpt.anchors.length === 1;
  }

  /** Runs `interpret` on the value, giving each `DataError` its place in the file. */
  interpret<Result>(interpret: (value: unknown) => Result): Result {
    try {
      return interpret(this.value);
    } catch (error) {
      throw error instanceof DataError ? this.locate(error) : error;
    }
  }

  locate(error: DataError): FileError {
    const { message } = new DataError(this.pathInFile(error.path), error.reason);
    return faultAt(this.source, this.excerpt, this.offsetOf([...error.path, ...error.detail]), message);
  }

  /** Raises a doubt at the value that `path` leads to. */
  doubt(doubt: Doubt, path: DataPath): void {
    const { line, column } = positionAt(this.excerpt, this.offsetOf(path));
    this.source.doubt(doubt, line, column);
  }

  /** Raises a doubt about a key of this batch that an earlier batch had with another value. */
  doubtRepeat(key: string): void {
    if (!this.doubts.isFull) this.doubtKeyAt(key, childOf(this.tree(), key)?.parent?.offset ?? 0);
  }

  /** Counts the keys, and refuses deep nesting before it can overflow the stack of a recursive parser. */
  private scan(): { keys: number; isClosed: boolean } {
    const { text } = this.excerpt;
    const scanner = new JsonScanner();
    let keys = 0;
    let depth = 0;
    for (
      let at = scanner.nextPunctuation(text, 0);
      at < text.length;
      at = scanner.nextPunctuation(text, at + 1)
    ) {
      const punctuation = text[at];
      if (punctuation === ':') keys++;
      else if (punctuation === ']' || punctuation === '}') depth = Math.max(0, depth - 1);
      else if (punctuation !== ',' && ++depth > MAX_NESTING)
        throw faultAt(this.source, this.excerpt, at, `nested over the limit of ${MAX_NESTING} levels`);
    }
    return { keys, isClosed: depth === 0 };
  }

  private parse(): unknown {
    try {
      return JSON.parse(this.excerpt.text);
    } catch {
      // The lenient parser is much slower, so it gets only the text that `JSON.parse` refuses.
      checkSyntax(this.source, this.excerpt);
      return parse(this.excerpt.text, [], LENIENT);
    }
  }

  private tree(): Node {
    return parseTree(this.excerpt.text, [], LENIENT) as Node;
  }

  /** A key that is repeated with the same value loses nothing. */
  private findRepeatedKeys({ type, children = [], parent }: Node): void {
    // Members of the top object may differ in what was cut out of them.
    const mayBeCut = parent === undefined && !this.isWhole;
    const values = new Map<string, Node>();
    for (const child of children) {
      if (type === 'object') {
        const [{ value: key }, value] = child.children as Node[];
        const earlier = values.get(key);
        if (earlier && ((mayBeCut && value.children) || !haveSameValue(earlier, value)))
          this.doubtKeyAt(key, child.offset);
        values.set(key, value);
      }
      if (child.children) this.findRepeatedKeys(child);
    }
  }

  private doubtKeyAt(key: string, offset: number): void {
    if (this.doubts.isFull) return;
    const { line, column } = positionAt(this.excerpt, offset);
    const doubt = {
      cause: `the key ${quote(key)} is repeated in its object`,
      remedy: 'remove or rename one of the two, or join their values',
      assumed: 'only the last counts',
    };
    this.doubts.doubt(doubt, line, column);
  }

  private pathInFile(path: DataPath): DataPath {
    if (this.batchPlace === undefined) return path;
    const { key, firstIndex } = this.batchPlace;
    return [
      key,
      ...path.map((step, level) => (level === 0 && typeof step === 'number' ? firstIndex + step : step)),
    ];
  }

  /** Returns the offset of the value at `path`, or of its nearest ancestor if the value is missing. */
  private offsetOf(path: DataPath): number {
    let node = this.tree();
    for (const step of path) {
      const child = childOf(node, step);
      if (child === undefined) break;
      node = child;
    }
    return node.offset;
  }
}

/** Throws the first syntax error in the text, without building any value. */
export function checkSyntax(source: Source, excerpt: Excerpt): void {
  const onError = (code: ParseErrorCode, offset: number): never => {
    const cause = printParseErrorCode(code).replace(/(?<=.)[A-Z]/g, ' $&');
    throw faultAt(source, excerpt, offset, `not valid JSON: ${cause.toLowerCase()}`);
  };
  visit(excerpt.text, { onError }, LENIENT);
}

export class JsonError extends FileError {
  constructor(
    message: string,
    readonly position: Position,
  ) {
    super(message);
  }
}

function faultAt(source: Source, excerpt: Excerpt, offset: number, cause: string): JsonError {
  const position = positionAt(excerpt, offset);
  return new JsonError(source.fault(cause, position.line, position.column).message, position);
}

/** Where a key is repeated this returns the last member, since the parsers keep that value. */
function childOf({ type, children }: Node, step: string | number): Node | undefined {
  if (typeof step === 'number') return type === 'array' ? children?.[step] : undefined;
  return type === 'object'
    ? children?.findLast((member) => member.children?.[0].value === step)?.children?.[1]
    : undefined;
}

function haveSameValue(one: Node, other: Node): boolean {
  return isDeepStrictEqual(getNodeValue(one), getNodeValue(other));
}

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  let count = items === value ? 0 : items.length;
  for (const item of items) if (typeof item === 'object') count += countKeys(item);
  return count;
}

/** Writes one item on each line down to `depth`, and compact JSON below it, so a file is short and still diffs well. */
export function formatJson(value: unknown, depth: number): string {
  const format = (item: unknown, levels: number, indent: string): string => {
    if (levels === 0 || typeof item !== 'object' || item === null) return JSON.stringify(item);
    const inner = `${indent}  `;
    const lines = Array.isArray(item)
      ? item.map((element) => format(element, levels - 1, inner))
      : Object.entries(item)
          .filter(([, member]) => member !== undefined)
          .map(([key, member]) => `${JSON.stringify(key)}: ${format(member, levels - 1, inner)}`);
    const [open, close] = Array.isArray(item) ? '[]' : '{}';
    return lines.length === 0
      ? open + close
      : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  };
  return `${format(value, depth, '')}\n`;
}

type Mode = 'code' | 'string' | 'escape' | 'slash' | 'line comment' | 'block comment' | 'star';

/** The scanner skips most characters by this table of character codes alone. */
const IS_SPECIAL = Uint8Array.from({ length: 0x80 }, (_, code) =>
  Number('"\\/,:[]{}\n'.includes(String.fromCharCode(code))),
);

/** Follows strings and comments just far enough to find JSON's punctuation, in text that may come in pieces. */
export class JsonScanner {
  private mode: Mode = 'code';

  /** Returns the offset of the next bracket, comma or colon outside strings and comments, or else the piece's length. */
  nextPunctuation(piece: string, from: number): number {
    let { mode } = this;
    let at = from;
    for (; at < piece.length; at++) {
      const code = piece.charCodeAt(at);
      if ((mode === 'code' || mode === 'string') && (code >= 0x80 || IS_SPECIAL[code] === 0)) continue;
      const character = piece[at];
      if (mode !== 'code') mode = modeAfter(mode, character);
      else if (character === '"') mode = 'string';
      else if (character === '/') mode = 'slash';
      else if (character !== '\n' && character !== '\\') break;
    }
    this.mode = mode;
    return at;
  }
}

function modeAfter(mode: Exclude<Mode, 'code'>, character: string): Mode {
  switch (mode) {
    case 'string':
      return character === '"' || character === '\n' ? 'code' : character === '\\' ? 'escape' : mode;
    case 'escape':
      return 'string';
    case 'slash':
      return character === '*' ? 'block comment' : 'line comment';
    case 'line comment':
      return character === '\n' || character === '\r' ? 'code' : mode;
    case 'block comment':
    case 'star':
      return character === '*' ? 'star' : mode === 'star' && character === '/' ? 'code' : 'block comment';
  }
}

type Items<Item> = Iterable<Item> | AsyncIterable<Item>;

/** Yields the text of `formatJson(members, 2)` in pieces. A member that is iterable is written as a list. */
export async function* streamJson(members: Record<string, unknown>): AsyncGenerator<string> {
  let lead = '{';
  for (const [key, value] of Object.entries(members)) {
    yield `${lead}\n  ${JSON.stringify(key)}: `;
    lead = ',';
    if (isList(value)) yield* streamLines(value, (item) => JSON.stringify(item), '[]', '  ');
    else yield formatJson(value, 1).trimEnd().replaceAll('\n', '\n  ');
  }
  yield '\n}\n';
}

/** Yields a list or an object with one item on each line. */
export async function* streamLines<Item>(
  items: Items<Item>,
  toLine: (item: Item) => string,
  [open, close]: '[]' | '{}',
  indent = '',
): AsyncGenerator<string> {
  let lead = open;
  for await (const item of items) {
    yield `${lead}\n${indent}  ${toLine(item)}`;
    lead = ',';
  }
  yield lead === open ? open + close : `\n${indent}${close}`;
}

function isList(value: unknown): value is Items<unknown> {
  return (
    typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value)
  );
}
