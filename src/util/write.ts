import { existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from './errors.js';
import { describeFileError } from './source.js';

/** Text comes in pieces where it may be too long for one string. */
export type Text = string | Iterable<string> | AsyncIterable<string>;

const BLOCK_LENGTH = 1 << 18;

/** A killed process may leave temporary files with this ending. */
export const TEMPORARY_SUFFIX = /\.\d+\.tmp$/;

/** Joins the pieces of a text into blocks that are long enough to be worth a write. */
export async function* inBlocks(text: Text): AsyncGenerator<string> {
  let block = '';
  for await (const piece of typeof text === 'string' ? [text] : text) {
    block += piece;
    if (block.length < BLOCK_LENGTH) continue;
    yield block;
    block = '';
  }
  yield block;
}

/**
 * Writes each file under a temporary name, and renames them in order once all are written. No file is ever seen half
 * written, and neither a full disk nor a file that is open elsewhere leaves only some of them replaced.
 *
 * The libraries for this do not fit: `write-file-atomic` takes only a whole string, which a million rows exceed, and
 * `atomically` installs signal handlers that raise Ctrl-C a second time.
 */
export async function writeAtomically(files: Record<string, Text>): Promise<void> {
  const pending: string[] = [];
  const temporary = (file: string): string => `${file}.${process.pid}.tmp`;
  try {
    for (const [file, text] of Object.entries(files)) {
      await writing(file, () => {
        makeFolder(dirname(file));
        // A device or a pipe must be written to, never replaced.
        if (existsSync(file) && !statSync(file).isFile()) return writeFile(file, inBlocks(text));
        pending.push(file);
        return writeFile(temporary(file), inBlocks(text), { flush: true });
      });
    }
    // On Windows, renaming a file to its own name fails if another program has it open.
    for (const file of pending.filter(existsSync)) await writing(file, () => renameSync(file, file));
    for (const file of pending) await writing(file, () => renameSync(temporary(file), file));
  } finally {
    for (const file of pending.map(temporary).filter(existsSync)) rmSync(file);
  }
}

/** Turns a system error into an input error that names the file. */
async function writing(file: string, write: () => Promise<void> | void): Promise<void> {
  try {
    await write();
  } catch (error) {
    throw isSystemError(error) ? new InputError(`${file}: cannot write: ${describeFileError(error)}`) : error;
  }
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return (
    error instanceof Error &&
    !(error instanceof InputError) &&
    /^E[A-Z]+$/.test(String((error as NodeJS.ErrnoException).code))
  );
}

/**
 * Creates a folder and its parents, and returns the topmost new one. Node's recursive form can loop for ever, as under
 * /proc.
 */
export function makeFolder(folder: string): string | undefined {
  try {
    mkdirSync(folder);
    return folder;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' || dirname(folder) === folder) return undefined;
    if (code !== 'ENOENT') throw error;
  }
  const topmost = makeFolder(dirname(folder));
  mkdirSync(folder, { recursive: topmost !== undefined });
  return topmost ?? folder;
}
