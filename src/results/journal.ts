import {
  appendFileSync,
  closeSync,
  copyFileSync,
  createReadStream,
  existsSync,
  fstatSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { DataError, InputError } from '../util/errors.js';
import { describeFileError } from '../util/source.js';
import { LineSplitter } from '../util/text.js';
import { isSystemError } from '../util/write.js';
import { type JournalEntry, parseEntry, type Replay, replay } from './entries.js';
import { secretIdsIn } from './format-1.js';

export const JOURNAL_FILE = 'journal.jsonl';

const NEWLINE = 0x0a;
const DAMAGED_HEADER =
  'its first line, which says what was run, is damaged; start the run again with --force';

/**
 * A journal holds a run's entries, one on each line. It is only appended to, and each append is flushed to the disk,
 * so a kill or a power cut can damage only its last lines.
 */
export class Journal {
  readonly file: string;

  /** `length` counts the bytes of whole lines. Later bytes were cut short or written since, and are not read. */
  private constructor(
    readonly folder: string,
    private length: number,
  ) {
    this.file = join(folder, JOURNAL_FILE);
  }

  static create(folder: string): Journal {
    writeFileSync(join(folder, JOURNAL_FILE), '');
    return new Journal(folder, 0);
  }

  static open(folder: string): Journal {
    const file = join(folder, JOURNAL_FILE);
    try {
      return new Journal(folder, lengthOfWholeLines(file));
    } catch (error) {
      throw new InputError(`${file}: ${describeFileError(error)}`);
    }
  }

  /** If the append throws, none of the entries counts as written, and the caller may append them again. */
  append(entries: readonly JournalEntry[]): void {
    const bytes = Buffer.concat(entries.map((entry) => Buffer.from(`${JSON.stringify(entry)}\n`)));
    truncateSync(this.file, this.length);
    appendFileSync(this.file, bytes, { flush: true });
    this.length += bytes.length;
  }

  copyTo(folder: string): Journal {
    copyFileSync(this.file, join(folder, JOURNAL_FILE));
    return new Journal(folder, this.length);
  }

  /**
   * Rebuilds the run, with `unsaved` after the journal's own entries. A damaged line is skipped, unless it is the
   * header.
   */
  async replay(unsaved: readonly JournalEntry[] = []): Promise<Replay & { damagedLines: number[] }> {
    const { file, length } = this;
    const damaged = new Set<number>();
    async function* entries(): AsyncGenerator<JournalEntry> {
      let number = 0;
      let secretIds: string[] | undefined;
      for await (const line of linesOf(file, length)) {
        number++;
        let entry: JournalEntry;
        try {
          const value = JSON.parse(line);
          secretIds ??= secretIdsIn(value?.header);
          entry = parseEntry(value, secretIds);
        } catch (error) {
          if (number === 1) throw error instanceof SyntaxError ? new DataError([], DAMAGED_HEADER) : error;
          damaged.add(number);
          continue;
        }
        yield entry;
      }
      yield* unsaved;
    }
    const replayed = await replay(entries).catch((error: unknown) => {
      throw error instanceof DataError || isSystemError(error)
        ? new InputError(`${file}: ${describeFileError(error)}`)
        : error;
    });
    return { ...replayed, damagedLines: [...damaged] };
  }

  describeDamage(lines: readonly number[]): string {
    const more = lines.length > 1 ? `, as are ${lines.length - 1} more` : '';
    return `${this.file}:${lines[0]}: this line is damaged${more}`;
  }
}

async function* linesOf(file: string, length: number): AsyncGenerator<string> {
  if (length === 0) return;
  const splitter = new LineSplitter();
  for await (const piece of createReadStream(file, { encoding: 'utf8', end: length - 1 }))
    yield* splitter.push(piece);
}

function lengthOfWholeLines(file: string): number {
  const descriptor = openSync(file, 'r');
  try {
    const block = Buffer.alloc(1 << 16);
    for (let end = fstatSync(descriptor).size; end > 0; end -= block.length) {
      const start = Math.max(0, end - block.length);
      const last = block.subarray(0, readSync(descriptor, block, 0, end - start, start)).lastIndexOf(NEWLINE);
      if (last >= 0) return start + last + 1;
    }
    return 0;
  } finally {
    closeSync(descriptor);
  }
}

// When its own disk is full, a journal moves to a fallback folder under the system's temporary folder. It leaves a
// marker behind: an empty file, which a full disk usually still has room for, that is named after the fallback folder.

const MARKER_PREFIX = 'moved-to-';
const FALLBACK_PREFIX = 'petwars-bench-';

export function makeFallbackFolder(): string {
  return mkdtempSync(join(tmpdir(), FALLBACK_PREFIX));
}

export function leaveMarker(folder: string, fallback: string): void {
  try {
    writeFileSync(markerFile(folder, fallback), '');
  } catch (error) {
    // Without a marker, the run's messages still say where the journal went.
    if (!isSystemError(error)) throw error;
  }
}

export function isMarker(name: string): boolean {
  return name.startsWith(MARKER_PREFIX + FALLBACK_PREFIX);
}

export function hasMovedTo(folder: string, fallback: string): boolean {
  return existsSync(markerFile(folder, fallback));
}

/** Returns the fallback folder that this folder's journal moved to, if that still holds a journal. */
export function fallbackFolderOf(folder: string): string | undefined {
  return readdirSync(folder)
    .filter(isMarker)
    .map((name) => join(tmpdir(), name.slice(MARKER_PREFIX.length)))
    .find((fallback) => existsSync(join(fallback, JOURNAL_FILE)));
}

function markerFile(folder: string, fallback: string): string {
  return join(folder, MARKER_PREFIX + basename(fallback));
}
