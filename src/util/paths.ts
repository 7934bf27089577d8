import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, suggest } from './errors.js';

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

/** This is a parsed `[LABEL=]FILE` or `[LABEL=]COMMAND` argument. */
export interface Labelled {
  readonly label: string | undefined;
  readonly target: string;
}

/** In a command, an = after the first word is the program's own, as in `--depth=4`. */
const LABELS = { file: /^([^=./\\][^=\\]*)=(.+)$/s, command: /^([^=./\\\s'"][^=\\\s]*)=(.+)$/s };

export type TargetKind = keyof typeof LABELS;

/** A name that exists is taken literally. */
export function splitLabel(argument: string, kind: TargetKind): Labelled {
  const parts = existsSync(argument) ? null : LABELS[kind].exec(argument);
  return parts ? { label: parts[1], target: parts[2] } : { label: undefined, target: argument };
}

export function joinLabel({ label, target }: Labelled): string {
  return label === undefined ? target : `${label}=${target}`;
}

/** Results get published, so a full path becomes relative to the project, or only a name if it lies outside. */
export function publicPath(file: string, project: string): string {
  if (!isAbsolute(file)) return file.replaceAll(sep, '/');
  const inProject = relative(project, file);
  return isAbsolute(inProject) || inProject.startsWith('..')
    ? basename(file)
    : inProject.replaceAll(sep, '/');
}

/** Matches a full path in quotes, or after a space, a flag such as -L, an = or a list's separator. URLs do not match. */
const FULL_PATH =
  /(["'])((?:\/|[a-z]:[\\/])[^"']+)\1|(?<=^|[\s=:;(]|\s-\w)(?:\/[^\s/:;]+\/|[a-z]:\\)[^\s:;)]*/gi;

/** Applies `publicPath` to each full path in a command or a message. */
export function withPublicPaths(text: string, project: string): string {
  return text.replace(
    FULL_PATH,
    (bare, mark = '', quoted = bare) => mark + publicPath(quoted, project) + mark,
  );
}
