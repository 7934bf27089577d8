// Records the files that a command has read, so that no command can write over its own input.
import { realpathSync } from 'node:fs';
import { InputError } from '../model/errors.js';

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
