// This file reads a JSON object whose lists are too long to hold in memory, by cutting them into batches for
// `JSON.parse`. Streaming parsers are slower: on 30 MB of edges and on 36 MB of rows, `stream-json` took 2.2 times the
// CPU time, and `@streamparser/json` 1.6 and 2.2 times.

import { parse } from 'jsonc-parser';
import { getOrCreate } from './collections.js';
import { checkSyntax, JsonDocument, JsonError, JsonScanner } from './json.js';
import { DoubtLimiter, MAX_NESTING, type Source } from './source.js';
import { type Excerpt, FILE_START, isAfter, type Position, positionAt } from './text.js';

/** A batch is short enough that its parsed values are collected in V8's young generation. */
const BATCH_LENGTH = 1 << 16;

export class BatchedJson {
  private constructor(
    private readonly source: Source,
    private readonly doubts: DoubtLimiter,
    private readonly batchesByKey: ReadonlyMap<string, readonly Batch[]>,
    /** This document is the file with only the first items of each long list or object. */
    readonly rest: JsonDocument,
  ) {}

  static async read(source: Source, options: Partial<BatchOptions> = {}): Promise<BatchedJson> {
    const { rest, batches, batchesByKey } = await JsonSplitter.read(source, {
      batchLength: BATCH_LENGTH,
      ...options,
    });
    const doubts = new DoubtLimiter(source);
    try {
      return new BatchedJson(source, doubts, batchesByKey, new JsonDocument(source, rest, doubts));
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      // A missing bracket or quote spoils all that follows it, so only the first error in the file is reported.
      const earlier = batches.filter(({ position }) => !isAfter(position, error.position));
      for await (const batch of readBatches(source, earlier)) checkSyntax(source, batch);
      throw error;
    }
  }

  /** Yields the items of a member that follow those in `rest`. Each batch is a list or an object of its own. */
  async *batches(key: string): AsyncGenerator<JsonDocument> {
    let firstIndex = itemCount((this.rest.value as Record<string, unknown>)[key]);
    for await (const batch of readBatches(this.source, this.batchesByKey.get(key) ?? [])) {
      const document = new JsonDocument(this.source, batch, this.doubts, { key, firstIndex });
      firstIndex += itemCount(document.value);
      yield document;
    }
  }

  /** Parses the whole file, for a format that turns out not to be read in batches. */
  async whole(): Promise<JsonDocument> {
    return this.rest.isWhole ? this.rest : JsonDocument.read(this.source, this.doubts);
  }
}

function itemCount(value: unknown): number {
  return Array.isArray(value) ? value.length : 0;
}

export interface BatchOptions {
  /** Only the member with this key is split. Without a key, any member may be. */
  readonly key?: string;
  /** A batch ends with the first list or object that takes it past this many characters. */
  readonly batchLength: number;
}

/** A batch is a range of the file's text, with the brackets that make that range valid JSON. */
export interface Batch {
  readonly position: Position;
  readonly start: number;
  readonly end: number;
  readonly opener: string;
  /** The last batch has an empty closer, since its range includes the file's own bracket. */
  readonly closer: string;
}

/** Splits the long lists and objects in a file's top object into batches. The first items of each stay in `rest`. */
class JsonSplitter {
  readonly rest = { text: '', anchors: [FILE_START] };
  readonly batches: Batch[] = [];
  /** Where a key is repeated, only the batches of its last member are kept. */
  readonly batchesByKey = new Map<string, Batch[]>();
  private readonly scanner = new JsonScanner();
  /** Incoming text is added to this part: either `rest`, or a batch, whose text is kept only to count its lines. */
  private part = this.rest;
  /** The current batch began at this offset in the file's text; before the first batch, the member did. */
  private start = 0;
  private key: string | undefined;
  private opener = '';
  private depth = 0;
  private lastPunctuation = '';
  /** This holds the text of earlier pieces since the last punctuation. */
  private carried = '';
  private pieceStart = 0;

  private constructor(
    private readonly source: Source,
    private readonly options: BatchOptions,
  ) {}

  static async read(source: Source, options: BatchOptions): Promise<JsonSplitter> {
    const splitter = new JsonSplitter(source, options);
    for await (const piece of source.pieces()) splitter.split(piece);
    // A truncated file may end inside a batch, and parsing that batch reports the error.
    const { part, rest, pieceStart } = splitter;
    if (part !== rest) splitter.returnToRest(pieceStart, positionAt(part, part.text.length));
    return splitter;
  }

  private split(piece: string): void {
    const { scanner, pieceStart } = this;
    let taken = 0;
    const takeUpTo = (end: number): Position => {
      this.part.text += piece.slice(taken, end);
      taken = end;
      return positionAt(this.part, this.part.text.length);
    };
    let from = 0;
    for (
      let at = scanner.nextPunctuation(piece, 0);
      at < piece.length;
      at = scanner.nextPunctuation(piece, from)
    ) {
      const punctuation = piece[at];
      if (punctuation === '[' || punctuation === '{') {
        if (++this.depth > MAX_NESTING) {
          const { line, column } = takeUpTo(at);
          throw this.source.fault(`nested over the limit of ${MAX_NESTING} levels`, line, column);
        }
        if (this.depth === 2) {
          this.opener = punctuation;
          this.start = pieceStart + at;
        }
      } else if (punctuation === ']' || punctuation === '}') {
        this.depth = Math.max(0, this.depth - 1);
        if (this.depth === 1 && this.part !== this.rest)
          this.returnToRest(pieceStart + at + 1, takeUpTo(at + 1));
      } else if (punctuation === ':') {
        if (this.depth === 1) this.beginMember(this.carried + piece.slice(from, at));
      } else if (this.depth === 2 && this.maySplitAt(pieceStart + at)) {
        this.beginBatch(pieceStart + at, takeUpTo(at));
        taken++;
      }
      this.lastPunctuation = punctuation;
      this.carried = '';
      from = at + 1;
    }
    this.part.text += piece.slice(taken);
    this.carried += piece.slice(from);
    this.pieceStart += piece.length;
    this.source.checkLength(this.part.text.length + (this.part === this.rest ? 0 : this.rest.text.length));
  }

  /** `keyText` may have comments and escapes. */
  private beginMember(keyText: string): void {
    this.key = String(parse(keyText));
    this.batchesByKey.delete(this.key);
  }

  /** A split falls only on a comma after a list or object, so a doubled comma is never taken for a trailing one. */
  private maySplitAt(comma: number): boolean {
    const { key, lastPunctuation, options } = this;
    if (comma - this.start < options.batchLength || (lastPunctuation !== ']' && lastPunctuation !== '}'))
      return false;
    return key !== undefined && (options.key ?? key) === key;
  }

  private beginBatch(comma: number, { line, column }: Position): void {
    const closer = this.opener === '[' ? ']' : '}';
    if (this.part === this.rest) this.rest.text += closer;
    this.endBatch(comma, closer);
    this.part = { text: '', anchors: [{ offset: 0, line, column: column + 1 }] };
    this.start = comma + 1;
  }

  private returnToRest(end: number, position: Position): void {
    this.endBatch(end, '');
    this.rest.anchors.push({ offset: this.rest.text.length, ...position });
    this.part = this.rest;
  }

  private endBatch(end: number, closer: string): void {
    if (this.part === this.rest) return;
    const batch = { position: this.part.anchors[0], start: this.start, end, opener: this.opener, closer };
    this.batches.push(batch);
    getOrCreate(this.batchesByKey, this.key as string, () => []).push(batch);
  }
}

/** Reads the file again for the text of these batches, which must be in file order. */
async function* readBatches(source: Source, batches: readonly Batch[]): AsyncGenerator<Excerpt> {
  if (batches.length === 0) return;
  let next = 0;
  let pieceStart = 0;
  let text = '';
  for await (const piece of source.pieces()) {
    for (; next < batches.length; next++) {
      const { position, start, end, opener, closer } = batches[next];
      text += piece.slice(Math.max(0, start - pieceStart), end - pieceStart);
      if (end > pieceStart + piece.length) break;
      yield { text: opener + text + closer, anchors: [{ ...position, offset: 1 }] };
      text = '';
    }
    if (next === batches.length) return;
    pieceStart += piece.length;
  }
  throw source.fault('changed while it was being read');
}
