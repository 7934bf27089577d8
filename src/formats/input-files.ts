// The files that a command has read. Every reader adds to the list, so that no command can write over its own input.
import { realpathSync } from 'node:fs';
import { InputError } from '../model/errors.js';

const realPaths = new Set<string>();

export function addInputFiles(...files: readonly string[]): void {
  for (const file of files) realPaths.add(realPathOf(file));
  realPaths.delete('');
}

/** For the library, where one process makes many runs. */
export function clearInputFiles(): void {
  realPaths.clear();
}

export function requireNoInput(file: string): void {
  if (realPaths.has(realPathOf(file)))
    throw new InputError(
      `${file}: this command reads that file, so it will not replace it; choose another --out`,
    );
}

/** Empty for what does not exist, or is a pipe. */
function realPathOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return '';
  }
}
