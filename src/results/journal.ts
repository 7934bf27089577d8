import {
  appendFileSync,
  closeSync,
  copyFileSync,
  createReadStream,
  fstatSync,
  openSync,
  readSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileFault } from '../formats/source.js';
import { isSystemError } from '../formats/write.js';
import { DataError, InputError } from '../model/errors.js';
import { type Entry, parseEntry, type Replay, replay } from './entries.js';
import { idsFromCommands, withoutIds } from './stored-commands.js';

export const JOURNAL = 'journal.jsonl';

const NEWLINE = 0x0a;

/** A run's entries, a line each. It is only ever added to, and is flushed to the disk, so a kill or a power cut can spoil no more than its last lines. */
export class Journal {
  readonly file: string;

  /** `length` is that of its whole lines. Anything beyond was cut short, or has been written since, and is not read. */
  private constructor(
    readonly folder: string,
    private length: number,
  ) {
    this.file = join(folder, JOURNAL);
  }

  static create(folder: string): Journal {
    writeFileSync(join(folder, JOURNAL), '');
    return new Journal(folder, 0);
  }

  static open(folder: string): Journal {
    const file = join(folder, JOURNAL);
    try {
      return new Journal(folder, lengthOfWholeLines(file));
    } catch (error) {
      throw new InputError(`${file}: ${fileFault(error)}`);
    }
  }

  /** If it throws, none of the entries counts as written, and they may be offered again. */
  append(entries: readonly Entry[]): void {
    const bytes = Buffer.concat(entries.map((entry) => Buffer.from(`${JSON.stringify(entry)}\n`)));
    truncateSync(this.file, this.length);
    appendFileSync(this.file, bytes, { flush: true });
    this.length += bytes.length;
  }

  copyTo(folder: string): Journal {
    copyFileSync(this.file, join(folder, JOURNAL));
    return new Journal(folder, this.length);
  }

  /** The run that it holds, with `unsaved` entries after its own. A line that cannot be read is passed over, unless it is the header. */
  async replay(unsaved: readonly Entry[] = []): Promise<Replay & { damagedLines: number[] }> {
    const { file, length } = this;
    const damaged = new Set<number>();
    async function* entries(): AsyncGenerator<Entry> {
      let number = 0;
      let ids: string[] | undefined;
      for await (const line of linesOf(file, length)) {
        const entry = readLine(line, ++number === 1);
        ids ??= idsFromCommands(JSON.parse(line).header);
        if (entry === undefined) damaged.add(number);
        else yield withoutIds(entry, ids);
      }
      yield* unsaved;
    }
    const replayed = await replay(entries).catch((error: unknown) => {
      throw error instanceof DataError || isSystemError(error)
        ? new InputError(`${file}: ${fileFault(error)}`)
        : error;
    });
    return { ...replayed, damagedLines: [...damaged] };
  }

  describeDamage(lines: readonly number[]): string {
    const more = lines.length > 1 ? `, as are ${lines.length - 1} more` : '';
    return `${this.file}:${lines[0]}: this line is damaged${more}`;
  }
}

function readLine(line: string, isHeader: boolean): Entry | undefined {
  try {
    return parseEntry(JSON.parse(line));
  } catch (error) {
    if (!isHeader) return undefined;
    throw error instanceof SyntaxError
      ? new DataError(
          [],
          'its first line, which says what was run, is damaged; start the run again with --force',
        )
      : error;
  }
}

async function* linesOf(file: string, length: number): AsyncGenerator<string> {
  if (length === 0) return;
  let rest = '';
  for await (const text of createReadStream(file, { encoding: 'utf8', end: length - 1 })) {
    const lines = (text as string).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    yield* lines;
  }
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
