import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { join, parse, sep } from 'node:path';
import { InputError } from '../model/errors.js';
import { isFile } from './built-ins.js';

const WILDCARD = /[*?[]/;

/** Does what a POSIX shell would have, since cmd and PowerShell do not. */
export async function expandGlobs(names: readonly string[]): Promise<string[]> {
  const expanded: string[][] = [];
  for (const name of names) {
    const matches = isGlob(name) ? await matchesOf(name) : [name];
    if (matches.length === 0) throw new InputError(`${name}: nothing matches this pattern`);
    expanded.push(matches);
  }
  return expanded.flat();
}

/** A name that exists is taken literally. */
export function isGlob(name: string): boolean {
  return WILDCARD.test(name) && !existsSync(name);
}

/** A part at a time, as a shell goes. Libraries that crawl leave out links and the current folder, without a word. */
export async function matchesOf(pattern: string): Promise<string[]> {
  const { default: picomatch } = await import('picomatch');
  const step = (folder: string, part: string): string[] => {
    if (part === '') return isFile(folder) ? [] : [folder];
    if (part === '**') return foldersFrom(folder);
    if (existsSync(join(folder, part))) return [join(folder, part)];
    // Only *, ? and [] are special: a folder may well be called "Files (x86)".
    const plain = part.replace(/[(){}+@|]|(?<!\[)!/g, '\\$&');
    const isMatch = picomatch(plain, { posix: true, nocase: process.platform === 'win32' });
    return entriesOf(folder)
      .filter(({ name }) => isMatch(name))
      .map(({ name }) => join(folder, name));
  };
  const { root } = parse(pattern);
  const parts = pattern.slice(root.length).replaceAll(sep, '/').split('/');
  return parts.reduce((folders, part) => folders.flatMap((folder) => step(folder, part)), [root || '.']);
}

/** Nothing, for a file or a folder that cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

/** The folder and those below it, less hidden ones and links, which could lead in a circle. */
function foldersFrom(folder: string): string[] {
  const below = entriesOf(folder)
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => join(folder, name));
  return [folder, ...below.flatMap(foldersFrom)];
}
