import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { join, parse, sep } from 'node:path';
import { InputError } from './errors.js';

const WILDCARD = /[*?[]/;

/** Expands patterns as a POSIX shell does, since cmd and PowerShell pass them on unexpanded. */
export async function expandGlobs(names: readonly string[]): Promise<string[]> {
  const expanded: string[][] = [];
  for (const name of names) {
    const matches = isGlob(name) ? await globMatches(name) : [name];
    if (matches.length === 0) throw new InputError(`${name}: nothing matches this pattern`);
    expanded.push(matches);
  }
  return expanded.flat();
}

/** A name that exists is taken literally. */
export function isGlob(name: string): boolean {
  return WILDCARD.test(name) && !existsSync(name);
}

/** This uses `glob`, because `tinyglobby` leaves out symbolic links and takes "Files (x86)" for a pattern. */
export async function globMatches(pattern: string): Promise<string[]> {
  const { glob } = await import('glob');
  // The leading folders that exist are taken literally, and a final ** matches only folders.
  const { root } = parse(pattern);
  const parts = pattern.slice(root.length).replaceAll(sep, '/').split('/');
  let cwd = root || '.';
  while (parts.length > 1 && existsSync(join(cwd, parts[0]))) cwd = join(cwd, parts.shift() as string);
  if (parts.at(-1) === '**') parts.push('');
  const matches = await glob(parts.join('/'), { cwd, nobrace: true, noext: true });
  return matches.map((match) => join(cwd, match)).sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

/** A folder's own files sort before those of its subfolders. The order of route files is part of a suite's hash. */
function sortKey(path: string): string {
  const { dir, base } = parse(path);
  return `${dir.replaceAll(sep, '\x01')}\0${base}`;
}

/** Lists a folder in order of name. A file, or a folder that cannot be read, has no entries. */
export function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}
