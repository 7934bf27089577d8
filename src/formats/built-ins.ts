import { existsSync, readdirSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, suggest } from '../model/errors.js';

export type BuiltInKind = 'maps' | 'routes' | 'studies';

export function builtInNames(kind: BuiltInKind): string[] {
  return readdirSync(new URL(`../../${kind}`, import.meta.url))
    .map((file) => file.replace(/\.json$/, ''))
    .sort();
}

export function builtInFile(kind: BuiltInKind, name: string): string | undefined {
  if (!builtInNames(kind).includes(name)) return undefined;
  return fileURLToPath(new URL(`../../${kind}/${name}.json`, import.meta.url));
}

/** A pipe counts as a file, such as a shell's `<(...)`. */
export function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function isFolder(path: string): boolean {
  return existsSync(path) && !isFile(path);
}

/** Resolves a `FILE|NAME` argument. A real file wins over a built-in of the same name. */
export function resolveFile(kind: BuiltInKind, reference: string): string {
  if (isFile(reference)) return reference;
  const builtIn = builtInFile(kind, reference);
  if (builtIn !== undefined) return builtIn;
  if (/[./\\]/.test(reference)) return reference;
  throw new InputError(
    `${reference}: no such file, and no built-in of that name; ${suggest(reference, builtInNames(kind))}`,
  );
}

/** Resolves a path that a file in `folder` refers to. The path may have the backslashes of Windows. */
export function linkedFile(folder: string, reference: string): string {
  return isAbsolute(reference) ? reference : join(folder, reference.replaceAll('\\', '/'));
}
