import { createReadStream, realpathSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { toArray } from './collections.js';
import { InputError, messageOf, type Warn } from './errors.js';
import { FILE_START, LINE_BREAK, LineSplitter, type Position, positionAt } from './text.js';

const SYSTEM_ERROR_TEXTS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'is a folder, not a file',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EEXIST: 'is a file, not a folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied, or another program has it open',
  EBUSY: 'another program has it open',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would pass the limit on its size',
  EROFS: 'the file system is read-only',
  ENOSPC: 'no space is left on the device',
  Z_DATA_ERROR: 'its compressed data is damaged',
  Z_BUF_ERROR: 'its compressed data is cut short',
};

/** Gives the cause of a failed file operation in plain words. */
export function describeFileError(error: unknown): string {
  return SYSTEM_ERROR_TEXTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

const NOT_UTF_8 =
  'this is not UTF-8 text; save the file as UTF-8 (in Excel, as "CSV UTF-8"), or convert it with iconv -f ITS_ENCODING -t UTF-8';

const HEAD_LENGTH = 8192;
const CHUNK_BYTES = 1 << 16;
const MAX_LINE_LENGTH = 1 << 20;

/** A doubt is an ambiguity in a file, which is an error unless `--lenient` is given. Each field is a clause. */
export interface Doubt {
  /** The cause names the ambiguity, as in `this line could be a title or a row`. */
  readonly cause: string;
  /** The remedy is the flag or the edit that settles it, as in `remove it, or give --legend`. */
  readonly remedy: string;
  /** `assumed` says what the reader does under `--lenient`, as in `it is taken for a title`. */
  readonly assumed: string;
}

/** Throws, or warns through `assume` under `--lenient`. The cause must begin with the file's name. */
export function raiseDoubt({ cause, remedy, assumed }: Doubt, assume: Warn | undefined): void {
  if (assume === undefined) throw new FileError(`${cause}; ${remedy}. With --lenient, ${assumed}`);
  assume(`${cause}; ${assumed}`);
}

/** A source is an input file, gzipped or not. Every reader gets its content here, and makes its errors with `fault`. */
export class Source {
  /** Readers match ASCII signatures in this start of the file. Without a byte-order mark, each byte is one character. */
  head = '';
  private isGzipped = false;
  /** The size is in bytes, after decompression. */
  private size = 0;
  /** A pipe can be read only once, so its content is kept. */
  private piped: Buffer | undefined;

  private constructor(
    readonly file: string,
    private readonly assume: Warn | undefined,
  ) {}

  /** `assume` is given under `--lenient`, and is called with each doubt. Without it, a doubt is an error. */
  static async open(file: string, assume?: Warn): Promise<Source> {
    addInputFiles(file);
    const source = new Source(file, assume);
    await source.inspect().catch((error: unknown) => {
      throw source.explain(error);
    });
    return source;
  }

  /** The stem is the file's name without its folder or extensions. */
  get stem(): string {
    return basename(this.file).replace(/(?<=.)(\.osm(?=\.pbf))?\.[^.]*?(\.gz)?$/i, '');
  }

  async *chunks(): AsyncGenerator<Buffer> {
    const stored = this.piped
      ? Readable.from([this.piped])
      : createReadStream(this.file, { highWaterMark: CHUNK_BYTES });
    const gunzip = this.isGzipped
      ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
      : undefined;
    let total = 0;
    try {
      for await (const chunk of gunzip ?? stored) {
        total += chunk.length;
        if (gunzip && total > Math.max(MAX_UNCHECKED_BYTES, MAX_EXPANSION * gunzip.bytesWritten)) {
          throw this.fault(
            `expands over ${MAX_EXPANSION} times and past ${MAX_UNCHECKED_BYTES / 1e6} MB, the limit against compression bombs`,
          );
        }
        yield chunk;
      }
    } catch (error) {
      throw this.explain(error);
    }
  }

  async bytes(): Promise<Buffer> {
    this.checkLength();
    return Buffer.concat(await toArray(this.chunks()));
  }

  /** Yields the text in pieces, so the file may be of any size. */
  async *pieces(): AsyncGenerator<string> {
    // UTF-16 without a byte-order mark would pass for UTF-8 in which every other character is a NUL.
    if (/^[^\n]*\n?\0/.test(this.head)) throw this.fault(NOT_UTF_8, 1, 1);
    try {
      yield* this.decode({ fatal: true });
    } catch (error) {
      throw error instanceof TypeError ? await this.encodingFault() : error;
    }
  }

  async forEachLine(visit: (line: string, number: number) => void): Promise<void> {
    const splitter = new LineSplitter();
    let number = 0;
    for await (const piece of this.pieces()) {
      for (const line of splitter.push(piece)) visit(line, ++number);
      if (splitter.rest.length > MAX_LINE_LENGTH)
        throw this.fault(`the line is over the limit of ${MAX_LINE_LENGTH} characters`, number + 1);
    }
    visit(splitter.rest, number + 1);
  }

  async text(): Promise<string> {
    this.checkLength();
    let text = '';
    for await (const piece of this.pieces()) text += piece;
    return text;
  }

  /** Refuses a file, or a part of this length, that is too large to hold in memory. */
  checkLength(length = this.size): void {
    if (length > MAX_TEXT_BYTES)
      throw this.fault(`is over the limit of ${MAX_TEXT_BYTES / 1e6} MB for this format`);
  }

  async lines(): Promise<string[]> {
    return (await this.text()).split(LINE_BREAK);
  }

  /** Lines and columns count from 1. */
  fault(cause: string, line?: number, column?: number): FileError {
    return new FileError(
      `${[this.file, line, column].filter((part) => part !== undefined).join(':')}: ${cause}`,
    );
  }

  /** Raises a doubt at this place in the file. It returns only under `--lenient`. */
  doubt(doubt: Doubt, line?: number, column?: number): void {
    raiseDoubt({ ...doubt, cause: this.fault(doubt.cause, line, column).message }, this.assume);
  }

  /** Opens a file that this one refers to, with the same handling of doubts. */
  openLinked(file: string): Promise<Source> {
    return Source.open(file, this.assume);
  }

  private explain(error: unknown): FileError {
    return error instanceof FileError ? error : this.fault(describeFileError(error));
  }

  /** A file's bytes become text only here. */
  private async *decode(options: { fatal: boolean }): AsyncGenerator<string> {
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    for await (const chunk of this.chunks()) {
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8', options);
      yield decoder.decode(chunk, { stream: true });
    }
    yield decoder?.decode() ?? '';
  }

  /** The decoder does not say where it failed, so the file is read again, up to the first character that it replaces. */
  private async encodingFault(): Promise<FileError> {
    let position: Position = FILE_START;
    let rest = '';
    for await (const piece of this.decode({ fatal: false })) {
      const text = rest + piece;
      const bad = text.indexOf('\ufffd');
      // A carriage return at the very end may be half of a CRLF.
      rest = text.endsWith('\r') ? '\r' : '';
      const anchors = [{ ...position, offset: 0 }];
      position = positionAt({ text, anchors }, bad < 0 ? text.length - rest.length : bad);
      if (bad >= 0) break;
    }
    return this.fault(NOT_UTF_8, position.line, position.column);
  }

  private async inspect(): Promise<void> {
    const stats = await stat(this.file);
    if (stats.isCharacterDevice() && this.file !== '/dev/stdin') throw this.fault('is a device, not a file');
    if (!stats.isFile()) this.piped = await readFile(this.file);
    this.isGzipped = (await firstOf(this.chunks()))?.toString('hex', 0, 2) === '1f8b';

    // This pass keeps nothing, and finds a compression bomb before any reader spends time or memory on it.
    for await (const chunk of this.chunks()) {
      if (this.size === 0) this.head = legacyHookDecode(chunk, 'latin1').slice(0, HEAD_LENGTH);
      this.size += chunk.length;
    }
  }
}

async function firstOf<Item>(items: AsyncIterable<Item>): Promise<Item | undefined> {
  for await (const item of items) return item;
  return undefined;
}

/** A `FileError` is an input error that already names its file. */
export class FileError extends InputError {}

/** Adds the file's name to any input error that lacks one. */
export function inFile<Result>(source: Source, reading: Promise<Result>): Promise<Result> {
  return reading.catch((error: unknown) => {
    throw error instanceof InputError && !(error instanceof FileError) ? source.fault(error.message) : error;
  });
}

const MAX_DOUBTS = 5;

/** Raises doubts of one kind about one file. Under `--lenient` it reports only the first few, each once. */
export class DoubtLimiter {
  private readonly places = new Set<string>();

  constructor(private readonly source: Source) {}

  /** Once the limiter is full, a reader need not look for more doubts. */
  get isFull(): boolean {
    return this.places.size >= MAX_DOUBTS;
  }

  doubt(doubt: Doubt, line: number, column?: number): void {
    const place = `${line}:${column}`;
    if (this.isFull || this.places.has(place)) return;
    this.places.add(place);
    const assumed = this.isFull ? `${doubt.assumed}; any more like it are not listed` : doubt.assumed;
    this.source.doubt({ ...doubt, assumed }, line, column);
  }
}

const realPaths = new Set<string>();

export function addInputFiles(...files: readonly string[]): void {
  for (const file of files) realPaths.add(realPathOf(file));
  realPaths.delete('');
}

/** The library clears the list between runs, since one process may make many. */
export function clearInputFiles(): void {
  realPaths.clear();
}

export function requireNoInput(file: string): void {
  if (realPaths.has(realPathOf(file)))
    throw new InputError(
      `${file}: this command reads that file, so it will not replace it; choose another --out`,
    );
}

/** Returns an empty string for a pipe, or for a file that does not exist. */
function realPathOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return '';
  }
}

export const MAX_NESTING = 100;

/** This limit is for formats that are read whole, since a string cannot be much longer. */
export const MAX_TEXT_BYTES = 500e6;

/**
 * An empty map compresses as well as a decompression bomb, so only data past this size is held to
 * `MAX_EXPANSION`.
 */
export const MAX_UNCHECKED_BYTES = 150e6;

export const MAX_EXPANSION = 100;
